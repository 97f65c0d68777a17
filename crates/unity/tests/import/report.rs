//! Counts, names, positions, and the notes on what is left out.

use gatewright_unity::{Counts, Topic};

use crate::draft::{BASE, BOOL, Draft, EXIT, pointer};
use crate::transitions::three_states;

#[test]
fn the_counts_are_of_what_the_layers_reach() {
    let (mut draft, [idle, walk, run]) = three_states();
    let air = draft.sub_machine(BASE, "Air");
    let [fall] = draft.states(air, ["Fall"]);
    draft.link(idle, air, "Go, Hit");
    draft.link(fall, EXIT, "");
    draft.any_state(BASE, run, "Hit");
    draft.entry(BASE, walk, "Go");
    draft.after_exit(BASE, air, &[(walk, "Go"), (run, "")]);
    let orphan = draft.add(1102, "AnimatorState", &[("m_Name", "Old"), ("m_Motion", "{}")]);
    draft.link(orphan, idle, "Go");
    let Counts { layers, states, transitions, conditions, .. } = draft.play().report.counts;
    assert_eq!([layers, states, transitions, conditions], [1, 4, 6, 5]);
}

#[test]
fn names_become_unique_and_those_that_were_stay() {
    let mut draft = Draft::with(&[("Go", BOOL)]);
    let [first, second, ..] = draft.states(BASE, ["Hit", "Hit", "Hit (2)", "In/Out", "In-Out", ""]);
    draft.link(first, second, "Go");
    draft.layer("Base");
    let mut stage = draft.play();
    let names = Vec::from_iter(stage.project.machines["Base"].top.states.keys());
    assert_eq!(names, ["Hit", "Hit (3)", "Hit (2)", "In-Out (2)", "In-Out", "Unnamed"]);
    assert_eq!(Vec::from_iter(stage.project.machines.keys()), ["Base", "Base (2)"]);
    stage.set("Go", true).after(1, "Hit (3)").notes(Topic::Renamed, "In-Out (2)", "\"In/Out\"");
}

#[test]
fn names_are_read_as_text() {
    let written = ["true", "1.50", "null", r#""T\xFCr \uFF5E\uD83D\uDE00""#, "'It''s: on'", "Exit"];
    let mut draft = Draft::with(&[]);
    draft.states(BASE, written);
    let stage = draft.play();
    let names = Vec::from_iter(stage.project.machines["Base"].top.states.keys());
    assert_eq!(names, ["true", "1.50", "null", "Tür ～😀", "It's: on", "Exit"]);
}

#[test]
fn boxes_keep_their_arrangement_and_none_covers_another() {
    let mut draft = Draft::with(&[]);
    for (name, spot) in [("A", (0, 0)), ("B", (300, 0)), ("C", (0, 200)), ("D", (10, 205))] {
        draft.state_at(BASE, name, spot);
    }
    let stage = draft.set(BASE, "m_EntryPosition", "{x: -300, y: 0, z: 0}").play();
    let top = &stage.project.machines["Base"].top;
    let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| top.states[name].position.unwrap());
    assert!(a.0 < b.0 && a.1 == b.1 && a.0 == c.0 && a.1 < c.1);
    assert_eq!(top.markers["Entry"], (a.0 - (b.0 - a.0), a.1));
    assert!(d.1 - c.1 >= 60);
}

#[test]
fn boxes_move_apart_for_a_label_and_keep_their_order() {
    let mut draft = Draft::with(&[("Go", BOOL)]);
    let names = [("A", 0), ("B", 60), ("C", 120)];
    let [from, to, _] = names.map(|(name, y)| draft.state_at(BASE, name, (0, y)));
    draft.link(from, to, "Go");
    let stage = draft.play();
    let top = &stage.project.machines["Base"].top;
    let [a, b, c] = names.map(|(name, _)| top.states[name].position.unwrap().1);
    assert!(b < c && b - a >= c - b + 30, "{a}, {b}, {c}");
}

#[test]
fn boxes_that_a_script_left_on_one_spot_are_laid_out() {
    let stage = three_states().0.play();
    assert!(stage.project.machines["Base"].top.states.values().all(|it| it.position.is_none()));
}

#[test]
fn blends_blend_trees_and_scripts_are_reported_and_noted_on_their_states() {
    let (mut draft, [idle, walk, run]) = three_states();
    let blended = draft.link(idle, walk, "Go");
    draft.set(blended, "m_TransitionDuration", 0.25).set(blended, "m_HasFixedDuration", 1);
    let tree = draft.add(206, "BlendTree", &[("m_BlendParameter", "Speed"), ("m_BlendType", "0")]);
    draft.push(tree, "m_Childs", &format!("m_Motion: {}", pointer(tree)));
    draft.set(walk, "m_Motion", pointer(tree)).set(run, "m_Tag", "Fast");
    let script = draft.add(114, "MonoBehaviour", &[("m_Name", "Footsteps")]);
    draft.push(run, "m_StateMachineBehaviours", &pointer(script));
    let stage = draft.play();
    stage.notes(Topic::BlendTime, "Idle", "0.25 s to Walk");
    stage.notes(Topic::BlendTree, "Walk", "blend tree over Speed");
    stage.notes(Topic::Script, "Run", "Footsteps").notes(Topic::Playback, "Run", "\"Fast\"");
    assert!(!stage.warnings().iter().any(|it| it.contains("Speed")), "the tree uses it");
}

#[test]
fn a_synced_layer_is_counted_and_reported_but_is_no_machine() {
    let (mut draft, [_, walk, _]) = three_states();
    let motions = format!("m_Motions:\n- m_State: {}\n  m_Motion: {{fileID: 0}}", pointer(walk));
    draft.layer_entry("Wounded", 0, &format!("m_SyncedLayerIndex: 0\n{motions}"));
    draft.layer_entry("Astray", 0, "m_SyncedLayerIndex: 7");
    let stage = draft.play();
    assert_eq!((stage.report.counts.layers, stage.project.machines.len()), (3, 1));
    stage.notes(Topic::SyncedLayer, "", "Wounded").notes(Topic::SyncedLayer, "", "Astray");
    stage.notes(Topic::SyncedLayer, "Walk", "Wounded");
}

#[test]
fn what_was_deleted_from_the_file_is_reported() {
    let (mut draft, [idle, walk, run]) = three_states();
    draft.link(idle, run, "Go");
    draft.link(idle, walk, "Go");
    let lowest = draft.link(walk, idle, "Go").min(draft.link(walk, idle, "Go"));
    draft.delete(run);
    draft.delete(lowest);
    let mut stage = draft.play();
    stage.set("Go", true).after(1, "Walk").notes(Topic::Damage, "Idle", "leads to no state");
    stage.notes(Topic::Damage, "Walk", "is not in the file");
}
