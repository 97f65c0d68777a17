//! Edits of the active list's rows.

use gatewright_model::edit::Slot;
use gatewright_model::{EditError, List, ListRef, Project, Row, RowId};

use crate::editor::session::{Cue, Doc, View};

/// Changes the rows of the active list, and selects those that `change` returns.
pub fn edit_rows(
    doc: &mut Doc,
    view: &mut View,
    label: &str,
    change: impl FnOnce(&mut List, &[RowId]) -> Result<Vec<RowId>, EditError>,
) {
    let (Some(list), chosen) = (view.active_list(), view.selection.rows()) else { return };
    if let Some(rows) = doc.edit(label, |project, _| change(project.list_mut(list)?, chosen)) {
        view.show_rows(&doc.project(), rows);
    }
}

/// Moves the selected rows to a place in this or another list.
pub fn move_rows(doc: &mut Doc, view: &mut View, to: &ListRef, slot: Slot) {
    let (Some(from), chosen) = (view.active_list(), view.selection.rows().to_vec()) else { return };
    let moved = doc.edit("Move rows", |project, _| {
        if from == to {
            return project.list_mut(to)?.move_to(&chosen, slot);
        }
        let rows = project.list_mut(from)?.remove(&chosen);
        project.list_mut(to)?.insert(slot, rows).map(drop)
    });
    if moved.is_some() {
        view.list = Some(to.clone());
        view.show_rows(&doc.project(), chosen);
    }
}

/// Where new rows go: into a selected group that is empty, after the selection, or else at the end.
pub fn insertion_slot(project: &Project, view: &View) -> Slot {
    match view.selection.rows().last().and_then(|id| view.active_rows(project)?.row(*id)) {
        Some(row) if row.is_group() && row.rows.is_empty() => Slot::End(Some(row.id)),
        Some(row) => Slot::After(row.id),
        None => Slot::End(None),
    }
}

/// Adds an empty row, and opens its type menu.
pub fn add_row(doc: &mut Doc, view: &mut View, list: &ListRef, slot: Slot) {
    // The row that was being filled in makes room for the next, unless this goes into its gate.
    if view.active_list() == Some(list) {
        view.selection.rows().iter().for_each(|finished| view.rows.reset(*finished));
    }
    view.select_rows_of(list, Vec::new());
    let Some(row) = doc.project().list(list).map(|list| Row::empty(list.sort)) else { return };
    doc.expect_new_row(row.id);
    edit_rows(doc, view, "Add row", |list, _| list.insert(slot, vec![row]));
    view.rows.cue = view.selection.rows().first().map(|id| (*id, Cue::OpenTypeMenu));
}
