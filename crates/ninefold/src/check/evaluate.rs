//! A tree-walking interpreter for expressions, on the digits of a grid and the hidden values of a witness.

use std::{cmp::Ordering, rc::Rc, sync::Arc};

use crate::{
    error::Error,
    expression::{Argument, Builtin, Expr, Formula, Function, Instance, Kind, Number, Operator},
    grid::{Cell, Hidden, Surroundings, Variable},
};

/// Why there is no result.
pub(super) enum Halt {
    /// It read something that has no value yet.
    Open(Variable),
    /// An overflow or a type error. Nearly all such expressions are refused when the document is read.
    Fault,
}

impl From<Error> for Halt {
    fn from(_: Error) -> Self {
        Self::Fault
    }
}

type Result<T> = std::result::Result<T, Halt>;
type Names<'a> = Vec<(&'a str, Value<'a>)>;

#[derive(Clone)]
enum Value<'a> {
    Absent,
    Number(Number),
    Truth(bool),
    Cell(Cell),
    List(Rc<[Value<'a>]>),
    Function(&'a Function, Rc<Names<'a>>),
}

impl Value<'_> {
    fn of(number: Option<Number>) -> Self {
        number.map_or(Self::Absent, Self::Number)
    }

    fn count(count: usize) -> Self {
        Self::Number(Number::whole(count as i64))
    }

    fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    fn truth(&self) -> Result<bool> {
        match self {
            Self::Truth(truth) => Ok(*truth),
            Self::Absent => Ok(false),
            _ => Err(Halt::Fault),
        }
    }

    fn items(&self) -> Result<Option<Rc<[Self]>>> {
        match self {
            Self::List(items) => Ok(Some(Rc::clone(items))),
            Self::Cell(_) => Ok(Some(Rc::new([self.clone()]))),
            Self::Absent => Ok(None),
            _ => Err(Halt::Fault),
        }
    }
}

pub(super) struct Evaluator<'a> {
    pub formula: &'a Formula,
    pub read: &'a dyn Fn(&Variable) -> Option<i64>,
    /// How many expressions it has evaluated.
    pub steps: usize,
}

/// What a cell counts as, if that is a whole number. `formula` lends its surroundings.
pub(crate) fn value_of(
    valued: &Argument,
    formula: &Formula,
    grid: &crate::grid::Grid,
    witness: &crate::grid::Witness,
) -> Option<i64> {
    let read = |variable: &Variable| match variable {
        Variable::Cell(cell) => grid.digit(*cell).map(i64::from),
        hidden => witness.get(hidden).copied(),
    };
    let mut evaluator = Evaluator { formula, read: &read, steps: 0 };
    let value = evaluator.argument(valued).ok()?;
    evaluator.number(&value).ok()??.integer()
}

impl<'a> Evaluator<'a> {
    pub fn holds(&mut self, instance: &'a Instance) -> Result<bool> {
        let formula = self.formula;
        let is_rebound = |name: &String| instance.each.as_ref().is_some_and(|each| each.0 == *name);
        let named = formula.names.iter().filter(|entry| !is_rebound(&entry.0)).chain(&instance.each);
        let mut names = named
            .map(|(name, argument)| Ok((name.as_str(), self.argument(argument)?)))
            .collect::<Result<_>>()?;
        let value = self.evaluate(&formula.expression.root, &mut names)?;
        if instance.arguments.is_empty() {
            return value.truth();
        }
        let arguments =
            instance.arguments.iter().map(|argument| self.argument(argument)).collect::<Result<_>>()?;
        self.call(&value, arguments)?.truth()
    }

    /// The number that a cell or its value stands for, unless that is absent.
    pub fn worth(&mut self, cell: &'a Argument) -> Result<Option<Number>> {
        Ok(match self.argument(cell)? {
            Value::Cell(cell) => Some(self.variable(Variable::Cell(cell))?),
            Value::Number(number) => Some(number),
            _ => None,
        })
    }

    fn surroundings(&self) -> &'a Surroundings {
        &self.formula.surroundings
    }

    fn argument(&mut self, argument: &'a Argument) -> Result<Value<'a>> {
        self.steps += 1;
        match argument {
            Argument::Cell(cell) => Ok(Value::Cell(*cell)),
            Argument::List(items) => {
                items.iter().map(|item| self.argument(item)).collect::<Result<_>>().map(Value::List)
            }
            Argument::Valued(valuation, cell) => self
                .number_of(&valuation.expression.root, &mut vec![(&valuation.name, Value::Cell(*cell))])
                .map(Value::of),
        }
    }

    fn variable(&self, variable: Variable) -> Result<Number> {
        (self.read)(&variable).map(Number::whole).ok_or(Halt::Open(variable))
    }

    fn layer(&self, layer: Option<&Arc<Hidden>>, cell: Cell) -> Result<Option<Number>> {
        layer.map(|layer| self.variable(Variable::Layer(Arc::clone(layer), cell))).transpose()
    }

    fn number(&self, value: &Value) -> Result<Option<Number>> {
        match value {
            Value::Number(number) => Ok(Some(*number)),
            Value::Cell(cell) => self.variable(Variable::Cell(*cell)).map(Some),
            Value::Absent => Ok(None),
            _ => Err(Halt::Fault),
        }
    }

    fn numbers(&self, values: &[Value]) -> Result<Vec<Option<Number>>> {
        values.iter().map(|value| self.number(value)).collect()
    }

    fn number_of(&mut self, expr: &'a Expr, names: &mut Names<'a>) -> Result<Option<Number>> {
        self.evaluate(expr, names).and_then(|value| self.number(&value))
    }

    fn evaluate_all(&mut self, exprs: &'a [Expr], names: &mut Names<'a>) -> Result<Vec<Value<'a>>> {
        exprs.iter().map(|expr| self.evaluate(expr, names)).collect()
    }

    /// The two ends of a slice or a range, truncated.
    fn ends(&mut self, ends: &'a [Expr], names: &mut Names<'a>) -> Result<Option<(i64, i64)>> {
        let truncated = |end: Number| if end < Number::ZERO { end.ceiling() } else { end.floor() };
        Ok(self
            .number_of(&ends[0], names)?
            .map(truncated)
            .zip(self.number_of(&ends[1], names)?.map(truncated)))
    }

    fn evaluate(&mut self, expr: &'a Expr, names: &mut Names<'a>) -> Result<Value<'a>> {
        self.steps += 1;
        let outer = names.len();
        let value = match &expr.kind {
            Kind::Integer(integer) => Value::Number(Number::whole(*integer)),
            Kind::Truth(truth) => Value::Truth(*truth),
            Kind::Name(name) => match (local(names, name), self.surroundings().declared.unknowns.get(name)) {
                (Some(value), _) => value.clone(),
                (None, Some(unknown)) => {
                    Value::Number(self.variable(Variable::Unknown(Arc::clone(unknown)))?)
                }
                (None, None) => Value::Cell(name.parse().map_err(|_| Halt::Fault)?),
            },
            Kind::Let(name, parts) => {
                let value = self.evaluate(&parts[0], names)?;
                names.push((name, value));
                self.evaluate(&parts[1], names)?
            }
            Kind::LetFunction(function, rest) => {
                let closure = Value::Function(function, Rc::new(names.clone()));
                names.extend(function.name.as_deref().zip(Some(closure)));
                self.evaluate(rest, names)?
            }
            Kind::Lambda(function) => Value::Function(function, Rc::new(names.clone())),
            Kind::If(parts) => {
                let is_met = self.evaluate(&parts[0], names)?.truth()?;
                self.evaluate(&parts[if is_met { 1 } else { 2 }], names)?
            }
            Kind::Chain(first, links) => {
                let first = self.evaluate(first, names)?;
                links
                    .iter()
                    .try_fold(first, |left, (operator, right)| self.operate(left, *operator, right, names))?
            }
            Kind::Not(inner) => Value::Truth(!self.evaluate(inner, names)?.truth()?),
            Kind::Negate(inner) => Value::of(self.number_of(inner, names)?.map(Number::negated)),
            Kind::Call(name, arguments) => {
                let arguments = self.evaluate_all(arguments, names)?;
                self.call_named(name, arguments, names)?
            }
            _ => self.on_lists(expr, names)?.unwrap_or(Value::Absent),
        };
        names.truncate(outer);
        Ok(value)
    }

    fn on_lists(&mut self, expr: &'a Expr, names: &mut Names<'a>) -> Result<Option<Value<'a>>> {
        Ok(match &expr.kind {
            Kind::Index(parts) => {
                let (items, index) =
                    (self.evaluate(&parts[0], names)?.items()?, self.number_of(&parts[1], names)?);
                let index = index.and_then(Number::integer).and_then(|index| usize::try_from(index - 1).ok());
                items.zip(index).and_then(|(items, index)| items.get(index).cloned())
            }
            Kind::Slice(parts) => {
                let (items, ends) =
                    (self.evaluate(&parts[0], names)?.items()?, self.ends(&parts[1..], names)?);
                items.zip(ends).map(|(items, (first, last))| {
                    let inside = items.iter().zip(1..).filter(|(_, index)| (first..=last).contains(index));
                    Value::List(inside.map(|(item, _)| item.clone()).collect())
                })
            }
            Kind::List(items) => Some(Value::List(self.evaluate_all(items, names)?.into())),
            Kind::Set(members) => {
                let members = self.evaluate_all(members, names)?;
                let members: std::collections::BTreeSet<_> =
                    self.numbers(&members)?.into_iter().flatten().collect();
                Some(Value::List(members.into_iter().map(Value::Number).collect()))
            }
            Kind::Range(ends) => self.ends(&ends[..], names)?.map(|(first, last)| {
                Value::List((first..=last).map(|member| Value::Number(Number::whole(member))).collect())
            }),
            Kind::Loop { item, name, source, filter } => {
                let Some(items) = self.evaluate(source, names)?.items()? else { return Ok(None) };
                let mut results = Vec::new();
                for value in items.iter() {
                    names.push((name, value.clone()));
                    if filter.as_ref().map_or(Ok(true), |filter| self.evaluate(filter, names)?.truth())? {
                        results.push(self.evaluate(item, names)?);
                    }
                    names.pop();
                }
                Some(Value::List(results.into()))
            }
            _ => return Err(Halt::Fault),
        })
    }

    fn operate(
        &mut self,
        left: Value<'a>,
        operator: Operator,
        right: &'a Expr,
        names: &mut Names<'a>,
    ) -> Result<Value<'a>> {
        let right = match operator {
            Operator::Default if !left.is_absent() => return Ok(left),
            Operator::And if !left.truth()? => return Ok(Value::Truth(false)),
            Operator::Or if left.truth()? => return Ok(Value::Truth(true)),
            _ => self.evaluate(right, names)?,
        };
        let order = |test: fn(Ordering) -> bool| -> Result<bool> {
            Ok(self.number(&left)?.zip(self.number(&right)?).is_some_and(|(a, b)| test(a.cmp(&b))))
        };
        Ok(Value::Truth(match operator {
            Operator::Default => return Ok(right),
            Operator::And | Operator::Or => right.truth()?,
            Operator::Equal | Operator::Unequal => {
                self.are_equal(&left, &right)? == Some(operator == Operator::Equal)
            }
            Operator::Less => order(Ordering::is_lt)?,
            Operator::AtMost => order(Ordering::is_le)?,
            Operator::Greater => order(Ordering::is_gt)?,
            Operator::AtLeast => order(Ordering::is_ge)?,
            Operator::In | Operator::NotIn => match self.number(&left)?.zip(right.items()?) {
                Some((number, members)) => {
                    self.numbers(&members)?.contains(&Some(number)) == (operator == Operator::In)
                }
                None => false,
            },
            _ => {
                let Some((a, b)) = self.number(&left)?.zip(self.number(&right)?) else {
                    return Ok(Value::Absent);
                };
                let ratio = || b.reciprocal().map(|reciprocal| a.times(reciprocal)).transpose();
                return Ok(Value::of(match operator {
                    Operator::Add => Some(a.plus(b)?),
                    Operator::Subtract => Some(a.plus(b.negated())?),
                    Operator::Multiply => Some(a.times(b)?),
                    Operator::Divide => ratio()?,
                    Operator::Quotient => ratio()?.map(|ratio| Number::whole(ratio.floor())),
                    Operator::Modulo => a.modulo(b)?,
                    _ => a.power(b)?,
                }));
            }
        }))
    }

    /// `None` if either is absent.
    fn are_equal(&self, left: &Value, right: &Value) -> Result<Option<bool>> {
        match (left, right) {
            (Value::Absent, _) | (_, Value::Absent) => Ok(None),
            (Value::Truth(a), Value::Truth(b)) => Ok(Some(a == b)),
            (Value::List(_), _) | (_, Value::List(_)) => {
                let (left, right) = (left.items()?.unwrap_or_default(), right.items()?.unwrap_or_default());
                for (a, b) in left.iter().zip(right.iter()) {
                    if self.are_equal(a, b)? != Some(true) {
                        return Ok(Some(false));
                    }
                }
                Ok(Some(left.len() == right.len()))
            }
            _ => Ok(Some(self.number(left)? == self.number(right)?)),
        }
    }

    fn call(&mut self, callee: &Value<'a>, arguments: Vec<Value<'a>>) -> Result<Value<'a>> {
        let Value::Function(function, closure) = callee else { return Ok(Value::Absent) };
        let mut names = Names::clone(closure);
        names.extend(function.name.as_deref().zip(Some(callee.clone())));
        names.extend(function.parameters.iter().map(String::as_str).zip(arguments));
        self.evaluate(&function.body, &mut names)
    }

    fn call_named(&mut self, name: &str, arguments: Vec<Value<'a>>, names: &Names<'a>) -> Result<Value<'a>> {
        match (local(names, name), Builtin::named(name), &arguments[..]) {
            (Some(callee @ Value::Function(..)), ..) => self.call(callee, arguments),
            (_, Some(builtin), _) => self.builtin(builtin, &arguments),
            (_, None, [Value::Cell(cell)]) => {
                self.layer(self.surroundings().declared.layers.get(name), *cell).map(Value::of)
            }
            _ => Ok(Value::Absent),
        }
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Value<'a>]) -> Result<Value<'a>> {
        use Builtin as B;
        if arguments.iter().any(Value::is_absent) {
            let is_condition = matches!(
                builtin,
                B::All | B::Any | B::Odd | B::Even | B::Prime | B::Defined | B::AllDifferent | B::Shaded
            );
            return Ok(if is_condition { Value::Truth(false) } else { Value::Absent });
        }
        let whole = |value| Ok::<_, Halt>(self.number(value)?.and_then(Number::integer));
        let surroundings = self.surroundings();
        Ok(match (builtin, arguments) {
            (B::Defined, _) => Value::Truth(true),
            (B::Num, [truth]) => Value::count(truth.truth()?.into()),
            (B::Abs, [number]) => Value::of(self.number(number)?.map(|number| number.max(number.negated()))),
            (B::Odd, [number]) => Value::Truth(whole(number)?.is_some_and(|whole| whole % 2 != 0)),
            (B::Even, [number]) => Value::Truth(whole(number)?.is_some_and(|whole| whole % 2 == 0)),
            (B::Prime, [number]) => Value::Truth(self.number(number)?.is_some_and(Number::is_prime)),
            (B::Row, [Value::Cell(cell)]) => Value::count(cell.row().into()),
            (B::Col, [Value::Cell(cell)]) => Value::count(cell.col().into()),
            (B::Box, [Value::Cell(cell)]) => Value::of(surroundings.box_number(*cell).map(Number::whole)),
            (B::Region, [Value::Cell(cell)]) => Value::of(self.layer(surroundings.regions_at(*cell), *cell)?),
            (B::Shaded, [Value::Cell(cell)]) => {
                Value::Truth(self.layer(surroundings.shading.as_ref(), *cell)? == Some(Number::ONE))
            }
            (B::Min | B::Max, [_, _]) => self.on_list(builtin, arguments)?,
            (B::Take, [count, list]) => {
                let (count, items) = (
                    whole(count)?.and_then(|count| usize::try_from(count).ok()),
                    list.items()?.unwrap_or_default(),
                );
                count
                    .and_then(|count| items.get(..count))
                    .map_or(Value::Absent, |taken| Value::List(taken.into()))
            }
            (B::Upto | B::TakeWhile | B::Position, [list, test]) => {
                let items = list.items()?.unwrap_or_default();
                for (index, item) in items.iter().enumerate() {
                    match (builtin, self.call(test, vec![item.clone()])?.truth()?) {
                        (B::Upto, true) => return Ok(Value::List(items[..=index].into())),
                        (B::Position, true) => return Ok(Value::count(index + 1)),
                        (B::TakeWhile, false) => return Ok(Value::List(items[..index].into())),
                        _ => {}
                    }
                }
                if builtin == B::TakeWhile { Value::List(items) } else { Value::Absent }
            }
            (_, [list]) => self.on_list(builtin, &list.items()?.unwrap_or_default())?,
            _ => return Err(Halt::Fault),
        })
    }

    fn on_list(&self, builtin: Builtin, items: &[Value<'a>]) -> Result<Value<'a>> {
        use Builtin as B;
        let truths = || items.iter().map(Value::truth).collect::<Result<Vec<_>>>();
        Ok(match builtin {
            B::Len => Value::count(items.len()),
            B::Count => {
                Value::count(items.iter().filter(|item| !matches!(item, Value::Truth(false))).count())
            }
            B::All => Value::Truth(!truths()?.contains(&false)),
            B::Any => Value::Truth(truths()?.contains(&true)),
            B::Reverse => Value::List(items.iter().rev().cloned().collect()),
            B::Min => Value::of(self.numbers(items)?.into_iter().flatten().min()),
            B::Max => Value::of(self.numbers(items)?.into_iter().flatten().max()),
            B::AllDifferent => Value::Truth(self.count_distinct(items)? == items.len()),
            B::CountDistinct => Value::count(self.count_distinct(items)?),
            B::Seen => {
                let numbers = self.numbers(items)?;
                let is_seen = |&at: &usize| {
                    numbers[at].is_some() && numbers[..at].iter().all(|&before| before < numbers[at])
                };
                Value::List((0..items.len()).filter(is_seen).map(|at| items[at].clone()).collect())
            }
            _ => match self.numbers(items)?.into_iter().collect() {
                Some(numbers) => on_numbers(builtin, numbers)?,
                None => Value::Absent,
            },
        })
    }

    fn count_distinct(&self, items: &[Value]) -> Result<usize> {
        let mut count = 0;
        for (index, item) in items.iter().enumerate() {
            let is_same = |earlier: &Value| {
                Ok(self.are_equal(earlier, item)?.unwrap_or(earlier.is_absent() && item.is_absent()))
            };
            count +=
                usize::from(!items[..index].iter().map(is_same).collect::<Result<Vec<_>>>()?.contains(&true));
        }
        Ok(count)
    }
}

fn local<'n, 'a>(names: &'n Names<'a>, name: &str) -> Option<&'n Value<'a>> {
    names.iter().rev().find(|entry| entry.0 == name).map(|entry| &entry.1)
}

/// The built-in functions that need every element of their list to be a number.
fn on_numbers<'a>(builtin: Builtin, mut numbers: Vec<Number>) -> Result<Value<'a>> {
    if matches!(builtin, Builtin::Sort | Builtin::Median) {
        numbers.sort_unstable();
    }
    Ok(match (builtin, numbers.len()) {
        (Builtin::Sum, _) => Value::Number(numbers.into_iter().try_fold(Number::ZERO, Number::plus)?),
        (Builtin::Product, _) => Value::Number(numbers.into_iter().try_fold(Number::ONE, Number::times)?),
        (Builtin::Sort, _) => Value::List(numbers.into_iter().map(Value::Number).collect()),
        (Builtin::Median, 0) => Value::Absent,
        (Builtin::Median, length) => {
            let twice = numbers[(length - 1) / 2].plus(numbers[length / 2])?;
            Value::of(Number::whole(2).reciprocal().map(|half| twice.times(half)).transpose()?)
        }
        (Builtin::Concat, _) => {
            let texts = numbers
                .iter()
                .map(|number| number.integer().filter(|&whole| whole >= 0).map(|whole| whole.to_string()));
            let Some(text) = texts.collect::<Option<String>>() else { return Ok(Value::Absent) };
            let joined = format!("0{text}").parse().ok().filter(|&joined| joined <= Number::LIMIT);
            Value::Number(Number::whole(joined.ok_or(Halt::Fault)?))
        }
        _ => return Err(Halt::Fault),
    })
}
