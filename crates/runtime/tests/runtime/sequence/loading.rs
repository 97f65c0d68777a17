//! Sequences that are refused.

use std::sync::Arc;

use gatewright_runtime::export::{Sequence, Trigger};

use crate::machine::rig::export_of;
use crate::scene::{Scene, refusal, sequence};

#[test]
fn wires_that_dangle_or_close_a_cycle_are_refused() {
    for (triggers, error) in [
        (r#"(name: "A"), (name: "A")"#, r#""A": the name is used twice"#),
        (r#"(name: "A", after: ["X"])"#, r#""A": there is no trigger "X" to wait for"#),
        (r#"(name: "A", after: ["A"])"#, r#""A": it waits for itself"#),
        (
            r#"(name: "A", after: ["B"]), (name: "B", after: ["C"]), (name: "C", after: ["B"])"#,
            r#""C": it waits for itself, through "B""#,
        ),
    ] {
        let export = sequence(&format!("triggers: [{triggers}]"));
        assert_eq!(refusal(&export), format!(r#"sequence "S", trigger {error}"#));
    }
    let twice = export_of(r#"sequences: [(name: "S"), (name: "S")]"#);
    assert_eq!(refusal(&twice), r#"sequence "S": the name is used twice"#);
}

#[test]
fn a_flaw_is_located() {
    for (fields, place) in [
        ("enable: [<is n>]", "enable, row 1"),
        ("disable: [<is a>, <is n>]", "disable, row 2"),
        ("clean_up: [<set a Int(1)>]", "clean-up, action 1"),
        (r#"triggers: [(name: "A", start: [<is n>])]"#, r#"trigger "A", start, row 1"#),
        (
            r#"triggers: [(name: "A", events: [<set a Int(1)>])]"#,
            r#"trigger "A", events, action 1"#,
        ),
        (r#"triggers: [(name: "A", end: [<is n>])]"#, r#"trigger "A", end, row 1"#),
    ] {
        let error = format!(r#"sequence "S", {place}: expected bool, found int"#);
        assert_eq!(refusal(&sequence(fields)), error);
    }
}

#[test]
fn a_long_chain_with_many_ways_through_it_loads() {
    let trigger = |number: usize| {
        let mut trigger = Trigger::default();
        trigger.name = number.to_string();
        trigger.after = (number.saturating_sub(2)..number).map(|it| it.to_string()).collect();
        trigger
    };
    let (mut export, mut chain) = (export_of(""), Sequence::default());
    chain.triggers = (0..10_000).rev().map(trigger).collect();
    export.sequences.push(Arc::new(chain));
    assert_eq!(Scene::new(&export).until(3), "1 on, 1 +0, 2 -0, 3 +1");
}
