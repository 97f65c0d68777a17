//! Switching profiles, and the time in one.

use gatewright_runtime::arena::Stop;
use gatewright_runtime::export::DamageMethod::{RestoreProfile, SetProfile};

use super::rig::*;

fn knight(default: &str, block: &str) -> Rig {
    Rig::body(&format!(r#"profiles: [(name: "Default", {default}), (name: "Block", {block})]"#), "")
}

#[test]
fn a_change_fires_exit_and_then_enter() {
    let mut rig = knight(&logging("", "on_enter on_exit"), &logging("block ", "on_enter on_exit"));
    for (method, name) in [(RestoreProfile, "Block"), (SetProfile, "Default"), (SetProfile, "")] {
        rig.tell(KNIGHT, SetProfile, "Block");
        rig.tell(KNIGHT, SetProfile, "Block");
        rig.tell(KNIGHT, method, name);
        assert_eq!(rig.logs(), "on_exit, block on_enter, block on_exit, on_enter");
    }
    assert!(!rig.tell(KNIGHT, SetProfile, "Unknown"));
    assert_eq!((rig.events("NoProfile").len(), rig.logs()), (1, String::new()));
}

#[test]
fn a_hit_keeps_the_profile_that_it_arrived_at() {
    let blocks = r#"damage_reaction: [(step: Damageable(method: SetProfile, profile: "Block"))]"#;
    let mut rig = knight(blocks, "multipliers: [(value: Float(0.25), all_parts: true)]");
    assert_eq!([(); 2].map(|()| rig.damage(blow(HEAD, 20.0))), [Ok(20.0), Ok(5.0)]);
}

#[test]
fn a_parry_window_counts_from_the_change_of_profile() {
    for row in [
        "(check: Test(After(Float(0.15))))",
        "(held_for: Some(Float(0.15)), check: Test(Exists(Target)))",
    ] {
        let front = "(check: Test(Compare(Call(Z, [Hit(Direction)]), Greater, Float(0.0))))";
        let shield = format!("(value: Float(0.25), all_parts: true, when: [{front}])");
        let mut rig = knight("", &format!("can_receive: [{row}], multipliers: [{shield}]"));
        let from = |z| blow(HEAD, 20.0).direction(Some([0.0, 0.0, z].into()));
        for _ in 0..2 {
            rig.tick(1000);
            rig.tell(KNIGHT, SetProfile, "Block");
            rig.tick(100);
            assert_eq!(rig.damage(from(1.0)), Err(Stop::Ignored(KNIGHT)));
            rig.tick(50);
            assert_eq!([rig.damage(from(1.0)), rig.damage(from(-1.0))], [Ok(5.0), Ok(20.0)]);
            rig.tell(KNIGHT, RestoreProfile, "");
        }
    }
}
