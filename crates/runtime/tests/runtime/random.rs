//! Random, well-typed exports, and random games to run them in.

use gatewright_runtime::export::{
    Check, Expr, Function, Join, List, Quantifier, Row, Search, Target, Wording,
};
use gatewright_runtime::{
    Compare, Export, Object, Payload, Program, Type, Value, Variables, Vector,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::build::{MAIN, binding, each, export, read};
use crate::game::{Field, Game, OBJECTS, Thing};

const THINGS: usize = 6;

/// Few enough that comparisons often come out equal, with one within the tolerance of another.
const NUMBERS: [f32; 5] = [0.0, 1.0, 1.000_000_5, 2.5, 3.5];

/// Each list may use those after it.
const LISTS: [&str; 3] = [MAIN, "Middle", "Leaf"];

type Exprs = BoxedStrategy<Expr>;

#[derive(Clone, Debug)]
pub struct Situation {
    pub game: Game,
    pub target: Option<Object>,
    pub owner: Option<Object>,
    pub payload: Option<Payload<'static>>,
}

pub fn situation() -> impl Strategy<Value = Situation> {
    let payload = prop_oneof![
        any::<bool>().prop_map(Payload::Bool),
        (0..4).prop_map(Payload::Int),
        select(&NUMBERS).prop_map(Payload::Float),
        Just(Payload::Text("2")),
        option::of(handle()).prop_map(Payload::Object),
    ];
    let things: Vec<_> = (0..THINGS).map(thing).collect();
    (things, option::weighted(0.9, handle()), option::of(handle()), option::weighted(0.8, payload))
        .prop_map(|(things, target, owner, payload)| Situation {
            game: Game(things),
            target,
            owner,
            payload,
        })
}

/// What an object has been given of an object variable.
pub fn given(name: &str, Object(index): Object) -> Option<Value> {
    let later = |step| Value::from(Object((index + step) % THINGS as u64));
    (index % 3 != 2).then(|| match name {
        "level" => NUMBERS[index as usize].into(),
        "ammo" => (index as i32).into(),
        "mate" => later(1),
        _ => Value::List(vec![later(2), later(1), later(4)]),
    })
}

/// The program's variables, with all that objects have been [given].
pub fn variables(program: &Program<Field>) -> Variables {
    let mut variables = program.variables();
    for (name, object) in
        program.object_variable_names().flat_map(|it| [it; THINGS].into_iter().zip(0..))
    {
        if let Some((id, value)) = program.object_variable(name).zip(given(name, Object(object))) {
            variables.set_for(Object(object), id, value).expect("a value of its type");
        }
    }
    variables
}

fn of(name: &'static str) -> impl Fn(Expr) -> Expr {
    move |holder| Expr::VariableOf(name.into(), Box::new(holder))
}

/// The member of the target's pack with the lowest or highest health.
fn best(quantifier: Quantifier) -> Expr {
    let (stat, item) = (vec![Expr::Name("Health".into())], Expr::Item("it".into()));
    let health = read("Stats.value", Type::Float, stat, item, Search::Upward);
    each(quantifier, of("pack")(Expr::Target), health)
}

fn handle() -> impl Strategy<Value = Object> {
    (0..THINGS as u64).prop_map(Object)
}

fn thing(index: usize) -> impl Strategy<Value = Thing> {
    let value = prop_oneof![9 => select(&NUMBERS), 1 => Just(f32::NAN)];
    let stats = option::of(vec((select(&["Health", "Mana"]), value), 0..4));
    let components = (stats, option::of(any::<bool>()), option::of(0..4), vec(handle(), 0..3));
    (prop::bool::weighted(0.15), 0..=index, 0..4_u8, components).prop_map(
        move |(removed, parent, z, (stats, grounded, ammo, friends))| {
            let (parent, position) =
                ((parent < index).then_some(parent), Vector::FORWARD * z.into());
            Thing { removed, parent, stats, grounded, ammo, position, friends }
        },
    )
}

/// An export whose tests are built from the usual terms and from `extra`.
pub fn exports(extra: Exprs) -> impl Strategy<Value = Export> {
    let lists: Vec<_> = (0..LISTS.len()).map(|index| list(index, extra.clone())).collect();
    (lists, any::<bool>(), 0..4, select(&NUMBERS), stat(), named_object()).prop_map(
        |(lists, flag, count, number, stat, object)| {
            let mut export = export(lists);
            export.variables = vec![
                binding("flag", Expr::Bool(flag)),
                binding("count", Expr::Int(count)),
                binding("number", Expr::Float(number)),
                binding("stat", stat),
                binding("object", object),
            ];
            export.object_variables = vec![
                binding("level", Expr::Float(number)),
                binding("ammo", Expr::Int(count)),
                binding("mate", Expr::NoObject),
                binding("pack", Expr::List(Type::Object, Vec::new())),
            ];
            export
        },
    )
}

fn list(index: usize, extra: Exprs) -> impl Strategy<Value = List> {
    let rows = vec(rows(&LISTS[index + 1..], extra), 0..6);
    (rows, prop::bool::weighted(0.95), select(&NUMBERS), named_object()).prop_map(
        move |(rows, active, limit, who)| {
            let mut list = List::new(LISTS[index], rows);
            list.active = active;
            list.parameters = vec![binding("limit", Expr::Float(limit)), binding("who", who)];
            list
        },
    )
}

fn rows(usable: &'static [&'static str], extra: Exprs) -> BoxedStrategy<Row> {
    let tests = tests(usable, extra).prop_map(Check::Test);
    let mut checks = prop_oneof![9 => tests, 1 => Just(Check::Broken("empty".into()))].boxed();
    if !usable.is_empty() {
        let limit = option::of(float().prop_map(|value| binding("limit", value)));
        let who = option::of(object().prop_map(|value| binding("who", value)));
        let uses = (select(usable), limit, who).prop_map(|(name, limit, who)| Check::List {
            name: name.into(),
            arguments: limit.into_iter().chain(who).collect(),
        });
        checks = prop_oneof![3 => checks, 1 => uses].boxed();
    }
    row(checks)
        .prop_recursive(3, 6, 2, |rows| row(vec(rows, 0..4).prop_map(Check::Group).boxed()))
        .boxed()
}

fn row(checks: BoxedStrategy<Check>) -> BoxedStrategy<Row> {
    let switches = (prop::bool::weighted(0.85), any::<bool>(), prop::bool::weighted(0.2));
    let target = prop_oneof![
        6 => Just(Target::Dynamic),
        2 => select(&OBJECTS).prop_map(|name| Target::Local(name.into())),
        1 => Just(Target::Variable("mate".into())),
        1 => object().prop_map(|term| Target::Value(Box::new(term))),
    ];
    (checks, switches, select(&[Join::And, Join::Or]), target, 0..3_u32)
        .prop_map(|(check, switches, join, target, key)| {
            let mut row = Row::new(check);
            (row.active, row.invert, row.debug) = switches;
            (row.join, row.key) = (join, key);
            row.target = target;
            row
        })
        .boxed()
}

fn tests(usable: &'static [&'static str], extra: Exprs) -> Exprs {
    let mut leaves =
        prop_oneof![3 => flag(), 6 => comparison(), 1 => loops(extra.clone()), 2 => extra].boxed();
    if !usable.is_empty() {
        let passes =
            (select(usable), boxed(object())).prop_map(|(list, of)| Expr::Passes(list.into(), of));
        leaves = prop_oneof![15 => leaves, 1 => passes].boxed();
    }
    let combine = |terms: Exprs| {
        let term = || boxed(terms.clone());
        prop_oneof![
            term().prop_map(Expr::Not),
            term().prop_map(Expr::Exists),
            vec(terms.clone(), 0..4).prop_map(Expr::And),
            vec(terms.clone(), 0..4).prop_map(Expr::Or),
            (term(), term(), term()).prop_map(|(test, yes, no)| Expr::If(test, yes, no)),
            (term(), term()).prop_map(|(first, second)| Expr::Otherwise(first, second)),
            same(terms.clone()),
            worded(terms.clone(), Wording::Phrase("yes {1}".into(), String::new())),
            labelled(terms.clone()),
        ]
    };
    leaves.prop_recursive(3, 6, 2, combine).boxed()
}

fn loops(extra: Exprs) -> Exprs {
    let friends = Type::List(Box::new(Type::Object));
    let items = prop_oneof![
        boxed(object()).prop_map(Expr::Ancestors),
        boxed(object()).prop_map(Expr::Descendants),
        vec(object(), 0..3).prop_map(|items| Expr::List(Type::Object, items)),
        object().prop_map(of("pack")),
        property("Social.friends", friends, object()),
    ];
    let grounded = property("Animal.grounded", Type::Bool, Just(Expr::Item("it".into())).boxed());
    let quantifier = select(&[Quantifier::Any, Quantifier::All, Quantifier::Count]);
    (quantifier, items, prop_oneof![3 => grounded, 1 => extra])
        .prop_map(|(quantifier, items, test)| match each(quantifier, items, test) {
            count if quantifier == Quantifier::Count => {
                Expr::compare(count, Compare::Equal, Expr::Int(1))
            }
            test => test,
        })
        .boxed()
}

fn comparison() -> Exprs {
    let ordered = |terms: Exprs| {
        (terms.clone(), select(&Compare::ALL), terms)
            .prop_map(|(a, how, b)| Expr::compare(a, how, b))
    };
    let with_constant = |terms: Exprs, constants: Exprs| {
        (terms, select(&Compare::ALL), constants).prop_map(|(a, how, b)| Expr::compare(a, how, b))
    };
    // The usual sort of row, for which the executor has operations of its own.
    let ends = select(vec![Expr::Target, Expr::Owner, Expr::Object("Player".into())]).boxed();
    let distance = vec(property("Transform.position", Type::Vector, ends), 2)
        .prop_map(|ends| Expr::Call(Function::Distance, ends));
    let usual = prop_oneof![
        with_constant(
            prop_oneof![float(), distance].boxed(),
            select(&NUMBERS).prop_map(Expr::Float).boxed()
        ),
        with_constant(int(), (0..4).prop_map(Expr::Int).boxed()),
    ];
    prop_oneof![4 => usual, 4 => ordered(float()), 2 => ordered(int()), 1 => same(object()), 1 => same(stat_key())].boxed()
}

fn same(terms: Exprs) -> Exprs {
    (terms.clone(), select(&[Compare::Equal, Compare::NotEqual]), terms)
        .prop_map(|(a, how, b)| Expr::compare(a, how, b))
        .boxed()
}

pub fn flag() -> Exprs {
    prop_oneof![
        any::<bool>().prop_map(Expr::Bool),
        select(vec![Expr::Variable("flag".into()), Expr::Payload(Type::Bool)]),
        property("Animal.grounded", Type::Bool, object()),
        boxed(object()).prop_map(Expr::Exists),
    ]
    .boxed()
}

fn int() -> Exprs {
    prop_oneof![
        (0..5).prop_map(Expr::Int),
        select(vec![Expr::Variable("count".into()), Expr::Payload(Type::Int)]),
        object().prop_map(of("ammo")),
        property("Weapon.ammo", Type::Int, object()),
    ]
    .boxed()
}

fn float() -> Exprs {
    let call = |function| move |terms| Expr::Call(function, terms);
    let named = [
        Expr::Variable("number".into()),
        Expr::Variable("level".into()),
        Expr::Parameter("limit".into()),
    ];
    let plain = prop_oneof![
        3 => select(&NUMBERS).prop_map(Expr::Float),
        2 => select(named.to_vec()),
        1 => Just(Expr::Payload(Type::Float)),
        1 => object().prop_map(of("level")),
        3 => (stat_key(), object(), search())
            .prop_map(|(stat, of, search)| read("Stats.value", Type::Float, vec![stat], of, search)),
        1 => vec(int(), 1).prop_map(call(Function::ToFloat)),
        1 => vec(property("Transform.position", Type::Vector, object()), 2).prop_map(call(Function::Distance)),
    ]
    .boxed();
    let fallback =
        (boxed(plain.clone()), boxed(plain.clone())).prop_map(|(a, b)| Expr::Otherwise(a, b));
    let sum = vec(plain.clone(), 2).prop_map(call(Function::Add));
    prop_oneof![8 => plain.clone(), 1 => fallback, 1 => sum, 2 => labelled(plain)].boxed()
}

fn object() -> Exprs {
    let others = vec![
        Expr::DynamicTarget,
        Expr::Owner,
        Expr::Variable("object".into()),
        Expr::Parameter("who".into()),
        Expr::Variable("mate".into()),
        of("mate")(Expr::Target),
        best(Quantifier::Lowest),
        best(Quantifier::Highest),
        Expr::Payload(Type::Object),
        Expr::Call(Function::Parent, vec![Expr::Target]),
        read("Social.best_friend", Type::Object, Vec::new(), Expr::Target, Search::Hierarchy),
    ];
    prop_oneof![4 => Just(Expr::Target), 1 => named_object(), 3 => select(others.clone()), 1 => labelled(select(others).boxed())].boxed()
}

fn labelled(terms: Exprs) -> Exprs {
    let label = worded(terms.clone(), Wording::Label("it".into()));
    prop_oneof![label, worded(terms, Wording::Say("{1}".into()))].boxed()
}

/// The value that the words show is often missing, which must not reach the result.
fn worded(terms: Exprs, words: Wording) -> Exprs {
    let values = vec![Expr::Payload(Type::Int)];
    let word = move |term| Expr::Worded { words: words.clone(), term, values: values.clone() };
    boxed(terms).prop_map(word).boxed()
}

fn named_object() -> Exprs {
    let name = option::weighted(0.9, select(&OBJECTS));
    name.prop_map(|name| name.map_or(Expr::NoObject, |name| Expr::Object(name.into()))).boxed()
}

fn stat() -> Exprs {
    select(&["Health", "Mana"]).prop_map(|name| Expr::Name(name.into())).boxed()
}

fn stat_key() -> Exprs {
    prop_oneof![3 => stat(), 1 => Just(Expr::Variable("stat".into()))].boxed()
}

fn search() -> impl Strategy<Value = Search> {
    select(&[Search::Hierarchy, Search::Upward, Search::Own])
}

fn property(path: &'static str, value_type: Type, objects: Exprs) -> Exprs {
    let reads = move |(of, search)| read(path, value_type.clone(), Vec::new(), of, search);
    (objects, search()).prop_map(reads).boxed()
}

fn boxed(terms: Exprs) -> BoxedStrategy<Box<Expr>> {
    terms.prop_map(Box::new).boxed()
}
