//! Going on with an edited export.

use gatewright_runtime::export::Expr;
use gatewright_runtime::{Export, Object};

use super::rig::{Rig, export};

fn edited(initial: &str, states: &str) -> Export {
    export("", &format!(r#"initial: "{initial}", states: [{states}]"#))
}

fn unrenamed(path: &str) -> Option<String> {
    Some(path.to_owned())
}

#[test]
fn a_renamed_state_keeps_its_time_holds_cooldowns_and_progress() {
    let fields = |rows_before| {
        format!(
            r#"together: true, repeat: Forever,
            actions: [(cooldown: Some((seconds: Float(9.0))), step: Log(Text("once"))), (step: Steps([Wait(Float(0.4)), Log(Text("lap"))]))],
            transitions: [(to: "Z", when: [{rows_before} (key: 3, held_for: Some(Float(0.5)), check: Test(Variable("a")))])]"#
        )
    };
    let mut rig = Rig::started(&format!(r#"states: [(name: "Z"), (name: "A", {})]"#, fields("")));
    assert_eq!(rig.set("a", true).until(3), "1 once");
    let states = format!(r#"(name: "New", {}), (name: "Z")"#, fields("<after 0.6>,"));
    rig.swap(&edited("New", &states), |path| Some(path.replace('A', "New")));
    assert_eq!(rig.until(9), "4 lap, 6 -New, 6 +Z");
}

#[test]
fn a_changed_number_applies_at_once_and_a_changed_action_starts_again() {
    for (actions, expected, working) in [
        ("<wait 0.5>, <log end>, <work 9.0>", "5 end, 5 work Running", 1),
        ("<log new>, <wait 0.5>, <log end>", "4 new, 8 end", 0),
    ] {
        let mut rig = Rig::in_state("actions: [<wait 9.0>, <log end>, <work 9.0>]");
        rig.until(3);
        rig.swap(&edited("A", &format!(r#"(name: "A", actions: [{actions}])"#)), unrenamed);
        assert_eq!((rig.until(9).as_str(), rig.world.working), (expected, working));
    }
}

#[test]
fn an_effect_whose_action_is_gone_is_stopped_on_the_next_tick() {
    let mut rig = Rig::in_state("actions: [<work 9.0>]");
    rig.tick();
    rig.swap(&edited("A", r#"(name: "A"), (name: "B", actions: [<work 1.0>])"#), unrenamed);
    rig.until(3);
    assert_eq!(rig.world.calls, ["work 0 0.1", "stop 0"]);
}

#[test]
fn the_next_tick_enters_on_where_the_innermost_state_is_gone_or_has_gained_children() {
    for (initial, states, expected) in [
        ("A", r#"(name: "A", initial: "C", states: [(name: "C")])"#, "1 +A/C"),
        ("Z", r#"(name: "Z")"#, "1 +Z"),
        (
            "A",
            r#"(name: "A", states: [(name: "B", initial: "C", states: [(name: "C")])])"#,
            "1 +A/B/C",
        ),
    ] {
        let mut rig = Rig::in_state(r#"initial: "B", states: [(name: "B")]"#);
        rig.swap(&edited(initial, states), |_| None);
        rig.swap(&edited(initial, states), unrenamed);
        assert_eq!(rig.until(3), expected);
    }
}

#[test]
fn a_state_that_moved_makes_its_new_ancestors_active() {
    let mut rig = Rig::in_state(r#"initial: "B", states: [(name: "B")]"#);
    rig.until(2);
    let states = r#"(name: "A"), (name: "P", states: [(name: "B")])"#;
    rig.swap(&edited("A", states), |path| Some(path.replace("A/", "P/")));
    assert_eq!(rig.tick(), "");
    let times: Vec<_> =
        rig.program.active_states(&rig.instance).map(|it| (it.path, it.time.as_millis())).collect();
    assert_eq!(times, [("P", 100), ("P/B", 300)]);
}

#[test]
fn variables_carry_over_by_name_and_type() {
    let mut rig = Rig::in_state("");
    rig.set("a", true).set("n", 4).set("foe", Object(9));
    rig.variables.set(rig.program.named_object("Player").unwrap(), Object(9)).unwrap();
    let mut export = edited("A", r#"(name: "A")"#);
    export.variables[2].value = Expr::Float(0.5);
    export.variables.reverse();
    rig.swap(&export, unrenamed);
    assert_eq!(
        [rig.get("a"), rig.get("n"), rig.get("foe")],
        [true.into(), 0.5.into(), Object(9).into()]
    );
    assert_eq!(
        rig.variables.get(rig.program.named_object("Player").unwrap()),
        Some(&Object(9).into())
    );
    assert_eq!(rig.program.variable_names().take(2).collect::<Vec<_>>(), ["word", "others"]);
}
