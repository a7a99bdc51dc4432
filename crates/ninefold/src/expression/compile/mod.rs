//! Compiles an expression to constraints. Each instance is evaluated symbolically to one term, which is decomposed
//! into small tables, linear constraints, all-different and, for the rest, layered automata.

mod diagram;
mod node;
mod parts;
mod terms;
mod unfold;
mod value;

use std::{collections::HashMap, sync::Arc};

pub(crate) use parts::{Part, Slot};

use self::{node::Term, parts::Splitter, terms::Terms, unfold::Unfolder, value::Scope};
use super::{
    instance::{Argument, Instance},
    parse::Expression,
};
use crate::{
    error::{Error, Result},
    grid::{Board, Cell, DigitRange, Variable},
    json::Context,
};

/// The most auxiliary variables in one puzzle.
const MAX_AUXILIARIES: usize = 2048;
/// The steps charged for each instance, so that the limit on work also bounds their memory. Set by hand.
const INSTANCE_STEPS: usize = 100;

/// The constraints of one instance.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Compiled {
    pub slots: Vec<Slot>,
    /// Instances that differ only in their variables share these.
    pub parts: Arc<[Part]>,
    /// What it counts toward the limit on a model's size.
    pub size: usize,
}

impl Compiled {
    /// The cells whose digits or layers it reads.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.slots
            .iter()
            .filter_map(|slot| if let Slot::Named(variable) = slot { variable.cell() } else { None })
    }
}

/// The parts of a condition, the auxiliary slots that they add, and their size.
type Decomposition = (Arc<[Part]>, Vec<Slot>, usize);

pub(super) struct Compiler<'a> {
    expression: &'a Expression,
    names: &'a [(String, Argument)],
    digits: DigitRange,
    context: &'a Context,
    terms: Terms,
    /// A cache, keyed by the condition and by which of its slots are cells.
    decompositions: HashMap<(Term, Vec<bool>), Decomposition>,
}

impl<'a> Compiler<'a> {
    pub fn new(
        expression: &'a Expression,
        names: &'a [(String, Argument)],
        board: &Board,
        context: &'a Context,
    ) -> Result<Self> {
        let mut terms = Terms::new(context.work.get())?;
        // A definition's text is parsed and kept once for each use.
        terms.spend(16 * expression.text.len())?;
        context.work.set(terms.work);
        Ok(Self { expression, names, digits: board.range(), context, terms, decompositions: HashMap::new() })
    }

    pub fn compile(&mut self, instance: &Instance) -> Result<Compiled> {
        self.terms.start_stage();
        self.terms.spend(INSTANCE_STEPS)?;
        let (root, mut unfolder) =
            (&self.expression.root, Unfolder::new(&mut self.terms, self.context, self.digits));
        let is_rebound = |name: &String| instance.each.as_ref().is_some_and(|each| each.0 == *name);
        let mut names = Vec::new();
        for (name, argument) in self.names.iter().filter(|entry| !is_rebound(&entry.0)).chain(&instance.each)
        {
            names.push((name.as_str(), unfolder.argument(argument)?));
        }
        let mut value = unfolder.evaluate(root, &Scope::default().with(names))?;
        if !instance.arguments.is_empty() {
            let arguments = instance
                .arguments
                .iter()
                .map(|argument| unfolder.argument(argument))
                .collect::<Result<_>>()?;
            value = unfolder.call(&value, arguments, root)?;
        }
        let condition = unfolder.condition(&value, root)?;
        let (mut slots, cliques) = (unfolder.slots, unfolder.cliques);
        let key =
            (condition, slots.iter().map(|slot| matches!(slot, Slot::Named(Variable::Cell(_)))).collect());
        if !self.decompositions.contains_key(&key) {
            let mut all = slots.clone();
            let mut splitter = Splitter {
                terms: &mut self.terms,
                slots: &mut all,
                parts: Vec::new(),
                auxiliaries: HashMap::new(),
                size: 0,
            };
            splitter.require(condition, &cliques)?;
            let (parts, size) = (splitter.parts.into(), splitter.size);
            self.decompositions.insert(key.clone(), (parts, all.split_off(slots.len()), size));
        }
        let (parts, auxiliaries, size) = &self.decompositions[&key];
        slots.extend_from_slice(auxiliaries);
        self.context.work.set(self.terms.work);
        self.context.auxiliaries.update(|count| count + auxiliaries.len());
        if self.context.auxiliaries.get() > MAX_AUXILIARIES {
            return Err(Error::unsupported(format!(
                "the expressions need more than the limit of {MAX_AUXILIARIES} auxiliary variables"
            )));
        }
        Ok(Compiled { slots, parts: Arc::clone(parts), size: *size })
    }
}
