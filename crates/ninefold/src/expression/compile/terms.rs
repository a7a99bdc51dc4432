//! Arithmetic on variables, as a hash-consed graph. Terms are simplified as they are made, so that equal residual
//! expressions are mostly one term. A condition is a term that is 0 or 1.

use std::{collections::HashMap, rc::Rc};

use super::node::{Node, Op, Properties, Signs, Term};
use crate::{
    deadline::{self, STEPS_PER_LOOK},
    error::{Error, Result},
    expression::number::Number,
};

/// The most steps for all the expressions of one puzzle. A step is about one operand visited or made.
const MAX_WORK: u64 = 40_000_000;
/// The most steps for one stage: unfolding one instance, or making one automaton.
const MAX_STAGE_WORK: u64 = 4_000_000;
/// The most terms at one time, and the most operands that they have. They bound the memory.
const MAX_TERMS: usize = 250_000;
const MAX_OPERANDS: usize = 2_000_000;
/// Substitution recurses this deep.
const MAX_DEPTH: u16 = 500;

pub(super) const ABSENT: Term = Term(0);
pub(super) const FALSE: Term = Term(1);
pub(super) const TRUE: Term = Term(2);

pub(super) struct Terms {
    nodes: Vec<(Rc<Node>, Properties)>,
    known: HashMap<Rc<Node>, Term>,
    operands: usize,
    /// The values of variables and the members of constant sets, each rising.
    sets: Vec<Rc<[Number]>>,
    set_indexes: HashMap<Rc<[Number]>, u32>,
    pub work: u64,
    stage_end: u64,
}

fn too_large(what: String) -> Error {
    Error::unsupported(format!("compiling the expression goes past the limit of {what}"))
        .with_fix("split it into smaller rules, or name a part of it with an unknown")
}

impl Terms {
    /// `work` is what the puzzle's earlier expressions took.
    pub fn new(work: u64) -> Result<Self> {
        let (nodes, known, sets, set_indexes) = Default::default();
        let mut terms = Self { nodes, known, operands: 0, sets, set_indexes, work, stage_end: 0 };
        terms.start_stage();
        for constant in [None, Some(Number::ZERO), Some(Number::ONE)] {
            terms.constant(constant)?;
        }
        Ok(terms)
    }

    pub fn start_stage(&mut self) {
        self.stage_end = self.work + MAX_STAGE_WORK;
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        let looks = self.work / STEPS_PER_LOOK;
        self.work += steps as u64;
        if self.work / STEPS_PER_LOOK > looks {
            deadline::spend(STEPS_PER_LOOK)?;
        }
        if self.work > MAX_WORK {
            Err(too_large(format!("{MAX_WORK} steps for one puzzle")))
        } else if self.work > self.stage_end {
            Err(too_large(format!("{MAX_STAGE_WORK} steps for one condition")))
        } else {
            Ok(())
        }
    }

    /// Runs `run`, and then discards the terms that it made. Its result must not be used to look them up.
    pub fn scratch<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let (count, operands) = (self.nodes.len(), self.operands);
        let result = run(self);
        for (node, _) in self.nodes.drain(count..) {
            self.known.remove(&node);
        }
        self.operands = operands;
        result
    }

    pub fn node(&self, term: Term) -> Rc<Node> {
        Rc::clone(&self.nodes[term.0 as usize].0)
    }

    pub fn properties(&self, term: Term) -> Properties {
        self.nodes[term.0 as usize].1
    }

    /// `Some(None)` is absent.
    pub fn value(&self, term: Term) -> Option<Option<Number>> {
        if let Node::Constant(value) = *self.nodes[term.0 as usize].0 { Some(value) } else { None }
    }

    pub fn set(&self, index: u32) -> Rc<[Number]> {
        Rc::clone(&self.sets[index as usize])
    }

    pub fn index_of_set(&mut self, mut members: Vec<Number>) -> Result<u32> {
        self.spend(members.len())?;
        members.sort_unstable();
        members.dedup();
        Ok(*self.set_indexes.entry(members.into()).or_insert_with_key(|members| {
            self.operands += members.len();
            self.sets.push(Rc::clone(members));
            self.sets.len() as u32 - 1
        }))
    }

    fn intern(&mut self, node: Node) -> Result<Term> {
        let operands = node.operands().count();
        self.spend(2 + operands)?;
        if let Some(&term) = self.known.get(&node) {
            return Ok(term);
        }
        let properties = Properties::of(&node, |term| self.properties(term), &self.sets);
        self.operands += operands;
        if properties.depth > MAX_DEPTH {
            return Err(too_large(format!("{MAX_DEPTH} nested operations")));
        }
        if self.nodes.len() >= MAX_TERMS || self.operands > MAX_OPERANDS {
            return Err(too_large(format!("{MAX_TERMS} terms or {MAX_OPERANDS} operands")));
        }
        if let Some((low, high)) =
            properties.range.filter(|_| !properties.may_be_absent && !matches!(node, Node::Constant(_)))
            && low == high
        {
            return self.whole(low);
        }
        let (term, node) = (Term(self.nodes.len() as u32), Rc::new(node));
        self.known.insert(Rc::clone(&node), term);
        self.nodes.push((node, properties));
        Ok(term)
    }

    pub fn constant(&mut self, value: Option<Number>) -> Result<Term> {
        self.intern(Node::Constant(value))
    }

    pub fn whole(&mut self, value: i64) -> Result<Term> {
        self.constant(Some(Number::whole(value)))
    }

    pub fn variable(&mut self, slot: usize, values: &[i64]) -> Result<Term> {
        let values = self.index_of_set(values.iter().copied().map(Number::whole).collect())?;
        self.intern(Node::Variable { slot: slot as u32, values })
    }

    /// A linear form, kept flat and sorted.
    pub fn sum(
        &mut self,
        mut constant: Number,
        weighted: impl IntoIterator<Item = (Term, Number)>,
    ) -> Result<Term> {
        let mut flat = Vec::new();
        for (term, weight) in weighted {
            match &*self.node(term) {
                Node::Constant(None) => return Ok(ABSENT),
                Node::Constant(Some(value)) => constant = constant.plus(value.times(weight)?)?,
                Node::Sum(offset, inner) => {
                    self.spend(inner.len())?;
                    constant = constant.plus(offset.times(weight)?)?;
                    for &(term, factor) in inner {
                        flat.push((term, factor.times(weight)?));
                    }
                }
                _ => flat.push((term, weight)),
            }
        }
        flat.sort_by_key(|&(term, _)| term);
        let mut merged = Vec::with_capacity(flat.len());
        for run in flat.chunk_by(|a, b| a.0 == b.0) {
            let weight = run.iter().try_fold(Number::ZERO, |sum, entry| sum.plus(entry.1))?;
            // Zero times absent is absent.
            if weight != Number::ZERO || self.properties(run[0].0).may_be_absent {
                merged.push((run[0].0, weight));
            }
        }
        match merged[..] {
            [] => self.constant(Some(constant)),
            [(only, Number::ONE)] if constant == Number::ZERO => Ok(only),
            _ => self.intern(Node::Sum(constant, merged.into())),
        }
    }

    pub fn total(&mut self, terms: impl IntoIterator<Item = Term>) -> Result<Term> {
        self.sum(Number::ZERO, terms.into_iter().map(|term| (term, Number::ONE)))
    }

    pub fn minus(&mut self, left: Term, right: Term) -> Result<Term> {
        self.sum(Number::ZERO, [(left, Number::ONE), (right, Number::whole(-1))])
    }

    /// Whether `left - right` has one of these signs.
    pub fn compare(&mut self, left: Term, signs: Signs, right: Term) -> Result<Term> {
        let difference = self.minus(left, right)?;
        self.apply(Op::Test(signs), vec![difference])
    }

    pub fn not(&mut self, condition: Term) -> Result<Term> {
        match &*self.node(condition) {
            Node::Apply(Op::Test(signs), inner) if !self.properties(inner[0]).may_be_absent => {
                self.apply(Op::Test(signs.others()), inner.to_vec())
            }
            _ => self.minus(TRUE, condition),
        }
    }

    pub fn all(&mut self, conditions: impl IntoIterator<Item = Term>) -> Result<Term> {
        self.apply(Op::Least, conditions.into_iter().chain([TRUE]).collect())
    }

    pub fn any(&mut self, conditions: impl IntoIterator<Item = Term>) -> Result<Term> {
        self.apply(Op::Most, conditions.into_iter().chain([FALSE]).collect())
    }

    pub fn choose(&mut self, condition: Term, then: Term, otherwise: Term) -> Result<Term> {
        self.apply(Op::If, vec![condition, then, otherwise])
    }

    pub fn apply(&mut self, op: Op, mut operands: Vec<Term>) -> Result<Term> {
        self.spend(operands.len())?;
        match (op, &operands[..]) {
            (Op::If, &[TRUE, chosen, _] | &[FALSE, _, chosen]) => return Ok(chosen),
            (Op::If, &[_, then, otherwise]) if then == otherwise => return Ok(then),
            (Op::If, &[condition, TRUE, FALSE]) => return Ok(condition),
            (Op::If, _) => return self.intern(Node::Apply(op, operands.into())),
            (Op::Least | Op::Most, _) => return self.extreme(op, &operands),
            (Op::Rank(_), _) => {
                operands.retain(|&operand| operand != ABSENT);
                operands.sort_unstable();
            }
            _ if operands.contains(&ABSENT) => return Ok(if op.is_condition() { FALSE } else { ABSENT }),
            (Op::Product, _) => return self.product(&operands),
            (Op::Floor, &[only]) if self.properties(only).is_whole => return Ok(only),
            (Op::Modulo, &[dividend, divisor]) => {
                // Reduces the constant, so that running totals with the same remainder become one state of an
                // automaton.
                if let (Node::Sum(offset, inner), Some(Some(divisor))) =
                    (&*self.node(dividend), self.value(divisor))
                    && let Some(rest) = offset.modulo(divisor)?
                {
                    operands[0] = self.sum(rest, inner.iter().copied())?;
                }
            }
            _ => {}
        }
        let values: Option<Vec<Number>> =
            operands.iter().map(|&operand| self.value(operand).flatten()).collect();
        let Some(values) = values else { return self.intern(Node::Apply(op, operands.into())) };
        self.spend(if op == Op::Prime { 50 } else { 0 })?;
        let value = op.on_constants(values, &self.sets)?;
        self.constant(value)
    }

    /// The operands, with nested uses of the same associative operation flattened, and sorted.
    fn flattened(&mut self, op: Op, operands: &[Term]) -> Result<Vec<Term>> {
        let mut flat = Vec::with_capacity(operands.len());
        for &operand in operands {
            match &*self.node(operand) {
                Node::Apply(inner_op, inner) if *inner_op == op => {
                    self.spend(inner.len())?;
                    flat.extend(inner);
                }
                _ => flat.push(operand),
            }
        }
        flat.sort_unstable();
        Ok(flat)
    }

    fn product(&mut self, operands: &[Term]) -> Result<Term> {
        let (mut scale, mut factors) = (Number::ONE, Vec::new());
        for &operand in operands {
            match &*self.node(operand) {
                Node::Constant(Some(value)) => scale = scale.times(*value)?,
                Node::Sum(Number::ZERO, only) if only.len() == 1 => {
                    scale = scale.times(only[0].1)?;
                    factors.push(only[0].0);
                }
                _ => factors.push(operand),
            }
        }
        let factors = self.flattened(Op::Product, &factors)?;
        let unscaled = match factors[..] {
            [] => TRUE,
            [only] => only,
            _ => self.intern(Node::Apply(Op::Product, factors.into()))?,
        };
        self.sum(Number::ZERO, [(unscaled, scale)])
    }

    /// A minimum or a maximum, without the operands that another's range dominates.
    fn extreme(&mut self, op: Op, operands: &[Term]) -> Result<Term> {
        let mut flat = self.flattened(op, operands)?;
        flat.dedup();
        let constants = flat.iter().filter_map(|&operand| self.value(operand).flatten());
        let best = if op == Op::Least { constants.min() } else { constants.max() };
        flat.retain(|&operand| self.value(operand).is_none_or(|value| value.is_some() && value == best));
        // An operand's worst and best bound, negated for a maximum so that less is always better.
        let ends = |operand| {
            self.properties(operand)
                .range
                .map(|(low, high)| if op == Op::Least { (high, low) } else { (-low, -high) })
        };
        let sure = flat.iter().filter(|&&operand| !self.properties(operand).may_be_absent);
        if let Some(((bar, _), keeper)) = sure.filter_map(|&operand| Some((ends(operand)?, operand))).min() {
            flat.retain(|&operand| operand == keeper || ends(operand).is_none_or(|(_, best)| best < bar));
        }
        match flat[..] {
            [] => Ok(ABSENT),
            [only] => Ok(only),
            _ => self.intern(Node::Apply(op, flat.into())),
        }
    }

    /// The same operation on other operands.
    pub fn rebuild(&mut self, node: &Node, operands: Vec<Term>) -> Result<Term> {
        match node {
            Node::Sum(constant, weighted) => {
                self.spend(operands.len())?;
                self.sum(*constant, operands.into_iter().zip(weighted.iter().map(|entry| entry.1)))
            }
            Node::Apply(op, _) => self.apply(*op, operands),
            Node::Constant(_) | Node::Variable { .. } => self.intern(node.clone()),
        }
    }

    /// Partial evaluation: `term` with `value` for `variable`. `done` is the memo for that one substitution.
    pub fn substitute(
        &mut self,
        term: Term,
        variable: Term,
        value: Term,
        done: &mut HashMap<Term, Term>,
    ) -> Result<Term> {
        if term == variable {
            return Ok(value);
        }
        if self.properties(term).slots & self.properties(variable).slots == 0 {
            return Ok(term);
        }
        if let Some(&result) = done.get(&term) {
            return Ok(result);
        }
        let node = self.node(term);
        let mut operands = Vec::new();
        for operand in node.operands() {
            // A branch that is not taken may overflow.
            let is_skipped = matches!((&*node, &operands[..]), (Node::Apply(Op::If, _), [FALSE] | [TRUE, _]));
            operands.push(if is_skipped { ABSENT } else { self.substitute(operand, variable, value, done)? });
        }
        let result = self.rebuild(&node, operands)?;
        done.insert(term, result);
        Ok(result)
    }

    /// Its variables, depth first. That order keeps those of one subterm adjacent, which keeps decision diagrams
    /// narrow. So does a start with the hub, if there is one that most others are set against.
    pub fn variables(&mut self, term: Term) -> Result<Vec<Term>> {
        let (mut found, mut uses, mut stack) = (Vec::new(), HashMap::<Term, usize>::new(), vec![term]);
        while let Some(next) = stack.pop() {
            self.spend(1)?;
            if *uses.entry(next).and_modify(|uses| *uses += 1).or_insert(1) == 1 {
                let node = self.node(next);
                found.extend(matches!(*node, Node::Variable { .. }).then_some(next));
                stack.extend(node.operands().rev());
            }
        }
        let most = found.iter().map(|variable| uses[variable]).max().unwrap_or(0);
        let hubs = Vec::from_iter((0..found.len()).filter(|&at| uses[&found[at]] == most));
        if let [hub] = hubs[..]
            && 2 * most >= found.len()
        {
            found[..=hub].rotate_right(1);
        }
        Ok(found)
    }

    /// The slot of a variable and its values.
    pub fn domain(&self, variable: Term) -> (usize, Rc<[Number]>) {
        let Node::Variable { slot, values } = *self.node(variable) else { unreachable!("it is a variable") };
        (slot as usize, self.set(values))
    }
}
