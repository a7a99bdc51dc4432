//! Clues that read along a row or column: `sandwich`, `xsum`, `skyscraper`, `rossini` and `first_seen`.

use super::{
    Appearance, Descriptor, Family, Footprint, Frame, Geometry, Gesture, Inscription, MarginStyle,
    NamedVariant, PairOp, Parameter, ParameterType, Phrases, Recipe, Rule, Side, Site, Writer, shape,
    shape::Slant, unroll::fold_digits, words::Wording,
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange, Digits},
    json::{
        reading,
        reading::{Fields, choices},
    },
    model::{Builder, Pattern},
    words::series,
};

const CRUSTS: Frame = Frame::Polylines(&[&[(-0.27, -0.25), (0.27, -0.25)], &[(-0.27, 0.25), (0.27, 0.25)]]);
const TOWER: Frame =
    Frame::Polygon(&[(-0.27, 0.27), (-0.27, -0.17), (0.0, -0.34), (0.27, -0.17), (0.27, 0.27)]);

pub(crate) static SANDWICH: Descriptor = Descriptor {
    noun: "sandwich clue",
    heading: "Sandwich",
    sentence: "A sandwich clue is the total of the digits between the {smallest} and the {largest} of its line.",
    gesture: Gesture::Ray,
    look: Appearance::Outside(MarginStyle::Number(CRUSTS)),
    parameters: &[Parameter::number("sum", 0), Parameter::new("side", ParameterType::Choice(Side::NAMES))],
    recipe: Some(Recipe {
        is_reversible: true,
        pace: 80,
        blind_to: &[super::Relabelling::Ends],
        ..Recipe::new(Footprint::Ray, 18, |site| Outside::on(sandwich_of(&site)?, site))
    }),
    variants: &[NamedVariant::some("sandwich", "Sandwich")],
    legend: Some("Sandwich clues are black."),
    iss: &["Sandwich"],
    phrases: Some(Phrases {
        name: "sandwich [sums|clues|sudoku]",
        statement: "$outside $show $sum of $digit [sandwiched|lying] between [digits] 1 and # in
            (that|its|their|corresponding|their respective) row [or] column",
        cue: "sandwich | sandwiched; outside & (sum|total) & between",
        ..Phrases::NONE
    }),
    fpuzzles: &["sandwichsum"],
    ..Descriptor::of_type("sandwich", |fields| Outside::read_sandwich(fields).map(Rule::Outside))
};

pub(crate) static XSUM: Descriptor = Descriptor {
    noun: "X-sum clue",
    heading: "X-Sums",
    sentence: "An X-sum clue is the total of the first X digits from its side, where X is the first of \
        them.",
    gesture: Gesture::Ray,
    look: Appearance::Outside(MarginStyle::Number(Frame::Circle)),
    parameters: &[Parameter::number("sum", 0), Parameter::new("side", ParameterType::Choice(Side::NAMES))],
    recipe: Some(Recipe::new(Footprint::Ray, 18, |site| Outside::on(xsum_of(&site)?, site))),
    variants: &[NamedVariant::some("xsum", "X-Sums")],
    legend: Some("X-sum clues are red."),
    iss: &["XSum"],
    fpuzzles: &["xsum"],
    phrases: Some(Phrases {
        cue: "x sum & ~(separated|joined|connected|v|10); (sum|total) & first (x|n)",
        name: "x sums",
        statement: "$outside $show $sum of first x $digit in (that|its|corresponding) row [or] column [from
            that (side|direction)] where x is first $digit [seen|encountered] [in that row
            [or] column|from that (side|direction)]",
        ..Phrases::NONE
    }),
    ..Descriptor::of_type("xsum", |fields| Outside::read_xsum(fields).map(Rule::Outside))
};

pub(crate) static SKYSCRAPER: Descriptor = Descriptor {
    noun: "skyscraper clue",
    heading: "Skyscrapers",
    sentence: "A skyscraper clue counts the digits that, seen from its side, are larger than all before \
        them.{zero}",
    gesture: Gesture::Ray,
    look: Appearance::Outside(MarginStyle::Number(TOWER)),
    parameters: &[Parameter::number("value", 0), Parameter::new("side", ParameterType::Choice(Side::NAMES))],
    recipe: Some(Recipe::new(Footprint::Ray, 24, |site| Outside::on(skyscraper_of(&site), site))),
    variants: &[NamedVariant::some("skyscraper", "Skyscrapers")],
    legend: Some("Skyscraper clues are blue."),
    iss: &["Skyscraper"],
    fpuzzles: &["skyscraper"],
    phrases: Some(Phrases { cue: "skyscraper | building", name: "skyscrapers", ..Phrases::NONE }),
    ..Descriptor::of_type("skyscraper", |fields| Outside::read_skyscraper(fields).map(Rule::Outside))
};

pub(crate) static ROSSINI: Descriptor = Descriptor {
    noun: "Rossini arrow",
    takes: Some(3),
    heading: "Rossini",
    sentence: "The three digits nearest to an outside arrow rise the way it points.",
    gesture: Gesture::Ray,
    look: Appearance::Outside(MarginStyle::Arrow),
    parameters: &[
        Parameter::new("arrow", ParameterType::Choice(Direction::NAMES)),
        Parameter::new("side", ParameterType::Choice(Side::NAMES)),
    ],
    recipe: Some(Recipe::new(Footprint::Stub, 16, |site| Outside::on(rossini_of(&site)?, site))),
    ..Descriptor::of_type("rossini", |fields| Outside::read_rossini(fields).map(Rule::Outside))
};

pub(crate) static FIRST_SEEN: Descriptor = Descriptor {
    noun: "first-seen clue",
    heading: "123",
    sentence: "An outside digit tells which of {digits} comes first from its side.",
    gesture: Gesture::Ray,
    look: Appearance::Outside(MarginStyle::Number(Frame::Diamond)),
    parameters: &[
        Parameter::new("value", ParameterType::Digit),
        Parameter::new("digits", ParameterType::Digits).usually(|digits| lowest_third(digits).into()),
        Parameter::new("side", ParameterType::Choice(Side::NAMES)),
    ],
    recipe: Some(Recipe::new(Footprint::Ray, 24, |site| Outside::on(first_seen_of(&site)?, site))),
    ..Descriptor::of_type("first_seen", |fields| Outside::read_first_seen(fields).map(Rule::Outside))
};

pub(super) static KINDS: &[&Descriptor] = &[&SANDWICH, &XSUM, &SKYSCRAPER, &ROSSINI, &FIRST_SEEN];

choices! {
    /// Where a Rossini arrow points. The digits rise that way.
    Direction, "arrow" { In = "in", Out = "out" }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outside {
    pub kind: OutsideKind,
    pub side: Side,
    /// From the clue inward.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OutsideKind {
    Sandwich(u64),
    XSum(u64),
    Skyscraper(u64),
    Rossini(Direction),
    FirstSeen { value: u8, digits: Vec<u8> },
}

impl Outside {
    pub(super) fn read_sandwich(fields: &mut Fields) -> Result<Self> {
        Self::read(OutsideKind::Sandwich(fields.number("sum")?), fields)
    }

    pub(super) fn read_xsum(fields: &mut Fields) -> Result<Self> {
        Self::read(OutsideKind::XSum(fields.number("sum")?), fields)
    }

    pub(super) fn read_skyscraper(fields: &mut Fields) -> Result<Self> {
        Self::read(OutsideKind::Skyscraper(fields.number("value")?), fields)
    }

    pub(super) fn read_rossini(fields: &mut Fields) -> Result<Self> {
        let clue = Self::read(OutsideKind::Rossini(fields.required("arrow", Direction::read)?), fields)?;
        match clue.cells.len() {
            3 => Ok(clue),
            found => Err(reading::wrong_length("3", found).under("cells")),
        }
    }

    pub(super) fn read_first_seen(fields: &mut Fields) -> Result<Self> {
        let value = fields.on_board("value", reading::digit)?;
        Self::read(
            OutsideKind::FirstSeen { value, digits: fields.on_board("digits", reading::digits)? },
            fields,
        )
    }

    fn read(kind: OutsideKind, fields: &mut Fields) -> Result<Self> {
        let (side, cells) = shape::read_ray(fields, Slant::Straight)?;
        Ok(Self { kind, side, cells })
    }

    fn on(kind: OutsideKind, site: Site) -> Option<Rule> {
        Some(Rule::Outside(Self { kind, side: site.side?, cells: site.cells }))
    }

    fn lower_rossini(&self, direction: Direction, model: &mut Builder) {
        let less = PairOp::Less.table(model);
        let rising = match direction {
            Direction::In => self.cells.clone(),
            Direction::Out => self.cells.iter().rev().copied().collect(),
        };
        model.pairs_along(&rising, 1, &less);
    }

    /// A bound on the states of its automaton at each cell. The solver's own patterns take each digit for its index, so
    /// only other digits need one.
    pub(super) fn states(&self, range: DigitRange) -> u64 {
        let highest = u64::from(range.highest());
        let totals = |sum: u64| 1 + sum.min(self.cells.len() as u64 * highest);
        match self.kind {
            _ if range.is_usual() => 0,
            OutsideKind::Sandwich(sum) => 4 * totals(sum),
            OutsideKind::XSum(sum) => u64::from(range.count()) * totals(sum),
            OutsideKind::Skyscraper(_) => u64::from(range.count()).pow(2),
            OutsideKind::Rossini(_) | OutsideKind::FirstSeen { .. } => 0,
        }
    }

    /// The state is which crusts were met, and the total between them so far.
    fn fold_sandwich(&self, sum: u64, model: &mut Builder) {
        let crusts = [model.range().lowest(), model.range().highest()];
        let read = |_, &([low, high], total): &([bool; 2], u64), digit: u8| {
            let [is_low, is_high] = crusts.map(|crust| crust == digit);
            let total = total + if low != high && !is_low && !is_high { digit.into() } else { 0 };
            let repeats = low && is_low || high && is_high;
            (!repeats && total <= sum).then_some(([low || is_low, high || is_high], total))
        };
        fold_digits(model, ("sandwich", sum), &self.cells, [([false; 2], 0)], read, |&state| {
            state == ([true; 2], sum)
        });
    }

    /// The state is how many digits are still to add, and the total so far.
    fn fold_xsum(&self, sum: u64, model: &mut Builder) {
        let read = |at, &(left, total): &(u8, u64), digit: u8| match if at == 0 { digit } else { left } {
            0 => Some((0, total)),
            left => Some((left - 1, total + u64::from(digit))).filter(|&(_, total)| total <= sum),
        };
        fold_digits(model, ("X-sum", sum), &self.cells, [(0, 0)], read, |&state| state == (0, sum));
    }

    /// The state is the tallest so far, and how many were seen. A 0 is no building.
    fn fold_skyscraper(&self, wanted: u64, model: &mut Builder) {
        let look = |_, &(tallest, seen): &(u8, u64), digit: u8| {
            Some((tallest.max(digit), seen + u64::from(digit > tallest)))
        };
        fold_digits(model, ("skyscraper", wanted), &self.cells, [(0, 0)], look, |&(_, seen)| seen == wanted);
    }

    /// One table row for each place at which `value` may be the first of `listed`.
    fn lower_first_seen(&self, value: u8, listed: Digits, model: &mut Builder) {
        let (all, first, width) = (model.all_digits(), model.only(value), self.cells.len());
        let row = |place| {
            (0..width).map(move |index| match index.cmp(&place) {
                std::cmp::Ordering::Less => all - listed,
                std::cmp::Ordering::Equal => first & listed,
                std::cmp::Ordering::Greater => all,
            })
        };
        let rows = model.rows(width, (0..width).map(row));
        model.table(&self.cells, &rows);
    }
}

impl Family for Outside {
    fn descriptor(&self) -> &'static Descriptor {
        match self.kind {
            OutsideKind::Sandwich(_) => &SANDWICH,
            OutsideKind::XSum(_) => &XSUM,
            OutsideKind::Skyscraper(_) => &SKYSCRAPER,
            OutsideKind::Rossini(_) => &ROSSINI,
            OutsideKind::FirstSeen { .. } => &FIRST_SEEN,
        }
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn side(&self) -> Option<Side> {
        Some(self.side)
    }

    fn pair_predicate(&self) -> Option<String> {
        (self.descriptor() == &ROSSINI).then(|| PairOp::Less.predicate())
    }

    fn inscription(&self) -> Inscription {
        match self.kind {
            OutsideKind::Sandwich(number) | OutsideKind::XSum(number) | OutsideKind::Skyscraper(number) => {
                Inscription::number(number)
            }
            OutsideKind::Rossini(Direction::In) => Inscription::Blank,
            OutsideKind::Rossini(Direction::Out) => Inscription::Inverse,
            OutsideKind::FirstSeen { value, .. } => Inscription::Digits(vec![value]),
        }
    }

    fn write(&self, out: &mut Writer) {
        out.ray_or_set(Some(self.side), &self.cells);
        match self.kind {
            OutsideKind::Sandwich(sum) => out.put("sum", sum),
            OutsideKind::XSum(sum) => out.put("sum", sum),
            OutsideKind::Skyscraper(seen) => out.put("value", seen),
            OutsideKind::Rossini(direction) => out.put("arrow", direction.name()),
            OutsideKind::FirstSeen { value, ref digits } => {
                out.put("value", value).put("digits", digits.as_slice())
            }
        };
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        let range = model.range();
        match self.kind {
            OutsideKind::Sandwich(sum) if !range.is_usual() => self.fold_sandwich(sum, model),
            OutsideKind::XSum(sum) if !range.is_usual() => self.fold_xsum(sum, model),
            OutsideKind::Skyscraper(seen) if range.lowest() == 0 => self.fold_skyscraper(seen, model),
            OutsideKind::Sandwich(sum) => model.sequence(&self.cells, Pattern::Sandwich { sum }),
            OutsideKind::XSum(sum) => model.sequence(&self.cells, Pattern::PrefixSum { sum }),
            OutsideKind::Skyscraper(seen) => model.sequence(&self.cells, Pattern::Skyline { seen }),
            OutsideKind::Rossini(direction) => self.lower_rossini(direction, model),
            OutsideKind::FirstSeen { value, ref digits } => {
                self.lower_first_seen(value, model.range().set_of(digits.iter().copied()), model);
            }
        }
    }

    fn name(&self) -> String {
        let noun = self.descriptor().noun;
        let noun = match self.kind {
            OutsideKind::Sandwich(number) | OutsideKind::XSum(number) | OutsideKind::Skyscraper(number) => {
                format!("{number} {noun}")
            }
            OutsideKind::Rossini(_) => noun.into(),
            OutsideKind::FirstSeen { value, .. } => format!("{value} {noun}"),
        };
        format!("the {noun} {} {}", self.side.preposition(), self.cells[0])
    }

    fn wording(&self, digits: DigitRange) -> Option<Wording> {
        let listed = if let OutsideKind::FirstSeen { digits: listed, .. } = &self.kind {
            digits.set_of(listed.iter().copied())
        } else {
            Digits::NONE
        };
        let zero = if digits.lowest() == 0 { " A 0 is never seen." } else { "" };
        let wording = self
            .descriptor()
            .wording(&[
                ("smallest", &digits.lowest()),
                ("largest", &digits.highest()),
                ("digits", &series(digits.digits_of(listed), "and")),
                ("zero", &zero),
            ])
            .at(self.cells[0]);
        if self.cells.len() == usize::from(digits.count()) || matches!(self.kind, OutsideKind::Rossini(_)) {
            return Some(wording);
        }
        let sentence = format!("{} It covers a line of length {}.", wording.sentence, self.cells.len());
        Some(Wording { sentence, ..wording })
    }
}

fn sandwich_of(Site { digits, range, .. }: &Site) -> Option<OutsideKind> {
    let place = |crust: u8| {
        let mut places = (0..digits.len()).filter(|&at| digits[at] == u64::from(crust));
        places.next().filter(|_| places.next().is_none())
    };
    let (one, other) = (place(range.lowest())?, place(range.highest())?);
    Some(OutsideKind::Sandwich(digits.get(one.min(other) + 1..one.max(other))?.iter().sum()))
}

fn xsum_of(Site { digits, .. }: &Site) -> Option<OutsideKind> {
    Some(OutsideKind::XSum(digits.get(..digits[0] as usize)?.iter().sum()))
}

fn skyscraper_of(Site { digits, .. }: &Site) -> OutsideKind {
    let is_seen = |&at: &usize| digits[at] > 0 && digits[..at].iter().all(|&before| before < digits[at]);
    OutsideKind::Skyscraper((0..digits.len()).filter(is_seen).count() as u64)
}

fn rossini_of(Site { digits, .. }: &Site) -> Option<OutsideKind> {
    let rising = digits.is_sorted_by(|a, b| a < b).then_some(Direction::In);
    rising.or(digits.is_sorted_by(|a, b| a > b).then_some(Direction::Out)).map(OutsideKind::Rossini)
}

fn first_seen_of(site: &Site) -> Option<OutsideKind> {
    let digits = lowest_third(site.range);
    let value = site.digits.iter().map(|&digit| digit as u8).find(|digit| digits.contains(digit))?;
    Some(OutsideKind::FirstSeen { value, digits })
}

fn lowest_third(range: DigitRange) -> Vec<u8> {
    range.iter().take(range.count().div_ceil(3).into()).collect()
}
