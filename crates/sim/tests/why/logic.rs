//! Formulas, object variables, regions, uses and quests.

use gatewright_model::{Asset, Sort};
use gatewright_runtime::export::Part;
use gatewright_sim::{Effort, Why};

use crate::stage::{at, of_list, offers, played, reasons};

const USES: &str = include_str!("../play/logic/uses.ron");

fn machine(name: &str) -> Asset {
    Asset::runnable(Sort::Machine, name)
}

fn of_formula(formula: &str) -> Why {
    let text = format!(
        r#"Project(version: 1, variables: {{"Gold": 25, "Price": 10, "Count": 3}}, object_variables: {{"Ammo": 0}},
        lists: {{"L": (rows: [(kind: "formula", with: {{"test": "{formula}"}})])}},
        machines: {{"M": (initial: "Flee", states: {{"Flee": ()}})}},
        scenes: {{"Yard": (objects: {{"Hero": (), "Orc": ()}})}})"#
    );
    of_list(&text, "L", "Hero").why(Effort::QUICK).expect("an answer")
}

#[test]
fn a_formula_names_the_comparison_that_fails() {
    for formula in ["Gold >= Price * Count", "Count > 0 and Gold >= Price * Count"] {
        let why = of_formula(formula);
        let reason = &reasons(&why)[0];
        assert!(
            reason.starts_with("1: Gold was 25 and needs to be at least") && reason.contains("30"),
            "{reason}"
        );
        assert!(offers(&why).contains(&"set Gold to 30"), "{why:#?}");
    }
}

#[test]
fn a_formula_tells_of_a_state_that_it_asks_for() {
    let why = of_formula("Gold > 0 and in_state(Orc, 'M', 'Flee')");
    assert_eq!(reasons(&why), ["1: Orc is not in Flee"]);
}

#[test]
fn an_object_variable_is_suggested_for_its_object() {
    assert_eq!(offers(&of_formula("Ammo > 0")), ["set Ammo of Hero to 1"]);
    assert_eq!(offers(&of_formula("Orc.Ammo > 1")), ["set Ammo of Orc to 2"]);
}

#[test]
fn a_transition_of_a_used_machine_is_explained_with_the_arguments_of_its_use() {
    let play = played(USES, 2);
    let why = at(&play, "Sir", machine("Melee"), "Approach", Part::Transition(0));
    assert!(
        reasons(&why)[0].starts_with("1: distance was 10 and needs to be under")
            && reasons(&why)[0].contains('3'),
        "{why:#?}"
    );
    assert!(why.causes.is_empty() && !why.suggestions.is_empty(), "{why:#?}");
    assert_eq!(offers(&at(&play, "Sir", machine("Melee"), "", Part::Transition(0))), ["send Stun"]);
    let why = at(&play, "Sir", machine("Knight"), "Fight", Part::Transition(0));
    assert_eq!(why.causes, ["Fight has not finished"]);
}

#[test]
fn a_transition_of_another_region_is_no_rival_but_an_outer_one_is() {
    let mut play = played(include_str!("../play/logic/regions.ron"), 2);
    let why = at(&play, "Guard", machine("Brain"), "Alive/Arms/Rest", Part::Transition(0));
    assert_eq!((why.causes.len(), offers(&why)), (0, vec!["send Go"]));
    let mut both = play.clone();
    both.send("Go", None, None, None);
    both.step(&[]);
    for source in ["Alive/Legs/Stand", "Alive/Arms/Rest"] {
        assert_eq!(
            at(&both, "Guard", machine("Brain"), source, Part::Transition(0)).causes,
            ["it fired on this tick"]
        );
    }
    play.send("Bang", None, None, None);
    play.step(&[]);
    let why = at(&play, "Guard", machine("Brain"), "Alive/Legs/Stand", Part::Transition(1));
    assert!(why.causes[0].contains("Flee has higher priority and won"), "{why:#?}");
}

#[test]
fn a_trigger_tells_how_many_it_still_waits_for() {
    let mut play = played(include_str!("../play/logic/quests.ron"), 2);
    let causes = |play: &_| {
        at(play, "Thief", Asset::runnable(Sort::Sequence, "Heist"), "Enter", Part::Start).causes
    };
    assert_eq!(causes(&play), ["it waits for 2 of Key, Map and Rope to complete"]);
    play.send("Map", None, None, None);
    (0..2).for_each(|_| drop(play.step(&[])));
    assert_eq!(causes(&play), ["it waits for Key or Rope to complete"]);
}
