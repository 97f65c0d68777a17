//! The controls of the run, in the menu bar.

use egui::{RichText, Ui};

use super::commands::Command;
use super::icons;
use super::requests::request;
use super::session::Playback;
use super::theme::{self, GAP, colors};
use super::widgets::picker::{self, Choice};
use super::widgets::{Button, IconButton};

const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0];

pub(super) fn show(ui: &mut Ui, playback: &mut Playback) {
    ui.add_space(3.0 * GAP);
    Command::Reset.icon_button_if(ui, icons::RESET, playback.play().is_some());
    let (icon, name) =
        if playback.is_running() { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
    let tooltip = Command::PlayPause.tooltip(ui.ctx());
    let button = IconButton::new(icon, name).tooltip(&tooltip);
    if ui.add(button.switch(playback.play().is_some(), colors(ui).passed)).clicked() {
        request(ui, Command::PlayPause);
    }
    Command::Step.icon_button(ui, icons::STEP);
    speed_picker(ui, &mut playback.speed);
    let is_listening = playback.games.socket().is_some();
    let command = if is_listening { Command::StopListening } else { Command::Listen };
    if ui
        .add(IconButton::new(icons::GAME, command.label()).switch(is_listening, colors(ui).passed))
        .clicked()
    {
        request(ui, command);
    }
    if let Some(play) = playback.play() {
        let scenario = playback.scenario().map(|_| "  scenario").unwrap_or_default();
        let clock = format!("Tick {}  {:.1} s{scenario}", play.tick().unwrap_or(0), play.seconds());
        ui.add_space(GAP);
        ui.label(RichText::new(clock).font(theme::code()).color(colors(ui).passed));
    }
}

fn speed_picker(ui: &mut Ui, speed: &mut f32) {
    let button = ui
        .add(Button::flat(icons::HOLD, &format!("{speed}×")))
        .accessible_name("Speed")
        .on_hover_text("Speed of play");
    let choices = SPEEDS.map(|it| Choice::new(it, format!("{it}×")).current(it == *speed));
    *speed = picker::popup(&button, || choices.into_iter().collect()).unwrap_or(*speed);
}
