//! Changing a scenario. Whatever moves steps leaves them in tick order.

use std::sync::Arc;

use gatewright_model::EditError;
use gatewright_model::edit::Shift;
use gatewright_model::scenario::{MAX_TICKS, Scenario, Step};

use crate::editor::session::Doc;

pub type TimedStep = (u32, Step);

pub fn change<T>(
    doc: &mut Doc,
    name: &str,
    label: &str,
    change: impl FnOnce(&mut Scenario) -> T,
) -> Option<T> {
    doc.edit(label, |project, _| {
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
/// Returns its position.
pub fn insert(scenario: &mut Scenario, step: TimedStep) -> usize {
    scenario.ticks = scenario.ticks.max(step.1.last_tick(step.0).min(MAX_TICKS));
    let moment = |(tick, step): &TimedStep| (*tick, step.is_expectation());
    let steps = sorted(scenario);
    let position = steps.iter().rposition(|it| moment(it) <= moment(&step)).map_or(0, |it| it + 1);
    steps.insert(position, step);
    position
}

/// Puts a step in the place of the one at an index. The scenario lasts until its deadline.
pub fn replace(scenario: &mut Scenario, index: usize, step: Step) {
    if let Some((_, own)) = scenario.steps.get_mut(index) {
        let deadline = step.deadline().filter(|it| Some(*it) != own.deadline());
        scenario.ticks = scenario.ticks.max(deadline.unwrap_or(0));
        *own = step;
    }
}

/// Gives the step at a position another tick, and returns its new position. Its deadline stays,
/// unless the tick pushes it.
pub fn retime(scenario: &mut Scenario, position: usize, tick: u32) -> usize {
    if sorted(scenario).get(position).is_none_or(|it| it.0 == tick) {
        return position;
    }
    let (_, mut step) = scenario.steps.remove(position);
    if let Some(deadline) = step.deadline_mut() {
        *deadline = tick.max(*deadline);
    }
    insert(scenario, (tick, step))
}

/// [`insert`] for several steps. Returns their positions.
pub fn insert_all(scenario: &mut Scenario, steps: Vec<TimedStep>) -> Vec<usize> {
    let mut positions: Vec<usize> = Vec::new();
    for step in steps {
        let new = insert(scenario, step);
        positions.iter_mut().filter(|it| **it >= new).for_each(|it| *it += 1);
        positions.push(new);
    }
    positions
}

/// Takes the steps at some positions out, and returns them in order.
pub fn remove(scenario: &mut Scenario, positions: &[usize]) -> Vec<TimedStep> {
    let mut position = 0..;
    let is_chosen = |_: &mut TimedStep| position.next().is_some_and(|it| positions.contains(&it));
    sorted(scenario).extract_if(.., is_chosen).collect()
}

/// Has the earliest of some steps start at a tick, and the others as long after it as before.
pub fn start_at(steps: &mut [TimedStep], tick: u32) {
    let first = steps.iter().map(|it| it.0).min().unwrap_or(0);
    for (own, step) in steps {
        let new = (*own - first).saturating_add(tick).min(MAX_TICKS);
        step.move_deadline(std::mem::replace(own, new), new);
    }
}

/// Moves steps to just above or below the one at `beside`, whose tick they take. Returns their
/// new positions.
pub fn move_beside(
    scenario: &mut Scenario,
    positions: &[usize],
    beside: usize,
    side: Shift,
) -> Vec<usize> {
    let Some(&(tick, _)) = sorted(scenario).get(beside).filter(|_| !positions.contains(&beside))
    else {
        return positions.to_vec();
    };
    let mut moved = remove(scenario, positions);
    let gone_above = positions.iter().filter(|it| **it < beside).count();
    let at = beside - gone_above + usize::from(side == Shift::Down);
    let (above, below) = scenario.steps.split_at(at);
    let has = |steps: &[TimedStep], is_expectation| {
        steps.iter().any(|it| (it.0, it.1.is_expectation()) == (tick, is_expectation))
    };
    // In one tick the inputs happen before the expectations, whatever their order.
    let tick = match moved.first().map(|(_, step)| step.is_expectation()) {
        Some(false) if has(above, true) => tick.saturating_add(1),
        Some(true) if has(below, false) => tick.saturating_sub(1),
        _ => tick,
    };
    start_at(&mut moved, tick);
    scenario.ticks = moved.iter().fold(scenario.ticks, |ticks, it| ticks.max(it.1.last_tick(it.0)));
    let block = at..at + moved.len();
    scenario.steps.splice(at..at, moved);
    let order = tick_order(scenario);
    sorted(scenario);
    (0..order.len()).filter(|position| block.contains(&order[*position])).collect()
}
