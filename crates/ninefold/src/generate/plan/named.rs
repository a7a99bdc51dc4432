//! Translates a request's named options into a `sudoku-spec` document, so that there is one reader.

use serde_json::{Value, json};

use crate::{
    document::{Document, pattern_regions},
    error::{Error, Result},
    generate::{Request, variant::Part},
    grade::Symmetry,
    grid::{Cell, Grid, SAMURAI_ORIGINS, SAMURAI_SIDE, SIZES, usual_box},
    logic::Band,
    rules::{Descriptor, HouseGrid, Relabelling, Rule, cage::CAGE, edge::KROPKI},
    words::series,
};

/// The request's own document or the one of its variants, with its other options written in.
pub(super) fn spec_of(request: &Request) -> Result<Value> {
    let mut spec = match &request.spec {
        None => of_variants(request)?,
        Some(_) if !request.variants.is_empty() || request.size.is_some() => {
            return Err(Error::invalid("a spec states its own board and rules")
                .with_fix("leave out the variant and the size"));
        }
        Some(spec) if spec["format"] == "sudoku-puzzle" => of_layout(spec)?,
        Some(spec) => spec.clone(),
    };
    if let Some(count) = request.givens {
        *member(&mut spec, "givens", "count")? = count.to_value();
    }
    if let Some(band) = request.band {
        *member(&mut spec, "where", "band")? = band.name().into();
    }
    let lowest = request.variants.iter().map(|variant| variant.lowest_band()).max();
    if request.band.is_none() && request.technique.is_none() && lowest >= Some(Band::Medium) {
        *member(&mut spec, "where", "band")? = Band::Medium.name().into();
    }
    if let Some(technique) = request.technique {
        *member(&mut spec, "where", "contains")? = json!({"codes": [technique.code()], "strict": true});
    }
    if let Some(symmetry) = request.symmetry.flatten() {
        match &mut spec["symmetry"] {
            Value::Array(entries) => entries.push(json!(symmetry)),
            absent @ Value::Null => *absent = json!([symmetry]),
            _ => {}
        }
    }
    Ok(spec)
}

fn member<'a>(spec: &'a mut Value, outer: &str, inner: &str) -> Result<&'a mut Value> {
    if !matches!(spec[outer], Value::Null | Value::Object(_)) {
        let error = Error::invalid(format!("it is not an object, so no option can set its {inner}"));
        return Err(error.at_path(outer).with_fix("leave the option out"));
    }
    Ok(&mut spec[outer][inner])
}

/// A half-built puzzle keeps its rules and its givens, and gains the givens that it lacks.
fn of_layout(puzzle: &Value) -> Result<Value> {
    let Document { board, givens, .. } = Document::read(puzzle)?;
    let values = board.cells().filter_map(|cell| Some((cell.to_string(), givens.digit(cell)?.into())));
    Ok(json!({
        "format": "sudoku-spec", "format_version": 1, "board": puzzle["board"], "digits": puzzle["digits"],
        "givens": {"values": Value::Object(values.collect())}, "rules": puzzle["rules"],
    }))
}

fn of_variants(request: &Request) -> Result<Value> {
    let digits = request.size.unwrap_or(9);
    let has = |part| request.variants.iter().any(|variant| variant.part() == part);
    if !SIZES.contains(&digits.into()) {
        return Err(Error::invalid(format!("there is no usual grid of size {digits}"))
            .with_fix(format!("use {}, or describe the board in a spec", series(SIZES, "or"))));
    }
    if has(Part::Samurai) && digits != 9 {
        return Err(Error::invalid("a samurai is made of 9×9 grids")
            .with_fix("use size 9, or place the grids in a spec"));
    }
    let states_boxes = |part| matches!(part, Part::Jigsaw | Part::Samurai | Part::Chaos);
    for variant in
        request.variants.iter().filter(|variant| matches!(variant.part(), Part::Chaos | Part::Doublers))
    {
        if let Some(other) =
            request.variants.iter().find(|other| *other != variant && states_boxes(other.part()))
        {
            return Err(
                Error::invalid(format!("{variant} and {other} do not combine")).with_fix("leave one out")
            );
        }
    }
    let (side, origins) = if has(Part::Samurai) {
        (SAMURAI_SIDE, &SAMURAI_ORIGINS[..])
    } else {
        (digits.into(), &[(0, 0)][..])
    };
    let (height, width) = usual_box(digits.into());
    let grids = origins.iter().map(|&(top, left)| HouseGrid {
        origin: Cell::new(top as u16 + 1, left as u16 + 1),
        box_shape: Some((height as u8, width as u8)),
    });
    let blank = Grid::new(side as u16, side as u16, vec![Some(0); side * side]);
    let plain = Document::new(blank, digits, grids.clone().map(Rule::Grid).collect());
    let mut rules: Vec<Value> = grids
        .map(|HouseGrid { origin, .. }| match has(Part::Jigsaw) {
            _ if has(Part::Chaos) => json!({"type": "chaos", "origin": origin}),
            true => json!({"type": "grid", "origin": origin}),
            false => json!({"type": "box_grid", "origin": origin, "box": [height, width]}),
        })
        .collect();
    let recipes = request.variants.iter().filter_map(|variant| match variant.part() {
        Part::Some(kind) => kind.recipe.as_ref(),
        _ => None,
    });
    let is_small = side <= 9;
    // Setters mix lines and marks with a few cages, since a full cover leaves those nothing to do.
    let has_shapes = recipes.clone().next().is_some();
    let has_few_cages = is_small && request.wants_style() && has_shapes || has(Part::Doublers);
    // Doublers and fog act on other clues, which are cages unless the request names some.
    let lacks_clues = !has_shapes && !has(Part::Killer) && (has(Part::Doublers) || has(Part::Fog));
    let cages = if has_few_cages { Part::Some(&CAGE) } else { Part::Killer };
    rules.extend(rules_of(cages, &plain).filter(|_| lacks_clues).into_iter().flatten());
    for variant in &request.variants {
        let part = if variant.part() == Part::Killer { cages } else { variant.part() };
        rules.extend(rules_of(part, &plain).ok_or_else(|| {
            Error::invalid(format!("{variant} does not fit a grid of size {digits}")).with_fix("use size 9")
        })?);
    }
    // Whispers and renbans cannot tell high from low. Without a given, a dot or two does that, as is the custom.
    let is_bare = request
        .givens
        .map_or(request.wants_style() && recipes.clone().count() > 1, |givens| givens.most == 0);
    let has_totals = request.variants.iter().any(|variant| {
        matches!(variant.part(), Part::Killer | Part::All(_) | Part::Chaos | Part::YinYang | Part::Doublers)
    });
    let is_blind_to = |relabelling| recipes.clone().all(|recipe| recipe.blind_to.contains(&relabelling));
    if is_small
        && is_bare
        && !has_totals
        && is_blind_to(Relabelling::Reversal)
        && !is_blind_to(Relabelling::TwoEvens)
    {
        let most = if recipes.count() > 1 || request.symmetry == Some(Some(Symmetry::Rot90)) { 4 } else { 2 };
        rules.push(entry(&KROPKI, Some(json!([1, most]))));
    }
    let mut spec = json!({
        "format": "sudoku-spec", "format_version": 1, "board": {"rows": side, "cols": side}, "digits": digits,
        "symmetry": [], "rules": rules,
    });
    if has(Part::Doublers) {
        spec["layers"] = json!({"doubler": {"values": [0, 1]}});
    }
    Ok(spec)
}

fn doublers(digits: usize) -> Vec<Value> {
    let (height, width) = usual_box(digits);
    let one = "count(doubler(x) == 1 for x in W) == 1";
    let of_boxes = format!("(row(W[1]) - 1) mod {height} > 0 or (col(W[1]) - 1) mod {width} > 0 or {one}");
    let houses =
        [([1, digits], one), ([digits, 1], one), ([height, width], &of_boxes[..])].map(|(shape, holds)| {
            json!({
                "type": "custom", "scope": {"windows": shape}, "holds": format!("W => {holds}"),
                "label": "Each row, column and box hides one doubler",
            })
        });
    let values = json!({
        "type": "custom", "kind": "values", "value": "x * (1 + doubler(x))",
        "label": "In the clues, a doubler counts as twice its digit",
    });
    let different = json!({
        "type": "custom", "scope": {"windows": [digits, digits]},
        "holds": format!("W => all(count(x == d and doubler(x) == 1 for x in W) == 1 for d in {{1..{digits}}})"),
        "label": "No two doublers hold the same digit",
    });
    houses.into_iter().chain([different, values]).collect()
}

fn rules_of(part: Part, plain: &Document) -> Option<Vec<Value>> {
    let some = json!([if plain.board.digits() < 8 { 1 } else { 2 }, null]);
    Some(match part {
        Part::Nothing | Part::Samurai => Vec::new(),
        Part::Chaos => {
            ["region_sight", "region_border"].map(|name| json!({"type": name, "count": some})).into()
        }
        Part::YinYang => {
            // The clues cannot tell one colour from the other, so the logic needs a cell to start from.
            let middle = plain.board.rows().div_ceil(2);
            let clues =
                ["shading_sight", "different_shading"].map(|name| json!({"type": name, "count": some}));
            [json!({"type": "yin_yang", "shaded": [Cell::new(middle, middle)]})]
                .into_iter()
                .chain(clues)
                .collect()
        }
        Part::Doublers => doublers(plain.board.digits().into()),
        Part::Fog => vec![json!({"type": "fog"})],
        Part::Jigsaw => vec![json!({"type": "box", "count": "tile"})],
        Part::Killer => vec![json!({"type": "cage", "count": "tile"})],
        Part::Regions(heading, kind) => {
            let region = |cells| json!({"type": "region", "kind": kind.descriptor().kind, "cells": cells});
            pattern_regions(plain, heading)?.into_iter().map(region).collect()
        }
        Part::Some(kind) => vec![entry(kind, kind.recipe.is_some().then_some(some))],
        Part::All(kind) => vec![entry(kind, Some("all".into()))],
    })
}

/// A rule of this kind, or with a `count` a template.
fn entry(kind: &Descriptor, count: Option<Value>) -> Value {
    kind.entry().into_iter().chain(count.map(|count| ("count".to_owned(), count))).collect()
}
