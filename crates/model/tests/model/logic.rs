//! Edits of object variables, formulas and used machines.

use gatewright_model::edit::{Clipping, NewParameter, Slot};
use gatewright_model::{Asset, EditError, Operand, Project, Referent, Sort, Subject};

use crate::support::{project, row_id};

const GAME: &str = r#"Project(
    version: 1,
    own: (
        names: {"Fuel": (values: ["Coal"])},
        components: {"Motor": (properties: {"speed": (type: Float)}, tables: {"tanks": (key: Name("Fuel"), columns: {"level": (type: Float)})})},
        functions: {"twice": (parameters: {"n": Float}, body: "n * 2")},
    ),
    names: {"Tag": {"Enemy": ()}},
    variables: {"Top speed": 2.0, "Spot": (0.0, 0.0, 0.0)},
    object_variables: {"Ammo": 6},
    lists: {"Fast": (parameters: {"Least": 1.0}, rows: [
        (kind: "formula", with: {"test": "twice(Motor.speed)  >  `Top speed` + Least and Tags.has['Enemy']"}),
        (kind: "float", with: {"a": (formula: "Archer.Ammo + Spot.x"), "b": (formula: "target.y")}, target: Local("Archer")),
    ])},
    machines: {
        "Swing": (initial: "Up", states: {"Up": ()}),
        "Melee": (parameters: {"Reach": 1.5}, initial: "Hit", states: {
            "Hit": (uses: "Swing", actions: [(kind: "wait", with: {"seconds": (formula: "Reach * Ammo")})]),
        }),
        "Knight": (parameters: {"Size": 1.0}, initial: "Fight", states: {
            "Fight": (uses: "Melee", with: {"Reach": (formula: "Size + `Top speed`")}),
            "Rest": (transitions: [(to: "Fight/Hit/Up", when: (rows: [
                (kind: "formula", with: {"test": "in_state(self, 'Knight', 'Fight/Hit/Up')"}),
            ]))]),
        }),
    },
    scenes: {"Yard": (objects: {"Archer": (machines: ["Melee"], variables: {"Ammo": 12}, arguments: {"Melee": {"Reach": 2.0}})})},
)"#;

fn renamed(referent: Referent, old: &str, new: &str) -> Result<Project, EditError> {
    let mut project = project(GAME);
    project.rename(&Subject::new(referent, old), new, &project.catalog()).map(|()| project)
}

fn with(changes: &[(&str, &str)]) -> Project {
    project(&changes.iter().fold(GAME.to_owned(), |text, (old, new)| text.replace(old, new)))
}

#[test]
fn a_rename_changes_the_name_in_formulas_and_nothing_else_of_them() {
    for (referent, old, new) in [
        (Referent::Variable, "Ammo", "Arrows"),
        (Referent::Object, "Archer", "Bowman"),
        (Referent::Component, "Motor", "Engine"),
        (Referent::Function, "twice", "double"),
        (Referent::Name("Tag".into()), "Enemy", "Big foe"),
        (Referent::Parameter("Fast".into()), "Least", "Lowest"),
        (Referent::MachineParameter("Melee".into()), "Reach", "Range"),
        (Referent::Runnable(Sort::Machine), "Melee", "Brawl"),
        (Referent::Runnable(Sort::Machine), "Knight", "Lord"),
        (Referent::State("Swing".into()), "Up", "High"),
        (Referent::State("Melee".into()), "Hit", "Strike"),
        (Referent::State("Knight".into()), "Fight", "Duel"),
    ] {
        assert_eq!(renamed(referent, old, new), Ok(with(&[(old, new)])), "{old}");
    }
    let plain = with(&[("`Top speed`", "Pace"), ("Top speed", "Pace")]);
    assert_eq!(renamed(Referent::Variable, "Top speed", "Pace"), Ok(plain));
    let member = with(&[("Motor.speed", "Motor.pace"), ("\"speed\"", "\"pace\"")]);
    assert_eq!(renamed(Referent::Member("Motor".into()), "speed", "pace"), Ok(member));
    let like_a_part = with(&[("\"Ammo\"", "\"x\""), ("Ammo", "`x`")]);
    assert_eq!(renamed(Referent::Variable, "Ammo", "x"), Ok(like_a_part));
}

#[test]
fn a_rename_that_would_change_what_a_formula_means_is_refused() {
    for (referent, old, new) in [
        (Referent::Parameter("Fast".into()), "Least", "Top speed"),
        (Referent::Variable, "Top speed", "Least"),
        (Referent::Variable, "Spot", "Archer"),
        (Referent::Object, "Archer", "Spot"),
        (Referent::Component, "Motor", "Spot"),
        (Referent::Name("Tag".into()), "Enemy", "a ' and a \""),
        (Referent::Variable, "Ammo", "Spot"),
    ] {
        assert!(renamed(referent, old, new).is_err(), "{old} as {new}");
    }
    assert!(renamed(Referent::Variable, "Spot", "Reach").is_ok(), "no formula sees both");
}

#[test]
fn usages_are_found_in_formulas_arguments_and_paths_through_uses() {
    let project = project(GAME);
    let users = |referent, name| {
        let places = project.usages(&Subject::new(referent, name), &project.catalog());
        let mut assets = Vec::from_iter(places.iter().map(|it| it.asset.name().to_owned()));
        assets.dedup();
        assets
    };
    assert_eq!(users(Referent::Variable, "Ammo"), ["Fast", "Melee", "Yard"]);
    assert_eq!(
        users(Referent::MachineParameter("Melee".into()), "Reach"),
        ["Melee", "Knight", "Yard"]
    );
    assert!(users(Referent::State("Swing".into()), "Up").contains(&"Knight".to_owned()));
}

#[test]
fn deleting_a_declaration_drops_the_values_that_were_given_for_it() {
    let mut project = project(GAME);
    project.delete(&Subject::new(Referent::MachineParameter("Melee".into()), "Reach")).unwrap();
    project.delete(&Subject::new(Referent::Variable, "Ammo")).unwrap();
    let archer = &project.scenes["Yard"].objects["Archer"];
    assert!(archer.variables.is_empty() && archer.arguments.is_empty());
    assert!(project.machines["Knight"].top.states["Fight"].with.is_empty());
}

#[test]
fn a_variable_is_duplicated_as_its_own_sort_and_can_change_sort() {
    let mut project = project(GAME);
    let copy = project.duplicate_asset(&Asset::Variable("Ammo".into())).unwrap();
    assert!(copy != "Ammo" && project.is_object_variable(&copy));
    project.set_per_object("Ammo", false).unwrap();
    assert!(
        project.variables.contains_key("Ammo") && !project.object_variables.contains_key("Ammo")
    );
    assert!(project.scenes["Yard"].objects["Archer"].variables.is_empty());
}

fn through_text(clipping: Option<Clipping>) -> Clipping {
    Clipping::from_ron(&clipping.expect("something is chosen").to_ron()).expect("it reads")
}

#[test]
fn a_pasted_state_brings_the_machines_parameters_and_variables_that_it_needs() {
    let (from, mut to) = (project(GAME), project(r#"Project(version: 1, machines: {"To": ()})"#));
    let fight = from.machines["Knight"].top.states["Fight"].id();
    let clipping = through_text(from.copy_states("Knight", &[fight], &from.catalog()));
    to.paste_states("To", "", (0, 0), clipping).unwrap();
    assert!(to.machines.keys().eq(["To", "Melee", "Swing"]));
    assert!(to.machines["To"].parameters.keys().eq(["Size"]));
    assert!(to.variables.keys().eq(["Top speed"]) && to.object_variables.keys().eq(["Ammo"]));
}

#[test]
fn a_pasted_formula_brings_all_that_it_names() {
    let (from, mut to) = (project(GAME), project(r#"Project(version: 1, lists: {"To": ()})"#));
    let clipping =
        through_text(from.copy_rows("Fast", &[row_id(&from, "Fast", &[0])], &from.catalog()));
    to.paste_rows("To", Slot::End(None), clipping).unwrap();
    assert!(
        to.variables.keys().eq(["Top speed"]) && to.lists["To"].parameters.keys().eq(["Least"])
    );
    assert!(to.own.components.contains_key("Motor") && to.own.functions.contains_key("twice"));
    assert_eq!(to.names, from.names);
}

#[test]
fn extracted_formulas_keep_their_parameters_and_their_target() {
    let mut project = project(GAME);
    let rows = [0, 1].map(|it| row_id(&project, "Fast", &[it]));
    let height = NewParameter { row: rows[1], field: "b".into(), name: "Height".into() };
    project.extract_list("Fast", &rows, "New", &[height], &project.catalog()).unwrap();
    let call = &project.lists["Fast"].rows[0].with;
    assert_eq!(call["Least"], Operand::Parameter("Least".into()));
    assert_eq!(call["Height"], Operand::Formula("for_target(`Archer`, target.y)".into()));
}

#[test]
fn a_new_parameter_may_not_hide_what_an_extracted_formula_names() {
    let mut project = project(GAME);
    let row = row_id(&project, "Fast", &[1]);
    let hiding = NewParameter { row, field: "b".into(), name: "Spot".into() };
    assert!(project.extract_list("Fast", &[row], "New", &[hiding], &project.catalog()).is_err());
}

#[test]
fn an_object_variable_cannot_take_the_name_of_a_local_one() {
    let mut project = with(&[("Archer.Ammo", "LocalVariables.int['Coins']")]);
    let ammo = Subject::new(Referent::Variable, "Ammo");
    assert!(project.rename(&ammo, "Coins", &project.catalog()).is_err());
}

#[test]
fn the_copy_of_a_machine_asks_for_its_own_states_and_uses_the_same_machines() {
    let mut project = project(GAME);
    let copy = project.duplicate_asset(&Asset::runnable(Sort::Machine, "Knight")).unwrap();
    let expected = with(&[("'Knight'", &format!("'{copy}'"))]);
    assert_eq!(project.machines[&copy], expected.machines["Knight"]);
    assert_eq!(project.machines["Knight"], with(&[]).machines["Knight"]);
}
