//! Binds whatever an export needs to the mocks.

use bevy_app::App;
use bevy_ecs::prelude::*;
use gatewright_bevy::runtime::{self, Export, Host, Object, Progress, Type, Value, ValueRef};
use gatewright_bevy::*;
use gatewright_sim::MockCall;

use super::mirror::{Mirror, Mock};

/// A value of any type, as it is.
pub struct Any(pub Value);

impl Convert for Any {
    fn value_type() -> Type {
        unreachable!("only a property is asked for its type")
    }

    fn into_value(self) -> Value {
        self.0
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(Self(value.clone()))
    }
}

struct AnyKeys(Vec<Value>);

impl Keys for AnyKeys {
    fn take(_: &[Type]) -> bool {
        true
    }

    fn of_keys(keys: &[ValueRef<'_>]) -> Option<Self> {
        Some(Self(keys.iter().copied().map(Value::from).collect()))
    }
}

/// One property of the mocks.
#[derive(Clone)]
struct Source {
    mirror: Mirror,
    id: usize,
    is_list: bool,
}

impl Source {
    fn read<T: Convert>(&self, on: Object, AnyKeys(keys): AnyKeys) -> Option<T> {
        let mocks = self.mirror.lock();
        let keys: Vec<_> = keys.iter().map(|it| mocks.to_mocks(it)).collect();
        let (host, keys) = (mocks.game.host(), borrowed(&keys));
        let item = |index| host.item(on, self.id, &keys, index).map(Value::from);
        let value = match self.is_list {
            true => Value::List((0..host.length(on, self.id, &keys)?).filter_map(item).collect()),
            false => item(0)?,
        };
        T::from_value(&mocks.to_bevy(&value))
    }

    fn written<T: Convert>(self, property: Property) -> Property {
        property.writes_world(move |world, entity, AnyKeys(keys), to: T| {
            let mocks = self.mirror.lock();
            let on = entity.map_or(Object::WORLD, |it| mocks.object(it));
            let keys: Vec<_> = keys.iter().map(|it| mocks.to_mocks(it)).collect();
            let to = mocks.to_mocks(&to.into_value());
            drop(mocks);
            self.mirror.change(world, |game| game.write(on, self.id, &borrowed(&keys), &to))
        })
    }

    fn single<T: Scalar>(self, name: &str, is_global: bool) -> Property {
        let source = self.clone();
        self.written::<T>(match is_global {
            true => Property::global(name, move |_, keys| source.read::<T>(Object::WORLD, keys)),
            false => Property::computed(name, move |world, entity, keys| {
                source.read::<T>(world.get::<Mock>(entity)?.0, keys)
            }),
        })
    }

    fn list<T: Scalar>(self, name: &str) -> Property {
        let source = self.clone();
        self.written::<Vec<T>>(Property::computed_list(name, move |world, entity, keys| {
            source.read::<Vec<T>>(world.get::<Mock>(entity)?.0, keys)
        }))
    }

    /// A text has to be borrowed from a component, which here has none to lend.
    fn text(self, name: &str) -> Property {
        let source = self.clone();
        self.written::<String>(Property::text(name, move |mock: &Mock, keys| {
            source.read::<String>(mock.0, keys).map(|text| &*text.leak())
        }))
    }
}

fn borrowed(keys: &[Value]) -> Vec<ValueRef<'_>> {
    keys.iter().filter_map(Value::borrowed).collect()
}

fn property(need: &runtime::Property, mirror: &Mirror) -> Property {
    let (name, game) = (&need.signature(), &mut mirror.lock().game);
    let (id, is_global) = (game.bind_property(need).expect("a property"), game.is_global(need));
    let source =
        Source { mirror: mirror.clone(), id, is_list: matches!(need.value_type, Type::List(_)) };
    match &need.value_type {
        Type::Bool => source.single::<bool>(name, is_global),
        Type::Int => source.single::<i32>(name, is_global),
        Type::Float => source.single::<f32>(name, is_global),
        Type::Name => source.single::<NameId>(name, is_global),
        Type::Object => source.single::<Entity>(name, is_global),
        // An extent keeps the mocks' axes.
        Type::Vector => source.single::<Extent>(name, is_global),
        Type::Text => source.text(name),
        Type::List(item) if **item == Type::Object => source.list::<Entity>(name),
        Type::List(item) if **item == Type::Name => source.list::<NameId>(name),
        Type::List(item) if **item == Type::Int => source.list::<i32>(name),
        other => panic!("no example has a property of type {other}"),
    }
}

fn carry_out(
    need: &runtime::export::Effect,
    mirror: &Mirror,
    world: &mut World,
    call: &Effect,
) -> Outcome {
    let mut mocks = mirror.lock();
    let argument = |(name, _): &(String, _)| Some(mocks.to_mocks(&call.argument::<Any>(name)?.0));
    let arguments: &Vec<_> = &need.parameters.iter().filter_map(argument).collect();
    let (owner, next_ticket) = (mocks.object(call.owner), mocks.tickets.len() as u64);
    let target = call.target.map_or(Object::WORLD, |it| mocks.object(it));
    let ticket = *mocks.tickets.entry(call.id).or_insert(next_ticket);
    let effect = mocks.game.bind_effect(&need.name).expect("an effect");
    drop(mocks);
    let call = MockCall { effect, owner, target, arguments, seconds: call.seconds, ticket };
    match mirror.change(world, |game| game.effect(call)) {
        Progress::Done => Outcome::Done,
        Progress::Running => {
            mirror.lock().is_timing_an_effect |= need.name.starts_with("show");
            Outcome::Running
        }
        Progress::Spawned(object) => Outcome::Spawned(mirror.lock().entity(object)),
        _ => Outcome::Refused,
    }
}

pub fn bind(app: &mut App, export: &Export, mirror: &Mirror) {
    let needs = export.find_needs().expect("a sound export");
    for need in &needs.properties {
        app.bind_property(property(need, mirror));
    }
    for need in needs.effects {
        let (name, mirror) = (need.name.clone(), mirror.clone());
        app.handle_effect(&name, move |world, call| carry_out(&need, &mirror, world, call));
    }
}
