//! The variables of a rule: a cell's digit, or a hidden variable, which is existentially quantified.

use std::{cmp::Ordering, collections::BTreeMap, fmt, sync::Arc};

use super::{Cell, DigitRange};

/// An entry of `unknowns` or `layers`, or the layer that a `yin_yang` or `chaos` rule implies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hidden {
    pub name: String,
    /// Rising, and never empty.
    pub values: Vec<i64>,
    /// The cells of a layer whose value is fixed.
    pub given: BTreeMap<Cell, i64>,
}

impl Ord for Hidden {
    fn cmp(&self, other: &Self) -> Ordering {
        // The cells of a layer share it, and are often compared.
        if std::ptr::eq(self, other) {
            return Ordering::Equal;
        }
        (&self.name, &self.values, &self.given).cmp(&(&other.name, &other.values, &other.given))
    }
}

impl PartialOrd for Hidden {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// It displays as a file spells it: `r4c7`, `T` or `up(r4c7)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Variable {
    Cell(Cell),
    Unknown(Arc<Hidden>),
    Layer(Arc<Hidden>, Cell),
}

/// A value for each hidden variable that the rules name.
pub(crate) type Witness = BTreeMap<Variable, i64>;

impl Variable {
    /// Its values in rising order, ignoring any given. The solver stores the first as 1, the second as 2, and so
    /// on.
    pub fn values(&self, digits: DigitRange) -> Vec<i64> {
        self.hidden_values().map_or_else(|| digits.iter().map(i64::from).collect(), <[i64]>::to_vec)
    }

    /// The same, unless it is a cell.
    pub fn hidden_values(&self) -> Option<&[i64]> {
        match self {
            Self::Cell(_) => None,
            Self::Unknown(hidden) | Self::Layer(hidden, _) => Some(&hidden.values),
        }
    }

    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Cell(cell) | Self::Layer(_, cell) => Some(cell),
            Self::Unknown(_) => None,
        }
    }

    /// What a layer's `given` says of it.
    pub fn given(&self) -> Option<i64> {
        if let Self::Layer(layer, cell) = self { layer.given.get(cell).copied() } else { None }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Unknown(unknown) => f.write_str(&unknown.name),
            Self::Layer(layer, cell) => write!(f, "{}({cell})", layer.name),
        }
    }
}

/// A document's `unknowns` and `layers`, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Declarations {
    pub unknowns: BTreeMap<String, Arc<Hidden>>,
    pub layers: BTreeMap<String, Arc<Hidden>>,
}

impl Declarations {
    pub fn is_empty(&self) -> bool {
        self.unknowns.is_empty() && self.layers.is_empty()
    }
}

/// All that an expression can reach outside its own rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Surroundings {
    pub declared: Declarations,
    /// For each cell in a box, the numbers of its boxes, rising. Boxes count from 1 in reading order.
    pub boxes: BTreeMap<Cell, Vec<i64>>,
    /// How many rules state boxes.
    pub box_rules: usize,
    /// The layer of the `yin_yang` rule: 1 where shaded, else 0.
    pub shading: Option<Arc<Hidden>>,
    /// The layer of region numbers, and for each cell that has one the origin of its `chaos` square.
    pub regions: Option<(Arc<Hidden>, BTreeMap<Cell, Cell>)>,
    pub chaos_rules: usize,
}

impl Surroundings {
    pub fn boxes_at(&self, cell: Cell) -> &[i64] {
        self.boxes.get(&cell).map_or(&[], Vec::as_slice)
    }

    pub fn box_number(&self, cell: Cell) -> Option<i64> {
        self.boxes_at(cell).first().copied()
    }

    pub fn chaos_origin(&self, cell: Cell) -> Option<Cell> {
        self.regions.as_ref()?.1.get(&cell).copied()
    }

    /// The layer of region numbers, if it covers the cell.
    pub fn regions_at(&self, cell: Cell) -> Option<&Arc<Hidden>> {
        self.chaos_origin(cell).and(self.regions.as_ref()).map(|regions| &regions.0)
    }
}

/// What a solution has besides its digits. Each list is laid out like a puzzle's givens, and has `None` at a hole and
/// wherever no rule reads the value.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct HiddenValues {
    /// For a `yin_yang` rule: 1 where shaded, and otherwise 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shading: Option<Vec<Option<i64>>>,
    /// For a `chaos` rule: the regions' numbers, from 1 in the order of their first cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<Vec<Option<i64>>>,
    /// The `unknowns` that rules read, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub unknowns: BTreeMap<String, i64>,
    /// The `layers` that rules read, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub layers: BTreeMap<String, Vec<Option<i64>>>,
}
