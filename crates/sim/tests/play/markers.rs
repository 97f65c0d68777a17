//! The markers that stand in for animations, effects and messages.

use gatewright_model::Referent;
use gatewright_sim::EventKind::Complete;

use crate::game::{Game, rename};

const ENDED: &str = r#"end: (rows: [(kind: "events_ended")])"#;

fn smoke(seconds: f32) -> String {
    format!(
        r#"(kind: "play_effect", with: {{"effect": "Smoke", "seconds": {seconds}}}, target: Local("Post"))"#
    )
}

fn playing(event: &str) -> Game {
    Game::of_sequence(&format!(r#"triggers: {{"A": (events: [{event}], {ENDED})}}"#))
        .without_errors()
}

/// Each marker as `object kind text elapsed/length`, in milliseconds.
fn markers(game: &Game) -> Vec<String> {
    let markers = game.play.markers().into_iter();
    markers
        .map(|it| {
            format!(
                "{} {} {} {}/{}",
                it.object,
                it.kind,
                it.text,
                it.elapsed.as_millis(),
                it.length.as_millis()
            )
        })
        .collect()
}

#[test]
fn an_effect_shows_on_its_target_for_as_long_as_it_lasts() {
    let mut game = playing(&smoke(0.5));
    assert_eq!(markers(game.until(1)), ["Post Play Effect Smoke 0/500"]);
    assert_eq!(markers(game.until(5)), ["Post Play Effect Smoke 400/500"]);
    assert!(markers(game.until(6)).is_empty());
    assert_eq!(game.seen(Complete), ["6 A"]);
}

#[test]
fn it_lasts_exactly_at_any_rate() {
    for (seconds, rate, ticks) in [(1.0, 60, 60), (0.5, 144, 72), (60.2, 10, 602), (3.0, 7, 21)] {
        let mut game = playing(&smoke(seconds));
        assert_eq!(
            game.restart_at(rate).until(ticks + 2).seen(Complete),
            [format!("{} A", ticks + 1)]
        );
    }
}

#[test]
fn stopping_one_of_two_equal_effects_leaves_the_other() {
    let (smoke, after) = (smoke(2.0), |seconds| {
        format!(r#"(rows: [(kind: "after", with: {{"seconds": {seconds}}})])"#)
    });
    let mut game = Game::of_sequence(&format!(
        r#"triggers: {{"A": (events: [{smoke}], {ENDED}), "B": (start: {}, events: [{smoke}], end: {})}}"#,
        after(0.3),
        after(0.4),
    ));
    assert_eq!(markers(game.until(7)).len(), 2);
    assert_eq!(markers(game.until(8)), ["Post Play Effect Smoke 700/2000"]);
    assert_eq!(game.until(30).seen(Complete), ["8 B", "21 A"]);
}

#[test]
fn a_message_stays_by_itself_after_its_sequence_has_ended() {
    let mut game = playing(r#"(kind: "show_message", with: {"text": "Hello", "seconds": 1})"#);
    assert_eq!(markers(game.until(10)), ["Other Show Message Hello 900/1000"]);
    assert_eq!(game.seen(Complete), ["2 A"]);
    assert!(markers(game.until(11)).is_empty());
}

#[test]
fn a_marker_goes_with_its_object_or_its_owner() {
    for removed in ["Post", "Other"] {
        assert!(markers(playing(&smoke(2.0)).at(5, &format!("Remove({removed:?})"))).is_empty());
    }
}

#[test]
fn a_marker_follows_edits() {
    let mut game = playing(&smoke(2.0));
    game.until(5).edit(rename(Referent::Object, "Post", "Pole"));
    assert_eq!(markers(game.until(6)), ["Pole Play Effect Smoke 500/2000"]);
    game.edit(|project, _| project.sequence_mut("Show").unwrap().triggers["A"].events.rows.clear());
    assert!(markers(game.until(7)).is_empty());
}

#[test]
fn any_body_can_show_one_for_any_length() {
    let mut game = Game::of_text(
        r#"Project(version: 1,
        own: (actions: {"glow": (menu: "Own/Glow", body: "[flash(target, 'Never', -1), flash(target, 'Ever', 3000000 * 30000000.0 * 30000000.0), show(target, 'Glow', 1)]")}),
        machines: {"Main": (initial: "Only", states: {"Only": (actions: [(kind: "project/glow")])})},
        scenes: {"Yard": (objects: {"Hero": (machines: ["Main"])})})"#,
    )
    .without_errors();
    let shown = markers(game.until(2));
    assert!(
        shown.len() == 2
            && shown[0] == "Hero  Glow 200/1000"
            && shown[1].starts_with("Hero  Ever 100/"),
        "{shown:?}"
    );
}
