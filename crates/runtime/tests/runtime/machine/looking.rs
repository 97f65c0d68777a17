//! What a debugger sees.

use std::time::Duration;

use gatewright_runtime::export::{Part, Site};
use gatewright_runtime::trace::{Fact, Missing, Outcome};
use gatewright_runtime::{Name, Verdict};

use super::rig::Rig;

#[test]
fn active_states_and_running_actions_are_listed_outer_to_inner() {
    let mut rig = Rig::in_state(
        r#"initial: "B", actions: [<log a>, (step: Group(Together, [<wait 0.1>, <wait 9.0>]))],
        states: [(name: "B", repeat: Times(2))]"#,
    );
    rig.until(3);
    let states = rig.program.active_states(&rig.instance);
    let states: Vec<_> =
        states.map(|it| (it.path, it.time, it.iterations, it.is_finished)).collect();
    let time = Duration::from_millis(300);
    assert_eq!(states, [("A", time, 0, false), ("A/B", time, 2, true)]);
    let group = Site::new("A", Part::Running).then(1);
    assert_eq!(rig.program.running_actions(&rig.instance), [group.clone(), group.then(1)]);
}

#[test]
fn a_trace_tells_of_time_signals_and_holds_whether_its_state_is_active_or_not() {
    let transitions = r#"transitions: [(to: "A", when: [<after 3.0>, <heard ping>, <held a 0.5>, (check: Test(Exists(Sender)))]),
        (to: "A", active: false, when: [<is a>])]"#;
    let mut rig = Rig::started(&format!(
        r#"states: [(name: "A", {transitions}), (name: "B", {transitions})]"#
    ));
    rig.until(8);
    rig.set("a", true).until(12);
    let facts = |state| {
        let rows = rig.trace(&Site::new(state, Part::Transition(0))).unwrap().rows;
        rows.iter().map(|row| row.facts.last().unwrap().clone()).collect::<Vec<_>>()
    };
    let expected = |time: f32, held: f32| {
        [
            Fact::Said("{1} s of {2} s in the state".into(), vec![time.into(), 3.0.into()]),
            Fact::Said("{1} not heard".into(), vec![Name::new("ping").into()]),
            Fact::Said("held {1} s of {2} s".into(), vec![held.into(), 0.5.into()]),
            Fact::Missing(Missing::Sender),
        ]
    };
    assert_eq!(facts("A"), expected(1.2, 0.3));
    assert_eq!(facts("B"), expected(0.0, 0.0));
    assert_eq!(
        rig.trace(&Site::new("A", Part::Transition(1))).unwrap().rows[0].outcome,
        Outcome::Skipped
    );
    assert!(rig.trace(&Site::new("B", Part::CanEnter)).unwrap().result);
    assert_eq!(rig.trace(&Site::new("A", Part::Transition(2))), None);
}

#[test]
fn each_transition_that_is_on_gets_a_verdict() {
    let mut rig = Rig::started(
        r#"any: [(to: "A"), (to: "End", when: [<is b>])], states: [(name: "End", is_final: true),
        (name: "A", initial: "B", can_exit: [<is b>], states: [(name: "C", can_enter: [<is a>]),
            (name: "B", transitions: [(to: "A/B", active: false), (to: "A/B", check: OnStateFinished),
                (to: "A/B", check: OnIterationComplete), (to: "End"), (to: "A/C"), (to: "A/B")])])]"#,
    );
    let (sites, verdicts): (Vec<_>, Vec<_>) = rig.verdicts().into_iter().unzip();
    assert_eq!(
        sites[1..3],
        [Site::new("", Part::Transition(1)), Site::new("A/B", Part::Transition(1))]
    );
    use Verdict::*;
    assert_eq!(
        verdicts,
        [
            TargetIsActive,
            RowsFail,
            NotFinished,
            NoIterationEnded,
            CannotExit("A".into()),
            CannotEnter("A/C".into()),
            Passes
        ]
    );
    rig.set("b", true).tick();
    assert_eq!(
        rig.verdicts().into_iter().map(|it| it.1).collect::<Vec<_>>(),
        [MachineEnded, MachineEnded]
    );
}
