//! Works the editor as a user does, by the accessible names of its controls.

mod analysis;
mod catalog;
mod choosing;
mod damage;
#[cfg(unix)]
mod disasters;
mod disk_changes;
mod driver;
mod editing;
mod exports;
mod files;
mod finding;
mod formulas;
mod import;
mod incomplete;
mod jobs;
mod layout;
mod live;
mod machines;
mod monkey;
mod nesting;
mod own_actions;
mod own_functions;
mod own_kinds;
mod own_packs;
mod own_values;
#[cfg(feature = "snapshots")]
mod pictures;
mod playing;
mod quests;
mod recovery;
mod rows;
mod scale;
mod scenarios;
mod scene;
mod sequences;
mod spellings;
mod steps;
mod test_runs;
mod timeline;
mod tutorial;
mod typing;
mod walk_through;
mod watchers;
mod why;
mod zones;
