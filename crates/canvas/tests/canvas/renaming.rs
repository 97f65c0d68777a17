//! The text field over a node.

use egui::{Event, Key, Modifiers};
use gatewright_canvas::{Intent, NodeId, Selection};

use crate::rig::*;

const FIELD: &str = "Name on the canvas";

fn typing(node: NodeId, text: &str) -> Rig {
    let mut rig = Rig::guard();
    rig.with_viewport(|viewport| viewport.start_renaming(node));
    rig.send(Event::Text(text.into()));
    rig
}

fn rename(node: NodeId, name: &str) -> Intent {
    Intent::Rename { node, name: name.into() }
}

#[test]
fn a_double_click_renames_and_typing_replaces_the_name() {
    let mut rig = Rig::guard();
    rig.double_click(rig.at("State Idle"));
    rig.send(Event::Text("Rest".into()));
    rig.key(Key::Enter);
    assert_eq!(rig.intents(), [Intent::Select(Selection::node(IDLE)), rename(IDLE, "Rest")]);
    assert!(!rig.has(FIELD));
}

#[test]
fn a_click_in_the_field_keeps_it_and_one_elsewhere_commits() {
    let mut rig = typing(IDLE, "Rest");
    rig.click(rig.at(FIELD));
    assert_eq!(rig.intents(), []);
    rig.click(rig.at("State Chase"));
    assert_eq!(rig.intents(), [rename(IDLE, "Rest"), Intent::Select(Selection::node(CHASE))]);
}

#[test]
fn escape_an_empty_name_and_the_same_name_ask_for_nothing() {
    for (text, key) in [("Rest", Key::Escape), (" ", Key::Enter), ("Idle", Key::Enter)] {
        let mut rig = typing(IDLE, text);
        rig.key(key);
        assert_eq!(rig.intents(), []);
        assert!(!rig.has(FIELD));
    }
}

#[test]
fn a_note_takes_new_lines_with_shift() {
    let mut rig = typing(NOTE, "One");
    rig.0.key_press_modifiers(Modifiers::SHIFT, Key::Enter);
    rig.0.run();
    rig.send(Event::Text("Two".into()));
    rig.key(Key::Enter);
    assert_eq!(rig.intents(), [rename(NOTE, "One\nTwo")]);
}
