//! A state's transitions are tried as one chain of code, or by probes if they are simple. A program
//! that reports rows tries them one by one, and so is what those are held to.

use std::time::Duration;

use gatewright_runtime::export::EXIT;
use gatewright_runtime::{
    Event, Export, MachineInstance, Object, Program, Signals, Stage, Variables,
};
use proptest::prelude::*;

use super::rig::{export, export_of};
use super::world::{Effect, World, bind};
use crate::maker::{Maker, config, makers};
use crate::saves::reload;

const STATES: [&str; 4] = ["A", "B", "C", "D"];
const HEALTH: &str = r#"Read(property: "Stats.value", type: Float, of: WHOSE)"#;
const TICK: Duration = Duration::from_millis(100);

impl Maker {
    fn simple_row(&mut self) -> String {
        let health = HEALTH.replace("WHOSE", self.pick(&["Target", "Owner", r#"Variable("foe")"#]));
        let compare = self.pick(&["Less", "GreaterEqual", "Equal", "NotEqual"]);
        let test = match self.below(6) {
            0 => "After(Float(0.2))".to_owned(),
            1 => "ChancePerVisit(Float(0.5))".to_owned(),
            2 => r#"Variable("a")"#.to_owned(),
            _ => format!("Compare({health}, {compare}, Float({}.0))", self.below(4)),
        };
        let (join, invert) = (self.pick(&["And", "And", "Or"]), self.below(4) == 0);
        format!("(join: {join}, invert: {invert}, check: Test({test}))")
    }

    fn simple_transitions(&mut self, most: usize) -> String {
        self.up_to(most, |maker| {
            let to = if maker.below(40) == 1 { EXIT } else { maker.pick(&STATES) };
            let check = maker.pick(&["Continuous", "OnStateFinished"]);
            let (reenter, rows) = (maker.below(4) == 0, maker.up_to(3, Self::simple_row));
            format!(r#"(to: "{to}", check: {check}, reenter: {reenter}, when: [{rows}])"#)
        })
    }

    fn flat_machine(&mut self, name: &str, on_enter: &str) -> String {
        let states = STATES.map(|state| {
            let (is_final, transitions) = (self.below(10) == 0, self.simple_transitions(3));
            format!(r#"(name: "{state}", is_final: {is_final}, on_enter: [{on_enter}], transitions: [{transitions}]),"#)
        });
        let (any, states) = (self.simple_transitions(1), states.concat());
        format!(r#"(name: "{name}", initial: "A", any: [{any}], states: [{states}]),"#)
    }
}

/// Two machines that only decide, and one that changes what they read.
fn exports() -> impl Strategy<Value = Export> {
    makers().prop_map(|mut maker| {
        let flip = r#"(step: Set(Variable("a"), Not(Variable("a"))))"#;
        let machines = [("One", ""), ("Two", ""), ("Meddler", flip)];
        let machines = machines.map(|(name, on_enter)| maker.flat_machine(name, on_enter));
        export_of(&format!("machines: [{}]", machines.concat()))
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    General,
    OneByOne,
    Batched,
}

struct Fleet {
    program: Program<(), Effect>,
    instances: Vec<MachineInstance>,
    world: World,
    variables: Variables,
    events: Vec<String>,
}

impl Fleet {
    fn new(export: &Export, way: Way) -> Self {
        let mut program = bind(export).expect("a sound export");
        if way == Way::General {
            program.report_rows();
        }
        let runs = [("One", 60), ("Meddler", 1), ("One", 20), ("Two", 20), ("One", 3)];
        let machines =
            runs.into_iter().flat_map(|(name, count)| vec![program.machine(name); count]);
        let instance = |(id, machine)| {
            let mut instance = program.instance(machine, Object(id % 9), 1, id);
            instance.set_target((id % 13 != 0).then_some(Object(id % 7)));
            instance
        };
        let mut instances: Vec<_> = (0..).zip(machines.flatten()).map(instance).collect();
        let (mut world, mut variables) = (World::default(), program.variables());
        for instance in &mut instances {
            let signals = &mut Signals::default();
            program.start(instance, &mut Stage::new(&mut world, &mut variables, signals), |_| {});
        }
        Self { program, instances, world, variables, events: Vec::new() }
    }

    /// The sword has no health of its own, and on each tick another object is gone.
    fn tick(&mut self, tick: u64, way: Way) {
        let health = |id| (Object(id), ((id * 3 + tick / 2) % 4) as f32);
        self.world.health = [0, 1, 2, 4, 5, 6, 7].map(health).into();
        self.world.removed = vec![Object(tick % 9)];
        let signals = &mut Signals::default();
        let stage = &mut Stage::new(&mut self.world, &mut self.variables, signals);
        let mut observe = |index: usize, event: Event<'_>| {
            if !matches!(event, Event::Row { .. }) {
                self.events.push(format!("{tick} {index} {event:?}"));
            }
        };
        if way == Way::Batched {
            return self.program.tick_batch(&mut self.instances, stage, TICK, observe);
        }
        for (index, instance) in self.instances.iter_mut().enumerate() {
            self.program.tick(instance, stage, TICK, |event| observe(index, event));
        }
    }

    fn looks(&self) -> Vec<String> {
        let look = |instance| {
            let states: Vec<_> = self.program.active_states(instance).collect();
            format!("{states:?} {}", self.program.save(instance).to_ron())
        };
        self.instances.iter().step_by(11).map(look).collect()
    }
}

fn run(export: &Export, way: Way) -> Vec<String> {
    let mut fleet = Fleet::new(export, way);
    for tick in 0..6 {
        fleet.tick(tick, way);
        reload(&fleet.program, &mut fleet.instances[tick as usize]);
        fleet.events.extend(fleet.looks());
    }
    fleet.events
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..config() })]

    #[test]
    fn every_way_of_ticking_gives_the_same_events_and_saves(export in exports()) {
        let expected = run(&export, Way::General);
        for way in [Way::OneByOne, Way::Batched] {
            let events = run(&export, way);
            prop_assert_eq!(events.iter().zip(&expected).find(|(a, b)| a != b), None);
            prop_assert_eq!(events.len(), expected.len());
        }
    }
}

#[test]
fn a_long_fleet_goes_round_a_ring_of_many_states_in_step() {
    const RING: u64 = 40;
    let state = |at| {
        format!(
            r#"(name: "{at}", transitions: [(to: "{}", when: [<after 0.1>])]),"#,
            (at + 1) % RING
        )
    };
    let states: String = (0..RING).map(state).collect();
    let program = bind(&export("", &format!(r#"initial: "0", states: [{states}]"#))).unwrap();
    let (mut world, mut variables, mut signals) =
        (World::default(), program.variables(), Signals::default());
    let stage = &mut Stage::new(&mut world, &mut variables, &mut signals);
    let with_head_start = |id| {
        let mut instance = program.instance(program.machine("M").unwrap(), Object(id), 1, id);
        program.start(&mut instance, stage, |_| {});
        (0..id % RING).for_each(|_| program.tick(&mut instance, stage, TICK, |_| {}));
        instance
    };
    let mut fleet: Vec<_> = (0..2500).map(with_head_start).collect();

    let mut entered = Vec::new();
    program.tick_batch(&mut fleet, stage, TICK, |index, event| {
        if let Event::Enter(path) = event {
            entered.push((index as u64, path.parse().unwrap()));
        }
    });
    assert!(entered.into_iter().eq((0..2500).map(|id| (id, (id + 1) % RING))));
}
