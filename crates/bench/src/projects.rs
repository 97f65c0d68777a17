//! The projects that are raced. The examples are read just as they ship.

use std::sync::Arc;

use gatewright_model::Project;

use crate::races::Outcome;

pub const GUARD: &str = include_str!("../../../projects/stealth-guard.ron");
pub const BOSS: &str = include_str!("../../../projects/boss.ron");
pub const TRAP: &str = include_str!("../../../projects/trap-room.ron");
pub const COMPANION: &str = include_str!("../../../projects/companion.ron");
pub const SENSES: &str = include_str!("../../../projects/guard-senses.ron");
pub const CROWD: &str = include_str!("../crowd.ron");

/// The text that `gatewright export` writes.
pub fn export(project: &str) -> Outcome<String> {
    let project = Project::from_ron(project)?;
    let compiled = gatewright_compiler::compile(&project, &Arc::new(project.catalog()));
    Ok(compiled.export_text().map_err(|problems| format!("{problems:?}"))?)
}
