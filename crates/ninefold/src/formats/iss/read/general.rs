//! The constraints of ISS that become general forms: some always, and others where they read a variable or have a
//! shape that their kind here does not allow.

use std::collections::BTreeSet;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};

use super::{
    automata, pairs,
    places::{Place, Places, REGIONS},
    words::{cells, digits, lists, name_of_lists, no_cell, number, unexpected},
};
use crate::{
    error::{Error, Result},
    formats::{
        import::{lenient::with, not_read},
        iss::{
            kinds::{edge_of, line_of},
            nfa,
        },
        patterns,
    },
    grid::Cell,
    rules::{
        Descriptor, EdgeKind, LineKind, Nfa,
        arrow::{ARROW, ISS_PILL},
        cage::CAGE,
        contains::{CONTAINS, ISS_QUAD},
        count::{CIRCLES, ISS_EXACT},
        equal_sum::EQUAL_SUM,
        general::{AUTOMATON, CONNECTED, DISTINCT_VALUES, REGEX, SAME_VALUES},
        region::EXTRA,
        relation::RELATION,
        shape::touch,
        sum::GROUP,
    },
};

/// The most cells of a constraint that ties each of them to each other.
const MAX_PAIRWISE: usize = 256;

/// The rules for a constraint, unless it is one that a kind of its own states.
pub(super) fn read(name: &str, arguments: &[&str], places: &Places) -> Result<Option<Vec<Value>>> {
    let range = places.board.range();
    let is = |kind: &Descriptor| kind.iss.contains(&name);
    let rule = match (name, arguments) {
        (_, [code, rest @ ..]) if is(&AUTOMATON) => {
            let nfa = nfa::decode(code, range).ok_or_else(|| unexpected("an encoded automaton", code))?;
            with(automata::rule(&nfa, along(rest, places)?), "label", name_of_lists(rest))
        }
        (_, [code, rest @ ..]) if is(&REGEX) => {
            let pattern = BASE64_URL_SAFE_NO_PAD
                .decode(code.trim_end_matches('='))
                .ok()
                .and_then(|bytes| String::from_utf8(bytes).ok());
            let pattern = pattern.ok_or_else(|| unexpected("a pattern in base 64", code))?;
            json!({"type": "regex", "pattern": pattern, "along": along(rest, places)?})
        }
        (_, [sets, rest @ ..]) if is(&SAME_VALUES) => {
            let items = places.items(rest)?;
            let count = sets.parse().ok().filter(|&count| count > 0 && items.len().is_multiple_of(count));
            match count.ok_or_else(|| unexpected("a number of sets that divides the cells", sets))? {
                1 => return Ok(Some(Vec::new())),
                count => {
                    json!({"type": "same_values", "sets": Vec::from_iter(items.chunks(items.len() / count))})
                }
            }
        }
        (_, [count, rest @ ..]) if is(&DISTINCT_VALUES) => {
            json!({"type": "distinct_values", "count": places.items(&[count])?[0], "items": places.items(rest)?})
        }
        ("ValueIndexing", [_, _, _, ..]) => on(&automata::value_index(range), &places.items(arguments)?),
        (_, [group, values, rest @ ..]) if is(&CONNECTED) && rest.len() < 2 => {
            let is_layer =
                places.group(group).is_some_and(|found| places.is_layer(found)) && *group != REGIONS;
            if !is_layer {
                return Err(not_read(
                    "ISS",
                    "ConnectedValues on anything but the grid or a Var of its shape",
                ));
            }
            let cells = rest.first().filter(|word| !word.is_empty()).map(|word| number(word)).transpose()?;
            let rule =
                with(json!({"type": "connected", "values": digits(values, &places.board)?}), "size", cells);
            with(rule, "layer", Some(*group).filter(|group| !group.is_empty()))
        }
        ("ChaosArrow" | "ChaosCount", [control, rest @ ..]) => {
            chaos_clue(name == "ChaosArrow", control, rest, places)?
        }
        _ if has_own_kind(name, arguments, places) => return Ok(None),
        _ => return restated(name, arguments, places).map(Some),
    };
    Ok(Some(vec![rule]))
}

fn along(words: &[&str], places: &Places) -> Result<Value> {
    let entry =
        |&word: &&str| (word != "-").then(|| places.find(word).map(|place| places.item(place))).transpose();
    let lists: Vec<Vec<_>> =
        lists(words).map(|list| list.iter().map(entry).collect()).collect::<Result<_>>()?;
    if lists.is_empty() { Err(no_cell()) } else { Ok(json!(lists)) }
}

fn on(nfa: &Nfa, items: &[String]) -> Value {
    automata::rule(nfa, json!([items]))
}

fn has_own_kind(name: &str, arguments: &[&str], places: &Places) -> bool {
    let is = |kind: &Descriptor| kind.iss.contains(&name);
    let has_key = is(&RELATION);
    if name != "SearchPriority" && arguments.iter().skip(has_key.into()).any(|word| places.is_variable(word))
    {
        return false;
    }
    let listed = |words: &[&str]| cells(words, &places.board).unwrap_or_default();
    let is_set = |words: &[&str]| Cell::first_repeat(&listed(words)).is_none();
    let is_path = |cells: &[Cell]| cells.windows(2).all(|pair| touch(pair[0], pair[1]));
    match (line_of(name), arguments) {
        (_, [sum, rest @ ..]) if is(&GROUP) => !sum.contains(['=', '-']) && is_set(rest),
        (_, [_, rest @ ..]) if is(&CAGE) => is_set(rest),
        _ if is(&EXTRA) => is_set(arguments),
        _ if is(&EQUAL_SUM) => arguments.split(|word| *word == "-").all(is_set),
        (Some(LineKind::Sum), [_, rest @ .., "LOOP"]) => {
            is_path(&listed(&[rest, &rest[..rest.len().min(1)]].concat()))
        }
        // A path that ends where it began would be taken for a loop.
        (Some(LineKind::Sum), [_, rest @ ..]) => rest.len() > 1 && is_set(rest) && is_path(&listed(rest)),
        (Some(LineKind::Renban | LineKind::Between | LineKind::DoubleArrow | LineKind::Zipper), _) => {
            is_path(&listed(arguments))
        }
        _ => true,
    }
}

fn restated(name: &str, arguments: &[&str], places: &Places) -> Result<Vec<Value>> {
    let range = places.board.range();
    let items = |words: &[&str]| places.items(words);
    let steps = |allows: &dyn Fn(u8, u8) -> bool, lists: Value| {
        automata::rule(&automata::steps(range, allows), lists)
    };
    // ISS does not ask a cell that is listed twice to differ from itself.
    let different = |words: &[&str]| {
        Ok::<_, Error>(json!({"type": "all_different", "items": BTreeSet::from_iter(items(words)?)}))
    };
    let ends = |inner: &[&str], first, last| Ok::<_, Error>([items(&[first, last])?, items(inner)?]);
    let mirrored = |items: &[String]| -> Vec<Vec<String>> {
        let pair =
            |at: usize| if 2 * at + 1 == items.len() { vec![at] } else { vec![at, items.len() - 1 - at] };
        (0..items.len().div_ceil(2))
            .map(|at| pair(at).into_iter().map(|at| items[at].clone()).collect())
            .collect()
    };
    let is = |kind: &Descriptor| kind.iss.contains(&name);
    if let Some(kind) = edge_of(name)
        && let Some(op) = kind.op()
    {
        let allows = |a, b| if kind == EdgeKind::Less { op.allows(b, a) } else { op.allows(a, b) };
        return match pairs_where(arguments, places, |a, b| places.share_a_side(a, b))? {
            pairs if pairs.is_empty() => Err(Error::invalid("no two of these cells share a side")),
            pairs => Ok(vec![steps(&allows, json!(pairs))]),
        };
    }
    Ok(match (line_of(name), arguments) {
        _ if is(&EXTRA) => vec![different(arguments)?],
        (_, ["0", rest @ ..]) if is(&CAGE) => vec![different(rest)?],
        (_, [sum, rest @ ..]) if is(&CAGE) => vec![different(rest)?, weighted_sum(sum, items(rest)?)?],
        (_, [sum, rest @ ..]) if is(&GROUP) => vec![weighted_sum(sum, items(rest)?)?],
        (_, [bulb, rest @ ..]) if is(&ARROW) && name != ISS_PILL => {
            equal_sums(&[items(&[bulb])?, items(rest)?])
        }
        (Some(LineKind::DoubleArrow), &[first, ref inner @ .., last]) => {
            equal_sums(&ends(inner, first, last)?)
        }
        (Some(LineKind::Between), &[first, ref inner @ .., last]) => {
            vec![on(&automata::between(range), &ends(inner, first, last)?.concat())]
        }
        _ if is(&EQUAL_SUM) => {
            equal_sums(&arguments.split(|word| *word == "-").map(items).collect::<Result<Vec<_>>>()?)
        }
        (Some(LineKind::Zipper), _) => equal_sums(&mirrored(&items(arguments)?)),
        (Some(LineKind::Palindrome), _) => vec![steps(&|a, b| a == b, json!(mirrored(&items(arguments)?)))],
        (Some(LineKind::Thermo), _) => vec![steps(&|a, b| a < b, json!([items(arguments)?]))],
        (Some(LineKind::Whisper), [first, rest @ ..]) => {
            let (gap, rest) = first.parse().map_or((5, arguments), |gap| (gap, rest));
            vec![steps(&|a, b| a.abs_diff(b) >= gap, json!([items(rest)?]))]
        }
        (Some(LineKind::Renban), _) => {
            let is_near = |a: u8, b: u8| (1..arguments.len()).contains(&usize::from(a.abs_diff(b)));
            let pairs = pairs_where(arguments, places, |_, _| true)?;
            [different(arguments)?]
                .into_iter()
                .chain((!pairs.is_empty()).then(|| steps(&is_near, json!(pairs))))
                .collect()
        }
        (_, [key, rest @ ..]) if is(&RELATION) => {
            let (allowed, mut all) = (pairs::allowed_by(name, key, range)?, Vec::new());
            for list in lists(rest) {
                all.extend(if name.ends_with('X') {
                    pairs_where(list, places, |_, _| true)?
                } else {
                    vec![items(list)?]
                });
                if all.len() > MAX_PAIRWISE.pow(2) {
                    return Err(Error::unsupported(format!(
                        "the pairs are past the limit of {}",
                        MAX_PAIRWISE.pow(2)
                    )));
                }
            }
            vec![steps(&|a, b| allowed.contains(&[a, b]), json!(all))]
        }
        (Some(LineKind::Sum), [sum, rest @ ..]) => {
            let (rest, is_loop) = rest.strip_suffix(&["LOOP"]).map_or((rest, false), |rest| (rest, true));
            let total = sum.parse().ok().filter(|sum| (1..=30).contains(sum));
            let total = total.ok_or_else(|| unexpected("a sum from 1 to 30", sum))?;
            vec![on(&automata::stretches(range, total, is_loop), &items(rest)?)]
        }
        (_, [values, rest @ ..]) if name == ISS_EXACT || is(&CONTAINS) && name != ISS_QUAD => {
            let (values, items) = (digits(values, &places.board)?, items(rest)?);
            let tally = |digit| {
                let times = values.iter().filter(|&&value| value == digit).count();
                let allows = |count| count == times || count > times && name != ISS_EXACT;
                (times > 0)
                    .then(|| on(&automata::tally(range, digit, times.min(items.len()), allows), &items))
            };
            range.iter().filter_map(tally).collect()
        }
        _ if is(&CIRCLES) => {
            let tally = |digit: u8| {
                automata::tally(range, digit, digit.into(), |count| count == 0 || count == usize::from(digit))
            };
            let items = items(arguments)?;
            range.iter().map(|digit| on(&tally(digit), &items)).collect()
        }
        _ => return Err(not_read("ISS", &format!("{name} on variables"))),
    })
}

/// Each two of the cells that pass the test, in their order.
fn pairs_where(
    names: &[&str],
    places: &Places,
    test: impl Fn(Place, Place) -> bool,
) -> Result<Vec<Vec<String>>> {
    if names.len() > MAX_PAIRWISE {
        return Err(Error::unsupported(format!(
            "{} cells are past the limit of {MAX_PAIRWISE}",
            names.len()
        )));
    }
    let all = names.iter().map(|name| places.find(name)).collect::<Result<Vec<_>>>()?;
    let pairs = all
        .iter()
        .enumerate()
        .flat_map(|(at, &first)| all[at + 1..].iter().map(move |&later| (first, later)));
    Ok(pairs.filter(|&(a, b)| test(a, b)).map(|(a, b)| vec![places.item(a), places.item(b)]).collect())
}

/// `head` is the sum, perhaps followed by `_=` and a weight for each cell.
fn weighted_sum(head: &str, items: Vec<String>) -> Result<Value> {
    let integer = |word: &str| word.parse::<i64>().map_err(|_| unexpected("an integer", word));
    let (sum, weights) = head.split_once("_=_").map_or((head, None), |(sum, weights)| (sum, Some(weights)));
    let weights = weights.map(|list| list.split('_').map(integer).collect::<Result<Vec<_>>>()).transpose()?;
    Ok(with(json!({"type": "weighted_sum", "sum": integer(sum)?, "items": items}), "weights", weights))
}

/// Each group is tied to the shortest.
fn equal_sums(groups: &[Vec<String>]) -> Vec<Value> {
    let Some(shortest) = groups.iter().min_by_key(|group| group.len()) else { return Vec::new() };
    let balance = |group: &Vec<String>| {
        let weights = [vec![1; group.len()], vec![-1; shortest.len()]].concat();
        json!({"type": "weighted_sum", "sum": 0, "items": ([&group[..], shortest].concat()), "weights": weights})
    };
    groups.iter().filter(|&group| group != shortest).map(balance).collect()
}

/// A count of the cells that share a region with the first one listed. An arrow counts runs along arms, which all
/// start in that cell. Without a list, an arrow looks all four ways and a count takes the cells around.
fn chaos_clue(is_arrow: bool, control: &str, words: &[&str], places: &Places) -> Result<Value> {
    let board = &places.board;
    let group = places.group(REGIONS).ok_or_else(|| Error::invalid("this clue needs ChaosConstruction"))?;
    let (control, offset) = (places.find(control)?, words.first().copied().unwrap_or_default());
    let offset = ["0", "1"].iter().position(|&known| known == offset).or(offset.is_empty().then_some(0));
    let offset = offset.ok_or_else(|| unexpected("the offset 0 or 1", words[0]))? as u8;
    let label = |&name: &&str| match places.find(name)? {
        place if place.group == group => Ok(board.cell_at(place.index)),
        _ => Err(unexpected("a region cell such as CC1", name)),
    };
    let ways = [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))];
    let arms: Vec<Vec<Cell>> = match (words.get(1..).unwrap_or_default(), places.cell(control)) {
        ([], None) => return Err(no_cell()),
        ([], Some(cell)) if is_arrow => {
            ways.iter().map(|&(_, step)| patterns::ray(board, cell, step)).collect()
        }
        ([], Some(cell)) => {
            vec![[cell].into_iter().chain(board.cells().filter(|&other| touch(cell, other))).collect()]
        }
        (names, _) => names
            .split(|word| is_arrow && *word == "-")
            .map(|arm| arm.iter().map(label).collect())
            .collect::<Result<_>>()?,
    };
    let start = arms[0].first().copied().filter(|start| arms.iter().all(|arm| arm.first() == Some(start)));
    let start = start.ok_or_else(|| Error::invalid("the arms must all start in one cell"))?;
    let arms: Vec<_> = arms.iter().filter(|arm| arm.len() > 1).collect();
    let straight = ways.iter().filter(|&&(_, step)| arms.contains(&&patterns::ray(board, start, step)));
    let directions: Vec<_> = straight.map(|&(way, _)| way).collect();
    if is_arrow && places.cell(control) == Some(start) && directions.len() == arms.len().max(1) {
        return Ok(
            json!({"type": "region_sight", "cells": [start], "directions": directions, "self": offset == 0}),
        );
    }
    let item = |&cell: &Cell| Some(places.item(Place { group, index: board.position(cell) }));
    let rest: Vec<Vec<_>> = arms.iter().map(|arm| arm[1..].iter().map(item).collect()).collect();
    let list = [vec![Some(places.item(control)), item(&start)], rest.join(&None)].concat();
    Ok(automata::rule(&automata::like_labels(board.range(), offset, is_arrow), json!([list])))
}
