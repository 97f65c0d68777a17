//! Works the editor as a user does, by the accessible names of its controls.

mod catalog;
mod driver;
mod editing;
mod files;
mod layout;
mod live;
mod monkey;
mod own_kinds;
#[cfg(feature = "snapshots")]
mod pictures;
mod rows;
mod scene;
mod walk_through;
