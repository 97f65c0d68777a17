//! The bar under the menus, for as long as the editor listens for games or has a recording open.

use egui::{Align, Frame, Label, Layout, Panel, RichText, Ui, vec2};

use super::commands::Command;
use super::icons;
use super::requests::request;
use super::session::{Compared, Game, GameId, LogicState, Session};
use super::theme::{self, GAP, ROW_HEIGHT, SMALL_GAP, colors};
use super::widgets::picker::{self, Choice};
use super::widgets::{Button, IconButton, Status, capitalised, dropdown, paint_text};

const PICKER_WIDTH: f32 = 220.0;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    if !session.playback.games.is_in_use() {
        return;
    }
    let frame = Frame::new().fill(colors(ui).bar).inner_margin(vec2(GAP, SMALL_GAP));
    Panel::top("game bar").frame(frame).show(ui, |ui| {
        line(ui, session, buttons, |ui, session| {
            source_picker(ui, session);
            status(ui, session);
        });
        let Session { playback, doc, .. } = session;
        let shown = playback.game().map(|it| it.id);
        if let Some(compared) = shown.and_then(|id| playback.games.comparison(ui.ctx(), id, doc)) {
            let close =
                |ui: &mut Ui, session: &mut Session| comparison_buttons(ui, session, &compared);
            line(ui, session, close, |ui, _| comparison(ui, &compared));
        }
    });
}

/// The right end is laid out first, so that the words on the left get what remains.
fn line(
    ui: &mut Ui,
    session: &mut Session,
    right: impl FnOnce(&mut Ui, &mut Session),
    left: impl FnOnce(&mut Ui, &mut Session),
) {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = SMALL_GAP;
        right(ui, session);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            left(ui, session);
        });
    });
}

fn words(ui: &mut Ui, status: Status, text: &str) {
    let (_, rect) = ui.allocate_space(vec2(15.0, ROW_HEIGHT));
    paint_text(ui, rect, status.icon(), theme::icon(), status.color(ui));
    let color = if matches!(status, Status::Info | Status::True) {
        colors(ui).weak
    } else {
        status.color(ui)
    };
    ui.add(Label::new(RichText::new(text).font(theme::small()).color(color)).truncate());
}

fn state_of(game: &Game) -> &'static str {
    match game {
        _ if game.is_file() => "A recording",
        _ if game.is_paused() => "Paused",
        _ if game.is_live() => "Running",
        _ => "Disconnected",
    }
}

fn source_picker(ui: &mut Ui, session: &mut Session) {
    const MOCKS: &str = "Mock scene";
    let (games, shown) = (session.playback.games.all(), session.playback.game());
    let name = shown.map_or(MOCKS, |it| &it.name);
    let button = ui
        .allocate_ui(vec2(PICKER_WIDTH, ROW_HEIGHT), |ui| dropdown(ui, "Game on show", name, None));
    let choice = |game: &Game| Choice {
        detail: state_of(game).to_owned(),
        ..Choice::new(Some(game.id), &game.name).current(shown.is_some_and(|it| it.id == game.id))
    };
    let mocks = Choice::new(None::<GameId>, MOCKS).current(shown.is_none());
    let shown = shown.map(|it| it.id);
    match picker::popup(&button.inner, || {
        std::iter::once(mocks).chain(games.iter().map(choice)).collect()
    }) {
        Some(picked) if picked == shown => {}
        Some(Some(id)) => session.control().show_game(id),
        Some(None) => session.playback.reset(),
        None => {}
    }
}

fn status(ui: &mut Ui, session: &Session) {
    let playback = &session.playback;
    let Some(game) = playback.game() else {
        let text = match (playback.games.socket(), playback.games.all().iter().any(Game::is_live)) {
            (Some(_), true) => "A game is running. Pick it on the left to see it.".to_owned(),
            (Some(socket), false) => format!("Waiting for a game at {socket}"),
            (None, _) => "Pick a recording on the left to see it.".to_owned(),
        };
        return words(ui, Status::Info, &text);
    };
    let state = state_of(game);
    let (status, text) = match (playback.game_fault(), game.logic_state()) {
        (Some(fault), _) => (Status::Error, format!("It plays no further, as {fault}")),
        (_, Some(LogicState::Unknown)) => {
            (Status::Info, "Connected, and waiting for its first tick".to_owned())
        }
        (_, Some(LogicState::Other)) => {
            (Status::Warning, format!("{state}, with another export than this project's"))
        }
        (_, Some(LogicState::Sent)) => {
            (Status::Info, format!("{state}. It has yet to take the project's logic"))
        }
        (_, Some(LogicState::HasErrors)) => {
            (Status::Warning, format!("{state}. It gets your edits once the project has no errors"))
        }
        (_, Some(LogicState::Refused(cause))) => {
            (Status::Error, format!("It refused the project's logic: {cause}"))
        }
        _ if playback.shows_other_logic() => {
            (Status::Warning, format!("{state}. This tick ran other logic than this project's"))
        }
        (_, Some(LogicState::Same)) => {
            (Status::True, format!("{state}, with this project's logic. Edits go to it at once"))
        }
        (_, None) => (Status::True, format!("{state}, with this project's logic")),
    };
    words(ui, status, &text);
}

/// From right to left.
fn buttons(ui: &mut Ui, session: &mut Session) {
    let playback = &mut session.playback;
    let ended = playback.game().filter(|it| !it.is_live());
    let last = playback.games.all().last().filter(|_| playback.games.socket().is_none());
    match ended.or(last).map(|it| it.id) {
        Some(id) => {
            if ui.add(IconButton::new(icons::CLOSE, "Close the recording")).clicked() {
                playback.close_game(id);
            }
        }
        None => Command::StopListening.icon_button(ui, icons::CLOSE),
    }
    let Some(game) = session.playback.game() else { return };
    let offers = [
        (Command::SaveRecording, icons::SAVE, "Save recording", !game.is_file()),
        (Command::MakeMocks, icons::SCENE, "Make mocks", true),
        (Command::CompareLogic, icons::SCENARIO, "Compare", true),
    ];
    for (command, icon, label, _) in offers.into_iter().filter(|it| it.3) {
        let button = ui.add_enabled(command.is_enabled(Some(session)), Button::flat(icon, label));
        if button.on_hover_text(command.label()).clicked() {
            request(ui, command);
        }
    }
    if matches!(game.logic_state(), Some(LogicState::Other | LogicState::Refused(_)))
        && ui.add(Button::primary("Send the project's logic")).clicked()
    {
        request(ui, Command::SendLogic);
    }
}

fn comparison(ui: &mut Ui, compared: &Compared) {
    let (status, text) = match compared {
        Compared::Working => {
            (Status::Info, "Playing the recorded world under this project's logic…".to_owned())
        }
        Compared::Same(tick) => {
            (Status::True, format!("Under this project's logic nothing differs, up to tick {tick}"))
        }
        Compared::Differs(it) => (Status::Warning, capitalised(&it.to_string())),
        Compared::Failed(cause) => (Status::Error, format!("Cannot compare: {cause}")),
    };
    words(ui, status, &text);
}

fn comparison_buttons(ui: &mut Ui, session: &mut Session, compared: &Compared) {
    if ui.add(IconButton::new(icons::CLOSE, "Stop comparing")).clicked() {
        session.playback.games.compare(None);
    }
    if let Compared::Differs(difference) = compared
        && ui.add(Button::flat(icons::HISTORY, "Go to that tick")).clicked()
    {
        session.control().seek(difference.tick);
        session.playback.watch(&difference.object);
    }
}
