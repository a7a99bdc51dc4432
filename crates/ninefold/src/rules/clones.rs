//! `clone`: regions that hold the same digits in the same order.

use super::{
    Appearance, AreaStyle, Descriptor, Family, Footprint, Geometry, Gesture, PairOp, Phrases, Recipe, Rule,
    Writer,
    words::{Wording, cell_list},
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange},
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

pub(crate) static CLONES: Descriptor = Descriptor {
    noun: "clones",
    heading: "Clone",
    sentence: "The regions {regions} hold the same digits in the same order.",
    gesture: Gesture::Groups,
    takes: Some(2),
    look: Appearance::Area(AreaStyle::Pastel),
    recipe: Some(Recipe {
        usual_cells: (3, 6),
        ..Recipe::new(Footprint::Twins, 3, |site| Some(Rule::Clones(Clones { regions: site.halves() })))
    }),
    fpuzzles: &["clone"],
    phrases: Some(Phrases {
        cue: "clone | cloned; same $digit in same (position|place) & (region|area|shape)",
        name: "clones",
        ..Phrases::NONE
    }),
    ..Descriptor::of_type("clone", |fields| Clones::read(fields).map(Rule::Clones))
};

pub(super) static KINDS: &[&Descriptor] = &[&CLONES];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clones {
    /// Two or more, of one length.
    pub regions: Vec<Vec<Cell>>,
}

impl Clones {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let regions = fields.on_board("regions", |list, board| {
            reading::list(list, 2, |region| reading::cells(region, board))
        })?;
        check_lengths(&regions).map(|()| Self { regions })
    }
}

/// Refuses `regions` that differ in length.
pub(super) fn check_lengths(regions: &[Vec<Cell>]) -> Result<()> {
    let length = regions[0].len();
    regions.iter().position(|region| region.len() != length).map_or(Ok(()), |index| {
        let error =
            reading::wrong_length(&format!("{length}, like the first region's"), regions[index].len());
        Err(error.under_item(index).under("regions"))
    })
}

impl Family for Clones {
    fn descriptor(&self) -> &'static Descriptor {
        &CLONES
    }

    fn cells(&self) -> Vec<Cell> {
        self.regions.concat()
    }

    fn pair_predicate(&self) -> Option<String> {
        Some(PairOp::Equal.predicate())
    }

    fn write(&self, out: &mut Writer) {
        out.sequences("regions", &self.regions);
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        let equal = PairOp::Equal.table(model);
        for copy in &self.regions[1..] {
            self.regions[0].iter().zip(copy).for_each(|(&a, &b)| model.pair(a, b, &equal));
        }
    }

    fn name(&self) -> String {
        format!(
            "the {} at {}",
            CLONES.noun,
            series(self.regions.iter().take(2).map(|region| region[0]), "and")
        )
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let regions = series(self.regions.iter().map(|region| format!("({})", cell_list(region))), "and");
        Some(CLONES.wording(&[("regions", &regions)]))
    }
}
