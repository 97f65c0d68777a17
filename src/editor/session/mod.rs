//! An open project, in parts that each have one job. A part uses only those above it.
//!
//! | Part | Job |
//! |---|---|
//! | `document` | The project with its history, its files and what is compiled from it |
//! | `view` | What is open, selected and unfolded |
//! | `run` | Playing the open scene or showing a game, and the Console |
//! | `live` | Trying lists, visits and hits without changing the run |
//! | `answers` | What threads work out: warnings, test results, searches and answers to why |
//!
//! An edit changes the document alone, and [`Session::catch_up`] then brings the other parts up to
//! date. A function takes the parts that it needs, and the session only if it needs most of them.

mod answers;
mod document;
mod live;
mod navigation;
mod run;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use gatewright_model::{Renames, Subject};

use super::widgets::Status;
pub use answers::{
    Analysis, Answer, Destination, Failed, Found, FoundKind, Matches, Outcome, Search, TestRuns,
    Topic, Usage, Usages, Warnings, WhyAnswers, has_words, search_form,
};
pub use document::{DiskChange, Doc, scene_or_new, step_at, subject_at};
pub use live::{Evaluation, Live, ShownFormula, TargetChoice, Trials, concerns, is_in_arena};
pub use run::{Compared, Game, GameId, Games, LogicState, OpenedRecording};
pub use run::{Console, Playback, RunControl, RunView, incomplete_warning};
pub(super) use view::part_referent;
pub use view::{
    Board, Cards, Cue, Density, Description, Drawing, Finding, Graph, GraphCue, GraphView, Level,
    OpenGraph, OutlineLine, Page, Pane, Piece, Renamed, Selection, Source, TabId, TabKind, Tabs,
    View, marker_name, shows_children, tab_of, to_point,
};

pub struct Session {
    pub doc: Doc,
    pub view: View,
    pub playback: Playback,
    pub console: Console,
    pub live: Live,
    pub trials: Trials,
    pub analysis: Analysis,
    pub tests: TestRuns,
    pub why: WhyAnswers,
    pub search: Search,
    pub usages: Usages,
    pub last_export: Option<PathBuf>,
    /// Set if the project was imported rather than opened.
    pub import_report: Option<Arc<gatewright_unity::Report>>,
}

impl Session {
    pub fn new(doc: Doc) -> Self {
        Self {
            view: View::new(&doc.project()),
            doc,
            playback: Playback::default(),
            console: Console::default(),
            live: Live::default(),
            trials: Trials::default(),
            analysis: Analysis::default(),
            tests: TestRuns::default(),
            why: WhyAnswers::default(),
            search: Search::default(),
            usages: Usages::default(),
            last_export: None,
            import_report: None,
        }
    }

    /// Reads the run, or the scene at rest if nothing plays.
    pub fn run(&self) -> RunView<'_> {
        RunView::new(&self.doc, &self.playback)
    }

    /// Starts, steps or changes the run.
    pub fn control(&mut self) -> RunControl<'_> {
        RunControl::new(&mut self.doc, &mut self.playback, &mut self.console)
    }

    /// Brings every part up to date with the edits that were made since the last call.
    pub fn catch_up(&mut self) {
        if let Some(before) = self.doc.take_previous() {
            let after = self.doc.project();
            let renames = Renames::between(&before, &after);
            self.console.dismiss_notice();
            self.view.follow(&before, &after, &renames);
            self.playback.follow(&renames);
            self.live.follow(&renames);
            self.tests.follow(&before, &after, &renames);
            self.usages.follow(&before, &after, &renames);
            self.control().follow_edits_if_quick();
        }
        for (status, message) in self.doc.take_messages() {
            self.console.tell(status, &message);
        }
    }

    /// [`Self::catch_up`], and evaluates the selected list again if need be.
    pub fn refresh(&mut self) {
        self.catch_up();
        self.watch_open_use();
        let run = RunView::new(&self.doc, &self.playback);
        self.live.refresh(run, self.view.list.as_ref(), &self.trials, &mut self.console);
    }

    /// Ends the frame's edits. A new row is left once its type menu has closed.
    pub fn end_frame(&mut self, ctx: &egui::Context) {
        self.note_object_on_show();
        self.doc.end_frame(ctx);
        if let Some(row) = self.doc.new_row()
            && self.view.rows.cue != Some((row, Cue::OpenTypeMenu))
            && !egui::Popup::is_any_open(ctx)
        {
            self.doc.leave_new_row();
        }
    }

    /// A game records more for that one.
    fn note_object_on_show(&mut self) {
        if self.playback.game().is_some() {
            let runner = self.view.active_runnable().and_then(|it| self.run().watched(&it));
            self.playback.on_show = runner.or_else(|| self.live.evaluation()?.target.clone());
        }
    }

    fn watch_open_use(&mut self) {
        let graph = OpenGraph::of(&self.doc.project(), &self.view);
        self.playback.watched_use = graph.and_then(|it| it.through);
    }

    /// Draws a tab that shows in a split beside the active one. Editors go by the active tab, so
    /// for that long this one stands in, with nothing selected.
    pub fn as_if_active(&mut self, tab: &Subject, draw: impl FnOnce(&mut Self)) {
        self.catch_up();
        let focus = self.view.lend_focus(tab);
        self.watch_open_use();
        draw(self);
        self.view.restore_focus(focus);
        self.watch_open_use();
    }

    /// Warns if a run has started since the last call that leaves out the open asset.
    pub fn check_run_start(&mut self) {
        if self.playback.take_start()
            && self.playback.is_free_run()
            && let Some(asset) = self.view.active_runnable()
            && self.run().runners(&asset).is_empty()
        {
            let message = format!("no object in the scene runs \"{}\"", asset.name());
            self.console.tell(Status::Warning, &message);
        }
    }
}
