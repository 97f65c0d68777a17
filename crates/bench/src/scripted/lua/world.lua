-- The game's types and functions, for the other scripts.

local pointers, sizes, tick_seconds = ...
local ffi = require("ffi")

-- Logic has many branches, so LuaJIT gets room to compile them all.
require("jit.opt").start("maxtrace=20000", "maxside=1000", "maxmcode=65536", "sizemcode=1024")

ffi.cdef([[
    typedef struct { float x, y, z; } Vector;
    typedef struct { Vector position, rotation; } Body;
    typedef struct { float sight_range; Vector last_known; uint32_t route[2]; } Guard;
    typedef struct { float value, min, max; bool is_enabled, is_immune; } Stat;
    typedef struct { Body body; Stat health; Vector area; float played; bool is_roaring, exists; } Thing;
    typedef struct { int32_t number, count, removals; bool has_blow; Thing things[12]; } Room;
    typedef struct { float damage, wind_up, reach; } Strike;
]])
for name, size in pairs(sizes) do
    assert(ffi.sizeof(name) == size, name .. " has another size in Rust")
end

local world = { TICK = tick_seconds, SECOND = 60, PLAYER = 0, OWNER = 1 }
for name, signature in pairs({
    distance = "float (*)(Vector *, Vector *)",
    walk = "bool (*)(Body *, Vector *, float, float, float)",
    turn = "bool (*)(Body *, Vector *, float, float)",
    is_in_view = "bool (*)(Body *, Vector *)",
    is_clear = "bool (*)(Vector *, Vector *)",
    spawn = "int32_t (*)(Room *, float, float, float)",
    play = "bool (*)(Room *, int32_t, float, float, bool)",
    strike = "bool (*)(Room *, int32_t, Strike *, float, bool)",
    is_inside = "bool (*)(Room *, int32_t, int32_t)",
    draws_slam = "bool (*)(int32_t, int32_t, uint16_t)",
    slide_doors = "bool (*)(Room *, float, uint16_t)",
    raise_skeleton = "int32_t (*)(Room *, uint8_t, uint8_t)",
}) do
    world[name] = ffi.cast(signature, pointers[name])
end

local abs, distance = math.abs, world.distance

-- Negative if two points are nearer than the limit, positive if farther, and 0 if rows would call
-- the distance equal to it. Lua has only doubles, so it leaves close calls to the game's floats.
function world.compare_distance(from, to, limit)
    local x, y, z = from.x - to.x, from.y - to.y, from.z - to.z
    local margin = x * x + y * y + z * z - limit * limit
    if abs(margin) > 0.002 then return margin end
    margin = distance(from, to) - limit
    return abs(margin) <= 1e-6 * limit and 0 or margin
end

function world.is_dead(thing)
    return thing.health.value <= thing.health.min
end

function world.remove(room, object)
    room.things[object].exists = false
    room.removals = room.removals + 1
end

return world
