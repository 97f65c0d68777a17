//! Runs actions, the assets that hold them, and the tick that orders those.

pub(crate) mod act;
pub mod arena;
pub(crate) mod branch;
pub mod logic;
pub mod machine;
pub mod sequence;
pub(crate) mod signal;
pub(crate) mod signal_index;
pub mod watcher;
