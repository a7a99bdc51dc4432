//! A grid in a frame of box-drawing characters, with a wall wherever a box or the board ends.

use std::{collections::BTreeMap, fmt};

use crate::{
    document::Document,
    formats::alphabet::Alphabet,
    grid::{Cell, Grid},
    model::HouseKind,
};

/// By the walls that meet: 1 up, 2 down, 4 left, 8 right.
const JOINTS: [char; 16] = [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];
const BOLD: &str = "\u{1b}[1m";
const DIM: &str = "\u{1b}[2m";
const CYAN: &str = "\u{1b}[36m";
const RESET: &str = "\u{1b}[0m";

/// A grid drawn as text for a terminal; see [`Puzzle::framed`](crate::Puzzle::framed). Every line has its line end.
#[derive(Clone, Copy, Debug)]
pub struct Framed<'a> {
    document: &'a Document,
    grid: &'a Grid,
    alphabet: Alphabet,
    is_ascii: bool,
    has_color: bool,
}

impl<'a> Framed<'a> {
    pub(crate) fn new(document: &'a Document, grid: &'a Grid) -> Self {
        Self { document, grid, alphabet: Alphabet::Numbers, is_ascii: false, has_color: false }
    }

    /// How to write the digits. The default is numbers.
    pub fn alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: alphabet.fitted_to(self.grid), ..self }
    }

    /// Whether to draw the frame with `+`, `-` and `|` alone.
    pub fn ascii(self, is_ascii: bool) -> Self {
        Self { is_ascii, ..self }
    }

    /// Whether to set givens, other digits and the frame apart with ANSI colours.
    pub fn color(self, has_color: bool) -> Self {
        Self { has_color, ..self }
    }

    /// Draws the frame around the text that each cell is given.
    pub(crate) fn draw(&self, text_of: impl Fn(Cell) -> String) -> String {
        let walls = Walls::new(self.document, self.grid);
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let texts: BTreeMap<Cell, String> = walls.boxes.keys().map(|&cell| (cell, text_of(cell))).collect();
        let width = texts.values().map(String::len).max().unwrap_or(1);
        // The frame takes room only between rows and columns that have a wall somewhere.
        let is_ruled: Vec<bool> =
            (0..=cols).map(|col| (1..=rows).any(|row| walls.right_of(row, col))).collect();
        let ruled = |col: u16| is_ruled[usize::from(col)];
        let mut picture = String::new();
        for row in 0..=rows {
            if row > 0 {
                let cell = |col| {
                    texts.get(&Cell::new(row, col)).map_or(" ".repeat(width), |text| {
                        self.paint(self.style(Cell::new(row, col)), &format!("{text:>width$}"))
                    })
                };
                let wall = |col| {
                    if walls.right_of(row, col) {
                        self.paint(DIM, &self.joint(3).to_string())
                    } else {
                        " ".to_owned()
                    }
                };
                let parts =
                    (0..=cols).flat_map(|col| [(col > 0).then(|| cell(col)), ruled(col).then(|| wall(col))]);
                picture += parts.flatten().collect::<Vec<_>>().join(" ").trim_end();
                picture.push('\n');
            }
            if (1..=cols).any(|col| walls.below(row, col)) {
                picture += &self.paint(DIM, self.rule(&walls, row, width, &is_ruled).trim_end());
                picture.push('\n');
            }
        }
        picture
    }

    /// The line of the frame under a row.
    fn rule(&self, walls: &Walls, row: u16, width: usize, is_ruled: &[bool]) -> String {
        let mut rule = String::new();
        for (col, &is_ruled) in (0..).zip(is_ruled) {
            let left = walls.below(row, col);
            if col > 0 {
                let length = usize::from(!rule.is_empty()) + width + usize::from(is_ruled);
                rule.extend(std::iter::repeat_n(self.joint(if left { 12 } else { 0 }), length));
            }
            if is_ruled {
                let arms =
                    [walls.right_of(row, col), walls.right_of(row + 1, col), left, walls.below(row, col + 1)];
                rule.push(self.joint((0..4).map(|arm| usize::from(arms[arm]) << arm).sum()));
            }
        }
        rule
    }

    fn joint(&self, arms: usize) -> char {
        match arms {
            _ if !self.is_ascii => JOINTS[arms],
            0 => ' ',
            3 => '|',
            12 => '-',
            _ => '+',
        }
    }

    fn style(&self, cell: Cell) -> &'static str {
        match self.grid.digit(cell) {
            None => DIM,
            digit if digit == self.document.givens.digit(cell) => BOLD,
            Some(_) => CYAN,
        }
    }

    fn paint(&self, style: &str, text: &str) -> String {
        if self.has_color { format!("{style}{text}{RESET}") } else { text.to_owned() }
    }
}

impl fmt::Display for Framed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.draw(|cell| {
            let mut text = String::new();
            self.alphabet.write(self.grid.digit(cell), &mut text);
            text
        }))
    }
}

/// Rows and columns count from 1, and 0 is the margin.
struct Walls {
    /// For each cell of the grid, the boxes that hold it.
    boxes: BTreeMap<Cell, Vec<usize>>,
}

impl Walls {
    fn new(document: &Document, grid: &Grid) -> Self {
        let cells = (1..=grid.rows()).flat_map(|row| (1..=grid.cols()).map(move |col| Cell::new(row, col)));
        let mut boxes: BTreeMap<Cell, Vec<usize>> = cells
            .zip(grid.entries())
            .filter(|(_, entry)| entry.is_some())
            .map(|(cell, _)| (cell, Vec::new()))
            .collect();
        let layout = document.geometry();
        for (number, (_, house)) in
            layout.distinct_houses().enumerate().filter(|(_, (_, house))| house.kind == HouseKind::Box)
        {
            for &cell in &house.cells {
                boxes.entry(cell).and_modify(|numbers| numbers.push(number));
            }
        }
        Self { boxes }
    }

    fn right_of(&self, row: u16, col: u16) -> bool {
        self.boxes.get(&Cell::new(row, col)) != self.boxes.get(&Cell::new(row, col + 1))
    }

    fn below(&self, row: u16, col: u16) -> bool {
        self.boxes.get(&Cell::new(row, col)) != self.boxes.get(&Cell::new(row + 1, col))
    }
}
