//! Words for a supposition that fails within a few moves, each by one clue or one house.

use std::collections::BTreeSet;

use super::{
    Role, StepWriter, breach,
    names::with_verb,
    variant::clue_name,
    writer::{agree, capitalised, number},
};
use crate::{
    grid::Digits,
    logic::{
        Breach, Candidate, lowest,
        reason::{Ending, Move, Source, Story},
        union,
    },
    words::{gather, series},
};

pub(super) fn story(writer: &mut StepWriter, story: &Story) -> String {
    let options = (0..writer.topology.variables()).map(|cell| writer.state.options(cell)).collect();
    let mut teller = Teller { writer, options, asides: Vec::new(), last: None, equals: None };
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
    last: Option<Told>,
    /// If that move was between equal cells: the classes of those, and what it changed. The next such move joins it.
    equals: Option<(Vec<BTreeSet<usize>>, Vec<Change>)>,
}

/// The last move that had words. The next does not repeat its rule or its cause.
struct Told {
    rule: Option<usize>,
    cause: String,
    /// What it changed, if its words start with its cause, so that a move with the same cause can join it.
    changes: Option<Vec<Change>>,
}

/// A variable, what it has lost, and what it has left.
type Change = (usize, Digits, Digits);

impl Teller<'_, '_> {
    /// What is supposed, and what follows.
    fn tell(&mut self, story: &Story) -> (String, String) {
        self.options[story.cell] &= story.digits;
        (self.last, self.equals) = (None, None);
        self.writer.mark([story.cell], story.digits, Role::Supposed);
        let supposed = self.writer.holding(story.cell, self.options[story.cell]);
        let before = self.options.clone();
        let mut moves = Vec::new();
        let (mut is_over, mut ending, mut clash) = (false, story.ending.clone(), None);
        for made in &story.moves {
            if self.is_broken(made.source) {
                (is_over, ending) = (false, Ending::Broken(made.source));
                break;
            }
            clash = clash.or_else(|| self.clash(made));
            let clause = self.make(made, &mut moves);
            is_over =
                clause.is_some() && self.emptied(made).is_some() && !matches!(made.source, Source::Digit(_));
            moves.extend(clause);
        }
        if let (Ending::Broken(Source::Clue(clue)), []) = (&ending, &moves[..])
            && !self.writer.topology.clues().all[*clue].cells.contains(&story.cell)
        {
            moves.extend(self.cleared_from(*clue, &before));
        }
        let last = self.ending(&ending);
        let last = clash
            .filter(|_| matches!(ending, Ending::Empty(_) | Ending::Broken(Source::Digit(_))))
            .unwrap_or(last);
        let last = moves.pop_if(|_| is_over && matches!(ending, Ending::Empty(_))).unwrap_or(last);
        let sequel = match (moves.is_empty(), ending) {
            (true, _) => last,
            (false, Ending::Split { .. }) => format!("{}. Now {last}", moves.join("; ")),
            (false, _) => format!("{}; and {last}", moves.join("; ")),
        };
        (supposed, sequel)
    }

    /// "that puts 1 in both r5c1 and r5c9", if the move is to clear a placed digit from a cell that has no other.
    fn clash(&self, made: &Move) -> Option<String> {
        let Source::Digit(cell) = made.source else { return None };
        let digit = self.options[cell].single()?;
        let &(peer, _) = made.losses.iter().find(|&&(peer, _)| self.options[peer] == Digits::only(digit))?;
        Some(format!("that puts {} in both {}", self.writer.digit(digit), self.writer.all([cell, peer])))
    }

    /// What a clue has lost since `before`. A supposed cell off the clue would otherwise seem to break it from afar.
    fn cleared_from(&self, clue: usize, before: &[Digits]) -> Option<String> {
        let cells = self.writer.topology.clues().all[clue].cells.iter();
        let changes = cells.map(|&cell| (cell, before[cell] - self.options[cell], self.options[cell]));
        let changes: Vec<_> = changes.filter(|change| !change.1.is_empty()).collect();
        Some(self.writer.changes(&changes)?.replace(';', ","))
    }

    /// The moves of one round are found together but told in turn, so a house may have failed before its move comes.
    fn is_broken(&self, source: Source) -> bool {
        let options =
            |house: usize| self.writer.topology.houses[house].cells.iter().map(|&cell| self.options[cell]);
        match source {
            Source::Places { house, digit } => options(house).all(|set| !set.contains(digit)),
            Source::Subset { house, digits } => {
                options(house).filter(|&set| (set - digits).is_empty()).count() > digits.len()
            }
            _ => false,
        }
    }

    fn rule_of(&self, source: Source) -> Option<usize> {
        let Source::Clue(clue) = source else { return None };
        Some(&self.writer.topology.clues().all[clue])
            .filter(|clue| clue.total.is_none())
            .map(|clue| clue.rules[0])
    }

    /// The variable that a move, once made, has left with nothing.
    fn emptied(&self, made: &Move) -> Option<usize> {
        made.losses.iter().map(|loss| loss.0).find(|&cell| self.options[cell].is_empty())
    }

    /// "nothing for r1c1", or "r1c1 neither shaded nor unshaded".
    fn nothing_for(&self, cell: usize) -> String {
        let states = self.writer.state.options(cell).iter();
        let states: Vec<_> =
            states.filter_map(|value| self.writer.hidden_state(cell, Digits::only(value))).collect();
        match &states[..] {
            [(subject, no), (_, yes)] if no.starts_with("not ") => format!("{subject} both {yes} and not"),
            [(subject, one), (_, other)] => {
                let shared = other.find(" the ").and_then(|at| one.strip_suffix(&other[at..]));
                format!("{subject} neither {} nor {other}", shared.unwrap_or(one))
            }
            _ => format!("nothing for {}", self.writer.variable(cell)),
        }
    }

    fn ending(&mut self, ending: &Ending) -> String {
        match *ending {
            Ending::Empty(cell) | Ending::Broken(Source::Digit(cell) | Source::Around(cell)) => {
                self.writer.note_cells([cell]);
                format!("that leaves {}", self.nothing_for(cell))
            }
            Ending::Broken(Source::Places { house, digit }) => {
                format!(
                    "{} has no place for {}",
                    self.writer.house(house, Role::Cover),
                    self.writer.digit(digit)
                )
            }
            Ending::Broken(Source::Subset { house, digits }) => self.subset(house, digits, true),
            Ending::Broken(Source::Clue(clue)) => self.broken(clue),
            Ending::Broken(Source::Claim { clue, house, digit }) => {
                format!(
                    "{} fits only on {}, which cannot take it",
                    self.writer.digit_of(house, digit),
                    self.placed_clue(clue)
                )
            }
            Ending::Broken(Source::Supposed | Source::Twins(_)) => "that cannot be".to_owned(),
            Ending::Split { house, ref cases } => self.split(house, cases),
        }
    }

    /// That a clue cannot be met, and why if that is short to say.
    fn broken(&mut self, clue: usize) -> String {
        let breach =
            Breach::of(self.writer.state, &self.writer.topology.clues().all[clue], |cell| self.options[cell]);
        let names_pair = matches!(&breach, Some(Breach::Cells(cells)) if cells.len() == 2);
        let name = if names_pair { self.clue(clue) } else { self.placed_clue(clue) };
        let reason = breach.and_then(|breach| breach::reason(self.writer, &breach));
        with_verb(&name, "break") + &reason.map(|reason| format!(", since {reason}")).unwrap_or_default()
    }

    fn split(&mut self, house: Option<usize>, cases: &[Story]) -> String {
        let mut text = match house {
            Some(house) => {
                let places = self.writer.any(cases.iter().map(|case| case.cell));
                format!("{} is in {places}", self.writer.digit_of(house, lowest(cases[0].digits)))
            }
            None => self.writer.holding(cases[0].cell, union(cases.iter().map(|case| case.digits))),
        };
        let (before, mut sequels) = (self.options.clone(), Vec::new());
        for case in cases {
            self.options.clone_from(&before);
            gather(&mut sequels, self.tell(case).1, case);
        }
        for (sequel, alike) in sequels {
            let digits = union(alike.iter().map(|case| case.digits & before[case.cell]));
            let supposed = match house {
                Some(_) => format!(
                    "{} is {}",
                    self.writer.any(alike.iter().map(|case| case.cell)),
                    self.writer.any_of(digits)
                ),
                None => self.writer.holding(alike[0].cell, digits),
            };
            let opening = if alike.len() == cases.len() {
                "In each case".to_owned()
            } else {
                format!("If {supposed},")
            };
            text += &format!(". {opening} {sequel}");
        }
        text
    }

    /// There are no words for clearing a digit that has just been placed, or for what only a rule's own workings see.
    /// A move that joins the last one `told` takes that back.
    fn make(&mut self, made: &Move, told: &mut Vec<String>) -> Option<String> {
        let (topology, Move { source, is_free, losses }) = (self.writer.topology, made);
        let (mut equal, mut changes) = (Vec::new(), Vec::new());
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
                Some(format!("{} is in {}", self.writer.digit_of(house, digit), self.writer.any(places)))
            }
            Source::Claim { clue, house, digit } => {
                Some(format!("{} is on {}", self.writer.digit_of(house, digit), self.clue(clue)))
            }
            Source::Twins(id) => {
                let twins = &topology.constraints[id];
                self.writer.note_rule(twins.rule);
                if let Some(earlier) = self.equals.take() {
                    (equal, changes) = earlier;
                    told.pop();
                }
                let joined =
                    equal.extract_if(.., |class| twins.cells.iter().any(|cell| class.contains(cell)));
                let class = joined.flatten().chain(twins.cells.iter().copied()).collect();
                equal.push(class);
                Some(self.equalities(&equal))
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
        for &(cell, lost) in losses {
            let lost = lost & self.options[cell];
            self.options[cell] -= lost;
            self.writer.mark([cell], lost, Role::Off);
            match changes.iter_mut().find(|change| change.0 == cell) {
                Some(change) => *change = (cell, change.1 | lost, self.options[cell]),
                None => changes.extend(Some((cell, lost, self.options[cell])).filter(|_| !lost.is_empty())),
            }
        }
        let (cause, left) = (cause?, self.emptied(made).map(|cell| self.nothing_for(cell)));
        let (rule, last) = (self.rule_of(*source), self.last.take());
        let alike = last.as_ref().filter(|last| last.cause == cause);
        let earlier = alike.and_then(|last| last.changes.as_ref());
        let earlier = earlier.filter(|earlier| left.is_none() && self.is_apart(*source, earlier));
        if let Some(earlier) = earlier {
            told.pop();
            changes.splice(..0, earlier.iter().copied());
        }
        // A semicolon parts the moves.
        let effect = self.writer.changes(&changes).map(|effect| effect.replace(';', ","));
        let mut is_joinable = false;
        let clause = match (source, cause.strip_prefix("by "), left) {
            (Source::Digit(_), ..) => cause.clone(),
            (_, Some(rule), Some(left)) => format!("{} {left}", with_verb(rule, "leave")),
            (_, None, Some(left)) => format!("{cause}, which leaves {left}"),
            (Source::Places { digit, .. }, ..) if losses.iter().all(|loss| !loss.1.contains(*digit)) => {
                cause.clone()
            }
            (_, Some(_), _) if earlier.is_none() && alike.is_some() => {
                let is_same_rule = rule.is_some() && alike.is_some_and(|last| last.rule == rule);
                format!("{} {}", if is_same_rule { "so" } else { "likewise" }, effect?)
            }
            (_, Some(_), _) => {
                is_joinable = true;
                format!("{cause}, {}", effect?)
            }
            _ => format!("{cause}, so {}", effect?),
        };
        self.last = Some(Told { rule, cause, changes: is_joinable.then(|| changes.clone()) });
        self.equals = (!equal.is_empty()).then_some((equal, changes));
        Some(clause)
    }

    /// Whether it is a clue with none of the changed variables, so that its move does not rest on those changes.
    fn is_apart(&self, source: Source, changes: &[Change]) -> bool {
        let Source::Clue(clue) = source else { return false };
        changes.iter().all(|change| !self.writer.topology.clues().all[clue].cells.contains(&change.0))
    }

    /// "r1c1 and r4c5 are equal", or for several classes "r1c1 = r4c5 and r1c2 = r4c4".
    fn equalities(&self, classes: &[BTreeSet<usize>]) -> String {
        if let [only] = classes {
            return format!("{} are equal", self.writer.all(only.iter().copied()));
        }
        let name = |&cell: &usize| self.writer.variable(cell);
        series(classes.iter().map(|class| Vec::from_iter(class.iter().map(name)).join(" = ")), "and")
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

    /// For a clause that names no cell. A pair is otherwise called by its kind alone.
    fn placed_clue(&mut self, clue: usize) -> String {
        let (name, pair) = (self.clue(clue), &self.writer.topology.clues().all[clue]);
        match pair.total.is_none()
            && matches!(pair.cells[..], [_, last] if !self.writer.topology.is_hidden(last))
        {
            true => format!("{name} at {}", self.writer.all(pair.cells.iter().copied())),
            false => name,
        }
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
                // Several digits would read as more houses.
                let lead = agree(hidden.len(), "", "the digits ");
                format!(
                    "in {name}, {lead}{} {fit} only in {}{few}",
                    writer.all_of(hidden),
                    writer.all(others)
                )
            }
        }
    }
}
