//! The examples that play in one room each: the boss and the trap.
//!
//! Both keep their spawns in a project variable and name the room's objects, so two of them cannot
//! share variables or signals. Each room therefore has a `Logic`, or variables and signals, of its
//! own, and all share one `Program`. The game plays the player.

pub mod boss;
mod drivers;
mod host;
pub mod room;
pub mod trap;

use std::marker::PhantomData;

use drivers::{RoomInLogic, RoomInstances};
use gatewright_runtime::{Signal, Sort};
use room::{Room, Thing};

use super::Outcome;
use super::drivers::{LOGIC, PROGRAM};
use super::harness::{BY_HAND, Contender, Race, Report, TICKS_A_SECOND, World};

/// An example's scene, what the player does in it, and its hand-written logic.
pub trait Example: Clone + PartialEq + 'static {
    const TITLE: &str;
    const SECONDS: u16;
    /// What the room's [owner](room::OWNER) runs.
    const SORT: Sort;
    const ASSET: &str;
    /// The names of the scene's objects, in the order of their handles.
    const NAMES: &[&str];

    type ByHand<const COUNTS: bool>: Contender<Room<COUNTS>> + Default;

    fn scene() -> Vec<Thing>;

    /// The signal that tells of the [player's blow](Room::has_blow).
    fn blow() -> Signal;

    fn move_player<const COUNTS: bool>(room: &mut Room<COUNTS>, tick: usize);
}

#[derive(Clone, PartialEq)]
pub struct Rooms<E, const COUNTS: bool> {
    pub rooms: Vec<Room<COUNTS>>,
    example: PhantomData<E>,
}

impl<E: Example, const COUNTS: bool> World for Rooms<E, COUNTS> {
    fn advance(&mut self, tick: usize) {
        for room in &mut self.rooms {
            E::move_player(room, tick);
            std::hint::black_box(room.things.iter().filter(|thing| thing.exists).count());
        }
    }

    /// Each room's owner, and the spawned objects that are still there.
    fn agents(&self) -> usize {
        let spawned = |room: &Room<COUNTS>| (room.count - room.removals) as usize - E::NAMES.len();
        self.rooms.iter().map(|room| 1 + spawned(room)).sum()
    }
}

/// A contender for each room.
struct EachRoom<C>(Vec<C>);

impl<E, const COUNTS: bool> Rooms<E, COUNTS> {
    fn start_each<C>(
        &mut self,
        start: impl FnMut(&mut Room<COUNTS>) -> Outcome<C>,
    ) -> Outcome<EachRoom<C>> {
        self.rooms.iter_mut().map(start).collect::<Outcome<_>>().map(EachRoom)
    }
}

impl<E, C: Contender<Room<COUNTS>>, const COUNTS: bool> Contender<Rooms<E, COUNTS>>
    for EachRoom<C>
{
    fn tick(&mut self, world: &mut Rooms<E, COUNTS>) -> Outcome<()> {
        self.0
            .iter_mut()
            .zip(&mut world.rooms)
            .try_for_each(|(contender, room)| contender.tick(room))
    }

    fn report(&self) -> Report<'_> {
        let mut all = Report::default();
        for Report { states, logs } in self.0.iter().map(C::report) {
            all.states.extend(states);
            all.logs += logs;
        }
        all
    }
}

pub fn race<E: Example, const COUNTS: bool>(
    export: &str,
    rooms: usize,
) -> Outcome<Race<Rooms<E, COUNTS>>> {
    let (program, scene) = (host::bind(export, E::NAMES)?, E::scene());
    let title = format!("{}, {rooms} rooms", E::TITLE);
    let rooms = (0..rooms).map(|number| Room::new(number, &scene)).collect();
    Race::new(
        title,
        Rooms { rooms, example: PhantomData },
        usize::from(E::SECONDS * TICKS_A_SECOND),
    )
    .with(BY_HAND, |all| all.start_each(|_| Ok(E::ByHand::<COUNTS>::default())))?
    .with(LOGIC, |all| all.start_each(|room| RoomInLogic::start::<E>(&program, room)))?
    .with(PROGRAM, |all| all.start_each(|room| RoomInstances::start::<E, COUNTS>(&program, room)))
}
