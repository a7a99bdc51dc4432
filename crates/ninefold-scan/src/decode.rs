//! From a file's bytes to pixels. Orientation tags are ignored: the digits tell which way is up.

use std::{fmt::Display, io::Cursor};

use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use crate::{Error, MAX_BYTES, MAX_PIXELS, raster::Picture};

/// How many bytes from the start of a file [`is_image`] needs.
pub const SIGNATURE_BYTES: usize = 12;
/// A picture is scaled down until it has no more pixels than this.
const WORKING_PIXELS: usize = 5_000_000;

/// Pixels as a decoder gives them: grey or RGB, perhaps with alpha.
struct Decoded {
    width: usize,
    height: usize,
    samples: Vec<u8>,
}

type Decoder = fn(&[u8]) -> Result<Decoded, Error>;

/// Whether a file that starts with these bytes is a JPEG, a PNG or a WebP.
pub fn is_image(start: &[u8]) -> bool {
    decoder_for(start).is_some()
}

fn decoder_for(start: &[u8]) -> Option<Decoder> {
    match start {
        [0xFF, 0xD8, 0xFF, ..] => Some(jpeg),
        [0x89, b'P', b'N', b'G', ..] => Some(png),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(webp),
        _ => None,
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Picture, Error> {
    let decoder = decoder_for(bytes).ok_or(Error::NotAnImage)?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::TooManyBytes);
    }
    let Decoded { width, height, samples } = decoder(bytes)?;
    let factor = ((width * height) as f32 / WORKING_PIXELS as f32).sqrt().ceil() as usize;
    let channels = samples.len() / (width * height);
    Ok(Picture::reduced(width, height, factor, |index| match samples[index * channels..][..channels] {
        [red, green, blue] => [red, green, blue],
        [red, green, blue, alpha] => [red, green, blue].map(|value| on_white(value, alpha)),
        [grey, alpha] => [on_white(grey, alpha); 3],
        ref grey => [grey[0]; 3],
    }))
}

fn on_white(value: u8, alpha: u8) -> u8 {
    255 - (u32::from(255 - value) * u32::from(alpha) / 255) as u8
}

fn damaged(cause: impl Display) -> Error {
    Error::Damaged(cause.to_string())
}

fn check_size(width: usize, height: usize) -> Result<(), Error> {
    match width.saturating_mul(height) {
        0 => Err(damaged("it has no pixels")),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(Error::TooManyPixels(width, height)),
    }
}

fn jpeg(bytes: &[u8]) -> Result<Decoded, Error> {
    let options = DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width, height)?;
    Ok(Decoded { width, height, samples: decoder.decode().map_err(damaged)? })
}

fn png(bytes: &[u8]) -> Result<Decoded, Error> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(width as usize, height as usize)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    Ok(Decoded { width: frame.width as usize, height: frame.height as usize, samples })
}

fn webp(bytes: &[u8]) -> Result<Decoded, Error> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let (width, height) = (width as usize, height as usize);
    check_size(width, height)?;
    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or_default()];
    decoder.read_image(&mut samples).map_err(damaged)?;
    Ok(Decoded { width, height, samples })
}
