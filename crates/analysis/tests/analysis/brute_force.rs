//! Holds the analysis to what the runtime answers in every world that can make a difference.

use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use gatewright_analysis::{Possibility, Reading, analyse, regroup, truth_table};
use gatewright_catalog::Catalog;
use gatewright_compiler::{Code, Problem, compile};
use gatewright_model::Project;
use gatewright_runtime::{Compare, Context, Host, Instance, Object, Program};

use crate::support::*;

const OWNER: Object = Object(0);
const TARGET: Object = Object(1);
const SIGNS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
const FLOATS: [f32; 3] = [0.0, 1.5e-6, 20.0];
/// One from each stretch between the edges of those constants' tolerances.
const XS: [f32; 8] = [-1.0, 0.0, 0.75e-6, 2e-6, 10.0, 20.0, 30.0, f32::NAN];
const HEALTHS: [Option<f32>; 5] = [None, Some(f32::NAN), Some(1.0), Some(20.0), Some(30.0)];

#[derive(Clone, Copy)]
struct World {
    flags: u8,
    n: i32,
    x: f32,
    health: Option<f32>,
    /// Of Self and of the target.
    ammo: [i32; 2],
    foe: Option<Object>,
}

impl Host for World {
    type Property = ();
    fn float(&self, _: Object, (): ()) -> Option<f32> {
        self.health
    }
}

/// What a case may draw on. Over variables alone the analysis has to be exact.
#[derive(Clone, Copy, PartialEq)]
enum Stock {
    Variables,
    Unknowns,
    /// Object variables, targets that are values, and random numbers.
    Objects,
}

fn worlds(stock: Stock) -> Vec<World> {
    let healths = if stock == Stock::Unknowns { &HEALTHS } else { &HEALTHS[..1] };
    let mut all = Vec::new();
    for (flags, n) in (0..4).flat_map(|flags| (0..4).map(move |n| (flags, n))) {
        let world = World { flags, n, x: 0.0, health: None, ammo: [0; 2], foe: None };
        if stock == Stock::Objects {
            let foes = [None, Some(OWNER), Some(TARGET)];
            let with_ammo =
                |bits: i32| foes.map(|foe| World { ammo: [bits & 1, bits >> 1], foe, ..world });
            all.extend((0..4).flat_map(with_ammo));
        } else {
            all.extend(
                XS.iter()
                    .flat_map(|&x| healths.iter().map(move |&health| World { x, health, ..world })),
            );
        }
    }
    all
}

fn row_about_objects(rng: &mut Rng) -> String {
    let ammo = ["Ammo", "Foe.Ammo", "target.Ammo", "LocalVariables.int['Ammo']", "random()"];
    let test = format!("{} {}", ammo[rng.usize(..5)], ["< 0.5", "> 0.5"][rng.usize(..2)]);
    let targets = ["Dynamic", "Self", r#"Variable("Foe")"#, r#"(var: "Foe", of: (role: Self))"#];
    with(&format!("target: {}", targets[rng.usize(..4)]), formula(&test))
}

fn random_rows(rng: &mut Rng, stock: Stock, depth: usize) -> Vec<String> {
    (0..rng.usize(1..=2 + depth)).map(|_| random_row(rng, stock, depth)).collect()
}

fn random_row(rng: &mut Rng, stock: Stock, depth: usize) -> String {
    let compare = Compare::ALL[rng.usize(..6)].name();
    let mut row = match rng.u8(..9) {
        0 if depth > 0 => with(r#"kind: "group""#, list(&random_rows(rng, stock, depth - 1))),
        1 if depth == 2 => uses("Used"),
        2 | 3 if stock == Stock::Unknowns => health(compare, 20.0),
        4 if stock == Stock::Unknowns && rng.bool() => chance(),
        2..=7 if stock == Stock::Objects => row_about_objects(rng),
        6 if rng.bool() => {
            let (sign, joint) = (SIGNS[rng.usize(..6)], ["and", "or", "and not"][rng.usize(..3)]);
            formula(&format!("{} {sign} N {joint} A", rng.i32(1..=2)))
        }
        0..=4 => flag(["A", "B"][rng.usize(..2)]),
        5 | 6 => int(compare, rng.i32(1..=2)),
        _ => float(compare, FLOATS[rng.usize(..3)]),
    };
    for (field, odds) in [("join: Or", 2), ("invert: true", 3), ("active: false", 12)] {
        if rng.u8(..odds) == 0 {
            row = with(field, row);
        }
    }
    row
}

struct Case {
    project: Project,
    catalog: Arc<Catalog>,
    worlds: Vec<World>,
}

impl Case {
    fn all(stock: Stock, count: u64) -> impl Iterator<Item = Self> {
        let catalog = Arc::new(project("").catalog());
        (0..count).map(move |seed| {
            let rng = &mut Rng::with_seed(seed);
            let [main, used] = [2, 1].map(|depth| list(&random_rows(rng, stock, depth)));
            let mut project =
                project(&format!(r#"{OBJECT_VARIABLES} lists: {{"L": {main}, "Used": {used}}}"#));
            // With keys, a row draws the same whichever others are there.
            give_keys(&mut project.list_mut("L").expect("it was just made").rows, &mut 0);
            Self { project, catalog: catalog.clone(), worlds: worlds(stock) }
        })
    }

    /// The list's result in each world.
    fn results(&self, project: &Project) -> Vec<bool> {
        let export = compile(project, &self.catalog).play_export();
        let program =
            Program::bind(&export, |it| it.path.starts_with("Stats").then_some(()), |_| None)
                .expect("it loads");
        let (list, mut variables) = (program.list("L").expect("it is there"), program.variables());
        let result = |world: &World| {
            let (a, b) = (world.flags & 1 > 0, world.flags & 2 > 0);
            let values: [gatewright_runtime::Value; 4] =
                [a.into(), b.into(), world.n.into(), world.x.into()];
            for (name, value) in ["A", "B", "N", "X"].into_iter().zip(values) {
                variables
                    .set(program.variable(name).expect("it is declared"), value)
                    .expect("it fits");
            }
            let [ammo, foe] =
                ["Ammo", "Foe"].map(|it| program.object_variable(it).expect("it is declared"));
            for (object, value) in [OWNER, TARGET].into_iter().zip(world.ammo) {
                variables.set_for(object, ammo, value).expect("it fits");
            }
            variables.set_for(OWNER, foe, world.foe).expect("it fits");
            let context = Context::new(world, &variables).target(TARGET).owner(OWNER);
            program.evaluate(list, &context, &mut Instance::default())
        };
        self.worlds.iter().map(result).collect()
    }

    fn agree(&self, these: &[bool], those: &[bool], minds_nan: bool) -> bool {
        let pairs = these.iter().zip(those).zip(&self.worlds);
        pairs.filter(|(_, world)| minds_nan || !world.x.is_nan()).all(|((a, b), _)| a == b)
    }

    fn results_after(&self, edit: impl FnOnce(&mut gatewright_model::List)) -> Vec<bool> {
        let mut edited = self.project.clone();
        edit(edited.list_mut("L").expect("it is there"));
        self.results(&edited)
    }

    /// Checks each warning, and answers their codes.
    fn check_claims(&self, results: &[bool]) -> HashSet<Code> {
        let compiled = compile(&self.project, &self.catalog);
        let found = analyse(&self.project, &self.catalog, &compiled).warnings.into_iter();
        let mut found: Vec<_> = found.flat_map(Problem::with_hidden).collect();
        found.retain(|it| it.place.asset.name() == "L");
        for warning in &found {
            let row = warning.place.row.as_ref().map(|row| row.id);
            let claimed = match (warning.code, row) {
                (Code::NeverTrue | Code::AlwaysTrue, _) => {
                    vec![warning.code == Code::AlwaysTrue; results.len()]
                }
                (Code::RowHasNoEffect, Some(row)) => {
                    self.results_after(|list| drop(list.remove(&[row])))
                }
                (Code::MixedConnectors, Some(row)) => self.results_after(|list| {
                    regroup(list, row, Reading::TopToBottom).expect("it is shallow");
                }),
                _ => panic!("{warning}"),
            };
            let holds = self.agree(results, &claimed, !warning.message.contains("NaN"));
            assert!(holds, "{warning}\n{}", self.project.to_ron(&self.catalog));
        }
        found.iter().map(|it| it.code).collect()
    }
}

fn give_keys(rows: &mut [gatewright_model::Row], last: &mut u32) {
    for row in rows {
        *last += 1;
        row.key = *last;
        give_keys(&mut row.rows, last);
    }
}

#[test]
fn it_never_claims_what_is_not_so() {
    for stock in [Stock::Unknowns, Stock::Objects] {
        let cases = Case::all(stock, 200);
        let codes: HashSet<_> =
            cases.flat_map(|it| it.check_claims(&it.results(&it.project))).collect();
        assert_eq!(codes.len(), 4, "each sort of claim was put to the test");
    }
}

#[test]
fn over_variables_it_is_exact() {
    for case in Case::all(Stock::Variables, 400) {
        let (project, catalog) = (&case.project, &case.catalog);
        let (results, text) = (case.results(project), project.to_ron(catalog));
        let codes = case.check_claims(&results);
        let list = &project.lists["L"];
        if list.formula(&|_| false).is_none() {
            continue;
        }
        let is_always = |value| case.agree(&results, &vec![value; results.len()], false);
        assert_eq!(codes.contains(&Code::NeverTrue), is_always(false), "{text}");
        assert_eq!(codes.contains(&Code::AlwaysTrue), is_always(true), "{text}");
        if !is_always(false) && !is_always(true) {
            let mut rows = list.rows.iter().filter(|row| row.active && !row.is_group());
            let has_idle_row = rows.any(|row| {
                case.agree(
                    &results,
                    &case.results_after(|list| drop(list.remove(&[row.id]))),
                    false,
                )
            });
            assert!(!has_idle_row || codes.contains(&Code::RowHasNoEffect), "{text}");
        }
    }
}

#[test]
fn a_table_has_exactly_the_combinations_that_happen() {
    for case in Case::all(Stock::Variables, 100) {
        let (project, catalog) = (&case.project, &case.catalog);
        let Ok(table) = truth_table(project, catalog, &compile(project, catalog), &"L".into())
        else {
            continue;
        };
        let alone = |number: &str| {
            case.results_after(|list| {
                for step in number.split('.').map(|it| it.parse::<usize>().unwrap() - 1).enumerate()
                {
                    let from = if step.0 == 0 { &list.rows } else { &list.rows[0].rows };
                    list.rows = vec![from[step.1].clone()];
                }
            })
        };
        let columns: Vec<_> = table.columns.iter().map(|it| alone(&it.number)).collect();
        let seen = case.results(project).into_iter().enumerate();
        let seen: HashSet<(Vec<_>, _)> = seen
            .map(|(world, result)| (columns.iter().map(|it| it[world]).collect(), result))
            .collect();
        let lines = table.lines.into_iter().filter(|it| it.possibility != Possibility::Impossible);
        assert_eq!(
            seen,
            lines.map(|it| (it.rows, it.result)).collect(),
            "{}",
            project.to_ron(catalog)
        );
    }
}
