use serde_json::json;

use crate::support::{Folder, SAMPLE, edited};

const GUARD: &str = include_str!("../../projects/stealth-guard.ron");
const CHASE: &str = "Half a second starts the chase and alerts allies";
const COMPARE: [&str; 4] = ["replay", "run.gwrec", "--with", "game.ron"];

fn recorded(project: &str, scenario: &str) -> Folder {
    let folder = Folder::with(project);
    folder.run(&["run", "game.ron", scenario, "--record", "run.gwrec"]).exits(0);
    folder
}

fn change_recording(folder: &Folder, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = std::fs::read(folder.path("run.gwrec")).expect("it is there");
    change(&mut bytes);
    folder.write("run.gwrec", bytes);
}

#[test]
fn a_replay_prints_what_the_run_did_and_needs_no_project() {
    let folder = recorded(SAMPLE, "Intruder");
    let formats = [&[][..], &["--json"], &["--all", "--json"]];
    let runs = formats.map(|flags| folder.run(&[&["run", "game.ron", "Intruder"], flags].concat()));
    std::fs::remove_file(folder.path("game.ron")).expect("it is there");
    for (flags, run) in formats.into_iter().zip(runs) {
        assert_eq!(folder.run(&[&["replay", "run.gwrec"], flags].concat()), run.exits(0));
    }
}

#[test]
fn the_same_logic_differs_in_nothing() {
    let folder = recorded(GUARD, CHASE);
    folder.run(&COMPARE).exits(0).prints("nothing differs in 8 ticks");
    let ran = folder.run(&[&COMPARE[..], &["--json"]].concat()).exits(0);
    assert_eq!(ran.json(), json!({"result": "same"}));
}

#[test]
fn a_shorter_hold_is_named_as_the_first_difference() {
    let folder = recorded(GUARD, CHASE);
    folder.write("game.ron", edited(GUARD, "held_for: 0.5", "held_for: 0.3"));
    let text = "Gate guard enters Chase; it did at tick 6";
    assert_eq!(folder.run(&COMPARE).exits(1).stdout, format!("tick 4: {text}\n"));
    let ran = folder.run(&[&COMPARE[..], &["--json"]].concat()).exits(1);
    assert_eq!(
        ran.json(),
        json!({"result": "differs", "tick": 4, "object": "Gate guard", "text": text})
    );
}

#[test]
fn a_project_with_errors_is_not_compared() {
    let folder = recorded(GUARD, CHASE);
    folder.write("game.ron", edited(GUARD, r#"(to: "Chase","#, r#"(to: "Hunt","#));
    folder.run(&COMPARE).exits(1).tells("not compared, as the project has");
}

#[test]
fn one_that_is_cut_short_plays_up_to_there() {
    let folder = recorded(GUARD, CHASE);
    change_recording(&folder, |bytes| bytes.truncate(bytes.len() - 5));
    folder.run(&COMPARE).exits(0).prints("in 7 ticks").tells("run.gwrec: it was cut short");
    change_recording(&folder, |bytes| bytes.truncate(50));
    folder.run(&COMPARE).refuses("run.gwrec: it holds no whole tick");
}

#[test]
fn other_files_are_refused_with_their_cause() {
    let (folder, replay) = (recorded(GUARD, CHASE), ["replay", "run.gwrec"]);
    folder.run(&["replay", "game.ron"]).refuses("game.ron: this is not a Gatewright recording");
    change_recording(&folder, |bytes| bytes[100] ^= 1);
    folder.run(&replay).refuses("run.gwrec: it is damaged: at byte 10, a part does not match");
    change_recording(&folder, |bytes| bytes[8] = 2);
    folder.run(&replay).refuses("it has version 2, and this release reads version 1");
}

#[test]
fn a_recording_takes_the_place_of_an_earlier_one_but_never_of_the_project() {
    let folder = recorded(GUARD, CHASE);
    folder.run(&["run", "game.ron", CHASE, "--record", "run.gwrec"]).exits(0);
    folder.run(&["run", "game.ron", CHASE, "--record", "game.ron", "--force"]).exits(2);
    assert_eq!(folder.read("game.ron"), GUARD);
}
