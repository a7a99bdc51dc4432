//! Unique rectangles and loops (deadly patterns): cells that would allow two solutions if all were left with the
//! same two digits.

use super::{
    board::{Board, RatedStep, Tenths},
    geometry::{
        ALL_SLOTS, Cells, cells_of, choices, common_houses, common_peers, each_bit, each_cell, house_cell,
        houses_of, slots_in, sole,
    },
};

/// Paths tried from one cell. Only contrived pencil marks come near it. Set by hand.
const MOST_PATHS: u32 = 20_000;

/// The lowest-valued deduction of any loop.
pub(super) fn find(board: &Board) -> Option<RatedStep> {
    let mut steps = Vec::new();
    for start in each_cell(board.cells_with(2)) {
        let pair = board.digits(start);
        let holders = each_bit(pair).fold(Cells::MAX, |holders, digit| holders & board.places(digit));
        let mut walk = Walk { board, start, pair, holders, paths: 0, loops: Vec::new() };
        walk.extend(Path::default(), start, None);
        for cells in walk.loops {
            steps.extend(deductions(board, cells, pair));
        }
    }
    steps.into_iter().min_by_key(|(kind, step)| (step.value, *kind)).map(|(_, step)| step)
}

#[derive(Clone, Copy, Default)]
struct Path {
    cells: Cells,
    /// The houses met by the cells at even and at odd places on the path.
    houses: [u32; 2],
    extra_cells: u32,
    extra_digits: u16,
}

struct Walk<'a> {
    board: &'a Board,
    start: usize,
    pair: u16,
    holders: Cells,
    paths: u32,
    loops: Vec<Cells>,
}

impl Walk<'_> {
    /// A loop meets each of its houses twice, once at an even place and once at an odd one.
    fn extend(&mut self, mut path: Path, cell: usize, through: Option<usize>) {
        let houses = houses_of(cell).map(|(house, _)| house);
        let met = houses.iter().fold(0, |met, house| met | 1 << house);
        let parity = path.cells.count_ones() as usize % 2;
        let extras = self.board.digits(cell) & !self.pair;
        path.extra_cells += u32::from(extras != 0);
        path.extra_digits |= extras;
        let too_many_extras = path.extra_cells > 2 && path.extra_digits.count_ones() > 1;
        if path.houses[parity] & met != 0 || too_many_extras || self.paths == MOST_PATHS {
            return;
        }
        self.paths += 1;
        path.houses[parity] |= met;
        path.cells |= 1 << cell;
        for house in houses.into_iter().filter(|&house| Some(house) != through) {
            let closes = cells_of(house) >> self.start & 1 == 1 && path.houses[0] == path.houses[1];
            if closes && !self.loops.contains(&path.cells) {
                self.loops.push(path.cells);
            }
            for next in each_cell(self.holders & cells_of(house) & !path.cells) {
                self.extend(path, next, Some(house));
            }
        }
    }
}

/// A loop's deductions, each with its type, 1 to 4.
fn deductions(board: &Board, cells: Cells, pair: u16) -> Vec<(u8, RatedStep)> {
    let value = match cells.count_ones() {
        ..=4 => 45,
        5..=6 => 46,
        7..=8 => 47,
        _ => 50,
    };
    let roof = each_cell(cells)
        .filter(|&cell| board.digits(cell) != pair)
        .fold(0, |roof: Cells, cell| roof | 1 << cell);
    let extras = board.digits_in(roof) & !pair;
    let mut steps = Vec::new();
    let mut offer = |kind, step: Option<RatedStep>| steps.extend(step.map(|step| (kind, step)));
    if roof.count_ones() == 1 {
        offer(1, RatedStep::new(value, board.removals(roof, pair)));
    } else if extras.count_ones() == 1 {
        offer(2, RatedStep::new(value, board.removals(common_peers(roof), extras)));
    }
    if roof.count_ones() == 2 {
        for house in common_houses(roof) {
            if sole(extras).is_none() {
                offer(3, naked_with_extras(board, house, roof, extras, value));
                offer(3, hidden_with_pair(board, house, roof, pair, value));
            }
            for digit in each_bit(pair).filter(|&digit| board.places(digit) & cells_of(house) == roof) {
                offer(4, RatedStep::new(value, board.removals(roof, pair & !(1 << digit))));
            }
        }
    }
    steps
}

/// One of the `roof` cells holds one of `extras`, so they act as one cell in a naked subset of their house.
/// Each further cell of the subset adds a tenth to `value`.
pub(super) fn naked_with_extras(
    board: &Board,
    house: usize,
    roof: Cells,
    extras: u16,
    value: Tenths,
) -> Option<RatedStep> {
    let others = cells_of(house) & board.empty_cells() & !roof;
    let open = slots_in(house, others);
    (1..=4).find_map(|size| {
        choices(open, size).find_map(|slots| {
            let partners = cells_at(house, slots);
            let digits = extras | board.digits_in(partners);
            let fits = digits.count_ones() == size + 1;
            fits.then(|| RatedStep::new(value + size as u8, board.removals(others & !partners, digits)))?
        })
    })
}

/// At most one of the `roof` cells holds a digit of `pair`, so they act as one cell in a hidden subset.
fn hidden_with_pair(board: &Board, house: usize, roof: Cells, pair: u16, value: Tenths) -> Option<RatedStep> {
    let others = cells_of(house) & !roof;
    let free = board.digits_in(others) & !board.digits_in(roof);
    (0..=2).find_map(|size| {
        choices(free, size).find_map(|more| {
            let digits = pair | more;
            let partners = each_bit(digits).fold(0, |places, digit| places | board.places(digit)) & others;
            let fits = partners.count_ones() == size + 1;
            fits.then(|| {
                RatedStep::new(value + size as u8 + 1, board.removals(partners, ALL_SLOTS & !digits))
            })?
        })
    })
}

fn cells_at(house: usize, slots: u16) -> Cells {
    each_bit(slots).fold(0, |cells, slot| cells | 1 << house_cell(house, slot))
}
