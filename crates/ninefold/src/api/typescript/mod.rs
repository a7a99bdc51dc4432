//! Generates the API's TypeScript declarations, by which tsc checks the web app's requests and its use of replies.
//!
//! A type that derives `Serialize` or `Deserialize` derives `ts_rs::TS` too, in tests only. A list that is left out
//! when empty needs `#[serde(default)]` to be declared optional.

mod shapes;

use std::{collections::BTreeMap, env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::{Context, Fault, OPERATIONS, files::FORMATS};
use crate::error::Result;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ninefold-web/types/api.d.ts");
const RENEW: &str = "NINEFOLD_RENEW=1 cargo test --lib typescript";

/// What the dispatcher adds to every operation.
const ENVELOPE: &str = r#"export type Op = keyof Operations;

export type Request<K extends Op> = { op: K, max_nodes?: number | null } & Operations[K]["request"]
  & (Operations[K]["request"] extends { puzzle: unknown } ? { as_read?: boolean | null } : unknown);

export type Reply<K extends Op> = Operations[K]["reply"] & { assumed?: Array<string>; unread?: Array<string> };

export type Status = Verdict<unknown>["status"];
"#;

pub(super) struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    /// Declares an operation's types, and gives its row of the table.
    pub fn operation<Request: TS + 'static, Reply: TS + 'static>(
        &mut self,
        _: fn(Request, &mut Context) -> Result<Reply>,
    ) -> String {
        self.visit::<Request>();
        self.visit::<Reply>();
        format!("{{ request: {}, reply: {} }}", Request::name(&self.config), Reply::name(&self.config))
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Numbers, strings and containers have no declaration, and so no path for one.
        if T::output_path().is_none() {
            return;
        }
        let (name, text) = (T::ident(&self.config), T::decl(&self.config));
        let text = format!("{}export {text}\n", T::docs().unwrap_or_default());
        match self.by_name.insert(name.clone(), text.clone()) {
            Some(earlier) => assert_eq!(earlier, text, "two types are named {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

fn generate() -> String {
    let mut types = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    types.visit::<Fault>();
    let rows: Vec<_> =
        OPERATIONS.iter().map(|op| format!("  {}: {},\n", op.name, (op.declare)(&mut types))).collect();
    let formats: Vec<_> = FORMATS.iter().map(|name| format!("{name:?}")).collect();
    let mut parts = vec![
        format!("// The JSON API's types, generated from the Rust ones by `{RENEW}`.\n"),
        format!("export type Operations = {{\n{}}};\n", rows.concat()),
        ENVELOPE.to_owned(),
        format!("export type Format = {};\n", formats.join(" | ")),
    ];
    parts.extend(types.by_name.into_values());
    parts.join("\n").lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[test]
fn the_web_apps_declarations_are_current() {
    if env::var_os("NINEFOLD_RENEW").is_some() {
        fs::write(FILE, generate()).unwrap();
    }
    assert!(
        fs::read_to_string(FILE).unwrap().lines().eq(generate().lines()),
        "{FILE} is stale: run `{RENEW}`"
    );
}
