//! A sequence after lowering.

use crate::running::act::Block;
use crate::running::act::script::{ListIndex, Watches};

/// An index into a plan's triggers.
pub(crate) type TriggerIndex = usize;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub name: String,
    pub repeat: bool,
    pub enable: Gate,
    /// A list with no row left never passes, and so is `None`.
    pub disable: Option<Gate>,
    pub clean_up: Block,
    pub clean_up_watches: Watches,
    pub triggers: Vec<Trigger>,
}

/// A list that is waited for, with its held rows.
#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub list: Option<ListIndex>,
    pub watches: Watches,
}

#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    pub name: String,
    pub after: Vec<TriggerIndex>,
    pub repeat: bool,
    pub start: Gate,
    pub events: Block,
    pub event_watches: Watches,
    /// With those that are off, which the block leaves out.
    pub event_count: usize,
    pub end: Gate,
}
