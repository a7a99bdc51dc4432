//! `clone`: regions that hold the same digits in the same order.

use super::{
    Family, Layout, PairOp, Writer,
    words::{Wording, cell_list},
};
use crate::{
    error::Result,
    grid::Cell,
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clones {
    /// Two or more, of one length.
    pub regions: Vec<Vec<Cell>>,
}

impl Clones {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let regions = fields.on_board("regions", |list, board| {
            reading::list(list, 2, |region| reading::cells(region, board))
        })?;
        check_lengths(&regions).map(|()| Self { regions })
    }
}

/// Refuses `regions` that differ in length.
pub(super) fn check_lengths(regions: &[Vec<Cell>]) -> Result<()> {
    let length = regions[0].len();
    regions.iter().position(|region| region.len() != length).map_or(Ok(()), |index| {
        let error =
            reading::wrong_length(&format!("{length}, like the first region's"), regions[index].len());
        Err(error.under_item(index).under("regions"))
    })
}

impl Family for Clones {
    fn write(&self, out: &mut Writer) {
        out.put("type", "clone").sequences("regions", &self.regions);
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        let equal = PairOp::Equal.table(model);
        for copy in &self.regions[1..] {
            self.regions[0].iter().zip(copy).for_each(|(&a, &b)| model.pair(a, b, &equal));
        }
    }

    fn name(&self) -> String {
        format!("the clones at {}", series(self.regions.iter().take(2).map(|region| region[0]), "and"))
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let regions = series(self.regions.iter().map(|region| format!("({})", cell_list(region))), "and");
        Some(Wording::new("Clone", format!("The regions {regions} hold the same digits in the same order.")))
    }
}
