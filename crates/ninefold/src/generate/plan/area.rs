//! The `area` that confines a part of a request.

use serde_json::Value;

use crate::{
    document::Document,
    error::{Error, Result},
    grid::Cell,
    json::reading,
    rules::{Rule, shape::rectangle},
};

/// The cells of an `area`: a grid's origin, or a list.
pub(super) fn area(value: &Value, base: &Document) -> Result<Vec<Cell>> {
    if value.is_array() {
        return reading::cells(value, &base.board);
    }
    let origin = reading::cell(value, &base.board)?;
    if !base.rules.iter().any(|rule| matches!(rule, Rule::Grid(grid) if grid.origin == origin)) {
        return Err(Error::invalid(format!("no grid starts at {origin}"))
            .with_fix("name a grid's origin, or list the cells"));
    }
    Ok(rectangle(origin, base.board.digits(), base.board.digits()))
}
