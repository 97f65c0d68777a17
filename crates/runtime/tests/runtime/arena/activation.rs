//! A zone's checks, and what follows its activation.

use gatewright_runtime::Object;
use gatewright_runtime::arena::ZoneCheck;
use gatewright_runtime::arena::ZoneOutcome::{Activated, Disabled, Entered, Refused};
use gatewright_runtime::export::ZoneMethod::{Activate, ActivateAll, ForceActivate, Remove};

use super::rig::*;

fn pad(fields: &str) -> Rig {
    Rig::zone(&format!("automatic: true, {} {fields}", logging("", "on_active on_failed")))
}

fn guarded(limit: i32) -> Rig {
    let [conditions, angle, weight] = ["a", "b", "c"].map(is);
    pad(&format!(
        "limit: Some(Int({limit})), conditions: [{conditions}], angle: [{angle}], weight: [{weight}]"
    ))
}

#[test]
fn checks_come_in_order_and_only_conditions_fail_without_the_event() {
    let mut rig = guarded(0);
    assert_eq!((rig.enter(KNIGHT), rig.logs().as_str()), (Refused(ZoneCheck::Limit), "on_failed"));
    let mut rig = guarded(-1);
    for (check, logs, mend) in [
        (ZoneCheck::Conditions, "", "a"),
        (ZoneCheck::Angle, "on_failed", "b"),
        (ZoneCheck::Weight, "on_failed", "c"),
    ] {
        assert_eq!((rig.enter(KNIGHT), rig.logs().as_str()), (Refused(check), logs));
        rig.exit(KNIGHT);
        rig.set(KNIGHT, mend, 1.0);
    }
    assert_eq!((rig.enter(KNIGHT), rig.logs().as_str()), (Activated, "on_active"));
}

#[test]
fn forcing_skips_the_four_checks() {
    let mut rig = guarded(0);
    rig.enter(KNIGHT);
    assert!(rig.call(ForceActivate, KNIGHT));
    assert_eq!(rig.visitors()[1], [KNIGHT]);
}

#[test]
fn three_refused_visitors_leave_the_one_place_to_a_fit_one() {
    let mut rig =
        pad(&format!("limit: Some(Int(1)), apply: [(when: [{}], step: Pause)]", is("fit")));
    for refused in [10, 11, 12] {
        assert_eq!(rig.enter(Object(refused)), Refused(ZoneCheck::Logic));
    }
    rig.set(KNIGHT, "fit", 1.0);
    assert_eq!(rig.enter(KNIGHT), Activated);
    assert_eq!(rig.logs(), "on_failed, on_failed, on_failed, on_active");
}

#[test]
fn success_takes_one_place_and_exit_or_removal_frees_it() {
    let mut rig = pad("limit: Some(Int(1))");
    rig.enter(KNIGHT);
    assert!(rig.call(Activate, KNIGHT));
    assert_eq!(rig.enter(ORC), Refused(ZoneCheck::Limit));
    rig.exit(KNIGHT);
    assert!(rig.call(Activate, ORC));
    rig.call(Remove, ORC);
    assert_eq!(rig.enter(KNIGHT), Activated);
}

#[test]
fn a_manual_zone_waits_for_a_call() {
    let mut rig = Rig::zone(&format!("tags: [{}]", is_not("odd")));
    assert_eq!([rig.enter(KNIGHT), rig.enter(ORC)], [Entered; 2]);
    assert_eq!(rig.visitors()[1], []);
    assert!(rig.call(ActivateAll, None));
    rig.set(EYE, "odd", 1.0);
    assert_eq!([HEAD, EYE].map(|outsider| rig.call(Activate, outsider)), [true, false]);
    assert_eq!(rig.visitors(), [vec![KNIGHT, ORC], vec![KNIGHT, ORC, HEAD]]);
    assert!(!rig.call(Activate, None));
    assert_eq!(rig.events("Fault"), ["Pad Fault(NoVisitor)"]);
}

#[test]
fn weight_is_rolled_once_for_each_entry() {
    let mut rig = pad("weight: [(check: Test(Chance(Float(0.5))))]");
    let visit = |_: &i32| {
        let passed = rig.enter(KNIGHT) == Activated;
        assert!((0..4).all(|_| rig.call(Activate, KNIGHT) == passed));
        rig.exit(KNIGHT) && passed
    };
    let passes = (0..400).filter(visit).count();
    assert!((160..240).contains(&passes), "{passes}");
}

#[test]
fn the_reaction_decides_only_in_a_reactions_only_zone() {
    let reaction =
        format!(r#"activation_reaction: [(when: [{}], step: Log(Text("once")))]"#, is("fit"));
    assert_eq!(pad(&reaction).enter(KNIGHT), Activated);
    let mut rig = pad(&format!("reactions_only: true, {reaction}"));
    rig.set(ORC, "fit", 1.0);
    assert_eq!([rig.enter(KNIGHT), rig.enter(ORC)], [Refused(ZoneCheck::Logic), Activated]);
    assert_eq!(rig.logs(), "on_failed, once, on_active");
    let mut rig = pad("reactions_only: true, activation_reaction: []");
    assert_eq!((rig.enter(KNIGHT), rig.logs()), (Refused(ZoneCheck::Logic), "on_failed".into()));
}

#[test]
fn it_is_disabled_the_delay_after_its_first_use() {
    let mut rig = pad("disable_after_use: Some(Float(0.5))");
    rig.enter(KNIGHT);
    rig.tick(400);
    assert_eq!(rig.enter(ORC), Activated);
    rig.tick(99);
    assert_eq!(rig.visitors()[0], [KNIGHT, ORC]);
    rig.tick(1);
    assert_eq!((rig.events("Exited").len(), rig.enter(HEAD)), (2, Disabled));
}

#[test]
fn without_a_delay_only_the_first_gets_to_use_it() {
    let mut rig = Rig::zone("disable_after_use: Some(Float(0.0))");
    rig.enter(KNIGHT);
    rig.enter(ORC);
    rig.call(ActivateAll, None);
    assert_eq!(rig.events("Activated"), ["Pad Zone(Activated(Object(1)))"]);
}

#[test]
fn reset_on_active_forgets_the_visitor() {
    let mut rig = pad("reset_on_active: true, limit: Some(Int(1))");
    assert_eq!([rig.enter(KNIGHT), rig.enter(ORC)], [Activated; 2]);
    assert_eq!(rig.visitors(), [[], []]);
    assert!(!rig.call(ActivateAll, None));
}

#[test]
fn time_counts_for_each_visitor_from_the_entry() {
    for row in [
        "(check: Test(After(Float(1.0))))",
        "(held_for: Some(Float(1.0)), check: Test(Exists(Target)))",
    ] {
        let mut rig = Rig::zone(&format!("debug: true, conditions: [{row}]"));
        for visitor in [KNIGHT, ORC] {
            rig.enter(visitor);
            rig.tick(500);
        }
        rig.call(ActivateAll, None);
        assert_eq!((rig.events("Debug").len(), &rig.visitors()[1]), (2, &vec![KNIGHT]));
    }
}

#[test]
fn a_hold_starts_afresh_for_one_who_comes_back_and_goes_on_for_the_others() {
    for (target, expected) in [("Dynamic", vec![ORC]), (r#"Local("Knight")"#, vec![KNIGHT, ORC])] {
        let row =
            format!("(target: {target}, held_for: Some(Float(1.0)), check: Test(Exists(Target)))");
        let mut rig = Rig::zone(&format!("conditions: [{row}]"));
        rig.enter(KNIGHT);
        rig.enter(ORC);
        rig.tick(500);
        rig.exit(KNIGHT);
        rig.enter(KNIGHT);
        rig.tick(500);
        rig.call(ActivateAll, None);
        let mut active = rig.visitors()[1].clone();
        active.sort_by_key(|it| *it == ORC);
        assert_eq!(active, expected);
    }
}
