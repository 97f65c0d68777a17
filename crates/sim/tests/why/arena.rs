use std::sync::Arc;

use gatewright_model::scenario::HitStep;
use gatewright_sim::{Effort, Inquiry, Play, Why};

use crate::lists::ALARM;
use crate::stage::{offers, played, reasons};

fn arena(zone: &str) -> Play {
    arena_with(zone, "")
}

/// The other objects come before the wolf.
fn arena_with(zone: &str, others: &str) -> Play {
    let text = format!(
        r#"Project(version: 1, packs: ["creatures"], variables: {{"Alarm": false, "Luck": 0.0}},
        zones: {{"Pad": ({zone}, does: ReactionsOnly, activation_reaction: [(kind: "log", with: {{"text": "Hi"}})])}},
        damageables: {{"Body": (default: (can_receive: (rows: [({ALARM})])))}},
        scenes: {{"Yard": (objects: {{
            "Pad": (zones: ["Pad"], components: {{"Area": ()}}),
            {others}
            "Wolf": (position: (0.2, 0, 0), rotation: (0, 90, 0), damageables: ["Body"], components: {{
                "Animal": (), "Stats": (tables: {{"stats": {{"Health": {{"value": 50}}}}}}),
            }}),
        }})}})"#
    );
    played(&text, 2)
}

fn latest(play: &Play) -> Why {
    let story = play.stories().next_back().expect("a story");
    let attempt = story.attempt.clone().expect("it can be tried again");
    Inquiry::Attempt { play: Arc::new(play.clone()), attempt, got_through: story.succeeded }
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

#[test]
fn a_full_zone_lets_a_visitor_in_once_its_user_has_left() {
    let bear = r#""Bear": (position: (-0.1, 0, 0), components: {"Animal": ()}),"#;
    let mut play = arena_with("limit: 1", bear);
    let why = latest(&play);
    assert_eq!(why.causes, ["all its places are in use"]);
    assert!(matches!(offers(&why)[..], [only] if only.starts_with("move Bear")), "{why:#?}");
    play.step(&crate::stage::steps(&why.suggestions[0]));
    assert_eq!(play.zone_status("Pad").expect("a zone").inside, ["Wolf"]);
}

#[test]
fn a_failed_roll_is_blamed_on_the_weight() {
    let play = arena(r#"weight: (var: "Luck")"#);
    assert!(play.stories().any(|it| it.outcome.starts_with("Refused by Weight")));
    let why = latest(&play);
    assert_eq!(why.reasons.len(), 1, "{why:#?}");
    assert!(offers(&why).iter().any(|it| it.starts_with("set Luck to")), "{why:#?}");
}

#[test]
fn of_what_got_through_it_tells_what_would_stop_it() {
    let entry = latest(&arena(&format!("conditions: (rows: [({ALARM}, invert: true)])")));
    assert_eq!((entry.aim, offers(&entry)), ("stop it", vec!["set Alarm to true"]));
    let mut play = arena("angle: 60.0");
    play.set_variable("Alarm", &gatewright_catalog::Literal::Bool(true)).expect("the variable");
    play.hit(&HitStep { part: "Wolf".into(), ..HitStep::default() });
    assert_eq!(offers(&latest(&play)), ["set Alarm to false"]);
}
