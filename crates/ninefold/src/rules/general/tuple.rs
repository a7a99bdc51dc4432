//! Global constraints on lists of digits and hidden numbers.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{General, cells_of, in_brackets, names, read_item, read_items};
use crate::{
    error::{Error, Result},
    grid::{Cell, DigitRange, Variable},
    json::{reading, reading::Fields},
    model::{Builder, Join, Pattern, Role, Var},
    rules::{
        Descriptor, Family, Geometry, Gesture, Parameter, ParameterType, Rule, Writer,
        unroll::fold,
        words::{Wording, named_at},
    },
    words::series,
};

const ITEMS: Parameter = Parameter::new("items", ParameterType::Json);

/// No total of a weighted sum lies further from 0.
const MAX_TOTAL: i128 = 1 << 53;

pub(crate) static ALL_DIFFERENT: Descriptor = Descriptor {
    version: 2,
    noun: "set of different numbers",
    heading: "All Different",
    sentence: "These all differ: {items}.",
    gesture: Gesture::Cells,
    cell_keys: &["items"],
    parameters: &[ITEMS],
    iss: &["AllDifferent"],
    ..Descriptor::of_type("all_different", |fields| {
        read_items(fields).map(|items| Tuple::Different(items).into())
    })
};

pub(crate) static WEIGHTED_SUM: Descriptor = Descriptor {
    version: 2,
    noun: "weighted sum",
    heading: "Weighted Sums",
    sentence: "{items} = {number}.",
    gesture: Gesture::Sequence,
    cell_keys: &["items"],
    parameters: &[
        Parameter::json("sum", "10"),
        ITEMS,
        Parameter::new("weights", ParameterType::Json).optional(),
    ],
    iss: &["Sum"],
    ..Descriptor::of_type("weighted_sum", |fields| Tuple::read_sum(fields).map(Rule::from))
};

pub(crate) static SAME_VALUES: Descriptor = Descriptor {
    version: 2,
    noun: "group of like sets",
    heading: "Same Values",
    sentence: "The sets {items} hold the same numbers, as often each, in any order.",
    gesture: Gesture::Groups,
    cell_keys: &["sets"],
    takes: Some(2),
    parameters: &[Parameter::new("sets", ParameterType::Json)],
    iss: &["SameValues"],
    ..Descriptor::of_type("same_values", |fields| Tuple::read_sets(fields).map(Rule::from))
};

pub(crate) static DISTINCT_VALUES: Descriptor = Descriptor {
    version: 2,
    noun: "count of different numbers",
    heading: "Counting Different Numbers",
    sentence: "The number in {number} tells how many different numbers are in {items}.",
    gesture: Gesture::Source,
    cell_keys: &["count", "items"],
    parameters: &[Parameter::new("count", ParameterType::Json), ITEMS],
    iss: &["CountDistinct"],
    ..Descriptor::of_type("distinct_values", |fields| {
        let (board, context) = (fields.board, fields.context);
        let count = fields.required("count", |item| read_item(item, board, context))?;
        Ok(Tuple::Variety { count, items: read_items(fields)? }.into())
    })
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Tuple {
    Different(Vec<Variable>),
    Sum {
        items: Vec<Variable>,
        weights: Vec<i64>,
        sum: i64,
    },
    /// Two or more sets of one size.
    Same(Vec<Vec<Variable>>),
    Variety {
        count: Variable,
        items: Vec<Variable>,
    },
}

impl From<Tuple> for Rule {
    fn from(rule: Tuple) -> Self {
        Self::General(General::Tuple(rule))
    }
}

impl Tuple {
    fn read_sum(fields: &mut Fields) -> Result<Self> {
        let (sum, items) = (fields.required("sum", reading::integer)?, read_items(fields)?);
        let weights =
            fields.optional("weights", |list| reading::exactly(list, items.len(), reading::integer))?;
        let weights = weights.unwrap_or_else(|| vec![1; items.len()]);
        let reach = |(item, &weight): (&Variable, &i64)| {
            let values = item.values(fields.board.range()).into_iter();
            values.map(|value| (i128::from(value) * i128::from(weight)).abs()).max().unwrap_or(0)
        };
        if items.iter().zip(&weights).map(reach).fold(0, i128::saturating_add) > MAX_TOTAL {
            return Err(Error::unsupported("the terms can add up past the limit of 2^53"));
        }
        Ok(Self::Sum { items, weights, sum })
    }

    fn read_sets(fields: &mut Fields) -> Result<Self> {
        let (board, context) = (fields.board, fields.context);
        let read_set = |set| reading::list(set, 1, |item| read_item(item, board, context));
        let sets = fields.required("sets", |sets| reading::list(sets, 2, read_set))?;
        match sets.iter().position(|set| set.len() != sets[0].len()) {
            Some(at) => Err(reading::wrong_length(&sets[0].len().to_string(), sets[at].len())
                .under_item(at)
                .under("sets")),
            None => Ok(Self::Same(sets)),
        }
    }

    /// All that it reads, in the file's order.
    pub fn items(&self) -> Vec<&Variable> {
        match self {
            Self::Different(items) | Self::Sum { items, .. } => items.iter().collect(),
            Self::Same(sets) => sets.iter().flatten().collect(),
            Self::Variety { count, items } => [count].into_iter().chain(items).collect(),
        }
    }

    fn numbers(&self, digits: DigitRange) -> BTreeSet<i64> {
        self.items().into_iter().flat_map(|item| item.values(digits)).collect()
    }

    pub(super) fn model_size(&self, digits: DigitRange) -> u64 {
        let (items, numbers) = (self.items().len() as u64, self.numbers(digits).len() as u64);
        let term = 8 + 2 * numbers.min(32);
        match self {
            Self::Different(_) => 8 * items * items,
            Self::Sum { .. } => items * term,
            Self::Same(_) => 2 * numbers * items * term,
            // The constant keeps the number of hidden variables low.
            Self::Variety { .. } => numbers * (4096 + 32 * items),
        }
    }
}

/// The solver's variable for an item, and the numbers that its values stand for.
type Term = (Var, Vec<i64>);

/// Returns `None` if any is hidden, since a pattern is on cells alone.
fn cells_in<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Option<Vec<Cell>> {
    terms.into_iter().map(|term| if let Var::Cell(cell) = term.0 { Some(cell) } else { None }).collect()
}

fn lower_different(terms: &[Term], model: &mut Builder) {
    if terms.iter().all(|(_, numbers)| *numbers == terms[0].1) {
        return model.distinct(&Vec::from_iter(terms.iter().map(|term| term.0)));
    }
    for (at, term) in terms.iter().enumerate() {
        terms[..at].iter().for_each(|other| compare(other, term, i64::ne, model));
    }
}

fn compare(first: &Term, second: &Term, allows: fn(&i64, &i64) -> bool, model: &mut Builder) {
    model.pair_where(first.0, second.0, |a, b| {
        allows(&first.1[usize::from(a - 1)], &second.1[usize::from(b - 1)])
    });
}

fn mapped((var, numbers): &Term, amount: impl Fn(i64) -> i64) -> Term {
    (*var, numbers.iter().copied().map(amount).collect())
}

fn lower_same(sets: &[&[Term]], numbers: &BTreeSet<i64>, model: &mut Builder) {
    let cells = cells_in(sets.iter().copied().flatten()).filter(|_| sets[0].len() > 1);
    cells.iter().for_each(|cells| model.sequence(cells, Pattern::Same { sets: sets.len() }));
    for set in &sets[1..] {
        if let ([first], [other]) = (sets[0], *set) {
            compare(first, other, i64::eq, model);
            continue;
        }
        let signed = sets[0].iter().map(|term| (term, 1)).chain(set.iter().map(|term| (term, -1)));
        let mut balance = |amount: &dyn Fn(i64) -> i64| {
            model
                .linear(signed.clone().map(|(term, sign)| mapped(term, |value| sign * amount(value))), 0..=0);
        };
        for &number in numbers.iter().filter(|_| cells.is_none()) {
            balance(&|value| i64::from(value == number));
        }
        // Equal totals follow, and show much that no single count does.
        balance(&|value| numbers.range(..value).count() as i64);
    }
}

/// A hidden variable for each number is 2 if the number occurs, and 1 if not.
fn lower_variety(count: &Term, terms: &[Term], model: &mut Builder) {
    if let (&[count @ 0..=i64::MAX], Some(cells)) = (&count.1[..], cells_in(terms)) {
        let cells = Vec::from_iter(BTreeSet::from_iter(cells));
        return model.sequence(&cells, Pattern::Variety { count: count as u64 });
    }
    let mut balance = vec![mapped(count, |value| -value)];
    for &number in BTreeSet::from_iter(terms.iter().flat_map(|term| &term.1)) {
        let occurs = model.hidden(2).expect("the limit on a model's size leaves room");
        let vars: Vec<Var> = terms.iter().map(|term| term.0).chain([occurs]).collect();
        let look = |index: usize, &is_seen: &bool, value: u8| match terms.get(index) {
            Some((_, numbers)) => Some(is_seen || numbers[usize::from(value - 1)] == number),
            None => (is_seen == (value == 2)).then_some(true),
        };
        fold(model, &vars, [false], look, |_| true);
        balance.push((occurs, vec![0, 1]));
    }
    model.linear(balance, 0..=0);
}

/// The same for the numbers of found regions, which mean nothing: each cell counts unless it shares a region with one
/// before it. A hidden variable for each is 2 if it counts, and 1 if not.
fn lower_variety_of_regions(count: &Term, labels: &BTreeSet<Var>, model: &mut Builder) {
    let mut balance = vec![mapped(count, |value| -value)];
    for &label in labels {
        let earlier = labels.range(..label).map(|&other| model.same_region(label, other));
        let mut vars: Vec<Var> = earlier.collect::<Option<_>>().expect("they can be spared");
        let (joins, counts) = (vars.len(), model.hidden(2).expect("it can be spared"));
        vars.push(counts);
        let look = |index, &is_new: &bool, value: u8| match index < joins {
            true => Some(is_new && value == Join::APART),
            false => (is_new == (value == 2)).then_some(true),
        };
        fold(model, &vars, [true], look, |_| true);
        balance.push((counts, vec![0, 1]));
    }
    model.linear(balance, 0..=0);
}

/// Whether the items are all numbers of the regions of one chaos construction.
fn are_region_numbers(items: &[Variable], geometry: &Geometry) -> bool {
    geometry.rules.iter().any(|rule| {
        let Rule::Chaos(chaos) = rule else { return false };
        let square = chaos.square();
        let is_label = |item: &Variable| {
            matches!(item, Variable::Layer(layer, cell) if *layer == chaos.layer && square.contains(cell))
        };
        items.iter().all(is_label)
    })
}

impl Family for Tuple {
    fn descriptor(&self) -> &'static Descriptor {
        match self {
            Self::Different(_) => &ALL_DIFFERENT,
            Self::Sum { .. } => &WEIGHTED_SUM,
            Self::Same(_) => &SAME_VALUES,
            Self::Variety { .. } => &DISTINCT_VALUES,
        }
    }

    fn cells(&self) -> Vec<Cell> {
        cells_of(self.items())
    }

    fn write(&self, out: &mut Writer) {
        match self {
            Self::Different(items) => out.put("items", names(items)),
            Self::Sum { items, weights, sum } => {
                let weights =
                    Some(weights.clone()).filter(|weights| weights.iter().any(|&weight| weight != 1));
                out.put("sum", *sum).put("items", names(items)).optional("weights", weights)
            }
            Self::Same(sets) => out.put("sets", Value::from_iter(sets.iter().map(|set| names(set)))),
            Self::Variety { count, items } => out.put("count", count.to_string()).put("items", names(items)),
        };
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        let digits = model.range();
        let terms: Vec<Term> =
            self.items().into_iter().map(|item| (geometry.var(item, model), item.values(digits))).collect();
        match self {
            Self::Different(_) => lower_different(&terms, model),
            Self::Sum { weights, sum, .. } => {
                let weighted = terms.iter().zip(weights.iter().copied());
                if weighted
                    .clone()
                    .all(|(term, weight)| matches!(term.0, Var::Cell(_)) && weight.abs() <= 100)
                {
                    model.sum(Role::Plain, weighted.map(|(term, weight)| (term.0, weight)), *sum);
                } else {
                    model.linear(
                        weighted.map(|(term, weight)| mapped(term, |value| value * weight)),
                        *sum..=*sum,
                    );
                }
            }
            Self::Same(sets) => {
                lower_same(&Vec::from_iter(terms.chunks(sets[0].len())), &self.numbers(digits), model)
            }
            Self::Variety { items, .. }
                if model.can_spare(items.len().pow(2)) && are_region_numbers(items, geometry) =>
            {
                lower_variety_of_regions(&terms[0], &terms[1..].iter().map(|term| term.0).collect(), model)
            }
            Self::Variety { .. } => lower_variety(&terms[0], &terms[1..], model),
        }
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &self.cells())
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let (items, number) = match self {
            Self::Different(items) => (series(items, "and"), String::new()),
            Self::Sum { items, weights, sum } => {
                let term = |(item, &weight): (&Variable, &i64)| {
                    let sign = if weight < 0 { " − " } else { " + " };
                    if weight.abs() == 1 {
                        format!("{sign}{item}")
                    } else {
                        format!("{sign}{} × {item}", weight.abs())
                    }
                };
                let terms: String = items.iter().zip(weights).map(term).collect();
                (terms.trim_start_matches([' ', '+']).to_owned(), sum.to_string())
            }
            Self::Same(sets) => (
                in_brackets(sets.iter().map(|set| set.iter().map(Variable::to_string).collect())),
                String::new(),
            ),
            Self::Variety { count, items } => (series(items, "and"), count.to_string()),
        };
        Some(self.descriptor().wording(&[("items", &items), ("number", &number)]))
    }
}
