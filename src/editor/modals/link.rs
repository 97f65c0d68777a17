//! Where the editor listens for games.

use egui::{TextEdit, Ui};
use gatewright_runtime::link::{LinkAddress, PORT};

use super::{buttons, title};
use crate::editor::session::Games;
use crate::editor::widgets::{Status, assign, hint, message, text_field, wide_property};

/// `fault` is why the last try failed. Returns whether the question is settled.
pub(super) fn settings(
    ui: &mut Ui,
    games: &mut Games,
    address: &mut String,
    fault: &mut Option<String>,
) -> bool {
    title(ui, "Listen at another address", "The game has to be given the same address and secret.");
    let help = "A port of this computer, or one of its IP addresses with a port.";
    wide_property(ui, "Address", help, |ui| {
        let typed = text_field(ui, "Address", address, &format!("127.0.0.1:{PORT}"));
        assign(address, typed);
    });
    wide_property(ui, "Secret", "Needed where other computers can reach the address.", |ui| {
        let field =
            TextEdit::singleline(&mut games.secret).password(true).margin(egui::vec2(8.0, 4.0));
        ui.add(field.desired_width(ui.available_width())).accessible_name("Secret");
    });
    match (&LinkAddress::new(address, &games.secret), &fault) {
        (Err(cause), _) => message(ui, Status::Warning, &cause.to_string()),
        (_, Some(fault)) => message(ui, Status::Error, fault),
        (Ok(it), _) if it.socket().ip().is_loopback() => {
            hint(ui, "Only games on this computer can connect.")
        }
        _ => hint(ui, "What is sent is not encrypted, so use a network that you trust."),
    }
    match buttons(ui, &["Listen", "Cancel"]) {
        Some("Listen") => {
            *fault = games.listen(ui.ctx(), address).err();
            fault.is_none()
        }
        answer => answer.is_some(),
    }
}
