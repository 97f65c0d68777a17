//! Lays out actions. One takes one line, unless it has a gate or is a group.

use super::{Writer, Written, readable};
use crate::export::{Action, Row, Step};
use crate::limits;

impl Writer {
    pub(super) fn gate(&mut self, name: &str, rows: &[Row]) -> Written {
        self.unless_empty(name, rows, |writer, row| writer.row(row, 0))
    }

    pub(super) fn actions(&mut self, name: &str, actions: &[Action]) -> Written {
        self.unless_empty(name, actions, |writer, action| {
            readable_action(action, 1).and_then(|()| writer.action(action))
        })
    }

    fn action(&mut self, action: &Action) -> Written {
        #[rustfmt::skip]
        let Action {
            title, active, target, key, when, keeps_gate, weight, cooldown, margin, time_limit,
            repeat, step,
        } = action;
        if when.is_empty() && !matches!(step, Step::Group(..)) {
            return self.item(action);
        }
        self.block("(", "),", |writer| {
            writer.unless_default("title", title)?;
            writer.unless_on(*active);
            writer.unless_default("target", target)?;
            writer.unless_default("key", key)?;
            writer.gate("when", when)?;
            writer.unless_default("keeps_gate", keeps_gate)?;
            writer.unless_default("weight", weight)?;
            writer.unless_default("cooldown", cooldown)?;
            writer.unless_default("margin", margin)?;
            writer.unless_default("time_limit", time_limit)?;
            writer.unless_default("repeat", repeat)?;
            let Step::Group(order, actions) = step else { return writer.field("step", step) };
            writer.block(&format!("step: Group({order:?}, ["), "]),", |writer| {
                actions.iter().try_for_each(|action| writer.action(action))
            })
        })
    }
}

fn readable_action(action: &Action, level: usize) -> Written {
    Writer::default().gate("when", &action.when)?;
    action.settings().chain([&action.target.term()]).try_for_each(readable)?;
    readable_step(&action.step, level)
}

fn readable_step(step: &Step, level: usize) -> Written {
    if level > limits::STEP_DEPTH {
        return Err(format!("over the limit of {} levels of steps", limits::STEP_DEPTH));
    }
    step.terms().into_iter().try_for_each(readable)?;
    match step {
        Step::Group(_, actions) => actions.iter().try_for_each(|it| readable_action(it, level + 1)),
        _ => step.steps().into_iter().try_for_each(|it| readable_step(it, level + 1)),
    }
}
