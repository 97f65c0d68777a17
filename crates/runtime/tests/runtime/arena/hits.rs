//! The damage pipeline.

use gatewright_runtime::arena::{Fault, HitOutcome, Stop};
use gatewright_runtime::export::DamageMethod;
use gatewright_runtime::{Hit, Name};

use super::rig::*;

const EVENTS: &str =
    "on_received on_damager on_critical on_element on_stat_empty on_ignored on_missed";
const REACTIONS: &str = "damage_reaction critical_reaction damager_reaction";

pub const HEAD_MULTIPLIERS: &str = r#"multipliers: [(name: "head", value: Float(2.0)),
    (name: "fire", element: "Fire", value: Float(1.5)), (name: "ice", element: "Ice", value: Float(9.0))]"#;

pub fn profile(fields: &str) -> String {
    format!(r#"profiles: [(name: "Default", {fields})],"#)
}

/// Both log every event, and the knight has every reaction.
fn noisy(knight: &str, head: &str) -> Rig {
    let knight = logging("root ", EVENTS)
        + &logging("", "align")
        + &profile(&(logging("", REACTIONS) + knight));
    Rig::body(&knight, &(logging("", EVENTS) + &profile(head)))
}

pub fn fire() -> Hit {
    blow(HEAD, 10.0).element(FIRE)
}

#[test]
fn ten_fire_on_a_head_is_thirty_and_pure_is_ten() {
    let mut rig = noisy("", &format!(r#"surface: "Bone", {HEAD_MULTIPLIERS}"#));
    let HitOutcome::Landed { amount, surface, emptied, .. } = rig.hit(fire()) else { panic!() };
    assert_eq!((amount, surface, emptied), (30.0, Name::new("Bone"), false));
    assert_eq!(rig.damage(fire().is_pure(true)), Ok(10.0));
    assert_eq!(rig.get(KNIGHT, "Health"), 60.0);
}

#[test]
fn a_dodging_root_ignores_hits_on_its_parts() {
    let mut rig = noisy(&format!("can_receive: [{}]", is_not("dodging")), HEAD_MULTIPLIERS);
    rig.set(KNIGHT, "dodging", 1.0);
    for hit in [fire(), fire().is_pure(true).miss_chance(1.0)] {
        assert_eq!(
            rig.program.would_accept(&rig.arena, &rig.view(), &hit),
            Err(Stop::Ignored(KNIGHT))
        );
        assert_eq!(rig.damage(hit), Err(Stop::Ignored(KNIGHT)));
        assert_eq!(rig.logs(), "on_ignored, root on_ignored");
    }
    let status = rig.program.damageable_status(&rig.arena, &rig.view(), KNIGHT).unwrap();
    assert_eq!((rig.get(KNIGHT, "Health"), status.last_damager), (100.0, None));
}

#[test]
fn the_parts_own_conditions_look_at_the_character() {
    let mut rig = noisy("", &format!("can_receive: [{}]", is("bare")));
    assert_eq!(rig.damage(fire()), Err(Stop::Ignored(HEAD)));
    rig.set(KNIGHT, "bare", 1.0);
    assert_eq!(rig.damage(fire()), Ok(10.0));
}

#[test]
fn the_steps_come_in_order_and_each_event_fires_once_on_part_and_root() {
    let mut rig = noisy("aligns: true", "");
    rig.hit(blow(HEAD, 100.0).element(FIRE).is_critical(true));
    let events =
        EVENTS.split(' ').take(5).map(|it| format!("{it}, root {it}, ")).collect::<String>();
    assert_eq!(rig.logs(), format!("damager_reaction, critical_reaction, {events}align"));
    rig.hit(blow(KNIGHT, 1.0));
    assert_eq!(
        rig.logs(),
        "damager_reaction, damage_reaction, root on_received, root on_damager, align"
    );
}

#[test]
fn a_disabled_part_or_root_is_immortal() {
    for object in [HEAD, KNIGHT] {
        let mut rig = noisy("", "");
        rig.tell(object, DamageMethod::Disable, "");
        assert_eq!((rig.damage(fire()), rig.logs()), (Err(Stop::Disabled(object)), String::new()));
        rig.tell(object, DamageMethod::Enable, "");
        assert_eq!(rig.damage(fire()), Ok(10.0));
    }
    assert_eq!(Rig::body("", "starts_disabled: true").damage(fire()), Err(Stop::Disabled(HEAD)));
}

#[test]
fn a_miss_stores_the_damager_and_does_nothing_else() {
    let (mut rig, direction) = (noisy("", ""), Some([1.0, 0.0, 0.0].into()));
    assert_eq!(
        rig.damage(fire().miss_chance(1.0).is_pure(true).direction(direction)),
        Err(Stop::Missed)
    );
    assert_eq!(
        (rig.logs().as_str(), rig.get(KNIGHT, "Health")),
        ("on_missed, root on_missed", 100.0)
    );
    for object in [HEAD, KNIGHT] {
        let status = rig.program.damageable_status(&rig.arena, &rig.view(), object).unwrap();
        assert_eq!((status.last_damager, status.last_direction), (Some(ORC), direction));
    }
}

#[test]
fn misses_are_seeded_whether_or_not_they_are_explained() {
    let rolls = |explains| {
        let mut rig = Rig::body("", "");
        rig.arena.explains = explains;
        (0..400).filter(|_| rig.damage(fire().miss_chance(0.25)).is_err()).collect::<Vec<_>>()
    };
    assert_eq!(rolls(false), rolls(true));
    assert!((70..130).contains(&rolls(false).len()));
}

#[test]
fn critical_beats_custom_which_beats_the_default() {
    let played = |root: &str, head: &str, is_critical, reaction| {
        let mut rig = Rig::body(&profile(&logging("", root)), &profile(head));
        rig.hit(fire().is_critical(is_critical).reaction(Name::new(reaction)));
        rig.logs()
    };
    let (both, ignores) = ("damage_reaction critical_reaction", "ignores_custom_reaction: true");
    assert_eq!(played(both, "", true, "Stun"), "critical_reaction");
    assert_eq!(played(both, "", false, "Stun"), "stun actions");
    assert_eq!(played("damage_reaction", "", true, "Stun"), "stun actions");
    assert_eq!(played(both, "", false, ""), "damage_reaction");
    assert_eq!(played(both, "", false, "Unknown"), "damage_reaction");
    assert_eq!(played(both, ignores, false, "Stun"), "damage_reaction");
    assert_eq!(played(both, ignores, true, "Stun"), "critical_reaction");
    assert_eq!(
        played(both, &logging("head ", "damage_reaction"), false, ""),
        "head damage_reaction"
    );
}

#[test]
fn reactions_and_events_get_their_targets_and_payloads() {
    let reactions = profile(&format!("damager_reaction: [{}]", set("pushed", "Hit(Amount)")));
    let events = format!(
        r#"on_received: [{}], on_element: [(step: Log(Payload(Text)))],
        on_damager: [(when: [(check: Test(Compare(Payload(Object), Equal, Sender)))], step: Log(Text("orc")))]"#,
        set("got", "Payload(Float)")
    );
    let mut rig = Rig::body(&(reactions + &events), &profile(HEAD_MULTIPLIERS));
    rig.hit(fire());
    assert_eq!([rig.get(ORC, "pushed"), rig.get(KNIGHT, "got")], [10.0, 30.0]);
    assert_eq!(rig.logs(), "orc, Fire");
}

#[test]
fn a_roots_multipliers_reach_parts_only_if_marked_and_may_test_the_hit() {
    let multipliers = r#"multipliers: [(value: Float(3.0)),
        (value: Float(0.5), all_parts: true, when: [(check: List(name: "Heavy"))])]"#;
    let mut rig = Rig::new(&format!(
        r#"damageables: [{} {} {}],
        lists: [(name: "Heavy", rows: [(check: Test(Compare(Hit(Amount), Greater, Float(5.0))))])]"#,
        damageable("Knight", &profile(multipliers)),
        damageable("Head", r#"root: Object("Knight")"#),
        damageable("Eye", "root: Above"),
    ));
    let hits = [blow(HEAD, 4.0), blow(HEAD, 10.0), blow(EYE, 10.0), blow(KNIGHT, 10.0)];
    assert_eq!(hits.map(|hit| rig.damage(hit)), [4.0, 5.0, 5.0, 15.0].map(Ok));
}

#[test]
fn only_the_hit_that_reaches_the_minimum_empties_the_stat() {
    let mut rig = Rig::body("floor: Some(Float(20.0))", "");
    let empties =
        |amount| matches!(rig.hit(blow(KNIGHT, amount)), HitOutcome::Landed { emptied: true, .. });
    assert_eq!([79.0, 1.0, 5.0].map(empties), [false, true, false]);
    assert_eq!(rig.events("StatEmpty").len(), 1);
}

#[test]
fn bad_amounts_leave_the_stat_alone() {
    let mut rig = noisy("", HEAD_MULTIPLIERS);
    for amount in [-1.0, f32::NAN, f32::INFINITY, f32::MAX] {
        assert_eq!(rig.damage(blow(HEAD, amount)), Ok(0.0));
        assert_eq!(rig.events("Fault"), ["Head Fault(BadAmount)"]);
    }
    assert_eq!(rig.get(KNIGHT, "Health"), 100.0);
}

#[test]
fn what_is_missing_is_a_fault() {
    let mut rig = Rig::new(&format!(
        "damageables: [{} {} {} {}]",
        damageable("Pad", ""),
        damageable("Orc", "root: Above"),
        damageable("Head", r#"root: Object("Eye")"#),
        damageable("Eye", "root: Above"),
    ));
    for (part, fault) in [
        (KNIGHT, Fault::NoDamageable),
        (PAD, Fault::NoStat(HEALTH)),
        (ORC, Fault::NoRoot(ORC)),
        (EYE, Fault::RootCycle),
    ] {
        assert_eq!(rig.damage(blow(part, 1.0)), Err(Stop::Fault(fault)));
        assert_eq!(rig.events("Fault").len(), 1);
    }
}
