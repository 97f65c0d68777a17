//! Picking a signal, or declaring one on the spot.

use egui::Response;
use gatewright_catalog::{Field, SIGNAL_SET};
use gatewright_model::{Referent, SignalInfo, Subject};
use indexmap::IndexSet;

use crate::editor::icons;
use crate::editor::requests::{Request, request};
use crate::editor::session::Doc;
use crate::editor::widgets::capitalised;
use crate::editor::widgets::picker::{self, Choice, Menu};

enum Picked {
    Known(String),
    New(String),
    NewFromGame(String),
    /// The declaration of the current one.
    Edit,
}

pub(super) fn signal_menu(
    button: &Response,
    doc: &mut Doc,
    current: &str,
    field: &Field,
) -> Option<String> {
    let (name, from_game) = match picker::popup(button, || menu(doc, current, field))? {
        Picked::Known(name) => return Some(name),
        Picked::New(name) => (name, false),
        Picked::NewFromGame(name) => (name, true),
        Picked::Edit => {
            request(&button.ctx, Request::Open(Subject::new(Referent::Signal, current)));
            return None;
        }
    };
    doc.update("Add signal", |project| project.declare_signal(&name).from_game = from_game);
    Some(name)
}

fn menu(doc: &Doc, current: &str, field: &Field) -> Menu<Picked> {
    let (project, catalog) = (doc.project(), doc.catalog());
    let in_use = project.names_in_use(SIGNAL_SET, &catalog);
    let mut names = IndexSet::<&str>::from_iter(project.names_in(SIGNAL_SET, &catalog));
    names.extend(in_use.iter().map(String::as_str));
    let choice = |name: &str, label| Choice {
        detail: signal_summary(project.signal(name)),
        ..Choice::new(Picked::Known(name.to_owned()), label).current(name == current)
    };
    let nothing = (!field.empty.is_empty()).then(|| choice("", capitalised(&field.empty)));
    let known = names.into_iter().filter(|it| !it.is_empty()).map(|it| choice(it, it.to_owned()));
    let edit = (!current.is_empty()).then(|| Choice {
        icon: icons::SETTINGS,
        browse_only: true,
        ..Choice::new(Picked::Edit, "Edit this signal…")
    });
    (nothing.into_iter().chain(known).chain(edit).collect::<Menu<_>>()).adding_as(
        "a signal",
        &[("Sent by an action", Picked::New), ("Sent by the game", Picked::NewFromGame)],
    )
}

/// The quiet words after a signal's name: `int · from game`.
pub fn signal_summary(signal: SignalInfo) -> String {
    let payload = signal.payload.value_type().map(|it| it.to_string());
    let sender = signal.from_game.then(|| "from game".to_owned());
    payload.into_iter().chain(sender).collect::<Vec<_>>().join(" · ")
}
