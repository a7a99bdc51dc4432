//! Drawing.

use super::Puzzle;
use crate::render::{
    draw::{DrawOptions, Picture},
    scene::{Estimate, Svg},
};

impl Puzzle {
    /// The puzzle as an `svg` element, safe to put into a page: the file's text is escaped, and there is no
    /// style, script, id or reference. Its text is set in the reader's fonts. What fog hides is not in it.
    ///
    /// The root has `data-cell-size`, `data-origin-x`, `data-origin-y`, `data-rows` and `data-cols`, in the units
    /// of its `viewBox`. A rule's shapes are in groups with `data-rule`, its index. Classes of the form
    /// `nf-fill-ROLE` and `nf-stroke-ROLE` let a stylesheet change the colours; the roles are `paper`, `ink`,
    /// `pencil`, `entry`, `wire`, `solid`, `shade`, `fog`, `tint`, `black` and `white`.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let svg = puzzle.to_svg(&ninefold::DrawOptions::new());
    /// assert!(svg.starts_with("<svg") && svg.contains(r#"data-rows="4""#));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn to_svg(&self, options: &DrawOptions) -> String {
        let document = &self.document;
        Picture::new(document, options, &Estimate).svg(document, Svg::text).finish()
    }
}
