//! `connected`, `loop` and `path`: the cells with certain digits, or certain values of a layer, form one figure.

use std::{collections::BTreeSet, sync::Arc};

use super::General;
use crate::{
    error::Result,
    grid::{Cell, DigitRange, Digits, Hidden, Variable},
    json::{reading, reading::Fields},
    model::Builder,
    rules::{
        Descriptor, Family, Geometry, Gesture, Parameter, ParameterType, Rule, Writer, board_graph,
        unroll::fold, variable::read_layer, words::Wording,
    },
    words::series,
};

const VALUES: Parameter = Parameter::new("values", ParameterType::Digits);
const LAYER: Parameter = Parameter::new("layer", ParameterType::Text).optional();
const SIZE: Parameter = Parameter::number("size", 1).optional();

pub(crate) static CONNECTED: Descriptor = Descriptor {
    version: 2,
    noun: "connected area",
    heading: "Connected",
    sentence: "The {cells} form one area, joined by their sides.",
    parameters: &[VALUES, LAYER, SIZE],
    iss: &["ConnectedValues"],
    ..Descriptor::of_type("connected", |fields| Connected::read(Figure::Area, fields))
};

pub(crate) static LOOP: Descriptor = Descriptor {
    version: 2,
    noun: "loop",
    heading: "Loop",
    sentence: "The {cells} form one loop: each shares a side with exactly two others.",
    parameters: CONNECTED.parameters,
    ..Descriptor::of_type("loop", |fields| Connected::read(Figure::Loop, fields))
};

pub(crate) static PATH: Descriptor = Descriptor {
    version: 2,
    noun: "path",
    heading: "Path",
    sentence: "The {cells} form one path between {ends}, which shares no side with itself.",
    parameters: &[VALUES, LAYER, SIZE, Parameter::new("ends", ParameterType::Json)],
    gesture: Gesture::Sequence,
    cell_keys: &["ends"],
    takes: Some(2),
    ..Descriptor::of_type("path", |fields| {
        let [one, other] = fields.on_board("ends", reading::cell_tuple)?;
        Connected::read(Figure::Path([one.min(other), one.max(other)]), fields)
    })
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Area,
    Loop,
    Path([Cell; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Connected {
    pub figure: Figure,
    /// Without one, the rule reads the digits.
    pub layer: Option<Arc<Hidden>>,
    pub values: BTreeSet<i64>,
    pub size: Option<u64>,
}

impl Connected {
    fn read(figure: Figure, fields: &mut Fields) -> Result<Rule> {
        let (board, context) = (fields.board, fields.context);
        let layer = fields.optional("layer", |name| read_layer(name, &context.declared))?;
        let read_value = |value| match &layer {
            Some(layer) => reading::integer(value).and_then(|number| {
                let known = layer.values.contains(&number).then_some(number);
                known.ok_or_else(|| reading::expected("one of the layer's values", value))
            }),
            None => reading::digit(value, board).map(i64::from),
        };
        let values =
            fields.required("values", |list| reading::list(list, 1, read_value))?.into_iter().collect();
        let size = fields.optional("size", reading::positive)?;
        Ok(Rule::General(General::Connected(Self { figure, layer, values, size })))
    }

    /// What the rule reads in a cell.
    pub fn item(&self, cell: Cell) -> Variable {
        self.layer.clone().map_or(Variable::Cell(cell), |layer| Variable::Layer(layer, cell))
    }

    fn ends(&self) -> &[Cell] {
        if let Figure::Path(ends) = &self.figure { ends } else { &[] }
    }
}

impl Family for Connected {
    fn descriptor(&self) -> &'static Descriptor {
        match self.figure {
            Figure::Area => &CONNECTED,
            Figure::Loop => &LOOP,
            Figure::Path(_) => &PATH,
        }
    }

    fn cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn write(&self, out: &mut Writer) {
        out.put("values", Vec::from_iter(self.values.iter().copied()))
            .optional("layer", self.layer.as_ref().map(|layer| layer.name.as_str()))
            .optional("size", self.size);
        if let Figure::Path(ends) = self.figure {
            out.sequence("ends", &ends);
        }
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        let cells: Vec<Cell> = geometry.board.cells().collect();
        let vars: Vec<_> = cells.iter().map(|&cell| geometry.var(&self.item(cell), model)).collect();
        let values = (1..).zip(self.item(cells[0]).values(model.range()));
        let inside: Digits =
            values.filter(|(_, value)| self.values.contains(value)).map(|(at, _)| at).collect();
        let vertex = |cell: Cell| cells.partition_point(|&other| other < cell);
        let graph = board_graph::of(geometry.board);
        let size = self.size.map(|size| usize::try_from(size).unwrap_or(usize::MAX));
        model.connected(&vars, &graph, inside, size.unwrap_or(1)..=size.unwrap_or(usize::MAX));
        self.ends().iter().for_each(|&end| model.domain(vars[vertex(end)], inside));
        for (at, cell) in cells.iter().enumerate().filter(|_| self.figure != Figure::Area) {
            let star = [at].into_iter().chain(graph.neighbours(at).iter().map(|&other| other.into()));
            let degree = if self.ends().contains(cell) { 1 } else { 2 };
            // The state is how many of the star are inside, unless its middle is not.
            let count = |index, &count: &Option<u8>, value| match inside.contains(value) {
                false if index == 0 => Some(None),
                is_inside => Some(count.map(|count| count + u8::from(is_inside))),
            };
            let star: Vec<_> = star.map(|at: usize| vars[at]).collect();
            fold(model, &star, [Some(0)], count, |count| count.is_none_or(|count| count == 1 + degree));
        }
    }

    fn name(&self) -> String {
        format!("the {}", self.descriptor().noun)
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let subject = self.layer.as_ref().map_or("digit".into(), |layer| format!("hidden {}", layer.name));
        let size = self.size.map(|size| format!("{size} ")).unwrap_or_default();
        let flag = self.layer.as_ref().filter(|layer| layer.values == [0, 1] && self.values.iter().eq(&[1]));
        let cells = match flag {
            Some(layer) => format!("{size}cells to be marked “{}”", layer.name),
            None => format!("{size}cells whose {subject} is {}", series(&self.values, "or")),
        };
        Some(self.descriptor().wording(&[("cells", &cells), ("ends", &series(self.ends(), "and"))]))
    }
}

impl Rule {
    /// The values of a layer that put a cell on this rule's loop, path or area, if it has one there.
    pub fn figure_on(&self, layer: &Hidden) -> Option<&BTreeSet<i64>> {
        let Self::General(General::Connected(rule)) = self else { return None };
        (rule.layer.as_deref() == Some(layer)).then_some(&rule.values)
    }
}
