//! What the editor shows of a Pick, a Best Choice and a used machine.

use gatewright_model::Operand;

use crate::driver::Driver;

fn skirmish() -> Driver {
    Driver::example("Companions and orcs")
}

#[test]
fn the_scene_shows_the_score_of_each_candidate() {
    let mut editor = skirmish();
    editor.sees("Score of Grunt for Bran: 70").sees("Score of Chief for Bran: 100");
    // The boulder hides it from Bran, though not from Mira.
    editor.sees("Score of Runt for Bran: left out");
    editor.pick("Watched object", "Mira").sees("Score of Runt for Mira: 40");
}

#[test]
fn each_option_shows_its_score_and_the_running_one_is_marked() {
    let mut editor = skirmish();
    editor.command("Mind").sees("Score of row 1.1 of While active: 0.5");
    editor
        .sees("Score of row 1.2 of While active: 0")
        .step(3)
        .sees("Running: row 1.1 of While active");
    editor.fill("Running Potions of Bran", "0").sees("Score of row 1.3 of While active: 0");
}

#[test]
fn live_evaluation_has_the_choice_and_the_values_of_the_watched_object() {
    let mut editor = skirmish();
    editor.step(3).sees("Chosen: Fight, scoring 0.5").sees("Not chosen: Drink a potion, scoring 0");
    editor.fill("Running Health of Bran", "20").step(2).sees("Chosen: Drink a potion, scoring 0.8");
}

#[test]
fn an_object_field_offers_variables_and_a_new_row_goes_into_an_empty_option() {
    let mut editor = skirmish();
    editor.command("New machine").enter("Scout").click("State Idle");
    editor.pick("Add action to While active", "best choice");
    editor.click("Add option to row 1 of While active");
    editor.press(crate::driver::CMD, egui::Key::Enter).enter("move to").enter("Foe");
    let project = editor.project();
    let option = &project.machines["Scout"].top.states["Idle"].actions.rows[0].rows[0];
    assert_eq!(option.rows[0].with["to"], Operand::Variable("Foe".to_owned()));
}

#[test]
fn a_state_uses_a_machine_and_gives_it_arguments() {
    let mut editor = Driver::new_machine("Melee");
    editor.click("Add parameter").enter("Reach").fill("Default of parameter Reach", "1.5");
    editor.click("Add machine").enter("Orc").click("State Idle").pick("Used machine", "Melee");
    editor.fill("Argument Reach", "3");
    let state = &editor.project().machines["Orc"].top.states["Idle"];
    assert_eq!((&*state.uses, &state.with["Reach"]), ("Melee", &Operand::from(3.0)));
    // Melee cannot use Orc in turn.
    editor.command("Melee").click("State Idle").click("Used machine").enter("Orc");
    assert_eq!(editor.project().machines["Melee"].top.states["Idle"].uses, "");
}

#[test]
fn a_target_can_be_a_formula() {
    let mut editor = skirmish();
    editor.command("In sight").click("Local row 1").enter("A formula").enter("Mira.Foe");
    let foe = Operand::Formula("Mira.Foe".to_owned());
    assert_eq!(
        editor.project().lists["In sight"].rows[0].target,
        gatewright_model::Target::Value(foe)
    );
}
