use super::{Referent, Walk};
use crate::machine::{Machine, State};
use crate::sequence::Sequence;
use crate::watcher::Settings;
use crate::{HasLists, Inner, Place};

impl Walk<'_, '_> {
    pub(super) fn machine(&mut self, machine: &mut Machine) {
        let whole = self.place.clone();
        machine.top.visit_states("", &mut |path, state| self.state(&whole, path, state));
    }

    fn state(&mut self, machine: &Place, path: &str, state: &mut State) {
        for (part, transition) in state.all_transitions_mut() {
            self.place = machine.inside(Inner::transition(path, part, transition.id()));
            self.name(Referent::State(machine.asset.name().to_owned()), &mut transition.to);
        }
        for (inner, list) in state.lists_mut(path) {
            self.place = machine.inside(inner);
            self.list(list);
        }
    }

    pub(super) fn sequence(&mut self, sequence: &mut Sequence) {
        let whole = self.place.clone();
        for (name, trigger) in sequence.triggers.iter_mut() {
            self.place = whole.inside(Inner::state(name, trigger.id())).then(&["after"]);
            let referent = Referent::Trigger(whole.asset.name().to_owned());
            trigger.after.iter_mut().for_each(|earlier| self.name(referent.clone(), earlier));
        }
        self.lists_of(sequence);
    }

    pub(super) fn settings(&mut self, settings: &mut Settings) {
        self.target(&mut settings.target);
        settings.repeat.iter_mut().for_each(|seconds| self.operand(seconds, None));
    }

    pub(super) fn lists_of(&mut self, asset: &mut impl HasLists) {
        for (inner, list) in asset.lists_mut() {
            self.place = self.place.inside(inner);
            self.list(list);
        }
    }
}
