//! One round of propagation on every lane, with no branch that depends on a board.

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::{
    program::{Choice, Program},
    vectors::{LaneSet, Row, Vectors},
};
use crate::{model::Position, propagate::propagators::CommonPeers};

/// What a sweep found. A lane in none of the first three sets is still making progress.
#[derive(Clone, Copy)]
pub(super) struct Verdicts {
    pub dead: LaneSet,
    pub solved: LaneSet,
    pub stalled: LaneSet,
    /// The lanes that are not dead and have a cell to fill.
    pub open: LaneSet,
}

#[derive(Clone)]
pub(super) struct Boards {
    /// A row for each cell's domain, then one for each mirror image.
    pub rows: Vec<Row>,
    /// For each group that is a house, the digits with two places in it.
    pub pairs: Vec<Row>,
    /// The domains as the sweep found them.
    before: Vec<Row>,
    /// Scratch rows for the segments and the sums.
    notes: Vec<Row>,
}

impl Boards {
    pub fn new(program: &Program) -> Self {
        let parts = program.sums.iter().map(|sum| sum.part_count()).max().unwrap_or(0);
        let rows = |count| vec![Row::default(); count];
        Self {
            rows: rows(2 * program.cells),
            before: rows(program.cells),
            pairs: rows(program.groups.len()),
            notes: rows(2 * parts.max(program.segments.len())),
        }
    }

    pub fn sweep(&mut self, level: Level, program: &Program, busy: LaneSet) -> Verdicts {
        let Verdicts { dead, solved, stalled, open } =
            dispatch!(level, simd => Vectors { simd }.sweep(program, self));
        let alive = busy & !dead;
        Verdicts { dead: dead & busy, solved: solved & alive, stalled: stalled & alive, open: open & alive }
    }
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    fn sweep(self, program: &Program, boards: &mut Boards) -> Verdicts {
        let Boards { rows, pairs, before, notes } = boards;
        let (rows, zero) = (rows.as_mut_slice(), self.splat(0));
        let all_digits = self.splat(u16::MAX >> (16 - program.digits));
        for (row, before) in rows.iter().zip(&mut *before) {
            self.store(self.load(row), before);
        }
        // Any bit in `broken` marks a contradiction.
        let mut broken = zero;
        for (cell, unequal) in (0..).zip(program.unequal.iter()) {
            let fixed = self.fixed(self.get(rows, cell));
            for &other in unequal {
                self.keep(rows, other, !fixed);
            }
        }
        for (group, pairs) in program.groups.iter().zip(pairs) {
            broken |= if group.len() == usize::from(program.digits) {
                self.narrow_house(group, all_digits, rows, pairs)
            } else {
                self.clear_fixed(group, rows)
            };
        }
        broken |= self.narrow_segments(&program.segments, rows, notes);
        for common_peers in &program.pointings {
            self.clear_common_peers(common_peers, all_digits, rows);
        }
        for cells in program.same_digits.iter() {
            let (first, second) = cells.split_at(cells.len() / 2);
            self.keep_in_all(rows, cells, self.union(rows, first) & self.union(rows, second));
        }
        for fan in &program.fans {
            self.keep_in_all(rows, &fan.targets, self.apply(&fan.map, self.get(rows, fan.source)));
        }
        for shadow in &program.shadows {
            let mut elsewhere = all_digits;
            for rest in shadow.rests.iter() {
                elsewhere &= self.union(rows, rest);
            }
            self.keep(rows, shadow.source, !self.apply(&shadow.losses, all_digits ^ elsewhere));
        }
        for choice in &program.choices {
            self.narrow_choice(choice, all_digits, rows);
        }
        if !program.sums.is_empty() {
            broken |= self.narrow_sums(program, rows, notes);
        }
        self.judge(rows, before, broken)
    }

    #[inline(always)]
    fn judge(self, rows: &[Row], before: &[Row], broken: u16x32<S>) -> Verdicts {
        let zero = self.splat(0);
        let (mut emptiest, mut open, mut changes) = (!zero, zero, zero);
        for (row, before) in rows.iter().zip(before) {
            let domain = self.load(row);
            emptiest = emptiest.min(domain);
            open |= domain & (domain - 1);
            changes |= domain ^ self.load(before);
        }
        Verdicts {
            dead: self.lanes_of(broken.simd_ne(0) | emptiest.simd_eq(0)),
            solved: self.lanes_of((open | changes).simd_eq(0)),
            stalled: self.lanes_of(open.simd_ne(0) & changes.simd_eq(0)),
            open: self.lanes_of(open.simd_ne(0)),
        }
    }

    /// Naked and hidden singles. Returns digits that are fixed twice or have no place.
    #[inline(always)]
    fn narrow_house(
        self,
        cells: &[Position],
        all_digits: u16x32<S>,
        rows: &mut [Row],
        pairs: &mut Row,
    ) -> u16x32<S> {
        let [mut once, mut twice, mut thrice, mut fixed, mut clashes] = [self.splat(0); 5];
        for &cell in cells {
            let domain = self.get(rows, cell);
            let digit = self.fixed(domain);
            thrice |= twice & domain;
            twice |= once & domain;
            once |= domain;
            clashes |= fixed & digit;
            fixed |= digit;
        }
        self.store(twice & !thrice, pairs);
        for &cell in cells {
            let domain = self.get(rows, cell);
            let hidden = domain & !twice;
            let left = hidden | self.when(hidden.simd_eq(0), domain);
            let others = left & (left - 1);
            clashes |= hidden & others;
            self.set(rows, cell, left & (!fixed | self.when(others.simd_eq(0), left)));
        }
        clashes | (all_digits & !once)
    }

    /// Naked singles. Returns digits that are fixed twice.
    #[inline(always)]
    fn clear_fixed(self, cells: &[Position], rows: &mut [Row]) -> u16x32<S> {
        let [mut fixed, mut clashes] = [self.splat(0); 2];
        for &cell in cells {
            let digit = self.fixed(self.get(rows, cell));
            clashes |= fixed & digit;
            fixed |= digit;
        }
        for &cell in cells {
            self.keep(rows, cell, !fixed | self.fixed(self.get(rows, cell)));
        }
        clashes
    }

    #[inline(always)]
    fn clear_common_peers(self, common_peers: &CommonPeers, required: u16x32<S>, rows: &mut [Row]) {
        for (unseen, targets) in common_peers.iter() {
            self.keep_in_all(rows, targets, !required | self.union(rows, unseen));
        }
    }

    /// Keeps the sets that the cells cover, that each cell meets, and that have what the houses need of them.
    #[inline(always)]
    fn narrow_choice(self, choice: &Choice, all_digits: u16x32<S>, rows: &mut [Row]) {
        let zero = self.splat(0);
        let (mut anywhere, mut repeatedly) = (zero, zero);
        for &cell in &choice.cells {
            repeatedly |= anywhere & self.get(rows, cell);
            anywhere |= self.get(rows, cell);
        }
        let mut avoidable = all_digits;
        for rest in choice.rests.iter() {
            avoidable &= self.union(rows, rest);
        }
        let needed = all_digits & !avoidable;
        let (mut possible, mut required) = (zero, !zero);
        for &set in &choice.sets {
            let mut emptiest = !zero;
            for &cell in &choice.cells {
                emptiest = emptiest.min(self.get(rows, cell) & set);
            }
            let is_alive = emptiest.simd_ne(0) & ((!anywhere & set) | (needed & !set)).simd_eq(0);
            possible |= self.when(is_alive, self.splat(set));
            required = is_alive.select(required & set, required);
        }
        let hidden = required & !repeatedly;
        for &cell in &choice.cells {
            let domain = self.get(rows, cell) & possible;
            self.set(rows, cell, (domain & hidden).simd_eq(0).select(domain, self.fixed(domain & hidden)));
        }
        if let Some(common_peers) = &choice.common_peers {
            self.clear_common_peers(common_peers, required, rows);
        }
    }

    /// Returns something other than 0 in the lanes that fail.
    #[inline(always)]
    fn narrow_sums(self, program: &Program, rows: &mut [Row], notes: &mut [Row]) -> u16x32<S> {
        let (digits, spare_bits) = (u16::from(program.digits), u32::from(16 - program.digits));
        let (domains, mirrors) = rows.split_at_mut(program.cells);
        for (domain, mirror) in domains.iter().zip(mirrors) {
            self.store(self.load(domain).reverse_bits() >> spare_bits, mirror);
        }
        let mut failed = self.splat(0).simd_ne(0);
        for sum in &program.sums {
            failed |= self.narrow_sum::<0>(sum, digits, rows, notes)
                | self.narrow_sum::<1>(sum, digits, rows, notes);
        }
        let (domains, mirrors) = rows.split_at_mut(program.cells);
        for (domain, mirror) in domains.iter_mut().zip(&*mirrors) {
            self.store(self.load(domain) & self.load(mirror).reverse_bits() >> spare_bits, domain);
        }
        self.when(failed, self.splat(1))
    }
}
