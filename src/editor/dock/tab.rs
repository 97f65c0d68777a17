//! The look of tabs, which the panels and the open assets share.

use egui::{Color32, Id, Response, Role, Sense, Ui, WidgetInfo, vec2};
use egui_tiles::SimplificationOptions;

use crate::editor::theme::{self, PADDING, colors};
use crate::editor::widgets::{Strip, paint_text, text_width};

/// The methods of an `egui_tiles::Behavior` that say how its bars and dividers look.
macro_rules! tab_bar_look {
    () => {
        fn tab_bar_height(&self, _style: &egui::Style) -> f32 {
            Tab::HEIGHT
        }

        fn tab_bar_color(&self, visuals: &egui::Visuals) -> egui::Color32 {
            $crate::editor::theme::colors_for(visuals).bar
        }

        fn tab_bar_hline_stroke(&self, _visuals: &egui::Visuals) -> egui::Stroke {
            egui::Stroke::NONE
        }

        fn resize_stroke(
            &self,
            style: &egui::Style,
            state: egui_tiles::ResizeState,
        ) -> egui::Stroke {
            let colors = $crate::editor::theme::colors_for(&style.visuals);
            let is_idle = state == egui_tiles::ResizeState::Idle;
            egui::Stroke::new(1.0, if is_idle { colors.line } else { colors.accent })
        }

        fn min_size(&self) -> f32 {
            80.0
        }

        fn simplification_options(&self) -> egui_tiles::SimplificationOptions {
            Tab::simplification()
        }
    };
}
pub(in crate::editor) use tab_bar_look;

/// The tab of a panel or of an open asset.
pub struct Tab<'a> {
    pub title: &'a str,
    pub icon: &'a str,
    pub badges: Vec<(String, Color32)>,
    pub is_active: bool,
    /// Left free at its right end, for a button.
    pub room: f32,
}

impl Tab<'_> {
    pub const HEIGHT: f32 = 26.0;

    /// Even a lone pane has a tab, by which it can be dragged.
    pub fn simplification() -> SimplificationOptions {
        SimplificationOptions {
            all_panes_must_have_tabs: true,
            flatten_tabs_in_tabs: true,
            ..Default::default()
        }
    }

    pub fn show(self, ui: &mut Ui, id: Id, sense: Sense) -> Response {
        let (colors, font) = (colors(ui), egui::FontId::proportional(12.5));
        let measure = |text: &str| text_width(ui, text, font.clone());
        let (icon, title) =
            (if self.icon.is_empty() { 0.0 } else { 20.0 }, measure(self.title).min(200.0));
        let badges = Vec::from_iter(self.badges.iter().map(|(text, _)| measure(text) + 6.0));
        let width = icon + title + badges.iter().sum::<f32>() + self.room + 2.0 * PADDING;
        let (_, rect) = ui.allocate_space(vec2(width, Self::HEIGHT));
        let response = ui.interact(rect, id, sense);
        if self.is_active {
            ui.painter().rect_filled(rect, 0.0, colors.panel);
        }
        let ink = if self.is_active || response.hovered() { colors.text } else { colors.weak };
        let mut strip = Strip(rect.shrink2(vec2(PADDING, 0.0)));
        paint_text(ui, strip.left(icon), self.icon, theme::icon(), colors.weak);
        let area = strip.left(title + 6.0).with_max_x(rect.left() + PADDING + icon + title);
        paint_text(ui, area, self.title, font, ink);
        for ((text, color), width) in self.badges.iter().zip(badges) {
            paint_text(ui, strip.left(width), text, theme::small(), *color);
        }
        response.widget_info(|| {
            WidgetInfo::selected(Role::Tab, true, self.is_active, format!("{} tab", self.title))
        });
        response
    }
}
