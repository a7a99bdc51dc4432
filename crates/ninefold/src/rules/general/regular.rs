//! `automaton` and `regex`: each of some lists, read in order, is a word of a regular language.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde_json::Value;

use super::{General, cells_of, in_brackets, nfa::Nfa, read_item, regex::Regex};
use crate::{
    error::{Error, Result},
    grid::{Cell, DigitRange, Digits, Variable},
    json::{
        reading,
        reading::{Fields, quoted},
    },
    model::{Automaton, Builder, PairTable, Transition},
    rules::{
        Descriptor, Family, Geometry, Gesture, Parameter, ParameterType, Rule, Writer,
        words::{Wording, label, named_at},
    },
};

const ALONG: Parameter = Parameter::new("along", ParameterType::Json);

/// The most different numbers that the items of one pattern may have.
const MAX_ALPHABET: usize = 64;

pub(crate) static REGEX: Descriptor = Descriptor {
    version: 2,
    noun: "pattern",
    heading: "Patterns",
    sentence: "Read in order, {lists} must match the regular expression {language} as a whole.",
    gesture: Gesture::Groups,
    cell_keys: &["along"],
    parameters: &[Parameter::new("pattern", ParameterType::Text).starting(r#"".*""#), ALONG],
    iss: &["Regex"],
    ..Descriptor::of_type("regex", Regular::read_regex)
};

pub(crate) static AUTOMATON: Descriptor = Descriptor {
    version: 2,
    noun: "automaton",
    heading: "Automata",
    sentence: "Read in order, {lists} must be accepted by the puzzle's automaton of {language} states.",
    gesture: Gesture::Groups,
    cell_keys: &["along"],
    parameters: &[
        Parameter::json("start", "[0]"),
        Parameter::json("accept", "[0]"),
        Parameter::json("transitions", "[]"),
        ALONG,
    ],
    iss: &["NFA"],
    ..Descriptor::of_type("automaton", |fields| {
        let (nfa, lists) = (Nfa::read(fields)?, read_lists(fields, true)?);
        let label = label(fields.peek("label"));
        Ok(Rule::General(General::Regular(Regular { language: Language::Automaton, nfa, lists, label })))
    })
};

/// How the file states the language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Automaton,
    Pattern(String, Regex),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Regular {
    pub language: Language,
    pub nfa: Nfa,
    /// `None` is a break. Each list has an item.
    pub lists: Vec<Vec<Option<Variable>>>,
    /// All that tells a reader what it means.
    pub label: Option<String>,
}

/// The symbols that the solver's values 1, 2, … stand for at one place of a list. They rise, or are all breaks.
type Alphabet = Vec<Option<i64>>;

/// Short lists become the primitives that the logic and the search know best.
enum Lowered {
    Domain(Digits),
    Pair(Arc<PairTable>),
    Automaton(Arc<Automaton>),
}

fn read_lists(fields: &mut Fields, has_breaks: bool) -> Result<Vec<Vec<Option<Variable>>>> {
    let (board, context) = (fields.board, fields.context);
    let read_entry = |value: &Value| {
        (!has_breaks || !value.is_null()).then(|| read_item(value, board, context)).transpose()
    };
    let read_list = |list| match reading::list(list, 1, read_entry)? {
        entries if entries.iter().all(Option::is_none) => Err(Error::invalid("this list has only breaks")),
        entries => Ok(entries),
    };
    fields.required("along", |lists| reading::list(lists, 1, read_list))
}

impl Regular {
    fn read_regex(fields: &mut Fields) -> Result<Rule> {
        let (lists, digits) = (read_lists(fields, false)?, fields.board.range());
        let alphabet: BTreeSet<i64> =
            lists.iter().flatten().flatten().flat_map(|item| item.values(digits)).collect();
        if alphabet.len() > MAX_ALPHABET {
            let cause = format!(
                "the items have {} different values, past the limit of {MAX_ALPHABET}",
                alphabet.len()
            );
            return Err(Error::unsupported(cause).under("along"));
        }
        let label = label(fields.peek("label"));
        fields.required("pattern", |value| {
            let pattern = reading::string(value)?;
            let regex = Regex::parse(pattern)?;
            let nfa = regex.automaton(&alphabet)?;
            let language = Language::Pattern(pattern.replace(char::is_whitespace, ""), regex);
            Ok(Rule::General(General::Regular(Self { language, nfa, lists, label })))
        })
    }

    pub fn noun(&self) -> String {
        self.label
            .as_ref()
            .map_or(self.descriptor().noun.to_owned(), |label| format!("{} rule", quoted(label)))
    }

    /// The lists share their transitions, but a solver walks them once for each item.
    pub(super) fn model_size(&self) -> u64 {
        let (moves, states) = (self.nfa.moves.len() as u64, u64::from(self.nfa.states()));
        let kept: u64 = self.nfa.moves.iter().map(|step| 8 + 4 * step.symbols.len() as u64).sum();
        kept + self.lists.iter().map(|list| 16 + list.len() as u64 * (1 + (moves + states) / 2)).sum::<u64>()
    }

    fn transitions(&self, alphabet: &Alphabet) -> Vec<Transition> {
        let values = |symbol: &Option<i64>| match alphabet.binary_search(symbol) {
            Ok(_) if symbol.is_none() => Digits::up_to(alphabet.len() as u8),
            found => found.map_or(Digits::NONE, |at| Digits::only(at as u8 + 1)),
        };
        let transitions = self.nfa.moves.iter().map(|step| Transition {
            from: step.from,
            to: step.to,
            values: step.symbols.iter().fold(Digits::NONE, |all, symbol| all | values(symbol)),
        });
        let mut transitions = Vec::from_iter(transitions.filter(|transition| !transition.values.is_empty()));
        // Each step that gets a copy would sort it.
        transitions
            .chunk_by_mut(|a, b| a.from == b.from)
            .for_each(|moves| moves.sort_unstable_by_key(|it| it.to));
        transitions
    }

    fn compile(&self, alphabets: &[Alphabet], model: &mut Builder) -> Lowered {
        let Nfa { starts, accepts, .. } = &self.nfa;
        let opening =
            |alphabet| self.transitions(alphabet).into_iter().filter(|step| starts.contains(&step.from));
        match alphabets {
            [only] => {
                let whole = opening(only).filter(|step| accepts.contains(&step.to));
                Lowered::Domain(whole.fold(Digits::NONE, |all, step| all | step.values))
            }
            [first, second] => {
                let mut closing = BTreeMap::<u32, Digits>::new();
                for step in self.transitions(second).into_iter().filter(|step| accepts.contains(&step.to)) {
                    *closing.entry(step.from).or_default() |= step.values;
                }
                let mut seconds = vec![Digits::NONE; first.len().max(second.len())];
                for (values, &next) in
                    opening(first).filter_map(|step| Some((step.values, closing.get(&step.to)?)))
                {
                    values.iter().for_each(|value| seconds[usize::from(value - 1)] |= next);
                }
                Lowered::Pair(model.shared_table(seconds))
            }
            _ => {
                let repeats =
                    |period: &usize| alphabets.iter().zip(&alphabets[*period..]).all(|(a, b)| a == b);
                let period = (1..alphabets.len().min(9)).find(repeats).unwrap_or(alphabets.len());
                let mut known = BTreeMap::new();
                let step =
                    |alphabet| known.entry(alphabet).or_insert_with(|| self.transitions(alphabet)).clone();
                let steps = alphabets[..period].iter().map(step).collect();
                let states = |states: &BTreeSet<u32>| states.iter().copied().collect();
                Lowered::Automaton(model.shared_automaton(Automaton::new(
                    states(starts),
                    steps,
                    states(accepts),
                )))
            }
        }
    }
}

impl Family for Regular {
    fn descriptor(&self) -> &'static Descriptor {
        if self.language == Language::Automaton { &AUTOMATON } else { &REGEX }
    }

    fn cells(&self) -> Vec<Cell> {
        cells_of(self.lists.iter().flatten().flatten())
    }

    fn write(&self, out: &mut Writer) {
        let names = |list: &Vec<Option<Variable>>| {
            Value::from_iter(list.iter().map(|item| item.as_ref().map(Variable::to_string)))
        };
        out.put("along", Value::from_iter(self.lists.iter().map(names)));
        if let Language::Pattern(pattern, _) = &self.language {
            out.put("pattern", pattern.as_str());
        } else {
            self.nfa.members().into_iter().fold(out, |out, (key, value)| out.put(key, value));
        }
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        let mut compiled = BTreeMap::new();
        for list in &self.lists {
            // A break reads the list's first item again, and takes each of its values for a break.
            let Some(first) = list.iter().flatten().next() else { continue };
            let items = list.iter().map(|entry| (entry.as_ref().unwrap_or(first), entry.is_some()));
            let vars: Vec<_> = items.clone().map(|(item, _)| geometry.var(item, model)).collect();
            let range = model.range();
            let alphabet = |(item, is_read): (&Variable, bool)| -> Alphabet {
                item.values(range).into_iter().map(|value| is_read.then_some(value)).collect()
            };
            let kinds: Vec<_> =
                items.clone().map(|(item, is_read)| (item.hidden_values(), is_read)).collect();
            let compile = || self.compile(&Vec::from_iter(items.map(alphabet)), model);
            match compiled.entry(kinds).or_insert_with(compile) {
                Lowered::Domain(values) => model.domain(vars[0], *values),
                Lowered::Pair(table) => model.pair(vars[0], vars[1], table),
                Lowered::Automaton(automaton) => model.automaton(&vars, automaton),
            }
        }
    }

    fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    fn name(&self) -> String {
        named_at(self.noun(), &self.cells())
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let name = |item: &Option<Variable>| item.as_ref().map_or("/".into(), Variable::to_string);
        let lists = in_brackets(self.lists.iter().map(|list| list.iter().map(name).collect()));
        let lists = if self.lists.len() > 1 { format!("each of {lists}") } else { lists };
        let language = match &self.language {
            Language::Automaton => self.nfa.states().to_string(),
            Language::Pattern(pattern, _) => pattern.clone(),
        };
        let mut wording = self.descriptor().wording(&[("lists", &lists), ("language", &language)]);
        if let Some(label) = &self.label {
            wording.sentence = format!("{label}. {}", wording.sentence);
        }
        Some(wording)
    }
}
