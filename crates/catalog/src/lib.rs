//! Kinds of condition, kinds of action, and components, as data.
//!
//! A [`Pack`] declares them in RON. A [`Catalog`] is a set of packs, checked and ready to turn a
//! row's fields into a runtime expression. The type menu, the inspectors and the export all come
//! from that one definition.
//!
//! The crate knows nothing of projects or of egui. A fault in a pack costs only the kind or
//! component that has it.
//!
//! This crate is a part of the editor, and may change in any release. Games and tools use
//! `gatewright-runtime`.

mod build;
mod builtin;
mod catalog;
mod field;
pub mod file;
mod language;
mod literal;
mod member;
mod mentions;
pub mod pack;
mod rename;
mod row_kind;
mod snippet;
mod suggest;
mod title;
mod types;

pub use build::{PackProblem, Section};
pub use builtin::{CORE_PACK, builtin_packs};
pub use catalog::{Catalog, Requirement};
pub use field::{Field, Source, sentence_case};
pub use language::{
    Cause, ExpressionError, Formula, Mentioned, SentSignal, Vocabulary, Word, function_names,
    function_usages, in_backticks, is_identifier, step_usages,
};
pub use literal::Literal;
pub use member::{Member, Storage};
pub use pack::Pack;
pub use rename::{Rename, rename_key};
pub use row_kind::{Argument, Arguments, CHECK_FIELD, Check, LIST_FIELD, RowKind, RowSort};
pub use snippet::Given;
pub use suggest::{NameIndex, did_you_mean};
pub use title::{Title, TitlePart};
pub use types::{SIGNAL_SET, Type, with_article};
