//! A puzzle as most programs see it: one square whose rows and columns go without saying.

use std::collections::BTreeSet;

use crate::{
    document::Document,
    error::{Error, Result},
    formats::{
        export::{USE_JSON, refuse_other_digits, rule_name},
        patterns,
    },
    grid::{Board, Cell, Digits},
    model::{HouseKind, Model, Position, Primitive},
    rules::{Line, LineKind, Outside, Rule, Side, shape::sorted},
};

/// Every list of cells here is in reading order.
pub(crate) struct Square<'a> {
    pub document: &'a Document,
    pub size: u8,
    /// Full boxes that do not overlap.
    pub boxes: Vec<Vec<Cell>>,
    /// The other houses and the regions.
    pub groups: Vec<Vec<Cell>>,
    /// A row or column in which digits may repeat. If there is one, every house is among the `groups`.
    pub missing_line: Option<Vec<Cell>>,
    target: &'static str,
    has_usual_boxes: bool,
    /// Whether `boxes` are all the boxes that the puzzle states.
    pub has_all_boxes: bool,
    /// By position: what the candidates, and the rules that were folded into them, allow.
    candidates: Vec<Digits>,
    model: Model,
}

impl<'a> Square<'a> {
    /// `target` names the format in refusals.
    pub fn of(document: &'a Document, target: &'static str) -> Result<Self> {
        refuse_other_digits(document, target)?;
        let (board, size) = (&document.board, document.board.digits());
        if [board.rows(), board.cols()] != [u16::from(size); 2] {
            return Err(refusal(target, &board_words(board)));
        }
        let square = Self::of_rectangle(document, target, size, patterns::boxes(size))?;
        if let Some(index) = document.rules.iter().position(Rule::goes_beyond_digits) {
            let what = format!("this {} rule", rule_name(document, &document.rules[index]));
            return Err(refusal(target, &what).at_path(format!("rules[{index}]")));
        }
        if let Some(line) = &square.missing_line {
            let ends = (line[0], line[line.len() - 1]);
            return Err(refusal(target, &format!("a puzzle with no house from {} to {}", ends.0, ends.1)));
        }
        Ok(square)
    }

    /// Any board without gaps, for a format whose boxes have `box_size` cells, and by default are the `usual` ones.
    pub fn of_rectangle(
        document: &'a Document,
        target: &'static str,
        box_size: u8,
        usual: Vec<Vec<Cell>>,
    ) -> Result<Self> {
        let (board, size) = (&document.board, document.board.digits());
        if board.cells().count() != board.positions() {
            return Err(refusal(target, &(board_words(board) + " and gaps")));
        }
        let (stated_boxes, mut groups) = stated_sets(document);
        let rows = (1..=board.rows()).map(|row| patterns::seen_from(board, Side::Left, row));
        let mut lines = Vec::from_iter(
            rows.chain((1..=board.cols()).map(|col| patterns::seen_from(board, Side::Top, col))),
        );
        let missing_line = lines.iter().find(|line| line.len() > 1 && !groups.contains(line)).cloned();
        let mut boxes = tiling(&stated_boxes, box_size, &usual);
        // Only where each line has every digit do the cells that are left over make a box of their own accord.
        let is_tiling = boxes.len() > 1 && boxes.len() * usize::from(box_size) == board.positions();
        if missing_line.is_some() {
            (lines, boxes) = (Vec::new(), Vec::new());
        } else if !is_tiling && boxes != usual && board.positions() != usize::from(size).pow(2) {
            boxes.clear();
        }
        let mut seen: BTreeSet<Vec<Cell>> = lines.into_iter().chain(boxes.clone()).collect();
        groups.retain(|cells| cells.len() > 1 && seen.insert(cells.clone()));
        let listed = |cell| document.candidates.get(&cell).copied().unwrap_or(board.all_digits());
        Ok(Self {
            document,
            size,
            missing_line,
            has_usual_boxes: !boxes.is_empty() && boxes == usual,
            has_all_boxes: boxes.len() == stated_boxes.len(),
            boxes,
            groups,
            target,
            candidates: board.cells().map(listed).collect(),
            model: document.model(),
        })
    }

    pub fn has_usual_boxes(&self) -> bool {
        self.has_usual_boxes
    }

    pub fn box_number(&self, cell: Cell) -> Option<usize> {
        self.boxes.iter().position(|cells| cells.contains(&cell))
    }

    /// Removes a pattern from `groups` if all of it is there.
    pub fn take_groups(&mut self, pattern: &[Vec<Cell>]) -> bool {
        let is_there = !pattern.is_empty() && pattern.iter().all(|cells| self.groups.contains(cells));
        self.groups.retain(|cells| !(is_there && pattern.contains(cells)));
        is_there
    }

    /// The rules that are neither houses nor regions, with their indexes.
    pub fn clues(&self) -> impl Iterator<Item = (usize, &'a Rule)> + use<'a> {
        self.document.rules.iter().enumerate().filter(|(_, rule)| !rule.is_house_or_region())
    }

    /// The constraints that a rule comes down to.
    pub fn primitives(&self, index: usize) -> Vec<Primitive> {
        let constraints = &self.model.constraints;
        let own = &constraints[constraints.partition_point(|constraint| constraint.rule < index)..];
        own.iter()
            .take_while(|constraint| constraint.rule == index)
            .map(|constraint| constraint.primitive.clone())
            .collect()
    }

    pub fn cell_at(&self, position: Position) -> Cell {
        self.document.board.cell_at(position.into())
    }

    pub fn restrict(&mut self, position: Position, digits: Digits) {
        self.candidates[usize::from(position)] &= digits;
    }

    /// The cell's given, or else its candidates unless it is free.
    pub fn marks(&self, cell: Cell) -> Result<Option<Digits>> {
        let board = &self.document.board;
        let given = self.document.givens.index(cell).map_or(board.all_digits(), Digits::only);
        match self.candidates[board.position(cell)] & given {
            Digits::NONE => Err(self.refuse(&format!("a cell that no digit fits, as {cell} is"))),
            digits => Ok((digits != board.all_digits()).then_some(digits)),
        }
    }

    /// Whether a line means elsewhere what it means here, as far as its path and the boxes go.
    pub fn is_ordinary(&self, line: &Line) -> bool {
        let has_boxes = self.has_all_boxes && !self.boxes.is_empty();
        line.kind == LineKind::Whisper
            || (Cell::first_repeat(&line.cells).is_none()
                && (!line.kind.descriptor().needs_boxes || has_boxes))
    }

    /// Whether the clue sees a whole row or column.
    pub fn is_whole(&self, clue: &Outside) -> bool {
        clue.cells.len() == usize::from(self.size)
    }

    pub fn refuse(&self, what: &str) -> Error {
        refusal(self.target, what)
    }

    pub fn refuse_rule(&self, index: usize) -> Error {
        let name = rule_name(self.document, &self.document.rules[index]);
        self.refuse(&format!("this {name} rule")).at_path(format!("rules[{index}]"))
    }
}

fn board_words(board: &Board) -> String {
    format!("this board of {}×{} with {} digits", board.rows(), board.cols(), board.digits())
}

fn refusal(target: &str, what: &str) -> Error {
    Error::unsupported(format!("{target} cannot hold {what}")).with_fix(USE_JSON)
}

/// The boxes, and all houses and regions in the order of the file.
fn stated_sets(document: &Document) -> (BTreeSet<Vec<Cell>>, Vec<Vec<Cell>>) {
    let layout = document.geometry();
    let boxes = layout.stated_houses().filter(|house| house.kind == HouseKind::Box);
    let regions = document
        .rules
        .iter()
        .filter_map(|rule| if let Rule::Region(region) = rule { Some(sorted(&region.cells)) } else { None });
    let houses = layout.distinct_houses().map(|(_, house)| house.cells.clone());
    (boxes.map(|house| house.cells.clone()).collect(), houses.chain(regions).collect())
}

/// The usual boxes if all are stated, or else as many full ones as fit beside each other.
fn tiling(stated: &BTreeSet<Vec<Cell>>, size: u8, usual: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
    if !usual.is_empty() && usual.iter().all(|cells| stated.contains(cells)) {
        return usual.to_vec();
    }
    let mut covered = BTreeSet::new();
    let mut fits = |cells: &&Vec<Cell>| {
        let fits = cells.len() == usize::from(size) && !cells.iter().any(|cell| covered.contains(cell));
        covered.extend(cells.iter().copied().filter(|_| fits));
        fits
    };
    stated.iter().filter(&mut fits).cloned().collect()
}
