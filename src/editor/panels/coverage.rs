//! The Tests panel's list of what no scenario reaches.

use egui::{ScrollArea, Sense, Ui};
use gatewright_sim::coverage::Gap;

use super::messages::lines;
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::theme::colors;
use crate::editor::widgets::{Item, capitalised};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let found = session.coverage.gaps().cloned();
    let summary = match &found {
        Some(found) => format!("Reached {}", found.coverage.summary()),
        None if session.test_runs.is_busy() => "Measuring coverage…".to_owned(),
        None => "Run all scenarios to see their coverage".to_owned(),
    };
    let gaps = found.as_ref().map_or(&[][..], |it| &it.coverage.gaps);
    lines(ui, ScrollArea::vertical(), gaps.len() + 1, |ui, index| match index.checked_sub(1) {
        Some(index) => gap_line(ui, session, &gaps[index]),
        None => {
            let text_color = Some(colors(ui).weak);
            Item { sense: Sense::hover(), text_color, ..Item::new("", &summary) }.show(ui);
        }
    });
}

fn gap_line(ui: &mut Ui, session: &mut Session, gap: &Gap) {
    let text = format!("Never {}: {}", gap.never.word(), gap.title);
    let place = capitalised(&gap.place.to_string());
    let name = format!("{text}. {place}");
    let item = Item {
        name: Some(&name),
        detail: &place,
        icon_color: Some(colors(ui).warning),
        ..Item::new(icons::UNREACHED, &text)
    };
    if item.show(ui).clicked() {
        session.go_to(&gap.place);
    }
}
