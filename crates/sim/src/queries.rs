//! The properties that the built-in packs leave to the mock scene to work out.

use gatewright_catalog::Member;
use gatewright_catalog::pack::Scope;
use gatewright_model::MockObject;
use gatewright_runtime::{Object, ValueRef};
use smallvec::smallvec;

use crate::host::{MockHost, Values};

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
