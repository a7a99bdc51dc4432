//! A nondeterministic finite automaton (NFA) as a file states it.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{
    error::{Error, Result},
    json::{reading, reading::Fields},
};

/// States are numbered from 0 to this.
const LAST_STATE: u32 = 65_535;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Nfa {
    pub starts: BTreeSet<u32>,
    pub accepts: BTreeSet<u32>,
    pub moves: BTreeSet<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub from: u32,
    /// The numbers that allow the move. `None` is the break between two stretches of a list.
    pub symbols: Vec<Option<i64>>,
    pub to: u32,
}

impl Nfa {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let states = |list| reading::list(list, 0, read_state).map(BTreeSet::from_iter);
        let (starts, accepts) = (fields.required("start", states)?, fields.required("accept", states)?);
        let moves = fields.required("transitions", |list| reading::list(list, 0, read_move))?;
        Ok(Self { starts, accepts, moves: moves.into_iter().collect() })
    }

    /// Its keys in a file.
    pub fn members(&self) -> [(&'static str, Value); 3] {
        let states = |states: &BTreeSet<u32>| states.iter().copied().collect();
        let triple = |step: &Move| vec![Value::from(step.from), step.symbols.clone().into(), step.to.into()];
        [
            ("start", states(&self.starts)),
            ("accept", states(&self.accepts)),
            ("transitions", self.moves.iter().map(triple).collect()),
        ]
    }

    /// One more than the largest state.
    pub fn states(&self) -> u32 {
        let moved = self.moves.iter().flat_map(|step| [&step.from, &step.to]);
        moved.chain(&self.starts).chain(&self.accepts).max().map_or(0, |last| last + 1)
    }
}

fn read_state(value: &Value) -> Result<u32> {
    let state = u32::try_from(reading::natural(value)?).ok().filter(|&state| state <= LAST_STATE);
    state.ok_or_else(|| Error::unsupported(format!("the state {value} is past the limit of {LAST_STATE}")))
}

fn read_move(value: &Value) -> Result<Move> {
    let [from, symbols, to] = reading::tuple(value, Ok)?;
    let read_symbol = |value: &Value| (!value.is_null()).then(|| reading::integer(value)).transpose();
    let mut symbols = reading::list(symbols, 1, read_symbol).map_err(|error| error.under_item(1))?;
    symbols.sort_unstable();
    symbols.dedup();
    let state = |value, index| read_state(value).map_err(|error| error.under_item(index));
    Ok(Move { from: state(from, 0)?, symbols, to: state(to, 2)? })
}
