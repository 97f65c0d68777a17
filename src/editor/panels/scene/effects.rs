//! The animations, effects and messages of the run, as labelled and timed markers.

use std::collections::HashMap;

use egui::{Align2, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use gatewright_sim::Play;

use super::objects::RADIUS;
use super::shapes::Canvas;
use crate::editor::theme::{self, colors};

/// More than this on one object would only hide the scene.
const MOST_PER_OBJECT: usize = 4;

pub fn paint(ui: &Ui, canvas: &Canvas, play: &Play) {
    let (colors, mut stacked) = (colors(ui), HashMap::<String, usize>::new());
    for marker in play.markers() {
        let Some(object) = play.scene().objects.get(&marker.object) else { continue };
        let below =
            stacked.entry(marker.object.clone()).and_modify(|count| *count += 1).or_default();
        let center = canvas.camera.to_screen(object.position);
        if *below >= MOST_PER_OBJECT || !canvas.camera.view.contains(center) {
            continue;
        }
        let left = marker.length.saturating_sub(marker.elapsed).as_secs_f32();
        let label = if marker.text.is_empty() { &marker.kind } else { &marker.text };
        let text = format!("{}  {left:.1} s", label.chars().take(48).collect::<String>());
        let galley = canvas.painter.layout_no_wrap(text.clone(), theme::small(), colors.text);
        let size = galley.size() + vec2(10.0, 6.0);
        let foot = center - vec2(0.0, RADIUS + 10.0 + *below as f32 * (size.y + 2.0));
        let mut rect = Align2::CENTER_BOTTOM.anchor_size(foot, size);
        rect = rect.translate(rect.min.max(canvas.camera.view.min) - rect.min);
        canvas.painter.rect(
            rect,
            3.0,
            colors.card,
            Stroke::new(1.0, colors.accent),
            StrokeKind::Inside,
        );
        let share = 1.0 - left / marker.length.as_secs_f32().max(f32::EPSILON);
        canvas.painter.hline(
            rect.left()..=rect.lerp_inside(vec2(share, 0.0)).x,
            rect.bottom() - 1.5,
            Stroke::new(2.0, colors.accent),
        );
        canvas.painter.galley(rect.min + vec2(5.0, 2.0), galley, colors.text);
        let response = ui.interact(
            rect,
            ui.scope_id().with(("effect", &marker.object, *below)),
            Sense::hover(),
        );
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Label,
                true,
                format!("{} on {}: {text}", marker.kind, marker.object),
            )
        });
        response.on_hover_text(&marker.kind);
    }
}
