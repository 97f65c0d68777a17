//! Runs one machine on the guard, ten ticks a second, and notes what happens.

use std::time::Duration;

use gatewright_runtime::export::Site;
use gatewright_runtime::saved::OldName;
use gatewright_runtime::trace::Trace;
use gatewright_runtime::{
    Event, Export, MachineInstance, Name, Object, Program, Refusal, Signal, Signals, Stage, Value,
    Variables, Verdict,
};

use super::world::{Effect, World, bind};
use crate::game::GUARD;
use crate::saves::reload;

const VARIABLES: &str = r#"
    (name: "a", value: Bool(false)), (name: "b", value: Bool(false)), (name: "n", value: Int(0)),
    (name: "x", value: Float(0.0)), (name: "foe", value: Object("Player")),
    (name: "crowd", value: List(Object, [Object("Player"), Object("Bell")])),
    (name: "others", value: List(Object, [])), (name: "word", value: Name("ping"))"#;

const OBJECT_VARIABLES: &str = r#"
    (name: "ammo", value: Int(6)), (name: "mark", value: NoObject),
    (name: "ready", value: Bool(false)), (name: "pack", value: List(Object, []))"#;

/// An export with the machine "M", whose other fields are `machine`.
pub fn export(lists: &str, machine: &str) -> Export {
    export_of(&format!(r#"lists: [{lists}], machines: [(name: "M", {machine})]"#))
}

/// An export with the usual variables, whose other fields are `fields`.
pub fn export_of(fields: &str) -> Export {
    let text = format!(
        "(version: 1, variables: [{VARIABLES}], object_variables: [{OBJECT_VARIABLES}], {fields})"
    );
    Export::from_ron(&expanded(&text)).expect("an export")
}

/// Writes out the shorthands for rows and actions, such as `<is a>` and `<wait 0.5>`.
pub fn expanded(text: &str) -> String {
    let Some((before, rest)) = text.split_once('<') else { return text.to_owned() };
    let (shorthand, after) = rest.split_once('>').expect("a closing bracket");
    let is = |name| format!(r#"check: Test(Variable("{name}"))"#);
    let fields = match shorthand.split(' ').collect::<Vec<_>>()[..] {
        ["is", name] => is(name),
        ["not", name] => format!("invert: true, {}", is(name)),
        ["held", name, seconds] => format!("held_for: Some(Float({seconds})), {}", is(name)),
        ["after", seconds] => format!("check: Test(After(Float({seconds})))"),
        ["heard", name] => format!(r#"check: Test(Heard(Name("{name}")))"#),
        ["ended"] => "check: Test(EventsEnded)".to_owned(),
        ["in", machine, path] => {
            format!(r#"check: Test(Is(InState("{machine}", "{path}"), Target))"#)
        }
        ["refuse"] => "when: [(check: Test(Bool(false)))], step: Pause".to_owned(),
        ["log", text] => format!(r#"step: Log(Text("{text}"))"#),
        ["wait", seconds] => format!("step: Wait(Float({seconds}))"),
        ["set", name, value] => format!(r#"step: Set(Variable("{name}"), {value})"#),
        ["send", name] => format!(r#"step: Signal(name: Name("{name}"))"#),
        ["work", seconds, "timed"] => format!(
            r#"step: Effect((name: "work", lasting: true, arguments: [(name: "seconds", value: Float({seconds}))]))"#
        ),
        ["work", seconds] => format!(
            r#"step: Effect((name: "work", lasting: true, arguments: [(name: "for", value: Float({seconds}))]))"#
        ),
        _ => panic!("no shorthand <{shorthand}>"),
    };
    format!("{before}({fields}){}", expanded(after))
}

#[derive(Clone)]
pub struct Rig {
    pub program: Program<(), Effect>,
    pub instance: MachineInstance,
    pub world: World,
    pub variables: Variables,
    pub signals: Signals,
    /// Each with its tick: `3 +A` is an entry, `3 -A` an exit, and `3 !title` a refusal.
    pub events: Vec<String>,
    pub fired: Vec<String>,
    pub refusals: Vec<Refusal>,
    pub step: Duration,
    tick: u32,
}

enum Call<'a> {
    Start,
    GoTo(&'a str),
    Tick,
    Stop,
}

impl Rig {
    pub fn new(export: &Export, seed: u64) -> Self {
        let program = bind(export).expect("a sound export");
        let instance = program.instance(program.machine("M").expect("the machine"), GUARD, seed, 0);
        let (variables, step) = (program.variables(), Duration::from_millis(100));
        let (world, signals, events, fired, refusals, tick) = Default::default();
        Self { program, instance, world, variables, signals, events, fired, refusals, step, tick }
    }

    /// A machine that has started in its state "A". Its entries so far are forgotten.
    pub fn started(machine: &str) -> Self {
        Self::with_lists("", machine)
    }

    pub fn with_lists(lists: &str, machine: &str) -> Self {
        let mut rig = Self::new(&export(lists, &format!(r#"initial: "A", {machine}"#)), 1);
        rig.start();
        rig
    }

    /// A machine whose only state has these fields.
    pub fn in_state(fields: &str) -> Self {
        Self::started(&format!(r#"states: [(name: "A", {fields})]"#))
    }

    pub fn start(&mut self) -> String {
        self.call(Call::Start);
        self.take_events()
    }

    pub fn stop(&mut self) -> String {
        self.call(Call::Stop);
        self.take_events()
    }

    pub fn go_to(&mut self, path: &str) -> String {
        self.call(Call::GoTo(path));
        self.take_events()
    }

    /// Runs up to and including a tick, and tells what happened.
    pub fn until(&mut self, tick: u32) -> String {
        while self.tick < tick {
            self.tick += 1;
            self.signals.advance();
            self.call(Call::Tick);
        }
        self.take_events()
    }

    pub fn tick(&mut self) -> String {
        self.until(self.tick + 1)
    }

    fn take_events(&mut self) -> String {
        std::mem::take(&mut self.events).join(", ")
    }

    fn call(&mut self, call: Call) {
        let stage = &mut Stage::new(&mut self.world, &mut self.variables, &mut self.signals);
        let observe = |event: Event<'_>| {
            let words = match event {
                Event::Enter(path) => format!("+{path}"),
                Event::Exit(path) => format!("-{path}"),
                Event::Log(text) => text.to_owned(),
                Event::Refused { title, cause, .. } => {
                    self.refusals.push(cause);
                    format!("!{title}")
                }
                Event::Effect { name, progress, .. } => format!("{name} {progress:?}"),
                Event::Debug(line) => format!("{} is {}", line.title, line.result),
                Event::Fired(site) => return self.fired.push(site.to_string()),
                _ => return,
            };
            self.events.push(format!("{} {words}", self.tick));
        };
        match call {
            Call::Start => self.program.start(&mut self.instance, stage, observe),
            Call::GoTo(path) => {
                self.program.go_to(&mut self.instance, stage, path, observe).expect("a state")
            }
            Call::Tick => self.program.tick(&mut self.instance, stage, self.step, observe),
            Call::Stop => self.program.stop(&mut self.instance, stage, observe),
        }
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        self.variables
            .set(self.program.variable(name).expect("a known variable"), value)
            .expect("a value of its type");
        self
    }

    pub fn get(&self, name: &str) -> Value {
        self.variables
            .get(self.program.variable(name).expect("a known variable"))
            .expect("its value")
            .clone()
    }

    /// An object's value of an object variable.
    pub fn own(&self, object: Object, name: &str) -> Value {
        let id = self.program.object_variable(name).expect("a known variable");
        self.variables.get_for(object, id).expect("its value").clone()
    }

    pub fn set_own(&mut self, object: Object, name: &str, value: impl Into<Value>) -> &mut Self {
        let id = self.program.object_variable(name).expect("a known variable");
        self.variables.set_for(object, id, value).expect("a value of its type");
        self
    }

    /// The paths of the active states.
    pub fn states(&self) -> Vec<&str> {
        self.program.active_states(&self.instance).map(|state| state.path).collect()
    }

    /// Goes on from a save of everything.
    pub fn reload(&mut self) {
        reload(&self.program, &mut self.instance);
        reload(&self.program, &mut self.signals);
        reload(&self.program, &mut self.variables);
    }

    /// Like [`Rig::until`], and holds a copy that is reloaded before each tick to the same events.
    pub fn until_also_reloaded(&mut self, tick: u32) -> String {
        let mut copy = self.clone();
        let reloaded = (self.tick..tick).map(|_| (copy.reload(), copy.tick()).1);
        let reloaded: Vec<_> = reloaded.filter(|it| !it.is_empty()).collect();
        let events = self.until(tick);
        assert_eq!((reloaded.join(", "), &copy.world), (events.clone(), &self.world));
        events
    }

    /// Sends a signal that the next tick sees.
    pub fn send(&mut self, name: &str) -> &mut Self {
        self.signals.send(Signal::new(Name::new(name)));
        self
    }

    /// The path of the innermost state.
    pub fn state(&self) -> &str {
        self.program.active_states(&self.instance).last().map_or("", |state| state.path)
    }

    pub fn trace(&self, site: &Site) -> Option<Trace> {
        self.program.trace_at(&self.instance, site, &self.world, &self.variables, &self.signals)
    }

    pub fn verdicts(&self) -> Vec<(Site, Verdict)> {
        self.program.verdicts(&self.instance, &self.world, &self.variables, &self.signals)
    }

    pub fn swap(&mut self, export: &Export, renamed: impl Fn(&str) -> Option<String>) {
        let new = bind(export).expect("a sound export");
        let saved = self.program.save(&self.instance).renamed(|old| match old {
            OldName::State(_, path) => renamed(path),
            _ => None,
        });
        self.instance = new.restore(&saved).expect("the machine");
        self.variables = new.carry(&self.program, &self.variables).expect("variables");
        self.program = new;
    }
}
