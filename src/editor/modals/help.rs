use egui::{ScrollArea, Ui};

use super::{buttons, title};
use crate::editor::commands::Command;
use crate::editor::widgets::{Item, hint};

/// What the keyboard and mouse do beside the commands.
const GESTURES: &[(&str, &str)] = &[
    ("Select the row above or below", "Up, Down"),
    ("Stretch the selection", "Shift+Up, Shift+Down, Shift+click"),
    ("Go into the selected row's fields", "Tab"),
    ("Fold or unfold the selected rows", "Left, Right"),
    ("Add a state", "Double-click the graph"),
    ("Join two states", "Drag from a state's edge"),
    ("Pan the graph", "Middle or right drag, Space+drag"),
    ("Move a state freely", "Alt+drag"),
    ("Abandon a drag", "Escape"),
    ("Snap while moving or turning an object", "Shift"),
];

pub(super) fn shortcuts(ui: &mut Ui) -> bool {
    title(ui, Command::Shortcuts.label(), "");
    let ctx = ui.ctx().clone();
    let of_commands = Command::all()
        .map(|command| (command.label().trim_end_matches('…'), command.shortcut_text(&ctx)));
    let lines = of_commands
        .filter(|(_, keys)| !keys.is_empty())
        .chain(GESTURES.iter().map(|(what, how)| (*what, (*how).to_owned())));
    ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (what, keys) in lines {
            Item { trailing: &keys, sense: egui::Sense::hover(), ..Item::new("", what) }.show(ui);
        }
    });
    buttons(ui, &["Close"]).is_some()
}

pub(super) fn about(ui: &mut Ui) -> bool {
    title(
        ui,
        concat!("Gatewright ", env!("CARGO_PKG_VERSION")),
        "An editor for game logic, under the MIT or the Apache 2.0 licence.",
    );
    hint(ui, "It uses the Inter font (SIL Open Font License 1.1) and Phosphor Icons (MIT).");
    buttons(ui, &["Close"]).is_some()
}
