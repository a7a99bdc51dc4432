//! Reads an expression's text by precedence climbing. Every error names its column.

use super::{
    number::Number,
    syntax::{Builtin, Expr, Function, Kind, Level, Operator, fault_at},
};
use crate::{
    error::{Error, Result},
    grid::Cell,
    json::reading::quoted,
};

/// The most characters, both as written and in canonical spelling.
const MAX_LENGTH: usize = 20_000;
/// How deep the parser may go. A bracket takes two levels, and a `let`, an index or a prefix one.
const MAX_NESTING: usize = 128;

const KEYWORDS: [&str; 13] =
    ["let", "if", "then", "else", "and", "or", "not", "in", "for", "div", "mod", "true", "false"];
const LONG_SIGNS: [&str; 8] = ["==", "!=", "<=", ">=", "=>", "**", "??", ".."];
const SHORT_SIGNS: &str = "+-*/<>=()[]{},;";

/// A parsed expression. Two are equal if their canonical spellings are.
#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub root: Expr,
    /// The canonical spelling.
    pub text: String,
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Expression {}

impl Expression {
    pub fn parse(text: &str) -> Result<Self> {
        let check_length = |text: &str| match text.chars().count() {
            ..=MAX_LENGTH => Ok(()),
            length => Err(Error::unsupported(format!(
                "{length} characters are past the limit of {MAX_LENGTH} for an expression"
            ))),
        };
        check_length(text)?;
        let mut parser = Parser { tokens: tokens(text)?, at: 0, depth: 0 };
        let root = parser.expression()?;
        if !parser.peek(0).is_empty() {
            return Err(parser.unexpected("an operator or the end"));
        }
        let text = root.to_string();
        check_length(&text).map(|()| Self { root, text })
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(is_name_character)
        && !KEYWORDS.contains(&text)
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Checks a name under a rule's `cells`.
pub(crate) fn check_list_name(name: &str) -> Result<()> {
    if is_name(name) {
        return Ok(());
    }
    Err(Error::invalid(format!("{} cannot be a name", quoted(name)))
        .with_fix("use letters, digits and _, with no digit first, and no keyword"))
}

/// Checks the name of an unknown or a layer.
pub(crate) fn check_declared_name(name: &str) -> Result<()> {
    if Builtin::named(name).is_some() || name.parse::<Cell>().is_ok() {
        return Err(Error::invalid(format!("{name} already names a cell or a function"))
            .with_fix("choose another name"));
    }
    check_list_name(name)
}

/// Each with its column. The last is empty, and stands for the end.
fn tokens(text: &str) -> Result<Vec<(usize, &str)>> {
    let (mut tokens, mut rest, mut column) = (Vec::new(), text, 1);
    while let Some(first) = rest.chars().next() {
        let run = |goes_on: fn(char) -> bool| rest.find(|next| !goes_on(next)).unwrap_or(rest.len());
        let length = match first {
            _ if first.is_whitespace() => first.len_utf8(),
            '0'..='9' => run(|next| next.is_ascii_digit()),
            _ if is_name_character(first) => run(is_name_character),
            _ if LONG_SIGNS.iter().any(|sign| rest.starts_with(sign)) => 2,
            _ if SHORT_SIGNS.contains(first) => 1,
            _ => return Err(stray(first, column)),
        };
        let token;
        (token, rest) = rest.split_at(length);
        tokens.extend((!first.is_whitespace()).then_some((column, token)));
        column += token.chars().count();
    }
    tokens.push((column, ""));
    Ok(tokens)
}

fn stray(character: char, column: usize) -> Error {
    let error = fault_at(column, format_args!("{character:?} has no meaning in an expression"));
    let meant = match character {
        '&' => "and",
        '|' => "or",
        '!' => "not",
        '%' => "mod",
        '^' => "**",
        '×' => "*",
        '−' | '–' => "-",
        '≠' => "!=",
        '≤' => "<=",
        '≥' => ">=",
        '.' => "a fraction such as 1 / 2",
        _ => return error,
    };
    error.with_fix(format!("write {meant}"))
}

struct Parser<'a> {
    tokens: Vec<(usize, &'a str)>,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.at + ahead).map_or("", |token| token.1)
    }

    fn column(&self) -> usize {
        self.tokens[self.at].0
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek(0) == token;
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&quoted(token))) }
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let found = if self.peek(0).is_empty() { "the end".into() } else { quoted(self.peek(0)) };
        let error = fault_at(self.column(), format_args!("expected {wanted}, found {found}"));
        if self.peek(0) == "=" { error.with_fix("compare with ==") } else { error }
    }

    fn name(&mut self) -> Result<String> {
        let name = self.peek(0);
        if is_name(name) && self.eat(name) { Ok(name.into()) } else { Err(self.unexpected("a name")) }
    }

    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth <= MAX_NESTING {
            return Ok(());
        }
        Err(Error::unsupported(format!(
            "column {}: the nesting is past the limit of {MAX_NESTING} levels",
            self.column()
        )))
    }

    /// Reads one level deeper, and gives the result the column where it starts.
    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Kind>) -> Result<Expr> {
        let (column, depth) = (self.column(), self.depth);
        self.descend()?;
        let kind = read(self)?;
        self.depth = depth;
        Ok(Expr { column, kind })
    }

    fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            if parser.eat("let") {
                parser.binding()
            } else if parser.eat("if") {
                let condition = parser.expression()?;
                let then = parser.expect("then").and_then(|()| parser.expression())?;
                let otherwise = parser.expect("else").and_then(|()| parser.expression())?;
                Ok(Kind::If(Box::new([condition, then, otherwise])))
            } else if parser.is_at_lambda() {
                parser.function(None, "=>").map(Kind::Lambda)
            } else {
                Ok(parser.operand(Level::Default)?.kind)
            }
        })
    }

    /// What follows `let`, or a comma between its bindings.
    fn binding(&mut self) -> Result<Kind> {
        let name = self.name()?;
        if self.peek(0) == "(" {
            let function = self.function(Some(name), "=")?;
            self.expect(";")?;
            return Ok(Kind::LetFunction(function, Box::new(self.expression()?)));
        }
        self.expect("=")?;
        let value = self.expression()?;
        let rest = if self.eat(",") {
            self.nested(Self::binding)
        } else {
            self.expect(";").and_then(|()| self.expression())
        };
        Ok(Kind::Let(name, Box::new([value, rest?])))
    }

    fn is_at_lambda(&self) -> bool {
        if self.peek(0) != "(" {
            return self.peek(1) == "=>";
        }
        let end = 1 + (1..).take_while(|&ahead| self.peek(ahead) == "," || is_name(self.peek(ahead))).count();
        [self.peek(end), self.peek(end + 1)] == [")", "=>"]
    }

    fn function(&mut self, name: Option<String>, sign: &str) -> Result<Box<Function>> {
        let is_bracketed = self.eat("(");
        let mut parameters = vec![self.name()?];
        while is_bracketed && self.eat(",") {
            let (column, parameter) = (self.column(), self.name()?);
            if parameters.contains(&parameter) {
                return Err(fault_at(column, format_args!("two arguments are named {parameter}")));
            }
            parameters.push(parameter);
        }
        if is_bracketed {
            self.expect(")")?;
        }
        self.expect(sign)?;
        Ok(Box::new(Function { name, parameters, body: self.expression()? }))
    }

    fn operator(&self) -> Option<Operator> {
        if [self.peek(0), self.peek(1)] == ["not", "in"] {
            Some(Operator::NotIn)
        } else {
            Operator::named(self.peek(0))
        }
    }

    /// An expression whose operators bind at least as tightly as `least`.
    fn operand(&mut self, least: Level) -> Result<Expr> {
        self.nested(|parser| {
            let column = parser.column();
            let mut left = if least <= Level::Not && parser.eat("not") {
                Kind::Not(Box::new(parser.operand(Level::Not)?))
            } else if parser.eat("-") {
                Kind::Negate(Box::new(parser.operand(Level::Negation)?))
            } else {
                parser.indexed()?
            };
            while let Some(operator) = parser.operator().filter(|operator| operator.levels().0 >= least) {
                parser.at += 1 + usize::from(operator == Operator::NotIn);
                let (level, right_level) = operator.levels();
                let link = (operator, parser.operand(right_level)?);
                if level == Level::Comparison
                    && parser.operator().is_some_and(|next| next.levels().0 == level)
                {
                    return Err(fault_at(parser.column(), "comparisons do not chain")
                        .with_fix("join them with \"and\""));
                }
                let may_go_on = level != Level::Comparison && level != Level::Power;
                match &mut left {
                    Kind::Chain(_, links) if may_go_on && links[0].0.levels().0 == level => links.push(link),
                    _ => left = Kind::Chain(Box::new(Expr { column, kind: left }), vec![link]),
                }
            }
            Ok(left)
        })
    }

    fn indexed(&mut self) -> Result<Kind> {
        let (column, depth) = (self.column(), self.depth);
        let mut kind = self.atom()?;
        while self.eat("[") {
            self.descend()?;
            let (list, index) = (Expr { column, kind }, self.expression()?);
            kind = match self.eat("..") {
                true => Kind::Slice(Box::new([list, index, self.expression()?])),
                false => Kind::Index(Box::new([list, index])),
            };
            self.expect("]")?;
        }
        self.depth = depth;
        Ok(kind)
    }

    fn atom(&mut self) -> Result<Kind> {
        let (column, token) = self.tokens[self.at];
        if is_name(token) {
            self.at += 1;
            if !self.eat("(") {
                return Ok(Kind::Name(token.into()));
            }
            let column = self.column();
            let arguments = match self.list(")")? {
                Kind::List(arguments) => arguments,
                kind => vec![Expr { column, kind }],
            };
            return Ok(Kind::Call(token.into(), arguments));
        }
        if token.starts_with(|first: char| first.is_ascii_digit()) {
            self.at += 1;
            let integer = token.parse().ok().filter(|&integer| integer <= Number::LIMIT);
            let too_large =
                || Error::unsupported(format!("column {column}: the number is past the limit of 10^18"));
            return integer.map(Kind::Integer).ok_or_else(too_large);
        }
        if self.eat("true") || self.eat("false") {
            Ok(Kind::Truth(token == "true"))
        } else if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")").map(|()| inner.kind)
        } else if self.eat("[") {
            self.list("]")
        } else if self.eat("{") {
            self.set()
        } else if matches!(token, "let" | "if" | "not") {
            Err(self
                .unexpected("a value")
                .with_fix(format!("put the \"{token}\" and what follows it in brackets")))
        } else {
            Err(self.unexpected("a value"))
        }
    }

    /// Items or a loop, up to and including `close`.
    fn list(&mut self, close: &str) -> Result<Kind> {
        if self.eat(close) {
            return Ok(Kind::List(Vec::new()));
        }
        let first = self.expression()?;
        if !self.eat("for") {
            return self.items_after(first, close).map(Kind::List);
        }
        let name = self.name()?;
        self.expect("in")?;
        let source = Box::new(self.operand(Level::Or)?);
        let filter = self.eat("if").then(|| self.operand(Level::Or).map(Box::new)).transpose()?;
        self.expect(close).map(|()| Kind::Loop { item: Box::new(first), name, source, filter })
    }

    fn set(&mut self) -> Result<Kind> {
        if self.eat("}") {
            return Ok(Kind::Set(Vec::new()));
        }
        let first = self.expression()?;
        if !self.eat("..") {
            return self.items_after(first, "}").map(Kind::Set);
        }
        let last = self.expression()?;
        self.expect("}").map(|()| Kind::Range(Box::new([first, last])))
    }

    fn items_after(&mut self, first: Expr, close: &str) -> Result<Vec<Expr>> {
        let mut items = vec![first];
        while self.eat(",") {
            items.push(self.expression()?);
        }
        self.expect(close).map(|()| items)
    }
}
