//! A sequence, and whatever is selected in its graph or in a checklist's.

use egui::Ui;
use gatewright_model::sequence::{Awaited, Sequence, Trigger};
use gatewright_model::{Asset, EditError, ListSlot, PartId, Sort};
use gatewright_runtime::export::Method;

use super::settings::switch;
use super::{machine, subject_fields, title_line};
use crate::editor::commands::Command;
use crate::editor::conditions::ListSection;
use crate::editor::icons;
use crate::editor::panels::part_problems;
use crate::editor::panels::{icon_of, watcher};
use crate::editor::requests::request;
use crate::editor::session::{Board, Cards, Doc, Piece, RunControl, Session, View};
use crate::editor::theme::{ROW_HEIGHT, colors};
use crate::editor::values::name_editor;
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    Button, IconButton, Item, capitalised, heading, hint, leaving_room, number_field, one_of,
    panel_body, property, stable, text_area,
};

pub(super) fn show_selection(ui: &mut Ui, session: &mut Session, board: &Board) {
    let piece = match (&board.selected[..], &board.cards) {
        ([], _) | ([Piece::Entry | Piece::End], Cards::Checklist(_)) => {
            let Some(subject) = board.asset.subject() else { return };
            return panel_body(ui, "board", |ui| subject_fields(ui, session, &subject));
        }
        ([piece], _) => *piece,
        (pieces, _) => {
            return panel_body(ui, "several", |ui| {
                super::several::cards(ui, session, pieces.len())
            });
        }
    };
    panel_body(ui, piece, |ui| match (piece, &board.cards) {
        (Piece::Card(id), Cards::Checklist(_)) => entry(ui, session, board, id),
        (Piece::Card(id), Cards::Sequence(sequence)) => trigger(ui, session, board, sequence, id),
        (Piece::Note(id), Cards::Sequence(sequence)) => {
            note(ui, &mut session.doc, board, sequence, id)
        }
        (Piece::Wire(from, to), _) => wire(ui, board, [from, to]),
        (Piece::End, _) => disable(ui, session, board),
        (_, _) => enable(ui, session, board),
    });
}

/// The sequence's own fields, under its name.
pub(super) fn sequence(ui: &mut Ui, control: &mut RunControl, name: &str) {
    let (project, asset) = (control.doc.project(), Asset::runnable(Sort::Sequence, name));
    let Some(sequence) = project.sequences.get(name) else { return };
    repeat_switch(ui, control.doc, name, sequence);
    part_problems(ui, control.doc, &asset, sequence.id());
    machine::runners(ui, control.run(), &asset);
    heading(ui, "Drawing");
    hint(
        ui,
        "Double-click the ground to add a trigger. Triggers run side by side; drag from one's right edge to another to make that one wait.",
    );
}

fn repeat_switch(ui: &mut Ui, doc: &mut Doc, name: &str, sequence: &Sequence) {
    let help = "Once it has ended, it starts afresh when Enable has been false and is true again.";
    if let Some(repeat) = switch(ui, "Repeat", help, sequence.repeat) {
        doc.set("Switch Repeat", |it| it.sequence_mut(name), |it| it.repeat = repeat);
    }
}

fn section(ui: &mut Ui, session: &mut Session, section: ListSection, while_empty: &str) {
    ui.separator();
    ListSection { while_empty, ..section }.show(ui, session);
}

fn enable(ui: &mut Ui, session: &mut Session, board: &Board) {
    title_line(ui, icons::PLAY, "Enable");
    if let Cards::Sequence(sequence) = &board.cards {
        repeat_switch(ui, &mut session.doc, board.name(), sequence);
    }
    let help = "The sequence starts once this passes. Area Entered starts it as someone walks in.";
    let list = ListSection::new(board.list(board.id, ListSlot::Enable), "Enable", help);
    section(ui, session, list, "none, so on start");
    part_problems(ui, &session.doc, &board.asset, board.id);
}

fn disable(ui: &mut Ui, session: &mut Session, board: &Board) {
    title_line(ui, icons::FINISH, "Disable");
    hint(
        ui,
        "The sequence succeeds once each trigger is complete, but for those that repeat or are optional. The action End Sequence ends it either way.",
    );
    let help = "The sequence fails once this passes, which stops its running events.";
    let list = ListSection::new(board.list(board.id, ListSlot::Disable), "Disable", help);
    section(ui, session, list, "none, so never early");
    let help = "Instant actions, run only if the sequence ends early.";
    let list = ListSection::new(board.list(board.id, ListSlot::CleanUp), "Clean-up", help);
    section(ui, session, list, "");
}

/// The title, the name and the problems of a trigger or entry.
fn head(ui: &mut Ui, doc: &mut Doc, view: &mut View, board: &Board, id: PartId) {
    let Some(subject) = board.subject(Piece::Card(id)) else { return };
    let delete =
        title_line(ui, icon_of(&subject.referent), &capitalised(board.noun())).right(ROW_HEIGHT);
    let name = format!("Delete the {}", board.noun());
    if IconButton::new(icons::DELETE, &name).at(ui, delete).clicked() {
        board.select(view, board.selected.clone());
        request(ui, Command::Delete);
    }
    name_editor(ui, doc, &subject);
    part_problems(ui, doc, &board.asset, id);
}

fn trigger(ui: &mut Ui, session: &mut Session, board: &Board, sequence: &Sequence, id: PartId) {
    let Some((name, trigger)) = sequence.trigger(id) else { return };
    head(ui, &mut session.doc, &mut session.view, board, id);
    property(ui, "Waits for", "The triggers that have to be complete first.", |ui| {
        ui.vertical(|ui| waits(ui, &mut session.doc, board, sequence, name))
    });
    stable(ui, "settings", |ui| trigger_settings(ui, &mut session.doc, board, name, trigger));
    let lists = [
        (ListSlot::Start, "Start", "It becomes Satisfied once this passes.", "none, so at once"),
        (ListSlot::Events, "Events", "They start together as it becomes Satisfied.", ""),
        (
            ListSlot::End,
            "End",
            "It becomes Complete once this passes, which stops the events that are still running.",
            "none, so on the next tick",
        ),
    ];
    for (slot, title, help, while_empty) in lists {
        section(ui, session, ListSection::new(board.list(id, slot), title, help), while_empty);
    }
}

fn trigger_settings(ui: &mut Ui, doc: &mut Doc, board: &Board, name: &str, trigger: &Trigger) {
    let mut set = |label: &str, change: &dyn Fn(&mut Trigger)| {
        doc.set(
            label,
            |it| it.sequence_mut(board.name())?.triggers.get_mut(name).ok_or(EditError::Gone),
            change,
        );
    };
    let help = "How many of the triggers before it have to be complete.";
    if (trigger.after.len() > 1 || trigger.awaits != Awaited::All)
        && let Some(awaits) = property(ui, "Needs", help, |ui| awaited_editor(ui, trigger))
    {
        set("Set Needs", &|it| it.awaits = awaits);
    }
    if let Some(optional) =
        switch(ui, "Optional", "The sequence can succeed without it.", trigger.optional)
    {
        set("Switch Optional", &|it| it.optional = optional);
    }
    let help = "It goes back to Unsatisfied on completing, and does not keep the sequence running.";
    if let Some(repeat) = switch(ui, "Repeat", help, trigger.repeat) {
        set("Switch Repeat", &|it| it.repeat = repeat);
    }
}

fn awaited_editor(ui: &mut Ui, trigger: &Trigger) -> Option<Awaited> {
    let least = if let Awaited::AtLeast(least) = trigger.awaits { Some(least) } else { None };
    let ways = [
        (Awaited::All, "All of them", "It waits for every one."),
        (Awaited::Any, "Any one", "It waits for the first to complete."),
        (Awaited::AtLeast(least.unwrap_or(2)), "At least", "It waits for so many, in any order."),
    ];
    let picked = leaving_room(ui, if least.is_some() { 56.0 } else { 0.0 }, |ui| {
        one_of(ui, "Needs", trigger.awaits, &ways)
    });
    let most = trigger.after.len().max(1) as u32;
    picked.or_else(|| {
        number_field(ui, "Number needed", least?, 1..=most, 0.05, "").map(Awaited::AtLeast)
    })
}

fn waits(ui: &mut Ui, doc: &mut Doc, board: &Board, sequence: &Sequence, name: &str) {
    for (index, earlier) in sequence.triggers[name].after.iter().enumerate() {
        let text_color = (!sequence.triggers.contains_key(earlier)).then_some(colors(ui).error);
        let item =
            Item { text_color, sense: egui::Sense::hover(), ..Item::new(icons::TRIGGER, earlier) };
        let line = |ui: &mut Ui| {
            leaving_room(ui, ROW_HEIGHT, |ui| item.show(ui));
            ui.add(IconButton::new(icons::CLOSE, &format!("Stop waiting for {earlier}"))).clicked()
        };
        if stable(ui, index, |ui| ui.horizontal(line).inner) {
            doc.set(
                "Remove wire",
                |it| it.sequence_mut(board.name()),
                |it| it.unwire(earlier, name),
            );
        }
    }
    let button = stable(ui, "add", |ui| ui.add(Button::flat(icons::ADD, "Wait for a trigger")));
    let possible = sequence
        .triggers
        .keys()
        .filter(|earlier| sequence.refusal_to_wire(earlier, name).is_none());
    if let Some(earlier) =
        picker::popup(&button, || possible.map(|it| Choice::new(it, it)).collect())
    {
        doc.edit("Add wire", |it, _| it.sequence_mut(board.name())?.wire(earlier, name));
    }
}

fn wire(ui: &mut Ui, board: &Board, ends: [PartId; 2]) {
    title_line(ui, icons::ARROW, "Wire");
    let [earlier, later] =
        ends.map(|id| board.subject(Piece::Card(id)).map(|it| it.name).unwrap_or_default());
    hint(ui, &format!("{later} can start on the tick after {earlier} is complete."));
    if ui.add(Button::filled("Delete the wire").icon(icons::DELETE)).clicked() {
        request(ui, Command::Delete);
    }
}

fn note(ui: &mut Ui, doc: &mut Doc, board: &Board, sequence: &Sequence, id: PartId) {
    title_line(ui, icons::NOTE, "Note");
    let Some(index) = sequence.notes.iter().position(|note| note.id() == id) else { return };
    if let Some(text) = text_area(ui, "Text of the note", &sequence.notes[index].text) {
        doc.set("Edit note", |it| it.sequence_mut(board.name()), |it| it.notes[index].text = text);
    }
}

fn entry(ui: &mut Ui, session: &mut Session, board: &Board, id: PartId) {
    head(ui, &mut session.doc, &mut session.view, board, id);
    if let Cards::Checklist(checklist) = &board.cards
        && let Some((index, ..)) = checklist.entry(id)
        && watcher::method_button(
            ui,
            session.run(),
            &board.asset,
            "Test Condition",
            "Evaluates this entry and responds, without moving on.",
        )
    {
        session.control().call(&board.asset, Method::EvaluateAt, index, None, None);
    }
    watcher::entry_lists(ui, session, &board.asset, id);
}
