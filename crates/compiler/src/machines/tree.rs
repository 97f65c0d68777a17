//! A machine as its compiled states, which an edit of one leaves shared.

use std::sync::{Arc, OnceLock};

use gatewright_model::machine::{Machine, child_path};
use gatewright_runtime::export;

use crate::findings::Findings;

#[derive(Debug)]
pub(crate) struct CompiledMachine {
    name: String,
    pub source: Arc<Machine>,
    parameters: Vec<export::Binding>,
    pub top: CompiledState,
    whole: OnceLock<Arc<export::Machine>>,
}

#[derive(Debug)]
pub(crate) struct CompiledState {
    /// Without the states inside it.
    pub own: Box<export::State>,
    /// Those of `own`.
    pub findings: Findings,
    pub children: Vec<Arc<Self>>,
}

impl CompiledMachine {
    pub fn new(
        name: String,
        source: Arc<Machine>,
        parameters: Vec<export::Binding>,
        top: CompiledState,
    ) -> Self {
        Self { name, source, parameters, top, whole: OnceLock::new() }
    }

    /// It is put together once, by whichever thread first needs all of it.
    pub fn whole(&self) -> Arc<export::Machine> {
        self.whole.get_or_init(|| Arc::new(self.with_top(self.top.whole()))).clone()
    }

    /// A machine with only the lists of the state at `path`, and the findings of those.
    pub fn excerpt(&self, path: &str) -> Option<(export::Machine, &Findings)> {
        let names: Vec<_> = path.split('/').filter(|_| !path.is_empty()).collect();
        let found = names.iter().try_fold(&self.top, |state, name| {
            state.children.iter().find(|child| child.own.name == *name).map(Arc::as_ref)
        })?;
        let top = names.iter().rev().fold(found.alone(path), |mut state, name| {
            (*name).clone_into(&mut state.name);
            let mut parent = export::State::default();
            parent.states.push(state);
            parent
        });
        Some((self.with_top(top), &found.findings))
    }

    fn with_top(&self, top: export::State) -> export::Machine {
        let mut machine = export::Machine::new(&self.name);
        (machine.initial, machine.entry, machine.any, machine.states) =
            (top.initial, top.entry, top.transitions, top.states);
        (machine.parameters, machine.parallel) = (self.parameters.clone(), top.parallel);
        machine
    }
}

impl CompiledState {
    /// Adds its findings, and then those of each state inside it.
    pub fn add_findings(&self, all: &mut Findings) {
        all.add(&self.findings);
        self.children.iter().for_each(|child| child.add_findings(all));
    }

    fn whole(&self) -> export::State {
        let mut state = export::State::clone(&self.own);
        state.states = self.children.iter().map(|child| child.whole()).collect();
        // A region cannot be a junction.
        for region in state.states.iter_mut().filter(|it| self.own.parallel && it.states.is_empty())
        {
            region.entry.iter_mut().for_each(|it| it.active = false);
        }
        state
    }

    /// The state at `path` with no need of another: its ways lead out, or to one empty child.
    fn alone(&self, path: &str) -> export::State {
        let mut state = export::State::clone(&self.own);
        (state.initial, state.uses, state.arguments) = Default::default();
        for transition in state.transitions.iter_mut().chain(&mut state.entry) {
            export::EXIT.clone_into(&mut transition.to);
        }
        if let Some(first) = self.children.first() {
            state.entry.iter_mut().for_each(|it| it.to = child_path(path, &first.own.name));
            state.states.push_mut(export::State::default()).name.clone_from(&first.own.name);
        }
        state
    }
}
