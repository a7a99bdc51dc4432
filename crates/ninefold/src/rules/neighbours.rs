//! `neighbours`: one operation on all the pairs of cells that are a certain move apart.

use super::{
    Area, Descriptor, Family, Geometry, NamedVariant, PairOp, Parameter, ParameterType, Phrases, Rule,
    Writer, shape, words::Wording,
};
use crate::{
    error::{Error, Result},
    grid::{Cell, DigitRange},
    json::{
        reading,
        reading::{Fields, choices},
    },
    model::Builder,
    words::series,
};

const SENTENCE: &str = "Two digits {apart} {demand}.";
const WITHIN: Parameter = Parameter::new("within", ParameterType::Choice(Within::NAMES)).optional();

pub(crate) static ANTI_KNIGHT: Descriptor = Descriptor {
    noun: "anti-knight rule",
    heading: "Anti-Knight",
    sentence: SENTENCE,
    parameters: &[WITHIN],
    variants: &[NamedVariant::some("antiknight", "Anti-Knight")],
    iss: &["AntiKnight"],
    phrases: Some(Phrases {
        name: "(anti knight|antiknight) [sudoku|constraint]",
        statement: "$pair ($joined [single] [chess] knight move | [that is|which is] [single] [chess]
            knight move (apart|away) [from each other]) [in chess] ($not $same | differ | $hold different
            $digit | is different | $not repeat) | (identical|equal|same) $digit $not (is|appear [in cells])
            [separated by] [single] [chess] knight move [[as] in chess] [apart|away] [from each other] [in
            chess]",
        cue: "anti knight | antiknight; knight & (not|different|differ|no) &
            (same|identical|different|differ|repeat|equal) &
            ~(consecutive|sum|line|cage|circle|exactly|except|at least|either knight move or
            king move but)",
        ..Phrases::NONE
    }),
    fpuzzles: &["antiknight"],
    ..Descriptor::of_kind("neighbours", "antiknight", |fields| {
        Neighbours::read(Some(NeighboursKind::AntiKnight), fields)
    })
};

pub(crate) static ANTI_KING: Descriptor = Descriptor {
    noun: "anti-king rule",
    heading: "Anti-King",
    sentence: SENTENCE,
    parameters: &[WITHIN],
    variants: &[NamedVariant::some("antiking", "Anti-King")],
    iss: &["AntiKing"],
    phrases: Some(Phrases {
        name: "(anti king|antiking) [sudoku|constraint]",
        statement: "$pair ($joined [single] [chess] king move | [that is|which is] [single] [chess] king
            move (apart|away) [from each other]) [in chess] ($not $same | differ | $hold different $digit |
            is different | $not repeat) | cells (that touch|touching) diagonally $not $same |
            (identical|equal|same) $digit $not ((is|appear [in cells]) [separated by] [single] [chess] king
            move [apart|away] [from each other] [in chess] | touch [each other] [even] diagonally)",
        cue: "anti king | antiking; (king|(touch|touching) [each other] [even] diagonally|diagonally
            (adjacent|touching|neighbouring)) & (not|different|differ|no) &
            (same|identical|different|repeat|equal) &
            ~(consecutive|sum|line|cage|circle|exactly|except|at least|region|shaded)",
        ..Phrases::NONE
    }),
    fpuzzles: &["antiking"],
    ..Descriptor::of_kind("neighbours", "antiking", |fields| {
        Neighbours::read(Some(NeighboursKind::AntiKing), fields)
    })
};

pub(crate) static NON_CONSECUTIVE: Descriptor = Descriptor {
    noun: "non-consecutive rule",
    heading: "Non-Consecutive",
    sentence: SENTENCE,
    parameters: &[WITHIN],
    variants: &[NamedVariant::some("nonconsecutive", "Non-Consecutive")],
    iss: &["AntiConsecutive"],
    phrases: Some(Phrases {
        name: "(non consecutive|nonconsecutive) [sudoku]",
        statement: "(orthogonally (adjacent|neighbouring) $digits | $digit in orthogonally adjacent
            cells | cells (that share|sharing) (edge|side)) ($not (is consecutive|$hold consecutive
            $digit))",
        cue: "(orthogonally|adjacent|neighbouring|(share|sharing) (edge|side)) & (not
            (is|contain|have) consecutive|non consecutive|nonconsecutive) &
            ~(line|cage|dot|arrow|diagonally|circle|region|box|may or may not); (non
            consecutive|nonconsecutive) (sudoku|rules|constraint)",
        ..Phrases::NONE
    }),
    ..Descriptor::of_kind("neighbours", "nonconsecutive", |fields| {
        Neighbours::read(Some(NeighboursKind::NonConsecutive), fields)
    })
};

pub(crate) static NEIGHBOURS: Descriptor = Descriptor {
    noun: "neighbours rule",
    heading: "Neighbours",
    sentence: SENTENCE,
    parameters: &[
        Parameter::new("op", ParameterType::PairOp),
        Parameter::json("params", "[]"),
        Parameter::new("where", ParameterType::Choice(Reach::NAMES)),
        WITHIN,
    ],
    form: Some("op"),
    ..Descriptor::of_type("neighbours", |fields| Neighbours::read(None, fields))
};

pub(super) static KINDS: &[&Descriptor] = &[&ANTI_KNIGHT, &ANTI_KING, &NON_CONSECUTIVE, &NEIGHBOURS];

/// A name that stands for an operation and a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NeighboursKind {
    NonConsecutive,
    AntiKing,
    AntiKnight,
}

choices! {
    /// The move between the two cells: the file's `where`.
    Reach, "move" { Orthogonal = "orthogonal", Diagonal = "diagonal", King = "king", Knight = "knight" }
}

choices! {
    Within, "scope" { Box = "box", Region = "region" }
}

impl Reach {
    /// The steps that lead forward in reading order, so that each pair is met once.
    pub(super) fn steps(self) -> &'static [(i32, i32)] {
        match self {
            Self::Orthogonal => &[(0, 1), (1, 0)],
            Self::Diagonal => &[(1, -1), (1, 1)],
            Self::King => &[(0, 1), (1, -1), (1, 0), (1, 1)],
            Self::Knight => &[(1, -2), (1, 2), (2, -1), (2, 1)],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Neighbours {
    /// The name that the file used, if any. `op` and `reach` are filled in either way.
    pub kind: Option<NeighboursKind>,
    /// Its first digit is the one that comes first in reading order.
    pub op: PairOp,
    pub reach: Reach,
    pub within: Option<Within>,
    pub area: Option<Area>,
    pub except: Vec<[Cell; 2]>,
}

impl Neighbours {
    fn read(kind: Option<NeighboursKind>, fields: &mut Fields) -> Result<Rule> {
        let (op, reach) = match kind {
            Some(NeighboursKind::NonConsecutive) => (PairOp::NotConsecutive, Reach::Orthogonal),
            Some(NeighboursKind::AntiKing) => (PairOp::Different, Reach::King),
            Some(NeighboursKind::AntiKnight) => (PairOp::Different, Reach::Knight),
            None => (PairOp::read(fields)?, fields.required("where", Reach::read)?),
        };
        if matches!(op, PairOp::Less | PairOp::LessEqual) {
            return Err(Error::invalid(format!("the op \"{}\" is not symmetric", op.name()))
                .with_fix("list the ordered pairs in a \"relation\" rule")
                .under("op"));
        }
        let board = fields.board;
        let except = fields
            .optional("except", |list| reading::list(list, 0, |pair| reading::cell_tuple(pair, board)))?;
        let within = fields.optional("within", Within::read)?;
        let (area, except) = (Area::read(fields)?, except.unwrap_or_default());
        Ok(Rule::Neighbours(Self { kind, op, reach, within, area, except }))
    }
}

impl Family for Neighbours {
    fn descriptor(&self) -> &'static Descriptor {
        match self.kind {
            Some(NeighboursKind::AntiKnight) => &ANTI_KNIGHT,
            Some(NeighboursKind::AntiKing) => &ANTI_KING,
            Some(NeighboursKind::NonConsecutive) => &NON_CONSECUTIVE,
            None => &NEIGHBOURS,
        }
    }

    fn cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn area(&self) -> Option<Area> {
        self.area.clone()
    }

    fn pair_predicate(&self) -> Option<String> {
        Some(self.op.predicate())
    }

    fn write(&self, out: &mut Writer) {
        out.optional("within", self.within.map(Within::name)).area(self.area.as_ref());
        if self.kind.is_none() {
            self.op.write(out.put("where", self.reach.name()));
        }
        if !self.except.is_empty() {
            out.sets("except", &self.except);
        }
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        let table = self.op.table(model);
        let in_area = Area::holds(self.area.as_ref(), geometry.board);
        let cover = self.within.map(|within| match within {
            Within::Box => geometry.boxes(),
            Within::Region => geometry.regions(),
        });
        let except: std::collections::BTreeSet<_> =
            self.except.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        for pair in shape::pairs(geometry.board, self.reach.steps()) {
            if in_area(&pair) && !except.contains(&pair) && cover.is_none_or(|cover| cover.holds(&pair)) {
                model.pair(pair[0], pair[1], &table);
            }
        }
    }

    fn name(&self) -> String {
        format!("the {}", self.descriptor().noun)
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let within = self.within.map(|within| format!(" in one {}", within.name())).unwrap_or_default();
        let apart = match self.reach {
            Reach::Orthogonal => "that share a side",
            Reach::Diagonal => "that meet at a corner only",
            Reach::King => "that touch at a side or a corner",
            Reach::Knight => "a knight's move apart",
        };
        let order = if self.op.is_directed() { ", taken in reading order," } else { "" };
        let area = Area::clause(self.area.as_ref());
        let mut demand = format!("{}{area}", self.op.predicate());
        if !self.except.is_empty() {
            demand += ", except for ";
            demand += &series(self.except.iter().map(|[a, b]| format!("{a} with {b}")), "and");
        }
        Some(self.descriptor().wording(&[("apart", &format!("{apart}{within}{order}")), ("demand", &demand)]))
    }
}
