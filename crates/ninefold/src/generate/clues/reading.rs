//! Reads a clue off a solution.

use super::shape::side_of;
use crate::{
    generate::plan::Template,
    grid::{Board, Cell},
    random::Random,
    rules::{
        Area, Arrow, Cage, CellClue, CellKind, Clones, Contains, Corner, CornerKind, Direction,
        DistinctCount, Dot, Edge, EdgeKind, EqualSum, Letter, Line, LineKind, Mathrax, Negative, NegativeOf,
        Outside, OutsideKind, Region, RegionKind, Rule, Sum, SumKind, Vudoku, shape::sorted,
    },
};

/// The template's rule on these cells, if the solution allows one there. A rule that is
/// [its shape alone](super::Family::is_shape_alone) comes back whether it is true or not.
pub(crate) fn rule_on(
    template: &Template,
    cells: &[Cell],
    board: &Board,
    solution: &[u8],
    random: &mut Random,
) -> Option<Rule> {
    let family = template.family;
    let is_ordered = family.is_shape_alone() || side_of(cells, board).is_some() && family.shape.is_outside();
    let cells = if is_ordered { cells.to_vec() } else { sorted(cells) };
    let digits: Vec<u64> = cells.iter().map(|&cell| solution[board.position(cell)].into()).collect();
    let sum = digits.iter().sum();
    let halves = || cells.chunks(cells.len() / 2).map(<[Cell]>::to_vec).collect();
    let total = |kind| Some(Rule::Sum(Sum { kind, sum, cells: cells.clone() }));
    let last = board.digits();
    Some(match (family.name, family.kind.unwrap_or_default()) {
        ("cage", _) if variety(&digits) == cells.len() as u64 => Rule::Cage(Cage { cells, sum: Some(sum) }),
        ("cage", _) => return None,
        ("region", _) => Rule::Region(Region { kind: RegionKind::Extra, cells: sorted(&cells) }),
        ("line", kind) => {
            Rule::Line(Line { kind: line_kind(kind, template.value, last), cells, closed: false })
        }
        ("arrow", _) => Rule::Arrow(Arrow { bulb: vec![cells[0]], shafts: vec![cells[1..].to_vec()] }),
        ("vudoku", _) => Rule::Vudoku(Vudoku { cells: cells.try_into().ok()? }),
        ("clone", _) => Rule::Clones(Clones { regions: halves() }),
        ("equal_sum", _) => Rule::EqualSum(EqualSum { segments: halves() }),
        ("edge", kind) => Rule::Edge(edge(kind, template.value, &cells, &digits, random)?),
        ("corner", kind) => {
            Rule::Corner(Corner { kind: corner(kind, &digits, last, random)?, cells: cells.try_into().ok()? })
        }
        ("contains", _) => {
            let mut shown: Vec<u8> = digits.iter().map(|&digit| digit as u8).collect();
            shown.sort();
            Rule::Contains(Contains { digits: shown, cells })
        }
        ("cell", kind) => {
            Rule::Cell(CellClue { kind: cell_kind(kind, template.value, digits[0], last, random)?, cells })
        }
        ("sum", "group") => total(SumKind::Group)?,
        ("sum", "corner") => total(SumKind::Corner)?,
        ("sum", "frame") => total(SumKind::Frame(side_of(&cells, board)?))?,
        ("sum", _) => total(SumKind::LittleKiller(side_of(&cells, board)?))?,
        ("distinct_count", _) => Rule::DistinctCount(DistinctCount {
            value: variety(&digits),
            side: Some(side_of(&cells, board)?),
            cells,
        }),
        (name, _) => Rule::Outside(Outside {
            kind: outside(name, &digits, last)?,
            side: side_of(&cells, board)?,
            cells,
        }),
    })
}

/// The negative rule that goes with showing all of a template's clues.
pub(crate) fn negative_of(template: &Template, board: &Board) -> Option<Rule> {
    let of = match (template.family.kind?, template.value) {
        ("kropki", _) => NegativeOf::Kropki(None),
        ("xv", _) => NegativeOf::Xv(None),
        ("difference", Some(value)) => NegativeOf::Difference(value),
        ("ratio", Some(value)) => NegativeOf::Ratio(value),
        ("product", Some(value)) => NegativeOf::Product(value),
        ("sum", Some(value)) => NegativeOf::Sum(value),
        _ => return None,
    };
    let is_whole = template.area.len() == board.cells().count();
    Some(Rule::Negative(Negative { of, area: (!is_whole).then(|| Area::Cells(template.area.clone())) }))
}

fn variety(digits: &[u64]) -> u64 {
    digits.iter().fold(0u64, |seen, digit| seen | 1 << digit).count_ones().into()
}

fn line_kind(kind: &str, value: Option<u64>, last: u8) -> LineKind {
    match kind {
        "thermo" => LineKind::Thermo,
        "slow_thermo" => LineKind::SlowThermo,
        "whisper" => LineKind::Whisper(value.unwrap_or(last.div_ceil(2).into())),
        "parity" => LineKind::Parity,
        "renban" => LineKind::Renban,
        "palindrome" => LineKind::Palindrome,
        "entropic" => {
            let last = last.max(3);
            LineKind::Entropic(
                [0, 1, 2].map(|third| (1..=last).filter(|digit| (digit - 1) * 3 / last == third).collect()),
            )
        }
        "modular" => LineKind::Modular(value.unwrap_or(3)),
        "zipper" => LineKind::Zipper,
        "between" => LineKind::Between,
        "lockout" => LineKind::Lockout(value.unwrap_or((last / 2).into())),
        "double_arrow" => LineKind::DoubleArrow,
        _ => LineKind::RegionSum,
    }
}

fn edge(kind: &str, value: Option<u64>, cells: &[Cell], digits: &[u64], random: &mut Random) -> Option<Edge> {
    let (low, high) = (digits[0].min(digits[1]), digits[0].max(digits[1]));
    let wanted = |found: u64| value.is_none_or(|value| value == found).then_some(found);
    let kind = match kind {
        "kropki" if high == 2 * low && (high > 2 || random.below(2) == 0) => EdgeKind::Kropki(Dot::Black),
        "kropki" if high == low + 1 => EdgeKind::Kropki(Dot::White),
        "xv" if low + high == 10 => EdgeKind::Xv(Letter::X),
        "xv" if low + high == 5 => EdgeKind::Xv(Letter::V),
        "difference" => EdgeKind::Difference(wanted(high - low)?),
        "sum" => EdgeKind::Sum(wanted(low + high)?),
        "product" => EdgeKind::Product(wanted(low * high)?),
        "ratio" if high.is_multiple_of(low) => EdgeKind::Ratio(wanted(high / low)?),
        "less" if low < high => EdgeKind::Less,
        _ => return None,
    };
    let is_reversed = kind == EdgeKind::Less && digits[0] == high;
    Some(Edge { kind, cells: if is_reversed { [cells[1], cells[0]] } else { [cells[0], cells[1]] } })
}

fn corner(kind: &str, digits: &[u64], last: u8, random: &mut Random) -> Option<CornerKind> {
    let diagonals = [[digits[0], digits[3]], [digits[1], digits[2]]].map(|[a, b]| (a.min(b), a.max(b)));
    let odd = diagonals.map(|(low, high)| low % 2 + high % 2);
    let shared = |result: fn(u64, u64) -> Option<u64>| {
        let [first, second] = diagonals.map(|(low, high)| result(low, high));
        first.filter(|_| first == second)
    };
    match kind {
        "battenburg" => matches!(odd, [0, 2] | [2, 0]).then_some(CornerKind::Battenburg),
        "exclude" => {
            let absent: Vec<u8> = (1..=last).filter(|&digit| !digits.contains(&digit.into())).collect();
            random.pick(&absent).copied().map(CornerKind::Exclude)
        }
        _ => shared(|low, high| Some(low * high))
            .map(Mathrax::Product)
            .or(shared(|low, high| high.is_multiple_of(low).then_some(high / low)).map(Mathrax::Quotient))
            .or(shared(|low, high| Some(low + high)).map(Mathrax::Sum))
            .or(shared(|low, high| Some(high - low)).map(Mathrax::Difference))
            .or((odd == [0, 0]).then_some(Mathrax::Even))
            .or((odd == [2, 2]).then_some(Mathrax::Odd))
            .map(CornerKind::Mathrax),
    }
}

fn cell_kind(kind: &str, split: Option<u64>, digit: u64, last: u8, random: &mut Random) -> Option<CellKind> {
    let split = split.unwrap_or((last / 2).into()).max(1);
    let mut others: Vec<u8> = (1..=last).filter(|&other| u64::from(other) != digit).collect();
    random.shuffle(&mut others);
    others.truncate(if kind == "set" { 2 } else { 3 });
    others.extend((kind == "set").then_some(digit as u8));
    others.sort();
    match kind {
        "parity" | "odd" if digit % 2 == 1 => Some(CellKind::Odd),
        "parity" | "even" if digit.is_multiple_of(2) => Some(CellKind::Even),
        "low" if digit <= split => Some(CellKind::Low(split)),
        "high" if digit > split => Some(CellKind::High(split)),
        "set" => Some(CellKind::Set(others)),
        "exclude" if !others.is_empty() => Some(CellKind::Exclude(others)),
        _ => None,
    }
}

fn outside(name: &str, digits: &[u64], last: u8) -> Option<OutsideKind> {
    Some(match name {
        "sandwich" => {
            let place = |crust: u8| {
                let mut places = (0..digits.len()).filter(|&at| digits[at] == u64::from(crust));
                places.next().filter(|_| places.next().is_none())
            };
            let (one, other) = (place(1)?, place(last)?);
            OutsideKind::Sandwich(digits.get(one.min(other) + 1..one.max(other))?.iter().sum())
        }
        "xsum" => OutsideKind::XSum(digits.get(..digits[0] as usize)?.iter().sum()),
        "skyscraper" => {
            let is_seen = |&at: &usize| digits[..at].iter().all(|&before| before < digits[at]);
            OutsideKind::Skyscraper((0..digits.len()).filter(is_seen).count() as u64)
        }
        "rossini" if digits.is_sorted_by(|a, b| a < b) => OutsideKind::Rossini(Direction::In),
        "rossini" if digits.is_sorted_by(|a, b| a > b) => OutsideKind::Rossini(Direction::Out),
        "rossini" => return None,
        _ => {
            let lowest = last.div_ceil(3);
            let value = *digits.iter().find(|&&digit| digit <= lowest.into())? as u8;
            OutsideKind::FirstSeen { value, digits: (1..=lowest).collect() }
        }
    })
}
