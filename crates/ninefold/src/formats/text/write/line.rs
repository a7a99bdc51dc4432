//! A grid on one line.

use std::fmt;

use crate::{formats::alphabet::Alphabet, grid::Grid};

impl Alphabet {
    /// This alphabet, or numbers if it has no character for the largest digit of `grid`.
    pub(super) fn fitted_to(self, grid: &Grid) -> Self {
        if usize::from(largest_digit(grid)) <= self.characters().len() { self } else { Self::Numbers }
    }

    /// Writes a digit, or a dot for a blank.
    pub(crate) fn write(self, digit: u8, text: &mut String) {
        match digit.checked_sub(1).map(|index| self.characters().get(usize::from(index))) {
            None => text.push('.'),
            Some(Some(&character)) => text.push(char::from(character)),
            Some(None) => text.push_str(&digit.to_string()),
        }
    }
}

fn largest_digit(grid: &Grid) -> u8 {
    grid.entries().iter().flatten().copied().max().unwrap_or(0)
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
        for &digit in self.entries().iter().flatten() {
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
