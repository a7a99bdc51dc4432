//! `neighbours`: one operation on all the pairs of cells that are a certain move apart.

use super::{Area, Family, Layout, PairOp, Writer, shape, words::Wording};
use crate::{
    error::{Error, Result},
    grid::Cell,
    json::{
        reading,
        reading::{Fields, choices},
    },
    model::Builder,
    words::series,
};

choices! {
    /// A name that stands for an operation and a move.
    NeighboursKind, "kind" {
        NonConsecutive = "nonconsecutive", AntiKing = "antiking", AntiKnight = "antiknight",
    }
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
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        fields.one_of(&["kind", "op"])?;
        let kind = fields.optional("kind", NeighboursKind::read)?;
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
        Ok(Self { kind, op, reach, within, area: Area::read(fields)?, except: except.unwrap_or_default() })
    }
}

impl Family for Neighbours {
    fn write(&self, out: &mut Writer) {
        out.put("type", "neighbours")
            .optional("within", self.within.map(Within::name))
            .area(self.area.as_ref());
        if let Some(kind) = self.kind {
            out.put("kind", kind.name());
        } else {
            self.op.write(out.put("where", self.reach.name()));
        }
        if !self.except.is_empty() {
            out.sets("except", &self.except);
        }
    }

    fn lower(&self, layout: &Layout, model: &mut Builder) {
        let table = self.op.table(model);
        let in_area = Area::holds(self.area.as_ref(), layout.board);
        let cover = self.within.map(|within| match within {
            Within::Box => layout.boxes(),
            Within::Region => layout.regions(),
        });
        let except: std::collections::BTreeSet<_> =
            self.except.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        for pair in shape::pairs(layout.board, self.reach.steps()) {
            if in_area(&pair) && !except.contains(&pair) && cover.is_none_or(|cover| cover.holds(&pair)) {
                model.pair(pair[0], pair[1], &table);
            }
        }
    }

    fn name(&self) -> String {
        let noun = match self.kind {
            Some(NeighboursKind::NonConsecutive) => "non-consecutive",
            Some(NeighboursKind::AntiKing) => "anti-king",
            Some(NeighboursKind::AntiKnight) => "anti-knight",
            None => "neighbours",
        };
        format!("the {noun} rule")
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let heading = match self.kind {
            Some(NeighboursKind::NonConsecutive) => "Non-Consecutive",
            Some(NeighboursKind::AntiKing) => "Anti-King",
            Some(NeighboursKind::AntiKnight) => "Anti-Knight",
            None => "Neighbours",
        };
        let within = self.within.map(|within| format!(" in one {}", within.name())).unwrap_or_default();
        let apart = match self.reach {
            Reach::Orthogonal => "that share a side",
            Reach::Diagonal => "that meet at a corner only",
            Reach::King => "that touch at a side or a corner",
            Reach::Knight => "a knight's move apart",
        };
        let order = if self.op.is_directed() { ", taken in reading order," } else { "" };
        let area = Area::clause(self.area.as_ref());
        let mut sentence = format!("Two digits {apart}{within}{order} {}{area}", self.op.predicate());
        if !self.except.is_empty() {
            sentence += ", except for ";
            sentence += &series(self.except.iter().map(|[a, b]| format!("{a} with {b}")), "and");
        }
        Some(Wording::new(heading, sentence + "."))
    }
}
