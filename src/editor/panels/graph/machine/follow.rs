//! Keeps the active states in view.

use egui::Context;
use gatewright_model::machine::{is_inside, split_path};

use crate::editor::session::{GraphView, OpenGraph, Piece};

/// Acts only as the `innermost` active states change, so that the user can look around meanwhile.
pub(super) fn keep_up(
    ctx: &Context,
    view: &mut GraphView,
    graph: &OpenGraph,
    innermost: Vec<String>,
) {
    if view.is_busy() || view.followed.as_ref().is_none_or(|followed| *followed == innermost) {
        return;
    }
    let has_left = !innermost.is_empty() && !innermost.iter().any(|it| is_inside(it, &graph.level));
    if has_left && let Some(outer) = graph.machine.state(split_path(&graph.level).0) {
        view.level = outer.id();
    } else {
        let before = view.followed.replace(innermost.clone()).unwrap_or_default();
        // Where the regions do not all fit, the one that has just changed matters most.
        let (old, new): (Vec<_>, Vec<_>) = innermost.iter().partition(|path| before.contains(path));
        let node = |path: &String| {
            Some(Piece::State(graph.machine.state(graph.box_showing(path)?)?.id()).node())
        };
        view.viewport().follow(new.into_iter().chain(old).filter_map(node).collect());
    }
    ctx.request_repaint();
}
