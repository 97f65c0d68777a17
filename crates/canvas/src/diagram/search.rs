//! Looks for the arrangement of a level that fills a shape best and has the clearest arrows.
//!
//! It is simulated annealing with a fixed seed, so a level always comes out the same.

use std::collections::VecDeque;

use egui::{Rect, Vec2, vec2};
use fastrand::Rng;

use super::arrangement::{Arrangement, Blocks, FORMS, Tie};
use crate::geometry::{Segment, clipped, intersect};

// Costs are in points of width, and each is for one arrow or one pair.
const SIZE_COST: f32 = 1.5;
const GIRTH_COST: f32 = 0.1;
/// About what a window of 1280 by 720 shows at the least zoom at which text can be read.
const MOST_READABLE: Vec2 = vec2(1020.0, 860.0);
const OVERFLOW_COST: f32 = 2.5;
const LENGTH_COST: f32 = 0.15;
const HIDDEN_COST: f32 = 220.0;
const CROSSING_COST: f32 = 70.0;
const CLASH_COST: f32 = 240.0;
/// For an arrow that passes under a label.
const STRIKE_COST: f32 = 60.0;
const SLANT_COST: f32 = 12.0;
/// For an arrow that points left or up. Half of it is for one that points down.
const BACKWARD_COST: f32 = 10.0;
/// For each point between the first state and the top left corner.
const START_COST: f32 = 0.15;
/// For each further form among the frames of a level, so that like frames look alike.
const VARIETY_COST: f32 = 25.0;
const BOX_CLEARANCE: f32 = 8.0;
const LABEL_CLEARANCE: Vec2 = vec2(5.0, 2.0);
/// The labels of two upright arrows stand out to either side of them.
const UPRIGHT_WIDENING: f32 = 1.7;
const MOST_SLACK: u8 = 4;
/// How much of a screen a level may fill for the sake of wider gaps. Its actions need the rest.
const LOOSE_SHARE: f32 = 0.6;
const FIRST_HEAT: f32 = 120.0;
const LAST_HEAT: f32 = 3.0;
/// The steps of a run are this many times the square of the number of boxes.
const EFFORT: usize = 32;
/// The most steps of one run for each level, all together.
const MOST_STEPS: usize = 6000;

/// What a level should fit into.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// Its width by its height.
    pub aspect: f32,
    /// Nothing is gained by being narrower than this.
    pub width: f32,
}

impl Goal {
    fn width_for(self, size: Vec2) -> f32 {
        size.x.max(size.y * self.aspect)
    }

    pub fn cost(self, size: Vec2) -> f32 {
        let width = self.width_for(size).max(self.width);
        let overflow = (size - MOST_READABLE).max_elem().max(0.0);
        SIZE_COST * width / self.aspect.sqrt()
            + GIRTH_COST * (size.x + size.y)
            + OVERFLOW_COST * overflow
    }
}

/// One way to arrange a level.
#[derive(Clone)]
pub(super) struct Form {
    pub arrangement: Arrangement,
    pub rects: Vec<Rect>,
    /// Around the boxes and labels.
    pub bounds: Rect,
    /// What its arrows cost, and those in its frames.
    pub flaws: f32,
}

pub(super) struct Search<'a> {
    pub level: &'a Blocks,
    /// The box at which reading starts.
    pub start: usize,
    /// The nodes of the whole graph, which share the time.
    pub all_nodes: usize,
    /// By box, the flaws of each of its forms, if it has a choice.
    pub choices: Vec<Option<[f32; FORMS]>>,
}

impl Search<'_> {
    /// The best form for each goal. What one run comes upon may serve another goal too.
    pub fn best_forms(&self, goals: &[Goal]) -> Vec<Form> {
        let cost = |goal: Goal, form: &Form| goal.cost(form.bounds.size()) + form.flaws;
        let count = self.choices.len();
        // A lone goal gets the time that several would take, in runs from different starts.
        let runs = goals.iter().cycle().take(FORMS);
        let steps = (EFFORT * count * count).min(MOST_STEPS * count / self.all_nodes);
        let first = |run| self.judged(self.snake(run), goals[0], f32::INFINITY);
        let mut best = Vec::from_iter(goals.iter().filter_map(|_| first(0)));
        for (run, &goal) in runs.enumerate() {
            let (mut rng, Some(mut now)) = (Rng::with_seed(run as u64), first(run)) else {
                continue;
            };
            for step in 0..steps {
                let heat = FIRST_HEAT * (LAST_HEAT / FIRST_HEAT).powf(step as f32 / steps as f32);
                let most = cost(goal, &now) - heat * rng.f32().ln();
                let changed = self.changed(now.arrangement.clone(), &mut rng);
                now = self.judged(changed, goal, most).unwrap_or(now);
                for (&goal, best) in goals.iter().zip(&mut best) {
                    if cost(goal, &now) < cost(goal, best) {
                        *best = now.clone();
                    }
                }
            }
        }
        best.into_iter().zip(goals).map(|(form, &goal)| self.loosened(form, goal)).collect()
    }

    /// A level that has room to spare gets wider gaps, in which there is room to draw.
    fn loosened(&self, mut form: Form, goal: Goal) -> Form {
        let is_small = |form: &Form| goal.width_for(form.bounds.size()) <= LOOSE_SHARE * goal.width;
        while form.arrangement.slack < MOST_SLACK {
            let mut wider = form.arrangement.clone();
            wider.slack += 1;
            let Some(wider) = self.judged(wider, goal, f32::INFINITY).filter(is_small) else {
                break;
            };
            form = wider;
        }
        form
    }

    /// The boxes as they are reached from the start, in lines that run back and forth.
    fn snake(&self, run: usize) -> Arrangement {
        let count = self.choices.len();
        let (mut order, mut queue) = (Vec::new(), VecDeque::from([self.start]));
        while let Some(block) =
            queue.pop_front().or_else(|| (0..count).find(|it| !order.contains(it)))
        {
            if !order.contains(&block) {
                order.push(block);
                let ties = self.level.ties.iter().filter(|tie| tie.ends.contains(&block));
                queue.extend(ties.flat_map(|tie| tie.ends));
            }
        }
        let mut lines = Vec::from_iter(order.chunks(count.isqrt().max(2)).map(<[_]>::to_vec));
        lines.iter_mut().skip(1).step_by(2).for_each(|line| line.reverse());
        Arrangement { lines, axis: (run + 1) % 2, forms: vec![run; count], slack: 0 }
    }

    /// After one small change, picked at random.
    fn changed(&self, mut it: Arrangement, rng: &mut Rng) -> Arrangement {
        let pick = |rng: &mut Rng| {
            let line = rng.usize(..it.lines.len());
            (line, rng.usize(..it.lines[line].len()))
        };
        let ((line, place), (other_line, other_place)) = (pick(rng), pick(rng));
        let (block, other) = (it.lines[line][place], it.lines[other_line][other_place]);
        match rng.u8(..20) {
            0 => it.axis = 1 - it.axis,
            1 => it.slack = rng.u8(..=MOST_SLACK),
            2 => it.lines[line].reverse(),
            3 => it.lines.swap(line, other_line),
            4 if self.choices.iter().any(Option::is_some) => it.forms.fill(rng.usize(..FORMS)),
            5..8 if self.choices[block].is_some() => it.forms[block] = rng.usize(..FORMS),
            8 | 9 => {
                it.lines[line].remove(place);
                it.lines.insert(other_line + rng.usize(..2), vec![block]);
            }
            10..15 => (it.lines[line][place], it.lines[other_line][other_place]) = (other, block),
            _ => {
                it.lines[line].remove(place);
                let target = &mut it.lines[other_line];
                target.insert(rng.usize(..=target.len()), block);
            }
        }
        it.lines.retain(|line| !line.is_empty());
        it
    }

    /// Gives up as soon as it costs more than `most`, which most changes do.
    fn judged(&self, arrangement: Arrangement, goal: Goal, most: f32) -> Option<Form> {
        let rects = self.level.rects(&arrangement);
        let mut bounds = Rect::NOTHING;
        for (rect, block) in rects.iter().zip(&self.level.blocks) {
            bounds = bounds.union(rect.expand2(Vec2::Y * block.loop_room));
        }
        let mut flaws = self.cost_of_forms(&arrangement.forms)
            + START_COST * (rects[self.start].min - bounds.min).length();
        let mut drawn: Vec<Stroke> = Vec::with_capacity(self.level.ties.len());
        for tie in &self.level.ties {
            if goal.cost(bounds.size()) + flaws > most {
                return None;
            }
            let aims = self.level.aims(tie, &rects, &arrangement.forms);
            let stroke = Stroke::new(aims, tie, &rects);
            flaws += cost_of_way(aims[1] - aims[0], tie.is_one_way) + stroke.cost(&rects, &drawn);
            bounds = bounds.union(stroke.label);
            drawn.push(stroke);
        }
        (goal.cost(bounds.size()) + flaws <= most).then_some(Form {
            arrangement,
            rects,
            bounds,
            flaws,
        })
    }

    fn cost_of_forms(&self, forms: &[usize]) -> f32 {
        let (mut cost, mut taken) = (0.0, 0_u32);
        for (flaws, &form) in self.choices.iter().zip(forms) {
            if let Some(flaws) = flaws {
                (cost, taken) = (cost + flaws[form], taken | 1 << form);
            }
        }
        cost + VARIETY_COST * taken.count_ones().saturating_sub(1) as f32
    }
}

fn cost_of_way(way: Vec2, is_one_way: bool) -> f32 {
    let slant = if way.abs().min_elem() > 1.0 { SLANT_COST } else { 0.0 };
    let backward = match (way.x.abs() > way.y.abs(), is_one_way) {
        (true, true) if way.x < 0.0 => BACKWARD_COST,
        (false, true) if way.y < 0.0 => BACKWARD_COST,
        (true, _) => 0.0,
        (false, _) => BACKWARD_COST / 2.0,
    };
    LENGTH_COST * way.length() + slant + backward
}

/// A tie as a straight line from border to border, with its labels in the middle.
struct Stroke {
    ends: [usize; 2],
    line: Segment,
    span: Rect,
    label: Rect,
}

impl Stroke {
    fn new(aims: Segment, &Tie { ends, mut labels, is_one_way, .. }: &Tie, rects: &[Rect]) -> Self {
        let border =
            |end: usize| clipped(aims, rects[ends[end]]).map_or(aims[end], |it| it[1 - end]);
        let line = [border(0), border(1)];
        let span = Rect::from_two_pos(line[0], line[1]);
        if !is_one_way && span.height() > span.width() {
            labels.x *= UPRIGHT_WIDENING;
        }
        let label = Rect::from_center_size(span.center(), labels).expand2(LABEL_CLEARANCE);
        Self { ends, line, span, label }
    }

    fn crosses(&self, rect: Rect) -> bool {
        self.span.intersects(rect) && clipped(self.line, rect).is_some()
    }

    fn cost(&self, boxes: &[Rect], others: &[Self]) -> f32 {
        let mut cost = 0.0;
        for (block, &rect) in boxes.iter().enumerate() {
            if !self.ends.contains(&block) && self.crosses(rect.expand(BOX_CLEARANCE)) {
                cost += HIDDEN_COST;
            } else if self.label.intersects(rect) {
                cost += CLASH_COST;
            }
        }
        for other in others {
            if self.label.intersects(other.label) {
                cost += CLASH_COST;
            } else if self.crosses(other.label) || other.crosses(self.label) {
                cost += STRIKE_COST;
            }
            if self.span.intersects(other.span) && intersect(self.line, other.line) {
                cost += CROSSING_COST;
            }
        }
        cost
    }
}
