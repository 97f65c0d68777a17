//! Making damageables, and trying them with the hit tester.

use egui::Key;
use egui_kittest::kittest::NodeT;

use crate::driver::Driver;

/// A damageable on Dummy, whose Health is 100.
fn dummy() -> Driver {
    let mut editor = Driver::start();
    editor.click("New project").command("new damageable").enter("Body");
    editor.pick("Watched object", "Dummy").sees("No problems");
    editor
}

fn add_multiplier<'a>(editor: &'a mut Driver, name: &str, value: &str) -> &'a mut Driver {
    editor.click("Add multiplier").enter(name).fill(&format!("Value of {name}"), value)
}

#[test]
fn the_hit_tester_shows_the_arithmetic_before_and_after_sending() {
    let mut editor = dummy();
    add_multiplier(&mut editor, "head", "2");
    add_multiplier(&mut editor, "fire", "1.5")
        .pick("Element of fire", "Fire")
        .sees("10 × 2 head = 20");
    editor.pick("Hit element", "Fire").sees("10 × 1.5 fire × 2 head = 30");
    let authored = editor.project();
    editor.click("Send hit").sees("Health from 100 to 70");
    editor.click("Pure").click("Send hit").sees("Health from 70 to 60").misses("= 30");
    assert_eq!(editor.project(), authored);
}

#[test]
fn a_profile_rejects_the_hits_that_its_list_tests_for() {
    let mut editor = dummy();
    editor.click("Profiles").click("Add profile").fill("Name of the profile", "Ward");
    editor
        .pick("Add condition to Can Receive Damage", "incoming critical")
        .sees("Can Receive Damage is false");
    editor
        .sees("Can receive stopped it")
        .click("Send hit")
        .sees("Can receive stopped it")
        .sees("Live row 1");
    editor
        .click("Critical")
        .sees("Can Receive Damage is true")
        .click("Send hit")
        .sees("Health from 100 to 90");
    editor
        .click("Critical")
        .pick("Active profile", "Default")
        .click("Send hit")
        .sees("Health from 90 to 80");
}

#[test]
fn a_profile_is_copied_and_deleted() {
    let mut editor = dummy();
    editor.click("Profiles").click("Add profile");
    add_multiplier(&mut editor, "armour", "0.5")
        .click("Duplicate the profile")
        .sees("Value of armour");
    editor.click("Profile").click("Delete the profile");
    assert!(editor.project().damageables["Body"].profiles.keys().eq(["Profile 2"]));
}

#[test]
fn a_custom_reaction_is_made_on_the_spot_and_played() {
    let mut editor = dummy();
    editor.pick("Custom reaction", "Topple").click("The reaction Topple");
    editor.pick("Add action to Reaction", "log").fill("Text of row 1 of Reaction", "Timber");
    editor.click("Body tab").click("Send hit").click("Console tab").sees("Dummy: Timber");
}

#[test]
fn a_new_profile_is_named_at_once_and_keeps_the_default_ones_defences() {
    let mut editor = dummy();
    add_multiplier(&mut editor, "armour", "0.5")
        .pick("Add condition to Can Receive Damage", "grounded");
    // The selected row is on the page that is left.
    editor.click("Profiles").key(Key::Delete).click("Add profile").enter("Block");
    let body = editor.project().damageables["Body"].clone();
    let block = &body.profiles["Block"];
    assert_eq!((body.default.can_receive.rows.len(), block.can_receive.rows.len()), (1, 1));
    assert!(block.multipliers.keys().eq(["armour"]) && block.damage_reaction.rows.is_empty());
}

#[test]
fn a_reaction_that_the_attacker_cannot_play_offers_what_it_lacks() {
    let mut editor = dummy();
    editor.pick("Attacker", "Bandit").misses("Add Animal to");
    editor.pick("Add action to Damager Reaction", "play mode").sees("not done");
    editor.click("Add Animal to Bandit").misses("not done");
}

#[test]
fn a_hit_box_with_stats_of_its_own_is_pointed_out() {
    let mut editor = dummy();
    editor.command("new damageable").enter("Skull").pick("Watched object", "Head");
    editor.misses("Stats of its own").click("The object Head").pick("Parent", "Dummy");
    editor.click("The damageable Skull").pick("Root", "nearest").sees("Head has Stats of its own");
    editor.click("Remove Stats from Head").misses("Stats of its own").click("Send hit");
    editor.click("The object Dummy");
    assert_eq!(editor.node("Value of Health").accesskit_node().numeric_value(), Some(90.0));
}
