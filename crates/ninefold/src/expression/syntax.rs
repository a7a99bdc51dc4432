//! The abstract syntax tree, with its operators and built-in functions.

use std::fmt::Display;

use crate::error::Error;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    /// Where it starts in the text, in characters from 1.
    pub column: usize,
    pub kind: Kind,
}

impl Expr {
    pub(super) fn fault(&self, cause: impl Display) -> Error {
        fault_at(self.column, cause)
    }
}

pub(super) fn fault_at(column: usize, cause: impl Display) -> Error {
    Error::invalid(format!("column {column}: {cause}"))
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Integer(i64),
    Truth(bool),
    Name(String),
    /// The value, and then the expression that sees it.
    Let(String, Box<[Expr; 2]>),
    LetFunction(Box<Function>, Box<Expr>),
    Lambda(Box<Function>),
    If(Box<[Expr; 3]>),
    /// Operators of one level, from left to right. A comparison or a power has just one.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Call(String, Vec<Expr>),
    Index(Box<[Expr; 2]>),
    Slice(Box<[Expr; 3]>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    Range(Box<[Expr; 2]>),
    /// `[item for name in source if filter]`.
    Loop {
        item: Box<Expr>,
        name: String,
        source: Box<Expr>,
        filter: Option<Box<Expr>>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// A function that `let` names may call itself.
    pub name: Option<String>,
    pub parameters: Vec<String>,
    pub body: Expr,
}

/// Precedence levels, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// `let`, `if` and lambdas.
    Loose,
    Default,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negation,
    Power,
    Atom,
}

macro_rules! spelled {
    ($name:ident { $($variant:ident = $text:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name {
            $($variant),+
        }

        impl $name {
            pub const NAMES: &[&str] = &[$($text),+];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($text => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}

spelled! {
    Operator {
        Default = "??", Or = "or", And = "and",
        Equal = "==", Unequal = "!=", Less = "<", AtMost = "<=", Greater = ">", AtLeast = ">=", In = "in", NotIn = "not in",
        Add = "+", Subtract = "-", Multiply = "*", Divide = "/", Quotient = "div", Modulo = "mod", Power = "**",
    }
}

impl Operator {
    /// Its own level, and the least that its right operand may have without brackets.
    pub(super) fn levels(self) -> (Level, Level) {
        match self {
            Self::Default => (Level::Default, Level::Or),
            Self::Or => (Level::Or, Level::And),
            Self::And => (Level::And, Level::Not),
            Self::Add | Self::Subtract => (Level::Sum, Level::Product),
            Self::Multiply | Self::Divide | Self::Quotient | Self::Modulo => {
                (Level::Product, Level::Negation)
            }
            Self::Power => (Level::Power, Level::Negation),
            Self::Equal
            | Self::Unequal
            | Self::Less
            | Self::AtMost
            | Self::Greater
            | Self::AtLeast
            | Self::In
            | Self::NotIn => (Level::Comparison, Level::Sum),
        }
    }
}

spelled! {
    Builtin {
        Sum = "sum", Product = "product", Min = "min", Max = "max", Len = "len", Count = "count", All = "all", Any = "any",
        Sort = "sort", Reverse = "reverse", Median = "median", Abs = "abs", Odd = "odd", Even = "even", Prime = "prime",
        Num = "num", Defined = "defined", AllDifferent = "all_different", CountDistinct = "count_distinct",
        Concat = "concat", Seen = "seen", Upto = "upto", TakeWhile = "take_while", Take = "take", Position = "position",
        Row = "row", Col = "col", Box = "box", Region = "region", Shaded = "shaded",
    }
}
