//! A minimal unsatisfiable subset (MUS): clues that have no solution together, though any fewer have one.
//!
//! Deletion-based, by divide and conquer: clues are dropped in halves, then quarters and so on. The first pass
//! accepts only conflicts that propagation alone refutes, and later ones allow ever more search nodes, which
//! favours a conflict that a person can follow.

use ninefold_solver::{
    limits::{Stopped, Watch},
    search::{Query, Solver},
};

use super::clues::{Clue, Clues, domains_with, model_with};
use crate::{
    check,
    document::Document,
    model::{Model, Primitive},
    rules::{LineKind, Rule},
};

/// The nodes of a search in the first pass that may guess, and their growth from pass to pass. Set by hand: less
/// favours simpler conflicts, and takes more passes.
const FIRST_SEARCH_NODES: u64 = 1_000;
const BUDGET_GROWTH: u64 = 8;
/// No person follows a search of more nodes. Later passes start from what the whole puzzle's proof took.
const MOST_FOLLOWED: u64 = 10_000;

/// The conflict, and whether it is known to be minimal. `model` is the whole puzzle's, which took `proof_nodes` to refute.
pub(super) fn minimal(document: &Document, model: &Model, proof_nodes: u64, watch: &Watch) -> (Clues, bool) {
    // With the rules last, one compiled solver serves all the trials of the givens.
    let open = Clue::all(document);
    let mut shrinker = Shrinker { document, model, watch, open, needed: Vec::new(), compiled: None };
    let complete = shrinker.shrink(proof_nodes).is_ok();
    (Clues::of(shrinker.needed.into_iter().chain(shrinker.open)), complete)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Conflict,
    Solvable,
    Undecided,
}

/// `open` and `needed` together always conflict.
struct Shrinker<'a> {
    document: &'a Document,
    model: &'a Model,
    watch: &'a Watch<'a>,
    open: Vec<Clue>,
    needed: Vec<Clue>,
    /// The rules of the last trial, and the solvers that must all find no solution.
    compiled: Option<(Vec<usize>, Vec<Solver>)>,
}

impl Shrinker<'_> {
    fn shrink(&mut self, proof_nodes: u64) -> Result<(), Stopped> {
        self.keep_to_plain_clash()?;
        let mut budget = 0;
        while !self.open.is_empty() {
            self.drop_spare(&self.open.clone(), budget)?;
            budget = budget.saturating_mul(BUDGET_GROWTH).max(FIRST_SEARCH_NODES);
            if budget > MOST_FOLLOWED {
                budget = budget.max(proof_nodes.saturating_mul(BUDGET_GROWTH));
            }
        }
        Ok(())
    }

    /// If some givens break a rule outright, tries to drop all the others: that is the conflict a person sees
    /// first.
    fn keep_to_plain_clash(&mut self) -> Result<(), Stopped> {
        let clashes = check::conflicts(self.document, &self.document.givens);
        let Some(clash) = clashes.iter().min_by_key(|clash| clash.cells.len()) else { return Ok(()) };
        let is_bystander = |clue: &Clue| matches!(clue, Clue::Given(cell) if !clash.cells.contains(cell));
        let bystanders: Vec<Clue> = self.open.iter().copied().filter(is_bystander).collect();
        if bystanders.is_empty() { Ok(()) } else { self.drop_spare(&bystanders, 0) }
    }

    fn drop_spare(&mut self, clues: &[Clue], budget: u64) -> Result<(), Stopped> {
        let open: Vec<Clue> =
            self.open.iter().copied().filter(|clue| clues.binary_search(clue).is_err()).collect();
        let (least, most) = (self.needed.len(), self.needed.len() + self.open.len());
        self.watch.tell(|| format!("no solution; the conflict has from {least} to {most} clues"));
        let rest = Clues::of(open.iter().chain(&self.needed).copied());
        match (self.judge(&rest, budget)?, clues) {
            (Verdict::Conflict, _) => {
                self.open = open;
                if self.has_dependent_rule(&rest.rules) || self.drops_dependent_rule(clues) {
                    // The rules may now mean something else, so what was needed must be tried again.
                    self.open.append(&mut self.needed);
                    self.open.sort();
                }
            }
            (Verdict::Solvable, &[clue]) => {
                self.open = open;
                self.needed.push(clue);
            }
            (Verdict::Undecided, [_]) => {}
            _ => {
                let (front, back) = clues.split_at(clues.len() / 2);
                self.drop_spare(front, budget)?;
                self.drop_spare(back, budget)?;
            }
        }
        Ok(())
    }

    fn judge(&mut self, clues: &Clues, budget: u64) -> Result<Verdict, Stopped> {
        let mut solvers = match self.compiled.take() {
            Some((rules, solvers)) if rules == clues.rules => solvers,
            _ => self.compile(&clues.rules)?,
        };
        let domains = domains_with(self.document, clues.givens.iter().copied());
        let query = Query { max_nodes: Some(budget), ..Query::up_to(1) };
        let mut verdict = if solvers.is_empty() { Verdict::Solvable } else { Verdict::Conflict };
        for solver in &mut solvers {
            let found = solver.search(&domains, &query, self.watch);
            if found.count > 0 {
                verdict = Verdict::Solvable;
                break;
            } else if found.stopped {
                verdict = Verdict::Undecided;
            }
        }
        self.compiled = Some((clues.rules.clone(), solvers));
        self.watch.spend(0).map(|()| verdict)
    }

    /// The rules must conflict both in a file of their own and with the meaning that they have in the whole
    /// puzzle. Otherwise dropping a dot would make its negative "conflict" with the digits around it.
    fn compile(&self, rules: &[usize]) -> Result<Vec<Solver>, Stopped> {
        let Some(mut model) = model_with(self.document, rules.iter().copied()) else { return Ok(Vec::new()) };
        let mut solvers =
            if self.is_stricter_alone(rules) { Vec::new() } else { vec![Solver::new(&model, self.watch)?] };
        if self.has_dependent_rule(rules) {
            // In the whole model, a house that several rules state belongs to the first, which may have been
            // dropped. So the houses come from this smaller model.
            model
                .constraints
                .retain(|kept| matches!(kept.primitive, Primitive::Distinct { house: Some(_), .. }));
            let in_context =
                self.model.constraints.iter().filter(|kept| rules.binary_search(&kept.rule).is_ok());
            model.constraints.extend(in_context.cloned());
            model.hidden.clone_from(&self.model.hidden);
            // A dropped dot still exempts its place here, so this one is the quicker to show a solution.
            solvers.insert(0, Solver::new(&model, self.watch)?);
        }
        Ok(solvers)
    }

    /// Whether all that changes in a file of their own is that a negative rule holds where clues were dropped. A
    /// conflict in the whole puzzle then needs no second proof.
    fn is_stricter_alone(&self, rules: &[usize]) -> bool {
        let is_harmless = |(index, rule): (usize, &Rule)| match rules.binary_search(&index) {
            Ok(_) => matches!(rule, Rule::Negative(_)) || !depends_on_others(rule),
            Err(_) => !rule.is_house_or_region() && rule.house_grid().is_none(),
        };
        self.has_dependent_rule(rules) && self.document.rules.iter().enumerate().all(is_harmless)
    }

    fn has_dependent_rule(&self, rules: &[usize]) -> bool {
        rules.iter().any(|&index| depends_on_others(&self.document.rules[index]))
    }

    fn drops_dependent_rule(&self, clues: &[Clue]) -> bool {
        self.has_dependent_rule(&Clues::of(clues.iter().copied()).rules)
    }
}

/// Whether dropping another rule can make this one invalid, or make it demand something new.
fn depends_on_others(rule: &Rule) -> bool {
    matches!(rule, Rule::Negative(_))
        || matches!(rule, Rule::Line(line) if line.kind == LineKind::RegionSum)
        || matches!(rule, Rule::Neighbours(neighbours) if neighbours.area.is_some())
}
