//! Compiles a state machine.

mod instant_loops;

use std::collections::HashSet;

use gatewright_catalog::did_you_mean;
use gatewright_model::machine::{
    Machine, Part, Shelf, State, Transition, child_path, is_inside, split_path,
};
use gatewright_model::{Inner, PartId};
use gatewright_runtime::export;

use crate::Code;
use crate::problem::Fault;
use crate::rows::Pace;
use crate::runnables::AssetCompiler;
use crate::scope::unknown;

pub(crate) fn compile(source: &Machine, asset: &mut AssetCompiler) -> export::Machine {
    let mut compiler = MachineCompiler { source, asset, lasting: HashSet::new() };
    let top = compiler.state("", &source.top);
    let loops = instant_loops::find(source, &compiler.lasting, &compiler.asset.place);
    asset.findings.problems.extend(loops);
    let mut machine = export::Machine::new(asset.name());
    (machine.initial, machine.entry, machine.any, machine.states) =
        (top.initial, top.entry, top.transitions, top.states);
    machine
}

struct MachineCompiler<'a, 's> {
    source: &'a Machine,
    asset: &'a mut AssetCompiler<'s>,
    /// The states whose running actions can take time.
    lasting: HashSet<PartId>,
}

impl MachineCompiler<'_, '_> {
    fn state(&mut self, path: &str, source: &State) -> export::State {
        let (at, mut state) = (Inner::state(path, source.id()), export::State::default());
        split_path(path).1.clone_into(&mut state.name);
        state.initial = self.initial(&at, source);
        (state.history, state.is_final) = (source.history, source.is_final);
        (state.together, state.repeat) = (source.together, source.repeat);
        state.can_enter = self.asset.rows(at.on(Shelf::CanEnter), &source.can_enter);
        state.can_exit = self.asset.rows(at.on(Shelf::CanExit), &source.can_exit);
        state.on_enter = self.asset.actions(at.on(Shelf::OnEnter), &source.on_enter, Pace::Instant);
        state.on_exit = self.asset.actions(at.on(Shelf::OnExit), &source.on_exit, Pace::Instant);
        state.actions = self.asset.actions(at.on(Shelf::Actions), &source.actions, Pace::Lasting);
        if state.actions.iter().any(|action| action.active && action.step.is_lasting()) {
            self.lasting.insert(source.id());
        }
        for (part, transition) in source.all_transitions() {
            let siblings =
                if let Part::Entry(_) = part { &mut state.entry } else { &mut state.transitions };
            siblings
                .push(self.transition(&Inner::transition(path, part, transition.id()), transition));
        }
        let children = source.states.iter();
        state.states =
            children.map(|(name, child)| self.state(&child_path(path, name), child)).collect();
        state
    }

    /// Nothing if it has a fault, so that entering stops at the state itself.
    fn initial(&mut self, at: &Inner, state: &State) -> String {
        let fault = match state.initial.as_str() {
            name if state.states.contains_key(name) => return name.to_owned(),
            "" if state.states.is_empty() => return String::new(),
            "" => Fault(Code::UnknownState, "pick the state that it starts in".to_owned()),
            name => unknown(Code::UnknownState, "state", name, state.states.keys()),
        };
        self.asset.report(at, &["initial"], fault.about("Initial state"));
        String::new()
    }

    fn transition(&mut self, at: &Inner, source: &Transition) -> export::Transition {
        let mut transition = export::Transition::new(&source.to);
        (transition.active, transition.check, transition.reenter) =
            (source.active, source.check, source.reenter);
        if let Some(fault) = self.target_fault(at, &source.to) {
            self.asset.report(at, &["to"], fault);
            transition.active = false;
        }
        transition.when = self.asset.rows(at.on(Shelf::When), &source.when);
        if let Some(join) = source.combine.join() {
            transition.when.iter_mut().for_each(|row| row.join = join);
        }
        transition.actions =
            self.asset.actions(at.on(Shelf::Actions), &source.actions, Pace::Instant);
        transition
    }

    fn target_fault(&self, at: &Inner, to: &str) -> Option<Fault> {
        let is_entry = matches!(at.transition, Some(Part::Entry(_)));
        let message = if to.is_empty() {
            "pick the state that it leads to".to_owned()
        } else if !self.source.has_target(to) {
            // The likeliest slip is a bare name where the whole path is wanted.
            let same_name = self.source.paths().find(|path| split_path(path).1 == split_path(to).1);
            let hint = same_name.map(|path| format!("; did you mean \"{path}\"?"));
            let hint = hint.unwrap_or_else(|| did_you_mean(to, self.source.paths()));
            format!("there is no state \"{to}\"{hint}")
        } else if is_entry && !is_inside(to, &at.state) {
            format!("an entry has to lead to a state inside \"{}\"", at.state)
        } else {
            return None;
        };
        Some(Fault(Code::UnknownState, message))
    }
}
