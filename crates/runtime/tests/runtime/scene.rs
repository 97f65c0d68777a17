//! Runs an export's watchers, checklists and sequences on the guard, ten ticks a second.

use std::time::Duration;

use gatewright_runtime::export::{Method, Part, Site};
use gatewright_runtime::saved::OldName;
use gatewright_runtime::trace::Trace;
use gatewright_runtime::{
    Call, Ending, Event, Export, Name, Object, Program, SequenceInstance, SequenceStatus, Signal,
    Signals, Stage, Value, Variables, WatcherId, WatcherInstance, WatcherStatus,
};

use crate::game::GUARD;
use crate::machine::rig::export_of;
use crate::machine::world::{Effect, World, bind};

/// An export with the sequence "S", whose other fields are `fields`.
pub fn sequence(fields: &str) -> Export {
    export_of(&format!(r#"sequences: [(name: "S", {fields})]"#))
}

pub fn watcher(fields: &str) -> Export {
    export_of(&format!(r#"watchers: [(name: "W", {fields})]"#))
}

pub fn checklist(fields: &str) -> Export {
    export_of(&format!(r#"checklists: [(name: "C", {fields})]"#))
}

pub fn refusal(export: &Export) -> String {
    bind(export).expect_err("a refusal").to_string()
}

/// Methods that speak of one sequence or watcher mean the first.
#[derive(Clone)]
pub struct Scene {
    pub program: Program<(), Effect>,
    pub sequences: Vec<SequenceInstance>,
    pub watchers: Vec<WatcherInstance>,
    pub world: World,
    pub variables: Variables,
    pub signals: Signals,
    pub step: Duration,
    log: Log,
}

#[derive(Clone, Default)]
struct Log {
    tick: u32,
    events: Vec<String>,
    endings: Vec<(u32, Ending)>,
}

impl Log {
    /// `3 +A` is a trigger that is satisfied on tick 3, `3 -A` one that completes, `3 A?true` an
    /// evaluation, and `3 !title` a refusal.
    fn note(&mut self, event: Event) {
        let words = match event {
            Event::Enabled => "on".to_owned(),
            Event::Disabled => "off".to_owned(),
            Event::Satisfied(name) => format!("+{name}"),
            Event::Complete(name) => format!("-{name}"),
            Event::Evaluated { entry, result } => format!("{entry}?{result}"),
            Event::Responded { entry, result } => format!("{entry}={result}"),
            Event::ListIsOff(name) => format!("{name} is off"),
            Event::Debug(line) => format!("{} is {}", line.title, line.result),
            Event::Log(text) => text.to_owned(),
            Event::Refused { title, .. } => format!("!{title}"),
            Event::Pause => "pause".to_owned(),
            Event::Ended(ending) => return self.endings.push((self.tick, ending)),
            _ => return,
        };
        self.events.push(format!("{} {words}", self.tick));
    }
}

fn watcher_ids(export: &Export, program: &Program<(), Effect>) -> Vec<WatcherId> {
    let watchers = export.watchers.iter().filter_map(|it| program.watcher(&it.name));
    watchers.chain(export.checklists.iter().filter_map(|it| program.checklist(&it.name))).collect()
}

impl Scene {
    pub fn new(export: &Export) -> Self {
        Self::seeded(export, 1)
    }

    pub fn seeded(export: &Export, seed: u64) -> Self {
        let program = bind(export).expect("a sound export");
        let sequences = export.sequences.iter().filter_map(|it| program.sequence(&it.name));
        let sequences = sequences.map(|id| program.sequence_instance(id, GUARD, seed, 0)).collect();
        let watchers = watcher_ids(export, &program).into_iter();
        let watchers = watchers.map(|id| program.watcher_instance(id, GUARD, seed, 0)).collect();
        let (variables, step) = (program.variables(), Duration::from_millis(100));
        let (world, signals, log) = Default::default();
        Self { program, sequences, watchers, world, variables, signals, step, log }
    }

    /// Runs up to and including a tick, and tells what happened.
    pub fn until(&mut self, tick: u32) -> String {
        while self.log.tick < tick {
            self.start_tick();
            self.finish_tick();
        }
        self.events()
    }

    pub fn tick(&mut self) -> String {
        self.until(self.log.tick + 1)
    }

    pub fn start_tick(&mut self) {
        self.log.tick += 1;
        self.signals.advance();
    }

    pub fn finish_tick(&mut self) {
        let Self { program, watchers, log, step, .. } = self;
        let stage = &mut Stage::new(&mut self.world, &mut self.variables, &mut self.signals);
        for watcher in watchers.iter_mut() {
            program.tick_watcher(watcher, stage, *step, |event| log.note(event));
        }
        for sequence in &mut self.sequences {
            program.tick_sequence(sequence, stage, *step, |event| log.note(event));
        }
        while let Some(pending) = stage.signals.take_call() {
            let is_callee = |it: &&mut WatcherInstance| {
                (it.owner(), it.watcher()) == (pending.on, pending.watcher)
            };
            if let Some(callee) = watchers.iter_mut().find(is_callee) {
                program.answer(callee, stage, &pending, |event| log.note(event));
            }
        }
    }

    pub fn stop(&mut self) -> String {
        let stage = &mut Stage::new(&mut self.world, &mut self.variables, &mut self.signals);
        for watcher in &mut self.watchers {
            self.program.stop_watcher(watcher, stage, |event| self.log.note(event));
        }
        for sequence in &mut self.sequences {
            self.program.stop_sequence(sequence, stage, |event| self.log.note(event));
        }
        self.events()
    }

    pub fn call_with(&mut self, call: &Call) -> Option<bool> {
        let stage = &mut Stage::new(&mut self.world, &mut self.variables, &mut self.signals);
        self.program.call(&mut self.watchers[0], stage, call, |event| self.log.note(event))
    }

    pub fn call(&mut self, method: Method) -> Option<bool> {
        self.call_with(&Call::new(method))
    }

    /// What has happened since it was last told.
    pub fn events(&mut self) -> String {
        std::mem::take(&mut self.log.events).join(", ")
    }

    /// Each with its tick.
    pub fn endings(&self) -> &[(u32, Ending)] {
        &self.log.endings
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        let id = self.program.variable(name).expect("a known variable");
        self.variables.set(id, value).expect("a value of its type");
        self
    }

    pub fn get(&self, name: &str) -> Value {
        let id = self.program.variable(name).expect("a known variable");
        self.variables.get(id).expect("its value").clone()
    }

    /// Sends a signal that the next tick sees.
    pub fn send(&mut self, name: &str, sender: Object, payload: i32) -> &mut Self {
        let (sender, payload) = (Some(sender), Some(payload.into()));
        self.signals.send(Signal::new(Name::new(name)).sender(sender).payload(payload));
        self
    }

    pub fn sequence_status(&self) -> SequenceStatus {
        self.program.sequence_status(&self.sequences[0])
    }

    pub fn watcher_status(&self) -> WatcherStatus {
        self.program.watcher_status(&self.watchers[0])
    }

    pub fn trace(&self, name: &str, part: Part) -> Option<Trace> {
        let (Self { program, world, variables, signals, .. }, site) =
            (self, &Site::new(name, part));
        match part {
            Part::When => {
                program.trace_in_watcher(&self.watchers[0], site, world, variables, signals)
            }
            _ => program.trace_in_sequence(&self.sequences[0], site, world, variables, signals),
        }
    }

    /// Goes on with another export, in which "A" may be called `new_name`.
    pub fn swap(&mut self, export: &Export, new_name: &str) {
        let (old, new) = (&self.program, bind(export).expect("a sound export"));
        let renamed = |old: OldName| {
            matches!(old, OldName::Trigger(_, "A") | OldName::Entry(_, "A"))
                .then(|| new_name.to_owned())
        };
        for it in &mut self.sequences {
            *it = new.restore(&old.save(it).renamed(renamed)).expect("the sequence");
        }
        for it in &mut self.watchers {
            *it = new.restore(&old.save(it).renamed(renamed)).expect("the watcher");
        }
        self.variables = new.carry(old, &self.variables).expect("variables");
        self.program = new;
    }
}
