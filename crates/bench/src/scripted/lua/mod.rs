//! The examples in LuaJIT, set up as well as it can be.
//!
//! The game calls Lua once a tick, and the loop over the agents is in Lua. Scripts keep their agents
//! in FFI structs, and read and write the game's own arrays through FFI views, with no copy. They
//! call the same world functions as the other contenders through FFI function pointers, which
//! LuaJIT compiles to direct calls.

mod ffi;

use std::ffi::c_void;

use mlua::{Function, IntoLuaMulti, LightUserData, Lua};

use crate::races::Outcome;
use crate::races::guard::{by_hand, yard::Yard};
use crate::races::harness::{Contender, LUA, Race, Report, TICK_SECONDS, World};
use crate::races::rooms::Rooms;
use crate::races::rooms::boss::{self, BossFight};
use crate::races::rooms::trap::{self, TrapRoom};

/// A world that a script plays in.
pub trait Scripted: World + 'static {
    /// It is given the module of world.lua and the number of agents, and returns `tick` and `report`.
    const SOURCE: &str;
    /// `report` gives each agent's state as an index into these.
    const STATES: &[&str];

    /// The arguments of `tick`. Scripts use the pointers only during that call.
    fn view(&mut self) -> impl IntoLuaMulti;
}

impl Scripted for Yard<false> {
    const SOURCE: &str = include_str!("guard.lua");
    const STATES: &[&str] = &by_hand::STATES;

    fn view(&mut self) -> impl IntoLuaMulti {
        (pointer(&mut self.bodies), pointer(&mut self.guards), self.player, self.is_crouched)
    }
}

impl Scripted for Rooms<BossFight, false> {
    const SOURCE: &str = include_str!("boss.lua");
    const STATES: &[&str] = &boss::STATES;

    fn view(&mut self) -> impl IntoLuaMulti {
        pointer(&mut self.rooms)
    }
}

impl Scripted for Rooms<TrapRoom, false> {
    const SOURCE: &str = include_str!("trap.lua");
    const STATES: &[&str] = &trap::STATES;

    fn view(&mut self) -> impl IntoLuaMulti {
        pointer(&mut self.rooms)
    }
}

fn pointer<T>(array: &mut [T]) -> LightUserData {
    LightUserData(array.as_mut_ptr().cast::<c_void>())
}

pub fn join<W: Scripted>(race: Race<W>) -> Outcome<Race<W>> {
    race.with(LUA, |world| Script::load(W::SOURCE, world.agents()))
}

struct Script {
    _lua: Lua,
    tick: Function,
    report: Function,
}

impl Script {
    fn load(source: &str, agents: usize) -> Outcome<Self> {
        // SAFETY: only our own scripts run, and they stay within the arrays that they are lent.
        #[expect(unsafe_code, reason = "mlua has no safe way to open the FFI library")]
        let lua = unsafe { Lua::unsafe_new() };
        let (functions, sizes) = (ffi::functions(&lua)?, ffi::sizes(&lua)?);
        let world: mlua::Table =
            lua.load(include_str!("world.lua")).call((functions, sizes, TICK_SECONDS))?;
        let (tick, report) = lua.load(source).call((world, agents))?;
        Ok(Self { _lua: lua, tick, report })
    }
}

impl<W: Scripted> Contender<W> for Script {
    fn tick(&mut self, world: &mut W) -> Outcome<()> {
        Ok(self.tick.call(world.view())?)
    }

    fn report(&self) -> Report<'_> {
        let (states, logs): (Vec<usize>, _) = self.report.call(()).expect("the script reports");
        Report { states: states.into_iter().map(|state| W::STATES[state]).collect(), logs }
    }
}
