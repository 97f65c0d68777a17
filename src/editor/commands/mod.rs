//! The one table of commands, which feeds the menus, the shortcuts and the palette.

mod labels;
mod menus;
mod run;
mod shortcuts;

use egui::Ui;
use gatewright_model::Referent;

use super::dock::Pane;
use super::files::Output;
use super::panels::{graph, steps};
use super::session::Session;
use super::widgets::IconButton;
pub use menus::*;
pub use shortcuts::modifiers_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    Reload,
    Recover,
    Import,
    ImportReport,
    Save,
    SaveAs,
    Export,
    ExportCopy,
    ExportSettings,
    ChooseOutput(Output),
    CloseProject,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Rename,
    FindUsages,
    AddRow,
    ToggleActive,
    ToggleInvert,
    ToggleJoin,
    MoveUp,
    MoveDown,
    Group,
    Ungroup,
    ExtractList,
    TruthTable,
    NewState,
    NewNote,
    Connect,
    MakeInitial,
    ToggleFinal,
    SwitchTransition,
    OpenState,
    LeaveState,
    Align(gatewright_canvas::Align),
    AutoLayout,
    FrameAll,
    PlayPause,
    Step,
    StepBack,
    Reset,
    Breakpoint,
    ClearBreakpoints,
    SaveAsTest,
    NewList,
    NewMachine,
    NewSequence,
    NewWatcher,
    NewChecklist,
    NewZone,
    NewDamageable,
    NewReaction,
    NewTemplate,
    NewScenario,
    NewVariable,
    NewScene,
    NewObject,
    NewKind,
    NewActionKind,
    NewComponent,
    NewFunction,
    NewOwner,
    NewPackFile,
    AddPackFile,
    Palette,
    Show(Pane),
    SwitchTheme,
    Enlarge,
    EnlargeScene,
    ResetLayout,
    RollAgain,
    RunTests,
    SwitchCoverage,
    Shortcuts,
    About,
}

use Command::*;

impl Command {
    pub fn tooltip(self, ctx: &egui::Context) -> String {
        format!("{}  {}", self.label(), self.shortcut_text(ctx)).trim_end().to_owned()
    }

    /// Shows the command as a button of a toolbar.
    pub fn icon_button(self, ui: &mut Ui, session: &mut Session, icon: &str) {
        let tooltip = self.tooltip(ui.ctx());
        let button = IconButton::new(icon, self.label()).tooltip(&tooltip);
        if ui.add_enabled(self.is_enabled(Some(session)), button).clicked() {
            session.request(self);
        }
    }

    pub fn is_enabled(self, session: Option<&Session>) -> bool {
        let Some(Session { view, .. }) = session else {
            return matches!(
                self,
                New | Open | Recover | Import | Quit | Palette | SwitchTheme | Shortcuts | About
            );
        };
        if let Some(is_enabled) = session.and_then(|session| graph::is_enabled(session, self)) {
            return is_enabled;
        }
        if let Some(is_enabled) = steps::is_enabled(view, self) {
            return is_enabled;
        }
        let has_rows = view.active_list().is_some() && !view.selected_rows().is_empty();
        match self {
            Reload => session.is_some_and(|it| it.stored.is_some()),
            ImportReport => session.is_some_and(|it| it.import_report.is_some()),
            Undo => session.is_some_and(|it| it.document().undo_label().is_some()),
            Redo => session.is_some_and(|it| it.document().redo_label().is_some()),
            Paste | SelectAll | AddRow => view.active_list().is_some(),
            Cut | Copy | ToggleActive | MoveUp | MoveDown | Group | Ungroup => has_rows,
            TruthTable => session.is_some_and(Session::has_active_conditions),
            ToggleInvert | ToggleJoin | ExtractList => {
                has_rows && session.is_some_and(Session::has_active_conditions)
            }
            NewState | NewNote | Connect | MakeInitial | ToggleFinal | SwitchTransition
            | OpenState | LeaveState | Align(_) | AutoLayout | FrameAll => false,
            RunTests | SwitchCoverage => {
                session.is_some_and(|it| !it.project().scenarios.is_empty())
            }
            Reset | SaveAsTest => session.is_some_and(|it| it.playback.play().is_some()),
            StepBack => session.is_some_and(|it| it.playback.tick() > Some(0)),
            Breakpoint => session.is_some_and(Session::can_break),
            ClearBreakpoints => session.is_some_and(|it| !it.playback.breakpoints.is_empty()),
            Delete | Rename => has_rows || view.selected_subject().is_some(),
            Duplicate => {
                has_rows
                    || view.selected_subject().is_some_and(|it| {
                        !matches!(
                            it.referent,
                            Referent::Component | Referent::Function | Referent::Owner
                        )
                    })
            }
            FindUsages => view.selected_subject().is_some(),
            RollAgain => view.list.is_some(),
            _ => true,
        }
    }
}
