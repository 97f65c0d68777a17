//! Drawing and playing sequences.

use egui::{Event, Key, vec2};
use gatewright_model::Operand;

use crate::driver::{CMD, Driver};

/// Trap, whose trigger Shut waits for its trigger Spring.
fn two_triggers() -> Driver {
    let mut editor = Driver::start();
    editor.click("New project").click("Make a sequence").enter("Trap");
    editor.click("Card Trigger").key(Key::F2).enter("Spring");
    editor.drag("Connect from Spring", vec2(60.0, 120.0)).enter("Shut");
    editor
}

/// The stage of a card, and what it waits for.
fn light(editor: &Driver, card: &str) -> String {
    editor.node(&format!("Card {card}")).value().unwrap_or_default()
}

fn wires(editor: &Driver) -> Vec<String> {
    let project = editor.project();
    let triggers = project.sequences["Trap"].triggers.iter();
    triggers
        .flat_map(|(name, it)| it.after.iter().map(move |from| format!("{from}>{name}")))
        .collect()
}

#[test]
fn a_sequence_is_built_from_an_empty_project_and_played() {
    let mut editor = two_triggers();
    editor.pick("Watched object", "Room").click("Card Spring");
    editor.pick("Add condition to Start", "nearby").pick("Object of row 1 of Start", "Player");
    editor.fill("Distance of row 1 of Start", "2").sees("Start is false");
    editor.pick("Add action to Events", "play effect").fill("Effect of row 1 of Events", "Dust");
    editor.fill("Length of row 1 of Events", "0.1");
    editor
        .click("Card Shut")
        .pick("Add action to Events", "log")
        .fill("Text of row 1 of Events", "Clang");
    assert_eq!(wires(editor.sees("No problems")), ["Spring>Shut"]);

    let drawn = editor.project();
    editor.step(3);
    assert!(
        light(&editor, "Spring").starts_with("Unsatisfied. Waits for: Player within 2"),
        "{}",
        light(&editor, "Spring")
    );
    assert_eq!(light(&editor, "Shut"), "Unsatisfied. Waits for Spring");
    editor.click("The object Player").fill("Position z", "1").step(1).sees("on Room: Dust");
    // The effect is 6 ticks long, and each later stage takes one.
    for (ticks, card, stage) in [
        (5, "Spring", "Satisfied"),
        (1, "Spring", "Complete"),
        (1, "Shut", "Satisfied"),
        (1, "Disable", "Succeeded"),
    ] {
        assert!(light(editor.step(ticks), card).starts_with(stage), "{card} is not {stage}");
    }
    editor.misses("on Room: Dust");
    editor.click("Console tab").sees("Room: Clang");
    assert_eq!(editor.project(), drawn);
}

#[test]
fn a_wire_that_would_close_a_cycle_is_refused_with_the_reason() {
    let mut editor = two_triggers();
    editor.drag_onto("Connect from Shut", "Card Spring", 0.0).sees("cycle Spring → Shut → Spring");
    assert_eq!(wires(&editor), ["Spring>Shut"]);
}

#[test]
fn a_wire_is_deleted_brought_back_and_picked_in_the_inspector() {
    let mut editor = two_triggers();
    editor.click("Arrow Spring to Shut").key(Key::Delete);
    assert!(wires(&editor).is_empty());
    assert_eq!(wires(editor.undo()), ["Spring>Shut"]);
    editor.click("Card Shut").click("Stop waiting for Spring");
    editor.click("Card Spring").pick("Wait for a trigger", "Shut");
    assert_eq!(wires(&editor), ["Shut>Spring"]);
}

#[test]
fn copied_triggers_keep_the_wire_between_them() {
    let mut editor = two_triggers();
    let copied = editor.click("Card Shut").press(CMD, Key::A).clipboard_after(Event::Copy);
    editor.event(Event::Paste(copied));
    assert_eq!(wires(&editor), ["Spring>Shut", "Spring 2>Shut 2"]);
    editor.key(Key::Delete);
    assert_eq!(wires(&editor), ["Spring>Shut"]);
}

#[test]
fn a_lasting_event_that_nothing_keeps_running_is_warned_of() {
    let mut editor = two_triggers();
    editor.click("Card Shut").pick("Add action to Events", "wait").sees("No problems");
    editor.click("Active row 1 of End").sees("nothing keeps it running");
}

#[test]
fn the_arrow_keys_walk_from_card_to_card() {
    let mut editor = two_triggers();
    editor.click("Card Spring").key(Key::ArrowLeft).sees("Add condition to Enable");
    editor.key(Key::ArrowRight).sees("Add condition to Start");
}

fn stand_apart(editor: &Driver, cards: &[&str]) -> bool {
    let rect = |name: &&str| editor.node(&format!("Card {name}")).rect();
    let rects: Vec<_> = cards.iter().map(rect).collect();
    rects
        .iter()
        .enumerate()
        .all(|(index, it)| rects[..index].iter().all(|other| !other.intersects(*it)))
}

#[test]
fn cards_lay_themselves_out_until_one_is_moved_and_never_grow_into_each_other() {
    let mut editor = two_triggers();
    let lays_itself_out = |editor: &Driver| editor.project().sequences["Trap"].lays_itself_out();
    assert!(lays_itself_out(&editor));
    assert!(!lays_itself_out(editor.drag("Card Disable", vec2(0.0, 60.0))));
    for card in ["Card Spring", "Card Shut"] {
        editor.click(card).key(Key::F2).enter(&format!("{card} with a name as long as this"));
    }
    let [spring, shut] =
        ["Spring", "Shut"].map(|it| format!("Card {it} with a name as long as this"));
    assert!(stand_apart(editor.key(Key::F), &["Enable", &spring, &shut, "Disable"]));
    assert!(lays_itself_out(editor.click("Lay out automatically")));
}

#[test]
fn a_field_for_objects_offers_the_sets_rather_than_a_mock_of_the_same_name() {
    let mut editor = two_triggers();
    editor
        .pick("Add action to Events", "spawn wave")
        .pick("Fills set of row 1 of Events", "Enemies");
    editor.click("Add condition to End").enter("enemies").enter("Enemies");
    let project = editor.project();
    let set = &project.sequences["Trap"].triggers["Shut"].end.rows[1].with["set"];
    assert_eq!(*set, Operand::Variable("Enemies".to_owned()));
    assert!(project.object_names().is_empty());
}

#[test]
fn a_card_says_how_many_triggers_it_still_waits_for_and_disable_how_the_run_ended() {
    let mut editor = crate::nesting::opening(
        r#"(
            version: 1,
            variables: {"Lost": false},
            sequences: {"Quest": (
                disable: (rows: [(kind: "bool", with: {"a": (var: "Lost"), "b": true})]),
                triggers: {
                    "Key": (),
                    "Map": (start: (rows: [(kind: "bool", with: {"a": (var: "Lost"), "b": true})])),
                    "Gem": (optional: true, start: (rows: [(kind: "bool", with: {"a": (var: "Lost"), "b": true})])),
                    "Door": (after: ["Key", "Map", "Gem"], awaits: AtLeast(2)),
                    "Fuse": (events: [(kind: "wait", with: {"seconds": 0.2})], end: (rows: [(kind: "events_ended")])),
                    "Trap": (after: ["Fuse"], events: [(kind: "set", with: {"variable": "Lost", "value": true})]),
                },
            )},
            scenes: {"Yard": (objects: {"Hero": (sequences: ["Quest"])})},
        )"#,
    );
    assert_eq!(light(editor.step(5), "Door"), "Unsatisfied. Waits for 1 of Map, Gem");
    assert_eq!(light(editor.step(20), "Disable"), "Failed");
}
