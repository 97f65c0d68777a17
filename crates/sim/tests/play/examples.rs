//! The example projects, and how much their scenarios prove.

use gatewright_runtime::Export;
use gatewright_sim::{impossible_mocks, run_scenario};

use crate::game::Game;
use crate::mutants::{
    assert_all_caught, with_a_number_changed, with_a_row_inverted, with_a_target_changed,
    with_a_wire_changed,
};

const GUARD: &str = include_str!("../../../../projects/stealth-guard.ron");
const BOSS: &str = include_str!("../../../../projects/boss.ron");
const TRAP: &str = include_str!("../../../../projects/trap-room.ron");
const TUTORIAL: &str = include_str!("../../../../projects/tutorial.ron");
const SHIELD: &str = include_str!("../../../../projects/shield-parry.ron");
const COMPANION: &str = include_str!("../../../../projects/companion.ron");
const QUEST: &str = include_str!("../../../../projects/quest.ron");
const ALL: [&str; 7] = [GUARD, BOSS, TRAP, TUTORIAL, SHIELD, COMPANION, QUEST];

#[test]
fn the_examples_are_formatted_and_faultless() {
    for text in ALL {
        let Game { project, catalog, compiled, .. } = Game::of_text(text);
        assert!(project.to_ron(&catalog) == text.replace("\r\n", "\n"), "{}", project.name);
        assert_eq!(compiled.all_problems(), []);
        assert_eq!(impossible_mocks(&project, &catalog), []);
    }
}

#[test]
fn their_scenarios_pass_and_their_exports_play_alike() {
    for Game { project, catalog, compiled, .. } in ALL.map(Game::of_text) {
        let exported = Export::from_ron(&compiled.export_text().unwrap()).unwrap();
        for name in project.scenarios.keys() {
            let report = run_scenario(&compiled.play_export(), &project, &catalog, name).unwrap();
            assert!(
                report.failures.is_empty() && report.checked > 0,
                "{name}: {:#?}",
                report.failures
            );
            assert!(run_scenario(&exported, &project, &catalog, name) == Ok(report), "{name}");
        }
    }
}

#[test]
fn inverting_any_row_fails_a_scenario() {
    assert_all_caught(GUARD, with_a_row_inverted, 14);
    assert_all_caught(BOSS, with_a_row_inverted, 9);
    assert_all_caught(TRAP, with_a_row_inverted, 14);
    assert_all_caught(TUTORIAL, with_a_row_inverted, 9);
    assert_all_caught(SHIELD, with_a_row_inverted, 20);
    assert_all_caught(COMPANION, with_a_row_inverted, 13);
    assert_all_caught(QUEST, with_a_row_inverted, 10);
}

#[test]
fn changing_any_number_of_the_shield_and_parry_fails_a_scenario() {
    assert_all_caught(SHIELD, with_a_number_changed, 2 * 36 + 9);
}

#[test]
fn changing_any_target_fails_a_scenario() {
    assert_all_caught(GUARD, with_a_target_changed, 6 * 4);
    assert_all_caught(BOSS, with_a_target_changed, 16 * 16 + 2);
    assert_all_caught(TRAP, with_a_target_changed, 2 * 2 + 1);
    assert_all_caught(TUTORIAL, with_a_target_changed, 4 * 4);
    assert_all_caught(QUEST, with_a_target_changed, 2 * 2 + 1);
}

#[test]
fn changing_any_wire_fails_a_scenario() {
    // Four wires can go. Re-pointed, those of the two waves, the opening and the spikes have 1, 2, 3
    // and 3 other sources. Each of the first three can be made to wait for the spikes, or they for it.
    assert_all_caught(TRAP, with_a_wire_changed, 4 + (1 + 2 + 3 + 3) + 2 * 3);
}
