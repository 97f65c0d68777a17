//! The chips of a row's sentence, worked while the row is folded.

use egui::{Key, vec2};
use gatewright_catalog::Literal;
use gatewright_model::{Operand, Role, Row, Target};
use gatewright_runtime::Vector;

use crate::driver::Driver;

const PROJECT: &str = r#"Project(version: 1,
    variables: {"Reach": 4.0, "Armed": true, "Foe": (type: Object, value: "Player")},
    lists: {
        "Rule": (rows: [
            (kind: "view_cone", with: {"to": "Player", "angle": 90.0, "range": 10.0}),
            (kind: "stats", with: {"check": "Value", "stat": "Health", "compare": "Less", "value": 20.0}),
            (kind: "bool", with: {"a": (var: "Armed"), "b": true}),
            (kind: "formula", with: {"test": "Reach > 1"}),
            (kind: "string", with: {"a": "left", "b": "right"}),
            (kind: "vector3", with: {"a": (0.0, 0.0, 0.0), "b": (1.0, 2.0, 3.0)}),
            (kind: "tags", with: {"tags": ["Enemy"]}),
            (kind: "list", with: {"list": "Near", "Radius": 2.0}, held_for: 1.0),
        ]),
        "Near": (parameters: {"Radius": 1.0}),
    },
    machines: {"Guard": (initial: "Idle", states: {"Idle": (actions: [
        (kind: "spawn_wave", with: {"template": "A rather long name of a template"}, target: Local("Player")),
        (kind: "repeat", with: {"forever": true}),
    ])})},
    scenes: {"Yard": (objects: {"Player": (), "Dog": ()})},
)"#;

fn editor() -> Driver {
    let mut editor = Driver::with_project(PROJECT);
    editor.command("Rule");
    editor
}

fn field(editor: &Driver, row: usize, name: &str) -> Operand {
    editor.rows()[row - 1].with[name].clone()
}

/// Makes a change, and checks that one undo takes all of it back.
#[track_caller]
fn changed(editor: &mut Driver, row: usize, act: impl FnOnce(&mut Driver) -> &mut Driver) -> Row {
    let before = editor.project();
    let after = act(editor).rows()[row - 1].clone();
    assert_eq!(editor.undo().project(), before);
    after
}

#[test]
fn a_number_is_dragged_or_typed() {
    let editor = &mut editor();
    let dragged = changed(editor, 1, |it| it.drag("Angle in row 1", vec2(40.0, 0.0)));
    let angle = dragged.with["angle"].constant().and_then(Literal::as_number);
    assert!(angle.is_some_and(|angle| angle > 90.0), "{angle:?}");
    let typed = changed(editor, 1, |it| it.fill("Range in row 1", "3*4"));
    assert_eq!(typed.with["range"], 12.0.into());
    let vector = changed(editor, 6, |it| it.fill("Value 2 in row 6 y", "7"));
    assert_eq!(vector.with["b"], Literal::Vector(Vector::from([1.0, 7.0, 3.0])).into());
    editor.misses("Range of row 1");
}

#[test]
fn a_switch_toggles_and_a_choice_opens_its_menu() {
    let editor = &mut editor();
    assert_eq!(changed(editor, 3, |it| it.click("Value 2 in row 3")).with["b"], false.into());
    let row = changed(editor, 2, |it| it.pick("Compare in row 2", ">="));
    assert_eq!(row.with["compare"], "GreaterEqual".into());
    assert_eq!(
        changed(editor, 2, |it| it.pick("Stat in row 2", "Poise")).with["stat"],
        "Poise".into()
    );
    assert_eq!(
        changed(editor, 2, |it| it.pick("Check in row 2", "full")).with["check"],
        "Full".into()
    );
}

#[test]
fn an_object_or_a_target_can_be_a_mock_a_variable_or_a_role() {
    let editor = &mut editor();
    for (search, wanted) in [
        ("Dog", "Dog".into()),
        ("Foe", Operand::Variable("Foe".to_owned())),
        ("sender", Operand::Role(Role::Sender)),
    ] {
        assert_eq!(changed(editor, 1, |it| it.pick("Object in row 1", search)).with["to"], wanted);
    }
    editor.pick("Target in row 1", "Dog");
    assert_eq!(editor.rows()[0].target, Target::Local("Dog".to_owned()));
    editor.pick("Local Target of row 1", "dynamic");
    assert_eq!(editor.rows()[0].target, Target::Dynamic);
}

#[test]
fn a_text_a_formula_or_a_list_is_edited_under_its_chip() {
    let editor = &mut editor();
    let row = changed(editor, 5, |it| it.click("Value 1 in row 5").type_keys("up there\n"));
    assert_eq!(row.with["a"], "up there".into());
    editor.misses("Value 1 of row 5");

    editor.click("Formula in row 4").type_text("Reach > 9").sees("= false").key(Key::Escape);
    assert_eq!(field(editor.misses("Formula of row 4"), 4, "test"), "Reach > 1".into());

    editor.click("Tags in row 7").click("Add to Tags of row 7").enter("Boss");
    editor.sees("[Enemy, Boss]").sees("Add to Tags of row 7");
    editor.click("Drag row 1").misses("Add to Tags of row 7");
}

#[test]
fn a_number_is_bound_by_typing_a_variable_or_a_formula() {
    let editor = &mut editor();
    editor.type_over("Range in row 1", "Reach").sees("Uses the variable Reach").key(Key::Enter);
    assert_eq!(field(editor, 1, "range"), Operand::Variable("Reach".to_owned()));
    editor.fill("Angle in row 1", "Reach * 10");
    assert_eq!(field(editor, 1, "angle"), Operand::Formula("Reach * 10".to_owned()));
    for unfit in ["Armed", "Raech", "Reach *"] {
        editor.type_over("Value in row 2", unfit).sees("so the value stays").key(Key::Enter);
        assert_eq!(field(editor, 2, "value"), 20.0.into());
    }
}

#[test]
fn a_right_click_or_the_worded_button_chooses_the_source() {
    let editor = &mut editor();
    editor.node("Range in row 1").click_secondary();
    editor.settle().enter("variable").enter("Sight");
    assert_eq!(field(editor, 1, "range"), Operand::Variable("Sight".to_owned()));
    assert_eq!(editor.project().variables["Sight"].value, 10.0.into());
    editor.node("Value in row 2").click_secondary();
    editor.settle().enter("formula").enter("2 + 2");
    assert_eq!(field(editor, 2, "value"), Operand::Formula("2 + 2".to_owned()));

    editor.click("Fold row 1");
    let word = |name| editor.node(name).value();
    assert_eq!(word("Source of Range of row 1").as_deref(), Some("Variable"));
    assert_eq!(word("Source of Angle of row 1").as_deref(), Some("Constant"));
}

#[test]
fn a_hold_and_an_argument_are_chips_too() {
    let editor = &mut editor();
    assert_eq!(
        changed(editor, 8, |it| it.fill("Held for in row 8", "3")).held_for,
        Some(3.0.into())
    );
    assert_eq!(changed(editor, 8, |it| it.fill("Radius in row 8", "5")).with["Radius"], 5.0.into());
}

#[test]
fn in_the_inspector_a_sentence_wraps_and_covers_no_switch() {
    let editor = &mut editor();
    editor.command("Guard").click("State Idle");
    let rect = |name| editor.node(&format!("{name} row 1 of While active")).rect();
    let chips = ["Count in", "Template in", "Local Target of"].map(rect);
    let parts = [&chips[..], &["Fold", "Gate", "Local", "Describe", "Delete"].map(rect)].concat();
    for (index, part) in parts.iter().enumerate() {
        assert!(rect("Drag").left() <= part.left() && part.right() <= rect("Delete").right());
        assert!(parts[..index].iter().all(|it| !it.shrink(0.5).intersects(*part)), "{parts:?}");
    }
    editor.click("For ever in row 2 of While active").sees("Repeat [3] times");
}
