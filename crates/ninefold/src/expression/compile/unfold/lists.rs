//! Lists whose elements, and even whose length, depend on the digits.

use super::Unfolder;
use crate::{
    error::{Error, Result},
    expression::{
        compile::{
            node::{Op, Signs, Term},
            terms::{ABSENT, FALSE, TRUE},
            value::{Item, Scope, Value},
        },
        number::Number,
        syntax::{Expr, Kind},
    },
};

/// The most members of `{a..b}`.
const MAX_RANGE: i64 = 10_000;

impl<'a> Unfolder<'a, '_> {
    pub(super) fn length(&mut self, items: &[Item<'a>]) -> Result<Term> {
        self.terms.total(items.iter().map(|item| item.guard))
    }

    /// For each element, its index from 1 if it is in the list.
    fn places(&mut self, items: &[Item<'a>]) -> Result<Vec<Term>> {
        let (mut places, mut next) = (Vec::new(), TRUE);
        for item in items {
            places.push(next);
            next = self.terms.total([next, item.guard])?;
        }
        Ok(places)
    }

    /// Each element as a number, or as `missing` where it is not in the list.
    pub(super) fn numbers(&mut self, items: &[Item<'a>], missing: Term, at: &Expr) -> Result<Vec<Term>> {
        let number = |item: &Item<'a>| {
            self.number(&item.value, at).and_then(|term| self.terms.choose(item.guard, term, missing))
        };
        items.iter().map(number).collect()
    }

    /// The elements that also meet their condition.
    pub(super) fn keep(&mut self, items: &[Item<'a>], conditions: Vec<Term>) -> Result<Value<'a>> {
        let mut kept = Vec::new();
        for (item, condition) in items.iter().zip(conditions) {
            let guard = self.terms.all([item.guard, condition])?;
            kept.extend((guard != FALSE).then(|| Item { guard, value: item.value.clone() }));
        }
        Ok(Value::list(kept))
    }

    pub(super) fn element(&mut self, items: &[Item<'a>], index: Term) -> Result<Value<'a>> {
        if let Some(Some(index)) =
            self.terms.value(index).filter(|_| items.iter().all(|item| item.guard == TRUE))
        {
            let item = index.integer().and_then(|index| items.get(usize::try_from(index - 1).ok()?));
            return Ok(item.map_or(Value::ABSENT, |item| item.value.clone()));
        }
        let mut found = Value::ABSENT;
        for (item, place) in items.iter().zip(self.places(items)?).rev() {
            let is_here = self.terms.compare(index, Signs::EQUAL, place)?;
            let is_here = self.terms.all([item.guard, is_here])?;
            found = self.either(is_here, item.value.clone(), found)?;
        }
        Ok(found)
    }

    pub(super) fn index(&mut self, [list, index]: &'a [Expr; 2], scope: &Scope<'a>) -> Result<Value<'a>> {
        let (value, index) = (self.evaluate(list, scope)?, self.number_of(index, scope)?);
        self.each_list(&value, list, &mut |this, items| this.element(items, index))
    }

    /// The elements whose indexes lie between two whole numbers.
    pub(super) fn between(&mut self, items: &[Item<'a>], ends: [Term; 2]) -> Result<Value<'a>> {
        let places = self.places(items)?;
        let conditions =
            places.into_iter().map(|place| self.is_between(place, ends)).collect::<Result<_>>()?;
        self.keep(items, conditions)
    }

    fn is_between(&mut self, number: Term, [first, last]: [Term; 2]) -> Result<Term> {
        let bounds = [
            self.terms.compare(number, Signs::AT_LEAST, first)?,
            self.terms.compare(number, Signs::AT_MOST, last)?,
        ];
        self.terms.all(bounds)
    }

    /// The two ends of a slice or a range, truncated, and the condition that neither is absent.
    fn ends(&mut self, ends: &'a [Expr], scope: &Scope<'a>) -> Result<([Term; 2], Term)> {
        let mut truncated = [ABSENT; 2];
        for (end, whole) in ends.iter().zip(&mut truncated) {
            let number = self.number_of(end, scope)?;
            let terms = &mut *self.terms;
            let (down, negated) = (terms.apply(Op::Floor, vec![number])?, terms.minus(FALSE, number)?);
            let up = terms.apply(Op::Floor, vec![negated]).and_then(|floor| terms.minus(FALSE, floor))?;
            let is_negative = terms.compare(number, Signs::LESS, FALSE)?;
            *whole = terms.choose(is_negative, up, down)?;
        }
        Ok((truncated, self.all_defined(&truncated)?))
    }

    pub(super) fn all_defined(&mut self, numbers: &[Term]) -> Result<Term> {
        let tests = numbers.iter().map(|&number| self.terms.apply(Op::Test(Signs::DEFINED), vec![number]));
        let tests: Vec<_> = tests.collect::<Result<_>>()?;
        self.terms.all(tests)
    }

    pub(super) fn slice(&mut self, parts: &'a [Expr; 3], scope: &Scope<'a>) -> Result<Value<'a>> {
        let value = self.evaluate(&parts[0], scope)?;
        let (ends, is_defined) = self.ends(&parts[1..], scope)?;
        let slice = self.each_list(&value, &parts[0], &mut |this, items| this.between(items, ends))?;
        self.either(is_defined, slice, Value::ABSENT)
    }

    pub(super) fn range(&mut self, parts: &'a [Expr; 2], scope: &Scope<'a>) -> Result<Value<'a>> {
        let (ends, is_defined) = self.ends(parts, scope)?;
        let bounds = self.terms.properties(ends[0]).range.zip(self.terms.properties(ends[1]).range);
        let Some(((least, _), (_, most))) = bounds.filter(|((least, _), (_, most))| most - least < MAX_RANGE)
        else {
            return Err(Error::unsupported(format!(
                "column {}: the range may be past the limit of {MAX_RANGE} members",
                parts[0].column
            )));
        };
        let mut items = Vec::new();
        for member in least..=most {
            let member = self.terms.whole(member)?;
            let guard = self.is_between(member, ends)?;
            items.extend((guard != FALSE).then_some(Item { guard, value: Value::Number(member) }));
        }
        self.either(is_defined, Value::list(items), Value::ABSENT)
    }

    /// The numbers that are not absent, rising.
    pub(super) fn ranked(&mut self, numbers: &[Term]) -> Result<Vec<Item<'a>>> {
        let constants: Option<Vec<_>> =
            numbers.iter().map(|&number| self.terms.value(number).map(|value| (value, number))).collect();
        let ranks = match constants {
            Some(mut constants) => {
                constants.sort_unstable();
                constants.into_iter().map(|(_, number)| number).collect()
            }
            None => (0..numbers.len())
                .map(|rank| self.terms.apply(Op::Rank(rank), numbers.to_vec()))
                .collect::<Result<Vec<_>>>()?,
        };
        let present = ranks.into_iter().filter(|&rank| rank != ABSENT);
        present
            .map(|rank| Ok(Item { guard: self.all_defined(&[rank])?, value: Value::Number(rank) }))
            .collect()
    }

    pub(super) fn set(&mut self, members: &'a [Expr], scope: &Scope<'a>) -> Result<Value<'a>> {
        let numbers: Vec<_> =
            members.iter().map(|member| self.number_of(member, scope)).collect::<Result<_>>()?;
        let (items, mut are_new) = (self.ranked(&numbers)?, vec![TRUE]);
        for pair in items.windows(2) {
            are_new.push(self.equality(&pair[0].value, &pair[1].value, false, &members[0])?);
        }
        self.keep(&items, are_new)
    }

    pub(super) fn comprehension(
        &mut self,
        result: &'a Expr,
        name: &'a str,
        source: &'a Expr,
        filter: Option<&'a Expr>,
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        let list = self.evaluate(source, scope)?;
        self.each_list(&list, source, &mut |this, items| {
            let mut results = Vec::new();
            for item in items {
                let (scope, mut guard) = (scope.with(vec![(name, item.value.clone())]), item.guard);
                if let Some(filter) = filter {
                    let passes = this.assuming(guard, |this| this.evaluate(filter, &scope))?;
                    let passes = this.condition(&passes, filter)?;
                    guard = this.terms.all([guard, passes])?;
                }
                if guard != FALSE {
                    results.push(Item {
                        guard,
                        value: this.assuming(guard, |this| this.evaluate(result, &scope))?,
                    });
                }
            }
            Ok(Value::list(results))
        })
    }

    /// `in`, or with `is_in` false `not in`.
    pub(super) fn membership(
        &mut self,
        number: &'a Expr,
        set: &'a Expr,
        is_in: bool,
        scope: &Scope<'a>,
    ) -> Result<Value<'a>> {
        let number = self.number_of(number, scope)?;
        // A set that is only searched need not be sorted.
        let members = match &set.kind {
            Kind::Set(members) => Value::plain_list(self.evaluate_all(members, scope)?),
            _ => self.evaluate(set, scope)?,
        };
        let result = self.each_list(&members, set, &mut |this, items| {
            let (mut constants, mut matches): (Vec<Number>, _) = (Vec::new(), Vec::new());
            for member in this.numbers(items, ABSENT, set)? {
                match this.terms.value(member) {
                    Some(constant) => constants.extend(constant),
                    None => matches.push(this.terms.compare(number, Signs::EQUAL, member)?),
                }
            }
            let constants = this.terms.index_of_set(constants)?;
            matches.push(this.terms.apply(Op::Member(constants), vec![number])?);
            let is_found = this.terms.any(matches)?;
            let is_missing = [this.terms.not(is_found)?, this.all_defined(&[number])?];
            Ok(Value::Condition(if is_in { is_found } else { this.terms.all(is_missing)? }))
        })?;
        self.condition(&result, set).map(Value::Condition)
    }

    pub(super) fn lists_are_equal(&mut self, left: &Value<'a>, right: &Value<'a>, at: &Expr) -> Result<Term> {
        let Some((left, right)) = self.items(left, at)?.zip(self.items(right, at)?) else { return Ok(FALSE) };
        let lengths = (self.length(&left)?, self.length(&right)?);
        let mut conditions = vec![self.terms.compare(lengths.0, Signs::EQUAL, lengths.1)?];
        for (item, place) in left.iter().zip(self.places(&left)?) {
            let other = self.element(&right, place)?;
            let options = [self.terms.not(item.guard)?, self.equality(&item.value, &other, true, at)?];
            conditions.push(self.terms.any(options)?);
        }
        self.terms.all(conditions)
    }
}
