//! The `scope` of a `custom` rule, which applies it all over the board.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    expression::{Argument, Instance},
    grid::{Board, Cell, Surroundings},
    json::{reading, reading::Members},
    rules::{Reach, shape},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scope {
    pub pattern: Pattern,
    /// The instances to skip, each by its cells in reading order.
    pub except: BTreeSet<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Pairs(Reach),
    /// The height and the width.
    Windows([u16; 2]),
    /// `centres` names a list of the rule.
    Neighbours {
        reach: Reach,
        centres: Option<String>,
        is_within_box: bool,
    },
}

impl Scope {
    pub(super) fn read(value: &Value, board: &Board, surroundings: &Surroundings) -> Result<Self> {
        let mut members = Members::of(value)?;
        let read_side = |side| reading::positive(side).map(|side| side.try_into().unwrap_or(u16::MAX));
        let read_within = |within| match reading::string(within)? {
            "box" if surroundings.boxes.is_empty() => Err(Error::invalid("the puzzle has no boxes")),
            "box" => Ok(()),
            other => Err(reading::unknown("scope", other, &["box"])),
        };
        let pattern = match members.one_of(&["pairs", "windows", "neighbors"])? {
            "pairs" => Pattern::Pairs(members.required("pairs", Reach::read)?),
            "windows" => {
                Pattern::Windows(members.required("windows", |size| reading::tuple(size, read_side))?)
            }
            _ => Pattern::Neighbours {
                reach: members.required("neighbors", Reach::read)?,
                centres: members.optional("cells", reading::string)?.map(str::to_owned),
                is_within_box: members.optional("within", read_within)?.is_some(),
            },
        };
        let read_instance = |cells| reading::cells(cells, board).map(|cells| shape::sorted(&cells));
        let except = members.optional("except", |lists| reading::list(lists, 0, read_instance))?;
        members.finish().map(|()| Self { pattern, except: except.into_iter().flatten().collect() })
    }

    pub(super) fn to_value(&self) -> Value {
        let mut value = match &self.pattern {
            Pattern::Pairs(reach) => json!({"pairs": reach.name()}),
            Pattern::Windows(size) => json!({"windows": size}),
            Pattern::Neighbours { reach, centres, is_within_box } => {
                let members = [
                    ("neighbors", Some(reach.name())),
                    ("cells", centres.as_deref()),
                    ("within", is_within_box.then_some("box")),
                ];
                members.into_iter().filter_map(|(key, text)| Some((key, text?))).collect()
            }
        };
        if !self.except.is_empty() {
            value["except"] = json!(self.except);
        }
        value
    }

    /// How many arguments its lambda takes.
    pub(super) fn arity(&self) -> usize {
        if let Pattern::Windows(_) = self.pattern { 1 } else { 2 }
    }

    /// The instances that start at a cell: as the first of a pair, the corner of a window, or the centre.
    pub(super) fn instances_at(
        &self,
        cell: Cell,
        board: &Board,
        surroundings: &Surroundings,
    ) -> Vec<Instance> {
        let all = match self.pattern {
            Pattern::Pairs(reach) => {
                let others = reach.steps().iter().filter_map(|&step| board.step(cell, step));
                others.map(|other| vec![Argument::Cell(cell), Argument::Cell(other)]).collect()
            }
            Pattern::Windows(size) => {
                let [height, width] = size.map(i32::from);
                let steps = (0..height).flat_map(|down| (0..width).map(move |right| (down, right)));
                let window = board
                    .step(cell, (height - 1, width - 1))
                    .and_then(|_| steps.map(|step| board.step(cell, step)).collect::<Option<Vec<_>>>());
                Vec::from_iter(window.map(|window| vec![Argument::list(&window)]))
            }
            Pattern::Neighbours { reach, is_within_box, .. } => {
                let steps = offsets(reach).iter().flat_map(|&(down, right)| [(down, right), (-down, -right)]);
                let shares_box = |other| {
                    surroundings
                        .boxes_at(other)
                        .iter()
                        .any(|number| surroundings.boxes_at(cell).contains(number))
                };
                let around = steps
                    .filter_map(|step| board.step(cell, step))
                    .filter(|&other| !is_within_box || shares_box(other));
                vec![vec![Argument::Cell(cell), Argument::list(&around.collect::<Vec<_>>())]]
            }
        };
        let is_kept = |arguments: &Vec<Argument>| {
            self.except.is_empty()
                || !self
                    .except
                    .contains(&shape::sorted(&arguments.iter().flat_map(Argument::cells).collect::<Vec<_>>()))
        };
        all.into_iter().filter(is_kept).map(|arguments| Instance { each: None, arguments }).collect()
    }

    /// Where the rule holds, to follow "for".
    pub(super) fn words(&self) -> String {
        let apart = |reach| match reach {
            Reach::Orthogonal => "side by side",
            Reach::Diagonal => "touching at a corner",
            Reach::King => "a king's move apart",
            Reach::Knight => "a knight's move apart",
        };
        let everywhere = match &self.pattern {
            Pattern::Pairs(reach) => format!("every two cells {}", apart(*reach)),
            Pattern::Windows([height, width]) => format!("every {height}×{width} block"),
            Pattern::Neighbours { reach, centres, is_within_box } => {
                let of = centres.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
                let within = if *is_within_box { " in its box" } else { "" };
                format!("every cell{of} and its neighbours{within} ({})", apart(*reach))
            }
        };
        let skipped: Vec<_> = self.except.iter().map(|cells| crate::rules::words::cell_list(cells)).collect();
        if skipped.is_empty() { everywhere } else { format!("{everywhere} except {}", skipped.join("; ")) }
    }
}

/// In the order in which the format lists neighbours.
fn offsets(reach: Reach) -> &'static [(i32, i32)] {
    match reach {
        Reach::Orthogonal => &[(0, 1), (1, 0)],
        Reach::Diagonal => &[(1, 1), (1, -1)],
        Reach::King => &[(0, 1), (1, 0), (1, 1), (1, -1)],
        Reach::Knight => &[(1, 2), (2, 1), (1, -2), (2, -1)],
    }
}
