//! The places that use something. They stay listed while the designer works through them.

use egui::{ScrollArea, Sense, Ui};

use super::icon_of;
use super::messages::lines;
use crate::editor::icons;
use crate::editor::requests::{Request, request};
use crate::editor::session::{Doc, Usage, Usages};
use crate::editor::widgets::{Item, capitalised, counted, hint, panel_body};

pub(super) fn show(ui: &mut Ui, doc: &Doc, usages: &mut Usages) {
    let Some(subject) = usages.subject.clone() else {
        let text = "Right-click an asset, a variable or a state, and pick Find usages.";
        return panel_body(ui, "none", |ui| hint(ui, text));
    };
    let found = usages.found(ui.ctx(), doc);
    let summary = match found.as_deref() {
        None => "Searching…".to_owned(),
        Some(found) => usage_count(found.len()),
    };
    let found = found.unwrap_or_default();
    lines(ui, ScrollArea::vertical(), 1 + found.len(), |ui, line| match line.checked_sub(1) {
        Some(index) => _ = usage_line(ui, &found[index], 1),
        None => {
            let title = format!("Usages of the {} \"{}\"", subject.noun(), subject.name);
            let name = format!("{title}. {summary}");
            let item = Item::new(icon_of(&subject.referent), &title);
            Item { detail: &summary, name: Some(&name), sense: Sense::hover(), ..item }.show(ui);
        }
    });
}

pub fn usage_count(count: usize) -> String {
    match count {
        0 => "Nothing uses it.".to_owned(),
        _ => format!("It is used in {}.", counted(count, "place")),
    }
}

/// A line that leads to a place. Returns whether it was clicked.
pub fn usage_line(ui: &mut Ui, usage: &Usage, depth: usize) -> bool {
    let place = capitalised(&usage.place.to_string());
    let item = Item { detail: &usage.detail, depth, ..Item::new(icons::OPEN_ELSEWHERE, &place) };
    let is_clicked = item.show(ui).clicked();
    if is_clicked {
        request(ui, Request::GoTo(usage.place.clone()));
    }
    is_clicked
}
