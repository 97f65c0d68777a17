//! The mock bodies of the actions of creatures, run on a table of properties.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_runtime::export::Step;
use gatewright_runtime::{
    Actor, Event, Host, Name, Object, Program, Signals, Stage, Value, ValueRef, Vector,
};

use crate::problems::compiled;

/// Values by the signatures of their properties, in which keys that are not constant are `*`.
#[derive(Default)]
struct Animal {
    bound: Vec<String>,
    values: HashMap<String, Value>,
}

macro_rules! getters {
    ($($getter:ident: $variant:ident -> $value:ty),+) => {$(
        fn $getter(&self, _: Object, property: usize) -> Option<$value> {
            if let ValueRef::$variant(value) = self.get(property)? { Some(value) } else { None }
        }
    )+};
}

impl Host for Animal {
    type Property = usize;

    getters!(bool: Bool -> bool, int: Int -> i32, float: Float -> f32, text: Text -> &str, name: Name -> Name);
    getters!(vector: Vector -> Vector, object: Object -> Object);

    fn lookup(&self, _: Object, property: usize, _: &[ValueRef<'_>]) -> Option<ValueRef<'_>> {
        self.get(property)
    }

    fn length(&self, _: Object, property: usize, _: &[ValueRef<'_>]) -> Option<usize> {
        Some(self.get(property).iter().len())
    }

    fn item(
        &self,
        _: Object,
        property: usize,
        _: &[ValueRef<'_>],
        _: usize,
    ) -> Option<ValueRef<'_>> {
        self.get(property)
    }

    fn has_component(&self, _: Object, _: usize) -> bool {
        true
    }
}

impl Actor for Animal {
    type Effect = ();

    fn write(&mut self, _: Object, property: usize, _: &[ValueRef<'_>], value: &Value) -> bool {
        self.values.insert(self.bound[property].clone(), value.clone());
        true
    }
}

fn name(text: &str) -> Value {
    Value::Name(Name::new(text))
}

impl Animal {
    /// It idles, and has the mode Attack, the state Jump and the stance Sneak.
    fn with(changes: &[(&str, Value)]) -> Self {
        let on = "has_mode[Attack] mode_enabled[Attack] has_state[Jump] state_enabled[Jump] has_stance[Sneak] stance_enabled[Sneak] grounded";
        let off = "sleep can_exit launched has_mode[Dodge] has_state[Fly] persistent[*] sleep_from_mode[Jump] sleep_from_state[Jump] sleep_from_stance[Jump]";
        let flags =
            |names: &'static str, value| names.split(' ').map(move |it| (it, Value::Bool(value)));
        let rest = [
            ("mode", name("")),
            ("state", name("Idle")),
            ("stance", name("Default")),
            ("default_stance", name("Default")),
            ("active_ability_index[Attack]", Value::Int(1)),
            ("ability_name[Attack, 1]", Value::Text("Bite".into())),
            ("ability_length[Attack]", Value::Float(0.5)),
            ("object", Value::Object(Some(Object(1)))),
        ];
        let all =
            flags(on, true).chain(flags(off, false)).chain(rest).chain(changes.iter().cloned());
        let mut values: HashMap<_, _> =
            all.map(|(path, value)| (format!("Animal.{path}"), value)).collect();
        values.insert("Transform.position".into(), Value::Vector(Vector::ZERO));
        Self { values, ..Self::default() }
    }

    fn get(&self, property: usize) -> Option<ValueRef<'_>> {
        self.values.get(&self.bound[property])?.borrowed()
    }

    fn value(&self, path: &str) -> Value {
        self.values[&format!("Animal.{path}")].clone()
    }

    /// Runs an action, and answers why it was refused, or nothing.
    fn act(&mut self, kind: &str, with: &str) -> String {
        let state = format!(r#""A": (on_enter: [(kind: "{kind}", with: {{{with}}})])"#);
        let fields = format!(
            r#"packs: ["creatures"], machines: {{"M": (initial: "A", states: {{{state}}})}}"#
        );
        let mut export = compiled(&fields).play_export();
        let step = &mut Arc::make_mut(&mut export.machines[0]).states[0].on_enter[0].step;
        let Step::Effect(effect) = &step else { panic!("{step:?} is no effect") };
        *step = Catalog::builtin().mock_body(effect).expect("it has a mock body");
        let bind = |property: &gatewright_runtime::Property| {
            self.bound.push(property.signature());
            Some(self.bound.len() - 1)
        };
        let program = Program::bind(&export, bind, |_| None).expect("it loads");
        let (mut variables, mut signals, mut said) =
            (program.variables(), Signals::default(), String::new());
        let mut instance =
            program.instance(program.machine("M").expect("it is there"), Object(1), 0, 1);
        program.start(
            &mut instance,
            &mut Stage::new(self, &mut variables, &mut signals),
            |event| match event {
                Event::Log(why) => said += why,
                Event::Refused { .. } => said += "!",
                _ => {}
            },
        );
        said
    }
}

#[test]
fn a_mode_plays_for_as_long_as_its_status_says() {
    for (status, left) in [
        ("Play Once", 0.5),
        ("Play for x sec", 3.0),
        ("Charged", 0.0),
        ("Toggle", 0.0),
        ("Forever", 0.0),
    ] {
        let mut animal = Animal::with(&[]);
        assert_eq!(animal.act("play_mode", &format!(r#""status": "{status}""#)), "");
        assert_eq!(
            [animal.value("mode"), animal.value("mode_time_left")],
            [name("Attack"), Value::Float(left)]
        );
    }
}

#[test]
fn toggling_or_stopping_ends_a_mode() {
    for (kind, with) in [("play_mode", r#""status": "Toggle""#), ("stop_mode", "")] {
        let mut animal = Animal::with(&[("mode", name("Attack"))]);
        assert_eq!((animal.act(kind, with), animal.value("mode")), (String::new(), name("")));
    }
}

#[test]
fn a_refusal_says_why() {
    let (yes, no) = (Value::Bool(true), Value::Bool(false));
    for (kind, with, changes, why) in [
        ("play_mode", r#""mode": "Dodge""#, vec![], "lacks the mode!"),
        ("play_mode", r#""ability": 2"#, vec![], "lacks the ability!"),
        ("play_mode", "", vec![("mode_enabled[Attack]", no.clone())], "mode is disabled!"),
        (
            "play_mode",
            "",
            vec![("disabled_abilities[Attack]", Value::Int(1))],
            "ability is disabled!",
        ),
        ("play_mode", "", vec![("mode", name("Dodge"))], "another mode is playing!"),
        ("state_action", r#""state": "Fly""#, vec![], "lacks the state!"),
        ("state_action", "", vec![("state_enabled[Jump]", no.clone())], "state is disabled!"),
        ("state_action", "", vec![("persistent[*]", yes)], "has not allowed an exit!"),
        ("state_action", r#""action": "Allow Exit""#, vec![], "is not active!"),
        ("stance_action", "", vec![("stance_enabled[Sneak]", no)], "stance is disabled!"),
        ("stance_action", r#""action": "Exit""#, vec![], "not in the stance!"),
    ] {
        let said = Animal::with(&changes).act(kind, with);
        assert!(said.ends_with(why), "{said:?} for {why:?}");
    }
}

#[test]
fn force_overrides_a_playing_mode_and_a_persistent_state() {
    let mut animal = Animal::with(&[("mode", name("Dodge")), ("persistent[*]", Value::Bool(true))]);
    assert_eq!(animal.act("play_mode", r#""force": true"#), "");
    assert_eq!(animal.act("state_action", r#""action": "Force Activate", "status": 2"#), "");
    let values = ["mode", "state", "last_state", "state_status"].map(|it| animal.value(it));
    assert_eq!(values, [name("Attack"), name("Jump"), name("Idle"), Value::Int(2)]);
}

#[test]
fn a_stance_is_left_for_the_default_one() {
    let mut animal = Animal::with(&[]);
    assert_eq!(
        (animal.act("stance_action", ""), animal.value("stance")),
        (String::new(), name("Sneak"))
    );
    animal.act("stance_action", r#""action": "Exit""#);
    assert_eq!(
        [animal.value("stance"), animal.value("last_stance")],
        [name("Default"), name("Sneak")]
    );
}

#[test]
fn a_push_lifts_the_animal_until_it_is_released() {
    let mut animal = Animal::with(&[]);
    assert_eq!(animal.act("push", r#""direction": (0.0, 2.0, 0.0)"#), "");
    assert_eq!(
        [animal.value("force"), animal.value("grounded")],
        [Value::Vector(Vector::UP * 10.0), Value::Bool(false)]
    );
    animal.act("release_push", "");
    assert_eq!(animal.value("force"), Value::Vector(Vector::ZERO));
}
