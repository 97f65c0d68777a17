//! What a scenario expects of an object and what that did, each as marks in time.

use std::collections::{BTreeMap, HashMap, HashSet};

use gatewright_model::scenario::{Scenario, Step, stage_label};
use indexmap::{IndexMap, IndexSet};

use super::TimedStep;
use super::event_log::EventLog;
use crate::{EventKind, Failure};

/// The most events in a lane.
const MOST_MARKS: usize = 2_000;

/// The marks are in the order of their ticks.
#[derive(Clone, Debug, Default)]
pub struct Lanes {
    /// Empty for what is about no one object.
    pub object: String,
    pub failures: usize,
    pub expected: Vec<Mark>,
    pub actual: Vec<Mark>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    /// Where it stands, within its span.
    pub tick: u32,
    pub first: u32,
    pub last: u32,
    /// A word or two.
    pub label: String,
    /// The index of the step that it stands for.
    pub step: Option<usize>,
    /// An expectation that failed, or what happened in its place.
    pub differs: bool,
    /// The tick on which a failed expectation is met now.
    pub moved_to: Option<u32>,
}

impl Mark {
    fn at(tick: u32, label: String) -> Self {
        Self { tick, first: tick, last: tick, label, ..Self::default() }
    }
}

/// The object that an expectation is about, or nothing.
fn object_of(step: &Step) -> &str {
    match step {
        Step::ExpectState(object, ..)
        | Step::ExpectNotState(object, ..)
        | Step::ExpectStage(object, ..)
        | Step::ExpectRunning(object, ..)
        | Step::ExpectEnding(object, ..)
        | Step::ExpectEntry(object, ..)
        | Step::ExpectProfile(object, _)
        | Step::ExpectInside(object, ..)
        | Step::ExpectUsing(object, ..)
        | Step::ExpectVariableOf(object, ..)
        | Step::ExpectVariableOfNear(object, ..)
        | Step::ExpectProperty(object, ..)
        | Step::ExpectPropertyNear(object, ..)
        | Step::ExpectList(_, object, _)
        | Step::ExpectAlways(_, _, object)
        | Step::ExpectNever(_, _, object) => object,
        _ => step.events().next().map_or("", |(object, ..)| object),
    }
}

/// The objects and kinds of the events that tell whether an expectation is met.
fn events_behind(step: &Step) -> impl Iterator<Item = (&str, EventKind)> {
    let own: &[_] = match step {
        Step::ExpectState(..) | Step::ExpectNotState(..) => &[EventKind::Enter],
        Step::ExpectStage(..) => &[EventKind::Satisfied, EventKind::Complete],
        _ => &[],
    };
    let named = step.events().map(|(object, kind, _)| (object, kind));
    named.chain(own.iter().map(|kind| (object_of(step), *kind)))
}

fn failed_object<'a>(scenario: &'a Scenario, failure: &Failure) -> &'a str {
    failure.step.map_or("", |index| object_of(&scenario.steps[index].1))
}

/// The objects and kinds of the events that the lanes of these failures show.
pub(super) fn shown_events<'a>(
    scenario: &'a Scenario,
    failures: &[Failure],
) -> impl Iterator<Item = (&'a str, EventKind)> + use<'a> {
    let objects: HashSet<_> = failures.iter().map(|it| failed_object(scenario, it)).collect();
    let steps = scenario.steps.iter().map(|(_, step)| step);
    steps.filter(move |step| objects.contains(object_of(step))).flat_map(events_behind)
}

pub(super) fn of(
    scenario: &Scenario,
    failures: &[Failure],
    mended: &BTreeMap<usize, TimedStep>,
    log: &EventLog,
) -> Vec<Lanes> {
    let mut all = IndexMap::<_, (Lanes, IndexSet<_>)>::new();
    for failure in failures {
        let (lanes, _) = all.entry(failed_object(scenario, failure)).or_default();
        lanes.failures += 1;
        lanes.actual.extend(finding(failure, scenario, mended));
    }
    let failed: HashSet<_> = failures.iter().filter_map(|it| it.step).collect();
    for (index, timed @ (_, step)) in scenario.steps.iter().enumerate() {
        let (differs, object) = (failed.contains(&index), object_of(step));
        let lanes = all.get_mut(object).filter(|_| differs || step.is_expectation());
        let Some((lanes, events)) = lanes else { continue };
        // Summaries that hold would only crowd the lanes, and so would the other objects in them.
        events.extend(events_behind(step).filter(|(of, _)| differs || *of == object));
        if differs || !is_summary(step) {
            let moved_to = moved_to(timed, mended.get(&index));
            lanes.expected.push(Mark { step: Some(index), differs, moved_to, ..expected(timed) });
        }
    }
    let finish = |(object, (mut lanes, events)): (&str, (Lanes, IndexSet<_>))| {
        object.clone_into(&mut lanes.object);
        add_events(&mut lanes, events, log, scenario);
        lanes.expected.sort_by_key(|mark| mark.tick);
        lanes.actual.sort_by_key(|mark| mark.tick);
        lanes
    };
    all.into_iter().map(finish).collect()
}

/// What the run has in place of a failed step, unless its events show that.
fn finding(
    failure: &Failure,
    scenario: &Scenario,
    mended: &BTreeMap<usize, TimedStep>,
) -> Option<Mark> {
    let mut mark = Mark::at(failure.found_at, failure.happened.clone());
    if let Some(index) = failure.step {
        let timed @ (_, step) = &scenario.steps[index];
        if events_behind(step).next().is_some() {
            return None;
        }
        if let Some(tick) = moved_to(timed, mended.get(&index)) {
            mark = Mark::at(tick, label(step));
        }
    }
    Some(Mark { step: failure.step, differs: true, ..mark })
}

fn is_summary(step: &Step) -> bool {
    matches!(
        step,
        Step::ExpectCount(..)
            | Step::ExpectOrder(_)
            | Step::ExpectAlways(..)
            | Step::ExpectNever(..)
    )
}

/// An event is expected around the middle of its span.
fn expected((first, step): &TimedStep) -> Mark {
    let (first, last) = (*first, step.last_tick(*first));
    let tick = if is_summary(step) { first } else { first.midpoint(last) };
    Mark { first, last, ..Mark::at(tick, label(step)) }
}

fn moved_to((tick, _): &TimedStep, mended: Option<&TimedStep>) -> Option<u32> {
    mended.filter(|(to, new)| to != tick && !is_summary(new)).map(|it| expected(it).tick)
}

fn add_events(
    lanes: &mut Lanes,
    events: IndexSet<(&str, EventKind)>,
    log: &EventLog,
    scenario: &Scenario,
) {
    let mut moved = HashMap::<_, Vec<_>>::new();
    for (tick, step) in lanes.expected.iter().filter_map(|it| it.moved_to.zip(it.step)) {
        moved.entry(tick).or_default().push(step);
    }
    let end = moved.keys().copied().fold(scenario.ticks, u32::max);
    let events = events.into_iter().flat_map(|(object, kind)| log.meant((object, kind, "")));
    let in_order: BTreeMap<_, _> = events.filter(|(_, it)| it.tick <= end).collect();
    for event in in_order.into_values().take(MOST_MARKS) {
        let mut label = event_label(event.event, &event.name);
        if event.object != lanes.object && !event.object.is_empty() {
            label = format!("{}: {label}", event.object);
        }
        let is_behind = |index: &usize| match &scenario.steps[*index].1 {
            step if let Some(meant) = step.event() => event.is_meant_by(meant),
            step => events_behind(step).any(|(_, kind)| kind == event.event),
        };
        let step = moved.get(&event.tick).and_then(|steps| steps.iter().copied().find(is_behind));
        lanes.actual.push(Mark { step, differs: step.is_some(), ..Mark::at(event.tick, label) });
    }
}

fn event_label(kind: EventKind, name: &str) -> String {
    match kind {
        EventKind::Enter if !name.is_empty() => name.to_owned(),
        _ => format!("{kind} {name}").trim_end().to_owned(),
    }
}

fn label(step: &Step) -> String {
    match step {
        Step::ExpectEvent(_, kind, name) | Step::ExpectEventBy(_, _, kind, name) => {
            event_label(*kind, name)
        }
        Step::ExpectNoEvent(_, kind, name) => format!("no {}", event_label(*kind, name)),
        Step::ExpectCount(_, kind, name, count) => {
            format!("{count} × {}", event_label(*kind, name))
        }
        Step::ExpectOrder(events) => format!("{} in order", events.len()),
        Step::ExpectState(.., path) => format!("in {path}"),
        Step::ExpectNotState(.., path) => format!("not in {path}"),
        Step::ExpectStage(_, _, trigger, stage) => format!("{trigger} is {}", stage_label(*stage)),
        Step::ExpectList(list, _, result) => format!("{list} is {result}"),
        Step::ExpectAlways(_, list, _) => format!("always {list}"),
        Step::ExpectNever(_, list, _) => format!("never {list}"),
        _ => step
            .expected_value()
            .map_or_else(|| step.purpose(), |it| format!("{} {it}", value_name(step))),
    }
}

/// `Ammo`, `position`
fn value_name(step: &Step) -> &str {
    match step {
        Step::ExpectVariable(name, _)
        | Step::ExpectVariableNear(name, ..)
        | Step::ExpectVariableOf(_, name, _)
        | Step::ExpectVariableOfNear(_, name, ..) => name,
        Step::ExpectProperty(_, path, keys, _) | Step::ExpectPropertyNear(_, path, keys, ..) => {
            let key = keys.first().and_then(|it| it.as_text());
            key.or_else(|| path.rsplit('.').next()).unwrap_or_default()
        }
        _ => "",
    }
}
