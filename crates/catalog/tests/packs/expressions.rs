//! Faulty expressions: each is reported once, with the text that has the fault.

use crate::{catalog_of, catalog_testing};

/// The faulty part of a test, and the message.
fn fault(test: &str) -> (String, String) {
    let catalog = catalog_testing(&[test]);
    let [problem] = catalog.problems() else { panic!("{test}: {:?}", catalog.problems()) };
    let (source, range) = problem.expression.clone().expect("the fault is in an expression");
    (source[range].to_owned(), problem.message.clone())
}

#[test]
fn a_fault_is_located_and_explained() {
    let faults = [
        ("", "", "expected a value, found the end"),
        ("speed >", "", "expected a value, found the end"),
        ("speed = 1", "=", "write \"==\" instead"),
        ("größe ≥ 1", "≥", "write \">=\" instead"),
        ("1 < speed < 2", "<", "expected an operator or the end"),
        ("(speed > 1", "", "expected \")\""),
        ("stat == 'Health", "'Health", "no closing quote"),
        ("speed > 1e99", "1e99", "32 bits"),
        ("sped > 1", "sped", "did you mean \"speed\"?"),
        ("lenght(up) > 1", "lenght(up)", "did you mean \"length\"?"),
        ("Stats.valeu[stat] > 1", "Stats.valeu[stat]", "did you mean \"value\"?"),
        ("Stats.value > 1", "Stats.value", "write this as Stats.value[Stat name]"),
        ("Stats.value[speed] > 1", "speed", "expected a Stat name, found a float"),
        ("Animal.grounded", "Animal", "there is no field or component"),
        ("speed + 1", "speed + 1", "expected a bool, found a float"),
        ("stat < stat", "stat", "only numbers have an order"),
        ("crowd == crowd", "crowd", "this is a list"),
        ("sum(it in crowd: true) > 1", "true", "only numbers and vectors have a sum"),
        ("sum(crowd) > 1", "sum(crowd)", "sum(item in list: value)"),
        ("any(it in speed: true)", "speed", "expected a list"),
        ("compare(1, speed, 2)", "speed", "a field of type Compare"),
        ("order", "order", "compare(a, order, b)"),
        ("passes(other, other)", "other", "a field of type ConditionList"),
        ("Area.shape == 'Bax'", "'Bax'", "did you mean \"Box\"?"),
        ("is_tagged(other)", "is_tagged(other)", "is_tagged(object, tag)"),
        ("label(speed, 1) > 0", "speed", "expected words in quotes"),
        ("label('speed') > 0", "label('speed')", "label('name', value)"),
        ("phrase(speed, 'a', 'b')", "speed", "expected a bool"),
        ("say(true, 'at {2}', speed)", "'at {2}'", "no value for {2}"),
        ("say(true, '{1}', chance(1))", "chance(1)", "words cannot show"),
        ("empty(quiet(crowd))", "crowd", "this is a list"),
    ];
    for (test, part, message) in faults {
        let found = fault(test);
        assert!(found.0 == part && found.1.contains(message), "{test}: {found:?}");
    }
}

#[test]
fn a_problem_counts_its_place_in_characters() {
    let text = catalog_testing(&["größe > sped"]).problems()[0].to_string();
    assert!(text.starts_with("\"0\", test, at character 9: "), "{text}");
}

#[test]
fn every_way_of_nesting_too_deeply_names_the_limit() {
    let ways = [
        ("(", ")"),
        ("not ", ""),
        ("-", ""),
        ("[", "]"),
        ("abs(", ")"),
        ("1+", ""),
        ("", ".x"),
        ("if a then ", " else b"),
        ("any(a in b: ", ")"),
    ];
    for (open, close) in ways {
        let test = format!("{}speed{}", open.repeat(400), close.repeat(400));
        assert_eq!(
            fault(&test).1,
            "an expression may nest at most 32 levels deep",
            "{open}{close}"
        );
    }
    let deepest = format!("{}true{}", "(".repeat(31), ")".repeat(31));
    assert_eq!(catalog_testing(&[deepest]).problems(), []);
}

#[test]
fn a_long_expression_names_the_limit() {
    assert!(fault(&vec!["true"; 2000].join(" or ")).1.contains("8192 bytes"));
}

#[test]
fn loops_that_the_runtime_would_refuse_are_refused_in_the_pack() {
    let inside_four =
        |test: &str| format!("{}{test}{}", "any(it in crowd: ".repeat(4), ")".repeat(4));
    assert_eq!(catalog_testing(&[inside_four("it == other")]).problems(), []);
    for fifth in ["all(last in crowd: true)", "other in crowd", "size(crowd) > 1", "empty(crowd)"] {
        assert!(fault(&inside_four(fifth)).1.contains("at most 4 deep"), "{fifth}");
    }
}

#[test]
fn functions_that_double_at_each_step_stop_at_a_named_limit() {
    let doubling = (1..40).map(|step| {
        let before = step - 1;
        format!(r#""f{step}": (body: "f{before}() and f{before}()"),"#)
    });
    let doubling: String = doubling.collect();
    let catalog = catalog_of(&format!(r#"functions: {{"f0": (body: "true"), {doubling}}}"#));
    assert!(catalog.problems()[0].message.contains("10000 terms"), "{}", catalog.problems()[0]);
}

#[test]
fn a_packs_own_clamp_wins_after_it_is_declared() {
    // Each call fits only one of the two, by its number of arguments.
    let functions = r#"functions: {
        "earlier": (parameters: {"x": Float}, body: "clamp(x, 0, 2)"),
        "clamp": (parameters: {"x": Float}, body: "clamp(earlier(x), 0, 1)"),
    }"#;
    let problems = |test: &str| {
        let kind = format!(r#"conditions: {{"trial": (menu: "Custom/Trial", test: "{test}")}}"#);
        let catalog = catalog_of(&format!("{functions}, {kind}"));
        Vec::from_iter(catalog.problems().iter().map(|it| it.message.clone()))
    };
    assert_eq!(problems("clamp(5) < earlier(5)"), [""; 0]);
    assert_eq!(problems("clamp(5, 0, 1) < 1"), ["write this as clamp(x)"]);
}

#[test]
fn a_packs_own_sum_stands_beside_the_loop() {
    let own = r#""sum": (parameters: {"flag": Bool}, body: "if flag then 1 else 0")"#;
    let both =
        r#""both": (body: "sum(any(n in [1]: n in [2])) + sum(n in range(3): sum(n in [2]))")"#;
    assert_eq!(catalog_of(&format!("functions: {{{own}, {both}}}")).problems(), []);
}

#[test]
fn a_pack_cannot_replace_a_function_that_the_built_in_kinds_use() {
    let catalog = catalog_of(r#"functions: {"distance": (body: "1")}"#);
    assert_eq!(catalog.problems()[0].message, "another function has this name");
}

#[test]
fn a_remainder_binds_as_a_product_does_and_keeps_ints() {
    let tests = [
        "size(range(1 + größe % 3)) > floor(sqrt(speed % 2))",
        "lerp(up, normalized(up), 1).y > 0",
    ];
    assert_eq!(catalog_testing(&tests).problems(), []);
    assert_eq!(fault("1 + speed % up > 0").0, "speed % up");
}
