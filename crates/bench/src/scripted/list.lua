-- The list of eight rows, for one agent and for all. Each result of `all` is one bit.

local function near(a)
    local x, y, z = a.x - a.px, a.y - a.py, a.z - a.pz
    return x * x + y * y + z * z < 225
end

local function one(a)
    return ((a.health < 20 or a.stamina >= 50) and a.grounded and a.mode ~= 2 and near(a) or a.boss)
        and a.ammo > 0 and a.state == 1
end

local function all(agents)
    local words = {}
    for i = 0, #agents - 1 do
        local word = bit.rshift(i, 5) + 1
        words[word] = bit.bor(words[word] or 0, bit.lshift(one(agents[i + 1]) and 1 or 0, i))
    end
    return words
end

return one, all
