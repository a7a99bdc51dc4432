//! Paints a picture as PNG.

use std::collections::HashMap;

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, StrokeDash, Transform};

use super::{Typesetter, paint_work};
use crate::{
    error::{Error, Result},
    render::{
        draw::Picture,
        scene::{Color, Figure, Path, Segment, Shape, Stroke},
    },
};

const CSS_DPI: f32 = 96.0;
/// They take four bytes each while they are painted.
const MOST_PIXELS: f32 = 64e6;
/// Some seconds of painting, in pixels filled.
const MOST_WORK: f64 = 2e9;

pub(super) fn png(picture: &Picture, dpi: u32, is_grey: bool, typesetter: &Typesetter) -> Result<Vec<u8>> {
    let scale = dpi as f32 / CSS_DPI;
    let mut pixmap = blank(picture, scale)?;
    check_work(picture, scale)?;
    let (transform, mut outlines) = (Transform::from_scale(scale, scale), HashMap::new());
    for item in &picture.scene.items {
        let text = match &item.figure {
            Figure::Text(text) => text,
            Figure::Shape(shape) => {
                paint_shape(&mut pixmap, shape, item.opacity, transform);
                continue;
            }
        };
        let ((line, start), paint) = (typesetter.set(text), paint(text.color, item.opacity));
        for glyph in &line.glyphs {
            let outline = || converted(&typesetter.fonts.faces[glyph.face].outline(glyph.id));
            if let Some(outline) = outlines.entry((glyph.face, glyph.id)).or_insert_with(outline) {
                let at = start + glyph.at * text.size;
                let turned = transform.pre_rotate_at(text.degrees, text.at.x, text.at.y);
                let transform = turned.pre_translate(at.x, at.y).pre_scale(text.size, text.size);
                pixmap.fill_path(outline, &paint, FillRule::Winding, transform, None);
            }
        }
    }
    encode(pixmap, dpi, is_grey).map_err(|error| Error::io(&error.into()))
}

fn blank(picture: &Picture, scale: f32) -> Result<Pixmap> {
    let (width, height) = ((picture.size.x * scale).round(), (picture.size.y * scale).round());
    let pixmap = (width * height <= MOST_PIXELS).then(|| Pixmap::new(width as u32, height as u32)).flatten();
    let mut pixmap = pixmap.ok_or_else(|| {
        let most = (MOST_PIXELS / (picture.size.x * picture.size.y)).sqrt() * CSS_DPI - 1.0;
        Error::unsupported(format!("a picture of {width} by {height} pixels cannot be made"))
            .with_fix(format!("ask for 1 to {most:.0} dpi, or draw to SVG or PDF"))
    })?;
    pixmap.fill(tiny_skia::Color::WHITE);
    Ok(pixmap)
}

fn check_work(picture: &Picture, scale: f32) -> Result<()> {
    let work = paint_work::of(&picture.scene, scale);
    if work <= MOST_WORK {
        return Ok(());
    }
    let cause = format!(
        "painting this picture's {} shapes and texts is like filling {:.1} billion pixels, and the limit for a PNG is {} billion",
        picture.scene.items.len(),
        (work / 1e8).ceil() / 10.0,
        MOST_WORK / 1e9
    );
    Err(Error::unsupported(cause).with_fix("draw to SVG or PDF, lower the dpi, or remove decorations"))
}

fn paint_shape(pixmap: &mut Pixmap, shape: &Shape, opacity: f32, transform: Transform) {
    let Some(path) = converted(&shape.path) else { return };
    if let Some(fill) = shape.fill {
        pixmap.fill_path(&path, &paint(fill, opacity), FillRule::Winding, transform, None);
    }
    if let Some(Stroke { color, width, dash, is_round }) = shape.stroke {
        let (line_cap, line_join) =
            if is_round { (LineCap::Round, LineJoin::Round) } else { Default::default() };
        let dash = dash.and_then(|lengths| StrokeDash::new(lengths.into(), 0.0));
        let stroke = tiny_skia::Stroke { width, line_cap, line_join, dash, ..Default::default() };
        pixmap.stroke_path(&path, &paint(color, opacity), &stroke, transform, None);
    }
}

fn paint(color: Color, opacity: f32) -> Paint<'static> {
    let ([red, green, blue], mut paint) = (color.channels(), Paint::default());
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0).round() as u8);
    paint
}

fn converted(path: &Path) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for segment in &path.0 {
        match *segment {
            Segment::Move(to) => builder.move_to(to.x, to.y),
            Segment::Line(to) => builder.line_to(to.x, to.y),
            Segment::Curve([a, b, to]) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}

fn encode(pixmap: Pixmap, dpi: u32, is_grey: bool) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let (mut bytes, per_metre) = (Vec::new(), (f64::from(dpi) / 0.0254).round() as u32);
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    let (color, channels) = if is_grey { (png::ColorType::Grayscale, 1) } else { (png::ColorType::Rgb, 3) };
    encoder.set_color(color);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    // The paper is opaque, so alpha can go.
    let (mut pixels, mut channel) = (pixmap.take(), (0..4).cycle());
    pixels.retain(|_| channel.next() < Some(channels));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}
