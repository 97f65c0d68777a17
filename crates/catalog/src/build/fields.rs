use indexmap::IndexMap;

use super::{Fault, check_identifier};
use crate::{Catalog, Field, Literal, Type, did_you_mean};

impl Catalog {
    pub(super) fn check_fields(
        &self,
        what: &str,
        fields: &IndexMap<String, Field>,
    ) -> Result<(), Fault> {
        fields.iter().try_for_each(|(name, field)| {
            check_identifier(name)
                .map_err(|fault| fault.message)
                .and_then(|()| self.check_field(field, fields))
                .map_err(|message| Fault::new(format!("{what} \"{name}\""), message))
        })
    }

    fn check_field(&self, field: &Field, siblings: &IndexMap<String, Field>) -> Result<(), String> {
        self.check_type(&field.value_type)?;
        if field.range().is_empty() {
            return Err("its minimum is above its maximum".to_owned());
        }
        // A field of any type takes its default where that fits the type which a row picks.
        if let Some(default) = field.default.as_ref().filter(|_| field.value_type != Type::Any) {
            self.check_constant(default, &field.value_type)
                .map_err(|it| format!("its default {it}"))?;
            if default.as_number().is_some_and(|number| !field.range().contains(&number)) {
                return Err("its default is outside its range".to_owned());
            }
        }
        let Some((other, value)) = &field.when else { return Ok(()) };
        let hint = || did_you_mean(other, siblings.keys());
        let other = siblings
            .get(other)
            .ok_or_else(|| format!("there is no field \"{other}\"{}", hint()))?;
        self.check_constant(value, &other.value_type)
            .map_err(|it| format!("the value in `when` {it}"))
    }

    fn check_constant(&self, constant: &Literal, wanted: &Type) -> Result<(), String> {
        if !constant.fits(wanted) {
            return Err(format!("is not {}", wanted.with_article()));
        }
        let Some(set) =
            wanted.name_set().and_then(|set| self.name_sets.get(set)).filter(|set| !set.free)
        else {
            return Ok(());
        };
        let names = constant.items().iter().filter_map(Literal::as_text);
        match names
            .filter(|name| !name.is_empty())
            .find(|name| !set.values.iter().any(|it| it == name))
        {
            Some(name) => {
                Err(format!("\"{name}\" is not in its set{}", did_you_mean(name, &set.values)))
            }
            None => Ok(()),
        }
    }

    pub(super) fn check_type(&self, value_type: &Type) -> Result<(), String> {
        if let Type::Variable(held) = value_type {
            return match &**held {
                Type::Any => Ok(()),
                held if held.is_value() => self.check_type(held),
                held => Err(format!("no variable holds {}", held.with_article())),
            };
        }
        if matches!(value_type, Type::List(_)) && !value_type.is_value() {
            return Err(format!("there is no such thing as {}", value_type.with_article()));
        }
        match value_type.name_set() {
            Some(set) if !self.name_sets.contains_key(set) => {
                let hint = did_you_mean(set, self.name_sets.keys());
                Err(format!("there is no set of names called \"{set}\"{hint}"))
            }
            _ => Ok(()),
        }
    }
}
