//! The kinds and owners that the built-in packs have to offer, by their places in the menus.

use std::collections::BTreeSet;

use gatewright_catalog::Catalog;

/// Reads lines of the form `head: item, item`.
fn entries(text: &str) -> Vec<(&str, BTreeSet<&str>)> {
    let parts = text.lines().map(|line| line.split_once(": ").unwrap_or((line, "")));
    parts.map(|(head, items)| (head, items.split_terminator(", ").collect())).collect()
}

#[test]
fn all_74_kinds_are_in_the_menu_with_their_checks() {
    let kinds = entries(include_str!("kinds.txt"));
    assert_eq!(kinds.iter().map(|(menu, _)| menu).collect::<BTreeSet<_>>().len(), 74);
    for (menu, checks) in kinds {
        let found = Catalog::builtin().conditions().filter(|kind| kind.menu == menu);
        let found: Vec<BTreeSet<_>> = found.map(|kind| kind.variant_names().collect()).collect();
        assert_eq!(found, [checks], "{menu}");
    }
}

#[test]
fn every_place_that_evaluates_a_list_is_an_owner() {
    let menus: BTreeSet<_> = Catalog::builtin().owners().values().map(|it| &it.menu).collect();
    let lacking: Vec<_> = entries(include_str!("owners.txt"))
        .into_iter()
        .flat_map(|(owner, fields)| fields.into_iter().map(move |it| format!("{owner}/{it}")))
        .filter(|menu| !menus.contains(menu))
        .collect();
    assert_eq!(lacking, Vec::<String>::new());
}
