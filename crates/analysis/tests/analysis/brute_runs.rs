//! Holds what is said of machines and sequences to what the runtime does with them.
//!
//! The variables may change between any two ticks, so the runs are searched: each situation that
//! turns up gets a tick in every world.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;
use std::time::Duration;

use fastrand::Rng;
use gatewright_compiler::{Code, Problem, compile};
use gatewright_model::Project;
use gatewright_model::scenario::Step;
use gatewright_runtime::export::Site;
use gatewright_runtime::{
    Actor, Event, Host, MachineInstance, Name, Object, Program, Signal, Signals, Stage, Value,
    Variables,
};

use crate::charts::random_chart;
use crate::support::*;

const TICK: Duration = Duration::from_millis(100);
const FLAT: [&str; 3] = ["P", "Q", "R"];
const NESTED: [&str; 5] = ["P", "Q", "R", "R/S", "R/T"];

struct Nothing;

impl Host for Nothing {
    type Property = ();
}

impl Actor for Nothing {
    type Effect = ();
}

pub fn random_list(rng: &mut Rng) -> String {
    let count = [0, 1, 1, 1, 2, 2, 2, 2][rng.usize(..8)];
    let row = |_| {
        let row = match rng.u8(..4) {
            0 => flag("A"),
            1 => flag("B"),
            2 => int("Less", rng.i32(1..=2)),
            _ => int("Equal", 1),
        };
        let row = if rng.bool() { not(row) } else { row };
        if rng.u8(..4) == 0 { or(row) } else { row }
    };
    list(&(0..count).map(row).collect::<Vec<_>>())
}

/// One time in so many, the text.
pub fn rarely(rng: &mut Rng, odds: u8, text: impl FnOnce(&mut Rng) -> String) -> String {
    if rng.u8(..odds) == 0 { text(rng) + "," } else { String::new() }
}

/// A plain machine is flat, and has only transitions that are tried on every tick.
fn random_machine(rng: &mut Rng, is_plain: bool) -> String {
    let odd = |rng: &mut Rng, text: &dyn Fn(&mut Rng) -> String| match is_plain {
        true => String::new(),
        false => rarely(rng, 6, text),
    };
    let transitions = |rng: &mut Rng, most: usize, is_any: bool| {
        let targets: &[&str] = if is_plain { &FLAT } else { &NESTED };
        let count = rng.usize(0..=most);
        let one = |_| {
            let check = odd(rng, &|_| "check: OnStateFinished".into());
            let reenter =
                if is_any { odd(rng, &|_| "reenter: true".into()) } else { String::new() };
            let to = targets[rng.usize(..targets.len())];
            format!(r#"(to: "{to}", {check} {reenter} when: {}),"#, random_list(rng))
        };
        (0..count).map(one).collect::<String>()
    };
    let state = |rng: &mut Rng| {
        let can_enter = odd(rng, &|rng| format!("can_enter: {}", random_list(rng)));
        let can_exit = odd(rng, &|rng| format!("can_exit: {}", random_list(rng)));
        format!("{can_enter} {can_exit} transitions: [{}],", transitions(rng, 3, false))
    };
    let [p, q, r, s, t] = [(); 5].map(|()| state(rng));
    let (is_final, any) = (odd(rng, &|_| "is_final: true".into()), transitions(rng, 1, true));
    let entry = |rng: &mut Rng, targets: [&str; 4]| {
        odd(rng, &|rng| {
            let one = |rng: &mut Rng| {
                format!(r#"(to: "{}", when: {})"#, targets[rng.usize(..4)], random_list(rng))
            };
            format!("entry: [{}, {}]", one(rng), one(rng))
        })
    };
    // With entry transitions, S is a junction.
    let s = entry(rng, ["P", "R", "R/T", "/Exit"]) + &s;
    let entry = entry(rng, ["R/T", "R/S", "Q", "/Exit"]);
    let inner = format!(r#"{entry} initial: "S", states: {{"S": ({s}), "T": ({t})}}"#);
    let inner = if is_plain { "" } else { &inner };
    let states = format!(r#"{{"P": ({p}), "Q": ({is_final} {q}), "R": ({r} {inner})}}"#);
    format!(r#"machines: {{"M": (initial: "P", any: [{any}], states: {states})}}"#)
}

/// In a quest, triggers may wait for only some of those before them, be optional, or end it.
fn random_sequence(rng: &mut Rng, is_quest: bool) -> Project {
    let trigger = |index: usize| {
        let after: String = (0..index).map(|it| rarely(rng, 2, |_| format!("\"T{it}\""))).collect();
        let [start, end] = [(); 2].map(|()| random_list(rng));
        let ending = r#"events: [(kind: "end_sequence", with: {"check": "Failed"})]"#;
        let awaits = ["awaits: Any", "awaits: AtLeast(2)"][rng.usize(..2)];
        let fields =
            [(2, awaits), (3, "optional: true"), (6, ending)].into_iter().filter(|_| is_quest);
        let fields: String =
            fields.map(|(odds, field)| rarely(rng, odds, |_| field.into())).collect();
        format!(r#""T{index}": ({fields} after: [{after}], start: {start}, end: {end}),"#)
    };
    let triggers: String = (0..4).map(trigger).collect();
    project(&format!(r#"sequences: {{"S": (triggers: {{{triggers}}})}}"#))
}

struct Rig {
    program: Program<(), ()>,
    worlds: Vec<Variables>,
    /// The signals that one tick may bring.
    volleys: &'static [&'static [&'static str]],
    /// How many situations are searched.
    most: usize,
}

/// All that happened in any run.
#[derive(Default)]
struct Seen {
    entered: HashSet<String>,
    fired: Vec<Site>,
    completed: BTreeSet<String>,
}

impl Seen {
    fn note(&mut self, event: Event) {
        match event {
            Event::Enter(path) => _ = self.entered.insert(path.to_owned()),
            Event::Fired(site) => self.fired.push(site.clone()),
            Event::Complete(name) => _ = self.completed.insert(name.to_owned()),
            _ => {}
        }
    }
}

impl Rig {
    fn of(project: &Project) -> Self {
        let export = compile(project, &catalog(project)).play_export();
        let program = Program::bind(&export, |_| Some(()), |_| None).expect("it loads");
        let ammo = program.object_variable("Ammo");
        let world = |number: i32| {
            let bits = number % 12;
            let values: [Value; 3] =
                [(bits & 1 > 0).into(), (bits & 2 > 0).into(), (bits >> 2).into()];
            let mut variables = program.variables();
            for (name, value) in ["A", "B", "N"].into_iter().zip(values) {
                variables.set(program.variable(name).expect("declared"), value).expect("it fits");
            }
            if let Some(ammo) = ammo {
                variables.set_for(Object(0), ammo, number / 12).expect("it fits");
            }
            variables
        };
        Self {
            worlds: (0..if ammo.is_some() { 24 } else { 12 }).map(world).collect(),
            program,
            volleys: &[&[]],
            most: usize::MAX,
        }
    }

    /// Ticks each situation in each world, and answers the situations.
    fn search<I: Clone, K: Debug>(
        &self,
        first: I,
        mut tick: impl FnMut(&mut I, &mut Stage<Nothing>),
        situation: impl Fn(&I) -> K,
    ) -> Vec<I> {
        let (mut all, mut known, mut next) = (vec![first], HashSet::new(), 0);
        while let Some(from) = all.get(next).filter(|_| next < self.most).cloned() {
            let inputs = self.worlds.iter().flat_map(|it| std::iter::repeat(it).zip(self.volleys));
            for (world, volley) in inputs {
                let (mut to, mut signals) = (from.clone(), Signals::default());
                // Each tick needs a number of its own, or what was used in the last still counts.
                (0..=next).for_each(|_| signals.advance());
                volley.iter().for_each(|name| signals.send_now(Signal::new(Name::new(name))));
                tick(&mut to, &mut Stage::new(&mut Nothing, &mut world.clone(), &mut signals));
                if known.insert(format!("{:?}", situation(&to))) {
                    all.push(to);
                }
            }
            next += 1;
        }
        all
    }

    /// What can happen in a machine, which may be sent to a state, and the situations that it gets into.
    fn run_machine(&self, name: &str, sent_to: Option<&str>) -> (Seen, Vec<MachineInstance>) {
        let (program, mut seen) = (&self.program, Seen::default());
        let first = program.instance(program.machine(name).expect("it is there"), Object(0), 0, 0);
        let mut ticks = 0;
        let tick = |it: &mut _, stage: &mut Stage<Nothing>| {
            // Now and then, the game sends it to the state in place of a tick.
            ticks += 1;
            let (note, sent_to) =
                (|event: Event| seen.note(event), sent_to.filter(|_| ticks % 13 == 5));
            match (program.active_states(it).count(), sent_to) {
                (_, Some(path)) => program.go_to(it, stage, path, note).expect("it is there"),
                (0, _) => program.start(it, stage, note),
                _ => program.tick(it, stage, TICK, note),
            };
        };
        let situation = |it: &_| {
            let states = program.active_states(it);
            states
                .map(|it| {
                    (it.path.to_owned(), it.time.min(TICK * 2), it.is_finished, it.has_failed)
                })
                .collect::<Vec<_>>()
        };
        let situations = self.search(first, tick, situation).split_off(1);
        (seen, situations)
    }

    /// Each transition that fires round and round in a world that stands still.
    fn looping(&self, situations: &[MachineInstance]) -> Vec<Site> {
        let (program, mut looping) = (&self.program, Vec::new());
        for from in situations {
            for world in &self.worlds {
                let (mut it, mut late) = (from.clone(), Seen::default());
                let (host, variables, signals) =
                    (&mut Nothing, &mut world.clone(), &mut Signals::default());
                let stage = &mut Stage::new(host, variables, signals);
                (0..8).for_each(|_| program.tick(&mut it, stage, TICK, |_| {}));
                let mut busy = 0;
                for _ in 0..4 {
                    let before = late.fired.len();
                    program.tick(&mut it, stage, TICK, |event| late.note(event));
                    busy += usize::from(late.fired.len() > before);
                }
                looping.extend(late.fired.into_iter().filter(|_| busy == 4));
            }
        }
        looping
    }

    /// The triggers that complete in some run.
    fn run_sequence(&self) -> BTreeSet<String> {
        let (program, mut seen) = (&self.program, Seen::default());
        let first =
            program.sequence_instance(program.sequence("S").expect("it is there"), Object(0), 0, 0);
        let tick = |it: &mut _, stage: &mut Stage<Nothing>| {
            program.tick_sequence(it, stage, TICK, |event| seen.note(event));
        };
        self.search(first, tick, |it| {
            let status = program.sequence_status(it);
            (status.phase, status.triggers.iter().map(|it| it.stage).collect::<Vec<_>>())
        });
        seen.completed
    }
}

/// With those of the compiler.
fn all_warnings(project: &Project) -> Vec<Problem> {
    [compile(project, &catalog(project)).problems(), &proven(project)].concat()
}

fn site_of(warning: &Problem) -> Site {
    let inner = warning.place.inner.as_ref().expect("it is inside a machine");
    Site::new(&inner.state, inner.transition.expect("it is about a transition"))
}

fn state_of(warning: &Problem) -> &str {
    &warning.place.inner.as_ref().expect("it is inside an asset").state
}

#[test]
fn it_never_claims_of_a_machine_what_is_not_so() {
    let mut tried = HashSet::new();
    for seed in 0..300 {
        let project = project(&random_machine(&mut Rng::with_seed(seed), false));
        let rig = Rig::of(&project);
        let (seen, situations) = rig.run_machine("M", None);
        for warning in proven(&project) {
            let holds = match warning.code {
                Code::UnreachableState => !seen.entered.contains(state_of(&warning)),
                Code::ShadowedTransition => !seen.fired.contains(&site_of(&warning)),
                // A loop among states that are never entered cannot be watched.
                Code::InstantLoop if seen.fired.contains(&site_of(&warning)) => {
                    rig.looping(&situations).contains(&site_of(&warning))
                }
                _ => continue,
            };
            assert!(holds, "{seed}: {warning}\n{}", project.to_ron(&project.catalog()));
            tried.insert(warning.code);
        }
    }
    assert_eq!(tried.len(), 3, "each sort of claim was put to the test");
}

#[test]
fn it_never_calls_a_transition_shadowed_that_a_signal_can_fire() {
    let mut claims = 0;
    for seed in 0..120 {
        let text = random_machine(&mut Rng::with_seed(seed), seed % 2 == 0);
        let rows = [(flag("B"), signal("p")), (int("Equal", 1), signal("q"))];
        // Without its first bracket, a row is found after a connector too.
        let text = rows.iter().fold(text, |text, (old, new)| text.replace(&old[1..], &new[1..]));
        let project = project(&text);
        let volleys: &[&[_]] = &[&[], &["p"], &["q"], &["p", "q"], &["q", "p"], &["p", "p", "q"]];
        let (seen, _) = Rig { volleys, ..Rig::of(&project) }.run_machine("M", None);
        let warnings = proven(&project);
        for warning in warnings.iter().filter(|it| it.code == Code::ShadowedTransition) {
            assert!(!seen.fired.contains(&site_of(warning)), "{seed}: {warning}\n{text}");
            claims += 1;
        }
    }
    assert!(claims > 20, "only {claims} claims were put to the test");
}

#[test]
fn of_a_plain_machine_it_finds_a_loop_if_there_is_one() {
    for seed in 0..200 {
        let project = project(&random_machine(&mut Rng::with_seed(seed), true));
        let rig = Rig::of(&project);
        let loops = !rig.looping(&rig.run_machine("M", None).1).is_empty();
        let is_told = proven(&project).iter().any(|it| it.code == Code::InstantLoop);
        assert!(is_told || !loops, "{seed}\n{}", project.to_ron(&project.catalog()));
    }
}

#[test]
fn it_never_claims_of_regions_uses_and_trees_what_is_not_so() {
    let mut tried = HashSet::new();
    for seed in 0..250 {
        let text = random_chart(&mut Rng::with_seed(seed));
        let project = project(&text);
        let volleys: &[&[_]] = if text.contains("heard") { &[&[], &["p"]] } else { &[&[]] };
        let rig = Rig { most: 40, volleys, ..Rig::of(&project) };
        let mut steps = project.scenarios.values().flat_map(|it| &it.steps);
        let sent_to = steps
            .find_map(|it| if let Step::GoTo(.., path) = &it.1 { Some(&**path) } else { None });
        let warnings = proven(&project);
        for (name, sent_to) in [("M", sent_to), ("Used", None)] {
            let (seen, situations) = rig.run_machine(name, sent_to);
            let entered: HashSet<_> =
                seen.entered.iter().filter_map(|it| project.origin(name, it)).collect();
            let fired: HashSet<_> =
                seen.fired.iter().filter_map(|it| project.origin_of_site(name, it)).collect();
            for warning in &warnings {
                let machine = warning.place.asset.name();
                let has_fired = || fired.contains(&(machine, site_of(warning)));
                let holds = match warning.code {
                    Code::UnreachableState => !entered.contains(&(machine, state_of(warning))),
                    Code::ShadowedTransition => !has_fired(),
                    Code::InstantLoop
                        if machine == name
                            && has_fired()
                            && !warning.message.contains("cuts in") =>
                    {
                        rig.looping(&situations).contains(&site_of(warning))
                    }
                    _ => continue,
                };
                assert!(
                    holds,
                    "{seed}, in {name}: {warning}\n{}",
                    project.to_ron(&project.catalog())
                );
                tried.insert((warning.code, machine == "M"));
            }
        }
    }
    assert_eq!(tried.len(), 6, "each sort of claim was put to the test, in both sorts of machine");
}

fn said_never_to_complete(project: &Project) -> BTreeSet<String> {
    let warnings = all_warnings(project);
    let warned = warnings.iter().filter(|it| it.code == Code::TriggerNeverCompletes);
    warned.map(|it| state_of(it).to_owned()).collect()
}

#[test]
fn it_names_exactly_the_triggers_that_never_complete() {
    let mut named = 0;
    for seed in 0..100 {
        let project = random_sequence(&mut Rng::with_seed(seed), false);
        let (warned, completed) =
            (said_never_to_complete(&project), Rig::of(&project).run_sequence());
        let all: BTreeSet<_> = project.sequences["S"].triggers.keys().cloned().collect();
        assert_eq!(warned, &all - &completed, "{}", project.to_ron(&project.catalog()));
        named += warned.len();
    }
    assert!(named > 0);
}

#[test]
fn it_never_names_a_trigger_of_a_quest_that_can_complete() {
    let mut named = 0;
    for seed in 0..300 {
        let project = random_sequence(&mut Rng::with_seed(seed), true);
        let (warned, completed) =
            (said_never_to_complete(&project), Rig::of(&project).run_sequence());
        assert!(
            warned.is_disjoint(&completed),
            "{warned:?}\n{}",
            project.to_ron(&project.catalog())
        );
        named += warned.len();
    }
    assert!(named > 100, "only {named} claims were put to the test");
}
