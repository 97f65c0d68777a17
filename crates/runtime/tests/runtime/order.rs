//! Which rows the executor asks the game about, and in what order.

use std::cell::RefCell;

use gatewright_runtime::{Context, Export, Host, Instance, Object, Program};

/// A property is its first letter, and is true if that is a capital.
#[derive(Default)]
struct Witness(RefCell<String>);

impl Host for Witness {
    type Property = char;

    fn bool(&self, _: Object, letter: char) -> Option<bool> {
        self.0.borrow_mut().push(letter);
        Some(letter.is_uppercase())
    }
}

/// Each row is a connector and a property.
fn asked(rows: &[(&str, &str)]) -> String {
    let row = |(join, path): &(&str, &str)| {
        format!(r#"(join: {join}, check: Test(Read(property: "{path}", type: Bool))),"#)
    };
    let rows: String = rows.iter().map(row).collect();
    let text = format!(r#"(version: 1, lists: [(name: "L", rows: [{rows}])])"#);
    let export = Export::from_ron(&text).expect("an export");
    let program = Program::bind(&export, |it| it.path.chars().next(), |_| None).expect("a program");
    let (witness, variables) = (Witness::default(), program.variables());
    let context = Context::new(&witness, &variables).target(Object(1));
    program.evaluate(program.list("L").expect("the list"), &context, &mut Instance::default());
    witness.0.take()
}

#[test]
fn rows_with_one_connector_are_asked_in_order_until_one_settles_it() {
    assert_eq!(asked(&[("And", "A.x"), ("And", "b.x"), ("And", "C.x")]), "Ab");
    assert_eq!(asked(&[("And", "a.x"), ("Or", "B.x"), ("Or", "c.x")]), "aB");
}

#[test]
fn a_cheap_last_run_goes_first_in_its_own_order() {
    assert_eq!(asked(&[("And", "a.x"), ("Or", "B.x"), ("And", "C.x"), ("And", "d.x")]), "Cd");
    assert_eq!(asked(&[("And", "a.x"), ("Or", "B.x"), ("And", "C.x"), ("Or", "d.x")]), "dCaB");
}

#[test]
fn a_kind_that_the_game_answers_keeps_its_place() {
    assert_eq!(asked(&[("And", "a.x"), ("Or", "b.x"), ("And", "C/kind.answer")]), "ab");
}
