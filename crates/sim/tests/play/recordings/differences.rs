//! A recorded world under edited logic.

use gatewright_runtime::Object;

use super::difference;
use super::yard::{Game, project};

fn recording(is_watched: bool) -> Vec<u8> {
    let mut game = Game::recording(1);
    game.logic.watch(Object(1), is_watched);
    game.play(40).finish()
}

#[track_caller]
fn told(is_watched: bool, edits: &[(&str, &str)]) -> String {
    difference(&recording(is_watched), &project(edits)).map(|it| it.to_string()).unwrap_or_default()
}

#[test]
fn an_edit_that_changes_no_outcome_is_no_difference() {
    assert_eq!(told(false, &[]), "");
    assert_eq!(told(false, &[("5.5", "5.9"), ("8.5", "8.1")]), "");
}

#[test]
fn an_earlier_entry_is_told_with_the_tick_of_the_recorded_one() {
    assert_eq!(told(true, &[("5.5", "7.5")]), "tick 13: Guard 1 enters Chase; it did at tick 15");
    assert_eq!(told(false, &[("8.5", "6.5")]), "tick 27: Guard 1 enters Rest; it did at tick 29");
}

#[test]
fn of_a_later_entry_it_says_only_that_it_has_not_come() {
    let expected = "tick 15: Guard 1 enters Chase in the recording, but not with this logic";
    assert_eq!(told(true, &[("5.5", "2.5")]), expected);
}

#[test]
fn another_value_that_is_written_is_a_difference() {
    let text = told(false, &[("90.0", "45.0")]);
    let (new, old) = text.split_once("; in the recording it sets").expect("both are told");
    assert!(new.starts_with("tick 15: Guard 1 sets Transform.rotation to"), "{text}");
    assert!(new.contains("45") && old.contains("90"), "{text}");
}

#[test]
fn a_value_that_the_game_was_never_asked_is_not_guessed() {
    // The ray is cast only within the range, unless the guard is watched.
    let found = difference(&recording(false), &project(&[("5.5", "7.5")])).expect("it cannot tell");
    assert!(found.is_unrecorded && found.tick == 13, "{found}");
    assert!(found.text.starts_with("Guard 1 needs Sight.is_clear["), "{found}");
    assert!(found.text.ends_with(", which was not recorded"), "{found}");
}

#[test]
fn nor_is_a_property_that_the_game_had_not_bound() {
    let old = r#"{"a": (var: "Asleep"), "b": false}),"#;
    let row = r#"(kind: "float", with: {"a": (property: "Area.radius"), "b": 1.0}),"#;
    let text = told(true, &[(old, &format!("{old} {row}"))]);
    assert_eq!(text, "tick 1: Guard 1 needs Area.radius of Guard 1, which was not recorded");
}
