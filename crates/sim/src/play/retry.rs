//! What asking "why?" needs of a run: what fired last, and trying things on a copy.

use std::sync::Arc;

use gatewright_catalog::Literal;
use gatewright_model::machine::is_within;
use gatewright_model::scenario::ZoneMethod;
use gatewright_runtime::TriggerStatus;
use gatewright_runtime::export::{Part, Site, Transition};

use super::trace::transition_name;
use super::{Overlap, Play, TraceEvent, Watch};
use crate::{Attempt, EventKind, Story};

/// A transition that has fired.
#[derive(Debug)]
pub(crate) struct Firing {
    pub tick: u32,
    pub site: Site,
    /// The paths of the states that it left.
    pub left: Vec<String>,
}

impl Firing {
    /// Those among the events of a machine's turn.
    pub(super) fn among(events: &[TraceEvent]) -> Vec<Self> {
        let mut firings = Vec::<Self>::new();
        for TraceEvent { event, name, site, tick, .. } in events {
            match (event, site, firings.last_mut()) {
                (EventKind::Transition, Some(site), _)
                    if matches!(site.part, Part::Transition(_) | Part::Any(_)) =>
                {
                    firings.push(Self { tick: *tick, site: site.clone(), left: Vec::new() });
                }
                (EventKind::Exit, _, Some(firing)) => firing.left.push(name.clone()),
                _ => {}
            }
        }
        firings
    }
}

impl<'a> Watch<'a> {
    /// Those of the last tick that had any, in order.
    pub(crate) fn last_firings(&self) -> &[Firing] {
        self.instance.and_then(|it| self.play.history.firings.get(&it)).map_or(&[], |it| it)
    }

    /// A transition that leaves a state, with the path of its target.
    pub(crate) fn transition_at(&self, site: &Site) -> Option<(&'a Transition, String)> {
        let is_entry = matches!(site.part, Part::Entry(_));
        self.play.now.export.transition(self.name, site).filter(|_| !is_entry)
    }

    /// Whether a transition is still tried after another has fired: in another region, or in its
    /// signal's round after the plain one.
    pub(crate) fn fires_besides(&self, own: &Site, other: &Site) -> bool {
        let program = self.play.now.program();
        let Some(machine) = program.machine(self.name) else { return false };
        let is_apart = !is_within(&other.state, &own.state)
            && program.leaves_state(machine, other, &own.state) == Some(false);
        let stays = |(_, to): (_, String)| own.state.is_empty() || is_within(&to, &own.state);
        let listens = |site| program.names_signal(machine, site);
        is_apart
            || (listens(own) && !listens(other) && self.transition_at(other).is_some_and(stays))
    }

    /// What a trigger still waits for: `Scout and Climb`, `Scout or Climb`, `2 of Key, Map and Rope`.
    pub fn awaited(&self, trigger: &TriggerStatus) -> String {
        let sequence = self.play.now.export.sequences.iter().find(|it| it.name == self.name);
        let own = sequence.and_then(|it| it.triggers.iter().find(|it| it.name == trigger.name));
        let spare = own.map_or(0, |it| it.after.len().saturating_sub(it.awaits.of(it.after.len())));
        let Some((last, others)) = trigger.waits_for.split_last() else { return String::new() };
        let others = others.join(", ");
        match trigger.waits_for.len().saturating_sub(spare) {
            _ if others.is_empty() => last.to_string(),
            _ if spare == 0 => format!("{others} and {last}"),
            1 => format!("{others} or {last}"),
            count => format!("{count} of {others} and {last}"),
        }
    }

    pub(crate) fn transition_name(&self, site: &Site) -> String {
        let name = transition_name(&self.play.now.export, self.name, site);
        name.unwrap_or_else(|| "another transition".to_owned())
    }
}

impl Play {
    /// Lets an object's lists see a signal at once.
    pub(crate) fn hear(&mut self, name: &str, to: &str, payload: Option<&Literal>) {
        let signal = self.signal(name, Some(to), None, payload);
        self.now.logic.signals_mut().send_now(signal);
    }

    /// Makes a visit or a hit once more. None if it does not come about, as when the visitor has left.
    pub(crate) fn try_again(&mut self, attempt: &Attempt) -> Option<Arc<Story>> {
        self.history.stories.clear();
        match attempt {
            Attempt::Hit(hit) => drop(self.hit(hit)),
            Attempt::Activation { zone, visitor } => {
                // Whoever has been moved out frees a place.
                self.sense_areas(&mut Vec::new());
                self.history.stories.clear();
                self.call_zone(zone, ZoneMethod::Activate, Some(visitor));
            }
            Attempt::Entry { zone, visitor } => self.enter_again(zone, visitor)?,
        }
        self.now.host.sweep();
        let is_it = |story: &&Arc<Story>| match (&story.attempt, attempt) {
            (Some(Attempt::Hit(one)), Attempt::Hit(other)) => one.part == other.part,
            (told, _) => told.as_ref() == Some(attempt),
        };
        self.history.stories.iter().find(is_it).cloned()
    }

    fn enter_again(&mut self, zone: &str, visitor: &str) -> Option<()> {
        let visit = (self.now.host.find(zone)?, self.now.host.find(visitor)?);
        let events = &mut Vec::new();
        for contact in self.surroundings.contacts.take_out(visit) {
            self.report(Overlap::Ended(contact), events);
        }
        self.sense_areas(events);
        Some(())
    }
}
