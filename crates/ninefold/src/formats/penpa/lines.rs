//! The lines of Penpa+, most of which it stores a step at a time: borders, cages, thermometers, arrows and the rest.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::Picture;
use crate::{
    formats::{import::drawing::Point, patterns::clusters},
    grid::Cell,
};

const GREY: &str = "#CFCFCF";
/// The styles of the edges that part regions.
const THICK: [u64; 2] = [2, 21];

/// A line's colour, its width in SudokuPad's units, and whether it is dashed.
fn look(style: u64) -> (&'static str, f64, bool) {
    match style {
        2 => ("#000000", 4.0, false),
        21 => ("#000000", 7.0, false),
        3 | 30 | 98 => ("#208020", 5.0, false),
        5 | 40 => ("#999999", 5.0, false),
        6 => ("#999999", 19.0, false),
        8 => ("#FF0000", 5.0, false),
        9 => ("#187BCD", 5.0, false),
        13 | 17 => ("#000000", 5.0, true),
        10..=15 | 110 | 115 => ("#000000", 1.6, true),
        20 => ("#FFFFFF", 1.6, false),
        _ => ("#000000", 1.6, false),
    }
}

#[derive(Clone)]
struct Step {
    ends: [Point; 2],
    style: u64,
    color: String,
}

pub(super) fn read(picture: &mut Picture) {
    let mut edges = steps(picture, "lineE");
    regions(picture, &mut edges);
    let mut rims = steps(picture, "cage");
    cages(picture, &mut rims);
    let others = ["line", "freeline", "freelineE", "wall"].map(|sort| steps(picture, sort)).concat();
    let mut by_look = BTreeMap::<(u64, String), Vec<[Point; 2]>>::new();
    for Step { ends, style, color } in [edges, rims, others].concat() {
        by_look.entry((style, color)).or_default().push(ends);
    }
    for ((style, color), steps) in by_look {
        let (_, width, is_dashed) = look(style);
        for points in chains(&steps) {
            let dashes = is_dashed.then_some("4 6");
            picture.add(
                "lines",
                json!({"wayPoints": points, "color": color, "thickness": width, "stroke-dasharray": dashes}),
            );
        }
    }
    for sort in ["thermo", "nobulbthermo", "squareframe", "arrows", "direction", "polygon"] {
        for (index, numbers) in picture.clues[sort].as_array().into_iter().flatten().enumerate() {
            let (points, color) =
                (picture.sheet.points(numbers), picture.color(sort, &index.to_string(), GREY));
            if points.len() > 1 {
                path(picture, sort, &points, &color);
            }
        }
    }
}

fn path(picture: &mut Picture, sort: &str, points: &[Point], color: &Value) {
    let bulb = |fill: &Value| json!({"center": points[0], "width": 0.8, "height": 0.8, "rounded": true, "backgroundColor": fill, "borderColor": color});
    let line = |thickness: u8| json!({"wayPoints": points, "color": color, "thickness": thickness, "headLength": 0.25});
    match sort {
        "arrows" | "direction" => picture.add("arrows", line(4)),
        "polygon" => picture.add("lines", json!({"wayPoints": points, "color": "none", "fill": color})),
        "squareframe" => picture.add("lines", line(50)),
        _ => picture.add("lines", line(22)),
    }
    match sort {
        "thermo" => picture.add("underlays", bulb(color)),
        "arrows" => picture.add("overlays", bulb(&"#FFFFFF".into())),
        _ => {}
    }
}

/// The members of one sort, each "from,to": style. One with a single point is a small cross.
fn steps(picture: &Picture, sort: &str) -> Vec<Step> {
    let mut steps = Vec::new();
    for (key, style) in picture.clues[sort].as_object().into_iter().flatten() {
        let style = style.as_u64().unwrap_or(1);
        let color = picture.color(sort, key, look(style).0).as_str().unwrap_or_default().to_owned();
        let all_ends = match Vec::from_iter(key.split(',').filter_map(|number| picture.sheet.point(number)))[..]
        {
            [from, to] => vec![[from, to]],
            [[down, across]] => {
                [0.1, -0.1].map(|by| [[down - 0.1, across - by], [down + 0.1, across + by]]).into()
            }
            _ => Vec::new(),
        };
        steps.extend(all_ends.into_iter().map(|ends| Step { ends, style, color: color.clone() }));
    }
    steps
}

/// A point in twentieths of a cell, which compare exactly.
fn key(point: Point) -> [i32; 2] {
    point.map(|at| (at * 20.0).round() as i32)
}

/// The steps joined into lines wherever just two of them meet.
fn chains(steps: &[[Point; 2]]) -> Vec<Vec<Point>> {
    let mut meeting = BTreeMap::<[i32; 2], Vec<usize>>::new();
    for (index, ends) in steps.iter().enumerate() {
        ends.iter().for_each(|&end| meeting.entry(key(end)).or_default().push(index));
    }
    let (mut left, mut chains) = (BTreeSet::from_iter(0..steps.len()), Vec::new());
    while let Some(first) = left.pop_first() {
        let mut points = Vec::from(steps[first]);
        for _ in 0..2 {
            points.reverse();
            while let [one, other] = meeting[&key(points[points.len() - 1])][..]
                && let Some(next) = left.take(&one).or_else(|| left.take(&other))
            {
                points.push(steps[next][usize::from(key(steps[next][0]) == key(points[points.len() - 1]))]);
            }
        }
        chains.push(points);
    }
    chains
}

fn cell([row, col]: [usize; 2]) -> Cell {
    Cell::new(row as u16 + 1, col as u16 + 1)
}

fn places(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row() - 1, cell.col() - 1])).collect()
}

/// Makes regions of what the thick edges enclose, and takes the edges that part two of them.
fn regions(picture: &mut Picture, edges: &mut Vec<Step>) {
    let middle = |[a, b]: [Point; 2]| key([0, 1].map(|axis| a[axis].midpoint(b[axis])));
    let is_wall = |edge: &Step| {
        THICK.contains(&edge.style) && (0..2).any(|axis| edge.ends[0][axis] == edge.ends[1][axis])
    };
    let walls = BTreeSet::from_iter(edges.iter().filter(|edge| is_wall(edge)).map(|edge| middle(edge.ends)));
    let between = |a: Cell, b: Cell| middle([a, b].map(crate::formats::import::drawing::center));
    let is_beside = |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.col().abs_diff(b.col()) == 1;
    let cells = picture.sheet.cells.iter().copied().map(cell);
    let regions = clusters(cells, |a, b| is_beside(a, b) && !walls.contains(&between(a, b)));
    if regions.len() < 2 {
        return;
    }
    let inner = regions.iter().flat_map(|cells| {
        cells
            .iter()
            .flat_map(move |&a| cells.iter().filter(move |&&b| is_beside(a, b)).map(move |&b| between(a, b)))
    });
    let inner = BTreeSet::from_iter(inner);
    edges.retain(|edge| !is_wall(edge) || inner.contains(&middle(edge.ends)));
    picture.object["regions"] = regions.iter().map(|cells| places(cells)).collect();
}

/// Makes cages of those that are listed and of the closed rims, and takes their steps.
fn cages(picture: &mut Picture, rims: &mut Vec<Step>) {
    let sheet = picture.sheet;
    let cells_at =
        |points: &[Point]| BTreeSet::from_iter(points.iter().filter_map(|&at| sheet.cell_at(at)).map(cell));
    let listed = picture.clues["killercages"].as_array().into_iter().flatten();
    let mut cages = Vec::from_iter(
        listed.map(|numbers| cells_at(&sheet.points(numbers))).filter(|cells| !cells.is_empty()),
    );
    let mut caged = BTreeSet::from_iter(cages.iter().flatten().copied());
    for points in chains(&Vec::from_iter(rims.iter().map(|rim| rim.ends))) {
        let mut cells = cells_at(&points);
        if key(points[0]) == key(points[points.len() - 1]) && !cells.is_empty() && cells.is_disjoint(&caged) {
            // The rim passes by the cells that lie deep in a cage.
            let is_inside = |&place: &[usize; 2]| {
                let [down, across] = place.map(|at| at as f64 + 0.5);
                let crosses =
                    |step: &&[Point]| (step[0][0] < down) != (step[1][0] < down) && step[0][1] < across;
                points.windows(2).filter(crosses).count() % 2 == 1
            };
            cells.extend(sheet.cells.iter().copied().filter(is_inside).map(cell));
            caged.extend(&cells);
            cages.push(cells);
        }
    }
    rims.retain(|rim| cells_at(&rim.ends).is_disjoint(&caged));
    for cells in cages {
        picture.add("cages", json!({"cells": places(&Vec::from_iter(cells))}));
    }
}
