use bevy_app::App;
use bevy_ecs::prelude::*;
use gatewright_bevy::runtime::arena::HitOutcome;
use gatewright_bevy::runtime::export::{DamageMethod, ZoneMethod};
use gatewright_bevy::*;

use crate::rig::*;

/// Spikes deal 10 to whoever enters, and the armour multiplies all damage.
fn rules(armour: f32) -> String {
    format!(
        r#"zones: [(name: "Spikes", automatic: true,
            apply: [(step: Hit((stat: Name("Health"), amount: Float(10.0))))])],
        damageables: [(name: "Body", level: Some({HEALTH}),
            modify: [(step: Set({HEALTH}, Call(Subtract, [{HEALTH}, Hit(FinalAmount)])))],
            profiles: [(name: "Default", multipliers: [(name: "Armour", value: Float({armour:?}))]),
                (name: "Stone")])]"#
    )
}

fn knight_on_spikes() -> (App, Entity, Entity) {
    let mut app = running(&rules(0.5));
    let knight = app.add_plugins(bind_health).spawn((Health(25.0), Damageable::new("Body")));
    let spikes = app.spawn(Zone::new("Spikes"));
    app.send(Overlap::started(spikes, knight));
    assert!(app.ticks(1).contains(&Happening::ZoneActivated(knight)));
    (app, knight, spikes)
}

#[test]
fn a_zone_hurts_its_visitor_who_then_exits() {
    let (mut app, knight, spikes) = knight_on_spikes();
    assert_eq!(app.get::<Health>(knight), &Health(20.0));
    app.send(Overlap::ended(spikes, knight));
    assert_eq!(app.ticks(1), [Happening::ZoneExited(knight)]);
}

#[test]
fn a_hit_is_answered_with_its_outcome() {
    let (mut app, knight, spikes) = knight_on_spikes();
    app.send(Hit::new(knight, "Health", 40.0).by(spikes));
    assert!(app.ticks(1).contains(&Happening::DamagedBy(spikes)));
    let [resolved] = app.take::<HitResolved>().try_into().unwrap();
    let HitOutcome::Landed { amount, surface, emptied, .. } = resolved.outcome else { panic!() };
    assert_eq!((amount, surface, emptied), (20.0, NameId::NONE, true));
}

#[test]
fn the_game_switches_them_off() {
    let (mut app, knight, spikes) = knight_on_spikes();
    let accepts =
        |app: &App| Conditions::new(app.world()).would_accept(&Hit::new(knight, "Health", 1.0));
    assert!(accepts(&app));
    app.send(CallZone::new(spikes, ZoneMethod::Disable));
    app.send(CallDamageable::new(knight, DamageMethod::Disable));
    assert!(app.ticks(1).contains(&Happening::ZoneExited(knight)));
    assert!(!accepts(&app));
}

#[test]
fn a_new_export_keeps_the_visitors_and_brings_its_multipliers() {
    let (mut app, knight, spikes) = knight_on_spikes();
    app.load(&rules(2.0));
    app.send(Hit::new(knight, "Health", 4.0));
    app.ticks(1);
    assert_eq!(app.get::<Health>(knight), &Health(12.0));
    app.world_mut().entity_mut(spikes).remove::<Zone>();
    assert!(app.ticks(1).contains(&Happening::ZoneExited(knight)));
}

#[test]
fn the_game_sets_a_profile_and_removes_a_visitor() {
    let (mut app, knight, spikes) = knight_on_spikes();
    app.send(CallZone::new(spikes, ZoneMethod::Remove).with_visitor(knight));
    app.send(CallDamageable::set_profile(knight, "Stone"));
    let (left, taken) = ("Default".to_owned(), "Stone".to_owned());
    assert_eq!(
        app.ticks(1),
        [
            Happening::ZoneExited(knight),
            Happening::ProfileExited(left),
            Happening::ProfileEntered(taken)
        ]
    );
}
