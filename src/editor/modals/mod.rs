//! The questions and notices that stand in front of the panels, one at a time.

mod blocking_task;
mod confirm;
mod extract;
mod files;
mod help;
mod import;
mod link;
mod path;
mod places;
mod record;
mod recover;
mod truth_table;

use std::collections::VecDeque;
use std::path::PathBuf;

pub use blocking_task::{BlockingTask, Progress};
pub use confirm::Confirmation;
use egui::{Frame, Key, Modifiers, RichText, Ui};
pub use extract::Extraction;
use gatewright_compiler::Problem;
use gatewright_model::store::{Save, StoreError, UserFile};
use gatewright_model::{Place, Subject};
pub use link::LinkSettings;
pub use path::PathQuestion;
pub use record::SaveAsTest;

use super::Editor;
use super::files::{Conflict, Intent, Offer, Purpose};
use super::theme::{self, GAP, colors};
use super::widgets::{Button, right_aligned};

const WIDTH: f32 = 460.0;
const WIDTH_WITH_PLACES: f32 = 640.0;

pub enum Modal {
    Working(BlockingTask),
    Palette,
    Shortcuts,
    About,
    Unsaved(Intent),
    Path(Box<PathQuestion>),
    Overwrite(Purpose, Option<UserFile>, PathBuf),
    Conflict(Conflict),
    Reload(Vec<PathBuf>),
    Recover(VecDeque<Offer>),
    DropComments(Box<Save>, Option<Intent>),
    FileError(&'static str, StoreError),
    SaveFailed(StoreError),
    ExportRefused(Vec<Problem>),
    ImportReport,
    Delete { subject: Subject, usages: Vec<Place> },
    Extract(Extraction),
    TruthTable(gatewright_model::ListRef, truth_table::Table),
    Confirm(Confirmation),
    SaveAsTest(Box<SaveAsTest>),
    LinkSettings(LinkSettings),
}

impl Editor {
    pub(super) fn show_modal(&mut self, ctx: &egui::Context) {
        let Some(modal) = self.modal.take() else { return };
        let id = egui::Id::unique(("modal", std::mem::discriminant(&modal)));
        let (mut area, mut margin) = (egui::Modal::default_area(id), 2.0 * GAP);
        if matches!(modal, Modal::Palette) {
            (area, margin) = (area.anchor(egui::Align2::CENTER_TOP, [0.0, 72.0]), GAP);
        }
        let frame = Frame::popup(&ctx.global_style()).inner_margin(margin);
        let shown = egui::Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
            let lists_places =
                matches!(modal, Modal::Palette | Modal::Delete { .. } | Modal::ExportRefused(_));
            ui.set_width(if lists_places { WIDTH_WITH_PLACES } else { WIDTH });
            self.modal_contents(ui, modal)
        });
        let dismissed = shown.should_close();
        // An answer may have led to the next question.
        let kept = shown.inner.filter(|it| !dismissed || matches!(it, Modal::Working(_)));
        if kept.is_none() {
            ctx.request_repaint();
        }
        self.modal = self.modal.take().or(kept).or_else(|| self.next_modal.take());
    }

    /// Returns the modal again for as long as it is to stay.
    fn modal_contents(&mut self, ui: &mut Ui, mut modal: Modal) -> Option<Modal> {
        let is_done = match &mut modal {
            Modal::Working(task) => self.task_notice(ui, task),
            Modal::Palette => self.palette(ui),
            Modal::Shortcuts => help::shortcuts(ui),
            Modal::About => help::about(ui),
            Modal::Unsaved(intent) => self.unsaved_question(ui, intent),
            Modal::Path(question) => self.path_question(ui, question),
            Modal::Overwrite(purpose, file, path) => {
                self.overwrite_question(ui, purpose, *file, path)
            }
            Modal::Conflict(conflict) => self.conflict_question(ui, conflict),
            Modal::Reload(files) => self.reload_question(ui, files),
            Modal::Recover(offers) => self.recovery_question(ui, offers),
            Modal::DropComments(..) => return self.comments_question(ui, modal),
            Modal::FileError(title, error) => files::error_notice(ui, title, error),
            Modal::SaveFailed(error) => self.failed_save_notice(ui, error),
            Modal::ExportRefused(errors) => places::export_refused(ui, errors),
            Modal::ImportReport => {
                let session = self.session.as_mut()?;
                let report = session.import_report.clone()?;
                import::report(ui, &session.doc, &report)
            }
            Modal::Delete { subject, usages } => {
                places::delete_question(ui, self.session.as_mut()?, subject, usages)
            }
            Modal::TruthTable(list, table) => {
                truth_table::show(ui, self.session.as_ref()?, list, table)
            }
            Modal::Confirm(question) => question.show(ui, &mut self.session.as_mut()?.doc),
            Modal::SaveAsTest(question) => {
                let session = self.session.as_mut()?;
                question.show(ui, &mut session.doc, &mut session.tests)
            }
            Modal::LinkSettings(question) => {
                let games = &mut self.session.as_mut()?.playback.games;
                question.show(ui, games, &mut self.preferences.link_address)
            }
            Modal::Extract(extraction) => {
                let session = self.session.as_mut()?;
                extraction.show(ui, &mut session.doc, &mut session.view)
            }
        };
        (!is_done).then_some(modal)
    }
}

fn title(ui: &mut Ui, title: &str, text: &str) {
    ui.add(egui::Label::new(RichText::new(title).font(theme::strong(15.0))).wrap());
    if !text.is_empty() {
        ui.add(egui::Label::new(RichText::new(text).color(colors(ui).weak)).wrap());
    }
    ui.add_space(GAP);
}

/// The buttons at the bottom right. The first is the primary one, which Enter presses too.
fn buttons<'a>(ui: &mut Ui, labels: &[&'a str]) -> Option<&'a str> {
    ui.add_space(GAP);
    let row = right_aligned(ui, |ui| {
        let button = |(index, label): (usize, &&'a str)| {
            ui.add(if index == 0 { Button::primary(label) } else { Button::filled(label) })
                .clicked()
                .then_some(*label)
        };
        labels.iter().enumerate().filter_map(button).last()
    });
    let is_free = ui.memory(|memory| memory.focused().is_none()) && !ui.is_sizing_pass();
    row.or_else(|| {
        labels
            .first()
            .copied()
            .filter(|_| is_free && ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Enter)))
    })
}
