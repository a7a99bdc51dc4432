//! Raster images: downsampling, bilinear sampling and connected components.

use crate::Point;

/// `N` samples for each pixel, row by row.
#[derive(Clone)]
pub(crate) struct Raster<const N: usize> {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; N]>,
}

pub(crate) type Picture = Raster<3>;
pub(crate) type Grey = Raster<1>;

impl<const N: usize> Raster<N> {
    /// Averages each square of `factor` × `factor` pixels.
    pub fn reduced(width: usize, height: usize, factor: usize, pixel: impl Fn(usize) -> [u8; N]) -> Self {
        let (columns, rows, area) = (width / factor, height / factor, (factor * factor) as u32);
        let mut pixels = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            for column in 0..columns {
                let mut sums = [area / 2; N];
                for y in row * factor..(row + 1) * factor {
                    for x in column * factor..(column + 1) * factor {
                        for (sum, value) in sums.iter_mut().zip(pixel(y * width + x)) {
                            *sum += u32::from(value);
                        }
                    }
                }
                pixels.push(sums.map(|sum| (sum / area) as u8));
            }
        }
        Self { width: columns, height: rows, pixels }
    }

    pub fn shrunk(&self, factor: usize) -> Self {
        Self::reduced(self.width, self.height, factor, |index| self.pixels[index])
    }

    pub fn inverted(&self) -> Self {
        Self { pixels: self.pixels.iter().map(|pixel| pixel.map(|value| !value)).collect(), ..*self }
    }

    /// Bilinear interpolation, clamped to the edge.
    #[inline]
    pub fn sample(&self, point: Point) -> [f32; N] {
        let x = (point.x - 0.5).clamp(0.0, (self.width - 1) as f32);
        let y = (point.y - 0.5).clamp(0.0, (self.height - 1) as f32);
        let (left, top) = (x as u32 as usize, y as u32 as usize);
        let (right, bottom) = ((left + 1).min(self.width - 1), (top + 1).min(self.height - 1));
        let (across, down) = (x - left as f32, y - top as f32);
        let mut mixed = [0.0; N];
        for (row, share) in [(top, 1.0 - down), (bottom, down)] {
            let (first, second) =
                (self.pixels[row * self.width + left], self.pixels[row * self.width + right]);
            for channel in 0..N {
                mixed[channel] += share
                    * (f32::from(first[channel]) * (1.0 - across) + f32::from(second[channel]) * across);
            }
        }
        mixed
    }
}

impl Picture {
    pub fn grey(&self) -> Grey {
        let pixels = self.pixels.iter().map(|&pixel| [luma(pixel)]).collect();
        Grey { width: self.width, height: self.height, pixels }
    }
}

#[inline]
pub(crate) fn luma([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

/// The value that `share` of the values lie below, or 0 if there are none.
pub(crate) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f32 * share).round() as usize, f32::total_cmp).1
}

pub(crate) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}

/// Calls `visit` with the indexes of each 4-connected component of the mask.
pub(crate) fn for_each_component(mut mask: Vec<bool>, width: usize, mut visit: impl FnMut(&[usize])) {
    let mut piece = Vec::new();
    for start in 0..mask.len() {
        if !std::mem::take(&mut mask[start]) {
            continue;
        }
        piece.clear();
        piece.push(start);
        let mut next = 0;
        while let Some(&index) = piece.get(next) {
            next += 1;
            let x = index % width;
            let (left, right) = (index - usize::from(x > 0), index + usize::from(x + 1 < width));
            for neighbour in [left, right, index.wrapping_sub(width), index + width] {
                if mask.get_mut(neighbour).is_some_and(std::mem::take) {
                    piece.push(neighbour);
                }
            }
        }
        visit(&piece);
    }
}
