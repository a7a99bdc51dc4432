//! The sudoku kind of ipuz: a grid of symbols, with zones in which none repeats and cages with totals.

use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    formats::{
        import::{
            Imported,
            builder::Import,
            lenient,
            lenient::{is_absent, member, needed},
            not_read,
        },
        patterns,
    },
    grid::{Board, Cell},
    json::{
        reading,
        reading::{expected, quoted},
    },
    rules::shape::{rectangle, sorted},
};

const FORMAT: &str = "ipuz";
/// Each variety of sudoku, and the member without which it would lack its rule.
const KINDS: [(&str, &str); 8] = [
    ("", "puzzle"),
    ("/wordoku", "puzzle"),
    ("/latinsquare", "puzzle"),
    ("/diagonalsudoku", "zones"),
    ("/hypersudoku", "zones"),
    ("/jigsawsudoku", "zones"),
    ("/killersudoku", "cages"),
    ("/calcudoku", "cages"),
];
/// A zone or a cage: its `[column, row]` pairs, and whether those are the corners of a rectangle.
type Group = (Vec<[u64; 2]>, bool);

pub(crate) fn read(source: &Value) -> Result<Imported> {
    let kinds = needed(source, "kind", |kinds| reading::list(kinds, 1, |kind| read_kind(kind, source)))?;
    let mut import = needed(source, "puzzle", |rows| Import::square(reading::array(rows)?.len() as u64))?;
    for key in ["title", "author", "url", "copyright", "publisher", "intro", "notes"] {
        import.meta(key, &source[key].as_str().map(plain_text).into());
    }
    // Either text may state a rule, and only the rules text is weighed.
    let words: Vec<String> =
        ["intro", "notes"].iter().filter_map(|&key| source[key].as_str()).map(plain_text).collect();
    import.meta("rules_text", &words.join("\n").trim().into());
    read_grids(source, &mut import)?;
    let groups =
        |key| Ok(member(source, key, |groups| reading::list(groups, 0, read_group))?.unwrap_or_default());
    let [zones, cages] = place_groups([groups("zones")?, groups("cages")?], &mut import)?;
    let is_boxless = kinds.iter().any(|kind| ["/latinsquare", "/jigsawsudoku", "/calcudoku"].contains(kind));
    let has_boxes = source.get("boxes").map_or(!is_boxless, |boxes| !is_absent(boxes));
    add_zones(zones, has_boxes, &mut import)?;
    for (index, cells) in cages.iter().enumerate() {
        let place = format!("cages[{index}]");
        add_cage(&source["cages"][index], cells, kinds.contains(&"/calcudoku"), import.at(&place))
            .map_err(|error| error.under(&place))?;
    }
    import.finish()
}

fn read_kind(kind: &Value, source: &Value) -> Result<&'static str> {
    let address = reading::string(kind)?;
    let variety = address.split('#').next().and_then(|address| address.split_once("://ipuz.org/sudoku"));
    match KINDS.iter().find(|(known, _)| variety.is_some_and(|(_, variety)| variety == *known)) {
        None => Err(Error::unsupported(format!(
            "the ipuz kind {} is no sudoku that ninefold reads",
            quoted(address)
        ))),
        Some((_, key)) if is_absent(&source[key]) => {
            Err(Error::invalid(format!("a puzzle of the kind {} needs \"{key}\"", quoted(address))))
        }
        Some((variety, _)) => Ok(variety),
    }
}

/// ipuz's texts are HTML. Its entities are resolved, and any tags stay as text.
fn plain_text(html: &str) -> String {
    quick_xml::escape::unescape(html).map_or_else(|_| html.to_owned(), Into::into)
}

fn read_grids(source: &Value, import: &mut Import) -> Result<()> {
    let board = import.board.clone();
    let size = usize::from(board.digits());
    let charset: Vec<String> = match member(source, "charset", reading::string)? {
        Some(charset) if charset.chars().count() != size => {
            return Err(
                expected(&format!("{size} symbols, one for each row"), &source["charset"]).under("charset")
            );
        }
        Some(charset) => charset.chars().map(String::from).collect(),
        None => (1..=size).map(|digit| digit.to_string()).collect(),
    };
    let empty = lenient::text(&source["empty"]).unwrap_or("0".into());
    let digit = |cell: &Value| {
        let symbol = cell.get("given").or(cell.get("value")).unwrap_or(cell);
        let text = if symbol.is_object() { Some(String::new()) } else { lenient::text(symbol) };
        let index = charset.iter().position(|known| Some(known) == text.as_ref());
        match (index, text) {
            // Where "0" is a symbol too, the number 0 is still a blank.
            (_, Some(text))
                if text.is_empty() || (text == empty && (index.is_none() || symbol.is_number())) =>
            {
                Ok(0)
            }
            (Some(index), _) => Ok(index as u8 + 1),
            _ if symbol.as_u64() > Some(9) => reading::digit(symbol, &board),
            _ => Err(expected(&format!("one of {} or {empty} for a blank", charset.join(" ")), symbol)),
        }
    };
    import.givens = needed(source, "puzzle", |rows| lenient::square(rows, size, digit))?;
    let lenient = |key| lenient::square(&source[key], size, |cell| Ok(digit(cell).unwrap_or(0)));
    import.solution = lenient("solution").unwrap_or_default();
    import.entered = lenient("saved").unwrap_or(vec![0; size * size]);
    for (cell, entry) in board.cells().zip(lenient::square(&source["puzzle"], size, Ok)?) {
        let style = entry["style"].as_str().map_or(&entry["style"], |name| &source["styles"][name]);
        if let Some(sign) =
            ["lessthan", "greaterthan", "equal"].into_iter().find(|sign| !is_absent(&style[sign]))
        {
            return Err(not_read(FORMAT, sign).at_path(format!("the style of {cell}")));
        } else if !is_absent(style) {
            import.draw("styled cell", []);
        }
    }
    Ok(())
}

fn read_group(group: &Value) -> Result<Group> {
    if let Some([left, top, right, bottom]) =
        member(group, "rect", |rect| reading::tuple(rect, lenient::number))?
    {
        return Ok((vec![[left, top], [right, bottom]], true));
    }
    Ok((
        needed(group, "cells", |cells| {
            reading::list(cells, 1, |cell| reading::tuple(cell, lenient::number))
        })?,
        false,
    ))
}

/// The cells of each zone and cage. Programs differ on counting from 0 or from 1, so the rim decides.
fn place_groups([zones, cages]: [Vec<Group>; 2], import: &mut Import) -> Result<[Vec<Vec<Cell>>; 2]> {
    let numbers = || zones.iter().chain(&cages).flat_map(|(pairs, _)| pairs.as_flattened()).copied();
    let base = u64::from(numbers().all(|number| number != 0));
    if base == 1 && numbers().max().is_some_and(|most| most < u64::from(import.size())) {
        import
            .warnings
            .push("no zone or cage touches the rim, so rows and columns are taken to count from 1".into());
    }
    let place = |key: &str, groups: &[Group]| -> Result<Vec<Vec<Cell>>> {
        let cells = |(index, group)| {
            cells_of(group, base, &import.board).map_err(|error| error.under_item(index).under(key))
        };
        groups.iter().enumerate().map(cells).collect()
    };
    Ok([place("zones", &zones)?, place("cages", &cages)?])
}

fn cells_of((pairs, is_rectangle): &Group, base: u64, board: &Board) -> Result<Vec<Cell>> {
    let cell = |&[col, row]: &[u64; 2]| match [row, col].map(|number| number - base) {
        [down, across] if down.max(across) < u64::from(board.digits()) => {
            Ok(Cell::new(down as u16 + 1, across as u16 + 1))
        }
        _ => Err(Error::invalid(format!("[{col}, {row}] is off the board, counted from {base}"))),
    };
    let cells: Vec<Cell> = pairs.iter().map(cell).collect::<Result<_>>()?;
    match cells[..] {
        [first, last] if *is_rectangle => match first.step_to(last) {
            (down @ 0.., across @ 0..) => Ok(rectangle(first, down as u8 + 1, across as u8 + 1)),
            _ => Err(Error::invalid("a rect goes from its top-left cell to its bottom-right one")),
        },
        _ => Ok(sorted(&cells)),
    }
}

/// Without the usual boxes, zones that come first and tile the board are the pieces of a jigsaw.
fn add_zones(zones: Vec<Vec<Cell>>, has_boxes: bool, import: &mut Import) -> Result<()> {
    let size = import.at("zones").size();
    let first = zones
        .get(..usize::from(size))
        .filter(|first| first.iter().all(|cells| cells.len() == usize::from(size)));
    let pieces =
        first.filter(|first| !has_boxes && Cell::first_repeat(&first.concat()).is_none()).unwrap_or_default();
    import.houses(&if has_boxes { patterns::boxes(size) } else { pieces.to_vec() })?;
    let (diagonals, windows) = (patterns::diagonals(size), patterns::windows(size));
    for (index, cells) in zones.iter().enumerate().skip(pieces.len()) {
        let kinds = [("diagonal", diagonals.contains(cells)), ("window", windows.contains(cells))];
        let kind = kinds.iter().find(|(_, fits)| *fits).map_or("extra", |(kind, _)| kind);
        import.at(format!("zones[{index}]")).regions(kind, std::slice::from_ref(cells))?;
    }
    Ok(())
}

fn add_cage(cage: &Value, cells: &[Cell], may_repeat: bool, import: &mut Import) -> Result<()> {
    let value = member(cage, "value", lenient::number)?;
    match (member(cage, "operator", reading::string)?, value, cells) {
        (None, Some(_), [_, _, ..]) if may_repeat => {
            Err(Error::unsupported("this calcudoku cage does not give its operator")
                .with_fix("add \"operator\""))
        }
        (Some("+"), Some(sum), _) if may_repeat => import.group(cells, sum),
        (_, None, _) if may_repeat => Ok(()),
        (None | Some("+"), ..) | (.., [_]) => import.cage(cells, value),
        (Some("-"), Some(value), &[a, b]) => import.edge([a, b], "difference", "value", value),
        (Some("/"), Some(value), &[a, b]) => import.edge([a, b], "ratio", "value", value),
        (Some("*"), Some(product), _) if cells.len() <= 4 => {
            let allowed = factorings(product, cells.len(), import.size());
            import.rule(json!({"type": "table", "cells": cells, "allowed": allowed}))?;
            if may_repeat { Ok(()) } else { import.cage(cells, None) }
        }
        (Some(operator), ..) => Err(not_read(FORMAT, &format!("{operator} on {} cells", cells.len()))),
    }
}

/// Every list of `length` digits with this product.
fn factorings(product: u64, length: usize, size: u8) -> Vec<Vec<u8>> {
    if length == 0 {
        return if product == 1 { vec![Vec::new()] } else { Vec::new() };
    }
    let factors = (1..=size).filter(|&digit| product != 0 && product.is_multiple_of(digit.into()));
    let ending_in = |digit: u8| {
        factorings(product / u64::from(digit), length - 1, size)
            .into_iter()
            .map(move |rest| [rest, vec![digit]].concat())
    };
    factors.flat_map(ending_in).collect()
}
