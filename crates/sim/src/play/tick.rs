//! A frame of the mock game: time passes, a tick begins, inputs and overlaps arrive, and it finishes.

use std::time::Duration;

use gatewright_model::scenario::Step;
use gatewright_runtime::Sort;
use gatewright_runtime::record::format::Remark;

use super::trace::Happening;
use super::{Overlap, Play, TraceEvent};
use crate::EventKind;

/// What one tick gave.
#[derive(Default)]
pub(crate) struct Ticked {
    pub events: Vec<TraceEvent>,
    pub refusals: Vec<RefusedInput>,
}

/// An input that could not be carried out.
pub(crate) struct RefusedInput {
    /// Its index among the inputs.
    pub position: usize,
    pub cause: String,
    /// The index of the Error event that tells of it.
    event: usize,
}

impl Ticked {
    /// The Error events, but for those that tell of refused inputs.
    pub fn run_errors(&self) -> impl Iterator<Item = &TraceEvent> {
        let is_refusal = |index| self.refusals.binary_search_by_key(&index, |it| it.event).is_ok();
        let errors = self.events.iter().enumerate().filter(|(_, it)| it.event == EventKind::Error);
        errors.filter(move |(index, _)| !is_refusal(*index)).map(|(_, error)| error)
    }
}

impl Play {
    /// Runs the next tick, of which the first is tick 0. Expectations among the inputs are ignored,
    /// and an input that cannot be carried out gives an error event.
    pub fn step(&mut self, inputs: &[Step]) -> Vec<TraceEvent> {
        self.run_tick(inputs).events
    }

    pub(crate) fn next_tick(&self) -> u32 {
        self.tick.map_or(0, |tick| tick.saturating_add(1))
    }

    pub(crate) fn run_tick<'a>(&mut self, inputs: impl IntoIterator<Item = &'a Step>) -> Ticked {
        self.tick = Some(self.next_tick());
        let (has_time_passed, mut events) = (self.tick > Some(0), std::mem::take(&mut self.untold));
        self.begin_tick(self.tick.unwrap_or(0), &mut events);
        let refusals = self.apply_all(inputs, &mut events);
        if has_time_passed {
            self.sense_areas(&mut events);
        }
        self.perform(&mut events, |logic, world, observe| logic.finish_tick(world, observe));
        self.end_tick();
        if let Some(tracker) = &self.tracker {
            tracker.note_events(&events);
        }
        Ticked { events, refusals }
    }

    pub(super) fn end_tick(&mut self) {
        self.surroundings.shows.sweep();
        self.history.firings.retain(|id, _| self.now.logic.instance(*id).is_some());
        self.now.host.forget_departed();
        self.now.host.sweep();
    }

    /// The time between two ticks passes before the inputs, so that what they start lasts in full.
    /// A hit or call by hand may have begun the tick already.
    fn begin_tick(&mut self, tick: u32, events: &mut Vec<TraceEvent>) {
        if self.now.logic.is_in_tick() {
            return;
        }
        let length = self.setup.tick_length(tick);
        self.history.starts.clear();
        self.now.host.age_departed();
        let time = if tick > 0 { length } else { Duration::ZERO };
        self.surroundings.move_on(&mut self.now.host, time);
        self.perform(events, |logic, world, observe| logic.begin_tick(world, length, observe));
    }

    /// A recording makes a hit or call by hand an input of the next tick. So while a timeline
    /// listens, that tick begins first, and the timers and signals that follow are those of the test.
    pub(super) fn before_input_by_hand(&mut self) -> Vec<TraceEvent> {
        let mut events = Vec::new();
        if self.journal.is_some() {
            self.begin_tick(self.next_tick(), &mut events);
        }
        events
    }

    pub(super) fn apply_all<'a>(
        &mut self,
        inputs: impl IntoIterator<Item = &'a Step>,
        events: &mut Vec<TraceEvent>,
    ) -> Vec<RefusedInput> {
        let mut refusals = Vec::new();
        for (position, input) in inputs.into_iter().enumerate() {
            if let Err(cause) = self.apply(input, events) {
                let text = format!("{input}: {cause}");
                self.now.logic.remark(Remark::Error(text.clone()));
                let error = Happening::new(EventKind::Error, text);
                refusals.push(RefusedInput { position, cause, event: events.len() });
                events.push(error.by_nobody(self.tick));
            }
        }
        refusals
    }

    /// Has the logic notice the mocks that inputs or edits have removed or switched.
    pub(super) fn refresh(&mut self, events: &mut Vec<TraceEvent>) {
        self.perform(events, |logic, world, observe| logic.refresh(world, observe));
        self.needs_refresh = false;
    }

    /// Refreshing looks at every object, which is too much for each of many inputs. The logic
    /// follows up its own actions.
    pub(super) fn refresh_if_needed(&mut self, events: &mut Vec<TraceEvent>) {
        if self.needs_refresh {
            self.refresh(events);
        }
    }

    /// Reports the colliders that have left or entered the zones' Areas.
    pub(super) fn sense_areas(&mut self, events: &mut Vec<TraceEvent>) {
        self.refresh(events);
        let (host, logic) = (&self.now.host, &self.now.logic);
        let zones = logic.instances().filter(|it| it.sort == Sort::Zone).map(|it| it.object);
        let mut zones: Vec<_> = zones.filter(|it| logic.arena().zone_of(*it).is_some()).collect();
        zones.dedup();
        for overlap in self.surroundings.contacts.sense(host, &zones) {
            self.report(overlap, events);
        }
    }

    pub(super) fn report(&mut self, overlap: Overlap, events: &mut Vec<TraceEvent>) {
        self.perform(events, |logic, world, observe| match overlap {
            Overlap::Started(contact) => _ = logic.enter_zone(world, contact, observe),
            Overlap::Ended(contact) => _ = logic.exit_zone(world, contact, observe),
        });
    }
}
