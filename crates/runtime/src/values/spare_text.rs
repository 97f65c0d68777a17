//! Room for the texts that steps hand to the game, so that a steady tick allocates none.

use std::cell::RefCell;

use crate::{Value, limits};

thread_local! {
    /// No more than one effect's arguments and one write's keys are in use at once.
    static SPARE: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn value_of(text: &str) -> Value {
    let spare = SPARE.try_with(|spare| spare.borrow_mut().pop());
    let mut room = spare.ok().flatten().unwrap_or_default();
    text.clone_into(&mut room);
    Value::Text(room)
}

#[inline]
pub(crate) fn copy_of(value: &Value) -> Value {
    if let Value::Text(text) = value { value_of(text) } else { value.clone() }
}

/// Drops a value, and keeps its room if it is a text.
#[inline(always)]
pub(crate) fn discard(value: Value) {
    match value {
        Value::Text(text) => keep(text),
        Value::List(items) => drop(items),
        _ => {}
    }
}

fn keep(text: String) {
    // It fails only on a thread that is ending.
    let _ = SPARE.try_with(|spare| {
        let mut spare = spare.borrow_mut();
        if spare.len() < limits::ARGUMENTS + limits::KEYS {
            spare.push(text);
        }
    });
}
