//! Reports, traces, saving and swapping the export.

use gatewright_runtime::arena::StepResult::{Passed, Skipped, Stopped};
use gatewright_runtime::arena::{HitStage, ReactionKind, Report, ZoneCheck};
use gatewright_runtime::export::{DamageMethod, HitField, Part, Site};
use gatewright_runtime::saved::OldName;
use gatewright_runtime::trace::{Fact, Missing};
use gatewright_runtime::{Arena, Name};

use super::hits::{HEAD_MULTIPLIERS, fire, profile};
use super::rig::*;

#[test]
fn a_zones_report_names_the_step_that_refused() {
    let mut rig =
        Rig::zone(&format!("automatic: true, limit: Some(Int(2)), conditions: [{}]", is("fit")));
    rig.enter(ORC);
    rig.arena.explains = true;
    rig.enter(KNIGHT);
    let [Report::Zone(report)] = &rig.arena.take_reports()[..] else { panic!("one report") };
    let steps: Vec<_> = report.steps.iter().map(|step| (step.kind, step.result)).collect();
    assert_eq!(
        steps[2..],
        [(ZoneCheck::Bone, Skipped), (ZoneCheck::Limit, Passed), (ZoneCheck::Conditions, Stopped)]
    );
    assert_eq!(report.places, Some((0, 2)));
    let (site, trace) = report.steps[4].list.clone().unwrap();
    assert_eq!((site.part, trace.result), (Part::Conditions, false));
    assert_eq!(
        rig.program.trace_in_zone(&rig.arena, &rig.view(), PAD, &site, Some(KNIGHT)),
        Some(trace)
    );
}

#[test]
fn a_hits_report_shows_the_arithmetic() {
    let mut rig = Rig::body("", &profile(HEAD_MULTIPLIERS));
    rig.arena.explains = true;
    rig.hit(fire());
    let [Report::Hit(report)] = &rig.arena.take_reports()[..] else { panic!("one report") };
    let by = |name: &str, element, factor| HitStage::Multiplier {
        name: name.into(),
        element,
        factor: Some(factor),
    };
    let expected = [
        HitStage::Enabled,
        HitStage::CanReceive,
        HitStage::CanReceive,
        HitStage::Miss,
        HitStage::DamagerReaction,
        HitStage::Reaction(ReactionKind::Damage),
        by("fire", FIRE, 1.5),
        by("head", Name::NONE, 2.0),
        HitStage::Events(30.0),
        HitStage::Stat { before: Some(100.0), after: Some(70.0) },
        HitStage::Align,
    ];
    assert_eq!(report.steps.iter().map(|step| step.kind.clone()).collect::<Vec<_>>(), expected);
}

#[test]
fn a_trace_tells_what_the_hit_lacks() {
    let row = "(check: Test(Compare(Hit(FinalAmount), Greater, Float(0.0))))";
    let rig = Rig::body(&profile(&format!("can_receive: [{row}]")), "");
    let site = Site::new("Default", Part::CanReceive);
    for (hit, missing) in
        [(None, Missing::Hit), (Some(&fire()), Missing::OfHit(HitField::FinalAmount))]
    {
        let trace = rig.program.trace_in_damageable(&rig.arena, &rig.view(), KNIGHT, &site, hit);
        assert_eq!(trace.unwrap().rows[0].facts, [Fact::Missing(missing)]);
    }
}

#[test]
fn asking_first_foretells_even_a_draw() {
    let mut rig = Rig::body(&profile("can_receive: [(check: Test(Chance(Float(0.5))))]"), "");
    for _ in 0..50 {
        let foretold = rig.program.would_accept(&rig.arena, &rig.view(), &fire());
        assert_eq!(rig.damage(fire()).map(|_| ()), foretold);
    }
}

#[test]
fn an_arena_is_saved_and_carried_over_by_name() {
    let knight = |profiles: &str| {
        damageable("Knight", &format!(r#"profiles: [(name: "Default"), {profiles}]"#))
    };
    let (old, new) = (knight(r#"(name: "Block")"#), knight(r#"(name: "Roll"), (name: "Guard")"#));
    let mut rig =
        Rig::new(&format!(r#"zones: [(name: "Pad")], damageables: [{old} (name: "Orc")]"#));
    rig.enter(ORC);
    rig.tell(KNIGHT, DamageMethod::SetProfile, "Block");
    rig.tick(500);
    let saved = rig.program.save(&rig.arena);
    assert_eq!(rig.program.restore::<Arena>(&saved).unwrap(), rig.arena);

    let program =
        bind(&format!(r#"zones: [(name: "New"), (name: "Pad")], damageables: [{new}]"#)).unwrap();
    for (name, profile, seconds) in [(Some("Guard"), "Guard", 0.5), (None, "Default", 0.0)] {
        let renamed = |old: OldName| {
            name.filter(|_| old == OldName::Profile("Knight", "Block")).map(str::to_owned)
        };
        let arena = program.restore(&saved.clone().renamed(renamed)).unwrap();
        let status = program.damageable_status(&arena, &rig.view(), KNIGHT).unwrap();
        assert_eq!((status.profile.as_str(), status.profile_seconds), (profile, seconds));
        let zone = program.zone_status(&arena, PAD).unwrap();
        assert_eq!((program.zone_name(zone.zone), zone.inside), (Some("Pad"), vec![ORC]));
        assert_eq!(arena.damageables().count(), 1);
    }
}

#[test]
fn a_named_reaction_keeps_its_own_holds_and_cooldowns() {
    let mut rig = Rig::new(
        r#"damageables: [(name: "Knight")], reactions: [(name: "Stun", actions: [(
            when: [(held_for: Some(Float(1.0)), check: Test(Exists(Target)))],
            cooldown: Some((seconds: Float(2.0))), step: Log(Text("stun")))])]"#,
    );
    let (site, mut logs) = (Site::new("", Part::Reaction).then(0), Vec::new());
    for _ in 0..4 {
        rig.tick(1000);
        rig.hit(blow(KNIGHT, 1.0).reaction(Name::new("Stun")));
        logs.push(rig.logs());
    }
    assert_eq!(logs, ["", "stun", "", "stun"]);
    let trace = rig.program.trace_in_reaction(&rig.arena, &rig.view(), KNIGHT, "Stun", &site, None);
    assert!(trace.unwrap().result);
}
