//! The runtime's enums are not exhaustive, so the compiler cannot tell us of a new variant. These do.

use std::collections::HashSet;
use std::fmt::Debug;

use gatewright_compiler::transition_label;
use gatewright_model::machine::Transition;
use gatewright_model::scenario::{damage_method_label, method_label, zone_method_label};
use gatewright_runtime::export::{Check, Repeat, Step, Target};
use serde::de::DeserializeOwned;

/// The names of an enum's variants, which serde lists when it refuses another.
fn variants<T: DeserializeOwned + Debug>() -> &'static [&'static str] {
    match ron::from_str::<T>("NoSuchVariant").map_err(|error| error.code) {
        Err(ron::Error::NoSuchEnumVariant { expected, .. }) => expected,
        other => panic!("not an enum: {other:?}"),
    }
}

/// Each variant, with its own name as the text of one that holds a text.
fn values<T: DeserializeOwned + Debug>() -> impl Iterator<Item = T> {
    variants::<T>().iter().map(|name| {
        let with_text = |_| ron::from_str(&format!("{name}({name:?})"));
        ron::from_str(name).or_else(with_text).expect("a variant with at most a text")
    })
}

/// A variant that falls to a wildcard arm gets the label of another, or the one in `fallback`.
#[track_caller]
fn assert_labelled<T: DeserializeOwned + Debug>(label: impl Fn(T) -> String, fallback: &[&str]) {
    let mut taken: HashSet<_> = fallback.iter().map(ToString::to_string).collect();
    for (name, value) in variants::<T>().iter().zip(values()) {
        assert!(taken.insert(label(value)), "{name} has no label of its own");
    }
}

#[test]
fn every_method_and_timing_has_a_label() {
    assert_labelled(|method| method_label(method).to_owned(), &["A method"]);
    assert_labelled(|method| zone_method_label(method).to_owned(), &["A method"]);
    assert_labelled(|method| damage_method_label(method).to_owned(), &["A method"]);
    let catalog = crate::project("").catalog();
    let waiting_for = |check| Transition { check, ..Transition::default() };
    assert_labelled(|check| transition_label(&waiting_for(check), &catalog), &[]);
}

/// If this fails, find the wildcard arms over that enum and see whether the new variant may take them.
#[test]
fn the_enums_that_are_matched_with_a_wildcard_have_not_grown() {
    assert_eq!(variants::<Target>(), ["Dynamic", "Local", "Self", "Sender", "Variable", "Value"]);
    assert_eq!(variants::<Repeat>(), ["Once", "Times", "Forever"]);
    assert_eq!(variants::<Check>(), ["Test", "Group", "List", "Broken"]);
    let steps = "Log Wait Set Pick Insert Take InsertInto TakeFrom Signal Effect Steps If Each Let During Call Hit Damageable Zone End Pause Group Broken";
    assert_eq!(variants::<Step>().join(" "), steps);
}
