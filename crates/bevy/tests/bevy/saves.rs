use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use gatewright_bevy::*;

use crate::effects::{Hum, humming, stopped};
use crate::rig::*;

fn with_foe(next: &str) -> String {
    format!(r#"variables: [(name: "Foe", value: NoObject)], {}"#, door(next))
}

/// A door that has been open for 0.6 s, and is the Foe.
fn saved_door() -> (String, Entity) {
    let mut app = running(&with_foe("Shut"));
    let entity = app.spawn(Machines::new(["Door"]));
    app.ticks(7);
    app.logic().set_variable("Foe", entity).expect("the variable");
    (ron::to_string(&app.logic().save().expect("a run")).expect("a text"), entity)
}

#[test]
fn a_game_goes_on_with_other_entities_under_a_later_export() {
    let (text, old) = saved_door();
    let mut app = waiting(GatewrightPlugin::default());
    app.spawn(());
    let new = app.spawn(Machines::new(["Door"]));
    assert_ne!(old, new);
    let mut saved: SavedLogic = ron::from_str(&text).unwrap();
    saved.map_entities(&mut EntityHashMap::from_iter([(old, new)]));
    app.logic().restore(saved);
    app.ticks(3);

    app.load(&with_foe("Locked"));
    assert_eq!(app.ticks(3), []);
    assert_eq!(app.state(new, "Door"), Some("Open"));
    assert_eq!(app.ticks(1), [exited("Open"), entered("Locked")]);
    assert_eq!(app.logic().variable("Foe"), Some(new));
}

#[test]
fn the_components_decide_what_runs_after_a_restore() {
    let mut app = running(&door("Shut"));
    let gone = app.spawn(Machines::new(["Door"]));
    app.ticks(11);
    let saved = app.logic().save().unwrap();
    app.world_mut().despawn(gone);
    let new = app.spawn(Machines::new(["Door"]));
    app.ticks(11);
    app.logic().restore(saved);
    assert_eq!(app.ticks(1), [exited("Shut"), entered("Open")]);
    assert_eq!(app.state(new, "Door"), Some("Open"));
}

#[test]
fn a_restored_effect_starts_again_under_a_new_id() {
    let (mut app, before) = humming();
    let saved = app.logic().save().unwrap();
    app.logic().restore(saved);
    app.send(EffectAnswer::Done(before.id));
    assert_eq!(app.ticks(1), []);
    assert_eq!(stopped(&mut app), [before.id]);
    let [after] = app.take::<Hum>().try_into().unwrap();
    app.send(EffectAnswer::Done(after.id));
    assert_eq!(app.ticks(1), [logged("After")]);
}

#[test]
fn a_damaged_save_changes_nothing() {
    let swapped =
        saved_door().0.replacen("signals:", "other:", 1).replacen("arena:", "signals:", 1);
    let mut app = running(&door("Shut"));
    app.spawn(Machines::new(["Door"]));
    app.ticks(9);
    app.logic().restore(ron::from_str(&swapped.replacen("other:", "arena:", 1)).unwrap());
    assert_eq!(app.ticks(1), []);
    assert_eq!(app.problems(), ["the saved game is refused: the save holds an arena, not signals"]);
    assert_eq!(app.ticks(1), [exited("Open"), entered("Shut")]);
}
