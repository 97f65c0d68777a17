//! The world's functions, as scripts call them. world.lua declares them and their types.

use std::ffi::c_void;
use std::mem::offset_of;

use gatewright_runtime::Vector;
use mlua::{LightUserData, Lua, Table};

use crate::races::body::{self, Body};
use crate::races::guard::yard::{self, Guard};
use crate::races::rooms::room::{self, Strike};
use crate::races::rooms::{boss, trap};

type Room = room::Room<false>;

// The runtime does not promise the order of a vector's parts.
const _: () = assert!(offset_of!(Vector, y) == 4 && offset_of!(Vector, z) == 8);

/// The sizes of the types that scripts index arrays of, for world.lua to check its own against.
pub fn sizes(lua: &Lua) -> mlua::Result<Table> {
    lua.create_table_from([
        ("Body", size_of::<Body>()),
        ("Guard", size_of::<Guard>()),
        ("Room", size_of::<Room>()),
    ])
}

pub fn functions(lua: &Lua) -> mlua::Result<Table> {
    let functions = [
        ("distance", distance as *mut c_void),
        ("walk", walk as _),
        ("turn", turn as _),
        ("is_in_view", is_in_view as _),
        ("is_clear", is_clear as _),
        ("spawn", spawn as _),
        ("play", play as _),
        ("strike", strike as _),
        ("is_inside", is_inside as _),
        ("draws_slam", draws_slam as _),
        ("slide_doors", slide_doors as _),
        ("raise_skeleton", raise_skeleton as _),
    ];
    lua.create_table_from(functions.map(|(name, function)| (name, LightUserData(function))))
}

extern "C" fn distance(from: &Vector, to: &Vector) -> f32 {
    from.distance(*to)
}

extern "C" fn walk(body: &mut Body, to: &Vector, speed: f32, within: f32, seconds: f32) -> bool {
    body.walk(*to, speed, within, seconds)
}

extern "C" fn turn(body: &mut Body, to: &Vector, speed: f32, seconds: f32) -> bool {
    body.turn(*to, speed, seconds)
}

extern "C" fn is_in_view(body: &Body, point: &Vector) -> bool {
    body::is_in_view(body.rotation, *point - body.position)
}

extern "C" fn is_clear(from: &Vector, to: &Vector) -> bool {
    yard::is_clear(*from, *to)
}

extern "C" fn spawn(room: &mut Room, x: f32, y: f32, z: f32) -> u32 {
    room.spawn(Vector::new(x, y, z)) as u32
}

extern "C" fn play(room: &mut Room, owner: u32, length: f32, seconds: f32, is_first: bool) -> bool {
    room.play(owner as usize, length, seconds, is_first)
}

extern "C" fn strike(
    room: &mut Room,
    owner: u32,
    strike: &Strike,
    seconds: f32,
    is_first: bool,
) -> bool {
    room.strike(owner as usize, *strike, seconds, is_first)
}

extern "C" fn is_inside(room: &Room, object: u32, area: u32) -> bool {
    room.is_inside(object as usize, area as usize)
}

extern "C" fn draws_slam(room: u32, phase: u32, attack: u16) -> bool {
    boss::draws_slam(room, phase as usize, attack)
}

extern "C" fn slide_doors(room: &mut Room, along_z: f32, ticks: u16) -> bool {
    trap::slide_doors(room, along_z, ticks)
}

extern "C" fn raise_skeleton(room: &mut Room, place: u8, of: u8) -> u32 {
    trap::raise_skeleton(room, place, of) as u32
}
