//! The analysis, through its public API.

mod brute_force;
mod brute_runs;
mod charts;
mod incremental;
mod lists;
mod quests;
mod regions;
mod runnables;
mod signals;
mod support;
mod trees;
mod uses;
mod values;
