//! A watcher or checklist after lowering. A watcher is a checklist that stays on its one entry.

use crate::VariableId;
use crate::running::act::Block;
use crate::running::act::script::Term;
use crate::running::act::script::{Length, ListIndex, Watches};

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub name: String,
    pub course: Course,
    pub aim: Aim,
    pub on_enable: bool,
    pub on_disable: bool,
    pub repeat: Option<Repeat>,
    pub debug: bool,
    pub entries: Vec<Entry>,
}

/// What comes after the last entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    /// It is a watcher.
    Stays,
    Loops,
    Ends,
}

/// The target that the settings name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    /// The instance's own.
    Given,
    Owner,
    /// A variable or a named object.
    Variable(VariableId),
    /// Any other object.
    Value(Term),
    /// The Sender, which is known only once a list has passed.
    Nobody,
}

#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub length: Length,
    pub watches: Watches,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub is_off: bool,
    pub when: Option<ListIndex>,
    pub then: Block,
    pub otherwise: Block,
    pub watches: Watches,
}
