//! A value inside a sentence, which is changed where it stands.

use std::sync::Arc;

use egui::{
    Align, Color32, Galley, Id, Layout, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::text_width;
use crate::editor::theme::{self, RADIUS, ROW_HEIGHT, colors};

/// The room that is left above and below, between the chips of two lines.
const MARGIN: f32 = 2.0;

pub struct Chip {
    pub id: Id,
    /// Its room in the line.
    pub rect: Rect,
    /// What a screen reader calls it.
    pub name: String,
    pub text: Arc<Galley>,
    pub ink: Color32,
}

impl Chip {
    /// Between its edge and its text, to the left and to the right.
    pub const PADDING: f32 = 5.0;
    /// Even one digit or sign is easy to hit.
    pub const LEAST_WIDTH: f32 = 22.0;

    /// Shows it as the button of a menu or a popover.
    pub fn button(&self, ui: &Ui) -> Response {
        let response = self.show(ui);
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.text.text().to_owned()),
            ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), &self.name)
        });
        response
    }

    /// Shows it as a switch, and returns the new value when it is clicked.
    pub fn switch(&self, ui: &Ui, on: bool) -> Option<bool> {
        let response = self.show(ui);
        let info = || WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), on, &self.name);
        response.widget_info(info);
        response.clicked().then_some(!on)
    }

    fn show(&self, ui: &Ui) -> Response {
        let response = ui.interact(self.rect.shrink2(vec2(0.0, MARGIN)), self.id, Sense::click());
        let colors = colors(ui);
        let fill = if response.hovered() { colors.hover } else { colors.chip };
        let edge =
            Stroke::new(1.0, if response.has_focus() { colors.accent } else { colors.hover });
        ui.painter().rect(response.rect, RADIUS, fill, edge, StrokeKind::Inside);
        let corner = self.rect.center() - self.text.size() / 2.0;
        ui.painter().galley(corner, self.text.clone(), self.ink);
        response
    }

    /// Shows fields in its place, which then look like chips.
    pub fn fields<R>(&self, ui: &mut Ui, fields: impl FnOnce(&mut Ui) -> R) -> R {
        let layout = Layout::left_to_right(Align::Center);
        let builder = UiBuilder::new().scope_id(self.id.with("fields"));
        let mut ui = ui.new_child(builder.max_rect(self.rect).layout(layout));
        let (colors, style) = (colors(&ui), ui.style_mut());
        style.spacing.button_padding = vec2(Self::PADDING, 0.0);
        style.spacing.interact_size = vec2(Self::LEAST_WIDTH, ROW_HEIGHT - 2.0 * MARGIN);
        style.spacing.item_spacing = Vec2::splat(MARGIN);
        let widgets = &mut style.visuals.widgets;
        widgets.inactive.fg_stroke.color = self.ink;
        widgets.inactive.weak_bg_fill = colors.chip;
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            state.bg_stroke = Stroke::new(1.0, colors.hover);
        }
        fields(&mut ui)
    }

    /// Has it grow with what is being typed in it.
    pub fn fit(&self, ui: &Ui, typed: Option<&str>) {
        let width = |text| text_width(ui, text, theme::body()) + 2.0 * Self::PADDING + MARGIN;
        let (id, width) = (self.id.with("typed"), typed.map(width));
        if width != Self::typed_width(ui, self.id) {
            ui.data_mut(|data| match width {
                Some(width) => _ = data.insert_temp(id, width),
                None => data.remove::<f32>(id),
            });
            ui.ctx().request_repaint();
        }
    }

    /// The room that the chip of this id has asked for with [`Self::fit`].
    pub fn typed_width(ui: &Ui, id: Id) -> Option<f32> {
        ui.data(|data| data.get_temp(id.with("typed")))
    }
}
