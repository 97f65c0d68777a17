//! The game is asked no more than hand-written code would ask it.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use gatewright_runtime::{
    Actor, Context, Event, Host, Instance, Logic, Object, Program, Sort, Value, ValueRef,
};

use crate::machine::rig::export_of;

const NEAR: &str = r#"Test(Read(property: "Eyes.near", type: Bool))"#;
const RAY: &str = r#"Test(Read(property: "Eyes.ray", type: Bool))"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Question {
    Near,
    Ray,
}

#[derive(Default)]
struct Game {
    is_near: bool,
    asked: RefCell<Vec<Question>>,
    asked_for_target: Cell<usize>,
}

const GUARD: Object = Object(1);
const TARGET: Object = Object(2);

impl Host for Game {
    type Property = Question;

    fn bool(&self, _: Object, question: Question) -> Option<bool> {
        self.asked.borrow_mut().push(question);
        Some(question == Question::Near && self.is_near)
    }

    fn exists(&self, object: Object) -> bool {
        self.asked_for_target.update(|count| count + usize::from(object == TARGET));
        true
    }
}

impl Actor for Game {
    type Effect = ();

    fn write(&mut self, _: Object, _: Question, _: &[ValueRef], value: &Value) -> bool {
        self.is_near = *value == Value::Bool(true);
        true
    }
}

fn program(fields: &str) -> Program<Question> {
    let question = |path: &str| if path == "Eyes.near" { Question::Near } else { Question::Ray };
    Program::bind(&export_of(fields), |it| Some(question(&it.path)), |_| Some(Object(9)))
        .expect("a program")
}

/// A guard whose one state has these fields, and whose list "Sees" has these rows.
fn guard(sees: &str, state: &str) -> (Logic<Question, ()>, Game) {
    let machine =
        format!(r#"(name: "M", initial: "A", states: [(name: "A", {state}), (name: "B")])"#);
    let program =
        program(&format!(r#"lists: [(name: "Sees", rows: [{sees}])], machines: [{machine}]"#));
    let (mut logic, mut game) = (Logic::new(program, 1), Game::default());
    let id = logic.attach(&game, GUARD, Sort::Machine, "M").expect("the machine");
    logic.set_target(id, Some(TARGET));
    tick(&mut logic, &mut game);
    (logic, game)
}

/// The tick's questions, and how many Debug lines it gave.
fn tick(logic: &mut Logic<Question, ()>, game: &mut Game) -> (Vec<Question>, usize) {
    let mut lines = 0;
    game.asked_for_target.set(0);
    logic.tick(game, Duration::from_millis(100), |_, event| {
        lines += usize::from(matches!(event, Event::Debug(_)))
    });
    (game.asked.take(), lines)
}

fn to_b(row: &str) -> String {
    format!(r#"(to: "B", when: [({row})]),"#)
}

const SEES: &str = r#"check: List(name: "Sees")"#;

#[test]
fn a_held_row_takes_short_cuts() {
    let held = to_b(&format!("held_for: Some(Float(0.5)), {SEES}"));
    let (mut logic, mut game) =
        guard(&format!("(check: {NEAR}), (check: {RAY})"), &format!("transitions: [{held}]"));
    assert_eq!(tick(&mut logic, &mut game).0, [Question::Near]);
    game.is_near = true;
    assert_eq!(tick(&mut logic, &mut game).0, [Question::Near, Question::Ray]);
}

#[test]
fn what_several_rows_need_is_asked_once() {
    let transitions =
        [to_b(SEES), to_b(SEES), to_b(&format!("check: {RAY}")), to_b(&format!("check: {NEAR}"))]
            .concat();
    let (mut logic, mut game) = guard(
        &format!("(check: {RAY}), (join: Or, check: {NEAR})"),
        &format!("transitions: [{transitions}]"),
    );
    assert_eq!(tick(&mut logic, &mut game).0, [Question::Ray, Question::Near]);
    assert_eq!(game.asked_for_target.get(), 1);
}

#[test]
fn a_write_is_seen_by_the_rows_after_it() {
    let write = r#"Set(Read(property: "Eyes.near", type: Bool, search: Own), Bool(true))"#;
    let state = format!(
        "actions: [(when: [(invert: true, {SEES})], step: {write})], transitions: [{}]",
        to_b(SEES)
    );
    let (mut logic, mut game) = guard(&format!("(check: {NEAR})"), &state);
    let mut entered = Vec::new();
    logic.tick(&mut game, Duration::from_millis(100), |_, event| {
        entered.extend(if let Event::Enter(path) = event { Some(path.to_owned()) } else { None });
    });
    assert_eq!(entered, ["B"]);
}

#[test]
fn a_debug_row_costs_only_itself_and_nothing_once_debug_is_off() {
    let ray_of_owner = RAY.replace("Bool)", "Bool, of: Owner)");
    let rows = format!("(check: {NEAR}), (debug: true, check: {RAY}), (check: {ray_of_owner})");
    let (mut logic, mut game) = guard(&rows, &format!("transitions: [{}]", to_b(SEES)));
    let (mut asked, lines) = tick(&mut logic, &mut game);
    asked.sort();
    assert_eq!((asked, lines), (vec![Question::Near, Question::Ray], 1));
    logic.set_debug(false);
    assert_eq!(tick(&mut logic, &mut game), (vec![Question::Near], 0));
}

/// It answers a property by evaluating another list.
struct Asker<'a>(&'a Program<Question>, Game);

impl Host for Asker<'_> {
    type Property = Question;

    fn bool(&self, object: Object, _: Question) -> Option<bool> {
        let Self(program, game) = self;
        let variables = program.variables();
        let context = Context::new(game, &variables).target(object);
        Some(program.evaluate(program.list("Inner")?, &context, &mut Instance::default()))
    }
}

#[test]
fn a_getter_may_evaluate_a_list() {
    let twice =
        format!("(check: {NEAR}), (check: Group([(check: {NEAR}), (join: Or, check: {RAY})]))");
    let with_loop = r#"(check: Test(Each(quantifier: All, item: "it", of: Variable("crowd"), test: Read(property: "Eyes.near", type: Bool, of: Item("it")))))"#;
    let program = program(&format!(
        r#"lists: [(name: "Outer", rows: [{with_loop}, {twice}]), (name: "Inner", rows: [{twice}, {with_loop}])]"#
    ));
    let (outer, variables) = (program.list("Outer").unwrap(), program.variables());
    for is_near in [true, false] {
        let asker = Asker(&program, Game { is_near, ..Game::default() });
        let context = Context::new(&asker, &variables).target(TARGET);
        assert_eq!(program.evaluate(outer, &context, &mut Instance::default()), is_near);
    }
}
