//! Fish: n base houses need n copies of a digit, and all their places lie in n cover houses, which thus have
//! none to spare. Places outside the covers are fins; then only cells that see every fin lose the digit.

use super::templates::unused_places;
use crate::{
    grid::Digits,
    logic::{CellSet, Flow, Reason, Search, State, reason::Fish},
    model::HouseKind::{self, Box, Column, Row},
};

/// The kinds of house that may be bases, and those that may be covers.
type Kinds = (&'static [Option<HouseKind>], &'static [Option<HouseKind>]);

const LINES: &[Kinds] = &[(&[Some(Row)], &[Some(Column)]), (&[Some(Column)], &[Some(Row)])];
const FRANKEN: &[Kinds] = &[
    (&[Some(Row), Some(Box), None], &[Some(Column), Some(Box), None]),
    (&[Some(Column), Some(Box), None], &[Some(Row), Some(Box), None]),
];
const ANY_KIND: &[Option<HouseKind>] = &[Some(Row), Some(Column), Some(Box), None];
const MUTANT: &[Kinds] = &[(ANY_KIND, ANY_KIND)];

pub(crate) fn plain<const SIZE: usize>(state: &State, search: &mut Search) -> Flow {
    hunt(state, search, Wanted { size: SIZE, kinds: LINES, finned: Some(false) })
}

pub(crate) fn finned<const SIZE: usize>(state: &State, search: &mut Search) -> Flow {
    hunt(state, search, Wanted { size: SIZE, kinds: LINES, finned: Some(true) })
}

/// The route stops at Franken Swordfish; larger and mutant fish are harder to see than chains.
pub(crate) fn franken(state: &State, search: &mut Search) -> Flow {
    let (largest, kinds) = if search.wants_every() { (6, MUTANT) } else { (3, FRANKEN) };
    (2..=largest).try_for_each(|size| hunt(state, search, Wanted { size, kinds, finned: None }))
}

#[derive(Clone, Copy)]
struct Wanted {
    size: usize,
    kinds: &'static [Kinds],
    /// `None` for fish that are not all lines, with or without fins.
    finned: Option<bool>,
}

fn hunt(state: &State, search: &mut Search, wanted: Wanted) -> Flow {
    for digit in
        search.loose_digits(state).iter().filter(|&digit| state.places(digit).len() > 2 * wanted.size)
    {
        let targets = if wanted.finned.is_some() || state.topology.is_plain && !search.wants_every() {
            search.loose_places(state, digit)
        } else {
            unused_places(state, search, digit).0
        };
        for &(base_kinds, cover_kinds) in wanted.kinds.iter().filter(|_| !targets.is_empty()) {
            let is_base = |&house: &usize| {
                base_kinds.contains(&state.topology.houses[house].kind)
                    && state.seats(house, digit).count_ones() > 1
            };
            let bases: Vec<_> = (0..state.topology.houses.len()).filter(is_base).collect();
            let fish = Fish { digit, bases: Vec::new(), covers: Vec::new(), fins: CellSet::new() };
            let body = Body { cells: CellSet::new(), covered: CellSet::new(), targets: targets.clone() };
            Hunt { state, search, wanted, cover_kinds, fish }.add_base(&bases, &body)?;
        }
    }
    Flow::Continue(())
}

#[derive(Clone)]
struct Body {
    cells: CellSet,
    covered: CellSet,
    /// The cells outside the bases that see every fin.
    targets: CellSet,
}

struct Hunt<'a, 'b> {
    state: &'a State<'a>,
    search: &'a mut Search<'b>,
    wanted: Wanted,
    cover_kinds: &'static [Option<HouseKind>],
    fish: Fish,
}

impl Hunt<'_, '_> {
    fn add_base(&mut self, bases: &[usize], body: &Body) -> Flow {
        let still_wanted = self.wanted.size - self.fish.bases.len();
        if still_wanted == 0 {
            return self.report(body);
        }
        for (at, &base) in bases.iter().enumerate().take((bases.len() + 1).saturating_sub(still_wanted)) {
            if !self.may_join(base, body) {
                continue;
            }
            let places = self.state.places(self.fish.digit) & &self.state.topology.houses[base].set;
            // A cell in two bases could serve both, so it has to be a fin.
            let shared = (&places & &body.cells) - &self.fish.fins;
            let targets = (&body.targets - &places) & &self.state.seeing(self.fish.digit, shared.iter());
            let may_share = self.wanted.finned.is_none() && self.search.wants_every();
            if targets.is_empty() || self.fish.covers.contains(&base) || !shared.is_empty() && !may_share {
                continue;
            }
            self.fish.bases.push(base);
            self.fish.fins |= &shared;
            self.cover(
                &bases[at + 1..],
                &Body { cells: places | &body.cells, covered: body.covered.clone(), targets },
            )?;
            self.fish.fins -= &shared;
            self.fish.bases.pop();
        }
        Flow::Continue(())
    }

    /// A quick test that builds no set, since on a large board most bases lie far from the fish.
    fn may_join(&self, base: usize, body: &Body) -> bool {
        let room = self.wanted.size - self.fish.covers.len();
        // A box may cover several places of a base, but a line only one.
        if room > 0 && self.wanted.finned.is_none() {
            return true;
        }
        let loose =
            || self.state.places_in(base, self.fish.digit).filter(|&cell| !body.covered.contains(cell));
        // A base that is all fins would be locked candidates, which come first.
        if room == 0
            && !self.search.wants_every()
            && !self.state.topology.houses[base].set.meets(&body.covered)
        {
            return false;
        }
        let may_be_fin = |cell: usize| {
            self.wanted.finned != Some(false) && body.targets.meets(&self.state.topology.peers[cell])
        };
        loose().filter(|&cell| !may_be_fin(cell)).nth(room).is_none()
    }

    /// Covers the first loose place of the bases so far, or makes it a fin.
    fn cover(&mut self, bases: &[usize], body: &Body) -> Flow {
        let topology = self.state.topology;
        self.search.spend(2)?;
        let Some(cell) = (&body.cells - &body.covered - &self.fish.fins).first() else {
            return self.add_base(bases, body);
        };
        if self.fish.covers.len() < self.wanted.size {
            for house in topology.seats(cell).iter().map(|seat| seat.house) {
                let cover = &topology.houses[house];
                let takes_a_fin = self.wanted.finned.is_some() && cover.set.meets(&self.fish.fins);
                if self.cover_kinds.contains(&cover.kind) && !self.fish.bases.contains(&house) && !takes_a_fin
                {
                    self.fish.covers.push(house);
                    self.cover(bases, &Body { covered: &body.covered | &cover.set, ..body.clone() })?;
                    self.fish.covers.pop();
                }
            }
        }
        if self.wanted.finned != Some(false) && body.targets.meets(&topology.peers[cell]) {
            self.fish.fins.insert(cell);
            self.cover(bases, &Body { targets: &body.targets & &topology.peers[cell], ..body.clone() })?;
            self.fish.fins.remove(cell);
        }
        Flow::Continue(())
    }

    fn report(&mut self, body: &Body) -> Flow {
        let Fish { digit, bases, covers, fins } = &self.fish;
        let kind = |house: &usize| self.state.topology.houses[*house].kind;
        let are = |houses: &[usize], kinds: &[_]| houses.iter().all(|house| kinds.contains(&kind(house)));
        let is_wanted = match self.wanted.finned {
            Some(finned) => finned != fins.is_empty(),
            None => !LINES
                .iter()
                .any(|(base_kinds, cover_kinds)| are(bases, base_kinds) && are(covers, cover_kinds)),
        };
        // A place in a cover is no fin, unless two bases share it. The same fish is found without it.
        let is_shared = |cell: usize| {
            bases.iter().filter(|&&base| self.state.topology.houses[base].set.contains(cell)).count() > 1
        };
        let has_false_fin = || (fins & &body.covered).iter().any(|fin| !is_shared(fin));
        if covers.len() < bases.len() || !body.targets.meets(&body.covered) || !is_wanted || has_false_fin() {
            return Flow::Continue(());
        }
        let step = self
            .search
            .step(Reason::Fish(self.fish.clone()))
            .removing_digit(*digit, &(&body.targets & &body.covered));
        self.search
            .offer(bases.iter().fold(step, |step, &base| step.given_places(base, Digits::only(*digit))))
    }
}
