//! Saved games and hot reload, which are one mechanism.
//!
//! [`Program::save`] writes down where something stands, by names, and [`Program::restore`] goes on
//! from there under the same export or a later one. It needs no earlier program.
//!
//! ```
//! use gatewright_runtime::{Export, MachineInstance, Object, Program, Saved};
//!
//! let load = |states: &str| {
//!     let text = format!(r#"Export(version: 1, machines: [(name: "Door", states: [{states}])])"#);
//!     Program::<()>::bind(&Export::from_ron(&text)?, |_| None, |_| None)
//! };
//! let program = load(r#"(name: "Shut")"#)?;
//! let door = program.instance(program.machine("Door").ok_or("no door")?, Object(7), 1, 7);
//! let text = program.save(&door).to_ron();
//!
//! // After a patch, in a game whose objects have other handles:
//! let patched = load(r#"(name: "Locked"), (name: "Shut")"#)?;
//! let saved = Saved::from_ron(&text)?.map_objects(|old| Object(old.0 + 100));
//! let door: MachineInstance = patched.restore(&saved)?;
//! assert_eq!(door.owner(), Object(107));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod form;
mod objects;
mod renames;
mod signals;
pub(crate) mod values;
mod variables;

use form::Content;
pub use renames::OldName;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Arena, Instance, MachineInstance, Object, Program};
use crate::{SequenceInstance, Signals, Variables, WatcherInstance};

/// Where something [`Savable`] stood. Every later runtime reads it.
///
/// Store it as [text](Saved::to_ron), or with serde in any format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Saved(Versioned);

/// The version is a variant, so that even a format without field names can tell it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Versioned {
    V1(Box<Content>),
}

/// Why a save could not be read or restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The text is not a save.
    #[error("line {line}, column {column}: {cause}")]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// Counted from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A later runtime wrote it.
    #[error("the save has version {0}, and this runtime reads version 1")]
    Version(u32),
    /// It is a save of something else.
    #[error("the save holds {found}, not {wanted}")]
    WrongKind {
        /// What was asked for, as in `a machine`.
        wanted: &'static str,
        /// What it holds.
        found: &'static str,
    },
    /// The export no longer has the asset that the instance ran.
    #[error("the export has no {kind} \"{name}\"")]
    Gone {
        /// `machine`, `sequence`, `watcher` or `checklist`.
        kind: &'static str,
        /// Its name in the save.
        name: String,
    },
}

impl Saved {
    /// Writes it as one line of RON.
    pub fn to_ron(&self) -> String {
        // Only nesting can make ron fail, and the form is a few levels deep.
        ron::to_string(self).unwrap_or_default()
    }

    /// Reads what [`Saved::to_ron`] wrote.
    ///
    /// # Errors
    /// If the text is not a save, or is from a later runtime.
    pub fn from_ron(text: &str) -> Result<Self, RestoreError> {
        read_ron(text)
    }

    /// Replaces every handle but [`Object::WORLD`], for a game whose objects get new ones on loading.
    /// For an object that is gone, answer one that does not [exist](crate::Host::exists).
    #[must_use]
    pub fn map_objects(mut self, mut new_handle: impl FnMut(Object) -> Object) -> Self {
        let Versioned::V1(content) = &mut self.0;
        objects::visit(content, &mut |handle| {
            if *handle != Object::WORLD.0 {
                *handle = new_handle(Object(*handle)).0;
            }
        });
        self
    }

    /// Follows what a later export has renamed. `None` keeps a name.
    #[must_use]
    pub fn renamed(mut self, new_name: impl Fn(OldName<'_>) -> Option<String>) -> Self {
        let Versioned::V1(content) = &mut self.0;
        renames::apply(content, &new_name);
        self
    }

    pub(crate) fn content(&self) -> &Content {
        let Versioned::V1(content) = &self.0;
        content
    }

    fn kind(&self) -> &'static str {
        match self.content() {
            Content::Instance(_) => Instance::KIND,
            Content::Variables(_)
            | Content::VariablesWithWaves(..)
            | Content::VariablesWithObjects(..) => Variables::KIND,
            Content::Signals(_) | Content::SignalsWithCallers(..) => Signals::KIND,
            Content::Machine(_) => MachineInstance::KIND,
            Content::Sequence(_) | Content::SequenceWithEnding(..) => SequenceInstance::KIND,
            Content::Watcher(_) => WatcherInstance::KIND,
            Content::Arena(_) | Content::ArenaWithDetails(..) => Arena::KIND,
        }
    }
}

/// Reads a save whose version is a variant, as in `V1(…)`.
pub(crate) fn read_ron<T: DeserializeOwned>(text: &str) -> Result<T, RestoreError> {
    let text = crate::without_byte_order_mark(text);
    ron::from_str(text).map_err(|error| match stated_version(text) {
        Some(version) if version != 1 => RestoreError::Version(version),
        _ => RestoreError::Syntax {
            line: error.span.start.line,
            column: error.span.start.col,
            cause: error.code.to_string(),
        },
    })
}

fn stated_version(text: &str) -> Option<u32> {
    text.trim_start().strip_prefix('V')?.split_once('(')?.0.parse().ok()
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// Writes down where something of this program stands.
    pub fn save<T: Savable>(&self, live: &T) -> Saved {
        live.save(self)
    }

    /// Goes on from a save: exactly under the same export, and by names under another.
    ///
    /// # Errors
    /// If the save is of another kind, or the export lacks its machine, sequence, watcher or checklist.
    pub fn restore<T: Savable>(&self, saved: &Saved) -> Result<T, RestoreError> {
        T::restore(self, saved)
    }

    /// Hot reload: [saves](Program::save) with the old program, and restores with this one.
    ///
    /// # Errors
    /// If this export lacks the machine, sequence, watcher or checklist.
    pub fn carry<T: Savable>(
        &self,
        old: &Program<impl Copy, impl Copy>,
        live: &T,
    ) -> Result<T, RestoreError> {
        self.restore(&old.save(live))
    }
}

/// What a program can save and restore. No other crate can implement it.
pub trait Savable: Sealed {}

use sealed::Sealed;

mod sealed {
    use super::{Program, RestoreError, Saved};

    pub trait Sealed: Sized {
        const KIND: &'static str;
        fn save<P: Copy, E: Copy>(&self, program: &Program<P, E>) -> Saved;
        fn restore<P: Copy, E: Copy>(
            program: &Program<P, E>,
            saved: &Saved,
        ) -> Result<Self, RestoreError>;
    }
}

/// After `with` comes a variant that has a second part, for what the first has no field for.
macro_rules! savable {
    ($(
        $live:ident, $variant:ident, $kind:literal, $save:ident, $restore:ident
        $(, with $longer:ident, $save_more:ident, $restore_more:ident)?;
    )*) => {$(
        impl Savable for $live {}

        impl Sealed for $live {
            const KIND: &'static str = $kind;

            fn save<P: Copy, E: Copy>(&self, program: &Program<P, E>) -> Saved {
                let form = program.$save(self);
                $(if let Some(more) = program.$save_more(self) {
                    return Saved(Versioned::V1(Box::new(Content::$longer(form, more))));
                })?
                Saved(Versioned::V1(Box::new(Content::$variant(form))))
            }

            fn restore<P: Copy, E: Copy>(
                program: &Program<P, E>,
                saved: &Saved,
            ) -> Result<Self, RestoreError> {
                match saved.content() {
                    Content::$variant(form) => program.$restore(form),
                    $(Content::$longer(form, more) => {
                        program.$restore(form).map(|live| program.$restore_more(live, form, more))
                    })?
                    _ => Err(RestoreError::WrongKind { wanted: $kind, found: saved.kind() }),
                }
            }
        }
    )*};
}

savable! {
    Instance, Instance, "an instance for lists", save_instance, restore_instance;
    Signals, Signals, "signals", save_signals, restore_signals,
        with SignalsWithCallers, save_callers, restore_callers;
    MachineInstance, Machine, "a machine", save_machine, restore_machine;
    SequenceInstance, Sequence, "a sequence", save_sequence, restore_sequence,
        with SequenceWithEnding, save_ending, restore_ending;
    WatcherInstance, Watcher, "a watcher or checklist", save_watcher, restore_watcher;
    Arena, Arena, "an arena", save_arena, restore_arena,
        with ArenaWithDetails, save_arena_details, restore_arena_details;
}

impl Savable for Variables {}

impl Sealed for Variables {
    const KIND: &'static str = "variables";

    fn save<P: Copy, E: Copy>(&self, program: &Program<P, E>) -> Saved {
        Saved(Versioned::V1(Box::new(program.save_variables(self))))
    }

    fn restore<P: Copy, E: Copy>(
        program: &Program<P, E>,
        saved: &Saved,
    ) -> Result<Self, RestoreError> {
        let wrong_kind = || RestoreError::WrongKind { wanted: Self::KIND, found: saved.kind() };
        program.restore_variables(saved.content()).ok_or_else(wrong_kind)
    }
}
