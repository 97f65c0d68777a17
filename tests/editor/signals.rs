//! Declaring signals, and sending those that are declared.

use egui::Key;
use gatewright_model::scenario::Step;
use gatewright_model::{PayloadType, SignalInfo};

use crate::analysis::opened;
use crate::driver::Driver;

/// Cat goes from Idle to Glad when it hears Found with the Key as its payload.
fn cat(signals: &str) -> Driver {
    opened(&format!(
        r#"Project(version: 1, signals: {{{signals}}},
        machines: {{"M": (initial: "Idle", states: {{"Glad": (), "Idle": (transitions: [(to: "Glad", when: (rows: [
            (kind: "formula", with: {{"test": "heard('Found') and payload_object() == Key"}}),
        ]))])}})}},
        scenes: {{"Yard": (objects: {{"Cat": (machines: ["M"]), "Key": ()}})}},
        scenarios: {{"Trial": (ticks: 2)}})"#
    ))
}

#[test]
fn a_warning_declares_a_signal_and_the_inspector_gives_it_a_payload() {
    let mut editor = cat("");
    editor.click("The game sends it").sees("No problems").click("The signal Found");
    editor.pick("Payload of the signal", "Text").sees("Unreadable payload: 1 warning");
    editor.pick("Payload of the signal", "Object").fill("Name of the signal", "Seen");
    let declared = SignalInfo { payload: PayloadType::Object, from_game: true };
    assert_eq!(editor.sees("No problems").project().signal("Seen"), declared);
    editor.click("The game sends the signal").sees("sends the signal \"Seen\"");
}

#[test]
fn a_signal_is_sent_by_hand_with_its_declared_payload() {
    let mut editor = cat(r#""Found": (payload: Object, from_game: true)"#);
    editor.key(Key::F6).pick("Signal to send", "Found");
    editor.click("Send the signal").key(Key::F6).sees("Cat is in Idle");
    editor.pick("Payload of the signal", "Key");
    editor.click("Send the signal").key(Key::F6).sees("Cat is in Glad");
}

#[test]
fn a_step_starts_with_the_declared_payload() {
    let mut editor = cat(r#""Found": (payload: Object)"#);
    editor.command("Trial").pick("Add input", "signal").misses("Payload type of step 1");
    editor.pick("Payload of step 1", "Key");
    let (_, step) = &editor.project().scenarios["Trial"].steps[0];
    assert!(matches!(step, Step::Send { payload, .. } if *payload == Some("Key".into())));
}
