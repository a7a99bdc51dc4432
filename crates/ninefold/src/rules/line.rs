//! `line`: a path of touching cells, which may come back to a cell.

use std::sync::Arc;

use serde_json::Value;

use super::{
    Family, Layout, PairOp, Writer, shape,
    words::{Wording, digit_tuple},
};
use crate::{
    error::{Error, Result},
    grid::{Board, Cell, Digits},
    json::{reading, reading::Fields},
    model::{Builder, PairTable},
    words::series,
};

/// The only number of digits for which a line's parameter may be left out.
const DIGITS_WITH_DEFAULTS: u8 = 9;
const DEFAULT_WHISPER: u64 = 5;
const DEFAULT_MODULUS: u64 = 3;
const DEFAULT_LOCKOUT: u64 = 4;
const DEFAULT_GROUPS: [[u8; 3]; 3] = [[1, 2, 3], [4, 5, 6], [7, 8, 9]];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub kind: LineKind,
    pub cells: Vec<Cell>,
    /// Whether the last cell is a neighbour of the first.
    pub closed: bool,
}

/// Parameters are always filled in, also where the file relies on a default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    Thermo,
    SlowThermo,
    /// The least difference between neighbours.
    Whisper(u64),
    Parity,
    Renban,
    Palindrome,
    /// The three groups of digits.
    Entropic([Vec<u8>; 3]),
    /// The modulus.
    Modular(u64),
    Zipper,
    Between,
    /// The least difference between the ends.
    Lockout(u64),
    DoubleArrow,
    RegionSum,
}

impl LineKind {
    #[rustfmt::skip]
    pub(super) const NAMES: &[&str] = &[
        "thermo", "slow_thermo", "whisper", "parity", "renban", "palindrome", "entropic", "modular", "zipper",
        "between", "lockout", "double_arrow", "region_sum",
    ];

    fn read(fields: &mut Fields) -> Result<Self> {
        let board = fields.board;
        Ok(match fields.name("kind")? {
            "thermo" => Self::Thermo,
            "slow_thermo" => Self::SlowThermo,
            "whisper" => Self::Whisper(parameter(fields, "value", DEFAULT_WHISPER, reading::natural)?),
            "parity" => Self::Parity,
            "renban" => Self::Renban,
            "palindrome" => Self::Palindrome,
            "entropic" => {
                let read = |value: &Value| read_groups(value, board);
                Self::Entropic(parameter(fields, "groups", DEFAULT_GROUPS.map(Vec::from), read)?)
            }
            "modular" => {
                Self::Modular(parameter(fields, "value", DEFAULT_MODULUS, |m| reading::at_least(2, m))?)
            }
            "zipper" => Self::Zipper,
            "between" => Self::Between,
            "lockout" => Self::Lockout(parameter(fields, "value", DEFAULT_LOCKOUT, reading::natural)?),
            "double_arrow" => Self::DoubleArrow,
            "region_sum" => Self::RegionSum,
            other => return Err(reading::unknown("kind", other, Self::NAMES).under("kind")),
        })
    }

    pub fn name(&self) -> &'static str {
        self.spelling().0
    }

    /// The name and, for a kind with a `value`, that value and its default.
    fn spelling(&self) -> (&'static str, Option<(u64, u64)>) {
        match *self {
            Self::Thermo => ("thermo", None),
            Self::SlowThermo => ("slow_thermo", None),
            Self::Whisper(gap) => ("whisper", Some((gap, DEFAULT_WHISPER))),
            Self::Parity => ("parity", None),
            Self::Renban => ("renban", None),
            Self::Palindrome => ("palindrome", None),
            Self::Entropic(_) => ("entropic", None),
            Self::Modular(modulus) => ("modular", Some((modulus, DEFAULT_MODULUS))),
            Self::Zipper => ("zipper", None),
            Self::Between => ("between", None),
            Self::Lockout(gap) => ("lockout", Some((gap, DEFAULT_LOCKOUT))),
            Self::DoubleArrow => ("double_arrow", None),
            Self::RegionSum => ("region_sum", None),
        }
    }
}

fn parameter<T>(
    fields: &mut Fields,
    key: &'static str,
    default: T,
    read: impl FnOnce(&Value) -> Result<T>,
) -> Result<T> {
    let default = (fields.board.digits() == DIGITS_WITH_DEFAULTS).then_some(default);
    fields.optional(key, read)?.or(default).ok_or_else(|| {
        Error::invalid(format!("the key \"{key}\" is missing"))
            .with_fix(format!("add it, since it has a default only with {DIGITS_WITH_DEFAULTS} digits"))
    })
}

fn read_groups(value: &Value, board: &Board) -> Result<[Vec<u8>; 3]> {
    let groups: [Vec<u8>; 3] = reading::tuple(value, |group| reading::digits(group, board))?;
    let mut seen = Digits::NONE;
    for &digit in groups.iter().flatten() {
        if seen.contains(digit) {
            return Err(
                Error::invalid(format!("the digit {digit} is listed twice")).with_fix("keep it in one group")
            );
        }
        seen |= Digits::only(digit);
    }
    Ok(groups)
}

fn read_path(value: &Value, board: &Board) -> Result<Vec<Cell>> {
    let cells = reading::list(value, 2, |item| reading::cell(item, board))?;
    match (1..cells.len()).find(|&index| !shape::touch(cells[index - 1], cells[index])) {
        Some(index) => Err(apart(cells[index - 1], cells[index]).under_item(index)),
        None => Ok(cells),
    }
}

fn apart(from: Cell, to: Cell) -> Error {
    Error::invalid(format!("the line cannot step from {from} to {to}"))
        .with_fix("each step goes to another cell that shares a side or a corner")
}

impl Line {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let kind = LineKind::read(fields)?;
        let cells = fields.on_board("cells", read_path)?;
        let closed = fields.optional("closed", reading::boolean)?.unwrap_or(false);
        if closed && !matches!(kind, LineKind::Whisper(_) | LineKind::Parity | LineKind::Renban) {
            return Err(Error::invalid(format!("a line of kind \"{}\" cannot be closed", kind.name()))
                .with_fix("only whisper, parity and renban lines can")
                .under("closed"));
        }
        let line = Self { kind, cells, closed };
        let [first, last] = line.ends();
        if closed && !shape::touch(last, first) {
            return Err(apart(last, first).under("closed"));
        }
        Ok(line)
    }

    fn ends(&self) -> [Cell; 2] {
        [self.cells[0], self.cells[self.cells.len() - 1]]
    }

    fn inner(&self) -> &[Cell] {
        &self.cells[1..self.cells.len() - 1]
    }

    /// The pairs of cells that are equally far from the two ends.
    fn mirrored(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.cells.iter().zip(self.cells.iter().rev()).take(self.cells.len() / 2).map(|(&a, &b)| [a, b])
    }

    /// Applies `table` to any two positions at most `reach` steps apart.
    fn lower_nearby(&self, reach: usize, table: &Arc<PairTable>, model: &mut Builder) {
        for (index, &cell) in self.cells.iter().enumerate() {
            self.cells[index + 1..].iter().take(reach).for_each(|&later| model.pair(cell, later, table));
        }
        if self.closed {
            let [first, last] = self.ends();
            model.pair(last, first, table);
        }
    }

    fn lower_steps(&self, op: &PairOp, model: &mut Builder) {
        self.lower_nearby(1, &op.table(model), model);
    }

    fn lower_entropic(&self, groups: &[Vec<u8>; 3], model: &mut Builder) {
        let sets = groups.each_ref().map(|group| group.iter().copied().collect::<Digits>());
        let group_of = |digit| sets.iter().position(|set| set.contains(digit));
        let table = model.pair_table(|a, b| group_of(a).zip(group_of(b)).is_some_and(|(a, b)| a != b));
        self.lower_nearby(2, &table, model);
    }

    fn lower_modular(&self, modulus: u64, model: &mut Builder) {
        let window = modulus.min(self.cells.len() as u64);
        if window > model.digits().into() {
            return model.impossible(self.cells[0]);
        }
        let differ = |a, b| u64::from(a) % modulus != u64::from(b) % modulus;
        self.lower_nearby(window as usize - 1, &model.keyed_table(("modular", modulus), differ), model);
    }

    fn lower_zipper(&self, model: &mut Builder) {
        let mut groups: Vec<_> = self.mirrored().map(Vec::from).collect();
        if self.cells.len() % 2 == 1 {
            groups.push(vec![self.cells[self.cells.len() / 2]]);
        }
        model.equal_totals(&groups);
    }

    /// One table row for each pair of ends at least `gap` apart; `inner` gets the smaller and the larger.
    fn lower_by_ends(&self, gap: u64, inner: impl Fn(u8, u8) -> Digits, model: &mut Builder) {
        let digits = model.all_digits().iter();
        let ends = digits.clone().flat_map(|a| digits.clone().map(move |b| (a, b)));
        let rows = ends.filter(|&(a, b)| u64::from(a.abs_diff(b)) >= gap).map(|(a, b)| {
            let inside = std::iter::repeat_n(inner(a.min(b), a.max(b)), self.inner().len());
            [Digits::only(a)].into_iter().chain(inside).chain([Digits::only(b)])
        });
        let rows = model.rows(self.cells.len(), rows);
        model.table(&self.cells, &rows);
    }
}

impl Family for Line {
    fn write(&self, out: &mut Writer) {
        let has_defaults = out.digits == DIGITS_WITH_DEFAULTS;
        let (name, value) = self.kind.spelling();
        let value = value.filter(|(value, default)| !(has_defaults && value == default));
        out.put("type", "line").put("kind", name).optional("value", value.map(|(value, _)| value));
        out.optional("closed", self.closed.then_some(true)).sequence("cells", &self.cells);
        if let LineKind::Entropic(groups) = &self.kind
            && !(has_defaults && *groups == DEFAULT_GROUPS)
        {
            out.put("groups", groups.as_slice());
        }
    }

    fn lower(&self, layout: &Layout, model: &mut Builder) {
        let (all, up_to) = (model.all_digits(), Digits::up_to);
        match self.kind {
            LineKind::Thermo => self.lower_steps(&PairOp::Less, model),
            LineKind::SlowThermo => self.lower_steps(&PairOp::LessEqual, model),
            LineKind::Whisper(gap) => self.lower_steps(&PairOp::DifferenceAtLeast(gap), model),
            LineKind::Parity => self.lower_steps(&PairOp::ParityDiffers, model),
            LineKind::Renban => model.run(&self.cells),
            LineKind::Palindrome => {
                let equal = PairOp::Equal.table(model);
                self.mirrored().for_each(|[a, b]| model.pair(a, b, &equal));
            }
            LineKind::Entropic(ref groups) => self.lower_entropic(groups, model),
            LineKind::Modular(modulus) => self.lower_modular(modulus, model),
            LineKind::Zipper => self.lower_zipper(model),
            LineKind::Between if self.inner().is_empty() => {}
            LineKind::Between => self.lower_by_ends(2, |low, high| up_to(high - 1) - up_to(low), model),
            LineKind::Lockout(gap) => {
                self.lower_by_ends(gap, |low, high| up_to(low - 1) | (all - up_to(high)), model);
            }
            LineKind::DoubleArrow => model.equal_totals(&[&self.ends(), self.inner()]),
            LineKind::RegionSum => {
                let boxes = layout.boxes();
                let pieces = self.cells.chunk_by(|&a, &b| boxes.agree(a, b));
                model.equal_totals(&pieces.collect::<Vec<_>>());
            }
        }
    }

    fn name(&self) -> String {
        let noun = match self.kind {
            LineKind::Thermo => "thermometer",
            LineKind::SlowThermo => "slow thermometer",
            LineKind::Whisper(_) => "whisper line",
            LineKind::Parity => "parity line",
            LineKind::Renban => "renban line",
            LineKind::Palindrome => "palindrome line",
            LineKind::Entropic(_) => "entropic line",
            LineKind::Modular(_) => "modular line",
            LineKind::Zipper => "zipper line",
            LineKind::Between => "between line",
            LineKind::Lockout(_) => "lockout line",
            LineKind::DoubleArrow => "double arrow",
            LineKind::RegionSum => "region sum line",
        };
        let [first, last] = self.ends();
        format!("the {noun} from {first} to {last}")
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let (heading, sentence) = match &self.kind {
            LineKind::Thermo => {
                ("Thermo", "Along a thermometer, digits rise from the bulb to the tip.".into())
            }
            LineKind::SlowThermo => (
                "Slow Thermo",
                "Along a slow thermometer, digits rise or stay the same from the bulb on.".into(),
            ),
            LineKind::Whisper(gap) => {
                ("Whispers", format!("Neighbours on a whisper line differ by at least {gap}."))
            }
            LineKind::Parity => ("Parity", "Odd and even digits take turns along a parity line.".into()),
            LineKind::Renban => {
                ("Renban", "A renban line holds consecutive digits in any order, with no repeats.".into())
            }
            LineKind::Palindrome => {
                ("Palindrome", "A palindrome line reads the same from either end.".into())
            }
            LineKind::Entropic(groups) => {
                let groups = series(groups.iter().map(|group| digit_tuple(group)), "and");
                (
                    "Entropic",
                    format!(
                        "On an entropic line, digits one or two steps apart come from different groups \
                     of {groups}."
                    ),
                )
            }
            LineKind::Modular(modulus) => (
                "Modular",
                format!(
                    "On a modular line, digits fewer than {modulus} steps apart leave different remainders \
                     when divided by {modulus}."
                ),
            ),
            LineKind::Zipper => (
                "Zipper",
                "On a zipper line, all pairs of digits equally far from the middle have one total, which \
                 is the middle digit if there is one."
                    .into(),
            ),
            LineKind::Between => (
                "Between Lines",
                "The digits along a between line lie strictly between those in its two circles.".into(),
            ),
            LineKind::Lockout(gap) => (
                "Lockout",
                format!(
                    "The two diamonds of a lockout line differ by at least {gap}, and each digit along it \
                     is smaller than both or larger than both."
                ),
            ),
            LineKind::DoubleArrow => (
                "Double Arrow",
                "The digits along a double arrow add up to the total of its two circles.".into(),
            ),
            LineKind::RegionSum => (
                "Region Sum",
                "Box borders cut a region sum line into pieces that all have the same total.".into(),
            ),
        };
        Some(Wording::new(heading, sentence).at(self.cells[0]))
    }
}
