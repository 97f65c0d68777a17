//! Exports of zones, damageables and reactions.

use gatewright_runtime::Export;

use super::hits::{HEAD_MULTIPLIERS, profile};
use super::rig::*;

#[test]
fn an_export_reads_back_as_it_was_written() {
    let steps = r#"(step: Hit((stat: Name("Health"), amount: Hit(Amount), reaction: "Stun"))),
        (step: Zone(method: Remove, visitor: Some(Sender))), (step: Damageable(method: SetProfile, profile: "A"))"#;
    let export = export(&format!(
        r#"zones: [(name: "Pad", limit: Some(Int(1)), angle: [{}], {})], damageables: [{}],
        reactions: [(name: "Stun", actions: [{steps}])]"#,
        is("ahead"),
        logging("", "mark apply on_failed"),
        damageable("Head", &format!(r#"root: Object("Knight"), {}"#, profile(HEAD_MULTIPLIERS))),
    ));
    assert_eq!(Export::from_ron(&export.to_ron().unwrap()).unwrap(), export);
    assert_eq!(export.find_needs().unwrap().objects, ["Knight"]);
}

#[test]
fn flaws_are_located() {
    let zone = |fields: &str| format!(r#"zones: [(name: "Z", {fields})]"#);
    let body = |fields: &str| format!(r#"damageables: [(name: "D", {fields})]"#);
    let hit = r#"[(step: Hit((stat: Name("H"), amount: Float(1.0), reaction: "X")))]"#;
    for (fields, message) in [
        (zone("limit: Some(Float(1.0))"), r#"zone "Z", limit: expected int, found float"#),
        (
            zone("disable_after_use: Some(Int(1))"),
            r#"zone "Z", disable delay: expected float, found int"#,
        ),
        (
            zone("angle: [(check: Test(Int(1)))]"),
            r#"zone "Z", angle, row 1: expected bool, found int"#,
        ),
        (zone(&format!("apply: {hit}")), r#"zone "Z", apply, action 1: there is no reaction "X""#),
        (zone(r#"), (name: "Z""#), r#"zone "Z": the name is used twice"#),
        (body("level: Some(Int(1))"), r#"damageable "D", level: expected float, found int"#),
        (
            body(&profile("multipliers: [(value: Int(1))]")),
            r#"damageable "D", profile "Default", multiplier 1: expected float, found int"#,
        ),
        (
            body(&profile("on_exit: [(step: Log(Int(1)))]")),
            r#"damageable "D", profile "Default", on exit, action 1: expected text, found int"#,
        ),
        (
            body(r#"profiles: [(name: "A"), (name: "A")]"#),
            r#"damageable "D", profile "A": the name is used twice"#,
        ),
        (
            body(r#"profiles: [(name: "A"), (name: "Default")]"#),
            r#"damageable "D", profile "Default": the name means the first profile"#,
        ),
    ] {
        assert_eq!(bind(&fields).unwrap_err().to_string(), message);
    }
}
