//! Where the editor listens for games.

use egui::{TextEdit, Ui};
use gatewright_runtime::link::{LinkAddress, PORT};

use super::{buttons, title};
use crate::editor::session::Games;
use crate::editor::widgets::{Status, assign, hint, message, text_field, wide_property};

/// What has been typed, which counts only once the editor listens there.
pub struct LinkSettings {
    address: String,
    secret: String,
    /// Why the last try failed.
    fault: Option<String>,
}

impl LinkSettings {
    pub fn new(address: &str, games: &Games, fault: Option<String>) -> Self {
        Self { address: address.to_owned(), secret: games.secret.clone(), fault }
    }

    /// Returns whether the question is settled.
    pub(super) fn show(&mut self, ui: &mut Ui, games: &mut Games, remembered: &mut String) -> bool {
        title(
            ui,
            "Listen at another address",
            "The game has to be given the same address and secret.",
        );
        self.fields(ui);
        match (LinkAddress::new(&self.address, &self.secret), &self.fault) {
            (Err(cause), _) => message(ui, Status::Warning, &cause.to_string()),
            (_, Some(fault)) => message(ui, Status::Error, fault),
            (Ok(it), _) if it.socket().ip().is_loopback() => {
                hint(ui, "Only games on this computer can connect.")
            }
            _ => hint(ui, "What is sent is not encrypted, so use a network that you trust."),
        }
        let answer = buttons(ui, &["Listen", "Cancel"]);
        if answer != Some("Listen") {
            return answer.is_some();
        }
        self.fault = games.listen(ui.ctx(), &self.address, &self.secret).err();
        if self.fault.is_none() {
            remembered.clone_from(&self.address);
        }
        self.fault.is_none()
    }

    fn fields(&mut self, ui: &mut Ui) {
        let help = "A port of this computer, or one of its IP addresses with a port.";
        wide_property(ui, "Address", help, |ui| {
            let typed = text_field(ui, "Address", &self.address, &format!("127.0.0.1:{PORT}"));
            assign(&mut self.address, typed);
        });
        wide_property(ui, "Secret", "Needed where other computers can reach the address.", |ui| {
            let field = TextEdit::singleline(&mut self.secret).password(true);
            let field = field.margin(egui::vec2(8.0, 4.0)).desired_width(ui.available_width());
            ui.add(field).accessible_name("Secret");
        });
    }
}
