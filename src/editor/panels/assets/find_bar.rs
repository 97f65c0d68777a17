//! Searching the open graph or list, one match after another.

use egui::{Key, Modifiers, RichText, Ui};
use gatewright_model::Subject;

use crate::editor::icons;
use crate::editor::session::{Finding, Session};
use crate::editor::theme::{SMALL_GAP, colors};
use crate::editor::widgets::{IconButton, leaving_room, search_field, select_all, toolbar};

const FIELD_WIDTH: f32 = 260.0;
/// What the count and the buttons need.
const CONTROLS_WIDTH: f32 = 170.0;

pub(super) fn show(ui: &mut Ui, session: &mut Session, tab: &Subject) {
    let Some(asset) = tab.asset() else { return };
    let Some(mut finding) = session.view.finding.take() else { return };
    let index = session.search.index(ui.ctx(), &session.doc);
    let mut stays_open = true;
    toolbar(ui, |ui| {
        let (mut step, is_escaped) = field(ui, &mut finding, tab);
        let matches = index.map(|it| it.find_in(&asset, &finding.query)).unwrap_or_default();
        for (icon, name, way) in [(icons::UP, "Previous match", -1), (icons::DOWN, "Next match", 1)]
        {
            if ui.add_enabled(!matches.is_empty(), IconButton::new(icon, name)).clicked() {
                step = Some(way);
            }
        }
        stays_open =
            !ui.add(IconButton::new(icons::CLOSE, "Stop finding")).clicked() && !is_escaped;
        // A new query goes to its first match as soon as there is one.
        if !matches.is_empty() && (step.is_some() || finding.shown.is_none()) {
            let next = finding.shown.zip(step).map_or(0, |(shown, step)| shown as isize + step);
            let next = next.rem_euclid(matches.len() as isize) as usize;
            finding.shown = Some(next);
            session.show(&matches[next].destination);
            ui.request_repaint();
        }
        let count = match (finding.shown, matches.len()) {
            _ if finding.query.trim().is_empty() => String::new(),
            (_, 0) | (None, _) => "No match".to_owned(),
            (Some(shown), all) => format!("{} of {all}", all.min(shown + 1)),
        };
        ui.label(RichText::new(count).color(colors(ui).weak));
    });
    ui.add_space(SMALL_GAP);
    session.view.finding = Some(finding).filter(|_| stays_open);
}

/// Returns the way that Enter steps through the matches, and whether Escape was pressed.
fn field(ui: &mut Ui, finding: &mut Finding, tab: &Subject) -> (Option<isize>, bool) {
    let room = (ui.available_width() - FIELD_WIDTH).max(CONTROLS_WIDTH);
    let name = format!("Find in the {}", tab.noun());
    let field = leaving_room(ui, room, |ui| search_field(ui, &name, &mut finding.query));
    if field.changed() {
        finding.shown = None;
    }
    let left_by = |modifiers, key| {
        field.lost_focus() && ui.input_mut(|input| input.consume_key(modifiers, key))
    };
    let step = [(Modifiers::SHIFT, -1), (Modifiers::NONE, 1)]
        .into_iter()
        .find_map(|(modifiers, step)| left_by(modifiers, Key::Enter).then_some(step));
    if std::mem::take(&mut finding.wants_keyboard) {
        field.request_focus();
        select_all(ui, field.id, &finding.query);
    } else if step.is_some() {
        field.request_focus();
    }
    (step, left_by(Modifiers::NONE, Key::Escape))
}
