//! The open list's result for a mock target, and how it came about.

mod hit_box;
mod inputs;
mod needs;
mod options;
mod results;
mod row_line;
mod run;
mod settled;
mod setup;
mod story;
mod watcher_calls;
mod why;

use egui::Ui;
use gatewright_catalog::RowSort;
use gatewright_model::{Asset, List, Sort};

use super::graph::watch_menu;
use crate::editor::icons;
use crate::editor::session::{Evaluation, RunControl, Session, is_in_arena};
use crate::editor::widgets::{Button, Status, empty_state, heading, message, panel_body, stable};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let (project, asset) = (session.doc.project(), session.view.active_runnable());
    let earlier = session.view.list.as_ref().and_then(|it| session.run().edited_since(it)).cloned();
    let list = earlier.as_ref().or(session.view.list.as_ref().and_then(|it| project.list(it)));
    let has_conditions = list.is_some_and(|it| it.sort == RowSort::Condition);
    if !has_conditions && asset.is_none() && session.playback.play().is_none() {
        let text = "Open a list to see what it answers for a mock target.";
        empty_state(ui, icons::TARGET, text, None);
        return;
    }
    panel_body(ui, "live", |ui| {
        if let Some(failure) = session.live.failure() {
            message(ui, Status::Error, &failure.to_string());
        }
        if session.playback.earlier().is_some() {
            stable(ui, "earlier", |ui| earlier_rules(ui, &mut session.control()));
        }
        let evaluation = session.live.evaluation().zip(list);
        let evaluation =
            evaluation.filter(|(it, list)| it.list.name().is_some() || !list.rows.is_empty());
        if let Some(asset) = asset.as_ref().filter(|_| session.playback.game().is_none()) {
            stable(ui, "needs", |ui| needs::show(ui, session, asset));
        }
        let told = asset.as_ref().filter(|asset| is_in_arena(asset));
        if let Some(asset) = told {
            stable(ui, "part", |ui| hit_box::own_stats(ui, &mut session.control(), asset));
            stable(ui, "story", |ui| story::show(ui, session, asset));
        }
        match (evaluation, &asset) {
            (Some((evaluation, list)), _) if told.is_some() => {
                heading(ui, "The selected list, now");
                results(ui, session, list, &evaluation);
            }
            (None, _) if told.is_some() => {}
            (Some((evaluation, list)), _) => results(ui, session, list, &evaluation),
            (None, Some(asset)) => {
                if let Some(list) = session.view.list.clone() {
                    why::of_list(ui, session, &list);
                }
                stable(ui, "status", |ui| run::status(ui, session, asset));
            }
            (None, None) => {}
        }
        if let Some(watcher @ Asset::Runnable(Sort::Watcher, _)) = &asset
            && session.run().watch(watcher).is_some()
        {
            stable(ui, "calls", |ui| watcher_calls::show(ui, &mut session.control(), watcher));
        }
        if session.playback.play().is_some() {
            let target = || session.live.evaluation()?.target.clone();
            let watched = asset.and_then(|it| session.run().watched(&it)).or_else(target);
            stable(ui, "run", |ui| run::controls(ui, &mut session.control(), watched.as_deref()));
        }
    });
}

fn earlier_rules(ui: &mut Ui, control: &mut RunControl) {
    message(ui, Status::Warning, "This tick ran before an edit, and shows the rules that it had.");
    let button = ui.add(Button::filled("Use the edited rules from here"));
    if button.on_hover_text("Drops what came after this tick").clicked() {
        control.change(|_| {});
    }
}

/// The lists of a machine or sequence look at the object that runs it.
fn runner_picker(ui: &mut Ui, session: &mut Session, asset: &Asset) {
    if !is_in_arena(asset) && session.run().runners(asset).is_empty() {
        let button = ui.add(Button::filled("Pick the object that runs it").icon(icons::WATCH));
        watch_menu(&button, session, asset);
    }
}

fn results(ui: &mut Ui, session: &mut Session, list: &List, evaluation: &Evaluation) {
    if let Some(name) = evaluation.list.name() {
        stable(ui, "setup", |ui| {
            setup::show(ui, &mut session.doc, &mut session.live, name, evaluation)
        });
        if session.live.all_objects {
            return stable(ui, "objects", |ui| {
                results::each_object(ui, &mut session.live, name, evaluation)
            });
        }
    }
    if evaluation.list.name().is_none() && evaluation.target.is_none() {
        stable(ui, "runner", |ui| runner_picker(ui, session, &evaluation.list.asset()));
    }
    stable(ui, "result", |ui| match session.run().settled(&evaluation.list) {
        Some(settled) => settled::show(ui, session, &evaluation.list, &settled),
        None => results::one_target(ui, session, list, evaluation),
    });
    stable(ui, "inputs", |ui| inputs::show(ui, session, evaluation));
    // A named list is tried by dragging its values, which a card above them would push about.
    if evaluation.list.name().is_some() {
        why::of_list(ui, session, &evaluation.list);
    }
}
