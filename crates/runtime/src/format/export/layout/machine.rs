//! Lays out machines.

use super::{Writer, Written};
use crate::export::{Machine, State, Transition};
use crate::limits;

impl Writer {
    pub(super) fn machine(&mut self, machine: &Machine) -> Written {
        let Machine { name, parameters, parallel, initial, entry, any, states } = machine;
        self.block("(", "),", |writer| {
            writer.field("name", name)?;
            writer.bindings("parameters", parameters)?;
            writer.unless_default("parallel", parallel)?;
            writer.unless_default("initial", initial)?;
            writer.unless_empty("entry", entry, Self::transition)?;
            writer.unless_empty("any", any, Self::transition)?;
            writer.items("states", states, |writer, state| writer.state(state, 1))
        })
    }

    fn state(&mut self, state: &State, level: usize) -> Written {
        if level > limits::NESTING {
            return Err(format!("over the limit of {} levels of states", limits::NESTING));
        }
        let State {
            name,
            uses,
            arguments,
            parallel,
            initial,
            history,
            is_final,
            can_enter,
            can_exit,
            on_enter,
            on_exit,
            actions,
            together,
            repeat,
            entry,
            transitions,
            states,
        } = state;
        self.block("(", "),", |writer| {
            writer.field("name", name)?;
            writer.unless_default("uses", uses)?;
            writer.bindings("arguments", arguments)?;
            writer.unless_default("parallel", parallel)?;
            writer.unless_default("initial", initial)?;
            writer.unless_default("history", history)?;
            writer.unless_default("is_final", is_final)?;
            writer.gate("can_enter", can_enter)?;
            writer.gate("can_exit", can_exit)?;
            writer.actions("on_enter", on_enter)?;
            writer.actions("on_exit", on_exit)?;
            writer.actions("actions", actions)?;
            writer.unless_default("together", together)?;
            writer.unless_default("repeat", repeat)?;
            writer.unless_empty("entry", entry, Self::transition)?;
            writer.unless_empty("transitions", transitions, Self::transition)?;
            writer.unless_empty("states", states, |writer, child| writer.state(child, level + 1))
        })
    }

    fn transition(&mut self, transition: &Transition) -> Written {
        let Transition { to, active, check, reenter, when, actions } = transition;
        if when.is_empty() && actions.is_empty() {
            return self.item(transition);
        }
        self.block("(", "),", |writer| {
            writer.field("to", to)?;
            writer.unless_on(*active);
            writer.unless_default("check", check)?;
            writer.unless_default("reenter", reenter)?;
            writer.gate("when", when)?;
            writer.actions("actions", actions)
        })
    }
}
