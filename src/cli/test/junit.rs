//! The results as JUnit XML, which build servers show.

use std::io;
use std::path::{Component, Path};

use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::suite::Suite;
use crate::words::seed_list;

type Writer = quick_xml::Writer<Vec<u8>>;
type Element<'a> = ElementWriter<'a, Vec<u8>>;

pub fn report(suites: &[Suite]) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    with_counts(xml.create_element("testsuites"), suites)
        .write_inner_content(|xml| suites.iter().try_for_each(|it| suite(xml, it)))?;
    xml.get_mut().push(b'\n');
    Ok(xml.into_inner())
}

/// A project with errors has one more case, which holds them.
fn with_counts<'a>(element: Element<'a>, suites: &[Suite]) -> Element<'a> {
    let errors = suites.iter().filter(|suite| !suite.errors.is_empty()).count();
    let tests = suites.iter().map(|suite| suite.cases.len()).sum::<usize>() + errors;
    let failures = suites.iter().map(Suite::failed).sum();
    let counts = [("tests", tests), ("failures", failures), ("errors", errors)];
    counts.into_iter().fold(element, |it, (name, count)| with(it, name, &count.to_string()))
}

fn suite(xml: &mut Writer, suite: &Suite) -> io::Result<()> {
    let Suite { file, errors, cases, .. } = suite;
    let element = with(xml.create_element("testsuite"), "name", file);
    with_counts(element, std::slice::from_ref(suite)).write_inner_content(|xml| {
        for case in cases {
            let mut lines = case.details(file);
            if !case.failed_seeds.is_empty() {
                lines.push(format!("failed seeds: {}", seed_list(&case.failed_seeds)));
            }
            test_case(xml, file, &case.name, "failure", &lines)?;
        }
        if !errors.is_empty() {
            test_case(xml, file, "The project has no errors", "error", errors)?;
        }
        Ok(())
    })?;
    Ok(())
}

/// Any faults go into an element of the given tag.
fn test_case(
    xml: &mut Writer,
    file: &str,
    name: &str,
    tag: &str,
    faults: &[String],
) -> io::Result<()> {
    let case = with(xml.create_element("testcase"), "classname", &class_name(file));
    let case = with(case, "name", name);
    let Some(first) = faults.first() else { return case.write_empty().map(drop) };
    let all = faults.iter().map(|it| writable(it)).collect::<Vec<_>>().join("\n");
    case.write_inner_content(|xml| {
        let fault = with(xml.create_element(tag), "message", first);
        fault.write_text_content(BytesText::new(&all)).map(drop)
    })?;
    Ok(())
}

/// `logic.boss` for `logic/boss.ron`. Jenkins takes what follows the last dot for the class, and the
/// rest for its package, so only folders may be set apart by dots.
fn class_name(file: &str) -> String {
    let path = Path::new(file).with_extension("");
    let names = path.components().filter_map(|part| match part {
        Component::Normal(name) => Some(name.to_string_lossy().replace('.', "_")),
        _ => None,
    });
    names.collect::<Vec<_>>().join(".")
}

fn with<'a>(element: Element<'a>, attribute: &str, value: &str) -> Element<'a> {
    element.with_attribute((attribute, writable(value).as_str()))
}

/// XML has no way to write most control characters, even escaped, nor these two others.
fn writable(text: &str) -> String {
    text.replace(|letter| matches!(letter, '\0'..' ' | '\u{fffe}' | '\u{ffff}'), " ")
}
