use egui::{
    Align2, Color32, Id, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, Widget,
    WidgetInfo, vec2,
};

use super::picker::{self, Choice};
use super::{Strip, paint_text, text_width};
use crate::editor::icons;
use crate::editor::theme::{self, GAP, RADIUS, ROW_HEIGHT, SMALL_GAP, colors};

/// Paints a control's background, and a ring if it has the keyboard.
fn paint_frame(ui: &Ui, response: &Response, rect: Rect, fill: Color32) {
    let ring =
        if response.has_focus() { Stroke::new(1.0, colors(ui).accent) } else { Stroke::NONE };
    if fill != Color32::TRANSPARENT || !ring.is_empty() {
        ui.painter().rect(rect, RADIUS, fill, ring, StrokeKind::Inside);
    }
}

/// `on_hover_text` for a control of which a frame has many. egui would set up a popup for each.
pub fn with_tooltip(control: Response, text: &str) -> Response {
    if control.contains_pointer() || control.has_focus() {
        return control.on_hover_text(text);
    }
    control.ctx.accesskit_node_builder(control.id, |node| node.set_description(text));
    control
}

/// A button or switch that shows an icon or a short word. It is flat until hovered or on.
pub struct IconButton<'a> {
    symbol: &'a str,
    name: &'a str,
    tooltip: Option<&'a str>,
    on: Option<bool>,
    color: Option<Color32>,
}

impl<'a> IconButton<'a> {
    /// `name` is what a screen reader says, and the tooltip unless another is given.
    pub fn new(symbol: &'a str, name: &'a str) -> Self {
        Self { symbol, name, tooltip: None, on: None, color: None }
    }

    pub fn tooltip(self, tooltip: &'a str) -> Self {
        Self { tooltip: Some(tooltip), ..self }
    }

    /// Makes it a switch, which has the given colour while it is on.
    pub fn switch(self, on: bool, color: Color32) -> Self {
        Self { on: Some(on), color: on.then_some(color), ..self }
    }

    /// Gives it a colour at all times.
    pub fn colored(self, color: Color32) -> Self {
        Self { color: Some(color), ..self }
    }

    pub fn at(self, ui: &Ui, rect: Rect) -> Response {
        let response = ui.interact(rect, ui.scope_id().with(self.name), Sense::click());
        self.finish(ui, response)
    }

    fn finish(self, ui: &Ui, response: Response) -> Response {
        let (colors, hovered) = (colors(ui), response.hovered());
        let (fill, ink) = match self.color {
            Some(color) => (color.gamma_multiply(if hovered { 0.28 } else { 0.15 }), color),
            None if hovered => (colors.hover, colors.text),
            None => {
                (Color32::TRANSPARENT, if self.on.is_some() { colors.faint } else { colors.weak })
            }
        };
        let rect = response.rect.shrink(2.0);
        paint_frame(ui, &response, rect, fill);
        let font = match response.rect.width() {
            _ if self.symbol.is_ascii() => theme::strong(10.5),
            ROW_HEIGHT.. => theme::icon(),
            _ => theme::small(),
        };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, self.symbol, font, ink);
        response.widget_info(|| match self.on {
            Some(on) => WidgetInfo::selected(Role::Button, ui.is_enabled(), on, self.name),
            None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.name),
        });
        with_tooltip(response, self.tooltip.unwrap_or(self.name))
    }
}

impl Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let response = ui.allocate_response(Vec2::splat(ROW_HEIGHT), Sense::click());
        self.finish(ui, response)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    Flat,
    Filled,
    Primary,
}

/// A button with a label, and perhaps an icon that screen readers do not hear.
pub struct Button<'a> {
    label: &'a str,
    icon: Option<&'a str>,
    weight: Weight,
}

impl<'a> Button<'a> {
    pub fn flat(icon: &'a str, label: &'a str) -> Self {
        Self { label, icon: Some(icon), weight: Weight::Flat }
    }

    pub fn filled(label: &'a str) -> Self {
        Self { label, icon: None, weight: Weight::Filled }
    }

    /// The button that a dialog or page leads to.
    pub fn primary(label: &'a str) -> Self {
        Self { label, icon: None, weight: Weight::Primary }
    }

    pub fn icon(self, icon: &'a str) -> Self {
        Self { icon: Some(icon), ..self }
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let colors = colors(ui);
        let padding = if self.weight == Weight::Flat { 6.0 } else { 10.0 };
        let label_width = text_width(ui, self.label, theme::body());
        let icon_width = if self.icon.is_some() { 20.0 } else { 0.0 };
        let width = (label_width + icon_width + 2.0 * padding).min(ui.max_rect().width());
        let response = ui.allocate_response(vec2(width, ROW_HEIGHT), Sense::click());
        let (fill, ink) = match (self.weight, response.hovered()) {
            (Weight::Primary, true) => (colors.accent.gamma_multiply(0.85), colors.on_accent),
            (Weight::Primary, false) => (colors.accent, colors.on_accent),
            (_, true) => (colors.hover, colors.text),
            (Weight::Filled, false) => (colors.field, colors.text),
            (Weight::Flat, false) => (Color32::TRANSPARENT, colors.weak),
        };
        paint_frame(ui, &response, response.rect, fill);
        let mut strip = Strip(response.rect.shrink2(vec2(padding, 0.0)));
        paint_text(ui, strip.left(icon_width), self.icon.unwrap_or_default(), theme::icon(), ink);
        paint_text(ui, strip.0, self.label, theme::body(), ink);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.label));
        response
    }
}

/// A checkbox without a label of its own. Returns the new value when it is clicked.
pub fn checkbox(ui: &mut Ui, name: &str, checked: bool) -> Option<bool> {
    let (id, rect) = ui.allocate_space(vec2(16.0, ROW_HEIGHT));
    checkbox_at(ui, rect, id, name, checked).clicked().then_some(!checked)
}

/// A [`checkbox`] for several values. It shows a dash while they differ, and then ticks them all.
pub fn mixed_checkbox(ui: &mut Ui, name: &str, checked: Option<bool>) -> Option<bool> {
    let (id, rect) = ui.allocate_space(vec2(16.0, ROW_HEIGHT));
    let response = checkbox_at(ui, rect, id, name, checked == Some(true));
    if checked.is_none() {
        ui.painter().hline(rect.x_range().shrink(4.5), rect.center().y, (1.5, colors(ui).text));
    }
    response.clicked().then_some(checked != Some(true))
}

pub fn checkbox_at(ui: &Ui, rect: Rect, id: Id, name: &str, checked: bool) -> Response {
    let (colors, response) = (colors(ui), ui.interact(rect, id, Sense::click()));
    let square = Rect::from_center_size(rect.center(), Vec2::splat(14.0));
    let lit = response.hovered() || response.has_focus();
    let edge = Stroke::new(1.0, if lit { colors.accent } else { colors.faint });
    let color = if checked { colors.hover } else { Color32::TRANSPARENT };
    ui.painter().rect(square, 3.0, color, edge, StrokeKind::Inside);
    if checked {
        let tick = [vec2(-3.2, 0.2), vec2(-1.0, 2.6), vec2(3.4, -2.6)]
            .map(|offset| square.center() + offset);
        ui.painter().line(tick.to_vec(), Stroke::new(1.5, colors.text));
    }
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), checked, name));
    response
}

/// The closed face of a picker, as wide as there is room. `color` marks an unset or faulty value.
pub fn dropdown(ui: &mut Ui, name: &str, value: &str, color: Option<Color32>) -> Response {
    let colors = colors(ui);
    let response = ui.allocate_response(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let fill = if response.hovered() { colors.hover } else { colors.field };
    paint_frame(ui, &response, response.rect, fill);
    let mut strip = Strip(response.rect.shrink2(vec2(SMALL_GAP, 0.0)));
    strip.left(GAP - SMALL_GAP);
    paint_text(ui, strip.right(15.0), icons::EXPANDED, theme::small(), colors.weak);
    let (_, cut) = paint_text(ui, strip.0, value, theme::body(), color.unwrap_or(colors.text));
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(value.to_owned()),
        ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), name)
    });
    if cut { response.on_hover_text(value) } else { response }
}

/// A quiet [`dropdown`] in `rect`, which is flat until hovered.
pub fn menu_button(ui: &Ui, rect: Rect, name: &str, word: &str, ink: Color32) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::click());
    let fill = if response.hovered() { colors(ui).hover } else { Color32::TRANSPARENT };
    paint_frame(ui, &response, rect, fill);
    let mut strip = Strip(rect.shrink2(vec2(SMALL_GAP, 0.0)));
    paint_text(ui, strip.right(12.0), icons::EXPANDED, theme::small(), ink);
    paint_text(ui, strip.0, word, theme::small(), ink);
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(word.to_owned()),
        ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), name)
    });
    response
}

/// A dropdown of a few values, each with its label and its help. Returns a newly picked one.
pub fn one_of<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    current: T,
    values: &[(T, &str, &str)],
) -> Option<T> {
    let shown =
        values.iter().find(|(value, ..)| *value == current).map_or("", |(_, label, _)| label);
    let choice = |(value, label, help): &(T, &str, &str)| Choice {
        help: (*help).to_owned(),
        ..Choice::new(*value, *label).current(*value == current)
    };
    picker::popup(&dropdown(ui, name, shown, None), || values.iter().map(choice).collect())
        .filter(|picked| *picked != current)
}
