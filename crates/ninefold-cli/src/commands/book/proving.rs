//! Proves the puzzles that are given for a book, and names those that are unfit.

use std::{
    collections::{BTreeMap, HashMap, hash_map::Entry},
    sync::{Mutex, PoisonError},
};

use ninefold::print::Proved;
use serde::Serialize;

use crate::{
    batch::{self, Answer, Job, Task},
    commands::outcome,
    exit::{Exit, Failure},
    options::BatchOptions,
    terminal,
};

/// The puzzles for the book, or the code with which the run ends.
pub(super) fn fit_puzzles(
    batch: &BatchOptions,
    skips_bad: bool,
) -> Result<Result<Vec<Proved>, Exit>, Failure> {
    let prover = Prover::default();
    let exit = batch::run_for_files(batch, &prover)?;
    if exit == Exit::Interrupted {
        return Ok(Err(exit));
    }
    let (puzzles, fault_count) = drop_unfit(prover.0.into_inner().unwrap_or_else(PoisonError::into_inner));
    let faults = terminal::counted(fault_count, "puzzle");
    if exit == Exit::BadInput {
        return Err(Failure::Message(
            "the book was not written, because some input could not be read".into(),
        ));
    } else if fault_count > 0 && !skips_bad {
        terminal::error(&format!("the book was not written; mend or remove {faults}, or use --skip-bad"));
        return Ok(Err(Exit::BadAnswer));
    } else if fault_count > 0 {
        terminal::note(&format!("{faults} left out"));
    }
    Ok(Ok(puzzles))
}

/// A puzzle of the input after its proof.
struct Examined {
    /// Its number, input and line.
    place: String,
    /// Or why it is not unique.
    proved: Result<Proved, String>,
    fingerprint: String,
    essential_fingerprint: Option<String>,
}

/// Gathers the puzzles by their numbers.
#[derive(Default)]
struct Prover(Mutex<BTreeMap<u64, Examined>>);

impl Task for Prover {
    type Answer = Verdict;

    fn answer(&self, job: &Job) -> Result<Verdict, Failure> {
        let proved = job.puzzle.prove(job.limits);
        let verdict = Verdict {
            status: proved.as_ref().map_or_else(|refusal| refusal.outcome().status(), |_| "unique"),
        };
        let examined = Examined {
            place: format!("puzzle {} ({}, line {})", job.number, job.input, job.line),
            proved: proved.map_err(|refusal| outcome::why(refusal.outcome(), job.puzzle).unwrap_or_default()),
            fingerprint: job.puzzle.fingerprint(),
            essential_fingerprint: job.puzzle.essential_fingerprint().ok(),
        };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(job.number, examined);
        Ok(verdict)
    }
}

/// It counts as good whatever its status, since a batch explains only its first few faults and a book names all.
#[derive(Serialize)]
struct Verdict {
    #[serde(skip)]
    status: &'static str,
}

impl Answer for Verdict {
    fn status(&self) -> &'static str {
        self.status
    }

    fn plain(&self, _: &Job) -> String {
        self.status.into()
    }
}

/// Reports each puzzle that is not unique, has fog or repeats. Returns the rest, and the number reported.
fn drop_unfit(examined: BTreeMap<u64, Examined>) -> (Vec<Proved>, u64) {
    let (mut puzzles, mut fault_count) = (Vec::new(), 0);
    let (mut exact, mut essential) = (HashMap::new(), HashMap::new());
    for Examined { place, proved, fingerprint, essential_fingerprint } in examined.into_values() {
        let first_place = |places: &mut HashMap<String, String>, key| match places.entry(key) {
            Entry::Occupied(first) => Some(first.get().clone()),
            Entry::Vacant(free) => {
                free.insert(place.clone());
                None
            }
        };
        let fit = proved.and_then(|proved| {
            proved.check_for_paper().map_err(|error| error.to_string())?;
            first_place(&mut exact, fingerprint)
                .map_or(Ok(proved), |first| Err(format!("it repeats {first}")))
        });
        match fit {
            Ok(proved) => {
                if let Some(first) = essential_fingerprint.and_then(|key| first_place(&mut essential, key)) {
                    terminal::warning(&format!(
                        "{place}: it repeats {first} in disguise, turned, shuffled or relabelled"
                    ));
                }
                puzzles.push(proved);
            }
            Err(fault) => {
                terminal::note(&format!("{place}: {fault}"));
                fault_count += 1;
            }
        }
    }
    (puzzles, fault_count)
}
