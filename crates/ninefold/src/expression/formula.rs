//! An expression with the places where it must hold, checked and compiled.

use std::sync::Arc;

use super::{
    compile::{Compiled, Compiler},
    instance::{Argument, Instance, Valuation},
    parse::Expression,
    syntax::Builtin,
    types::{Type, TypeChecker},
};
use crate::{
    error::Result,
    grid::{Board, Surroundings},
    json::Context,
};

/// It is compiled as it is read, so that a rule past the limits is refused with its file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Formula {
    pub expression: Expression,
    /// The names that every instance shares.
    pub names: Vec<(String, Argument)>,
    pub instances: Vec<(Instance, Compiled)>,
    pub surroundings: Arc<Surroundings>,
    called: Vec<Builtin>,
}

impl Formula {
    /// The expression is a function of `arity` arguments, or for 0 a condition.
    pub fn new(
        expression: Expression,
        names: Vec<(String, Argument)>,
        (arity, instances): (usize, impl Iterator<Item = Instance>),
        board: &Board,
        context: &Context,
    ) -> Result<Self> {
        let mut instances = instances.peekable();
        let each = instances.peek().and_then(|first| first.each.clone());
        let type_of = |name: &String, argument: &Argument| match argument {
            _ if each.as_ref().is_some_and(|each| each.0 == *name) => Type::Any,
            Argument::Cell(_) => Type::Cell,
            Argument::Valued(..) => Type::Number,
            Argument::List(_) => Type::List,
        };
        let types = names.iter().map(|(name, argument)| (name.as_str(), type_of(name, argument)));
        let mut checker =
            TypeChecker { board, surroundings: context, names: types.collect(), called: Vec::new() };
        checker.expect(&expression.root, if arity == 0 { Type::Condition } else { Type::Function(arity) })?;
        let called = checker.called;
        let mut compiler = Compiler::new(&expression, &names, board, context)?;
        let instances =
            instances.map(|instance| compiler.compile(&instance).map(|compiled| (instance, compiled)));
        let instances = instances.collect::<Result<_>>()?;
        drop(compiler);
        Ok(Self { expression, names, instances, surroundings: Arc::clone(&context.surroundings), called })
    }

    /// A built-in rule's condition, written in the expression language, with a single instance.
    pub fn stated(
        text: &str,
        names: Vec<(&str, Argument)>,
        board: &Board,
        context: &Context,
    ) -> Result<Self> {
        let names = names.into_iter().map(|(name, argument)| (name.to_owned(), argument)).collect();
        Self::new(Expression::parse(text)?, names, (0, std::iter::once(Instance::default())), board, context)
    }

    pub fn calls(&self, builtin: Builtin) -> bool {
        self.called.contains(&builtin)
    }
}

impl Valuation {
    /// Type-checks the expression, and returns the built-in functions that it calls.
    pub fn check(&self, board: &Board, surroundings: &Surroundings) -> Result<Vec<Builtin>> {
        let mut checker =
            TypeChecker { board, surroundings, names: vec![(&self.name, Type::Cell)], called: Vec::new() };
        checker.expect(&self.expression.root, Type::Number).map(|()| checker.called)
    }
}
