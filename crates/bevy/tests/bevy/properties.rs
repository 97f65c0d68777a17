use std::collections::HashMap;

use bevy_app::App;
use bevy_ecs::prelude::*;
use gatewright_bevy::*;

use crate::conditions::{passes, with_list};
use crate::rig::*;

#[derive(Component)]
struct Stats(HashMap<NameId, f32>);

fn bind_stats(app: &mut App) {
    app.bind_property(
        Property::keyed("Stats.value", |stats: &Stats, stat: NameId| stats.0.get(&stat).copied())
            .writes_keyed(|stats: &mut Stats, stat, value| _ = stats.0.insert(stat, value)),
    );
}

#[test]
fn one_binding_serves_fixed_and_open_keys() {
    let watched = r#"Read(property: "Stats.value", type: Float, keys: [Variable("Watched")])"#;
    let variables = r#"variables: [(name: "Watched", value: Name("Mana"))]"#;
    let mut app =
        running(&format!("{variables}, {}", doing(&[&format!("Set({HEALTH}, {watched})")])));
    let stats = Stats(HashMap::from([(NameId::new("Health"), 1.0), (NameId::new("Mana"), 40.0)]));
    let mage = app.add_plugins(bind_stats).spawn((stats, Machines::new(["Main"])));
    app.ticks(2);
    assert_eq!(app.get::<Stats>(mage).0[&NameId::new("Health")], 40.0);
}

#[test]
fn a_whole_signature_goes_before_a_path() {
    let mut app = with_list(&format!("Compare({HEALTH}, Equal, Float(5.0))"));
    app.add_plugins((bind_health, bind_stats)).update();
    let entity = app.spawn((Health(5.0), Stats(HashMap::from([(NameId::new("Health"), 6.0)]))));
    assert!(passes(&app, entity));
}

#[test]
fn a_component_is_looked_for_in_the_hierarchy() {
    let mut app = with_list(&format!("Compare({HEALTH}, Equal, Float(5.0))"));
    app.add_plugins(bind_health).update();
    let root = app.spawn(());
    let body = app.spawn((Health(5.0), ChildOf(root)));
    let (sword, stranger) = (app.spawn(ChildOf(body)), app.spawn(()));
    assert_eq!([root, sword, stranger].map(|it| passes(&app, it)), [true, true, false]);
}

#[test]
fn texts_and_lists_are_read_in_place() {
    #[derive(Component)]
    struct Bag(Vec<String>);
    let mut app = with_list(
        r#"Each(quantifier: Any, item: "it", of: Read(property: "Bag.items", type: List(Text)),
            test: Compare(Item("it"), Equal, Read(property: "Object.name", type: Text)))"#,
    );
    app.bind_property(Property::text_list("Bag.items", |bag: &Bag, ()| Some(&bag.0))).update();
    let owners = ["Key", "Map"]
        .map(|name| app.spawn((Name::new(name), Bag(vec!["Rope".into(), "Key".into()]))));
    assert_eq!(owners.map(|it| passes(&app, it)), [true, false]);
}

#[test]
fn everything_that_is_missing_or_misfits_is_reported_at_once() {
    let mut app = running(&doing(&[
        r#"Wait(Read(property: "Body.mass", type: Float, of: Object("Crate")))"#,
        r#"Wait(Read(property: "Body.speed", type: Float))"#,
        r#"Wait(Read(property: "Body.limb", type: Float, keys: [Int(2)]))"#,
        r#"Set(Read(property: "Body.height", type: Float), Float(2.0))"#,
        r#"Effect((name: "creak"))"#,
    ]));
    app.bind_property(Property::new("Body.speed", |_: &Health| true))
        .bind_property(Property::new("Body.limb", |it: &Health| it.0))
        .bind_property(Property::new("Body.height", |it: &Health| it.0))
        .update();
    assert!(!app.logic().is_ready());
    let [Problem::Unbound(unbound)] = &app.take::<Problem>()[..] else { panic!("one problem") };
    let mut properties = unbound.properties.clone();
    properties.sort();
    assert_eq!(
        properties,
        [
            "Body.height (float): its binding does not write",
            "Body.limb[2] (float): its binding reads by other keys than (int)",
            "Body.mass (float)",
            "Body.speed (float): its binding reads the type bool",
        ]
    );
    assert!(matches!(&unbound.effects[..], [effect] if effect.starts_with("creak")));
    assert_eq!(unbound.objects, ["Crate"]);
}

#[test]
fn a_write_to_an_entity_without_the_component_is_refused() {
    let mut app = running(&doing(&[&format!("Set({HEALTH}, Float(1.0))")]));
    app.add_plugins(bind_health).spawn(Machines::new(["Main"]));
    assert!(matches!(app.ticks(2)[..], [Happening::Entered(_), Happening::Refused(_)]));
}
