//! `yin_yang`: the board is shaded so that each colour is connected and no 2×2 block has one colour.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    error::{Error, Result},
    grid::{Cell, DigitRange, Digits, Hidden, Variable},
    json::{reading, reading::Fields},
    model::{Builder, Var},
    rules::{
        Descriptor, Family, Geometry, Parameter, ParameterType, Rule, Writer, board_graph, shape,
        words::Wording,
    },
};

pub(super) static YIN_YANG: Descriptor = Descriptor {
    version: 2,
    noun: "yin-yang shading",
    heading: "Yin-Yang",
    sentence: "Shade some cells so that the shaded ones are all joined by their sides, as are the others, and no 2×2 block \
               has one colour.{given}",
    parameters: &[
        Parameter::new("shaded", ParameterType::Cells).optional(),
        Parameter::new("unshaded", ParameterType::Cells).optional(),
    ],
    ..Descriptor::of_type("yin_yang", |fields| YinYang::read(fields).map(Rule::YinYang))
};

/// The keys that list given cells, with their value in the layer.
const COLOURS: [(&str, i64); 2] = [("shaded", 1), ("unshaded", 0)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct YinYang {
    /// It is 1 where shaded, and otherwise 0.
    pub layer: Arc<Hidden>,
}

impl YinYang {
    fn read(fields: &mut Fields) -> Result<Self> {
        let (board, mut given) = (fields.board, BTreeMap::new());
        for (key, colour) in COLOURS {
            let cells =
                fields.optional(key, |list| reading::list(list, 0, |cell| reading::cell(cell, board)))?;
            if let Some(cell) = cells.into_iter().flatten().find(|&cell| given.insert(cell, colour).is_some())
            {
                return Err(Error::invalid(format!("{cell} is listed twice"))
                    .with_fix("give it one colour")
                    .under(key));
            }
        }
        Ok(Self { layer: Arc::new(Hidden { name: "shaded".into(), values: vec![0, 1], given }) })
    }
}

impl Family for YinYang {
    fn descriptor(&self) -> &'static Descriptor {
        &YIN_YANG
    }

    fn cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn write(&self, out: &mut Writer) {
        for (key, colour) in COLOURS {
            let cells =
                self.layer.given.iter().filter(|given| *given.1 == colour).map(|given| given.0.to_string());
            out.optional(key, Some(cells.collect::<Vec<_>>()).filter(|cells| !cells.is_empty()));
        }
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        let (board, cells) = (geometry.board, Vec::from_iter(geometry.board.cells()));
        let shade = |&cell: &Cell| geometry.var(&Variable::Layer(Arc::clone(&self.layer), cell), model);
        let vars: Vec<Var> = cells.iter().map(shade).collect();
        let vertex = |cell: Cell| cells.partition_point(|&other| other < cell);
        let graph = board_graph::of(board);
        for colour in [1, 2] {
            model.connected(&vars, &graph, Digits::only(colour), 0..=usize::MAX);
        }
        // Some cell of a block differs from its first.
        let change = |at: usize| {
            [1, 2].map(|colour| {
                [0, 1, 2, 3].map(|other| match other {
                    0 => Digits::only(colour),
                    _ if other == at => Digits::only(3 - colour),
                    _ => Digits::up_to(2),
                })
            })
        };
        let rows = model.rows(4, (1..4).flat_map(change));
        shape::blocks(board).for_each(|block| model.table(&block.map(|cell| vars[vertex(cell)]), &rows));
    }

    fn name(&self) -> String {
        format!("the {}", YIN_YANG.noun)
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let given = if self.layer.given.is_empty() {
            ""
        } else {
            " A small black square marks a shaded cell, and a white one an unshaded cell."
        };
        Some(YIN_YANG.wording(&[("given", &given)]))
    }
}
