//! Loops of transitions without conditions.

use gatewright_compiler::{Code, Problem};

use crate::support::*;

fn loops_of(head: &str, a: &str, b: &str) -> Vec<Problem> {
    let machine = format!(r#"(initial: "A", {head} states: {{"A": ({a}), "B": ({b})}})"#);
    let mut found = proven(&project(&format!(r#"machines: {{"M": {machine}}}"#)));
    found.retain(|it| it.code == Code::InstantLoop);
    found
}

fn loops(head: &str, a: &str, b: &str) -> usize {
    loops_of(head, a, b).len()
}

#[test]
fn a_loop_in_which_nothing_waits_gets_one_warning() {
    let (to_a, to_b) = (r#"transitions: [(to: "A")]"#, r#"transitions: [(to: "B")]"#);
    let [found] = &loops_of("", to_b, to_a)[..] else { panic!("not one warning") };
    assert_eq!(found.place.file_path().join("/"), "machines/M/states/A/transitions/0");
    assert!(found.message.contains("A → B → A"), "{found}");
    assert_eq!(loops("", to_a, ""), 1);
    assert_eq!(loops(r#"any: [(to: "A")],"#, to_b, ""), 1);
    assert_eq!(
        loops(
            "",
            to_b,
            r#"actions: [(kind: "log")], transitions: [(to: "A", check: OnStateFinished)]"#
        ),
        1
    );
    assert_eq!(loops("", to_b, &format!(r#"{to_a}, initial: "C", states: {{"C": ()}}"#)), 1);
}

#[test]
fn a_loop_that_waits_or_can_stop_gets_none() {
    let to_b = r#"transitions: [(to: "B")]"#;
    for b in [
        r#"actions: [(kind: "wait")], transitions: [(to: "A", check: OnStateFinished)]"#,
        r#"actions: [(kind: "wait")], transitions: [(to: "A", check: OnIterationComplete)]"#,
        r#"repeat: Forever, transitions: [(to: "A", check: OnStateFinished)]"#,
        r#"transitions: [(to: "A", when: (rows: [(kind: "after")]))]"#,
        r#"transitions: [(to: "A", active: false)]"#,
        r#"is_final: true, transitions: [(to: "A")]"#,
        r#"can_exit: (rows: [(kind: "after")]), transitions: [(to: "A")]"#,
    ] {
        assert_eq!(loops("", to_b, b), 0, "{b}");
    }
    assert_eq!(loops(r#"any: [(to: "A")],"#, "", ""), 0);
    assert_eq!(loops(r#"any: [(to: "A", reenter: true)],"#, "", ""), 1);
}
