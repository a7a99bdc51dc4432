//! The whole library behind one function, JSON in and JSON out. The web app's server, its WebAssembly
//! module and other languages all speak it. `docs/api.md` lists the requests and their replies.
//!
//! It keeps no state: each request carries its puzzle.

mod drawing;
mod files;
mod judging;
mod kinds;
mod logic;
mod making;
mod request;
mod setting;
mod solving;
#[cfg(test)]
mod typescript;

use ninefold_solver::limits::Limits;
use request::{Members, Unparsed};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    deadline,
    error::{Error, ErrorKind, Result},
    puzzle::Puzzle,
};

struct Operation {
    /// The value of a request's `op`.
    name: &'static str,
    answer: fn(&Members, &mut Context) -> Result<Value>,
    #[cfg(test)]
    declare: fn(&mut typescript::Declarations) -> String,
}

/// Each operation is a function of its name, from its request's type and a [`Context`] to its reply's type.
macro_rules! operations {
    ($($module:ident::$name:ident,)*) => {
        &[$(Operation {
            name: stringify!($name),
            answer: |members, context| Ok(json!($module::$name(members.read()?, context)?)),
            #[cfg(test)]
            declare: |declarations| declarations.operation($module::$name),
        }),*]
    };
}

const OPERATIONS: &[Operation] = operations![
    files::read,
    files::convert,
    files::describe,
    files::fingerprint,
    drawing::draw,
    solving::solve,
    solving::count,
    solving::check,
    solving::analyze,
    logic::peers,
    logic::lit,
    logic::hint,
    logic::explain,
    logic::grade,
    logic::techniques,
    logic::example,
    logic::practice,
    judging::judge,
    making::generate,
    making::daily,
    making::variants,
    kinds::kinds,
    setting::attempt,
    setting::suggest,
    setting::patterns,
];

/// What is common to all operations, in the request and in the reply.
struct Context<'a> {
    members: &'a Members<'a>,
    limits: Limits,
    /// What is assumed, and what is unread, in the request's puzzle.
    assumed: Vec<String>,
    unread: Vec<String>,
}

impl Context<'_> {
    /// The request's `puzzle`: a document, or a string in any format.
    fn puzzle(&mut self, puzzle: &Unparsed<Puzzle>) -> Result<Puzzle> {
        let text = puzzle.text("puzzle")?;
        let puzzle: Puzzle = deadline::within(&self.limits, || text.parse())??;
        (self.assumed, self.unread) = (owned(puzzle.assumed()), owned(puzzle.unread()));
        Ok(if self.members.optional("as_read")? == Some(true) { puzzle.as_read() } else { puzzle })
    }
}

fn owned(list: Vec<&str>) -> Vec<String> {
    list.into_iter().map(str::to_owned).collect()
}

/// Answers one request with `{"ok": …}` or `{"error": …}`.
///
/// ```
/// let reply = ninefold::api::call(r#"{"op": "count", "puzzle": "1234............"}"#);
/// assert_eq!(reply, r#"{"ok":{"count":12,"exact":true,"timed_out":false}}"#);
/// assert!(ninefold::api::call(r#"{"op": "count"}"#).starts_with(r#"{"error":"#));
/// ```
pub fn call(request: &str) -> String {
    call_within(request, &Limits::new())
}

/// As [`call`], for a host that bounds or cancels the work. A request's own `max_nodes` replaces the host's,
/// so bound a stranger's request with a timeout.
///
/// ```
/// let limits = ninefold::Limits::new().timeout(std::time::Duration::from_millis(10));
/// let request = format!(r#"{{"op": "count", "puzzle": "{}"}}"#, ".".repeat(81));
/// assert!(ninefold::api::call_within(&request, &limits).contains(r#""timed_out":true"#));
/// ```
pub fn call_within(request: &str, limits: &Limits) -> String {
    match answer(request, limits) {
        Ok(reply) => format!(r#"{{"ok":{reply}}}"#),
        Err(error) => json!({"error": Fault::of(&error)}).to_string(),
    }
}

fn answer(text: &str, limits: &Limits) -> Result<Value> {
    let members = Members::parse(text)?;
    let mut context =
        Context { members: &members, limits: limits.clone(), assumed: Vec::new(), unread: Vec::new() };
    if let Some(nodes) = members.optional("max_nodes")? {
        context.limits = context.limits.max_nodes(nodes);
    }
    let name: String = members.required("op")?;
    let operation = OPERATIONS.iter().find(|operation| operation.name == name).ok_or_else(|| {
        let names: Vec<_> = OPERATIONS.iter().map(|operation| operation.name).collect();
        request::unknown("operation", &name, &names).at_path("op")
    })?;
    let mut reply = (operation.answer)(&members, &mut context)?;
    for (key, list) in [("assumed", context.assumed), ("unread", context.unread)] {
        if !list.is_empty() {
            reply[key] = list.into();
        }
    }
    Ok(reply)
}

/// Why a request, or a record of a file, was refused.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Fault {
    kind: &'static str,
    message: String,
    cause: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
}

impl Fault {
    fn of(error: &Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Unsupported => "unsupported",
            ErrorKind::OutOfReach => "out_of_reach",
            ErrorKind::Invalid | ErrorKind::Io => "invalid",
        };
        Self {
            kind,
            message: error.to_string(),
            cause: error.cause().to_owned(),
            line: error.line(),
            path: error.path().map(str::to_owned),
            fix: error.fix().map(str::to_owned),
        }
    }
}
