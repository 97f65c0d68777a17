//! Why a creature refused an action. A mock body logs that just before it refuses.

use std::cell::RefCell;

use gatewright_runtime::export::Part;

use crate::{EventKind, TraceEvent};

/// Each reason, in order, with the object and the list whose action was refused.
pub(crate) struct Excuses(RefCell<Vec<(String, Part, String)>>);

impl Excuses {
    pub fn in_events(events: &[TraceEvent]) -> Self {
        let excuse = |(log, refusal): (&TraceEvent, &TraceEvent)| {
            let part = refusal.site.as_ref()?.part;
            ((log.event, refusal.event) == (EventKind::Log, EventKind::Refused))
                .then(|| (refusal.object.clone(), part, log.name.clone()))
        };
        Self(RefCell::new(events.iter().zip(events.iter().skip(1)).filter_map(excuse).collect()))
    }

    /// The earliest for one of an object's lists that no story has had yet.
    pub fn take(&self, object: &str, part: Part) -> Option<String> {
        let mut all = self.0.borrow_mut();
        let index = all.iter().position(|it| it.0 == object && it.1 == part)?;
        Some(all.remove(index).2)
    }
}
