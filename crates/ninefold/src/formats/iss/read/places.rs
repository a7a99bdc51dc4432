//! What ISS calls cells: those of the grid, the region labels of a chaos construction, and the groups of `Var`.
//!
//! A group with the grid's shape becomes a layer, and each cell of any other an unknown.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::{
    automata,
    syntax::Constraint,
    words::{cell, no_cell, unexpected},
};
use crate::{
    error::{Error, Result},
    formats::{import::builder::Import, patterns::seen_from},
    grid::{Board, Cell, Digits},
    rules::Side,
};

/// As many as ISS itself allows.
const MAX_VARIABLES: usize = 1000;

const GRID: usize = 0;
pub(super) const REGIONS: &str = "CC";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub group: usize,
    /// From 0, in reading order.
    pub index: usize,
}

struct Group {
    prefix: String,
    columns: usize,
    /// What the givens leave to each member.
    values: Vec<Digits>,
}

pub(super) struct Places {
    pub board: Board,
    groups: Vec<Group>,
}

impl Places {
    pub fn declared(all: &[Constraint], board: &Board) -> Result<Self> {
        let mut places = Self { board: board.clone(), groups: Vec::new() };
        places.add("", board.positions(), None);
        if all.iter().any(|constraint| constraint.name == "ChaosConstruction") {
            places.add(REGIONS, board.positions(), None);
        }
        for var in all.iter().filter(|constraint| constraint.name == "Var") {
            places.read_var(&var.words()).map_err(|error| var.place().locate(error))?;
        }
        Ok(places)
    }

    fn add(&mut self, prefix: &str, count: usize, columns: Option<usize>) {
        let (columns, values) =
            (columns.unwrap_or(self.board.cols().into()), vec![self.board.all_digits(); count]);
        self.groups.push(Group { prefix: prefix.into(), columns, values });
    }

    /// Adds the digits that the houses of a doppelganger lack. ISS names a group by its own shape, so the column of
    /// variables `DGC` is for the rows.
    pub fn add_lacking_digits(&mut self, boxes: &[Vec<Cell>], import: &mut Import) -> Result<()> {
        let lines = |side| Vec::from_iter((1..=self.board.rows()).map(|at| seen_from(&self.board, side, at)));
        let box_width = boxes.first().map(|cells| cells.iter().filter(|cell| cell.row() == 1).count());
        let groups = [
            ("DGC", lines(Side::Left), None),
            ("DGR", lines(Side::Top), None),
            ("DGB", boxes.to_vec(), box_width),
        ];
        for (prefix, houses, columns) in groups {
            let group = self.groups.len();
            self.add(prefix, houses.len(), columns);
            for (index, cells) in houses.iter().enumerate() {
                let items = cells.iter().map(Cell::to_string).chain([self.name(Place { group, index })]);
                import.rule(json!({"type": "all_different", "items": Vec::from_iter(items)}))?;
            }
        }
        Ok(())
    }

    fn read_var(&mut self, words: &[&str]) -> Result<()> {
        let (letters, size) =
            (words.first().copied().unwrap_or_default(), words.get(2).copied().unwrap_or_default());
        let prefix = format!("V{letters}");
        if letters.is_empty()
            || !letters.bytes().all(|byte| byte.is_ascii_uppercase())
            || self.group(&prefix).is_some()
        {
            return Err(unexpected("capital letters that name no other Var", letters));
        }
        let number = |word: &str| word.parse::<u16>().ok().filter(|&number| number > 0).map(usize::from);
        let shape = match size.split_once('x') {
            Some((rows, cols)) => {
                number(rows).zip(number(cols)).map(|(rows, cols)| (rows * cols, Some(cols)))
            }
            None => number(if size.is_empty() { "1" } else { size }).map(|count| (count, None)),
        };
        let (count, columns) = shape.ok_or_else(|| unexpected("a size such as 8 or 9x9", size))?;
        if self.groups[1..].iter().map(|group| group.values.len()).sum::<usize>() + count > MAX_VARIABLES {
            return Err(Error::unsupported(format!("the variables are past the limit of {MAX_VARIABLES}")));
        }
        self.add(&prefix, count, columns);
        Ok(())
    }

    pub fn group(&self, prefix: &str) -> Option<usize> {
        self.groups.iter().position(|group| group.prefix == prefix)
    }

    pub fn is_layer(&self, group: usize) -> bool {
        let Group { columns, values, .. } = &self.groups[group];
        (values.len(), *columns) == (self.board.positions(), self.board.cols().into())
    }

    pub fn find(&self, name: &str) -> Result<Place> {
        let (prefix, number) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let Some(group) = self.group(prefix).filter(|&group| group != GRID) else {
            return cell(name, &self.board)
                .map(|cell| Place { group: GRID, index: self.board.position(cell) });
        };
        let count = self.groups[group].values.len();
        let number = if count == 1 { number.is_empty().then_some(1) } else { number.parse().ok() };
        let number = number.filter(|number| (1..=count).contains(number));
        number
            .map(|number| Place { group, index: number - 1 })
            .ok_or_else(|| unexpected("a declared variable", name))
    }

    pub fn is_variable(&self, name: &str) -> bool {
        !name.starts_with('R') && self.find(name).is_ok_and(|place| place.group != GRID)
    }

    /// ISS numbers regions with the digits, and a document from 1. Only the chaos clues are blind to that.
    pub fn reads_shifted_labels(&self, name: &str, arguments: &[&str]) -> bool {
        let read = if matches!(name, "ChaosArrow" | "ChaosCount") {
            &arguments[..arguments.len().min(1)]
        } else {
            arguments
        };
        let is_label =
            |word: &&str| word.strip_prefix(REGIONS).is_some_and(|rest| rest.starts_with(char::is_numeric));
        !self.board.range().is_usual() && self.group(REGIONS).is_some() && read.iter().any(is_label)
    }

    /// The cell of the grid that it is.
    pub fn cell(&self, place: Place) -> Option<Cell> {
        (place.group == GRID).then(|| self.board.cell_at(place.index))
    }

    /// Its name in a document.
    pub fn item(&self, place: Place) -> String {
        match self.groups[place.group].prefix.as_str() {
            "" => self.board.cell_at(place.index).to_string(),
            REGIONS => format!("region({})", self.board.cell_at(place.index)),
            prefix if self.is_layer(place.group) => format!("{prefix}({})", self.board.cell_at(place.index)),
            _ => self.name(place),
        }
    }

    /// The names in a document of one or more of ISS's cells.
    pub fn items(&self, names: &[&str]) -> Result<Vec<String>> {
        if names.is_empty() {
            return Err(no_cell());
        }
        names.iter().map(|name| self.find(name).map(|place| self.item(place))).collect()
    }

    fn name(&self, place: Place) -> String {
        let figure = |number: u16| char::from_digit(number.into(), 36).unwrap_or('?');
        match (self.cell(place), &self.groups[place.group]) {
            (Some(cell), _) => format!("R{}C{}", figure(cell.row()), figure(cell.col())),
            (None, Group { prefix, values, .. }) if values.len() == 1 => prefix.clone(),
            (None, Group { prefix, .. }) => format!("{prefix}{}", place.index + 1),
        }
    }

    fn coordinates(&self, place: Place) -> [usize; 2] {
        let columns = self.groups[place.group].columns;
        [place.index / columns, place.index % columns]
    }

    pub fn share_a_side(&self, a: Place, b: Place) -> bool {
        let ([row, col], [other_row, other_col]) = (self.coordinates(a), self.coordinates(b));
        a.group == b.group && row.abs_diff(other_row) + col.abs_diff(other_col) == 1
    }

    /// ISS's name for where `place` lands when `origin` moves to `target`, if that is in their group.
    pub fn shifted(&self, place: Place, origin: Place, target: Place) -> Option<String> {
        let [at, from, to] = [place, origin, target].map(|place| self.coordinates(place));
        let [row, col] = [0, 1].map(|axis| (at[axis] + to[axis]).checked_sub(from[axis]));
        let Group { columns, values, .. } = &self.groups[origin.group];
        let index = row? * columns + col.filter(|col| col < columns)?;
        let fits = place.group == origin.group && index.max(target.index) < values.len();
        fits.then(|| self.name(Place { index, ..place }))
    }

    /// Keeps a variable of a `Var` to these values, if it has any of them left.
    pub fn narrow(&mut self, place: Place, digits: Digits) -> bool {
        let Group { prefix, values, .. } = &mut self.groups[place.group];
        let is_kept = prefix != REGIONS && !(values[place.index] & digits).is_empty();
        if is_kept {
            values[place.index] &= digits;
        }
        is_kept
    }

    /// Adds the document's `unknowns` and `layers`.
    pub fn declare(&self, import: &mut Import) -> Result<()> {
        let (mut unknowns, mut layers, range) = (Map::new(), Map::new(), self.board.range());
        let listed = |digits: Digits| Value::from_iter(range.digits_of(digits));
        let mut narrowed = BTreeMap::<Digits, Vec<String>>::new();
        for (group, Group { prefix, values, .. }) in
            self.groups.iter().enumerate().filter(|(_, group)| !["", REGIONS].contains(&&*group.prefix))
        {
            let members = values.iter().enumerate().map(|(index, &digits)| (Place { group, index }, digits));
            if !self.is_layer(group) {
                unknowns.extend(
                    members.map(|(place, digits)| (self.name(place), json!({"values": listed(digits)}))),
                );
                continue;
            }
            // A rule may speak of values that the givens have ruled out.
            let spoken_of = range.set_of(connected_values(&import.rules, prefix));
            let (all, mut given) = (values.iter().fold(spoken_of, |all, &digits| all | digits), Map::new());
            for (place, digits) in members.filter(|&(_, digits)| digits != all) {
                match digits.single() {
                    Some(value) => given
                        .extend([(self.board.cell_at(place.index).to_string(), range.digit(value).into())]),
                    None => narrowed.entry(digits).or_default().push(self.item(place)),
                }
            }
            layers.insert(prefix.clone(), json!({"values": listed(all), "given": given}));
        }
        let declared =
            [("unknowns", unknowns), ("layers", layers)].into_iter().filter(|(_, all)| !all.is_empty());
        import.members.extend(declared.map(|(key, all)| (key.to_owned(), all.into())));
        narrowed
            .into_iter()
            .try_for_each(|(digits, items)| import.rule(automata::one_of(range.digits_of(digits), items)))
    }
}

/// The values of a layer that `connected` rules name.
fn connected_values(rules: &[Value], layer: &str) -> Vec<u8> {
    let lists =
        rules.iter().filter(|rule| rule["layer"] == layer).filter_map(|rule| rule["values"].as_array());
    lists.flatten().filter_map(|value| Some(value.as_u64()? as u8)).collect()
}
