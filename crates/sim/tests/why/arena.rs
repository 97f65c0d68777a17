use std::sync::Arc;

use gatewright_model::scenario::HitStep;
use gatewright_sim::{Effort, Inquiry, Play, Why};

use crate::lists::ALARM;
use crate::stage::{offers, played, reasons};

fn arena(zone: &str) -> Play {
    let text = format!(
        r#"Project(version: 1, packs: ["creatures"], variables: {{"Alarm": false}},
        zones: {{"Pad": ({zone}, does: ReactionsOnly, activation_reaction: [(kind: "log", with: {{"text": "Hi"}})])}},
        damageables: {{"Body": (default: (can_receive: (rows: [({ALARM})])))}},
        scenes: {{"Yard": (objects: {{
            "Pad": (zones: ["Pad"], components: {{"Area": ()}}),
            "Wolf": (position: (0.2, 0, 0), rotation: (0, 90, 0), damageables: ["Body"], components: {{
                "Animal": (), "Stats": (tables: {{"stats": {{"Health": {{"value": 50}}}}}}),
            }}),
        }})}})"#
    );
    played(&text, 2)
}

fn latest(play: &Play) -> Why {
    let attempt = play.stories().next_back().and_then(|it| it.attempt.clone()).expect("a story");
    Inquiry::Attempt { play: Arc::new(play.clone()), attempt }
        .why(Effort::QUICK)
        .expect("an answer")
}

#[test]
fn a_refused_visitor_is_let_in_by_its_conditions() {
    let why = latest(&arena(&format!("conditions: (rows: [({ALARM})])")));
    assert_eq!(reasons(&why), ["1: Alarm was false and needs to be true"]);
    assert_eq!(offers(&why), ["set Alarm to true"]);
}

#[test]
fn a_visitor_at_the_wrong_angle_is_moved_to_the_front() {
    let why = latest(&arena("angle: 60.0"));
    assert!(offers(&why).iter().any(|it| it.starts_with("move Wolf")), "{why:#?}");
}

#[test]
fn an_ignored_hit_is_let_through() {
    let mut play = arena("angle: 60.0");
    play.hit(&HitStep { part: "Wolf".into(), ..HitStep::default() });
    assert_eq!(offers(&latest(&play)), ["set Alarm to true"]);
}
