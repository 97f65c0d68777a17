//! A trace, as `run` and `replay` print it.

use std::collections::HashSet;

use gatewright_runtime::Export;
use gatewright_runtime::export::{Awaited, Sequence};
use gatewright_sim::{EventKind, TraceEvent};
use serde_json::json;

#[derive(clap::Args)]
pub struct TraceFormat {
    /// Also print transitions, signals, Else responses, refused actions, how any sequence ended, and what has Debug on
    #[arg(long)]
    all: bool,
    /// Print each event as a line of JSON
    #[arg(long)]
    pub json: bool,
}

impl TraceFormat {
    /// The lines for those events that are to be shown. `quests` are the export's.
    pub fn lines(&self, events: Vec<TraceEvent>, quests: &HashSet<String>) -> Vec<String> {
        let ends_quest = |it: &TraceEvent| {
            matches!(it.event, EventKind::Succeeded | EventKind::SequenceFailed)
                && quests.contains(&it.asset)
        };
        let shown =
            events.into_iter().filter(|it| self.all || !it.event.is_chatty() || ends_quest(it));
        shown.map(if self.json { json_line } else { plain_line }).collect()
    }
}

pub fn quests(export: &Export) -> HashSet<String> {
    export.sequences.iter().filter(|it| is_quest(it)).map(|it| it.name.clone()).collect()
}

/// Whether a sequence has more than one way to its end. The end of any other is told by `disabled`.
fn is_quest(sequence: &Sequence) -> bool {
    sequence.triggers.iter().any(|trigger| {
        trigger.optional
            || trigger.awaits != Awaited::All
            || trigger.events.iter().any(|it| it.step.ends_sequence())
    })
}

fn json_line(
    TraceEvent { tick, object, asset, event, name, site, result, .. }: TraceEvent,
) -> String {
    let mut entries = vec![
        ("tick", json!(tick)),
        ("object", json!(object)),
        ("asset", json!(asset)),
        ("event", json!(event.name())),
        ("name", json!(name)),
    ];
    entries.extend(site.map(|site| ("site", json!(site.to_string()))));
    entries.extend(result.map(|result| ("result", json!(result))));
    let entries: Vec<_> =
        entries.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
    format!("{{{}}}", entries.join(", "))
}

/// The columns have fixed widths, as a line is printed before the next is known.
fn plain_line(TraceEvent { tick, object, asset, event, name, result, .. }: TraceEvent) -> String {
    let result = result.map(|result| format!(": {result}")).unwrap_or_default();
    format!("{tick:>5}  {object:12}  {asset:12}  {event:10}  {name}{result}")
}
