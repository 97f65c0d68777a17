//! Object variables, and a mock's arguments.

use gatewright_catalog::Literal;
use gatewright_model::Operand;
use gatewright_model::scenario::Step;

use crate::driver::Driver;

fn archers() -> Driver {
    let mut editor = Driver::new_list("Has arrows");
    editor.click("Add variable").enter("Ammo").pick("Holder of the variable", "each object");
    editor.pick("Type of the variable", "int").fill("First value of the variable", "6");
    editor.click("Add object").enter("Archer").fill("Ammo of the object", "12");
    editor.click("Add object").enter("Recruit");
    editor
}

#[test]
fn a_mock_has_its_own_first_value_until_that_is_reset() {
    let mut editor = archers();
    let own = |editor: &Driver| {
        editor.project().scenes[0].objects["Archer"].variables.get("Ammo").cloned()
    };
    assert_eq!(own(&editor), Some(Literal::Int(12)));
    editor.command("Archer").click("Reset Ammo of the object");
    assert_eq!(own(&editor), None);
}

#[test]
fn a_row_reads_its_own_objects_value_or_anothers() {
    let mut editor = archers();
    editor.command("Has arrows").add_row("Ammo").pick("Target", "Recruit").sees("Ammo 6");
    editor.pick("Whose of Value 1 of row 1", "Archer").sees("Ammo 12");
    let of_archer = Operand::VariableOf("Ammo".to_owned(), Box::new("Archer".into()));
    assert_eq!(editor.rows()[0].with["a"], of_archer);
}

#[test]
fn a_value_that_is_changed_while_playing_stays_out_of_the_project() {
    let mut editor = archers();
    let before = editor.project();
    editor.step(1).command("Archer").fill("Ammo of the object", "3");
    assert_eq!(editor.project(), before);
    editor.command("new scenario").enter("Count").pick("Add expectation", "object's variable");
    let expected = Step::ExpectVariableOf("Archer".into(), "Ammo".into(), Literal::Int(3));
    assert_eq!(editor.project().scenarios[0].steps[0].1, expected);
}

#[test]
fn a_mock_gives_its_machine_arguments() {
    let mut editor = Driver::example("Companions and orcs");
    editor.command("Bran").fill("Reach for Companion", "4");
    let given = |editor: &Driver| editor.project().scenes[0].objects["Bran"].arguments.clone();
    assert_eq!(given(&editor)["Companion"]["Reach"], Literal::Float(4.0));
    assert!(given(editor.click("Stop running Companion")).is_empty());
}
