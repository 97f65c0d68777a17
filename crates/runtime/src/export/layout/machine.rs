//! Lays out machines. An action takes one line, unless it has a gate or is a group.

use super::{Writer, Written, readable};
use crate::export::{Action, Expr, Machine, Row, State, Step, Transition};
use crate::limits;

impl Writer {
    pub(super) fn machine(&mut self, machine: &Machine) -> Written {
        let Machine { name, initial, entry, any, states } = machine;
        self.block("(", "),", |writer| {
            writer.field("name", name)?;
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

    fn gate(&mut self, name: &str, rows: &[Row]) -> Written {
        self.unless_empty(name, rows, |writer, row| writer.row(row, 0))
    }

    fn actions(&mut self, name: &str, actions: &[Action]) -> Written {
        self.unless_empty(name, actions, |writer, action| {
            readable_action(action, 1).and_then(|()| writer.action(action))
        })
    }

    fn action(&mut self, action: &Action) -> Written {
        let Action { title, active, target, key, when, weight, cooldown, step } = action;
        if when.is_empty() && !matches!(step, Step::Group(..)) {
            return self.item(action);
        }
        self.block("(", "),", |writer| {
            writer.unless_default("title", title)?;
            writer.unless_on(*active);
            writer.unless_default("target", target)?;
            writer.unless_default("key", key)?;
            writer.gate("when", when)?;
            writer.unless_default("weight", weight)?;
            writer.unless_default("cooldown", cooldown)?;
            let Step::Group(order, actions) = step else { return writer.field("step", step) };
            writer.block(&format!("step: Group({order:?}, ["), "]),", |writer| {
                actions.iter().try_for_each(|action| writer.action(action))
            })
        })
    }
}

fn readable_action(action: &Action, level: usize) -> Written {
    Writer::default().gate("when", &action.when)?;
    action
        .weight
        .iter()
        .chain(action.cooldown.iter().map(|it| &it.seconds))
        .try_for_each(readable)?;
    readable_step(&action.step, level)
}

fn readable_step(step: &Step, level: usize) -> Written {
    if level > limits::STEP_DEPTH {
        return Err(format!("over the limit of {} levels of steps", limits::STEP_DEPTH));
    }
    own_terms(step).into_iter().try_for_each(readable)?;
    let inner = |step: &Step| readable_step(step, level + 1);
    match step {
        Step::Steps(steps) => steps.iter().try_for_each(inner),
        Step::If(_, then, otherwise) => inner(then).and_then(|()| inner(otherwise)),
        Step::Each { step, .. } => inner(step),
        Step::Group(_, actions) => actions.iter().try_for_each(|it| readable_action(it, level + 1)),
        _ => Ok(()),
    }
}

fn own_terms(step: &Step) -> Vec<&Expr> {
    match step {
        Step::Log(term)
        | Step::Wait(term)
        | Step::Insert(_, term)
        | Step::Take(_, term)
        | Step::If(term, ..)
        | Step::Each { of: term, .. } => vec![term],
        Step::Set(place, value) => vec![place, value],
        Step::Signal { name, to, payload } => to.iter().chain(payload).chain([name]).collect(),
        Step::Effect(it) => it.arguments.iter().map(|it| &it.value).chain([&it.target]).collect(),
        Step::Steps(_) | Step::Group(..) | Step::Broken(_) => Vec::new(),
    }
}
