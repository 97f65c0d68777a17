//! What the watched object's machine is doing, for the canvas to light up.

use std::collections::HashMap;

use gatewright_canvas::Lights;
use gatewright_model::machine::split_path;
use gatewright_runtime::Verdict;

use crate::editor::panels::verdicts;
use crate::editor::session::{OpenGraph, Piece, RunView};

/// Also returns the paths of the active states that have no active child.
pub(super) fn of(run: RunView, graph: &OpenGraph) -> (Lights, Vec<String>) {
    let (mut lights, asset) = (Lights::default(), graph.running_asset());
    let Some(watch) = run.watch(&asset) else { return (lights, Vec::new()) };
    let all = watch.active();
    let active = all.iter().filter_map(|(path, time)| Some((graph.own_path(path)?, time)));
    let active = Vec::from_iter(active);
    let innermost = watch.innermost();
    let innermost =
        Vec::from_iter(innermost.iter().filter_map(|it| Some(graph.own_path(it)?.to_owned())));
    let inner = hidden_by_box(graph, &innermost);
    for (path, time) in &active {
        let Some(state) = graph.machine.state(path) else { continue };
        let seconds = |time: &std::time::Duration| format!("{:.1} s", time.as_secs_f32());
        let caption = match inner.get(path).map(Vec::as_slice) {
            Some([child]) if let Some((_, time)) = active.iter().find(|it| it.0 == *child) => {
                format!("{} · {}", split_path(child).1, seconds(time))
            }
            Some(children) => Vec::from_iter(children.iter().map(|it| split_path(it).1)).join(", "),
            None => seconds(time),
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
    (lights, innermost)
}

/// For each box that hides active states, as it is folded or uses a machine, their paths.
fn hidden_by_box<'a>(graph: &OpenGraph, innermost: &'a [String]) -> HashMap<&'a str, Vec<&'a str>> {
    let mut hidden = HashMap::<_, Vec<_>>::new();
    for path in innermost {
        if let Some(drawn) = graph.box_showing(path).filter(|drawn| drawn != path) {
            hidden.entry(drawn).or_default().push(path.as_str());
        }
    }
    hidden
}
