//! The analysis, through its public API.

mod brute_force;
mod incremental;
mod lists;
mod runnables;
mod support;
