//! A grid on one line.

use std::fmt;

use crate::{formats::alphabet::Alphabet, grid::Grid};

impl Alphabet {
    /// This alphabet, or numbers if it has no character for some digit of `grid`.
    pub(super) fn fitted_to(self, grid: &Grid) -> Self {
        let starts_right = grid.lowest_digit() == 1 || self == Self::DigitsThenLetters;
        if starts_right && usize::from(largest_digit(grid)) <= self.characters().len() {
            self
        } else {
            Self::Numbers
        }
    }

    /// Writes a digit, or a dot for a blank.
    pub(crate) fn write(self, digit: Option<u8>, text: &mut String) {
        let Some(digit) = digit else { return text.push('.') };
        match digit.checked_sub(1).and_then(|at| self.characters().get(usize::from(at))) {
            Some(&character) => text.push(char::from(character)),
            None => text.push_str(&digit.to_string()),
        }
    }
}

fn largest_digit(grid: &Grid) -> u8 {
    grid.digits().flatten().max().unwrap_or(0)
}

impl Grid {
    /// The cells row by row, with a dot for a blank and the holes left out. Each is one character, unless a
    /// digit above 9 is written as a number: then spaces go between them. `Display` uses the default alphabet.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3000201010200000".parse()?;
    /// assert_eq!(puzzle.givens().to_string(), "3...2.1.1.2.....");
    /// assert_eq!(puzzle.givens().to_line(ninefold::Alphabet::Letters), "C...B.A.A.B.....");
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn to_line(&self, alphabet: Alphabet) -> String {
        let alphabet = alphabet.fitted_to(self);
        let is_spaced = alphabet == Alphabet::Numbers && largest_digit(self) > 9;
        let mut line = String::with_capacity(self.entries().len());
        for digit in self.digits() {
            if is_spaced && !line.is_empty() {
                line.push(' ');
            }
            alphabet.write(digit, &mut line);
        }
        line
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_line(Alphabet::default()))
    }
}
