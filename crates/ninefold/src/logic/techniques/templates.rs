//! Pattern overlay: every way to place all the missing copies of one digit.

use crate::{
    grid::Digits,
    logic::{Candidate, CellSet, Flow, Reason, Search, State, search::Overlaid},
};

/// How many cells the search for one digit's patterns may try. By hand: more finds rarer steps, and takes longer.
const MOST_TRIES: usize = 3_000;

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    for digit in search.loose_digits(state).iter() {
        let (unused, is_certain) = unused_places(state, search, digit);
        if is_certain {
            offer(state, search, digit, &unused, false)?;
        }
    }
    // A solve reaches the rest one digit at a time.
    if !search.wants_every() {
        return Flow::Continue(());
    }
    let left = overlay_all(state, search);
    let lost = |digit| state.places(digit) - left.places(digit);
    state
        .topology
        .board
        .all_digits()
        .iter()
        .try_for_each(|digit| offer(state, search, digit, &lost(digit), true))
}

fn offer(state: &State, search: &mut Search, digit: u8, unused: &CellSet, overlaid: bool) -> Flow {
    let houses = (0..state.topology.houses.len()).filter(|&house| state.missing(house).contains(digit));
    let step = search.step(Reason::Templates { digit, overlaid });
    let step = houses.clone().fold(step, |step, house| step.given_places(house, Digits::only(digit)));
    search.offer(step.clone().removing_digit(digit, unused))?;
    for house in houses.filter(|_| overlaid || !unused.is_empty()) {
        if let [cell] = ((state.places(digit) & &state.topology.houses[house].set) - unused).to_vec()[..] {
            search.offer(step.clone().placing(cell, digit))?;
        }
    }
    Flow::Continue(())
}

/// The candidates left once no digit's patterns use a cell that all the patterns of another digit need.
fn overlay_all<'a>(state: &State<'a>, search: &mut Search) -> State<'a> {
    let (mut left, digits) = (state.clone(), state.topology.board.all_digits());
    loop {
        let mut lost = Vec::new();
        for digit in digits.iter() {
            let (unused, is_certain) = unused_places(&left, search, digit);
            lost.extend(unused.iter().filter(|_| is_certain).map(|cell| Candidate { cell, digit }));
            let lone = (0..state.topology.houses.len()).filter(|&house| left.lone(house).contains(digit));
            for cell in lone.flat_map(|house| left.places_in(house, digit)) {
                let others = left.candidates(cell) - Digits::only(digit);
                lost.extend(others.iter().map(|digit| Candidate { cell, digit }));
            }
        }
        if lost.is_empty() || search.is_exhausted() {
            return left;
        }
        lost.into_iter().for_each(|candidate| left.eliminate(candidate));
    }
}

/// The places of a digit for which no pattern was found, and whether it is certain that none exists. Any
/// pattern on this digit alone can remove only these.
pub(super) fn unused_places(state: &State, search: &mut Search, digit: u8) -> (CellSet, bool) {
    // Most steps leave most digits alone.
    search.templates.retain(|known| known.digit != digit || known.places == *state.places(digit));
    if let Some(known) = search.templates.iter().find(|known| known.digit == digit) {
        return (known.unused.clone(), known.is_certain);
    }
    let houses = state.topology.houses.iter().enumerate();
    let houses =
        houses.filter(|&(house, _)| state.missing(house).contains(digit)).map(|(_, house)| &house.set);
    let mut overlay = Overlay { state, houses: houses.collect(), used: CellSet::new(), tries: 0 };
    for cell in state.places(digit).iter() {
        if !overlay.used.contains(cell) {
            overlay.completes(cell, state.places(digit));
        }
    }
    let _ = search.spend(overlay.tries * overlay.houses.len() / 3);
    let (unused, is_certain) = (state.places(digit) - &overlay.used, overlay.tries <= MOST_TRIES);
    search.templates.push(Overlaid {
        digit,
        places: state.places(digit).clone(),
        unused: unused.clone(),
        is_certain,
    });
    (unused, is_certain)
}

struct Overlay<'a> {
    state: &'a State<'a>,
    houses: Vec<&'a CellSet>,
    used: CellSet,
    tries: usize,
}

impl Overlay<'_> {
    /// Whether a pattern within `room` uses `cell`. A chosen cell stays in the room, alone in its houses.
    fn completes(&mut self, cell: usize, room: &CellSet) -> bool {
        self.tries += 1;
        if self.tries > MOST_TRIES {
            return false;
        }
        let peers = &self.state.topology.peers;
        let room = room - &peers[cell];
        let mut tightest: Option<(usize, &CellSet)> = None;
        for &house in &self.houses {
            let count = house.shared_with(&room);
            if count == 0 {
                return false;
            }
            let is_open = || count > 1 || (house & &room).iter().any(|only| peers[only].meets(&room));
            if tightest.is_none_or(|(fewest, _)| count < fewest) && is_open() {
                tightest = Some((count, house));
            }
        }
        match tightest {
            Some((_, house)) => (house & &room).iter().any(|next| self.completes(next, &room)),
            None => {
                self.used |= &room;
                true
            }
        }
    }
}
