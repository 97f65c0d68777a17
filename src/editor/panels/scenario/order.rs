//! The step that expects events in an order, which has a line for each.

use egui::Ui;
use gatewright_model::scenario::EventPattern;

use super::controls::Controls;
use super::names::Names;
use super::sentence::event;
use super::stage::Stage;
use crate::editor::icons;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::widgets::{IconButton, Strip};

/// Adds an event like the last one, under the name that is offered after that one's.
pub fn add_event(events: &mut Vec<EventPattern>, like: EventPattern, stage: &Stage) {
    let last = events.last().cloned().unwrap_or(like);
    let names = Names::Events { object: &last.object, kind: last.kind }.offered(stage);
    let next = names.get_index_of(&last.name).map_or(0, |index| (index + 1) % names.len());
    events.push(EventPattern { name: names.get_index(next).cloned().unwrap_or_default(), ..last });
}

/// Returns all the events, if the user changed any.
pub fn event_line(
    ui: &mut Ui,
    mut controls: Controls,
    mut strip: Strip,
    events: &[EventPattern],
    index: usize,
) -> Option<Vec<EventPattern>> {
    let (shown, subject) = (events.get(index)?, controls.subject);
    let (remove, up) = (strip.right(ROW_HEIGHT), strip.right(ROW_HEIGHT));
    let mut edited = shown.clone();
    let EventPattern { object, kind, name } = &mut edited;
    controls.show(ui, strip, event(object, kind, name, &shown.object));
    if edited.kind != shown.kind {
        edited.name.clear();
    }
    let button = |icon, name: String, tooltip, rect| {
        IconButton::new(icon, &name).tooltip(tooltip).at(ui, rect).clicked()
    };
    let goes_up =
        index > 0 && button(icons::UP, format!("Move up {subject}"), "Expect it earlier", up);
    let is_removed = events.len() > 2
        && button(icons::CLOSE, format!("Remove {subject}"), "Take it out of the order", remove);

    let mut events = (goes_up || is_removed || edited != *shown).then(|| events.to_vec())?;
    events[index] = edited;
    if goes_up {
        events.swap(index - 1, index);
    } else if is_removed {
        events.remove(index);
    }
    Some(events)
}
