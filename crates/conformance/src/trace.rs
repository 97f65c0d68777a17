//! Events in a form that the editor and every binding can give.

use gatewright_model::scenario::DETAIL;
use gatewright_runtime::export::Part;
use gatewright_runtime::{Ending, Name, Sort};
use gatewright_sim::{EventKind, TraceEvent, format_number};

/// One event.
#[derive(Clone, PartialEq, Eq)]
pub struct Line {
    object: String,
    /// Zones and damageables give none.
    asset: String,
    kind: EventKind,
    detail: String,
}

impl std::fmt::Debug for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} / {}: {:?} {}", self.object, self.asset, self.kind, self.detail)
    }
}

impl Line {
    pub fn new([object, asset]: [&str; 2], (kind, detail): (EventKind, String)) -> Self {
        Self { object: object.into(), asset: asset.into(), kind, detail }
    }

    /// The detail of a signal, element or stat.
    pub fn name(name: Name) -> String {
        format!("{:x}", name.bits())
    }

    pub fn amount(amount: f32) -> String {
        format_number(amount, 2)
    }

    pub fn debug(title: &str, result: bool) -> (EventKind, String) {
        (EventKind::Debug, format!("{title} {result}"))
    }

    pub fn transition(state: &str, part: Part) -> (EventKind, String) {
        (EventKind::Transition, format!("{state} {part:?}"))
    }

    pub fn response(asset: &str, entry: &str, result: bool) -> (EventKind, String) {
        let kind = if result { EventKind::Then } else { EventKind::Else };
        (kind, if entry.is_empty() { asset } else { entry }.to_owned())
    }

    pub fn ended(asset: &str, ending: Ending) -> (EventKind, String) {
        let kind = match ending {
            Ending::Succeeded => EventKind::Succeeded,
            Ending::Failed => EventKind::SequenceFailed,
        };
        (kind, asset.to_owned())
    }

    pub fn unanswered(callee: &str) -> (EventKind, String) {
        (EventKind::Refused, format!("Call {callee}"))
    }

    /// Without the names of objects, which a recording has only if its game gives them. None for what a
    /// recording tells only of watched objects.
    pub(crate) fn nameless(self) -> Option<Self> {
        use EventKind::*;
        let keeps_detail =
            matches!(self.kind, Enter | Exit | Transition | Log | Satisfied | Damaged);
        let detail = if keeps_detail { self.detail } else { String::new() };
        (self.kind != Debug).then_some(Self { object: String::new(), detail, ..self })
    }

    /// None for what the mocks tell in the game's place, and what only the editor works out.
    pub(crate) fn of(event: &TraceEvent) -> Option<Self> {
        use EventKind::*;
        let (kind, name) = (event.event, event.name.as_str());
        let before = |mark: &str| name.split(mark).next().unwrap_or_default().to_owned();
        let detail = match kind {
            Spawn | Remove | Effect | Blocked | Warning | Pause => return None,
            Error if event.object.is_empty() => return None,
            Damager if name.is_empty() => return None,
            Error | Enabled | Disabled => String::new(),
            Transition => event.site.as_ref().map(|it| Self::transition(&it.state, it.part).1)?,
            Debug => Self::debug(name, event.result?).1,
            Refused if event.site.is_none() => before(", which"),
            Failed => before(DETAIL),
            Signal | Element | StatEmpty => Self::name(Name::new(name)),
            Damaged => Self::amount(name.parse().ok()?),
            _ => name.to_owned(),
        };
        let asset = if event.sort.is_some_and(Sort::is_in_arena) { "" } else { &event.asset };
        Some(Self::new([&event.object, asset], (kind, detail)))
    }
}
