//! The `symmetry` of a request, and the orbits of cells under the group that it generates.

use serde_json::Value;

use crate::{
    error::{Error, Result},
    grade::Symmetry,
    grid::{Board, Cell},
    json::{reading, reading::Members},
    rules::shape::sorted,
};

/// One entry of the request's list.
pub(super) struct SymmetryEntry<'a> {
    symmetry: Symmetry,
    subject: Subject<'a>,
}

enum Subject<'a> {
    Givens,
    All,
    Rules { name: &'a str, kind: Option<&'a str> },
}

impl<'a> SymmetryEntry<'a> {
    pub fn read(value: &'a Value, board: &Board, rules: &[Value]) -> Result<Self> {
        let mut members = Members::of(value)?;
        let among = |what, name, known: &[Symmetry]| {
            let names: Vec<_> = known.iter().map(|symmetry| symmetry.name()).collect();
            let found = known.iter().copied().find(|symmetry| symmetry.name() == name);
            found.ok_or_else(|| reading::unknown(what, name, &names).under(what))
        };
        let symmetry = match members.name("kind")? {
            "mirror" => among("axis", members.name("axis")?, &Symmetry::ALL[2..])?,
            kind => among("kind", kind, &Symmetry::ALL[..2])
                .map_err(|error| error.with_fix("use rot180, rot90, or mirror with an axis"))?,
        };
        let subject = members.optional("of", Subject::read)?.unwrap_or(Subject::Givens);
        members.finish()?;
        let keeps = |cell| symmetry.image(cell, board.rows(), board.cols()).is_some_and(|to| board.has(to));
        if !board.cells().all(keeps) {
            return Err(Error::invalid(format!("the board itself lacks the symmetry {}", symmetry.name()))
                .with_fix("choose one that takes every cell to a cell"));
        }
        let demand = Self { symmetry, subject };
        if matches!(demand.subject, Subject::Rules { .. }) && !rules.iter().any(|rule| demand.covers(rule)) {
            let error = Error::invalid("no rule of the request has this type and kind");
            return Err(error.under("of").with_fix("name one that is in \"rules\""));
        }
        Ok(demand)
    }

    fn covers(&self, rule: &Value) -> bool {
        match self.subject {
            Subject::Givens => false,
            Subject::All => true,
            Subject::Rules { name, kind } => {
                rule["type"] == name && kind.is_none_or(|kind| rule["kind"] == kind)
            }
        }
    }
}

impl<'a> Subject<'a> {
    fn read(value: &'a Value) -> Result<Self> {
        match value.as_str() {
            Some("givens") => Ok(Self::Givens),
            Some("all") => Ok(Self::All),
            Some(other) => Err(reading::unknown("subject", other, &["givens", "all"])),
            None => {
                let mut members = Members::of(value)?;
                let (name, kind) = (members.name("type")?, members.optional("kind", reading::string)?);
                members.finish().map(|()| Self::Rules { name, kind })
            }
        }
    }
}

/// The symmetries that one part of a puzzle must have.
#[derive(Clone, Debug, Default)]
pub(crate) struct Symmetries(Vec<Symmetry>);

impl Symmetries {
    pub(super) fn of_givens(demands: &[SymmetryEntry]) -> Self {
        let demands = demands.iter().filter(|demand| !matches!(demand.subject, Subject::Rules { .. }));
        Self(demands.map(|demand| demand.symmetry).collect())
    }

    pub(super) fn of_rule(demands: &[SymmetryEntry], rule: &Value) -> Self {
        Self(demands.iter().filter(|demand| demand.covers(rule)).map(|demand| demand.symmetry).collect())
    }

    pub(super) fn add(&mut self, symmetry: Symmetry) {
        self.0.push(symmetry);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every image of a list of cells, itself first. Two images may hold the same cells in another order.
    pub fn images(&self, cells: &[Cell], board: &Board) -> Vec<Vec<Cell>> {
        let mut images = vec![cells.to_vec()];
        let mut done = 0;
        while done < images.len() {
            for symmetry in &self.0 {
                let moved =
                    images[done].iter().filter_map(|&cell| symmetry.image(cell, board.rows(), board.cols()));
                let image: Vec<Cell> = moved.collect();
                if !images.contains(&image) {
                    images.push(image);
                }
            }
            done += 1;
        }
        images
    }

    /// A blob that overlaps its images joined with them, and any other as it is.
    pub fn merged(&self, blob: Vec<Cell>, board: &Board) -> Vec<Cell> {
        let overlaps = |image: &Vec<Cell>| image.iter().any(|cell| blob.contains(cell));
        let mut merged = blob.clone();
        for cell in self.images(&blob, board).into_iter().filter(overlaps).flatten() {
            if !merged.contains(&cell) {
                merged.push(cell);
            }
        }
        merged
    }

    /// A path that starts where an image of it does, with that image as its first half. Any other stays as it is.
    pub fn joined(&self, path: Vec<Cell>, board: &Board) -> Vec<Cell> {
        let mut images = self.images(&path, board).into_iter();
        match images.find(|image| image[0] == path[0] && !image[1..].iter().any(|cell| path.contains(cell))) {
            Some(image) => image[1..].iter().rev().chain(&path).copied().collect(),
            None => path,
        }
    }

    /// The images that differ as sets of cells.
    pub fn orbit(&self, cells: &[Cell], board: &Board) -> Vec<Vec<Cell>> {
        let mut orbit: Vec<Vec<Cell>> = Vec::new();
        for image in self.images(cells, board) {
            if orbit.iter().all(|known| sorted(known) != sorted(&image)) {
                orbit.push(image);
            }
        }
        orbit
    }
}
