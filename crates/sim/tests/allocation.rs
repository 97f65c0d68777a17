//! Once a game has been through its usual round, a tick of the runtime allocates nothing.
//!
//! It has a test program of its own, since it replaces the allocator with one that counts.

use std::sync::Arc;
use std::time::Duration;

use gatewright_model::Project;
use gatewright_runtime::arena::Contact;
use gatewright_runtime::{
    Actor, Arena, Branch, Context, EffectCall, Event, Export, Hit, Host, Instance, ListId, Logic,
    MachineInstance, Name, Object, Program, Progress, SequenceInstance, Signal, Signals, Sort,
    Stage, Value, ValueRef, Variables, Vector, WatcherInstance,
};

const EXAMPLES: [&str; 7] = [
    include_str!("../../../projects/can-attack.ron"),
    include_str!("../../../projects/stealth-guard.ron"),
    include_str!("../../../projects/boss.ron"),
    include_str!("../../../projects/trap-room.ron"),
    include_str!("../../../projects/tutorial.ron"),
    include_str!("../../../projects/shield-parry.ron"),
    DECIDER,
];

/// A machine that only decides, and so ticks by probes alone.
const DECIDER: &str = r#"Project(version: 1, machines: {"Mood": (initial: "Calm", states: {
    "Calm": (transitions: [(to: "Cross", when: (rows: [(kind: "after", with: {"seconds": 0.5})]))]),
    "Cross": (transitions: [(to: "Calm")]),
})})"#;

const TICK: Duration = Duration::from_millis(100);
const ROUND: u64 = 200;
const AGENTS: u64 = 30;

/// A game whose answers are noise that repeats with each round.
struct Noise {
    tick: u64,
}

impl Noise {
    fn below(&self, count: u64, object: Object, property: u64) -> u64 {
        let moment = self.tick % ROUND / 5;
        let key = object.0.wrapping_mul(7919) ^ (property << 20) ^ (moment << 40);
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) % count
    }
}

impl Host for Noise {
    type Property = u64;

    fn is_active(&self, _: Object) -> Option<bool> {
        Some(true)
    }
    fn bool(&self, object: Object, id: u64) -> Option<bool> {
        Some(self.below(3, object, id) > 0)
    }
    fn int(&self, object: Object, id: u64) -> Option<i32> {
        Some(self.below(3, object, id) as i32)
    }
    fn float(&self, object: Object, id: u64) -> Option<f32> {
        Some(self.below(100, object, id) as f32)
    }
    fn text(&self, _: Object, _: u64) -> Option<&str> {
        Some("Player")
    }
    fn vector(&self, object: Object, id: u64) -> Option<Vector> {
        Some(Vector::new(self.below(3, object, id) as f32, 0.0, self.below(13, object, id) as f32))
    }
    fn name(&self, _: Object, _: u64) -> Option<Name> {
        Some(Name::new("Player"))
    }
    fn object(&self, object: Object, id: u64) -> Option<Object> {
        Some(Object(self.below(AGENTS, object, id)))
    }
}

impl Actor for Noise {
    type Effect = ();

    fn write(&mut self, _: Object, _: u64, _: &[ValueRef<'_>], _: &Value) -> bool {
        true
    }
    fn effect(&mut self, call: EffectCall<'_, ()>) -> Progress {
        if self.below(2, call.target, 0) == 0 { Progress::Running } else { Progress::Done }
    }
}

/// Everything in an export, on each of some agents.
struct Cast {
    program: Program<u64>,
    agents: Vec<Object>,
    lists: Vec<ListId>,
    draws: Instance,
    machines: Vec<MachineInstance>,
    sequences: Vec<SequenceInstance>,
    watchers: Vec<WatcherInstance>,
    arena: Arena,
    zones: Vec<Object>,
    names: Vec<Name>,
    happenings: usize,
}

/// One of each asset that is found, for each agent.
fn for_agents<Id: Copy, T>(
    ids: impl Iterator<Item = Option<Id>>,
    make: impl Fn(Id, Object, u64) -> T,
) -> Vec<T> {
    let each = ids.flatten().flat_map(|id| (0..AGENTS).map(move |agent| (id, agent)));
    each.map(|(id, agent)| make(id, Object(agent), agent)).collect()
}

impl Cast {
    fn of(example: &str) -> Self {
        let project = Project::from_ron(example).expect("a project");
        let compiled = gatewright_compiler::compile(&project, &Arc::new(project.catalog()));
        let export =
            Export::from_ron(&compiled.export_text().expect("no errors")).expect("an export");
        let mut ids = 1..;
        let player = |_: &str| Some(Object(AGENTS));
        let program = Program::bind_with_effects(&export, |_| ids.next(), player, |_| Some(()));
        let program = program.expect("a sound export");
        let watchers = export.watchers.iter().map(|it| program.watcher(&it.name));
        let watchers =
            watchers.chain(export.checklists.iter().map(|it| program.checklist(&it.name)));
        let mut arena = Arena::new(1);
        let zones =
            (100..).map(Object).zip(export.zones.iter().flat_map(|it| program.zone(&it.name)));
        let zones = zones.inspect(|(on, zone)| _ = program.add_zone(&mut arena, *on, *zone));
        let zones = zones.map(|(on, _)| on).collect();
        let damageables = export.damageables.iter().flat_map(|it| program.damageable(&it.name));
        for (on, damageable) in (0..).map(Object).zip(damageables) {
            program.add_damageable(&mut arena, on, damageable);
        }
        Self {
            agents: (0..AGENTS).map(Object).collect(),
            lists: export.lists.iter().flat_map(|it| program.list(&it.name)).collect(),
            draws: Instance::default(),
            machines: for_agents(
                export.machines.iter().map(|it| program.machine(&it.name)),
                |it, on, id| program.instance(it, on, 1, id),
            ),
            sequences: for_agents(
                export.sequences.iter().map(|it| program.sequence(&it.name)),
                |it, on, id| program.sequence_instance(it, on, 1, id),
            ),
            watchers: for_agents(watchers, |it, on, id| program.watcher_instance(it, on, 1, id)),
            // Whatever the project has in quotes, which takes in its signals.
            names: example.split('"').skip(1).step_by(2).map(Name::new).collect(),
            happenings: 0,
            program,
            arena,
            zones,
        }
    }

    fn evaluate(&mut self, game: &Noise, variables: &Variables) {
        let mut results = [false; AGENTS as usize];
        for list in &self.lists {
            let context = Context::new(game, variables).target(Object(1));
            self.program.evaluate_batch(
                *list,
                &context,
                &mut self.draws,
                &self.agents,
                &mut results,
            );
            self.happenings += usize::from(self.program.evaluate(*list, &context, &mut self.draws));
        }
    }

    fn tick(&mut self, stage: &mut Stage<'_, Noise>) {
        let Self { program, machines, happenings, .. } = self;
        let mut observe = |_: Event<'_>| *happenings += 1;
        machines.iter_mut().for_each(|it| program.start(it, stage, &mut observe));
        machines.iter_mut().for_each(|it| program.tick(it, stage, TICK, &mut observe));
        program.tick_batch(machines, stage, TICK, |_, event| observe(event));
        self.sequences
            .iter_mut()
            .for_each(|it| program.tick_sequence(it, stage, TICK, &mut observe));
        self.watchers.iter_mut().for_each(|it| program.tick_watcher(it, stage, TICK, &mut observe));
        assert!(machines.iter().all(|it| program.active_states(it).next().is_some()));
    }

    fn fight(&mut self, stage: &mut Stage<'_, Noise>) {
        let Self { program, arena, happenings, .. } = self;
        let mut observe = |_: Object, _: Event<'_>| *happenings += 1;
        let (tick, agent) = (stage.host.tick, Object(stage.host.tick / 10 % 4));
        program.tick_arena(arena, stage, TICK, &mut observe);
        for contact in self.zones.iter().map(|zone| Contact::new(*zone, agent, agent)) {
            match tick % 10 {
                0 => _ = program.enter_zone(arena, stage, contact, &mut observe),
                9 => _ = program.exit_zone(arena, stage, contact, &mut observe),
                _ => {}
            }
        }
        program.hit(arena, stage, &Hit::new(agent, Name::new("Health"), 10.0), &mut observe);
        program.settle(arena, stage, &mut observe);
        while stage.signals.take_call().is_some() {}
    }
}

#[test]
fn a_steady_tick_of_a_whole_logic_allocates_nothing() {
    for (number, example) in EXAMPLES.into_iter().enumerate() {
        let (cast, mut game) = (Cast::of(example), Noise { tick: 0 });
        let mut logic = Logic::new(cast.program, 1);
        let quoted = example.split('"').skip(1).step_by(2);
        for (name, sort) in quoted.flat_map(|name| Sort::ALL.map(|sort| (name, sort))) {
            cast.agents.iter().for_each(|agent| _ = logic.attach(&game, *agent, sort, name));
        }
        let mut round = || {
            for step in 0..ROUND as usize {
                logic.send(Signal::new(cast.names[step * 7 % cast.names.len()]));
                logic.tick(&mut game, TICK, |_, _| {});
                logic.hit(&mut game, &Hit::new(Object(1), Name::new("Health"), 10.0), |_, _| {});
                game.tick += 1;
            }
        };
        (0..4).for_each(|_| round());
        assert_eq!(allocation_counter::measure(round).count_total, 0, "in example {number}");
    }
}

/// Every object has the same health.
struct Health(f32);

impl Host for Health {
    type Property = ();

    fn float(&self, _: Object, _health: ()) -> Option<f32> {
        Some(self.0)
    }
}

impl Actor for Health {
    type Effect = ();

    fn write(&mut self, _: Object, _health: (), _: &[ValueRef<'_>], value: &Value) -> bool {
        let Value::Float(health) = value else { return false };
        self.0 = *health;
        true
    }
}

#[test]
fn even_the_first_hit_on_an_object_allocates_nothing() {
    let health = r#"Read(property: "Body.health", type: Float)"#;
    let export = Export::from_ron(&format!(
        r#"Export(version: 1, damageables: [(name: "Body", level: Some({health}),
            modify: [(step: Set({health}, Call(Subtract, [{health}, Hit(FinalAmount)])))])])"#
    ));
    let program = Program::bind(&export.unwrap(), |_| Some(()), |_| None).unwrap();
    let (mut logic, mut game) = (Logic::new(program, 1), Health(100.0));
    (0..AGENTS).for_each(|it| _ = logic.attach(&game, Object(it), Sort::Damageable, "Body"));
    let mut hit = |on| {
        logic.hit(&mut game, &Hit::new(Object(on), Name::new("Health"), 0.1), |_, _| {});
    };
    hit(0);
    assert_eq!(allocation_counter::measure(|| (1..AGENTS).for_each(hit)).count_total, 0);
    assert!((game.0 - 97.0).abs() < 1e-3);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    for (number, example) in EXAMPLES.into_iter().enumerate() {
        let (mut cast, mut game) = (Cast::of(example), Noise { tick: 0 });
        let (mut variables, mut signals) = (cast.program.variables(), Signals::default());
        let mut branch = Branch::default();
        let mut round = |cast: &mut Cast| {
            for step in 0..ROUND as usize {
                signals.advance();
                signals.send_now(Signal::new(cast.names[step * 7 % cast.names.len()]));
                cast.evaluate(&game, &variables);
                branch.fork(&variables, &signals);
                cast.tick(&mut branch.stage(&mut game));
                branch.join(&mut variables, &mut signals);
                cast.fight(&mut Stage::new(&mut game, &mut variables, &mut signals));
                game.tick += 1;
            }
        };
        (0..4).for_each(|_| round(&mut cast));
        cast.happenings = 0;
        let allocations = allocation_counter::measure(|| round(&mut cast)).count_total;
        assert_eq!(allocations, 0, "in example {number}");
        assert!(cast.happenings > 0, "nothing happened in example {number}");
    }
}
