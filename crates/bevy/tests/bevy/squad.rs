//! Object variables, arguments, regions, endings and computed lists.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bevy_app::App;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use gatewright_bevy::*;
use gatewright_conformance::SQUAD;

use crate::rig::*;

#[derive(Component)]
struct Tag(&'static str);

#[derive(Component)]
struct Own<T>(T);

/// The export is bound in its first tick.
fn squad() -> App {
    let mut app = waiting(GatewrightPlugin::default());
    app.bind_property(Property::nearby(|own: &Tag, tag| NameId::new(own.0) == tag));
    app.spawn(Name::new("Hero"));
    app.load_text(SQUAD);
    app
}

fn ammo(app: &mut App, entity: Entity) -> Option<i32> {
    app.logic().variable_of(entity, "Ammo")
}

fn passes(app: &App, list: &str, entity: Entity) -> bool {
    Conditions::new(app.world()).passes(list, entity).expect("the list")
}

fn states(app: &App, entity: Entity) -> Vec<&str> {
    app.get::<ActiveStates>(entity).all_of("Body").collect()
}

#[test]
fn each_entity_has_its_own_value_of_every_type() {
    fn check<T: Convert + Clone + PartialEq + std::fmt::Debug>(name: &str, first: T, own: T) {
        let mut app = squad();
        let (one, other) = (app.spawn(()), app.spawn(()));
        app.update();
        app.logic().set_variable_of(one, name, own.clone()).expect(name);
        assert_eq!(
            [one, other].map(|it| app.logic().variable_of(it, name)),
            [Some(own), Some(first)]
        );
        assert_eq!(app.problems(), [""; 0]);
    }
    check("Ammo", 6, 12);
    check("Range", 10.0, 2.5);
    check("Alert", false, true);
    check("Motto", "Hold".to_owned(), "Charge".to_owned());
    check("Post", Vec3::NEG_Z, Vec3::ONE);
    check("Side", NameId::new("Red"), NameId::new("Blue"));
    check("Seen", Vec::new(), vec![Entity::PLACEHOLDER]);
}

#[test]
fn first_values_and_arguments_are_there_when_the_machine_starts() {
    let mut app = squad();
    let given = FirstValues::default().variable("Ammo", 20).argument("Archer", "Quiver", 10);
    let (rich, plain) =
        (app.spawn((Machines::new(["Archer"]), given)), app.spawn(Machines::new(["Archer"])));
    app.update();
    assert_eq!([ammo(&mut app, rich), ammo(&mut app, plain)], [Some(30), Some(9)]);

    app.logic().set_argument(plain, "Archer", "Quiver", 100).unwrap();
    assert_eq!(app.logic().argument(plain, "Archer", "Quiver"), Some(100));
    app.send(GoToState::new(plain, "Archer", "Ready"));
    app.update();
    assert_eq!(ammo(&mut app, plain), Some(109));
}

#[test]
fn a_first_value_that_does_not_fit_is_a_problem_and_waits_for_a_later_export() {
    let mut app = squad();
    let given = FirstValues::default().variable("Rage", true).variable("Ammo", "Many".to_owned());
    let entity = app.spawn(given.argument("Body", "Quiver", 1).variable("Range", 3.0));
    app.update();
    let names = app.take::<Problem>().into_iter().map(|problem| match problem {
        Problem::BadFirstValue { name, .. } => name,
        other => panic!("{other}"),
    });
    assert_eq!(names.collect::<Vec<_>>(), ["Rage", "Ammo", "Quiver"]);

    app.logic().set_variable_of(entity, "Range", 4.0).unwrap();
    app.load_text(&SQUAD.replace("Alert", "Rage"));
    app.update();
    assert_eq!(app.logic().variable_of(entity, "Rage"), Some(true));
    assert_eq!(app.logic().variable_of(entity, "Range"), Some(4.0));
}

#[test]
fn a_first_value_follows_a_named_entity_that_comes_later() {
    let mut app = waiting(GatewrightPlugin::default());
    app.bind_property(Property::nearby(|_: &Tag, _| true)).load_text(SQUAD);
    let guard = app.spawn(());
    app.update();
    let hero = app.spawn(Name::new("Hero"));
    app.update();
    assert_eq!(app.logic().variable_of(guard, "Foe"), Some(hero));
}

#[test]
fn a_bound_object_variable_is_the_games_where_it_answers() {
    let mut app = squad();
    app.bind_property(Property::new("LocalVariables.float[Range]", |own: &Own<f32>| own.0));
    app.bind_property(
        Property::new("LocalVariables.int[Ammo]", |own: &Own<i32>| own.0)
            .writes(|own: &mut Own<i32>, to| own.0 = to),
    );
    let bound = app.spawn((Own(20.0_f32), Own(1), Machines::new(["Archer"])));
    let plain = app.spawn(Machines::new(["Archer"]));
    app.update();
    assert_eq!([bound, plain].map(|it| passes(&app, "Sees far", it)), [true, false]);
    assert_eq!((app.get::<Own<i32>>(bound).0, ammo(&mut app, plain)), (4, Some(9)));
    assert_eq!(app.problems(), [""; 0]);
}

#[test]
fn an_object_variable_that_is_bound_to_another_type_is_refused() {
    let mut app = squad();
    app.bind_property(Property::new("LocalVariables.int[Ammo]", |own: &Own<f32>| own.0)).update();
    let [Problem::Unbound(unbound)] = &app.take::<Problem>()[..] else { panic!("one problem") };
    assert_eq!(
        unbound.properties,
        ["LocalVariables.int[Ammo] (int): its binding reads the type float"]
    );
}

#[test]
fn a_machine_with_regions_is_in_several_states_and_goes_where_it_is_sent() {
    let mut app = squad();
    let body = app.spawn(Machines::new(["Body"]));
    app.ticks(1);
    assert_eq!(states(&app, body), ["Legs", "Legs/Stand", "Arms", "Arms/Rest"]);

    app.send(GoToState::new(body, "Body", "Legs/Walk"));
    assert_eq!(app.ticks(1), [exited("Legs/Stand"), entered("Legs/Walk")]);
    let shown = app.get::<ActiveStates>(body);
    let asked = ["Legs/Walk", "Legs", "Arms/Rest", "Legs/Stand"];
    assert_eq!(asked.map(|it| shown.is_in("Body", it)), [true, true, true, false]);

    app.send(GoToState::new(body, "Body", "Arms/Aim"));
    app.ticks(2);
    let logic = app.logic();
    let failed = logic.active_states(body, "Body").filter(|it| it.has_failed);
    assert_eq!(failed.map(|it| it.path).collect::<Vec<_>>(), ["Arms/Aim"]);

    let astray = GoToState::new(body, "Body", "Wings");
    app.send(astray.clone());
    assert_eq!(app.ticks(1), []);
    assert_eq!(app.take::<Problem>(), [Problem::NoSuchState(astray)]);
}

#[test]
fn a_save_carries_values_arguments_regions_and_endings_to_new_entities() {
    let given = FirstValues::default().variable("Ammo", 20).variable("Alert", true);
    let scout = (Machines::new(["Archer", "Body"]), Sequences::new(["Watch"]), given.clone());
    let mut app = squad();
    let old = app.spawn(scout.clone());
    app.send(GoToState::new(old, "Body", "Legs/Walk"));
    assert!(app.ticks(3).contains(&Happening::Ended(Ending::Failed)));
    app.logic().set_variable_of(old, "Foe", old).unwrap();
    app.logic().set_argument(old, "Archer", "Quiver", 7).unwrap();
    let text = ron::to_string(&app.logic().save().unwrap()).unwrap();

    let mut app = squad();
    let (unsaved, new) = (app.spawn(given), app.spawn(scout));
    let mut saved: SavedLogic = ron::from_str(&text).unwrap();
    saved.map_entities(&mut EntityHashMap::from_iter([(old, new)]));
    app.logic().restore(saved);
    for _ in 0..2 {
        assert_eq!(app.ticks(1), []);
        assert_eq!([ammo(&mut app, new), ammo(&mut app, unsaved)], [Some(23), Some(20)]);
        assert_eq!(app.logic().variable_of(new, "Foe"), Some(new));
        assert_eq!(app.logic().argument(new, "Archer", "Quiver"), Some(7));
        assert_eq!(app.logic().ending(new, "Watch"), Some(Ending::Failed));
        assert_eq!(states(&app, new), ["Legs", "Legs/Walk", "Arms", "Arms/Rest"]);
        app.load_text(SQUAD);
    }
}

#[test]
fn nearby_finds_the_other_active_entities_with_the_tag() {
    let mut app = squad();
    let at = |x, tag| (Transform::from_xyz(x, 0.0, 0.0), Tag(tag));
    let scout = app.spawn(at(0.0, "Friend"));
    // The one at 5 m is just in reach, and has only a friend near it.
    for x in [-3.0, -4.0, 5.0, -30.0, -31.0] {
        app.spawn(at(x, "Enemy"));
    }
    app.spawn(at(4.0, "Friend"));
    let camp = app.spawn(Disabled);
    app.spawn((at(6.0, "Enemy"), ChildOf(camp)));
    app.update();
    assert!(passes(&app, "Two pairs", scout));
    app.world_mut().entity_mut(camp).remove::<Disabled>();
    assert!(!passes(&app, "Two pairs", scout));
}

#[test]
fn a_computed_list_is_worked_out_once_for_each_question() {
    let (mut app, questions) = (squad(), Arc::new(AtomicUsize::new(0)));
    let (scout, count) = (app.spawn(()), questions.clone());
    let crowd: Vec<_> = (0..50).map(|_| app.spawn(())).collect();
    app.bind_property(Property::computed_list("Object.nearby", move |_, of, _: (NameId, f32)| {
        count.fetch_add(1, Relaxed);
        let is_paired = crowd[48..].contains(&of);
        Some(if of == scout { crowd.clone() } else { vec![scout; usize::from(is_paired)] })
    }));
    app.update();
    assert!(passes(&app, "Two pairs", scout));
    assert_eq!(questions.load(Relaxed), 1 + 50);
}
