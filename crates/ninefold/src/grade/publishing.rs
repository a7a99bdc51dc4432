//! The publishing checks, a lint for puzzles: flaws that a player would notice, though the puzzle is valid.

use ninefold_solver::{
    limits::{Limits, Stopped, Watch},
    search::{Query, Solver},
};
use serde::Serialize;

use super::{Quality, Solved, effort::Effort};
use crate::{
    logic::{Band, Technique},
    model::Primitive,
    rules::{Form, Rule, Writer},
    words::{gather, series},
};

/// The share of singles from which a few hard steps stand out as a spike. The card format fixes it.
const SPIKE_SINGLES: f64 = 0.95;

/// The node limit of the search that tests whether a class of rules is redundant. Past it, the class counts as
/// needed. Set by hand: more finds more redundant classes, and takes longer.
const MOST_NODES_WITHOUT_A_CLASS: u64 = 50_000;

/// How much an [`Issue`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing before publishing.
    Warning,
    /// The puzzle should not be published as it is.
    Reject,
}

/// A publishing check that fired.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Issue {
    /// The check, such as `spike`.
    pub code: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, in a sentence.
    pub text: String,
    /// The rules at fault, as indexes into the puzzle's `rules`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<usize>,
}

pub(super) fn run(
    solved: &Solved,
    effort: &Effort,
    quality: &Quality,
    watch: &Watch,
) -> Result<Vec<Issue>, Stopped> {
    let check = |code, severity, fault: &dyn Fn(f64) -> Option<String>| {
        Some(Issue { code, severity, text: fault(quality.limit(code)?)?, rules: Vec::new() })
    };
    let needed = |is_meant: fn(Technique) -> bool| {
        let techniques: Vec<_> =
            solved.route.techniques().into_iter().map(|used| used.0).filter(|&used| is_meant(used)).collect();
        (!techniques.is_empty()).then(|| series(techniques, "and"))
    };
    let of_the_whole = [
        check("spike", Severity::Reject, &|limit| spike(solved, limit)),
        check("trivial", Severity::Reject, &|limit| trivial(solved, limit)),
        check("tedious", Severity::Warning, &|limit| {
            let is_tedious = solved.route.band() <= Band::Easy && effort.minutes() > limit;
            is_tedious.then(|| {
                format!("No step is hard, yet the solve takes about {:.0} minutes.", effort.minutes())
            })
        }),
        check("uniqueness", Severity::Warning, &|_| {
            Some(format!(
                "The solve assumes that there is one solution: it uses {}.",
                needed(Technique::assumes_uniqueness)?
            ))
        }),
        check("trial", Severity::Warning, &|_| {
            Some(format!("The solve tries digits out: it uses {}.", needed(Technique::is_trial)?))
        }),
    ];
    let mut issues: Vec<_> = of_the_whole.into_iter().flatten().collect();
    let classes = classes(solved);
    let steps = if classes.is_empty() { Vec::new() } else { solved.worded(solved.route) };
    for (name, rules) in classes {
        watch.spend(0)?;
        let uses = steps
            .iter()
            .filter(|step| step.rules.iter().any(|rule| rules.binary_search(rule).is_ok()))
            .count();
        let uses = uses + given_hidden_values(solved, &rules);
        issues.extend(judge_class(solved, quality, &name, rules, uses));
    }
    Ok(issues)
}

/// The borders, shadings and the like that these rules give outright. A solve starts from them, so no step names them.
fn given_hidden_values(solved: &Solved, rules: &[usize]) -> usize {
    let own =
        solved.model.constraints.iter().filter(|constraint| rules.binary_search(&constraint.rule).is_ok());
    own.filter(|it| matches!(it.primitive, Primitive::Domain { cell, .. } if solved.model.is_hidden(cell)))
        .count()
}

fn spike(solved: &Solved, limit: f64) -> Option<String> {
    let (steps, band) = (&solved.route.steps, solved.route.band());
    let hardest = steps.iter().filter(|step| step.technique.band() == band).count();
    let singles = steps.iter().filter(|step| step.technique.is_single()).count();
    let is_spike =
        band >= Band::Hard && hardest as f64 <= limit && singles as f64 >= SPIKE_SINGLES * steps.len() as f64;
    is_spike.then(|| {
        format!(
            "Singles make {singles} of the {} steps, and only {hardest} reach the band {band}.",
            steps.len()
        )
    })
}

fn trivial(solved: &Solved, limit: f64) -> Option<String> {
    let cells = solved.document.board.cells().count();
    let givens = cells - solved.start.open().len();
    (givens as f64 > limit * cells as f64).then(|| format!("{givens} of the {cells} cells are given."))
}

/// The variant rules by type and kind, each class with its name.
fn classes(solved: &Solved) -> Vec<(String, Vec<usize>)> {
    let mut classes: Vec<(String, Vec<usize>)> = Vec::new();
    for (index, rule) in
        solved.document.rules.iter().enumerate().filter(|(_, rule)| {
            !matches!(rule, Rule::Grid(_) | Rule::House(_) | Rule::Fog(_) | Rule::Values(_))
        })
    {
        let mut writer = Writer::new(Form::Canonical, solved.document.board.range());
        rule.write(&mut writer);
        let keys = writer.finish();
        let words: Vec<_> = ["kind", "type"].iter().filter_map(|&key| keys.get(key)?.as_str()).collect();
        let name = words.join(" ").replace('_', " ");
        gather(&mut classes, name, index);
    }
    classes
}

fn judge_class(
    solved: &Solved,
    quality: &Quality,
    name: &str,
    rules: Vec<usize>,
    uses: usize,
) -> Option<Issue> {
    let spare = if uses == 0 { "decorative" } else { "redundant" };
    let severity = if uses == 0 { Severity::Reject } else { Severity::Warning };
    let used = match uses {
        0 => "no step uses".to_owned(),
        1 => "one step uses".to_owned(),
        _ => format!("{uses} steps use"),
    };
    let is_read_whole = solved.document.unread().is_empty();
    if is_read_whole && quality.limit(spare).is_some() && is_unique_without(solved, &rules) {
        let text = format!("The puzzle has one solution even without its {name} rules; {used} them.");
        return Some(Issue { code: spare, severity, text, rules });
    }
    let text = format!("The {name} rules play little part: {used} them.");
    ((uses as f64) < quality.limit("barely_used")?).then_some(Issue {
        code: "barely_used",
        severity,
        text,
        rules,
    })
}

fn is_unique_without(solved: &Solved, rules: &[usize]) -> bool {
    let mut model = solved.model.clone();
    model.constraints.retain(|constraint| rules.binary_search(&constraint.rule).is_err());
    let limits = Limits::new().max_nodes(MOST_NODES_WITHOUT_A_CLASS);
    let watch = limits.start();
    Solver::new(&model, &watch).is_ok_and(|mut solver| {
        let found = solver.search(&model.domains, &Query::up_to(2), &watch);
        found.count == 1 && !found.stopped
    })
}
