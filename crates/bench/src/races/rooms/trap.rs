//! The sequence "Trap" and the machine "Skeleton" of projects/trap-room.ron, and the same as a
//! programmer would write them.

use gatewright_runtime::{Name, Signal, Sort, Vector};

use super::Example;
use super::room::{OWNER as ROOM, PLAYER, Room, Thing};
use crate::races::Outcome;
use crate::races::body::at_most;
use crate::races::draws::draw;
use crate::races::harness::{Contender, Report, TICK, TICK_SECONDS, TICKS_A_SECOND};

const DOORS: [usize; 2] = [2, 3];
const SPIKES: usize = 4;
const CRYPT: usize = 5;

const OPEN_DOORS: [Vector; 2] = [Vector::new(-9.0, 0.0, 6.0), Vector::new(9.0, 0.0, 6.0)];

#[derive(Clone, PartialEq)]
pub struct TrapRoom;

impl Example for TrapRoom {
    const TITLE: &str = "Trap and skeletons";
    const SECONDS: u16 = 20;
    const SORT: Sort = Sort::Sequence;
    const ASSET: &str = "Trap";
    const NAMES: &[&str] =
        &["Player", "Room", "West door", "East door", "Spikes", "Crypt", "Treasure"];

    type ByHand<const COUNTS: bool> = Trap;

    fn scene() -> Vec<Thing> {
        let at = |x, z| Thing::at(Vector::new(x, 0.0, z));
        vec![
            at(-18.0, 0.0).with_health(100.0),
            Thing { area: Vector::new(16.0, 4.0, 6.0), ..at(0.0, 0.0) },
            Thing::at(OPEN_DOORS[0]),
            Thing::at(OPEN_DOORS[1]),
            Thing { area: Vector::new(3.0, 2.0, 2.0), ..at(-6.5, 2.0) },
            at(5.0, 0.0),
            at(18.0, 0.0),
        ]
    }

    fn blow() -> Signal {
        Signal::new(Name::new("Swing"))
    }

    /// The player waits for up to 2 s, walks in, and swings once a second. In every fifth room that
    /// is on the spikes, which is fatal.
    fn move_player<const COUNTS: bool>(room: &mut Room<COUNTS>, tick: usize) {
        let delay = (draw([room.number.into()]) * 120.0) as usize;
        let Some(ticks) = tick.checked_sub(delay) else { return };
        let spikes = room.things[SPIKES].body.position;
        let stand = if room.number % 5 == 4 { spikes } else { Vector::new(-4.0, 0.0, 0.0) };
        let has_arrived = room.things[PLAYER].body.walk(stand, 4.0, 0.0, TICK_SECONDS);
        room.has_blow = has_arrived && ticks.is_multiple_of(TICKS_A_SECOND.into());
    }
}

/// The trap's in the order of [`Stage`], and then the skeleton's.
pub const STATES: [&str; 8] =
    ["Waiting", "Lock doors", "First wave", "Second wave", "Open doors", "Ended", "Hunt", "Dead"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Waiting,
    LockDoors,
    FirstWave,
    SecondWave,
    OpenDoors,
    Ended,
}

#[derive(Default)]
pub struct Trap {
    stage: Stage,
    /// In the present stage, which starts with tick 1.
    ticks: u16,
    /// Since the spikes went down.
    spike_ticks: u16,
    skeletons: Vec<Skeleton>,
}

impl<const COUNTS: bool> Contender<Room<COUNTS>> for Trap {
    fn tick(&mut self, room: &mut Room<COUNTS>) -> Outcome<()> {
        if self.stage == Stage::Waiting && room.is_inside(PLAYER, ROOM) {
            self.stage = Stage::LockDoors;
        }
        match self.stage {
            Stage::Waiting | Stage::Ended => {}
            _ if room.is_dead(PLAYER) => self.clean_up(room),
            stage => {
                self.advance(room);
                if stage != Stage::LockDoors {
                    self.work_spikes(room);
                }
            }
        }
        self.skeletons.retain_mut(|skeleton| skeleton.tick(room));
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        let state = |skeleton: &Skeleton| if skeleton.is_dead { "Dead" } else { "Hunt" };
        let states =
            [STATES[self.stage as usize]].into_iter().chain(self.skeletons.iter().map(state));
        Report { states: states.collect(), logs: 0 }
    }
}

impl Trap {
    #[inline]
    fn advance<const COUNTS: bool>(&mut self, room: &mut Room<COUNTS>) {
        self.ticks += 1;
        if self.ticks == 1 {
            return self.begin_stage(room);
        }
        let ticks = self.ticks - 1;
        let (is_complete, next) = match self.stage {
            Stage::LockDoors => (slide_doors(room, -6.0, ticks), Stage::FirstWave),
            Stage::FirstWave => (self.is_wave_over(room, ticks), Stage::SecondWave),
            Stage::SecondWave => (self.is_wave_over(room, ticks), Stage::OpenDoors),
            _ => (slide_doors(room, 6.0, ticks), Stage::Ended),
        };
        if is_complete {
            (self.stage, self.ticks) = (next, 0);
        }
    }

    fn begin_stage<const COUNTS: bool>(&mut self, room: &mut Room<COUNTS>) {
        self.remove_skeletons(room);
        let count = match self.stage {
            Stage::FirstWave => 2,
            Stage::SecondWave => 3,
            _ => 0,
        };
        for place in 0..count {
            let object = raise_skeleton(room, place, count) as u8;
            self.skeletons.push(Skeleton { object, is_new: true, is_dead: false, pause: 0 });
        }
    }

    #[inline]
    fn is_wave_over<const COUNTS: bool>(&self, room: &Room<COUNTS>, ticks: u16) -> bool {
        self.skeletons.iter().all(|skeleton| room.is_dead(skeleton.object.into()))
            || ticks >= 60 * TICKS_A_SECOND
    }

    #[inline]
    fn work_spikes<const COUNTS: bool>(&mut self, room: &mut Room<COUNTS>) {
        const DOWN: u16 = 3 * TICKS_A_SECOND / 2;
        self.spike_ticks += 1;
        if self.spike_ticks == DOWN {
            room.play(ROOM, 0.5, 0.0, true);
            if room.is_inside(PLAYER, SPIKES) {
                room.hurt(PLAYER, 25.0);
            }
        } else if self.spike_ticks > DOWN && room.play(ROOM, 0.5, TICK_SECONDS, false) {
            self.spike_ticks = 0;
        }
    }

    fn clean_up<const COUNTS: bool>(&mut self, room: &mut Room<COUNTS>) {
        self.remove_skeletons(room);
        for (door, position) in DOORS.into_iter().zip(OPEN_DOORS) {
            room.things[door].body.position = position;
        }
        self.stage = Stage::Ended;
    }

    fn remove_skeletons<const COUNTS: bool>(&mut self, room: &mut Room<COUNTS>) {
        self.skeletons.drain(..).for_each(|skeleton| room.remove(skeleton.object.into()));
    }
}

/// Makes one tick of a slide that takes a second, and returns whether that was the last.
#[inline]
pub fn slide_doors<const COUNTS: bool>(room: &mut Room<COUNTS>, along_z: f32, ticks: u16) -> bool {
    const LAST_SHARE: f32 = (1.0 - TICK.as_secs_f64() * (TICKS_A_SECOND - 1) as f64) as f32;
    let is_last = ticks == TICKS_A_SECOND;
    for door in DOORS {
        let step = along_z * if is_last { LAST_SHARE } else { TICK_SECONDS };
        room.things[door].body.position.z = room.position(door).z + step;
    }
    is_last
}

/// Spawns one of a ring of skeletons round the crypt.
pub fn raise_skeleton<const COUNTS: bool>(room: &mut Room<COUNTS>, place: u8, of: u8) -> usize {
    let turn = Vector::UP * (360.0 * f32::from(place) / f32::from(of));
    room.spawn(room.position(CRYPT) + Vector::FORWARD.rotated(turn) * 2.0)
}

struct Skeleton {
    object: u8,
    /// Whether it has risen on this tick or, once dead, has yet to start collapsing.
    is_new: bool,
    is_dead: bool,
    /// The ticks that are left of its rest after a blow.
    pause: u16,
}

impl Skeleton {
    /// Returns whether it is still there.
    #[inline]
    fn tick<const COUNTS: bool>(&mut self, room: &mut Room<COUNTS>) -> bool {
        let (me, is_new) = (usize::from(self.object), std::mem::take(&mut self.is_new));
        if self.is_dead {
            let has_collapsed = room.play(me, 0.5, TICK_SECONDS, is_new);
            if has_collapsed {
                room.remove(me);
            }
            return !has_collapsed;
        }
        if !is_new {
            self.hunt(me, room);
        }
        if room.has_blow && at_most(room.position(me).distance(room.position(PLAYER)), 1.5) {
            (self.is_dead, self.is_new) = (true, true);
        }
        true
    }

    #[inline]
    fn hunt<const COUNTS: bool>(&mut self, me: usize, room: &mut Room<COUNTS>) {
        if self.pause > 0 {
            self.pause -= 1;
            return;
        }
        let player = room.position(PLAYER);
        if room.things[me].body.walk(player, 2.0, 1.0, TICK_SECONDS) {
            room.hurt(PLAYER, 5.0);
            self.pause = TICKS_A_SECOND;
        }
    }
}
