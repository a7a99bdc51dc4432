//! The names and phrases that sentences are made of, and the evidence gathered while writing one.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Area, Deduction, Link, Mark, Node, Role, Step,
    names::{Names, short_names},
    ranges::cell_series,
    recollection::{Letters, Recollection},
    titles::{gloss, title, without_place},
};
use crate::{
    document::Document,
    grid::{Cell, Digits},
    logic,
    logic::{Candidate, CellSet, Constraint, Sight, State, Topology},
    model::HouseKind,
    rules::{General, Rule, house_noun},
    words::series,
};

pub(super) struct StepWriter<'a> {
    pub document: &'a Document,
    pub topology: &'a Topology,
    /// The position just before the step.
    pub state: &'a State<'a>,
    pub step: &'a logic::Step,
    n: usize,
    pub names: &'a Names,
    pub lemmas: Vec<String>,
    pub letters: BTreeMap<char, CellSet>,
    said: &'a mut Recollection,
    removed_by: &'a BTreeMap<Candidate, usize>,
    cells: BTreeSet<usize>,
    marks: BTreeMap<Candidate, Role>,
    links: Vec<Link>,
    houses: Vec<(usize, Role)>,
    rules: BTreeSet<usize>,
    /// The variant rules by which cells of the pattern see each other, each with an example.
    sights: BTreeMap<usize, (usize, usize)>,
}

impl<'a> StepWriter<'a> {
    pub fn new(
        super::Narrator { document, state, removed_by, names, told, .. }: &'a super::Narrator<'a>,
        said: &'a mut Recollection,
        step: &'a logic::Step,
    ) -> Self {
        Self {
            document,
            topology: state.topology,
            state,
            step,
            n: *told,
            names,
            lemmas: Vec::new(),
            letters: BTreeMap::new(),
            said,
            removed_by,
            cells: BTreeSet::new(),
            marks: BTreeMap::new(),
            links: Vec::new(),
            houses: Vec::new(),
            rules: BTreeSet::new(),
            sights: BTreeMap::new(),
        }
    }

    pub fn cell(&self, cell: usize) -> Cell {
        self.topology.board.cell_at(cell)
    }

    /// The digit that the logic knows by this index. No index may reach a sentence or a step by another way.
    pub fn digit(&self, index: u8) -> u8 {
        self.topology.board.range().digit(index)
    }

    /// The digits of a set, rising.
    pub fn digits(&self, set: Digits) -> impl Iterator<Item = u8> + Clone + use<> {
        self.topology.board.range().digits_of(set)
    }

    /// What cells with these weights add up to, when their indexes add up to `of_indexes`.
    pub fn total(&self, of_indexes: i64, weights: impl IntoIterator<Item = i64>) -> i64 {
        of_indexes + self.topology.board.range().offset() * weights.into_iter().sum::<i64>()
    }

    /// Whether the explanation has spelled this out before, and so can be brief about it. From now on it has.
    pub fn is_familiar(&mut self, what: impl Into<String>) -> bool {
        !self.said.reasons.insert(what.into())
    }

    /// Lets later steps cite this one's letters.
    pub fn remember_letters(&mut self) {
        self.said.letters.push((self.n, self.letters.clone()));
    }

    pub fn earlier_letters(&self) -> &[Letters] {
        &self.said.letters
    }

    /// "r1c1, r1c2 and r1c3".
    pub fn all(&self, cells: impl IntoIterator<Item = usize>) -> String {
        cell_series(&Vec::from_iter(cells.into_iter().map(|cell| self.cell(cell))), "and")
    }

    /// "r1c1, r1c2 or r1c3".
    pub fn any(&self, cells: impl IntoIterator<Item = usize>) -> String {
        cell_series(&Vec::from_iter(cells.into_iter().map(|cell| self.cell(cell))), "or")
    }

    /// Names a house, and highlights it.
    pub fn house(&mut self, house: usize, role: Role) -> String {
        if self.houses.iter().all(|&(known, _)| known != house) {
            self.houses.push((house, role));
        }
        self.house_name(house)
    }

    /// Names a house without highlighting it.
    pub fn house_name(&mut self, house: usize) -> String {
        let (board, house) = (&self.topology.board, &self.topology.houses[house]);
        let Some(kind) = house.kind else { return self.rule(house.rule) };
        let cells = || house.set.iter().map(|cell| board.cell_at(cell));
        let (first, last) =
            (self.cell(house.set.first().unwrap_or(0)), self.cell(house.set.iter().last().unwrap_or(0)));
        let (height, width) = (last.row() - first.row() + 1, (last.col() + 1).saturating_sub(first.col()));
        let is_block = usize::from(height) * usize::from(width) == house.cells.len()
            && cells().all(|cell| (first.col()..=last.col()).contains(&cell.col()));
        let is_one_grid = [board.rows(), board.cols()] == [u16::from(board.digits()); 2];
        match kind {
            HouseKind::Row if is_block && height == 1 && is_one_grid => format!("row {}", first.row()),
            HouseKind::Column if is_block && width == 1 && is_one_grid => format!("column {}", first.col()),
            HouseKind::Box
                if is_block && is_one_grid && (first.row() - 1) % height + (first.col() - 1) % width == 0 =>
            {
                format!("box {}", first.row() - 1 + (first.col() - 1) / width + 1)
            }
            HouseKind::Row | HouseKind::Column => format!("{} {first}-{last}", house_noun(kind)),
            HouseKind::Box => format!("the box at {first}"),
        }
    }

    /// "box 3's 8", or "the 8 of the diagonal". It highlights the house.
    pub fn digit_of(&mut self, house: usize, index: u8) -> String {
        let (house, digit) = (self.house(house, Role::Pattern), self.digit(index));
        if house.starts_with("the ") {
            format!("the {digit} of {house}")
        } else {
            format!("{house}'s {digit}")
        }
    }

    /// Names a rule, in short if an earlier step has used one like it, and records that the step uses it.
    pub fn rule(&mut self, rule: usize) -> String {
        self.note_rule(rule);
        let name = title(self.document, &self.document.rules[rule]);
        if !self.said.nouns.contains(without_place(&name)) {
            return name;
        } else if self.said.short_names.is_empty() {
            self.said.short_names = short_names(self.document);
        }
        self.said.short_names[rule].clone()
    }

    /// As [`rule`](Self::rule), but a rule that lists many circles or houses is placed by this constraint of it.
    pub fn part_of_rule(&mut self, constraint: &Constraint) -> String {
        let (name, topology) = (self.rule(constraint.rule), self.topology);
        let places: Vec<_> = constraint.cells.iter().filter_map(|&cell| self.position_of(cell)).collect();
        let read = Vec::from_iter(constraint.cells.iter().filter(|&&cell| !topology.is_hidden(cell)));
        let place = match (&self.document.rules[constraint.rule], &read[..]) {
            (rule @ Rule::DivisionClue(_), &[&cell]) => {
                return format!("the {} at {}", rule.descriptor().noun, self.cell(cell));
            }
            (Rule::General(General::Regular(rule)), _) if rule.lists.len() > 1 => {
                places.first().map(|&cell| format!("at {}", self.cell(cell)))
            }
            (Rule::Custom(_), _) if BTreeSet::from_iter(&places).len() == topology.digits() => {
                let house =
                    topology.houses_holding(&places).find(|&house| topology.houses[house].kind.is_some());
                house.map(|house| format!("in {}", self.house_name(house)))
            }
            _ => None,
        };
        place.map_or_else(|| name.clone(), |place| format!("{} {place}", without_place(&name)))
    }

    /// Names a constraint, and records that the step uses it.
    pub fn constraint(&mut self, constraint: usize) -> String {
        let constraint = &self.topology.constraints[constraint];
        self.note_cells(constraint.cells.iter().copied());
        self.part_of_rule(constraint)
    }

    pub fn note_rule(&mut self, rule: usize) {
        self.rules.insert(rule);
    }

    pub fn note_cells(&mut self, cells: impl IntoIterator<Item = usize>) {
        let positions: Vec<_> = cells.into_iter().filter_map(|cell| self.position_of(cell)).collect();
        self.cells.extend(positions);
    }

    /// Highlights those of `digits` that the cells have or hold. A candidate keeps its first role.
    pub fn mark(&mut self, cells: impl IntoIterator<Item = usize>, digits: Digits, role: Role) {
        for cell in cells {
            if self.topology.is_hidden(cell) {
                self.note_cells([cell]);
                continue;
            }
            for digit in (self.state.options(cell) & digits).iter() {
                self.marks.entry(Candidate { cell, digit }).or_insert(role);
                self.cells.insert(cell);
            }
        }
    }

    pub fn mark_one(&mut self, Candidate { cell, digit }: Candidate, role: Role) {
        self.mark([cell], Digits::only(digit), role);
    }

    pub fn link(&mut self, from: (u8, &[usize]), to: (u8, &[usize]), strong: bool) {
        let node = |(digit, cells): (u8, &[usize])| Node {
            digit: self.digit(digit),
            cells: cells.iter().map(|&cell| self.cell(cell)).collect(),
        };
        self.links.push(Link { from: node(from), to: node(to), strong });
    }

    pub fn link_candidates(&mut self, from: Candidate, to: Candidate, strong: bool) {
        self.link((from.digit, &[from.cell]), (to.digit, &[to.cell]), strong);
    }

    /// Records that cells see each other. Where no row, column or box shows it, the text ends with the reason.
    pub fn note_sight(
        &mut self,
        cells: impl IntoIterator<Item = usize>,
        others: impl IntoIterator<Item = usize> + Clone,
    ) {
        for (cell, other) in
            cells.into_iter().flat_map(|cell| others.clone().into_iter().map(move |other| (cell, other)))
        {
            let rule = match self.topology.sight(cell, other).filter(|_| cell != other) {
                Some(Sight::House(house)) if self.topology.houses[house].kind.is_none() => {
                    self.topology.houses[house].rule
                }
                Some(Sight::Rule(rule)) => rule,
                Some(Sight::House(_)) | None => continue,
            };
            self.sights.entry(rule).or_insert((cell, other));
        }
    }

    /// A placed digit that rules the candidate out, by a row, column or box if possible.
    pub fn blocker(&self, Candidate { cell, digit }: Candidate) -> Option<usize> {
        let blockers = self.topology.peers[cell].iter().filter(|&peer| self.state.value(peer) == digit);
        blockers.min_by_key(|&peer| self.topology.houses_holding(&[cell, peer]).next().unwrap_or(usize::MAX))
    }

    /// What removed candidates that no placed digit rules out: "step 3", "steps 3 and 7" or "the pencil marks".
    pub fn removers(&self, candidates: impl IntoIterator<Item = Candidate>) -> String {
        let steps: BTreeSet<_> =
            candidates.into_iter().map(|candidate| self.removed_by.get(&candidate)).collect();
        let numbers: Vec<_> = steps.iter().flatten().collect();
        let numbered = (!numbers.is_empty())
            .then(|| format!("{} {}", agree(numbers.len(), "step", "steps"), series(numbers, "and")));
        series(
            numbered.into_iter().chain(steps.contains(&None).then(|| "the pencil marks".to_owned())),
            "and",
        )
    }

    /// The number of the last step that removed one of the candidates, unless that is the step just before.
    pub fn last_remover(&self, candidates: &[Candidate]) -> Option<usize> {
        let last = candidates.iter().filter_map(|candidate| self.removed_by.get(candidate)).max();
        last.copied().filter(|&last| last + 1 < self.n)
    }

    /// The step's placement. Only for the reasons that have one.
    pub fn placed(&self) -> Candidate {
        self.step.placement.unwrap_or_else(|| self.step.eliminations[0])
    }

    /// The cells that lose a candidate.
    pub fn targets(&self) -> Vec<usize> {
        let mut cells: Vec<_> = self.step.eliminations.iter().map(|candidate| candidate.cell).collect();
        cells.dedup();
        cells.retain(|&cell| !self.topology.is_hidden(cell));
        cells
    }

    /// "r1c1 sees both, so it cannot be 7", where `what` is "both" and stands for the cells `seen`.
    pub fn because_they_see(&mut self, what: &str, seen: impl IntoIterator<Item = usize> + Clone) -> String {
        let targets = self.targets();
        self.note_sight(targets.iter().copied(), seen);
        let digits = self.step.eliminations.iter().map(|candidate| candidate.digit).collect();
        let (see, they) = agree(targets.len(), ("sees", "it"), ("see", "they"));
        format!("{} {see} {what}, so {they} cannot be {}", self.all(targets), self.any_of(digits))
    }

    pub fn finish(mut self, mut text: String) -> Step {
        let mut sights = Vec::new();
        for (rule, (cell, other)) in std::mem::take(&mut self.sights) {
            let name = self.rule(rule);
            if !self.is_familiar(format!("sight {rule}")) {
                sights.push(format!("{} sees {} through {name}", self.cell(cell), self.cell(other)));
            }
        }
        if !sights.is_empty() {
            text += &format!(" ({}.)", clauses(sights));
        }
        let glosses =
            Vec::from_iter(self.rules.iter().filter_map(|&rule| gloss(&self.document.rules[rule], &text)));
        let news = glosses.into_iter().filter(|gloss| !self.is_familiar(gloss));
        let text = Vec::from_iter(news.chain([text])).join(" ");
        let text = self.within_bounds(text);
        let (step, topology) = (self.step, self.topology);
        let (hidden, eliminations): (Vec<&Candidate>, Vec<_>) =
            step.eliminations.iter().partition(|lost| topology.is_hidden(lost.cell));
        self.note_cells(hidden.iter().map(|lost| lost.cell));
        let areas = std::mem::take(&mut self.houses).into_iter().map(|(house, role)| {
            let cells = self.topology.houses[house].set.iter().map(|cell| self.cell(cell)).collect();
            Area { name: self.house_name(house), cells, role }
        });
        let houses = areas.collect();
        self.cells.extend(self.step.placement.map(|candidate| candidate.cell));
        if self.cells.is_empty() {
            self.cells.extend(self.targets());
        }
        let deduction = |holds| {
            move |&Candidate { cell, digit }| Deduction {
                cell: self.topology.board.cell_at(cell),
                digit: self.topology.board.range().digit(digit),
                holds,
            }
        };
        let names = self.rules.iter().map(|&rule| title(self.document, &self.document.rules[rule]));
        self.said.nouns.extend(names.map(|name| without_place(&name).to_owned()));
        Step {
            n: self.n,
            technique: self.step.technique,
            placements: self.step.placement.iter().map(deduction(true)).collect(),
            eliminations: eliminations.into_iter().map(deduction(false)).collect(),
            cells: self.cells.iter().map(|&cell| self.cell(cell)).collect(),
            text,
            lemmas: std::mem::take(&mut self.lemmas),
            candidates: self
                .marks
                .iter()
                .map(|(required, &role)| Mark {
                    cell: self.cell(required.cell),
                    digit: self.digit(required.digit),
                    role,
                })
                .collect(),
            letters: self
                .letters
                .iter()
                .map(|(&letter, cells)| (letter, cells.iter().map(|cell| self.cell(cell)).collect()))
                .collect(),
            links: self.links,
            houses,
            rules: self.rules.into_iter().collect(),
        }
    }
}

/// The form that suits a subject of so many things.
pub(super) fn agree<T>(count: usize, one: T, several: T) -> T {
    if count == 1 { one } else { several }
}

/// Small numbers in words, so that they are not taken for digits on the grid.
pub(super) fn number(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// Joins clauses that may hold lists of their own: "a, and b" or "a; b; and c".
pub(super) fn clauses(mut clauses: Vec<String>) -> String {
    let last = clauses.pop().unwrap_or_default();
    match clauses.len() {
        0 => last,
        1 => format!("{}, and {last}", clauses[0]),
        _ => format!("{}; and {last}", clauses.join("; ")),
    }
}

/// Whether the start of a text ends outside any quoted label.
pub(super) fn ends_unquoted(start: &str) -> bool {
    start.matches('"').count().is_multiple_of(2)
}

/// Starts a sentence. A cell's name stays in lower case.
pub(super) fn capitalised(mut text: String) -> String {
    let is_cell = text.starts_with('r') && text[1..].starts_with(|next: char| next.is_ascii_digit());
    if let Some(first) = text.get_mut(..1).filter(|_| !is_cell) {
        first.make_ascii_uppercase();
    }
    text
}
