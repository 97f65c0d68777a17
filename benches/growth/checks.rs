//! Large projects, sound and faulty, for `check`.

use crate::crowd::each;
use crate::projects::{Case, machine, project, scenario, scene};

const fn faulty(name: &'static str, project: fn(usize) -> String) -> Case {
    Case { command: "check", size: 500, name, project, has_errors: true }
}

const fn sound(name: &'static str, project: fn(usize) -> String) -> Case {
    Case { has_errors: false, ..faulty(name, project) }
}

pub const CASES: &[Case] = &[
    faulty("unknown variables", unknown_variables),
    faulty("unknown lists", unknown_lists),
    faulty("unknown objects", unknown_objects),
    faulty("unknown names", unknown_names),
    faulty("unknown kinds", |count| project(&lists(count, |it| format!(r#"(kind: "odd{it}")"#)))),
    faulty("unknown states", |count| states(count, "Stage")),
    faulty("unknown triggers", |count| triggers(count, |it| format!(r#""Stop {it}""#))),
    faulty("unknown things in steps", unknown_in_steps),
    sound("unknown local variables", unknown_locals),
    sound("signals that nothing sends", signals),
    sound("triggers in a chain", |count| triggers(count, wait_for_previous)),
    faulty("triggers in a cycle", |count| {
        triggers(count, |it| format!(r#""Step {}""#, (it + 1) % count))
    }),
    sound("states in a ring", |count| states(count, "State")),
    sound("rows with warnings in one list", |count| {
        let row =
            |it| format!(r#"(kind: "local_variable", with: {{"check": "Bool", "name": "F{it}"}})"#);
        project(&lists(1, |_| each(count, row)))
    }),
    sound("transitions of one state", transitions),
    sound("lists in chains", chain_of_lists),
    sound("parents in a chain", chain_of_parents),
    sound("bodies with stats below", stats_below),
    sound("machines that hit", hitters),
];

fn lists(count: usize, row: impl Fn(usize) -> String) -> String {
    format!("lists: {{{}}},", each(count, |it| format!(r#""List {it}": (rows: [{}])"#, row(it))))
}

/// Half are slips of a name that exists, and half are like none.
fn misspelt(slip: &str, number: usize) -> String {
    format!("{} {number}", if number.is_multiple_of(2) { slip } else { "Missing" })
}

fn unknown_variables(count: usize) -> String {
    let variables = each(count, |it| format!(r#""Counter {it}": 0"#));
    let row = |it| format!(r#"(kind: "int", with: {{"a": (var: "{}")}})"#, misspelt("Conuter", it));
    project(&format!("variables: {{{variables}}}, {}", lists(count, row)))
}

fn unknown_lists(count: usize) -> String {
    let row = |it| format!(r#"(kind: "list", with: {{"list": "{}"}})"#, misspelt("Lust", it));
    project(&lists(count, row))
}

fn unknown_objects(count: usize) -> String {
    let objects = each(count, |it| {
        let (parent, machine) = (misspelt("Grate", it), misspelt("Dor", it));
        format!(r#""Crate {it}": (parent: "{parent}", machines: ["{machine}"])"#)
    });
    let machines = each(count, |it| machine(&format!("Door {it}"), ""));
    let row = |it| format!(r#"(kind: "distance", with: {{"to": "{}"}})"#, misspelt("Grate", it));
    project(&format!("{}machines: {{{machines}}}, {}", lists(count, row), scene(&objects)))
}

fn unknown_names(count: usize) -> String {
    let names = each(count, |it| format!(r#""Team {it}": ()"#));
    let row = |it| format!(r#"(kind: "tags", with: {{"tags": ["{}"]}})"#, misspelt("Taem", it));
    project(&format!(r#"names: {{"Tag": {{{names}}}}}, {}"#, lists(count, row)))
}

fn unknown_locals(count: usize) -> String {
    let flags = each(count, |it| format!(r#""Flag {it}": {{}}"#));
    let locals = format!(r#""LocalVariables": (tables: {{"bools": {{{flags}}}}})"#);
    let row = |it| {
        let name = misspelt("Falg", it);
        format!(r#"(kind: "local_variable", with: {{"check": "Bool", "name": "{name}"}})"#)
    };
    project(&(lists(count, row) + &scene(&format!(r#""Hero": (components: {{{locals}}})"#))))
}

fn signals(count: usize) -> String {
    let machines = each(count, |it| {
        let sent = format!(r#"(kind: "signal", with: {{"name": "Call {it}"}})"#);
        let heard = format!(r#"(kind: "signal", with: {{"name": "Call {}"}})"#, 2 * it + 1);
        let state =
            format!(r#"on_enter: [{sent}], transitions: [(to: "On", when: (rows: [{heard}]))]"#);
        machine(&format!("Caller {it}"), &state)
    });
    project(&format!("machines: {{{machines}}}"))
}

/// Each of the states leads to the one that is called `target` with the next number.
fn ring(count: usize, target: &str) -> String {
    let states = each(count, |it| {
        let (next, wait) = ((it + 1) % count, r#"(kind: "after", with: {"seconds": 1.0})"#);
        format!(r#""State {it}": (transitions: [(to: "{target} {next}", when: (rows: [{wait}]))])"#)
    });
    format!(r#"machines: {{"Ring": (initial: "State 0", states: {{{states}}})}},"#)
}

fn states(count: usize, target: &str) -> String {
    project(&ring(count, target))
}

/// Any State has a way to each state, for one value of a variable.
fn transitions(count: usize) -> String {
    let states = each(count, |it| format!(r#""State {it}": ()"#));
    let any = each(count, |it| {
        let row = format!(
            r#"(kind: "int", with: {{"a": (var: "Mode"), "compare": "Equal", "b": {it}}})"#
        );
        format!(r#"(to: "State {it}", when: (rows: [{row}]))"#)
    });
    let machine = format!(r#""Switch": (initial: "State 0", any: [{any}], states: {{{states}}})"#);
    project(&format!(r#"variables: {{"Mode": 0}}, machines: {{{machine}}}"#))
}

fn wait_for_previous(number: usize) -> String {
    number.checked_sub(1).map(|it| format!(r#""Step {it}""#)).unwrap_or_default()
}

fn quest(count: usize, after: impl Fn(usize) -> String) -> String {
    let triggers = each(count, |it| format!(r#""Step {it}": (after: [{}])"#, after(it)));
    format!(r#"sequences: {{"Quest": (triggers: {{{triggers}}})}},"#)
}

fn triggers(count: usize, after: impl Fn(usize) -> String) -> String {
    project(&quest(count, after))
}

fn unknown_in_steps(count: usize) -> String {
    let objects = each(count, |it| format!(r#""Crate {it}": ()"#))
        + r#""Hero": (machines: ["Ring"], sequences: ["Quest"])"#;
    let steps = each(count, |it| {
        let [object, state, trigger] = ["Grate", "Stage", "Stop"].map(|slip| misspelt(slip, it));
        format!(
            r#"(1, Remove("{object}")), (1, ExpectState("Hero", "Ring", "{state}")),
            (1, ExpectEvent("Hero", Complete, "{trigger}")), (1, ExpectEvent("", Enter, "{state}"))"#
        )
    });
    let logic = ring(count, "State") + &quest(count, |_| String::new());
    project(&(logic + &scene(&objects) + &scenario(1, &steps)))
}

/// Each chain is nearly as deep as lists may nest.
fn chain_of_lists(count: usize) -> String {
    project(&lists(count, |it| match it % 10 {
        1.. => format!(r#"(kind: "list", with: {{"list": "List {}"}})"#, it - 1),
        0 => String::new(),
    }))
}

fn chain_of_parents(count: usize) -> String {
    let links = each(count, |it| format!(r#""Link {}": (parent: "Link {it}")"#, it + 1));
    project(&scene(&(links + r#""Link 0": ()"#)))
}

const STATS: &str = r#"components: {"Stats": (tables: {"stats": {"Health": {}}})}"#;

fn stats_below(count: usize) -> String {
    let objects = each(count, |it| {
        format!(
            r#""Body {it}": (damageables: ["Body"]), "Heart {it}": (parent: "Body {it}", {STATS})"#
        )
    });
    project(&format!(r#"damageables: {{"Body": ()}}, {}"#, scene(&objects)))
}

fn hitters(count: usize) -> String {
    let hit = r#"on_enter: [(kind: "hit", with: {"stat": "Health", "amount": 1.0})]"#;
    let machines = each(count, |it| machine(&format!("Trap {it}"), hit));
    let objects = each(count, |it| {
        format!(r#""Trap {it}": (machines: ["Trap {it}"], damageables: ["Body"], {STATS})"#)
    });
    project(&format!(
        r#"machines: {{{machines}}}, damageables: {{"Body": ()}}, {}"#,
        scene(&objects)
    ))
}
