//! Instances that tick on several threads.

use std::time::Duration;

use gatewright_runtime::{Branch, Name, Object, Signal, Signals, Stage, Value};

use super::rig::export;
use super::world::{World, bind};

#[test]
fn branches_see_the_ticks_signals_and_join_in_order() {
    let machine = r#"initial: "A", states: [
        (name: "A", transitions: [(to: "B", when: [<heard go>])]),
        (name: "B", on_enter: [<send done>, (step: Set(Variable("foe"), Owner))]),
    ]"#;
    let program = &bind(&export("", machine)).unwrap();
    let (mut variables, mut signals) = (program.variables(), Signals::default());
    let [foe, untouched] = ["foe", "x"].map(|name| program.variable(name).unwrap());
    let machine = program.machine("M").unwrap();
    let mut fleet = [10, 11, 12, 13].map(|id| program.instance(machine, Object(id), 1, id));
    for instance in &mut fleet {
        let world = &mut World::default();
        program.start(instance, &mut Stage::new(world, &mut variables, &mut signals), |_| {});
    }
    variables.set(untouched, f32::NAN).unwrap();
    signals.send_now(Signal::new(Name::new("go")));

    let mut branches = [Branch::default(), Branch::default()];
    std::thread::scope(|threads| {
        for (branch, fleet) in branches.iter_mut().zip(fleet.chunks_mut(2)) {
            branch.fork(&variables, &signals);
            threads.spawn(|| {
                let world = &mut World::default();
                program.tick_batch(fleet, &mut branch.stage(world), Duration::ZERO, |_, _| {});
            });
        }
    });
    variables.set(untouched, 5.0).unwrap();
    for index in [0, 1, 0] {
        branches[index].join(&mut variables, &mut signals);
    }

    let senders: Vec<_> = signals.pending().iter().map(|it| it.sender.unwrap().0).collect();
    assert_eq!(senders, [10, 11, 12, 13]);
    assert_eq!(variables.get(foe), Some(&Value::Object(Some(Object(13)))));
    assert_eq!(variables.get(untouched), Some(&Value::Float(5.0)));
}
