//! Edits of the active list's rows, which also move the selection.

use gatewright_model::edit::{Clipping, Slot};
use gatewright_model::{EditError, List, Row, RowId};

use super::Session;
use super::view::Cue;
use crate::editor::widgets::Status;

impl Session {
    /// Changes the rows of the active list, and selects those that `change` answers.
    pub fn edit_rows(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut List, &[RowId]) -> Result<Vec<RowId>, EditError>,
    ) {
        let Some(list) = self.view.active_list().map(str::to_owned) else { return };
        let chosen = self.view.selected_rows().to_vec();
        if let Some(rows) = self.edit(label, |project, _| change(project.list_mut(&list)?, &chosen))
        {
            self.show_rows(rows);
        }
    }

    /// Selects rows of the active list, and brings the last into view.
    pub fn show_rows(&mut self, rows: Vec<RowId>) {
        let project = self.project();
        if let Some((list, last)) =
            self.view.active_list().and_then(|it| project.lists.get(it)).zip(rows.last())
        {
            let groups = list.groups_around(*last).into_iter().filter_map(|id| list.row(id));
            groups.for_each(|group| self.view.set_unfolded(group, true));
            self.view.cue = Some((*last, Cue::ScrollTo));
        }
        self.view.select_rows(rows);
    }

    /// Where new rows go: after the selection, or else at the end.
    pub fn insertion_slot(&self) -> Slot {
        self.view.selected_rows().last().map_or(Slot::End(None), |row| Slot::After(*row))
    }

    /// Adds an empty row, and opens its type menu.
    pub fn add_row(&mut self, slot: Slot) {
        // The row that was being filled in makes room for the next.
        for finished in self.view.selected_rows().to_vec() {
            self.view.toggled_rows.remove(&finished);
        }
        let row = Row::default();
        let id = row.id;
        self.edit_rows("Add row", |list, _| list.insert(slot, vec![row]));
        self.view.cue = Some((id, Cue::OpenTypeMenu));
    }

    pub fn copied_rows(&self) -> Option<String> {
        let clipping = self.project().copy_rows(
            self.view.active_list()?,
            self.view.selected_rows(),
            &self.catalog(),
        );
        clipping.map(|clipping| clipping.to_ron())
    }

    pub fn paste(&mut self, text: &str) {
        let Some(list) = self.view.active_list().map(str::to_owned) else { return };
        let clipping = match Clipping::from_ron(text) {
            Ok(clipping) => clipping,
            Err(error) => {
                return self
                    .tell(Status::Error, format!("the clipboard does not hold rows: {error}"));
            }
        };
        let slot = self.insertion_slot();
        if let Some(rows) =
            self.edit("Paste rows", |project, _| project.paste_rows(&list, slot, clipping))
        {
            self.show_rows(rows);
        }
    }
}
