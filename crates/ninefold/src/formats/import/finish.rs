//! Turns what a reader gathered into a document, with the lists of what it assumes and does not account for.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::{
    Effort, Imported, Source,
    builder::Import,
    lenient::with,
    reading::{self, Assumption, Reading},
    stored::Stored,
    unread::Unread,
    words::Account,
};
use crate::{
    document::{Document, FORMAT_NAME, FORMAT_VERSION},
    error::{Error, Result},
};

impl Import {
    pub fn finish(mut self) -> Result<Imported> {
        if let Some(fog) = self.fog.take() {
            self.at("fog").rule(fog.rule())?;
        }
        // The rules are lent, since a copy of them costs as much as reading them.
        let rules = std::mem::take(&mut self.rules);
        let mut value = self.value_with(rules, &[]);
        let document = self.validate(&value)?;
        self.rules = value["rules"].as_array_mut().map(std::mem::take).unwrap_or_default();
        let played =
            self.board.fill(|at| if self.givens[at] == 0 { self.entered[at] } else { self.givens[at] });
        Ok(Imported {
            progress: Some(played).filter(|played| *played != document.givens),
            document,
            warnings: self.warnings.clone(),
            source: Some(Source { import: Arc::new(self), reading: Arc::default() }),
        })
    }

    /// The best reading that obeys `orders`, and the `document` of the typed rules under it.
    pub(super) fn interpret(
        &self,
        mut document: Document,
        orders: &[String],
        effort: Effort,
    ) -> Result<(Document, Reading)> {
        let mut unread = self.unread.clone();
        let stored = Stored::fit(&self.solution, &self.board).unwrap_or_else(|misfit| {
            unread.remark(misfit.into());
            None
        });
        let mut account = Account::of(&document, &self.rules, &[]);
        let mut reading = Reading::of(self, &account, stored.as_ref(), orders, effort)?;
        let refuse_contradiction = |document: &Document| {
            let stored = stored.as_ref().filter(|_| effort == Effort::Search);
            stored.map_or(Ok(()), |stored| stored.refuse_contradiction(document))
        };
        if reading.assumptions.is_empty() {
            refuse_contradiction(&document)?;
        } else {
            let assumptions: Vec<&Assumption> = reading.assumptions.iter().collect();
            let read = self.document_with(&assumptions)?;
            match refuse_contradiction(&read) {
                Ok(()) => {
                    (account, document) = (
                        Account::of(
                            &read,
                            &self.rules_with(&assumptions),
                            &Vec::from_iter(assumptions.iter().map(|it| it.subject)),
                        ),
                        read,
                    )
                }
                Err(error) if !orders.is_empty() => return Err(error),
                Err(_) => reading = refuse_contradiction(&document).map(|()| Reading::default())?,
            }
        }
        let decorations = self.decorations(&reading.assumptions, &mut unread);
        document.decorations = Some(decorations).filter(|all| !all.is_empty());
        if self.lacks_boxes && !account.states("latin") && !account.holds("chaos") {
            unread.remark("a grid without boxes, which the solver may have to find".into());
        }
        if let Some(stored) = &stored {
            reading.is_provisional |= effort == Effort::Glance && stored.whole(&self.board).is_none();
            if stored.breaks(&document) {
                unread.remark("a stored solution that breaks the rules as read".into());
            }
            document.solution = stored.whole(&self.board).cloned();
        }
        // One solution shows that a sentence in ordinary words was understood, as no keyword in it could.
        if !account.unread.is_empty() {
            let strange = account.strange(&reading.cues(|kind| account.holds(kind)));
            if strange.len() < account.unread.len()
                && reading.confirm(&document, self, stored.as_ref(), effort)
            {
                account.unread = strange;
            }
        }
        let (mut assumed, mut unread) = (Vec::new(), unread.list(&account.unread));
        for Assumption { group, name, rules, .. } in &reading.assumptions {
            let text = format!("{group}: {name}");
            if !rules.is_empty() && !assumed.contains(&text) {
                assumed.push(text);
            }
        }
        // This entry keeps an assumption from ever ending in the verdict `multiple` or `none`.
        if unread.is_empty()
            && !assumed.is_empty()
            && !reading.confirm(&document, self, stored.as_ref(), effort)
        {
            unread.push("perhaps more rules, as a short search did not settle those assumed".into());
        }
        for (key, list) in [("assumed", assumed), ("unread", unread)] {
            if !list.is_empty() {
                document.meta.get_or_insert_default().insert(key.into(), list.into());
            }
        }
        Ok((document, reading))
    }

    /// The typed rules, and then each assumed one that is new.
    fn rules_with(&self, reading: &[&Assumption]) -> Vec<Value> {
        let mut rules = self.rules.clone();
        for rule in reading.iter().flat_map(|assumption| &assumption.rules) {
            if !rules[self.rules.len()..].contains(rule) {
                rules.push(rule.clone());
            }
        }
        // Regions that are to be found come with their own rows and columns.
        if rules[self.rules.len()..].iter().any(|rule| rule["type"] == "chaos") {
            rules.retain(|rule| rule["type"] != "grid");
        }
        rules
    }

    /// The validated document of the typed rules and a reading.
    pub(super) fn document_with(&self, reading: &[&Assumption]) -> Result<Document> {
        self.validate(&self.value_with(self.rules_with(reading), reading))
    }

    fn value_with(&self, rules: Vec<Value>, reading: &[&Assumption]) -> Value {
        let board = &self.board;
        let candidates = self
            .candidates
            .iter()
            .map(|(cell, digits)| (cell.to_string(), Value::from_iter(board.range().digits_of(*digits))));
        let mut value = json!({
            "format": FORMAT_NAME,
            "format_version": FORMAT_VERSION,
            "board": {"rows": board.rows(), "cols": board.cols()},
            "digits": board.digits(),
            "lowest_digit": board.range().lowest(),
            "givens": board.fill(|at| self.givens[at]),
            "candidates": candidates.collect::<Map<_, _>>(),
        });
        value["rules"] = rules.into();
        for (name, layer) in reading.iter().flat_map(|assumption| &assumption.layers) {
            value["layers"][name] = layer.clone();
        }
        let value =
            self.members.iter().fold(value, |value, (key, member)| with(value, key, Some(member.clone())));
        with(value, "meta", Some(self.meta.clone()).filter(|meta| !meta.is_empty()))
    }

    fn validate(&self, value: &Value) -> Result<Document> {
        Document::read(value).map_err(|error| {
            match rule_index(&error).and_then(|at| self.rule_places.get(at)) {
                Some(place) => place.locate(error),
                None => error,
            }
        })
    }

    /// The pictures that no rule replaces. Those that none explains are counted as unread.
    fn decorations(&self, assumed: &[Assumption], unread: &mut Unread) -> Vec<Value> {
        let (mut decorations, borders) = (Vec::new(), reading::borders(self));
        for (part, drawn) in self.drawn.iter().enumerate() {
            let own = Vec::from_iter(assumed.iter().filter(|assumption| assumption.parts.contains(&part)));
            if own.is_empty() && borders.binary_search(&part).is_err() {
                unread.count(&drawn.sort);
            }
            if own.iter().all(|assumption| assumption.keeps_drawing) {
                decorations.extend_from_slice(&drawn.pictures);
            }
        }
        decorations
    }
}

fn rule_index(error: &Error) -> Option<usize> {
    error.path()?.strip_prefix("rules[")?.split_once(']')?.0.parse().ok()
}
