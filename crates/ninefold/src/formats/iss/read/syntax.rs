//! Parses ISS text to a syntax tree: `Or`, `And` and `Replicate` hold the constraints up to their `End`.

use std::collections::BTreeMap;

use super::words::lists;
use crate::{
    error::{Error, Result},
    formats::{import::builder::SourcePlace, iss::kinds::kind_of},
    rules::{
        Gesture,
        general::{AUTOMATON, REGEX},
        relation::RELATION,
    },
};

/// The document that comes of it must stay within the nesting that JSON is allowed.
const MAX_DEPTH: usize = 12;

#[derive(Clone)]
pub(super) struct Constraint {
    pub name: String,
    pub arguments: Vec<String>,
    pub children: Vec<Self>,
    line: u64,
}

impl Constraint {
    pub fn words(&self) -> Vec<&str> {
        self.arguments.iter().map(String::as_str).collect()
    }

    pub fn place(&self) -> SourcePlace {
        let words = [&self.name].into_iter().chain(self.arguments.iter().take(2));
        let start: String =
            words.flat_map(|word| ['~'].into_iter().chain(word.chars())).skip(1).take(30).collect();
        SourcePlace { path: format!(".{}", start.escape_debug()), line: Some(self.line) }
    }

    /// Whether it is a key and then lists of cells.
    pub fn is_keyed(&self) -> bool {
        [&AUTOMATON, &REGEX, &RELATION].iter().any(|kind| kind.iss.contains(&self.name.as_str()))
    }

    pub fn is_outside_clue(&self) -> bool {
        kind_of(&self.name).is_some_and(|kind| kind.gesture == Gesture::Ray)
    }

    pub fn with(&self, arguments: Vec<String>, children: Vec<Self>) -> Self {
        Self { name: self.name.clone(), arguments, children, line: self.line }
    }

    /// Adds the lists of another constraint with the same key. An empty word parts them from its own.
    pub fn take_lists(&mut self, mut other: Self) {
        other.arguments.iter_mut().take(1).for_each(String::clear);
        self.arguments.append(&mut other.arguments);
    }

    /// One piece of text may state several constraints, and within an `Or` each is a branch of its own.
    pub fn alternatives(self) -> Vec<Self> {
        let parts: Vec<Vec<&str>> = match (self.name.as_str(), &self.words()[..]) {
            ("" | "Given", givens) => givens.iter().map(|&given| vec![given]).collect(),
            (_, [key, rest @ ..]) if self.is_keyed() => {
                lists(rest).map(|list| [&[*key], list].concat()).collect()
            }
            (_, &[line, near, far]) if self.is_outside_clue() && !near.is_empty() && !far.is_empty() => {
                vec![vec![line, near, ""], vec![line, "", far]]
            }
            _ => Vec::new(),
        };
        if parts.len() < 2 {
            return vec![self];
        }
        parts
            .into_iter()
            .map(|words| self.with(words.into_iter().map(String::from).collect(), Vec::new()))
            .collect()
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Constraint>> {
    let (mut all, mut open) = (Vec::new(), Vec::<Constraint>::new());
    let mut next_line = 1;
    for part in text.split('.') {
        let line = next_line;
        next_line += part.matches('\n').count() as u64;
        let part = part.replace(char::is_whitespace, "");
        let mut words = part.split('~').map(String::from);
        let name = words.next().unwrap_or_default();
        let constraint = Constraint { name, arguments: words.collect(), children: Vec::new(), line };
        let whole = match constraint.name.as_str() {
            "" if part.is_empty() => continue,
            "Or" | "And" | "Replicate" if open.len() == MAX_DEPTH => {
                let error = Error::unsupported(format!("the groups nest past the limit of {MAX_DEPTH}"));
                return Err(constraint.place().locate(error));
            }
            "Or" | "And" | "Replicate" => {
                open.push(constraint);
                continue;
            }
            "End" => open
                .pop()
                .ok_or_else(|| constraint.place().locate(Error::invalid("no group is open here")))?,
            _ => constraint,
        };
        open.last_mut().map_or(&mut all, |group| &mut group.children).push(whole);
    }
    open.last().map_or(Ok(all), |group| {
        let error =
            Error::invalid("this group has no .End").with_fix("check that all of the text was copied");
        Err(group.place().locate(error))
    })
}

/// The constraints with each `And` opened, and the lists of one automaton gathered, so that it is stated once.
pub(super) fn conjunction(mut waiting: Vec<Constraint>) -> Vec<Constraint> {
    let (mut all, mut firsts) = (Vec::new(), BTreeMap::new());
    waiting.reverse();
    while let Some(constraint) = waiting.pop() {
        match (constraint.name.as_str(), constraint.arguments.first()) {
            ("And", _) => waiting.extend(constraint.children.into_iter().rev()),
            ("NFA" | "Regex", Some(key)) => {
                match *firsts.entry((constraint.name.clone(), key.clone())).or_insert(all.len()) {
                    first if first == all.len() => all.push(constraint),
                    first => all[first].take_lists(constraint),
                }
            }
            _ => all.push(constraint),
        }
    }
    all
}
