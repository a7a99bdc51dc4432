//! Lets a timeout, a cancel flag or a ration of steps stop the compiling of expressions and automata.
//!
//! That runs deep within every format's reader and every rule's lowering, none of which otherwise needs limits. So the
//! limits are in force on the thread for a scope, and the few loops that can take long report to them.

use std::{cell::RefCell, rc::Rc};

use ninefold_solver::limits::Limits;

use crate::error::{Error, Result};

/// The steps between two looks at the clock: about a millisecond.
pub(crate) const STEPS_PER_LOOK: u64 = 1 << 14;

#[derive(Clone)]
struct Scope {
    is_over: Option<Rc<dyn Fn() -> bool>>,
    steps_since_look: u64,
    has_stopped: bool,
    /// The steps left in the innermost ration. Below 0 it is overdrawn.
    ration: i64,
}

thread_local! {
    static SCOPE: RefCell<Scope> =
        const { RefCell::new(Scope { is_over: None, steps_since_look: 0, has_stopped: false, ration: i64::MAX }) };
}

/// Undoes a change to the scope, after a panic too.
struct Undo<F: FnMut(&mut Scope)>(F);

impl<F: FnMut(&mut Scope)> Drop for Undo<F> {
    fn drop(&mut self) {
        SCOPE.with_borrow_mut(&mut self.0);
    }
}

/// The result of `work`, unless [`spend`] failed within it. So whatever it makes after that is never used.
pub(crate) fn within<T>(limits: &Limits, work: impl FnOnce() -> T) -> Result<T> {
    let ration = SCOPE.with_borrow(|scope| scope.ration);
    let is_over = Some(Rc::new(limits.alarm()) as _);
    let enclosing = SCOPE.replace(Scope { is_over, steps_since_look: 0, has_stopped: false, ration });
    let _undo = Undo(|scope| *scope = Scope { ration: scope.ration, ..enclosing.clone() });
    let result = work();
    spend(0).map(|()| result)
}

/// The result of `work` unless it takes more than `steps`, and the steps that it took. Unlike a timeout, this stops at the
/// same point on every machine.
pub(crate) fn rationed<T>(steps: i64, work: impl FnOnce() -> T) -> (Option<T>, i64) {
    let enclosing = SCOPE.with_borrow_mut(|scope| std::mem::replace(&mut scope.ration, steps));
    let _undo = Undo(|scope| scope.ration = enclosing);
    let result = work();
    let left = SCOPE.with_borrow(|scope| scope.ration);
    ((left >= 0).then_some(result), steps - left.max(0))
}

/// Books work, and fails once the ration or the scope's limits have run out. Without either it never fails.
#[inline]
pub(crate) fn spend(steps: u64) -> Result<()> {
    SCOPE.with_borrow_mut(|scope| {
        scope.ration = scope.ration.saturating_sub_unsigned(steps);
        scope.steps_since_look += steps;
        if scope.steps_since_look >= STEPS_PER_LOOK {
            scope.steps_since_look = 0;
            scope.has_stopped |= scope.is_over.as_ref().is_some_and(|is_over| is_over());
        }
        if scope.ration < 0 {
            Err(Error::out_of_reach("the rules take too long to compile"))
        } else if scope.has_stopped {
            Err(Error::out_of_reach("time ran out while the rules were being compiled"))
        } else {
            Ok(())
        }
    })
}
