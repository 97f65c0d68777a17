//! Puts the mocks' names where they cover neither a mock nor one another.

use egui::text::LayoutJob;
use egui::{Pos2, Rect, Stroke, TextFormat, Ui, Vec2, vec2};

use super::objects::RADIUS;
use super::shapes::Canvas;
use crate::editor::theme::{self, colors};

/// In a denser crowd most names would find no room, and looking for it takes quadratic time.
const MOST_LABELS: usize = 150;

/// Among more than these, a name that finds no room beside its mock looks no further out.
const MOST_WITH_LEADERS: usize = 40;
const LEADER: f32 = 26.0;
const DOT_RADIUS: f32 = 3.0;

const SIDES: [Vec2; 8] = [
    Vec2::DOWN,
    Vec2::UP,
    Vec2::RIGHT,
    Vec2::LEFT,
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
    vec2(1.0, -1.0),
    vec2(-1.0, -1.0),
];

pub struct Label<'a> {
    pub text: &'a str,
    /// The states that its mock is in.
    pub states: &'a str,
    /// A minor one is faint, and may be covered by the others.
    pub is_minor: bool,
    /// Where its mock is on the screen, and which way that faces.
    pub center: Pos2,
    pub facing: Vec2,
}

impl Label<'_> {
    fn radius(&self) -> f32 {
        if self.is_minor { DOT_RADIUS } else { RADIUS }
    }

    fn body(&self) -> Rect {
        Rect::from_center_size(self.center, Vec2::splat(2.0 * self.radius()))
    }

    /// Its place on one side of its mock, at the end of a leader that may have no length.
    fn place(&self, side: Vec2, leader: f32, size: Vec2) -> Rect {
        let way = side.normalized();
        let past_the_nose = if !self.is_minor && way.dot(self.facing) > 0.7 { 6.0 } else { 0.0 };
        let corner = self.center + way * (self.radius() + 4.0 + past_the_nose + leader);
        Rect::from_center_size(corner + side * size / 2.0, size)
    }
}

/// What the labels so far have left free.
struct Room {
    view: Rect,
    taken: Vec<Rect>,
    /// The minor mocks, which a label that is not minor covers as its last resort.
    dots: Vec<Rect>,
}

impl Room {
    fn among(labels: &[Label], view: Rect) -> Self {
        let bodies = |is_minor| {
            labels.iter().filter(|it| it.is_minor == is_minor).map(Label::body).collect()
        };
        Self { view, taken: bodies(false), dots: bodies(true) }
    }

    fn take(&mut self, label: &Label, size: Vec2) -> Option<Rect> {
        let is_clear =
            |others: &[Rect], place: &Rect| !others.iter().any(|it| it.intersects(*place));
        let is_sparse = self.taken.len() + self.dots.len() <= 2 * MOST_WITH_LEADERS;
        let leaders =
            [0.0, LEADER].into_iter().take(if is_sparse && !label.is_minor { 2 } else { 1 });
        let mut free = leaders
            .flat_map(|leader| SIDES.map(|side| label.place(side, leader, size)))
            .filter(|place| self.view.contains_rect(*place) && is_clear(&self.taken, place));
        let best = free.clone().find(|place| is_clear(&self.dots, place));
        let place = best.or_else(|| free.next().filter(|_| !label.is_minor))?;
        self.taken.push(place.expand2(vec2(2.0, 0.0)));
        Some(place)
    }
}

/// Earlier labels get the better places. One that finds no room is left to its mock's tooltip.
pub fn paint(ui: &Ui, canvas: &Canvas, mut labels: Vec<Label>) {
    let colors = colors(ui);
    labels.retain(|label| canvas.camera.view.contains(label.center));
    let mut room = Room::among(&labels, canvas.camera.uncovered());
    labels.truncate(MOST_LABELS);
    for label in labels {
        let color = if label.is_minor { colors.faint } else { colors.text };
        let mut job = LayoutJob::simple_singleline(label.text.to_owned(), theme::small(), color);
        if !label.states.is_empty() {
            job.append(label.states, 5.0, TextFormat::simple(theme::small(), colors.passed));
        }
        let galley = canvas.painter.layout_job(job);
        let Some(place) = room.take(&label, galley.size() + vec2(6.0, 0.0)) else { continue };
        if place.distance_to_pos(label.center) > LEADER {
            let ends = [label.center, place.clamp(label.center)];
            canvas.painter.line_segment(ends, Stroke::new(1.0, colors.faint));
        }
        canvas.painter.rect_filled(place, 3.0, colors.canvas.gamma_multiply(0.9));
        canvas.painter.galley(place.min + vec2(3.0, 0.0), galley, colors.text);
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn four_actors_in_a_huddle_all_get_a_name_that_covers_nothing() {
        let spots = [(0.0, 0.0), (18.0, 0.0), (0.0, 18.0), (18.0, 18.0), (-20.0, 0.0), (9.0, 36.0)];
        let label = |(index, (x, y)): (usize, (f32, f32))| Label {
            text: "",
            states: "",
            is_minor: index >= 4,
            center: pos2(200.0 + x, 20.0 + y),
            facing: Vec2::UP,
        };
        let labels: Vec<_> = spots.into_iter().enumerate().map(label).collect();
        let view = Rect::from_min_size(Pos2::ZERO, vec2(400.0, 150.0));
        let mut room = Room::among(&labels, view);
        let mut covered: Vec<_> = labels.iter().map(Label::body).collect();
        for label in &labels[..4] {
            let place = room.take(label, vec2(110.0, 14.0)).unwrap();
            assert!(view.contains_rect(place) && !covered.iter().any(|it| it.intersects(place)));
            covered.push(place);
        }
    }
}
