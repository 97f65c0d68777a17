//! The shapes that the scene view draws.

use gatewright_model::Asset;
use gatewright_sim::{Preview, Question, RowGizmo};

use super::Live;
use crate::editor::session::run::RunView;

/// More than this would hide the scene, and slow every tick.
const MOST_RUNNERS: usize = 16;

impl Live {
    /// Those of the live list, and those of the named lists that the open asset uses, for each
    /// object that runs it.
    pub fn gizmos(&self, run: RunView, asset: Option<Asset>) -> Vec<RowGizmo> {
        let mut gizmos = self.evaluation().map(|it| it.gizmos.clone()).unwrap_or_default();
        if let Some(asset) = asset {
            let find = || of_used_lists(run, &asset).unwrap_or_default().into();
            gizmos.extend_from_slice(&self.used_gizmos.get((run.moment(), asset.clone()), find));
        }
        gizmos
    }
}

fn of_used_lists(run: RunView, asset: &Asset) -> Option<Vec<RowGizmo>> {
    let (project, compiled) = (run.doc.project(), run.doc.compiled());
    let (export, scene) =
        (compiled.drawn_lists_used_by(asset), run.doc.scene().map(String::as_str));
    // A list with parameters would be drawn with its defaults, rather than as it is used.
    let lists = export.lists.iter().filter_map(|it| project.lists.get_key_value(&it.name));
    let lists: Vec<_> = lists
        .filter(|(_, it)| it.parameters.is_empty() && it.all_rows().any(|row| row.debug))
        .collect();
    lists.first()?;
    let preview = match run.playback.play() {
        Some(play) => play.preview(),
        None => Preview::new(&export, &project, &run.doc.catalog(), scene).ok()?,
    };
    let mut gizmos = Vec::new();
    for runner in run.runners(asset).iter().take(MOST_RUNNERS) {
        let given = &preview.scene().objects.get(runner)?.target;
        let target = Some(if given.is_empty() { runner } else { given }.as_str());
        for (name, list) in &lists {
            let question = Question { list: name, target, ..Question::default() };
            let shapes = |row| compiled.gizmos(name.as_str(), row);
            gizmos.extend(preview.lookout(question).gizmos(
                list,
                shapes,
                &preview.trace(question)?,
            ));
        }
    }
    Some(gizmos)
}
