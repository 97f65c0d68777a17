//! Edits that commands and several panels share, and that also move the selection.

mod assets;
mod rows;

pub use assets::{
    ask_to_delete, create, create_action_kind, create_folder, delete, duplicate, give, undo_or_redo,
};
pub use rows::{add_row, edit_rows, insertion_slot, move_rows};
