//! Checks one expectation. One that names something unknown fails, even if it expects nothing of it.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Literal, RowSort, Type};
use gatewright_model::scenario::{
    EventPattern, NAMELESS_CRITICAL, NAMELESS_PAUSE, NOT_A_TRANSITION, Scenario, Step,
    amount_fault, effect_kind, ending_label, stage_label,
};
use gatewright_model::{Asset, Memo, Sort};
use gatewright_runtime::export::ROTATION;
use gatewright_runtime::{Arena, Compare, Object, Phase, SequenceStatus, TriggerStage, Value};

use super::orders::{Orders, Progress};
use super::tally::{Sightings, Tally};
use crate::indexed_export::not_in;
use crate::literals::{are_equal, are_near};
use crate::play::{runs_no, unknown};
use crate::{EventKind, Play, Playable, Question, Watch, ZoneView};

/// On failure, what happened instead.
type Met = Result<(), String>;

pub(super) struct Examiner<'a> {
    pub play: &'a Play,
    pub scenario: &'a Scenario,
    pub tally: &'a Tally,
    pub orders: &'a Orders,
    pub tick: u32,
    /// By object and sequence, as a status takes as long as there are triggers.
    pub sequences: Memo<(String, String), IndexedStatus>,
}

pub(super) struct IndexedStatus {
    status: SequenceStatus,
    /// The index of each trigger.
    triggers: HashMap<String, usize>,
}

fn require(holds: bool, happened: impl FnOnce() -> String) -> Met {
    if holds { Ok(()) } else { Err(happened()) }
}

/// Whether a value is the one that a step expects. Rotations differ by the angle between them.
fn is_expected(found: &Literal, wanted: &Literal, step: &Step) -> bool {
    let is_rotation = matches!(
        step,
        Step::ExpectProperty(_, path, ..) | Step::ExpectPropertyNear(_, path, ..) if path == ROTATION
    );
    let is_close = match (found, wanted, step.tolerance()) {
        (Literal::Vector(found), Literal::Vector(wanted), tolerance) if is_rotation => {
            let is_within = |most| Compare::LessEqual.floats(found.rotation_angle(*wanted), most);
            found.is_same_rotation(*wanted) || tolerance.is_some_and(is_within)
        }
        (.., tolerance) => tolerance.is_some_and(|it| are_near(found, wanted, it)),
    };
    is_close || are_equal(found, wanted)
}

fn who_is(doing: &str, visitors: &[String]) -> String {
    match visitors {
        [] => format!("nobody is {doing}"),
        [only] => format!("{only} is {doing}"),
        several => format!("{} are {doing}", several.join(" and ")),
    }
}

fn doing(phase: Phase) -> &'static str {
    match phase {
        Phase::Waiting => "waits to be enabled",
        Phase::Running => "is running",
        Phase::Ended => "has ended",
    }
}

fn require_stage(indexed: &IndexedStatus, name: &str, wanted: TriggerStage) -> Met {
    let sequence = &indexed.status;
    let known = || sequence.triggers.iter();
    let trigger = indexed.triggers.get(name).map(|index| &sequence.triggers[*index]);
    let trigger = trigger.ok_or_else(|| unknown("trigger", name, known().map(|it| &it.name)))?;
    require(trigger.stage == wanted, || {
        let stage = stage_label(trigger.stage);
        match (sequence.phase, trigger.waits_for.as_slice()) {
            (Phase::Running, []) => format!("it is {stage}"),
            (Phase::Running, earlier) => {
                format!("it is {stage}, waiting for {}", earlier.join(" and "))
            }
            (phase, _) => format!("it is {stage}, and the sequence {}", doing(phase)),
        }
    })
}

impl Examiner<'_> {
    /// Checks a step of the scenario, by its index.
    pub fn check_step(&self, index: usize) -> Met {
        let (tick, step) = &self.scenario.steps[index];
        step.leeway_fault(*tick).map_or(Ok(()), Err)?;
        step.events()
            .try_for_each(|(object, kind, name)| self.require_possible(object, kind, name))?;
        match step {
            Step::ExpectEventBy(_, object, kind, name) => {
                self.event_since(*tick, object, *kind, name)
            }
            Step::ExpectOrder(events) => self.order(events, self.orders.progress(index)),
            _ => self.check(step),
        }
    }

    /// Checks an expectation that needs to know only the present tick.
    pub fn check(&self, step: &Step) -> Met {
        if let Some(wanted) = step.expected_value() {
            let found = self.value(step)?;
            let happened = || format!("it is {}", Step::value_text(&found));
            return require(is_expected(&found, wanted, step), happened);
        }
        match step {
            Step::ExpectState(object, machine, path) => self.state(object, machine, path, true),
            Step::ExpectNotState(object, machine, path) => self.state(object, machine, path, false),
            Step::ExpectStage(object, sequence, trigger, wanted) => {
                require_stage(&*self.sequence(object, sequence)?, trigger, *wanted)
            }
            Step::ExpectRunning(object, sequence, is_wanted) => {
                let phase = self.sequence(object, sequence)?.status.phase;
                require((phase == Phase::Running) == *is_wanted, || format!("it {}", doing(phase)))
            }
            Step::ExpectEnding(object, sequence, wanted) => {
                let status = &self.sequence(object, sequence)?.status;
                require(status.ending == Some(*wanted), || match status.ending {
                    Some(other) => format!("it has {}", ending_label(other).to_lowercase()),
                    None => format!("it {}", doing(status.phase)),
                })
            }
            Step::ExpectEntry(object, checklist, entry) => self.entry(object, checklist, entry),
            Step::ExpectProfile(object, profile) => self.profile(object, profile),
            Step::ExpectInside(zone, visitor, is_wanted) => {
                let is_so = self.visits(zone, visitor, Arena::is_inside)?;
                require(is_so == *is_wanted, || who_is("inside", &self.zone(zone).inside))
            }
            Step::ExpectUsing(zone, visitor, is_wanted) => {
                let is_so = self.visits(zone, visitor, Arena::is_using)?;
                require(is_so == *is_wanted, || who_is("using it", &self.zone(zone).using))
            }
            Step::ExpectList(list, target, wanted) => self.list(list, target, *wanted),
            Step::ExpectAlways(_, list, target) => self.list_stays(list, target, true),
            Step::ExpectNever(_, list, target) => self.list_stays(list, target, false),
            Step::ExpectEvent(object, kind, name) => self.event(object, *kind, name),
            Step::ExpectNoEvent(object, kind, name) => self.count(object, *kind, name, 0),
            Step::ExpectCount(object, kind, name, count) => self.count(object, *kind, name, *count),
            _ => Err("this step cannot be checked".to_owned()),
        }
    }

    /// The present value of the variable or property that a step is about.
    pub fn value(&self, step: &Step) -> Result<Literal, String> {
        match step {
            Step::ExpectVariable(name, _) | Step::ExpectVariableNear(name, ..) => {
                self.play.require_variable(name)?;
                Ok(self.play.variable(name).ok_or("it cannot be read")?)
            }
            Step::ExpectVariableOf(object, name, _)
            | Step::ExpectVariableOfNear(object, name, ..) => self.variable_of(object, name),
            Step::ExpectProperty(object, path, keys, _)
            | Step::ExpectPropertyNear(object, path, keys, ..) => {
                match self.play.object_variable_at(path, keys) {
                    Some(name) => self.variable_of(object, name),
                    None => self.property(object, path, keys),
                }
            }
            _ => Err("this step is about no value".to_owned()),
        }
    }

    fn variable_of(&self, object: &str, name: &str) -> Result<Literal, String> {
        self.play.require_object(object).and(self.play.require_object_variable(name))?;
        Ok(self.play.variable_of(object, name).ok_or("it cannot be read")?)
    }

    pub fn watch(&self, object: &str, asset: &Asset) -> Result<Watch<'_>, String> {
        self.play.require_object(object)?;
        self.play.watch_asset(object, asset).ok_or_else(|| runs_no(asset))
    }

    fn sequence(&self, object: &str, name: &str) -> Result<Arc<IndexedStatus>, String> {
        let watch = self.watch(object, &Asset::runnable(Sort::Sequence, name))?;
        Ok(self.sequences.get((object.to_owned(), name.to_owned()), || {
            let status = watch.sequence().unwrap_or_default();
            let triggers = status.triggers.iter().map(|it| it.name.clone()).zip(0..).collect();
            IndexedStatus { status, triggers }
        }))
    }

    fn entry(&self, object: &str, checklist: &str, entry: &str) -> Met {
        let status = self.watch(object, &Asset::runnable(Sort::Checklist, checklist))?.watcher();
        let current = status.and_then(|it| it.current);
        let wanted = (!entry.is_empty()).then(|| self.play.require_entry(checklist, entry));
        require(current == wanted.transpose()?, || {
            let name = current.and_then(|index| self.play.entries(checklist).get(index).copied());
            name.map_or_else(|| "it is done".to_owned(), |name| format!("it is at {name}"))
        })
    }

    fn profile(&self, object: &str, wanted: &str) -> Met {
        self.play.require_profile(object, wanted)?;
        let active = self.play.damageable_status(object).map(|it| it.profile).unwrap_or_default();
        require(active == wanted, || format!("it is {active}"))
    }

    fn zone(&self, object: &str) -> ZoneView {
        self.play.zone_status(object).unwrap_or_default()
    }

    /// Asks the arena about an object's zone and a visitor.
    fn visits(
        &self,
        on: &str,
        visitor: &str,
        ask: fn(&Arena, Object, Object) -> bool,
    ) -> Result<bool, String> {
        let (zone, arena) = (self.play.require_object(on)?, self.play.now.logic.arena());
        require(arena.zone_of(zone).is_some(), || format!("{on} has no zone"))?;
        require(!visitor.is_empty(), || "the step names no visitor".to_owned())?;
        self.require_mock(visitor)?;
        Ok(self.play.now.host.find(visitor).is_some_and(|visitor| ask(arena, zone, visitor)))
    }

    fn state(&self, object: &str, machine: &str, path: &str, is_wanted: bool) -> Met {
        let watch = self.watch(object, &Asset::runnable(Sort::Machine, machine))?;
        require(self.has_state(machine, path), || format!("{machine} has no state \"{path}\""))?;
        require(watch.active().iter().any(|(it, _)| it == path) == is_wanted, || {
            match &watch.innermost()[..] {
                [] => "it is in no state".to_owned(),
                innermost => format!("it is in {}", innermost.join(" and ")),
            }
        })
    }

    fn has_state(&self, machine: &str, path: &str) -> bool {
        self.play.now.export.state(machine, path).is_some()
    }

    /// What the object's own component holds.
    fn property(&self, name: &str, path: &str, keys: &[Literal]) -> Result<Literal, String> {
        let (host, program) = (&self.play.now.host, self.play.now.program());
        let member = self.play.require_member(path, keys, &host.catalog)?;
        let is_global = member.scope == Scope::World && name.is_empty();
        let object = if is_global { Object::WORLD } else { self.play.require_object(name)? };
        let read = || {
            let keys = keys.iter().zip(&member.keys).map(|(key, wanted)| host.value(key, wanted));
            let items = host.read_member(object, member, &keys.collect::<Option<Vec<_>>>()?)?;
            let mut items: Vec<_> = items.into_iter().map(Value::from).collect();
            let value = match member.field.value_type {
                Type::List(_) => Value::List(items),
                _ => items.pop().unwrap_or(Value::Object(None)),
            };
            host.literal(&value, program)
        };
        read().ok_or_else(|| format!("{name} has no such value"))
    }

    fn list(&self, list: &str, target: &str, wanted: bool) -> Met {
        let target = Some(target).filter(|name| !name.is_empty());
        target.map(|name| self.play.require_object(name)).transpose()?;
        let now = &self.play.now;
        let question = Question { list, target, payload: None, seed: self.play.setup.seed };
        if let Some(tracker) = &self.play.tracker {
            now.cover(question, tracker);
        }
        // A list may be checked on every tick, and only a failure needs the costly trace.
        if now.evaluate(question) == Some(wanted) {
            return Ok(());
        }
        let trace = now.trace(question).ok_or_else(|| now.export.unknown_list(list))?;
        require(trace.result == wanted, || match trace.rows.iter().find(|row| row.decided) {
            Some(row) => format!("it is {}, decided by \"{}\"", trace.result, row.title),
            None => format!("it is {}", trace.result),
        })
    }

    fn list_stays(&self, list: &str, target: &str, wanted: bool) -> Met {
        self.list(list, target, wanted)
            .map_err(|happened| format!("at tick {} {happened}", self.tick))
    }

    fn event(&self, object: &str, kind: EventKind, name: &str) -> Met {
        const SHOWN: usize = 5;
        let sightings = self.tally.sightings(object, kind, name);
        require(sightings.is_some_and(|it| it.last == self.tick), || {
            let others = self.tally.names_on(self.tick, object, kind).take(SHOWN);
            let others: Vec<_> = others.map(|name| format!("{kind} \"{name}\"")).collect();
            let history = match sightings {
                Some(Sightings { last, .. }) => format!("it last happened at tick {last}"),
                None => "it has not happened".to_owned(),
            };
            if others.is_empty() {
                history
            } else {
                format!("{history}; this tick has {}", others.join(", "))
            }
        })
    }

    fn event_since(&self, first: u32, object: &str, kind: EventKind, name: &str) -> Met {
        match self.tally.sightings(object, kind, name) {
            None => Err("it has not happened".to_owned()),
            Some(Sightings { last, .. }) => {
                require(last >= first, || format!("it happened too early, at tick {last}"))
            }
        }
    }

    fn order(&self, events: &[EventPattern], Progress { count, tick }: Progress) -> Met {
        let Some(missing) = events.get(count) else { return Ok(()) };
        let (object, kind, name) = missing.parts();
        Err(match (self.tally.sightings(object, kind, name), events[..count].last()) {
            (Some(Sightings { last, .. }), Some(before)) => {
                format!(
                    "{missing} last happened at tick {last}, and not after {before} at tick {tick}"
                )
            }
            _ => format!("{missing} has not happened"),
        })
    }

    fn count(&self, object: &str, kind: EventKind, name: &str, wanted: u32) -> Met {
        let sightings = self.tally.sightings(object, kind, name);
        require(sightings.map_or(0, |it| it.count) == u64::from(wanted), || match sightings {
            None => "it has not happened".to_owned(),
            Some(Sightings { count: 1, first, .. }) => format!("it happened once, at tick {first}"),
            Some(Sightings { count, first, last }) if first == last => {
                format!("it happened {count} times, at tick {first}")
            }
            Some(Sightings { count, first, last }) => {
                format!("it happened {count} times, from tick {first} to tick {last}")
            }
        })
    }

    /// Requires that what an event names exists, so that a typing error cannot pass for its absence.
    fn require_possible(&self, object: &str, kind: EventKind, name: &str) -> Met {
        self.require_mock(object)?;
        let possible = |noun| {
            let Playable { event_names, project, .. } = &self.play.playable;
            let known = event_names.subjects(self.scenario, object, kind, project);
            require(known.names.contains(name), || not_in(noun, name, &known.names))
        };
        match kind {
            _ if name.is_empty() => Ok(()),
            _ if kind.names_object() => self.require_mock(kind.stem(name)),
            EventKind::Element | EventKind::StatEmpty => {
                self.play.require_name(kind.name_set().unwrap_or_default(), name)
            }
            EventKind::ProfileEnter | EventKind::ProfileExit => possible("profile"),
            EventKind::Damaged => amount_fault(name).map_or(Ok(()), Err),
            EventKind::Critical => Err(NAMELESS_CRITICAL.to_owned()),
            EventKind::Enabled
            | EventKind::Disabled
            | EventKind::Succeeded
            | EventKind::SequenceFailed => possible("sequence"),
            EventKind::Satisfied | EventKind::Complete => possible("trigger"),
            EventKind::Then | EventKind::Else => possible("watcher or entry"),
            EventKind::Pause => Err(NAMELESS_PAUSE.to_owned()),
            EventKind::Effect => {
                let name = effect_kind(name);
                let is_known = self.play.now.host.catalog.kind(RowSort::Action, name).is_some();
                require(is_known, || format!("there is no kind of action \"{name}\""))
            }
            _ => self.require_states(object, &kind.states_in(name).ok_or(NOT_A_TRANSITION)?),
        }
    }

    fn require_mock(&self, name: &str) -> Met {
        let is_known = self.scenario.mock(name, &self.play.playable.project).is_some();
        require(name.is_empty() || is_known, || format!("there is no object \"{name}\""))
    }

    fn require_states(&self, object: &str, paths: &[&str]) -> Met {
        let (project, export) = (self.play.played_project(), &self.play.now.export);
        paths.iter().try_for_each(|path| {
            let is_known = if object.is_empty() {
                export.machines_with(path).any(|machine| project.machines.contains_key(machine))
            } else {
                let machines = self.scenario.machines_of(object, project);
                machines.iter().any(|machine| self.has_state(machine, path))
            };
            require(is_known, || format!("there is no state \"{path}\""))
        })
    }
}
