//! A studio's own packs: what they can declare, and what their faults cost.

mod bodies;
mod expressions;
mod faults;
mod random;
mod studio;

use gatewright_catalog::{Catalog, Pack};

fn pack(name: &str, contents: &str) -> Pack {
    let text = format!("Pack(version: 1, name: {name:?}, {contents})");
    Pack::from_ron(&text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The catalog of `core` and a pack called `studio`.
fn catalog_of(contents: &str) -> Catalog {
    Catalog::new([], [&pack("studio", contents)])
}

/// A catalog with a kind for each test, named by its index, that has fields of many types.
fn catalog_testing(tests: &[impl AsRef<str>]) -> Catalog {
    let mut pack = pack(
        "studio",
        r#"conditions: {"trial": (menu: "Custom/Trial", fields: {
            "speed": (type: Float), "größe": (type: Int), "stat": (type: Name("Stat")),
            "other": (type: Object), "crowd": (type: List(Object)), "order": (type: Compare),
            "list": (type: ConditionList),
        })}"#,
    );
    let (_, mut kind) = pack.conditions.pop().expect("the pack has a kind");
    for (index, test) in tests.iter().enumerate() {
        test.as_ref().clone_into(&mut kind.test);
        pack.conditions.insert(index.to_string(), kind.clone());
    }
    Catalog::new([], [&pack])
}
