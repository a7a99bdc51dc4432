//! `arrow`: each shaft adds up to the number in the bulb.

use serde_json::Value;

use super::{
    Appearance, Descriptor, Family, Footprint, Geometry, Gesture, NamedVariant, Phrases, Reach, Recipe, Rule,
    Writer, shape,
    words::{Wording, named_at},
};
use crate::{
    error::{Error, Result},
    grid::{Board, Cell, DigitRange},
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

/// ISS's name for an arrow whose bulb has several cells.
pub(crate) const ISS_PILL: &str = "PillArrow";

pub(crate) static ARROW: Descriptor = Descriptor {
    noun: "arrow",
    heading: "Arrow",
    sentence: "The digits along an arrow add up to the digit in its circle.",
    gesture: Gesture::Arrow,
    look: Appearance::Link,
    is_self_evident: true,
    recipe: Some(Recipe {
        usual_cells: (3, 4),
        has_bulb: true,
        possible_cells: |digits| (2, digits.max(2)),
        ..Recipe::new(Footprint::Path, 10, |site| {
            Some(Rule::Arrow(Arrow { bulb: vec![site.cells[0]], shafts: vec![site.cells[1..].to_vec()] }))
        })
    }),
    variants: &[NamedVariant::some("arrow", "Arrow")],
    fpuzzles: &["arrow"],
    phrases: Some(Phrases {
        name: "arrows [sudoku]",
        statement: "$digit $on arrow [line|shaft] $add $circle | $sum of $digit $on arrow $show $circle
            | $circle $show $sum of $digit $on [its|that|attached|connected] arrow
            | $digit (may|can) repeat $on arrow",
        sequel: "$mayrepeat [$on arrow] | $ifallowed",
        cue: "arrow & (sum|add|total) & ~outside",
        ..Phrases::NONE
    }),
    iss: &["Arrow", ISS_PILL],
    ..Descriptor::of_type("arrow", |fields| Arrow::read(fields).map(Rule::Arrow))
};

pub(super) static KINDS: &[&Descriptor] = &[&ARROW];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Arrow {
    /// The cells of a decimal number, most significant first.
    pub bulb: Vec<Cell>,
    /// The file's `lines`. A shaft may come back to a cell.
    pub shafts: Vec<Vec<Cell>>,
}

impl Arrow {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let bulb = fields.on_board("bulb", read_bulb)?;
        let sorted_bulb = shape::sorted(&bulb);
        let shafts = fields.on_board("lines", |value, board| {
            reading::list(value, 1, |shaft| read_shaft(shaft, &sorted_bulb, board))
        })?;
        Ok(Self { bulb, shafts })
    }
}

fn read_bulb(value: &Value, board: &Board) -> Result<Vec<Cell>> {
    let bulb = reading::cells(value, board)?;
    let mut unreached: std::collections::BTreeSet<Cell> = bulb[1..].iter().copied().collect();
    let mut frontier = vec![bulb[0]];
    while let Some(cell) = frontier.pop() {
        let beside = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(|step| board.step(cell, step));
        frontier.extend(beside.filter(|next| unreached.remove(next)));
    }
    match unreached.first() {
        Some(apart) => Err(Error::invalid(format!("{apart} is cut off from {}", bulb[0]))
            .with_fix("the cells of a bulb must be joined through shared sides")),
        None => Ok(bulb),
    }
}

fn read_shaft(value: &Value, sorted_bulb: &[Cell], board: &Board) -> Result<Vec<Cell>> {
    let shaft = reading::list(value, 1, |item| reading::cell(item, board))?;
    let steps = Reach::King.steps().iter().flat_map(|&(down, right)| [(down, right), (-down, -right)]);
    if steps
        .filter_map(|step| board.step(shaft[0], step))
        .any(|cell| sorted_bulb.binary_search(&cell).is_ok())
    {
        return Ok(shaft);
    }
    Err(Error::invalid(format!("the shaft starts at {}, which does not touch the bulb", shaft[0]))
        .with_fix("list a shaft from the bulb outward, without the bulb itself"))
}

impl Family for Arrow {
    fn descriptor(&self) -> &'static Descriptor {
        &ARROW
    }

    fn cells(&self) -> Vec<Cell> {
        [self.bulb.clone(), self.shafts.concat()].concat()
    }

    fn strokes(&self) -> Vec<Vec<Cell>> {
        self.shafts.iter().map(|shaft| [&self.bulb[..], shaft].concat()).collect()
    }

    fn is_self_evident(&self) -> bool {
        ARROW.is_self_evident && self.bulb.is_sorted()
    }

    fn write(&self, out: &mut Writer) {
        out.sequence("bulb", &self.bulb).sequences("lines", &self.shafts);
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        self.shafts.iter().for_each(|shaft| model.decimal_total(&self.bulb, shaft));
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &self.bulb[..1])
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let sentence = match self.bulb.len() {
            1 => ARROW.sentence.into(),
            _ if self.bulb.is_sorted() => {
                "The digits along an arrow add up to the number in its pill, read from the top left.".into()
            }
            _ => format!(
                "The arrows of one pill add up to the number read from {}.",
                series(&self.bulb, "then")
            ),
        };
        Some(Wording::new(ARROW.heading, sentence))
    }
}
