use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use gatewright_bevy::*;

use crate::rig::*;

#[derive(Message, Debug, PartialEq)]
pub struct Hum {
    pub id: EffectId,
    on: Entity,
    pitch: f32,
}

const HUM: &str = r#"Effect((name: "hum", lasting: true, arguments: [(name: "pitch", value: Variable("Pitch"))]))"#;
const AFTER: &str = r#"Log(Text("After"))"#;

fn with_pitch(steps: &[&str]) -> String {
    format!(r#"variables: [(name: "Pitch", value: Float(440.0))], {}"#, doing(steps))
}

/// An app in which the first of the steps has begun. It refuses to hum at a pitch of 0.
fn begun(steps: &[&str]) -> (App, Entity) {
    let mut app = running(&with_pitch(steps));
    app.bind_effect("hum", |effect| {
        let pitch = effect.argument("pitch").filter(|pitch| *pitch != 0.0)?;
        Some(Hum { id: effect.id, on: effect.target?, pitch })
    });
    let entity = app.spawn(Machines::new(["Main"]));
    app.ticks(2);
    (app, entity)
}

pub fn humming() -> (App, Hum) {
    let (mut app, _) = begun(&[HUM, AFTER]);
    let [hum] = app.take().try_into().expect("one message");
    (app, hum)
}

pub fn stopped(app: &mut App) -> Vec<EffectId> {
    app.take::<EffectStopped>().iter().map(|it| it.id).collect()
}

#[test]
fn an_instant_effect_is_done_once_its_message_is_written() {
    let instant = HUM.replace("lasting: true", "lasting: false");
    let (mut app, entity) = begun(&[&instant, &instant]);
    let hums: Vec<_> = app.take::<Hum>().iter().map(|it| (it.on, it.pitch)).collect();
    assert_eq!(hums, [(entity, 440.0); 2]);
    assert_eq!(stopped(&mut app), []);
}

#[test]
fn a_lasting_effect_runs_until_it_is_answered() {
    let (mut app, hum) = humming();
    assert_eq!(app.ticks(20), []);
    assert_eq!(app.take::<Hum>(), []);
    app.send(EffectAnswer::Done(hum.id));
    assert_eq!(app.ticks(1), [logged("After")]);
    assert_eq!(stopped(&mut app), []);
}

#[test]
fn new_arguments_are_told_with_the_same_id() {
    let (mut app, hum) = humming();
    app.logic().set_variable("Pitch", 880.0).unwrap();
    app.ticks(1);
    assert_eq!(app.take::<Hum>(), [Hum { pitch: 880.0, ..hum }]);
}

#[test]
fn an_answer_or_the_binding_can_refuse() {
    let refusals: [fn(&mut App, EffectId); 2] = [
        |app, id| app.send(EffectAnswer::Refused(id)),
        |app, _| app.logic().set_variable("Pitch", 0.0).unwrap(),
    ];
    for (refuse, stops) in refusals.into_iter().zip([0, 1]) {
        let (mut app, hum) = humming();
        refuse(&mut app, hum.id);
        assert!(matches!(app.ticks(1)[..], [Happening::Refused(_), Happening::Log(_)]));
        assert_eq!(stopped(&mut app).len(), stops, "only what the game has not ended is stopped");
    }
}

#[test]
fn two_alike_are_answered_apart_and_a_despawn_stops_the_other() {
    let (mut app, entity) = begun(&[&format!("Group(Together, [(step: {HUM}), (step: {HUM})])")]);
    let [first, second] = app.take::<Hum>().try_into().unwrap();
    app.send(EffectAnswer::Done(second.id));
    app.ticks(1);
    app.world_mut().despawn(entity);
    app.ticks(1);
    assert_eq!(stopped(&mut app), [first.id]);
}

#[test]
fn an_effect_goes_on_in_a_new_export() {
    let (mut app, hum) = humming();
    app.load(&with_pitch(&[HUM, r#"Log(Text("Later"))"#]));
    app.ticks(1);
    assert_eq!((app.take::<Hum>(), stopped(&mut app)), (vec![], vec![]));
    app.send(EffectAnswer::Done(hum.id));
    assert_eq!(app.ticks(1), [logged("Later")]);
}

#[test]
fn an_effect_that_a_new_export_lacks_is_stopped() {
    let (mut app, hum) = humming();
    app.load(&doing(&[AFTER]));
    app.ticks(1);
    assert_eq!(stopped(&mut app), [hum.id]);
}

#[test]
fn a_spawned_entity_is_placed_and_joins_its_list() {
    #[derive(Message, Debug, PartialEq)]
    struct Spawn(Entity, NameId);
    let spawn = r#"Effect((name: "spawn", joins: "Wave", arguments: [
        (name: "template", value: Name("Imp")), (name: "at", value: Vector((1.0, 0.0, 2.0)))]))"#;
    let variables = r#"variables: [(name: "Wave", value: List(Object, []))]"#;
    let mut app = running(&format!("{variables}, {}", doing(&[spawn])));
    app.bind_spawn("spawn", |effect, entity| Some(Spawn(entity, effect.argument("template")?)));
    app.spawn(Machines::new(["Main"]));
    app.ticks(2);
    let [Spawn(imp, template)] = app.take().try_into().unwrap();
    assert_eq!(app.logic().name_text(template), Some("Imp"));
    assert_eq!(app.get::<Transform>(imp).translation, Vec3::new(1.0, 0.0, -2.0));
    assert_eq!(app.logic().variable("Wave"), Some(vec![imp]));
}

#[test]
fn an_entity_that_removes_itself_stops_in_that_tick() {
    let mut app = running(&doing(&[r#"Effect((name: "remove"))"#]));
    let entity = app.spawn(Machines::new(["Main"]));
    assert_eq!(app.ticks(2), [entered("Busy"), exited("Busy")]);
    assert!(app.world().get_entity(entity).is_err());
}

#[test]
fn a_handler_is_called_with_each_ticks_time_while_it_runs() {
    let mut app = running(&doing(&[r#"Effect((name: "bleed", lasting: true))"#, AFTER]));
    app.handle_effect("bleed", |world, effect| {
        let Some(mut health) = world.get_mut::<Health>(effect.owner) else {
            return Outcome::Refused;
        };
        health.0 -= 100.0 * effect.seconds;
        if health.0 > 0.0 { Outcome::Running } else { Outcome::Done }
    });
    app.spawn((Health(25.0), Machines::new(["Main"])));
    assert_eq!(app.ticks(3), [entered("Busy")]);
    assert_eq!(app.ticks(1), [logged("After")]);
}
