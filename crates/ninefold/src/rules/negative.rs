//! `negative`: all the clues of some sort are shown, so the clue is false wherever there is none.

use std::{collections::BTreeSet, mem::discriminant};

use super::{
    Area, CellKind, CornerKind, Descriptor, Dot, EdgeKind, Family, Geometry, Letter, OutsideKind, Parameter,
    ParameterType, Reach, Rule, Writer, cell_clue, corner, edge, outside, shape, words::Wording,
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange, Digits},
    json::reading::Fields,
    model::{Builder, HouseKind, PairTable},
    words::series,
};

const OF_EDGES: &str = "Two digits that share a side with no {clue} on it never {denied}{area}.";

pub(crate) static KROPKI: Descriptor = Descriptor {
    noun: "rule for places with no dot",
    heading: edge::KROPKI.heading,
    sentence: OF_EDGES,
    parameters: &[Parameter::new("color", ParameterType::Choice(Dot::NAMES)).optional()],
    kind_key: "of",
    iss: &["StrictKropki"],
    ..Descriptor::of_kind("negative", "kropki", |fields| {
        Negative::read(NegativeOf::Kropki(fields.optional("color", Dot::read)?), fields)
    })
};

pub(crate) static XV: Descriptor = Descriptor {
    noun: "rule for places with no X or V",
    heading: edge::XV.heading,
    sentence: OF_EDGES,
    parameters: &[Parameter::new("letter", ParameterType::Choice(Letter::NAMES)).optional()],
    kind_key: "of",
    iss: &["StrictXV"],
    ..Descriptor::of_kind("negative", "xv", |fields| {
        Negative::read(NegativeOf::Xv(fields.optional("letter", Letter::read)?), fields)
    })
};

pub(crate) static DIFFERENCE: Descriptor = Descriptor {
    noun: "rule for places with no difference clue",
    heading: edge::DIFFERENCE.heading,
    sentence: OF_EDGES,
    parameters: &[Parameter::number("value", 0)],
    kind_key: "of",
    ..Descriptor::of_kind("negative", "difference", |fields| {
        Negative::read(NegativeOf::Difference(fields.number("value")?), fields)
    })
};

pub(crate) static RATIO: Descriptor = Descriptor {
    noun: "rule for places with no ratio clue",
    heading: edge::RATIO.heading,
    sentence: OF_EDGES,
    parameters: &[Parameter::number("value", 0)],
    kind_key: "of",
    ..Descriptor::of_kind("negative", "ratio", |fields| {
        Negative::read(NegativeOf::Ratio(fields.number("value")?), fields)
    })
};

pub(crate) static PRODUCT: Descriptor = Descriptor {
    noun: "rule for places with no product clue",
    heading: edge::PRODUCT.heading,
    sentence: OF_EDGES,
    parameters: &[Parameter::number("value", 0)],
    kind_key: "of",
    ..Descriptor::of_kind("negative", "product", |fields| {
        Negative::read(NegativeOf::Product(fields.number("value")?), fields)
    })
};

pub(crate) static SUM: Descriptor = Descriptor {
    noun: "rule for places with no sum clue",
    heading: edge::SUM.heading,
    sentence: OF_EDGES,
    parameters: &[Parameter::number("sum", 0)],
    kind_key: "of",
    ..Descriptor::of_kind("negative", "sum", |fields| {
        Negative::read(NegativeOf::Sum(fields.number("sum")?), fields)
    })
};

pub(crate) static BATTENBURG: Descriptor = Descriptor {
    noun: "rule for places with no battenburg mark",
    heading: corner::BATTENBURG.heading,
    sentence: "A 2×2 block with no mark never has one odd diagonal and one even diagonal{area}.",
    kind_key: "of",
    ..Descriptor::of_kind("negative", "battenburg", |fields| Negative::read(NegativeOf::Battenburg, fields))
};

pub(crate) static ROSSINI: Descriptor = Descriptor {
    noun: "rule for places with no Rossini arrow",
    heading: outside::ROSSINI.heading,
    sentence: "The three digits at an end of a row or column with no arrow neither rise nor fall{area}.",
    kind_key: "of",
    ..Descriptor::of_kind("negative", "rossini", |fields| Negative::read(NegativeOf::Rossini, fields))
};

pub(crate) static CELL: Descriptor = Descriptor {
    noun: "rule for places with no mark",
    heading: cell_clue::ODD.heading,
    sentence: "A cell without {clue} never holds {denied}{area}.",
    parameters: &[
        Parameter::new(
            "kind",
            ParameterType::Choice(&[
                cell_clue::ODD.name(),
                cell_clue::EVEN.name(),
                cell_clue::LOW.name(),
                cell_clue::HIGH.name(),
            ]),
        ),
        Parameter::number("split", 1).optional(),
    ],
    kind_key: "of",
    ..Descriptor::of_kind("negative", "cell", |fields| {
        Negative::read(NegativeOf::Cell(CellKind::read_deniable(fields)?), fields)
    })
};

pub(super) static KINDS: &[&Descriptor] =
    &[&KROPKI, &XV, &DIFFERENCE, &RATIO, &PRODUCT, &SUM, &BATTENBURG, &ROSSINI, &CELL];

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
        if let Places::Pairs(clues) = self.of.places() {
            Some(clues[0].descriptor().noun.into())
        } else {
            None
        }
    }

    fn read(of: NegativeOf, fields: &mut Fields) -> Result<Rule> {
        Ok(Rule::Negative(Self { of, area: Area::read(fields)? }))
    }

    /// The rule that goes with showing all the edge clues of a kind. Numbered clues have one only for one
    /// `value`.
    pub fn of_edges(clue: &Descriptor, value: Option<u64>, area: Option<Area>) -> Option<Rule> {
        let denials = [
            Some(NegativeOf::Kropki(None)),
            Some(NegativeOf::Xv(None)),
            value.map(NegativeOf::Difference),
            value.map(NegativeOf::Ratio),
            value.map(NegativeOf::Product),
            value.map(NegativeOf::Sum),
        ];
        let denies =
            |of: &NegativeOf| matches!(of.places(), Places::Pairs(clues) if clues[0].descriptor() == clue);
        Some(Rule::Negative(Self { of: denials.into_iter().flatten().find(denies)?, area }))
    }
}

/// The places that a negative covers, before clues exempt any.
struct Scope<'a, 'p, F> {
    geometry: &'a Geometry<'p>,
    in_area: F,
}

impl<F: Fn(&[Cell]) -> bool> Scope<'_, '_, F> {
    /// Pairs and blocks do not reach across the seam between two grids.
    fn covers_within_a_grid(&self, cells: &[Cell]) -> bool {
        let grids = self.geometry.grids();
        (self.in_area)(cells) && (grids.is_empty() || grids.holds(cells))
    }

    /// The places that the puzzle's clues exempt.
    fn marked<T: Ord>(&self, place: impl Fn(&Rule) -> Option<T>) -> BTreeSet<T> {
        self.geometry.rules.iter().filter_map(place).collect()
    }

    /// `clues` are all of one kind, and an edge of that kind exempts its pair whatever its parameter.
    fn lower_edges(&self, clues: &[EdgeKind], model: &mut Builder) {
        let marked = self.marked(|rule| {
            let Rule::Edge(edge) = rule.as_shown() else { return None };
            let [a, b] = edge.cells;
            (discriminant(&edge.kind) == discriminant(&clues[0])).then(|| [a.min(b), a.max(b)])
        });
        let tables: Vec<_> = clues.iter().map(|clue| clue.table(model)).collect();
        let none_fits =
            PairTable::rows(model.digits(), |a, b| !tables.iter().any(|table| table.allows(a, b)));
        let none_fits = model.shared_table(none_fits);
        for pair in shape::pairs(self.geometry.board, Reach::Orthogonal.steps()) {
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
        for block in shape::blocks(self.geometry.board) {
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
        let lines = self.geometry.stated_houses().filter(|house| house.kind != HouseKind::Box);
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
        let board = self.geometry.board;
        let mut marked = vec![false; board.positions()];
        for rule in self.geometry.rules {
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
    fn descriptor(&self) -> &'static Descriptor {
        match self.of {
            NegativeOf::Kropki(_) => &KROPKI,
            NegativeOf::Xv(_) => &XV,
            NegativeOf::Difference(_) => &DIFFERENCE,
            NegativeOf::Ratio(_) => &RATIO,
            NegativeOf::Product(_) => &PRODUCT,
            NegativeOf::Sum(_) => &SUM,
            NegativeOf::Battenburg => &BATTENBURG,
            NegativeOf::Rossini => &ROSSINI,
            NegativeOf::Cell(_) => &CELL,
        }
    }

    fn cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn area(&self) -> Option<Area> {
        self.area.clone()
    }

    fn pair_predicate(&self) -> Option<String> {
        let Places::Pairs(clues) = self.of.places() else { return None };
        Some(match clues[..] {
            [one, other] => format!("neither {} nor {}", one.predicate(), other.predicate()),
            _ => format!("do not {}", clues[0].predicate()),
        })
    }

    fn write(&self, out: &mut Writer) {
        out.area(self.area.as_ref());
        match self.of {
            NegativeOf::Kropki(dot) => out.optional("color", dot.map(Dot::name)),
            NegativeOf::Xv(letter) => out.optional("letter", letter.map(Letter::name)),
            NegativeOf::Difference(value) => out.put("value", value),
            NegativeOf::Ratio(value) => out.put("value", value),
            NegativeOf::Product(value) => out.put("value", value),
            NegativeOf::Sum(sum) => out.put("sum", sum),
            NegativeOf::Battenburg => out,
            NegativeOf::Rossini => out,
            NegativeOf::Cell(ref kind) => {
                kind.write_parameter(out);
                out.put("kind", kind.descriptor().name())
            }
        };
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        let scope = Scope { geometry, in_area: Area::holds(self.area.as_ref(), geometry.board) };
        match self.of.places() {
            Places::Pairs(clues) => scope.lower_edges(&clues, model),
            Places::Blocks => scope.lower_battenburg(model),
            Places::LineEnds => scope.lower_rossini(model),
            Places::Cells(kind) => scope.lower_cells(kind, model),
        }
    }

    fn name(&self) -> String {
        if let NegativeOf::Cell(kind) = &self.of {
            return format!("the rule for places with no {}", kind.descriptor().noun);
        }
        format!("the {}", self.descriptor().noun)
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let descriptor = self.descriptor();
        let (heading, clue, denied) = match self.of.places() {
            Places::Pairs(clues) => (
                descriptor.heading,
                clues[0].descriptor().noun,
                series(clues.iter().map(|clue| clue.predicate()), "or"),
            ),
            Places::Blocks | Places::LineEnds => (descriptor.heading, "", String::new()),
            Places::Cells(kind) => (kind.descriptor().heading, kind.mark(), kind.content()),
        };
        let area = Area::clause(self.area.as_ref());
        Some(Wording {
            heading,
            ..descriptor.wording(&[("clue", &clue), ("denied", &denied), ("area", &area)])
        })
    }
}
