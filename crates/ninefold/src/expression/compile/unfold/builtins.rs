//! The built-in functions, on symbolic values.

use super::Unfolder;
use crate::{
    error::Result,
    expression::{
        compile::{
            node::{Node, Op, Signs, Term},
            parts::Clique,
            terms::{ABSENT, FALSE, TRUE},
            value::{Item, Value},
        },
        number::Number,
        syntax::{Builtin, Expr},
        types::{Type, signature, wrong_count},
    },
    grid::Cell,
};

impl<'a> Unfolder<'a, '_> {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        values: &[Value<'a>],
        arguments: &[Expr],
        at: &Expr,
    ) -> Result<Value<'a>> {
        let (parameters, result) = signature(builtin, values.len());
        if parameters.len() != values.len() {
            return Err(wrong_count(Builtin::NAMES[builtin as usize], parameters.len(), values.len(), at));
        }
        let (first, place) = (&values[0], &arguments[0]);
        let value = match parameters {
            [Type::List] => {
                self.each_list(first, place, &mut |this, items| this.on_list(builtin, items, place))?
            }
            [Type::List, _] => {
                let prefix = self.each_list(first, place, &mut |this, items| {
                    this.prefix(builtin, items, &values[1], &arguments[1])
                })?;
                let is_defined = self.is_defined(&values[1])?;
                self.either(is_defined, prefix, Value::ABSENT)?
            }
            [_, Type::List] => {
                let count = self.number(first, place)?;
                self.each_list(&values[1], &arguments[1], &mut |this, items| this.take(count, items))?
            }
            [Type::Cell] => {
                let number = self.at_cell(first, place, &mut |this, cell| this.on_cell(builtin, cell))?;
                match builtin {
                    Builtin::Shaded => Value::Condition(self.terms.compare(number, Signs::EQUAL, TRUE)?),
                    _ => Value::Number(number),
                }
            }
            [Type::Any] => Value::Condition(self.is_defined(first)?),
            [Type::Condition] => {
                let (is_defined, truth) = (self.is_defined(first)?, self.condition(first, place)?);
                Value::Number(self.terms.choose(is_defined, truth, ABSENT)?)
            }
            _ => {
                let numbers = values.iter().zip(arguments).map(|(value, at)| self.number(value, at));
                let numbers = numbers.collect::<Result<_>>()?;
                let term = self.on_numbers(builtin, numbers)?;
                if result == Type::Condition { Value::Condition(term) } else { Value::Number(term) }
            }
        };
        // A condition on absent is false.
        if result == Type::Condition { self.condition(&value, at).map(Value::Condition) } else { Ok(value) }
    }

    fn on_cell(&mut self, builtin: Builtin, cell: Cell) -> Result<Term> {
        let surroundings = self.surroundings;
        let layer = match builtin {
            Builtin::Row => return self.terms.whole(cell.row().into()),
            Builtin::Col => return self.terms.whole(cell.col().into()),
            Builtin::Box => return self.terms.constant(surroundings.box_number(cell).map(Number::whole)),
            Builtin::Region => surroundings.regions_at(cell),
            _ => surroundings.shading.as_ref(),
        };
        layer.map_or(Ok(ABSENT), |layer| self.layer(layer, cell))
    }

    fn on_numbers(&mut self, builtin: Builtin, numbers: Vec<Term>) -> Result<Term> {
        match builtin {
            Builtin::Abs => self.terms.apply(Op::Abs, numbers),
            Builtin::Prime => self.terms.apply(Op::Prime, numbers),
            Builtin::Odd | Builtin::Even => {
                let two = self.terms.whole(2)?;
                let rest = self.terms.apply(Op::Modulo, vec![numbers[0], two])?;
                self.terms.compare(rest, Signs::EQUAL, if builtin == Builtin::Odd { TRUE } else { FALSE })
            }
            _ => {
                let are_defined = self.all_defined(&numbers)?;
                let extreme =
                    self.terms.apply(if builtin == Builtin::Min { Op::Least } else { Op::Most }, numbers)?;
                self.terms.choose(are_defined, extreme, ABSENT)
            }
        }
    }

    fn on_list(&mut self, builtin: Builtin, items: &[Item<'a>], at: &Expr) -> Result<Value<'a>> {
        let number = match builtin {
            Builtin::Sum => self.numbers(items, FALSE, at).and_then(|numbers| self.terms.total(numbers)),
            Builtin::Product => {
                self.numbers(items, TRUE, at).and_then(|numbers| self.terms.apply(Op::Product, numbers))
            }
            Builtin::Min => {
                self.numbers(items, ABSENT, at).and_then(|numbers| self.terms.apply(Op::Least, numbers))
            }
            Builtin::Max => {
                self.numbers(items, ABSENT, at).and_then(|numbers| self.terms.apply(Op::Most, numbers))
            }
            Builtin::Len => self.length(items),
            Builtin::Count => self.count(items),
            Builtin::Median => self.median(items, at),
            Builtin::Concat => self.concat(items, at),
            Builtin::CountDistinct => self.count_distinct(items, at),
            Builtin::AllDifferent => return self.all_different(items, at).map(Value::Condition),
            Builtin::Reverse => return Ok(Value::list(items.iter().rev().cloned().collect())),
            Builtin::Sort => return self.sort(items, at),
            Builtin::Seen => return self.seen(items, at),
            _ => return self.quantifier(builtin == Builtin::All, items, at).map(Value::Condition),
        };
        number.map(Value::Number)
    }

    fn quantifier(&mut self, is_all: bool, items: &[Item<'a>], at: &Expr) -> Result<Term> {
        let mut conditions = Vec::new();
        for item in items {
            let holds = self.condition(&item.value, at)?;
            conditions.push(self.terms.choose(item.guard, holds, if is_all { TRUE } else { FALSE })?);
        }
        if is_all { self.terms.all(conditions) } else { self.terms.any(conditions) }
    }

    fn count(&mut self, items: &[Item<'a>]) -> Result<Term> {
        let mut counted = Vec::new();
        for item in items {
            let counts = self.term_by_case(&item.value, &mut |_, case| {
                Ok(if let Value::Condition(holds) = case { *holds } else { TRUE })
            })?;
            counted.push(self.terms.all([item.guard, counts])?);
        }
        self.terms.total(counted)
    }

    fn sort(&mut self, items: &[Item<'a>], at: &Expr) -> Result<Value<'a>> {
        let are_defined = self.numbers(items, FALSE, at).and_then(|numbers| self.all_defined(&numbers))?;
        let sorted = self.numbers(items, ABSENT, at).and_then(|numbers| self.ranked(&numbers))?;
        self.either(are_defined, Value::list(sorted), Value::ABSENT)
    }

    fn median(&mut self, items: &[Item<'a>], at: &Expr) -> Result<Term> {
        let (sorted, length) = (self.sort(items, at)?, self.length(items)?);
        let half = Number::whole(2).reciprocal().unwrap_or(Number::ZERO);
        let mut middles = Vec::new();
        for offset in [half, Number::ONE] {
            let index = self.terms.sum(offset, [(length, half)])?;
            let index = self.terms.apply(Op::Floor, vec![index])?;
            let middle = self.each_list(&sorted, at, &mut |this, items| this.element(items, index))?;
            middles.push((self.number(&middle, at)?, half));
        }
        self.terms.sum(Number::ZERO, middles)
    }

    fn concat(&mut self, items: &[Item<'a>], at: &Expr) -> Result<Term> {
        let mut joined = FALSE;
        for item in items {
            let number = self.number(&item.value, at)?;
            let shift = self.terms.apply(Op::DecimalShift, vec![number])?;
            let shifted = self.terms.apply(Op::Product, vec![joined, shift])?;
            let longer = self.terms.total([shifted, number])?;
            joined = self.terms.choose(item.guard, longer, joined)?;
        }
        Ok(joined)
    }

    /// For each element, the conditions that it is not the same as each earlier one. Two absents are the same.
    fn differences(&mut self, items: &[Item<'a>], at: &Expr) -> Result<Vec<Vec<Term>>> {
        let (mut all, mut defined) = (Vec::new(), Vec::new());
        for item in items {
            let (mut row, is_defined) = (Vec::new(), self.is_defined(&item.value)?);
            for (earlier, &was_defined) in items.iter().zip(&defined) {
                let are_unequal = self.equality(&earlier.value, &item.value, false, at)?;
                let one_is_absent = self.terms.compare(is_defined, Signs::UNEQUAL, was_defined)?;
                let are_both_in = self.terms.all([earlier.guard, item.guard])?;
                let one_is_out = self.terms.not(are_both_in)?;
                row.push(self.terms.any([are_unequal, one_is_absent, one_is_out])?);
            }
            defined.push(is_defined);
            all.push(row);
        }
        Ok(all)
    }

    fn all_different(&mut self, items: &[Item<'a>], at: &Expr) -> Result<Term> {
        let pairs = self.differences(items, at)?.concat();
        if items.len() > 2
            && items.iter().all(|item| item.guard == TRUE && matches!(item.value, Value::Cell(_)))
        {
            let cells = self.numbers(items, ABSENT, at)?;
            let slot = |&cell: &Term| {
                if let Node::Variable { slot, .. } = *self.terms.node(cell) {
                    Some(slot as usize)
                } else {
                    None
                }
            };
            let slots: Option<_> = cells.iter().map(slot).collect();
            self.cliques.extend(slots.map(|slots| Clique { slots, pairs: pairs.clone() }));
        }
        self.terms.all(pairs)
    }

    fn count_distinct(&mut self, items: &[Item<'a>], at: &Expr) -> Result<Term> {
        let mut firsts = Vec::new();
        for (item, row) in items.iter().zip(self.differences(items, at)?) {
            firsts.push(self.terms.all(row.into_iter().chain([item.guard]))?);
        }
        self.terms.total(firsts)
    }

    fn seen(&mut self, items: &[Item<'a>], at: &Expr) -> Result<Value<'a>> {
        let (mut highest, mut are_seen) = (ABSENT, Vec::new());
        for number in self.numbers(items, ABSENT, at)? {
            let is_hidden = self.terms.compare(number, Signs::AT_MOST, highest)?;
            let conditions = [self.terms.not(is_hidden)?, self.all_defined(&[number])?];
            are_seen.push(self.terms.all(conditions)?);
            highest = self.terms.apply(Op::Most, vec![highest, number])?;
        }
        self.keep(items, are_seen)
    }

    /// `upto`, `take_while` and `position`.
    fn prefix(
        &mut self,
        builtin: Builtin,
        items: &[Item<'a>],
        test: &Value<'a>,
        at: &Expr,
    ) -> Result<Value<'a>> {
        let (mut goes_on, mut prefix) = (TRUE, Vec::new());
        for item in items {
            let is_reached = self.terms.all([goes_on, item.guard])?;
            let passes = self.assuming(is_reached, |this| this.call(test, vec![item.value.clone()], at))?;
            let passes = self.condition(&passes, at)?;
            let is_passed = if builtin == Builtin::TakeWhile { passes } else { self.terms.not(passes)? };
            let is_passed = self.terms.choose(item.guard, is_passed, TRUE)?;
            goes_on = self.terms.all([goes_on, is_passed])?;
            let guard = if builtin == Builtin::TakeWhile {
                self.terms.all([goes_on, item.guard])?
            } else {
                is_reached
            };
            prefix.extend((guard != FALSE).then(|| Item { guard, value: item.value.clone() }));
        }
        let found = match builtin {
            Builtin::TakeWhile => return Ok(Value::list(prefix)),
            Builtin::Upto => Value::list(prefix),
            _ => Value::Number(self.length(&prefix)?),
        };
        self.either(goes_on, Value::ABSENT, found)
    }

    fn take(&mut self, count: Term, items: &[Item<'a>]) -> Result<Value<'a>> {
        let (length, floor) = (self.length(items)?, self.terms.apply(Op::Floor, vec![count])?);
        let conditions = [
            self.terms.compare(count, Signs::EQUAL, floor)?,
            self.terms.compare(count, Signs::AT_LEAST, FALSE)?,
            self.terms.compare(count, Signs::AT_MOST, length)?,
        ];
        let (is_possible, taken) = (self.terms.all(conditions)?, self.between(items, [TRUE, count])?);
        self.either(is_possible, taken, Value::ABSENT)
    }
}
