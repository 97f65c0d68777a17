//! Seeing a machine whole: its layout, bundles, colours and outline, and edits of several parts.

use egui::{Key, Modifiers, vec2};
use gatewright_model::Project;
use gatewright_model::machine::{Color, Timing};

use crate::driver::{CMD, Driver};
use crate::machines::{arrows, machine};
use crate::nesting::opening;

/// Three transitions lead from Idle to Alert. Far follows Alert, a long way off.
const GUARD: &str = r#"(
    version: 1,
    machines: {"Guard": (initial: "Idle", states: {
        "Idle": (position: (0, 0), transitions: [
            (to: "Alert", when: (rows: [(kind: "signal", with: {"name": "Noise"})])),
            (to: "Alert", check: OnStateFinished),
            (to: "Alert", active: false),
        ]),
        "Alert": (position: (300, 0), transitions: [(to: "Away/Far")]),
        "Rest": (position: (300, 150)),
        "Away": (position: (5000, 0), expanded: false, initial: "Far", states: {"Far": ()}),
    })},
    scenes: {"Yard": (objects: {"Sentry": (machines: ["Guard"])})},
)"#;

fn add_to_selection<'a>(editor: &'a mut Driver, name: &str) -> &'a mut Driver {
    editor.node(name).click_modifiers(Modifiers::COMMAND);
    editor.settle()
}

#[test]
fn the_boss_and_the_companion_open_whole_in_a_small_window() {
    for example in ["Three-phase boss", "Companions and orcs"] {
        let mut editor = Driver::start_with(Default::default(), vec2(1280.0, 720.0));
        editor.click(&format!("Example {example}")).misses("Minimap");
        for path in machine(&editor).paths() {
            assert!(["State", "Region"].iter().any(|it| editor.shows(&format!("{it} {path}"))));
        }
    }
}

#[test]
fn laying_out_hands_the_positions_back() {
    let mut editor = Driver::example("Three-phase boss");
    let before = editor.project();
    assert_ne!(editor.drag("State Dead", vec2(0.0, -20.0)).project(), before);
    assert_eq!(editor.click("Lay out automatically").project(), before);
}

#[test]
fn three_arrows_are_one_bundle_whose_members_can_be_reached() {
    let mut editor = opening(GUARD);
    assert_eq!(editor.node("Arrow Idle to Alert").value().unwrap(), "3 transitions");
    editor.misses("Arrow Idle to Alert 2").click("Arrow Idle to Alert");
    editor.click("Selected transition 2").drag_onto(
        "End of arrow Idle to Alert",
        "State Rest",
        0.0,
    );
    assert_eq!(arrows(&editor)[..3], ["Idle>Alert", "Idle>Rest", "Idle>Alert"]);
    editor.sees("Arrow Idle to Alert 2");
}

#[test]
fn several_transitions_are_changed_in_one_step() {
    let mut editor = opening(GUARD);
    let idle = |editor: &Driver| machine(editor).state("Idle").unwrap().transitions.clone();
    let before = editor.click("Arrow Idle to Alert").project();
    assert_eq!(editor.node("Check of all").value().unwrap(), "Mixed");
    editor.pick("Check of all", "failed").click("Active of all").pick("Target of all", "Rest");
    editor.pick("Copy conditions to all", "Noise");
    for transition in idle(&editor) {
        let settings = (transition.check, transition.active, transition.to.as_str());
        assert_eq!(settings, (Timing::OnStateFailed, true, "Rest"));
        assert_eq!(transition.when.rows[0].kind, "signal");
    }
    assert_ne!(idle(&editor)[0].when.rows[0].id, idle(&editor)[1].when.rows[0].id);
    assert_eq!((0..4).fold(&mut editor, |editor, _| editor.undo()).project(), before);
}

#[test]
fn several_states_get_a_colour_that_is_saved_and_changes_no_run() {
    let mut editor = opening(GUARD);
    let before = editor.click("State Idle").project();
    let after = add_to_selection(&mut editor, "State Rest").click("Teal").project();
    let colors = ["Idle", "Alert", "Rest"].map(|it| machine(&editor).state(it).unwrap().color);
    assert_eq!(colors, [Some(Color::Teal), None, Some(Color::Teal)]);
    assert_eq!(Project::from_ron(&after.to_ron(&after.catalog())).unwrap(), *after);
    assert!(after.plays_like(&before));
    editor.pick("Add a transition to all", "Away/Far").sees("Selected transition 2");
    assert!(arrows(&editor).contains(&"Rest>Away/Far".to_owned()));
}

#[test]
fn the_outline_goes_to_a_hidden_state_and_moves_states() {
    let mut editor = opening(GUARD);
    editor.click("Show or hide the outline").click("Outline of Away/Far").sees("State Far");
    editor.click("Hide the states in Away").misses("Outline of Away/Far");
    editor.drag_onto("Outline of Alert", "Outline of Rest", 0.0).sees("Outline of Rest/Alert");
    assert_eq!(arrows(&editor)[0], "Idle>Rest/Alert");
    editor.press(CMD, Key::Z).sees("Outline of Alert");
}

#[test]
fn the_view_follows_the_run_to_a_folded_parent_that_names_its_active_state() {
    let mut editor = opening(GUARD);
    editor.step(6).misses("State Away").click("Follow the active state");
    assert!(editor.node("State Away").value().unwrap().starts_with("Far"));
}

#[test]
fn regions_are_reordered_by_dragging_and_by_keys() {
    let mut editor = Driver::example("Companions and orcs");
    let order = |editor: &Driver| Vec::from_iter(machine(editor).top.states.keys().cloned());
    editor.drag_onto("Region Mind", "Region Weapon", 0.0);
    assert_eq!(order(&editor), ["Movement", "Weapon", "Mind"]);
    editor.press(Modifiers::ALT, Key::ArrowUp);
    assert_eq!(order(&editor), ["Movement", "Mind", "Weapon"]);
}

#[test]
fn levels_are_built_from_the_keyboard() {
    let mut editor = Driver::new_machine("Guard");
    editor.click("State Idle").key(Key::A).enter("Fight").key(Key::I).enter("Aim");
    editor.key(Key::A).enter("Fire").sees("State Fight/Fire");
    editor.drag_onto("Connect from Fight/Fire", "State Idle", 0.0);
    assert!(machine(&editor).levels().all(|(_, state)| state.position.is_none()));
    assert_eq!(arrows(&editor), ["Idle>Fight", "Fight/Aim>Fight/Fire", "Fight/Fire>Idle"]);
}

/// What the first bar of the only lane is filled with.
fn first_bar(editor: &mut Driver) -> egui::Color32 {
    let (lane, ruler) =
        (editor.node("Lane of Sentry: Guard").rect(), editor.node("Playhead").rect());
    let point = egui::pos2(ruler.left() + 0.5, lane.center().y);
    let mut fills = editor.harness.output().shapes.iter().filter_map(|it| match &it.shape {
        egui::Shape::Rect(bar) if bar.rect.contains(point) && bar.rect.height() < lane.height() => {
            Some(bar.fill)
        }
        _ => None,
    });
    fills.next_back().expect("a bar is painted")
}

#[test]
fn a_state_keeps_its_colour_in_the_timeline_until_it_is_given_one() {
    let mut editor = opening(&GUARD.replace("check: OnStateFinished", "active: false"));
    let own = first_bar(editor.step(3).command("Timeline"));
    editor.press(Modifiers::SHIFT, Key::F5).click("State Idle").key(Key::F2).enter("Calm");
    assert_eq!(first_bar(editor.step(3)), own);
    let red = first_bar(editor.click("State Calm").click("Red"));
    assert!(red != own && red.r() > red.g() && red.r() > red.b());
}
