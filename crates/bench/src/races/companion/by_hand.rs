//! The companions and orcs as a programmer would write them.

use gatewright_runtime::{Name, Vector};

use super::field::{Field, Fighter, Role, Side, role};
use crate::races::Outcome;
use crate::races::body::at_most;
use crate::races::draws::{draw, mix};
use crate::races::drivers::SEED;
use crate::races::harness::{Contender, Report, TICK_SECONDS, TICKS_A_SECOND};

pub const STATES: [&str; 14] = [
    "Movement/Engage/Fight/Approach",
    "Movement/Engage/Fight/Strike",
    "Movement/Engage/Fight/Won",
    "Movement/Engage/Look",
    "Movement/Drink",
    "Movement/Flee",
    "Weapon/Ready",
    "Weapon/Fire",
    "Weapon/Reload",
    "Fight/Approach",
    "Fight/Strike",
    "Fight/Won",
    "Look",
    "Roam",
];

const MARGIN: f32 = 0.15;
const BOLTS: u8 = 2;
const BOLT_DAMAGE: f32 = 5.0;

/// Wander has no key, so it draws by its machine, its state and its position: among the running
/// actions (7), one level deep, the first action. The 2 stands for a random number.
const WANDER_SITE: u64 = {
    let position = mix(mix(mix(mix(0, 7), 0), 1), 0);
    mix(mix(Name::new("Orc").bits(), mix(Name::new("Roam").bits(), position)), 2)
};

/// Counts a tick off, and returns whether that was the last.
#[inline]
fn count_down(ticks: &mut u16) -> bool {
    *ticks -= 1;
    *ticks == 0
}

/// Of those with the lowest score, the first.
#[inline]
fn lowest(slots: impl Iterator<Item = usize>, score: impl Fn(usize) -> f32) -> Option<usize> {
    slots.map(|slot| (slot, score(slot))).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

#[derive(Clone, Copy)]
struct Hit {
    foe: usize,
    damage: f32,
}

/// Lands a hit as the damageable Mortal does, and returns whether the foe has fallen.
#[inline]
fn kills<const COUNTS: bool>(field: &mut Field<COUNTS>, Hit { foe, damage }: Hit) -> bool {
    let Fighter { health, exists, .. } = &mut field.fighters[foe];
    if health.is_enabled && !health.is_immune {
        health.value = (health.value - damage).max(health.min);
        *exists = health.value > health.min;
    }
    !*exists
}

#[derive(Clone, Copy)]
enum Melee {
    Approach,
    Strike(u16),
    Won,
}

impl Melee {
    /// Returns the damage of a blow that lands now.
    #[inline]
    fn act<const COUNTS: bool>(
        &mut self,
        field: &mut Field<COUNTS>,
        own: usize,
        foe: usize,
        role: &Role,
    ) -> f32 {
        match self {
            Self::Approach => {
                let to = field.position(foe);
                field.fighters[own].body.walk(to, 2.0, role.reach - 0.5, TICK_SECONDS);
            }
            Self::Strike(ticks) => {
                if count_down(ticks) {
                    *ticks = TICKS_A_SECOND;
                    return role.damage;
                }
            }
            Self::Won => {}
        }
        0.0
    }

    /// `distance` is that to the foe, unless that is gone.
    #[inline]
    fn decide(&mut self, distance: Option<f32>, reach: f32) {
        *self = match (*self, distance) {
            (_, None) => Self::Won,
            (Self::Approach, Some(it)) if !at_most(reach, it) => Self::Strike(TICKS_A_SECOND),
            (Self::Strike(_), Some(it)) if !at_most(it, reach) => Self::Approach,
            (same, _) => same,
        };
    }

    fn index(self) -> usize {
        match self {
            Self::Approach => 0,
            Self::Strike(_) => 1,
            Self::Won => 2,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Fight,
    Drink,
    Flee,
}

#[derive(Clone, Copy)]
enum Movement {
    Look,
    Fight(Melee),
    Drink,
    Flee,
}

#[derive(Clone, Copy)]
enum Weapon {
    Ready,
    Fire(u16),
    Reload(u16),
}

#[derive(Clone, Copy)]
struct Companion {
    plan: Plan,
    /// Whether the plan is under way, so that another has to beat it by the margin.
    is_committed: bool,
    drinking: u16,
    movement: Movement,
    weapon: Weapon,
    foe: Option<usize>,
    bolts: u8,
    potions: u8,
}

impl Companion {
    fn new(role: &Role) -> Self {
        Self {
            plan: Plan::Fight,
            is_committed: false,
            drinking: 0,
            movement: Movement::Look,
            weapon: Weapon::Ready,
            foe: None,
            bolts: BOLTS,
            potions: role.potions,
        }
    }

    #[inline]
    fn tick<const COUNTS: bool>(&mut self, field: &mut Field<COUNTS>, own: usize) -> Option<Hit> {
        let role = role(own);
        self.think(field, own);
        self.foe = self.foe.filter(|foe| field.has(*foe));
        let mut damage = self.act(field, own, role);
        let distance = self.foe.map(|foe| field.position(own).distance(field.position(foe)));
        self.decide(distance, role.reach);
        if self.shoots(field, own, distance.is_some_and(|it| !at_most(it, role.reach))) {
            damage += BOLT_DAMAGE;
        }
        self.foe.map(|foe| Hit { foe, damage })
    }

    #[inline]
    fn think<const COUNTS: bool>(&mut self, field: &mut Field<COUNTS>, own: usize) {
        let need = 1.0 - field.fighter(own).health.value / 100.0;
        let remedy = if self.potions > 0 { Plan::Drink } else { Plan::Flee };
        let wants_remedy = match (self.is_committed, self.plan) {
            (false, _) => need > 0.5,
            (true, Plan::Fight) => need > 0.5 + MARGIN,
            (true, _) => need + MARGIN >= 0.5,
        };
        let plan = if wants_remedy { remedy } else { Plan::Fight };
        if !self.is_committed || plan != self.plan {
            (self.plan, self.is_committed, self.drinking) = (plan, true, TICKS_A_SECOND);
        }
        if plan == Plan::Drink && count_down(&mut self.drinking) {
            (self.potions, self.is_committed) = (self.potions - 1, false);
            let health = &mut field.fighters[own].health;
            if health.is_enabled {
                health.value = (health.value + 50.0).min(health.max);
            }
        }
    }

    /// Returns the damage of a blow that lands now.
    #[inline]
    fn act<const COUNTS: bool>(
        &mut self,
        field: &mut Field<COUNTS>,
        own: usize,
        role: &Role,
    ) -> f32 {
        match (&mut self.movement, self.foe) {
            (Movement::Look, _) => {
                let seen = field.nearby(own, Side::Enemy).filter(|it| field.is_clear(*it, own));
                self.foe = lowest(seen, |it| field.fighter(it).health.value);
            }
            (Movement::Fight(melee), Some(foe)) => return melee.act(field, own, foe, role),
            (Movement::Flee, Some(foe)) => flee(field, own, foe),
            _ => {}
        }
        0.0
    }

    #[inline]
    fn decide(&mut self, distance: Option<f32>, reach: f32) {
        match (&mut self.movement, self.plan) {
            (Movement::Drink, Plan::Drink) | (Movement::Flee, Plan::Flee) => {}
            (Movement::Drink | Movement::Flee, _) => self.movement = Movement::Look,
            (_, Plan::Drink) => self.movement = Movement::Drink,
            (_, Plan::Flee) => self.movement = Movement::Flee,
            (Movement::Look, _) if distance.is_none() => {}
            (Movement::Look, _) => self.movement = Movement::Fight(Melee::Approach),
            (Movement::Fight(Melee::Won), _) => self.movement = Movement::Look,
            (Movement::Fight(melee), _) => melee.decide(distance, reach),
        }
    }

    #[inline]
    fn shoots<const COUNTS: bool>(
        &mut self,
        field: &Field<COUNTS>,
        own: usize,
        is_far: bool,
    ) -> bool {
        match &mut self.weapon {
            Weapon::Ready if self.bolts == 0 => self.weapon = Weapon::Reload(2 * TICKS_A_SECOND),
            Weapon::Ready => {
                let may_shoot = is_far && !matches!(self.movement, Movement::Flee);
                if may_shoot && self.foe.is_some_and(|foe| field.is_clear(foe, own)) {
                    (self.weapon, self.bolts) = (Weapon::Fire(TICKS_A_SECOND / 2), self.bolts - 1);
                    return true;
                }
            }
            Weapon::Fire(ticks) => {
                if count_down(ticks) {
                    self.weapon = Weapon::Ready;
                }
            }
            Weapon::Reload(ticks) => {
                if count_down(ticks) {
                    (self.weapon, self.bolts) = (Weapon::Ready, BOLTS);
                }
            }
        }
        false
    }

    fn states(&self) -> [usize; 2] {
        let movement = match self.movement {
            Movement::Fight(melee) => melee.index(),
            Movement::Look => 3,
            Movement::Drink => 4,
            Movement::Flee => 5,
        };
        let weapon = match self.weapon {
            Weapon::Ready => 6,
            Weapon::Fire(_) => 7,
            Weapon::Reload(_) => 8,
        };
        [movement, weapon]
    }
}

/// Runs until the foe is 12 m away. One who stands right on the foe backs off.
fn flee<const COUNTS: bool>(field: &mut Field<COUNTS>, own: usize, foe: usize) {
    let body = field.fighter(own).body;
    let away = body.position - field.position(foe);
    let length = away.length();
    let way = if length > 0.0 { normalized(away) } else { -Vector::FORWARD.rotated(body.rotation) };
    let to = body.position + way * (12.0 - length).max(0.0);
    field.fighters[own].body.walk(to, 3.0, 0.0, TICK_SECONDS);
}

/// It rounds as formulas do, or the contenders would part ways.
fn normalized(way: Vector) -> Vector {
    let [x, y, z] = <[f32; 3]>::from(way).map(f64::from);
    let length = (x * x + y * y + z * z).sqrt();
    [x, y, z].map(|part| (part / length) as f32).into()
}

#[derive(Clone, Copy)]
enum OrcState {
    Look,
    Fight(Melee, usize),
    /// Without a point, it has yet to choose one.
    Roam(Option<Vector>),
    Pause(u16),
}

#[derive(Clone, Copy)]
struct Orc {
    state: OrcState,
    /// How often it has roamed, which its draws go by.
    strolls: u32,
}

impl Orc {
    const NEW: Self = Self { state: OrcState::Look, strolls: 0 };

    #[inline]
    fn tick<const COUNTS: bool>(&mut self, field: &mut Field<COUNTS>, own: usize) -> Option<Hit> {
        match &mut self.state {
            OrcState::Look => {
                let distance = |it| field.position(own).distance(field.position(it));
                self.state = lowest(field.nearby(own, Side::Ally), distance)
                    .map_or(OrcState::Roam(None), |foe| OrcState::Fight(Melee::Approach, foe));
            }
            OrcState::Fight(Melee::Won, _) => self.state = OrcState::Look,
            OrcState::Fight(melee, foe) if !field.has(*foe) => *melee = Melee::Won,
            OrcState::Fight(melee, foe) => {
                let role = role(own);
                let damage = melee.act(field, own, *foe, role);
                melee.decide(Some(field.position(own).distance(field.position(*foe))), role.reach);
                return Some(Hit { foe: *foe, damage });
            }
            OrcState::Roam(point) => {
                let to = *point.get_or_insert_with(|| stroll(field, own, &mut self.strolls));
                if field.fighters[own].body.walk(to, 1.5, 0.0, TICK_SECONDS) {
                    self.state = OrcState::Pause(TICKS_A_SECOND);
                }
            }
            OrcState::Pause(ticks) => {
                if count_down(ticks) {
                    self.state = OrcState::Look;
                }
            }
        }
        None
    }

    fn state(&self) -> usize {
        match self.state {
            OrcState::Fight(melee, _) => 9 + melee.index(),
            OrcState::Look => 12,
            OrcState::Roam(_) | OrcState::Pause(_) => 13,
        }
    }
}

/// A random point within 2 m.
fn stroll<const COUNTS: bool>(field: &Field<COUNTS>, own: usize, strolls: &mut u32) -> Vector {
    let (fighter, count) = (field.fighter(own), u64::from(*strolls));
    *strolls += 1;
    let [turn, share] =
        [1, 2].map(|it| draw([SEED, fighter.handle.0, mix(WANDER_SITE, it), count, 0]));
    let way = Vector::FORWARD.rotated(Vector::UP * (360.0 * turn));
    fighter.body.position + way * (2.0 * share.sqrt())
}

#[derive(Clone, Copy)]
enum Brain {
    Companion(Companion),
    Orc(Orc),
}

/// By slot. One that is gone has no brain.
pub struct Fighters(Vec<Option<Brain>>);

impl Fighters {
    pub fn new(count: usize) -> Self {
        Self(vec![None; count])
    }
}

impl<const COUNTS: bool> Contender<Field<COUNTS>> for Fighters {
    fn tick(&mut self, field: &mut Field<COUNTS>) -> Outcome<()> {
        for &slot in &field.arrivals {
            self.0[slot] = Some(match role(slot).side {
                Side::Ally => Brain::Companion(Companion::new(role(slot))),
                Side::Enemy => Brain::Orc(Orc::NEW),
            });
        }
        for slot in 0..self.0.len() {
            let hit = match &mut self.0[slot] {
                Some(Brain::Companion(companion)) => companion.tick(field, slot),
                Some(Brain::Orc(orc)) => orc.tick(field, slot),
                None => None,
            };
            if let Some(hit) = hit.filter(|it| it.damage > 0.0)
                && kills(field, hit)
            {
                self.0[hit.foe] = None;
            }
        }
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        let mut states = Vec::new();
        for brain in &self.0 {
            match brain {
                Some(Brain::Companion(it)) => states.extend(it.states().map(|it| STATES[it])),
                Some(Brain::Orc(it)) => states.push(STATES[it.state()]),
                None => {}
            }
        }
        Report { states, logs: 0 }
    }
}
