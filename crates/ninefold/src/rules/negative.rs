//! `negative`: all the clues of some sort are shown, so the clue is false wherever there is none.

use std::{collections::BTreeSet, mem::discriminant};

use super::{
    Area, CellKind, CornerKind, Dot, EdgeKind, Family, Layout, Letter, OutsideKind, Reach, Rule, Writer,
    shape, words::Wording,
};
use crate::{
    error::Result,
    grid::{Cell, Digits},
    json::{reading, reading::Fields},
    model::{Builder, HouseKind},
    words::series,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Negative {
    pub of: NegativeOf,
    pub area: Option<Area>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NegativeOf {
    /// With no colour, both.
    Kropki(Option<Dot>),
    /// With no letter, both.
    Xv(Option<Letter>),
    Difference(u64),
    Ratio(u64),
    Product(u64),
    Sum(u64),
    Battenburg,
    Rossini,
    /// Odd, even, low or high.
    Cell(CellKind),
}

impl NegativeOf {
    const NAMES: &[&str] =
        &["kropki", "xv", "difference", "ratio", "product", "sum", "battenburg", "rossini", "cell"];

    fn read(fields: &mut Fields) -> Result<Self> {
        Ok(match fields.name("of")? {
            "kropki" => Self::Kropki(fields.optional("color", Dot::read)?),
            "xv" => Self::Xv(fields.optional("letter", Letter::read)?),
            "difference" => Self::Difference(fields.number("value")?),
            "ratio" => Self::Ratio(fields.number("value")?),
            "product" => Self::Product(fields.number("value")?),
            "sum" => Self::Sum(fields.number("sum")?),
            "battenburg" => Self::Battenburg,
            "rossini" => Self::Rossini,
            "cell" => Self::Cell(CellKind::read(fields, &["odd", "even", "low", "high"])?),
            other => return Err(reading::unknown("sort of clue", other, Self::NAMES).under("of")),
        })
    }

    fn places(&self) -> Places<'_> {
        Places::Pairs(match *self {
            Self::Kropki(None) => vec![EdgeKind::Kropki(Dot::White), EdgeKind::Kropki(Dot::Black)],
            Self::Kropki(Some(dot)) => vec![EdgeKind::Kropki(dot)],
            Self::Xv(None) => vec![EdgeKind::Xv(Letter::X), EdgeKind::Xv(Letter::V)],
            Self::Xv(Some(letter)) => vec![EdgeKind::Xv(letter)],
            Self::Difference(value) => vec![EdgeKind::Difference(value)],
            Self::Ratio(value) => vec![EdgeKind::Ratio(value)],
            Self::Product(value) => vec![EdgeKind::Product(value)],
            Self::Sum(sum) => vec![EdgeKind::Sum(sum)],
            Self::Battenburg => return Places::Blocks,
            Self::Rossini => return Places::LineEnds,
            Self::Cell(ref kind) => return Places::Cells(kind),
        })
    }
}

/// Where a negative applies, and the clues that are false there.
enum Places<'a> {
    Pairs(Vec<EdgeKind>),
    Blocks,
    LineEnds,
    Cells(&'a CellKind),
}

impl Negative {
    /// For a rule about pairs, the clue that unmarked neighbours lack, such as "dot".
    pub fn absent_edge(&self) -> Option<String> {
        if let Places::Pairs(clues) = self.of.places() { Some(edge_noun(clues[0])) } else { None }
    }

    /// For a rule about pairs, what unmarked neighbours do not do.
    pub(super) fn pair_predicate(&self) -> Option<String> {
        let Places::Pairs(clues) = self.of.places() else { return None };
        Some(match clues[..] {
            [one, other] => format!("neither {} nor {}", one.predicate(), other.predicate()),
            _ => format!("do not {}", clues[0].predicate()),
        })
    }

    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        Ok(Self { of: NegativeOf::read(fields)?, area: Area::read(fields)? })
    }
}

/// The places that a negative covers, before clues exempt any.
struct Scope<'a, 'p, F> {
    layout: &'a Layout<'p>,
    in_area: F,
}

impl<F: Fn(&[Cell]) -> bool> Scope<'_, '_, F> {
    /// Pairs and blocks do not reach across the seam between two grids.
    fn covers_within_a_grid(&self, cells: &[Cell]) -> bool {
        let grids = self.layout.grids();
        (self.in_area)(cells) && (grids.is_empty() || grids.holds(cells))
    }

    /// The places that the puzzle's clues exempt.
    fn marked<T: Ord>(&self, place: impl Fn(&Rule) -> Option<T>) -> BTreeSet<T> {
        self.layout.rules.iter().filter_map(place).collect()
    }

    /// `clues` are all of one kind, and an edge of that kind exempts its pair whatever its parameter.
    fn lower_edges(&self, clues: &[EdgeKind], model: &mut Builder) {
        let marked = self.marked(|rule| {
            let Rule::Edge(edge) = rule else { return None };
            let [a, b] = edge.cells;
            (discriminant(&edge.kind) == discriminant(&clues[0])).then(|| [a.min(b), a.max(b)])
        });
        let tables: Vec<_> = clues.iter().map(|clue| clue.table(model)).collect();
        let none_fits = model.pair_table(|a, b| !tables.iter().any(|table| table.allows(a, b)));
        for pair in shape::pairs(self.layout.board, Reach::Orthogonal.steps()) {
            if self.covers_within_a_grid(&pair) && !marked.contains(&pair) {
                model.pair(pair[0], pair[1], &none_fits);
            }
        }
    }

    fn lower_battenburg(&self, model: &mut Builder) {
        let marked = self.marked(|rule| {
            let Rule::Corner(corner) = rule else { return None };
            (corner.kind == CornerKind::Battenburg).then_some(corner.cells)
        });
        let (odd, even, any) =
            (CellKind::Odd.digits(model), CellKind::Even.digits(model), model.all_digits());
        // The chequer `a b / b a` breaks at its second, its third or its fourth cell.
        let breaks = |(a, b)| [[a, a, any, any], [a, b, a, any], [a, b, b, b]];
        let rows = model.rows(4, [(odd, even), (even, odd)].into_iter().flat_map(breaks));
        for block in shape::blocks(self.layout.board) {
            if self.covers_within_a_grid(&block) && !marked.contains(&block) {
                model.table(&block, &rows);
            }
        }
    }

    fn lower_rossini(&self, model: &mut Builder) {
        let mut settled = self.marked(|rule| {
            let Rule::Outside(clue) = rule else { return None };
            matches!(clue.kind, OutsideKind::Rossini(_))
                .then(|| [clue.cells[0], clue.cells[1], clue.cells[2]])
        });
        // Three digits neither rise nor fall when the middle one is a largest or a smallest.
        let all = model.all_digits();
        let turns = |middle| {
            [Digits::up_to(middle), all - Digits::up_to(middle - 1)]
                .map(|ends| [ends, Digits::only(middle), ends])
        };
        let rows = model.rows(3, all.iter().flat_map(turns));
        let lines = self.layout.stated_houses().filter(|house| house.kind != HouseKind::Box);
        for line in lines.filter(|line| line.cells.len() == all.len()) {
            let (&[a, b, c, ..], &[.., x, y, z]) = (line.cells.as_slice(), line.cells.as_slice()) else {
                continue;
            };
            for end in [[a, b, c], [z, y, x]] {
                if (self.in_area)(&end) && settled.insert(end) {
                    model.table(&end, &rows);
                }
            }
        }
    }

    fn lower_cells(&self, kind: &CellKind, model: &mut Builder) {
        let board = self.layout.board;
        let mut marked = vec![false; board.positions()];
        for rule in self.layout.rules {
            if let Rule::Cell(clue) = rule
                && discriminant(&clue.kind) == discriminant(kind)
            {
                clue.cells.iter().for_each(|&cell| marked[board.position(cell)] = true);
            }
        }
        let others = model.all_digits() - kind.digits(model);
        for cell in board.cells().filter(|&cell| (self.in_area)(&[cell]) && !marked[board.position(cell)]) {
            model.domain(cell, others);
        }
    }
}

impl Family for Negative {
    fn write(&self, out: &mut Writer) {
        out.put("type", "negative").area(self.area.as_ref());
        match self.of {
            NegativeOf::Kropki(dot) => out.put("of", "kropki").optional("color", dot.map(Dot::name)),
            NegativeOf::Xv(letter) => out.put("of", "xv").optional("letter", letter.map(Letter::name)),
            NegativeOf::Difference(value) => out.put("of", "difference").put("value", value),
            NegativeOf::Ratio(value) => out.put("of", "ratio").put("value", value),
            NegativeOf::Product(value) => out.put("of", "product").put("value", value),
            NegativeOf::Sum(sum) => out.put("of", "sum").put("sum", sum),
            NegativeOf::Battenburg => out.put("of", "battenburg"),
            NegativeOf::Rossini => out.put("of", "rossini"),
            NegativeOf::Cell(ref kind) => {
                kind.write(out);
                out.put("of", "cell")
            }
        };
    }

    fn lower(&self, layout: &Layout, model: &mut Builder) {
        let scope = Scope { layout, in_area: Area::holds(self.area.as_ref(), layout.board) };
        match self.of.places() {
            Places::Pairs(clues) => scope.lower_edges(&clues, model),
            Places::Blocks => scope.lower_battenburg(model),
            Places::LineEnds => scope.lower_rossini(model),
            Places::Cells(kind) => scope.lower_cells(kind, model),
        }
    }

    fn name(&self) -> String {
        let clue = match self.of.places() {
            Places::Pairs(clues) => edge_noun(clues[0]),
            Places::Blocks => "battenburg mark".into(),
            Places::LineEnds => "Rossini arrow".into(),
            Places::Cells(kind) => kind.noun().into(),
        };
        format!("the rule for places with no {clue}")
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let (heading, sentence) = match self.of.places() {
            Places::Pairs(clues) => {
                let forbidden = series(clues.iter().map(|clue| clue.predicate()), "or");
                let noun = edge_noun(clues[0]);
                (
                    clues[0].heading(),
                    format!("Two digits that share a side with no {noun} on it never {forbidden}"),
                )
            }
            Places::Blocks => (
                "Battenburg",
                "A 2×2 block with no mark never has one odd diagonal and one even diagonal".into(),
            ),
            Places::LineEnds => (
                "Rossini",
                "The three digits at an end of a row or column with no arrow neither rise nor fall".into(),
            ),
            Places::Cells(kind) => {
                (kind.heading(), format!("A cell without {} never holds {}", kind.mark(), kind.content()))
            }
        };
        Some(Wording::new(heading, format!("{sentence}{}.", Area::clause(self.area.as_ref()))))
    }
}

/// What exempts a pair from the negative of this clue.
fn edge_noun(clue: EdgeKind) -> String {
    match clue {
        EdgeKind::Kropki(_) => "dot".into(),
        EdgeKind::Xv(_) => "X or V".into(),
        EdgeKind::Difference(_)
        | EdgeKind::Sum(_)
        | EdgeKind::Product(_)
        | EdgeKind::Ratio(_)
        | EdgeKind::Less => format!("{} clue", clue.name()),
    }
}
