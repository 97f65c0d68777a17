//! The project document: its data, its edits and undo, its references, and its files.
//!
//! A [`Project`] is plain data that shares what is unchanged between its copies. A [`Document`]
//! is the one way to change it. Nothing here evaluates logic or draws, and a project with dangling
//! references or unknown kinds loads and saves without loss.
//!
//! This crate is a part of the editor, and may change in any release. Games and tools use
//! `gatewright-runtime`.

mod allow;
mod asset;
mod choice;
mod contents;
pub mod damage;
mod document;
pub mod edit;
mod error;
mod folders;
mod format;
mod graph;
mod hierarchy;
mod ids;
mod layout;
mod list_graph;
mod list_ref;
mod lists;
pub mod machine;
mod meant;
mod memo;
mod named;
mod operand;
mod place;
mod place_text;
mod project;
mod references;
mod renames;
mod row;
pub mod scenario;
mod scenario_subjects;
mod scene;
pub mod sequence;
mod signal;
mod slot;
mod sorts;
pub mod store;
mod subject;
mod target;
mod variable;
mod vocabulary;
pub mod watcher;
pub mod zone;

pub use allow::Allowances;
pub use asset::Asset;
pub use contents::HasLists;
pub use document::{Document, Revision};
pub use error::EditError;
pub use folders::{Folder, FolderSort};
pub use gatewright_runtime::Sort;
pub use gatewright_runtime::export::Join;
pub use hierarchy::Hierarchy;
pub use ids::{Identity, PartId, RowId};
pub use list_graph::ListGraph;
pub use list_ref::ListRef;
pub use meant::MeantObjects;
pub use memo::Memo;
pub use named::Named;
pub use operand::{Operand, PropertyRead, Role};
pub use place::{Inner, Place, RowPlace};
pub use project::{
    ExportSettings, FORMAT_VERSION, NameInfo, OWN_PACK, PackFile, Project, is_pack_file,
};
pub use renames::Renames;
pub use row::{
    EVENTS_ENDED_KIND, FOR_EVER_FIELD, GROUP_KIND, LIST_KIND, List, REPEAT_KIND, Row,
    SCORED_OPTION_KIND, WHILE_KIND,
};
pub use scenario_subjects::{EventNames, EventSubjects, StatePaths};
pub use scene::{MockComponent, MockObject, MockTable, Scene};
pub use signal::{PayloadType, SignalInfo};
pub use slot::{ListSlot, ListUse};
pub use sorts::{SORTS, field_of, parts_field_of};
pub use subject::{Referent, Subject};
pub use target::Target;
pub use variable::Variable;
pub use vocabulary::FormulaNames;
