//! The project's assets, and the hierarchy of the open scene.

mod entries;

use egui::{Response, ScrollArea, Sense, Stroke, StrokeKind, Ui};
use entries::{Entry, Folded, Section};
use gatewright_compiler::Severity;
use gatewright_model::edit::Shift;
use gatewright_model::{Referent, Subject};

use super::icon_of;
use super::messages::lines;
use crate::editor::commands::{self, ASSET_COMMANDS};
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::session::view::Selection;
use crate::editor::theme::{self, RADIUS, ROW_HEIGHT, colors};
use crate::editor::values::name_field;
use crate::editor::widgets::{
    IconButton, Item, Status, Strip, paint_text, search_field, stable, toolbar,
};

/// A mock that is being dragged to another parent.
struct DraggedObject(String);

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    toolbar(ui, |ui| drop(search_field(ui, "Search the project", &mut session.view.search)));
    let id = ui.scope_id().with("folded");
    let mut folded: Folded = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let (project, marks) = (session.project(), entries::marks_of_compiler(ui, session));
    let entries = entries::entries(session, &project, &folded);
    let stepped =
        session.view.tree_step.take().and_then(|step| step_selection(session, &entries, step));
    // Only the lines in view are drawn, so one that is to take the keyboard has to be among them.
    let renamed = session
        .view
        .renaming
        .as_ref()
        .filter(|it| it.fresh)
        .and_then(|it| position_of(&entries, &it.subject));
    let mut area = ScrollArea::vertical();
    if let Some(index) = renamed.or(stepped) {
        area = area.vertical_scroll_offset(
            ((index + 3) as f32 * ROW_HEIGHT - ui.available_height()).max(0.0),
        );
    }
    lines(ui, area, entries.len(), |ui, index| match &entries[index] {
        Entry::Project => project_line(ui, session),
        Entry::Heading { section, is_open } => {
            heading(ui, session, *section, *is_open, &mut folded)
        }
        entry @ Entry::Asset { depth, .. } => {
            let Some(subject) = &entry.subject() else { return };
            let warning = session.warnings.subjects.contains(subject).then_some(Severity::Warning);
            let problem = marks.get(subject).copied().or(warning);
            stable(ui, subject, |ui| asset_line(ui, session, subject, *depth, problem))
        }
        Entry::NameSet(set) => name_set_line(ui, session, set),
    });
    ui.data_mut(|data| data.insert_temp(id, folded));
}

fn position_of(entries: &[Entry], wanted: &Subject) -> Option<usize> {
    entries.iter().position(|it| it.subject().as_ref() == Some(wanted))
}

/// Selects the asset above or below the selected one, and answers its place among the entries.
fn step_selection(session: &mut Session, entries: &[Entry], step: Shift) -> Option<usize> {
    let from = session.view.selected_subject().and_then(|it| position_of(entries, it)).unwrap_or(0);
    let mut assets =
        entries.iter().enumerate().filter_map(|(index, entry)| Some((index, entry.subject()?)));
    let (index, subject) = match step {
        Shift::Up => assets.rfind(|(index, _)| *index < from)?,
        Shift::Down => assets.find(|(index, _)| *index > from)?,
    };
    session.open(subject);
    Some(index)
}

fn project_line(ui: &mut Ui, session: &mut Session) {
    let selected = session.view.selection == Selection::Project;
    if (Item { selected, ..Item::new(icons::SETTINGS, "Settings and packs") }).show(ui).clicked() {
        session.view.selection = Selection::Project;
    }
}

fn name_set_line(ui: &mut Ui, session: &mut Session, set: &str) {
    let selection = Selection::NameSet(set.to_owned());
    let item = Item {
        selected: session.view.selection == selection,
        depth: 1,
        ..Item::new(icons::NAMES, set)
    };
    if (Item { name: Some(&format!("{set} names")), ..item }).show(ui).clicked() {
        session.view.selection = selection;
    }
}

fn heading(
    ui: &mut Ui,
    session: &mut Session,
    section: Section,
    is_open: bool,
    folded: &mut Folded,
) {
    let line = Item { name: Some(section.title()), ..Item::new("", "") }.show(ui);
    let mut strip = Strip(line.rect);
    strip.left(6.0);
    paint_text(
        ui,
        strip.left(16.0),
        if is_open { icons::EXPANDED } else { icons::COLLAPSED },
        theme::small(),
        colors(ui).faint,
    );
    let add = strip.right(ROW_HEIGHT);
    paint_text(ui, strip.0, section.title(), theme::strong(12.0), colors(ui).weak);
    if line.clicked() && !folded.0.remove(&section) {
        folded.0.insert(section);
    }
    if section == Section::Objects {
        take_dropped_object(ui, session, &line, "");
    }
    let Some(referent) = section.referent() else { return };
    if IconButton::new(icons::ADD, &format!("Add {}", Subject::new(referent.clone(), "").noun()))
        .at(ui, add)
        .clicked()
    {
        folded.0.remove(&section);
        session.create(referent);
    }
}

fn asset_line(
    ui: &mut Ui,
    session: &mut Session,
    subject: &Subject,
    depth: usize,
    problem: Option<Severity>,
) {
    if session.view.renaming.as_ref().is_some_and(|renaming| renaming.subject == *subject) {
        return rename_line(ui, session, subject);
    }
    let (problem, detail) =
        (problem.map(Status::from), entries::detail(subject, session).unwrap_or_default());
    let (name, is_object) =
        (format!("The {} {}", subject.noun(), subject.name), subject.referent == Referent::Object);
    let holds_selected_rows = matches!(
        session.view.selection,
        Selection::Rows(_) | Selection::Graph | Selection::Steps(_)
    ) && session.view.active_tab.as_ref() == Some(subject);
    let item = Item {
        name: Some(&name),
        detail: &detail,
        trailing: problem.map_or("", Status::icon),
        trailing_color: problem.map(|status| status.color(ui)),
        depth: depth + 1,
        selected: session.view.selected_subject() == Some(subject) || holds_selected_rows,
        sense: if is_object { Sense::CLICK | Sense::DRAG } else { Sense::CLICK },
        ..Item::new(icon_of(&subject.referent), &subject.name)
    };
    let line = item.show(ui);
    if line.clicked() || line.secondary_clicked() {
        session.open(subject.clone());
    }
    if line.double_clicked() {
        session.start_renaming();
    }
    line.context_menu(|ui| commands::context_menu(ui, session, ASSET_COMMANDS));
    if is_object {
        line.dnd_set_drag_payload(DraggedObject(subject.name.clone()));
        take_dropped_object(ui, session, &line, &subject.name);
    }
}

fn rename_line(ui: &mut Ui, session: &mut Session, subject: &Subject) {
    let grab =
        session.view.renaming.as_mut().is_some_and(|renaming| std::mem::take(&mut renaming.fresh));
    let has_keyboard = ui.horizontal(|ui| {
        ui.add_space(theme::INDENT);
        name_field(ui, session, "New name", subject, grab)
    });
    if !has_keyboard.inner {
        session.view.renaming.take_if(|renaming| !renaming.fresh);
    }
}

/// Makes an object that is dropped on the line a child of `parent`, or a top-level one.
fn take_dropped_object(ui: &Ui, session: &mut Session, line: &Response, parent: &str) {
    if line.dnd_hover_payload::<DraggedObject>().is_none_or(|dragged| dragged.0 == parent) {
        return;
    }
    ui.painter().rect_stroke(
        line.rect,
        RADIUS,
        Stroke::new(1.0, colors(ui).accent),
        StrokeKind::Inside,
    );
    if let Some((dragged, scene)) =
        line.dnd_release_payload::<DraggedObject>().zip(session.view.scene.clone())
    {
        session.edit("Set parent", |project, _| {
            project.scene_mut(&scene)?.set_parent(&dragged.0, parent)
        });
    }
}
