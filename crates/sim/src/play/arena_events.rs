//! Turns what the arena tells into the events of the trace, and its reports into stories.

use std::sync::Arc;

use gatewright_model::scenario::DETAIL;
use gatewright_runtime::arena::{
    DamageEvent, Fault, Report, ZoneCheck, ZoneEvent, ZoneOutcome, ZoneReport,
};
use gatewright_runtime::{Event, Name, Object, Sort};

use super::contacts::Contacts;
use super::trace::Happening;
use super::tracer::Tracer;
use super::{Play, TraceEvent};
use crate::effects::MockLogic;
use crate::story::{Excuses, Teller, check_label};
use crate::{EventKind, Preview, Story, format_number};

/// How many stories a run keeps.
const STORIES: usize = 50;

/// What an event of the arena says besides its kind and a plain name.
#[derive(Clone, Copy)]
pub(super) enum News {
    /// With its visitor, and the check that refused that.
    Zone(Option<Object>, Option<ZoneCheck>),
    /// With its attacker.
    Damage(Option<Object>),
    Fault(Fault),
}

impl News {
    pub fn of<'a>(
        event: Event,
        name_text: impl Fn(Name) -> Option<&'a str>,
    ) -> Option<(EventKind, String, Self)> {
        let nameless = |kind, news| Some((kind, String::new(), news));
        match event {
            Event::Zone(event) => Self::of_zone(event).and_then(|(kind, it)| nameless(kind, it)),
            Event::Damage(event) => Self::of_damage(event, name_text),
            Event::Fault(fault) => nameless(EventKind::Error, Self::Fault(fault)),
            _ => None,
        }
    }

    fn of_zone(event: ZoneEvent) -> Option<(EventKind, Self)> {
        let (kind, visitor, check) = match event {
            ZoneEvent::Entered(it) => (EventKind::ZoneEnter, Some(it), None),
            ZoneEvent::Exited(it) => (EventKind::ZoneExit, Some(it), None),
            ZoneEvent::Activated(it) => (EventKind::Activated, Some(it), None),
            ZoneEvent::Failed(it, check) => (EventKind::Failed, Some(it), Some(check)),
            ZoneEvent::Enabled => (EventKind::Enabled, None, None),
            ZoneEvent::Disabled => (EventKind::Disabled, None, None),
            _ => return None,
        };
        Some((kind, Self::Zone(visitor, check)))
    }

    fn of_damage<'a>(
        event: DamageEvent,
        name_text: impl Fn(Name) -> Option<&'a str>,
    ) -> Option<(EventKind, String, Self)> {
        let named = |kind, name: &str| (kind, name.to_owned(), Self::Damage(None));
        let from = |kind, attacker| (kind, String::new(), Self::Damage(attacker));
        Some(match event {
            DamageEvent::Received(amount) => named(EventKind::Damaged, &format_number(amount, 2)),
            DamageEvent::Damager(attacker) => from(EventKind::Damager, attacker),
            DamageEvent::Critical => named(EventKind::Critical, ""),
            DamageEvent::Element(it) => named(EventKind::Element, name_text(it).unwrap_or("?")),
            DamageEvent::StatEmpty(it) => named(EventKind::StatEmpty, name_text(it).unwrap_or("?")),
            DamageEvent::Ignored(attacker) => from(EventKind::Ignored, attacker),
            DamageEvent::Missed(attacker) => from(EventKind::Missed, attacker),
            DamageEvent::ProfileEntered(name) => named(EventKind::ProfileEnter, name),
            DamageEvent::ProfileExited(name) => named(EventKind::ProfileExit, name),
            DamageEvent::Enabled => named(EventKind::Enabled, ""),
            DamageEvent::Disabled => named(EventKind::Disabled, ""),
            _ => return None,
        })
    }

    fn sort(self) -> Sort {
        match self {
            Self::Zone(..) | Self::Fault(Fault::NoZone | Fault::NoVisitor) => Sort::Zone,
            Self::Damage(_) | Self::Fault(_) => Sort::Damageable,
        }
    }
}

impl Play {
    /// The latest entries, activations and hits, step by step. The oldest comes first.
    pub fn stories(&self) -> impl DoubleEndedIterator<Item = &Arc<Story>> {
        self.history.stories.iter()
    }
}

/// The run, just after zones or damageables have acted.
pub(super) struct ArenaTurn<'a> {
    pub now: Preview,
    pub logic: &'a MockLogic,
    pub contacts: &'a Contacts,
}

impl Tracer<'_> {
    pub(super) fn tell_of_arena(
        &mut self,
        turn: &ArenaTurn,
        happenings: Vec<(Option<Object>, Happening)>,
        mut reports: Vec<Report>,
    ) {
        // An action does not say whether it is the zone's or the damageable's. The event before it does.
        let mut sort = Sort::Damageable;
        let start = self.events.len();
        for (object, happening) in happenings {
            sort = happening.news.map_or(sort, News::sort);
            self.events.push(match object {
                Some(object) => turn.event(object, sort, happening, self.tick),
                None => happening.by_nobody(self.tick),
            });
        }
        let excuses = Excuses::in_events(&self.events[start..]);
        reports.retain(|report| !turn.is_repetition(report));
        self.events.extend(reports.iter().filter_map(|report| turn.blocking(report, self.tick)));

        let teller = Teller { now: &turn.now, arena: turn.logic.arena(), excuses: &excuses };
        for report in &reports {
            let number = self.history.last_story() + 1;
            let story = Story { number, tick: self.tick.unwrap_or(0), ..teller.story(report) };
            if self.history.stories.len() == STORIES {
                self.history.stories.pop_front();
            }
            self.history.stories.push_back(Arc::new(story));
        }
    }
}

impl ArenaTurn<'_> {
    fn event(&self, on: Object, sort: Sort, happening: Happening, tick: Option<u32>) -> TraceEvent {
        let (host, news) = (&self.now.host, happening.news);
        let of_sort = |sort| self.logic.instances_of(on).find(|it| it.sort == sort);
        let mut event = match [sort, Sort::Zone, Sort::Damageable].into_iter().find_map(of_sort) {
            Some(source) => happening.by(source, host, tick),
            None => TraceEvent { object: host.last_name(on).into(), ..happening.by_nobody(tick) },
        };
        event.name = match news {
            Some(News::Zone(Some(visitor), Some(check))) => {
                format!("{}{DETAIL}{}", host.last_name(visitor), check_label(check))
            }
            Some(News::Zone(Some(it), None) | News::Damage(Some(it))) => host.last_name(it).into(),
            Some(News::Fault(fault)) => self.now.fault_text(fault, on),
            _ if matches!(event.event, EventKind::Enabled | EventKind::Disabled) => {
                event.asset.clone()
            }
            _ => event.name,
        };
        event
    }

    /// Whether it tells of a collider that was turned away, when another of that visitor's speaks for
    /// it: one that has been let in, or the creature itself.
    fn is_repetition(&self, report: &Report) -> bool {
        let Report::Zone(ZoneReport { zone, visitor, collider: Some(collider), outcome, .. }) =
            report
        else {
            return false;
        };
        let is_let_in = || self.logic.arena().is_inside(*zone, *visitor);
        let is_spoken_for = || collider != visitor && self.contacts.has_body(*zone, *visitor);
        matches!(outcome, ZoneOutcome::Disabled | ZoneOutcome::Filtered(_))
            && (is_spoken_for() || is_let_in())
    }

    /// A zone has no event for these refusals, but the trace names every check that refuses.
    fn blocking(&self, report: &Report, tick: Option<u32>) -> Option<TraceEvent> {
        let Report::Zone(report) = report else { return None };
        let (ZoneOutcome::Filtered(check) | ZoneOutcome::Refused(check @ ZoneCheck::Conditions)) =
            report.outcome
        else {
            return None;
        };
        let mut happening = Happening::new(EventKind::Blocked, "");
        happening.news = Some(News::Zone(Some(report.visitor), Some(check)));
        Some(self.event(report.zone, Sort::Zone, happening, tick))
    }
}
