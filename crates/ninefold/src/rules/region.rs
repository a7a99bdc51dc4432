//! `region`: extra cells in which no digit repeats.

use super::{
    Appearance, Descriptor, Family, Footprint, Geometry, Gesture, Phrases, Recipe, RegionStyle, Rule, Writer,
    shape::sorted, words::named_at,
};
use crate::{error::Result, grid::Cell, json::reading::Fields, model::Builder};

pub(crate) static DIAGONAL: Descriptor = Descriptor {
    noun: "diagonal",
    gesture: Gesture::Cells,
    look: Appearance::Region(RegionStyle::Diagonal),
    phrases: Some(Phrases {
        name: "diagonal [sudoku]",
        statement: "$digit $norepeat $on ($shown|blue) [main] diagonal [line] | $digit $on ($shown|blue)
            [main] diagonal [line] $norepeat | [$each] ($shown|blue) [main] diagonal
            $norepeat | ($digit $norepeat $on [$shown] [$colour] [positive|negative|main]
            diagonal [line] | $on [$shown] [main] diagonal [marked in $colour] $digit
            $norepeat)",
        cue: "diagonal & ($norepeat|1 [to] 9)",
        sequel: "(marked|shown) in $colour",
        ..Phrases::NONE
    }),
    iss: &["Diagonal"],
    ..Descriptor::of_kind("region", "diagonal", |fields| Region::read(RegionKind::Diagonal, fields))
};

pub(crate) static WINDOW: Descriptor = Descriptor {
    noun: "window",
    gesture: Gesture::Cells,
    look: Appearance::Region(RegionStyle::Grey),
    iss: &["Windoku"],
    ..Descriptor::of_kind("region", "window", |fields| Region::read(RegionKind::Window, fields))
};

pub(crate) static DISJOINT: Descriptor = Descriptor {
    noun: "disjoint group",
    gesture: Gesture::Cells,
    look: Appearance::Region(RegionStyle::Unmarked),
    phrases: Some(Phrases {
        name: "disjoint [groups|sets]",
        statement: "$digits (in|with) same [relative] (position|place) in [their|different|$each] [3x3]
            (box|region) ($not $same|$norepeat) | $digit $not (repeat|appear) in same [relative]
            (position|place) in [2] [different] [3x3] (box|region)",
        cue: "disjoint (group|set|rule|sudoku|constraint); same [relative] (position|place|location) &
            box & (not|different|no) & ~(clone|cage|line)",
        ..Phrases::NONE
    }),
    iss: &["DisjointSets"],
    ..Descriptor::of_kind("region", "disjoint", |fields| Region::read(RegionKind::Disjoint, fields))
};

pub(crate) static COLOUR: Descriptor = Descriptor {
    noun: "colour group",
    gesture: Gesture::Cells,
    look: Appearance::Region(RegionStyle::Pastel),
    ..Descriptor::of_kind("region", "colour", |fields| Region::read(RegionKind::Colour, fields))
};

pub(crate) static EXTRA: Descriptor = Descriptor {
    noun: "extra region",
    gesture: Gesture::Cells,
    look: Appearance::Region(RegionStyle::Grey),
    recipe: Some(Recipe {
        usual_cells: (9, 9),
        is_shape_alone: true,
        ..Recipe::new(Footprint::Blob, 2, |site| {
            Some(Rule::Region(Region { kind: RegionKind::Extra, cells: sorted(&site.cells) }))
        })
    }),
    iss: &["AllDifferent"],
    ..Descriptor::of_kind("region", "extra", |fields| Region::read(RegionKind::Extra, fields))
};

pub(crate) static REGION: Descriptor = Descriptor {
    noun: "extra region",
    gesture: Gesture::Cells,
    look: Appearance::Region(RegionStyle::ByPattern),
    ..Descriptor::of_kind("region", "region", |fields| Region::read(RegionKind::Region, fields))
};

pub(super) static KINDS: &[&Descriptor] = &[&DIAGONAL, &WINDOW, &DISJOINT, &COLOUR, &EXTRA, &REGION];

/// It decides the drawing and the puzzle's name; all kinds constrain alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RegionKind {
    Diagonal,
    Window,
    Disjoint,
    Colour,
    Extra,
    Region,
}

impl RegionKind {
    pub fn descriptor(self) -> &'static Descriptor {
        match self {
            Self::Diagonal => &DIAGONAL,
            Self::Window => &WINDOW,
            Self::Disjoint => &DISJOINT,
            Self::Colour => &COLOUR,
            Self::Extra => &EXTRA,
            Self::Region => &REGION,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub kind: RegionKind,
    pub cells: Vec<Cell>,
}

impl Region {
    fn read(kind: RegionKind, fields: &mut Fields) -> Result<Rule> {
        Ok(Rule::Region(Self { kind, cells: fields.cells()? }))
    }
}

impl Family for Region {
    fn descriptor(&self) -> &'static Descriptor {
        self.kind.descriptor()
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn write(&self, out: &mut Writer) {
        out.set(&self.cells);
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        model.distinct(&self.cells);
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &self.cells)
    }
}
