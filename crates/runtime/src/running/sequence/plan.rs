//! A sequence after lowering.

use super::TriggerStage;
use crate::VariableId;
use crate::binding::lower::Symbols;
use crate::export::{Ending, Status};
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
    /// Where rows look for whether it runs, if any does.
    pub running: Option<VariableId>,
    /// The same for each way to end.
    pub ended: Vec<(Ending, VariableId)>,
}

impl Plan {
    pub fn find_statuses(&mut self, symbols: &Symbols) {
        let name = &self.name;
        self.running = symbols.status(&Status::Running(name.clone()));
        let ended = |it| Some((it, symbols.status(&Status::Ended(name.clone(), it))?));
        self.ended = [Ending::Succeeded, Ending::Failed].into_iter().filter_map(ended).collect();
        for trigger in &mut self.triggers {
            let at_stage = |it| {
                Some((
                    it,
                    symbols.status(&Status::AtStage(name.clone(), trigger.name.clone(), it))?,
                ))
            };
            let stages =
                [TriggerStage::Unsatisfied, TriggerStage::Satisfied, TriggerStage::Complete];
            trigger.statuses = stages.into_iter().filter_map(at_stage).collect();
        }
    }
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
    /// How many of those it waits for.
    pub needed: usize,
    /// Whether the sequence waits for it to complete.
    pub keeps_running: bool,
    /// Where rows look for each of its stages that any asks for.
    pub statuses: Vec<(TriggerStage, VariableId)>,
    pub repeat: bool,
    pub start: Gate,
    pub events: Block,
    pub event_watches: Watches,
    /// With those that are off, which the block leaves out.
    pub event_count: usize,
    pub end: Gate,
}
