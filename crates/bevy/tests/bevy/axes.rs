//! Forward is +Z in an export, and -Z in Bevy.

use std::f32::consts::FRAC_PI_2;

use bevy_ecs::prelude::*;
use bevy_math::{EulerRot, Quat, Vec3};
use bevy_transform::components::Transform;
use gatewright_bevy::runtime::{Value, Vector};
use gatewright_bevy::*;

use crate::conditions::{passes, with_list};
use crate::rig::*;

const POSITION: &str = r#"Read(property: "Transform.position", type: Vector)"#;
const ROTATION: &str = r#"Read(property: "Transform.rotation", type: Vector)"#;
const SCALE: &str = r#"Read(property: "Transform.scale", type: Vector)"#;

#[track_caller]
fn assert_near(found: impl Into<Vec3>, wanted: Vec3) {
    let found = found.into();
    assert!(found.abs_diff_eq(wanted, 1e-4), "{found} should be {wanted}");
}

/// Where an entity at the origin is after each tick but its first.
fn poses<const N: usize>(step: &str) -> [Transform; N] {
    let mut app = running(&doing(&[step]));
    let entity = app.spawn((Transform::IDENTITY, Machines::new(["Main"])));
    app.update();
    [(); N].map(|()| {
        app.update();
        *app.get(entity)
    })
}

#[test]
fn a_point_is_mirrored_and_a_size_is_not() {
    let exported = Value::Vector(Vector::new(1.0, 2.0, 3.0));
    assert_eq!(Vec3::new(1.0, 2.0, -3.0).into_value(), exported);
    assert_eq!(Vec3::from_value(&exported), Some(Vec3::new(1.0, 2.0, -3.0)));
    assert_eq!(Extent(Vec3::new(1.0, 2.0, 3.0)).into_value(), exported);
    let [pose] = poses(&format!("Set({SCALE}, Vector((1.0, 2.0, 3.0)))"));
    assert_eq!(pose.scale, Vec3::new(1.0, 2.0, 3.0));
}

#[test]
fn yaw_turns_right_pitch_turns_down_and_roll_lifts_the_right() {
    let turned = |angles| poses::<1>(&format!("Set({ROTATION}, Vector({angles}))"))[0];
    assert_near(turned("(0.0, 90.0, 0.0)").forward(), Vec3::X);
    assert_near(turned("(90.0, 0.0, 0.0)").forward(), Vec3::NEG_Y);
    assert_near(turned("(0.0, 0.0, 90.0)").right(), Vec3::Y);
}

#[test]
fn any_rotation_turns_a_vector_as_bevy_does() {
    let offset = format!("Call(Rotate, [Vector((1.0, 2.0, 3.0)), {ROTATION}])");
    let mut app =
        with_list(&format!("Compare(Call(Distance, [{POSITION}, {offset}]), Less, Float(0.001))"));
    app.update();
    let angles = [-2.9, -FRAC_PI_2, -0.4, 0.0, 1.1, FRAC_PI_2];
    for turn in 0..angles.len().pow(3) {
        let [x, y, z] = [1, 6, 36].map(|step| angles[turn / step % 6]);
        let rotation = Quat::from_euler(EulerRot::XYZ, x, y, z);
        let place = Transform::from_translation(rotation * Vec3::new(1.0, 2.0, -3.0));
        let entity = app.spawn(place.with_rotation(rotation));
        assert!(passes(&app, entity), "turned by {x}, {y} and {z}");
    }
}

#[test]
fn a_child_is_read_and_written_in_world_space() {
    let onward = format!("Set({POSITION}, Call(Add, [{POSITION}, Vector((0.0, 0.0, 4.0))]))");
    let mut app = running(&doing(&[&onward]));
    let facing_right = Transform::from_xyz(10.0, 0.0, 0.0).looking_to(Vec3::X, Vec3::Y);
    let cart = app.spawn(facing_right.with_scale(Vec3::splat(2.0)));
    let rider =
        app.spawn((Transform::from_xyz(0.0, 0.0, -1.0), ChildOf(cart), Machines::new(["Main"])));
    app.ticks(2);
    assert_near(
        world_transform(app.world(), rider).unwrap().translation,
        Vec3::new(12.0, 0.0, -4.0),
    );
    assert_near(app.get::<Transform>(rider).translation, Vec3::new(-2.0, 0.0, -1.0));
}

#[test]
fn moving_goes_straight_facing_the_way_and_stops_short() {
    let poses = poses::<3>(
        r#"Effect((name: "move", lasting: true, arguments: [(name: "to", value: Vector((3.0, 0.0, 4.0))),
            (name: "speed", value: Float(25.0)), (name: "within", value: Float(1.0))]))"#,
    );
    let way = Vec3::new(0.6, 0.0, -0.8);
    for (pose, metres) in poses.iter().zip([2.5, 4.0, 4.0]) {
        assert_near(pose.translation, way * metres);
        assert_near(pose.forward(), way);
    }
}

#[test]
fn turning_takes_the_shorter_way() {
    let [halfway, there] = poses(
        r#"Effect((name: "turn", lasting: true, arguments: [
            (name: "to", value: Vector((-5.0, 0.0, 0.0))), (name: "speed", value: Float(450.0))]))"#,
    );
    assert_near(halfway.forward(), Vec3::new(-1.0, 0.0, -1.0).normalize());
    assert_near(there.forward(), Vec3::NEG_X);
}
