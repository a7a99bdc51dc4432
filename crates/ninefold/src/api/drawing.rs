//! Pictures.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Context,
    request::{Unparsed, grid, named},
};
use crate::{
    document::{Document, Light},
    error::Result,
    explain::Step,
    grid::{Board, Cell, Grid},
    puzzle::Puzzle,
    render::draw::DrawOptions,
    rules::{Inscription, Rule},
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct DrawRequest {
    puzzle: Unparsed<Puzzle>,
    entries: Option<Unparsed<Grid>>,
    notes: Option<Vec<Vec<u8>>>,
    step: Option<Unparsed<Step>>,
    symbols: Option<String>,
    captions: Option<String>,
    digits: Option<bool>,
    coordinates: Option<bool>,
    fog: Option<bool>,
    found: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DrawReply {
    svg: String,
    /// The picture's text alternative.
    rule_names: Vec<String>,
    /// The cells that each rule lists, each once and in the rule's order. A rule for a whole grid lists none.
    rule_cells: Vec<Vec<String>>,
    /// For each rule that lists no cells, those in which it holds: its area, or else the board.
    rule_areas: Vec<Vec<String>>,
    /// The cells that fog hides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fog: Vec<Cell>,
}

pub(super) fn draw(request: DrawRequest, context: &mut Context) -> Result<DrawReply> {
    let puzzle = context.puzzle(&request.puzzle)?;
    let mut options = DrawOptions::new()
        .symbols(named("symbols", request.symbols)?)
        .captions(named("captions", request.captions)?)
        .digits(request.digits.unwrap_or(true))
        .fog(request.fog.unwrap_or(true))
        .coordinates(request.coordinates.unwrap_or(false));
    if let Some(entries) = grid("entries", request.entries, &puzzle)? {
        if request.found == Some(true) {
            options =
                options.hidden_values(puzzle.hidden_values(&entries, &context.limits).unwrap_or_default());
        }
        options = options.entries(entries);
    }
    options.pencil_marks = request.notes;
    options.step = request.step.map(|step| step.json("step")).transpose()?;
    let light = options.light(puzzle.document());
    let (rule_names, rule_cells) =
        (0..puzzle.document().rules.len()).map(|rule| told(puzzle.document(), rule, &light)).unzip();
    let rule_areas =
        puzzle.document().rules.iter().map(|rule| area_names(rule, &puzzle.document().board)).collect();
    Ok(DrawReply { svg: puzzle.to_svg(&options), rule_names, rule_cells, rule_areas, fog: light.fogged() })
}

/// A rule's name and cells, as far as they show.
fn told(document: &Document, index: usize, light: &Light) -> (String, Vec<String>) {
    let rule = &document.rules[index];
    if light.shows_rule(document, index) {
        return (rule.name(), cell_names(rule));
    }
    let lit: BTreeSet<_> = rule.cells().into_iter().filter(|&cell| light.shows(cell)).collect();
    let noun = rule.descriptor().noun;
    let name = match rule.inscription() {
        _ if lit.is_empty() => String::new(),
        Inscription::Text(total) if lit.first() == rule.cells().iter().min() => {
            format!("part of the {total} {noun}")
        }
        _ => format!("part of some {noun}"),
    };
    (name, lit.iter().map(Cell::to_string).collect())
}

fn area_names(rule: &Rule, board: &Board) -> Vec<String> {
    if rule.cells().is_empty() { rule.scope(board).iter().map(Cell::to_string).collect() } else { Vec::new() }
}

fn cell_names(rule: &Rule) -> Vec<String> {
    let mut seen = BTreeSet::new();
    rule.cells().into_iter().filter(|&cell| seen.insert(cell)).map(|cell| cell.to_string()).collect()
}
