//! Turns the logic's steps into sentences and evidence.
//!
//! A [`Narrator`] replays steps. For each, one function per kind of [`Reason`] writes the sentence, and notes
//! on a [`StepWriter`] what a drawing should highlight.

mod basics;
mod breach;
mod chains;
mod colouring;
mod conclusions;
mod example;
mod hidden;
mod hint;
mod lemmas;
mod names;
mod patterns;
mod practice;
mod ranges;
mod recollection;
mod refutation;
mod step;
mod story;
mod summary;
mod thread;
mod titles;
mod uniqueness;
mod variant;
mod writer;

use std::collections::BTreeMap;

pub use example::Example;
pub use hint::Hint;
use recollection::Recollection;
pub use step::{Area, Deduction, Link, Mark, Node, Role, Step};
pub use summary::{Explanation, Summary};
use thread::{Draft, Outline, Thread};
use writer::StepWriter;

use crate::{
    document::Document,
    logic,
    logic::{Candidate, Premise, Reason, State},
};

pub(crate) struct Narrator<'a> {
    document: &'a Document,
    state: State<'a>,
    /// The number of the step that removed each candidate.
    removed_by: BTreeMap<Candidate, usize>,
    names: names::Names,
    said: Recollection,
    thread: Thread,
    told: usize,
}

impl<'a> Narrator<'a> {
    pub fn new(document: &'a Document, state: State<'a>) -> Self {
        let names = names::names(document, state.topology);
        let (said, thread) = Default::default();
        Self { document, state, removed_by: BTreeMap::new(), names, said, thread, told: 0 }
    }

    /// Numbers its steps on from those that another narrator told, and cites them.
    pub fn following<'s>(mut self, earlier: impl Iterator<Item = &'s Step>) -> Self {
        let board = &self.document.board;
        for step in earlier {
            let removed = step.eliminations.iter().filter_map(|&Deduction { cell, digit, .. }| {
                Some((Candidate { cell: board.position(cell), digit: board.range().index(digit)? }, step.n))
            });
            self.removed_by.extend(removed);
            self.told = step.n;
        }
        self
    }

    /// Is brief about what another narrator, of fewer rules, has spelled out.
    pub fn recalling(self, earlier: Option<Self>) -> Self {
        Self { said: earlier.map(|earlier| earlier.said.in_general()).unwrap_or_default(), ..self }
    }

    /// Words steps that follow one from another. Neighbours with one reason become one.
    pub fn tell(mut self, steps: &[logic::Step]) -> Vec<Step> {
        let mut told = Vec::new();
        for step in steps {
            let new = self.tell_one(step, told.last_mut());
            told.extend(new);
        }
        told
    }

    /// As [`tell`](Self::tell), with the position before each step.
    pub fn illustrate(&mut self, steps: &[logic::Step]) -> Vec<Example> {
        let mut told = Vec::<Example>::new();
        for step in steps {
            let before = self.state.clone();
            let new = self.tell_one(step, told.last_mut().map(|last| &mut last.step));
            told.extend(new.map(|new| Example::at(&before, new)));
        }
        told
    }

    /// Makes a step. It has no words of its own if it joins the `last`, or narrows only the nameless variables within
    /// a rule.
    fn tell_one(&mut self, step: &logic::Step, last: Option<&mut Step>) -> Option<Step> {
        let is_named = |lost: &Candidate| {
            !self.state.topology.is_hidden(lost.cell) || self.names.contains_key(&lost.cell)
        };
        let mut told = None;
        if step.placement.is_some() || step.eliminations.iter().any(is_named) {
            let mut said = std::mem::take(&mut self.said);
            let draft = self.write(step, &mut said);
            self.said = said;
            told = self.thread.follow(last, step, draft);
            self.told -= usize::from(told.is_none());
        }
        self.removed_by.extend(step.eliminations.iter().map(|&candidate| (candidate, self.told)));
        self.state.apply(step);
        told
    }

    /// Words a step in full, without making it.
    pub fn word(&mut self, step: &logic::Step) -> Step {
        self.write(step, &mut Recollection::default()).step
    }

    fn write(&mut self, step: &logic::Step, said: &mut Recollection) -> Draft {
        self.told += 1;
        let mut writer = StepWriter::new(self, said, step);
        for premise in &step.premises {
            if let Premise::Rule(rule) = premise {
                writer.note_rule(*rule);
            }
        }
        let text = sentence(&mut writer);
        let (conclusion, joint_conclusion) = if step.placement.is_some() {
            Default::default()
        } else {
            let mut joint = [&self.thread.lost[..], &step.eliminations].concat();
            joint.sort_unstable();
            (writer.conclusion(), writer.conclusion_of(&joint))
        };
        let outline = Outline::of(writer.topology, step, &text);
        Draft { step: writer.finish(text), conclusion, joint_conclusion, outline }
    }
}

fn sentence(writer: &mut StepWriter) -> String {
    match &writer.step.reason {
        Reason::FullHouse { house } => basics::full_house(writer, *house),
        Reason::HiddenSingle { house } => basics::hidden_single(writer, *house),
        Reason::NakedSingle => basics::naked_single(writer),
        Reason::Locked { house, digit } => basics::locked(writer, *house, *digit),
        Reason::NakedSubset { cells, digits } => basics::naked_subset(writer, cells, *digits),
        Reason::Clique { cells, digits } => basics::clique(writer, cells, *digits),
        Reason::HiddenSubset { house, cells, digits } => {
            basics::hidden_subset(writer, *house, cells, *digits)
        }
        Reason::Variant(argument) => variant::argument(writer, argument),
        Reason::Fish(fish) => patterns::fish(writer, fish),
        Reason::Templates { digit, overlaid } => patterns::templates(writer, *digit, *overlaid),
        Reason::Wing { cells, digit } => patterns::wing(writer, cells, *digit),
        Reason::Fireworks { houses, cells, digits } => patterns::fireworks(writer, *houses, *cells, *digits),
        Reason::SueDeCoq { core, arms } => patterns::sue_de_coq(writer, core, arms),
        Reason::Blossom { stem, petals } => patterns::blossom(writer, *stem, petals),
        Reason::Chain(chain) => chains::chain(writer, chain),
        Reason::Colouring { clusters, finding } => colouring::colouring(writer, clusters, finding),
        Reason::EqualDigits { start, visits } => colouring::equal_digits(writer, *start, visits),
        Reason::Rectangle { rectangle, escape } => uniqueness::rectangle(writer, rectangle, escape),
        Reason::Grave => uniqueness::grave(writer),
        Reason::Symmetry { motion, partners } => uniqueness::symmetry(writer, *motion, partners),
        Reason::EitherWay { house, cases } => refutation::either_way(writer, *house, cases),
        Reason::Refutation(proof) => refutation::refutation(writer, proof),
        Reason::Story(story) => story::story(writer, story),
        Reason::Trial { shortest, branches } => refutation::trial(writer, shortest.as_ref(), *branches),
    }
}
