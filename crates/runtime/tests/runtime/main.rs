//! The runtime, through its public API.

mod agreement;
mod binding;
mod build;
mod chance;
mod fold;
mod functions;
mod game;
mod lookup;
mod machine;
mod plain;
mod random;
mod refusals;
mod text;
mod wording;
