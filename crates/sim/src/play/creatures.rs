//! What takes time in a mock creature: modes that end, forces, falls and turns towards a hit.

use std::time::Duration;

use gatewright_catalog::Literal;
use gatewright_model::damage::Curve;
use gatewright_runtime::{Name, Object, Progress, ValueRef, Vector};

use super::in_order::InOrder;
use super::motion::{with_yaw, wrapped};
use crate::host::MockHost;

/// In metres a second squared.
const GRAVITY: f32 = 9.81;

/// The speed below which a drag stops a creature, in metres a second.
const CRAWL: f32 = 0.01;

/// The share of a tick by which summed floats may fall short of a time that is over.
const SLACK: f32 = 0.01;

/// The turns towards a hit that are under way. All else is kept in the mocks.
#[derive(Clone, Debug, Default)]
pub(super) struct Creatures(InOrder<Object, Alignment>);

#[derive(Clone, Copy, Debug)]
struct Alignment {
    object: Object,
    from: f32,
    /// In degrees, the shorter way round.
    turn: f32,
    seconds: f32,
    elapsed: f32,
    curve: Curve,
    /// How far ahead the pivot lies.
    offset: f32,
}

impl Creatures {
    pub fn move_on(&mut self, host: &mut MockHost, time: Duration) {
        let seconds = time.as_secs_f32();
        let is_moved = |it: &Object| seconds > 0.0 && host.is_creature(*it) && host.is_live(*it);
        for object in host.objects().filter(is_moved).collect::<Vec<_>>() {
            let mut creature = Creature { host, object, seconds };
            creature.play_mode();
            creature.drift();
            creature.leave_state();
        }
        self.0.retain(|it| it.go_on(host, seconds));
    }

    /// Starts a turn to face along a direction, in place of any earlier one.
    pub fn align(
        &mut self,
        host: &mut MockHost,
        object: Object,
        way: Vector,
        seconds: f32,
        curve: Name,
        offset: f32,
    ) -> Progress {
        let Some((_, mock)) = host.mock(object).filter(|_| way.x != 0.0 || way.z != 0.0) else {
            return Progress::Refused;
        };
        let from = mock.rotation.yaw();
        let turn =
            wrapped(libm::atan2(way.x.into(), way.z.into()).to_degrees() - f64::from(from)) as f32;
        let curve =
            Curve::ALL.into_iter().find(|it| Name::new(it.label()) == curve).unwrap_or_default();
        let mut alignment = Alignment { object, from, turn, seconds, elapsed: 0.0, curve, offset };
        self.0.remove(&object);
        if seconds > 0.0 || alignment.go_on(host, 0.0) {
            self.0.push(object, alignment);
        }
        Progress::Done
    }
}

impl Alignment {
    /// Returns whether some of the turn is left.
    fn go_on(&mut self, host: &mut MockHost, seconds: f32) -> bool {
        let Some((_, mock)) = host.mock(self.object) else { return false };
        self.elapsed += seconds;
        let goes_on = self.elapsed + seconds * SLACK < self.seconds;
        let share = if goes_on { eased(self.curve, self.elapsed / self.seconds) } else { 1.0 };
        let yaw = wrapped(f64::from(self.from + self.turn * share)) as f32;
        let to_pivot = |yaw: f32| (Vector::FORWARD * self.offset).rotated(Vector::UP * yaw);
        let position = mock.position + (to_pivot(mock.rotation.yaw()) - to_pivot(yaw));
        host.place(self.object, position, with_yaw(mock.rotation, yaw)).is_ok() && goes_on
    }
}

fn eased(curve: Curve, share: f32) -> f32 {
    match curve {
        Curve::Linear => share,
        Curve::EaseIn => share * share,
        Curve::EaseOut => share * (2.0 - share),
        Curve::EaseInOut => share * share * (3.0 - 2.0 * share),
    }
}

/// One Animal, for the length of one tick.
struct Creature<'a> {
    host: &'a mut MockHost,
    object: Object,
    seconds: f32,
}

impl Creature<'_> {
    fn play_mode(&mut self) {
        if !matches!(self.get("Animal.mode"), Some(ValueRef::Name(it)) if it != Name::NONE) {
            return;
        }
        if self.is_named("Animal.mode_status", "Charged") {
            self.set(
                "Animal.mode_charge",
                Literal::Float(self.float("Animal.mode_charge") + self.seconds),
            );
        }
        let left = self.float("Animal.mode_time_left");
        if left > self.seconds * (1.0 + SLACK) {
            self.set("Animal.mode_time_left", Literal::Float(left - self.seconds));
        } else if left > 0.0 {
            self.set("Animal.mode", "".into());
            self.set("Animal.mode_time_left", Literal::Float(0.0));
            self.set("Animal.mode_power", Literal::Float(0.0));
        }
    }

    /// A state that has allowed an exit gives way to Idle or Fall.
    fn leave_state(&mut self) {
        if !self.is("Animal.can_exit") {
            return;
        }
        self.set("Animal.can_exit", Literal::Bool(false));
        let next = if self.is("Animal.grounded") { "Idle" } else { "Fall" };
        let keys = [ValueRef::Name(Name::new(next))];
        let is_enabled = (self.host.values_of(self.object, "Animal.state_enabled", &keys))
            .is_some_and(|it| *it == [ValueRef::Bool(true)]);
        if is_enabled && !self.is_named("Animal.state", next) {
            let animal =
                self.host.mock(self.object).and_then(|(_, it)| it.components.get("Animal"));
            let last = animal.and_then(|it| it.values.get("state")).cloned();
            self.set("Animal.last_state", last.unwrap_or_else(|| "Idle".into()));
            self.set("Animal.state", next.into());
        }
    }

    fn drift(&mut self) {
        let (force, before) = (self.vector("Animal.force"), self.vector("Animal.velocity"));
        let (is_pushed, is_launched) = (force != Vector::ZERO, self.is("Animal.launched"));
        let Some((_, mock)) = self.host.mock(self.object) else { return };
        if !is_pushed && !is_launched && before == Vector::ZERO {
            return;
        }
        let velocity =
            if is_pushed { self.pushed(before, force) } else { self.coasting(before, is_launched) };
        let (mut position, rotation) = (mock.position + velocity * self.seconds, mock.rotation);
        let ground = self.float("Animal.launch_height");
        self.set("Animal.velocity", Literal::Vector(velocity));
        if is_launched && position.y <= ground && velocity.y <= 0.0 {
            position.y = ground;
            if !is_pushed {
                self.land();
            }
        }
        // It stays where it is, rather than leave the range of a float.
        self.host.place(self.object, position, rotation).ok();
    }

    fn pushed(&self, velocity: Vector, force: Vector) -> Vector {
        let (acceleration, limit) =
            (self.float("Animal.force_acceleration"), self.float("Animal.force_limit"));
        let share = if acceleration > 0.0 { (acceleration * self.seconds).min(1.0) } else { 1.0 };
        let velocity = velocity + (force - velocity) * share;
        let speed = velocity.length();
        if limit > 0.0 && speed > limit { velocity * (limit / speed) } else { velocity }
    }

    /// The drag does not slow a fall.
    fn coasting(&self, velocity: Vector, is_launched: bool) -> Vector {
        let kept = (1.0 - self.float("Animal.force_drag") * self.seconds).clamp(0.0, 1.0);
        let dragged = velocity * kept;
        if is_launched {
            Vector { y: dragged.y.min(velocity.y) - GRAVITY * self.seconds, ..dragged }
        } else if dragged.length() < CRAWL {
            Vector::ZERO
        } else {
            dragged
        }
    }

    fn land(&mut self) {
        self.set("Animal.velocity", Literal::Vector(Vector::ZERO));
        self.set("Animal.launched", Literal::Bool(false));
        self.set("Animal.grounded", Literal::Bool(true));
        self.set("Animal.air_control", Literal::Bool(true));
    }

    fn get(&self, path: &str) -> Option<ValueRef<'_>> {
        self.host.value_of(self.object, path)
    }

    fn is(&self, path: &str) -> bool {
        self.get(path) == Some(ValueRef::Bool(true))
    }

    fn is_named(&self, path: &str, name: &str) -> bool {
        self.get(path) == Some(ValueRef::Name(Name::new(name)))
    }

    fn float(&self, path: &str) -> f32 {
        if let Some(ValueRef::Float(value)) = self.get(path) { value } else { 0.0 }
    }

    fn vector(&self, path: &str) -> Vector {
        if let Some(ValueRef::Vector(value)) = self.get(path) { value } else { Vector::ZERO }
    }

    /// A value that is not finite is dropped.
    fn set(&mut self, path: &str, value: Literal) {
        let catalog = self.host.catalog.clone();
        if let Some(member) = catalog.member(path) {
            self.host.store(self.object, member, &[], value).ok();
        }
    }
}
