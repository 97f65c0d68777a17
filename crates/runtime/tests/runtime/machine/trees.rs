//! A state's actions as a behaviour tree.

use std::time::Duration;

use gatewright_runtime::Verdict;

use super::rig::{Rig, export};

/// The state "A" has these fields, and leads to "Failed" or "Done".
fn machine(fields: &str) -> String {
    format!(
        r#"states: [(name: "Failed"), (name: "Done"), (name: "A", {fields}, transitions: [
            (to: "Failed", check: OnStateFailed), (to: "Done", check: OnStateFinished)])]"#
    )
}

fn tree(actions: &str) -> Rig {
    Rig::started(&machine(&format!("actions: [{actions}]")))
}

fn group(settings: &str, order: &str, actions: &str) -> String {
    format!("({settings} step: Group({order}, [{actions}]))")
}

/// What happens up to a tick, without the exit from "A".
fn until(rig: &mut Rig, tick: u32) -> String {
    let events = rig.until_also_reloaded(tick);
    events.split(", ").filter(|it| !it.ends_with("-A")).collect::<Vec<_>>().join(", ")
}

const LATE_REFUSAL: &str = "(step: Group(AllMustWork, [<wait 0.2>, <refuse>]))";

#[test]
fn a_state_has_failed_once_the_last_action_of_its_last_iteration_was_refused() {
    for (fields, expected) in [
        ("actions: []", "1 +Done"),
        ("actions: [<refuse>, <log a>]", "1 a, 1 +Done"),
        ("actions: [<log a>, <refuse>]", "1 a, 1 +Failed"),
        ("actions: [<refuse>, (active: false, step: Pause)]", "1 +Failed"),
        ("actions: [<wait 0.2>, <refuse>], together: true", "2 +Failed"),
        ("actions: [<refuse>, <wait 0.2>], together: true", "2 +Done"),
        ("actions: [<refuse>], repeat: Times(3)", "3 +Failed"),
        ("actions: [<refuse>], repeat: Times(0)", "1 +Done"),
        ("actions: [<refuse>], repeat: Forever", ""),
    ] {
        assert_eq!(until(&mut Rig::started(&machine(fields)), 5), expected, "{fields}");
    }
}

#[test]
fn a_state_stays_failed_until_it_is_entered_again() {
    let mut rig = Rig::in_state(
        r#"actions: [(when: [<is b>], step: Pause)], transitions: [(to: "A", check: OnStateFailed, when: [<is b>])]"#,
    );
    assert_eq!(rig.verdicts()[0].1, Verdict::NotFailed);
    assert_eq!(rig.until_also_reloaded(3), "");
    assert_eq!(rig.set("b", true).until_also_reloaded(6), "4 -A, 4 +A");
}

#[test]
fn first_that_works_and_all_must_work_stop_at_the_action_that_decides() {
    for (order, actions, expected) in [
        ("FirstThatWorks", "<refuse>, <log a>, <log b>".into(), "1 a, 1 +Done"),
        ("FirstThatWorks", format!("{LATE_REFUSAL}, <wait 0.1>, <log b>"), "3 +Done"),
        ("FirstThatWorks", format!("<refuse>, {LATE_REFUSAL}"), "2 +Failed"),
        ("AllMustWork", "<log a>, <wait 0.2>, <log b>".into(), "1 a, 2 b, 2 +Done"),
        ("AllMustWork", format!("<log a>, {LATE_REFUSAL}, <log b>"), "1 a, 2 +Failed"),
        ("Best", "<refuse>".into(), "1 +Failed"),
        ("Best", String::new(), "1 +Done"),
    ] {
        assert_eq!(until(&mut tree(&group("", order, &actions)), 5), expected, "{order} {actions}");
    }
}

#[test]
fn a_kept_gate_stops_its_actions_as_soon_as_it_fails() {
    let action = group("when: [<not a>], keeps_gate: true,", "InOrder", "<work 0.5>, <log end>");
    assert_eq!(until(&mut tree(&action), 6), "1 work Running, 5 end, 5 +Done");
    assert_eq!(until(tree(&action).set("a", true), 6), "1 +Failed");

    let mut rig = tree(&action);
    rig.tick();
    assert_eq!(until(rig.set("a", true), 6), "2 +Failed");
    assert_eq!(rig.world.calls, ["work 0 0.1", "stop 0"]);
}

#[test]
fn a_time_limit_refuses_only_what_takes_longer() {
    for (wait, expected) in
        [(0.2, "2 end, 2 +Done"), (0.3, "3 end, 3 +Done"), (0.31, "3 +Failed"), (9.0, "3 +Failed")]
    {
        let actions = format!("<wait {wait:?}>, <log end>");
        let action = group("time_limit: Some(Float(0.3)),", "InOrder", &actions);
        assert_eq!(until(&mut tree(&action), 5), expected, "{wait}");
    }
}

#[test]
fn an_effect_gets_no_time_beyond_its_limit_and_an_instant_action_takes_none() {
    let mut rig = tree(&group("time_limit: Some(Float(0.25)),", "InOrder", "<work 9.0>"));
    assert_eq!(until(&mut rig, 5), "1 work Running, 3 +Failed");
    assert_eq!(rig.world.calls, ["work 0 0.1", "work 0 0.1", "work 0 0.05", "stop 0"]);

    let instant = group("time_limit: Some(Float(0.01)),", "InOrder", "<log a>");
    assert_eq!(until(&mut tree(&format!("{instant}, <wait 0.2>")), 5), "1 a, 2 +Done");
}

#[test]
fn repeat_makes_its_laps_until_one_is_refused() {
    let lap = "<wait 0.2>, <log lap>";
    for (laps, actions, expected) in [
        ("Times(Int(2))", lap, "2 lap, 4 lap, 4 +Done"),
        ("Times(Int(2))", "<log lap>", "1 lap, 1 lap, 1 +Done"),
        ("Times(Int(0))", lap, "1 +Done"),
        ("Times(Int(-1))", lap, "1 +Done"),
        ("Times(Int(2))", LATE_REFUSAL, "2 +Failed"),
        ("Forever", lap, "2 lap, 4 lap"),
        ("Forever", "<log lap>", "1 lap, 2 lap, 3 lap, 4 lap"),
        ("Forever", LATE_REFUSAL, "2 +Failed"),
    ] {
        let action = group(&format!("repeat: Some({laps}),"), "AllMustWork", actions);
        assert_eq!(until(&mut tree(&action), 4), expected, "{laps} {actions}");
    }
}

#[test]
fn more_laps_than_the_budget_allows_are_refused() {
    let mut rig = tree(r#"(title: "spin", repeat: Some(Times(Int(2147483647))), step: If(Variable("a"), Log(Text("LONG")), Steps([])))"#.replace("LONG", &"x".repeat(6400)).as_str());
    assert_eq!(rig.tick(), "1 !spin, 1 -A, 1 +Failed");
}

/// The seconds at which the state is left, less what the next state was handed, and the laps.
fn timed(actions: &str, rate: u32) -> (f64, usize) {
    let (mut rig, mut laps) = (tree(actions), 0);
    rig.step = Duration::from_secs(1) / rate;
    let mut ticks = 0;
    while rig.state() == "A" {
        (ticks, laps) = (ticks + 1, laps + rig.tick().matches("lap").count());
    }
    let handed = rig.program.active_states(&rig.instance).map(|it| it.time).sum::<Duration>();
    ((rig.step * ticks - handed).as_secs_f64(), laps)
}

#[test]
fn limits_and_laps_end_at_the_same_moment_at_any_frame_rate() {
    let lap = "<wait 0.17>, <log lap>";
    let limited = group("time_limit: Some(Float(1.0)), repeat: Some(Forever),", "InOrder", lap);
    let counted = group("repeat: Some(Times(Int(7))),", "InOrder", lap);
    let in_time = group("time_limit: Some(Float(0.18)),", "InOrder", lap);
    let late = group("time_limit: Some(Float(0.16)),", "InOrder", lap);
    for (actions, seconds, laps) in [
        (limited.clone(), 1.0, 5),
        (counted.clone(), 1.19, 7),
        (format!("<wait 0.25>, {limited}, {counted}"), 2.44, 12),
        (group("repeat: Some(Times(Int(5))),", "InOrder", &format!("{in_time}, {late}")), 1.65, 5),
    ] {
        for rate in [7, 10, 30, 60, 144] {
            let found = timed(&actions, rate);
            assert!(
                (found.0 - seconds).abs() < 1e-5 && found.1 == laps,
                "{actions} {rate} {found:?}"
            );
        }
    }
}

#[test]
fn a_first_lap_that_a_head_start_ends_at_once_hands_its_time_on() {
    // The state is entered 0.08 s ago, so its laps end at 0.17, 0.32, 0.47 and 0.62 s.
    let laps = group("repeat: Some(Forever),", "InOrder", "<wait 0.15>, <log lap>");
    let mut rig = Rig::started(&format!(
        r#"states: [(name: "A", transitions: [(to: "B", when: [<after 0.02>])]), (name: "B", actions: [{laps}])]"#
    ));
    rig.tick();
    assert_eq!(rig.until_also_reloaded(8), "2 lap, 4 lap, 5 lap, 7 lap, 8 lap");
}

#[test]
fn a_reload_keeps_laps_and_time_and_reads_a_constant_limit_anew() {
    let action = |settings| group(settings, "InOrder", "<wait 0.2>, <log lap>");
    for (settings, expected) in [
        ("time_limit: Some(Float(9.0)), repeat: Some(Times(Int(3))),", "4 lap, 6 lap, 6 +Done"),
        ("time_limit: Some(Float(0.5)), repeat: Some(Times(Int(3))),", "4 lap, 5 +Failed"),
        ("", "5 lap, 5 +Done"),
    ] {
        let mut rig = tree(&action("time_limit: Some(Float(9.0)), repeat: Some(Times(Int(3))),"));
        rig.until(3);
        let edited = machine(&format!("actions: [{}]", action(settings)));
        rig.swap(&export("", &format!(r#"initial: "A", {edited}"#)), |_| None);
        assert_eq!(until(&mut rig, 9), expected, "{settings}");
    }
}

fn option(name: &str, score: &str, fields: &str) -> String {
    let settings = format!(r#"title: "{name}", weight: Some({score}), {fields}"#);
    group(&settings, "InOrder", &format!("<log {name}>, <work 0.9>")) + ","
}

#[test]
fn best_choice_keeps_the_running_option_unless_another_beats_it_by_the_margin() {
    let options = option("rest", "Float(1.0)", "") + &option("run", r#"Variable("x")"#, "");
    let mut rig = tree(&group("margin: Some(Float(0.5)),", "Best", &options));
    assert_eq!(until(rig.set("x", 1.0), 1), "1 rest, 1 work Running");
    assert_eq!(until(rig.set("x", 1.5), 2), "");
    assert_eq!(until(rig.set("x", 1.6), 3), "3 run, 3 work Running");
    let running = rig.program.running_actions(&rig.instance);
    let running: Vec<_> = running.iter().map(|it| &it.action[..]).collect();
    assert_eq!(running, [&[0][..], &[0, 1], &[0, 1, 1]]);
    assert_eq!(until(rig.set("x", 0.5), 4), "");
    assert_eq!(rig.set("x", f32::NAN).until(13), "5 rest, 5 work Running, 13 -A, 13 +Done");
    assert_eq!(rig.world.working, 0);
}

#[test]
fn best_choice_passes_over_options_that_may_not_start_and_takes_a_negative_score() {
    let gated = option("gated", "Float(5.0)", "when: [<is a>],");
    let options = gated + &option("low", "Float(-2.0)", "") + &option("poor", "Float(-1.0)", "");
    let mut rig = tree(&group("", "Best", &options));
    assert_eq!(until(&mut rig, 2), "1 poor, 1 work Running");
    assert_eq!(until(rig.set("a", true), 3), "3 gated, 3 work Running");
    assert_eq!(until(rig.set("a", false), 4), "");
}

#[test]
fn best_choice_goes_on_with_its_option_after_a_reload_or_chooses_anew_if_that_is_gone() {
    let [rest, run] =
        [("rest", "Float(2.0)"), ("run", "Float(1.0)")].map(|it| option(it.0, it.1, ""));
    for (options, expected) in
        [(format!("{rest} {run}"), ""), (run.clone(), "3 run, 3 work Running")]
    {
        let mut rig = tree(&group("", "Best", &format!("{run} {rest}")));
        rig.until(2);
        let edited = machine(&format!("actions: [{}]", group("", "Best", &options)));
        rig.swap(&export("", &format!(r#"initial: "A", {edited}"#)), |_| None);
        assert_eq!((until(&mut rig, 4).as_str(), rig.world.working), (expected, 1));
    }
}
