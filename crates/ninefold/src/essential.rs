//! The minlex (minimal lexicographic) canonical form of a classic: the least of all its relabellings, row, column,
//! band and stack swaps and transpositions, compared in reading order with empty cells lowest.
//!
//! The form is built a row at a time, keeping only the transforms that tie for least. Columns that have been
//! empty so far are interchangeable, so their order stays open until a digit decides it. That keeps a
//! sparse puzzle down to a few dozen transforms out of 3,359,232.

/// Transforms extended at a time. It bounds memory on grids so regular that nearly all transforms tie. Set by hand; the
/// result does not depend on it.
const BATCH: usize = 4096;

/// The orders of three columns. The first two move only the last two columns.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

type Row = [u8; 9];

/// The minimal form of `cells`, which hold 0 for empty and 1 to 9, in reading order.
pub(crate) fn minimal_form(cells: &[u8; 81]) -> [u8; 81] {
    let rows = std::array::from_fn(|row| std::array::from_fn(|col| cells[row * 9 + col]));
    let columns = std::array::from_fn(|col| std::array::from_fn(|row| cells[row * 9 + col]));
    let mut search =
        Search { views: [rows, columns], least: [u64::MAX; 9], transforms: Vec::with_capacity(128) };
    search.transforms.extend([Transform::open(false), Transform::open(true)]);
    search.extend(0, 0);
    std::array::from_fn(|cell| (search.least[cell / 9] >> (4 * (8 - cell % 9)) & 0xF) as u8)
}

#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    /// How many of the leading columns have been empty in every row placed, and so have no order yet.
    open: u8,
}

impl Stack {
    fn filled(self, row: &Row) -> usize {
        self.columns.iter().filter(|&&column| row[usize::from(column)] != 0).count()
    }

    /// Moves the open columns that `row` fills behind the others, closes them and returns their number.
    fn close_filled(&mut self, row: &Row) -> usize {
        let before = self.open;
        for at in (0..usize::from(before)).rev() {
            if row[usize::from(self.columns[at])] != 0 {
                self.open -= 1;
                self.columns.swap(at, usize::from(self.open));
            }
        }
        usize::from(before - self.open)
    }

    /// Each order of the `closed` columns that follow the open ones.
    fn orders(self, closed: usize) -> impl Iterator<Item = Self> {
        let choices: &[[usize; 3]] = match (closed, self.open) {
            (3, _) => &ORDERS,
            (2, 1) => &ORDERS[..2],
            (2, _) => &[[0, 1, 2], [1, 0, 2]],
            _ => &ORDERS[..1],
        };
        choices.iter().map(move |order| Self { columns: order.map(|at| self.columns[at]), ..self })
    }
}

/// A partial transformation: the rows chosen so far, with the column order and the relabelling that they imply.
#[derive(Clone, Copy)]
struct Transform {
    /// Four bits for each digit: its new name, or 0 while it has not been seen.
    names: u64,
    named: u8,
    stacks: [Stack; 3],
    placed_rows: u16,
    transposed: bool,
}

impl Transform {
    fn open(transposed: bool) -> Self {
        let stacks = [0, 3, 6].map(|first| Stack { columns: [first, first + 1, first + 2], open: 3 });
        Self { names: 0, named: 0, stacks, placed_rows: 0, transposed }
    }

    /// The rows that may come next, as bits: the rest of the band in hand, or else any that is left.
    fn next_rows(&self) -> u16 {
        let left = !self.placed_rows & 0o777;
        let bands = [0o007, 0o070, 0o700];
        let in_hand = bands.into_iter().find(|band| left & band != 0 && self.placed_rows & band != 0);
        left & in_hand.unwrap_or(0o777)
    }

    fn rename(&mut self, digit: u8) -> u64 {
        let name = self.names >> (4 * digit) & 0xF;
        let is_new = digit != 0 && name == 0;
        self.named += u8::from(is_new);
        let new_name = if is_new { u64::from(self.named) } else { 0 };
        self.names |= new_name << (4 * digit);
        name | new_name
    }
}

struct Search {
    /// The grid's rows, and its columns.
    views: [[Row; 9]; 2],
    /// The least form so far, four bits a cell.
    least: [u64; 9],
    /// The tying transforms of each depth, one depth after another.
    transforms: Vec<Transform>,
}

/// The row that is being placed at `depth`.
struct Placing {
    row: Row,
    depth: usize,
    /// Where the transforms that result begin in [`Search::transforms`].
    ties_start: usize,
}

impl Search {
    /// Completes the transforms from `start` on, which have `depth` rows each.
    fn extend(&mut self, start: usize, depth: usize) {
        let end = self.transforms.len();
        for batch in (start..end).step_by(BATCH) {
            for at in batch..end.min(batch + BATCH) {
                self.try_each_row(self.transforms[at], depth, end);
            }
            if depth < 8 {
                self.extend(end, depth + 1);
            }
            self.transforms.truncate(end);
        }
    }

    fn try_each_row(&mut self, transform: Transform, depth: usize, ties_start: usize) {
        let mut choices = transform.next_rows();
        let mut gave_empty_row = [false; 3];
        while choices != 0 {
            let index = choices.trailing_zeros() as usize;
            choices &= choices - 1;
            let row = self.views[usize::from(transform.transposed)][index];
            // The empty rows of a band are interchangeable.
            if row == [0; 9] && std::mem::replace(&mut gave_empty_row[index / 3], true) {
                continue;
            }
            let transform = Transform { placed_rows: transform.placed_rows | 1 << index, ..transform };
            self.place(&Placing { row, depth, ties_start }, transform, 0, 0);
        }
    }

    /// Tries each stack that can stand in `slot`. `written` holds the cells of the slots before it.
    fn place(&mut self, placing: &Placing, transform: Transform, slot: usize, written: u64) {
        if slot == 3 {
            return self.keep(placing, transform, written);
        }
        if transform.stacks[slot].open < 3 {
            return self.place_columns(placing, transform, slot, written);
        }
        let filled =
            transform.stacks.map(|stack| if stack.open == 3 { stack.filled(&placing.row) } else { 4 });
        let fewest = filled[slot..].iter().fold(3, |fewest, &count| count.min(fewest));
        for other in (slot..3).filter(|&other| filled[other] == fewest) {
            let mut transform = transform;
            transform.stacks.swap(slot, other);
            self.place_columns(placing, transform, slot, written);
            if fewest == 0 {
                break;
            }
        }
    }

    fn place_columns(&mut self, placing: &Placing, transform: Transform, slot: usize, written: u64) {
        let mut stack = transform.stacks[slot];
        let closed = stack.close_filled(&placing.row);
        for stack in stack.orders(closed) {
            let mut transform = transform;
            transform.stacks[slot] = stack;
            let digits = stack.columns.map(|column| placing.row[usize::from(column)]);
            let written =
                digits.into_iter().fold(written, |cells, digit| cells << 4 | transform.rename(digit));
            if written <= self.least[placing.depth] >> (12 * (2 - slot)) {
                self.place(placing, transform, slot + 1, written);
            }
        }
    }

    fn keep(&mut self, placing: &Placing, transform: Transform, row: u64) {
        if row < self.least[placing.depth] {
            self.least[placing.depth] = row;
            self.least[placing.depth + 1..].fill(u64::MAX);
            self.transforms.truncate(placing.ties_start);
        }
        self.transforms.push(transform);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLUTION: &[u8; 81] =
        b"123456789457189236689237145231564978574918362968372451316745892742893513895621627";

    /// Every order of nine lines that keeps the bands together.
    fn line_orders() -> Vec<[usize; 9]> {
        let order = |code: usize| {
            let pick = |place: u32| ORDERS[code / 6usize.pow(place) % 6];
            std::array::from_fn(|line| pick(3)[line / 3] * 3 + pick(line as u32 / 3)[line % 3])
        };
        (0..1296).map(order).collect()
    }

    fn rearranged(cells: &[u8; 81], rows: &[usize; 9], cols: &[usize; 9], transpose: bool) -> [u8; 81] {
        std::array::from_fn(|cell| {
            let (row, col) = (rows[cell / 9], cols[cell % 9]);
            cells[if transpose { col * 9 + row } else { row * 9 + col }]
        })
    }

    fn least_by_brute_force(cells: &[u8; 81]) -> [u8; 81] {
        let orders = line_orders();
        let mut least = [9; 81];
        for view in [false, true].map(|transpose| rearranged(cells, &orders[0], &orders[0], transpose)) {
            for (rows, cols) in orders.iter().flat_map(|rows| orders.iter().map(move |cols| (rows, cols))) {
                let renamed = || {
                    let (mut names, mut named) = ([0; 10], 0);
                    (0..81).map(move |cell| {
                        let digit = usize::from(view[rows[cell / 9] * 9 + cols[cell % 9]]);
                        if digit != 0 && names[digit] == 0 {
                            named += 1;
                            names[digit] = named;
                        }
                        names[digit]
                    })
                };
                if renamed().lt(least) {
                    least.iter_mut().zip(renamed()).for_each(|(cell, digit)| *cell = digit);
                }
            }
        }
        least
    }

    fn scatter(seed: usize) -> usize {
        let mixed = (seed as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 40) as usize
    }

    /// About `givens` cells of a grid whose last rows clash, since clashing puzzles have a form too.
    fn sample(seed: usize, givens: usize) -> [u8; 81] {
        std::array::from_fn(
            |cell| if scatter(seed * 81 + cell) % 81 < givens { SOLUTION[cell] - b'0' } else { 0 },
        )
    }

    #[test]
    fn the_form_is_the_least_of_all_rearrangements() {
        for givens in [10, 17, 35, 81] {
            let cells = sample(givens, givens);
            assert_eq!(minimal_form(&cells), least_by_brute_force(&cells), "{givens} givens");
        }
    }

    #[test]
    fn rearranging_and_relabelling_keep_the_form() {
        let orders = line_orders();
        for seed in 0..820 {
            let cells = sample(seed, seed % 82);
            let (rows, cols) = (&orders[scatter(seed) % 1296], &orders[scatter(seed + 999) % 1296]);
            let relabel =
                |digit| if digit == 0 { 0 } else { ((usize::from(digit) * 4 + seed) % 9 + 1) as u8 };
            let twin = rearranged(&cells, rows, cols, seed % 3 == 0).map(relabel);
            assert_eq!(minimal_form(&cells), minimal_form(&twin), "seed {seed}");
        }
    }

    #[test]
    fn grids_on_which_most_layouts_tie_are_finished() {
        assert_eq!(minimal_form(&[0; 81]), [0; 81]);
        let stripes = std::array::from_fn(|cell| cell as u8 / 9 + 1);
        assert_eq!(minimal_form(&stripes), stripes);
    }
}
