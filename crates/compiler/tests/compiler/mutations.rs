//! The examples' exports, cut short or edited at random, are refused or run.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use gatewright_model::store::Stored;
use gatewright_runtime::arena::Contact;
use gatewright_runtime::{Actor, Arena, Context, EffectCall, Export, Hit, Host, Instance};
use gatewright_runtime::{LoadError, Name, Object, Program, Progress, Signals, Stage};
use gatewright_runtime::{Value, ValueRef, Vector};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

static EXPORTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let export = |name| {
        let path = format!("{}/../../projects/{name}.ron", env!("CARGO_MANIFEST_DIR"));
        let stored = Stored::open(path.as_ref()).expect("an example");
        let catalog = Arc::new(stored.project().catalog());
        gatewright_compiler::compile(stored.project(), &catalog).export_text().expect("no errors")
    };
    ["can-attack", "stealth-guard", "boss", "tutorial", "trap-room", "shield-parry"]
        .map(export)
        .into()
});

/// Has an answer to everything, which changes from tick to tick.
struct World(u64);

impl World {
    fn pick<T: Copy>(&self, object: Object, property: u64, options: &[T]) -> Option<T> {
        let mixed = (self.0 ^ object.0 ^ property).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        options.get(mixed as usize % (options.len() + 1)).copied()
    }
}

impl Host for World {
    type Property = u64;
    fn bool(&self, object: Object, id: u64) -> Option<bool> {
        self.pick(object, id, &[true, true, false])
    }
    fn int(&self, object: Object, id: u64) -> Option<i32> {
        self.pick(object, id, &[0, 1, i32::MIN, i32::MAX])
    }
    fn float(&self, object: Object, id: u64) -> Option<f32> {
        self.pick(object, id, &[0.0, 1.0, 50.0, -1e38, f32::NAN])
    }
    fn vector(&self, object: Object, id: u64) -> Option<Vector> {
        self.pick(object, id, &[Vector::ZERO, Vector::FORWARD, Vector::FORWARD * 1e38])
    }
    fn lookup(&self, object: Object, id: u64, _: &[ValueRef]) -> Option<ValueRef<'_>> {
        self.pick(object, id, &[ValueRef::Bool(true), ValueRef::Float(1.0)])
    }
    fn parent(&self, object: Object) -> Option<Object> {
        Some(object)
    }
}

impl Actor for World {
    type Effect = ();
    fn write(&mut self, _: Object, _: u64, _: &[ValueRef], _: &Value) -> bool {
        true
    }
    fn effect(&mut self, call: EffectCall<()>) -> Progress {
        let answers = [Progress::Done, Progress::Running, Progress::Spawned(Object(9))];
        self.pick(call.target, call.ticket, &answers).unwrap_or(Progress::Refused)
    }
}

const OWNER: Object = Object(1);
const TICK: Duration = Duration::from_millis(700);

type Game<'a> = Stage<'a, World>;

fn ticks(stage: &mut Game, mut tick: impl FnMut(&mut Game)) {
    for _ in 0..12 {
        stage.host.0 += 1;
        stage.signals.advance();
        tick(stage);
    }
}

/// Runs everything in an export, and counts the events.
fn run(text: &str) -> Result<usize, LoadError> {
    let export = Export::from_ron(text)?;
    let id =
        |property: &gatewright_runtime::Property| Some(Name::new(&property.signature()).bits());
    let program = Program::bind_with_effects(&export, id, |_| Some(Object(2)), |_| Some(()))?;
    let (mut world, mut variables, mut signals) =
        (World(0), program.variables(), Signals::default());
    let (stage, mut events) = (&mut Stage::new(&mut world, &mut variables, &mut signals), 0);
    for list in export.lists.iter().filter_map(|it| program.list(&it.name)) {
        let context = Context::new(&*stage.host, stage.variables).target(OWNER);
        let expected = program.trace(list, &context, &Instance::default()).result;
        assert_eq!(program.evaluate(list, &context, &mut Instance::default()), expected);
    }
    for machine in export.machines.iter().filter_map(|it| program.machine(&it.name)) {
        let mut it = program.instance(machine, OWNER, 1, 1);
        program.start(&mut it, stage, |_| {});
        ticks(stage, |stage| program.tick(&mut it, stage, TICK, |_| events += 1));
        it = program.carry(&program, &it).expect("its own save");
        program.stop(&mut it, stage, |_| {});
    }
    for sequence in export.sequences.iter().filter_map(|it| program.sequence(&it.name)) {
        let mut it = program.sequence_instance(sequence, OWNER, 1, 1);
        ticks(stage, |stage| program.tick_sequence(&mut it, stage, TICK, |_| events += 1));
        program.stop_sequence(&mut it, stage, |_| {});
    }
    let watchers = export.watchers.iter().filter_map(|it| program.watcher(&it.name));
    for id in watchers.chain(export.checklists.iter().filter_map(|it| program.checklist(&it.name)))
    {
        let mut it = program.watcher_instance(id, OWNER, 1, 1);
        ticks(stage, |stage| {
            program.tick_watcher(&mut it, stage, TICK, |_| events += 1);
            while let Some(call) = stage.signals.take_call() {
                program.answer(&mut it, stage, &call, |_| {});
            }
        });
    }
    Ok(events + run_arena(&export, &program, stage))
}

fn run_arena(export: &Export, program: &Program<u64>, stage: &mut Game) -> usize {
    let (arena, mut events) = (&mut Arena::new(1), 0);
    let objects = || (1..5).map(Object);
    for (id, on) in export.zones.iter().filter_map(|it| program.zone(&it.name)).zip(objects()) {
        program.add_zone(arena, on, id);
    }
    let damageables = export.damageables.iter().filter_map(|it| program.damageable(&it.name));
    for (id, on) in damageables.zip(objects()) {
        program.add_damageable(arena, on, id);
    }
    ticks(stage, |stage| {
        program.tick_arena(arena, stage, TICK, |_, _| events += 1);
        for object in objects() {
            let contact = Contact::new(object, Object(2), Object(2));
            let hit = Hit::new(object, Name::new("Health"), 5.0).attacker(OWNER);
            program.enter_zone(arena, stage, contact, |_, _| events += 1);
            program.hit(arena, stage, &hit, |_, _| events += 1);
            program.settle(arena, stage, |_, _| events += 1);
            program.exit_zone(arena, stage, contact, |_, _| events += 1);
        }
    });
    events
}

/// Each word of the text with all that belongs to it, such as `2.5`, `"Idle"` or `Not(…)`.
fn terms(text: &str) -> Vec<std::ops::Range<usize>> {
    let (mut terms, mut open, mut start, mut is_quoted) = (Vec::new(), Vec::new(), 0, false);
    for (at, letter) in text.char_indices() {
        is_quoted ^= letter == '"';
        match letter {
            _ if is_quoted => continue,
            '(' | '[' => open.push(start),
            ')' | ']' => {
                terms.push(start..at);
                start = open.pop().unwrap_or(0);
                continue;
            }
            ',' => terms.push(start..at),
            ' ' | '\n' | ':' => {}
            _ => continue,
        }
        start = at + 1;
    }
    terms.retain(|term| !term.is_empty());
    terms
}

/// Drops a term, doubles it, or puts another in its place, most often one that starts alike.
fn mutated(text: &str, (place, other, how): &(Index, Index, u8)) -> String {
    const NUMBERS: [&str; 7] = ["0", "-1", "2147483647", "4294967295", "1e38", "1e-40", "NaN"];
    let terms = terms(text);
    let range = place.get(&terms).clone();
    let old = &text[range.clone()];
    let all = terms.iter().map(|it| &text[it.clone()]);
    let new = match how % 8 {
        _ if old.parse::<f64>().is_ok() => (*other.get(&NUMBERS)).to_owned(),
        0 => String::new(),
        1 => format!("{old}, {old}"),
        2 => (*other.get(&all.collect::<Vec<_>>())).to_owned(),
        _ => {
            let alike: Vec<_> = all.filter(|it| it.bytes().next() == old.bytes().next()).collect();
            (*other.get(&alike)).to_owned()
        }
    };
    let rest = &text[range.end..];
    let rest = rest.strip_prefix(',').filter(|_| new.is_empty()).unwrap_or(rest);
    format!("{}{new}{rest}", &text[..range.start])
}

#[test]
fn an_edited_export_is_refused_or_runs() {
    let (cases, rng_seed, failure_persistence) = (24, RngSeed::Fixed(1), None);
    let config = ProptestConfig { cases, rng_seed, failure_persistence, ..Default::default() };
    let edits = (any::<Index>(), prop::collection::vec(any::<(Index, Index, u8)>(), 24));
    let (ran, refused) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    // The edits pile up, but for those that are refused.
    let check = |(example, edits): (Index, Vec<_>)| {
        let mut text = example.get(&EXPORTS).clone();
        for edit in &edits {
            let edited = mutated(&text, edit);
            match run(&edited) {
                Ok(events) => (text, _) = (edited, ran.replace(ran.get() + events.min(1))),
                Err(_) => refused.set(refused.get() + 1),
            }
        }
        Ok(())
    };
    TestRunner::new(config).run(&edits, check).unwrap();
    assert!(ran.get() > 100 && refused.get() > 100, "{ran:?} ran, and {refused:?} were refused");
}

#[test]
fn an_export_that_is_cut_short_or_newer_is_refused_with_the_cause() {
    for text in EXPORTS.iter() {
        let ends = text.trim_end().char_indices().map(|(at, _)| at).step_by(text.len() / 20);
        for start in ends.map(|end| &text[..end]) {
            let Err(LoadError::Syntax { line, .. }) = Export::from_ron(start) else {
                panic!("no syntax error in {start}");
            };
            assert!(line <= start.matches('\n').count() + 1);
        }
        let newer = text.replacen("version: 1,", "version: 2, dialogues: [Line(1)],", 1);
        assert_eq!(Export::from_ron(&newer), Err(LoadError::Version(2)));
    }
}
