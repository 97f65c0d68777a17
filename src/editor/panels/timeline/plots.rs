//! The plot of one value, scaled to what is in view.

use egui::{Rangef, Rect, Shape, Stroke, Ui, pos2};
use gatewright_sim::format_number;
use gatewright_sim::timeline::Plot;

use super::{Sheet, TitleClick};
use crate::editor::icons;
use crate::editor::theme::{self, SMALL_GAP, colors};
use crate::editor::widgets::{IconButton, Strip, label_area, paint_text};

pub(super) fn show(ui: &Ui, sheet: &Sheet, line: Rect, plot: &Plot) -> Option<TitleClick> {
    let ((title, track), colors, name) = (sheet.split(line), colors(ui), plot.probe.to_string());
    let value = plot.values_from(sheet.now).first().filter(|it| it.is_finite());
    let value = value.map_or("no value".to_owned(), |it| format_number(*it, 2));
    label_area(ui, title, "title", || format!("Plot of {name}: {value}")).on_hover_text(&name);

    let (upper, lower) = title.shrink2(egui::vec2(0.0, 2.0)).split_top_bottom_at_fraction(0.5);
    let (mut upper, mut lower) = (Strip(upper), Strip(lower));
    let close =
        IconButton::new(icons::CLOSE, &format!("Stop plotting {name}")).at(ui, upper.right(18.0));
    paint_text(ui, upper.0, &name, theme::small(), colors.text);
    let (width, _) = paint_text(ui, lower.0, &value, theme::code(), colors.accent);
    lower.left(width + 2.0 * SMALL_GAP);
    if let Some(range) = paint_course(ui, sheet, track.shrink2(egui::vec2(0.0, SMALL_GAP)), plot) {
        let [least, most] = [range.min, range.max].map(|it| format_number(it, 1));
        paint_text(ui, lower.0, &format!("{least} to {most}"), theme::small(), colors.weak);
    }
    close.clicked().then(|| TitleClick::Unplot(plot.probe.clone()))
}

/// Draws the least and most of each point's ticks, so that no spike is lost. Returns their range.
fn paint_course(ui: &Ui, Sheet { axis, .. }: &Sheet, track: Rect, plot: &Plot) -> Option<Rangef> {
    let ((first, last), stride) = (axis.ticks(), axis.ticks_in(1.0) as usize);
    let values = plot.values_from(first);
    let values = &values[..values.len().min(last.checked_sub(first)? as usize + 1)];
    let columns: Vec<_> = values.chunks(stride).map(|it| range_of(it.iter().copied())).collect();
    let range = range_of(columns.iter().flatten().flat_map(|it| [it.min, it.max]))?;
    // A steady value may still differ in its last digit from tick to tick.
    let is_steady = range.span() <= range.max.abs() * 4.0 * f32::EPSILON;
    let y_of = |value: f32| {
        let share = (value - range.min) / range.span();
        track.bottom() - track.height() * if share.is_finite() && !is_steady { share } else { 0.5 }
    };
    let stroke = Stroke::new(1.2, colors(ui).accent);
    let columns: Vec<_> = (first..).step_by(stride).zip(columns).collect();
    // One path for each stretch that has values. egui leaves gaps between short separate segments.
    for stretch in columns.split(|(_, column)| column.is_none()) {
        let mut path = Vec::new();
        for (x, column) in stretch.iter().filter_map(|(tick, it)| Some((axis.x_of(*tick), (*it)?)))
        {
            let [low, high] = [column.min, column.max].map(|it| pos2(x, y_of(it)));
            if low.y - high.y > stroke.width {
                ui.painter().line_segment([low, high], stroke);
            }
            path.push(low.lerp(high, 0.5));
        }
        ui.painter().add(Shape::line(path, stroke));
    }
    Some(range)
}

fn range_of(values: impl Iterator<Item = f32>) -> Option<Rangef> {
    let points = values.filter(|it| it.is_finite()).map(Rangef::point);
    points.reduce(|all, it| Rangef::new(all.min.min(it.min), all.max.max(it.max)))
}
