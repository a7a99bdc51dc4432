//! Symbolic values: what an expression evaluates to while the digits are unknown.

use std::rc::Rc;

use super::{
    node::Term,
    terms::{ABSENT, TRUE},
};
use crate::{
    expression::{syntax::Function, types::Type},
    grid::Cell,
};

/// The compound ones carry their depth, which is limited so that dropping them cannot exhaust the stack.
#[derive(Clone)]
pub(super) enum Value<'a> {
    Number(Term),
    Condition(Term),
    Cell(Cell),
    List(Rc<[Item<'a>]>, usize),
    Function(&'a Function, Scope<'a>),
    /// The first where the condition holds, and otherwise the second.
    Either(Term, Rc<[Value<'a>; 2]>, usize),
}

/// An element, which is in its list only where the guard holds.
#[derive(Clone)]
pub(super) struct Item<'a> {
    pub guard: Term,
    pub value: Value<'a>,
}

impl<'a> Value<'a> {
    /// Absent, which has every type.
    pub const ABSENT: Self = Self::Number(ABSENT);

    pub fn list(items: Vec<Item<'a>>) -> Self {
        let depth = items.iter().map(|item| item.value.depth()).max().unwrap_or(0);
        Self::List(items.into(), depth + 1)
    }

    pub fn plain_list(values: Vec<Self>) -> Self {
        Self::list(values.into_iter().map(|value| Item { guard: TRUE, value }).collect())
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::Number(_) | Self::Condition(_) | Self::Cell(_) => 0,
            Self::List(_, depth) | Self::Either(_, _, depth) => *depth,
            Self::Function(_, scope) => scope.depth(),
        }
    }

    pub fn type_of(&self) -> Type {
        match self {
            Self::Number(_) => Type::Number,
            Self::Condition(_) => Type::Condition,
            Self::Cell(_) => Type::Cell,
            Self::List(..) => Type::List,
            Self::Function(function, _) => Type::Function(function.parameters.len()),
            Self::Either(..) => Type::Any,
        }
    }
}

/// The local names, innermost first.
#[derive(Clone, Default)]
pub(super) struct Scope<'a>(Option<Rc<Frame<'a>>>);

struct Frame<'a> {
    names: Vec<(&'a str, Value<'a>)>,
    outer: Scope<'a>,
    depth: usize,
}

impl<'a> Scope<'a> {
    pub fn with(&self, names: Vec<(&'a str, Value<'a>)>) -> Self {
        let depth = names.iter().map(|(_, value)| value.depth()).fold(self.depth(), usize::max) + 1;
        Self(Some(Rc::new(Frame { names, outer: self.clone(), depth })))
    }

    fn depth(&self) -> usize {
        self.0.as_ref().map_or(0, |frame| frame.depth)
    }

    /// Also counts the names that it looked at.
    pub fn find(&self, name: &str, steps: &mut usize) -> Option<Value<'a>> {
        let frames = std::iter::successors(self.0.as_ref(), |frame| frame.outer.0.as_ref());
        let mut names = frames.flat_map(|frame| frame.names.iter().rev()).inspect(|_| *steps += 1);
        names.find(|entry| entry.0 == name).map(|entry| entry.1.clone())
    }
}
