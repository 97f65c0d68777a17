//! Modals that list places in the project. A click on one goes there.

use egui::{ScrollArea, Ui};
use gatewright_compiler::Problem;
use gatewright_model::{Place, Referent, Subject};

use super::{buttons, title};
use crate::editor::actions;
use crate::editor::panels::{graph, usage_count, usage_line};
use crate::editor::session::{Session, Usage};
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::widgets::{capitalised, counted};

pub(super) fn delete_question(
    ui: &mut Ui,
    session: &mut Session,
    subject: &Subject,
    usages: &[Place],
) -> bool {
    let noun = match &subject.referent {
        Referent::Check(kind) => {
            session.doc.project().sort_of_kind(kind).unwrap_or_default().check_noun()
        }
        _ => subject.noun(),
    };
    let effect = match subject.referent {
        _ if usages.is_empty() => "Undo brings it back.",
        Referent::Component | Referent::Member(_) | Referent::Field(_) | Referent::Function => {
            "The values that were set for it go too, and whatever still names it will show an error."
        }
        Referent::Object => "Its children stay, and whatever else names it will show an error.",
        Referent::State(_) | Referent::Trigger(_) => {
            "The arrows to it go too, and scenarios that name it will show errors."
        }
        _ => "Whatever still names it will show an error.",
    };
    let text = format!("{} {effect}", usage_count(usages.len()));
    title(ui, &format!("Delete the {noun} \"{}\"?", subject.name), &text);
    let (project, catalog) = (session.doc.project(), session.doc.catalog());
    let went = place_list(ui, usages.len(), |it| Usage::at(usages[it].clone(), &project, &catalog));
    let answer = buttons(ui, &["Delete", "Cancel"]);
    if answer == Some("Delete") {
        match subject.referent {
            // The question was about all that is selected in the graph.
            Referent::State(_) | Referent::Trigger(_) | Referent::Entry(_) => {
                graph::remove_selected(&mut session.doc, &mut session.view, "Delete")
            }
            _ => actions::delete(&mut session.control(), subject),
        }
    }
    went || answer.is_some()
}

pub(super) fn export_refused(ui: &mut Ui, errors: &[Problem]) -> bool {
    let text = format!(
        "The project has {}. It can still be saved and previewed, and any old export stays as it is.",
        counted(errors.len(), "error")
    );
    title(ui, "Cannot export yet", &text);
    let went = place_list(ui, errors.len(), |index| Usage {
        place: errors[index].place.clone(),
        detail: capitalised(&errors[index].message),
    });
    buttons(ui, &["Close"]).is_some() || went
}

/// Returns whether a place was gone to.
fn place_list(ui: &mut Ui, count: usize, line: impl Fn(usize) -> Usage) -> bool {
    let mut went = false;
    ScrollArea::vertical().max_height(9.0 * ROW_HEIGHT).show_rows(
        ui,
        ROW_HEIGHT,
        count,
        |ui, visible| {
            for index in visible {
                went |= usage_line(ui, &line(index), 0);
            }
        },
    );
    went
}
