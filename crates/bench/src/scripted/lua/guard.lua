-- The machine "Guard". It follows races/guard/by_hand.rs.

local world, count = ...
local ffi = require("ffi")
local walk, turn, is_in_view, is_clear = world.walk, world.turn, world.is_in_view, world.is_clear
local compare_distance, TICK, SECOND = world.compare_distance, world.TICK, world.SECOND

local PATROL, RUN, CONFRONT, SEARCH = 0, 1, 2, 3
local brains = ffi.new("struct { uint8_t state, step; uint16_t pause, streak; }[?]", count)
local caller, shouts = -1, 0

local function enter(brain, state)
    brain.state, brain.step, brain.pause = state, 0, 0
end

local function detects(body, guard, player, is_crouched)
    local position = body.position
    return compare_distance(position, player, guard.sight_range) <= 0
            and is_in_view(body, player) and is_clear(position, player)
        or compare_distance(position, player, 3) <= 0 and not is_crouched
end

local function patrol(brain, body, guard, bodies)
    local seconds = TICK
    if brain.pause > 0 then
        brain.pause = brain.pause - 1
        if brain.pause > 0 then return end
        brain.step = (brain.step + 1) % 2
        if brain.step == 0 then return end
        seconds = 0
    end
    if walk(body, bodies[guard.route[brain.step]].position, 2, 0, seconds) then
        brain.pause = SECOND
    end
end

local function search(brain, body, guard)
    if brain.pause > 0 then
        brain.pause = brain.pause - 1
        if brain.pause == 0 then brain.step = brain.step + 1 end
    elseif walk(body, guard.last_known, 2.5, 0, TICK) then
        body.rotation.y = body.rotation.y + 120
        brain.pause = SECOND
    end
end

local function note_place(guard, place)
    local known = guard.last_known
    known.x, known.y, known.z = place.x, place.y, place.z
end

local function chase(brain, body, guard, player, is_crouched)
    if detects(body, guard, player, is_crouched) then note_place(guard, player) end
    if brain.state == RUN then
        walk(body, guard.last_known, 3.5, 1.5, TICK)
    else
        turn(body, guard.last_known, 360, TICK)
    end
    if not detects(body, guard, player, is_crouched) then
        brain.state, brain.streak = RUN, brain.streak + 1
        if brain.streak > 3 * SECOND then brain.state, brain.streak = SEARCH, 0 end
        return
    end
    brain.streak = 0
    if brain.state == CONFRONT then
        if compare_distance(body.position, player, 3) > 0 then brain.state = RUN end
    elseif compare_distance(body.position, player, 2) < 0 then
        brain.state, shouts = CONFRONT, shouts + 1
    end
end

-- Returns whether the guard starts a chase.
local function watch(brain, body, guard, player, is_crouched)
    if not detects(body, guard, player, is_crouched) then
        brain.streak = 0
        return false
    end
    brain.streak = brain.streak + 1
    return brain.streak > SECOND / 2
end

local function tick(bodies_pointer, guards_pointer, player_index, is_crouched)
    local bodies, guards = ffi.cast("Body *", bodies_pointer), ffi.cast("Guard *", guards_pointer)
    local player, heard = bodies[player_index].position, caller
    caller = -1
    for me = 0, count - 1 do
        local brain, body, guard = brains[me], bodies[me], guards[me]
        local state = brain.state
        if state == RUN or state == CONFRONT then
            chase(brain, body, guard, player, is_crouched)
        else
            if state == PATROL then patrol(brain, body, guard, bodies) else search(brain, body, guard) end
            if watch(brain, body, guard, player, is_crouched) then
                note_place(guard, player)
                if caller < 0 then caller = me end
                enter(brain, RUN)
                brain.streak = 0
            elseif state == SEARCH and brain.step == 3 then
                enter(brain, PATROL)
            end
            if heard >= 0 and brain.state == PATROL then
                note_place(guard, guards[heard].last_known)
                enter(brain, SEARCH)
            end
        end
    end
end

local function report()
    local states = {}
    for me = 0, count - 1 do states[me + 1] = brains[me].state end
    return states, shouts
end

return tick, report
