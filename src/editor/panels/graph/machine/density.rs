//! Whether boxes list their actions. Unless the user says, they do if the level can then be read whole.

use std::sync::Arc;

use egui::Vec2;
use gatewright_canvas::{Diagram, Viewport};

use crate::editor::session::{Density, Drawing, GraphView, OpenGraph};

/// The open level's drawing for a canvas of this size. `draw` is told whether actions show.
pub(super) fn drawing(
    view: &mut GraphView,
    graph: &OpenGraph,
    room: Vec2,
    draw: impl Fn(&mut GraphView, bool) -> Arc<Drawing>,
) -> Arc<Drawing> {
    let known = view.densities.get(&view.level).copied();
    let mut density = known.unwrap_or_else(|| Density {
        size_with_actions: measure(view, graph, &draw),
        shows_actions: true,
    });
    // Once the user works in the graph, boxes no longer change their size by themselves.
    if known.is_none() || !view.viewport().is_steered() {
        let fits = |size| Viewport::shows_lines(size, room);
        density.shows_actions = density.size_with_actions.is_some_and(fits);
    }
    view.densities.insert(view.level, density);
    let shows_actions = view.shows_actions();
    draw(view, shows_actions)
}

/// The compact drawing comes first, so that it decides the arrangement of both.
fn measure(
    view: &mut GraphView,
    graph: &OpenGraph,
    draw: impl Fn(&mut GraphView, bool) -> Arc<Drawing>,
) -> Option<Vec2> {
    let mut drawn = graph.inner_states().filter(|(path, _)| graph.shows(path));
    if drawn.nth(Diagram::MOST_TO_FIT).is_some() {
        // It fits no screen either way, so there is nothing to gain by hiding them.
        return Some(Vec2::ZERO);
    }
    let (compact, full) = (draw(view, false), draw(view, true));
    let has_room = full.diagram.displaced_labels() <= compact.diagram.displaced_labels();
    has_room.then(|| full.diagram.size())
}
