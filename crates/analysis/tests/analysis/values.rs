//! Formulas, object variables and targets that are values.

use gatewright_compiler::Code;

use crate::runnables::NONE;
use crate::support::*;

fn codes(rows: &[String]) -> Vec<&'static str> {
    let project = project(&format!(r#"{OBJECT_VARIABLES} lists: {{"L": {}}}"#, list(rows)));
    let found = report(&project).warnings.into_iter().filter(|it| it.code != Code::UnusedVariable);
    found.map(|it| it.code.name()).collect()
}

fn of_formulas(tests: &[&str]) -> Vec<&'static str> {
    codes(&tests.iter().map(|it| formula(it)).collect::<Vec<_>>())
}

#[test]
fn a_formula_is_understood_as_far_as_it_compares() {
    assert_eq!(of_formulas(&["N > 1 and N < 2"]), ["never-true"]);
    assert_eq!(of_formulas(&["N < 5 or 3 < N"]), ["always-true"]);
    assert_eq!(codes(&[formula("X > 50"), float("Less", 20.0)]), ["never-true"]);
    assert_eq!(codes(&[formula("A"), flag("A")]), ["row-has-no-effect"]);
    assert_eq!(of_formulas(&["N * 2 > 9", "N * 2 < 3"]), ["never-true"]);
    assert_eq!(of_formulas(&["N * 2 > 9", "N + 2 < 9"]), NONE);
}

#[test]
fn random_numbers_differ_and_so_do_the_parameters_that_get_them() {
    assert_eq!(of_formulas(&["random() < 0.3", "random() > 0.7"]), NONE);
    let given = |argument: &str| {
        let calls = |name, argument| {
            format!(r#"rows: [(kind: "list", with: {{"list": "{name}", "P": {argument}}})]"#)
        };
        let (outer, middle) = (calls("Middle", argument), calls("Inner", r#"(param: "P")"#));
        let inner = format!("rows: [{}]", formula("P < 0.3 and P > 0.7"));
        let [middle, inner] =
            [middle, inner].map(|it| format!(r#"(parameters: {{"P": 0.0}}, {it})"#));
        warnings(&project(&format!(
            r#"lists: {{"Inner": {inner}, "Middle": {middle}, "Outer": ({outer})}}"#
        )))
    };
    assert_eq!(given(r#"(formula: "X * 2")"#).len(), 3);
    assert_eq!(given(r#"(formula: "random()")"#), NONE);
}

#[test]
fn an_object_variable_has_one_value_for_each_object() {
    assert_eq!(of_formulas(&["Ammo > 1", "self.Ammo < 2"]), ["never-true"]);
    assert_eq!(of_formulas(&["Foe.Ammo > 1", "Foe.Ammo < 2"]), ["never-true"]);
    assert_eq!(of_formulas(&["Ammo > 1", "Foe.Ammo < 2"]), NONE);
    assert_eq!(of_formulas(&["Ammo > 1", "Foe.Ammo > 1"]), NONE);
    // There may be no foe.
    assert_eq!(of_formulas(&["Foe.Ammo > 1 or Foe.Ammo < 2"]), NONE);
}

#[test]
fn a_declared_local_variable_is_that_object_variable() {
    let local = |target| with(target, formula("LocalVariables.int['Ammo'] < 2"));
    assert_eq!(codes(&[formula("Ammo > 1"), local("target: Self")]), ["never-true"]);
    assert_eq!(codes(&[formula("Ammo > 1"), local("target: Dynamic")]), NONE);
}

#[test]
fn a_target_that_is_a_value_is_an_object_of_its_own() {
    let of_foes_foe = |row| with(r#"target: (var: "Foe", of: (var: "Foe"))"#, row);
    let (low, high) = (health("Less", 20.0), health("Greater", 50.0));
    assert_eq!(codes(&[of_foes_foe(low.clone()), high.clone()]), NONE);
    assert_eq!(codes(&[of_foes_foe(low), of_foes_foe(high)]), ["never-true"]);
}

#[test]
fn a_gate_tells_the_target_of_its_action_from_the_dynamic_one() {
    let aimed_at = |target| {
        let gate = when("target.Ammo > 1 and dynamic_target.Ammo < 2");
        let action =
            format!(r#"(kind: "log", with: {{"text": "Hi"}}, target: {target}, when: {gate})"#);
        of_chart(
            &format!(r#"initial: "P", states: {{"P": (on_enter: [{action}])}}"#),
            "",
            OBJECT_VARIABLES,
        )
    };
    assert_eq!(aimed_at("Self"), NONE);
    assert_eq!(aimed_at("Dynamic"), [r#"never-true: state "P", on enter, action 1"#]);
}

#[test]
fn a_state_is_active_or_not_but_may_be_active_with_any_other() {
    let in_state =
        |state| format!(r#"(kind: "in_state", with: {{"machine": "M", "state": "{state}"}})"#);
    let with_rows = |rows: &[String]| {
        let lists = format!(r#"lists: {{"L": (rows: [{}])}}"#, rows.join(", "));
        let states = format!(
            r#"parallel: true, states: {{"P": (can_exit: {}), "Q": ()}}"#,
            list(&[uses("L")])
        );
        of_chart(&states, "", &lists)
    };
    assert_eq!(with_rows(&[in_state("P"), in_state("Q")]), NONE);
    assert_eq!(with_rows(&[in_state("P"), not(in_state("P"))])[0], r#"never-true: list "L""#);
}

#[test]
fn a_signal_to_an_object_in_a_variable_goes_to_one_listener() {
    let send = r#"(kind: "signal_to", with: {"name": "Ping", "object": (var: "Foe")})"#;
    let watcher = format!("(repeat: 0.5, when: {}, then: [{send}])", list(&[signal("Ping")]));
    assert_eq!(
        warnings(&project(&format!(r#"{OBJECT_VARIABLES} watchers: {{"W": {watcher}}}"#))),
        NONE
    );
}

#[test]
fn what_only_a_formula_an_argument_a_filter_or_a_mock_names_is_used() {
    let pick = r#"(kind: "pick", with: {"check": "Lowest", "set": (formula: "[self]"), "list": "Filter", "score": (formula: "X"), "into": "Foe"})"#;
    let sections = format!(
        r#"object_variables: {{"Foe": (type: Object, value: ""), "Ammo": 0, "Speed": 0, "Spare": 0}},
        lists: {{"Filter": {}, "Idle": {}}},
        machines: {{
            "M": (initial: "P", states: {{"P": (uses: "U", with: {{"Count": (var: "N")}}, on_enter: [{pick}])}}),
            "U": (parameters: {{"Count": 0}}, initial: "P", states: {{"P": ()}}),
        }},
        templates: {{"Wolf": (variables: {{"Speed": 2}})}},
        scenes: {{"Main": (objects: {{"Archer": (variables: {{"Ammo": 12}})}})}}"#,
        when("A and B"),
        when("C"),
    );
    let found: Vec<_> =
        report(&project(&sections)).warnings.iter().map(|it| it.place.to_string()).collect();
    assert_eq!(found, [r#"list "Idle""#, r#"variable "Spare""#]);
}
