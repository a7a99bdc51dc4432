//! Lets a timeout, a cancel flag or a ration of steps stop the compiling of expressions and automata.
//!
//! That runs deep within every format's reader and every rule's lowering, none of which otherwise needs limits. So the
//! limits are in force on the thread for a scope, and the few loops that can take long report to them.

use std::cell::{Cell, RefCell};

use ninefold_solver::limits::Limits;

use crate::error::{Error, Result};

/// The steps between two looks at the clock: about a millisecond.
pub(crate) const STEPS_PER_LOOK: u64 = 1 << 14;

struct Scope {
    is_over: Box<dyn Fn() -> bool>,
    steps: u64,
    has_stopped: bool,
}

thread_local! {
    static SCOPE: RefCell<Option<Scope>> = const { RefCell::new(None) };
    /// The steps left in the innermost ration. Below 0 it is overdrawn.
    static RATION: Cell<i64> = const { Cell::new(i64::MAX) };
}

/// Puts the enclosing scope back, after a panic too.
struct Enclosing(Option<Scope>);

impl Drop for Enclosing {
    fn drop(&mut self) {
        SCOPE.set(self.0.take());
    }
}

/// The result of `work`, unless [`spend`] failed within it. So whatever it makes after that is never used.
pub(crate) fn within<T>(limits: &Limits, work: impl FnOnce() -> T) -> Result<T> {
    let scope = Scope { is_over: Box::new(limits.alarm()), steps: 0, has_stopped: false };
    let _enclosing = Enclosing(SCOPE.replace(Some(scope)));
    let result = work();
    spend(0).map(|()| result)
}

/// Puts the enclosing ration back, after a panic too.
struct EnclosingRation(i64);

impl Drop for EnclosingRation {
    fn drop(&mut self) {
        RATION.set(self.0);
    }
}

/// The result of `work` unless it takes more than `steps`, and the steps that it took. Unlike a timeout, this stops at the
/// same point on every machine.
pub(crate) fn rationed<T>(steps: i64, work: impl FnOnce() -> T) -> (Option<T>, i64) {
    let _enclosing = EnclosingRation(RATION.replace(steps));
    let result = work();
    ((RATION.get() >= 0).then_some(result), steps - RATION.get().max(0))
}

/// Books work, and fails once the ration or the scope's limits have run out. Without either it never fails.
pub(crate) fn spend(steps: u64) -> Result<()> {
    RATION.set(RATION.get().saturating_sub_unsigned(steps));
    if RATION.get() < 0 {
        return Err(Error::out_of_reach("the rules take too long to compile"));
    }
    SCOPE.with_borrow_mut(|scope| {
        let Some(scope) = scope else { return Ok(()) };
        scope.steps += steps;
        if scope.steps >= STEPS_PER_LOOK {
            (scope.steps, scope.has_stopped) = (0, scope.has_stopped || (scope.is_over)());
        }
        if scope.has_stopped {
            Err(Error::out_of_reach("time ran out while the rules were being compiled"))
        } else {
            Ok(())
        }
    })
}
