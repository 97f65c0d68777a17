//! A small game to evaluate against.

use gatewright_runtime::export::Keys;
use gatewright_runtime::trace::Trace;
use gatewright_runtime::{
    Actor, Context, Export, Host, Instance, LoadError, Name, Object, Payload, Program, Property,
    ValueRef, Vector,
};

use crate::build::MAIN;

/// The names of the first objects.
pub const OBJECTS: [&str; 3] = ["Guard", "Player", "Bell"];
pub const GUARD: Object = Object(0);
pub const PLAYER: Object = Object(1);

#[derive(Clone, Debug, Default)]
pub struct Thing {
    /// It keeps its data and its place in the hierarchy, as in a game that cleans up late.
    pub removed: bool,
    pub parent: Option<usize>,
    pub stats: Option<Vec<(&'static str, f32)>>,
    pub grounded: Option<bool>,
    pub ammo: Option<i32>,
    pub position: Vector,
    pub friends: Vec<Object>,
}

impl Thing {
    pub fn with_health(health: f32) -> Self {
        Self { stats: Some(vec![("Health", health)]), ..Self::default() }
    }

    pub fn below(self, parent: usize) -> Self {
        Self { parent: Some(parent), ..self }
    }

    pub fn stat(&self, name: Name) -> Option<f32> {
        self.stats.as_ref()?.iter().find(|(stat, _)| Name::new(stat) == name).map(|it| it.1)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Game(pub Vec<Thing>);

#[derive(Clone, Copy, Debug)]
pub enum Field {
    Stat(Name),
    AnyStat,
    Other,
}

impl Game {
    fn thing(&self, object: Object) -> Option<&Thing> {
        self.0.get(usize::try_from(object.0).ok()?)
    }

    pub fn children(&self, parent: Object) -> impl Iterator<Item = Object> {
        let objects = (0..self.0.len() as u64).map(Object);
        objects.filter(move |object| self.parent(*object) == Some(parent))
    }

    /// Evaluates the main list on the guard.
    pub fn passes(&self, export: &Export) -> bool {
        self.trace(export, Some(GUARD), None).result
    }

    /// Traces the main list, and holds the other two paths to the same result.
    pub fn trace(
        &self,
        export: &Export,
        target: Option<Object>,
        payload: Option<Payload>,
    ) -> Trace {
        let program = bind(export).expect("a sound export");
        let (list, variables) = (program.list(MAIN).expect("a main list"), program.variables());
        let context = Context::new(self, &variables).target(target).payload(payload);
        let trace = program.trace(list, &context, &Instance::default());
        let fast = program.evaluate(list, &context, &mut Instance::default());
        let logged = program.evaluate_logged(list, &context, &mut Instance::default(), |_| {});
        assert_eq!((fast, logged), (trace.result, trace.result), "the paths disagree");
        trace
    }
}

impl Host for Game {
    type Property = Field;

    fn bool(&self, object: Object, _: Field) -> Option<bool> {
        self.thing(object)?.grounded
    }
    fn int(&self, object: Object, _: Field) -> Option<i32> {
        self.thing(object)?.ammo
    }
    fn float(&self, object: Object, field: Field) -> Option<f32> {
        let Field::Stat(name) = field else { return None };
        self.thing(object)?.stat(name)
    }
    fn vector(&self, object: Object, _: Field) -> Option<Vector> {
        Some(self.thing(object)?.position)
    }
    fn object(&self, object: Object, _: Field) -> Option<Object> {
        self.thing(object)?.friends.first().copied()
    }
    fn lookup(&self, object: Object, _: Field, keys: &[ValueRef]) -> Option<ValueRef<'_>> {
        let [ValueRef::Name(name)] = keys else { return None };
        self.thing(object)?.stat(*name).map(ValueRef::Float)
    }
    fn length(&self, object: Object, _: Field, _: &[ValueRef]) -> Option<usize> {
        Some(self.thing(object)?.friends.len())
    }
    fn item(&self, object: Object, _: Field, _: &[ValueRef], index: usize) -> Option<ValueRef<'_>> {
        self.thing(object)?.friends.get(index).copied().map(ValueRef::Object)
    }
    fn exists(&self, object: Object) -> bool {
        self.thing(object).is_some_and(|thing| !thing.removed)
    }
    fn parent(&self, object: Object) -> Option<Object> {
        self.thing(object)?.parent.map(|index| Object(index as u64))
    }
    fn child(&self, object: Object, index: usize) -> Option<Object> {
        self.children(object).nth(index)
    }
    fn has_component(&self, object: Object, field: Field) -> bool {
        !matches!(field, Field::Other) && self.thing(object).is_some_and(|it| it.stats.is_some())
    }
}

impl Actor for Game {
    type Effect = ();
}

pub fn bind(export: &Export) -> Result<Program<Field>, LoadError> {
    Program::bind(export, field, object)
}

pub fn object(name: &str) -> Option<Object> {
    OBJECTS.iter().position(|known| *known == name).map(|index| Object(index as u64))
}

fn field(property: &Property) -> Option<Field> {
    match (property.path.as_str(), &property.keys) {
        ("Stats.value", Keys::Fixed(keys)) => {
            Some(Field::Stat(Name::new(&keys.first()?.to_string())))
        }
        ("Stats.value", Keys::Open(_)) => Some(Field::AnyStat),
        ("Animal.grounded" | "Weapon.ammo" | "Transform.position", _) => Some(Field::Other),
        // A thing with ammo answers for the object variable, and leaves the others to the runtime.
        ("LocalVariables.int", _) => Some(Field::Other),
        // A thing has one vector, which serves as either.
        ("Transform.rotation", _) => Some(Field::Other),
        ("Social.friends" | "Social.best_friend", _) => Some(Field::Other),
        _ => None,
    }
}
