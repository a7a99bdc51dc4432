//! Makes pictures to scan: our own drawings, as a screen or a careless photographer would show them.

use std::io::Cursor;

use ninefold::{
    DrawOptions, Puzzle,
    print::{Fonts, Format},
};

pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn drawn(puzzle: &Puzzle, options: &DrawOptions) -> Self {
        let file = puzzle.print(Format::Png { dpi: 130 }, options, &Fonts::new()).unwrap().bytes;
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut samples).unwrap();
        let rgb = |pixel: &[u8]| if pixel.len() < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
        let pixels = samples.chunks(frame.color_type.samples()).map(rgb).collect();
        Self { width: frame.width as usize, height: frame.height as usize, pixels }
    }

    pub fn painted(width: usize, height: usize, mut colour: impl FnMut(usize, usize) -> [u8; 3]) -> Self {
        Self {
            width,
            height,
            pixels: (0..width * height).map(|index| colour(index % width, index / width)).collect(),
        }
    }

    pub fn inverted(&self) -> Self {
        Self { pixels: self.pixels.iter().map(|pixel| pixel.map(|value| !value)).collect(), ..*self }
    }

    /// With the shadow of a fold across it.
    pub fn creased(&self) -> Self {
        Self::painted(self.width, self.height, |x, y| {
            let distance = (y as f32 - 0.47 * self.height as f32 - 0.04 * x as f32) / 4.0;
            let light = 1.0 - 0.3 * (-distance * distance).exp();
            self.pixels[y * self.width + x].map(|value| (f32::from(value) * light) as u8)
        })
    }

    /// Seen from a low angle, with a wave in the paper.
    pub fn contorted(&self) -> Self {
        let (width, height) = (self.width as f32, self.height as f32);
        Self::painted(self.width, self.height, |x, y| {
            let depth = 0.35 + 0.65 * y as f32 / height;
            let u = (x as f32 / width - 0.5) / depth + 0.5;
            let v = 1.8 * (1.0 - 0.5 / depth) + 0.15 + 0.02 * (8.0 * u).sin();
            match (u.min(v), u.max(v)) {
                (0.0.., ..1.0) => self.pixels[(v * height) as usize * self.width + (u * width) as usize],
                _ => [255; 3],
            }
        })
    }

    /// A 9×9 as an app shows it: its thin lines are faint, and the chosen cells are tinted.
    pub fn in_an_app(&self, is_tinted: impl Fn(usize) -> bool) -> Self {
        let is_dark = |x: usize, y: usize| self.pixels[y * self.width + x][1] < 100;
        let is_ruled = |&y: &usize| 2 * (0..self.width).filter(|&x| is_dark(x, y)).count() > self.width;
        let top = (0..self.height).find(is_ruled).unwrap() + 2;
        let mut frame = (0..self.width).filter(|&x| is_dark(x, top));
        let (left, right) = (frame.next().unwrap() + 2, frame.next_back().unwrap() - 2);
        let pitch = (right - left) as f32 / 9.0;
        Self::painted(self.width, self.height, |x, y| {
            let places = [x as f32 - left as f32, y as f32 - top as f32].map(|at| at / pitch);
            let pixel = self.pixels[y * self.width + x];
            if !places.iter().all(|at| (0.0..9.0).contains(at)) {
                return pixel;
            }
            let is_near = |at: f32, period: f32| (at - (at / period).round() * period).abs() < 0.06;
            let [is_line, is_heavy] = [1.0, 3.0].map(|period| places.iter().any(|&at| is_near(at, period)));
            let light = if is_tinted(places[1] as usize * 9 + places[0] as usize) { 0.87 } else { 1.0 };
            let faded = |value: u8| if is_line && !is_heavy { value.max(215) } else { value };
            pixel.map(|value| faded(value).min((f32::from(u8::MAX) * light) as u8))
        })
    }

    /// Turned any way, tilted, bent, blurred, unevenly lit and grainy, on a dark table.
    pub fn photographed(&self, seed: u64) -> Self {
        let mut state = seed;
        let mut random = move || {
            state = (state ^ state >> 29).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (state >> 40) as f32 / (1 << 23) as f32 - 1.0
        };
        let ((sin, cos), side) = ((random() * std::f32::consts::PI).sin_cos(), 370.0 + 50.0 * random());
        let [tilt_x, tilt_y, bend, light] = [0.2, 0.2, 0.015, 0.25].map(|most| most * random());
        Self::painted(720, 640, |x, y| {
            let mut grey = 0.0;
            for (dx, dy) in [(-0.7, -0.2), (0.2, -0.7), (0.7, 0.2), (-0.2, 0.7)] {
                let (x, y) = ((x as f32 + dx - 360.0) / side, (y as f32 + dy - 320.0) / side);
                let depth = 1.0 + tilt_x * x + tilt_y * y;
                let (u, v) = ((x * cos + y * sin) / depth + 0.5, (y * cos - x * sin) / depth + 0.5);
                let v = v + bend * (5.0 * u).sin();
                grey += match (u.min(v), u.max(v)) {
                    (0.0.., ..1.0) => {
                        let (column, row) =
                            ((u * self.width as f32) as usize, (v * self.height as f32) as usize);
                        f32::from(self.pixels[row * self.width + column][1])
                    }
                    (-0.1.., ..1.1) => 255.0,
                    _ => 50.0,
                };
            }
            let grey = (grey / 4.0 * 0.55 + 40.0) * (1.0 + light * (x as f32 / 360.0 - 1.0)) + 5.0 * random();
            [grey, grey * 0.95, grey * 0.8].map(|value| value as u8)
        })
    }

    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fastest);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
        file
    }

    pub fn webp(&self) -> Vec<u8> {
        let (mut file, colours) = (Vec::new(), image_webp::ColorType::Rgb8);
        let encoder = image_webp::WebPEncoder::new(&mut file);
        encoder.encode(self.pixels.as_flattened(), self.width as u32, self.height as u32, colours).unwrap();
        file
    }
}
