//! `fog`: which cells a player sees. It changes no solution.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Descriptor, Family, Geometry, Parameter, ParameterType, Rule, Writer, shape::sorted};
use crate::{
    error::Result,
    grid::{Cell, Grid},
    json::{
        reading,
        reading::{Fields, Members},
    },
    model::Builder,
};

static FOG: Descriptor = Descriptor {
    version: 2,
    noun: "fog",
    heading: "Fog",
    sentence: "Fog hides the grid and its clues, and correct digits clear it.",
    parameters: &[
        Parameter::new("lit", ParameterType::Cells),
        Parameter::new("triggers", ParameterType::Json).optional(),
    ],
    ..Descriptor::of_type("fog", |fields| Fog::read(fields).map(Rule::Fog))
};

pub(super) static KINDS: &[&Descriptor] = &[&FOG];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fog {
    /// What shows at the start.
    pub lit: Vec<Cell>,
    /// The cells that must be right, and those that they light. Without any, a digit lights the cells around it.
    pub triggers: Vec<[Vec<Cell>; 2]>,
}

impl Fog {
    pub fn new(lit: Vec<Cell>, triggers: Vec<[Vec<Cell>; 2]>) -> Self {
        Self { lit: sorted(&lit), triggers }
    }

    /// Whether a cell shows, once these cells have their true digits entered.
    pub fn shows(&self, cell: Cell, entered: &BTreeSet<Cell>, givens: &Grid) -> bool {
        let is_right = |cell: &Cell| entered.contains(cell) || givens.digit(*cell).is_some();
        let is_beside =
            |other: &Cell| other.row().abs_diff(cell.row()).max(other.col().abs_diff(cell.col())) <= 1;
        self.lit.binary_search(&cell).is_ok()
            || self.triggers.is_empty() && entered.iter().any(is_beside)
            || self.triggers.iter().any(|[when, light]| light.contains(&cell) && when.iter().all(is_right))
    }

    fn read(fields: &mut Fields) -> Result<Self> {
        let board = fields.board;
        let lit = fields.required("lit", |list| reading::list(list, 0, |cell| reading::cell(cell, board)))?;
        let read_trigger = |trigger| {
            let mut members = Members::of(trigger)?;
            let mut cells =
                |key| members.required(key, |list| reading::cells(list, board)).map(|cells| sorted(&cells));
            let lists = [cells("when")?, cells("light")?];
            members.finish().map(|()| lists)
        };
        let triggers = fields.optional("triggers", |list| reading::list(list, 1, read_trigger))?;
        Ok(Self::new(lit, triggers.unwrap_or_default()))
    }
}

impl Family for Fog {
    fn descriptor(&self) -> &'static Descriptor {
        &FOG
    }

    fn cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn write(&self, out: &mut Writer) {
        let triggers = self.triggers.iter().map(|[when, light]| json!({"when": when, "light": light}));
        out.sequence("lit", &self.lit)
            .optional("triggers", (!self.triggers.is_empty()).then(|| triggers.collect::<Value>()));
    }

    fn lower(&self, _: &Geometry, _: &mut Builder) {}

    fn name(&self) -> String {
        "the fog".into()
    }
}
