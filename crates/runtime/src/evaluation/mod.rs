//! Works out whether rows pass. Nothing here changes the game.

pub(crate) mod batch;
pub(crate) mod budget;
pub(crate) mod code;
pub(crate) mod compile;
pub(crate) mod context;
pub(crate) mod evaluate;
pub(crate) mod execute;
mod functions;
pub(crate) mod hierarchy;
pub(crate) mod instance;
pub mod list;
pub(crate) mod probes;
pub(crate) mod scratch;
pub(crate) mod situation;
pub mod trace;
pub(crate) mod walk;
