//! The colours of states: picking one, and finding the one that a state has.

use egui::{Color32, Id, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use gatewright_model::machine::{Color, State, split_path};

use crate::editor::session::{Doc, OpenGraph};
use crate::editor::theme::{NameColor, ROW_HEIGHT, colors};

const RADIUS: f32 = 6.5;

pub fn chosen(ui: &Ui, state: &State) -> Option<Color32> {
    state.color.map(|color| colors(ui).hues[color as usize])
}

/// Its chosen colour, or else one that its name picks. A rename keeps that while the editor runs.
pub fn chosen_or_own(ui: &Ui, state: Option<&State>, path: &str) -> Color32 {
    let by_name = || NameColor::of(split_path(path).1);
    let Some(state) = state else { return by_name().shade(ui) };
    chosen(ui, state).unwrap_or_else(|| {
        let id = Id::unique(("hue", state.id()));
        ui.data_mut(|data| *data.get_temp_mut_or_insert_with(id, by_name)).shade(ui)
    })
}

/// A row of swatches that colours the states at some paths. Returns whether one was clicked.
pub fn picker(ui: &mut Ui, doc: &mut Doc, graph: &OpenGraph, paths: &[String]) -> bool {
    let choices = Vec::from_iter([None].into_iter().chain(Color::ALL.map(Some)));
    let all_have =
        |color| paths.iter().all(|it| graph.machine.state(it).is_some_and(|it| it.color == color));
    let width = (ui.available_width() / choices.len() as f32).min(ROW_HEIGHT);
    ui.spacing_mut().item_spacing.x = 0.0;
    let clicked = choices.into_iter().filter(|&color| swatch(ui, width, color, all_have(color)));
    let Some(color) = clicked.fold(None, |_, color| Some(color)) else { return false };
    graph.change_states(doc, "Set colour", paths, |state| state.color = color);
    true
}

fn swatch(ui: &mut Ui, width: f32, color: Option<Color>, is_current: bool) -> bool {
    let response = ui.allocate_response(vec2(width, ROW_HEIGHT), Sense::click());
    let (center, colors, painter) = (response.rect.center(), colors(ui), ui.painter());
    if let Some(color) = color {
        painter.circle_filled(center, RADIUS, colors.hues[color as usize]);
    } else {
        let (stroke, reach) = (Stroke::new(1.0, colors.faint), vec2(0.7, -0.7) * RADIUS);
        painter.circle_stroke(center, RADIUS - 0.5, stroke);
        painter.line_segment([center - reach, center + reach], stroke);
    }
    if is_current || response.hovered() || response.has_focus() {
        let ring = if is_current { colors.text } else { colors.faint };
        painter.circle_stroke(center, RADIUS + 2.0, Stroke::new(1.2, ring));
    }
    let name = color.map_or("No colour".to_owned(), |color| format!("{color:?}"));
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_current, &name));
    response.on_hover_text(name).clicked()
}
