//! A fault in a pack costs only the entry that has it.

use gatewright_catalog::{Catalog, Pack, Section};

use crate::{catalog_of, pack};

const SOUND_KIND: &str = r#""sound": (menu: "Custom/Sound", test: "Stats.has['Health']")"#;

/// Asserts that the one fault is in the given part of the entry `bad`, and that the rest works.
fn assert_fault(catalog: &Catalog, section: Section, part: &str, message: &str) {
    let [problem] = catalog.problems() else { panic!("{message}: {:?}", catalog.problems()) };
    let place = (problem.pack.as_str(), problem.section, problem.entry.as_str());
    assert_eq!((place, problem.part.as_str()), (("studio", section, "bad"), part), "{problem}");
    assert!(problem.message.contains(message), "{problem}");
    assert!(catalog.condition("studio/sound").is_some() && catalog.condition("stats").is_some());
}

fn with_bad_entry(section: Section, entry: &str) -> Catalog {
    catalog_of(&match section {
        Section::Conditions => format!(r#"conditions: {{"bad": ({entry}), {SOUND_KIND}}}"#),
        _ => format!(r#"{}: {{"bad": ({entry})}}, conditions: {{{SOUND_KIND}}}"#, section.field()),
    })
}

#[test]
fn a_faulty_kind_is_left_out() {
    let faults = [
        (r#"test: "1""#, "test", "expected a bool"),
        (r#"test: "true", title: "{sped}""#, "title", "no field \"sped\""),
        (r#"variants: {"A": (test: "true"), "B": (test: "x")}"#, "check \"B\", test", "\"x\""),
        (
            r#"test: "true", variants: {"A": (test: "true")}"#,
            "variants",
            "its tests or bodies in them",
        ),
        (r#"test: "true", gizmos: [Circle(center: "1", radius: "1")]"#, "gizmo", "a vector"),
        ("answer: Group", "answer", "by its test or by the game"),
        (r#"answer: Game(mock: true), fields: {"a": (type: Compare)}"#, "field \"a\"", "handed"),
    ];
    for (kind, part, message) in faults {
        let catalog =
            with_bad_entry(Section::Conditions, &format!(r#"menu: "Custom/Bad", {kind}"#));
        assert_fault(&catalog, Section::Conditions, part, message);
        assert!(catalog.is_faulty("studio/bad") && catalog.condition("studio/bad").is_none());
    }
}

#[test]
fn a_faulty_field_is_named() {
    let faults = [
        ("a", r#"type: Name("Stats")"#, "did you mean \"Stat\"?"),
        ("a", r#"type: Name("Stat"), default: "Helth""#, "did you mean \"Health\"?"),
        ("a", "type: Int, default: 0.5", "is not an int"),
        ("a", "type: Float, min: 2.0, max: 1.0", "above its maximum"),
        ("a", "type: Float, default: 3.0, max: 1.0", "outside its range"),
        ("a", r#"type: Float, when: ("b", true)"#, "no field \"b\""),
        ("a", "type: List(List(Int))", "no such thing"),
        ("a", "type: ConditionList", "called \"list\""),
        ("target", "type: Object", "reserved"),
        ("top speed", "type: Float", "tests cannot refer to"),
    ];
    for (name, field, message) in faults {
        let kind = format!(r#"menu: "Custom/Bad", test: "true", fields: {{"{name}": ({field})}}"#);
        let catalog = with_bad_entry(Section::Conditions, &kind);
        assert_fault(&catalog, Section::Conditions, &format!("field \"{name}\""), message);
    }
}

#[test]
fn a_fault_in_any_other_section_is_located() {
    use Section::{Components, Conditions, Functions, Names, Owners};
    let faults = [
        (Conditions, r#"menu: "Custom/", test: "true""#, "menu", "a place in the menu"),
        (Names, r#"values: ["A"], numbers: {"B": 1}"#, "numbers", "not among its values"),
        (Components, "scope: World", "", "only built-in packs"),
        (Components, r#"tables: {"t": (key: Vector)}"#, "table \"t\"", "cannot be a key"),
        (Components, r#"tables: {"t": (key: Int, starts_with: ["x"])}"#, "table \"t\"", "an int"),
        (Components, r#"tables: {"t": (key: Int), "u": (key: Int)}"#, "property \"has\"", "twice"),
        (Components, r#"inverses: {"i": "Stats.value"}"#, "inverse \"i\"", "not an object"),
        (Functions, r#"body: "bad()""#, "body", "no function \"bad\""),
        (Owners, r#"components: ["Stat"]"#, "components", "did you mean \"Stats\"?"),
    ];
    for (section, entry, part, message) in faults {
        assert_fault(&with_bad_entry(section, entry), section, part, message);
    }
}

#[test]
fn a_pack_cannot_replace_what_another_declares() {
    let catalog = catalog_of(
        r#"names: {"Direction": (values: ["Sideways"])}, components: {"Stats": ()},
        functions: {"facing": (body: "up"), "abs": (body: "1")}"#,
    );
    let entries: Vec<_> = catalog.problems().iter().map(|it| it.entry.as_str()).collect();
    assert_eq!(entries, ["Direction", "Stats", "facing", "abs"]);
    assert!(catalog.member("Stats.value").is_some() && catalog.condition("angle").is_some());
}

#[test]
fn a_pack_with_a_faulty_head_is_left_out_and_others_stay() {
    let kinds = format!("conditions: {{{SOUND_KIND}}}");
    let faults = [
        (pack("", &kinds), "needs a name"),
        (pack("a/b", &kinds), "without a slash"),
        (pack("items", &kinds), "another pack has this name"),
        (pack("studio", &kinds), "another pack has this name"),
        (pack("b", &format!(r#"needs: ["item"], {kinds}"#)), "did you mean \"items\"?"),
    ];
    for (faulty, message) in faults {
        let catalog = Catalog::new([], [&pack("studio", &kinds), &faulty]);
        let [problem] = catalog.problems() else { panic!("{:?}", catalog.problems()) };
        assert!(problem.section == Section::Head && problem.message.contains(message), "{problem}");
        assert_eq!(catalog.packs(), ["core", "studio"]);
    }
}

#[test]
fn a_file_that_is_not_a_pack_is_refused_with_its_line() {
    let faults = [
        ("conditoins: {}", "conditions"),
        (r#"conditions: {"a": (), "a": ()}"#, "\"a\""),
        (r#"components: {"A": (properties: {"a": (type: Flaot)})}"#, "Float"),
    ];
    for (line, cause) in faults {
        let error = Pack::from_ron(&format!("Pack(\n    version: 1,\n    {line},\n)")).unwrap_err();
        assert_eq!(error.position.map(|it| it.line), Some(3), "{error}");
        assert!(error.cause.contains(cause), "{error}");
    }
    assert!(Pack::from_ron("Pack(version: 2)").unwrap_err().cause.contains("version 2"));
}
