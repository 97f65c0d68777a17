//! An export as text.

use gatewright_runtime::export::{Expr, Function, List, Quantifier, Search};
use gatewright_runtime::{Compare, Export, LoadError, Type, limits};

use crate::build::*;
use crate::game::bind;

const EVERY_FIELD: &str = r#"Export(
    version: 1,
    name: "Tür \"A\"",
    needs: (
        properties: [
            (path: "Stats.value", keys: Fixed([Name("Health")]), type: Float),
        ],
        objects: ["Player"],
    ),
    variables: [
        (name: "Home", value: Vector((1.0, 0.0, 2.5))),
    ],
    lists: [
        (
            name: "Main",
            rows: [
                (
                    title: "Health ≥ 20",
                    join: Or,
                    invert: true,
                    target: Local("Player"),
                    debug: true,
                    key: 7,
                    check: Test(Exists(Read(property: "Stats.value", type: Float, keys: [Name("Health")], search: Own))),
                ),
                (
                    active: false,
                    check: Group([
                        (
                            check: List(name: "Used", arguments: [(name: "Range", value: Float(0.1))]),
                        ),
                    ]),
                ),
            ],
        ),
        (
            name: "Used",
            active: false,
            parameters: [
                (name: "Range", value: Float(5.0)),
            ],
            rows: [],
        ),
    ],
)
"#;

#[test]
fn a_text_is_written_back_as_it_was_read() {
    let export = Export::from_ron(EVERY_FIELD).unwrap();
    assert_eq!(export.to_ron().unwrap(), EVERY_FIELD);
    assert_eq!(export.find_needs().unwrap(), export.needs);
}

#[test]
fn a_byte_order_mark_crlf_and_comments_change_nothing() {
    let text = format!("\u{feff}// Generated\n{EVERY_FIELD}").replace('\n', "\r\n");
    assert_eq!(Export::from_ron(&text), Export::from_ron(EVERY_FIELD));
}

fn deepest(groups: usize, depth: usize, wrap: fn(Expr) -> Expr) -> Export {
    let deep = (1..depth).fold(Expr::Payload(Type::Bool), |term, _| wrap(term));
    main_list(vec![(0..groups).fold(test(deep), |row, _| group(vec![row]))])
}

#[test]
fn the_deepest_legal_nesting_makes_the_round_trip() {
    let wraps: [fn(Expr) -> Expr; 6] = [
        |term| Expr::Not(Box::new(term)),
        |term| Expr::And(vec![term, Expr::Payload(Type::Bool)]),
        |term| Expr::compare(term, Compare::Equal, Expr::Bool(true)),
        |term| read("Animal.grounded", Type::Bool, vec![term], Expr::Target, Search::Own),
        |term| Expr::Call(Function::Abs, vec![term]),
        |term| each(Quantifier::Any, Expr::Target, term),
    ];
    for (index, wrap) in wraps.into_iter().enumerate() {
        let export = deepest(limits::NESTING, limits::TEST_DEPTH, wrap);
        let read_back = Export::from_ron(&export.to_ron().unwrap()).unwrap();
        assert_eq!(read_back, export);
        // The last two are as deep as text gets, but ill-typed.
        assert_eq!(bind(&read_back).is_ok(), index < 4);
    }
}

#[test]
fn the_deepest_argument_makes_the_round_trip() {
    let deep =
        (1..limits::TEST_DEPTH).fold(Expr::Int(1), |term, _| Expr::Call(Function::Abs, vec![term]));
    let row = (0..limits::NESTING)
        .fold(uses("Used", vec![binding("p", deep)]), |row, _| group(vec![row]));
    let export = export([List::new(MAIN, vec![row])]);
    assert_eq!(Export::from_ron(&export.to_ron().unwrap()), Ok(export));
}

#[test]
fn what_could_not_be_loaded_for_its_depth_is_not_written() {
    let not = |term| Expr::Not(Box::new(term));
    for export in [deepest(17, 1, not), deepest(0, 65, not)] {
        assert!(export.to_ron().unwrap_err().to_string().contains("over the limit of"));
    }
}

#[test]
fn bottomless_nesting_is_refused_without_overflowing_the_stack() {
    let start = r#"Export(version: 1, lists: [(name: "Main", rows: [(check: "#;
    for (first, again) in
        [("Test(", "Not("), ("Test(", "And(["), ("", "Group([(check: "), ("Test(Payload(", "List(")]
    {
        let error = Export::from_ron(&format!("{start}{first}{}", again.repeat(5000))).unwrap_err();
        assert!(error.to_string().contains("limit"), "{error}");
    }
}

#[test]
fn a_newer_version_is_named_even_if_the_rest_cannot_be_read() {
    for text in ["Export(version: 2)", "Export(machines: [(states: {1: Idle})], version: 2)"] {
        assert_eq!(Export::from_ron(text), Err(LoadError::Version(2)));
    }
}

#[test]
fn a_misspelt_field_is_refused_with_its_line() {
    let error = Export::from_ron(&EVERY_FIELD.replace("invert", "invret")).unwrap_err();
    assert!(
        matches!(&error, LoadError::Syntax { line: 20, cause, .. } if cause.contains("invret"))
    );
}

#[test]
fn a_text_that_is_cut_short_is_refused() {
    let whole = EVERY_FIELD.trim_end();
    for (end, _) in whole.char_indices() {
        assert!(Export::from_ron(&whole[..end]).is_err(), "{end} bytes were accepted");
    }
}
