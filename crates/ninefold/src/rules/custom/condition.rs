//! The `custom` rule that `holds` a condition.

use std::sync::Arc;

use super::{
    lists::{self, Named},
    scope::{Pattern, Scope},
};
use crate::{
    error::{Error, Result},
    expression::{Builtin, Expression, Formula, Instance},
    grid::{Cell, DigitRange},
    json::{
        reading,
        reading::{Fields, choices, quoted},
    },
    model::Builder,
    rules::{
        Descriptor, Family, Geometry, Gesture, Parameter, ParameterType, Rule, Writer, shape,
        words::{Wording, label, named_at},
    },
};

pub(crate) static CUSTOM: Descriptor = Descriptor {
    version: 2,
    noun: "custom rule",
    heading: "Custom",
    sentence: "{rule}.",
    gesture: Gesture::Stamp,
    parameters: &[
        Parameter::new("holds", ParameterType::Expression).starting(r#""even(sum(L))""#),
        Parameter::new("draw", ParameterType::Choice(Sketch::NAMES)).optional().starting(r#""line""#),
        Parameter::new("scope", ParameterType::Json).optional(),
    ],
    form: Some("holds"),
    ..Descriptor::of_type("custom", |fields| Custom::read(fields).map(|rule| Rule::Custom(Arc::new(rule))))
};

choices! {
    /// How a custom rule's lists are drawn.
    Sketch, "way to draw" { Line = "line", Cage = "cage", Cells = "cells", Circle = "circle", Dot = "dot" }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Custom {
    pub formula: Formula,
    named: Vec<Named>,
    pub each: Option<String>,
    pub scope: Option<Scope>,
    pub sketch: Option<Sketch>,
    pub label: Option<String>,
    /// Whether all its lists span the board, so that a label need not give them.
    is_everywhere: bool,
}

impl Custom {
    fn read(fields: &mut Fields) -> Result<Self> {
        let (board, context) = (fields.board, fields.context);
        let expression = fields.required("holds", |text| Expression::parse(reading::string(text)?))?;
        let named = fields.optional("cells", |value| Named::read_all(value, board))?.unwrap_or_default();
        let scope = fields.optional("scope", |value| Scope::read(value, board, context))?;
        let each = fields.optional("each", |name| match find(&named, reading::string(name)?)? {
            _ if scope.is_some() => Err(Error::invalid("\"each\" and \"scope\" cannot stand together")),
            found if found.is_nested => Ok(found),
            found => Err(Error::invalid(format!("{} is not a list of lists", found.name))),
        })?;
        let sketch = fields.optional("draw", Sketch::read)?;
        fields.finish()?;
        let (arity, instances): (_, Box<dyn Iterator<Item = Instance>>) = match (&scope, each) {
            (Some(scope), _) => {
                let starts = match &scope.pattern {
                    Pattern::Neighbours { centres: Some(name), .. } => {
                        find(&named, name).map_err(|error| error.under("scope.cells"))?.lists.concat()
                    }
                    _ => board.cells().collect(),
                };
                (
                    scope.arity(),
                    Box::new(starts.into_iter().flat_map(|cell| scope.instances_at(cell, board, context))),
                )
            }
            (None, Some(each)) => {
                let bound =
                    each.lists.iter().map(|cells| Some((each.name.clone(), lists::list_or_cell(cells))));
                (0, Box::new(bound.map(|each| Instance { each, arguments: Vec::new() })))
            }
            (None, None) => (0, Box::new(std::iter::once(Instance::default()))),
        };
        let names = named.iter().map(|named| (named.name.clone(), named.argument())).collect();
        let formula = Formula::new(expression, names, (arity, instances), board, context)
            .map_err(|error| error.under("holds"))?;
        let (each, label) = (each.map(|each| each.name.clone()), label(fields.peek("label")));
        let is_everywhere = named.iter().all(|named| named.spans(board));
        Ok(Self { formula, named, each, scope, sketch, label, is_everywhere })
    }

    /// What is drawn: each list, except that single cells under several names make one dot, line or outline.
    pub fn drawn_lists(&self) -> Vec<Vec<Cell>> {
        let lists: Vec<_> = self.named.iter().flat_map(|named| named.lists.clone()).collect();
        let are_single = self.named.iter().all(|named| !named.is_nested && named.lists[0].len() == 1);
        if are_single && !lists.is_empty() { vec![lists.concat()] } else { lists }
    }

    /// The name of the lists or cells for each of which the rule holds, whatever others there are.
    pub fn separate_parts(&self) -> Option<&str> {
        let Some(Scope { pattern: Pattern::Neighbours { centres: Some(name), .. }, .. }) = &self.scope else {
            return self.each.as_deref();
        };
        let mut words =
            self.formula.expression.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        (!words.any(|word| word == name)).then_some(name)
    }

    pub fn calls(&self, builtin: Builtin) -> bool {
        let is_within_box = matches!(
            self.scope,
            Some(Scope { pattern: Pattern::Neighbours { is_within_box: true, .. }, .. })
        );
        self.formula.calls(builtin) || builtin == Builtin::Box && is_within_box
    }

    /// Whether its picture shows every cell that it names.
    fn is_drawn(&self) -> bool {
        let is_edge = |cells: &Vec<Cell>| {
            cells.len() > 1 && cells.windows(2).all(|pair| shape::touch(pair[0], pair[1]))
        };
        self.sketch.is_some_and(|sketch| sketch != Sketch::Dot || self.drawn_lists().iter().all(is_edge))
    }
}

fn find<'a>(named: &'a [Named], name: &str) -> Result<&'a Named> {
    let missing = || Error::invalid(format!("\"cells\" has no list named {}", quoted(name)));
    named.iter().find(|named| named.name == name).ok_or_else(missing)
}

impl Family for Custom {
    fn descriptor(&self) -> &'static Descriptor {
        &CUSTOM
    }

    fn cells(&self) -> Vec<Cell> {
        let named = self.named.iter().flat_map(|named| named.lists.concat());
        let read = self.formula.instances.iter().flat_map(|(_, compiled)| compiled.cells());
        if self.named.is_empty() && self.scope.is_none() { read.collect() } else { named.collect() }
    }

    fn write(&self, out: &mut Writer) {
        out.optional("cells", Named::write_all(&self.named))
            .optional("each", self.each.as_deref())
            .optional("scope", self.scope.as_ref().map(Scope::to_value))
            .put("holds", self.formula.expression.text.as_str())
            .unhashed("draw", self.sketch.map(Sketch::name));
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        self.formula.lower(geometry, model);
    }

    fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    fn name(&self) -> String {
        match &self.label {
            Some(label) => named_at(format_args!("rule {}", quoted(label)), &self.cells()),
            None => named_at(CUSTOM.noun, &self.cells()),
        }
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let lists = self.named.iter().map(|named| match (&self.label, &self.each) {
            (Some(_), _) => named.words(),
            (None, Some(each)) if *each == named.name => format!("{each} is each of {}", named.words()),
            (None, _) => format!("{} is {}", named.name, named.words()),
        });
        let lists = lists.collect::<Vec<_>>().join("; ");
        let rule = match (&self.label, self.cells().into_iter().min()) {
            (Some(label), Some(first)) if self.is_drawn() => {
                return Some(CUSTOM.wording(&[("rule", label)]).at(first));
            }
            (Some(label), _) if self.is_everywhere => label.clone(),
            (Some(label), _) => format!("{label} ({lists})"),
            (None, _) => {
                let scope =
                    self.scope.as_ref().map(|scope| format!(" for {}", scope.words())).unwrap_or_default();
                let join = if lists.is_empty() { "" } else { ", where " };
                format!("The condition “{}” holds{scope}{join}{lists}", self.formula.expression.text)
            }
        };
        Some(CUSTOM.wording(&[("rule", &rule)]))
    }

    fn strokes(&self) -> Vec<Vec<Cell>> {
        if self.sketch == Some(Sketch::Line) { self.drawn_lists() } else { Vec::new() }
    }

    /// A label is in the rule's name already.
    fn pair_predicate(&self) -> Option<String> {
        self.label.is_none().then(|| "meet its condition".into())
    }
}
