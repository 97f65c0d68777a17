//! Compiles a state machine.

mod tree;
mod uses;

use std::sync::Arc;

use gatewright_model::machine::{
    Machine, Part, State, Transition, child_path, entry_may_lead, split_path,
};
use gatewright_model::{Inner, ListSlot};
use gatewright_runtime::export;
pub(crate) use tree::CompiledMachine;
use tree::CompiledState;

use crate::asset_compiler::AssetCompiler;
use crate::graphs::has_same_paths;
use crate::problem::Fault;
use crate::scope::unknown;
use crate::{Code, checks};

pub(crate) fn compile(
    source: &Arc<Machine>,
    asset: &mut AssetCompiler,
    earlier: Option<&CompiledMachine>,
) -> CompiledMachine {
    let Machine { parameters, top } = &**source;
    // Whether a transition is sound depends on which states there are.
    let earlier = earlier.filter(|it| it.source.parameters == *parameters);
    let earlier = earlier.map(|compiled| (&compiled.source.top, &compiled.top));
    let earlier = earlier.filter(|(was, _)| has_same_paths(was, top));
    let top = MachineCompiler { source, asset }.level("", top, earlier);
    let parameters =
        checks::parameters(parameters, &asset.place, asset.scope, &mut asset.findings.problems);
    top.add_findings(&mut asset.findings);
    CompiledMachine::new(asset.name(), source.clone(), parameters, top)
}

struct MachineCompiler<'a, 's> {
    source: &'a Machine,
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
            own,
            findings,
        }
    }

    fn state(&mut self, path: &str, source: &State) -> export::State {
        #[rustfmt::skip]
        let State {
            history, is_final, together, repeat, can_enter, can_exit, on_enter, on_exit, actions,
            initial: _, entry: _, transitions: _, states: _, identity: _, bookmark: _, position: _,
            note: _, notes: _, markers: _, parallel, uses: _, with: _, expanded: _, color: _,
        } = source;
        let (at, mut state) = (Inner::state(path, source.id()), export::State::default());
        split_path(path).1.clone_into(&mut state.name);
        uses::add_use(&mut state, source, &at, self.asset);
        if state.uses.is_empty() {
            (state.parallel, state.initial) = (*parallel, self.initial(&at, source));
        }
        (state.history, state.is_final) = (*history && !state.parallel, *is_final);
        if state.parallel {
            self.check_regions(&at, source);
        }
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

    fn check_regions(&mut self, at: &Inner, parent: &State) {
        let settings = [
            ("initial", !parent.initial.is_empty(), "initial state"),
            ("history", parent.history, "history"),
        ];
        for (field, _, noun) in settings.into_iter().filter(|it| it.1) {
            let message = format!("all its regions are active at once, so it has no {noun}");
            self.asset.report(at, &[field], Fault::new(Code::FaultyState, message));
        }
        for (name, region) in parent.states.iter().filter(|it| it.1.is_junction()) {
            let message = "a region is always active, so it cannot be a junction; give it states";
            let at = Inner::state(&child_path(&at.state, name), region.id());
            self.asset.report(&at, &["entry"], Fault::new(Code::FaultyState, message));
        }
    }

    /// Nothing if it has a fault, so that entering stops at the state itself.
    fn initial(&mut self, at: &Inner, state: &State) -> String {
        let fault = match state.initial.as_str() {
            _ if state.parallel => return String::new(),
            name if state.states.contains_key(name) => return name.to_owned(),
            "" if state.states.is_empty() => return String::new(),
            "" => Fault::new(Code::UnknownState, "pick the state that it starts in"),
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
        transition.active &= self.asset.scope.graphs.is_played(self.asset.place.asset.name(), to);
        transition.when = self.asset.rows(at.on(ListSlot::When), when);
        if let Some(join) = combine.join() {
            transition.when.iter_mut().for_each(|row| row.join = join);
        }
        transition.actions = self.asset.actions(at.on(ListSlot::Actions), actions);
        transition
    }

    fn target_fault(&mut self, at: &Inner, to: &str) -> Option<Fault> {
        let is_entry = matches!(at.transition, Some(Part::Entry(_)));
        let message = if to.is_empty() {
            "pick the state that it leads to".to_owned()
        } else if !self.source.has_target(to)
            && let Err(fault) = self.state_in_use(to)
        {
            return Some(fault);
        } else if is_entry && !entry_may_lead(&at.state, to) {
            "an entry cannot lead back to itself".to_owned()
        } else {
            return None;
        };
        Some(Fault::new(Code::UnknownState, message))
    }

    fn state_in_use(&mut self, path: &str) -> Result<(), Fault> {
        self.asset.findings.asks_graphs = true;
        self.asset.scope.graphs.state(self.asset.place.asset.name(), path)
    }
}
