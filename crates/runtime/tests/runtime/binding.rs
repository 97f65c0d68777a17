//! Binding an export to a game, and changing its variables.

use gatewright_runtime::export::Expr;
use gatewright_runtime::{
    Compare, Context, Instance, LoadError, Name, Program, Type, Variables, WrongType,
};

use crate::build::*;
use crate::game::{Field, Game, PLAYER, Thing, bind};

fn flag(property: &str) -> Expr {
    read(property, Type::Bool, vec![], Expr::Target, Default::default())
}

fn evaluate(program: &Program<Field>, variables: &Variables) -> bool {
    let game = Game(vec![Thing::with_health(10.0), Thing::with_health(90.0)]);
    let list = program.list(MAIN).expect("a main list");
    program.evaluate(list, &Context::new(&game, variables), &mut Instance::default())
}

#[test]
fn everything_unbound_is_reported_together() {
    let error = bind(&main_list(vec![
        test(flag("Door.open")).on_object("Gate"),
        test(flag("Animal.grounded")).on_object("Player"),
        test(flag("Door.open")).on_object("Hatch"),
        test(flag("Lamp.lit")),
    ]))
    .unwrap_err();
    assert!(matches!(error, LoadError::Unbound { .. }));
    let missing = r#"Door.open (bool), Lamp.lit (bool), the object "Gate", the object "Hatch""#;
    assert_eq!(error.to_string(), format!("the game does not provide {missing}"));
}

#[test]
fn rows_that_are_off_need_nothing() {
    let door = || test(flag("Door.open")).on_object("Gate");
    let needs = main_list(vec![door().off(), group(vec![door()]).off()]).find_needs().unwrap();
    assert_eq!(needs, Default::default());
}

#[test]
fn keys_are_fixed_unless_a_variable_gives_them() {
    let stat = |key: &str| {
        test(expr(&format!(r#"Exists(Read(property: "Stats.value", type: Float, keys: [{key}]))"#)))
    };
    let mut export =
        main_list([r#"Name("Mana")"#, r#"Variable("Stat")"#, r#"Name("Mana")"#].map(stat).into());
    export.variables = vec![binding("Stat", Expr::Name("Health".into()))];
    let needs = export.find_needs().unwrap();
    let signatures: Vec<_> = needs.properties.iter().map(|it| it.signature()).collect();
    assert_eq!(signatures, ["Stats.value[Mana]", "Stats.value[*]"]);
    assert_eq!(bind(&export).unwrap().name_text(Name::new("Mana")), Some("Mana"));
}

#[test]
fn a_variable_takes_values_of_its_own_type() {
    let mut export = single(expr(r#"Compare(Variable("Range"), Greater, Float(5))"#));
    export.variables = vec![binding("Range", Expr::Float(1.0))];
    let program = bind(&export).unwrap();
    let (range, mut variables) = (program.variable("Range").unwrap(), program.variables());
    assert_eq!(variables.set(range, true), Err(WrongType::Expected(Type::Float)));
    assert!(!evaluate(&program, &variables));
    variables.set(range, 6).unwrap();
    assert!(evaluate(&program, &variables));
    assert!(!evaluate(&program, &Variables::default()));
    assert_eq!(Variables::default().set(range, 6), Err(WrongType::OtherProgram));
}

#[test]
fn a_named_object_can_be_pointed_at_another_handle() {
    let row = test(health_is(Compare::Greater, 50.0)).on_object("Guard");
    let program = bind(&main_list(vec![row])).unwrap();
    let mut variables = program.variables();
    assert!(!evaluate(&program, &variables));
    variables.set(program.named_object("Guard").unwrap(), PLAYER).unwrap();
    assert!(evaluate(&program, &variables));
}

#[test]
fn threads_share_a_program() {
    fn shared<T: Send + Sync>(value: &T) -> &T {
        value
    }
    let row = test(health_is(Compare::Greater, 50.0)).on_object("Player");
    let program = bind(&main_list(vec![row])).unwrap();
    let variables = program.variables();
    let run = || evaluate(shared(&program), shared(&variables));
    assert!(std::thread::scope(|scope| scope.spawn(run).join().unwrap()));
}
