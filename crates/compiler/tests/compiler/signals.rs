//! What is sent has to fit a signal's declaration.

use std::sync::Arc;

use gatewright_compiler::Compiler;
use gatewright_model::PayloadType;

use crate::problems::{assert_problem, compiled};
use crate::project;

fn sending(declared: &str, action: &str) -> String {
    format!(r#"signals: {{"Hit": (payload: {declared})}}, watchers: {{"W": (then: [{action}])}}"#)
}

fn with_payload(sort: &str, value: &str) -> String {
    let with = format!(r#""check": "{sort} payload", "audience": "Everyone", "payload": {value}"#);
    format!(r#"(kind: "signal_to", with: {{"name": "Hit", {with}}})"#)
}

const BARE: &str = r#"(kind: "signal", with: {"name": "Hit"})"#;

#[test]
fn an_action_sends_the_declared_payload() {
    let (int, float) = (&*with_payload("Int", "3"), &*with_payload("Float", "0.5"));
    for (declared, action) in
        [("Any", BARE), ("Any", int), ("Nothing", BARE), ("Int", int), ("Float", int)]
    {
        assert_eq!(compiled(&sending(declared, action)).problems(), [], "{declared}");
    }
    for (declared, action, hint) in [
        ("Int", BARE, "carries an int, but is sent with no payload"),
        ("Int", float, "carries an int, but is sent with a float"),
        ("Nothing", int, "carries no payload, but is sent with an int"),
    ] {
        assert_problem(&sending(declared, action), "wrong-type watchers/W/then/0", hint);
    }
}

#[test]
fn an_own_kind_is_checked_by_the_branch_that_its_row_takes() {
    let own = r#"own: (actions: {"shout": (menu: "Own/Shout", fields: {"loud": (type: Bool)},
        body: "if loud then signal('Hit', 2 * 3) else signal('Hit', 'soft')")}),"#;
    let with = |loud| {
        own.to_owned()
            + &sending("Int", &format!(r#"(kind: "project/shout", with: {{"loud": {loud}}})"#))
    };
    assert_eq!(compiled(&with(true)).problems(), []);
    assert_problem(&with(false), "wrong-type watchers/W/then/0", "is sent with a text");
}

#[test]
fn a_scenario_sends_the_declared_payload() {
    let with = |declared: &str, step: &str| {
        format!(
            r#"signals: {{"Hit": (payload: {declared})}}, scenes: {{"Yard": (objects: {{"Imp": ()}})}},
            scenarios: {{"T": (ticks: 1, steps: [(1, {step})])}}"#
        )
    };
    let codes = |declared, step: &str| {
        Vec::from_iter(compiled(&with(declared, step)).problems().iter().map(|it| it.code.name()))
    };
    let send = |object| format!(r#"Send(name: "Hit", payload: "{object}")"#);
    assert_eq!(codes("Int", r#"Signal("Hit")"#), ["wrong-type"]);
    assert_eq!(codes("Int", &send("Imp")), ["wrong-type"]);
    assert_eq!(codes("Object", &send("Imp")), [""; 0]);
    assert_eq!(codes("Object", &send("Imq")), ["unknown-object"]);
}

#[test]
fn a_change_of_the_declaration_reaches_what_was_compiled_before() {
    let mut project = project(&sending("Any", BARE));
    let (catalog, mut compiler) = (Arc::new(project.catalog()), Compiler::default());
    for (payload, errors) in
        [(PayloadType::Any, 0), (PayloadType::Int, 1), (PayloadType::Nothing, 0)]
    {
        project.declare_signal("Hit").payload = payload;
        assert_eq!(compiler.compile(&project, &catalog).error_count(), errors);
    }
}
