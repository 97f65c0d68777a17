use std::sync::Arc;

use foldhash::HashMap;
use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Catalog, Literal, Member, Storage, Type};
use gatewright_model::{MockComponent, MockObject, MockTable, Named, Project, Scene};
use gatewright_runtime::export::{Key, Keys};
use gatewright_runtime::record::format::{About, Datum};
use gatewright_runtime::{
    Compare, Export, Host, LoadError, Name, Object, Property, Value, ValueRef, Vector,
};
use indexmap::IndexMap;
use smallvec::{SmallVec, smallvec};

use crate::effects::{self, MockProgram};
use crate::first_values::is_object_variable;
use crate::indexes::Indexes;
use crate::long_lists::LongLists;
use crate::recorded::{self, Recorded};
use crate::roster::Roster;

/// A scene's mocks, answering for a game. A clone shares all of it.
#[derive(Clone, Debug)]
pub(crate) struct MockHost {
    /// It may still hold removed mocks, until it is [swept](Self::sweep).
    pub scene: Arc<Scene>,
    pub catalog: Arc<Catalog>,
    pub roster: Arc<Roster>,
    pub indexes: Indexes,
    pub long_lists: LongLists,
    /// It changes whenever a mock may have been removed.
    pub removals: u64,
    pub properties: Arc<Vec<BoundProperty>>,
    /// The text of every name that the project and its packs know.
    pub names: Arc<HashMap<Name, String>>,
    /// The names of the mocks that have lately been removed, which their last events still need.
    pub departed: Arc<IndexMap<Object, String>>,
    /// How many of those were removed before the present tick.
    pub departed_earlier: usize,
    /// In a recording these answer, and the scene is only for show.
    pub recorded: Option<Recorded>,
}

#[derive(Clone, Debug)]
pub(crate) struct BoundProperty {
    pub member: Member,
    pub fixed_keys: Vec<Key>,
    /// Set for the parts of a transform, which are read far more often than all else.
    of_transform: Option<fn(&MockObject) -> Vector>,
}

fn part_of_transform(path: &str) -> Option<fn(&MockObject) -> Vector> {
    match path {
        "Transform.position" => Some(|mock| mock.position),
        "Transform.rotation" => Some(|mock| mock.rotation),
        _ => None,
    }
}

/// What a property holds: the items of a list, or a single value. No object is no item.
pub(crate) type Values<'a> = SmallVec<[ValueRef<'a>; 2]>;

/// The handle of a named object that the scene does not have.
pub(crate) const ABSENT: Object = Object(u64::MAX - 1);

impl MockHost {
    pub fn new(scene: Arc<Scene>, catalog: Arc<Catalog>) -> Self {
        let roster = Arc::new(Roster::default().following(&scene, |_| None));
        let (properties, names, departed, departed_earlier) = Default::default();
        let (indexes, long_lists, removals) = Default::default();
        #[rustfmt::skip]
        let mut host = Self {
            scene, catalog, roster, indexes, long_lists, removals, properties, names, departed,
            departed_earlier, recorded: None,
        };
        host.index_scene();
        host
    }

    /// The mocks of the named scene, or of an empty one.
    pub fn of_scene(project: &Project, catalog: &Arc<Catalog>, scene: Option<&str>) -> Self {
        let scene = scene.and_then(|name| project.scenes.get(name)).cloned().unwrap_or_default();
        let mut host = Self::new(scene, catalog.clone());
        host.learn_names(project);
        host
    }

    /// Binds an export in place of any earlier one, with mock bodies for the game's effects.
    pub fn bind_export(&mut self, export: &Export) -> Result<MockProgram, LoadError> {
        if let Some(recorded) = &mut self.recorded {
            return recorded.bind(export, |_| None);
        }
        self.properties = Arc::default();
        self.long_lists.clear();
        let unbound = self.clone();
        let own =
            export.object_variables.iter().map(|it| (&*it.name, Type::of_constant(&it.value)));
        let own: HashMap<_, _> = own.collect();
        let declared = |name: &str| own.get(name).cloned();
        let mut program = MockProgram::bind_with_effects(
            &effects::with_mock_bodies(export, &unbound.catalog),
            |property| self.bind(Some(property).filter(|it| !is_object_variable(it, declared))?),
            |name| Some(unbound.find(name).unwrap_or(ABSENT)),
            |effect| effects::bind(&effect.name, &unbound.catalog),
        )?;
        program.report_actions();
        Ok(program)
    }

    pub fn bind(&mut self, property: &Property) -> Option<usize> {
        let member = self.catalog.member(&property.path)?.clone();
        let fixed_keys = match &property.keys {
            Keys::Fixed(keys) => keys.clone(),
            Keys::Open(_) => Vec::new(),
        };
        for key in &fixed_keys {
            if let Key::Name(text) = key {
                self.learn_name(text);
            }
        }
        Arc::make_mut(&mut self.properties).push(BoundProperty {
            member,
            fixed_keys,
            of_transform: part_of_transform(&property.path),
        });
        Some(self.properties.len() - 1)
    }

    /// One that no object has.
    pub fn unknown_handle(index: usize) -> Object {
        Object(ABSENT.0 - 1 - index as u64)
    }

    pub fn find(&self, name: &str) -> Option<Object> {
        self.roster.handle_at(self.scene.objects.get_index_of(name)?)
    }

    pub fn mock(&self, object: Object) -> Option<(&str, &MockObject)> {
        let (name, mock) = self.scene.objects.get_index(self.roster.index_of(object)?)?;
        Some((name, mock))
    }

    /// The name that a mock has, or had until lately.
    pub fn last_name(&self, object: Object) -> &str {
        let departed = || self.departed.get(&object).map(String::as_str);
        self.mock(object).map(|(name, _)| name).or_else(departed).unwrap_or("a removed object")
    }

    pub fn objects(&self) -> impl Iterator<Item = Object> {
        self.roster.handles()
    }

    /// Whether the object is in the scene, and neither it nor a parent is switched off.
    pub fn is_live(&self, object: Object) -> bool {
        self.roster.is_live(object)
    }

    /// Shows `look` the values of a bound property.
    fn read<'a, T>(
        &'a self,
        (object, property): (Object, usize),
        open_keys: &[ValueRef],
        look: impl FnOnce(&[ValueRef<'a>]) -> T,
    ) -> Option<T> {
        let BoundProperty { member, fixed_keys, of_transform } = self.properties.get(property)?;
        if let Some(part) = of_transform {
            return Some(look(&[ValueRef::Vector(part(self.mock(object)?.1))]));
        }
        let answer = || {
            let keys: Values =
                fixed_keys.iter().map(Key::value).chain(open_keys.iter().copied()).collect();
            self.read_member(object, member, &keys)
        };
        let is_list = matches!(member.field.value_type, Type::List(_));
        if is_list && member.storage == Storage::Query {
            return Some(look(&self.long_lists.query((object, property), open_keys, answer)?));
        }
        let can_keep = is_list && open_keys.is_empty();
        if can_keep && let Some(items) = self.long_lists.get(object, property) {
            return Some(look(&items));
        }
        let values = answer()?;
        if can_keep {
            self.long_lists.offer(object, property, &member.component, &values);
        }
        Some(look(&values))
    }

    /// The first value of a member that takes no keys, by its path.
    pub fn value_of(&self, object: Object, path: &str) -> Option<ValueRef<'_>> {
        self.values_of(object, path, &[])?.pop()
    }

    /// What the object's own component holds for a member, by its path.
    pub fn values_of(&self, object: Object, path: &str, keys: &[ValueRef]) -> Option<Values<'_>> {
        self.read_member(object, self.catalog.member(path)?, keys)
    }

    /// The name that a property of the mock holds, be there an object of that name or not.
    pub fn name_held(&self, object: Object, path: &str) -> Option<&str> {
        let member = self.catalog.member(path)?;
        let component = self.mock(object)?.1.components.get(&member.component);
        if component.is_none() && member.scope != Scope::Everywhere {
            return None;
        }
        stored_constant(member, component.map(|it| &it.values))?
            .as_text()
            .filter(|it| !it.is_empty())
    }

    pub fn read_member<'a>(
        &'a self,
        object: Object,
        member: &'a Member,
        keys: &[ValueRef],
    ) -> Option<Values<'a>> {
        if member.scope == Scope::World {
            return self.query(object, member, keys);
        }
        let component = self.mock(object)?.1.components.find(&member.component);
        if component.is_none() && member.scope == Scope::Attached {
            return None;
        }
        let entry = |table: &str| self.entry(member, component?, table, *keys.first()?);
        match &member.storage {
            Storage::Property => Some(self.stored(member, component.map(|it| &it.values))),
            Storage::Column(table) => Some(self.stored(member, Some(entry(table)?))),
            Storage::HasEntry(table) => Some(smallvec![ValueRef::Bool(entry(table).is_some())]),
            Storage::TableKeys => {
                let entries = component.and_then(|it| it.tables.get(&member.name));
                let names = entries.into_iter().flat_map(|entries| entries.keys());
                Some(
                    names
                        .filter_map(|name| key_value(name, member.field.value_type.item()))
                        .collect(),
                )
            }
            Storage::Inverse(path) => {
                Some(self.referrers(object, path).into_iter().map(ValueRef::Object).collect())
            }
            Storage::Query => self.query(object, member, keys),
        }
    }

    fn entry<'a>(
        &self,
        member: &Member,
        mock: &'a MockComponent,
        table: &str,
        key: ValueRef,
    ) -> Option<&'a Named<Literal>> {
        self.find_entry(mock.tables.find(table)?, member, key).map(|(_, entry)| entry)
    }

    /// The entry of the member's table for a key, with its name.
    pub fn find_entry<'a>(
        &self,
        entries: &'a MockTable,
        member: &Member,
        key: ValueRef,
    ) -> Option<(&'a String, &'a Named<Literal>)> {
        let text = match (member.keys.first(), key) {
            (Some(Type::Name(_)), ValueRef::Name(name)) => {
                self.names.get(&name).map(String::as_str)
            }
            (Some(Type::Name(_) | Type::Text), ValueRef::Text(text)) => Some(text),
            _ => None,
        };
        match text {
            Some(text) => entries.find_with_name(text),
            // A number may be spelt in several ways, and a name's text may be unknown.
            None => entries.iter().find(|(name, _)| is_entry_for(name, member, key)),
        }
    }

    fn stored<'a>(&'a self, member: &'a Member, values: Option<&'a Named<Literal>>) -> Values<'a> {
        let wanted = &member.field.value_type;
        match stored_constant(member, values) {
            Some(constant) => {
                constant.items().iter().filter_map(|it| self.value(it, wanted.item())).collect()
            }
            None => blank(wanted).into_iter().collect(),
        }
    }

    /// A constant as a variable of its type holds it.
    pub fn owned_value(&self, constant: &Literal, wanted: &Type) -> Option<Value> {
        let items = constant.items().iter().filter_map(|item| self.value(item, wanted.item()));
        let mut items: Vec<Value> = items.map(Value::from).collect();
        Some(match wanted {
            _ if !constant.fits(wanted) => return None,
            Type::List(_) => Value::List(items),
            _ => items.pop().unwrap_or(Value::Object(None)),
        })
    }

    pub fn value<'a>(&self, constant: &'a Literal, wanted: &Type) -> Option<ValueRef<'a>> {
        Some(match (constant, wanted) {
            (_, Type::Float) => ValueRef::Float(constant.as_number()?),
            (Literal::Text(name), Type::Object) => ValueRef::Object(self.find(name)?),
            (Literal::Text(text), _) => key_value(text, wanted)?,
            (Literal::Bool(value), _) => ValueRef::Bool(*value),
            (Literal::Int(value), _) => ValueRef::Int(*value),
            (Literal::Vector(value), _) => ValueRef::Vector(*value),
            (Literal::Float(_) | Literal::List(_), _) => return None,
        })
    }
}

/// The mock's own value if it has a fitting one, or else the pack's default.
fn stored_constant<'a>(
    member: &'a Member,
    values: Option<&'a Named<Literal>>,
) -> Option<&'a Literal> {
    let own = values.and_then(|values| values.find(&member.name));
    own.filter(|value| value.fits(&member.field.value_type)).or(member.field.default.as_ref())
}

/// Whether the entry of this name, in the member's table, is the one for the key.
fn is_entry_for(name: &str, member: &Member, key: ValueRef) -> bool {
    match (member.keys.first().and_then(|key_type| key_value(name, key_type)), key) {
        (Some(ValueRef::Float(own)), ValueRef::Float(asked)) => Compare::Equal.floats(own, asked),
        // An export may spell a name as text, as some do with local variables.
        (Some(ValueRef::Name(own)), ValueRef::Text(asked)) => own == Name::new(asked),
        (own, asked) => own == Some(asked),
    }
}

/// The key that a table's entry of this name stands for.
fn key_value<'a>(name: &'a str, key_type: &Type) -> Option<ValueRef<'a>> {
    if let Type::Name(_) = key_type {
        return Some(ValueRef::Name(Name::new(name)));
    }
    Some(match Literal::from_typed(name, key_type)? {
        Literal::Bool(value) => ValueRef::Bool(value),
        Literal::Int(value) => ValueRef::Int(value),
        Literal::Float(value) => ValueRef::Float(value),
        _ => ValueRef::Text(name),
    })
}

fn blank(value_type: &Type) -> Option<ValueRef<'static>> {
    Some(match value_type {
        Type::Bool => ValueRef::Bool(false),
        Type::Int => ValueRef::Int(0),
        Type::Float => ValueRef::Float(0.0),
        Type::Text => ValueRef::Text(""),
        Type::Vector => ValueRef::Vector(Vector::ZERO),
        Type::Name(_) => ValueRef::Name(Name::NONE),
        _ => return None,
    })
}

/// The getters of a host that answers them all with its `lookup`.
macro_rules! typed_getters {
    () => {
        typed_getters!(
            bool: Bool -> bool, int: Int -> i32, float: Float -> f32, text: Text -> &str,
            vector: Vector -> Vector, name: Name -> Name, object: Object -> Object
        );
    };
    ($($getter:ident: $variant:ident -> $type:ty),+) => {$(
        fn $getter(&self, object: Object, property: usize) -> Option<$type> {
            match self.lookup(object, property, &[])? {
                ValueRef::$variant(value) => Some(value),
                _ => None,
            }
        }
    )+};
}
pub(crate) use typed_getters;

impl Host for MockHost {
    type Property = usize;

    typed_getters!();

    fn label(&self, object: Object) -> Option<String> {
        self.mock(object).map(|(name, _)| name.to_owned())
    }

    fn lookup(&self, object: Object, property: usize, keys: &[ValueRef]) -> Option<ValueRef<'_>> {
        match &self.recorded {
            Some(game) => game.answer(object, game.about_value(property, keys)),
            None => self.item(object, property, keys, 0),
        }
    }

    fn length(&self, object: Object, property: usize, keys: &[ValueRef]) -> Option<usize> {
        let Some(game) = &self.recorded else {
            return self.read((object, property), keys, <[_]>::len);
        };
        recorded::length(
            game.answer(object, About::Length(game.number(property), Datum::all(keys))),
        )
    }

    fn item(
        &self,
        object: Object,
        property: usize,
        keys: &[ValueRef],
        index: usize,
    ) -> Option<ValueRef<'_>> {
        let Some(game) = &self.recorded else {
            return self.read((object, property), keys, |values| values.get(index).copied())?;
        };
        game.answer(object, About::Item(game.number(property), Datum::all(keys), index as u32))
    }

    fn exists(&self, object: Object) -> bool {
        self.roster.index_of(object).is_some()
    }

    fn is_active(&self, object: Object) -> Option<bool> {
        Some(self.is_live(object))
    }

    fn parent(&self, object: Object) -> Option<Object> {
        match &self.recorded {
            Some(game) => recorded::object(game.answer(object, About::Parent)),
            None => self.roster.parent(object),
        }
    }

    fn child(&self, object: Object, index: usize) -> Option<Object> {
        match &self.recorded {
            Some(game) => recorded::object(game.answer(object, About::Child(index as u32))),
            None => self.roster.children(object).get(index).copied(),
        }
    }

    fn has_component(&self, object: Object, property: usize) -> bool {
        if let Some(game) = &self.recorded {
            let answer = game.answer(object, About::HasComponent(game.number(property)));
            return answer == Some(ValueRef::Bool(true));
        }
        self.properties.get(property).zip(self.mock(object)).is_some_and(|(bound, (_, mock))| {
            bound.member.scope != Scope::Attached
                || mock.components.find(&bound.member.component).is_some()
        })
    }
}
