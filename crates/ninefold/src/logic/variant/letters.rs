//! Colouring the grid: the digits of one house get a letter each, and the letters are placed as digits would be.
//!
//! Houses, sight and equal cells treat all digits alike, so they hold of the letters. Cells with one letter are equal.

use std::cmp::Reverse;

use crate::{
    grid::Digits,
    logic::{
        CellSet, Flow, Reason, Search, State, Step, Topology,
        constraint::ConstraintKind,
        reason::{Argument, Ground, Lettered, Lettering, Loss},
    },
};

/// As many letters as a person keeps apart.
const MOST_LETTERS: usize = 12;

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let topology = state.topology;
    if topology.is_plain || topology.digits() > MOST_LETTERS {
        return Flow::Continue(());
    }
    let (links, mut steps) = (Links::of(topology), Vec::new());
    for house in (0..topology.houses.len()).filter(|&house| state.missing(house).len() > 1) {
        let mut sheet = Sheet::new(state, &links, house);
        while sheet.place_singles() || sheet.lock() {
            search.spend(topology.houses.len() * topology.digits())?;
        }
        steps.extend(conclude(state, search, &Lettering { house, moves: sheet.moves }));
    }
    steps.sort_by_key(|(moves, step)| (Reverse(step.eliminations.len()), *moves));
    steps.into_iter().try_for_each(|(_, step)| search.offer(step))
}

/// For each cell, those that are equal to it, itself among them.
pub(crate) fn equal_cells(topology: &Topology) -> Vec<CellSet> {
    let mut equal = Vec::from_iter((0..topology.board.positions()).map(|cell| CellSet::from_iter([cell])));
    for id in topology.of_kind(ConstraintKind::Twins) {
        let twins = &topology.constraints[id].cells;
        let both = &equal[twins[0]] | &equal[twins[1]];
        both.iter().for_each(|cell| equal[cell] = both.clone());
    }
    equal
}

/// For each cell, those that are equal to it, and those that must differ from these.
struct Links {
    equal: Vec<CellSet>,
    apart: Vec<CellSet>,
}

impl Links {
    fn of(topology: &Topology) -> Self {
        let equal = equal_cells(topology);
        let apart = |cells: &CellSet| {
            let seen = cells.iter().flat_map(|cell| topology.peers[cell].iter());
            seen.fold(CellSet::new(), |apart, seen| apart | &equal[seen])
        };
        Self { apart: equal.iter().map(apart).collect(), equal }
    }
}

/// The grid in letters. A letter is the number of a seat in the first house, from 1.
struct Sheet<'a> {
    state: &'a State<'a>,
    links: &'a Links,
    letters: Vec<Digits>,
    lettered: CellSet,
    moves: Vec<Lettered>,
    /// For each cell and letter, the move that removed it. There is none if they have no digit in common.
    removed_by: Vec<[Option<usize>; MOST_LETTERS + 1]>,
}

impl<'a> Sheet<'a> {
    fn new(state: &'a State, links: &'a Links, house: usize) -> Self {
        let (cells, all) = (links.equal.len(), state.topology.board.all_digits());
        let (letters, removed_by) = (vec![all; cells], vec![Default::default(); cells]);
        let mut sheet =
            Self { state, links, letters, lettered: CellSet::new(), moves: Vec::new(), removed_by };
        let first = (1..).zip(state.topology.houses[house].cells.iter().copied());
        first.clone().for_each(|(letter, cell)| sheet.place(letter, cell, Ground::First));
        for (cell, letters) in sheet.letters.iter_mut().enumerate() {
            let shares_a_digit =
                |&(_, own): &(u8, usize)| !(state.options(own) & state.options(cell)).is_empty();
            *letters &= first.clone().filter(shares_a_digit).map(|(letter, _)| letter).collect();
        }
        sheet
    }

    fn remove(&mut self, cells: &CellSet, letters: Digits) {
        for cell in cells.iter() {
            for letter in (self.letters[cell] & letters).iter() {
                self.removed_by[cell][usize::from(letter)] = Some(self.moves.len());
            }
            self.letters[cell] -= letters;
        }
    }

    fn place(&mut self, letter: u8, cell: usize, ground: Ground) {
        let (equal, only) = (&self.links.equal[cell], Digits::only(letter));
        self.remove(equal, self.state.topology.board.all_digits() - only);
        self.remove(&self.links.apart[cell], only);
        self.lettered |= equal;
        let cells = [cell].into_iter().chain(equal.iter().filter(|&other| other != cell)).collect();
        self.record(letter, cells, ground);
    }

    fn places(&self, house: usize, letter: u8) -> impl Iterator<Item = usize> + Clone {
        let cells = self.state.topology.houses[house].cells.iter().copied();
        cells.filter(move |&cell| self.letters[cell].contains(letter))
    }

    fn houses_and_letters(&self) -> impl Iterator<Item = (usize, u8)> + use<> {
        let (houses, all) = (self.state.topology.houses.len(), self.state.topology.board.all_digits());
        (0..houses).flat_map(move |house| all.iter().map(move |letter| (house, letter)))
    }

    /// Makes the singles that are on show, and not yet those that follow from them, which keeps the proofs short.
    fn place_singles(&mut self) -> bool {
        let hidden = self.houses_and_letters().filter_map(|(house, letter)| {
            let mut places = self.places(house, letter);
            Some((letter, places.next().filter(|_| places.next().is_none())?, Ground::OnlyPlace(house)))
        });
        let open = self.state.open().iter();
        let naked = open.filter_map(|cell| Some((self.letters[cell].single()?, cell, Ground::OnlyLetter)));
        let (singles, before) = (Vec::from_iter(hidden.chain(naked)), self.moves.len());
        for (letter, cell, ground) in singles {
            if !self.lettered.contains(cell) {
                self.place(letter, cell, ground);
            }
        }
        self.moves.len() > before
    }

    /// Clears each letter from the cells that see all its places in some house.
    fn lock(&mut self) -> bool {
        let (before, apart) = (self.moves.len(), &self.links.apart);
        for (house, letter) in self.houses_and_letters() {
            let Some(second) = self.places(house, letter).nth(1) else { continue };
            let seen = apart[second].within_all(self.places(house, letter).map(|cell| &apart[cell]));
            if seen.iter().any(|cell| self.letters[cell].contains(letter)) {
                let cells = self.places(house, letter).collect();
                self.remove(&seen, Digits::only(letter));
                self.record(letter, cells, Ground::Locked(house));
            }
        }
        self.moves.len() > before
    }

    /// A move, with the losses that it rests on.
    fn record(&mut self, letter: u8, cells: Vec<usize>, ground: Ground) {
        let topology = self.state.topology;
        let loss =
            |cell: usize, letter: u8| Loss { cell, letter, by: self.removed_by[cell][usize::from(letter)] };
        let losses = match ground {
            Ground::First => Vec::new(),
            Ground::OnlyLetter => {
                let others = topology.board.all_digits() - Digits::only(letter);
                others.iter().map(|other| loss(cells[0], other)).collect()
            }
            Ground::OnlyPlace(house) | Ground::Locked(house) => {
                let others = topology.houses[house].cells.iter().filter(|cell| !cells.contains(cell));
                others.map(|&cell| loss(cell, letter)).collect()
            }
        };
        let first = self.moves.get(usize::from(letter - 1));
        let differs =
            first.is_some_and(|first| self.state.options(first.cells[0]) != self.state.options(cells[0]));
        self.moves.push(Lettered { letter, cells, ground, losses, differs });
    }
}

/// The step and its number of moves, if some of them join cells with different candidates.
fn conclude(state: &State, search: &Search, lettering: &Lettering) -> Option<(usize, Step)> {
    let all = state.topology.board.all_digits();
    let shown = Some(lettering.shown(state, all)).filter(|shown| shown.moves.len() > all.len())?;
    let by_digits = shown.losses().filter(|loss| loss.by.is_none());
    let read: CellSet = by_digits.flat_map(|loss| [loss.cell, lettering.first(loss.letter)]).collect();
    let mut step = search
        .step(Reason::Variant(Argument::Letters(lettering.clone())))
        .given_cells((read & state.open()).iter());
    for (cells, shared) in all.iter().map(|letter| shown.colour(state, letter)) {
        if cells.iter().any(|cell| state.options(cell) != shared) {
            for cell in cells.iter() {
                step = step.removing_from(cell, state.candidates(cell) - shared).given_cells([cell]);
            }
        }
    }
    Some((shown.moves.len(), step))
}
