//! Objects that come, go and are switched while a scene plays.

use std::sync::Arc;

use gatewright_model::{MockObject, Scene};
use gatewright_runtime::Vector;
use gatewright_sim::EventKind::{Enter, Error, Exit, Log, Remove, Spawn};
use gatewright_sim::MAX_COPIES;

use crate::game::{Game, Parts, only};

const SPAWN: &str = r#"(kind: "spawn", with: {"template": "Wolf"})"#;
const TICK: &str = r#"actions: [(kind: "log", with: {"text": "Tick"})]"#;

/// `Hero` runs a state with the first fields, and each wolf one with the second.
fn with_wolves(hero: &str, wolf: &str) -> Game {
    let (main, machines) = (&only(hero), &format!(r#""Wolf": ({})"#, only(wolf)));
    Parts { main, machines, wolf: r#"machines: ["Wolf"]"#, ..Parts::default() }
        .game()
        .without_errors()
}

fn rearrange(game: &mut Game, change: impl FnOnce(&mut Scene)) {
    let mut scene = game.play.scene().clone();
    change(Arc::make_mut(&mut scene));
    game.play.set_scene(scene);
}

#[test]
fn a_copy_starts_on_its_tick_and_runs_its_actions_on_the_next() {
    let mut game = with_wolves(&format!("actions: [{SPAWN}]"), TICK);
    assert_eq!(game.until(2).story_of(1), ["Hero spawn Wolf 1", "Wolf 1 enter Only"]);
    assert_eq!(game.story_of(2), ["Wolf 1 log Tick"]);
    assert_eq!(game.play.runners("Wolf"), ["Wolf 1"]);
    assert_eq!(game.project.scenes["Yard"].objects.len(), 4, "the document is left alone");
}

#[test]
fn a_name_is_never_used_twice() {
    let mut game = with_wolves(&format!("actions: [{SPAWN}], repeat: Forever"), "");
    rearrange(&mut game, |scene| {
        drop(scene.objects.insert("Wolf 2".into(), MockObject::default()))
    });
    game.at(2, r#"Set("Foe", "Wolf 1"), Remove("Wolf 1"), Remove("Wolf 2")"#).until(3);
    assert_eq!(game.seen(Spawn), ["1 Wolf 1", "2 Wolf 3", "3 Wolf 4"]);
    assert_eq!(game.variable("Foe"), "".into(), "no handle is either");
}

#[test]
fn runaway_spawning_stops_at_the_limit() {
    let start = format!("on_enter: [{SPAWN}]");
    let mut game = with_wolves(&start, &format!("on_enter: [{SPAWN}, {SPAWN}]"));
    assert_eq!(game.until(2).seen(Spawn).len(), MAX_COPIES);
    assert_eq!(game.seen(Error), ["0 spawning stops at the limit of 1000 copies"]);
}

#[test]
fn copies_that_replace_themselves_do_not_keep_a_tick_going() {
    let start = format!("on_enter: [{SPAWN}]");
    let mut game = with_wolves(&start, &format!(r#"on_enter: [{SPAWN}, (kind: "remove")]"#));
    assert_eq!(game.until(1).seen(Remove).len(), MAX_COPIES);
    assert_eq!(game.seen(Error).len(), 1);
}

#[test]
fn an_object_goes_with_its_children_and_their_machines_stop() {
    let main = &only(r#"actions: [(kind: "remove")]"#);
    let other = r#"parent: "Sword", machines: ["Main"]"#;
    let mut game = Parts { main, other, ..Parts::default() }.game();
    let story = [
        "Hero remove Hero",
        "Hero remove Sword",
        "Hero remove Other",
        "Hero exit Only",
        "Other exit Only",
    ];
    assert_eq!(game.until(2).story_of(1), story);
    assert_eq!(game.play.scene().objects.keys().collect::<Vec<_>>(), ["Post"]);
    assert_eq!(game.play.runners("Main"), [""; 0]);
}

#[test]
fn machines_stop_under_an_inactive_parent_and_start_afresh() {
    let other = r#"parent: "Post", machines: ["Main"]"#;
    let mut game = Parts { main: &only(TICK), other, ..Parts::default() }.game();
    let switch = |on| format!(r#"SetProperty("Post", "Object.active", [], {on})"#);
    game.at(2, &switch(false)).at(5, &switch(true)).until(9);
    let later: Vec<_> = (2..=9)
        .flat_map(|tick| game.story_of(tick).into_iter().map(move |it| format!("{tick} {it}")))
        .collect();
    assert_eq!(later, ["2 Other exit Only", "5 Other enter Only", "6 Other log Tick"]);
}

#[test]
fn a_machine_that_switches_itself_off_and_on_starts_once_a_tick() {
    let mut game = Game::of_machine(&only(
        r#"on_enter: [(kind: "deactivate")], on_exit: [(kind: "activate")]"#,
    ));
    assert_eq!(game.until(2).seen(Enter), ["0 Only", "1 Only", "2 Only"]);
    assert_eq!(game.seen(Exit), game.seen(Enter));
}

#[test]
fn a_mock_may_name_the_dynamic_target_of_its_machines() {
    let lift = r#"on_enter: [(kind: "add_property", with: {"property": (property: "Transform.position"), "amount": (0, 2, 0)})]"#;
    let machines = &format!(r#""Lift": ({})"#, only(lift));
    let other = r#"machines: ["Lift"], target: "Post""#;
    let mut game =
        Parts { main: &only(""), machines, other, ..Parts::default() }.game().without_errors();
    game.until(0);
    assert_eq!([game.position("Other").y, game.position("Post").y], [0.0, 2.0]);
}

#[test]
fn machines_follow_a_scene_that_is_changed_by_hand() {
    let mut game = Game::of_machine(&only(TICK));
    rearrange(game.until(1), |scene| {
        scene.objects["Hero"].machines.clear();
        scene.objects["Post"].machines.push("Main".into());
    });
    assert_eq!(game.until(2).story_of(2), ["Hero exit Only", "Post enter Only"]);
    rearrange(&mut game, |scene| scene.objects.rename("Post", "Pole"));
    assert_eq!(game.until(3).story_of(3), ["Pole log Tick"]);
    rearrange(&mut game, |scene| scene.remove_object("Pole"));
    assert_eq!(game.until(4).story_of(4), ["Pole exit Only"]);
}

#[test]
fn rows_find_a_named_object_that_is_put_back() {
    let mut game = Game::of_machine(&only(
        r#"actions: [(kind: "log", with: {"text": "Near"}, when: (rows: [(kind: "list", with: {"list": "Near"})]))], repeat: Forever"#,
    ));
    game.at(2, r#"Remove("Other")"#).until(3);
    rearrange(&mut game, |scene| {
        drop(scene.objects.insert("Other".into(), MockObject::at(Vector::UP)))
    });
    assert_eq!(game.until(4).seen(Log), ["1 Near", "4 Near"]);
}

#[test]
fn a_signal_sent_by_hand_is_seen_in_the_next_step_only() {
    let mut game = Game::of_machine(&only(
        r#"transitions: [(to: "Only", when: (rows: [(kind: "signal", with: {"name": "Go"})]), actions: [
            (kind: "set", with: {"variable": "Foe", "value": (role: Sender)}),
            (kind: "set", with: {"variable": "Count", "value": (role: Payload)}),
        ])]"#,
    ));
    game.until(1).play.send("Go", Some("Nobody"), None, None);
    game.until(2).play.send("Go", Some("Hero"), Some("Post"), Some(&5.into()));
    assert_eq!(game.until(9).seen(Enter), ["0 Only", "3 Only"]);
    assert_eq!([game.variable("Foe"), game.variable("Count")], ["Post".into(), 5.into()]);
}

#[test]
fn a_clone_of_a_run_goes_on_as_the_run_does() {
    let mut game = with_wolves(
        &format!("actions: [{SPAWN}], repeat: Forever"),
        r#"actions: [(kind: "move_to", with: {"to": "Post", "speed": 7}), (kind: "remove")]"#,
    );
    let mut snapshot = game.until(5).play.clone();
    game.events.clear();
    let later: Vec<_> = (6..=20).flat_map(|_| snapshot.step(&[])).collect();
    assert_eq!(game.until(20).events, later);
    assert_eq!(game.play.scene(), snapshot.scene());
    assert_eq!(game.play.seconds(), 2.0);
}
