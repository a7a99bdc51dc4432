//! `line`: a path of touching cells, which may come back to a cell. What differs between kinds is in `kinds` and `lower`.

mod kinds;
mod lower;

use std::collections::BTreeSet;

use serde_json::{Value, json};

pub(super) use self::kinds::KINDS;
pub(crate) use self::kinds::LineKind;
use super::{
    Descriptor, Family, Geometry, LineStyle, PairOp, ParameterType, Rule, Site, Writer,
    descriptor::fill,
    shape,
    words::{Wording, digit_tuple},
};
use crate::{
    error::{Error, Result},
    grid::{Board, Cell, DigitRange},
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

/// The only digits with which a file may leave a line's parameter out.
const DIGITS_WITH_DEFAULTS: DigitRange = DigitRange::up_to(9);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub kind: LineKind,
    /// Filled in also where the file relies on the default.
    argument: Argument,
    pub cells: Vec<Cell>,
    /// Whether the last cell is a neighbour of the first.
    pub closed: bool,
}

/// The value of the one parameter that a kind may have.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Argument {
    None,
    Number(u64),
    Groups([Vec<u8>; 3]),
}

/// A kind's descriptor, and what only lines have.
pub(crate) struct LineRow {
    pub descriptor: Descriptor,
    pub style: LineStyle,
    pub may_close: bool,
    lowering: Lowering,
    /// A bound on the constraints that each cell adds, with these digits.
    pub constraints_per_cell: fn(&Line, DigitRange) -> u64,
    /// Whether it lowers to a table with a row for each pair of ends.
    pub has_table_of_ends: bool,
    /// The label, colour and width of the drawn line that goes with it in f-puzzles, if that does not draw it
    /// itself.
    pub fpuzzles_drawing: Option<(&'static str, &'static str, f64)>,
    /// Whether the other program's rule of this name means the same as this line, with so many digits.
    pub fits_fpuzzles: fn(&Line, u8) -> bool,
    pub fits_iss: fn(&Line, u8) -> bool,
}

#[derive(Clone, Copy)]
enum Lowering {
    /// One operation, made from the line's number, on each cell and the next.
    Steps(fn(u64) -> PairOp),
    Own(fn(&Line, &Geometry, &mut Builder)),
}

impl LineKind {
    pub fn descriptor(self) -> &'static Descriptor {
        &self.row().descriptor
    }

    pub fn of(descriptor: &Descriptor) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.descriptor() == descriptor)
    }

    pub fn name(self) -> &'static str {
        self.descriptor().name()
    }

    /// For a kind that only relates each cell to the next, that relation.
    pub fn step_op(self, value: u64) -> Option<PairOp> {
        match self.row().lowering {
            Lowering::Steps(op) => Some(op(value)),
            Lowering::Own(_) => None,
        }
    }

    fn read_argument(self, fields: &mut Fields) -> Result<Argument> {
        let Some(parameter) = self.descriptor().parameters.first() else { return Ok(Argument::None) };
        let (board, key) = (fields.board, parameter.key);
        let read = |value: &Value| match parameter.value_type {
            ParameterType::Number { least } => reading::at_least(least, value).map(Argument::Number),
            _ => read_groups(value, board).map(Argument::Groups),
        };
        if let Some(argument) = fields.optional(key, read)? {
            return Ok(argument);
        }
        let default = self.file_default(board.range()).ok_or_else(|| {
            Error::invalid(format!("the key \"{key}\" is missing")).with_fix(format!(
                "add it, since it has a default only with the digits {DIGITS_WITH_DEFAULTS}"
            ))
        })?;
        read(&default)
    }

    /// The parameter's value where a file leaves it out.
    fn file_default(self, digits: DigitRange) -> Option<Value> {
        self.descriptor().parameters.first().filter(|_| digits == DIGITS_WITH_DEFAULTS)?.default_for(digits)
    }
}

fn read_groups(value: &Value, board: &Board) -> Result<[Vec<u8>; 3]> {
    let groups: [Vec<u8>; 3] = reading::tuple(value, |group| reading::digits(group, board))?;
    let mut seen = BTreeSet::new();
    for &digit in groups.iter().flatten() {
        if !seen.insert(digit) {
            return Err(
                Error::invalid(format!("the digit {digit} is listed twice")).with_fix("keep it in one group")
            );
        }
    }
    Ok(groups)
}

fn read_path(value: &Value, board: &Board) -> Result<Vec<Cell>> {
    let cells = reading::list(value, 2, |item| reading::cell(item, board))?;
    match (1..cells.len()).find(|&index| !shape::touch(cells[index - 1], cells[index])) {
        Some(index) => Err(apart(cells[index - 1], cells[index]).under_item(index)),
        None => Ok(cells),
    }
}

fn apart(from: Cell, to: Cell) -> Error {
    Error::invalid(format!("the line cannot step from {from} to {to}"))
        .with_fix("each step goes to another cell that shares a side or a corner")
}

impl Line {
    fn read(kind: LineKind, fields: &mut Fields) -> Result<Rule> {
        let argument = kind.read_argument(fields)?;
        let cells = fields.on_board("cells", read_path)?;
        let closed = fields.optional("closed", reading::boolean)?.unwrap_or(false);
        if closed && !kind.row().may_close {
            let closable = LineKind::ALL.iter().filter(|kind| kind.row().may_close).map(|kind| kind.name());
            return Err(Error::invalid(format!("a line of kind \"{}\" cannot be closed", kind.name()))
                .with_fix(format!("only {} lines can", series(closable, "and")))
                .under("closed"));
        }
        let line = Self { kind, argument, cells, closed };
        let [first, last] = line.ends();
        if closed && !shape::touch(last, first) {
            return Err(apart(last, first).under("closed"));
        }
        Ok(Rule::Line(line))
    }

    fn on(kind: LineKind, site: Site) -> Option<Rule> {
        let argument = match kind.descriptor().parameters.first() {
            None => Argument::None,
            Some(parameter) if parameter.value_type == ParameterType::Groups => {
                Argument::Groups(serde_json::from_value(parameter.default_for(site.range)?).ok()?)
            }
            Some(_) => Argument::Number(site.value?),
        };
        Some(Rule::Line(Self { kind, argument, cells: site.cells, closed: false }))
    }

    /// The `value`, or 0 for a kind that has none.
    pub fn value(&self) -> u64 {
        if let Argument::Number(value) = self.argument { value } else { 0 }
    }

    /// The `groups`, if the kind has them.
    pub fn groups(&self) -> &[Vec<u8>] {
        if let Argument::Groups(groups) = &self.argument { groups } else { &[] }
    }

    pub fn ends(&self) -> [Cell; 2] {
        [self.cells[0], self.cells[self.cells.len() - 1]]
    }

    /// The cells, with the first again at the end if the line is closed.
    pub fn path(&self) -> Vec<Cell> {
        self.cells.iter().copied().chain(self.closed.then_some(self.cells[0])).collect()
    }

    fn filled(&self, text: &str) -> String {
        let groups = series(self.groups().iter().map(|group| digit_tuple(group)), "and");
        fill(text, &[("value", &self.value()), ("groups", &groups)])
    }
}

impl Family for Line {
    fn descriptor(&self) -> &'static Descriptor {
        self.kind.descriptor()
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn strokes(&self) -> Vec<Vec<Cell>> {
        vec![self.path()]
    }

    fn write(&self, out: &mut Writer) {
        out.optional("closed", self.closed.then_some(true)).sequence("cells", &self.cells);
        let value = match &self.argument {
            Argument::None => return,
            Argument::Number(number) => json!(number),
            Argument::Groups(groups) => json!(groups),
        };
        if self.kind.file_default(out.digits).as_ref() != Some(&value) {
            out.put(self.descriptor().parameters[0].key, value);
        }
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        match self.kind.row().lowering {
            Lowering::Steps(op) => {
                let table = op(self.value()).table(model);
                model.pairs_along(&self.path(), 1, &table);
            }
            Lowering::Own(lower) => lower(self, geometry, model),
        }
    }

    fn name(&self) -> String {
        let [first, last] = self.ends();
        format!("the {} from {first} to {last}", self.descriptor().noun)
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let descriptor = self.descriptor();
        Some(Wording::new(descriptor.heading, self.filled(descriptor.sentence)).at(self.cells[0]))
    }

    fn pair_predicate(&self) -> Option<String> {
        let of_steps = self.kind.step_op(self.value()).map(|op| op.predicate());
        of_steps.or_else(|| Some(self.filled(self.descriptor().predicate?)))
    }
}
