//! Object variables, and what else is kept for each object.

use std::collections::HashMap;

use gatewright_runtime::saved::OldName;
use gatewright_runtime::*;

use super::rig::*;
use crate::machine::rig::expanded;

const DECLARED: &str = r#"object_variables: [
    (name: "Ammo", value: Int(6)), (name: "Seen", value: Bool(false)), (name: "Pack", value: List(Object, []))]"#;
const SHOOT: &str = r#"Set(Variable("Ammo"), Call(Subtract, [Variable("Ammo"), Int(1)]))"#;
const LOCAL_AMMO: &str =
    r#"Read(property: "LocalVariables.int", type: Int, keys: [Name("Ammo")], of: Owner)"#;

/// An export in which "Gun" runs these steps once.
fn with_gun(steps: &[&str], more: &str) -> String {
    expanded(&format!("{DECLARED}, machines: [{}], {more}", machine("Gun", steps)))
}

fn own<P: Copy + Ord, E: Copy>(logic: &Logic<P, E>, object: u64, name: &str) -> Value {
    let id = logic.program().object_variable(name).expect("a known variable");
    logic.variables().get_for(Object(object), id).expect("its value").clone()
}

impl Game {
    /// The objects 1 and 2 have run "Gun".
    fn after_guns(steps: &[&str]) -> Self {
        let mut game = Self::new(&with_gun(steps, ""));
        game.attach(1, Sort::Machine, "Gun");
        game.attach(2, Sort::Machine, "Gun");
        game.ticks(2);
        game
    }

    fn ammo(&self, name: &str) -> [Value; 3] {
        [1, 2, 3].map(|object| own(&self.logic, object, name))
    }

    fn passes(&self, list: &str, target: u64) -> bool {
        let (program, variables) = (self.logic.program(), self.logic.variables());
        let context = Context::new(&self.world, variables).target(Object(target));
        program.evaluate(program.list(list).expect("a list"), &context, &mut Instance::default())
    }
}

fn ints(values: [i32; 3]) -> [Value; 3] {
    values.map(Value::from)
}

#[test]
fn each_object_has_its_own_value_which_the_local_variables_name_too() {
    let by_component = format!("Set({LOCAL_AMMO}, Call(Subtract, [{LOCAL_AMMO}, Int(1)]))");
    let rob = r#"Set(VariableOf("Ammo", Object("2")), Int(3))"#;
    assert_eq!(Game::after_guns(&[SHOOT, &by_component]).ammo("Ammo"), ints([4, 4, 6]));
    assert_eq!(Game::after_guns(&[SHOOT, rob]).ammo("Ammo"), ints([5, 3, 6]));
}

#[test]
fn another_objects_list_is_added_to_and_taken_from() {
    let pack = r#"VariableOf("Pack", Object("3"))"#;
    let game = Game::after_guns(&[
        &format!("InsertInto({pack}, Owner)"),
        &format!(r#"TakeFrom({pack}, Object("1"))"#),
    ]);
    let [none, second] = [vec![], vec![Object(2).into()]].map(Value::List);
    assert_eq!(game.ammo("Pack"), [none.clone(), none, second]);
}

#[test]
fn they_are_forgotten_with_their_object_but_not_while_it_is_off() {
    let mut game = Game::after_guns(&[SHOOT]);
    game.world.off.insert(Object(1));
    game.world.gone.insert(Object(2));
    game.ticks(1);
    assert_eq!(game.ammo("Ammo"), ints([5, 6, 6]));
    game.logic.remove_object(&mut game.world, Object(1), |_, _| {});
    assert_eq!(game.ammo("Ammo"), ints([6, 6, 6]));
}

#[test]
fn a_save_keeps_them_under_new_handles() {
    let mut game = Game::after_guns(&[SHOOT]);
    let bytes = postcard::to_allocvec(&game.logic.save()).unwrap();
    let saved: SavedLogic = postcard::from_bytes(&bytes).unwrap();
    game.logic.restore(&saved.map_objects(|it| Object(it.0 + 1))).unwrap();
    assert_eq!(game.ammo("Ammo"), ints([6, 5, 5]));
}

#[test]
fn a_reload_follows_a_rename_and_gives_a_new_first_value_only_to_those_without_their_own() {
    let mut game = Game::after_guns(&[SHOOT]);
    let edited = with_gun(&[SHOOT], "").replace("Ammo", "Arrows").replace("Int(6)", "Int(9)");
    let renamed = |old: OldName| (old == OldName::Variable("Ammo")).then(|| "Arrows".into());
    game.logic.reload_renamed(&mut game.world, program(&edited), renamed, |_, _| {});
    assert_eq!(game.ammo("Arrows"), ints([5, 5, 9]));

    let retyped = r#"object_variables: [(name: "Arrows", value: Bool(true))]"#;
    game.logic.reload(&mut game.world, program(retyped), |_, _| {});
    assert_eq!(own(&game.logic, 1, "Arrows"), true.into());
}

#[test]
fn a_calls_result_goes_to_the_caller_even_across_a_save() {
    let call =
        r#"Call((callee: Watcher("Eye"), method: Evaluate, on: Object("2"), result: "Seen"))"#;
    let program = &program(&with_gun(&[call], r#"watchers: [(name: "Eye")]"#));
    let (mut world, mut variables, mut signals) =
        (World::default(), program.variables(), Signals::default());
    let mut gun = program.instance(program.machine("Gun").unwrap(), Object(1), 1, 1);
    let mut eye = program.watcher_instance(program.watcher("Eye").unwrap(), Object(2), 1, 2);
    let stage = &mut Stage::new(&mut world, &mut variables, &mut signals);
    program.start(&mut gun, stage, |_| {});
    program.tick(&mut gun, stage, TICK, |_| {});
    crate::saves::reload(program, stage.signals);
    let pending = stage.signals.take_call().unwrap();
    program.answer(&mut eye, stage, &pending, |_| {});
    let seen =
        |it| variables.get_for(Object(it), program.object_variable("Seen").unwrap()).cloned();
    assert_eq!([1, 2].map(seen), [true, false].map(|it| Some(it.into())));
}

#[test]
fn branches_hand_over_what_each_has_changed() {
    let program = program(&with_gun(&[SHOOT], ""));
    let (mut variables, mut signals) = (program.variables(), Signals::default());
    let ammo = program.object_variable("Ammo").unwrap();
    variables.set_for(Object(2), ammo, 20).unwrap();
    let branches = [1, 2].map(|owner| {
        let (mut branch, mut world) = (Branch::default(), World::default());
        let mut gun = program.instance(program.machine("Gun").unwrap(), Object(owner), 1, 1);
        branch.fork(&variables, &signals);
        program.start(&mut gun, &mut branch.stage(&mut world), |_| {});
        program.tick(&mut gun, &mut branch.stage(&mut world), TICK, |_| {});
        branch
    });
    branches.into_iter().rev().for_each(|mut it| it.join(&mut variables, &mut signals));
    assert_eq!(
        [1, 2, 3].map(|it| variables.get_for(Object(it), ammo).unwrap().clone()),
        ints([5, 19, 6])
    );
}

#[test]
fn a_wave_holds_up_only_its_owners_set_even_in_variables_that_are_saved_alone() {
    let spawn = r#"Effect((name: "spawn", target: Owner, joins: "Pack"))"#;
    let wave =
        format!(r#"Each(item: "it", of: Range(Int(2)), step: Steps([{spawn}, Wait(Float(0.2))]))"#);
    let list = r#"lists: [(name: "Filled", rows: [(check: Test(WasFilled(Variable("Pack"))))])]"#;
    let mut game = Game::new(&with_gun(&[&wave], list));
    game.attach(1, Sort::Machine, "Gun");
    game.ticks(3);
    game.attach(2, Sort::Machine, "Gun");
    game.ticks(2);
    assert_eq!([1, 2, 3].map(|it| game.passes("Filled", it)), [true, false, false]);
    let carried = game.logic.program().carry(game.logic.program(), game.logic.variables());
    *game.logic.variables_mut() = carried.unwrap();
    assert_eq!([1, 2, 3].map(|it| game.passes("Filled", it)), [true, false, false]);
    game.ticks(4);
    assert!(game.passes("Filled", 2));
}

#[test]
fn a_row_finds_another_objects_state_for_as_long_as_that_is_active() {
    let fields = expanded(&format!(
        r#"machines: [{DOOR}], lists: [(name: "Shut", rows: [<in Door Shut>])]"#
    ));
    let mut game = Game::new(&fields);
    let doors = [1, 2, 3].map(|it| game.attach(it, Sort::Machine, "Door"));
    let shut = |game: &Game| [1, 2, 3, 4].map(|it| game.passes("Shut", it));
    game.ticks(1);
    game.logic.go_to(&mut game.world, doors[0], "Shut", |_, _| {}).unwrap();
    assert!(game.logic.go_to(&mut game.world, doors[1], "Ajar", |_, _| {}).is_err());
    assert_eq!(shut(&game), [true, false, false, false]);

    game.ticks(10);
    let renamed = |old: OldName| (old == OldName::Machine("Door")).then(|| "Gate".into());
    let edited = program(&fields.replace("Door", "Gate"));
    game.logic.reload_renamed(&mut game.world, edited, renamed, |_, _| {});
    assert_eq!(shut(&game), [true, true, true, false]);

    game.logic.stop(&mut game.world, doors[0], |_, _| {});
    game.logic.forget(doors[1]);
    assert_eq!(shut(&game), [false, false, true, false]);
}

#[test]
fn a_machine_that_is_sent_to_a_state_before_its_first_tick_starts_there() {
    let mut game = Game::new(&format!("machines: [{DOOR}]"));
    let (door, mut lines) = (game.attach(1, Sort::Machine, "Door"), Vec::new());
    game.logic.go_to(&mut game.world, door, "Shut", teller(&mut lines)).unwrap();
    lines.extend(game.ticks(3));
    assert!(game.logic.is_in_state(door, "Shut"));
    game.logic.stop(&mut game.world, door, teller(&mut lines));
    game.logic.go_to(&mut game.world, door, "Open", teller(&mut lines)).unwrap();
    assert_eq!(lines, ["1 enters Shut", "1 leaves Shut"]);
}

#[test]
fn the_exit_actions_of_an_object_that_is_gone_have_its_arguments() {
    let mut game = Game::new(
        r#"machines: [(name: "Orc", parameters: [(name: "Cry", value: Text("argh"))], initial: "A", states: [
            (name: "A", on_exit: [(when: [(check: Test(Exists(Parameter("Cry"))))], step: Log(Parameter("Cry")))])])]"#,
    );
    let cry = game.logic.program().parameter("Orc", "Cry").unwrap();
    game.logic.variables_mut().set_for(Object(2), cry, "ouch").unwrap();
    game.attach(1, Sort::Machine, "Orc");
    game.attach(2, Sort::Machine, "Orc");
    game.ticks(2);
    game.world.gone.extend([Object(1), Object(2)]);
    assert_eq!(said(game.ticks(1)), ["1 says argh", "2 says ouch"]);
}

/// A game that keeps the ammo of the objects in its map.
struct Armoury(HashMap<Object, i32>);

impl Host for Armoury {
    type Property = ();

    fn int(&self, object: Object, (): ()) -> Option<i32> {
        self.0.get(&object).copied()
    }
}

impl Actor for Armoury {
    type Effect = ();

    fn write(&mut self, object: Object, (): (), _: &[ValueRef], value: &Value) -> bool {
        let (Some(ammo), Value::Int(new)) = (self.0.get_mut(&object), value) else { return false };
        *ammo = *new;
        true
    }
}

#[test]
fn the_game_keeps_those_that_it_answers_for_and_the_runtime_quietly_keeps_the_rest() {
    let export =
        Export::from_ron(&format!("(version: 1, {})", with_gun(&[SHOOT; 40], ""))).unwrap();
    let binds = |it: &Property| (it.signature() == "LocalVariables.int[Ammo]").then_some(());
    let mut logic = Logic::new(Program::bind(&export, binds, |_| None).unwrap(), 1);
    let (mut game, mut lines) = (Armoury([(Object(2), 100)].into()), Vec::new());
    for object in [1, 2] {
        logic.attach(&game, Object(object), Sort::Machine, "Gun").unwrap();
        (0..3).for_each(|_| logic.tick(&mut game, TICK, teller(&mut lines)));
    }
    assert_eq!((own(&logic, 1, "Ammo"), game.0[&Object(2)]), ((-34).into(), 60));
    assert_eq!(lines, ["1 enters Gun", "2 enters Gun"]);
}

#[test]
fn an_action_that_sets_a_variable_which_the_game_binds_is_among_its_writes() {
    let export = Export::from_ron(&format!("(version: 1, {})", with_gun(&[SHOOT], ""))).unwrap();
    let (needs, offers) = export.find_needs_and_offers().unwrap();
    assert_eq!((needs.writes, offers.len()), (vec!["LocalVariables.int[Ammo]".to_owned()], 2));
    assert_eq!(export.find_needs().unwrap().properties, []);
}

#[test]
fn a_project_variable_and_an_object_variable_cannot_share_a_name() {
    let text = format!(r#"(version: 1, variables: [(name: "Ammo", value: Int(1))], {DECLARED})"#);
    let error = Export::from_ron(&text).unwrap().find_needs().unwrap_err();
    assert_eq!(error.to_string(), r#"variable "Ammo": the name is used twice"#);
}
