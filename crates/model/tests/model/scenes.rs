use gatewright_model::{EditError, Scene};
use gatewright_runtime::Vector;

use crate::support::{TOWER, project};

/// Hero at the origin, and its child Cart 2 m ahead.
fn roof() -> Scene {
    Scene::clone(&project(TOWER).scenes["Roof"])
}

#[test]
fn new_objects_get_a_name_and_a_spot_of_their_own() {
    let mut scene = roof();
    assert_eq!(
        ["Hero", "Hero", "Rat"].map(|name| scene.add_object(name)),
        ["Hero 2", "Hero 3", "Rat"]
    );
    for (index, object) in scene.objects.values().enumerate() {
        let mut earlier = scene.objects.values().take(index);
        assert!(earlier.all(|other| other.position.distance(object.position) >= 1.0));
    }
}

#[test]
fn children_move_with_their_parent_and_not_the_other_way() {
    let mut scene = roof();
    scene.move_object("Hero", Vector::new(5.0, 0.0, 1.0)).unwrap();
    assert_eq!(scene.objects["Cart"].position, Vector::new(5.0, 0.0, 3.0));
    scene.move_object("Cart", Vector::ZERO).unwrap();
    assert_eq!(scene.objects["Hero"].position, Vector::new(5.0, 0.0, 1.0));
    assert!(scene.move_object("Hero", Vector::new(f32::INFINITY, 0.0, 0.0)).is_err());
    assert_eq!(scene.move_object("Nobody", Vector::ZERO), Err(EditError::Gone));
}

#[test]
fn children_swing_round_with_their_parents_yaw_alone() {
    let mut scene = roof();
    scene.turn_object("Hero", Vector::new(30.0, 0.0, 0.0)).unwrap();
    assert_eq!(scene.objects["Cart"], roof().objects["Cart"]);
    scene.turn_object("Hero", Vector::new(30.0, 90.0, 0.0)).unwrap();
    let cart = &scene.objects["Cart"];
    assert!(cart.position.distance(Vector::new(2.0, 0.0, 0.0)) < 1e-5, "{}", cart.position);
    assert_eq!(cart.rotation, Vector::new(0.0, 90.0, 0.0));
    assert_eq!(scene.objects["Hero"].rotation, Vector::new(30.0, 90.0, 0.0));
}

#[test]
fn a_parent_has_to_exist_and_lie_outside_the_object() {
    let mut scene = roof();
    for parent in ["Hero", "Cart", "Nobody"] {
        assert!(scene.set_parent("Hero", parent).is_err(), "{parent}");
    }
    scene.set_parent("Cart", "").unwrap();
    scene.set_parent("Hero", "Cart").unwrap();
    assert_eq!(scene.outline(), [("Cart", 0), ("Hero", 1)]);
}

#[test]
fn the_children_of_a_removed_object_go_to_its_parent() {
    let mut scene = roof();
    scene.add_object("Wheel");
    scene.set_parent("Wheel", "Cart").unwrap();
    scene.remove_object("Cart");
    assert_eq!(scene.outline(), [("Hero", 0), ("Wheel", 1)]);
}

#[test]
fn copies_point_at_copies_and_the_originals_are_untouched() {
    let mut scene = roof();
    assert_eq!(scene.duplicate_object("Hero", &project(TOWER).catalog()).unwrap(), "Hero 2");
    assert_eq!(scene.outline(), [("Hero", 0), ("Cart", 1), ("Hero 2", 0), ("Cart 2", 1)]);
    assert_eq!(scene.objects["Cart 2"].components["Motor"].values["driver"], "Hero 2".into());
    assert_eq!(scene.objects[..2], roof().objects[..]);
}

#[test]
fn a_cycle_of_parents_in_a_file_hides_no_object() {
    let cyclic = project(
        r#"Project(version: 1, scenes: {"S": (objects: {"A": (parent: "B"), "B": (parent: "A"), "C": (parent: "A")})})"#,
    );
    assert_eq!(cyclic.scenes["S"].outline(), [("A", 0), ("C", 1), ("B", 0)]);
}
