//! The results as JUnit XML, which build servers show.

use super::suite::{Case, Suite};

pub fn report(suites: &[Suite]) -> String {
    let suites_xml: String = suites.iter().map(suite).collect();
    let head = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
    format!("{head}\n<testsuites {}>\n{suites_xml}</testsuites>\n", counts(suites))
}

/// A project with errors has one more case, which holds them.
fn counts(suites: &[Suite]) -> String {
    let errors = suites.iter().filter(|suite| !suite.errors.is_empty()).count();
    let tests = suites.iter().map(|suite| suite.cases.len()).sum::<usize>() + errors;
    let failures: usize = suites.iter().map(Suite::failed).sum();
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#)
}

fn suite(suite: &Suite) -> String {
    let Suite { file, errors, cases } = suite;
    let case = |Case { name, shortfalls, .. }: &Case| {
        let lines: Vec<_> =
            shortfalls.iter().map(|it| format!("{file}:{}: {it}", it.line)).collect();
        test_case(file, name, "failure", &lines)
    };
    let mut cases: String = cases.iter().map(case).collect();
    if !errors.is_empty() {
        cases += &test_case(file, "The project has no errors", "error", errors);
    }
    let (name, counts) = (escaped(file), counts(std::slice::from_ref(suite)));
    format!("  <testsuite name=\"{name}\" {counts}>\n{cases}  </testsuite>\n")
}

/// Any faults go into an element of the given tag.
fn test_case(file: &str, name: &str, tag: &str, faults: &[String]) -> String {
    let start = format!(r#"    <testcase classname="{}" name="{}""#, escaped(file), escaped(name));
    let Some(first) = faults.first() else { return format!("{start}/>\n") };
    let (message, all) =
        (escaped(first), faults.iter().map(|it| escaped(it)).collect::<Vec<_>>().join("\n"));
    format!("{start}>\n      <{tag} message=\"{message}\">{all}</{tag}>\n    </testcase>\n")
}

/// Text that stays text, in an attribute too. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}
