//! The rarer meanings, which are data: `templates.json` has a row for each, with its cue and its rules.
//!
//! A row states its rules as `steps`, a condition on neighbours `a` and `b`; as `holds`, the condition of a custom
//! rule, perhaps with a `scope`; or as whole `rules`. In a text, `{clue}` is the number on a drawing, `{said}` the one
//! in the words, and `{size}` the number of digits. In `rules`, `"$clue"` and the like stand for values.
//!
//! | In a condition | In `rules` | Is |
//! |---|---|---|
//! | `L`, `B`, `E` | `$cells` | One drawing's cells, its bulb, and the cells beside it |
//! | `D`, `K` | | The figures of its number, and the numbers or labels of all the drawings |
//! | `G`, `C` | `$figures`, `$all` | The cells of each drawing of the group, and all of them in one list |
//! | `A`, `R`, `F`, `X` | `$rows`, `$houses` | The grid's cells, its rows, its columns and its diagonals |
//! | `S` | | The cells of each group of drawings |

use std::{collections::BTreeSet, sync::LazyLock};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{
    figures::groups,
    group::{Figure, Group, Shape, misfit, patches},
};
use crate::{
    error::Result,
    formats::{
        import::{builder::Import, lenient::with},
        patterns,
    },
    grid::Cell,
    rules::Side,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Template {
    /// The number in the words, if it takes one, follows it.
    pub name: String,
    pub on: Vec<Shape>,
    pub cue: String,
    /// The kind of rule whose words these are too, where a file types it.
    pub kind: Option<String>,
    /// Whether it brings hidden values, which other meanings may read.
    #[serde(default)]
    pub setting: bool,
    /// Whether it is what words such as "product" or "doubler" make of the clues.
    #[serde(default)]
    pub changes: bool,
    #[serde(default)]
    pub layers: Map<String, Value>,
    /// The name of the setting whose hidden values it reads.
    needs: Option<String>,
    steps: Option<String>,
    holds: Option<String>,
    scope: Option<Value>,
    #[serde(default)]
    rules: Vec<Value>,
}

pub(super) static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("templates.json")).expect("the table of templates is valid")
});

impl Template {
    /// Its rules, with blanks.
    fn forms(&self) -> Vec<Value> {
        let steps = self.steps.as_ref().map(|steps| {
            format!("let P = $path; all(let a = L[P[i - 1]], b = L[P[i]]; {steps} for i in {{2..len(P)}})")
        });
        let custom = steps.or_else(|| self.holds.clone());
        let custom =
            custom.map(|holds| with(json!({"type": "custom", "holds": holds}), "scope", self.scope.clone()));
        custom.into_iter().chain(self.rules.iter().cloned()).collect()
    }

    /// Whether the puzzle, with the meanings of these names, has the hidden values or the lack of boxes that it needs.
    pub fn can_stand(&self, import: &Import, assumed: &[&str]) -> bool {
        self.needs.as_deref().is_none_or(|setting| assumed.contains(&setting))
            && (self.kind.as_deref() != Some("chaos") || import.boxes.is_empty())
    }

    pub fn stands_alone(&self) -> bool {
        self.needs.is_none()
    }

    pub fn takes_number(&self) -> bool {
        self.forms().iter().any(|form| form.to_string().contains("said"))
    }

    pub fn rules(&self, import: &Import, group: &Group, said: Option<u64>) -> Result<Vec<Value>> {
        let areas = || patches(&group.cells()).into_iter().map(|cells| Figure::new(cells, [])).collect();
        let figures: Vec<Figure> = if group.shape == Shape::Tint { areas() } else { group.figures.clone() };
        let mut rules = Vec::new();
        for form in self.forms() {
            let text = form.to_string();
            let is_of_one = text.contains("$cells") || names(&text).contains("L");
            let each: Vec<_> = if is_of_one { figures.iter().map(Some).collect() } else { vec![None] };
            for figure in each {
                rules
                    .push(Blanks { import, figures: &figures, figure, said }.rule(&form).ok_or_else(misfit)?);
            }
        }
        Ok(rules)
    }
}

/// The words of a text that are one capital.
fn names(text: &str) -> BTreeSet<&str> {
    let words = text.split(|symbol: char| !symbol.is_alphanumeric());
    words.filter(|word| matches!(word.as_bytes(), [b'A'..=b'Z'])).collect()
}

/// What fills a template's blanks. A value that is missing makes the drawings a misfit.
struct Blanks<'a> {
    import: &'a Import,
    figures: &'a [Figure],
    figure: Option<&'a Figure>,
    said: Option<u64>,
}

impl Blanks<'_> {
    fn rule(&self, form: &Value) -> Option<Value> {
        let mut rule = self.fill(form)?;
        let text = form.to_string();
        for name in names(&text) {
            let numbers = match name {
                "D" => json!(
                    self.value("clue")?.to_string().bytes().map(|figure| figure - b'0').collect::<Vec<_>>()
                ),
                "K" => self.figures.iter().map(Figure::number).collect(),
                "M" | "N" | "P" => continue,
                _ => {
                    rule["cells"][name] = self.value(name)?;
                    continue;
                }
            };
            rule["holds"] = format!("let {name} = {numbers}; {}", rule["holds"].as_str()?).into();
        }
        Some(rule)
    }

    fn fill(&self, form: &Value) -> Option<Value> {
        match form {
            Value::String(text) if text.starts_with('$') => self.value(&text[1..]),
            Value::String(text) => {
                let blanks = [("{clue}", "clue"), ("{said}", "said"), ("{size}", "size"), ("$path", "path")];
                let mut blanks = blanks.into_iter().filter(|(blank, _)| text.contains(blank));
                let fill =
                    |text: String, (blank, name)| Some(text.replace(blank, &self.value(name)?.to_string()));
                blanks.try_fold(text.clone(), fill).map(Value::from)
            }
            Value::Array(items) => items.iter().map(|item| self.fill(item)).collect(),
            Value::Object(members) => {
                let members = members.iter().map(|(key, member)| Some((key.clone(), self.fill(member)?)));
                members.collect::<Option<Map<_, _>>>().map(Value::from)
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => Some(form.clone()),
        }
    }

    fn value(&self, name: &str) -> Option<Value> {
        let Self { import, figures, figure, said } = *self;
        let board = &import.board;
        let lines = |side| Vec::from_iter((1..=board.rows()).map(|at| patterns::seen_from(board, side, at)));
        let set = |figures: &[Figure]| BTreeSet::from_iter(figures.iter().flat_map(Figure::all_cells));
        Some(match name {
            "said" => json!(said?),
            "size" => json!(import.size()),
            "clue" => json!(figure?.number()?),
            "side" => json!(figure?.side?.name()),
            "closed" => json!(figure?.is_loop()),
            "L" | "cells" => json!(figure?.open_cells()),
            // The places in `L` that a line runs through, which for a loop ends at the first.
            "path" => (0..figure?.cells.len()).map(|at| Some(at % figure?.open_cells().len() + 1)).collect(),
            "B" => json!(figure?.bulb),
            "E" => {
                let cells = &figure?.cells;
                let beside =
                    |&cell: &Cell| [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|step| board.step(cell, step));
                json!(BTreeSet::from_iter(
                    cells.iter().flat_map(beside).flatten().filter(|cell| !cells.contains(cell))
                ))
            }
            "G" | "figures" => figures.iter().map(|figure| json!(figure.open_cells())).collect(),
            "C" | "all" => json!(set(figures)),
            "A" => json!(Vec::from_iter(board.cells())),
            "R" | "rows" => json!(lines(Side::Left)),
            "F" => json!(lines(Side::Top)),
            "X" => json!(patterns::diagonals(import.size())),
            "houses" => json!([lines(Side::Left), lines(Side::Top), import.boxes.clone()].concat()),
            "S" => {
                let sorts = groups(import).into_iter().filter(|group| group.shape != Shape::AllCircles);
                sorts.map(|group| json!(set(&group.figures))).collect()
            }
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::import::{
        reading::meanings::{Build, MEANINGS},
        words::Cue,
    };

    #[test]
    fn every_template_makes_a_valid_document() {
        let mut import = Import::square(9).unwrap();
        import.houses(&patterns::boxes(9)).unwrap();
        import.draw_cage(&[[0.5, 0.5]], &Value::Null, &Value::Null, Some(vec![Cell::new(1, 1)]));
        let mut unboxed = Import::square(9).unwrap();
        unboxed.houses(&[]).unwrap();
        let words = Group::new(Shape::Words, None);
        let settings = Vec::from_iter(MEANINGS.iter().filter(|meaning| meaning.is_setting()));
        for meaning in MEANINGS.iter() {
            let Build::Template(template) = meaning.build else { continue };
            Cue::new(&template.cue);
            let figure = |row: u16| {
                let length = match template.on[0] {
                    Shape::Outside => 9,
                    Shape::Dot => 2,
                    _ => 4,
                };
                let cells = Vec::from_iter((1..=length).map(|col| Cell::new(row, col)));
                let side = Some(Side::Left);
                Figure { bulb: vec![Cell::new(row + 1, 1)], numbers: vec![6], side, ..Figure::new(cells, []) }
            };
            let group = Group { figures: vec![figure(1), figure(4)], ..Group::new(template.on[0], None) };
            let is_valid = |import: &Import| {
                let rule = meaning.assume(import, &group, Some(3)).unwrap();
                import.document_with(&[&rule]).is_ok()
                    || settings
                        .iter()
                        .rev()
                        .filter_map(|setting| setting.assume(import, &words, None))
                        .take(3)
                        .any(|setting| import.document_with(&[&setting, &rule]).is_ok())
            };
            assert!(is_valid(&import) || is_valid(&unboxed), "{}", template.name);
        }
    }
}
