//! The one table of commands, which feeds the menus, the shortcuts and the palette.

mod run;

use egui::{Key, KeyboardShortcut, ModifierNames, Modifiers, Ui};
use gatewright_model::Referent;

use super::dock::Pane;
use super::files::Output;
use super::panels::{graph, steps};
use super::session::Session;
use super::session::view::Selection;
use super::widgets::IconButton;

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

/// Each menu's groups of commands, between which it has lines.
pub const MENUS: &[(&str, &[&[Command]])] = &[
    (
        "File",
        &[
            &[New, Open],
            &[Reload, Recover],
            &[Import, ImportReport],
            &[Save, SaveAs],
            &[Export, ExportCopy, ExportSettings],
            &[CloseProject, Quit],
        ],
    ),
    (
        "Edit",
        &[&[Undo, Redo], &[Cut, Copy, Paste, Duplicate, Delete], &[SelectAll, Rename, FindUsages]],
    ),
    (
        "Add",
        &[
            &[NewList, NewMachine, NewSequence, NewWatcher, NewChecklist, NewVariable],
            &[NewZone, NewDamageable, NewReaction],
            &[NewScene, NewObject, NewTemplate, NewScenario],
            &[NewKind, NewActionKind, NewComponent, NewFunction, NewOwner],
            &[NewPackFile, AddPackFile],
        ],
    ),
    (
        "Rows",
        &[
            &[AddRow],
            &[ToggleActive, ToggleInvert, ToggleJoin],
            &[MoveUp, MoveDown],
            &[Group, Ungroup, ExtractList],
            &[RollAgain],
        ],
    ),
    (
        "Graph",
        &[
            &[NewState, NewNote, Connect],
            &[MakeInitial, ToggleFinal, SwitchTransition],
            &[OpenState, LeaveState],
            ALIGN_COMMANDS,
            &[AutoLayout, FrameAll],
        ],
    ),
    (
        "Run",
        &[
            &[PlayPause, Step, StepBack, Reset],
            &[Breakpoint, ClearBreakpoints],
            &[SaveAsTest, RunTests, SwitchCoverage],
        ],
    ),
    ("View", &[&[Palette], PANES, &[Enlarge, EnlargeScene, SwitchTheme, ResetLayout]]),
    ("Help", &[&[Shortcuts, About]]),
];

const PANES: &[Command] = &[
    Show(Pane::Project),
    Show(Pane::Scene),
    Show(Pane::Inspector),
    Show(Pane::Live),
    Show(Pane::Console),
    Show(Pane::Problems),
    Show(Pane::Tests),
    Show(Pane::Timeline),
];

pub const ROW_COMMANDS: &[&[Command]] = &[
    &[Cut, Copy, Paste, Duplicate],
    &[MoveUp, MoveDown],
    &[Group, Ungroup, ExtractList],
    &[Breakpoint],
    &[Delete],
];

pub const STATE_COMMANDS: &[&[Command]] = &[
    &[Connect, Rename],
    &[MakeInitial, ToggleFinal, Breakpoint],
    &[OpenState, Group, Ungroup],
    &[Cut, Copy, Duplicate, FindUsages],
    &[Delete],
];
pub const CARD_COMMANDS: &[&[Command]] = &[
    &[Connect, Rename, Breakpoint],
    &[MoveUp, MoveDown],
    &[Cut, Copy, Duplicate, FindUsages],
    &[Delete],
];
pub const ENTRY_COMMANDS: &[&[Command]] =
    &[&[Rename, MoveUp, MoveDown], &[Cut, Copy, Paste, Duplicate, FindUsages], &[Delete]];
pub const STEP_COMMANDS: &[&[Command]] =
    &[&[Cut, Copy, Paste, Duplicate], &[MoveUp, MoveDown], &[Delete]];
pub const ARROW_COMMANDS: &[&[Command]] =
    &[&[SwitchTransition, MoveUp, MoveDown], &[Breakpoint], &[Delete]];
pub const GROUND_COMMANDS: &[&[Command]] =
    &[&[NewState, NewNote, Paste], &[SelectAll, AutoLayout, FrameAll], &[LeaveState]];
pub const ALIGN_COMMANDS: &[Command] = {
    use gatewright_canvas::Align::*;
    &[
        Align(Left),
        Align(CenterX),
        Align(Right),
        Align(Top),
        Align(CenterY),
        Align(Bottom),
        Align(SpreadX),
        Align(SpreadY),
    ]
};
pub const ASSET_COMMANDS: &[&[Command]] = &[&[Rename, Duplicate, FindUsages], &[Delete]];

const fn key(modifiers: Modifiers, key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(modifiers, key)
}

/// Words on a Mac too, since the fonts lack some of the signs that egui has for its keys.
const KEY_NAMES: ModifierNames = ModifierNames::NAMES;

/// The keys as this system calls them, such as Ctrl or Cmd.
pub fn modifiers_text(ctx: &egui::Context, modifiers: Modifiers) -> String {
    KEY_NAMES.format(&modifiers, ctx.os().is_mac())
}

const PLAIN: Modifiers = Modifiers::NONE;
const CMD: Modifiers = Modifiers::COMMAND;
const CMD_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// A command's first shortcut is the one that menus show.
const SHORTCUTS: &[(Command, KeyboardShortcut)] = &[
    (New, key(CMD, Key::N)),
    (Open, key(CMD, Key::O)),
    (Save, key(CMD, Key::S)),
    (SaveAs, key(CMD_SHIFT, Key::S)),
    (Export, key(CMD, Key::E)),
    (Quit, key(CMD, Key::Q)),
    (Undo, key(CMD, Key::Z)),
    (Redo, key(CMD_SHIFT, Key::Z)),
    (Redo, key(CMD, Key::Y)),
    (Cut, key(CMD, Key::X)),
    (Copy, key(CMD, Key::C)),
    (Paste, key(CMD, Key::V)),
    (Duplicate, key(CMD, Key::D)),
    (Delete, key(PLAIN, Key::Delete)),
    (Delete, key(CMD, Key::Backspace)),
    (SelectAll, key(CMD, Key::A)),
    (Rename, key(PLAIN, Key::F2)),
    (FindUsages, key(CMD_SHIFT, Key::F)),
    (AddRow, key(CMD, Key::Enter)),
    (ToggleActive, key(PLAIN, Key::Space)),
    (ToggleInvert, key(CMD, Key::I)),
    (ToggleJoin, key(CMD, Key::J)),
    (MoveUp, key(Modifiers::ALT, Key::ArrowUp)),
    (MoveDown, key(Modifiers::ALT, Key::ArrowDown)),
    (Group, key(CMD, Key::G)),
    (Ungroup, key(CMD_SHIFT, Key::G)),
    (NewState, key(PLAIN, Key::N)),
    (Connect, key(PLAIN, Key::T)),
    (OpenState, key(PLAIN, Key::Enter)),
    (LeaveState, key(PLAIN, Key::Backspace)),
    (FrameAll, key(PLAIN, Key::F)),
    (Enlarge, key(PLAIN, Key::F4)),
    (EnlargeScene, key(Modifiers::SHIFT, Key::F4)),
    (PlayPause, key(PLAIN, Key::F5)),
    (Step, key(PLAIN, Key::F6)),
    (StepBack, key(Modifiers::SHIFT, Key::F6)),
    (Breakpoint, key(PLAIN, Key::F9)),
    (Reset, key(Modifiers::SHIFT, Key::F5)),
    (RunTests, key(CMD, Key::T)),
    (NewList, key(CMD, Key::L)),
    (NewMachine, key(CMD_SHIFT, Key::M)),
    (RollAgain, key(CMD, Key::R)),
    (Palette, key(CMD, Key::K)),
    (Palette, key(CMD, Key::P)),
    (Shortcuts, key(PLAIN, Key::F1)),
];

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten()).copied()
    }

    pub fn label(self) -> &'static str {
        match self {
            New => "New project",
            Open => "Open…",
            Reload => "Reload from disk",
            Recover => "Recover unsaved work…",
            Save => "Save",
            SaveAs => "Save as…",
            Import => "Import Unity controller…",
            ImportReport => "Import report",
            Export => "Export",
            ExportCopy => "Export a copy…",
            ExportSettings => "Export settings",
            ChooseOutput(Output::Export) => "Choose the export file…",
            ChooseOutput(Output::Rust) => "Choose the Rust names file…",
            ChooseOutput(Output::CSharp) => "Choose the C# names file…",
            CloseProject => "Close project",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            Cut => "Cut",
            Copy => "Copy",
            Paste => "Paste",
            Duplicate => "Duplicate",
            Delete => "Delete",
            SelectAll => "Select all",
            Rename => "Rename",
            FindUsages => "Find usages",
            AddRow => "Add row",
            ToggleActive => "Switch on or off",
            ToggleInvert => "Invert",
            ToggleJoin => "Switch AND and OR",
            MoveUp => "Move up",
            MoveDown => "Move down",
            Group => "Group",
            Ungroup => "Ungroup",
            ExtractList => "Make a reusable list…",
            NewState => "New state",
            NewNote => "New note",
            Connect => "Draw a transition",
            MakeInitial => "Make initial",
            ToggleFinal => "Switch final",
            SwitchTransition => "Switch the transition on or off",
            OpenState => "Open the state",
            LeaveState => "Go up a level",
            Align(align) => align_label(align),
            AutoLayout => "Lay out automatically",
            FrameAll => "Frame all",
            PlayPause => "Play or pause",
            Step => "Step one tick",
            StepBack => "Go back one tick",
            Reset => "Reset the run",
            Breakpoint => "Set or clear a breakpoint",
            ClearBreakpoints => "Clear all breakpoints",
            SaveAsTest => "Save the run as a test…",
            NewList => "New list",
            NewMachine => "New machine",
            NewSequence => "New sequence",
            NewWatcher => "New watcher",
            NewChecklist => "New checklist",
            NewZone => "New zone",
            NewDamageable => "New damageable",
            NewReaction => "New custom reaction",
            NewTemplate => "New object template",
            NewScenario => "New scenario",
            NewVariable => "New variable",
            NewScene => "New scene",
            NewObject => "New mock object",
            NewKind => "New kind of condition",
            NewActionKind => "New kind of action",
            NewComponent => "New component",
            NewFunction => "New function",
            NewOwner => "New owner of lists",
            NewPackFile => "New pack file…",
            AddPackFile => "Existing pack file…",
            Palette => "Command palette…",
            Show(pane) => pane.title(),
            SwitchTheme => "Switch light and dark",
            Enlarge => "Enlarge or shrink the open tab",
            EnlargeScene => "Enlarge or shrink the scene",
            ResetLayout => "Reset the layout",
            RunTests => "Run all tests",
            SwitchCoverage => "Show or hide coverage",
            RollAgain => "Roll chances again",
            Shortcuts => "Keyboard shortcuts",
            About => "About Gatewright",
        }
    }

    /// The label, with what it would do as things stand.
    pub fn label_in(self, session: Option<&Session>) -> String {
        let in_graph = session.is_some_and(|it| it.view.selection == Selection::Graph);
        let board = session.and_then(Session::open_board);
        match self {
            NewState if let Some(board) = board => return format!("New {}", board.noun()),
            Connect if board.is_some() => return "Draw a wire".to_owned(),
            Group if in_graph => return "Put into a new parent".to_owned(),
            Ungroup if in_graph => return "Move out of the parent".to_owned(),
            MoveUp if in_graph => return "Try it earlier".to_owned(),
            MoveDown if in_graph => return "Try it later".to_owned(),
            _ => {}
        }
        let step = session.map(Session::document).and_then(|document| match self {
            Undo => document.undo_label(),
            Redo => document.redo_label(),
            _ => None,
        });
        step.map_or(self.label().to_owned(), |step| format!("{} \"{step}\"", self.label()))
    }

    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        // A Mac's laptop has no key that deletes forwards.
        let is_on_keyboard = |key| !(ctx.os().is_mac() && key == Key::Delete);
        let shortcut = SHORTCUTS
            .iter()
            .find(|(command, it)| *command == self && is_on_keyboard(it.logical_key));
        shortcut.map_or(String::new(), |(_, it)| it.format(&KEY_NAMES, ctx.os().is_mac()))
    }

    /// Whether its shortcut works while a text field has the keyboard.
    fn works_while_typing(self) -> bool {
        matches!(
            self,
            New | Open | Save | SaveAs | Export | Quit | Palette | PlayPause | Step | Reset
        )
    }

    /// Whether its key is one that a focused control uses too.
    fn yields_to_controls(self) -> bool {
        matches!(self, ToggleActive | NewState | Connect | OpenState | LeaveState | FrameAll)
    }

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

    /// Shows the command as a line of a menu, and answers whether it was clicked.
    pub fn menu_item(self, ui: &mut Ui, session: Option<&Session>) -> bool {
        let button =
            egui::Button::new(self.label_in(session)).shortcut_text(self.shortcut_text(ui.ctx()));
        ui.add_enabled(self.is_enabled(session), button).accessible_name(self.label()).clicked()
    }
}

fn align_label(align: gatewright_canvas::Align) -> &'static str {
    use gatewright_canvas::Align::*;
    match align {
        Left => "Align left edges",
        CenterX => "Align in a column",
        Right => "Align right edges",
        Top => "Align top edges",
        CenterY => "Align in a row",
        Bottom => "Align bottom edges",
        SpreadX => "Spread evenly across",
        SpreadY => "Spread evenly down",
    }
}

/// Shows groups of commands as a context menu.
pub fn context_menu(ui: &mut Ui, session: &mut Session, groups: &[&[Command]]) {
    ui.set_min_width(220.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in *group {
            if command.menu_item(ui, Some(session)) {
                session.request(*command);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_is_used_once_and_belongs_to_a_menu() {
        for (index, (command, shortcut)) in SHORTCUTS.iter().enumerate() {
            assert!(
                SHORTCUTS[..index].iter().all(|(_, earlier)| earlier != shortcut),
                "{command:?}"
            );
            assert!(Command::all().any(|listed| listed == *command), "{command:?}");
        }
    }
}
