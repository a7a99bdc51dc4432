//! Reads a `sudoku-spec` document as strictly as a puzzle.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    Bounds, Givens, Plan, Symmetries, Target, rules::Rules, symmetry::SymmetryEntry, target::number,
};
use crate::{
    document::{Document, FORMAT_VERSION},
    error::{Error, Result},
    grade::{GradeOptions, Quality},
    grid::{Board, Cell, Digits},
    json::{reading, reading::Members},
};

/// The keys that a spec may have as a puzzle does, and that the puzzle reader checks.
const PUZZLE_KEYS: [&str; 4] = ["lowest_digit", "unknowns", "layers", "definitions"];

impl Plan {
    /// `layout` is the half-built puzzle that the spec was made from, if there is one.
    pub(super) fn read(spec: &Value, layout: Option<&Value>, minimal: bool) -> Result<Self> {
        let mut members = Members::of(spec)?;
        members.required("format", |value| match reading::string(value)? {
            "sudoku-spec" => Ok(()),
            other => Err(reading::unknown("format", other, &["sudoku-spec", "sudoku-puzzle"])),
        })?;
        members.required("format_version", check_version)?;
        for key in ["board", "digits"] {
            members.required(key, Ok)?;
        }
        PUZZLE_KEYS.into_iter().for_each(|key| _ = members.any(key));
        members.optional("$schema", reading::string)?;
        members.optional("meta", reading::object)?;
        members.optional("ext", reading::object)?;
        let entries = members.optional("rules", reading::array)?.unwrap_or_default();
        let stated = Vec::from_iter(entries.iter().map(Rules::as_in_a_puzzle));
        let mut base = match layout {
            Some(layout) => Document::read(layout)?,
            None => Document::read(&as_puzzle(spec, &stated))?,
        };
        if let Some(first) = base.unread().first() {
            let cause = format!("new clues could break what is unread, such as {}", reading::quoted(first));
            return Err(Error::unsupported(cause)
                .with_fix("add the missing rules to the puzzle's document, and delete its meta.unread"));
        }
        let read_demands =
            |value| reading::list(value, 0, |entry| SymmetryEntry::read(entry, &base.board, entries));
        let demands = members.optional("symmetry", read_demands)?.unwrap_or_default();
        let Rules { unlocked, templates, lays_fog } =
            Rules::split((entries, &stated), &mut base, &demands).map_err(|error| error.under("rules"))?;
        let givens = Givens::read(members.any("givens"), &mut base, &Symmetries::of_givens(&demands))
            .map_err(|error| error.under("givens"))?;
        let target = members.optional("where", |value| Target::read(value, &base))?.unwrap_or_default();
        let quality = members.optional("quality", Quality::from_value)?.unwrap_or_default();
        let checks = GradeOptions::new().quality(quality);
        let with_fields = |value| checks.clone().fields(reading::list(value, 0, reading::string)?);
        let card = members.optional("fields", with_fields)?.unwrap_or_else(|| checks.clone());
        let bounds = members.optional("limits", read_bounds)?.unwrap_or_default();
        members.finish()?;
        Ok(Self {
            base,
            unlocked,
            templates,
            givens,
            minimal,
            target,
            level: None,
            draws_symmetry: false,
            has_mirrored_twins: false,
            is_composed: false,
            lays_fog,
            checks,
            card,
            bounds,
        })
    }
}

/// A spec has one version, whatever the version of the puzzles that it gives.
fn check_version(value: &Value) -> Result<()> {
    match reading::positive(value)? {
        1 => Ok(()),
        later => Err(Error::unsupported(format!("version {later} of the format is unknown"))
            .with_fix("this release of ninefold reads version 1 of a spec")),
    }
}

/// The spec as a puzzle, for the puzzle reader to check. Each template becomes a placeholder rule, so that indexes
/// in errors stay right.
fn as_puzzle(spec: &Value, rules: &[Value]) -> Value {
    let givens = if spec["givens"].is_array() { spec["givens"].clone() } else { blank_board(spec, rules) };
    let mut puzzle = json!({
        "format": "sudoku-puzzle", "format_version": FORMAT_VERSION, "board": spec["board"],
        "digits": spec["digits"], "givens": givens, "rules": rules,
    });
    for key in PUZZLE_KEYS.into_iter().filter(|&key| spec.get(key).is_some()) {
        puzzle[key] = spec[key].clone();
    }
    puzzle
}

/// Empty cells in the spec's grids and holes elsewhere. What is malformed here, the puzzle reader refuses.
fn blank_board(spec: &Value, entries: &[Value]) -> Value {
    let side = |value: &Value| value.as_u64().unwrap_or(0).min(Board::MAX_POSITIONS as u64 + 1) as usize;
    let (rows, cols, digits) =
        (side(&spec["board"]["rows"]), side(&spec["board"]["cols"]), side(&spec["digits"]));
    let grids = entries.iter().filter(|rule| rule["type"] == "grid" || rule["type"] == "box_grid");
    let origins: Vec<Cell> = grids.filter_map(|rule| rule["origin"].as_str()?.parse().ok()).collect();
    let spans = |first: u16, at: usize| {
        (0..digits.min(Digits::MAX.into())).contains(&(at + 1).wrapping_sub(first.into()))
    };
    let exists = |at: usize| {
        origins.iter().any(|origin| spans(origin.row(), at / cols) && spans(origin.col(), at % cols))
    };
    let positions = 0..(rows * cols).min(Board::MAX_POSITIONS + 1);
    let has_grids = positions.clone().any(exists);
    let blank = if spec["lowest_digit"] == 0 { -1 } else { 0 };
    positions.map(|at| if !has_grids || exists(at) { json!(blank) } else { Value::Null }).collect()
}

fn read_bounds(value: &Value) -> Result<Bounds> {
    let mut members = Members::of(value)?;
    let seconds = members.optional("time", number)?;
    let bounds = Bounds {
        results: members.optional("results", reading::positive)?,
        attempts: members.optional("attempts", reading::positive)?,
        time: seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        seed: members.optional("seed", |value| {
            value.as_u64().map_or_else(|| Ok(reading::integer(value)? as u64), Ok)
        })?,
    };
    members.finish().map(|()| bounds)
}
