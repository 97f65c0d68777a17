//! The shapes that rows with Debug on draw.

use std::convert::Infallible;

use gatewright_catalog::pack::Gizmo;
use gatewright_sim::{Measure, format_number};

use crate::setting::Setting;
use crate::table::{assert_all, cases};
use crate::trial::Trial;

/// The shapes as text, with their numbers rounded.
fn shapes(row: &str, facts: &str) -> Vec<String> {
    let gizmos = Trial::new(row, &Setting::of(facts)).gizmos();
    gizmos.iter().map(|gizmo| shape_text(&gizmo.shape)).collect()
}

fn shape_text(shape: &Gizmo<Measure>) -> String {
    let number = |number| format_number(number, 2);
    let Ok(shape) = shape.try_map(|part, _| {
        Ok::<_, Infallible>(match *part {
            Measure::Number(value) => number(value),
            Measure::Vector(it) => format!("({} {} {})", number(it.x), number(it.y), number(it.z)),
        })
    });
    format!("{shape:?}").replace('"', "")
}

const DISTANCE: &str = r#"kind: "distance", with: {"to": "Other", "distance": 5}"#;

#[test]
fn a_distance_draws_its_range_and_a_line() {
    assert_eq!(
        shapes(&format!("({DISTANCE}, debug: true)"), "position = (1, 0, 2)"),
        ["Circle { center: (1 0 2), radius: 5 }", "Line { from: (1 0 2), to: (0 0 0) }"]
    );
}

#[test]
fn a_shape_follows_a_field_that_is_read_from_a_property() {
    let with = r#"{"to": "Other", "distance": (property: "Stats.value", keys: ["Mana"])}"#;
    let row = format!(r#"(kind: "distance", with: {with}, debug: true)"#);
    assert_eq!(shapes(&row, "Stats.value[Mana] = 7")[0], "Circle { center: (0 0 0), radius: 7 }");
}

#[test]
fn only_active_rows_with_debug_on_draw() {
    assert!(shapes(&format!("({DISTANCE})"), "").is_empty());
    assert!(shapes(&format!("({DISTANCE}, debug: true, active: false)"), "").is_empty());
}

#[test]
fn a_shape_carries_its_rows_result_after_invert() {
    let rows = format!("({DISTANCE}, debug: true), ({DISTANCE}, debug: true, invert: true)");
    let gizmos = Trial::new(&rows, &Setting::of("")).gizmos();
    assert_eq!(gizmos.iter().map(|it| it.passed).collect::<Vec<_>>(), [true, true, false, false]);
    assert_ne!(gizmos[0].row, gizmos[2].row);
}

#[test]
fn a_shape_that_needs_something_missing_is_left_out() {
    let row = r#"(kind: "distance", with: {"to": "Removed", "distance": 5}, debug: true)"#;
    assert_eq!(shapes(row, ""), ["Circle { center: (0 0 0), radius: 5 }"]);
    assert!(shapes(row, r#"target = """#).is_empty());
}

#[test]
fn a_row_in_a_group_draws_at_the_groups_local_target() {
    let row =
        format!(r#"(kind: "group", target: Local("Bell"), rows: [({DISTANCE}, debug: true)])"#);
    assert_eq!(
        shapes(&row, "Bell: position = (8, 0, 8)")[0],
        "Circle { center: (8 0 8), radius: 5 }"
    );
}

#[test]
fn a_view_cone_draws_half_its_angle_to_each_side() {
    let row = r#"(kind: "view_cone", with: {"to": "Other", "angle": 60, "range": 8}, debug: true)"#;
    assert_eq!(
        shapes(row, "rotation = (0, 90, 0)")[0],
        "Arc { center: (0 0 0), forward: (1 0 0), from: -30, to: 30, radius: 8 }"
    );
}

#[test]
fn an_aim_arc_is_turned_by_its_offset() {
    let with = r#"{"check": "Horizontal", "min": -10, "max": 20, "offset": 90, "gizmo_radius": 3}"#;
    assert_eq!(
        shapes(
            &format!(r#"(kind: "aim_angle", with: {with}, debug: true)"#),
            "Aim.horizontal = -90"
        ),
        [
            "Arc { center: (0 0 0), forward: (0 0 1), from: 80, to: 110, radius: 3 }",
            "Arrow { from: (0 0 0), direction: (-1 0 0) }"
        ]
    );
}

#[test]
fn a_vertical_aim_draws_its_limits_with_up_as_positive() {
    let with = r#"{"check": "Vertical", "min": 0, "max": 90}"#;
    assert_eq!(
        shapes(&format!(r#"(kind: "aim_angle", with: {with}, debug: true)"#), "Aim")[..2],
        ["Line { from: (0 0 0), to: (0 0 2) }", "Line { from: (0 0 0), to: (0 2 0) }"]
    );
}

#[test]
fn a_range_through_a_half_turn_draws_the_arc_behind() {
    let with = r#"{"origin": "Other", "from": 170, "to": -170}"#;
    assert_eq!(
        shapes(&format!(r#"(kind: "angle_from_origin", with: {with}, debug: true)"#), "")[0],
        "Arc { center: (0 0 0), forward: (0 0 1), from: 170, to: 190, radius: 2 }"
    );
}

#[test]
fn an_area_draws_only_the_shape_that_it_has() {
    let row = r#"(kind: "in_area", with: {"area": "Other"}, debug: true)"#;
    let line = "Line { from: (0 0 0), to: (0 0 0) }";
    assert_eq!(
        shapes(row, "Other: Area.size = (2, 1, 6); Other: rotation = (30, 90, 0)"),
        ["Box { center: (0 0 0), forward: (1 0 0), size: (2 1 6) }", line]
    );
    assert_eq!(
        shapes(row, r#"Other: Area.shape = "Sphere"; Other: Area.radius = 3"#),
        ["Circle { center: (0 0 0), radius: 3 }", line]
    );
}

#[test]
fn every_spatial_check_draws() {
    let spatial = "distance angle angle_from_origin aim_angle view_cone line_of_sight in_area \
                   animal_move_angle";
    let passing = cases().filter(|it| it.expected && spatial.split(' ').any(|id| id == it.kind));
    assert_all(passing, |case| {
        let gizmos = Trial::new(&case.row("debug: true,"), &case.setting()).gizmos();
        !gizmos.is_empty() && gizmos.iter().all(|gizmo| gizmo.passed)
    });
}
