//! Finds the grid, coarse to fine in an image pyramid: a cell-shaped region seeds a lattice, and the lattice's best
//! square window is the grid.

mod axes;
mod lattice;
mod seeds;
mod window;

use lattice::Lattice;
use seeds::{Seed, darkness, seeds};
use window::{Window, best_window};

use crate::{
    Error, Point,
    raster::{Grey, Picture},
};

/// The shortest side that can hold a legible grid.
const LEAST_SIDE: usize = 48;
/// The most crossings found from the seeds of one level, which bounds the time spent on grid-like clutter.
const MOST_CROSSINGS: usize = 2500;
/// The inner crossings of a 4×4.
const LEAST_CROSSINGS: usize = 9;
/// The most lattices grown through one cell.
const MOST_TRIES: usize = 2;
/// A window with a lower score may have strayed from its lines, so another seed is tried too.
const GOOD_SCORE: f32 = 1.07;
/// Lines are followed in the level of the pyramid where a cell is at most this wide.
const WIDEST_CELL: f32 = 56.0;

/// Where the crossings of a grid lie in the picture.
#[derive(Clone)]
pub(crate) struct Mesh {
    pub size: usize,
    /// Row by row, `size + 1` to a row.
    nodes: Vec<Point>,
}

impl Mesh {
    pub fn filling(picture: &Picture, size: usize) -> Self {
        let at = |line: usize, length: usize| (line * length) as f32 / size as f32;
        let row = |y| (0..=size).map(move |x| Point { x: at(x, picture.width), y: at(y, picture.height) });
        Self { size, nodes: (0..=size).flat_map(row).collect() }
    }

    /// The point that lies `x` cells across and `y` down, which may be outside the grid.
    #[inline]
    pub fn at(&self, x: f32, y: f32) -> Point {
        let (column, row) = ((x as usize).min(self.size - 1), (y as usize).min(self.size - 1));
        let in_row = |row: usize| {
            let index = row * (self.size + 1) + column;
            self.nodes[index].lerp(self.nodes[index + 1], x - column as f32)
        };
        in_row(row).lerp(in_row(row + 1), y - row as f32)
    }

    /// The side of an average cell.
    pub fn pitch(&self) -> f32 {
        let [a, b, c, d] = self.corners();
        ((c - a).perp_dot(d - b).abs() / 2.0).sqrt() / self.size as f32
    }

    fn corners(&self) -> [Point; 4] {
        let side = self.size as f32;
        [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)].map(|(x, y)| self.at(x, y))
    }

    fn centre(&self) -> Point {
        self.at(self.size as f32 / 2.0, self.size as f32 / 2.0)
    }

    fn side(&self) -> f32 {
        self.pitch() * self.size as f32
    }

    fn contains(&self, point: Point) -> bool {
        let corners = self.corners();
        (0..4).all(|index| (corners[(index + 1) % 4] - corners[index]).perp_dot(point - corners[index]) > 0.0)
    }
}

pub(crate) struct Located {
    pub mesh: Mesh,
    /// How many more grids of about its size the picture shows.
    pub others: usize,
}

/// The largest grid, whether its lines are dark or light.
pub(crate) fn locate(grey: Grey) -> Result<Located, Error> {
    if grey.width.min(grey.height) < LEAST_SIDE {
        return Err(Error::NoGrid);
    }
    let mut pyramid = vec![grey];
    while let Some(level) = pyramid.last().filter(|level| level.width.min(level.height) >= 3 * LEAST_SIDE) {
        pyramid.push(level.shrunk(2));
    }
    let invert = |pyramid: &[Grey]| pyramid.iter().map(Grey::inverted).collect::<Vec<_>>();
    // Ink is the minority of pixels and far from the local mean, so the skewness tells whether it is dark or light.
    let skew: f32 = darkness(&pyramid[pyramid.len().saturating_sub(2)]).map(|value| value.powi(3)).sum();
    if skew < 0.0 {
        pyramid = invert(&pyramid);
    }
    match locate_dark(&pyramid) {
        Err(Error::NoGrid) => locate_dark(&invert(&pyramid)),
        found => found,
    }
}

/// The largest grid of dark lines.
fn locate_dark(pyramid: &[Grey]) -> Result<Located, Error> {
    let mut located = choose(windows(pyramid))?;
    axes::square_up(&mut located.mesh, &pyramid[0]);
    Ok(located)
}

fn windows(pyramid: &[Grey]) -> Vec<Window> {
    let mut found: Vec<Window> = Vec::new();
    let mut tried: Vec<Vec<Point>> = Vec::new();
    for (level, grey) in pyramid.iter().enumerate().rev() {
        // Stops once a whole 9×9 is found whose cells are much larger than any that this level adds.
        let scale = (1 << level) as f32;
        if found
            .iter()
            .any(|window| !window.is_part && window.mesh.size == 9 && window.mesh.pitch() > 28.0 * scale)
        {
            break;
        }
        let mut crossings = 0;
        for seed in likeliest_first(seeds(grey)).into_iter().map(|seed| seed.scaled(scale)) {
            if crossings > MOST_CROSSINGS {
                break;
            }
            let pitch = seed.pitch();
            let is_found = |window: &Window| {
                !window.is_part
                    && window.score > GOOD_SCORE
                    && window.mesh.contains(seed.centre)
                    && pitch > 0.6 * window.mesh.pitch()
            };
            // A lattice that came from the next puzzle may run over this one out of step, and then does not count.
            let covers = |nodes: &&Vec<Point>| {
                seed.corners()
                    .iter()
                    .all(|corner| nodes.iter().any(|node| node.distance(*corner) < 0.2 * pitch))
            };
            if found.iter().any(is_found) || tried.iter().filter(covers).count() >= MOST_TRIES {
                continue;
            }
            let level = ((pitch / WIDEST_CELL).log2().ceil() as usize).min(pyramid.len() - 1);
            let scale = (1 << level) as f32;
            let lattice = Lattice::grow(&pyramid[level], seed.scaled(scale.recip()));
            crossings += lattice.nodes.len() + 1;
            if lattice.nodes.len() < LEAST_CROSSINGS {
                continue;
            }
            tried.push(lattice.nodes.values().map(|&node| node * scale).collect());
            if let Some(mut window) = best_window(lattice) {
                window.mesh.nodes.iter_mut().for_each(|node| *node *= scale);
                found.push(window);
            }
        }
    }
    found
}

/// Ranks seeds by how many similar ones lie near: a real cell has many, and a gap in a text few.
fn likeliest_first(mut seeds: Vec<Seed>) -> Vec<Seed> {
    seeds.truncate(MOST_CROSSINGS);
    let mut ranked: Vec<_> = seeds
        .iter()
        .map(|&seed| {
            let pitch = seed.pitch();
            let is_alike = |other: &&Seed| {
                (other.centre - seed.centre).length() < 3.0 * pitch
                    && (other.right - seed.right).length() + (other.down - seed.down).length() < 0.3 * pitch
            };
            (seeds.iter().filter(is_alike).count(), seed)
        })
        .collect();
    ranked.sort_by_key(|&(alike, _)| std::cmp::Reverse(alike));
    ranked.into_iter().filter(|&(alike, _)| alike > 1).map(|(_, seed)| seed).collect()
}

fn choose(mut windows: Vec<Window>) -> Result<Located, Error> {
    // The boxes of a 16×16 make a 4×4, and a poor seed may find a corner of a 9×9.
    let hides = |finer: &Mesh, mesh: &Mesh| {
        finer.size > mesh.size && (mesh.contains(finer.centre()) || finer.contains(mesh.centre()))
    };
    let is_same = |a: &Mesh, b: &Mesh| a.size == b.size && a.contains(b.centre()) && b.contains(a.centre());
    windows.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut whole: Vec<&Mesh> = Vec::new();
    for Window { mesh, .. } in windows.iter().filter(|window| !window.is_part) {
        if !whole.iter().any(|better| is_same(better, mesh)) {
            whole.push(mesh);
        }
    }
    whole.retain(|mesh| !windows.iter().any(|other| hides(&other.mesh, mesh)));
    let Some(&mesh) = whole.iter().max_by(|a, b| a.side().total_cmp(&b.side())) else {
        return Err(if windows.is_empty() { Error::NoGrid } else { Error::OtherShape });
    };
    let is_rival = |other: &&&Mesh| other.side() > 0.7 * mesh.side() && !mesh.contains(other.centre());
    Ok(Located { mesh: mesh.clone(), others: whole.iter().filter(is_rival).count() })
}
