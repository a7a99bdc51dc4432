//! Words for a supposition that fails within a few moves, each by one clue or one house.

use super::{
    Role, StepWriter,
    variant::clue_name,
    writer::{agree, capitalised, number},
};
use crate::{
    grid::Digits,
    logic::{
        Candidate,
        reason::{Ending, Move, Source, Story},
    },
    words::series,
};

pub(super) fn story(writer: &mut StepWriter, story: &Story) -> String {
    let options = (0..writer.topology.variables()).map(|cell| writer.state.options(cell)).collect();
    let mut teller = Teller { writer, options, asides: Vec::new() };
    let (supposed, sequel) = teller.tell(story);
    let asides = teller.asides.concat();
    format!("Suppose {supposed}. Then {sequel}. So {}.{asides}", writer.conclusion())
}

struct Teller<'a, 'b> {
    writer: &'a mut StepWriter<'b>,
    /// As the moves so far leave them.
    options: Vec<Digits>,
    /// How the totals that it uses follow from their houses.
    asides: Vec<String>,
}

impl Teller<'_, '_> {
    /// What is supposed, and what follows.
    fn tell(&mut self, story: &Story) -> (String, String) {
        self.options[story.cell] &= story.digits;
        self.writer.mark([story.cell], story.digits, Role::Supposed);
        let supposed = self.writer.holding(story.cell, self.options[story.cell]);
        let moves: Vec<_> = story.moves.iter().filter_map(|made| self.make(made)).collect();
        let ending = self.ending(&story.ending);
        let sequel = match (moves.is_empty(), &story.ending) {
            (true, _) => ending,
            (false, Ending::Split { .. }) => format!("{}. Now {ending}", moves.join("; ")),
            (false, _) => format!("{}; and {ending}", moves.join("; ")),
        };
        (supposed, sequel)
    }

    fn ending(&mut self, ending: &Ending) -> String {
        match *ending {
            Ending::Empty(cell) | Ending::Broken(Source::Digit(cell) | Source::Around(cell)) => {
                self.writer.note_cells([cell]);
                format!("nothing is left for {}", self.writer.variable(cell))
            }
            Ending::Broken(Source::Places { house, digit }) => {
                format!(
                    "{} has no place for {}",
                    self.writer.house(house, Role::Cover),
                    self.writer.digit(digit)
                )
            }
            Ending::Broken(Source::Subset { house, digits }) => self.subset(house, digits, true),
            Ending::Broken(Source::Clue(clue)) => format!("{} cannot be met", self.clue(clue)),
            Ending::Broken(Source::Supposed) => "that cannot be".to_owned(),
            Ending::Split { house, ref cases } => self.split(house, cases),
        }
    }

    fn split(&mut self, house: Option<usize>, cases: &[Story]) -> String {
        let mut text = match house {
            Some(house) => {
                let (digit, places) = (
                    self.writer.any_of(cases[0].digits),
                    self.writer.any(cases.iter().map(|case| case.cell)),
                );
                format!("{} has its {digit} in {places}", self.writer.house(house, Role::Pattern))
            }
            None => self
                .writer
                .holding(cases[0].cell, cases.iter().fold(Digits::NONE, |all, case| all | case.digits)),
        };
        let before = self.options.clone();
        for case in cases {
            self.options.clone_from(&before);
            let (supposed, sequel) = self.tell(case);
            text += &format!(". If {supposed}, {sequel}");
        }
        text
    }

    /// There are no words for clearing a digit that has just been placed, or for what only a rule's own workings see.
    fn make(&mut self, Move { source, is_free, losses }: &Move) -> Option<String> {
        let topology = self.writer.topology;
        let cause = match *source {
            Source::Supposed => None,
            Source::Digit(cell) => {
                self.draw_placed(cell, losses);
                Some(self.writer.holding(cell, self.options[cell])).filter(|_| !is_free)
            }
            Source::Places { house, digit } => {
                let places = self.writer.state.places_in(house, digit);
                let places: Vec<_> = places.filter(|&cell| self.options[cell].contains(digit)).collect();
                self.writer.mark(places.iter().copied(), Digits::only(digit), Role::On);
                let (house, digit) = (self.writer.house(house, Role::Pattern), self.writer.digit(digit));
                Some(format!("{house} has its {digit} in {}", self.writer.any(places)))
            }
            Source::Subset { house, digits } => Some(self.subset(house, digits, false)),
            Source::Clue(clue) => {
                let beyond =
                    losses.iter().filter(|(cell, _)| !topology.clues().all[clue].cells.contains(cell));
                Some(match beyond.fold(Digits::NONE, |all, loss| all | loss.1) {
                    Digits::NONE => format!("by {}", self.clue(clue)),
                    needed => format!("{} must hold {}", self.clue(clue), self.writer.all_of(needed)),
                })
            }
            Source::Around(cell) => {
                let pairs = topology.clues().around[cell].iter().map(|&pair| &topology.constraints[pair]);
                let used = pairs.filter(|pair| losses.iter().any(|(other, _)| pair.cells.contains(other)));
                let mut names: Vec<_> = used.map(|pair| self.writer.rule(pair.rule)).collect();
                names.dedup();
                Some(format!("by {}", series(names, "and")))
            }
        };
        let mut changes: Vec<(usize, Digits, Digits)> = Vec::new();
        for &(cell, lost) in losses {
            let lost = lost & self.options[cell];
            self.options[cell] -= lost;
            self.writer.mark([cell], lost, Role::Off);
            match changes.iter_mut().find(|change| change.0 == cell) {
                Some(change) => *change = (cell, change.1 | lost, self.options[cell]),
                None => changes.extend(Some((cell, lost, self.options[cell])).filter(|_| !lost.is_empty())),
            }
        }
        let (cause, effect) = (cause?, self.writer.changes(&changes));
        match source {
            Source::Digit(_) => Some(cause),
            Source::Places { digit, .. } if losses.iter().all(|loss| !loss.1.contains(*digit)) => Some(cause),
            _ if cause.starts_with("by ") => Some(format!("{cause}, {}", effect?)),
            _ => Some(format!("{cause}, so {}", effect?)),
        }
    }

    fn draw_placed(&mut self, cell: usize, losses: &[(usize, Digits)]) {
        let Some(digit) = self.options[cell].single() else { return };
        self.writer.mark_one(Candidate { cell, digit }, Role::On);
        for &(peer, _) in losses {
            self.writer.link_candidates(Candidate { cell, digit }, Candidate { cell: peer, digit }, false);
            self.writer.note_sight([cell], [peer]);
        }
    }

    fn clue(&mut self, clue: usize) -> String {
        let (name, aside) = clue_name(self.writer, &self.writer.topology.clues().all[clue]);
        self.asides.extend(
            aside
                .map(|aside| format!(" ({})", capitalised(aside)))
                .filter(|aside| !self.asides.contains(aside)),
        );
        name
    }

    /// As a naked subset or as the hidden one that goes with it, whichever has fewer cells.
    fn subset(&mut self, house: usize, digits: Digits, is_broken: bool) -> String {
        let (state, name) = (self.writer.state, self.writer.house(house, Role::Pattern));
        let cells = self.writer.topology.houses[house].set.iter().filter(|&cell| state.value(cell) == 0);
        let (within, others): (Vec<_>, Vec<_>) =
            cells.partition(|&cell| (self.options[cell] - digits).is_empty());
        let (naked, hidden) = (digits & state.missing(house), state.missing(house) - digits);
        let writer = &*self.writer;
        match (within.len() <= others.len() + 1 || others.is_empty(), is_broken) {
            (true, false) => {
                let uses = agree(within.len(), "uses", "use");
                format!("{} {uses} up {} in {name}", writer.all(within), writer.all_of(naked))
            }
            (true, true) => {
                let count = number(within.len());
                format!(
                    "{count} cells of {name} ({}) have only {} between them",
                    writer.all(within),
                    writer.all_of(naked)
                )
            }
            (false, _) => {
                let (fit, few) =
                    (agree(hidden.len(), "fits", "fit"), if is_broken { ", too few cells" } else { "" });
                format!("in {name}, {} {fit} only in {}{few}", writer.all_of(hidden), writer.all(others))
            }
        }
    }
}
