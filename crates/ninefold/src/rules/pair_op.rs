//! The operations that `relation` and `neighbours` apply to two digits. Other families lower through them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Writer, words::digit_tuple};
use crate::{
    error::{Error, Result},
    grid::{Board, Digits},
    json::{reading, reading::Fields},
    model::{Builder, PairTable},
    words::series,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PairOp {
    Equal,
    Different,
    Less,
    LessEqual,
    Difference(u64),
    NotDifference(u64),
    DifferenceAtLeast(u64),
    DifferenceAtMost(u64),
    NotConsecutive,
    Ratio(u64),
    NotRatio(u64),
    Sum(u64),
    NotSum(u64),
    ParityDiffers,
    SameThird,
    DifferentThird,
    SameMod3,
    DifferentMod3,
    Allowed(Vec<[u8; 2]>),
    AnyOf(Vec<PairOp>),
}

const PLAIN: [PairOp; 10] = {
    use PairOp::*;
    [
        Equal,
        Different,
        Less,
        LessEqual,
        NotConsecutive,
        ParityDiffers,
        SameThird,
        DifferentThird,
        SameMod3,
        DifferentMod3,
    ]
};

const NUMBERED: [fn(u64) -> PairOp; 8] = {
    use PairOp::*;
    [Difference, NotDifference, DifferenceAtLeast, DifferenceAtMost, Ratio, NotRatio, Sum, NotSum]
};

impl PairOp {
    /// Reads `op` and `params`.
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let blank = fields.required("op", Self::named)?;
        fields.on_board("params", |params, board| blank.with_params(params, board))
    }

    /// Every operation that takes no list, with each number up to `most`.
    pub fn simple(most: u64) -> impl Iterator<Item = Self> {
        PLAIN.into_iter().chain(NUMBERED.into_iter().flat_map(move |make| (1..=most).map(make)))
    }

    /// Every operation, with blank arguments.
    pub fn blanks() -> impl Iterator<Item = Self> + Clone {
        let listing = [Self::Allowed(Vec::new()), Self::AnyOf(Vec::new())];
        PLAIN.into_iter().chain(NUMBERED.map(|make| make(0))).chain(listing)
    }

    /// The operation of this name, with blank arguments.
    fn named(name: &Value) -> Result<Self> {
        let name = reading::string(name)?;
        let all = Self::blanks();
        all.clone()
            .find(|op| op.name() == name)
            .ok_or_else(|| reading::unknown("op", name, &all.map(|op| op.name()).collect::<Vec<_>>()))
    }

    fn with_params(self, params: &Value, board: &Board) -> Result<Self> {
        let takes = |what| Error::invalid(format!("the op \"{}\" takes {what}", self.name()));
        if let Self::AnyOf(_) = self {
            return reading::list(params, 1, |entry| Self::read_entry(entry, board)).map(Self::AnyOf);
        }
        let numbered = NUMBERED.into_iter().find(|make| make(0) == self);
        let op = match (&self, numbered, reading::array(params)?) {
            (Self::Allowed(_), _, [pairs]) => {
                let pair = |pair| reading::tuple(pair, |digit| reading::digit(digit, board));
                reading::list(pairs, 0, pair).map(Self::Allowed)
            }
            (Self::Allowed(_), ..) => {
                return Err(takes("one list of pairs").with_fix("write [[[1, 2], [4, 3]]]"));
            }
            (_, Some(make), [number]) => reading::natural(number).map(make),
            (_, Some(_), _) => return Err(takes("one integer").with_fix("write it in a list, such as [2]")),
            (_, None, []) => Ok(self),
            (_, None, _) => return Err(takes("no parameter").with_fix("write []")),
        };
        op.map_err(|error| error.under_item(0))
    }

    /// Reads one `[op, params]` of an `any_of`.
    fn read_entry(entry: &Value, board: &Board) -> Result<Self> {
        let [name, params] = reading::tuple(entry, Ok)?;
        let blank = Self::named(name).map_err(|error| error.under_item(0))?;
        blank.with_params(params, board).map_err(|error| error.under_item(1))
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.put("op", self.name()).put("params", self.params());
    }

    pub fn params(&self) -> Value {
        if let Self::Allowed(pairs) = self {
            json!([pairs])
        } else if let Self::AnyOf(ops) = self {
            ops.iter().map(|op| json!([op.name(), op.params()])).collect()
        } else {
            self.key().1.into_iter().collect()
        }
    }

    pub fn name(&self) -> &'static str {
        self.key().0
    }

    /// The name, and the argument if that is a number.
    fn key(&self) -> (&'static str, Option<u64>) {
        match *self {
            Self::Equal => ("equal", None),
            Self::Different => ("different", None),
            Self::Less => ("less", None),
            Self::LessEqual => ("less_equal", None),
            Self::Difference(k) => ("difference", Some(k)),
            Self::NotDifference(k) => ("not_difference", Some(k)),
            Self::DifferenceAtLeast(k) => ("difference_at_least", Some(k)),
            Self::DifferenceAtMost(k) => ("difference_at_most", Some(k)),
            Self::NotConsecutive => ("not_consecutive", None),
            Self::Ratio(k) => ("ratio", Some(k)),
            Self::NotRatio(k) => ("not_ratio", Some(k)),
            Self::Sum(k) => ("sum", Some(k)),
            Self::NotSum(k) => ("not_sum", Some(k)),
            Self::ParityDiffers => ("parity_differs", None),
            Self::SameThird => ("same_third", None),
            Self::DifferentThird => ("different_third", None),
            Self::SameMod3 => ("same_mod3", None),
            Self::DifferentMod3 => ("different_mod3", None),
            Self::Allowed(_) => ("allowed", None),
            Self::AnyOf(_) => ("any_of", None),
        }
    }

    /// Whether the format lets the order of the two cells matter.
    pub fn is_directed(&self) -> bool {
        matches!(self, Self::Less | Self::LessEqual | Self::Allowed(_) | Self::AnyOf(_))
    }

    pub fn allows(&self, first: u8, second: u8) -> bool {
        let (a, b) = (u64::from(first), u64::from(second));
        match *self {
            Self::Equal => a == b,
            Self::Different => a != b,
            Self::Less => a < b,
            Self::LessEqual => a <= b,
            Self::Difference(k) => a.abs_diff(b) == k,
            Self::NotDifference(k) => a.abs_diff(b) != k,
            Self::DifferenceAtLeast(k) => a.abs_diff(b) >= k,
            Self::DifferenceAtMost(k) => a.abs_diff(b) <= k,
            Self::NotConsecutive => a.abs_diff(b) != 1,
            Self::Ratio(k) => a == k * b || b == k * a,
            Self::NotRatio(k) => a != k * b && b != k * a,
            Self::Sum(k) => a + b == k,
            Self::NotSum(k) => a + b != k,
            Self::ParityDiffers => a % 2 != b % 2,
            Self::SameThird => a.div_ceil(3) == b.div_ceil(3),
            Self::DifferentThird => a.div_ceil(3) != b.div_ceil(3),
            Self::SameMod3 => a % 3 == b % 3,
            Self::DifferentMod3 => a % 3 != b % 3,
            Self::Allowed(ref pairs) => pairs.contains(&[first, second]),
            Self::AnyOf(ref ops) => ops.iter().any(|op| op.allows(first, second)),
        }
    }

    /// What the two digits do, to follow "two digits".
    pub fn predicate(&self) -> String {
        match self {
            Self::Equal => "are equal".into(),
            Self::Different => "are different".into(),
            Self::Less => "rise from the first to the second".into(),
            Self::LessEqual => "do not fall from the first to the second".into(),
            Self::Difference(k) => format!("differ by {k}"),
            Self::NotDifference(k) => format!("do not differ by exactly {k}"),
            Self::DifferenceAtLeast(k) => format!("differ by at least {k}"),
            Self::DifferenceAtMost(k) => format!("differ by at most {k}"),
            Self::NotConsecutive => "are not consecutive".into(),
            Self::Ratio(k) => format!("have the ratio {k}:1"),
            Self::NotRatio(k) => format!("do not have the ratio {k}:1"),
            Self::Sum(k) => format!("add up to {k}"),
            Self::NotSum(k) => format!("do not add up to {k}"),
            Self::ParityDiffers => "are one odd and one even".into(),
            Self::SameThird => "lie in the same run of three (1–3, 4–6 and so on)".into(),
            Self::DifferentThird => "lie in different runs of three (1–3, 4–6 and so on)".into(),
            Self::SameMod3 => "leave the same remainder when divided by 3".into(),
            Self::DifferentMod3 => "leave different remainders when divided by 3".into(),
            Self::Allowed(pairs) if pairs.is_empty() => "must come from an empty list of pairs".into(),
            Self::Allowed(pairs) => {
                format!("are, in order, {}", series(pairs.iter().map(|pair| digit_tuple(pair)), "or"))
            }
            Self::AnyOf(ops) => series(ops.iter().map(Self::predicate), "or"),
        }
    }

    pub(super) fn table(&self, model: &mut Builder) -> Arc<PairTable> {
        if let Self::Allowed(pairs) = self {
            let range = model.range();
            let indexes = pairs.iter().filter_map(|&[a, b]| Some([range.index(a)?, range.index(b)?]));
            let mut seconds = vec![Digits::NONE; range.count().into()];
            indexes.for_each(|[first, second]| seconds[usize::from(first - 1)] |= Digits::only(second));
            return model.shared_table(seconds);
        }
        if let Self::AnyOf(_) = self {
            return model.pair_table(|a, b| self.allows(a, b));
        }
        let (name, number) = self.key();
        model.keyed_table((name, number.unwrap_or(0)), |a, b| self.allows(a, b))
    }
}
