//! What each hidden variable stands for.

use std::collections::BTreeMap;

use crate::{
    document::Document,
    grid::{Cell, Variable},
    logic::Topology,
    model::{Join, Primitive},
};

pub(super) enum Name {
    Stated(Variable),
    /// Whether two cells share a region.
    Join([Cell; 2]),
}

/// By variable. Those that only serve a rule's own workings have none.
pub(super) type Names = BTreeMap<usize, Name>;

pub(super) fn names(document: &Document, topology: &Topology) -> Names {
    let mut names = Names::new();
    if topology.hidden.is_empty() {
        return names;
    }
    let (geometry, board) = (document.geometry(), &topology.board);
    if document.lowered(&geometry).hidden == topology.hidden {
        let stated = geometry.hidden_variables().into_iter();
        names.extend(stated.map(|(index, variable)| (board.positions() + index, Name::Stated(variable))));
    }
    for constraint in &topology.veiled {
        let Primitive::Regions(regions) = &constraint.primitive else { continue };
        let cells = |join: &Join| join.ends.map(|end| board.cell_at(regions.cells[usize::from(end)].into()));
        names.extend(regions.joins.iter().map(|join| (join.variable.into(), Name::Join(cells(join)))));
    }
    names
}
