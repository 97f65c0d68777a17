//! What the compiler and the last run have found wrong with each step.

use std::collections::{HashMap, HashSet};

use egui::{Color32, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::comparison::remedy;
use super::line::VERB_INDENT;
use super::stage::Stage;
use crate::editor::session::step_at;
use crate::editor::theme::{self, GAP, SMALL_GAP, colors};
use crate::editor::widgets::{Status, Strip, capitalised, paint_text};

/// Both go by the index of the step.
#[derive(Default)]
pub struct Findings {
    pub notes: HashMap<usize, Vec<Note>>,
    pub failed: HashSet<usize>,
}

/// A line under a step: a problem, or what happened in place of what it expects.
pub struct Note {
    icon: Option<&'static str>,
    color: Color32,
    text: String,
    /// What accepting the run would do about it.
    remedy: String,
}

impl Findings {
    pub fn of(ui: &Ui, stage: &Stage) -> Self {
        let mut findings = Self::default();
        for problem in stage.problems() {
            let Some(index) = step_at(&problem.place) else { continue };
            let (status, text) = (Status::from(problem.severity()), capitalised(&problem.message));
            let note = Note {
                icon: Some(status.icon()),
                color: status.color(ui),
                text,
                remedy: String::new(),
            };
            findings.notes.entry(index).or_default().push(note);
        }
        let Some(outcome) = &stage.outcome else { return findings };
        let (color, age) = match outcome.is_out_of_date {
            true => (colors(ui).weak, " (out of date)"),
            false => (colors(ui).failed, ""),
        };
        for (then, failure) in &outcome.failures {
            let Some(index) = outcome.index_now(*then, &stage.scenario) else { continue };
            findings.failed.insert(index);
            // A problem says best why its step failed.
            let text = format!("But {}{age}", failure.happened);
            let note = || vec![Note { icon: None, color, text, remedy: remedy(outcome, *then) }];
            findings.notes.entry(index).or_insert_with(note);
        }
        findings
    }
}

impl Note {
    pub fn show(&self, ui: &mut Ui, rect: Rect) {
        let mut strip = Strip(rect.translate(vec2(0.0, -SMALL_GAP / 2.0)));
        strip.left(VERB_INDENT);
        if let Some(icon) = self.icon {
            paint_text(ui, strip.left(18.0), icon, theme::body(), self.color);
        }
        let (width, is_cut) = paint_text(ui, strip.0, &self.text, theme::body(), self.color);
        strip.left(width + GAP);
        let (_, is_remedy_cut) =
            paint_text(ui, strip.0, &self.remedy, theme::small(), colors(ui).weak);
        let whole = || format!("{}\n{}", self.text, self.remedy).trim_end().to_owned();
        let response = ui.allocate_rect(rect, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, whole()));
        if is_cut || is_remedy_cut {
            response.on_hover_text(whole());
        }
    }
}
