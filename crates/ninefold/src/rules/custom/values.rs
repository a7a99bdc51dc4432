//! The `custom` rule of the kind `values`: what cells count as in the clues that read values.

use std::sync::Arc;

use super::lists::Named;
use crate::{
    error::{Error, Result},
    expression::{Argument, Builtin, Expression, Formula, Valuation},
    grid::{Board, Cell, DigitRange, Surroundings},
    json::{reading, reading::Fields},
    model::Builder,
    rules::{
        Descriptor, Family, Geometry, Parameter, ParameterType, Rule, Writer,
        words::{Wording, label, named_at},
    },
};

pub(super) static VALUES: Descriptor = Descriptor {
    version: 2,
    noun: "rule for cell values",
    heading: "Cell values",
    sentence: "{rule}.",
    parameters: &[Parameter::new("value", ParameterType::Expression).starting(r#""x""#)],
    ..Descriptor::of_kind("custom", "values", |fields| {
        Values::read(fields).map(|rule| Rule::Values(Arc::new(rule)))
    })
};

/// It demands nothing itself. The clues that read values are restated when the document is read.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Values {
    pub valuation: Arc<Valuation>,
    /// One list, or none for the whole board.
    named: Vec<Named>,
    pub called: Vec<Builtin>,
    pub surroundings: Arc<Surroundings>,
    label: Option<String>,
}

impl Values {
    fn read(fields: &mut Fields) -> Result<Self> {
        let (board, context) = (fields.board, fields.context);
        let named = fields.optional("cells", |value| match Named::read_all(value, board)? {
            all if all.len() == 1 && !all[0].is_nested => Ok(all),
            _ => Err(Error::invalid("expected exactly one named list of cells")
                .with_fix("write {\"c\": [\"r1c1\"]}")),
        })?;
        let (named, label) = (named.unwrap_or_default(), label(fields.peek("label")));
        fields.required("value", |text| {
            let name = named.first().map_or("x", |named| &named.name).to_owned();
            let valuation =
                Arc::new(Valuation { name, expression: Expression::parse(reading::string(text)?)? });
            let values = Self {
                called: valuation.check(board, context)?,
                valuation,
                named,
                surroundings: Arc::clone(&context.surroundings),
                label,
            };
            // Unfolding the value of each cell shows its other faults.
            let each = values
                .covered(board)
                .into_iter()
                .map(|cell| Argument::Valued(Arc::clone(&values.valuation), cell));
            Formula::stated("true", vec![("V", Argument::List(each.collect()))], board, context)
                .map(|_| values)
        })
    }

    pub fn covered(&self, board: &Board) -> Vec<Cell> {
        self.named.first().map_or_else(|| board.cells().collect(), |named| named.lists.concat())
    }
}

impl Family for Values {
    fn descriptor(&self) -> &'static Descriptor {
        &VALUES
    }

    fn cells(&self) -> Vec<Cell> {
        self.named.iter().flat_map(|named| named.lists.concat()).collect()
    }

    fn write(&self, out: &mut Writer) {
        out.optional("cells", Named::write_all(&self.named))
            .put("value", self.valuation.expression.text.as_str());
    }

    fn lower(&self, _: &Geometry, _: &mut Builder) {}

    fn name(&self) -> String {
        named_at(VALUES.noun, &self.cells())
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let Valuation { name, expression } = &*self.valuation;
        let place = self.named.first().map(|named| format!(" (in {})", named.words())).unwrap_or_default();
        let unlabelled =
            || format!("A cell {name} counts as “{}” in the clues that read values", expression.text);
        Some(VALUES.wording(&[("rule", &(self.label.clone().unwrap_or_else(unlabelled) + &place))]))
    }
}
