//! Compiles a state machine.

mod instant_loops;
mod tree;

use std::cell::OnceCell;
use std::sync::Arc;

use gatewright_model::machine::{
    Machine, Part, State, Transition, child_path, entry_may_lead, split_path,
};
use gatewright_model::{Inner, ListSlot, StatePaths};
use gatewright_runtime::export;
pub(crate) use tree::CompiledMachine;
use tree::CompiledState;

use crate::Code;
use crate::asset_compiler::AssetCompiler;
use crate::problem::Fault;
use crate::scope::unknown;

pub(crate) fn compile(
    source: &Arc<Machine>,
    asset: &mut AssetCompiler,
    earlier: Option<&CompiledMachine>,
) -> CompiledMachine {
    let Machine { top } = &**source;
    // Whether a transition is sound depends on which states there are.
    let earlier = earlier.map(|compiled| (&compiled.source.top, &compiled.top));
    let earlier = earlier.filter(|(was, _)| has_same_paths(was, top));
    let top = MachineCompiler { source, paths: OnceCell::new(), asset }.level("", top, earlier);
    top.add_findings(&mut asset.findings);
    asset.findings.problems.extend(instant_loops::find(source, &top, &asset.place));
    CompiledMachine::new(asset.name(), source.clone(), top)
}

fn has_same_paths(one: &State, other: &State) -> bool {
    one.states.shares_or(&other.states, has_same_paths)
}

struct MachineCompiler<'a, 's> {
    source: &'a Machine,
    /// For suggestions, so only a fault needs them.
    paths: OnceCell<StatePaths>,
    asset: &'a mut AssetCompiler<'s>,
}

impl MachineCompiler<'_, '_> {
    /// Compiles a state, and those inside it that it does not share with its earlier self.
    fn level(
        &mut self,
        path: &str,
        source: &State,
        earlier: Option<(&State, &CompiledState)>,
    ) -> CompiledState {
        let own = Box::new(self.state(path, source));
        self.asset.findings.size += 1;
        let findings = std::mem::take(&mut self.asset.findings);
        let child = |(index, (name, child)): (usize, (&String, &Arc<State>))| match earlier
            .map(|(was, compiled)| (&was.states[index], &compiled.children[index]))
        {
            Some((was, compiled)) if Arc::ptr_eq(was, child) => compiled.clone(),
            earlier => {
                let earlier = earlier.map(|(was, compiled)| (&**was, &**compiled));
                Arc::new(self.level(&child_path(path, name), child, earlier))
            }
        };
        CompiledState {
            children: source.states.iter().enumerate().map(child).collect(),
            is_lasting: own.actions.iter().any(|it| it.active && it.step.is_lasting()),
            has_open_way: source.transitions.iter().any(instant_loops::is_open_way),
            own,
            findings,
        }
    }

    fn state(&mut self, path: &str, source: &State) -> export::State {
        #[rustfmt::skip]
        let State {
            history, is_final, together, repeat, can_enter, can_exit, on_enter, on_exit, actions,
            initial: _, entry: _, transitions: _, states: _, identity: _, bookmark: _, position: _,
            note: _, notes: _, markers: _,
        } = source;
        let (at, mut state) = (Inner::state(path, source.id()), export::State::default());
        split_path(path).1.clone_into(&mut state.name);
        state.initial = self.initial(&at, source);
        (state.history, state.is_final) = (*history, *is_final);
        (state.together, state.repeat) = (*together, *repeat);
        state.can_enter = self.asset.rows(at.on(ListSlot::CanEnter), can_enter);
        state.can_exit = self.asset.rows(at.on(ListSlot::CanExit), can_exit);
        state.on_enter = self.asset.actions(at.on(ListSlot::OnEnter), on_enter);
        state.on_exit = self.asset.actions(at.on(ListSlot::OnExit), on_exit);
        state.actions = self.asset.actions(at.on(ListSlot::Actions), actions);
        for (part, transition) in source.all_transitions() {
            let siblings =
                if let Part::Entry(_) = part { &mut state.entry } else { &mut state.transitions };
            siblings
                .push(self.transition(&Inner::transition(path, part, transition.id()), transition));
        }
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
        let Transition { to, check, combine, reenter, active, when, actions, identity: _ } = source;
        let mut transition = export::Transition::new(to);
        (transition.active, transition.check, transition.reenter) = (*active, *check, *reenter);
        if let Some(fault) = self.target_fault(at, to) {
            self.asset.report(at, &["to"], fault);
            transition.active = false;
        }
        transition.when = self.asset.rows(at.on(ListSlot::When), when);
        if let Some(join) = combine.join() {
            transition.when.iter_mut().for_each(|row| row.join = join);
        }
        transition.actions = self.asset.actions(at.on(ListSlot::Actions), actions);
        transition
    }

    fn target_fault(&self, at: &Inner, to: &str) -> Option<Fault> {
        let is_entry = matches!(at.transition, Some(Part::Entry(_)));
        let message = if to.is_empty() {
            "pick the state that it leads to".to_owned()
        } else if !self.source.has_target(to) {
            // The likeliest slip is a bare name where the whole path is wanted.
            let paths = self.paths.get_or_init(|| StatePaths::new(self.source.paths()));
            let hint = paths.namesakes(to).first().map(|it| format!("; did you mean \"{it}\"?"));
            let hint = hint.unwrap_or_else(|| paths.all.did_you_mean(to));
            format!("there is no state \"{to}\"{hint}")
        } else if is_entry && !entry_may_lead(&at.state, to) {
            "an entry cannot lead back to itself".to_owned()
        } else {
            return None;
        };
        Some(Fault(Code::UnknownState, message))
    }
}
