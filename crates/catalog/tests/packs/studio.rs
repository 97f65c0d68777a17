//! What a sound pack adds to a catalog.

use gatewright_catalog::{Argument, Arguments, Catalog};
use gatewright_runtime::export::Expr;

use crate::{catalog_of, pack};

#[test]
fn its_kinds_and_owners_get_its_name_as_a_prefix() {
    let catalog = catalog_of(
        r#"conditions: {"stats": (menu: "Custom/Stats", test: "true")},
        owners: {"door": (menu: "Doors/Can Open", target: "the visitor", mock: "Visitor")}"#,
    );
    assert_eq!(catalog.problems(), []);
    assert_eq!(catalog.condition("studio/stats").unwrap().pack, "studio");
    assert_eq!(catalog.condition("stats").unwrap().pack, "core");
    assert!(catalog.owners().contains_key("studio/door"));
}

#[test]
fn needs_brings_in_a_builtin_pack_with_its_functions() {
    let catalog = catalog_of(
        r#"needs: ["items"], conditions: {"held": (menu: "Held", test: "item_is_equipped(target)")}"#,
    );
    assert_eq!(catalog.problems(), []);
    assert_eq!(catalog.packs(), ["core", "items", "studio"]);
}

#[test]
fn it_adds_to_an_open_set_of_names() {
    let catalog = catalog_of(r#"names: {"Stat": (values: ["Rage"], numbers: {"Rage": 7})}"#);
    let stats = &catalog.name_sets()["Stat"];
    assert_eq!(stats.values, ["Health", "Stamina", "Mana", "Rage"]);
    assert_eq!(stats.numbers["Rage"], 7);
}

#[test]
fn it_can_use_the_components_of_a_pack_that_comes_later() {
    let herds = pack(
        "herds",
        r#"components: {"Herd": (inverses: {"members": "Grazer.herd"})},
        conditions: {"hungry": (menu: "Hungry", test: "any(it in Herd.members: Grazer(it).hungry)")}"#,
    );
    let grazers = pack(
        "grazers",
        r#"components: {"Grazer": (properties: {"herd": (type: Object), "hungry": (type: Bool)})}"#,
    );
    assert_eq!(Catalog::new([], [&herds, &grazers]).problems(), []);
}

#[test]
fn a_variant_gets_only_the_fields_that_it_mentions_or_declares() {
    let catalog = catalog_of(
        r#"conditions: {"k": (menu: "K", fields: {"a": (type: Bool), "b": (type: Bool)}, variants: {
            "A": (test: "a"), "B": (test: "b", fields: {"c": (type: Int)}),
        })}"#,
    );
    let checks = catalog.condition("studio/k").unwrap().checks().iter();
    let fields: Vec<Vec<_>> = checks.map(|it| it.fields.keys().cloned().collect()).collect();
    assert_eq!(fields, [vec!["a"], vec!["b", "c"]]);
}

#[test]
fn a_variant_also_gets_the_fields_that_it_shows_and_those_that_they_depend_on() {
    let catalog = catalog_of(
        r#"conditions: {"k": (
            menu: "K", title: "{a}", gizmos: [Circle(center: "target", radius: "b")],
            fields: {"a": (type: Bool), "b": (type: Float, when: ("d", true)), "c": (type: Int), "d": (type: Bool)},
            variants: {"A": (test: "true"), "B": (test: "true", title: "B")},
        )}"#,
    );
    let checks = catalog.condition("studio/k").unwrap().checks().iter();
    let fields: Vec<Vec<_>> = checks.map(|it| it.fields.keys().cloned().collect()).collect();
    assert_eq!(fields, [vec!["a", "b", "d"], vec!["b", "d"]]);
}

#[test]
fn the_game_answers_through_a_property_whose_keys_are_the_fields() {
    let catalog = catalog_of(
        r#"conditions: {"hears": (
            menu: "Custom/Hears", answer: Game(mock: true),
            fields: {"sound": (type: Text), "range": (type: Float)},
        )}"#,
    );
    let values = [Expr::Text("Step".into()), Expr::Float(3.0)];
    let arguments: Arguments =
        ["sound", "range"].into_iter().zip(values.clone().map(Argument::Value)).collect();
    let check = catalog.condition("studio/hears").unwrap().check(None).unwrap();
    let test = check.test(&catalog, &arguments).unwrap();
    let Expr::Worded { term, .. } = test else { panic!("{test:?}") };
    let Expr::Read { property, keys, of, .. } = *term else { panic!("{term:?}") };
    assert_eq!(
        (property.as_str(), &keys[..], *of),
        ("studio/hears.answer", &values[..], Expr::Target)
    );
    assert_eq!(catalog.member(&property).unwrap().field.default_value(), true.into());
}
