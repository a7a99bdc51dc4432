//! Random jigsaw pieces, by a random walk that starts from the regular boxes and swaps cells between neighbours.

use super::placement::neighbours;
use crate::{
    document::Document,
    generate::plan::Template,
    grid::{Board, Cell, usual_box},
    random::Random,
    rules::{HouseGrid, Rule, shape::sorted},
};

/// Swaps of cells between pieces that are tried, for each cell. Set by hand: more give less regular pieces,
/// and take longer.
const TRADES_PER_CELL: usize = 60;

/// The pieces of the template's grids. Given a solution, only cells with equal digits are swapped, so it stays
/// valid. Without `random` they are the regular boxes.
pub(crate) fn cut_pieces(
    template: &Template,
    base: &Document,
    solution: Option<&[u8]>,
    random: Option<&mut Random>,
) -> Option<Vec<Vec<Cell>>> {
    let mut cut = Cut::regular(template, base);
    if let Some(random) = random {
        let trades = TRADES_PER_CELL * template.area.len() * if solution.is_some() { 4 } else { 1 };
        (0..trades).for_each(|_| cut.try_trade(solution, random));
        let movable = (0..cut.pieces.len()).filter(|&piece| cut.has_partner(piece));
        if movable.into_iter().any(|piece| !template.displaced.contains(cut.displaced(piece))) {
            return None;
        }
    }
    Some(cut.pieces.iter().map(|piece| sorted(piece)).collect())
}

struct Cut<'a> {
    template: &'a Template,
    board: &'a Board,
    boxes: Vec<Vec<Cell>>,
    /// For each box, the grids that it lies in. Only boxes of the same grids trade.
    grids: Vec<Vec<Cell>>,
    pieces: Vec<Vec<Cell>>,
    piece_at: Vec<Option<usize>>,
}

impl<'a> Cut<'a> {
    fn regular(template: &'a Template, base: &'a Document) -> Self {
        let board = &base.board;
        let (height, width) = usual_box(board.digits().into());
        let mut cut = Self {
            template,
            board,
            boxes: Vec::new(),
            grids: Vec::new(),
            pieces: Vec::new(),
            piece_at: vec![None; board.positions()],
        };
        for rule in &base.rules {
            let &Rule::Grid(HouseGrid { origin, box_shape: None }) = rule else { continue };
            for tile in HouseGrid::tiles(origin, (height as u8, width as u8)) {
                if let Some(known) = cut.boxes.iter().position(|known| *known == tile) {
                    cut.grids[known].push(origin);
                } else if tile.iter().all(|&cell| template.covers(cell) && cut.owner(cell).is_none()) {
                    tile.iter().for_each(|&cell| cut.piece_at[board.position(cell)] = Some(cut.boxes.len()));
                    cut.boxes.push(tile);
                    cut.grids.push(vec![origin]);
                }
            }
        }
        cut.pieces.clone_from(&cut.boxes);
        cut
    }

    fn owner(&self, cell: Cell) -> Option<usize> {
        self.piece_at[self.board.position(cell)]
    }

    fn may_trade(&self, one: usize, other: usize) -> bool {
        one != other && self.grids[one] == self.grids[other]
    }

    fn has_partner(&self, piece: usize) -> bool {
        (0..self.pieces.len()).any(|other| self.may_trade(piece, other))
    }

    fn displaced(&self, piece: usize) -> usize {
        self.boxes[piece].iter().filter(|&&cell| self.owner(cell) != Some(piece)).count()
    }

    fn try_trade(&mut self, solution: Option<&[u8]>, random: &mut Random) {
        let Some(pairs) = self.propose(solution, random) else { return };
        let touched: Vec<usize> = pairs.iter().flatten().filter_map(|&cell| self.owner(cell)).collect();
        let roughness = |cut: &Self| touched.iter().map(|&piece| cut.roughness(piece)).sum::<usize>();
        let before = roughness(self);
        pairs.iter().for_each(|&pair| self.swap(pair));
        let is_sound = touched
            .iter()
            .all(|&piece| self.displaced(piece) <= self.template.displaced.most && self.is_joined(piece));
        // A trade that makes the pieces more ragged is taken only now and then.
        if !is_sound || roughness(self) > before + touched.len() * random.below(3) {
            pairs.iter().for_each(|&pair| self.swap(pair));
        }
    }

    /// Two cells of neighbouring pieces, and their images under the symmetry.
    fn propose(&self, solution: Option<&[u8]>, random: &mut Random) -> Option<Vec<[Cell; 2]>> {
        let cell = *random.pick(&self.template.area)?;
        let beside = neighbours(cell, self.board).nth(random.below(4))?;
        let (piece, other) = (self.owner(cell)?, self.owner(beside)?);
        if !self.may_trade(piece, other) {
            return None;
        }
        let borders = |back: &Cell| {
            neighbours(*back, self.board).any(|next| next != cell && self.owner(next) == Some(piece))
        };
        let matches = |[a, b]: [Cell; 2]| {
            solution.is_none_or(|digits| digits[self.board.position(a)] == digits[self.board.position(b)])
        };
        let options: Vec<Cell> = self.pieces[other]
            .iter()
            .copied()
            .filter(borders)
            .filter(|&back| matches([cell, back]))
            .collect();
        let orbit = self.template.symmetries.orbit(&[cell, *random.pick(&options)?], self.board);
        let pairs: Vec<[Cell; 2]> = orbit.iter().map(|pair| [pair[0], pair[1]]).collect();
        let is_trade = |&[a, b]: &[Cell; 2]| {
            matches([a, b]) && self.owner(a).zip(self.owner(b)).is_some_and(|(a, b)| self.may_trade(a, b))
        };
        (pairs.iter().all(is_trade) && Cell::first_repeat(&orbit.concat()).is_none()).then_some(pairs)
    }

    fn swap(&mut self, [one, other]: [Cell; 2]) {
        for (leaving, coming) in [(one, other), (other, one)] {
            let piece = self.owner(leaving).map(|piece| &mut self.pieces[piece]);
            piece.into_iter().flatten().filter(|cell| **cell == leaving).for_each(|cell| *cell = coming);
        }
        self.piece_at.swap(self.board.position(one), self.board.position(other));
    }

    /// The cost that the walk keeps low: the piece's perimeter, plus a penalty for staying too like its box. The
    /// weights are set by hand.
    fn roughness(&self, piece: usize) -> usize {
        let inside = |&cell: &Cell| {
            neighbours(cell, self.board).filter(|&next| self.owner(next) == Some(piece)).count()
        };
        let span = self.template.displaced;
        let wanted = span.nearest(span.least.midpoint(span.most.min(self.pieces[piece].len())) + 1);
        self.pieces[piece].iter().map(|cell| 4 - inside(cell)).sum::<usize>()
            + 3 * wanted.saturating_sub(self.displaced(piece))
    }

    fn is_joined(&self, piece: usize) -> bool {
        let mut reached = vec![self.pieces[piece][0]];
        let mut done = 0;
        while let Some(&cell) = reached.get(done) {
            for next in neighbours(cell, self.board) {
                if self.owner(next) == Some(piece) && !reached.contains(&next) {
                    reached.push(next);
                }
            }
            done += 1;
        }
        reached.len() == self.pieces[piece].len()
    }
}
