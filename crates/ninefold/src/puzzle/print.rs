//! Drawings, walkthroughs and books as finished files.

use ninefold_solver::limits::Limits;

use super::{NotUnique, Puzzle};
use crate::{
    error::Result,
    explain::Narrator,
    grade::{Grade, GradeOptions},
    logic::Band,
    render::{
        draw::DrawOptions,
        print,
        print::{Fonts, Format, Printed, Proved, Walkthrough},
    },
};

impl Puzzle {
    /// The drawing as a file that looks the same on every machine.
    ///
    /// ```
    /// use ninefold::print::{Fonts, Format};
    ///
    /// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let png = puzzle.print(Format::Png { dpi: 150 }, &ninefold::DrawOptions::new(), &Fonts::new())?;
    /// assert!(png.bytes.starts_with(b"\x89PNG") && png.missing.is_empty());
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A PNG would have no pixels or more than 64 million, or would take more work than filling two billion; or a
    /// fallback font turns out to be damaged.
    pub fn print(&self, format: Format, options: &DrawOptions, fonts: &Fonts) -> Result<Printed> {
        print::drawing(self.document(), format, options, fonts)
    }

    /// The steps of [`explain`](Self::explain), each with its position, ready to print.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let page = puzzle.walkthrough(&ninefold::Limits::new())?.to_html(&ninefold::print::Fonts::new());
    /// assert!(page.bytes.starts_with(b"<!DOCTYPE html>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The puzzle has no solution or several, or the limits ran out.
    pub fn walkthrough(&self, limits: &Limits) -> std::result::Result<Walkthrough, NotUnique> {
        self.with_route(limits, |solved, _| {
            let narrator = || Narrator::new(solved.document, solved.start.clone());
            let told = || narrator().illustrate(&solved.route.focused(solved.start).steps);
            let steps = solved.told.map_or_else(told, <[_]>::to_vec);
            let solution = solved.document.board.fill(|position| solved.solution[position]);
            Ok(Walkthrough::new(solved.document.clone(), &steps, solution))
        })
    }

    /// Proves that the puzzle has one solution and finds its level, time and hint, which a [`Book`](print::Book) needs.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1...............".parse()?;
    /// assert!(puzzle.prove(&ninefold::Limits::new()).is_err());
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The puzzle has no solution or several, or the limits ran out.
    pub fn prove(&self, limits: &Limits) -> std::result::Result<Proved, NotUnique> {
        self.with_route(limits, |solved, watch| {
            let (board, steps) = (&solved.document.board, &solved.route.steps);
            let Grade { band, time, .. } = solved.grade(&GradeOptions::new(), watch)?;
            let placed_from = |start: usize| {
                Some(board.cell_at(steps[start..].iter().find_map(|step| step.placement)?.cell))
            };
            let hardest = steps.iter().position(|step| step.technique.band() == band);
            let givens =
                self.classic_givens().map(|givens| givens.iter().filter(|&&digit| digit != 0).count());
            let is_challenge = givens == Some(17) && band >= Band::Medium;
            let solution = board.fill(|position| solved.solution[position]);
            let hidden = self
                .hidden_values(&solution, limits)
                .map_or_else(|| watch.spend(0).map(|()| Default::default()), Ok)?;
            Ok(Proved {
                document: solved.document.clone(),
                solution,
                hidden,
                // The 17-given challenge is Extreme, whatever its hardest step.
                band: if is_challenge { Band::Extreme } else { band },
                minutes: time,
                first_cell: placed_from(0),
                key_cell: hardest.and_then(placed_from),
            })
        })
    }
}
