//! Runs the tables of cases.

use std::collections::HashSet;

use gatewright_catalog::{Catalog, RowKind};
use gatewright_compiler::Code;

use crate::table::{assert_all, cases};
use crate::trial::problems_of;

fn assert_cases_of(pack: &str) {
    let of_pack = cases().filter(|case| case.pack == pack);
    assert_all(of_pack, |case| case.result_in(&case.setting()) == case.expected);
}

#[test]
fn core_checks_give_the_expected_results() {
    assert_cases_of("core");
}

#[test]
fn creature_checks_give_the_expected_results() {
    assert_cases_of("creatures");
}

#[test]
fn interaction_checks_give_the_expected_results() {
    assert_cases_of("interaction");
}

#[test]
fn engine_checks_give_the_expected_results() {
    assert_cases_of("engine");
}

#[test]
fn item_checks_give_the_expected_results() {
    assert_cases_of("items");
}

#[test]
fn weapon_checks_give_the_expected_results() {
    assert_cases_of("weapons");
}

#[test]
fn every_check_has_a_true_case_and_a_false_one_in_the_table_of_its_pack() {
    let covered: HashSet<_> =
        cases().map(|it| (it.pack, it.kind, it.variant, it.expected)).collect();
    // Only running logic makes these true, so they are tried where it is played.
    let need_a_run = [
        "after",
        "signal",
        "events_ended",
        "incoming_hit",
        "in_state",
        "trigger_stage",
        "sequence_outcome",
    ];
    let stands_alone = |kind: &&RowKind| !need_a_run.contains(&kind.id.as_str());
    let wanted = Catalog::builtin().conditions().filter(stands_alone).flat_map(|kind| {
        let (pack, id) = (kind.pack.as_str(), kind.id.as_str());
        let variants = kind.checks().iter().map(|check| check.name.as_deref());
        variants.flat_map(move |variant| [true, false].map(|result| (pack, id, variant, result)))
    });
    let lacking: Vec<_> = wanted.filter(|case| !covered.contains(case)).collect();
    assert_eq!(lacking, []);
}

#[test]
fn a_blank_field_asks_for_what_its_set_holds() {
    assert_eq!(
        problems_of(r#"(kind: "manager_owns")"#)[0].message,
        "Items: pick at least one Item type"
    );
    assert_eq!(
        problems_of(r#"(kind: "stats", with: {"stat": ""})"#)[0].message,
        "Stat: pick a Stat"
    );
}

#[test]
fn a_new_row_has_no_problem_but_fields_left_to_fill_in() {
    for kind in Catalog::builtin().conditions() {
        for check in kind.checks() {
            let with = check.name.as_ref().map(|name| format!("\"check\": {name:?}"));
            let row = format!("(kind: {:?}, with: {{{}}})", kind.id, with.unwrap_or_default());
            let mut problems = problems_of(&row);
            problems.retain(|problem| {
                ![Code::BlankField, Code::HitWithoutDamageable].contains(&problem.code)
            });
            assert_eq!(problems, [], "{row}");
        }
    }
}
