use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use gatewright_bevy::*;

use crate::rig::*;

fn listing(test: &str) -> String {
    format!(r#"lists: [(name: "Main", rows: [(check: Test({test}))])]"#)
}

pub fn with_list(test: &str) -> App {
    running(&listing(test))
}

pub fn passes(app: &App, entity: Entity) -> bool {
    Conditions::new(app.world()).passes("Main", entity).expect("the list")
}

#[test]
fn a_system_evaluates_a_list_for_each_entity() {
    #[derive(Component)]
    struct Fleeing;
    fn flee(conditions: Conditions, all: Query<Entity, With<Health>>, mut commands: Commands) {
        for entity in all.iter().filter(|it| conditions.passes("Main", *it) == Ok(true)) {
            commands.entity(entity).insert(Fleeing);
        }
    }
    let mut app = with_list(&format!("Compare({HEALTH}, Less, Float(20.0))"));
    app.add_plugins(bind_health).add_systems(Update, flee);
    let entities = [19.0, 20.0].map(|health| app.spawn(Health(health)));
    app.update();
    assert_eq!(entities.map(|it| app.world().get::<Fleeing>(it).is_some()), [true, false]);
}

#[test]
fn it_tells_why_there_is_no_answer() {
    let mut app = with_list("Bool(true)");
    let entity = app.spawn(());
    assert_eq!(Conditions::new(app.world()).passes("Main", entity), Err(NoAnswer::NotReady));
    app.update();
    let answer = Conditions::new(app.world()).passes("Mian", entity);
    assert_eq!(answer, Err(NoAnswer::NoSuchList("Mian".into())));
}

#[test]
fn a_list_takes_a_target_and_a_payload() {
    let mut app =
        with_list(&format!("Compare({HEALTH}, Less, Otherwise(Payload(Float), Float(20.0)))"));
    app.add_plugins(bind_health).update();
    let [strong, weak] = [90.0, 10.0].map(|health| app.spawn(Health(health)));
    let conditions = Conditions::new(app.world());
    assert_eq!(conditions.passes_on("Main", strong, weak), Ok(true));
    assert_eq!(conditions.passes_on("Main", weak, strong), Ok(false));
    assert_eq!(conditions.passes_with("Main", weak, Some(strong), 91), Ok(true));
    assert_eq!(conditions.passes_with("Main", weak, None, 91), Ok(false));
}

#[test]
fn draws_go_by_the_seed_and_the_owner() {
    let draws = |seed| {
        let mut app = waiting(GatewrightPlugin::default().with_seed(seed));
        app.load(&listing("Chance(Float(0.5))"));
        app.update();
        let owners = [app.spawn(()), app.spawn(())];
        owners.map(|owner| [(); 64].map(|()| passes(&app, owner)))
    };
    let [one, other] = draws(1);
    assert!(one.contains(&true) && one.contains(&false));
    assert_ne!(one, other);
    assert_eq!(draws(1), [one, other]);
    assert_ne!(draws(2), [one, other]);
}

#[test]
fn variables_are_set_by_name_and_type() {
    let variables = r#"variables: [(name: "Alarm", value: Bool(false))]"#;
    let mut app = running(&format!("{variables}, {}", listing(r#"Variable("Alarm")"#)));
    let entity = app.spawn(());
    assert_eq!(app.logic().set_variable("Alarm", true), Err(VariableError::NotReady));
    app.update();
    assert!(!passes(&app, entity));
    assert!(matches!(app.logic().set_variable("Alarm", 1), Err(VariableError::WrongType(_))));
    let unknown = VariableError::NoSuchVariable("Alert".into());
    assert_eq!(app.logic().set_variable("Alert", true), Err(unknown));
    app.logic().set_variable("Alarm", true).unwrap();
    assert!(passes(&app, entity));
}

#[test]
fn a_named_object_is_whichever_entity_has_the_name() {
    let variables = r#"variables: [(name: "Foe", value: Object("Player"))]"#;
    let test = listing(r#"Compare(Target, Equal, Object("Player"))"#);
    let mut app = running(&format!("{variables}, {test}"));
    app.update();
    assert_eq!(app.take::<Problem>(), [Problem::Unnamed(vec!["Player".into()])]);
    assert_eq!(app.logic().variable::<Entity>("Foe"), None);

    let first = app.spawn(Name::new("Player"));
    app.update();
    let second = app.spawn(Name::new("Player"));
    app.update();
    assert!(passes(&app, first) && !passes(&app, second));
    assert_eq!(app.logic().variable("Foe"), Some(first));
    app.world_mut().despawn(first);
    app.update();
    assert!(passes(&app, second));
}
