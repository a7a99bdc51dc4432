//! The grid after rectification: warped to a square, with dark ink on light paper, and cut into the network's
//! patches.

use std::ops::Range;

use crate::{
    locate::Mesh,
    raster::{Picture, luma, quantile},
    square::{CELL, Edge, Side, Turn},
};

/// The side of a [`Patch`].
pub(crate) const PATCH: usize = CELL / 2;
/// The pixels of a cell, each way, that its lines leave alone.
const INNER: Range<usize> = 9..CELL - 9;

/// One cell, row by row, from 0 for its paper to 255 for its ink.
pub type Patch = [u8; PATCH * PATCH];

/// The grid with a margin of one cell.
#[derive(Clone)]
pub(crate) struct RectifiedGrid {
    pub size: usize,
    pub tones: Vec<Tone>,
    picture: Picture,
    is_inverted: bool,
}

/// The greys of a cell.
#[derive(Clone, Copy)]
pub(crate) struct Tone {
    pub paper: f32,
    /// How much darker than the paper the ink is. It is negative for light ink, as in a highlighted cell.
    pub contrast: f32,
    /// How uneven the paper is.
    grain: f32,
}

/// The lines that run right across a cell: the greys of its rows and columns, negated if its ink is light.
pub(crate) struct Ruling {
    sign: f32,
    rows: [f32; CELL],
    columns: [f32; CELL],
}

impl Ruling {
    pub fn grey(&self, x: usize, y: usize) -> f32 {
        self.sign * self.rows[y].min(self.columns[x])
    }

    /// Keeps only the grid's lines, which fade from the sides inwards. Small dashes blur into a faint line too.
    fn of_sides(mut self, paper: f32) -> Self {
        let paper = self.sign * paper;
        let fainter = |a: f32, b: f32| if (a - paper).abs() < (b - paper).abs() { a } else { b };
        for greys in [&mut self.rows, &mut self.columns] {
            for depth in 1..CELL / 2 {
                greys[depth] = fainter(greys[depth], greys[depth - 1]);
                greys[CELL - 1 - depth] = fainter(greys[CELL - 1 - depth], greys[CELL - depth]);
            }
        }
        self
    }
}

impl RectifiedGrid {
    pub fn straighten(picture: &Picture, mesh: &Mesh) -> Self {
        // Downsamples first, or else sampling would alias and lose thin lines.
        let factor = (mesh.pitch() / CELL as f32).round().max(1.0);
        let shrunk = (factor > 1.0).then(|| picture.shrunk(factor as usize));
        let source = shrunk.as_ref().unwrap_or(picture);
        let side = (mesh.size + 2) * CELL;
        let in_cells = |pixel: usize| (pixel as f32 + 0.5) / CELL as f32 - 1.0;
        let mut pixels = Vec::with_capacity(side * side);
        for y in 0..side {
            for x in 0..side {
                let point = mesh.at(in_cells(x), in_cells(y)) * factor.recip();
                pixels.push(source.sample(point).map(|value| (value + 0.5) as u8));
            }
        }
        let picture = Picture { width: side, height: side, pixels };
        let mut grid = Self { size: mesh.size, tones: Vec::new(), picture, is_inverted: false };
        grid.measure_tones();
        if grid.tones.iter().map(|tone| tone.contrast).sum::<f32>() < 0.0 {
            (grid.picture, grid.is_inverted) = (grid.picture.inverted(), true);
            grid.measure_tones();
        }
        grid
    }

    pub fn turn(&mut self, turn: Turn) {
        self.picture.pixels = turn.apply(&self.picture.pixels, self.picture.width);
        self.tones = turn.apply(&self.tones, self.size);
    }

    /// The grid without its margin, in the image's own colours.
    pub fn rgba(&self) -> Vec<[u8; 4]> {
        let side = self.size * CELL;
        let rows = self.picture.pixels.chunks(self.picture.width).skip(CELL).take(side);
        let opaque = |pixel: &[u8; 3]| {
            let [red, green, blue] = pixel.map(|value| if self.is_inverted { !value } else { value });
            [red, green, blue, u8::MAX]
        };
        rows.flat_map(|row| &row[CELL..][..side]).map(opaque).collect()
    }

    pub fn cells(&self) -> Range<usize> {
        0..self.size * self.size
    }

    /// The cell on the other side, if the grid goes on.
    pub fn beyond(&self, cell: usize, side: Side) -> Option<usize> {
        let moved = |at: usize, step| at.checked_add_signed(step).filter(|&at| at < self.size);
        Some(moved(cell / self.size, side.step().1)? * self.size + moved(cell % self.size, side.step().0)?)
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        let sides = self.cells().flat_map(|cell| [(cell, Side::Right), (cell, Side::Bottom)]);
        sides.filter_map(|(cell, side)| Some(Edge { cell, side, next: self.beyond(cell, side)? }))
    }

    /// The groups of cells that these edges join, in reading order.
    pub fn pieces(&self, open: impl Iterator<Item = Edge>) -> Vec<Vec<usize>> {
        let mut firsts: Vec<_> = self.cells().collect();
        for edge in open {
            let (a, b) = (firsts[edge.cell], firsts[edge.next]);
            firsts.iter_mut().filter(|first| **first == a.max(b)).for_each(|first| *first = a.min(b));
        }
        let piece = |first| self.cells().filter(|&cell| firsts[cell] == first).collect();
        self.cells().filter(|&cell| firsts[cell] == cell).map(piece).collect()
    }

    /// Whether the paper is as flat as a screenshot's. JPEG roughens the cells that hold digits, but unlike a lamp
    /// it leaves them all equally light.
    pub fn is_clean(&self) -> bool {
        let is_flat = |share| quantile(self.tones.iter().map(|tone| tone.grain), share) < 0.5;
        let paper = quantile(self.tones.iter().map(|tone| tone.paper), 0.5);
        let alike = self.tones.iter().filter(|tone| (tone.paper - paper).abs() <= 1.0).count();
        is_flat(0.7) || is_flat(0.3) && 2 * alike > self.tones.len()
    }

    /// The colour of the paper in most of these cells.
    pub fn paper_colour(&self, cells: Range<usize>) -> [f32; 3] {
        let (near, far) = (12, CELL as isize - 12);
        let corners = [(near, near), (far, near), (near, far), (far, far)];
        let colours = cells.flat_map(|cell| corners.map(|(x, y)| self.colour(cell, x, y)));
        std::array::from_fn(|channel| quantile(colours.clone().map(|colour| colour[channel].into()), 0.6))
    }

    /// The greys that a cell would have with nothing but its paper and the lines that run right across it.
    pub fn ruling(&self, cell: usize) -> Ruling {
        let sign = 1f32.copysign(self.tones[cell].contrast);
        let grey = |x, y| sign * self.grey(cell, x, y);
        Ruling {
            sign,
            rows: std::array::from_fn(|y| quantile((0..CELL).map(|x| grey(x, y)), 0.8)),
            columns: std::array::from_fn(|x| quantile((0..CELL).map(|y| grey(x, y)), 0.8)),
        }
    }

    /// Paints pixels of a cell with its paper and the grid's lines. A gap in a line would look like a marking.
    pub fn erase(&mut self, cell: usize, pixels: impl Iterator<Item = (usize, usize)>) {
        let ruling = self.ruling(cell).of_sides(self.tones[cell].paper);
        for (x, y) in pixels {
            let index = self.index(cell, x as isize, y as isize);
            self.picture.pixels[index] = [ruling.grey(x, y) as u8; 3];
        }
    }

    /// The pixel at `x`, `y` from a cell's top left corner. It may lie up to a cell beyond the grid.
    #[inline]
    pub fn colour(&self, cell: usize, x: isize, y: isize) -> [u8; 3] {
        self.picture.pixels[self.index(cell, x, y)]
    }

    #[inline]
    fn index(&self, cell: usize, x: isize, y: isize) -> usize {
        let (left, top) = ((cell % self.size + 1) * CELL, (cell / self.size + 1) * CELL);
        top.wrapping_add_signed(y) * self.picture.width + left.wrapping_add_signed(x)
    }

    #[inline]
    pub fn grey(&self, cell: usize, x: usize, y: usize) -> f32 {
        f32::from(luma(self.colour(cell, x as isize, y as isize)))
    }

    pub fn measure_tones(&mut self) {
        let places = INNER.step_by(2).flat_map(|y| INNER.step_by(2).map(move |x| (x, y)));
        let tone = |cell: usize| {
            let greys: Vec<_> = places.clone().map(|(x, y)| self.grey(cell, x, y)).collect();
            let [darkest, middle, light, lightest] =
                [0.01, 0.5, 0.7, 0.99].map(|share| quantile(greys.iter().copied(), share));
            if lightest - middle > 2.5 * (middle - darkest) + 25.0 {
                Tone { paper: middle, contrast: middle - lightest, grain: light - middle }
            } else {
                Tone { paper: light, contrast: light - darkest, grain: light - middle }
            }
        };
        self.tones = self.cells().map(tone).collect();
    }

    /// Each cell is stretched to full contrast, but not so far that the grain of an empty one looks like ink.
    pub fn patches(&self) -> Vec<Patch> {
        let tones = &self.tones;
        let usual = quantile(tones.iter().map(|tone| tone.contrast.abs() / (tone.paper + 20.0)), 0.9);
        let patch = |(cell, tone): (usize, &Tone)| {
            let least = (0.35 * usual).max(0.09) * (tone.paper + 20.0);
            let contrast = tone.contrast.abs().max(least).copysign(tone.contrast);
            std::array::from_fn(|index| {
                let (x, y) = (index % PATCH * 2, index / PATCH * 2);
                let sum: f32 = [(0, 0), (1, 0), (0, 1), (1, 1)]
                    .iter()
                    .map(|(dx, dy)| self.grey(cell, x + dx, y + dy))
                    .sum();
                ((tone.paper - sum / 4.0) / contrast * 255.0) as u8
            })
        };
        tones.iter().enumerate().map(patch).collect()
    }
}
