//! `chaos`: a square whose regions are to be found.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    error::{Error, Result},
    grid::{Cell, DigitRange, Digits, Hidden, Variable},
    json::{reading, reading::Fields},
    model::{Builder, Join, Tally},
    rules::{
        Descriptor, Family, Geometry, Gesture, HouseGrid, Parameter, ParameterType, Rule, Writer, shape,
        words::{Wording, named_at},
    },
};

pub(super) static CHAOS: Descriptor = Descriptor {
    version: 2,
    noun: "chaos construction",
    heading: "Chaos Construction",
    sentence: "Divide the grid into {digits} regions of {digits} cells that are joined by their sides. No digit repeats in a \
               region.{blocks}",
    gesture: Gesture::Origin,
    parameters: &[Parameter::new("no_2x2", ParameterType::Flag).optional()],
    ..Descriptor::of_type("chaos", |fields| Chaos::read(fields).map(Rule::Chaos))
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chaos {
    /// Its rows and columns.
    pub grid: HouseGrid,
    pub bars_blocks: bool,
    /// Regions count from 1, in the order of their first cells.
    pub layer: Arc<Hidden>,
}

impl Chaos {
    fn read(fields: &mut Fields) -> Result<Self> {
        let (board, side) = (fields.board, fields.board.digits());
        let origin =
            fields.optional("origin", |origin| reading::cell(origin, board))?.unwrap_or(Cell::new(1, 1));
        for cell in shape::rectangle(origin, side, side) {
            let fault = match fields.context.chaos_origin(cell) {
                _ if !board.has(cell) => "is not a cell",
                _ if !fields.context.boxes_at(cell).is_empty() => "is in a box",
                Some(other) if other != origin => "is in another chaos square",
                _ => continue,
            };
            return Err(Error::invalid(format!(
                "the {side}×{side} square at {origin} needs {cell}, which {fault}"
            )));
        }
        let bars_blocks = fields.optional("no_2x2", reading::boolean)?.unwrap_or(false);
        let layer =
            Hidden { name: "region".into(), values: (1..=side.into()).collect(), given: BTreeMap::new() };
        Ok(Self { grid: HouseGrid { origin, box_shape: None }, bars_blocks, layer: Arc::new(layer) })
    }

    /// In reading order.
    pub fn square(&self) -> Vec<Cell> {
        let side = self.layer.values.len() as u8;
        shape::rectangle(self.grid.origin, side, side)
    }
}

impl Family for Chaos {
    fn descriptor(&self) -> &'static Descriptor {
        &CHAOS
    }

    fn cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn write(&self, out: &mut Writer) {
        out.cell("origin", self.grid.origin).optional("no_2x2", self.bars_blocks.then_some(true));
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        let (cells, side) = (self.square(), usize::from(model.digits()));
        let label = |&cell: &Cell| geometry.var(&Variable::Layer(Arc::clone(&self.layer), cell), model);
        let labels: Vec<_> = cells.iter().map(label).collect();
        model.regions(&cells, &labels, side, side);
        if model.can_spare(2 * cells.len()) {
            // The logic grows regions by these joins, whether or not a clue reads them.
            let across = (0..cells.len()).filter(|at| at % side < side - 1).map(|at| (at, at + 1));
            for (a, b) in across.chain((side..cells.len()).map(|at| (at - side, at))) {
                model.same_region(labels[a], labels[b]);
            }
        }
        if self.bars_blocks {
            // Three sides within a block would join all four of its cells.
            for at in (0..side * (side - 1)).filter(|at| at % side < side - 1) {
                let sides = [(0, 1), (0, side), (1, side + 1), (side, side + 1)].map(|(a, b)| {
                    model
                        .same_region(labels[at + a], labels[at + b])
                        .expect("reading limits the hidden variables")
                });
                model.count(&sides, Digits::only(Join::APART), Tally::AtLeast(2));
            }
        }
    }

    fn name(&self) -> String {
        named_at(CHAOS.noun, &[self.grid.origin])
    }

    fn wording(&self, digits: DigitRange) -> Option<Wording> {
        let blocks = if self.bars_blocks { " No region holds a 2×2 block." } else { "" };
        Some(CHAOS.wording(&[("digits", &digits.count()), ("blocks", &blocks)]))
    }
}
