//! Fits the expectations of events to a run. One whose event never happens is left as it is.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use gatewright_model::scenario::{EventPattern, Scenario, Step};

use super::event_log::EventLog;
use super::{TimedStep, reach};
use crate::{EventKind, Failure};

/// The indices of the failed expectations that make sense in themselves.
pub(super) fn mendable_steps(scenario: &Scenario, failures: &[Failure]) -> BTreeSet<usize> {
    let is_sound = |index: &usize| {
        let (tick, step) = &scenario.steps[*index];
        step.is_expectation()
            && step.last_tick(*tick) <= scenario.ticks
            && step.leeway_fault(*tick).is_none()
            // An error has to be expected on purpose.
            && step.events().all(|(_, kind, _)| kind != EventKind::Error)
    };
    failures.iter().filter_map(|failure| failure.step).filter(is_sound).collect()
}

pub(super) fn mend_events(
    scenario: &Scenario,
    failed: &BTreeSet<usize>,
    log: &EventLog,
) -> BTreeMap<usize, TimedStep> {
    let mut mended = BTreeMap::new();
    let mut by_event = HashMap::<_, Vec<_>>::new();
    for (index, (tick, step)) in scenario.steps.iter().enumerate() {
        let new = match step {
            Step::ExpectEvent(object, kind, name) | Step::ExpectEventBy(_, object, kind, name) => {
                by_event.entry((object.as_str(), *kind, name.as_str())).or_default().push(index);
                None
            }
            _ if !failed.contains(&index) => None,
            Step::ExpectOrder(events) => reorder(*tick, events, log),
            _ => recount(scenario, *tick, step, log),
        };
        mended.extend(new.map(|new| (index, new)));
    }
    for (event, steps) in by_event {
        if steps.iter().any(|index| failed.contains(index)) {
            let ticks = log.meant(event).map(|(_, it)| it.tick).collect();
            mended.extend(retime(scenario, steps, failed, ticks));
        }
    }
    mended
}

/// Gives each failed step about one event a tick of it that no other step has.
fn retime(
    scenario: &Scenario,
    mut steps: Vec<usize>,
    failed: &BTreeSet<usize>,
    mut free: BTreeSet<u32>,
) -> Vec<(usize, TimedStep)> {
    let span = |index: usize| {
        let (tick, step) = &scenario.steps[index];
        (*tick, step.last_tick(*tick))
    };
    steps.sort_by_key(|index| span(*index));
    let (moved, met): (Vec<_>, Vec<_>) = steps.into_iter().partition(|it| failed.contains(it));
    for (first, last) in met.into_iter().map(span) {
        if let Some(&taken) = free.range(first..=last).next() {
            free.remove(&taken);
        }
    }
    let mut left = moved.len();
    let place = |index| {
        let ((first, last), mut step) = (span(index), scenario.steps[index].1.clone());
        let middle = first.midpoint(last);
        // What came much sooner, or at the start, is another happening than the one that it expects.
        let earliest = (middle / 2).min(middle.saturating_sub(reach(scenario, middle))).max(1);
        free = free.split_off(&earliest);
        // With as many ticks as steps, all have drifted alike, however far.
        let is_one_each = free.len() == left;
        left -= 1;
        let tick = if is_one_each { *free.first()? } else { nearest(&free, middle)? };
        free.remove(&tick);
        let start = tick.saturating_sub(middle - first);
        step.move_deadline(first, start);
        Some((index, (start, step)))
    };
    moved.into_iter().filter_map(place).collect()
}

fn nearest(ticks: &BTreeSet<u32>, to: u32) -> Option<u32> {
    let neighbours = [ticks.range(..to).next_back(), ticks.range(to..).next()];
    neighbours.into_iter().flatten().copied().min_by_key(|tick| tick.abs_diff(to))
}

/// An event that must not have happened yet, and now comes a little sooner, is ruled out until then.
/// Otherwise the step takes the count of the run.
fn recount(scenario: &Scenario, tick: u32, step: &Step, log: &EventLog) -> Option<TimedStep> {
    let (object, kind, name) = step.event()?;
    let ticks = || log.meant((object, kind, name)).map(|(_, it)| it.tick);
    let first = ticks().next()?;
    let is_sooner = (1..=tick).contains(&first) && tick - first < reach(scenario, tick);
    if is_sooner && matches!(step, Step::ExpectNoEvent(..)) {
        return Some((first - 1, step.clone()));
    }
    let count = ticks().take_while(|it| *it <= tick).count() as u32;
    match step {
        // Expecting it no times would be expecting the opposite, so the step waits for it.
        Step::ExpectCount(.., wanted) if count == 0 => {
            Some((ticks().nth(wanted.checked_sub(1)? as usize)?, step.clone()))
        }
        _ => Some((tick, Step::ExpectCount(object.to_owned(), kind, name.to_owned(), count))),
    }
}

/// The step waits for its events if they keep their order, and otherwise takes that of the run.
fn reorder(tick: u32, events: &[EventPattern], log: &EventLog) -> Option<TimedStep> {
    let in_order = events.iter().try_fold((0, tick), |(from, _), event| {
        let (place, found) = log.meant(event.parts()).find(|(place, _)| *place >= from)?;
        Some((place + 1, found.tick))
    });
    let mut taken = HashSet::new();
    let as_run = events.iter().map(|event| {
        let (place, found) = log.meant(event.parts()).find(|(place, _)| taken.insert(*place))?;
        Some((place, found.tick, event.clone()))
    });
    let mut as_run = as_run.collect::<Option<Vec<_>>>()?;
    as_run.sort_by_key(|(place, ..)| *place);
    let end = as_run.last()?.1;
    Some(match in_order {
        // If all have happened in time, a later round that has the old order proves nothing.
        Some((_, last)) if end > tick => (last, Step::ExpectOrder(events.to_vec())),
        _ => (tick.max(end), Step::ExpectOrder(as_run.into_iter().map(|it| it.2).collect())),
    })
}
