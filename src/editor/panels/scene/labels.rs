//! Puts the mocks' names where they cover neither a mock nor one another.

use egui::text::LayoutJob;
use egui::{Align2, Pos2, Rect, TextFormat, Ui, Vec2, vec2};

use super::objects::RADIUS;
use super::shapes::Canvas;
use crate::editor::theme::{self, colors};

/// In a denser crowd most names would find no room, and looking for it takes quadratic time.
const MOST_LABELS: usize = 150;

const SIDES: [(Vec2, Align2); 4] = [
    (Vec2::DOWN, Align2::CENTER_TOP),
    (Vec2::UP, Align2::CENTER_BOTTOM),
    (Vec2::RIGHT, Align2::LEFT_CENTER),
    (Vec2::LEFT, Align2::RIGHT_CENTER),
];

pub struct Label<'a> {
    pub text: &'a str,
    /// The states that its mock is in.
    pub states: &'a str,
    /// A minor one is faint, and may be covered by the others.
    pub is_minor: bool,
    /// Where its mock is on the screen, and which way that faces.
    pub center: Pos2,
    pub facing: Vec2,
}

/// Earlier labels get the better places. One that finds no room is left to its mock's tooltip.
pub fn paint(ui: &Ui, canvas: &Canvas, mut labels: Vec<Label>) {
    let colors = colors(ui);
    labels.retain(|label| canvas.camera.view.contains(label.center));
    labels.truncate(MOST_LABELS);
    let body = |label: &Label| Rect::from_center_size(label.center, Vec2::splat(2.0 * RADIUS));
    let mut taken: Vec<_> = labels.iter().filter(|label| !label.is_minor).map(body).collect();
    for label in labels {
        let mut job = LayoutJob::simple_singleline(
            label.text.to_owned(),
            theme::small(),
            if label.is_minor { colors.faint } else { colors.text },
        );
        if !label.states.is_empty() {
            job.append(label.states, 5.0, TextFormat::simple(theme::small(), colors.passed));
        }
        let galley = canvas.painter.layout_job(job);
        let mut places = SIDES.iter().map(|(side, anchor)| {
            let past_the_nose = if side.dot(label.facing) > 0.7 { 6.0 } else { 0.0 };
            let gap = if label.is_minor { 5.0 } else { RADIUS + 3.0 + past_the_nose };
            anchor.anchor_size(label.center + *side * gap, galley.size() + vec2(6.0, 0.0))
        });
        if let Some(place) = places.find(|place| !taken.iter().any(|it| it.intersects(*place))) {
            canvas.painter.rect_filled(place, 3.0, colors.canvas.gamma_multiply(0.8));
            canvas.painter.galley(place.min + vec2(3.0, 0.0), galley, colors.text);
            taken.push(place);
        }
    }
}
