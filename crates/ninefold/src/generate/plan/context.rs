//! Clues whose meaning depends on the rest of the puzzle: those that read cell values, shading or regions, and a
//! setter's own. They are compiled as a file's are.

use std::{fmt, sync::Arc};

use serde_json::{Map, Value, json};

use crate::{
    check,
    document::Document,
    error::{Error, Result},
    expression::{Argument, Formula},
    grid::{Board, Cell, Surroundings, Witness},
    json::{
        Context, reading,
        reading::{Fields, Members, quoted},
    },
    rules::{CellValues, Footprint, Reads, Recipe, Rule, read_surroundings},
};

/// The recipe of a `custom` template, by how it is drawn.
static SKETCHES: [(&str, Recipe); 5] = [
    (
        "line",
        Recipe {
            usual_cells: (3, 5),
            possible_cells: |digits| (2, 3 * digits),
            ..Recipe::stated(Footprint::Path, 10)
        },
    ),
    ("cage", Recipe { usual_cells: (2, 4), ..Recipe::stated(Footprint::Blob, 14) }),
    ("cells", Recipe { usual_cells: (2, 4), ..Recipe::stated(Footprint::Blob, 10) }),
    ("dot", Recipe::stated(Footprint::Edge, 24)),
    ("circle", Recipe::stated(Footprint::Single, 14)),
];

/// The stated rules of a request, as a new clue sees them.
pub(crate) struct Setting {
    board: Board,
    surroundings: Arc<Surroundings>,
    values: CellValues,
    valuations: Vec<(Cell, Argument)>,
}

impl fmt::Debug for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setting").finish_non_exhaustive()
    }
}

impl Setting {
    /// `entries` are the request's rules as they would stand in a puzzle.
    pub(super) fn of(whole: &Document, entries: &[Value]) -> Result<Self> {
        let (board, mut valuations) = (whole.board.clone(), Vec::new());
        for rule in &whole.rules {
            if let Rule::Values(rule) = rule {
                let valued = |cell| (cell, Argument::Valued(Arc::clone(&rule.valuation), cell));
                valuations.extend(rule.covered(&board).into_iter().map(valued));
            }
        }
        let surroundings = read_surroundings(entries, &board, whole.declared.clone()).into();
        Ok(Self { values: CellValues::of(&whole.rules, &board)?, surroundings, valuations, board })
    }

    fn context(&self) -> Context {
        Context { surroundings: Arc::clone(&self.surroundings), ..Context::default() }
    }

    pub fn has_values(&self) -> bool {
        !self.valuations.is_empty()
    }

    /// The clue as it must stand among the cell values and the regions to be found.
    pub fn restated(&self, clue: Rule) -> Result<Rule> {
        Ok(self.values.restate(&clue, Reads::Values, &self.board, &self.context())?.unwrap_or(clue))
    }

    /// The solution as clues read it: each cell's value, on the scale of the digits' indexes. A value that does not fit
    /// that scale leaves its digit, and clues read off it prove false.
    pub fn readings(&self, solution: &[u8], witness: &Witness) -> Vec<u8> {
        let (mut readings, range) = (solution.to_vec(), self.board.range());
        let Ok(formula) = Formula::stated("true", Vec::new(), &self.board, &self.context()) else {
            return readings;
        };
        let grid = self.board.fill(|at| solution[at]);
        for (cell, valued) in &self.valuations {
            let value = check::value_of(valued, &formula, &grid, witness);
            if let Some(index @ 1..=32) = value.map(|value| value + 1 - i64::from(range.lowest())) {
                readings[self.board.position(*cell)] = index as u8;
            }
        }
        readings
    }
}

/// A rule as a file states it, but for its cells.
#[derive(Clone, Debug)]
pub(crate) struct Prototype {
    entry: Map<String, Value>,
    /// What a `custom` rule calls its list of cells, or each of them.
    names: Vec<String>,
}

impl Prototype {
    pub(super) fn of_kind(entry: Map<String, Value>) -> Self {
        Self { entry, names: Vec::new() }
    }

    /// Reads a `custom` template's own keys. It comes with its recipe and the name of any definition that it uses.
    pub(super) fn of_custom(
        members: &mut Members,
        whole: &Document,
    ) -> Result<(Self, &'static Recipe, Option<String>)> {
        let used = members.optional("use", |name| {
            let name = reading::string(name)?;
            let missing = || Error::invalid(format!("there is no definition {}", quoted(name)));
            let definition = whole.definitions.get(name).and_then(Value::as_object);
            Ok((
                name.to_owned(),
                definition.ok_or_else(|| missing().with_fix("add it under \"definitions\""))?,
            ))
        })?;
        let mut entry = used.as_ref().map(|&(_, definition)| definition.clone()).unwrap_or_default();
        let own_keys: &[&str] =
            if used.is_some() { &["draw", "label"] } else { &["holds", "each", "draw", "label"] };
        for &key in own_keys {
            entry.extend(members.any(key).map(|value| (key.to_owned(), value.clone())));
        }
        entry.insert("type".into(), "custom".into());
        let Some((_, recipe)) =
            SKETCHES.iter().find(|(name, _)| entry.get("draw").is_some_and(|draw| draw == name))
        else {
            return Err(Error::invalid("a custom template takes its shape from \"draw\"")
                .with_fix("write \"line\", \"cage\", \"cells\", \"dot\" or \"circle\" there"));
        };
        let name = |value| reading::string(value).map(str::to_owned);
        let names = members.optional("names", |names| reading::list(names, 1, name))?;
        let each = entry.get("each").and_then(Value::as_str).map(|each| vec![each.to_owned()]);
        let names = each.or(names).ok_or_else(|| {
            Error::invalid("a custom template must say what its condition calls the cells")
                .with_fix("add \"names\": [\"L\"] for one list, or a name for each cell")
        })?;
        Ok((Self { entry, names }, recipe, used.map(|(name, _)| name)))
    }

    pub(super) fn member(&self, key: &str) -> Option<Value> {
        self.entry.get(key).cloned()
    }

    /// How many cells it has, if it names them one by one.
    pub(super) fn cell_count(&self) -> Option<usize> {
        Some(self.names.len()).filter(|&count| count > 1)
    }

    pub fn is_custom(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn on(&self, cells: &[Cell], setting: &Setting) -> Result<Rule> {
        let mut entry = Value::Object(self.entry.clone());
        entry["cells"] = match &self.names[..] {
            [] => json!(cells),
            [name] if self.entry.contains_key("each") => json!({name: [cells]}),
            [name] => json!({name: cells}),
            names => names.iter().zip(cells).map(|(name, cell)| (name.clone(), json!([cell]))).collect(),
        };
        let context = setting.context();
        let mut fields = Fields::of(&entry, &setting.board, &context)?;
        ["label", "style"].into_iter().for_each(|key| _ = fields.any(key));
        Rule::read(&mut fields)
    }
}
