//! The one table of commands, which feeds the menus, the shortcuts and the palette.

mod run;

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use gatewright_model::Referent;

use super::dock::Pane;
use super::session::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Export,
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
    NewList,
    NewVariable,
    NewScene,
    NewObject,
    NewKind,
    NewComponent,
    NewPackFile,
    AddPackFile,
    Palette,
    Show(Pane),
    SwitchTheme,
    ResetLayout,
    RollAgain,
    Shortcuts,
    About,
}

use Command::*;

/// Each menu's groups of commands, between which it has lines.
pub const MENUS: &[(&str, &[&[Command]])] = &[
    ("File", &[&[New, Open], &[Save, SaveAs, Export], &[CloseProject, Quit]]),
    (
        "Edit",
        &[&[Undo, Redo], &[Cut, Copy, Paste, Duplicate, Delete], &[SelectAll, Rename, FindUsages]],
    ),
    (
        "Add",
        &[
            &[NewList, NewVariable],
            &[NewScene, NewObject],
            &[NewKind, NewComponent],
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
    ("View", &[&[Palette], PANES, &[SwitchTheme, ResetLayout]]),
    ("Help", &[&[Shortcuts, About]]),
];

const PANES: &[Command] = &[
    Show(Pane::Project),
    Show(Pane::Scene),
    Show(Pane::Inspector),
    Show(Pane::Live),
    Show(Pane::Console),
    Show(Pane::Problems),
];

pub const ROW_COMMANDS: &[&[Command]] = &[
    &[Cut, Copy, Paste, Duplicate],
    &[MoveUp, MoveDown],
    &[Group, Ungroup, ExtractList],
    &[Delete],
];

pub const ASSET_COMMANDS: &[&[Command]] = &[&[Rename, Duplicate, FindUsages], &[Delete]];

const fn key(modifiers: Modifiers, key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(modifiers, key)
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
    (NewList, key(CMD, Key::L)),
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
            Save => "Save",
            SaveAs => "Save as…",
            Export => "Export…",
            CloseProject => "Close project",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            Cut => "Cut",
            Copy => "Copy",
            Paste => "Paste",
            Duplicate => "Duplicate",
            Delete => "Delete",
            SelectAll => "Select all rows",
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
            NewList => "New list",
            NewVariable => "New variable",
            NewScene => "New scene",
            NewObject => "New mock object",
            NewKind => "New kind",
            NewComponent => "New component",
            NewPackFile => "New pack file…",
            AddPackFile => "Existing pack file…",
            Palette => "Command palette…",
            Show(pane) => pane.title(),
            SwitchTheme => "Switch light and dark",
            ResetLayout => "Reset the layout",
            RollAgain => "Roll chances again",
            Shortcuts => "Keyboard shortcuts",
            About => "About Gatewright",
        }
    }

    /// The label, with what Undo or Redo would do.
    pub fn label_in(self, session: Option<&Session>) -> String {
        let step = session.map(Session::document).and_then(|document| match self {
            Undo => document.undo_label(),
            Redo => document.redo_label(),
            _ => None,
        });
        step.map_or(self.label().to_owned(), |step| format!("{} \"{step}\"", self.label()))
    }

    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        let shortcut = SHORTCUTS.iter().find(|(command, _)| *command == self);
        shortcut.map_or(String::new(), |(_, shortcut)| ctx.format_shortcut(shortcut))
    }

    /// Whether its shortcut works while a text field has the keyboard.
    fn works_while_typing(self) -> bool {
        matches!(self, New | Open | Save | SaveAs | Export | Quit | Palette)
    }

    pub fn is_enabled(self, session: Option<&Session>) -> bool {
        let Some(Session { view, .. }) = session else {
            return matches!(self, New | Open | Quit | Palette | SwitchTheme | Shortcuts | About);
        };
        let has_rows = view.active_list().is_some() && !view.selected_rows().is_empty();
        match self {
            Undo => session.is_some_and(|it| it.document().undo_label().is_some()),
            Redo => session.is_some_and(|it| it.document().redo_label().is_some()),
            Paste | SelectAll | AddRow => view.active_list().is_some(),
            Cut | Copy | ToggleActive | ToggleInvert | ToggleJoin | MoveUp | MoveDown | Group
            | Ungroup | ExtractList => has_rows,
            Delete | Rename => has_rows || view.selected_subject().is_some(),
            Duplicate => {
                has_rows
                    || view.selected_subject().is_some_and(|it| it.referent != Referent::Component)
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
