//! The analysis, through its public API.

mod brute_force;
mod brute_runs;
mod causes;
mod charts;
mod incremental;
mod lists;
mod open_loops;
mod quests;
mod regions;
mod runnables;
mod signals;
mod sketches;
mod support;
mod trees;
mod uses;
mod values;
