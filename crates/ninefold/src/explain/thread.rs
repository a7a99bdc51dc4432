//! Tells deductions that follow one another for one reason as one step, and without saying the reason twice.

use super::{
    Role, Step,
    lemmas::words,
    writer::{capitalised, ends_unquoted},
};
use crate::{
    grid::Cell,
    logic::{
        self, Band, Candidate, ConstraintKind, Reason, Topology,
        reason::{Argument, Finding},
    },
};

/// The fewest words that a step of its own saves by not repeating an argument, and the most words of a step that takes
/// in further deductions. By hand, for readability.
const FEWEST_SAVED: usize = 12;
const MOST_WORDS: usize = 90;

/// A deduction in words, as if it stood alone.
pub(super) struct Draft {
    pub step: Step,
    /// Its eliminations as a clause.
    pub conclusion: String,
    /// The same, together with those that the [`Thread`] has [`lost`](Thread::lost).
    pub joint_conclusion: String,
    pub outline: Option<Outline>,
}

/// The last deduction, unless it placed a digit.
#[derive(Default)]
pub(super) struct Thread {
    /// The eliminations that the last step's closing clause names.
    pub lost: Vec<Candidate>,
    closing: String,
    /// Whether that clause follows "In the same way".
    is_echo: bool,
    text: String,
    /// The text without its conclusion.
    argument: String,
    shape: Shape,
    outline: Option<Outline>,
}

/// The words of a deduction by one clue, apart from its cells. The same deduction by another clue has them too.
#[derive(PartialEq)]
pub(super) struct Outline(Vec<String>);

impl Outline {
    pub fn of(topology: &Topology, made: &logic::Step, text: &str) -> Option<Self> {
        let Reason::Variant(Argument::OnConstraint { id, finding }) = &made.reason else { return None };
        // Equal cells pass on any digits alike.
        if matches!(finding, Finding::NoPartner { .. })
            && topology.of_kind(ConstraintKind::Twins).any(|twins| twins == *id)
        {
            return Some(Self(Vec::new()));
        }
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        Some(Self(
            words.map(|word| if word.parse::<Cell>().is_ok() { "" } else { word }.to_owned()).collect(),
        ))
    }
}

/// What two deductions share if one goes the same way as the other.
#[derive(Default, PartialEq)]
enum Shape {
    #[default]
    None,
    /// It is the same on any line.
    Squeeze,
    /// The rules, and the words apart from digits, the places of rules and the supposed cell.
    Words(Vec<usize>, Vec<String>),
}

impl Shape {
    fn of(made: &logic::Step, step: &Step, argument: &str) -> Self {
        if let Reason::Variant(Argument::OnConstraint { finding: Finding::Squeeze, .. }) = made.reason {
            return Self::Squeeze;
        }
        // An aside is given once.
        let argument = argument.split_once(". (").map_or(argument, |(before, _)| before);
        let supposed = step.candidates.iter().find(|mark| mark.role == Role::Supposed);
        let argument =
            supposed.map_or(argument.to_owned(), |mark| argument.replacen(&mark.cell.to_string(), "", 1));
        let is_digit = |word: &str| word.trim_end_matches('s').chars().all(|letter| !letter.is_alphabetic());
        let is_word =
            |word: &&str| word.ends_with("'s") || !is_digit(word) && !matches!(*word, "or" | "and" | "to");
        let mut wording: Vec<_> =
            argument.split([' ', ',', '.', ':', ';', '(', ')', '×']).filter(is_word).collect();
        // A rule loses its place once it is familiar.
        while let Some(at) =
            wording.windows(2).position(|two| two[0] == "at" && two[1].parse::<Cell>().is_ok())
        {
            wording.drain(at..at + 2);
        }
        // The same moves by the same clues are one story, whichever of their cells play the parts.
        if matches!(made.reason, Reason::Story(_)) && !step.rules.is_empty() {
            wording.retain(|word| word.parse::<Cell>().is_err() && !matches!(*word, "from" | "line"));
        }
        Self::Words(step.rules.clone(), wording.into_iter().map(str::to_owned).collect())
    }
}

impl Thread {
    /// Adds a deduction to the `last` step if it has the same reason, or else returns it as a step of its own. An
    /// argument that is left out is kept as a lemma.
    pub fn follow(&mut self, last: Option<&mut Step>, made: &logic::Step, draft: Draft) -> Option<Step> {
        let (Draft { mut step, conclusion, joint_conclusion, outline }, before) =
            (draft, std::mem::take(self));
        if made.placement.is_some() {
            return Some(step);
        }
        let argument = step.text.replace(&conclusion, "");
        let (shape, text) = (Shape::of(made, &step, &argument), step.text.clone());
        *self = Self {
            lost: made.eliminations.clone(),
            closing: conclusion,
            is_echo: false,
            text,
            argument,
            shape,
            outline,
        };
        // The summary counts the Extreme steps, and each classic pattern or colouring needs a drawing of its own.
        let is_drawn = step.rules.is_empty() || matches!(made.reason, Reason::Variant(Argument::Letters(_)));
        let may_join = step.technique.band() < Band::Extreme && !is_drawn && !before.lost.is_empty();
        let last = last.filter(|last| may_join && last.technique == step.technique);
        let is_alike = self.shape == before.shape || self.outline.is_some() && self.outline == before.outline;
        let is_same = self.argument == before.argument && self.text.matches(&self.closing).count() == 1;
        let echo = format!("In the same way, {}.", self.closing);
        let joins_conclusion = is_same || is_alike && before.is_echo;
        let extended = last.as_deref().and_then(|last| {
            if joins_conclusion {
                let (start, end) = last.text.rsplit_once(&before.closing)?;
                Some(format!("{start}{joint_conclusion}{end}"))
            } else if is_alike {
                Some(format!("{} {echo}", last.text))
            } else {
                let goes_on = matches!(made.reason, Reason::Variant(_))
                    && !before.is_echo
                    && step.rules == last.rules
                    && step.cells.iter().any(|cell| last.cells.contains(cell));
                goes_on.then(|| format!("{} {}", last.text, without_opening(&step.text, &before.text)))
            }
        });
        let Some((last, text)) = last.zip(extended.filter(|text| words(text) <= MOST_WORDS)) else {
            if self.shape == before.shape && words(&self.argument) >= FEWEST_SAVED {
                self.is_echo = true;
                step.lemmas.push(std::mem::replace(&mut step.text, echo));
            }
            return Some(step);
        };
        self.is_echo = if is_same { before.is_echo } else { is_alike };
        if joins_conclusion {
            self.lost.extend(before.lost);
            self.closing = joint_conclusion;
        }
        step.lemmas.extend(self.is_echo.then(|| self.text.clone()));
        last.text = text;
        absorb(last, step);
        None
    }
}

/// The text without the sentences, or the name of the clue, that open the `earlier` one too.
fn without_opening(text: &str, earlier: &str) -> String {
    let pairs = text.split_inclusive(". ").zip(earlier.split_inclusive(". "));
    let shared: usize = pairs.take_while(|(own, other)| own == other).map(|(own, _)| own.len()).sum();
    let is_named = |name| earlier.split_inclusive(". ").any(|sentence| opening_name(sentence) == Some(name));
    let name = opening_name(text).filter(|&name| shared == 0 && is_named(name));
    match name.map(|name| &text[name.len()..]) {
        None => capitalised(text[shared..].to_owned()),
        Some(rest) => {
            rest.strip_prefix(": ").map_or(format!("It{rest}"), |rest| capitalised(rest.to_owned()))
        }
    }
}

/// The name with which the brief statement of a clue starts.
fn opening_name(text: &str) -> Option<&str> {
    let ends =
        [": ", ". ", " leaves ", " gives ", " can be only "].iter().flat_map(|end| text.match_indices(end));
    let (end, mark) = ends.filter(|&(at, _)| ends_unquoted(&text[..at])).min()?;
    (text.starts_with("The ") && mark != ". ").then(|| &text[..end])
}

/// Adds the conclusions and evidence of a later step. A second chain or supposition would muddle the drawing.
fn absorb(step: &mut Step, later: Step) {
    unite(&mut step.eliminations, later.eliminations);
    unite(&mut step.cells, later.cells);
    unite(&mut step.rules, later.rules);
    step.lemmas.extend(later.lemmas);
    if later.links.is_empty() && later.candidates.iter().all(|mark| mark.role != Role::Supposed) {
        step.candidates.extend(later.candidates);
        step.candidates.sort_by_key(|mark| (mark.cell, mark.digit));
        step.candidates.dedup_by_key(|mark| (mark.cell, mark.digit));
        for house in later.houses {
            if step.houses.iter().all(|known| known.name != house.name) {
                step.houses.push(house);
            }
        }
    }
}

fn unite<T: Ord>(list: &mut Vec<T>, more: Vec<T>) {
    list.extend(more);
    list.sort_unstable();
    list.dedup();
}
