//! Machines inside others: against their pasted copies, edited while they play, and in the Timeline.

use std::sync::Arc;

use fastrand::Rng;
use gatewright_catalog::Literal;
use gatewright_model::scenario::Step;
use gatewright_model::{Asset, ListRef, ListSlot, Sort};
use gatewright_sim::timeline::{Breakpoints, Probe, Timeline};
use gatewright_sim::{EventKind, run_scenario};

use crate::game::{Game, Parts, steps};
use crate::logic::game;

/// The fields of a random machine, whose paths start with `@` and whose parameter is `$`.
fn random_inside(rng: &mut Rng) -> String {
    const PATHS: [&str; 5] = ["A", "B", "B/C", "B/D", "E"];
    const ROWS: [&str; 4] = [
        r#"(kind: "after", with: {"seconds": $})"#,
        r#"(kind: "signal", with: {"name": "Go"})"#,
        r#"(kind: "bool", with: {"a": (var: "Flag")}, held_for: $)"#,
        r#"(kind: "formula", with: {"test": "Count % 3 == 1"})"#,
    ];
    let inside = if rng.bool() { "parallel: true" } else { r#"initial: "C", history: true"# };
    let [a, b, c, d] = [(); 4].map(|()| {
        let transition = |_| {
            let check = ["Continuous", "Continuous", "OnStateFinished"][rng.usize(..3)];
            format!(
                r#"(to: "@{}", check: {check}, when: (rows: [{}])),"#,
                PATHS[rng.usize(..5)],
                ROWS[rng.usize(..4)]
            )
        };
        let actions =
            r#"(kind: "wait", with: {"seconds": $}), (kind: "add", with: {"variable": "Count"})"#;
        format!(
            "actions: [{actions}], transitions: [{}]",
            (0..2).map(transition).collect::<String>()
        )
    });
    format!(
        r#"initial: "A", states: {{"A": ({a}), "B": ({b}, {inside}, states: {{"C": ({c}), "D": ({d})}}), "E": (is_final: true)}}"#
    )
}

#[test]
fn a_used_machine_plays_as_its_pasted_copy_does() {
    let mut entered = 0;
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let inside = random_inside(rng);
        let inputs = ["", "", r#"Signal("Go")"#, r#"Set("Flag", true)"#, r#"Set("Flag", false)"#];
        let inputs = Vec::from_iter((0..40).map(|_| inputs[rng.usize(..inputs.len())]));
        let used = inside.replace('@', "").replace('$', r#"(param: "Time")"#);
        let machines = &format!(r#""Used": (parameters: {{"Time": 9.0}}, {used})"#);
        let story = |inside: &str| {
            let main = &format!(
                r#"initial: "Use", states: {{"Use": ({inside}, transitions: [(to: "Use", check: OnStateFinished)])}}"#
            );
            let mut game = Parts { main, machines, ..Parts::default() }.game().without_errors();
            inputs.iter().zip(0..).for_each(|(input, tick)| _ = game.at(tick, input));
            (game.seen(EventKind::Enter), game.seen(EventKind::Transition), game.variable("Count"))
        };
        let pasted = story(&inside.replace('@', "Use/").replace('$', "0.25"));
        assert_eq!(story(r#"uses: "Used", with: {"Time": 0.25}"#), pasted, "seed {seed}");
        entered += pasted.0.len();
    }
    assert!(entered > 400, "{entered}");
}

#[test]
fn an_edit_of_a_used_machine_reaches_each_running_use() {
    let mut game = game("uses");
    game.at(1, r#"Move("Player", (0, 0, 3.5))"#).edit(|project, _| {
        project.machine_mut("Melee").unwrap().parameters["Reach"].value = 9.0.into();
    });
    let innermost = |game: &Game| game.play.watch("Ogre", "Giant").unwrap().innermost();
    assert_eq!(innermost(&game), ["Left/Strike", "Right/Approach"]);
    assert_eq!(innermost(game.until(2)), ["Left/Strike", "Right/Strike"]);
    assert_eq!(
        [game.state("Sir", "Knight"), game.state("Squire", "Melee")],
        ["Fight/Approach", "Approach"]
    );
}

#[test]
fn a_used_machine_is_watched_and_sent_to_a_state_by_its_own_paths() {
    let (mut game, melee) = (game("uses"), Asset::runnable(Sort::Machine, "Melee"));
    assert_eq!(game.until(1).play.runners_of(&melee), ["Sir", "Ogre", "Squire"]);
    game.play.go_to("Sir", "Melee", "Stunned");
    let watch = game.play.watch_asset("Sir", &melee).unwrap();
    assert_eq!(
        (watch.user(), watch.innermost()),
        (Some(("Knight", "Fight")), vec!["Stunned".to_owned()])
    );
}

#[test]
fn breakpoints_in_a_used_machine_pause_for_its_uses() {
    let first_halt = |set: &dyn Fn(&mut Breakpoints, &gatewright_model::machine::Machine),
                      input| {
        let (mut game, mut breakpoints) = (game("uses"), Breakpoints::default());
        set(&mut breakpoints, &game.project.machines["Melee"]);
        breakpoints.start_from(&game.until(0).play);
        (0..5).find_map(|_| {
            let events = game.play.step(&steps(input));
            breakpoints.check(&game.play, &events)
        })
    };
    let (near, melee) = (r#"Move("Player", (0, 0, 2.5))"#, Asset::runnable(Sort::Machine, "Melee"));
    let entering = first_halt(&|all, it| all.switch_part(it.top.states["Strike"].id()), near);
    assert_eq!(entering.unwrap(), "Sir enters Fight/Strike");
    let from_any =
        first_halt(&|all, it| all.switch_part(it.top.transitions[0].id()), r#"Signal("Stun")"#);
    assert_eq!(from_any.unwrap(), "Sir takes Any State -> Fight/Stunned");
    let action = first_halt(
        &|all, it| {
            let strike = &it.top.states["Strike"];
            all.switch_row(
                &ListRef::inner(&melee, strike.id(), ListSlot::Actions),
                strike.actions.rows[0].id,
                None,
            );
        },
        near,
    );
    assert!(action.unwrap().starts_with("Sir starts"));
    let row = first_halt(
        &|all, it| {
            let way = &it.top.states["Approach"].transitions[0];
            all.switch_row(
                &ListRef::inner(&melee, way.id(), ListSlot::When),
                way.when.rows[0].id,
                None,
            );
        },
        near,
    );
    assert!(row.unwrap().ends_with("turns true for Sir"));
}

#[test]
fn the_timeline_shows_plots_and_records_what_is_done_by_hand() {
    let (mut game, mut timeline) = (game("uses"), Timeline::new(None));
    let play = &mut game.play;
    (0..3).for_each(|_| _ = timeline.step(play));
    for arm in [3.0, 6.0] {
        timeline
            .change(play, |it| it.set_variable_for("Ogre", "Arm", &Literal::Float(arm)))
            .unwrap();
    }
    timeline.step(play);
    timeline.change(play, |it| it.go_to("Sir", "Knight", "Rest"));
    timeline.step(play);
    assert!(matches!(timeline.inputs(), [(_, Step::SetFor(..)), (_, Step::GoTo(..))]));

    let lanes = timeline.lanes();
    let (.., lane) = (0..).map_while(|it| lanes.get(it)).find(|it| it.0 == "Ogre").unwrap();
    let bars = Vec::from_iter(lane.bars.iter().map(|it| (it.tick, lanes.text(it.text))));
    assert_eq!(bars, [(0, "Left/Approach, Right/Approach"), (3, "Left/Strike, Right/Approach")]);

    let arm = Probe::VariableOf("Ogre".into(), "Arm".into());
    assert!(Probe::all(play).contains(&arm));
    timeline.plot(&[arm]);
    while timeline.fill_plots() {}
    assert_eq!(timeline.plots()[0].values(), [2.0, 2.0, 6.0, 6.0, 6.0]);

    let mut recording = timeline.record(play).unwrap();
    recording.advance(u32::MAX);
    assert_eq!(recording.difference(), None);
    recording.candidates.iter_mut().for_each(|it| it.is_chosen = true);
    let name =
        Arc::make_mut(&mut game.project).scenarios.add("Recorded", recording.scenario().into());
    let report =
        run_scenario(&game.compiled.play_export(), &game.project, &game.catalog, &name).unwrap();
    assert_eq!((report.failures, report.checked > 0), (vec![], true));
    assert_eq!(timeline.seek(1).unwrap().variable_of("Ogre", "Arm"), Some(2.0.into()));
}
