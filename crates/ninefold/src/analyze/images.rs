//! The images of a solution: turned or mirrored, and with each digit d replaced by its complement, as 10 - d.
//!
//! A rule of the whole grid seldom tells them apart, so with few clues an image is often a solution too.

use crate::{
    grade::Symmetry,
    grid::{Board, Digits},
};

/// Each image, as one digit for each position. It leaves out those that would not fit the board.
pub(super) fn images<'a>(board: &'a Board, solution: &'a [u8]) -> impl Iterator<Item = Vec<Digits>> + 'a {
    let moved = |symmetry: Symmetry| {
        let mut image = solution.to_vec();
        for cell in board.cells() {
            let to = symmetry.image(cell, board.rows(), board.cols()).filter(|&to| board.has(to))?;
            image[board.position(to)] = solution[board.position(cell)];
        }
        Some(image)
    };
    let grids = Symmetry::ALL.into_iter().filter_map(moved).chain([solution.to_vec()]);
    grids.flat_map(move |grid| {
        let complement = grid.iter().map(|digit| Digits::only(board.digits() + 1 - digit)).collect();
        [grid.into_iter().map(Digits::only).collect(), complement]
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Puzzle;

    #[test]
    fn the_images_of_a_classic_solution_are_other_solutions() {
        let solution = "123456789456789123789123456231674895875912364694538217317265948542897631968341572";
        let puzzle: Puzzle = solution.parse().unwrap();
        let digits = Vec::from_iter(solution.bytes().map(|byte| byte - b'0'));
        let line =
            |image: Vec<Digits>| image.iter().map(|digit| digit.single().unwrap().to_string()).collect();
        let lines: BTreeSet<String> = images(&puzzle.document().board, &digits).map(line).collect();
        assert_eq!(lines.len(), 14);
        for line in lines {
            assert!(
                line.parse::<Puzzle>().unwrap().solve(&crate::Limits::new()).solution().is_some(),
                "{line}"
            );
        }
    }
}
