//! Clicks and double-clicks.

use super::mode::Press;
use super::{Gestures, Target};
use crate::{Intent, NodeId, Selection, Shape};

/// A click that may become the first half of a double-click. egui's own count does not know
/// whether both halves hit the same thing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Click {
    press: Press,
    time: f64,
}

impl Gestures<'_> {
    pub(super) fn click(&mut self, press: Press) {
        if let Target::Fold(node) = press.target {
            self.intents.push(Intent::Fold(node));
        } else if press.adds() {
            self.toggle(press.target);
        } else if self.completes_double_click(press) {
            self.double_click(press);
        } else {
            self.intents.push(Intent::Select(press.target.alone()));
            if let Target::Handle(node) = press.target {
                self.viewport.start_connecting(node);
            }
        }
    }

    fn completes_double_click(&mut self, press: Press) -> bool {
        let ctx = &self.ground.ctx;
        let (time, limits) = (ctx.input(|it| it.time), ctx.options(|it| it.input_options));
        let is_double = self.viewport.last_click.is_some_and(|first| {
            first.press.target == press.target
                && first.press.screen.distance(press.screen) <= limits.max_click_dist
                && time - first.time <= limits.max_double_click_delay
        });
        self.viewport.last_click = (!is_double).then_some(Click { press, time });
        is_double
    }

    fn double_click(&mut self, press: Press) {
        if press.target.is_ground() {
            // The new node should appear under the pointer, so the camera must hold still.
            self.viewport.take_over();
            self.intents.push(Intent::Create { at: self.spot_at(press.screen) });
        } else if let Some(node) = press.target.node() {
            self.open_or_rename(node);
        }
    }

    fn open_or_rename(&mut self, node: NodeId) {
        match self.diagram.node_index(node).map(|index| self.diagram.nodes[index].shape) {
            Some(
                Shape::Parent | Shape::Frame | Shape::Region | Shape::Reference | Shape::Outside,
            ) => self.intents.push(Intent::Open(node)),
            Some(shape) if shape.is_renameable() => self.viewport.start_renaming(node),
            _ => {}
        }
    }

    fn toggle(&mut self, target: Target) {
        if !target.is_ground() {
            self.intents.push(Intent::Select(Selection {
                nodes: toggled(&self.selection.nodes, target.node()),
                edges: toggled(&self.selection.edges, target.edge()),
            }));
        }
    }
}

fn toggled<Id: Copy + PartialEq>(ids: &[Id], id: Option<Id>) -> Vec<Id> {
    let others = ids.iter().copied().filter(|&other| Some(other) != id);
    others.chain(id.filter(|id| !ids.contains(id))).collect()
}
