//! Decomposes a condition into its conjuncts, and picks a primitive for each.

use std::{
    cmp::Ordering,
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
    sync::Arc,
};

use super::{
    diagram::Diagram,
    node::{Node, Op, Signs, Term},
    terms::{FALSE, TRUE, Terms},
};
use crate::{
    error::Result,
    expression::number::Number,
    grid::{Digits, Variable},
    model::Automaton,
};

/// A table of more rows or columns is left as an automaton. Both are set by hand.
const MOST_ROWS: usize = 128;
const MOST_COLUMNS: usize = 4;
/// An automaton with a wider layer is split at auxiliary variables, where it can be. It is set by hand.
const MOST_STATES: usize = 1200;
/// Larger amounts might overflow in the solver's linear forms.
const MOST_AMOUNT: i64 = 1 << 32;

/// A variable of one instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Named(Variable),
    /// An auxiliary variable for a subterm, with the size of its domain.
    Auxiliary(u8),
}

/// A constraint on slots.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Impossible,
    /// The slots are cells.
    Distinct(Vec<usize>),
    /// The slots are cells, with their weights.
    Sum(Vec<(usize, i64)>, i64),
    /// Each slot has an amount for each of its values.
    Linear(Vec<(usize, Vec<i64>)>, RangeInclusive<i64>),
    /// There are at most two slots, or all are cells.
    Table(Vec<usize>, Vec<Vec<Digits>>),
    Automaton(Vec<usize>, Arc<Automaton>),
}

/// The cells of one `all_different` call, and their pairwise disequalities. If all of those must hold, they become
/// one all-different constraint.
pub(super) struct Clique {
    pub slots: Vec<usize>,
    pub pairs: Vec<Term>,
}

pub(super) struct Splitter<'a> {
    pub terms: &'a mut Terms,
    pub slots: &'a mut Vec<Slot>,
    pub parts: Vec<Part>,
    /// The variable that stands for a term.
    pub auxiliaries: HashMap<Term, Term>,
    /// What the parts count toward the limit on a model's size.
    pub size: usize,
}

impl Splitter<'_> {
    pub fn require(&mut self, condition: Term, cliques: &[Clique]) -> Result<()> {
        let mut conjuncts = self.conjuncts(condition)?;
        let required =
            cliques.iter().filter(|clique| clique.pairs.iter().all(|pair| conjuncts.contains(pair)));
        for clique in required.collect::<Vec<_>>() {
            clique.pairs.iter().for_each(|pair| _ = conjuncts.remove(pair));
            self.add(Part::Distinct(clique.slots.clone()), clique.slots.len());
        }
        conjuncts.into_iter().try_for_each(|conjunct| self.constrain(conjunct))
    }

    fn add(&mut self, part: Part, size: usize) {
        self.size += 16 + size;
        self.parts.push(part);
    }

    fn conjuncts(&mut self, condition: Term) -> Result<BTreeSet<Term>> {
        let (mut found, mut stack) = (BTreeSet::new(), vec![(condition, true)]);
        while let Some((term, is_wanted)) = stack.pop() {
            self.terms.spend(1)?;
            match (&*self.terms.node(term), is_wanted) {
                (Node::Apply(Op::Least, operands), true) | (Node::Apply(Op::Most, operands), false) => {
                    stack.extend(operands.iter().map(|&operand| (operand, is_wanted)));
                }
                // The only sum that is a condition is a negation, `1 - c`.
                (Node::Sum(_, negated), _) => stack.push((negated[0].0, !is_wanted)),
                _ => _ = found.insert(if is_wanted { term } else { self.terms.not(term)? }),
            }
        }
        Ok(found)
    }

    fn constrain(&mut self, condition: Term) -> Result<()> {
        self.terms.start_stage();
        if condition == FALSE || condition == TRUE {
            self.parts.extend((condition == FALSE).then_some(Part::Impossible));
            return Ok(());
        }
        let variables = self.terms.variables(condition)?;
        if variables.len() > 2
            && let Some(linear) = self.linear(condition)?
        {
            self.add(linear, variables.len() * 16);
            return Ok(());
        }
        let most_states = if self.can_split(condition)? { MOST_STATES } else { usize::MAX };
        let Some(diagram) = Diagram::of(self.terms, condition, &variables, most_states)? else {
            let simpler = self.with_auxiliaries(condition)?;
            return self.constrain(simpler);
        };
        if !diagram.is_satisfiable {
            return self.constrain(FALSE);
        }
        let slots: Vec<usize> = variables.iter().map(|&variable| self.terms.domain(variable).0).collect();
        let suits_table = diagram.step_count() == slots.len()
            && (slots.len() <= 2
                || slots.len() <= MOST_COLUMNS && slots.iter().all(|&slot| self.is_cell(slot)));
        let size = 3 * diagram.size();
        match suits_table.then(|| diagram.rows(MOST_ROWS)).flatten() {
            Some(rows) => self.add(Part::Table(slots, rows), size),
            None => self.add(Part::Automaton(slots, Arc::new(diagram.into_automaton())), size),
        }
        Ok(())
    }

    fn is_cell(&self, slot: usize) -> bool {
        matches!(self.slots[slot], Slot::Named(Variable::Cell(_)))
    }

    /// The condition as a bound on a sum of whole amounts, each of which depends on one variable.
    fn linear(&mut self, condition: Term) -> Result<Option<Part>> {
        let Node::Apply(Op::Test(signs), ref operand) = *self.terms.node(condition) else { return Ok(None) };
        let Node::Sum(constant, ref weighted) = *self.terms.node(operand[0]) else { return Ok(None) };
        let small = |number: Number| number.integer().filter(|whole| whole.abs() <= MOST_AMOUNT);
        let (Some(total), Some((least, most))) =
            (small(constant.negated()), self.terms.properties(operand[0]).range)
        else {
            return Ok(None);
        };
        if signs == Signs::UNEQUAL {
            return Ok(None);
        }
        let (mut mapped, mut plain) = (Vec::new(), Vec::new());
        for &(term, weight) in weighted {
            let [variable] = self.terms.variables(term)?[..] else { return Ok(None) };
            let (slot, values) = self.terms.domain(variable);
            let mut amounts = Vec::new();
            for &value in values.iter() {
                let value = self.terms.constant(Some(value))?;
                let result = self.terms.substitute(term, variable, value, &mut HashMap::new())?;
                amounts.extend(
                    self.terms.value(result).flatten().and_then(|value| small(value.times(weight).ok()?)),
                );
            }
            if amounts.len() != values.len() || values.len() > Digits::MAX.into() {
                return Ok(None);
            }
            plain.extend(
                small(weight).filter(|_| term == variable && self.is_cell(slot)).map(|weight| (slot, weight)),
            );
            mapped.push((slot, amounts));
        }
        if signs == Signs::EQUAL && plain.len() == mapped.len() {
            return Ok(Some(Part::Sum(plain, total)));
        }
        let gap = i64::from(!signs.has(Ordering::Equal));
        let low = if signs.has(Ordering::Less) { least } else { gap };
        let high = if signs.has(Ordering::Greater) { most } else { -gap };
        Ok(Some(Part::Linear(mapped, total + low..=total + high)))
    }

    /// The values of a term of several variables, if they are integers that fit one domain of the solver.
    fn small_domain(&mut self, term: Term) -> Result<Option<Vec<i64>>> {
        let properties = self.terms.properties(term);
        let range = properties.range.filter(|(low, high)| {
            properties.is_whole && !properties.may_be_absent && high - low < Digits::MAX.into()
        });
        Ok(match range {
            Some((low, high)) if self.terms.variables(term)?.len() > 1 => Some((low..=high).collect()),
            _ => None,
        })
    }

    /// The operands that are not constant.
    fn live_operands(&self, term: Term) -> Vec<Term> {
        self.terms.node(term).operands().filter(|&operand| self.terms.value(operand).is_none()).collect()
    }

    /// Whether [`Self::with_auxiliaries`] would change the term.
    fn can_split(&mut self, term: Term) -> Result<bool> {
        let operands = self.live_operands(term);
        self.terms.spend(operands.len())?;
        for &operand in &operands {
            if self.auxiliary_domain(&operands, operand)?.is_some() || self.can_split(operand)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The domain of an auxiliary variable for `operand`, if one would help. It would not for a lone operand, or
    /// for one of two where either is a plain variable. The latter is also the form of an auxiliary's own
    /// definition, so splitting ends.
    fn auxiliary_domain(&mut self, operands: &[Term], operand: Term) -> Result<Option<Vec<i64>>> {
        let is_variable = |&other: &Term| matches!(*self.terms.node(other), Node::Variable { .. });
        if operands.len() < 2 || operands.len() == 2 && operands.iter().any(is_variable) {
            return Ok(None);
        }
        self.small_domain(operand)
    }

    /// Tseitin's transformation: the outermost small operands become variables, each defined by a constraint.
    fn with_auxiliaries(&mut self, term: Term) -> Result<Term> {
        let (node, live) = (self.terms.node(term), self.live_operands(term));
        let mut operands = Vec::new();
        for operand in node.operands() {
            operands.push(match self.auxiliary_domain(&live, operand)? {
                Some(values) => self.auxiliary(operand, &values)?,
                None => self.with_auxiliaries(operand)?,
            });
        }
        self.terms.rebuild(&node, operands)
    }

    fn auxiliary(&mut self, term: Term, values: &[i64]) -> Result<Term> {
        if let Some(&variable) = self.auxiliaries.get(&term) {
            return Ok(variable);
        }
        let variable = self.terms.variable(self.slots.len(), values)?;
        self.slots.push(Slot::Auxiliary(values.len() as u8));
        self.auxiliaries.insert(term, variable);
        let definition = self.terms.compare(term, Signs::EQUAL, variable)?;
        self.constrain(definition).map(|()| variable)
    }
}
