//! A game that does what is on a tape, through the runtime's public API alone.

use std::cell::RefCell;
use std::collections::HashMap;

use gatewright_model::Asset;
use gatewright_runtime::arena::{Contact, ZoneCheck, ZoneOutcome};
use gatewright_runtime::{
    Arena, Context, Event, Export, Instance, MachineInstance, Object, Program, SequenceInstance,
    Signals, Stage, Value, Variables, WatcherInstance,
};
use gatewright_sim::EventKind;
use gatewright_sim::tape::{Act, Entry, Moment, Post};

use crate::host::TapeHost;
use crate::script::{label, number, word, word_of, write_act};
use crate::trace::{self, Detail};

pub struct Game {
    pub host: TapeHost,
    program: Program<usize, usize>,
    variables: Variables,
    signals: Signals,
    arena: Arena,
    seed: u64,
    instances: HashMap<(Object, Asset), (Running, Option<Object>)>,
    /// How things stood in the editor after the last act. What differs at the next is the game's doing.
    last: Moment,
    heard: Heard,
}

enum Running {
    Machine(MachineInstance),
    Sequence(SequenceInstance),
    Watcher(WatcherInstance),
}

/// The events of a tick, each with its object and asset.
#[derive(Default)]
struct Heard(RefCell<Vec<(Object, String, EventKind, Detail)>>);

impl Heard {
    fn hear(&self, object: Object, asset: &str, event: Event) {
        let told = trace::of_runtime(event, asset);
        self.0.borrow_mut().extend(told.map(|(kind, it)| (object, asset.to_owned(), kind, it)));
    }
}

impl Game {
    pub fn new(name: &str, export: &Export, seed: u64, first: Moment) -> Self {
        let (mut host, mut effects) = (TapeHost::new(first.mocks.clone()), Vec::new());
        for (name, object) in &first.named_objects {
            host.script.line(&[&"bind", name, &word(Some(object))]);
        }
        host.script.line(&[&"run", &name, &seed]);
        let program = Program::bind_with_effects(
            export,
            |property| host.bind(property),
            |name| match first.named_objects.iter().find(|(it, _)| it == name)? {
                (_, Value::Object(object)) => *object,
                _ => None,
            },
            |effect| {
                effects.push(effect.name.clone());
                Some(effects.len() - 1)
            },
        );
        let (program, last) = (program.unwrap(), Moment { arena: Vec::new(), ..first });
        let (variables, arena) = (program.variables(), Arena::new(seed));
        let (signals, instances, heard) = Default::default();
        host.effects = effects;
        Self { host, program, variables, signals, arena, seed, instances, last, heard }
    }

    /// Answers the trace.
    pub fn play(&mut self, entries: Vec<Entry>) -> Vec<String> {
        self.host.entries = entries.into();
        while let Some(entry) = self.host.entries.pop_front() {
            let Entry::Act(act, before) = entry else { panic!("the tape is out of step") };
            self.catch_up(before, matches!(act, Act::BeginTick(_)));
            self.carry_out(act);
            match self.host.entries.pop_front() {
                Some(Entry::Done(after)) => self.compare_variables(after),
                Some(Entry::Deed(deed, _)) => panic!("only the editor did {deed:?}"),
                _ => panic!("the tape is out of step"),
            }
        }
        let name = |object: Option<Object>| object.map_or("", |it| &self.host.names[&it]);
        let line = |(object, asset, kind, detail): (_, String, _, _)| {
            let detail = match detail {
                Detail::Text(text) => text,
                Detail::Name(it) => self.program.name_text(it).unwrap_or("?").to_owned(),
                Detail::Object(it) => name(it).to_owned(),
                Detail::Check(visitor, check) => trace::refusal(name(Some(visitor)), check),
            };
            trace::line(name(Some(object)), &asset, kind, &detail)
        };
        self.heard.0.take().into_iter().map(line).collect()
    }

    pub fn expect_list(&mut self, now: Moment, name: &str, target: &str, wanted: bool) {
        let target = now.mocks.objects().find(|(_, it)| *it == target).map(|(object, _)| object);
        self.catch_up(now, false);
        self.host.script.line(&[&"list", &name, &number(target), &word_of(wanted)]);
        let (program, list) = (&self.program, self.program.list(name).unwrap());
        let context = Context::new(&self.host, &self.variables).target(target);
        let draws = || Instance::new(self.seed, number(target));
        assert_eq!(program.evaluate(list, &context, &mut draws()), wanted, "{name}");
        assert_eq!(program.evaluate_logged(list, &context, &mut draws(), |_| {}), wanted, "{name}");
    }

    /// The editor's arena and names take in what an act spawns at once, and a game's only after it.
    fn compare_variables(&mut self, after: Moment) {
        for (name, value) in &after.variables {
            let id = self.program.variable(name).unwrap();
            assert_eq!(self.variables.get(id), Some(value), "{name}");
        }
        for (name, value) in changed(&self.last.variables, &after.variables) {
            self.host.script.line(&[&"holds", name, &word(Some(value))]);
        }
        (self.last.variables, self.last.signals) = (after.variables, after.signals);
    }

    /// Does what the editor has done between two acts.
    fn catch_up(&mut self, now: Moment, begins_tick: bool) {
        self.host.follow(&now.mocks);
        let Self { host: TapeHost { script, .. }, program, variables, last, .. } = self;
        for (name, value) in changed(&last.variables, &now.variables) {
            script.line(&[&"set", name, &word(Some(value))]);
            variables.set(program.variable(name).unwrap(), value.clone()).unwrap();
        }
        for (name, value) in changed(&last.named_objects, &now.named_objects) {
            script.line(&[&"point", name, &word(Some(value))]);
            variables.set(program.named_object(name).unwrap(), value.clone()).unwrap();
        }
        for signal in now.signals.iter().skip(last.signals.len()).filter(|_| !begins_tick) {
            let (name, payload) = (word_of(signal.name), word(signal.payload.as_ref()));
            script.line(&[&"send", &name, &number(signal.to), &number(signal.sender), &payload]);
            self.signals.send_now(signal.clone());
        }
        self.fill_arena(&now);
        now.posts.iter().for_each(|post| self.take_post(post));
        self.last = now;
    }

    fn fill_arena(&mut self, now: &Moment) {
        let Self { host: TapeHost { script, .. }, program, arena, last, .. } = self;
        for (object, asset) in changed(&now.arena, &last.arena) {
            if matches!(asset, Asset::Damageable(_)) {
                script.line(&[&"remove damageable", &object.0]);
                program.remove_damageable(arena, *object);
            }
        }
        for (object, asset) in changed(&last.arena, &now.arena) {
            script.line(&[&format!("add {}", asset.noun()), &object.0, &asset.name()]);
            assert!(match asset {
                Asset::Zone(name) => program.add_zone(arena, *object, program.zone(name).unwrap()),
                it =>
                    program.add_damageable(arena, *object, program.damageable(it.name()).unwrap()),
            });
        }
    }

    fn take_post(&mut self, post: &Post) {
        let Post { owner, ref asset, draw_id, target } = *post;
        let (program, seed, key) = (&self.program, self.seed, (owner, asset.clone()));
        if !self.instances.contains_key(&key) {
            let watcher =
                |id: Option<_>| program.watcher_instance(id.unwrap(), owner, seed, draw_id);
            let running = match asset {
                Asset::Machine(name) => {
                    let id = program.machine(name).unwrap();
                    Running::Machine(program.instance(id, owner, seed, draw_id))
                }
                Asset::Sequence(name) => {
                    let id = program.sequence(name).unwrap();
                    Running::Sequence(program.sequence_instance(id, owner, seed, draw_id))
                }
                Asset::Watcher(name) => Running::Watcher(watcher(program.watcher(name))),
                Asset::Checklist(name) => Running::Watcher(watcher(program.checklist(name))),
                _ => return,
            };
            let line: [&dyn std::fmt::Display; 6] =
                [&"new", &label(post), &asset.noun(), &asset.name(), &owner.0, &draw_id];
            self.host.script.line(&line);
            self.instances.insert(key.clone(), (running, Some(owner)));
        }
        let (running, aimed_at) = self.instances.get_mut(&key).unwrap();
        if std::mem::replace(aimed_at, target) != target {
            self.host.script.line(&[&"aim", &label(post), &number(target)]);
            match running {
                Running::Machine(it) => it.set_target(target),
                Running::Sequence(it) => it.set_target(target),
                Running::Watcher(it) => it.set_target(target),
            }
        }
    }

    fn carry_out(&mut self, act: Act) {
        write_act(&self.host.script, &act, &self.last.posts);
        match act {
            Act::Start(at, _) | Act::Tick(at, _) | Act::Stop(at) | Act::Call(at, _) => {
                self.drive(at, &act);
            }
            _ => self.act_in_arena(act),
        }
        loop {
            self.answer_calls();
            let Self { host, program, variables, signals, arena, heard, .. } = self;
            let stage = &mut Stage::new(host, variables, signals);
            if !program.settle(arena, stage, |on, event| heard.hear(on, "", event)) {
                break;
            }
        }
    }

    fn drive(&mut self, post: usize, act: &Act) {
        use Running::{Machine, Sequence, Watcher};
        let Self { host, program, variables, signals, instances, last, heard, .. } = self;
        let Post { owner, asset, .. } = &last.posts[post];
        let stage = &mut Stage::new(host, variables, signals);
        let hear = |event: Event| heard.hear(*owner, asset.name(), event);
        match (&mut instances.get_mut(&(*owner, asset.clone())).unwrap().0, act) {
            (Machine(it), Act::Start(..)) => program.start(it, stage, hear),
            (Machine(it), Act::Tick(_, time)) => program.tick(it, stage, *time, hear),
            (Machine(it), _) => program.stop(it, stage, hear),
            (Sequence(it), Act::Start(_, time) | Act::Tick(_, time)) => {
                program.tick_sequence(it, stage, *time, hear);
            }
            (Sequence(it), _) => program.stop_sequence(it, stage, hear),
            (Watcher(it), Act::Start(_, time) | Act::Tick(_, time)) => {
                program.tick_watcher(it, stage, *time, hear);
            }
            (Watcher(it), Act::Call(_, call)) => _ = program.call(it, stage, call, hear),
            (Watcher(it), _) => program.stop_watcher(it, stage, hear),
        }
    }

    fn act_in_arena(&mut self, act: Act) {
        let Self { host, program, variables, signals, arena, heard, .. } = self;
        let stage = &mut Stage::new(host, variables, signals);
        let hear = |on: Object, event: Event| heard.hear(on, "", event);
        match act {
            Act::BeginTick(time) => {
                stage.signals.advance();
                program.tick_arena(arena, stage, time, hear);
            }
            Act::Enter(contact) => {
                let check =
                    silent_refusal(contact, program.enter_zone(arena, stage, contact, hear));
                let detail = check.map(|check| Detail::Check(contact.visitor, check));
                let event = |detail| (contact.zone, String::new(), EventKind::Blocked, detail);
                heard.0.borrow_mut().extend(detail.map(event));
            }
            Act::Exit(contact) => _ = program.exit_zone(arena, stage, contact, hear),
            Act::RemoveZone(zone) => _ = program.remove_zone(arena, stage, zone, hear),
            Act::CallZone(zone, method, visitor) => {
                program.call_zone(arena, stage, zone, method, visitor, hear);
            }
            Act::CallDamageable(on, method, profile) => {
                program.call_damageable(arena, stage, on, method, &profile, hear);
            }
            Act::Hit(hit) => _ = program.hit(arena, stage, &hit, hear),
            other => panic!("{other:?} is for an instance"),
        }
    }

    fn answer_calls(&mut self) {
        let Self { host, program, variables, signals, instances, heard, .. } = self;
        while let Some(pending) = signals.take_call() {
            for ((owner, asset), (running, _)) in instances.iter_mut() {
                if let Running::Watcher(it) = running
                    && (*owner, it.watcher()) == (pending.on, pending.watcher)
                {
                    let stage = &mut Stage::new(host, variables, signals);
                    program.answer(it, stage, &pending, |it| heard.hear(*owner, asset.name(), it));
                }
            }
        }
    }
}

/// The check of a refusal that has no event. The editor tells of it once for each visitor.
fn silent_refusal(contact: Contact, outcome: ZoneOutcome) -> Option<ZoneCheck> {
    match outcome {
        ZoneOutcome::Filtered(check) if contact.collider == contact.visitor => Some(check),
        ZoneOutcome::Refused(ZoneCheck::Conditions) => Some(ZoneCheck::Conditions),
        _ => None,
    }
}

fn changed<'a, T: PartialEq>(before: &'a [T], now: &'a [T]) -> impl Iterator<Item = &'a T> {
    now.iter().filter(|it| !before.contains(it))
}
