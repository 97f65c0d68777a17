//! The list of eight rows in scripting and rule languages.
//!
//! Each gets its rule compiled once, and a copy of the agents in its own form for free. Names are
//! numbers, so that none of them compares text.

use datalogic_rs::{Engine, Logic, ParsedData};
use gatewright_runtime::Name;
use mlua::{Function, Lua, RegistryKey, Table};
use rhai::{AST, Dynamic, Scope};

use crate::races::Outcome;
use crate::races::crowd::world::{Agent, Crowd, MODES, STATES};
use crate::races::harness::{Contender, LUA, Race, Report};

pub fn join(race: Race<Crowd>) -> Outcome<Race<Crowd>> {
    race.with(("lua-calls", "LuaJIT, called for each agent"), |_| {
        LuaCalls::new().map(Scripted::new)
    })?
    .with(LUA, |_| LuaLoop::new().map(Scripted::new))?
    .with(("datalogic", "datalogic-rs"), |_| JsonLogic::new().map(Scripted::new))?
    .with(("rhai", "rhai"), |_| Rhai::new().map(Scripted::new))
}

trait Script {
    /// Takes its copy of the crowd.
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()>;

    fn evaluate(&mut self, results: &mut [bool]) -> Outcome<()>;
}

struct Scripted<S> {
    script: S,
    results: Vec<bool>,
}

impl<S> Scripted<S> {
    fn new(script: S) -> Self {
        Self { script, results: Vec::new() }
    }
}

impl<S: Script> Contender<Crowd> for Scripted<S> {
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()> {
        self.results.resize(crowd.members().len(), false);
        self.script.prepare(crowd)
    }

    fn tick(&mut self, _: &mut Crowd) -> Outcome<()> {
        self.script.evaluate(&mut self.results)
    }

    fn report(&self) -> Report<'_> {
        Report::of_results(&self.results)
    }
}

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

const SOURCE: &str = include_str!("list.lua");

fn lua_tables(lua: &Lua, crowd: &Crowd) -> Outcome<Vec<RegistryKey>> {
    lua.expire_registry_values();
    lua.gc_collect()?;
    let table = |agent| {
        let table = lua.create_table_from(numbers(agent, crowd))?;
        flags(agent).into_iter().try_for_each(|(key, flag)| table.set(key, flag))?;
        Ok(lua.create_registry_value(table)?)
    };
    crowd.members().iter().map(table).collect()
}

/// As a game would use it: the game has the loop, and asks about one agent at a time.
struct LuaCalls {
    lua: Lua,
    one: Function,
    agents: Vec<RegistryKey>,
}

impl LuaCalls {
    fn new() -> Outcome<Self> {
        let lua = Lua::new();
        let (one, _): (Function, Function) = lua.load(SOURCE).eval()?;
        Ok(Self { lua, one, agents: Vec::new() })
    }
}

impl Script for LuaCalls {
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()> {
        self.agents.clear();
        self.agents = lua_tables(&self.lua, crowd)?;
        Ok(())
    }

    fn evaluate(&mut self, results: &mut [bool]) -> Outcome<()> {
        for (agent, result) in self.agents.iter().zip(results) {
            *result = self.one.call(agent)?;
        }
        Ok(())
    }
}

/// Its best case: the agents live in Lua, and one call answers for all of them, a bit for each.
struct LuaLoop {
    lua: Lua,
    all: Function,
    agents: Table,
}

impl LuaLoop {
    fn new() -> Outcome<Self> {
        let lua = Lua::new();
        let (_, all): (Function, Function) = lua.load(SOURCE).eval()?;
        Ok(Self { agents: lua.create_table()?, lua, all })
    }
}

impl Script for LuaLoop {
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()> {
        self.agents.clear()?;
        self.agents = self.lua.create_sequence_from(lua_tables(&self.lua, crowd)?)?;
        Ok(())
    }

    fn evaluate(&mut self, results: &mut [bool]) -> Outcome<()> {
        let words: Vec<i32> = self.all.call(&self.agents)?;
        for (word, results) in words.into_iter().zip(results.chunks_mut(32)) {
            results.iter_mut().enumerate().for_each(|(bit, result)| *result = word >> bit & 1 == 1);
        }
        Ok(())
    }
}

struct JsonLogic {
    engine: Engine,
    rule: Logic,
    agents: Vec<ParsedData>,
}

impl JsonLogic {
    fn new() -> Outcome<Self> {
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

impl Script for JsonLogic {
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()> {
        let parse = |agent| {
            let numbers =
                numbers(agent, crowd).map(|(key, it)| format!(r#""{key}": {}"#, f64::from(it)));
            let flags = flags(agent).map(|(key, flag)| format!(r#""{key}": {flag}"#));
            ParsedData::from_json(&format!("{{{}, {}}}", numbers.join(","), flags.join(",")))
        };
        self.agents = crowd.members().iter().map(parse).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn evaluate(&mut self, results: &mut [bool]) -> Outcome<()> {
        let mut session = self.engine.session();
        for (agent, result) in self.agents.iter().zip(results) {
            *result = session.eval_borrowed(&self.rule, agent)?.as_bool() == Some(true);
            session.reset();
        }
        Ok(())
    }
}

struct Rhai {
    engine: rhai::Engine,
    rule: AST,
    agents: Vec<Scope<'static>>,
}

impl Rhai {
    fn new() -> Outcome<Self> {
        let engine = rhai::Engine::new();
        let rule = engine.compile_expression(
            "((health < 20.0 || stamina >= 50.0) && grounded && mode != 2.0
                && (x - px) * (x - px) + (y - py) * (y - py) + (z - pz) * (z - pz) < 225.0
                || boss) && ammo > 0.0 && state == 1.0",
        )?;
        Ok(Self { engine, rule, agents: Vec::new() })
    }
}

impl Script for Rhai {
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()> {
        let scope = |agent| {
            let numbers = numbers(agent, crowd).map(|(key, number)| (key, Dynamic::from(number)));
            let flags = flags(agent).map(|(key, flag)| (key, Dynamic::from(flag)));
            numbers.into_iter().chain(flags).collect()
        };
        self.agents = crowd.members().iter().map(scope).collect();
        Ok(())
    }

    fn evaluate(&mut self, results: &mut [bool]) -> Outcome<()> {
        for (agent, result) in self.agents.iter_mut().zip(results) {
            *result = self.engine.eval_ast_with_scope(agent, &self.rule)?;
        }
        Ok(())
    }
}
