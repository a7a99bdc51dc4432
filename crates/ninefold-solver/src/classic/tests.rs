use fearless_simd::Level;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{
    Candidates, Goal, Status, kernel,
    lanes::{ALL_DIGITS, LANES, LaneSet, Lanes, members},
    search, solve_lines,
};
use crate::limits::Limits;

/// Each instruction set that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ]
        .into_iter()
        .flatten(),
    );
    levels
}

fn sees(a: usize, b: usize) -> bool {
    a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3))
}

/// Plain backtracking, on the cell with the fewest digits.
fn brute_force(candidates: &Candidates, placed: &mut [bool; 81], limit: u64) -> u64 {
    let Some(cell) = (0..81).filter(|&cell| !placed[cell]).min_by_key(|&cell| candidates[cell].count_ones())
    else {
        return 1;
    };
    placed[cell] = true;
    let mut count = 0;
    for digit in (0..9).map(|bit| 1 << bit).filter(|digit| candidates[cell] & digit != 0) {
        if count < limit {
            let rest =
                std::array::from_fn(|other| candidates[other] & if sees(cell, other) { !digit } else { !0 });
            count += brute_force(&rest, placed, limit - count);
        }
    }
    placed[cell] = false;
    count
}

/// Part of a random grid, now and then with a wrong given.
fn random_line(random: &mut Pcg32, givens_in_100: u32) -> [u8; 81] {
    let mut seed = [ALL_DIGITS; 81];
    for digit in 0..6 {
        seed[random.next_u32() as usize % 81] = 1 << digit;
    }
    let grid = search(&seed, 1, &Limits::new().start()).solutions[0];
    let mut line =
        grid.map(|digit| if random.next_u32() % 100 < givens_in_100 { b'0' + digit } else { b'.' });
    if random.next_u32().is_multiple_of(4) {
        line[random.next_u32() as usize % 81] = b'1' + (random.next_u32() % 9) as u8;
    }
    line
}

fn candidates(line: &[u8; 81]) -> Candidates {
    line.map(|byte| if byte == b'.' { ALL_DIGITS } else { 1 << (byte - b'1') })
}

fn is_solution(digits: &[u8; 81], candidates: &Candidates) -> bool {
    (0..81).all(|a| {
        candidates[a] & 1 << (digits[a] - 1) != 0 && (0..a).all(|b| !sees(a, b) || digits[a] != digits[b])
    })
}

#[test]
fn every_kernel_takes_the_same_steps_as_the_scalar_one() {
    for level in levels() {
        let mut random = Pcg32::seed_from_u64(1);
        let (mut scalar, mut vector) = (Lanes::new(), Lanes::new());
        let mut ended = LaneSet::MAX;
        for _ in 0..200 {
            for lane in members(ended) {
                let line = random_line(&mut random, 33);
                scalar.load_line(lane, &line);
                vector.load_line(lane, &line);
            }
            let verdicts = kernel::step(Level::fallback(), &mut scalar, LaneSet::MAX);
            assert_eq!(kernel::step(level, &mut vector, LaneSet::MAX), verdicts, "{level:?}");
            for lane in members(verdicts.stalled) {
                scalar.branch(lane, &mut [0; 81]);
                vector.branch(lane, &mut [0; 81]);
            }
            assert_eq!(vector.cells, scalar.cells, "{level:?}");
            ended = verdicts.dead | verdicts.solved;
        }
    }
}

#[test]
fn counts_agree_with_brute_force_on_givens_and_pencil_marks() {
    let mut random = Pcg32::seed_from_u64(2);
    for round in 0..300 {
        let mut start = candidates(&random_line(&mut random, 38));
        for _ in 0..round % 8 {
            start[random.next_u32() as usize % 81] &= !(1 << (random.next_u32() % 9));
        }
        let found = search(&start, 200, &Limits::new().start());
        assert_eq!(found.count, brute_force(&start, &mut [false; 81], 200), "{start:?}");
        assert_eq!(found.solutions.len() as u64, found.count.min(2));
        assert!(found.solutions.iter().all(|solution| is_solution(solution, &start)));
    }
}

#[test]
fn an_answer_does_not_depend_on_the_rest_of_the_batch() {
    let mut random = Pcg32::seed_from_u64(3);
    let lines: Vec<_> = (0..10 * LANES).map(|_| random_line(&mut random, 45)).collect();
    for (goal, limit) in [(Goal::First, 1), (Goal::Unique, 2)] {
        let mut answers = Vec::new();
        solve_lines(&lines, goal, &mut answers);
        for (line, answer) in lines.iter().zip(&answers) {
            let alone = search(&candidates(line), limit, &Limits::new().start());
            let one = if goal == Goal::First { Status::Solved } else { Status::Unique };
            assert_eq!(answer.status, [Status::None, one, Status::Multiple][alone.count as usize]);
            let solution = if alone.count == 1 { alone.solutions[0] } else { [0; 81] };
            assert_eq!(answer.solution, solution.map(|digit| b'0' + digit));
        }
    }
}

#[test]
fn a_long_count_is_the_same_in_pieces_and_on_threads() {
    // Once each band's columns have their digits, the bands are filled independently, so counts multiply.
    let grid = search(&[ALL_DIGITS; 81], 1, &Limits::new().start()).solutions[0];
    let column_digits =
        |cell: usize| (0..3).map(|row| 1 << (grid[cell / 27 * 27 + row * 9 + cell % 9] - 1)).sum();
    let count = |open: std::ops::Range<usize>, threads| {
        let start = std::array::from_fn(|cell| {
            if open.contains(&cell) { column_digits(cell) } else { 1 << (grid[cell] - 1) }
        });
        search(&start, u64::MAX, &Limits::new().threads(threads).start()).count
    };
    let product = count(0..27, 1) * count(27..54, 1) * count(54..72, 1);
    assert!(product > 100_000, "{product} solutions are too few to be split");
    assert_eq!([count(0..72, 1), count(0..72, 3)], [product; 2]);
}

#[test]
fn limits_end_a_count_of_the_empty_grid() {
    let at_limit = search(&[ALL_DIGITS; 81], 200_000, &Limits::new().threads(2).start());
    assert_eq!((at_limit.count, at_limit.stopped), (200_000, false));
    assert!(search(&[ALL_DIGITS; 81], u64::MAX, &Limits::new().max_nodes(100_000).start()).stopped);
}
