//! `yin_yang`: the board is shaded so that each colour is connected and no 2×2 block has one colour.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    error::{Error, Result},
    grid::{Board, Cell, DigitRange, Digits, Hidden, Variable},
    json::{reading, reading::Fields},
    model::{Automaton, Builder, Graph, Transition, Var},
    rules::{Descriptor, Family, Geometry, Parameter, ParameterType, Rule, Writer, shape, words::Wording},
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
        let edges = shape::pairs(board, &[(0, 1), (1, 0)]).map(|[a, b]| (vertex(a), vertex(b)));
        let graph = Arc::new(Graph::new(cells.len(), edges));
        for colour in [1, 2] {
            model.connected(&vars, &graph, Digits::only(colour), 0..=usize::MAX);
        }
        // Two connected colours cannot cross. So going round a block, or round the board, the colour changes at most
        // twice, which the search would otherwise have to learn case by case.
        let [round_block, round_board] = [1, 0].map(|least| Arc::new(changes_of_colour(least)));
        for [a, b, c, d] in shape::blocks(board) {
            model.automaton(&[a, b, d, c].map(|cell| vars[vertex(cell)]), &round_block);
        }
        model.automaton(
            &rim(board).into_iter().map(|cell| vars[vertex(cell)]).collect::<Vec<_>>(),
            &round_board,
        );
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

/// Accepts the lists in which the colour changes from `least` to two times. It also accepts the empty list.
fn changes_of_colour(least: u32) -> Automaton {
    let state = |changes: u32, colour: u8| 2 * changes + u32::from(colour);
    let step =
        |from, changes, colour| Transition { from, to: state(changes, colour), values: Digits::only(colour) };
    let mut steps = Vec::new();
    for colour in [1, 2] {
        steps.push(step(0, 0, colour));
        steps.extend((0..=2).map(|changes| step(state(changes, colour), changes, colour)));
        steps.extend((0..2).map(|changes| step(state(changes, 3 - colour), changes + 1, colour)));
    }
    Automaton::new(vec![0], vec![steps], (state(least, 1)..=state(2, 2)).chain([0]).collect())
}

/// The cells on the rim of the board's rectangle, clockwise.
fn rim(board: &Board) -> Vec<Cell> {
    let (rows, cols) = (board.rows(), board.cols());
    let top = (1..cols).map(|col| Cell::new(1, col));
    let right = (1..rows).map(|row| Cell::new(row, cols));
    let bottom = (2..=cols).rev().map(|col| Cell::new(rows, col));
    let left = (2..=rows).rev().map(|row| Cell::new(row, 1));
    top.chain(right)
        .chain(bottom)
        .chain(left)
        .filter(|&cell| rows > 1 && cols > 1 && board.has(cell))
        .collect()
}
