//! The whole library behind one function, JSON in and JSON out. The web app's server, its WebAssembly
//! module and other languages all speak it. `docs/api.md` lists the requests and their replies.
//!
//! It keeps no state: each request carries its puzzle.

mod drawing;
mod files;
mod logic;
mod making;
mod request;
mod solving;

use ninefold_solver::limits::Limits;
use request::Request;
use serde_json::{Value, json};

use crate::error::{Error, ErrorKind, Result};

/// The value of a request's `op`, the other keys that it may have, and what answers it.
type Operation = (&'static str, &'static [&'static str], fn(&Request) -> Result<Value>);

const OPERATIONS: &[Operation] = &[
    ("read", &["text", "base64", "file_name", "limit"], files::read),
    ("convert", &["puzzle", "to", "base_url", "solution"], files::convert),
    ("describe", &["puzzle"], files::describe),
    ("fingerprint", &["puzzle", "essential"], files::fingerprint),
    ("draw", &["puzzle", "entries", "symbols", "captions", "digits", "coordinates"], drawing::draw),
    ("solve", &["puzzle", "first"], solving::solve),
    ("count", &["puzzle", "limit"], solving::count),
    ("check", &["puzzle", "answer"], solving::check),
    ("analyze", &["puzzle"], solving::analyze),
    ("peers", &["puzzle"], logic::peers),
    ("hint", &["puzzle", "progress"], logic::hint),
    ("explain", &["puzzle"], logic::explain),
    ("grade", &["puzzle", "fields"], logic::grade),
    ("techniques", &[], logic::techniques),
    ("example", &["technique"], logic::example),
    ("generate", &["request", "seed", "number"], making::generate),
    ("daily", &["request", "seed", "date"], making::daily),
    ("variants", &[], making::variants),
];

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
        Err(error) => json!({"error": error_reply(&error)}).to_string(),
    }
}

fn answer(text: &str, limits: &Limits) -> Result<Value> {
    let request = Request::parse(text, limits)?;
    let name: String = request.required("op")?;
    let (_, keys, operation) = OPERATIONS.iter().find(|(known, ..)| *known == name).ok_or_else(|| {
        let names: Vec<_> = OPERATIONS.iter().map(|(name, ..)| *name).collect();
        request::unknown("operation", &name, &names).at_path("op")
    })?;
    request.allow_only(keys)?;
    let mut reply = operation(&request)?;
    if !request.unread().is_empty() {
        reply["unread"] = json!(request.unread());
    }
    Ok(reply)
}

fn error_reply(error: &Error) -> Value {
    let kind = match error.kind() {
        ErrorKind::Unsupported => "unsupported",
        ErrorKind::OutOfReach => "out_of_reach",
        ErrorKind::Invalid | ErrorKind::Io => "invalid",
    };
    without_nulls(json!({
        "kind": kind,
        "message": error.to_string(),
        "cause": error.cause(),
        "line": error.line(),
        "path": error.path(),
        "fix": error.fix(),
    }))
}

/// A reply leaves out what it does not know.
fn without_nulls(mut reply: Value) -> Value {
    if let Some(members) = reply.as_object_mut() {
        members.retain(|_, value| !value.is_null());
    }
    reply
}

/// An object with `status` before the members of `details`.
fn with_status(status: &str, details: Value) -> Value {
    let mut reply = serde_json::Map::from_iter([("status".to_owned(), status.into())]);
    if let Value::Object(members) = details {
        reply.extend(members);
    }
    reply.into()
}
