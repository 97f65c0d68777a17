//! The Console and Problems panels.

use egui::{Frame, ScrollArea, Sense, Ui, vec2};
use gatewright_compiler::Problem;

use super::remedies::remedies;
use crate::editor::icons;
use crate::editor::requests::{Request, request};
use crate::editor::session::{Analysis, Console, Doc, Playback};
use crate::editor::theme::{PADDING, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::{
    IconButton, Item, Status, capitalised, hint, leaving_room, panel_body, right_aligned,
    search_field, stable,
};

pub(super) fn problems(ui: &mut Ui, doc: &mut Doc, analysis: &Analysis) {
    let (compiled, found) = (doc.compiled(), analysis.warnings().clone());
    let mut problems: Vec<_> = compiled.problems().iter().collect();
    problems.sort_by_key(|problem| problem.severity());
    // The analysis finds only warnings, which belong at the end.
    problems.extend(&found.report.warnings);
    let heard = problems.len();
    problems.extend(compiled.silenced().iter().chain(&found.report.silenced));
    let none = match found.is_known {
        true => "No problems. Errors and warnings show here as you edit, and a click goes there.",
        false => "No errors. The analysis is still looking for mistakes in the logic.",
    };
    if problems.is_empty() {
        return panel_body(ui, "none", |ui| hint(ui, none));
    }
    let notes = usize::from(heard == 0);
    lines(ui, ScrollArea::vertical(), notes + problems.len(), |ui, line| {
        let Some(index) = line.checked_sub(notes) else {
            return drop(Item { sense: Sense::hover(), ..Item::new(icons::PASSED, none) }.show(ui));
        };
        stable(ui, index, |ui| {
            right_aligned(ui, |ui| problem_line(ui, doc, problems[index], index >= heard))
        });
    });
}

fn problem_line(ui: &mut Ui, doc: &mut Doc, problem: &Problem, is_silenced: bool) {
    remedies(ui, doc, problem, is_silenced);
    let (status, faint) = (Status::from(problem.severity()), colors(ui).faint);
    let (icon, color, word) = match is_silenced {
        true => (icons::SILENCE, faint, "silenced"),
        false => (status.icon(), status.color(ui), status.word()),
    };
    let (text, place) = (capitalised(&problem.message), capitalised(&problem.place.to_string()));
    let name = format!("{}: {problem}", capitalised(word));
    let item = Item {
        icon_color: Some(color),
        text_color: is_silenced.then_some(faint),
        detail: &place,
        name: Some(&name),
        ..Item::new(icon, &text)
    };
    if item.show(ui).clicked() {
        request(ui, Request::GoTo(problem.place.clone()));
    }
}

fn color_of(ui: &Ui, status: Status) -> egui::Color32 {
    match status {
        Status::True => colors(ui).logged_true,
        Status::False => colors(ui).logged_false,
        other => other.color(ui),
    }
}

/// The Console's filters, from the right end of its tab bar.
pub fn console_controls(ui: &mut Ui, console: &mut Console) {
    /// What the tabs themselves need.
    const TABS_WIDTH: f32 = 440.0;
    ui.spacing_mut().item_spacing.x = SMALL_GAP;
    ui.add_space(SMALL_GAP);
    if ui.add(IconButton::new(icons::DELETE, "Clear the Console")).clicked() {
        console.clear();
    }
    for status in [Status::False, Status::True] {
        let (name, is_shown) =
            (format!("Show {} results", status.word()), !console.hidden.contains(&status));
        if ui
            .add(IconButton::new(status.icon(), &name).switch(is_shown, color_of(ui, status)))
            .clicked()
        {
            console.hidden.retain(|hidden| *hidden != status);
            console.hidden.extend(is_shown.then_some(status));
        }
    }
    let width = (ui.available_width() - TABS_WIDTH).clamp(48.0, 200.0);
    leaving_room(ui, ui.available_width() - width, |ui| {
        search_field(ui, "Filter the Console", &mut console.filter)
    });
}

pub(super) fn console(ui: &mut Ui, playback: &Playback, console: &Console) {
    if console.is_empty() {
        return panel_body(ui, "none", |ui| {
            hint(
                ui,
                "What happens while playing shows here, and each result of a row with Debug on.",
            )
        });
    }
    let shown = console.shown(playback.tick());
    lines(ui, ScrollArea::vertical().stick_to_bottom(true), shown.len(), |ui, index| {
        let (line, repeats) = shown[index];
        let text = match line.status {
            Status::True | Status::False if !line.object.is_empty() => {
                format!("{} is {} on {}", line.text, line.status.word(), line.object)
            }
            _ => line.text.clone(),
        };
        let (color, repeats) = (
            Some(color_of(ui, line.status)),
            if repeats > 1 { format!("×{repeats}") } else { String::new() },
        );
        Item {
            icon_color: color,
            text_color: color,
            trailing: &repeats,
            ..Item::new(line.status.icon(), &text)
        }
        .show(ui);
    });
}

/// A scrolling list that draws only the lines in view.
pub(super) fn lines(
    ui: &mut Ui,
    area: ScrollArea,
    count: usize,
    mut line: impl FnMut(&mut Ui, usize),
) {
    Frame::new().inner_margin(vec2(0.0, SMALL_GAP)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        // The margin lies inside, so that the scroll bar covers no line.
        let area = area.content_margin(vec2(PADDING / 2.0, 0.0));
        area.auto_shrink(false).min_scrolled_height(0.0).show_rows(
            ui,
            ROW_HEIGHT,
            count,
            |ui, visible| {
                for index in visible {
                    line(ui, index);
                }
            },
        );
    });
}
