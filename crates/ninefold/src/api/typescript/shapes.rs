//! The JSON of the types that serialise by hand, from which ts-rs can derive nothing. A test reads real values
//! into these shapes, so a key that is added, dropped or retyped fails it.

#![allow(dead_code, reason = "the fields are declared and filled, never read")]

use std::{collections::BTreeMap, path::PathBuf};

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::json;
use ts_rs::{Config, TS, TypeVisitor};

use crate::{Band, GradeOptions, Issue, Limits, Step, api::request::Unparsed};

/// Declares each type on the left as the shape on the right.
macro_rules! shapes {
    ($($real:ty => $shape:ty,)*) => {$(
        impl TS for $real {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(config: &Config) -> String { <$shape>::name(config) }
            fn inline(config: &Config) -> String { <$shape>::inline(config) }
            fn inline_flattened(config: &Config) -> String { <$shape>::inline_flattened(config) }
            fn decl(config: &Config) -> String { <$shape>::decl(config) }
            fn docs() -> Option<String> { <$shape>::docs() }
            fn output_path() -> Option<PathBuf> { <$shape>::output_path() }
            fn visit_dependencies(visitor: &mut impl TypeVisitor) { <$shape>::visit_dependencies(visitor) }
        }
    )*};
}

shapes! {
    crate::Cell => String,
    crate::Deduction => String,
    crate::Description => Description,
    crate::Grade => Grade,
    crate::Grid => Grid,
    crate::Position => Position,
    crate::Puzzle => Puzzle,
    crate::Request => GeneratorOptions,
    crate::Technique => TechniqueOfStep,
}

impl<T: TS> TS for Unparsed<T> {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        format!("{} | string", T::name(config))
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }

    fn visit_generics(visitor: &mut impl TypeVisitor)
    where
        Self: 'static,
    {
        visitor.visit::<T>();
    }
}

#[derive(Deserialize, TS)]
#[ts(type = "unknown")]
struct Json(IgnoredAny);

type Object = BTreeMap<String, Json>;

/// Row after row: `null` at a hole, 0 in an empty cell, or -1 if 0 is a digit. An index into it is a position.
#[derive(Deserialize, TS)]
struct Grid(Vec<Option<i8>>);

/// A grid that may have a list of notes in an empty cell's place.
#[derive(TS)]
#[ts(type = "Array<number | null | Array<number>>")]
struct Position;

/// A `sudoku-puzzle` document.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct Puzzle {
    format: String,
    format_version: u32,
    #[serde(rename = "$schema")]
    schema: Option<String>,
    meta: Option<Object>,
    board: BoardSize,
    digits: u8,
    lowest_digit: Option<u8>,
    givens: Grid,
    solution: Option<Grid>,
    candidates: Option<BTreeMap<String, Vec<u8>>>,
    placed: Option<BTreeMap<String, u8>>,
    unknowns: Option<Object>,
    layers: Option<Object>,
    rules: Vec<Rule>,
    decorations: Option<Vec<Json>>,
    style: Option<Object>,
    ext: Option<Object>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
struct BoardSize {
    rows: u8,
    cols: u8,
}

/// Its other keys depend on its `type`.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
struct Rule {
    r#type: String,
    cells: Option<Vec<String>>,
    sum: Option<u32>,
    #[serde(flatten)]
    others: Object,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct Description {
    r#type: String,
    rules: BTreeMap<String, String>,
    setter_rules: Option<String>,
}

#[derive(Deserialize, TS)]
struct TechniqueOfStep {
    technique: String,
    code: String,
    band: u8,
}

/// A `sudoku-grade` card.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct Grade {
    format: String,
    format_version: u32,
    grader: BTreeMap<String, String>,
    difficulty: f64,
    time: f64,
    band: String,
    band_index: u8,
    contains: Vec<Usage>,
    contains_complete: bool,
    contains_truncated: bool,
    #[ts(as = "Vec<Issue>")]
    issues: Vec<Json>,
    reject: bool,
    se: Option<Object>,
    time_p80: Option<f64>,
    symmetry: Option<Vec<BTreeMap<String, String>>>,
    #[ts(as = "Option<Vec<Step>>")]
    steps: Option<Vec<TechniqueOfStep>>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct Usage {
    code: String,
    chip: String,
    name: String,
    band: u8,
    uses: Option<usize>,
    alternatives: Option<Vec<String>>,
}

/// The flags of `ninefold generate`. Send a `sudoku-spec` document as `spec`, or as a string.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct GeneratorOptions {
    #[ts(optional, type = "string | Array<string>")]
    variant: Option<Vec<String>>,
    size: Option<u8>,
    level: Option<String>,
    band: Option<String>,
    givens: Option<Json>,
    symmetry: Option<String>,
    minimal: Option<bool>,
    technique: Option<String>,
    spec: Option<Object>,
}

fn assert_shape<Shape: DeserializeOwned>(value: impl Serialize) {
    let value = json!(value);
    assert_eq!(Shape::deserialize(&value).err().map(|error| error.to_string()), None, "{value}");
}

#[test]
fn real_values_have_their_shapes() {
    for line in include_str!("../../../tests/fixtures/puzzles-0.1.jsonl").lines() {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let puzzle: crate::Puzzle = record["puzzle"].to_string().parse().unwrap();
        assert_shape::<Description>(puzzle.describe());
        assert_shape::<Puzzle>(puzzle);
    }
    let (puzzle, _) = crate::Puzzle::example("SKY".parse().unwrap()).unwrap();
    let all_fields = GradeOptions::new().se(true).time_p80(true).symmetry(true).steps(true);
    for options in [GradeOptions::new(), all_fields] {
        assert_shape::<Grade>(puzzle.grade(&options, &Limits::new()).unwrap());
    }
    let options =
        crate::Request::new().variant("killer".parse().unwrap()).size(6).givens(2..=9).minimal(true);
    assert_shape::<GeneratorOptions>(options.clone().level(Band::Easy).technique("SKY".parse().unwrap()));
    assert_shape::<GeneratorOptions>(options.band(Band::Easy).symmetry(crate::Symmetry::Rot180));
}
