//! Going back in a run, pausing it, and recording it.

use std::sync::Arc;

use gatewright_catalog::Literal;
use gatewright_model::scenario::{EventKind, HitStep, Method, Scenario, Step};
use gatewright_model::{Asset, ListRef, ListSlot, Referent, Scene, Sort};
use gatewright_runtime::Vector;
use gatewright_sim::timeline::{
    Breakpoints, KEYFRAME_SPACING, NEAR_SPACING, Probe, Recording, Timeline,
};
use gatewright_sim::{Play, Report, run_scenario};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::{Game, Parts, only, rename};

const GUARD: &str = include_str!("../../../../projects/stealth-guard.ron");
const TRAP: &str = include_str!("../../../../projects/trap-room.ron");

/// Goes to Busy on the signal Go, and back once Other has been far for half a second.
const MAIN: &str = r#"initial: "Idle", states: {
    "Idle": (transitions: [(to: "Busy", when: (rows: [(kind: "signal", with: {"name": "Go"})]))]),
    "Busy": (
        actions: [(kind: "move_to", with: {"check": "Point", "speed": 0.1, "to": (9, 0, 9)})],
        transitions: [(to: "Idle", when: (rows: [
            (kind: "list", with: {"list": "Near"}, invert: true, held_for: 0.5),
        ]))],
    ),
}"#;

struct Run {
    game: Game,
    timeline: Timeline,
}

impl Run {
    /// After tick 0.
    fn of(game: Game) -> Self {
        let mut run = Self { game, timeline: Timeline::new(None) };
        run.play(1);
        run
    }

    fn play(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.timeline.step(&mut self.game.play));
        self
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Play) -> T) -> &mut Self {
        self.timeline.change(&mut self.game.play, change);
        self
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut Scene) -> T) -> &mut Self {
        let mut scene = self.game.play.scene().clone();
        edit(Arc::make_mut(&mut scene));
        self.change(|play| play.set_scene(scene))
    }

    fn seek(&mut self, tick: u32) -> &mut Self {
        self.game.play = self.timeline.seek(tick).expect("it has started");
        self
    }

    fn bars(&self) -> Vec<(u32, &str)> {
        let lanes = self.timeline.lanes();
        let mut all = (0..).map_while(|index| lanes.get(index));
        let (.., lane) = all
            .find(|it| matches!(it.1, Asset::Runnable(Sort::Machine, _)))
            .expect("a machine's lane");
        lane.bars.iter().map(|bar| (bar.tick, lanes.text(bar.text))).collect()
    }

    /// With everything expected.
    fn record(&self) -> Recording {
        let mut recording = self.timeline.record(&self.game.play).expect("it is short");
        recording.advance(u32::MAX);
        recording.candidates.iter_mut().for_each(|it| it.is_chosen = true);
        recording
    }

    fn test(&self, scenario: Scenario) -> Report {
        let Game { project, catalog, compiled, .. } = &self.game;
        let mut project = project.clone();
        let name = Arc::make_mut(&mut project).scenarios.add("Recorded", Arc::new(scenario));
        run_scenario(&compiled.play_export(), &project, catalog, &name).expect("it plays")
    }

    fn act(&mut self, act: &Act) {
        let tick = self.game.play.tick().unwrap_or(0);
        match *act {
            Act::Play(ticks) => self.play(ticks),
            Act::Move(name, x) => self.edit(|it| it.move_object(name, at(x))),
            Act::Turn(yaw) => self.edit(|it| it.turn_object("Hero", Vector::UP * yaw)),
            Act::Health(value) => self.edit(|scene| {
                let stats = scene.objects["Hero"].components["Stats"].entry("stats", "Health");
                stats.insert("value".to_owned(), Literal::Float(value))
            }),
            Act::Remove => self.edit(|it| it.remove_object("Post")),
            Act::Count(count) => self.change(|it| it.set_variable("Count", &Literal::Int(count))),
            Act::Signal => self.change(|it| it.send("Go", None, None, None)),
            Act::Back(ticks) => self.seek(tick.saturating_sub(ticks)).play(1),
        };
    }
}

fn at(x: f32) -> Vector {
    Vector { x, y: 0.0, z: 1.0 }
}

#[derive(Clone, Debug)]
enum Act {
    Play(u32),
    Move(&'static str, f32),
    Turn(f32),
    Health(f32),
    Remove,
    Count(i32),
    Signal,
    Back(u32),
}

fn acts() -> impl Strategy<Value = Vec<Act>> {
    let act = prop_oneof![
        4 => (1..KEYFRAME_SPACING / 2).prop_map(Act::Play),
        3 => (prop::sample::select(&["Hero", "Sword", "Other"][..]), -9.0..9f32)
            .prop_map(|(name, x)| Act::Move(name, x)),
        1 => (0.0..360f32).prop_map(Act::Turn),
        1 => (0.0..100f32).prop_map(Act::Health),
        1 => Just(Act::Remove),
        1 => (0..9).prop_map(Act::Count),
        2 => Just(Act::Signal),
        1 => (0..90u32).prop_map(Act::Back),
    ];
    prop::collection::vec(act, 10..30)
}

fn looks(play: &Play) -> String {
    let watch = play.watch("Hero", "Main").expect("Hero stays");
    format!("{:?}", (play.scene(), play.variable("Count"), watch.active(), watch.verdicts()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn seeking_to_a_tick_equals_having_played_to_it(acts in acts()) {
        let mut run = Run::of(Game::of_machine(MAIN));
        let mut seen = vec![looks(&run.game.play)];
        for act in &acts {
            let (act, times) = if let Act::Play(ticks) = act { (&Act::Play(1), *ticks) } else { (act, 1) };
            for _ in 0..times {
                run.act(act);
                seen.truncate(run.game.play.tick().unwrap() as usize);
                seen.push(looks(&run.game.play));
            }
        }
        prop_assert_eq!(run.timeline.end() as usize, seen.len() - 1);
        let by_hand: Vec<_> = run.timeline.inputs().iter().map(|(tick, _)| *tick).collect();
        for tick in (0..=run.timeline.end()).rev().step_by(17).chain(by_hand) {
            prop_assert_eq!(&looks(&run.seek(tick).game.play), &seen[tick as usize]);
        }
    }

    #[test]
    fn a_recording_repeats_the_run_and_passes(acts in acts()) {
        let mut run = Run::of(Game::of_machine(MAIN));
        acts.iter().for_each(|act| run.act(act));
        let recording = run.play(1).record();
        prop_assert_eq!(recording.difference(), None);
        prop_assert_eq!(run.test(recording.scenario()).failures, []);
    }
}

#[test]
fn the_future_stays_while_looking_and_goes_on_resuming() {
    let mut run = Run::of(Game::of_machine(MAIN));
    run.play(4).change(|it| it.send("Go", None, None, None)).play(6).seek(2);
    assert_eq!((run.timeline.end(), run.bars()), (10, vec![(0, "Idle"), (5, "Busy")]));
    run.play(5);
    assert_eq!((run.timeline.end(), run.bars()), (7, vec![(0, "Idle")]));
    assert_eq!(run.timeline.inputs(), []);
}

#[test]
fn a_drag_in_a_paused_run_is_one_step_and_a_late_plot_shows_it() {
    let mut run = Run::of(Game::of_machine(MAIN));
    run.play(300);
    for x in [1.0, 2.0, 4.0] {
        run.edit(|it| it.move_object("Other", Vector { z: 0.0, ..at(x) }));
    }
    assert!(matches!(run.timeline.inputs(), [(300, Step::Move(..))]));
    run.timeline.plot(&[Probe::Distance("Hero".into(), "Other".into())]);
    while run.play(1).timeline.fill_plots() {}
    let values = run.timeline.plots()[0].values();
    assert_eq!((values[299], values[300]), (3.0, 4.0));
    assert_eq!(values.len() as u32, run.timeline.end() + 1);
}

#[test]
fn a_call_by_hand_is_recorded() {
    let assets = r#"watchers: {"Bell": ()},"#;
    let parts =
        Parts { main: &only(""), assets, hero: r#"watchers: ["Bell"],"#, ..Parts::default() };
    let (mut run, bell) = (Run::of(parts.game()), Asset::runnable(Sort::Watcher, "Bell"));
    run.play(3).change(|it| it.call("Hero", &bell, Method::InvokeThen, 0, None, None)).play(2);
    let recording = run.record();
    assert_eq!(recording.difference(), None);
    assert!(recording.scenario().steps.iter().any(|it| matches!(it, (4, Step::Call { .. }))));
}

#[test]
fn a_lane_follows_the_rename_of_its_asset_and_of_its_object() {
    let mut run = Run::of(Game::of_machine(MAIN));
    let count = run.play(3).timeline.lanes().count();
    run.game.edit(rename(Referent::Runnable(Sort::Machine), "Main", "Brain"));
    run.game.edit(rename(Referent::Object, "Hero", "Knight"));
    run.change(|it| it.send("Go", None, None, None)).play(1);
    let lanes = run.timeline.lanes();
    let (object, asset, _) = lanes.get(0).unwrap();
    assert_eq!((lanes.count(), object, asset.name()), (count, "Knight", "Brain"));
    assert_eq!(run.bars(), [(0, "Idle"), (4, "Busy")]);
}

#[test]
fn what_no_step_can_say_is_told() {
    let mut run = Run::of(Game::of_machine(MAIN));
    let recording = run.play(3).edit(|it| it.add_object("Crate")).play(2).record();
    assert!(matches!(recording.difference(), Some((5, causes)) if causes.len() == 1));
    assert_eq!(run.test(recording.scenario()).failures, []);
}

#[test]
fn a_scenario_goes_on_from_an_earlier_tick_and_records_again() {
    for text in [GUARD, TRAP] {
        let mut run = Run::of(Game::of_text(text));
        let Game { project, catalog, compiled, .. } = Game::of_text(text);
        for (name, scenario) in project.scenarios.iter() {
            let export = compiled.play_export();
            let (_, play) =
                gatewright_sim::start_scenario(&export, &project, &catalog, name).unwrap();
            (run.game.play, run.timeline) = (play, Timeline::new(Some(scenario.clone())));
            let half = scenario.ticks / 2;
            run.play(scenario.ticks + 1).seek(half).play(scenario.ticks - half);
            assert_eq!(run.timeline.failures(), [], "{name}");
            let recording = run.record();
            assert_eq!(recording.difference(), None, "{name}");
            assert_eq!(run.test(recording.scenario()).failures, [], "{name}");
        }
    }
}

fn first_halt(run: &mut Run, breakpoints: &mut Breakpoints) -> Option<(u32, String)> {
    (0..50).find_map(|_| {
        let (events, _) = run.timeline.step(&mut run.game.play);
        run.game.play.tick().zip(breakpoints.check(&run.game.play, &events))
    })
}

#[test]
fn breakpoints_tell_of_transitions_states_and_rows() {
    let (mut run, mut breakpoints) = (Run::of(Game::of_machine(MAIN)), Breakpoints::default());
    let project = run.game.project.clone();
    let idle = project.machines["Main"].state("Idle").unwrap();
    breakpoints.switch_part(idle.transitions[0].id());
    breakpoints.switch_part(idle.id());
    let near = project.lists["Near"].rows[0].id;
    breakpoints.switch_row(&ListRef::from("Near"), near, Some("Hero".into()));
    breakpoints.start_from(&run.game.play);

    run.change(|it| it.send("Go", None, None, None));
    assert_eq!(first_halt(&mut run, &mut breakpoints), Some((1, "Hero takes Idle -> Busy".into())));
    run.edit(|it| it.move_object("Other", at(-9.0)));
    let (tick, cause) = first_halt(&mut run, &mut breakpoints).unwrap();
    assert!(tick == 2 && cause.ends_with("turns false for Hero"), "{tick} {cause}");
    assert_eq!(first_halt(&mut run, &mut breakpoints), Some((7, "Hero enters Idle".into())));
}

#[test]
fn a_breakpoint_tells_of_a_trigger() {
    let mut run = Run::of(Game::of_sequence(r#"triggers: {"First": ()}"#));
    let mut breakpoints = Breakpoints::default();
    breakpoints.switch_part(run.game.project.sequences["Show"].triggers["First"].id());
    let halt = first_halt(&mut run, &mut breakpoints);
    assert_eq!(halt, Some((1, "First starts in Show of Other".into())));
}

#[test]
fn a_breakpoint_on_a_held_row_pauses_on_the_tick_that_it_fires() {
    let (mut run, mut breakpoints) = (Run::of(Game::of_machine(MAIN)), Breakpoints::default());
    run.change(|it| it.send("Go", None, None, None)).play(1);
    let project = run.game.project.clone();
    let back = &project.machines["Main"].state("Busy").unwrap().transitions[0];
    let list = ListRef::inner(&Asset::runnable(Sort::Machine, "Main"), back.id(), ListSlot::When);
    breakpoints.switch_row(&list, back.when.rows[0].id, None);
    breakpoints.start_from(&run.edit(|it| it.move_object("Other", at(-9.0))).game.play);
    let (tick, cause) = first_halt(&mut run, &mut breakpoints).unwrap();
    assert!(tick == 7 && cause.ends_with("turns true for Hero"), "{tick} {cause}");
}

#[test]
fn a_recording_expects_the_errors_of_its_run() {
    let spawns = r#"(kind: "spawn", with: {"template": "Imp"}),"#.repeat(1001);
    let mut run = Run::of(Game::of_text(&format!(
        r#"Project(version: 1, templates: {{"Imp": ()}},
        machines: {{"M": (initial: "A", states: {{"A": (actions: [{spawns}])}})}},
        scenes: {{"Y": (objects: {{"G": (machines: ["M"])}})}})"#
    )));
    let mut scenario = run.play(2).record().scenario();
    assert_eq!(run.test(scenario.clone()).failures, []);
    scenario.steps.retain(|(_, step)| !matches!(step.event(), Some((_, EventKind::Error, _))));
    let failures = run.test(scenario).failures;
    assert_eq!(
        Vec::from_iter(failures.iter().map(|it| (it.step, &*it.expected))),
        [(None, "no error")]
    );
}

#[test]
fn a_hit_by_hand_is_recorded() {
    let mut run = Run::of(Game::of_text(include_str!("../../../../projects/shield-parry.ron")));
    let hit = HitStep { part: "Knight".into(), attacker: "Bandit".into(), ..HitStep::default() };
    let recording = run.play(3).change(|it| it.hit(&hit)).play(2).record();
    let steps = recording.scenario().steps;
    assert!(steps.contains(&(4, Step::Hit(hit))));
    // A fifth of a second is two ticks.
    let is_around_4 = |it: &_| matches!(it, (2, Step::ExpectEventBy(6, _, EventKind::Damaged, _)));
    assert!(steps.iter().any(is_around_4));
    assert_eq!(recording.difference(), None);
    assert_eq!(run.test(recording.scenario()).failures, []);
}

/// A hit makes the wolf cry out, and flinch for half a second.
const WOLF: &str = r#"Project(version: 1, packs: ["creatures"],
    machines: {"Mood": (initial: "Calm", states: {
        "Calm": (transitions: [(to: "Hurt", when: (rows: [(kind: "signal", with: {"name": "Ouch"})]))]),
        "Hurt": (transitions: [(to: "Calm", when: (rows: [
            (kind: "animal_mode", with: {"check": "Playing Mode", "mode": "Damage"}, invert: true),
        ]))]),
    })},
    damageables: {"Body": (default: (damage_reaction: [
        (kind: "signal_to", with: {"name": "Ouch", "audience": "One object", "object": "Wolf"}),
        (kind: "play_mode", with: {"mode": "Damage", "status": "Play for x sec", "time": 0.5}),
    ]))},
    reactions: {
        "Howl": (actions: [(kind: "log", with: {"text": "Awoo"}, description: "Howl")]),
        "Whine": (actions: [(kind: "log", with: {"text": "Mew"})]),
    },
    scenes: {"Yard": (objects: {"Wolf": (machines: ["Mood"], damageables: ["Body"], components: {
        "Animal": (tables: {"modes": {"Damage": {}}}), "Stats": (tables: {"stats": {"Health": {}}}),
    })})},
)"#;

fn hit_on_wolf(reaction: &str) -> HitStep {
    HitStep { part: "Wolf".into(), reaction: reaction.into(), ..HitStep::default() }
}

#[test]
fn the_signals_and_timers_of_a_hit_by_hand_are_those_of_its_test() {
    let mut run = Run::of(Game::of_text(WOLF).without_errors());
    run.play(3).change(|it| it.hit(&hit_on_wolf(""))).play(10);
    // It is an input of tick 4, so its signal is heard on 5, and half a second is over on 9.
    assert_eq!(run.bars(), [(0, "Calm"), (5, "Hurt"), (9, "Calm")]);
    assert_eq!(run.record().difference(), None);
    assert_eq!(run.seek(3).play(10).bars(), [(0, "Calm"), (5, "Hurt"), (9, "Calm")]);
}

#[test]
fn a_breakpoint_on_an_action_pauses_when_it_starts_and_not_while_it_lasts() {
    let (mut run, mut breakpoints) = (Run::of(Game::of_machine(MAIN)), Breakpoints::default());
    let project = run.game.project.clone();
    let busy = project.machines["Main"].state("Busy").unwrap();
    let list =
        ListRef::inner(&Asset::runnable(Sort::Machine, "Main"), busy.id(), ListSlot::Actions);
    breakpoints.switch_row(&list, busy.actions.rows[0].id, None);
    run.play(2).change(|it| it.send("Go", None, None, None));
    let (tick, cause) = first_halt(&mut run, &mut breakpoints).unwrap();
    // Busy is entered on tick 3, and has its first turn on 4.
    assert!(tick == 4 && cause.starts_with("Hero starts"), "{tick} {cause}");
    assert_eq!(first_halt(&mut run, &mut breakpoints), None);
}

#[test]
fn a_breakpoint_in_a_reaction_pauses_for_that_reaction_alone() {
    let (mut run, mut breakpoints) = (Run::of(Game::of_text(WOLF)), Breakpoints::default());
    let howl = run.game.project.reactions["Howl"].clone();
    let list = ListRef::inner(&Asset::Reaction("Howl".into()), howl.id(), ListSlot::Reaction);
    breakpoints.switch_row(&list, howl.actions.rows[0].id, None);
    run.change(|it| it.hit(&hit_on_wolf("Whine")));
    assert_eq!(first_halt(&mut run, &mut breakpoints), None);
    run.change(|it| it.hit(&hit_on_wolf("Howl")));
    assert_eq!(first_halt(&mut run, &mut breakpoints), Some((51, "Wolf starts \"Howl\"".into())));
}

#[test]
fn a_drag_plays_a_short_stretch_at_a_time_and_never_the_same_one_twice() {
    let mut run = Run::of(Game::of_machine(MAIN));
    // Far enough for only the keyframes to be left of the start.
    run.play(20 * KEYFRAME_SPACING);
    let mut approach = |tick| run.timeline.approach(tick).and_then(|it| it.tick());
    let goal = 2 * NEAR_SPACING + 5;
    let way = [(); 3].map(|()| approach(goal));
    assert_eq!(way, [NEAR_SPACING, 2 * NEAR_SPACING, goal].map(Some));
    assert_eq!(approach(NEAR_SPACING + 1), Some(NEAR_SPACING + 1));
}
