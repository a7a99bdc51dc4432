//! Regular expressions over digits: the parser, and Glushkov's construction of an automaton.

use std::collections::BTreeSet;

use super::nfa::{Move, Nfa};
use crate::{
    deadline,
    error::{Error, Result},
};

const MAX_DEPTH: usize = 32;
/// The most parts and links between them, once the counts are written out.
const MAX_SIZE: usize = 50_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Regex {
    /// One number: one with a bit in the mask, or if negated any other.
    Class {
        mask: u64,
        is_negated: bool,
    },
    Sequence(Vec<Self>),
    Choice(Vec<Self>),
    Repeat {
        body: Box<Self>,
        least: usize,
        most: Option<usize>,
    },
}

impl Regex {
    pub(super) fn parse(pattern: &str) -> Result<Self> {
        let marks = (1..).zip(pattern.chars()).filter(|(_, mark)| !mark.is_whitespace());
        let mut parser = Parser { marks: marks.collect(), at: 0, end: pattern.chars().count() + 1 };
        let regex = parser.choice(0)?;
        if parser.peek().is_some() { Err(parser.expected("the end")) } else { Ok(regex) }
    }

    /// The automaton that accepts the same lists of numbers from `alphabet`.
    pub(super) fn automaton(&self, alphabet: &BTreeSet<i64>) -> Result<Nfa> {
        let mut glushkov = Glushkov { alphabet, symbols: vec![Vec::new()], nfa: Nfa::default(), size: 0 };
        let lasts = glushkov.append(self, BTreeSet::from([0]))?;
        Ok(Nfa { starts: BTreeSet::from([0]), accepts: lasts, ..glushkov.nfa })
    }
}

struct Parser {
    /// The characters other than spaces, with their columns.
    marks: Vec<(usize, char)>,
    at: usize,
    end: usize,
}

impl Parser {
    fn peek(&self) -> Option<char> {
        self.marks.get(self.at).map(|&(_, mark)| mark)
    }

    fn take(&mut self, mark: char) -> bool {
        let is_there = self.peek() == Some(mark);
        self.at += usize::from(is_there);
        is_there
    }

    fn column(&self) -> usize {
        self.marks.get(self.at).map_or(self.end, |&(column, _)| column)
    }

    fn expected(&self, wanted: &str) -> Error {
        let found = self.peek().map_or("the end".into(), |mark| format!("{mark:?}"));
        Error::invalid(format!(
            "at column {} of the pattern, expected {wanted}, found {found}",
            self.column()
        ))
    }

    fn close(&mut self, mark: char) -> Result<()> {
        if self.take(mark) { Ok(()) } else { Err(self.expected(&format!("{mark:?}"))) }
    }

    fn choice(&mut self, depth: usize) -> Result<Regex> {
        if depth > MAX_DEPTH {
            let cause =
                format!("at column {} the pattern nests past the limit of {MAX_DEPTH}", self.column());
            return Err(Error::unsupported(cause));
        }
        let mut options = Vec::new();
        while options.is_empty() || self.take('|') {
            let mut parts = Vec::new();
            while self.peek().is_some_and(|mark| mark != '|' && mark != ')') {
                parts.push(self.repeat(depth)?);
            }
            options.push(Regex::Sequence(parts));
        }
        Ok(Regex::Choice(options))
    }

    fn repeat(&mut self, depth: usize) -> Result<Regex> {
        let body = self.atom(depth)?;
        let (least, most) = if self.take('*') {
            (0, None)
        } else if self.take('+') {
            (1, None)
        } else if self.take('?') {
            (0, Some(1))
        } else if self.take('{') {
            self.counts()?
        } else {
            return Ok(body);
        };
        Ok(Regex::Repeat { body: Box::new(body), least, most })
    }

    fn counts(&mut self) -> Result<(usize, Option<usize>)> {
        let least = self.count(0)?;
        let most = match self.take(',') {
            false => Some(least),
            true if self.peek() == Some('}') => None,
            true => Some(self.count(least)?),
        };
        self.close('}').map(|()| (least, most))
    }

    fn count(&mut self, least: usize) -> Result<usize> {
        let figures: String =
            self.marks[self.at..].iter().map(|mark| mark.1).take_while(char::is_ascii_digit).collect();
        let count = figures.parse().ok().filter(|&count| count >= least);
        let count = count.ok_or_else(|| self.expected(&format!("a count from {least} up")))?;
        self.at += figures.len();
        Ok(count)
    }

    fn atom(&mut self, depth: usize) -> Result<Regex> {
        if self.take('(') {
            let inner = self.choice(depth + 1)?;
            return self.close(')').map(|()| inner);
        } else if self.take('.') {
            return Ok(Regex::Class { mask: 0, is_negated: true });
        } else if !self.take('[') {
            return Ok(Regex::Class { mask: 1 << self.digit(0)?, is_negated: false });
        }
        let (is_negated, mut mask) = (self.take('^'), 0);
        while mask == 0 || !self.take(']') {
            let low = self.digit(0)?;
            let high = if self.take('-') { self.digit(low)? } else { low };
            mask |= (2 << high) - (1 << low);
        }
        Ok(Regex::Class { mask, is_negated })
    }

    fn digit(&mut self, least: u32) -> Result<u32> {
        let digit = self.peek().and_then(|mark| mark.to_digit(36)).filter(|&digit| digit >= least);
        let digit =
            digit.ok_or_else(|| self.expected(if least == 0 { "a digit" } else { "a higher digit" }))?;
        self.at += 1;
        Ok(digit)
    }
}

/// Each class of the written-out pattern is a state, which is entered on that class's numbers.
struct Glushkov<'a> {
    alphabet: &'a BTreeSet<i64>,
    symbols: Vec<Vec<Option<i64>>>,
    nfa: Nfa,
    size: usize,
}

impl Glushkov<'_> {
    /// Lets `regex` follow any of the states `lasts`, and gives the states in which it may end.
    fn append(&mut self, regex: &Regex, mut lasts: BTreeSet<u32>) -> Result<BTreeSet<u32>> {
        self.grow(1 + lasts.len() / 16)?;
        deadline::spend(lasts.len() as u64)?;
        match regex {
            Regex::Class { mask, is_negated } => {
                let is_listed = |number: i64| (0..64).contains(&number) && mask >> number & 1 == 1;
                let numbers =
                    self.alphabet.iter().copied().filter(|&number| is_listed(number) != *is_negated);
                let state = self.symbols.len() as u32;
                self.symbols.push(numbers.map(Some).collect());
                self.link(&lasts, &[state]).map(|()| BTreeSet::from([state]))
            }
            Regex::Sequence(parts) => parts.iter().try_fold(lasts, |lasts, part| self.append(part, lasts)),
            Regex::Choice(options) => options.iter().try_fold(BTreeSet::new(), |mut ends, option| {
                ends.extend(self.append(option, lasts.clone())?);
                Ok(ends)
            }),
            Regex::Repeat { body, least, most } => {
                for _ in 0..*least {
                    lasts = self.append(body, lasts)?;
                }
                let mut ends = lasts.clone();
                for _ in *least..most.unwrap_or(least + 1) {
                    let first_new = self.symbols.len() as u32;
                    let before = std::mem::take(&mut lasts);
                    lasts = self.append(body, before.clone())?;
                    ends.extend(&lasts);
                    if most.is_none() {
                        self.close_loop(&before, first_new, &lasts)?;
                    }
                }
                Ok(ends)
            }
        }
    }

    /// Lets the copy of a body that starts at the state `first_new` follow itself.
    fn close_loop(&mut self, before: &BTreeSet<u32>, first_new: u32, lasts: &BTreeSet<u32>) -> Result<()> {
        let Some(&from) = before.first() else { return Ok(()) };
        let leaving = self.nfa.moves.range(Move { from, symbols: Vec::new(), to: 0 }..);
        let leaving: Vec<u32> = leaving.take_while(|step| step.from == from).map(|step| step.to).collect();
        self.grow(leaving.len() / 16)?;
        self.link(lasts, &Vec::from_iter(leaving.into_iter().filter(|&to| to >= first_new)))
    }

    fn link(&mut self, sources: &BTreeSet<u32>, targets: &[u32]) -> Result<()> {
        self.grow(sources.len() * targets.len())?;
        for &to in targets {
            let symbols = &self.symbols[to as usize];
            self.nfa.moves.extend(sources.iter().map(|&from| Move { from, symbols: symbols.clone(), to }));
        }
        Ok(())
    }

    fn grow(&mut self, more: usize) -> Result<()> {
        self.size = self.size.saturating_add(more);
        if self.size > MAX_SIZE {
            return Err(Error::unsupported(format!(
                "the pattern expands past the limit of {MAX_SIZE} parts"
            ))
            .with_fix("use smaller counts, or several rules"));
        }
        Ok(())
    }
}
