//! A check that follows from several properties says which of them decided.

use crate::setting::Setting;
use crate::trial::Trial;

fn explanation(row: &str, facts: &str) -> String {
    Trial::new(row, &Setting::of(facts)).explanation()
}

#[test]
fn an_item_that_a_lock_puts_away_says_so() {
    let facts = r#"Item.user = "Other"; Other: ItemManager.locked = true"#;
    let text = explanation(r#"(kind: "item_equipped")"#, facts);
    assert!(text.ends_with("locked true"), "{text}");
}

#[test]
fn a_state_that_forbids_strafing_says_so() {
    let row = r#"(kind: "animal_strafe", with: {"check": "Can Strafe"})"#;
    let text = explanation(row, "Animal.state_allows_strafe[Idle] = false");
    assert!(text.ends_with("state allows strafe false"), "{text}");
}

#[test]
fn tags_are_named_and_a_missing_component_is_named_once() {
    let row = r#"(kind: "item_has_tag", with: {"tags": ["Enemy", "Boss"]})"#;
    assert_eq!(explanation(row, "Item; Tags.has[Boss]"), "has Enemy false, has Boss true");
    assert_eq!(explanation(row, "Item"), "Tags is missing on Target");
}
