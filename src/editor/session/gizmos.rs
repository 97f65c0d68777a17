//! The shapes that the scene view draws.

use std::sync::Arc;

use gatewright_model::{Asset, Revision};
use gatewright_sim::{Preview, Question, RowGizmo};

use super::Session;

/// More than this would hide the scene, and slow every tick.
const MOST_RUNNERS: usize = 16;

#[derive(Default)]
pub(super) struct SharedGizmos(Option<(Drawn, Arc<[RowGizmo]>)>);

/// Everything that they depend on.
#[derive(PartialEq)]
struct Drawn {
    revision: Revision,
    run_changes: u64,
    scene: Option<String>,
    asset: Asset,
}

impl Session {
    /// Those of the live list, and those of the named lists that the open asset uses, for each
    /// object that runs it.
    pub fn gizmos(&mut self) -> Vec<RowGizmo> {
        let mut gizmos = self.live.evaluation().map(|it| it.gizmos.clone()).unwrap_or_default();
        let Some(asset) = self.view.active_runnable() else {
            return gizmos;
        };
        let (revision, run_changes) = (self.document.revision(), self.playback.changes);
        let wanted = Drawn { revision, run_changes, scene: self.view.scene.clone(), asset };
        if self.shared_gizmos.0.as_ref().is_none_or(|(drawn, _)| *drawn != wanted) {
            let shapes = self.gizmos_of_used_lists(&wanted.asset).unwrap_or_default().into();
            self.shared_gizmos.0 = Some((wanted, shapes));
        }
        gizmos.extend(self.shared_gizmos.0.iter().flat_map(|(_, shapes)| shapes.iter().cloned()));
        gizmos
    }

    fn gizmos_of_used_lists(&self, asset: &Asset) -> Option<Vec<RowGizmo>> {
        let (project, export) = (self.project(), self.compiled.drawn_lists_used_by(asset));
        // A list with parameters would be drawn with its defaults, rather than as it is used.
        let lists = export.lists.iter().filter_map(|it| project.lists.get_key_value(&it.name));
        let lists: Vec<_> = lists
            .filter(|(_, it)| it.parameters.is_empty() && it.all_rows().any(|row| row.debug))
            .collect();
        lists.first()?;
        let preview = match self.playback.play() {
            Some(play) => play.preview(),
            None => {
                Preview::new(&export, &project, &self.catalog(), self.view.scene.as_deref()).ok()?
            }
        };
        let mut gizmos = Vec::new();
        for runner in self.runners(asset).iter().take(MOST_RUNNERS) {
            let given = &preview.scene().objects.get(runner)?.target;
            let target = Some(if given.is_empty() { runner } else { given }.as_str());
            for (name, list) in &lists {
                let question = Question { list: name, target, ..Question::default() };
                gizmos.extend(preview.gizmos(
                    list,
                    &self.compiled,
                    question,
                    &preview.trace(question)?,
                ));
            }
        }
        Some(gizmos)
    }
}
