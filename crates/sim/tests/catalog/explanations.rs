//! What each check says that it saw.

use crate::setting::Setting;
use crate::table::{assert_all, cases};
use crate::trial::Trial;

#[test]
fn checks_explain_themselves_in_a_designers_words() {
    let lines = include_str!("explanations.txt").lines();
    let wrong =
        lines.filter(|line| !line.is_empty() && !line.starts_with('#')).filter_map(|line| {
            let parts: Vec<_> = line.split('|').map(str::trim).collect();
            let [kind, with, facts, expected] = parts[..] else { panic!("{line}") };
            let row = format!("(kind: {kind:?}, with: {{{with}}})");
            let found = Trial::new(&row, &Setting::of(facts)).explanation();
            (found != expected).then(|| format!("{line}, but it reads: {found}"))
        });
    assert_eq!(wrong.collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn every_check_that_reads_something_has_something_to_say() {
    // These cases have only constants, which their titles show, or rows that speak for them.
    let silent = ["group", "list", "bool", "int", "float", "string"];
    assert_all(cases().filter(|case| !silent.contains(&case.kind)), |case| {
        let text = Trial::new(&case.row(""), &case.setting()).explanation();
        !text.is_empty() && !text.contains('{')
    });
}
