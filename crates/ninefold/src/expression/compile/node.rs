//! The nodes of the term graph, with constant folding and interval analysis for each operation.

use std::{cmp::Ordering, rc::Rc};

use crate::{error::Result, expression::number::Number};

/// An index into the graph of terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Term(pub u32);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// `None` is absent.
    Constant(Option<Number>),
    /// Slots are numbered afresh in each instance, so instances that differ only in their variables are one term.
    Variable {
        slot: u32,
        values: u32,
    },
    /// A constant, and terms with their weights.
    Sum(Number, Box<[(Term, Number)]>),
    Apply(Op, Box<[Term]>),
}

impl Node {
    pub fn operands(&self) -> impl DoubleEndedIterator<Item = Term> + Clone {
        let weighted = if let Self::Sum(_, weighted) = self { &weighted[..] } else { &[] };
        let plain = if let Self::Apply(_, operands) = self { &operands[..] } else { &[] };
        weighted.iter().map(|entry| entry.0).chain(plain.iter().copied())
    }
}

/// Unless it says otherwise, an operation on absent gives absent, or false if it is a condition.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Op {
    Product,
    Reciprocal,
    Floor,
    Abs,
    Modulo,
    Power,
    DecimalShift,
    /// It skips absent operands. On conditions it is "and".
    Least,
    /// It skips absent operands. On conditions it is "or".
    Most,
    /// An order statistic: the operand at this index, from 0, once they are sorted. It skips absent operands.
    Rank(usize),
    If,
    /// Whether the operand has one of these signs.
    Test(Signs),
    /// Whether the operand is in the constant set with this index.
    Member(u32),
    Prime,
}

/// A set of the three signs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Signs(u8);

impl Signs {
    pub const LESS: Self = Self(0b001);
    pub const EQUAL: Self = Self(0b010);
    pub const AT_MOST: Self = Self(0b011);
    pub const GREATER: Self = Self(0b100);
    pub const UNEQUAL: Self = Self(0b101);
    pub const AT_LEAST: Self = Self(0b110);
    /// Any sign, which is to say not absent.
    pub const DEFINED: Self = Self(0b111);

    pub fn others(self) -> Self {
        Self(self.0 ^ Self::DEFINED.0)
    }

    pub fn has(self, sign: Ordering) -> bool {
        self.0 >> (sign as i8 + 1) & 1 == 1
    }
}

impl Op {
    pub fn is_condition(self) -> bool {
        matches!(self, Self::Test(_) | Self::Member(_) | Self::Prime)
    }

    pub fn on_constants(self, mut values: Vec<Number>, sets: &[Rc<[Number]>]) -> Result<Option<Number>> {
        let truth = |holds: bool| Some(Number::whole(holds.into()));
        Ok(match self {
            Self::Reciprocal => values[0].reciprocal(),
            Self::Floor => Some(Number::whole(values[0].floor())),
            Self::Abs => Some(values[0].max(values[0].negated())),
            Self::Modulo => values[0].modulo(values[1])?,
            Self::Power => values[0].power(values[1])?,
            Self::DecimalShift => values[0].decimal_shift()?,
            Self::Rank(before) => {
                values.sort_unstable();
                values.get(before).copied()
            }
            Self::Test(signs) => truth(signs.has(values[0].cmp(&Number::ZERO))),
            Self::Member(set) => truth(sets[set as usize].binary_search(&values[0]).is_ok()),
            Self::Prime => truth(values[0].is_prime()),
            Self::Product | Self::Least | Self::Most | Self::If => {
                unreachable!("these fold their own constants")
            }
        })
    }
}

type Range = (i64, i64);

/// What static analysis knows of a term, whatever the values of its variables.
#[derive(Clone, Copy)]
pub(super) struct Properties {
    /// Integer bounds on its value, or `None` if its numerator or denominator might pass [`Number::LIMIT`]. Such a
    /// term is never simplified away, so that a real overflow is reported.
    pub range: Option<Range>,
    /// An upper bound on its denominator.
    denominator: i64,
    pub is_whole: bool,
    pub may_be_absent: bool,
    pub depth: u16,
    /// A Bloom filter of its variables: a bit for each one's slot, modulo 128.
    pub slots: u128,
}

impl Properties {
    pub fn of(node: &Node, properties: impl Fn(Term) -> Self, sets: &[Rc<[Number]>]) -> Self {
        let operands: Vec<Self> = node.operands().map(properties).collect();
        let mut own = Self {
            range: None,
            denominator: 1,
            is_whole: operands.iter().all(|operand| operand.is_whole),
            may_be_absent: operands.iter().any(|operand| operand.may_be_absent),
            depth: operands.iter().map(|operand| operand.depth + 1).max().unwrap_or(0),
            slots: operands.iter().fold(0, |slots, operand| slots | operand.slots),
        };
        own.range = match node {
            Node::Constant(value) => {
                own.may_be_absent = value.is_none();
                own.is_whole = value.is_none_or(|value| value.integer().is_some());
                Some(value.map_or((0, 0), around))
            }
            Node::Variable { slot, values } => {
                own.slots = 1 << (slot % 128);
                let values = &sets[*values as usize];
                Some((values[0].floor(), values[values.len() - 1].floor()))
            }
            Node::Sum(constant, weighted) => {
                let mut numbers = weighted.iter().map(|entry| &entry.1).chain([constant]);
                own.is_whole &= numbers.all(|number| number.integer().is_some());
                weighted.iter().zip(&operands).try_fold(
                    around(*constant),
                    |(least, most), (entry, operand)| {
                        let (low, high) = times(operand.range?, around(entry.1))?;
                        limited((least + low).into(), (most + high).into())
                    },
                )
            }
            Node::Apply(op, _) if op.is_condition() => {
                (own.is_whole, own.may_be_absent) = (true, false);
                Some(truths(*op, operands[0], sets))
            }
            Node::Apply(op, _) => own.apply(*op, &operands),
        };
        if !own.is_whole {
            own.denominator = largest_denominator(node, &operands, own.range).unwrap_or(i64::MAX);
            let fits = |&(low, high): &Range| {
                i128::from(high.max(-low).max(1)) * i128::from(own.denominator) <= Number::LIMIT.into()
            };
            own.range = own.range.filter(|range| matches!(node, Node::Constant(_)) || fits(range));
        }
        own.may_be_absent |= own.range.is_none();
        own
    }

    /// Returns the operation's range, and corrects `is_whole` and `may_be_absent` where they differ from the
    /// operands'.
    fn apply(&mut self, op: Op, operands: &[Self]) -> Option<Range> {
        let ranges: Vec<Range> = operands.iter().map(|operand| operand.range).collect::<Option<_>>()?;
        let hull = |ranges: &[Range]| ranges.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let has_zero = |(low, high): Range| low <= 0 && 0 <= high;
        let sure =
            operands.iter().filter(|operand| !operand.may_be_absent).filter_map(|operand| operand.range);
        let (low, high) = ranges[0];
        match op {
            Op::Product => ranges.into_iter().try_fold((1, 1), times),
            Op::Reciprocal => {
                self.may_be_absent |= has_zero((low, high));
                std::mem::take(&mut self.is_whole).then_some((-i64::from(low < 0), 1))
            }
            Op::Floor => {
                self.is_whole = true;
                Some((low, high))
            }
            Op::Abs => Some((low.max(-high).max(0), high.max(-low))),
            Op::Modulo => {
                self.may_be_absent |= has_zero(ranges[1]);
                Some((ranges[1].0.min(0), (ranges[1].1 - i64::from(self.is_whole)).max(0)))
            }
            Op::Power => {
                let (base, exponent) =
                    (low.abs().max(high.abs()).max(1), ranges[1].0.abs().max(ranges[1].1.abs()));
                let most = base.checked_pow(exponent.try_into().ok()?).filter(|_| self.is_whole);
                self.is_whole &= ranges[1].0 >= 0;
                self.may_be_absent |= !self.is_whole;
                limited(if low < 0 { -most? } else { 0 }.into(), most?.into())
            }
            Op::DecimalShift => {
                self.may_be_absent |= low < 0 || !self.is_whole;
                self.is_whole = true;
                let shift = |end: i64| Number::whole(end.max(0)).decimal_shift().ok()?.map(Number::floor);
                shift(low).zip(shift(high))
            }
            Op::Least | Op::Most => {
                self.may_be_absent = sure.clone().next().is_none();
                let narrow = |(low, high): Range, sure: Range| match op {
                    Op::Least => (low, high.min(sure.1)),
                    _ => (low.max(sure.0), high),
                };
                Some(sure.fold(hull(&ranges)?, narrow))
            }
            Op::Rank(before) => {
                self.may_be_absent = sure.count() <= before;
                hull(&ranges)
            }
            Op::If => hull(&ranges[1..]),
            Op::Test(_) | Op::Member(_) | Op::Prime => Some((0, 1)),
        }
    }
}

/// An upper bound for a node that may be a fraction, and has this range.
fn largest_denominator(node: &Node, operands: &[Properties], range: Option<Range>) -> Option<i64> {
    let mut denominators = operands.iter().map(|operand| operand.denominator);
    let size = |(low, high): Range| high.max(-low).max(1);
    match node {
        Node::Constant(value) => Number::common_denominator(value.iter().copied()),
        Node::Sum(constant, weighted) => {
            let common = Number::common_denominator(weighted.iter().map(|entry| entry.1).chain([*constant]));
            denominators.try_fold(common?, i64::checked_mul)
        }
        Node::Apply(Op::Product | Op::Modulo, _) => denominators.try_fold(1, i64::checked_mul),
        Node::Apply(Op::Reciprocal, _) => operands[0].range.map(size),
        Node::Apply(Op::Power, _) => range.map(size),
        _ => denominators.max(),
    }
}

/// The range of a condition on one operand.
fn truths(op: Op, operand: Properties, sets: &[Rc<[Number]>]) -> Range {
    let Some((low, high)) = operand.range else { return (0, 1) };
    match op {
        Op::Test(signs) => {
            let possible = u8::from(low < 0) | u8::from(low <= 0 && 0 <= high) << 1 | u8::from(high > 0) << 2;
            ((possible & !signs.0 == 0 && !operand.may_be_absent).into(), (possible & signs.0 != 0).into())
        }
        Op::Member(set) => {
            let set = &sets[set as usize];
            let first = set.get(set.partition_point(|&member| member < Number::whole(low)));
            (0, first.is_some_and(|&member| member <= Number::whole(high)).into())
        }
        _ => (0, 1),
    }
}

fn around(number: Number) -> Range {
    (number.floor(), number.ceiling())
}

fn times(a: Range, b: Range) -> Option<Range> {
    let corners =
        [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| i128::from(a) * i128::from(b));
    limited(*corners.iter().min()?, *corners.iter().max()?)
}

fn limited(low: i128, high: i128) -> Option<Range> {
    (high.max(-low) <= Number::LIMIT.into()).then_some((low as i64, high as i64))
}
