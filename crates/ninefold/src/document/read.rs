//! Reads a document from JSON, and refuses whatever it does not understand.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{
    Annotation, Document, FORMAT_NAME, FORMAT_VERSION, MAX_MODEL_SIZE, MAX_RULES, declarations, definitions,
};
use crate::{
    error::{Error, Result},
    grid::{Board, Cell, DigitRange, Digits, Grid},
    json::{
        Context, reading,
        reading::{Fields, Members, quoted},
    },
    rules::{CellValues, Reads, Rule, read_surroundings},
};

/// The keys that version 2 adds.
const LATER_KEYS: [&str; 5] = ["lowest_digit", "placed", "unknowns", "layers", "definitions"];

impl Document {
    pub fn read(value: &Value) -> Result<Self> {
        let mut members =
            Members::of(value).map_err(|error| error.with_fix("a puzzle is one JSON object"))?;
        members.required("format", check_format)?;
        let version = members.required("format_version", read_version)?;
        if let Some(key) = LATER_KEYS.iter().find(|key| version < 2 && members.has(key)) {
            let error = Error::invalid(format!("version {version} of the format has no key \"{key}\""));
            return Err(error.with_fix("write \"format_version\": 2"));
        }
        let size = members.required("board", read_size)?;
        let digits = members.required("digits", read_digits)?;
        let lowest = members.optional("lowest_digit", |value| read_lowest(value, digits))?;
        let range = DigitRange::new(lowest.unwrap_or(1), digits);
        let givens = members.required("givens", |value| read_givens(value, size, range))?;
        let mut document = Self::new(givens, digits, Vec::new());
        let board = &document.board;
        document.solution = members.optional("solution", |value| read_solution(value, board))?;
        document.candidates =
            members.optional("candidates", |value| read_candidates(value, board))?.unwrap_or_default();

        document.placed = members
            .optional("placed", |value| read_placed(value, &document.givens, board))?
            .unwrap_or_default();
        for (&cell, &digit) in &document.placed {
            *document.candidates.entry(cell).or_insert(board.all_digits()) &= Digits::only(digit);
        }
        document.declared = declarations::read(&mut members, board)?;
        document.definitions = members.optional("definitions", definitions::read)?.unwrap_or_default();
        document.schema = members.optional("$schema", reading::string)?.map(str::to_owned);
        document.meta = members.optional("meta", reading::object)?.cloned();
        document.decorations = members.optional("decorations", reading::array)?.map(<[Value]>::to_vec);
        document.style = members.optional("style", reading::object)?.cloned();
        document.ext = members.optional("ext", reading::object)?.cloned();
        members.required("rules", |value| document.read_rules(value, version))?;
        members.finish().map(|()| document)
    }

    fn read_rules(&mut self, value: &Value, version: u64) -> Result<()> {
        let entries = reading::array(value)?;
        if entries.len() > MAX_RULES {
            return Err(Error::unsupported(format!(
                "{} rules are past the limit of {MAX_RULES}",
                entries.len()
            )));
        }
        let mut context = Context::default();
        if version > 1 {
            context.surroundings = read_surroundings(entries, &self.board, self.declared.clone()).into();
            let implied = usize::from(context.shading.is_some()) + usize::from(context.regions.is_some());
            declarations::check_size(&self.declared, implied, &self.board)?;
        }
        self.rules.reserve_exact(entries.len());
        let (mut model_size, mut all_reads) = (0, Vec::new());
        let mut weigh = |rule: &Rule, board| {
            model_size += rule.model_size(board);
            if model_size <= MAX_MODEL_SIZE {
                return Ok(());
            }
            let cause =
                format!("here the rules expand past the limit of {MAX_MODEL_SIZE} constraint entries");
            Err(Error::unsupported(cause).with_fix("use fewer or smaller rules"))
        };
        for (index, entry) in entries.iter().enumerate() {
            let (rule, annotation, reads) =
                self.read_rule(entry, version, &context).map_err(|error| error.under_item(index))?;
            weigh(&rule, &self.board).map_err(|error| error.under_item(index))?;
            self.rules.push(rule);
            all_reads.extend((version > 1).then_some(reads));
            if annotation != Annotation::default() {
                self.annotations.insert(index, annotation);
            }
        }
        let values = CellValues::of(&self.rules, &self.board)?;
        for (index, (rule, reads)) in self.rules.iter_mut().zip(all_reads).enumerate() {
            if let Some(restated) =
                values.restate(rule, reads, &self.board, &context).map_err(|error| error.under_item(index))?
            {
                weigh(&restated, &self.board).map_err(|error| error.under_item(index))?;
                *rule = restated;
            }
        }
        let check = |(index, rule): (usize, &Rule)| {
            rule.check_among(&self.rules).map_err(|error| error.under_item(index))
        };
        self.rules.iter().enumerate().try_for_each(check)
    }

    fn read_rule(&self, entry: &Value, version: u64, context: &Context) -> Result<(Rule, Annotation, Reads)> {
        let (definition, expanded) = definitions::expand(entry, &self.definitions)?.unzip();
        // The rule keeps a copy of its definition, whose label and style may be long.
        context
            .work
            .update(|work| work + expanded.as_ref().map_or(0, |rule| 16 * rule.to_string().len() as u64));
        let mut fields = Fields::of(expanded.as_ref().unwrap_or(entry), &self.board, context)?;
        let [id, label, style] = ["id", "label", "style"].map(|key| fields.any(key).cloned());
        let reads =
            if version > 1 && entry["type"] != "custom" { fields.optional("on", Reads::read)? } else { None };
        let rule = Rule::read(&mut fields)?;
        let kind = rule.descriptor();
        if kind.version > version {
            return Err(Error::invalid(format!("version {version} of the format has no {}", kind.noun))
                .with_fix(format!("write \"format_version\": {}", kind.version)));
        }
        Ok((rule, Annotation { id, label, style, definition }, reads.unwrap_or(Reads::Values)))
    }
}

fn check_format(value: &Value) -> Result<()> {
    match reading::string(value)? {
        FORMAT_NAME => Ok(()),
        "pencilmark-puzzle" => {
            Err(Error::unsupported("\"pencilmark-puzzle\" is a later dialect of the format")
                .with_fix(format!("convert the puzzle to \"{FORMAT_NAME}\" first")))
        }
        other => Err(Error::invalid(format!("the format {} is not a puzzle's", quoted(other)))
            .with_fix(format!("a puzzle has \"format\": \"{FORMAT_NAME}\""))),
    }
}

fn read_version(value: &Value) -> Result<u64> {
    match reading::positive(value)? {
        version @ ..=FORMAT_VERSION => Ok(version),
        later => Err(Error::unsupported(format!("version {later} of the format is unknown"))
            .with_fix(format!("this release of ninefold reads versions up to {FORMAT_VERSION}"))),
    }
}

fn read_size(value: &Value) -> Result<(u64, u64)> {
    let mut members = Members::of(value)?;
    let size = (members.required("rows", reading::positive)?, members.required("cols", reading::positive)?);
    members.finish().map(|()| size)
}

fn read_digits(value: &Value) -> Result<u8> {
    match reading::positive(value)? {
        digits if digits <= Digits::MAX.into() => Ok(digits as u8),
        digits => Err(Error::unsupported(format!("{digits} digits are past the limit of {}", Digits::MAX))),
    }
}

fn read_lowest(value: &Value, digits: u8) -> Result<u8> {
    let lowest = reading::natural(value)?;
    match lowest + u64::from(digits) - 1 {
        highest if highest <= DigitRange::MAX_DIGIT.into() => Ok(lowest as u8),
        highest => Err(Error::unsupported(format!(
            "the digit {highest} is past the limit of {}",
            DigitRange::MAX_DIGIT
        ))),
    }
}

/// The entries of `givens` or `solution`. The size comes from the file, so nothing is allocated by it.
fn entries(value: &Value, (rows, cols): (u64, u64)) -> Result<&[Value]> {
    let entries = reading::array(value)?;
    let positions = u128::from(rows) * u128::from(cols);
    if entries.len() as u128 != positions {
        let cause =
            format!("a {rows}×{cols} board needs {positions} entries, but the list has {}", entries.len());
        return Err(
            Error::invalid(cause).with_fix("write one flat list, row after row, or correct \"board\"")
        );
    }
    Ok(entries)
}

fn read_givens(value: &Value, (rows, cols): (u64, u64), range: DigitRange) -> Result<Grid> {
    if entries(value, (rows, cols))?.len() > Board::MAX_POSITIONS {
        let cause = format!("a {rows}×{cols} board is past the limit of {} positions", Board::MAX_POSITIONS);
        return Err(Error::unsupported(cause));
    }
    let blank = range.blank();
    let givens = reading::list(value, 1, |entry| match entry {
        Value::Null => Ok(None),
        _ if entry.as_i64() == Some(blank) => Ok(Some(0)),
        _ => reading::digit_index(entry, range)
            .map(Some)
            .map_err(|error| error.with_fix(format!("write {blank} for an empty cell and null for a hole"))),
    })?;
    if givens.iter().all(Option::is_none) {
        return Err(Error::invalid("every entry is null, so the board has no cell")
            .with_fix(format!("write {blank} for an empty cell")));
    }
    Ok(Grid::new(rows as u16, cols as u16, givens).counting_from(range.lowest()))
}

fn read_solution(value: &Value, board: &Board) -> Result<Grid> {
    let read = |(position, entry): (usize, &Value)| {
        let digit = match (board.is_hole(position), entry) {
            (true, Value::Null) => Ok(0),
            (true, _) => {
                Err(reading::expected(&format!("null at the hole {}", board.cell_at(position)), entry))
            }
            (false, _) => reading::digit_index(entry, board.range()),
        };
        digit.map_err(|error| error.under_item(position))
    };
    let entries = entries(value, (board.rows().into(), board.cols().into()))?;
    let indexes: Vec<u8> = entries.iter().enumerate().map(read).collect::<Result<_>>()?;
    Ok(board.fill(|position| indexes[position]))
}

fn read_candidates(value: &Value, board: &Board) -> Result<BTreeMap<Cell, Digits>> {
    let read = |(name, list): (&String, &Value)| {
        let cell = reading::cell_named(name, board)?;
        let digits = reading::list(list, 0, |digit| reading::digit_index(digit, board.range()))
            .map_err(|error| error.under(name))?;
        Ok((cell, digits.into_iter().collect()))
    };
    reading::object(value)?.iter().map(read).collect()
}

fn read_placed(value: &Value, givens: &Grid, board: &Board) -> Result<BTreeMap<Cell, u8>> {
    let read = |(name, digit): (&String, &Value)| match reading::cell_named(name, board)? {
        cell if givens.digit(cell).is_some() => Err(Error::invalid(format!("{cell} already has a given"))),
        cell => Ok((cell, reading::digit_index(digit, board.range()).map_err(|error| error.under(name))?)),
    };
    reading::object(value)?.iter().map(read).collect()
}
