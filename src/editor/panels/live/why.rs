//! Why a result is what it is, and the changes that would flip it, each with a button.

use egui::{Label, Response, RichText, Ui, vec2};
use gatewright_model::ListRef;
use gatewright_sim::{Reason, Suggestion, Why};

use crate::editor::commands::Command;
use crate::editor::icons;
use crate::editor::requests::request;
use crate::editor::session::{Answer, RunView, Session, Topic};
use crate::editor::theme::{self, GAP, SMALL_GAP, colors};
use crate::editor::widgets::{Button, Status, capitalised, card, counted, hint, message, stable};

/// The panel is low, and the rows below tell the rest.
const MOST_REASONS: usize = 3;
const BUTTON_ROOM: f32 = 58.0;

/// Explains the result of the live list.
pub(super) fn of_list(ui: &mut Ui, session: &mut Session, list: &ListRef) {
    let is_incomplete =
        session.live.evaluation().is_some_and(|it| it.list == *list && it.warning.is_some());
    stable(ui, "why", |ui| show(ui, session, &Topic::List(list.clone()), is_incomplete));
}

pub(super) fn show(ui: &mut Ui, session: &mut Session, topic: &Topic, is_incomplete: bool) {
    // While things move, a suggestion would be out of date before it could be read.
    let (is_running, is_dragging) =
        (session.playback.is_running(), ui.ctx().dragged_id().is_some());
    let has_moved = ui.input(|input| input.pointer.is_decidedly_dragging());
    // At a tick from before an edit, it would be checked under other rules than it is applied to.
    let is_earlier = session.playback.earlier().is_some();
    // What a game would have done with other values is not known.
    let is_game = session.playback.game().is_some();
    if is_game && matches!(topic, Topic::Attempt { .. }) {
        return;
    }
    let searches = !(is_running || is_earlier || is_game || (is_dragging && has_moved));
    let run = RunView::new(&session.doc, &session.playback);
    let answer = session.why.ask(ui, run, &session.live, &session.trials, topic, searches);
    let Some(Answer { why, is_current, has_searched }) = answer else {
        return;
    };
    if why.causes.is_empty() && why.reasons.is_empty() && why.suggestions.is_empty() {
        return;
    }
    card(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, SMALL_GAP);
        // The story around it has the values of its own tick, which may have changed since.
        if matches!(topic, Topic::Attempt { is_past: true, .. }) {
            hint(ui, "If it were tried again now:");
        }
        findings(ui, &why);
        if is_incomplete {
            let cause = if is_game { "values are missing" } else { "it depends on errors" };
            message(ui, Status::Warning, &format!("This explanation is incomplete, as {cause}."));
        }
        if is_game {
            return offer_mocks(ui, &why, is_running);
        }
        if let Some(text) = lead(&why, has_searched, is_running) {
            ui.add(
                Label::new(RichText::new(text).font(theme::small()).color(colors(ui).weak)).wrap(),
            );
        }
        if !is_current {
            ui.disable();
        }
        for (index, suggestion) in why.suggestions.iter().enumerate() {
            if stable(ui, index, |ui| offer(ui, suggestion, index + 1)) {
                apply(session, topic, suggestion);
            }
        }
    });
}

fn offer_mocks(ui: &mut Ui, why: &Why, is_running: bool) {
    if !why.reasons.is_empty() && !is_running {
        let label = format!("Find what would {}", why.aim);
        let button = ui.add(Button::filled(&label).icon(icons::SCENE));
        if button
            .on_hover_text("Makes a mock scene of this moment, where changes can be tried")
            .clicked()
        {
            request(ui, Command::MakeMocks);
        }
    }
}

/// Changes the run if there is one, and else the mocks. A signal starts a run, and so does waiting.
fn apply(session: &mut Session, topic: &Topic, suggestion: &Suggestion) {
    let mut control = session.control();
    if suggestion.changes.is_empty() {
        return control.play_on(suggestion.wait.unwrap_or(0.0));
    }
    if suggestion.signals().next().is_some() {
        control.ensure_started();
    }
    suggestion.variables().for_each(|(name, value)| control.set_variable(name, value));
    suggestion
        .object_variables()
        .for_each(|(object, name, value)| control.set_variable_for(object, name, value));
    let (scene, catalog) = (control.run().scene(), control.doc.catalog());
    if let Some(changed) = scene.and_then(|scene| suggestion.changed_scene(&scene, &catalog)) {
        control.edit_mocks("Apply suggestion", |scene| {
            *scene = changed;
            Ok(())
        });
    }
    let Topic::List(list) = topic else { return };
    for (name, payload) in suggestion.signals() {
        let to = control.run().watched(&list.asset());
        let mut payload = payload.cloned();
        control.doc.project().signal(name).payload.fit(&mut payload);
        control.send_signal(name, [to.as_deref(), None], payload.as_ref());
    }
    if let Some((name, payload)) = list.name().zip(suggestion.payload()) {
        session.live.setup_mut(name).payload = Some(payload);
    }
}

fn line(ui: &mut Ui, text: String) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::small()).color(colors(ui).text)).wrap())
}

fn findings(ui: &mut Ui, why: &Why) {
    for cause in &why.causes {
        line(ui, format!("{}.", capitalised(cause)));
    }
    for Reason { row, title, text } in why.reasons.iter().take(MOST_REASONS) {
        let is_own = row.starts_with(|it: char| it.is_ascii_digit());
        line(ui, format!("{}{row}: {text}", if is_own { "Row " } else { "" })).on_hover_text(title);
    }
    if why.reasons.len() > MOST_REASONS {
        line(ui, format!("And {}.", counted(why.reasons.len() - MOST_REASONS, "more row")));
    }
}

/// What comes before the suggestions, or stands in for them.
fn lead(why: &Why, searches: bool, is_running: bool) -> Option<String> {
    let aim = why.aim;
    match why.suggestions.is_empty() {
        false => Some(format!("To {aim}:")),
        _ if why.reasons.is_empty() => None,
        _ if is_running => Some(format!("Pause to see what would {aim}.")),
        _ if !searches => None,
        _ if why.gave_up => Some(format!("Gave up looking for a change that would {aim}.")),
        _ => Some(format!("Found no change that would {aim}.")),
    }
}

/// Returns whether it is to be applied.
fn offer(ui: &mut Ui, suggestion: &Suggestion, number: usize) -> bool {
    let row = ui.horizontal_top(|ui| {
        let width = (ui.available_width() - BUTTON_ROOM - GAP).max(BUTTON_ROOM);
        ui.vertical(|ui| {
            ui.set_width(width);
            // Its first line is level with the button's word.
            ui.add_space(SMALL_GAP);
            line(ui, capitalised(&suggestion.text));
        });
        let verb = if suggestion.changes.is_empty() { "Play" } else { "Apply" };
        ui.add(Button::filled(verb))
            .accessible_name(format!("{verb} suggestion {number}"))
            .clicked()
    });
    row.inner
}
