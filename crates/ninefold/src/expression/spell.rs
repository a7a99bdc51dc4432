//! The pretty-printer, which gives the canonical spelling: one space around each binary operator, the fewest
//! brackets, and a `let` for each binding.

use std::fmt::{Display, Formatter, Result};

use super::syntax::{Expr, Kind, Level, Operator};

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.kind {
            Kind::Integer(integer) => integer.fmt(f),
            Kind::Truth(truth) => truth.fmt(f),
            Kind::Name(name) => name.fmt(f),
            Kind::Let(name, parts) => write!(f, "let {name} = {}; {}", parts[0], parts[1]),
            Kind::LetFunction(function, rest) => {
                let name = function.name.as_deref().unwrap_or_default();
                write!(f, "let {name}({}) = {}; {rest}", function.parameters.join(", "), function.body)
            }
            Kind::Lambda(function) => match &function.parameters[..] {
                [only] => write!(f, "{only} => {}", function.body),
                several => write!(f, "({}) => {}", several.join(", "), function.body),
            },
            Kind::If(parts) => write!(f, "if {} then {} else {}", parts[0], parts[1], parts[2]),
            Kind::Chain(first, links) => {
                let least = match links[0].0.levels().0 {
                    Level::Comparison => Level::Sum,
                    Level::Power => Level::Atom,
                    level => level,
                };
                Operand(first, least).fmt(f)?;
                links.iter().try_for_each(|&(operator, ref right)| {
                    write!(
                        f,
                        " {} {}",
                        Operator::NAMES[operator as usize],
                        Operand(right, operator.levels().1)
                    )
                })
            }
            Kind::Not(inner) => write!(f, "not {}", Operand(inner, Level::Not)),
            Kind::Negate(inner) => write!(f, "-{}", Operand(inner, Level::Negation)),
            Kind::Call(name, arguments) => match &arguments[..] {
                [only @ Expr { kind: Kind::Loop { .. }, .. }] => {
                    let bracketed = only.to_string();
                    write!(f, "{name}({})", &bracketed[1..bracketed.len() - 1])
                }
                _ => write!(f, "{name}({})", listed(arguments)),
            },
            Kind::Index(parts) => write!(f, "{}[{}]", Operand(&parts[0], Level::Atom), parts[1]),
            Kind::Slice(parts) => {
                write!(f, "{}[{}..{}]", Operand(&parts[0], Level::Atom), parts[1], parts[2])
            }
            Kind::List(items) => write!(f, "[{}]", listed(items)),
            Kind::Set(items) => write!(f, "{{{}}}", listed(items)),
            Kind::Range(ends) => write!(f, "{{{}..{}}}", ends[0], ends[1]),
            Kind::Loop { item, name, source, filter } => {
                write!(f, "[{item} for {name} in {}", Operand(source, Level::Or))?;
                filter.iter().try_for_each(|filter| write!(f, " if {}", Operand(filter, Level::Or)))?;
                f.write_str("]")
            }
        }
    }
}

fn listed(items: &[Expr]) -> String {
    items.iter().map(Expr::to_string).collect::<Vec<_>>().join(", ")
}

/// An expression that is bracketed if it binds less tightly than the level.
struct Operand<'a>(&'a Expr, Level);

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let level = match &self.0.kind {
            Kind::Let(..) | Kind::LetFunction(..) | Kind::Lambda(_) | Kind::If(_) => Level::Loose,
            Kind::Chain(_, links) => links[0].0.levels().0,
            Kind::Not(_) => Level::Not,
            Kind::Negate(_) => Level::Negation,
            _ => Level::Atom,
        };
        if level < self.1 { write!(f, "({})", self.0) } else { self.0.fmt(f) }
    }
}
