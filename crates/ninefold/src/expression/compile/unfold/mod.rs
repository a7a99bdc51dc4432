//! Symbolic execution: runs an expression on unknown digits, which unrolls its loops, inlines its calls and leaves
//! one term. Every branch that some digits could take is run, so every type error shows here.

mod builtins;
mod lists;

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use super::{
    diagram::Diagram,
    node::{Op, Signs, Term},
    parts::{Clique, Slot},
    terms::{ABSENT, FALSE, TRUE, Terms},
    value::{Item, Scope, Value},
};
use crate::{
    error::{Error, Result},
    expression::{
        instance::Argument,
        syntax::{Builtin, Expr, Function, Kind, Operator},
        types::{Type, wrong_count},
    },
    grid::{Cell, DigitRange, Hidden, Surroundings, Variable},
};

/// How deep evaluation may go, through calls too, and how deep its values may be.
const MAX_DEPTH: usize = 300;

pub(super) struct Unfolder<'a, 't> {
    pub terms: &'t mut Terms,
    pub slots: Vec<Slot>,
    pub cliques: Vec<Clique>,
    surroundings: &'a Surroundings,
    digits: DigitRange,
    variables: BTreeMap<Variable, Term>,
    /// The path condition: what holds where the current expression is reached.
    path: Vec<Term>,
    /// The call stack, to detect recursion.
    calls: Vec<&'a Function>,
    depth: usize,
}

impl<'a, 't> Unfolder<'a, 't> {
    pub fn new(terms: &'t mut Terms, surroundings: &'a Surroundings, digits: DigitRange) -> Self {
        let (slots, cliques, variables, path, calls) = Default::default();
        Self { terms, slots, cliques, surroundings, digits, variables, path, calls, depth: 0 }
    }

    pub fn argument(&mut self, argument: &'a Argument) -> Result<Value<'a>> {
        self.terms.spend(2)?;
        match argument {
            Argument::Cell(cell) => Ok(Value::Cell(*cell)),
            Argument::Valued(valuation, cell) => {
                let scope = Scope::default().with(vec![(&valuation.name, Value::Cell(*cell))]);
                self.number_of(&valuation.expression.root, &scope).map(Value::Number)
            }
            Argument::List(items) => {
                items.iter().map(|item| self.argument(item)).collect::<Result<_>>().map(Value::plain_list)
            }
        }
    }

    pub fn evaluate(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Result<Value<'a>> {
        let too_deep = || {
            let cause = format!(
                "column {}: calls or values are nested past the limit of {MAX_DEPTH} levels",
                expr.column
            );
            Error::unsupported(cause).with_fix("see that every recursion ends")
        };
        self.terms.spend(2)?;
        self.depth += 1;
        let value = if self.depth > MAX_DEPTH { Err(too_deep()) } else { self.by_kind(expr, scope) }?;
        self.depth -= 1;
        if value.depth() > MAX_DEPTH { Err(too_deep()) } else { Ok(value) }
    }

    fn by_kind(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Result<Value<'a>> {
        match &expr.kind {
            Kind::Integer(integer) => self.terms.whole(*integer).map(Value::Number),
            Kind::Truth(truth) => Ok(Value::Condition(if *truth { TRUE } else { FALSE })),
            Kind::Name(name) => self.name(name, expr, scope),
            Kind::Let(name, parts) => {
                let value = self.evaluate(&parts[0], scope)?;
                self.evaluate(&parts[1], &scope.with(vec![(name, value)]))
            }
            Kind::LetFunction(function, rest) => {
                let named =
                    function.name.as_deref().map(|name| (name, Value::Function(function, scope.clone())));
                self.evaluate(rest, &scope.with(named.into_iter().collect()))
            }
            Kind::Lambda(function) => Ok(Value::Function(function, scope.clone())),
            Kind::If(parts) => {
                let condition = self.condition_of(&parts[0], scope)?;
                self.branch(condition, |this, is_met| {
                    this.evaluate(&parts[if is_met { 1 } else { 2 }], scope)
                })
            }
            Kind::Chain(first, links) => self.chain(first, links, scope),
            Kind::Not(inner) => {
                let condition = self.condition_of(inner, scope)?;
                self.terms.not(condition).map(Value::Condition)
            }
            Kind::Negate(inner) => {
                let number = self.number_of(inner, scope)?;
                self.terms.minus(FALSE, number).map(Value::Number)
            }
            Kind::Call(name, arguments) => self.call_named(name, arguments, expr, scope),
            Kind::Index(parts) => self.index(parts, scope),
            Kind::Slice(parts) => self.slice(parts, scope),
            Kind::List(items) => self.evaluate_all(items, scope).map(Value::plain_list),
            Kind::Set(items) => self.set(items, scope),
            Kind::Range(ends) => self.range(ends, scope),
            Kind::Loop { item, name, source, filter } => {
                self.comprehension(item, name, source, filter.as_deref(), scope)
            }
        }
    }

    fn evaluate_all(&mut self, exprs: &'a [Expr], scope: &Scope<'a>) -> Result<Vec<Value<'a>>> {
        exprs.iter().map(|expr| self.evaluate(expr, scope)).collect()
    }

    fn local(&mut self, name: &str, scope: &Scope<'a>) -> Result<Option<Value<'a>>> {
        let mut steps = 0;
        let found = scope.find(name, &mut steps);
        self.terms.spend(steps / 4).map(|()| found)
    }

    fn name(&mut self, name: &str, at: &Expr, scope: &Scope<'a>) -> Result<Value<'a>> {
        match (self.local(name, scope)?, self.surroundings.declared.unknowns.get(name)) {
            (Some(local), _) => Ok(local),
            (None, Some(unknown)) => self.variable(Variable::Unknown(Arc::clone(unknown))).map(Value::Number),
            (None, None) => {
                name.parse().map(Value::Cell).map_err(|_| at.fault(format_args!("{name} is unknown")))
            }
        }
    }

    fn variable(&mut self, variable: Variable) -> Result<Term> {
        if let Some(given) = variable.given() {
            return self.terms.whole(given);
        }
        if let Some(&term) = self.variables.get(&variable) {
            return Ok(term);
        }
        let term = self.terms.variable(self.slots.len(), &variable.values(self.digits))?;
        self.slots.push(Slot::Named(variable.clone()));
        self.variables.insert(variable, term);
        Ok(term)
    }

    fn layer(&mut self, layer: &Arc<Hidden>, cell: Cell) -> Result<Term> {
        self.variable(Variable::Layer(Arc::clone(layer), cell))
    }

    /// Runs `run` with `condition` added to the path condition. If that is constant false, the result is absent.
    fn assuming(
        &mut self,
        condition: Term,
        run: impl FnOnce(&mut Self) -> Result<Value<'a>>,
    ) -> Result<Value<'a>> {
        if condition == FALSE {
            return Ok(Value::ABSENT);
        }
        self.path.push(condition);
        let value = run(self);
        self.path.pop();
        value
    }

    /// Runs both branches of a condition, and merges their values.
    fn branch(
        &mut self,
        condition: Term,
        mut run: impl FnMut(&mut Self, bool) -> Result<Value<'a>>,
    ) -> Result<Value<'a>> {
        let opposite = self.terms.not(condition)?;
        let then = self.assuming(condition, |this| run(this, true))?;
        let otherwise = self.assuming(opposite, |this| run(this, false))?;
        self.either(condition, then, otherwise)
    }

    fn either(&mut self, condition: Term, then: Value<'a>, otherwise: Value<'a>) -> Result<Value<'a>> {
        Ok(match (condition, then, otherwise) {
            (TRUE, chosen, _) | (FALSE, _, chosen) => chosen,
            (_, Value::Number(a), Value::Number(b)) if a == b || a != ABSENT && b != ABSENT => {
                Value::Number(self.terms.choose(condition, a, b)?)
            }
            (_, Value::Condition(a), Value::Condition(b)) => {
                Value::Condition(self.terms.choose(condition, a, b)?)
            }
            (_, then, otherwise) => {
                let depth = then.depth().max(otherwise.depth()) + 1;
                if depth > MAX_DEPTH {
                    return Err(Error::unsupported(format!(
                        "a value has alternatives past the limit of {MAX_DEPTH}"
                    )));
                }
                Value::Either(condition, Rc::new([then, otherwise]), depth)
            }
        })
    }

    /// Applies `run` to each alternative of a value.
    fn each_case(
        &mut self,
        value: &Value<'a>,
        run: &mut dyn FnMut(&mut Self, &Value<'a>) -> Result<Value<'a>>,
    ) -> Result<Value<'a>> {
        let Value::Either(condition, cases, _) = value else { return run(self, value) };
        // Alternatives take stack as calls do, so they count toward the same limit.
        self.depth += 1;
        let result =
            self.branch(*condition, |this, is_first| this.each_case(&cases[usize::from(!is_first)], run));
        self.depth -= 1;
        result
    }

    /// A term for a value, given one for each of its alternatives.
    fn term_by_case(
        &mut self,
        value: &Value<'a>,
        term: &mut dyn FnMut(&mut Self, &Value<'a>) -> Result<Term>,
    ) -> Result<Term> {
        let Value::Either(condition, cases, _) = value else { return term(self, value) };
        let (then, otherwise) = (self.term_by_case(&cases[0], term)?, self.term_by_case(&cases[1], term)?);
        self.terms.choose(*condition, then, otherwise)
    }

    fn number(&mut self, value: &Value<'a>, at: &Expr) -> Result<Term> {
        self.term_by_case(value, &mut |this, case| match case {
            Value::Number(term) => Ok(*term),
            Value::Cell(cell) => this.variable(Variable::Cell(*cell)),
            other => Err(other.type_of().misplaced(Type::Number, at)),
        })
    }

    pub fn condition(&mut self, value: &Value<'a>, at: &Expr) -> Result<Term> {
        self.term_by_case(value, &mut |_, case| match case {
            Value::Condition(term) => Ok(*term),
            Value::Number(ABSENT) => Ok(FALSE),
            other => Err(other.type_of().misplaced(Type::Condition, at)),
        })
    }

    fn is_defined(&mut self, value: &Value<'a>) -> Result<Term> {
        self.term_by_case(value, &mut |this, case| match case {
            Value::Number(term) => this.terms.apply(Op::Test(Signs::DEFINED), vec![*term]),
            _ => Ok(TRUE),
        })
    }

    fn number_of(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Result<Term> {
        let value = self.evaluate(expr, scope)?;
        self.number(&value, expr)
    }

    fn condition_of(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Result<Term> {
        let value = self.evaluate(expr, scope)?;
        self.condition(&value, expr)
    }

    fn chain(
        &mut self,
        first: &'a Expr,
        links: &'a [(Operator, Expr)],
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        let (operator, second) = (links[0].0, &links[0].1);
        let operands = [first].into_iter().chain(links.iter().map(|link| &link.1));
        match operator {
            Operator::And | Operator::Or => self.connective(operator == Operator::And, operands, scope),
            Operator::Equal | Operator::Unequal => {
                let (left, right) = (self.evaluate(first, scope)?, self.evaluate(second, scope)?);
                self.equality(&left, &right, operator == Operator::Equal, second).map(Value::Condition)
            }
            Operator::In | Operator::NotIn => self.membership(first, second, operator == Operator::In, scope),
            _ => {
                let mut value = self.evaluate(first, scope)?;
                for (operator, operand) in links {
                    value = self.link(value, first, *operator, operand, scope)?;
                }
                Ok(value)
            }
        }
    }

    fn connective(
        &mut self,
        is_and: bool,
        operands: impl Iterator<Item = &'a Expr>,
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        let (outer, mut conditions) = (self.path.len(), Vec::new());
        for operand in operands {
            let condition = self.condition_of(operand, scope)?;
            conditions.push(condition);
            match if is_and { condition } else { self.terms.not(condition)? } {
                FALSE => break,
                goes_on => self.path.push(goes_on),
            }
        }
        self.path.truncate(outer);
        if is_and { self.terms.all(conditions) } else { self.terms.any(conditions) }.map(Value::Condition)
    }

    fn link(
        &mut self,
        left: Value<'a>,
        at: &Expr,
        operator: Operator,
        right: &'a Expr,
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        if operator == Operator::Default {
            return self.each_case(&left, &mut |this, case| {
                let is_defined = this.is_defined(case)?;
                this.branch(
                    is_defined,
                    |this, is_kept| if is_kept { Ok(case.clone()) } else { this.evaluate(right, scope) },
                )
            });
        }
        let (left, right) = (self.number(&left, at)?, self.number_of(right, scope)?);
        let terms = &mut *self.terms;
        let signs = match operator {
            Operator::Less => Signs::LESS,
            Operator::AtMost => Signs::AT_MOST,
            Operator::Greater => Signs::GREATER,
            Operator::AtLeast => Signs::AT_LEAST,
            _ => return arithmetic(terms, left, operator, right).map(Value::Number),
        };
        terms.compare(left, signs, right).map(Value::Condition)
    }

    /// `==`, or with `is_equal` false `!=`. Both are false on absent.
    fn equality(&mut self, left: &Value<'a>, right: &Value<'a>, is_equal: bool, at: &Expr) -> Result<Term> {
        let signs = if is_equal { Signs::EQUAL } else { Signs::UNEQUAL };
        if is_numeric(left, &mut 0) && is_numeric(right, &mut 0) {
            let (left, right) = (self.number(left, at)?, self.number(right, at)?);
            return self.terms.compare(left, signs, right);
        }
        self.term_by_case(left, &mut |this, left| {
            this.term_by_case(right, &mut |this, right| match (left, right) {
                (Value::Number(ABSENT), _) | (_, Value::Number(ABSENT)) => Ok(FALSE),
                (Value::Condition(a), Value::Condition(b)) => this.terms.compare(*a, signs, *b),
                (Value::Number(_) | Value::Cell(_), Value::Number(_) | Value::Cell(_)) => {
                    this.equality(left, right, is_equal, at)
                }
                (Value::List(..) | Value::Cell(_), Value::List(..) | Value::Cell(_)) => {
                    let are_equal = this.lists_are_equal(left, right, at)?;
                    if is_equal { Ok(are_equal) } else { this.terms.not(are_equal) }
                }
                _ => Err(right.type_of().misplaced(
                    if let Value::Function(..) = left { Type::Number } else { left.type_of() },
                    at,
                )),
            })
        })
    }

    fn call_named(
        &mut self,
        name: &str,
        arguments: &'a [Expr],
        at: &'a Expr,
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        let values = self.evaluate_all(arguments, scope)?;
        let callee = self.local(name, scope)?.unwrap_or(Value::ABSENT);
        let layer = self.surroundings.declared.layers.get(name);
        self.each_case(
            &callee,
            &mut |this, callee| match (callee, Builtin::named(name), layer, &values[..]) {
                (Value::Function(..), ..) => this.call(callee, values.clone(), at),
                (_, Some(builtin), ..) => this.builtin(builtin, &values, arguments, at),
                (_, _, Some(layer), [cell]) => this
                    .at_cell(cell, &arguments[0], &mut |this, cell| this.layer(layer, cell))
                    .map(Value::Number),
                (_, _, Some(_), _) => Err(wrong_count(name, 1, values.len(), at)),
                _ => Err(at.fault(format_args!("{name} is not a function"))),
            },
        )
    }

    /// Calling absent gives absent.
    pub fn call(&mut self, callee: &Value<'a>, arguments: Vec<Value<'a>>, at: &Expr) -> Result<Value<'a>> {
        let (function, closure) = match callee {
            Value::Function(function, closure) if function.parameters.len() == arguments.len() => {
                (*function, closure)
            }
            Value::Either(..) => {
                return self.each_case(callee, &mut |this, case| this.call(case, arguments.clone(), at));
            }
            Value::Number(ABSENT) => return Ok(Value::ABSENT),
            other => return Err(other.type_of().misplaced(Type::Function(arguments.len()), at)),
        };
        // A recursion that depends on digits is cut off where its path condition is unsatisfiable.
        if self.calls.iter().any(|&outer| std::ptr::eq(outer, function)) && !self.is_reachable()? {
            return Ok(Value::ABSENT);
        }
        let itself = function.name.as_deref().map(|name| (name, callee.clone()));
        let names = itself.into_iter().chain(function.parameters.iter().map(String::as_str).zip(arguments));
        self.calls.push(function);
        let value = self.evaluate(&function.body, &closure.with(names.collect()));
        self.calls.pop();
        value
    }

    /// Whether the path condition is satisfiable. It answers yes if the diagram grows too wide to tell; that width
    /// is set by hand.
    fn is_reachable(&mut self) -> Result<bool> {
        let condition = self.terms.all(self.path.iter().copied())?;
        let variables = self.terms.variables(condition)?;
        Ok(Diagram::of(self.terms, condition, &variables, 200)?.is_none_or(|diagram| diagram.is_satisfiable))
    }

    /// A term that depends on which cell a value is.
    fn at_cell(
        &mut self,
        value: &Value<'a>,
        at: &Expr,
        term: &mut dyn FnMut(&mut Self, Cell) -> Result<Term>,
    ) -> Result<Term> {
        self.term_by_case(value, &mut |this, case| match case {
            Value::Cell(cell) => term(this, *cell),
            Value::Number(ABSENT) => Ok(ABSENT),
            other => Err(other.type_of().misplaced(Type::Cell, at)),
        })
    }

    /// The elements of a list that has no alternatives; `None` for absent.
    fn items(&mut self, value: &Value<'a>, at: &Expr) -> Result<Option<Rc<[Item<'a>]>>> {
        match value {
            Value::List(items, _) => self.terms.spend(items.len()).map(|()| Some(Rc::clone(items))),
            Value::Cell(_) => Ok(Some(Rc::new([Item { guard: TRUE, value: value.clone() }]))),
            Value::Number(ABSENT) => Ok(None),
            other => Err(other.type_of().misplaced(Type::List, at)),
        }
    }

    /// Applies `run` to each list that a value may be. Absent gives absent.
    fn each_list(
        &mut self,
        value: &Value<'a>,
        at: &Expr,
        run: &mut dyn FnMut(&mut Self, &[Item<'a>]) -> Result<Value<'a>>,
    ) -> Result<Value<'a>> {
        self.each_case(value, &mut |this, case| {
            this.items(case, at)?.map_or(Ok(Value::ABSENT), |items| run(this, &items))
        })
    }
}

/// Whether every alternative is a number or a cell. It gives up on a value with very many.
fn is_numeric(value: &Value, visited: &mut usize) -> bool {
    *visited += 1;
    match value {
        Value::Either(_, cases, _) => {
            *visited < 2 * MAX_DEPTH && cases.iter().all(|case| is_numeric(case, visited))
        }
        other => matches!(other, Value::Number(_) | Value::Cell(_)),
    }
}

fn arithmetic(terms: &mut Terms, left: Term, operator: Operator, right: Term) -> Result<Term> {
    match operator {
        Operator::Add => terms.total([left, right]),
        Operator::Subtract => terms.minus(left, right),
        Operator::Multiply => terms.apply(Op::Product, vec![left, right]),
        Operator::Modulo => terms.apply(Op::Modulo, vec![left, right]),
        Operator::Power => terms.apply(Op::Power, vec![left, right]),
        _ => {
            let reciprocal = terms.apply(Op::Reciprocal, vec![right])?;
            let ratio = terms.apply(Op::Product, vec![left, reciprocal])?;
            if operator == Operator::Quotient { terms.apply(Op::Floor, vec![ratio]) } else { Ok(ratio) }
        }
    }
}
