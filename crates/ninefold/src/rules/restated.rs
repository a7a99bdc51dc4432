//! Rewrites a clue as a formula where another rule changes its meaning: it reads cell values (as with doublers), or it
//! is a region sum line in a chaos construction. The clue keeps its look and its words.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Descriptor, Dot, EdgeKind, Family, Geometry, Inscription, Letter, Line, LineKind, NeighboursKind, Rule,
    Side, SumKind, Writer, words::Wording,
};
use crate::{
    error::{Error, Result},
    expression::{Argument, Formula, Valuation},
    grid::{Board, Cell, DigitRange, Surroundings},
    json::{Context, reading::choices},
    model::Builder,
};

choices! {
    /// What a clue reads in a puzzle with cell values.
    Reads, "thing to read" { Values = "values", Digits = "digits" }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Restated {
    pub clue: Rule,
    pub formula: Formula,
    /// How many `values` rules the puzzle has, if the clue reads values, and otherwise 0.
    pub values_rules: usize,
}

/// The `values` rules of a puzzle.
#[derive(Default)]
pub(crate) struct CellValues {
    by_cell: BTreeMap<Cell, Arc<Valuation>>,
    rules: usize,
}

impl CellValues {
    pub fn of(rules: &[Rule], board: &Board) -> Result<Self> {
        let mut all = Self::default();
        for (index, rule) in rules.iter().enumerate() {
            let Rule::Values(values) = rule else { continue };
            all.rules += 1;
            for cell in values.covered(board) {
                let earlier = all.by_cell.insert(cell, Arc::clone(&values.valuation));
                if earlier.is_some_and(|earlier| !Arc::ptr_eq(&earlier, &values.valuation)) {
                    let error = Error::invalid(format!("two custom rules give {cell} a value"));
                    return Err(error.with_fix("give each cell its value once").under_item(index));
                }
            }
        }
        Ok(all)
    }

    /// The rule as it must stand among these values and the puzzle's regions, if that is not as it was read.
    pub fn restate(
        &self,
        clue: &Rule,
        reads: Reads,
        board: &Board,
        context: &Context,
    ) -> Result<Option<Rule>> {
        let values_rules = if reads == Reads::Values && !clue.always_reads_digits() { self.rules } else { 0 };
        let is_cut = matches!(clue, Rule::Line(line) if is_cut_by_chaos(line, context)?);
        if values_rules == 0 && !is_cut {
            return Ok(None);
        }
        // A line that visits no cell twice has no stretch longer than a region.
        let longest =
            || Cell::first_repeat(&clue.cells()).map_or(board.digits().into(), |_| clue.cells().len());
        let equal_stretches = || format!("let D = {}; {EQUAL_STRETCHES}", longest());
        let stated =
            if is_cut { Some((equal_stretches(), vec![clue.cells()])) } else { condition(clue, context) };
        let Some((text, groups)) = stated else {
            return Err(Error::unsupported(format!(
                "{} cannot read the cell values of a custom rule",
                clue.name()
            ))
            .with_fix("add \"on\": \"digits\", or state it as a custom rule"));
        };
        let value = |&cell: &Cell| match self.by_cell.get(&cell).filter(|_| values_rules > 0) {
            Some(valuation) => Argument::Valued(Arc::clone(valuation), cell),
            None => Argument::Cell(cell),
        };
        let values = |cells: &Vec<Cell>| Argument::List(cells.iter().map(value).collect());
        let all = Argument::List(groups.iter().map(values).collect());
        let names = vec![("C", Argument::list(&groups[0])), ("V", values(&groups[0])), ("G", all)];
        let formula = Formula::stated(&text, names, board, context)?;
        Ok(Some(Rule::Restated(Arc::new(Restated { clue: clue.clone(), formula, values_rules }))))
    }
}

/// Each stretch from i to k has the total of the one before it, from j to i - 1.
const EQUAL_STRETCHES: &str = "let n = len(C); \
    let cut = [i == 1 or i > n or region(C[i - 1]) != region(C[i]) for i in {1..n + 1}]; \
    let stretch(i, k) = cut[i] and not any(cut[i + 1..k]) and cut[k + 1]; \
    all(all(all(not (stretch(j, i - 1) and stretch(i, k)) or sum(V[j..i - 1]) == sum(V[i..k]) \
    for k in {i..min(n, i + D - 1)}) for j in {max(1, i - D)..i - 1}) for i in {2..n})";

fn is_cut_by_chaos(line: &Line, surroundings: &Surroundings) -> Result<bool> {
    if line.kind != LineKind::RegionSum {
        return Ok(false);
    }
    let square = surroundings.chaos_origin(line.cells[0]);
    if line.cells.iter().any(|&cell| surroundings.chaos_origin(cell) != square) {
        return Err(Error::unsupported("the region sum line crosses the rim of a chaos square"));
    }
    Ok(square.is_some())
}

/// What a clue demands of values, and its groups of cells. In the text, `G` has the values of each group, `V` those of
/// the first, and `C` its cells.
fn condition(clue: &Rule, surroundings: &Surroundings) -> Option<(String, Vec<Vec<Cell>>)> {
    let equal_totals = |groups| Some(("all(sum(group) == sum(V) for group in G)".into(), groups));
    let text = match clue {
        Rule::Cage(cage) => format!("all_different(C) and sum(V) == {}", cage.sum?),
        Rule::Sum(sum) if matches!(sum.kind, SumKind::LittleKiller(_)) => format!("sum(V) == {}", sum.sum),
        Rule::Arrow(arrow) if arrow.bulb.len() == 1 => {
            return equal_totals([std::slice::from_ref(&arrow.bulb), &arrow.shafts[..]].concat());
        }
        Rule::EqualSum(equal) => return equal_totals(equal.segments.clone()),
        Rule::Edge(edge) => return Some(each_step(&pair_condition(edge.kind), edge.cells.into())),
        Rule::Line(line) => {
            let (cells, last) = (&line.cells, line.cells.len() - 1);
            match line.kind {
                LineKind::Thermo => return Some(each_step("a < b", line.path())),
                LineKind::SlowThermo => return Some(each_step("a <= b", line.path())),
                LineKind::Whisper => return Some(each_step(&format!("abs(a - b) >= {}", line.value()), line.path())),
                LineKind::Parity => return Some(each_step("odd(a) and even(b) or even(a) and odd(b)", line.path())),
                LineKind::Renban => "all(all(abs(V[i] - b) in {1..len(V) - 1} for b in V[1..i - 1]) for i in {2..len(V)})",
                LineKind::Palindrome => "V == reverse(V)",
                LineKind::Between => "let a = V[1], b = V[len(V)]; all(min(a, b) < x and x < max(a, b) for x in V[2..len(V) - 1])",
                LineKind::DoubleArrow => return equal_totals(vec![vec![cells[0], cells[last]], cells[1..last].to_vec()]),
                LineKind::Zipper => {
                    let pair = |at: usize| if 2 * at == last { vec![cells[at]] } else { vec![cells[at], cells[last - at]] };
                    return equal_totals((0..=last / 2).rev().map(pair).collect());
                }
                LineKind::RegionSum => {
                    let stretches = cells.chunk_by(|&a, &b| surroundings.boxes_at(a) == surroundings.boxes_at(b));
                    return equal_totals(stretches.map(<[Cell]>::to_vec).collect());
                }
                LineKind::Entropic
                | LineKind::Modular
                | LineKind::Lockout
                | LineKind::Nabner
                | LineKind::Sum
                | LineKind::SameDifference
                | LineKind::Sequence
                | LineKind::Index
                | LineKind::SplitPea => return None,
            }
            .into()
        }
        Rule::Grid(_)
        | Rule::House(_)
        | Rule::Region(_)
        | Rule::Chaos(_)
        | Rule::YinYang(_)
        | Rule::DivisionClue(_)
        | Rule::Fog(_)
        | Rule::Custom(_)
        | Rule::Values(_)
        | Rule::Restated(_)
        | Rule::Arrow(_)
        | Rule::Corner(_)
        | Rule::Sum(_)
        | Rule::Outside(_)
        | Rule::Neighbours(_)
        | Rule::Relation(_)
        | Rule::Cell(_)
        | Rule::Contains(_)
        | Rule::Appears(_)
        | Rule::Clones(_)
        | Rule::Isomorphic(_)
        | Rule::Count(_)
        | Rule::DistinctCount(_)
        | Rule::GlobalEntropy(_)
        | Rule::Vudoku(_)
        | Rule::Named(_)
        | Rule::General(_)
        | Rule::Table(_)
        | Rule::Negative(_) => return None,
    };
    Some((text, vec![clue.cells()]))
}

/// A condition on `a` and `b`, for each step of a path.
fn each_step(condition: &str, path: Vec<Cell>) -> (String, Vec<Vec<Cell>>) {
    (format!("all(let a = V[i - 1], b = V[i]; {condition} for i in {{2..len(V)}})"), vec![path])
}

fn pair_condition(kind: EdgeKind) -> String {
    match kind {
        EdgeKind::Kropki(Dot::White) => pair_condition(EdgeKind::Difference(1)),
        EdgeKind::Kropki(Dot::Black) => pair_condition(EdgeKind::Ratio(2)),
        EdgeKind::Xv(Letter::X) => pair_condition(EdgeKind::Sum(10)),
        EdgeKind::Xv(Letter::V) => pair_condition(EdgeKind::Sum(5)),
        EdgeKind::Difference(value) => format!("abs(a - b) == {value}"),
        EdgeKind::Sum(sum) => format!("a + b == {sum}"),
        EdgeKind::Product(value) => format!("a * b == {value}"),
        EdgeKind::Ratio(value) => format!("a == {value} * b or b == {value} * a"),
        EdgeKind::Less => "a < b".into(),
    }
}

impl Rule {
    /// The clue as it is drawn, and as it exempts from a negative.
    pub fn as_shown(&self) -> &Self {
        if let Self::Restated(restated) = self { &restated.clue } else { self }
    }

    fn always_reads_digits(&self) -> bool {
        match self {
            Self::Cage(cage) => cage.sum.is_none(),
            Self::Neighbours(rule) => {
                matches!(rule.kind, Some(NeighboursKind::AntiKing | NeighboursKind::AntiKnight))
            }
            Self::Grid(_) | Self::House(_) | Self::Region(_) | Self::Custom(_) | Self::Values(_) => true,
            Self::Contains(_) | Self::Clones(_) | Self::Isomorphic(_) | Self::Vudoku(_) => true,
            Self::Chaos(_) | Self::YinYang(_) | Self::DivisionClue(_) | Self::Fog(_) => true,
            Self::Restated(_)
            | Self::Line(_)
            | Self::Arrow(_)
            | Self::Edge(_)
            | Self::Corner(_)
            | Self::Sum(_)
            | Self::Outside(_)
            | Self::Relation(_)
            | Self::Cell(_)
            | Self::Appears(_)
            | Self::Count(_)
            | Self::DistinctCount(_)
            | Self::GlobalEntropy(_)
            | Self::EqualSum(_)
            | Self::Named(_)
            | Self::General(_)
            | Self::Table(_)
            | Self::Negative(_) => false,
        }
    }

    /// Whether a file with cell values must say that this rule reads digits.
    pub fn opts_out_of_values(&self) -> bool {
        if let Self::Restated(restated) = self {
            restated.values_rules == 0
        } else {
            !self.always_reads_digits()
        }
    }
}

impl Family for Restated {
    fn descriptor(&self) -> &'static Descriptor {
        self.clue.descriptor()
    }

    fn cells(&self) -> Vec<Cell> {
        self.clue.cells()
    }

    fn inscription(&self) -> Inscription {
        self.clue.inscription()
    }

    fn write(&self, out: &mut Writer) {
        self.clue.family().write(out);
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        self.formula.lower(geometry, model);
    }

    fn name(&self) -> String {
        self.clue.name()
    }

    fn wording(&self, digits: DigitRange) -> Option<Wording> {
        let mut wording = self.clue.wording(digits)?;
        if self.values_rules > 0 {
            wording.sentence += " Cells count with their values.";
        }
        Some(wording)
    }

    fn pair_predicate(&self) -> Option<String> {
        Some("suit it by their values".into())
    }

    fn side(&self) -> Option<Side> {
        self.clue.side()
    }

    fn strokes(&self) -> Vec<Vec<Cell>> {
        self.clue.strokes()
    }

    fn is_self_evident(&self) -> bool {
        false
    }
}
