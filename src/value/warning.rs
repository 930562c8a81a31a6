//! Warnings on their way to the evaluator.
//!
//! Coercion and arithmetic can warn but cannot run handlers. They queue the message here, and the
//! evaluator signals it, with the call, as soon as the operation or builtin returns.

use std::cell::{Cell, RefCell};

thread_local! {
    static PENDING: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    /// Checked after every operation, so it is kept apart from the list, which has a destructor.
    static ANY_PENDING: Cell<bool> = const { Cell::new(false) };
}

#[cold]
pub fn warn(message: impl Into<String>) {
    PENDING.with_borrow_mut(|pending| pending.push(message.into()));
    ANY_PENDING.set(true);
}

#[inline]
pub fn any_pending() -> bool {
    ANY_PENDING.get()
}

pub fn take_pending() -> Vec<String> {
    ANY_PENDING.set(false);
    PENDING.take()
}

/// Runs `work` and drops the warnings that it queues.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let earlier = take_pending();
    let result = work();
    ANY_PENDING.set(!earlier.is_empty());
    PENDING.set(earlier);
    result
}
