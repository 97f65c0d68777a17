//! Whether boxes list their actions. Unless the user says, they do if the level can then be read whole.

use std::sync::Arc;

use egui::Vec2;
use gatewright_canvas::{Diagram, Viewport};

use crate::editor::session::{Density, Drawing, GraphView, OpenGraph};

/// So many more labels may be pushed off their arrows for the sake of actions.
const CROWDING: usize = 1;

/// The open level's drawing for a canvas of this size. `draw` is told whether actions show.
pub(super) fn drawing(
    view: &mut GraphView,
    graph: &OpenGraph,
    room: Vec2,
    draw: impl Fn(&mut GraphView, bool) -> Arc<Drawing>,
) -> Arc<Drawing> {
    let known = view.densities.get(&view.level).copied();
    let mut density = known.unwrap_or_else(|| measure(view, graph, &draw));
    // Once the user works in the graph, boxes no longer change their size by themselves.
    if let Density::Measured { size, shows_actions } = &mut density
        && (known.is_none() || !view.viewport().is_steered())
    {
        if *shows_actions && view.chosen_actions.is_none() {
            *size = draw(view, true).diagram.size();
        }
        *shows_actions = Viewport::shows_lines(*size, room);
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
) -> Density {
    let mut drawn = graph.inner_states().filter(|(path, _)| graph.shows(path));
    if drawn.nth(Diagram::MOST_TO_FIT).is_some() {
        return Density::TooLarge;
    }
    let (compact, full) = (draw(view, false), draw(view, true));
    if full.diagram.displaced_labels() > compact.diagram.displaced_labels() + CROWDING {
        return Density::Crowded;
    }
    Density::Measured { size: full.diagram.size(), shows_actions: true }
}
