//! Houses: `row`, `column` and `box` state one, `grid` and `box_grid` a whole square of them.

use super::{
    Appearance, Area, Descriptor, Family, Footprint, Geometry, Gesture, House, Parameter, ParameterType,
    Recipe, Rule, Writer, shape::rectangle, words::named_at,
};
use crate::{
    error::{Error, Result},
    grid::Cell,
    json::{reading, reading::Fields},
    model::{Builder, HouseKind},
};

pub(crate) static BOX_GRID: Descriptor = Descriptor {
    noun: "grid",
    gesture: Gesture::Origin,
    look: Appearance::Borders,
    parameters: &[Parameter::new("box", ParameterType::Shape)],
    ..Descriptor::of_type("box_grid", |fields| HouseGrid::read_with_boxes(fields).map(Rule::Grid))
};

pub(crate) static GRID: Descriptor = Descriptor {
    noun: "grid",
    gesture: Gesture::Origin,
    look: Appearance::Borders,
    ..Descriptor::of_type("grid", |fields| HouseGrid::read(fields).map(Rule::Grid))
};

pub(crate) static BOX: Descriptor = Descriptor {
    noun: "box",
    gesture: Gesture::Cells,
    look: Appearance::Borders,
    recipe: Some(Recipe {
        usual_cells: (9, 9),
        possible_cells: |digits| (digits, digits),
        ..Recipe::new(Footprint::Piece, 9, |site| {
            Some(Rule::House(House { kind: HouseKind::Box, cells: site.cells }))
        })
    }),
    ..Descriptor::of_type("box", |fields| House::read(HouseKind::Box, fields).map(Rule::House))
};

pub(crate) static ROW: Descriptor = Descriptor {
    noun: "row",
    gesture: Gesture::Cells,
    look: Appearance::Borders,
    ..Descriptor::of_type("row", |fields| House::read(HouseKind::Row, fields).map(Rule::House))
};

pub(crate) static COLUMN: Descriptor = Descriptor {
    noun: "column",
    gesture: Gesture::Cells,
    look: Appearance::Borders,
    ..Descriptor::of_type("column", |fields| House::read(HouseKind::Column, fields).map(Rule::House))
};

pub(super) static KINDS: &[&Descriptor] = &[&BOX_GRID, &GRID, &BOX, &ROW, &COLUMN];

impl House {
    pub(super) fn read(kind: HouseKind, fields: &mut Fields) -> Result<Self> {
        Ok(Self { kind, cells: fields.cells()? })
    }
}

/// What such a house is called, which is also its rule's `type`.
pub(crate) fn house_noun(kind: HouseKind) -> &'static str {
    descriptor_of(kind).noun
}

fn descriptor_of(kind: HouseKind) -> &'static Descriptor {
    match kind {
        HouseKind::Row => &ROW,
        HouseKind::Column => &COLUMN,
        HouseKind::Box => &BOX,
    }
}

impl Family for House {
    fn descriptor(&self) -> &'static Descriptor {
        descriptor_of(self.kind)
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn write(&self, out: &mut Writer) {
        out.set(&self.cells);
    }

    /// Houses are lowered together, by [`super::lower`], since several rules may state the same one.
    fn lower(&self, _: &Geometry, _: &mut Builder) {}

    fn name(&self) -> String {
        named_at(house_noun(self.kind), &self.cells)
    }
}

/// A square with as many rows and columns as there are digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HouseGrid {
    pub origin: Cell,
    /// The height and width of a box, for a `box_grid`.
    pub box_shape: Option<(u8, u8)>,
}

impl HouseGrid {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let origin = fields.on_board("origin", |value, board| {
            let (origin, side) = (reading::cell(value, board)?, board.digits());
            rectangle(origin, side, side).into_iter().find(|&cell| !board.has(cell)).map_or(
                Ok(origin),
                |cell| {
                    Err(Error::invalid(format!(
                        "the {side}×{side} grid at {origin} needs {cell}, which is not a cell"
                    ))
                    .with_fix("move the grid, or state its houses with row, column and box rules"))
                },
            )
        })?;
        Ok(Self { origin, box_shape: None })
    }

    pub(super) fn read_with_boxes(fields: &mut Fields) -> Result<Self> {
        let grid = Self::read(fields)?;
        let box_shape = fields.on_board("box", |value, board| {
            let [height, width] = reading::tuple(value, reading::positive)?;
            if height.checked_mul(width) == Some(board.digits().into()) {
                return Ok((height as u8, width as u8));
            }
            Err(Error::invalid(format!("a {height}×{width} box does not have {} cells", board.digits()))
                .with_fix("height times width must equal \"digits\""))
        })?;
        Ok(Self { box_shape: Some(box_shape), ..grid })
    }

    /// The rows, the columns and then the boxes.
    pub fn houses(self, digits: u8) -> impl Iterator<Item = House> {
        let lines = [(HouseKind::Row, (1, digits)), (HouseKind::Column, (digits, 1))];
        let shapes = lines.into_iter().chain(self.box_shape.map(|shape| (HouseKind::Box, shape)));
        shapes.flat_map(move |(kind, shape)| {
            Self::tiles(self.origin, shape).map(move |cells| House { kind, cells })
        })
    }

    /// The rectangles of this shape that tile the grid at `origin`, in reading order.
    pub fn tiles(origin: Cell, (height, width): (u8, u8)) -> impl Iterator<Item = Vec<Cell>> {
        (0..height * width).map(move |index| {
            let (down, right) = (index / height * height, index % height * width);
            rectangle(
                Cell::new(origin.row() + u16::from(down), origin.col() + u16::from(right)),
                height,
                width,
            )
        })
    }
}

impl Family for HouseGrid {
    fn descriptor(&self) -> &'static Descriptor {
        if self.box_shape.is_some() { &BOX_GRID } else { &GRID }
    }

    fn cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn area(&self) -> Option<Area> {
        Some(Area::Grid(self.origin))
    }

    fn write(&self, out: &mut Writer) {
        out.optional("box", self.box_shape.map(|(height, width)| [height, width]))
            .cell("origin", self.origin);
    }

    /// As for [`House`].
    fn lower(&self, _: &Geometry, _: &mut Builder) {}

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &[self.origin])
    }
}
