//! What a Pick has to choose from: a line to each candidate, with its score.

use egui::{Align2, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use gatewright_model::Scene;
use gatewright_sim::{Candidate, format_number};

use super::shapes::Canvas;
use crate::editor::theme::{self, colors};

/// How far before its candidate a score stands on the line, which leaves room for the name.
const SHORT_OF: f32 = 42.0;

pub fn paint(ui: &Ui, canvas: &Canvas, scene: &Scene, chooser: &str, candidates: &[Candidate]) {
    let colors = colors(ui);
    let place = |name: &str| Some(canvas.camera.to_screen(scene.objects.get(name)?.position));
    for Candidate { object, score, is_best } in candidates {
        let Some((from, to)) = place(chooser).zip(place(object)) else { continue };
        let ink = match (is_best, score) {
            (true, _) => colors.accent,
            (_, Some(_)) => colors.weak,
            (_, None) => colors.faint,
        };
        canvas.painter.add(Shape::line_segment(
            [from, to],
            Stroke::new(if *is_best { 1.5 } else { 0.7 }, ink.gamma_multiply(0.6)),
        ));
        let text = score.map_or_else(|| "left out".to_owned(), |it| format_number(it, 2));
        let galley = canvas.painter.layout_no_wrap(text.clone(), theme::small(), ink);
        let middle = to + (from - to).normalized() * SHORT_OF.min(from.distance(to) / 2.0);
        let rect = Align2::CENTER_CENTER.anchor_size(middle, galley.size() + vec2(8.0, 2.0));
        canvas.painter.rect(rect, 3.0, colors.card, Stroke::new(1.0, ink), StrokeKind::Inside);
        canvas.painter.galley(rect.min + vec2(4.0, 1.0), galley, ink);
        let response = ui.interact(rect, ui.scope_id().with(("candidate", object)), Sense::hover());
        let name = format!("Score of {object} for {chooser}: {text}");
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
        response.on_hover_text(&name);
    }
}
