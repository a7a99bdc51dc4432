//! Writes a file that pencilmark 1.4 accepts, as its documentation describes that.

use serde_json::{Map, Value, json};

use super::read::{MATHRAX_SIGNS, houses_side_neighbours};
use crate::{
    document::Document,
    error::{Error, Result},
    expression::Builtin,
    formats::export::{USE_JSON, refuse_other_digits, refuse_unread, rule_name},
    model::Primitive,
    rules::{LineKind, PairOp, Rule},
};

type Members = Map<String, Value>;

/// Where `ext` goes: it has none, and asks for a reverse-DNS key in `meta`.
const EXT_KEY: &str = "org.ninefold.ext";

pub(crate) fn write(document: &Document) -> Result<String> {
    refuse_unread(document, "pencilmark-puzzle")?;
    refuse_other_digits(document, "pencilmark-puzzle")?;
    let mut value = document.to_value();
    (value["format"], value["format_version"]) = ("pencilmark-puzzle".into(), 1.into());
    if let Some(ext) = value.as_object_mut().and_then(|members| members.shift_remove("ext")) {
        value["meta"][EXT_KEY] = ext;
    }
    let (has_values, keeps_antiking) =
        (document.rules.iter().any(|rule| matches!(rule, Rule::Values(_))), houses_side_neighbours(document));
    for (index, rule) in document.rules.iter().enumerate() {
        let members = value["rules"][index].as_object_mut().filter(|_| is_known(rule, document));
        if members
            .and_then(|members| respell(members, document.board.digits(), has_values, keeps_antiking))
            .is_none()
        {
            let cause = format!("pencilmark-puzzle cannot hold this {} rule", rule_name(document, rule));
            return Err(Error::unsupported(cause).with_fix(USE_JSON).at_path(format!("rules[{index}]")));
        }
    }
    Ok(value.to_string())
}

/// Whether pencilmark has the rule's kind, and allows its parameters.
fn is_known(rule: &Rule, document: &Document) -> bool {
    let (board, digits) = (&document.board, document.board.digits());
    match rule.as_shown() {
        Rule::Custom(rule) => {
            rule.scope.is_none() && rule.each.is_none()
                || !rule.calls(Builtin::Region) && !rule.calls(Builtin::Shaded)
        }
        Rule::Values(_) | Rule::Chaos(_) | Rule::YinYang(_) | Rule::DivisionClue(_) => true,
        Rule::Fog(_) => document.solution.is_some(),
        other if other.descriptor().version > 1 => false,
        Rule::Line(line) if matches!(line.kind, LineKind::Whisper | LineKind::Lockout) => {
            (1..digits.into()).contains(&line.value())
        }
        Rule::Line(line) if line.kind == LineKind::Entropic => {
            line.groups().concat().len() == usize::from(digits)
        }
        Rule::Edge(_) | Rule::Corner(_) => is_satisfiable(rule.as_shown(), document),
        other if [Some(other.descriptor().rule_type), other.descriptor().kind].contains(&Some("rossini")) => {
            [board.rows(), board.cols()] == [u16::from(digits); 2]
                && board.cells().count() == board.positions()
        }
        Rule::Grid(_)
        | Rule::House(_)
        | Rule::Region(_)
        | Rule::Restated(_)
        | Rule::Cage(_)
        | Rule::Line(_)
        | Rule::Arrow(_)
        | Rule::Sum(_)
        | Rule::Outside(_)
        | Rule::Neighbours(_)
        | Rule::Relation(_)
        | Rule::Cell(_)
        | Rule::Contains(_)
        | Rule::Appears(_)
        | Rule::Clones(_)
        | Rule::Isomorphic(_)
        | Rule::Count(_)
        | Rule::DistinctCount(_)
        | Rule::GlobalEntropy(_)
        | Rule::EqualSum(_)
        | Rule::Vudoku(_)
        | Rule::Named(_)
        | Rule::General(_)
        | Rule::Table(_)
        | Rule::Negative(_) => true,
    }
}

/// Whether two digits suit each pair of a clue. Those beside an edge must differ.
fn is_satisfiable(clue: &Rule, document: &Document) -> bool {
    let (digits, may_repeat) = (document.board.digits(), matches!(clue, Rule::Corner(_)));
    let alone = Document::new(document.givens.clone(), digits, vec![clue.clone()]).model();
    alone.constraints.iter().all(|constraint| match &constraint.primitive {
        Primitive::Pair { table, .. } => {
            (1..=digits).any(|a| (1..=digits).any(|b| table.allows(a, b) && (may_repeat || a != b)))
        }
        Primitive::Domain { digits, .. } => !digits.is_empty(),
        Primitive::Distinct { .. }
        | Primitive::Sum { .. }
        | Primitive::Count { .. }
        | Primitive::Table { .. }
        | Primitive::Sequence { .. }
        | Primitive::Automaton { .. }
        | Primitive::Linear { .. }
        | Primitive::AnyOf { .. }
        | Primitive::Connected { .. }
        | Primitive::Regions(_) => true,
    })
}

fn respell(rule: &mut Members, digits: u8, has_values: bool, keeps_antiking: bool) -> Option<()> {
    let word = |key: &str| rule.get(key).and_then(Value::as_str).unwrap_or_default().to_owned();
    match (word("type").as_str(), word("kind").as_str(), word("op").as_str()) {
        ("box_grid", ..) => {
            let count = [0, 1].map(|axis| rule["box"][axis].as_u64().map(|side| u64::from(digits) / side));
            rule.insert("count".into(), json!(count));
        }
        ("contains", ..) => rule["type"] = "quadruple".into(),
        ("region", "colour", _) => rule["kind"] = "color".into(),
        ("edge", "less", _) => {
            rule["kind"] = "greater".into();
            rule["cells"].as_array_mut()?.reverse();
        }
        ("corner", "mathrax", op) => {
            MATHRAX_SIGNS
                .iter()
                .filter(|(_, sign)| *sign == op)
                .for_each(|&(name, _)| rule["op"] = name.into());
            if op == "+" {
                rename(rule, "value", "sum");
            }
        }
        ("table", ..) => {
            let (cells, rows) = (rule.shift_remove("cells")?, rule.shift_remove("allowed")?);
            make_custom(rule, cells, &rows)?;
        }
        ("relation", _, "allowed") => {
            let (pairs, params) = (rule.shift_remove("pairs")?, rule.shift_remove("params")?);
            rule.shift_remove("op");
            make_custom(rule, pairs, &params[0])?;
            rule.insert("each".into(), "c".into());
        }
        ("neighbours", kind, _) => {
            rule["type"] = "neighbors".into();
            if kind == "antiking" && !keeps_antiking {
                rule.shift_remove("kind");
                rule.extend([("op".into(), PairOp::Different.name().into()), ("step".into(), "king".into())]);
                rule.extend(has_values.then(|| ("on".into(), "digits".into())));
            }
            rename(rule, "where", "step");
            spread_params(rule)?;
        }
        ("relation", ..) => spread_params(rule)?,
        _ => {}
    }
    Some(())
}

fn rename(rule: &mut Members, old: &str, new: &str) {
    if let Some(value) = rule.shift_remove(old) {
        rule.insert(new.into(), value);
    }
}

/// States a table as an expression, unless that would be too long to read back.
fn make_custom(rule: &mut Members, cells: Value, rows: &Value) -> Option<()> {
    let rows: Vec<_> = rows.as_array()?.iter().map(|row| format!("c == {row}").replace(',', ", ")).collect();
    let holds = if rows.is_empty() { "false".into() } else { rows.join(" or ") };
    crate::expression::Expression::parse(&holds).ok()?;
    rule.shift_remove("on");
    rule.extend([
        ("type".into(), "custom".into()),
        ("cells".into(), json!({"c": cells})),
        ("holds".into(), holds.into()),
    ]);
    Some(())
}

/// Moves an operation's argument from `params` to `value`, `sum` or `any_of`.
fn spread_params(operation: &mut Members) -> Option<()> {
    let Some(params) = operation.shift_remove("params") else { return Some(()) };
    let choice = |entry: &Value| {
        let mut members =
            Members::from_iter([("op".into(), entry[0].clone()), ("params".into(), entry[1].clone())]);
        spread_params(&mut members).map(|()| Value::from(members))
    };
    let (key, argument) = match (operation["op"].as_str()?, params.get(0)) {
        ("allowed", _) => return None,
        ("any_of", _) => ("any_of", params.as_array()?.iter().map(choice).collect::<Option<_>>()?),
        (_, None) => return Some(()),
        ("sum" | "not_sum", Some(sum)) => ("sum", sum.clone()),
        (_, Some(value)) => ("value", value.clone()),
    };
    operation.insert(key.into(), argument);
    Some(())
}
