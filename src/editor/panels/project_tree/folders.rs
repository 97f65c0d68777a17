//! The folders of the project tree, and moving assets between them.

use egui::{Response, Sense, Ui};
use gatewright_model::machine::{child_path, split_path};
use gatewright_model::{FolderSort, Subject};

use super::entries::{Folded, LISTED};
use super::{mark_drop_target, renaming_line};
use crate::editor::commands::Command;
use crate::editor::session::{Doc, Renamed, Session};
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{Item, draft_field};
use crate::editor::{actions, icons};

/// What is being dragged to another folder.
pub enum Dragged {
    Asset(Subject),
    Folder(String),
}

pub fn line(ui: &mut Ui, session: &mut Session, path: &str, is_open: bool, folded: &mut Folded) {
    let (renamed, depth) = (Renamed::Folder(path.to_owned()), path.matches('/').count());
    let field = |ui: &mut Ui, grab| name_field(ui, &mut session.doc, path, grab);
    if renaming_line(ui, &mut session.view, &renamed, depth, field) {
        return;
    }
    let icon = if is_open { icons::OPEN } else { icons::FOLDER };
    let line = Item {
        name: Some(&format!("The folder {path}")),
        trailing: if is_open { icons::EXPANDED } else { icons::COLLAPSED },
        depth,
        sense: Sense::CLICK | Sense::DRAG,
        ..Item::new(icon, split_path(path).1)
    }
    .show(ui);
    if line.clicked() && !folded.folders.remove(path) {
        folded.folders.insert(path.to_owned());
    }
    if line.double_clicked() {
        session.view.rename_in_tree(renamed);
    }
    line.context_menu(|ui| menu(ui, session, path));
    line.dnd_set_drag_payload(Dragged::Folder(path.to_owned()));
    take_dropped(ui, &mut session.doc, &line, path);
}

/// Returns whether it has the keyboard.
fn name_field(ui: &mut Ui, doc: &mut Doc, path: &str, grab: bool) -> bool {
    let draft = draft_field(ui, "New name", split_path(path).1, "", grab);
    let old = path.to_owned();
    doc.on_entered(&draft, move |doc, name| {
        let new = child_path(split_path(&old).0, name.trim());
        doc.edit("Rename folder", |project, _| project.move_folder(&old, &new));
    });
    draft.typed.is_some()
}

fn menu(ui: &mut Ui, session: &mut Session, path: &str) {
    ui.set_min_width(220.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.menu_button("Add here", |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for sort in LISTED.iter().filter(|it| FolderSort::of(it).is_some()) {
            if ui.button(Command::Add(sort).label()).clicked() {
                actions::create(session, sort.clone());
                if let Some(added) = session.view.selection.subject() {
                    move_asset(&mut session.doc, added, path);
                }
            }
        }
        if ui.button(Command::NewFolder.label()).clicked() {
            actions::create_folder(session, path);
        }
    });
    if ui.button("Rename the folder").clicked() {
        session.view.rename_in_tree(Renamed::Folder(path.to_owned()));
    }
    ui.separator();
    if ui.button("Delete the folder").on_hover_text("What it holds stays").clicked() {
        session.doc.update("Delete folder", |project| project.delete_folder(path));
    }
}

fn move_asset(doc: &mut Doc, subject: &Subject, folder: &str) {
    doc.update("Move to folder", |project| project.move_to_folder(subject, folder));
}

/// The line of an asset's context menu that moves it, also to a folder that is typed there.
pub fn submenu(ui: &mut Ui, doc: &mut Doc, subject: &Subject) {
    let project = doc.project();
    let menu = || {
        let current = project.folder_of(subject).unwrap_or_default();
        let choice = |path: &str| {
            let label = if path.is_empty() { "No folder" } else { path };
            Choice::new(path.to_owned(), label).current(path == current)
        };
        let paths = project.folder_paths().into_iter().chain([""]);
        Menu::from_iter(paths.map(choice)).adding("a folder", |typed| typed)
    };
    if let Some(path) = picker::submenu(ui, "Move to a folder", menu) {
        move_asset(doc, subject, &path);
    }
}

/// Moves what is dropped on the line into a folder, or out of all for an empty path.
pub fn take_dropped(ui: &Ui, doc: &mut Doc, line: &Response, folder: &str) {
    let Some(dragged) = line.dnd_hover_payload::<Dragged>() else { return };
    if matches!(&*dragged, Dragged::Folder(path) if path == folder) {
        return;
    }
    mark_drop_target(ui, line);
    match line.dnd_release_payload::<Dragged>().as_deref() {
        Some(Dragged::Asset(subject)) => move_asset(doc, subject, folder),
        Some(Dragged::Folder(path)) => {
            let new = child_path(folder, split_path(path).1);
            doc.edit("Move folder", |project, _| project.move_folder(path, &new));
        }
        None => {}
    }
}
