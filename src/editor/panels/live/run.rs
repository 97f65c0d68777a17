//! What the watched object is doing, and the controls that reach into the run.

use egui::Ui;
use gatewright_catalog::{Field, Literal, Type};

use gatewright_canvas::Tone;
use gatewright_model::{Asset, ListRef, ListSlot};

use super::{inputs, options};
use crate::editor::commands::Command;
use crate::editor::icons;
use crate::editor::panels::graph::card_lights;
use crate::editor::panels::inspector::running_values;
use crate::editor::panels::signal_values::{declared_payload_row, object_row, payload_row};
use crate::editor::panels::verdicts;
use crate::editor::requests::request;
use crate::editor::session::{Board, OpenGraph, RunControl, Session};
use crate::editor::theme::{ROW_HEIGHT, colors};
use crate::editor::values::reference_picker;
use crate::editor::widgets::{
    Button, IconButton, Item, capitalised, heading, hint, leaving_room, property, skip_or_show,
    stable,
};

pub(super) fn status(ui: &mut Ui, session: &mut Session, asset: &Asset) {
    if session.playback.play().is_none() {
        let first = match session.view.has_active_conditions(&session.doc.project()) {
            true => "Add a condition to try it, or play",
            false => "Select some conditions to try them, or play",
        };
        hint(ui, &format!("{first} to watch the {} run.", asset.noun()));
        if ui.add(Button::filled("Play the scene").icon(icons::PLAY)).clicked() {
            request(ui, Command::PlayPause);
        }
    } else if session.run().watch(asset).is_none() {
        hint(
            ui,
            &format!(
                "No active object runs this {}. Pick one at the top of its tab.",
                asset.noun()
            ),
        );
    } else if let Some(graph) = OpenGraph::of(&session.doc.project(), &session.view) {
        machine(ui, session, &graph);
    } else if let Some(board) = Board::of(&session.doc.project(), &session.view) {
        cards(ui, session, &board);
    }
}

/// A line for each card, as its graph lights it up.
fn cards(ui: &mut Ui, session: &mut Session, board: &Board) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (piece, name, light) in card_lights(session.run(), board) {
        let (icon, color) = match light.tone {
            Tone::Waiting => (icons::HOLD, colors(ui).weak),
            Tone::Active => (icons::RUNNING, colors(ui).passed),
            Tone::Done => (icons::CHECK, colors(ui).weak),
            Tone::Failed => (icons::FAILED, colors(ui).failed),
        };
        let accessible = format!("{name}: {}. {}", light.caption, light.footer);
        let item = Item {
            name: Some(&accessible),
            detail: &light.footer,
            trailing: &light.caption,
            icon_color: Some(color),
            ..Item::new(icon, &name)
        };
        if item.show(ui).clicked() {
            board.show(&mut session.view, piece);
        }
    }
}

fn machine(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    let object = session.run().watched(&graph.asset()).unwrap_or_default();
    ui.spacing_mut().item_spacing.y = 0.0;
    let watch = session.run().watch(&graph.asset());
    let (mut active, innermost) = watch.map(|it| (it.active(), it.innermost())).unwrap_or_default();
    active.retain(|(path, _)| innermost.contains(path));
    for (path, time) in active {
        let (text, trailing) =
            (format!("{object} is in {path}"), format!("{:.1} s", time.as_secs_f32()));
        let item = Item {
            trailing: &trailing,
            icon_color: Some(colors(ui).passed),
            ..Item::new(icons::RUNNING, &text)
        };
        // A state of a used machine is shown as the state that uses it.
        let own = graph.machine.use_on(&path).map_or(path.as_str(), |(length, _)| &path[..length]);
        let Some(state) = graph.machine.state(own) else { continue };
        if item.show(ui).clicked() {
            graph.show_part(&mut session.view, state.id());
        }
        options::show(
            ui,
            session,
            &ListRef::in_machine(&graph.name, state.id(), ListSlot::Actions),
        );
    }
    for verdicts in verdicts::of(session.run(), graph) {
        let (text, detail) = (format!("To {}", verdicts.to), capitalised(&verdicts.words));
        let name = format!("{text}: {}", verdicts.words);
        let item = Item {
            name: Some(&name),
            detail: &detail,
            depth: 1,
            icon_color: Some(verdicts.status.color(ui)),
            ..Item::new(verdicts.status.icon(), &text)
        };
        if item.show(ui).clicked() {
            graph.show_part(&mut session.view, verdicts.id);
        }
    }
    keep_tallest(ui, graph);
}

/// States differ in their number of transitions, and the controls below must not jump about.
fn keep_tallest(ui: &mut Ui, graph: &OpenGraph) {
    let (id, height) = (ui.scope_id().with(graph.machine.top.id()), ui.min_rect().height());
    let tallest = ui.data(|data| data.get_temp(id)).unwrap_or(height).max(height);
    ui.data_mut(|data| data.insert_temp(id, tallest));
    ui.add_space(tallest - height);
}

/// The signal that is about to be sent.
#[derive(Clone, Default)]
struct Outgoing {
    name: String,
    to: String,
    from: String,
    payload: Option<Literal>,
    shows_more: bool,
}

pub(super) fn controls(ui: &mut Ui, control: &mut RunControl, watched: Option<&str>) {
    if let Some(object) = watched {
        stable(ui, ("own", object), |ui| running_values(ui, control, object));
    }
    heading(ui, "Change the run");
    let id = ui.scope_id().with("signal");
    let mut signal: Outgoing = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    signal.show(ui, control);
    ui.data_mut(|data| data.insert_temp(id, signal));
    for name in control.doc.project().variables.keys() {
        skip_or_show(ui, name, false, |ui| inputs::variable(ui, control, name, "Running"));
    }
}

impl Outgoing {
    fn show(&mut self, ui: &mut Ui, control: &mut RunControl) {
        property(ui, "Signal", "It is seen on the next tick.", |ui| {
            let picker = |ui: &mut Ui| {
                let field = &Field::of_type(Type::signal());
                reference_picker(ui, control.doc, "Signal to send", &self.name, field)
            };
            if let Some(name) = leaving_room(ui, 2.0 * ROW_HEIGHT + 4.0, picker) {
                // A declared payload belongs to its signal, and must not go unseen with the next.
                let was_declared = !control.doc.project().signal(&self.name).payload.is_any();
                self.payload.take_if(|_| was_declared && name != self.name);
                self.name = name;
            }
            if ui
                .add_enabled(
                    !self.name.is_empty(),
                    IconButton::new(icons::SIGNAL, "Send the signal").colored(colors(ui).accent),
                )
                .clicked()
            {
                let [to, from] =
                    [&self.to, &self.from].map(|it| Some(it.as_str()).filter(|it| !it.is_empty()));
                control.send_signal(&self.name, [to, from], self.payload.as_ref());
            }
            let more = IconButton::new(icons::MORE, "Receiver, sender and payload")
                .switch(self.shows_more, colors(ui).accent);
            self.shows_more ^= ui.add(more).clicked();
        });
        let declared = control.doc.project().signal(&self.name).payload;
        declared.fit(&mut self.payload);
        if let Some((value_type, payload)) = declared.value_type().zip(self.payload.as_mut()) {
            declared_payload_row(ui, control.doc, value_type, payload);
        }
        if self.shows_more {
            object_row(ui, control.doc, ("To", "Signal to"), "everyone", &mut self.to);
            object_row(ui, control.doc, ("From", "Signal from"), "nobody", &mut self.from);
            if declared.is_any() {
                payload_row(ui, control.doc, "the signal", &mut self.payload);
            }
        }
    }
}
