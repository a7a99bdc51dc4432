//! Turns what a reader gathered into a document, with the list of all that it does not account for.

use serde_json::{Map, Value, json};

use super::{Imported, builder::Import, lenient::with, stored::Stored, words::Account};
use crate::{
    document::{Document, FORMAT_NAME, FORMAT_VERSION},
    error::{Error, Result},
};

impl Import {
    pub fn finish(mut self) -> Result<Imported> {
        let stored = Stored::fit(&self.solution, &self.board).unwrap_or_else(|misfit| {
            self.unread.remark(misfit.into());
            None
        });
        let (mut document, account) = match self.weigh() {
            Ok((document, account)) if self.are_cages_killer(&document, &account, stored.as_ref()) => {
                (document, account)
            }
            Err(error) if self.untyped_cages.is_empty() => return Err(error),
            _ => {
                self.draw_untyped_cages();
                self.weigh()?
            }
        };
        if self.lacks_boxes && !account.states("latin") {
            self.unread.remark("a grid without boxes, which the solver may have to find".into());
        }
        if let Some(stored) = stored {
            stored.refuse_contradiction(&document)?;
            if stored.breaks(&document) {
                self.unread.remark("a stored solution that breaks the rules as read".into());
            }
            document.solution = stored.whole(&self.board).cloned();
        }
        let unread = self.unread.list(&account.unread);
        if !unread.is_empty() {
            document.meta.get_or_insert_default().insert("unread".into(), unread.into());
        }
        document.decorations = Some(self.decorations).filter(|all| !all.is_empty());
        let played =
            self.board.fill(|at| if self.givens[at] == 0 { self.entered[at] } else { self.givens[at] });
        Ok(Imported {
            progress: Some(played).filter(|played| *played != document.givens),
            document,
            warnings: self.warnings,
        })
    }

    /// The validated rules, and what the words say beyond them.
    fn weigh(&self) -> Result<(Document, Account)> {
        let board = &self.board;
        let candidates =
            self.candidates.iter().map(|(cell, digits)| (cell.to_string(), Value::from_iter(digits.iter())));
        let value = json!({
            "format": FORMAT_NAME,
            "format_version": FORMAT_VERSION,
            "board": {"rows": board.rows(), "cols": board.cols()},
            "digits": board.digits(),
            "givens": board.fill(|at| self.givens[at]),
            "candidates": candidates.collect::<Map<_, _>>(),
            "rules": self.rules,
        });
        let value = with(value, "meta", Some(self.meta.clone()).filter(|meta| !meta.is_empty()));
        let document = Document::read(&value).map_err(|error| match rule_index(&error) {
            Some(index) => self.rule_places[index].locate(error),
            None => error,
        })?;
        let account = Account::of(&document, &self.rules);
        Ok((document, account))
    }

    /// Whether the numbered cages that the file only draws are killer cages. A whole solution settles it.
    fn are_cages_killer(&self, document: &Document, account: &Account, stored: Option<&Stored>) -> bool {
        match stored {
            _ if self.untyped_cages.is_empty() => true,
            Some(stored) if stored.breaks(document) => false,
            Some(stored) if stored.whole(&self.board).is_some() => true,
            _ => account.unread.is_empty() || account.states("cage") && !account.may_change_clues,
        }
    }

    fn draw_untyped_cages(&mut self) {
        let mut is_kept = vec![true; self.rules.len()];
        for (index, picture) in std::mem::take(&mut self.untyped_cages) {
            is_kept[index] = false;
            self.draw("numbered cage", picture);
        }
        let rules = self.rules.drain(..).zip(self.rule_places.drain(..)).zip(is_kept);
        (self.rules, self.rule_places) = rules.filter_map(|(rule, is_kept)| is_kept.then_some(rule)).unzip();
    }
}

fn rule_index(error: &Error) -> Option<usize> {
    error.path()?.strip_prefix("rules[")?.split_once(']')?.0.parse().ok()
}
