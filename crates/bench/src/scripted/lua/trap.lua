-- The sequence "Trap" and the machine "Skeleton". It follows races/rooms/trap.rs.

local world, count = ...
local ffi = require("ffi")
local walk, play, remove, is_dead = world.walk, world.play, world.remove, world.is_dead
local is_inside, compare_distance = world.is_inside, world.compare_distance
local slide_doors, raise_skeleton = world.slide_doors, world.raise_skeleton
local TICK, SECOND, PLAYER, ROOM = world.TICK, world.SECOND, world.PLAYER, world.OWNER

local WEST_DOOR, EAST_DOOR, SPIKES = 2, 3, 4
local WAITING, LOCK_DOORS, FIRST_WAVE, SECOND_WAVE, OPEN_DOORS, ENDED = 0, 1, 2, 3, 4, 5
local GONE, HUNT, DEAD = 0, 6, 7

-- LuaJIT compiles short inner loops badly, so the three places for skeletons are spelt out below.
local traps = ffi.new([[struct {
    uint8_t stage;
    uint16_t ticks, spike_ticks;
    struct { uint8_t state, object; bool is_new; uint16_t pause; } skeletons[3];
}[?] ]], count)

local function hurt(thing, damage)
    local health = thing.health
    if health.is_enabled and not health.is_immune then
        health.value = math.max(health.min, math.min(health.max, health.value - damage))
    end
end

local function remove_skeleton(skeleton, room)
    if skeleton.state ~= GONE then
        remove(room, skeleton.object)
        skeleton.state = GONE
    end
end

local function remove_skeletons(trap, room)
    for place = 0, 2 do remove_skeleton(trap.skeletons[place], room) end
end

local function begin_stage(trap, room)
    remove_skeletons(trap, room)
    local size = trap.stage == FIRST_WAVE and 2 or trap.stage == SECOND_WAVE and 3 or 0
    for place = 0, size - 1 do
        local skeleton = trap.skeletons[place]
        skeleton.object = raise_skeleton(room, place, size)
        skeleton.state, skeleton.is_new, skeleton.pause = HUNT, true, 0
    end
end

local function is_beaten(skeleton, room)
    return skeleton.state == GONE or is_dead(room.things[skeleton.object])
end

local function advance(trap, room)
    local stage, ticks, skeletons = trap.stage, trap.ticks, trap.skeletons
    trap.ticks = ticks + 1
    local is_complete = false
    if ticks == 0 then
        begin_stage(trap, room)
    elseif stage == LOCK_DOORS or stage == OPEN_DOORS then
        is_complete = slide_doors(room, stage == LOCK_DOORS and -6 or 6, ticks)
    else
        is_complete = is_beaten(skeletons[0], room) and is_beaten(skeletons[1], room)
            and is_beaten(skeletons[2], room) or ticks >= 60 * SECOND
    end
    if is_complete then trap.stage, trap.ticks = stage + 1, 0 end
end

local function work_spikes(trap, room)
    local ticks, down = trap.spike_ticks + 1, 1.5 * SECOND
    trap.spike_ticks = ticks
    if ticks == down then
        play(room, ROOM, 0.5, 0, true)
        if is_inside(room, PLAYER, SPIKES) then hurt(room.things[PLAYER], 25) end
    elseif ticks > down and play(room, ROOM, 0.5, TICK, false) then
        trap.spike_ticks = 0
    end
end

local function clean_up(trap, room)
    remove_skeletons(trap, room)
    room.things[WEST_DOOR].body.position = { -9, 0, 6 }
    room.things[EAST_DOOR].body.position = { 9, 0, 6 }
    trap.stage = ENDED
end

local function hunt(skeleton, body, player)
    if skeleton.pause > 0 then
        skeleton.pause = skeleton.pause - 1
    elseif walk(body, player.body.position, 2, 1, TICK) then
        hurt(player, 5)
        skeleton.pause = SECOND
    end
end

local function tick_skeleton(skeleton, room)
    if skeleton.state == GONE then return end
    local me, is_new = skeleton.object, skeleton.is_new
    skeleton.is_new = false
    if skeleton.state == DEAD then
        if play(room, me, 0.5, TICK, is_new) then remove_skeleton(skeleton, room) end
        return
    end
    local body, player = room.things[me].body, room.things[PLAYER]
    if not is_new then hunt(skeleton, body, player) end
    if room.has_blow and compare_distance(body.position, player.body.position, 1.5) <= 0 then
        skeleton.state, skeleton.is_new = DEAD, true
    end
end

local function tick(rooms_pointer)
    local rooms = ffi.cast("Room *", rooms_pointer)
    for number = 0, count - 1 do
        local trap, room = traps[number], rooms[number]
        if trap.stage == WAITING and is_inside(room, PLAYER, ROOM) then trap.stage = LOCK_DOORS end
        local stage = trap.stage
        if stage ~= WAITING and stage ~= ENDED then
            if is_dead(room.things[PLAYER]) then
                clean_up(trap, room)
            else
                advance(trap, room)
                if stage ~= LOCK_DOORS then work_spikes(trap, room) end
                tick_skeleton(trap.skeletons[0], room)
                tick_skeleton(trap.skeletons[1], room)
                tick_skeleton(trap.skeletons[2], room)
            end
        end
    end
end

local function report()
    local states = {}
    for number = 0, count - 1 do
        states[#states + 1] = traps[number].stage
        for place = 0, 2 do
            local state = traps[number].skeletons[place].state
            if state ~= GONE then states[#states + 1] = state end
        end
    end
    return states, 0
end

return tick, report
