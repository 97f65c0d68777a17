//! Machines of 23 states in three levels, whose two Any State arrows have no conditions yet.

use fastrand::Rng;
use gatewright_compiler::{Code, Problem};
use gatewright_model::Project;
use gatewright_model::machine::split_path;

use crate::runnables::to;
use crate::support::*;

const PATHS: &str = "Idle Dead Stunned Flee Talk Roam Roam/Walk Roam/Look Roam/Rest Roam/Eat \
    Fight Fight/Near Fight/Near/Slash Fight/Near/Stab Fight/Near/Block Fight/Far Fight/Far/Aim \
    Fight/Far/Shoot Fight/Far/Reload Fight/Dodge Seek Seek/Go Seek/Scan";

fn paths() -> Vec<&'static str> {
    PATHS.split_whitespace().collect()
}

/// The fields of the level at `parent`. `ways` gives the transitions of the state at an index.
fn level(parent: &str, parallel: &str, ways: &mut dyn FnMut(usize) -> Vec<String>) -> String {
    let children = paths().into_iter().enumerate().filter(|(_, it)| split_path(it).0 == parent);
    let (mut states, mut first) = (String::new(), None);
    for (index, path) in children {
        let (name, own) = (split_path(path).1, ways(index).join(", "));
        states += &format!(r#""{name}": (transitions: [{own}], {}),"#, level(path, parallel, ways));
        first.get_or_insert(name);
    }
    match first {
        Some(_) if parent == parallel => format!("parallel: true, states: {{{states}}}"),
        Some(first) => format!(r#"initial: "{first}", states: {{{states}}}"#),
        None => String::new(),
    }
}

fn sketch(any: [String; 2], parallel: &str, ways: &mut dyn FnMut(usize) -> Vec<String>) -> Project {
    let machine = format!("any: [{}], {}", any.join(", "), level("", parallel, ways));
    let allowed = r#"allow_unused: ["A", "B", "C", "N", "X"]"#;
    project(&format!(r#"{allowed}, machines: {{"M": ({machine})}}"#))
}

fn open_arrows() -> [String; 2] {
    [to("Dead", &[]), to("Stunned", &[])]
}

/// Each innermost state leads to the next in a ring, on a number of its own. Nothing leads to `lost`.
fn ring(any: [String; 2], lost: &str) -> Project {
    let paths = paths();
    sketch(any, "none", &mut |index| {
        if paths.iter().any(|it| split_path(it).0 == paths[index]) {
            return Vec::new();
        }
        let mut onward = paths.iter().cycle().skip(index + 1).filter(|it| **it != lost);
        vec![on(&format!("N == {index}"), onward.next().expect("a ring has no end"))]
    })
}

const ARROWS: [&str; 2] = [
    "unconditional-transition: Any State, transition 1",
    "unconditional-transition: Any State, transition 2",
];

#[test]
fn a_sound_sketch_gets_a_warning_for_each_arrow_and_no_other() {
    assert_eq!(paths().len(), 23);
    let project = ring(open_arrows(), "");
    assert_eq!(reported(&project), ARROWS);
    // The first arrow wins in all 18 innermost states but Dead. Only Idle, Dead and Stunned are entered.
    let found = report(&project).warnings;
    assert!(
        found[0].full_message().contains("as a result 17 transitions never fire"),
        "{}",
        found[0]
    );
    let hidden = found.iter().flat_map(|it| &it.hidden);
    assert_eq!(hidden.filter(|it| it.code == Code::UnreachableState).count(), 20);
}

#[test]
fn a_mistake_of_its_own_shows_beside_the_arrows_and_after_them() {
    let lost = r#"unreachable-state: state "Talk""#;
    assert_eq!(reported(&ring(open_arrows(), "Talk")), [ARROWS[0], ARROWS[1], lost]);
    let mended = [to("Dead", &[signal("Die")]), to("Stunned", &[signal("Stun")])];
    let mut project = ring(mended, "Talk");
    for name in ["Die", "Stun"] {
        project.declare_signal(name).from_game = true;
    }
    assert_eq!(reported(&project), [lost]);
}

#[test]
fn the_warnings_that_wait_come_once_the_arrows_are_silenced() {
    // Without other arrows, nothing leads to Flee, Talk, Roam, Fight and Seek.
    let mut project = sketch(open_arrows(), "none", &mut |_| Vec::new());
    let silence = |project: &mut Project, warnings: &[Problem]| {
        warnings
            .iter()
            .for_each(|it| project.set_allowed(&it.place, it.code.name(), true).unwrap());
    };
    let found = report(&project).warnings;
    assert_eq!(found.len(), 5);
    assert!(found[0].full_message().ends_with("2 other warnings wait until this is mended"));
    silence(&mut project, &found[2..]);
    assert_eq!(reported(&project), ARROWS);
    silence(&mut project, &found[..2]);
    assert_eq!(
        reported(&project),
        [r#"unreachable-state: state "Fight""#, r#"unreachable-state: state "Seek""#]
    );
}

#[test]
fn a_guard_or_a_timing_can_stand_in_for_conditions() {
    let with = |fields: &str, of_q: &str| {
        let states = format!(r#"{{"P": (), "Q": ({of_q})}}"#);
        of_chart(&format!(r#"initial: "P", any: [(to: "Q", {fields})], states: {states}"#), "", "")
    };
    assert_eq!(with("", ""), ARROWS[..1]);
    assert_eq!(with("", &format!("can_enter: {}", when("A"))), ARROWS[..0]);
    assert_eq!(with("check: OnStateFinished", ""), ARROWS[..0]);
}

#[test]
fn however_it_is_wired_it_gets_five_warnings_at_most() {
    let (paths, mut most_hidden) = (paths(), 0);
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let any = [(); 2].map(|()| {
            with(&format!("reenter: {}", rng.u8(..6) == 0), to(paths[rng.usize(..23)], &[]))
        });
        let (parallel, most) = (["none", "none", "Fight", ""][rng.usize(..4)], rng.usize(..4));
        // Either all arrows have rows of one sort, or each has its own.
        let sorts = if seed % 2 == 0 { 0..5 } else { (seed / 2 % 5)..(seed / 2 % 5 + 1) };
        let mut way = |_| {
            let rows = match rng.u64(sorts.clone()) {
                0 => vec![],
                1 => vec![flag(["A", "B", "C"][rng.usize(..3)])],
                2 => vec![signal(&format!("Signal {}", rng.u8(..12)))],
                3 => vec![chance()],
                _ => vec![int("Less", rng.i32(..9))],
            };
            to(paths[rng.usize(..23)], &rows)
        };
        let found = report(&sketch(any, parallel, &mut |_| (0..most).map(&mut way).collect()));
        let places = codes_and_places(&found.warnings);
        assert!(places.len() <= 5, "{seed}: {places:#?}");
        let arrows = places.iter().filter(|it| it.contains("unconditional") && it.contains("Any"));
        assert_eq!(arrows.count(), 2, "{seed}: {places:#?}");
        most_hidden = most_hidden.max(found.warnings[0].hidden.len());
    }
    assert!(most_hidden > 50, "no sketch had much to hide");
}
