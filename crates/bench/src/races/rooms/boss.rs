//! The machines "Boss" and "Imp" of projects/boss.ron, and the same as a programmer would write them.

use gatewright_runtime::{Name, Object, Signal, Sort, Vector};

use super::Example;
use super::room::{OWNER as BOSS, PLAYER, Room, Strike, Thing};
use crate::races::Outcome;
use crate::races::draws::{draw, mix};
use crate::races::drivers::SEED;
use crate::races::harness::{Contender, Report, TICK_SECONDS, TICKS_A_SECOND};

const WEST_PILLAR: usize = 2;

#[derive(Clone, PartialEq)]
pub struct BossFight;

impl Example for BossFight {
    const TITLE: &str = "Boss and imps";
    const SECONDS: u16 = 36;
    const SORT: Sort = Sort::Machine;
    const ASSET: &str = "Boss";
    const NAMES: &[&str] = &["Player", "Boss", "West pillar", "East pillar"];

    type ByHand<const COUNTS: bool> = Boss;

    fn scene() -> Vec<Thing> {
        let at = |x, z| Thing::at(Vector::new(x, 0.0, z));
        vec![
            at(0.0, -8.0).with_health(500.0),
            at(0.0, 6.0).with_health(100.0),
            at(-8.0, 0.0),
            at(8.0, 0.0),
        ]
    }

    fn blow() -> Signal {
        Signal::new(Name::new("Heavy hit")).to(Object(BOSS as u64))
    }

    /// The player changes pillars every 12 s, and shoots at a pace that differs from room to room.
    /// Every fifth hit is heavy, and the 25th kills, after 28 to 35 s.
    fn move_player<const COUNTS: bool>(room: &mut Room<COUNTS>, tick: usize) {
        let random = |part, below: f32| (draw([room.number.into(), part]) * below) as usize;
        let (pace, lead, first_heavy) = (68 + random(0, 17.0), random(1, 1440.0), random(2, 5.0));
        let pillar = room.things[WEST_PILLAR + (tick + lead) / 720 % 2].body.position;
        room.things[PLAYER].body.walk(pillar, 6.0, 1.0, TICK_SECONDS);
        let hits = tick % pace == pace - 1;
        room.has_blow = hits && tick / pace % 5 == first_heavy;
        if hits {
            let health = &mut room.things[BOSS].health.value;
            *health = (*health - if room.has_blow { 8.0 } else { 3.0 }).max(0.0);
        }
    }
}

/// Three for each phase in the order of [`State`], then the others, and last the imp's.
pub const STATES: [&str; 14] = [
    "Fight/Phase 1/Approach",
    "Fight/Phase 1/Attack",
    "Fight/Phase 1/Recover",
    "Fight/Phase 2/Approach",
    "Fight/Phase 2/Attack",
    "Fight/Phase 2/Recover",
    "Fight/Phase 3/Approach",
    "Fight/Phase 3/Attack",
    "Fight/Phase 3/Recover",
    "Fight/Intro 2",
    "Fight/Intro 3",
    "Stagger",
    "Dead",
    "Harry",
];

const SWIPE: Strike = Strike { damage: 5.0, wind_up: 0.5, reach: 3.0 };
const SLAM: Strike = Strike { damage: 20.0, wind_up: 1.0, reach: 5.0 };
const SCRATCH: Strike = Strike { damage: 1.0, wind_up: 1.0, reach: 2.0 };

/// For each phase.
const SPEEDS: [f32; 3] = [2.0, 3.0, 4.0];
const RECOVERY_TICKS: [u16; 3] = [90, 60, 30];
const SLAM_SITES: [u64; 3] = [slam_site(STATES[1]), slam_site(STATES[4]), slam_site(STATES[7])];

/// The option Slam has no key, so it draws by its machine, its state and its position: among the
/// running actions (7), two levels deep, in the first action, the second option.
const fn slam_site(state: &str) -> u64 {
    let position = mix(mix(mix(mix(mix(0, 7), 0), 2), 0), 1);
    mix(Name::new("Boss").bits(), mix(Name::new(state).bits(), position))
}

/// Whether a boss slams in this attack of the phase, if it may. Swipe weighs 3, and Slam 1.
pub fn draws_slam(room: u32, phase: usize, attack: u16) -> bool {
    draw([SEED, room.into(), SLAM_SITES[phase], attack.into(), 0]) < 0.25
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Approach,
    Attack,
    Recover,
    Intro,
    Stagger,
    Dead,
}

#[derive(Default)]
pub struct Boss {
    state: State,
    /// From 0. An intro belongs to the phase that follows it.
    phase: u8,
    is_slamming: bool,
    /// In the present state.
    ticks: u16,
    slam_cooldown: u16,
    attacks: [u16; 3],
    slams: u16,
    logs: u16,
    imps: Vec<Imp>,
}

impl<const COUNTS: bool> Contender<Room<COUNTS>> for Boss {
    fn tick(&mut self, room: &mut Room<COUNTS>) -> Outcome<()> {
        // Imps act from the tick after their summoning, and hear of the death a tick late.
        let (imps, was_dead) = (self.imps.len(), self.state == State::Dead);
        if !was_dead {
            let is_finished = self.act(room);
            self.decide(is_finished, room);
        }
        for imp in &mut self.imps[..imps] {
            imp.harry(room);
        }
        if was_dead {
            self.imps.drain(..).for_each(|imp| room.remove(imp.object.into()));
        }
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        let phase = usize::from(self.phase);
        let own = match self.state {
            State::Intro => 8 + phase,
            State::Stagger | State::Dead => 7 + self.state as usize,
            state => 3 * phase + state as usize,
        };
        let imps = self.imps.iter().map(|_| "Harry");
        Report { states: [STATES[own]].into_iter().chain(imps).collect(), logs: self.logs.into() }
    }
}

impl Boss {
    /// Returns whether the state has finished.
    #[inline]
    fn act<const COUNTS: bool>(&mut self, room: &mut Room<COUNTS>) -> bool {
        self.ticks += 1;
        self.slam_cooldown = self.slam_cooldown.saturating_sub(1);
        let (phase, is_first) = (usize::from(self.phase), self.ticks == 1);
        match self.state {
            State::Approach => {
                let player = room.position(PLAYER);
                room.things[BOSS].body.walk(player, SPEEDS[phase], 2.0, TICK_SECONDS)
            }
            State::Attack => {
                if is_first {
                    self.choose_attack(room.number);
                }
                room.strike(
                    BOSS,
                    if self.is_slamming { SLAM } else { SWIPE },
                    TICK_SECONDS,
                    is_first,
                )
            }
            State::Recover => self.ticks >= RECOVERY_TICKS[phase],
            State::Intro => {
                if is_first && phase == 2 {
                    self.summon(room);
                }
                self.ticks >= 2 * TICKS_A_SECOND
            }
            State::Stagger => self.ticks >= TICKS_A_SECOND,
            State::Dead => false,
        }
    }

    fn choose_attack(&mut self, room: u32) {
        let phase = usize::from(self.phase);
        self.is_slamming = self.slam_cooldown == 0 && draws_slam(room, phase, self.attacks[phase]);
        self.attacks[phase] += 1;
        self.logs += 1;
        if self.is_slamming {
            self.slam_cooldown = 6 * TICKS_A_SECOND;
            self.slams += 1;
        }
    }

    fn summon<const COUNTS: bool>(&mut self, room: &mut Room<COUNTS>) {
        for x in [-6.0, 6.0] {
            let object = room.spawn(room.position(BOSS) + Vector::new(x, 0.0, -6.0)) as u8;
            self.imps.push(Imp { object, is_striking: false });
        }
    }

    #[inline]
    fn decide<const COUNTS: bool>(&mut self, is_finished: bool, room: &mut Room<COUNTS>) {
        if room.is_dead(BOSS) {
            self.logs += 1;
            return self.enter(State::Dead, room);
        }
        if !self.staggers(room) {
            self.go_on(is_finished, room);
        }
        // A heavy hit also counts on the very tick on which a roar or a stagger ends.
        if self.staggers(room) {
            self.enter(State::Stagger, room);
        }
    }

    #[inline]
    fn staggers<const COUNTS: bool>(&self, room: &Room<COUNTS>) -> bool {
        room.has_blow && self.state != State::Stagger && !room.thing(BOSS).is_roaring
    }

    #[inline]
    fn go_on<const COUNTS: bool>(&mut self, is_finished: bool, room: &mut Room<COUNTS>) {
        let is_fighting = matches!(self.state, State::Approach | State::Attack | State::Recover);
        if is_fighting && self.has_lost_phase(room) {
            self.phase += 1;
            self.logs += 1;
            self.enter(State::Intro, room);
        } else if is_finished {
            let next = match self.state {
                State::Approach => State::Attack,
                State::Attack => State::Recover,
                _ => State::Approach,
            };
            self.enter(next, room);
        }
    }

    #[inline]
    fn has_lost_phase<const COUNTS: bool>(&self, room: &Room<COUNTS>) -> bool {
        let health = || &room.thing(BOSS).health;
        [0.66, 0.33].get(usize::from(self.phase)).is_some_and(|&share| {
            let min = health().min;
            (health().value - min) / (health().max - min) <= share
        })
    }

    fn enter<const COUNTS: bool>(&mut self, state: State, room: &mut Room<COUNTS>) {
        (self.state, self.ticks) = (state, 0);
        room.things[BOSS].is_roaring = state == State::Intro;
    }
}

struct Imp {
    object: u8,
    is_striking: bool,
}

impl Imp {
    #[inline]
    fn harry<const COUNTS: bool>(&mut self, room: &mut Room<COUNTS>) {
        let me = usize::from(self.object);
        self.is_striking = if self.is_striking {
            !room.strike(me, SCRATCH, TICK_SECONDS, false)
        } else {
            let player = room.position(PLAYER);
            room.things[me].body.walk(player, 2.0, 1.5, TICK_SECONDS)
                && !room.strike(me, SCRATCH, 0.0, true)
        };
    }
}
