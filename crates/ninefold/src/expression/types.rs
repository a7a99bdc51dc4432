//! The static type checker. It finds unknown names, wrong numbers of arguments and type errors, even in a branch
//! that is never taken. A function's parameters have the type `Any`, so errors that depend on them are found while
//! compiling.

use super::syntax::{Builtin, Expr, Function, Kind, Level, Operator};
use crate::{
    error::{Error, Result},
    grid::{Board, Cell, Surroundings},
    json::reading,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Number,
    Condition,
    /// It also serves as a number, and as a list of one.
    Cell,
    List,
    /// With so many arguments.
    Function(usize),
    Any,
}

impl Type {
    fn words(self) -> String {
        match self {
            Self::Number => "a number".into(),
            Self::Condition => "a condition".into(),
            Self::Cell => "a cell".into(),
            Self::List => "a list".into(),
            Self::Function(count) => format!("a function of {}", arguments(count)),
            Self::Any => "a value".into(),
        }
    }

    fn serves_as(self, wanted: Self) -> bool {
        self == wanted
            || matches!(
                (self, wanted),
                (Self::Any, _) | (_, Self::Any) | (Self::Cell, Self::Number | Self::List)
            )
    }

    /// The error for a value of this type where `wanted` is expected.
    pub fn misplaced(self, wanted: Self, at: &Expr) -> Error {
        let error = at.fault(format_args!("expected {}, found {}", wanted.words(), self.words()));
        match (self, wanted) {
            (Self::Condition, Self::Number) => error.with_fix("num(…) makes a condition 1 or 0"),
            (Self::Number | Self::Cell, Self::Condition) => error.with_fix("compare it with something"),
            _ => error,
        }
    }
}

fn arguments(count: usize) -> String {
    format!("{count} argument{}", if count == 1 { "" } else { "s" })
}

pub(super) fn wrong_count(name: &str, wanted: usize, found: usize, at: &Expr) -> Error {
    at.fault(format_args!("{name} takes {}, not {found}", arguments(wanted)))
}

/// The parameters and the result of a built-in function that is called with so many arguments.
pub(super) fn signature(builtin: Builtin, count: usize) -> (&'static [Type], Type) {
    use Builtin as B;
    match builtin {
        B::Min | B::Max if count >= 2 => (&[Type::Number, Type::Number], Type::Number),
        B::Sum
        | B::Product
        | B::Min
        | B::Max
        | B::Len
        | B::Count
        | B::Median
        | B::CountDistinct
        | B::Concat => (&[Type::List], Type::Number),
        B::All | B::Any | B::AllDifferent => (&[Type::List], Type::Condition),
        B::Sort | B::Reverse | B::Seen => (&[Type::List], Type::List),
        B::Abs => (&[Type::Number], Type::Number),
        B::Odd | B::Even | B::Prime => (&[Type::Number], Type::Condition),
        B::Num => (&[Type::Condition], Type::Number),
        B::Defined => (&[Type::Any], Type::Condition),
        B::Upto | B::TakeWhile => (&[Type::List, Type::Function(1)], Type::List),
        B::Take => (&[Type::Number, Type::List], Type::List),
        B::Position => (&[Type::List, Type::Function(1)], Type::Number),
        B::Row | B::Col | B::Box | B::Region => (&[Type::Cell], Type::Number),
        B::Shaded => (&[Type::Cell], Type::Condition),
    }
}

pub(super) struct TypeChecker<'a> {
    pub board: &'a Board,
    pub surroundings: &'a Surroundings,
    /// The rule's names for cells, and then the local ones, innermost last.
    pub names: Vec<(&'a str, Type)>,
    /// The built-in functions that the text calls.
    pub called: Vec<Builtin>,
}

impl<'a> TypeChecker<'a> {
    pub fn expect(&mut self, expr: &'a Expr, wanted: Type) -> Result<()> {
        let found = self.infer(expr)?;
        if found.serves_as(wanted) { Ok(()) } else { Err(found.misplaced(wanted, expr)) }
    }

    fn expect_all(&mut self, parts: &'a [Expr], wanted: Type) -> Result<()> {
        parts.iter().try_for_each(|part| self.expect(part, wanted))
    }

    fn infer(&mut self, expr: &'a Expr) -> Result<Type> {
        let outer = self.names.len();
        let found = match &expr.kind {
            Kind::Integer(_) => Type::Number,
            Kind::Truth(_) => Type::Condition,
            Kind::Name(name) => self.name(name, expr)?,
            Kind::Let(name, parts) => {
                let value = self.infer(&parts[0])?;
                self.names.push((name, value));
                self.infer(&parts[1])?
            }
            Kind::LetFunction(function, rest) => {
                self.names
                    .extend(function.name.as_deref().zip(Some(Type::Function(function.parameters.len()))));
                self.function(function)?;
                self.infer(rest)?
            }
            Kind::Lambda(function) => self.function(function)?,
            Kind::If(parts) => {
                self.expect(&parts[0], Type::Condition)?;
                let (then, otherwise) = (self.infer(&parts[1])?, self.infer(&parts[2])?);
                if then == otherwise { then } else { Type::Any }
            }
            Kind::Chain(first, links) => self.chain(first, links)?,
            Kind::Not(inner) => self.expect(inner, Type::Condition).map(|()| Type::Condition)?,
            Kind::Negate(inner) => self.expect(inner, Type::Number).map(|()| Type::Number)?,
            Kind::Call(name, arguments) => self.call(name, arguments, expr)?,
            Kind::Index(parts) => self.part_of_list(&parts[..]).map(|()| Type::Any)?,
            Kind::Slice(parts) => self.part_of_list(&parts[..]).map(|()| Type::List)?,
            Kind::List(items) => self.expect_all(items, Type::Any).map(|()| Type::List)?,
            Kind::Set(items) => self.expect_all(items, Type::Number).map(|()| Type::List)?,
            Kind::Range(ends) => self.expect_all(&ends[..], Type::Number).map(|()| Type::List)?,
            Kind::Loop { item, name, source, filter } => {
                self.expect(source, Type::List)?;
                self.names.push((name, Type::Any));
                filter.iter().try_for_each(|filter| self.expect(filter, Type::Condition))?;
                self.infer(item).map(|_| Type::List)?
            }
        };
        self.names.truncate(outer);
        Ok(found)
    }

    fn part_of_list(&mut self, parts: &'a [Expr]) -> Result<()> {
        self.expect(&parts[0], Type::List)?;
        self.expect_all(&parts[1..], Type::Number)
    }

    fn function(&mut self, function: &'a Function) -> Result<Type> {
        let outer = self.names.len();
        self.names.extend(function.parameters.iter().map(|name| (name.as_str(), Type::Any)));
        self.infer(&function.body)?;
        self.names.truncate(outer);
        Ok(Type::Function(function.parameters.len()))
    }

    fn chain(&mut self, first: &'a Expr, links: &'a [(Operator, Expr)]) -> Result<Type> {
        let (operator, second) = &links[0];
        let (left, right, result) = match (operator, operator.levels().0) {
            (Operator::Default, _) => (Type::Any, Type::Any, Type::Any),
            (Operator::And | Operator::Or, _) => (Type::Condition, Type::Condition, Type::Condition),
            (Operator::In | Operator::NotIn, _) => (Type::Number, Type::List, Type::Condition),
            (Operator::Equal | Operator::Unequal, _) => {
                let (left, right) = (self.infer(first)?, self.infer(second)?);
                let are_alike = left.serves_as(right) || right.serves_as(left);
                return if are_alike { Ok(Type::Condition) } else { Err(right.misplaced(left, second)) };
            }
            (_, Level::Comparison) => (Type::Number, Type::Number, Type::Condition),
            _ => (Type::Number, Type::Number, Type::Number),
        };
        self.expect(first, left)?;
        links.iter().try_for_each(|(_, operand)| self.expect(operand, right)).map(|()| result)
    }

    fn local(&self, name: &str) -> Option<Type> {
        self.names.iter().rev().find(|local| local.0 == name).map(|local| local.1)
    }

    fn name(&self, name: &str, at: &Expr) -> Result<Type> {
        let declared = &self.surroundings.declared;
        if let Some(found) = self.local(name) {
            Ok(found)
        } else if declared.unknowns.contains_key(name) {
            Ok(Type::Number)
        } else if name.parse::<Cell>().is_ok() {
            reading::cell_named(name, self.board).map(|_| Type::Cell).map_err(|error| in_column(error, at))
        } else if declared.layers.contains_key(name) || Builtin::named(name).is_some() {
            Err(at
                .fault(format_args!("{name} must be called"))
                .with_fix(format!("write {name}(x), or pass x => {name}(x)")))
        } else {
            let known =
                self.names.iter().map(|local| local.0).chain(declared.unknowns.keys().map(String::as_str));
            let mut known: Vec<_> = known.take(40).collect();
            known.push("a cell such as r1c1");
            Err(in_column(reading::unknown("name", name, &known), at))
        }
    }

    fn call(&mut self, name: &str, arguments: &'a [Expr], at: &Expr) -> Result<Type> {
        let surroundings = self.surroundings;
        let (parameters, result) = match (self.local(name), Builtin::named(name)) {
            (Some(Type::Function(count)), _) => (vec![Type::Any; count], Type::Any),
            (Some(Type::Any), builtin) => {
                self.called.extend(builtin);
                (vec![Type::Any; arguments.len()], Type::Any)
            }
            (_, Some(builtin)) => {
                let lacks = match builtin {
                    Builtin::Box if surroundings.boxes.is_empty() => Some("boxes"),
                    Builtin::Region if surroundings.regions.is_none() => Some("a \"chaos\" rule"),
                    Builtin::Shaded if surroundings.shading.is_none() => Some("a \"yin_yang\" rule"),
                    _ => None,
                };
                if let Some(lacks) = lacks {
                    return Err(at.fault(format_args!("{name}() needs a puzzle with {lacks}")));
                }
                self.called.push(builtin);
                let (parameters, result) = signature(builtin, arguments.len());
                (parameters.to_vec(), result)
            }
            _ if surroundings.declared.layers.contains_key(name) => (vec![Type::Cell], Type::Number),
            _ => {
                let layers = surroundings.declared.layers.keys().map(String::as_str).take(40);
                let known: Vec<_> = layers.chain(Builtin::NAMES.iter().copied()).collect();
                return Err(in_column(reading::unknown("function", name, &known), at));
            }
        };
        if parameters.len() != arguments.len() {
            return Err(wrong_count(name, parameters.len(), arguments.len(), at));
        }
        arguments.iter().zip(parameters).try_for_each(|(argument, wanted)| self.expect(argument, wanted))?;
        Ok(result)
    }
}

fn in_column(error: Error, at: &Expr) -> Error {
    error.about(&format!("column {}", at.column))
}
