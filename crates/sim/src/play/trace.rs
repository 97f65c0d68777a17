//! The events of a run.

use gatewright_model::Sort;
use gatewright_model::scenario::{ANY_STATE, ARROW, ENTRY};
use gatewright_runtime::arena::Fault;
use gatewright_runtime::export::{Ending, Part, Site};
use gatewright_runtime::logic::Attached;
use gatewright_runtime::{Event, Name, Object, Refusal};

use super::arena_events::News;
use crate::EventKind;
use crate::effects::MockProgram;
use crate::host::MockHost;
use crate::indexed_export::IndexedExport;

/// Something that happened in a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceEvent {
    pub tick: u32,
    /// The object that runs the asset. Both are empty for what an input did.
    pub object: String,
    /// The name of what it runs.
    pub asset: String,
    /// Which sort that is, as assets may share a name.
    pub sort: Option<Sort>,
    pub event: EventKind,
    pub name: String,
    /// Where the transition that fired, or the action that was refused, stands.
    pub site: Option<Site>,
    /// The result of a row with Debug on.
    pub result: Option<bool>,
    /// Why an action was refused. A call that nobody answers has that in its name.
    pub refusal: Option<Refusal>,
}

impl TraceEvent {
    /// Whether a step that names these means it. An empty object or name means any.
    pub(crate) fn is_meant_by(&self, (object, kind, name): (&str, EventKind, &str)) -> bool {
        kind == self.event
            && (object.is_empty() || object == self.object)
            && kind.is_meant(name, &self.name)
    }
}

/// An event, before it is known whose it is.
pub(super) struct Happening {
    kind: EventKind,
    name: String,
    site: Option<Site>,
    result: Option<bool>,
    refusal: Option<Refusal>,
    /// What a zone or damageable told, which cannot be named while the scene is lent out.
    pub news: Option<News>,
    /// Likewise, the object that did not answer a call.
    unanswered_on: Option<Object>,
}

impl Happening {
    pub fn new(kind: EventKind, name: impl Into<String>) -> Self {
        let (site, result, refusal, news, unanswered_on) = Default::default();
        Self { kind, name: name.into(), site, result, refusal, news, unanswered_on }
    }

    fn at(self, site: &Site) -> Self {
        Self { site: Some(site.clone()), ..self }
    }

    /// What the trace makes of one of the runtime's events. Effects are told by the scene, which
    /// knows their arguments and the objects' names.
    pub fn of<'a>(
        event: Event,
        asset: &str,
        (export, program): (&IndexedExport, &MockProgram),
        name_text: impl Fn(Name) -> Option<&'a str>,
    ) -> Option<Self> {
        Some(match event {
            Event::Enter(path) => Self::new(EventKind::Enter, path),
            Event::Exit(path) => Self::new(EventKind::Exit, path),
            Event::Log(text) => Self::new(EventKind::Log, text),
            Event::Fired(site) => {
                Self::new(EventKind::Transition, transition_name(export, asset, site)?).at(site)
            }
            Event::Signal(signal) => {
                Self::new(EventKind::Signal, name_text(signal.name).unwrap_or("?"))
            }
            Event::Enabled => Self::new(EventKind::Enabled, asset),
            Event::Disabled => Self::new(EventKind::Disabled, asset),
            Event::Ended(Ending::Succeeded) => Self::new(EventKind::Succeeded, asset),
            Event::Ended(Ending::Failed) => Self::new(EventKind::SequenceFailed, asset),
            Event::Satisfied(trigger) => Self::new(EventKind::Satisfied, trigger),
            Event::Complete(trigger) => Self::new(EventKind::Complete, trigger),
            Event::Evaluated { entry, result } | Event::Responded { entry, result } => {
                let kind = if result { EventKind::Then } else { EventKind::Else };
                Self::new(kind, if entry.is_empty() { asset } else { entry })
            }
            Event::ListIsOff(name) => {
                Self::new(EventKind::Warning, format!("the list of {name} is off, so it is true"))
            }
            Event::Fault(fault @ (Fault::TooManyWatcherCalls | Fault::SignalLoop(_))) => {
                Self::new(EventKind::Error, program.describe(fault))
            }
            Event::CallUnanswered { on, callee } => {
                Self { unanswered_on: Some(on), ..Self::new(EventKind::Refused, callee) }
            }
            Event::Zone(_) | Event::Damage(_) | Event::Fault(_) => {
                let (kind, name, news) = News::of(event, name_text)?;
                Self { news: Some(news), ..Self::new(kind, name) }
            }
            Event::Pause => Self::new(EventKind::Pause, ""),
            Event::Refused { site, title, cause, .. } => {
                Self { refusal: Some(cause), ..Self::new(EventKind::Refused, title).at(site) }
            }
            Event::Debug(line) => {
                Self { result: Some(line.result), ..Self::new(EventKind::Debug, line.title) }
            }
            _ => return None,
        })
    }

    /// What two logics have to agree on: its kind, its name, and the visitor or attacker. A title is
    /// left out, as it holds numbers that may not matter.
    pub fn essence(self) -> (EventKind, String, Option<Object>) {
        let other = match self.news {
            Some(News::Zone(other, _) | News::Damage(other)) => other,
            Some(News::Fault(_)) | None => self.unanswered_on,
        };
        (self.kind, if self.refusal.is_some() { String::new() } else { self.name }, other)
    }

    /// Puts in the name of the object that did not answer a call.
    pub fn named_in(mut self, host: &MockHost) -> Self {
        if let Some(on) = self.unanswered_on.take() {
            let object = host.mock(on).map_or("a removed object", |(name, _)| name);
            self.name = format!("Call {}, which {object} does not run", self.name);
        }
        self
    }

    pub fn by(self, source: Attached, host: &MockHost, tick: Option<u32>) -> TraceEvent {
        let (object, asset) = (host.last_name(source.object).to_owned(), source.name.to_owned());
        TraceEvent { object, asset, sort: Some(source.sort), ..self.by_nobody(tick) }
    }

    pub fn by_nobody(self, tick: Option<u32>) -> TraceEvent {
        let Self { kind: event, name, site, result, refusal, .. } = self;
        let (object, asset, sort) = Default::default();
        TraceEvent {
            tick: tick.unwrap_or(0),
            object,
            asset,
            sort,
            event,
            name,
            site,
            result,
            refusal,
        }
    }
}

pub(super) fn transition_name(export: &IndexedExport, name: &str, site: &Site) -> Option<String> {
    let source = match site.part {
        Part::Entry(_) => ENTRY,
        Part::Transition(_) if !site.state.is_empty() => &site.state,
        _ => ANY_STATE,
    };
    Some(format!("{source}{ARROW}{}", export.transition(name, site)?.1))
}
