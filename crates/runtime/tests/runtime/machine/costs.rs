//! What regions, uses, trees and object variables cost in memory and stack.

use std::time::Duration;

use gatewright_runtime::export::{
    Action, Expr, Laps, Machine, Order, Search, State, Step, Transition,
};
use gatewright_runtime::{Actor, Export, Host, Logic, Object, Program, Sort, Type, limits};

use super::rig::{Rig, export, export_of};
use crate::build::{binding, constant, group, read, test};

const TICK: Duration = Duration::from_millis(100);

struct Empty;

impl Host for Empty {
    type Property = ();
}

impl Actor for Empty {
    type Effect = ();
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let export = export_of(
        r#"machines: [
        (name: "M", parallel: true, states: [(name: "A", uses: "U"), (name: "B", uses: "U", arguments: [(name: "For", value: Float(0.3))])]),
        (name: "U", parameters: [(name: "For", value: Float(0.2))], initial: "Think", states: [
            (name: "Think", transitions: [(to: "Rest", check: OnStateFailed)], actions: [
                (step: Pick(Variable("mark"), Each(quantifier: Highest, item: "it", of: Variable("crowd"), test: Random(0)))),
                (step: Steps([InsertInto(VariableOf("pack", Owner), Owner), TakeFrom(VariableOf("pack", Owner), Owner)])),
                (time_limit: Some(Float(0.7)), repeat: Some(Forever), step: Group(Best, [
                    (weight: Some(Random(0)), when: [<in U Think>], keeps_gate: true, step: Wait(Float(0.3))),
                    (weight: Some(Float(0.5)), step: Let(item: "t", value: Parameter("For"), step: Wait(Item("t")))),
                ])),
            ]),
            (name: "Rest", on_enter: [<set ready Bool(true)>], transitions: [(to: "Think", when: [<held ready 0.2>])]),
        ])],
        sequences: [(name: "S", repeat: true, enable: [<after 0.2>], triggers: [
            (name: "A", start: [<in M A/Rest>]), (name: "B", optional: true, start: [<is a>]),
            (name: "C", after: ["A", "B"], awaits: Any, events: [(step: End(Failed))],
                start: [(check: Test(Is(Running("S"), Owner)))]),
        ])]"#,
    );
    let mut logic = Logic::new(Program::bind(&export, |_| None, |_| Some(Object(9))).unwrap(), 1);
    for object in (1..4).map(Object) {
        logic.attach(&Empty, object, Sort::Machine, "M").unwrap();
        logic.attach(&Empty, object, Sort::Sequence, "S").unwrap();
    }
    let mut events = 0;
    let mut run = || (0..200).for_each(|_| logic.tick(&mut Empty, TICK, |_, _| events += 1));
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
    assert!(events > 1000, "{events}");
}

fn regions(count: usize) -> Export {
    let used = r#"(name: "U", initial: "x", states: [
        (name: "x", transitions: [(to: "y", when: [<heard go>])]), (name: "y", transitions: [(to: "x")])])"#;
    let mut export = export_of(&format!("machines: [{used}]"));
    let mut machine = Machine::new("M");
    machine.parallel = true;
    machine.states =
        (0..count).map(|it| state(&it.to_string(), |it| it.uses = "U".into())).collect();
    export.machines.push(machine.into());
    export
}

fn state(name: &str, change: impl FnOnce(&mut State)) -> State {
    let mut state = State::default();
    state.name = name.into();
    change(&mut state);
    state
}

/// Sixteen times the job would allocate 256 times as much if its copying were quadratic.
fn assert_linear(job: impl Fn(usize)) {
    let [small, large] = [100, 1600].map(|size| allocation_counter::measure(|| job(size)));
    assert!(large.bytes_total < small.bytes_total * 40, "{small:?} and {large:?}");
}

#[test]
fn many_regions_are_loaded_entered_fired_and_saved_with_linear_allocation() {
    assert_linear(|count| {
        let (mut rig, export) = (Rig::new(&regions(1), 1), regions(count));
        rig.start();
        rig.swap(&export, |_| None);
        rig.tick();
        for _ in 0..2 {
            rig.send("go");
            assert_eq!((rig.tick() + &rig.tick()).matches('+').count(), 2 * count);
        }
        rig.swap(&export, |_| None);
    });
}

#[test]
fn many_object_variables_are_set_and_saved_with_linear_allocation() {
    assert_linear(|count| {
        let mut export = export("", "");
        export.object_variables =
            (0..count).map(|it| binding(&it.to_string(), Expr::Int(0))).collect();
        let mut rig = Rig::new(&export, 1);
        for it in 0..count {
            rig.set_own(Object(0), &it.to_string(), 1).set_own(Object(it as u64), "0", 2);
        }
        rig.swap(&export, |_| None);
        assert_eq!(rig.own(Object(0), &(count - 1).to_string()), 1.into());
    });
}

/// An action at the limits of steps, groups and terms, with every setting at every level.
fn deepest_action() -> Action {
    let key = |term, _| read("A.b", Type::Bool, vec![term], Expr::Target, Search::Own);
    let row = test(Expr::Not(Box::new(Expr::Exists(Box::new(
        (3..limits::TEST_DEPTH).fold(Expr::Bool(true), key),
    )))));
    let wrapped = |step| {
        let mut action = Action::new(step);
        (action.when, action.keeps_gate) = (vec![constant(true)], true);
        (action.time_limit, action.repeat) = (Some(Expr::Float(9.0)), Some(Laps::Forever));
        action
    };
    let mut innermost = wrapped(Step::Wait(Expr::Float(0.2)));
    innermost.when = vec![(0..limits::NESTING).fold(row, |row, _| group(vec![row]))];
    (1..limits::STEP_DEPTH).fold(innermost, |it, _| wrapped(Step::Group(Order::Best, vec![it])))
}

#[test]
fn the_deepest_regions_uses_and_trees_fit_the_stack() {
    let mut export = Export::default();
    for level in 1..=limits::NESTING {
        let mut machine = Machine::new(if level == 1 { "M".into() } else { level.to_string() });
        // The way leads to the first region, so the second is entered beside it.
        machine.parallel = true;
        machine.entry = vec![Transition::new("First")];
        let second = state("S", |it| match level {
            limits::NESTING => it.actions = vec![deepest_action()],
            _ => it.uses = (level + 1).to_string(),
        });
        machine.states = vec![state("First", |_| {}), second];
        export.machines.push(machine.into());
    }
    assert_eq!(Export::from_ron(&export.to_ron().unwrap()).as_ref(), Ok(&export));
    let mut rig = Rig::new(&export, 1);
    assert_eq!(rig.start().matches('+').count(), 32);
    assert_eq!(rig.until_also_reloaded(3), "");
    assert_eq!(rig.program.running_actions(&rig.instance).len(), limits::STEP_DEPTH);
    assert_eq!(rig.stop().matches('-').count(), 32);
}
