//! Changing a scenario. Whatever moves steps leaves them in tick order.

use std::sync::Arc;

use gatewright_model::EditError;
use gatewright_model::scenario::{MAX_TICKS, Scenario, Step};

use crate::editor::session::Session;

pub type TimedStep = (u32, Step);

pub fn change<T>(
    session: &mut Session,
    name: &str,
    label: &str,
    change: impl FnOnce(&mut Scenario) -> T,
) -> Option<T> {
    session.edit(label, |project, _| {
        project.scenarios.get_mut(name).map(Arc::make_mut).map(change).ok_or(EditError::Gone)
    })
}

/// The indices of the steps in tick order, which a file written by hand need not have. A step's
/// position is its place in this order.
pub fn tick_order(scenario: &Scenario) -> Vec<usize> {
    let mut order: Vec<_> = (0..scenario.steps.len()).collect();
    order.sort_by_key(|index| scenario.steps[*index].0);
    order
}

/// The steps, with each one's index made its position.
pub fn sorted(scenario: &mut Scenario) -> &mut Vec<TimedStep> {
    scenario.steps.sort_by_key(|(tick, _)| *tick);
    &mut scenario.steps
}

/// Puts a step last in its tick, but an input before the expectations, which is when it happens.
/// Answers its position.
pub fn insert(scenario: &mut Scenario, step: TimedStep) -> usize {
    scenario.ticks = scenario.ticks.max(step.0.min(MAX_TICKS));
    let moment = |(tick, step): &TimedStep| (*tick, step.is_expectation());
    let steps = sorted(scenario);
    let position = steps.iter().rposition(|it| moment(it) <= moment(&step)).map_or(0, |it| it + 1);
    steps.insert(position, step);
    position
}

/// Gives the step at a position another tick, and answers its new position.
pub fn retime(scenario: &mut Scenario, position: usize, tick: u32) -> usize {
    if sorted(scenario).get(position).is_none_or(|it| it.0 == tick) {
        return position;
    }
    let (_, step) = scenario.steps.remove(position);
    insert(scenario, (tick, step))
}
