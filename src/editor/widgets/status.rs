use egui::{Color32, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use gatewright_compiler::Severity;
use gatewright_runtime::trace::Outcome;

use super::{Strip, capitalised, paint_text};
use crate::editor::icons;
use crate::editor::theme::{self, SMALL_GAP, colors};

/// A result or a problem. Each has its own icon and word, so that none shows by colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    True,
    False,
    Skipped,
    Error,
    Warning,
    Info,
}

impl Status {
    pub fn icon(self) -> &'static str {
        match self {
            Self::True => icons::PASSED,
            Self::False => icons::FAILED,
            Self::Skipped => icons::SKIPPED,
            Self::Error => icons::ERROR,
            Self::Warning => icons::WARNING,
            Self::Info => icons::INFO,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::True => "true",
            Self::False => "false",
            Self::Skipped => "skipped",
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "note",
        }
    }

    pub fn color(self, ui: &Ui) -> Color32 {
        let colors = colors(ui);
        match self {
            Self::True => colors.passed,
            Self::False => colors.failed,
            Self::Skipped => colors.faint,
            Self::Error => colors.error,
            Self::Warning => colors.warning,
            Self::Info => colors.weak,
        }
    }

    /// Shows the icon, and the word too if there is room. A screen reader says "`subject` is true".
    pub fn at(self, ui: &Ui, rect: Rect, subject: &str) -> Response {
        let mut strip = Strip(rect);
        paint_text(ui, strip.left(18.0), self.icon(), theme::icon(), self.color(ui));
        if strip.0.width() > 36.0 {
            paint_text(ui, strip.0, self.word(), theme::small(), self.color(ui));
        }
        let response = ui.interact(rect, ui.scope_id().with(("status", subject)), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("{subject} is {}", self.word()))
        });
        response
    }
}

impl From<bool> for Status {
    fn from(result: bool) -> Self {
        if result { Self::True } else { Self::False }
    }
}

impl From<&Outcome> for Status {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::True => Self::True,
            Outcome::False => Self::False,
            Outcome::Skipped => Self::Skipped,
            Outcome::Error(_) if gatewright_sim::is_unrecorded(outcome) => Self::Skipped,
            Outcome::Error(_) => Self::Error,
        }
    }
}

impl From<Severity> for Status {
    fn from(severity: Severity) -> Self {
        if severity == Severity::Error { Self::Error } else { Self::Warning }
    }
}

/// A problem or note, beside the thing that it is about.
pub fn message(ui: &mut Ui, status: Status, text: &str) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = SMALL_GAP;
        let (_, rect) = ui.allocate_space(vec2(15.0, 14.0));
        paint_text(ui, rect, status.icon(), theme::body(), status.color(ui));
        ui.add(
            egui::Label::new(
                RichText::new(capitalised(text)).font(theme::small()).color(status.color(ui)),
            )
            .wrap(),
        );
    });
}
