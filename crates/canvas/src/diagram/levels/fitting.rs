//! Fits a small graph to a screen as a whole. From the inside out, each level that has no positions
//! offers a few forms, and the level around it picks among those.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Pos2, Rect, Vec2, vec2};

use super::{FRAME_PADDING, Graph, Level, Levels};
use crate::diagram::arrangement::{Arrangement, Block, Blocks, FORMS};
use crate::diagram::search::{Form, Goal, Search};
use crate::geometry::{GRID, union};
use crate::{NodeId, Shape};

/// A larger graph fits no screen anyway, and is laid out in columns, which is much quicker.
pub(crate) const MOST_NODES: usize = 120;
const MOST_BOXES: usize = 30;
const MOST_LINKS: usize = 60;
const SCREEN: Goal = Goal { aspect: 1.6, width: 660.0 };
const ASPECTS: [f32; FORMS] = [0.6, 1.2, 2.2, 4.5];
/// The form of a frame in a level that is placed by hand.
const USUAL_FORM: usize = 2;

/// By frame, the boxes of each level that was fitted, and their arrangement.
pub(in crate::diagram) type Arrangements = HashMap<Option<NodeId>, Arc<(Vec<NodeId>, Arrangement)>>;

/// The forms that a level offers, and the nodes that these number.
struct Offer {
    members: Vec<usize>,
    forms: Vec<Form>,
}

pub(super) struct Fitting<'a> {
    levels: &'a mut Levels,
    graph: Graph<'a>,
    /// By frame, for the levels that wait for the one around them to pick.
    offers: HashMap<usize, Offer>,
}

impl<'a> Fitting<'a> {
    pub fn arrange_all(levels: &'a mut Levels, graph: Graph<'a>) {
        let frames = Vec::from_iter(levels.levels.keys().rev().copied());
        let mut fitting = Self { levels, graph, offers: HashMap::new() };
        for frame in frames {
            match (fitting.offer(frame), frame) {
                (Some(offer), Some(frame)) => _ = fitting.offers.insert(frame, offer),
                (offer, _) => fitting.arrange(frame, offer.as_ref().map(|it| (it, 0))),
            }
        }
    }

    /// Arranges a level, after those inside it that have waited.
    fn arrange(&mut self, frame: Option<usize>, picked: Option<(&Offer, usize)>) {
        let level = &self.levels.levels[&frame];
        for child in [&level.boxes[..], &level.regions].concat() {
            let Some(offer) = self.offers.remove(&child) else { continue };
            let form = picked.and_then(|(outer, form)| {
                let slot = outer.members.iter().position(|&member| member == child)?;
                Some(outer.forms[form].arrangement.forms[slot])
            });
            self.arrange(Some(child), Some((&offer, form.unwrap_or(USUAL_FORM))));
        }
        if let Some((Offer { members, forms }, form)) = picked {
            let kept = Arc::new((self.ids(members), forms[form].arrangement.clone()));
            self.levels.arrangements.insert(frame.map(|it| self.graph.nodes[it].id), kept);
        }
        let centers = self.centers(frame);
        self.levels.arrange(self.graph, frame, centers.as_deref());
    }

    fn ids(&self, nodes: &[usize]) -> Vec<NodeId> {
        nodes.iter().map(|&node| self.graph.nodes[node].id).collect()
    }

    /// The boxes of a level but for its notes, if it is small and none of them has a position.
    fn free_boxes(&self, level: &Level) -> Option<Vec<usize>> {
        let shape = |node: usize| self.graph.nodes[node].shape;
        let is_small = self.graph.nodes.len() <= MOST_NODES
            && level.boxes.len() <= MOST_BOXES
            && level.links.len() <= MOST_LINKS;
        let boxes = level.boxes.iter().copied().filter(|&node| shape(node) != Shape::Note);
        let is_free = |node: usize| self.levels.places[node].is_none() && !shape(node).is_card();
        let boxes = (is_small && level.regions.is_empty()).then(|| Vec::from_iter(boxes))?;
        (!boxes.is_empty() && boxes.iter().copied().all(is_free)).then_some(boxes)
    }

    fn known_arrangement(&self, frame: Option<usize>, members: &[usize]) -> Option<&Arrangement> {
        let known = self.levels.arrangements.get(&frame.map(|it| self.graph.nodes[it].id))?;
        (known.0 == self.ids(members)).then_some(&known.1)
    }

    /// Of the boxes of a level that has an arrangement, in their order, without the notes.
    fn centers(&self, frame: Option<usize>) -> Option<Vec<Pos2>> {
        let level = &self.levels.levels[&frame];
        let members = self.free_boxes(level)?;
        let rects = self.blocks(level, &members).rects(self.known_arrangement(frame, &members)?);
        Some(rects.iter().map(Rect::center).collect())
    }

    fn offer(&self, frame: Option<usize>) -> Option<Offer> {
        let level = &self.levels.levels[&frame];
        let goals = match frame {
            Some(_) => Vec::from(ASPECTS.map(|aspect| Goal { aspect, width: 0.0 })),
            None => vec![SCREEN],
        };
        if level.regions.iter().any(|region| self.offers.contains_key(region)) {
            let forms = goals.iter().filter_map(|&goal| self.side_by_side(&level.regions, goal));
            return Some(Offer { members: level.regions.clone(), forms: forms.collect() });
        }
        let members = self.free_boxes(level)?;
        if self.known_arrangement(frame, &members).is_some() {
            return None;
        }
        let node = |slot: usize| &self.graph.nodes[members[slot]];
        let start = (0..members.len())
            .min_by_key(|&slot| (node(slot).shape != Shape::Entry, !node(slot).is_initial))?;
        let choices = members.iter().map(|&member| self.flaws(member)).collect();
        let (level, all_nodes) = (&self.blocks(level, &members), self.graph.nodes.len());
        let search = Search { level, start, all_nodes, choices };
        Some(Offer { forms: search.best_forms(&goals), members })
    }

    /// Regions keep their order, so all that is to pick is their height.
    fn side_by_side(&self, regions: &[usize], goal: Goal) -> Option<Form> {
        let sizes = Vec::from_iter(regions.iter().map(|&region| self.sizes(region)));
        let flaws = |slot: usize, form: usize| self.flaws(regions[slot]).map_or(0.0, |it| it[form]);
        let within = |height: f32| {
            let (mut forms, mut rects, mut left) = (Vec::new(), Vec::new(), 0.0);
            for (slot, sizes) in sizes.iter().enumerate() {
                let form = (0..FORMS).filter(|&form| sizes[form].y <= height);
                let form = form.min_by_key(|&form| (sizes[form].x + flaws(slot, form)) as u32)?;
                forms.push(form);
                rects.push(Rect::from_min_size(Pos2::new(left, 0.0), sizes[form]));
                left += sizes[form].x;
            }
            let flaws = forms.iter().enumerate().map(|(slot, &form)| flaws(slot, form)).sum();
            let lines = vec![Vec::from_iter(0..regions.len())];
            let arrangement = Arrangement { lines, axis: 0, forms, slack: 0 };
            Some(Form { arrangement, bounds: union(rects.iter().copied())?, rects, flaws })
        };
        let cost = |form: &Form| goal.cost(form.bounds.size()) + form.flaws;
        let forms = sizes.iter().flatten().filter_map(|size| within(size.y));
        forms.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    fn flaws(&self, node: usize) -> Option<[f32; FORMS]> {
        self.offers.get(&node).map(|offer| std::array::from_fn(|form| offer.forms[form].flaws))
    }

    /// What a frame adds at the top left of what it holds, and at the bottom right.
    fn margins(&self, frame: usize) -> [Vec2; 2] {
        let level = &self.levels.levels[&Some(frame)];
        // A frame is rounded up to the grid, by half a step on average.
        let padding = Vec2::splat(if level.is_tiled() { 0.0 } else { FRAME_PADDING + GRID / 2.0 });
        [padding + vec2(0.0, self.graph.nesting.header_size(frame).y + level.headroom), padding]
    }

    fn sizes(&self, node: usize) -> [Vec2; FORMS] {
        let Some(offer) = self.offers.get(&node) else {
            return [self.levels.size(self.graph.nesting, node); FORMS];
        };
        let [before, after] = self.margins(node);
        let least = self.graph.nesting.header_size(node).max(self.levels.folded[node]);
        std::array::from_fn(|form| (before + offer.forms[form].bounds.size() + after).max(least))
    }

    /// Where the middle of a node is from the corner of a frame around it, in one of its forms.
    fn port(&self, frame: usize, form: usize, node: usize) -> Option<Vec2> {
        let nesting = self.graph.nesting;
        let child = nesting.outwards(node).find(|&it| nesting.parent(it) == Some(frame))?;
        let (rect, form) = match self.offers.get(&frame) {
            Some(Offer { members, forms }) => {
                let (slot, form) = (members.iter().position(|&it| it == child)?, &forms[form]);
                let origin = self.margins(frame)[0] - form.bounds.min.to_vec2();
                (form.rects[slot].translate(origin), form.arrangement.forms[slot])
            }
            None => {
                let origin = self.levels.origin(nesting, frame, Rect::ZERO);
                (self.levels.rects[child].translate(origin), 0)
            }
        };
        Some(rect.min.to_vec2() + self.port(child, form, node).unwrap_or(rect.size() / 2.0))
    }

    fn blocks(&self, level: &Level, members: &[usize]) -> Blocks {
        let block = |&node: &usize| Block {
            sizes: self.sizes(node),
            is_frame: self.graph.nesting.is_frame(node),
            loop_room: 0.0,
        };
        let slot = |node: usize| members.iter().position(|&member| member == node);
        let ports = |frame: usize, end: usize| {
            let ports: [_; FORMS] = std::array::from_fn(|form| self.port(frame, form, end));
            ports[0].map(|first| ports.map(|port| port.unwrap_or(first)))
        };
        let links = level.links.iter().filter_map(|&(link, from, to)| {
            let (link, to) = (&self.graph.links[link], to?);
            Some((link, [slot(from)?, slot(to)?], [ports(from, link.from), ports(to, link.to?)]))
        });
        Blocks::new(members.iter().map(block).collect(), links)
    }
}
