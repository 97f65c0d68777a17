-- The machines "Boss" and "Imp". It follows races/rooms/boss.rs.

local world, count = ...
local ffi = require("ffi")
local walk, strike, spawn, remove = world.walk, world.strike, world.spawn, world.remove
local is_dead, draws_slam = world.is_dead, world.draws_slam
local TICK, SECOND, PLAYER, BOSS = world.TICK, world.SECOND, world.PLAYER, world.OWNER

local APPROACH, ATTACK, RECOVER, INTRO, STAGGER, DEAD = 0, 1, 2, 3, 4, 5
local SWIPE, SLAM = ffi.new("Strike", 5, 0.5, 3), ffi.new("Strike", 20, 1, 5)
local SCRATCH = ffi.new("Strike", 1, 1, 2)
local SPEEDS, RECOVERY_TICKS, LEAST_HEALTH = { [0] = 2, 3, 4 }, { [0] = 90, 60, 30 }, { [0] = 0.66, 0.33 }

local bosses = ffi.new([[struct {
    uint8_t state, phase;
    bool is_slamming, has_imps;
    uint16_t ticks, slam_cooldown, attacks[3], slams;
    struct { uint8_t object; bool is_striking; } imps[2];
}[?] ]], count)
local logs = 0

local function enter(boss, room, state)
    boss.state, boss.ticks = state, 0
    room.things[BOSS].is_roaring = state == INTRO
end

local function choose_attack(boss, room)
    local phase = boss.phase
    boss.is_slamming = boss.slam_cooldown == 0 and draws_slam(room.number, phase, boss.attacks[phase])
    boss.attacks[phase] = boss.attacks[phase] + 1
    logs = logs + 1
    if boss.is_slamming then boss.slam_cooldown, boss.slams = 6 * SECOND, boss.slams + 1 end
end

local function summon(boss, room)
    local at = room.things[BOSS].body.position
    boss.imps[0].object = spawn(room, at.x - 6, at.y, at.z - 6)
    boss.imps[1].object = spawn(room, at.x + 6, at.y, at.z - 6)
    boss.has_imps = true
end

-- Returns whether the state has finished.
local function act(boss, room)
    local state, ticks, things = boss.state, boss.ticks + 1, room.things
    boss.ticks = ticks
    if boss.slam_cooldown > 0 then boss.slam_cooldown = boss.slam_cooldown - 1 end
    if state == APPROACH then
        return (walk(things[BOSS].body, things[PLAYER].body.position, SPEEDS[boss.phase], 2, TICK))
    elseif state == ATTACK then
        if ticks == 1 then choose_attack(boss, room) end
        return (strike(room, BOSS, boss.is_slamming and SLAM or SWIPE, TICK, ticks == 1))
    elseif state == RECOVER then
        return ticks >= RECOVERY_TICKS[boss.phase]
    elseif state == INTRO then
        if ticks == 1 and boss.phase == 2 then summon(boss, room) end
        return ticks >= 2 * SECOND
    end
    return ticks >= SECOND
end

local function staggers(boss, room)
    return room.has_blow and boss.state ~= STAGGER and not room.things[BOSS].is_roaring
end

local function go_on(boss, room, is_finished)
    local state, phase, health = boss.state, boss.phase, room.things[BOSS].health
    if state <= RECOVER and phase < 2
        and (health.value - health.min) / (health.max - health.min) <= LEAST_HEALTH[phase]
    then
        boss.phase, logs = phase + 1, logs + 1
        enter(boss, room, INTRO)
    elseif is_finished then
        enter(boss, room, state < RECOVER and state + 1 or APPROACH)
    end
end

local function decide(boss, room, is_finished)
    if is_dead(room.things[BOSS]) then
        logs = logs + 1
        enter(boss, room, DEAD)
        return
    end
    if not staggers(boss, room) then go_on(boss, room, is_finished) end
    if staggers(boss, room) then enter(boss, room, STAGGER) end
end

local function harry(imp, room)
    local me, things = imp.object, room.things
    if imp.is_striking then
        if strike(room, me, SCRATCH, TICK, false) then imp.is_striking = false end
    elseif walk(things[me].body, things[PLAYER].body.position, 2, 1.5, TICK) then
        imp.is_striking = not strike(room, me, SCRATCH, 0, true)
    end
end

local function tick(rooms_pointer)
    local rooms = ffi.cast("Room *", rooms_pointer)
    for number = 0, count - 1 do
        local boss, room = bosses[number], rooms[number]
        local had_imps, was_dead = boss.has_imps, boss.state == DEAD
        if not was_dead then decide(boss, room, act(boss, room)) end
        if had_imps then
            harry(boss.imps[0], room)
            harry(boss.imps[1], room)
            if was_dead then
                remove(room, boss.imps[0].object)
                remove(room, boss.imps[1].object)
                boss.has_imps = false
            end
        end
    end
end

local function report()
    local states, HARRY = {}, 13
    for number = 0, count - 1 do
        local boss = bosses[number]
        local state, phase = boss.state, boss.phase
        states[#states + 1] = state == INTRO and 8 + phase or state > INTRO and 7 + state or 3 * phase + state
        for _ = 1, boss.has_imps and 2 or 0 do states[#states + 1] = HARRY end
    end
    return states, logs
end

return tick, report
