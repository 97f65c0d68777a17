//! The edits that take more than setting a field.

mod clipboard;
mod clipped_kinds;
mod delete;
mod duplicate;
mod entries;
mod extract;
mod fields;
mod kinds;
mod name_sets;
mod objects;
mod packs;
mod profiles;
mod rename;
mod rows;
mod sharing;
mod state_clipboard;
mod states;
mod triggers;
mod variables;

pub use clipboard::Clipping;
pub use extract::NewParameter;
pub use kinds::Way;
pub use name_sets::Membership;
pub use rows::{Shift, Slot};
pub use states::Origin;

use crate::{EditError, ListRef, MockObject, Project, Row, RowId, Scene};

impl Project {
    pub fn row_mut(&mut self, list: impl Into<ListRef>, id: RowId) -> Result<&mut Row, EditError> {
        self.list_mut(list)?.row_mut(id)
    }

    pub fn scene_mut(&mut self, name: &str) -> Result<&mut Scene, EditError> {
        self.scenes.unshared(name)
    }

    pub fn object_mut(&mut self, scene: &str, name: &str) -> Result<&mut MockObject, EditError> {
        self.scene_mut(scene)?.objects.get_mut(name).ok_or(EditError::Gone)
    }
}
