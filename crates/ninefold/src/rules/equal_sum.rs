//! `equal_sum`: segments that all have one total.

use super::{
    Family, Layout, Writer,
    words::{Wording, cell_list, named_at},
};
use crate::{
    error::Result,
    grid::Cell,
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EqualSum {
    /// Two or more.
    pub segments: Vec<Vec<Cell>>,
}

impl EqualSum {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let segments = fields.on_board("segments", |list, board| {
            reading::list(list, 2, |segment| reading::cells(segment, board))
        })?;
        Ok(Self { segments })
    }
}

impl Family for EqualSum {
    fn write(&self, out: &mut Writer) {
        out.put("type", "equal_sum").sets("segments", &self.segments);
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        model.equal_totals(&self.segments);
    }

    fn name(&self) -> String {
        named_at("equal sums", &self.segments[0])
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let segments = series(self.segments.iter().map(|cells| format!("({})", cell_list(cells))), "and");
        Some(Wording::new("Equal Sums", format!("The segments {segments} have the same total.")))
    }
}
