//! The machine "Guard" as a programmer would write it.

use gatewright_runtime::Vector;

use super::yard::Yard;
use crate::races::Outcome;
use crate::races::body::{at_most, is_in_view};
use crate::races::harness::{Contender, Report, TICK_SECONDS, TICKS_A_SECOND};

/// The paths of the states, in the order of [`State`].
pub const STATES: [&str; 4] = ["Patrol", "Chase/Run", "Chase/Confront", "Search"];

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Patrol,
    Run,
    Confront,
    Search,
}

#[derive(Clone, Copy, Default)]
pub struct Brain {
    state: State,
    /// The waypoint that it makes for, or how often it has looked round.
    step: u8,
    /// The ticks that are left of a pause.
    pause: u16,
    /// For how many ticks it has detected the player or, in a chase, has not.
    streak: u16,
}

pub struct Guards {
    brains: Vec<Brain>,
    /// The first guard to call for help on this tick. The others hear it on the next.
    caller: Option<usize>,
    shouts: usize,
}

impl Guards {
    pub fn new(guards: usize) -> Self {
        Self { brains: vec![Brain::default(); guards], caller: None, shouts: 0 }
    }
}

impl<const COUNTS: bool> Contender<Yard<COUNTS>> for Guards {
    fn tick(&mut self, yard: &mut Yard<COUNTS>) -> Outcome<()> {
        let (heard, player) = (self.caller.take(), yard.body(yard.player).position);
        for (me, brain) in self.brains.iter_mut().enumerate() {
            brain.act(me, player, yard);
            let (detects, distance) = sense(me, player, yard);
            let is_chasing = matches!(brain.state, State::Run | State::Confront);
            brain.streak = if detects == is_chasing { 0 } else { brain.streak + 1 };
            match brain.state {
                State::Patrol | State::Search if brain.streak > TICKS_A_SECOND / 2 => {
                    yard.guards[me].last_known = player;
                    self.caller.get_or_insert(me);
                    *brain = Brain { state: State::Run, ..Brain::default() };
                }
                State::Run | State::Confront if brain.streak > 3 * TICKS_A_SECOND => {
                    *brain = Brain { state: State::Search, ..Brain::default() };
                }
                State::Run if detects && !at_most(2.0, distance) => {
                    self.shouts += 1;
                    brain.state = State::Confront;
                }
                State::Confront if !detects || !at_most(distance, 3.0) => brain.state = State::Run,
                State::Search if brain.step == 3 => brain.enter(State::Patrol),
                _ => {}
            }
            if let (State::Patrol, Some(caller)) = (brain.state, heard) {
                yard.guards[me].last_known = yard.guard(caller).last_known;
                brain.enter(State::Search);
            }
        }
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        let states = self.brains.iter().map(|brain| STATES[brain.state as usize]);
        Report { states: states.collect(), logs: self.shouts }
    }
}

impl Brain {
    fn enter(&mut self, state: State) {
        *self = Self { state, step: 0, pause: 0, ..*self };
    }

    #[inline]
    fn act<const COUNTS: bool>(&mut self, me: usize, player: Vector, yard: &mut Yard<COUNTS>) {
        match self.state {
            State::Patrol => self.patrol(me, yard),
            State::Search => self.search(me, yard),
            State::Run | State::Confront => {
                if sense(me, player, yard).0 {
                    yard.guards[me].last_known = player;
                }
                let to = yard.guard(me).last_known;
                match self.state {
                    State::Run => yard.bodies[me].walk(to, 3.5, 1.5, TICK_SECONDS),
                    _ => yard.bodies[me].turn(to, 360.0, TICK_SECONDS),
                };
            }
        }
    }

    #[inline]
    fn patrol<const COUNTS: bool>(&mut self, me: usize, yard: &mut Yard<COUNTS>) {
        let mut seconds = TICK_SECONDS;
        if self.pause > 0 {
            self.pause -= 1;
            if self.pause > 0 {
                return;
            }
            self.step = (self.step + 1) % yard.guard(me).route.len() as u8;
            if self.step == 0 {
                return;
            }
            // The pause has spent this tick, so the guard only turns to the next waypoint.
            seconds = 0.0;
        }
        let to = yard.body(yard.guard(me).route[usize::from(self.step)] as usize).position;
        if yard.bodies[me].walk(to, 2.0, 0.0, seconds) {
            self.pause = TICKS_A_SECOND;
        }
    }

    #[inline]
    fn search<const COUNTS: bool>(&mut self, me: usize, yard: &mut Yard<COUNTS>) {
        if self.pause > 0 {
            self.pause -= 1;
            self.step += u8::from(self.pause == 0);
            return;
        }
        let to = yard.guard(me).last_known;
        if yard.bodies[me].walk(to, 2.5, 0.0, TICK_SECONDS) {
            yard.bodies[me].rotation.y += 120.0;
            self.pause = TICKS_A_SECOND;
        }
    }
}

/// Whether the guard sees or hears the player, and how far away that is.
#[inline]
fn sense<const COUNTS: bool>(me: usize, player: Vector, yard: &Yard<COUNTS>) -> (bool, f32) {
    let way = player - yard.body(me).position;
    let distance = way.length();
    let detects = at_most(distance, yard.guard(me).sight_range) && sees(me, way, yard)
        || at_most(distance, 3.0) && !yard.player_is_crouched();
    (detects, distance)
}

/// For a player who is in range, and this way from the guard.
#[inline]
pub fn sees<const COUNTS: bool>(me: usize, way: Vector, yard: &Yard<COUNTS>) -> bool {
    is_in_view(yard.body(me).rotation, way) && yard.is_clear(me, yard.player)
}
