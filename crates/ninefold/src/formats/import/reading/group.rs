//! Drawings of one shape and colour, which share a meaning.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::{
    error::Error, formats::import::ink::Ink, formats::patterns::clusters, grid::Cell, rules::Side,
    rules::shape::touch,
};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub(super) enum Shape {
    Line,
    /// A line from a bulb.
    Bulb,
    /// A line from a diamond.
    Headed,
    /// A line with a circle or a diamond at each end.
    Dumbbell,
    Arrow,
    Diagonal,
    Dot,
    /// An X or a V on an edge.
    Letter,
    /// An inequality sign. Its cells are the smaller and the larger.
    Sign,
    /// A circle with digits, where four cells meet.
    Corner,
    /// A blank circle where four cells meet.
    CornerDot,
    Circle,
    /// The circles of every colour, with those that belong to arrows and lines.
    AllCircles,
    Square,
    Tint,
    NumberedCage,
    BareCage,
    /// A cage whose label is no number. Cages with one label have one entry in `numbers`.
    LetteredCage,
    /// A number beside a row or a column.
    Outside,
    /// A number with an arrow along a diagonal.
    Slanted,
    /// No drawing: the rule is only worded.
    Words,
}

impl Shape {
    /// What people call such drawings, and whether their colour tells them apart.
    pub fn noun(self) -> (&'static str, bool) {
        match self {
            Self::Line => ("lines", true),
            Self::Bulb => ("lines with a bulb", true),
            Self::Headed => ("lines from a diamond", true),
            Self::CornerDot => ("dots on corners", true),
            Self::AllCircles => ("all circles", false),
            Self::LetteredCage => ("cages with a label", false),
            Self::Dumbbell => ("lines between markers", true),
            Self::Arrow => ("arrows", true),
            Self::Diagonal => ("diagonal lines", false),
            Self::Dot => ("dots", true),
            Self::Letter => ("letters on edges", false),
            Self::Sign => ("signs on edges", false),
            Self::Corner => ("circles on corners", true),
            Self::Circle => ("circles", true),
            Self::Square => ("squares", true),
            Self::Tint => ("cells", true),
            Self::NumberedCage => ("numbered cages", false),
            Self::BareCage => ("cages without a number", false),
            Self::Outside => ("numbers outside", true),
            Self::Slanted => ("numbers with a slanted arrow", false),
            Self::Words => ("the words", false),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Figure {
    pub cells: Vec<Cell>,
    /// An arrow's circle or pill.
    pub bulb: Vec<Cell>,
    pub numbers: Vec<u64>,
    pub side: Option<Side>,
    /// A cage's own colour, which does not tell its group apart.
    pub ink: Option<Ink>,
    /// The indexes of the drawings that make it up.
    pub parts: Vec<usize>,
}

impl Figure {
    pub fn is_loop(&self) -> bool {
        self.cells.len() > 2 && self.cells.first() == self.cells.last()
    }

    /// Its cells, without a loop's return to the first.
    pub fn open_cells(&self) -> &[Cell] {
        &self.cells[..self.cells.len() - usize::from(self.is_loop())]
    }

    pub fn all_cells(&self) -> Vec<Cell> {
        [&self.bulb[..], &self.cells].concat()
    }

    /// What is written on it, as one number.
    pub fn number(&self) -> Option<u64> {
        self.numbers.iter().copied().reduce(|number, figure| 10 * number + figure)
    }

    pub fn is_drawn_again_by(&self, other: &Self, shape: Shape) -> bool {
        shape == Shape::Line && (self.cells == other.cells || self.cells.iter().rev().eq(&other.cells))
    }

    pub fn new(cells: Vec<Cell>, parts: impl IntoIterator<Item = usize>) -> Self {
        Self { cells, parts: parts.into_iter().collect(), ..Self::default() }
    }
}

#[derive(Clone)]
pub(super) struct Group {
    /// As in "green lines". No two groups of a puzzle share one.
    pub name: String,
    pub shape: Shape,
    pub ink: Option<Ink>,
    pub figures: Vec<Figure>,
}

impl Group {
    pub fn new(shape: Shape, ink: Option<Ink>) -> Self {
        let group = Self { name: String::new(), shape, ink, figures: Vec::new() };
        Self { name: group.family_name(), ..group }
    }

    /// The name that it shares with the groups in other shades of its colour.
    pub fn family_name(&self) -> String {
        let noun = self.shape.noun().0;
        self.ink.map_or(noun.into(), |ink| format!("{} {noun}", ink.name()))
    }

    pub fn cells(&self) -> Vec<Cell> {
        let cells: BTreeSet<Cell> = self.figures.iter().flat_map(|figure| figure.cells.clone()).collect();
        cells.into_iter().collect()
    }

    /// The cells of each set of lines that hang together, where one ends on another or returns to itself.
    pub fn networks(&self) -> Vec<BTreeSet<Cell>> {
        let ends_on = |a: &Figure, b: &Figure| {
            [a.cells[0], a.cells[a.cells.len() - 1]].iter().any(|end| b.cells.contains(end))
        };
        let mut networks: Vec<Vec<&Figure>> = Vec::new();
        for line in &self.figures {
            let meets = |network: &mut Vec<&Figure>| {
                network.iter().any(|other| ends_on(line, other) || ends_on(other, line))
            };
            let network = networks.extract_if(.., meets).flatten().chain([line]).collect();
            networks.push(network);
        }
        networks.iter().map(|lines| lines.iter().flat_map(|line| line.cells.clone()).collect()).collect()
    }

    /// The group with its lines joined wherever just two of them end, if that happens.
    pub fn joined(&self) -> Option<Self> {
        let ends = |figure: &Figure| [figure.cells[0], figure.cells[figure.cells.len() - 1]];
        let mut figures = self.figures.clone();
        let all_ends: Vec<Cell> = figures.iter().flat_map(ends).collect();
        for &joint in
            all_ends.iter().filter(|&end| all_ends.iter().filter(|&other| other == end).count() == 2)
        {
            let meeting: Vec<usize> =
                (0..figures.len()).filter(|&at| ends(&figures[at]).contains(&joint)).collect();
            let &[first, second] = meeting.as_slice() else { continue };
            let mut tail = figures.remove(second);
            let head = &mut figures[first];
            if head.cells[0] == joint {
                head.cells.reverse();
            }
            if tail.cells[0] != joint {
                tail.cells.reverse();
            }
            head.cells.extend(&tail.cells[1..]);
            head.parts.extend(tail.parts);
        }
        (figures.len() < self.figures.len()).then_some(Self { figures, name: self.name.clone(), ..*self })
    }
}

/// Renames the groups that are in shades of one colour.
pub(super) fn tell_apart(groups: &mut [Group]) {
    let shades = Vec::from_iter(
        groups.iter().map(|group| (group.name.clone(), group.ink.map(Ink::lightness), group.ink)),
    );
    for (group, own) in groups.iter_mut().zip(&shades) {
        let alike = || shades.iter().filter(|other| other.0 == own.0);
        match (alike().count(), alike().filter(|&other| other < own).count()) {
            (1, _) => {}
            (2, darker) => group.name.insert_str(0, ["dark ", "light "][darker]),
            (_, darker) => group.name += &format!(" {}", darker + 1),
        }
    }
}

pub(super) fn misfit() -> Error {
    Error::invalid("the drawings do not have the shape of this rule")
}

/// The sets of cells that hang together by their sides, each in reading order.
pub(super) fn patches(cells: &[Cell]) -> Vec<Vec<Cell>> {
    clusters(cells.iter().copied(), |a, b| touch(a, b) && (a.row() == b.row() || a.col() == b.col()))
}
