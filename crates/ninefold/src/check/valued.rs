//! Clues that read the values of cells, as with doublers, and region sum lines that found regions cut.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Checker,
    evaluate::{Evaluator, Halt},
    formulas::Condition,
};
use crate::{
    expression::{Argument, Number, Valuation},
    grid::{Cell, Variable},
    rules::{Dot, EdgeKind, Letter, Line, LineKind, Restated, Rule},
};

/// What the totals of some groups of cells must do. An absent value fails every test.
#[derive(Clone, Copy)]
enum Test {
    Total(u64),
    Equal,
    Less,
    LessOrEqual,
    /// The least and the most by which two differ.
    Gap(u64, u64),
    /// Two differ by a whole number from 1 to this.
    WholeGap(u64),
    Product(u64),
    Ratio(u64),
    OddAndEven,
    /// The third lies strictly between the first two.
    Between,
}

impl Test {
    fn passes(self, totals: &[Number]) -> Result<bool, Halt> {
        let whole = |number: u64| Number::whole(number as i64);
        let (a, b) = (totals[0], totals[1.min(totals.len() - 1)]);
        let (low, high) = (a.min(b), a.max(b));
        Ok(match self {
            Self::Total(total) => a == whole(total),
            Self::Equal => a == b,
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
            Self::Gap(least, most) => (whole(least)..=whole(most)).contains(&high.plus(low.negated())?),
            Self::WholeGap(most) => {
                high.plus(low.negated())?.integer().is_some_and(|gap| (1..=most).contains(&(gap as u64)))
            }
            Self::Product(product) => a.times(b)? == whole(product),
            Self::Ratio(ratio) => a == b.times(whole(ratio))? || b == a.times(whole(ratio))?,
            Self::OddAndEven => a.integer().zip(b.integer()).is_some_and(|(a, b)| (a - b) % 2 != 0),
            Self::Between => low < totals[2] && totals[2] < high,
        })
    }
}

/// One part of a clue. Each is judged alone.
type Part = (Test, Vec<Vec<Cell>>);

/// A part, with what each of its cells counts as.
struct ValuedPart(Test, Vec<Vec<Argument>>);

impl Condition for ValuedPart {
    fn holds<'a>(&'a self, evaluator: &mut Evaluator<'a>) -> Result<bool, Halt> {
        let mut totals = Vec::new();
        for group in &self.1 {
            let mut total = Number::ZERO;
            for cell in group {
                let Some(worth) = evaluator.worth(cell)? else { return Ok(false) };
                total = total.plus(worth)?;
            }
            totals.push(total);
        }
        self.0.passes(&totals)
    }
}

impl Checker<'_> {
    pub(super) fn restated(&mut self, restated: &Restated) {
        let (clue, is_valued) = (&restated.clue, restated.values_rules > 0);
        let demand =
            format!("{} must hold{}", clue.name(), if is_valued { " for the cells' values" } else { "" });
        let parts = if let Rule::Cage(cage) = clue {
            self.no_repeats(&cage.cells, || clue.name());
            Vec::from_iter(cage.sum.map(|sum| (Test::Total(sum), vec![cage.cells.clone()])))
        } else if let Rule::Sum(sum) = clue {
            vec![(Test::Total(sum.sum), vec![sum.cells.clone()])]
        } else if let Rule::Arrow(arrow) = clue {
            equal_totals([std::slice::from_ref(&arrow.bulb), &arrow.shafts].concat())
        } else if let Rule::EqualSum(equal) = clue {
            equal_totals(equal.segments.clone())
        } else if let Rule::Edge(edge) = clue {
            vec![edge_part(edge.kind, edge.cells)]
        } else if let Rule::Line(line) = clue {
            self.line_parts(line)
        } else {
            unreachable!("reading refuses values on {}", clue.name())
        };
        for (test, groups) in parts {
            let counted = |&cell: &Cell| match self.valuations().get(&cell).filter(|_| is_valued) {
                Some(valuation) => Argument::Valued(Arc::clone(valuation), cell),
                None => Argument::Cell(cell),
            };
            let part =
                ValuedPart(test, groups.iter().map(|group| group.iter().map(counted).collect()).collect());
            self.require_condition(&restated.formula, &part, &demand, groups.into_iter().flatten());
        }
    }

    fn valuations(&self) -> &BTreeMap<Cell, Arc<Valuation>> {
        self.valuations.get_or_init(|| {
            let mut by_cell = BTreeMap::new();
            for rule in &self.document.rules {
                let Rule::Values(values) = rule else { continue };
                let cells = values.covered(&self.document.board).into_iter();
                by_cell.extend(cells.map(|cell| (cell, Arc::clone(&values.valuation))));
            }
            by_cell
        })
    }

    fn line_parts(&self, line: &Line) -> Vec<Part> {
        let (cells, last) = (&line.cells[..], line.cells.len() - 1);
        let steps = |test| line.path().windows(2).map(|step| singly(test, step)).collect();
        match line.kind {
            LineKind::Thermo => steps(Test::Less),
            LineKind::SlowThermo => steps(Test::LessOrEqual),
            LineKind::Whisper => steps(Test::Gap(line.value(), Number::LIMIT as u64)),
            LineKind::Parity => steps(Test::OddAndEven),
            LineKind::Renban => {
                let pairs =
                    (0..=last).flat_map(|at| cells[..at].iter().map(move |&other| [other, cells[at]]));
                pairs.map(|pair| singly(Test::WholeGap(last as u64), &pair)).collect()
            }
            LineKind::Palindrome => {
                (0..=last / 2).map(|at| singly(Test::Equal, &[cells[at], cells[last - at]])).collect()
            }
            LineKind::Between => cells[1..last]
                .iter()
                .map(|&inner| singly(Test::Between, &[cells[0], cells[last], inner]))
                .collect(),
            LineKind::DoubleArrow => equal_totals(vec![vec![cells[0], cells[last]], cells[1..last].to_vec()]),
            LineKind::Zipper => {
                let pair = |at: usize| {
                    if 2 * at == last { vec![cells[at]] } else { vec![cells[at], cells[last - at]] }
                };
                equal_totals((0..=last / 2).map(pair).collect())
            }
            LineKind::RegionSum => self.stretches(cells),
            LineKind::Entropic
            | LineKind::Modular
            | LineKind::Lockout
            | LineKind::Nabner
            | LineKind::Sum
            | LineKind::SameDifference
            | LineKind::Sequence
            | LineKind::Index
            | LineKind::SplitPea => unreachable!("reading refuses values on a {} line", line.kind.name()),
        }
    }

    /// In a chaos square, nothing is known of the stretches until the regions are.
    fn stretches(&self, cells: &[Cell]) -> Vec<Part> {
        let Some(chaos) = self.chaos_at(cells[0]) else {
            return equal_totals(
                cells.chunk_by(|&a, &b| self.boxes().are_the_same_at(a, b)).map(<[Cell]>::to_vec).collect(),
            );
        };
        let region = |cell| self.value(&Variable::Layer(Arc::clone(&chaos.layer), cell));
        let stretches = Vec::from_iter(cells.chunk_by(|&a, &b| region(a) == region(b)).map(<[Cell]>::to_vec));
        let is_known = cells.iter().all(|&cell| region(cell).is_some());
        stretches.windows(2).filter(|_| is_known).map(|pair| (Test::Equal, pair.to_vec())).collect()
    }
}

fn singly(test: Test, cells: &[Cell]) -> Part {
    (test, cells.iter().map(|&cell| vec![cell]).collect())
}

/// Each group against the first. A lone group still needs values.
fn equal_totals(groups: Vec<Vec<Cell>>) -> Vec<Part> {
    let others = groups.iter().skip(usize::from(groups.len() > 1));
    others.map(|group| (Test::Equal, vec![groups[0].clone(), group.clone()])).collect()
}

fn edge_part(kind: EdgeKind, cells: [Cell; 2]) -> Part {
    let total = |total| (Test::Total(total), vec![cells.to_vec()]);
    match kind {
        EdgeKind::Kropki(Dot::White) => singly(Test::Gap(1, 1), &cells),
        EdgeKind::Kropki(Dot::Black) => singly(Test::Ratio(2), &cells),
        EdgeKind::Xv(Letter::X) => total(10),
        EdgeKind::Xv(Letter::V) => total(5),
        EdgeKind::Difference(gap) => singly(Test::Gap(gap, gap), &cells),
        EdgeKind::Sum(sum) => total(sum),
        EdgeKind::Product(product) => singly(Test::Product(product), &cells),
        EdgeKind::Ratio(ratio) => singly(Test::Ratio(ratio), &cells),
        EdgeKind::Less => singly(Test::Less, &cells),
    }
}
