//! What the watched object's machine is doing, for the canvas to light up.

use std::collections::HashMap;

use gatewright_canvas::Lights;
use gatewright_model::machine::{is_inside, split_path};
use gatewright_runtime::Verdict;

use crate::editor::panels::verdicts;
use crate::editor::session::{OpenGraph, Piece, RunView};

pub(super) fn of(run: RunView, graph: &OpenGraph) -> Lights {
    let (mut lights, asset) = (Lights::default(), graph.running_asset());
    let Some(watch) = run.watch(&asset) else { return lights };
    let all = watch.active();
    let active = all.iter().filter_map(|(path, time)| Some((graph.own_path(path)?, time)));
    let active = Vec::from_iter(active);
    let inner = innermost_by_use(graph, &Vec::from_iter(active.iter().map(|it| it.0)));
    for (path, time) in &active {
        let Some(state) = graph.machine.state(path) else { continue };
        let time = format!("{:.1} s", time.as_secs_f32());
        let caption = match inner.get(path) {
            Some(names) => format!("{} · {time}", names.join(", ")),
            None => time,
        };
        lights.active.insert(Piece::State(state.id()).node(), caption);
    }
    // All uses of a machine share its transitions, and one that is not active has fired none.
    if !active.is_empty() {
        let object = run.watched(&asset).unwrap_or_default();
        let glows = run.playback.glows(&object);
        lights.glows = glows.map(|(id, glow)| (Piece::Transition(id).edge(), glow)).collect();
    }
    let verdicts = verdicts::raw(run, graph).into_iter();
    let passing =
        verdicts.map(|it| (Piece::Transition(it.id).edge(), it.verdict == Verdict::Passes));
    lights.verdicts.extend(passing);
    lights
}

/// For each state that uses a machine, the names of the innermost states that are active in that.
/// The paths come depth first.
fn innermost_by_use<'a>(graph: &OpenGraph, active: &[&'a str]) -> HashMap<&'a str, Vec<&'a str>> {
    let mut names = HashMap::<_, Vec<_>>::new();
    for (index, path) in active.iter().enumerate() {
        let is_innermost = active.get(index + 1).is_none_or(|next| !is_inside(next, path));
        if let Some((length, _)) = graph.machine.use_on(path).filter(|_| is_innermost) {
            names.entry(&path[..length]).or_default().push(split_path(path).1);
        }
    }
    names
}
