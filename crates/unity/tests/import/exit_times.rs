//! Exit times, and where the lengths of clips come from.

use std::fs;
use std::sync::Arc;

use gatewright_unity::{Topic, import, import_bytes};

use crate::draft::{BASE, Draft, PREAMBLE, clip_settings};
use crate::stage::Stage;
use crate::transitions::three_states;

const GUID: &str = "00000000000000001e00000000000042";

/// Idle plays a clip of 1 s, and has a timed transition to Walk.
fn timed(conditions: &str, exit_time: f32, loops: bool) -> Stage {
    let (mut draft, [idle, walk, _]) = three_states();
    draft.clip(idle, 1.0, loops);
    draft.timed(idle, walk, conditions, exit_time);
    draft.play()
}

/// Idle plays a clip of another file to its end.
fn with_foreign_clip() -> Draft {
    let (mut draft, [idle, walk, _]) = three_states();
    draft.set(idle, "m_Motion", format!("{{fileID: 7400000, guid: {GUID},\n    type: 2}}"));
    draft.timed(idle, walk, "", 1.0);
    draft
}

#[test]
fn an_exit_time_counts_lengths_of_the_embedded_clip_on_each_visit() {
    let (mut draft, [idle, walk, _]) = three_states();
    draft.clip(idle, 2.0, false);
    draft.clip(walk, 0.4, true);
    draft.timed(idle, walk, "", 0.75);
    draft.timed(walk, idle, "", 2.5);
    let mut stage = draft.play();
    stage.enters_after(15, "Walk").enters_after(10, "Idle").enters_after(15, "Walk");
    assert_eq!(stage.report.notes, []);
}

#[test]
fn each_object_has_its_own_clip_time() {
    let (mut draft, [idle, walk, run]) = three_states();
    draft.link(idle, walk, "Go");
    draft.clip(walk, 1.0, true);
    draft.timed(walk, run, "Go", 1.0);
    let mut stage = draft.play_with_twin();
    stage.tick(1).set("Go", true).after(1, "Walk").tick(3);
    stage.on("Twin").set("Go", true).after(1, "Walk");
    stage.on("Animator").enters_after(6, "Run").on("Twin").enters_after(4, "Run");
}

#[test]
fn speed_and_its_parameter_shorten_the_wait() {
    let (mut draft, [idle, walk, _]) = three_states();
    draft.clip(idle, 4.0, false);
    draft.timed(idle, walk, "", 1.0);
    draft.set(idle, "m_Speed", -2).play().enters_after(20, "Walk");
    draft.set(idle, "m_SpeedParameterActive", 1).set(idle, "m_SpeedParameter", "Speed");
    draft.play().after(50, "Idle").set("Speed", 4.0).enters_after(5, "Walk");
}

#[test]
fn conditions_wait_for_the_exit_time_and_may_come_after_it() {
    timed("Hit", 0.5, false).set("Hit", true).enters_after(5, "Walk").has("Hit", false);
    timed("Go", 0.5, false).after(7, "Idle").set("Go", true).after(1, "Walk");
}

#[test]
fn a_looping_clip_offers_its_exit_time_once_in_each_loop() {
    timed("Go", 0.5, true).after(7, "Idle").set("Go", true).enters_after(8, "Walk");
    timed("Go", 1.0, true).after(12, "Idle").set("Go", true).enters_after(8, "Walk");
    timed("Go", 1.5, true).set("Go", true).enters_after(15, "Walk");
    timed("Go", 1.5, true).after(16, "Idle").set("Go", true).after(30, "Idle");
}

#[test]
fn an_exit_time_from_any_state_counts_the_active_clip() {
    let (mut draft, [idle, walk, run]) = three_states();
    draft.clip(idle, 3.0, false);
    draft.clip(walk, 0.5, false);
    draft.link(idle, walk, "Go");
    let transition = draft.any_state(BASE, run, "");
    draft.set(transition, "m_HasExitTime", 1).set(transition, "m_ExitTime", 1);
    draft.play().enters_after(30, "Run");
    draft.play().after(8, "Idle").set("Go", true).after(1, "Walk").enters_after(5, "Run");
}

#[test]
fn an_exit_time_from_any_state_goes_by_whether_the_active_clip_loops() {
    let (mut draft, [idle, walk, run]) = three_states();
    draft.clip(idle, 1.0, true);
    draft.clip(walk, 1.0, false);
    draft.link(idle, walk, "Hit");
    let transition = draft.any_state(BASE, run, "Go");
    draft.set(transition, "m_HasExitTime", 1).set(transition, "m_ExitTime", 0.5);
    draft.play().after(7, "Idle").set("Go", true).enters_after(8, "Run");
    let mut stage = draft.play();
    stage.after(3, "Idle").set("Hit", true).after(8, "Walk").set("Go", true).after(1, "Run");
}

#[test]
fn an_exit_time_of_zero_never_passes_on_the_first_tick() {
    for conditions in ["", "Go"] {
        timed(conditions, 0.0, false).set("Go", true).enters_after(2, "Walk");
        timed(conditions, 0.0, true).set("Go", true).enters_after(10, "Walk");
        timed(conditions, 1e-9, true).set("Go", true).after(1, "Walk");
    }
}

#[test]
fn a_clip_that_is_not_found_is_said_to_be_assumed_not_to_loop() {
    let (mut draft, [idle, walk, _]) = three_states();
    draft.set(idle, "m_Motion", format!("{{fileID: 7400000, guid: {GUID}, type: 2}}"));
    draft.timed(idle, walk, "Go", 0.5);
    let mut stage = draft.play();
    stage.after(7, "Idle").set("Go", true).after(1, "Walk");
    stage.notes(Topic::GuessedLength, "Idle", "assumed not to loop");

    let mut import = import_bytes(draft.text().as_bytes()).unwrap();
    let machine = Arc::make_mut(import.project.machines.get_mut("Base").unwrap());
    machine.state_mut("Idle").unwrap().actions.rows[0].with.insert("loops".to_owned(), true.into());
    Stage::of(import).after(7, "Idle").set("Go", true).enters_after(8, "Walk");
}

#[test]
fn a_clip_that_is_not_found_lasts_a_second_until_that_is_changed() {
    let draft = with_foreign_clip();
    draft.play().enters_after(10, "Walk").notes(Topic::GuessedLength, "Idle", "1 s is a guess");

    let mut import = import_bytes(draft.text().as_bytes()).unwrap();
    let machine = Arc::make_mut(import.project.machines.get_mut("Base").unwrap());
    let idle = Arc::make_mut(machine.top.states.get_mut("Idle").unwrap());
    idle.actions.rows[0].with.insert("length".to_owned(), 0.3.into());
    Stage::of(import).enters_after(3, "Walk");
}

#[test]
fn a_clip_is_found_through_meta_files_in_the_same_project_only() {
    let settings = clip_settings(0.6, false);
    let clip = format!(
        "{PREAMBLE}--- !u!74 &7400000\nAnimationClip:\n  m_Name: Yawn\n  \
         m_AnimationClipSettings:{settings}\n  m_Events: []\n"
    );
    let cases = [
        ("Game/Assets/Art/Clips/Yawn.anim", clip.as_str(), 6, None),
        ("Game/Packages/moves/Yawn.anim", &clip.replace('\n', "\r\n"), 6, None),
        ("Other/Assets/Yawn.anim", &clip, 10, Some("not found")),
        ("Game/Assets/Yawn.anim", "\0\0\0\u{9}", 10, Some("Yawn.anim cannot be read")),
        ("Game/Assets/Hero.fbx", "", 10, Some("inside the model Hero.fbx")),
    ];
    for (path, contents, ticks, doubt) in cases {
        let folder = tempfile::tempdir().unwrap();
        let write = |path: &str, contents: &str| {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, contents).unwrap();
            path
        };
        write(path, contents);
        write(&format!("{path}.meta"), &format!("fileFormatVersion: 2\r\nguid: {GUID}\r\n"));
        let controller = write("Game/Assets/Logic/Hero.controller", &with_foreign_clip().text());
        let mut stage = Stage::of(import(&controller).unwrap());
        stage.enters_after(ticks, "Walk");
        match doubt {
            Some(words) => _ = stage.notes(Topic::GuessedLength, "Idle", words),
            None => assert_eq!(stage.report.notes, []),
        }
    }
}
