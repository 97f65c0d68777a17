//! What the watched machine is doing, and the controls that reach into the run.

use egui::Ui;
use gatewright_catalog::{Field, Literal, Type};

use super::inputs;
use crate::editor::commands::Command;
use crate::editor::icons;
use crate::editor::panels::verdicts;
use crate::editor::session::Session;
use crate::editor::session::graph::OpenGraph;
use crate::editor::theme::{ROW_HEIGHT, colors};
use crate::editor::values::{constant_editor, reference_picker};
use crate::editor::widgets::{
    Button, IconButton, Item, capitalised, heading, hint, leaving_room, one_of, property,
    skip_or_show,
};

pub(super) fn machine(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    let Some(play) = session.playback.play().cloned() else {
        hint(ui, "Select an arrow to try its conditions, or play to watch the machine run.");
        if ui.add(Button::filled("Play the scene").icon(icons::PLAY)).clicked() {
            session.request(Command::PlayPause);
        }
        return;
    };
    let object = session.watched(&graph.name).unwrap_or_default();
    let Some(watch) = play.watch(&object, &graph.name) else {
        return hint(ui, "No active object runs this machine. Pick one above the graph.");
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    if let Some((path, time)) = watch.active().pop() {
        let (text, trailing) =
            (format!("{object} is in {path}"), format!("{:.1} s", time.as_secs_f32()));
        let item = Item {
            trailing: &trailing,
            icon_color: Some(colors(ui).passed),
            ..Item::new(icons::RUNNING, &text)
        };
        if let Some(state) = graph.machine.state(&path).filter(|_| item.show(ui).clicked()) {
            session.show_part(state.id());
        }
    }
    for judged in verdicts::of(session, graph) {
        let (text, detail) = (format!("To {}", judged.to), capitalised(&judged.words));
        let name = format!("{text}: {}", judged.words);
        let item = Item {
            name: Some(&name),
            detail: &detail,
            depth: 1,
            icon_color: Some(judged.status.color(ui)),
            ..Item::new(judged.status.icon(), &text)
        };
        if item.show(ui).clicked() {
            session.show_part(judged.id);
        }
    }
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

pub(super) fn controls(ui: &mut Ui, session: &mut Session) {
    heading(ui, "Change the run");
    let id = ui.scope_id().with("signal");
    let mut signal: Outgoing = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    signal.show(ui, session);
    ui.data_mut(|data| data.insert_temp(id, signal));
    for name in session.project().variables.keys() {
        skip_or_show(ui, name, false, |ui| inputs::variable(ui, session, name, "Running"));
    }
}

impl Outgoing {
    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        property(ui, "Signal", "It is seen on the next tick.", |ui| {
            let picker = |ui: &mut Ui| {
                reference_picker(
                    ui,
                    session,
                    "Signal to send",
                    &self.name,
                    &Field::of_type(Type::signal()),
                )
            };
            self.name =
                leaving_room(ui, 2.0 * ROW_HEIGHT + 4.0, picker).unwrap_or(self.name.clone());
            if ui
                .add_enabled(
                    !self.name.is_empty(),
                    IconButton::new(icons::SIGNAL, "Send the signal").colored(colors(ui).accent),
                )
                .clicked()
            {
                let [to, from] =
                    [&self.to, &self.from].map(|it| Some(it.as_str()).filter(|it| !it.is_empty()));
                session
                    .playback
                    .change(|play| play.send(&self.name, to, from, self.payload.as_ref()));
            }
            let more = IconButton::new(icons::MORE, "Receiver, sender and payload")
                .switch(self.shows_more, colors(ui).accent);
            self.shows_more ^= ui.add(more).clicked();
        });
        if self.shows_more {
            object_row(ui, session, "To", "everyone", &mut self.to);
            object_row(ui, session, "From", "nobody", &mut self.from);
            property(ui, "Payload", "", |ui| self.payload_editor(ui, session));
        }
    }

    fn payload_editor(&mut self, ui: &mut Ui, session: &mut Session) {
        const TYPES: [Type; 4] = [Type::Bool, Type::Int, Type::Float, Type::Text];
        let sorts = [
            (None, "None", ""),
            (Some(0), "Bool", ""),
            (Some(1), "Int", ""),
            (Some(2), "Float", ""),
            (Some(3), "Text", ""),
        ];
        let current = TYPES.iter().position(|it| {
            self.payload.as_ref().and_then(Literal::plain_type).as_ref() == Some(it)
        });
        let room = if current.is_some() { (ui.available_width() - 78.0).max(0.0) } else { 0.0 };
        if let Some(sort) =
            leaving_room(ui, room, |ui| one_of(ui, "Type of the signal's payload", current, &sorts))
        {
            self.payload = sort.map(|index| Literal::blank(&TYPES[index]));
        } else if let Some((value, index)) = self.payload.as_mut().zip(current) {
            let edited = constant_editor(
                ui,
                session,
                "The signal's payload",
                value,
                &Field::of_type(TYPES[index].clone()),
            );
            edited.into_iter().for_each(|edited| *value = edited);
        }
    }
}

fn object_row(
    ui: &mut Ui,
    session: &mut Session,
    label: &str,
    while_empty: &str,
    object: &mut String,
) {
    let mut field = Field::of_type(Type::Object);
    while_empty.clone_into(&mut field.empty);
    let name = format!("Signal {}", label.to_lowercase());
    if let Some(picked) =
        property(ui, label, "", |ui| reference_picker(ui, session, &name, object, &field))
    {
        *object = picked;
    }
}
