//! The properties that the built-in packs leave to the mock scene to work out.

use gatewright_catalog::Member;
use gatewright_catalog::pack::Scope;
use gatewright_model::MockObject;
use gatewright_runtime::{Name, Object, ValueRef};
use smallvec::smallvec;

use crate::host::{MockHost, Values};
use crate::spatial::{Bounds, around_ball};

impl MockHost {
    pub(crate) fn query(
        &self,
        object: Object,
        member: &Member,
        keys: &[ValueRef],
    ) -> Option<Values<'_>> {
        let mock = || self.mock(object).map(|(_, mock)| mock);
        let value = match (member.component.as_str(), member.name.as_str(), keys) {
            ("Transform", "position", []) => ValueRef::Vector(mock()?.position),
            ("Transform", "rotation", []) => ValueRef::Vector(mock()?.rotation),
            ("Transform", "scale", []) => ValueRef::Vector(mock()?.scale),
            ("Object", "name", []) => ValueRef::Text(self.mock(object)?.0),
            ("Object", "has_component", [ValueRef::Text(wanted)]) => {
                ValueRef::Bool(self.has_component_called(mock()?, wanted))
            }
            ("Object", "nearby", [ValueRef::Name(tag), ValueRef::Float(radius)]) => {
                return Some(self.nearby(object, *tag, *radius)?.map(ValueRef::Object).collect());
            }
            ("Sight", "is_clear", [ValueRef::Object(from), ValueRef::Object(to)]) => {
                ValueRef::Bool(self.is_sight_clear(*from, *to)?)
            }
            ("Animal", "ability_name", [mode, ValueRef::Int(index)]) => {
                self.ability_name(object, *mode, *index)?
            }
            ("Animal", "speed_modifier", []) => self.speed_modifier(object)?,
            // Tells a test where in the hierarchy the component was found.
            (_, "object", []) => ValueRef::Object(object),
            _ => return None,
        };
        Some(smallvec![value])
    }

    pub(crate) fn tagged_bounds(&self, object: Object) -> Option<Bounds> {
        let (_, mock) = self.mock(object)?;
        mock.components.contains_key("Tags").then(|| around_ball(mock.position, 0.0))
    }

    /// The other live objects with a tag within a radius, in scene order.
    fn nearby(
        &self,
        centre: Object,
        tag: Name,
        radius: f32,
    ) -> Option<impl Iterator<Item = Object>> {
        let from = self.position(centre)?;
        let counts = |other: &Object| {
            let tags = || self.values_of(*other, "Tags.tags", &[]).unwrap_or_default();
            *other != centre
                && self.is_live(*other)
                && self.position(*other).is_some_and(|it| from.distance(it) <= radius)
                && tags().contains(&ValueRef::Name(tag))
        };
        let mut found = Vec::from_iter(
            self.indexes.tagged.near(around_ball(from, radius.min(f32::MAX))).filter(counts),
        );
        found.sort_by_key(|it| self.roster.index_of(*it));
        Some(found.into_iter())
    }

    fn has_component_called(&self, mock: &MockObject, wanted: &str) -> bool {
        self.catalog.components().iter().any(|(name, declared)| {
            let present = declared.scope == Scope::Everywhere || mock.components.contains_key(name);
            present && (name == wanted || declared.label_for(name) == wanted)
        })
    }

    fn ability_name(&self, animal: Object, mode: ValueRef, index: i32) -> Option<ValueRef<'_>> {
        let names = self.values_of(animal, "Animal.abilities", &[mode])?;
        let stated = self.values_of(animal, "Animal.ability_indices", &[mode])?;
        let by_place = (1..).map(ValueRef::Int).skip(stated.len());
        let mut abilities = names.into_iter().zip(stated.into_iter().chain(by_place));
        abilities.find(|(_, own)| *own == ValueRef::Int(index)).map(|(name, _)| name)
    }

    fn speed_modifier(&self, animal: Object) -> Option<ValueRef<'_>> {
        let index = self.value_of(animal, "Animal.speed_index")?;
        let names = self.values_of(animal, "Animal.speed_modifiers", &[])?;
        (1..).zip(names).find(|(place, _)| ValueRef::Int(*place) == index).map(|(_, name)| name)
    }
}
