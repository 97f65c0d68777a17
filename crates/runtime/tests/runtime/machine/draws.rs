//! Chance rows and weighted choices.

use super::rig::Rig;

fn choosing(actions: &str) -> String {
    Rig::in_state(&format!("repeat: Forever, actions: [(step: Group(OneOf, [{actions}]))]"))
        .until(2000)
}

fn weighted(text: &str, weight: &str) -> String {
    format!(r#"(weight: Some({weight}), step: Log(Text("{text}"))),"#)
}

#[test]
fn a_choice_goes_by_weight() {
    let nan = r#"Call(Divide, [Variable("x"), Variable("x")])"#;
    let actions = [
        ("z", "Float(0.0)"),
        ("a", "Float(3.0)"),
        ("z", nan),
        ("b", "Float(1.0)"),
        ("z", "Float(-1.0)"),
    ];
    let events = choosing(&actions.map(|(text, weight)| weighted(text, weight)).concat());
    // Of 2,000, 1,500 are expected, with a standard deviation of 19.
    assert!((1420..1580).contains(&events.matches('a').count()));
    assert_eq!(events.matches(['a', 'b']).count(), 2000);
    assert_eq!(choosing(&weighted("z", "Float(0.0)")), "");
}

#[test]
fn a_choice_leaves_out_what_is_gated_or_cooling_down() {
    let events = choosing(
        r#"<log a>, (when: [<is a>], step: Log(Text("z"))),
        (weight: Some(Float(1e9)), cooldown: Some((seconds: Float(1.0))), step: Log(Text("b")))"#,
    );
    assert_eq!((events.matches('a').count(), events.matches('b').count()), (1800, 200));
}

#[test]
fn inserting_a_row_or_action_leaves_the_draws_of_those_with_keys_alone() {
    let events = |row: &str, action: &str| {
        let gated = format!(
            r#"(when: [{row} (key: 9, check: Test(Chance(Float(0.5))))], step: Log(Text("hit")))"#
        );
        let choice = format!(
            r#"(step: Group(OneOf, [{action} (key: 1, step: Log(Text("a"))), (key: 2, step: Log(Text("b")))]))"#
        );
        Rig::in_state(&format!("repeat: Forever, actions: [{action} {gated}, {choice}]")).until(64)
    };
    let plain = events("", "");
    assert!((16..48).contains(&plain.matches("hit").count()));
    assert_eq!(
        events("(check: Test(Chance(Float(1.0)))),", "(when: [<is a>], step: Steps([])),"),
        plain
    );
}

#[test]
fn chance_per_visit_rolls_once_for_each_visit() {
    let mut rig = Rig::in_state(
        r#"repeat: Forever, transitions: [(to: "A", when: [<after 0.4>])],
        actions: [(when: [(check: Test(ChancePerVisit(Float(0.5))))], step: Log(Text("hit")))]"#,
    );
    let hits: Vec<_> = (1..=40).map(|visit| rig.until(visit * 4).matches("hit").count()).collect();
    assert!(
        hits.contains(&0) && hits.contains(&4) && hits.iter().all(|it| it % 4 == 0),
        "{hits:?}"
    );
}
