//! The inside of the `gatewright` program, as a library so that its tests can reach it.
//!
//! It is no public API. Games use `gatewright-runtime`, and tools use `gatewright-model` and
//! `gatewright-compiler`.

#[doc(hidden)]
pub mod cli;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod editor;
mod words;
