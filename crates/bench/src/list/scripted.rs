//! The list in scripting and rule languages.
//!
//! Each gets its rule compiled once, and a copy of the agents in its own form for free. Names are
//! numbers, so that none of them compares text.

use datalogic_rs::{Engine, Logic, ParsedData};
use gatewright_runtime::Name;
use mlua::{Function, Lua, RegistryKey, Table};
use rhai::{AST, Dynamic, Scope};

use super::Contender;
use crate::crowd::{Agent, Crowd, MODES, Outcome, STATES};

fn numbers(agent: &Agent, crowd: &Crowd) -> [(&'static str, f32); 11] {
    let index = |names: &[&str], name| names.iter().take_while(|it| Name::new(it) != name).count();
    let (at, player) = (agent.position, crowd.player());
    [
        ("health", agent.health),
        ("stamina", agent.stamina),
        ("ammo", agent.ammo as f32),
        ("mode", index(&MODES, agent.mode) as f32),
        ("state", index(&STATES, agent.state) as f32),
        ("x", at.x),
        ("y", at.y),
        ("z", at.z),
        ("px", player.x),
        ("py", player.y),
        ("pz", player.z),
    ]
}

fn flags(agent: &Agent) -> [(&'static str, bool); 2] {
    [("grounded", agent.grounded), ("boss", agent.is_boss)]
}

const LUA: &str = "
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
    return one, all";

fn lua_tables(lua: &Lua, crowd: &Crowd) -> Outcome<Vec<RegistryKey>> {
    lua.expire_registry_values();
    lua.gc_collect()?;
    let table = |agent| {
        let table = lua.create_table_from(numbers(agent, crowd))?;
        flags(agent).into_iter().try_for_each(|(key, flag)| table.set(key, flag))?;
        Ok(lua.create_registry_value(table)?)
    };
    crowd.agents().iter().map(table).collect()
}

/// As a game would use it: the game has the loop, and asks about one agent at a time.
pub struct LuaCalls {
    lua: Lua,
    one: Function,
    agents: Vec<RegistryKey>,
}

impl LuaCalls {
    pub fn new() -> Outcome<Self> {
        let lua = Lua::new();
        let (one, _): (Function, Function) = lua.load(LUA).eval()?;
        Ok(Self { lua, one, agents: Vec::new() })
    }
}

impl Contender for LuaCalls {
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()> {
        self.agents.clear();
        self.agents = lua_tables(&self.lua, crowd)?;
        Ok(())
    }

    fn evaluate(&mut self, _: &Crowd, results: &mut [bool]) -> Outcome<()> {
        for (agent, result) in self.agents.iter().zip(results) {
            *result = self.one.call(agent)?;
        }
        Ok(())
    }
}

/// Its best case: the agents live in Lua, and one call answers for all of them, a bit for each.
pub struct LuaLoop {
    lua: Lua,
    all: Function,
    agents: Table,
}

impl LuaLoop {
    pub fn new() -> Outcome<Self> {
        let lua = Lua::new();
        let (_, all): (Function, Function) = lua.load(LUA).eval()?;
        Ok(Self { agents: lua.create_table()?, lua, all })
    }
}

impl Contender for LuaLoop {
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()> {
        self.agents.clear()?;
        self.agents = self.lua.create_sequence_from(lua_tables(&self.lua, crowd)?)?;
        Ok(())
    }

    fn evaluate(&mut self, _: &Crowd, results: &mut [bool]) -> Outcome<()> {
        let words: Vec<i32> = self.all.call(&self.agents)?;
        for (word, results) in words.into_iter().zip(results.chunks_mut(32)) {
            results.iter_mut().enumerate().for_each(|(bit, result)| *result = word >> bit & 1 == 1);
        }
        Ok(())
    }
}

pub struct JsonLogic {
    engine: Engine,
    rule: Logic,
    agents: Vec<ParsedData>,
}

impl JsonLogic {
    pub fn new() -> Outcome<Self> {
        let squares = ["x", "y", "z"].map(|axis| {
            let offset = format!(r#"{{"-": [{{"var": "{axis}"}}, {{"var": "p{axis}"}}]}}"#);
            format!(r#"{{"*": [{offset}, {offset}]}}"#)
        });
        let rule = r#"{"and": [
            {"or": [
                {"and": [
                    {"or": [{"<": [{"var": "health"}, 20]}, {">=": [{"var": "stamina"}, 50]}]},
                    {"var": "grounded"}, {"!==": [{"var": "mode"}, 2]}, {"<": [{"+": [SQUARES]}, 225]}
                ]},
                {"var": "boss"}
            ]},
            {">": [{"var": "ammo"}, 0]}, {"===": [{"var": "state"}, 1]}
        ]}"#;
        let engine = Engine::new();
        let rule = engine.compile(rule.replace("SQUARES", &squares.join(",")).as_str())?;
        Ok(Self { engine, rule, agents: Vec::new() })
    }
}

impl Contender for JsonLogic {
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()> {
        let parse = |agent| {
            let numbers =
                numbers(agent, crowd).map(|(key, it)| format!(r#""{key}": {}"#, f64::from(it)));
            let flags = flags(agent).map(|(key, flag)| format!(r#""{key}": {flag}"#));
            ParsedData::from_json(&format!("{{{}, {}}}", numbers.join(","), flags.join(",")))
        };
        self.agents = crowd.agents().iter().map(parse).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn evaluate(&mut self, _: &Crowd, results: &mut [bool]) -> Outcome<()> {
        let mut session = self.engine.session();
        for (agent, result) in self.agents.iter().zip(results) {
            *result = session.eval_borrowed(&self.rule, agent)?.as_bool() == Some(true);
            session.reset();
        }
        Ok(())
    }
}

pub struct Rhai {
    engine: rhai::Engine,
    rule: AST,
    agents: Vec<Scope<'static>>,
}

impl Rhai {
    pub fn new() -> Outcome<Self> {
        let engine = rhai::Engine::new();
        let rule = engine.compile_expression(
            "((health < 20.0 || stamina >= 50.0) && grounded && mode != 2.0
                && (x - px) * (x - px) + (y - py) * (y - py) + (z - pz) * (z - pz) < 225.0
                || boss) && ammo > 0.0 && state == 1.0",
        )?;
        Ok(Self { engine, rule, agents: Vec::new() })
    }
}

impl Contender for Rhai {
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()> {
        let scope = |agent| {
            let numbers = numbers(agent, crowd).map(|(key, number)| (key, Dynamic::from(number)));
            let flags = flags(agent).map(|(key, flag)| (key, Dynamic::from(flag)));
            numbers.into_iter().chain(flags).collect()
        };
        self.agents = crowd.agents().iter().map(scope).collect();
        Ok(())
    }

    fn evaluate(&mut self, _: &Crowd, results: &mut [bool]) -> Outcome<()> {
        for (agent, result) in self.agents.iter_mut().zip(results) {
            *result = self.engine.eval_ast_with_scope(agent, &self.rule)?;
        }
        Ok(())
    }
}
