//! The references in what a field holds.

use std::sync::{LazyLock, OnceLock};

use gatewright_catalog::{Check, Formula, Literal, Mentioned, NameIndex, Type};

use super::{Walk, referent_in_set};
use crate::{Named, Operand, Referent, Sort};

/// Looking for references reports no faults, so it need not index the names for suggestions.
static NO_SUGGESTIONS: LazyLock<OnceLock<NameIndex>> =
    LazyLock::new(|| NameIndex::new([""; 0]).into());

impl Walk<'_, '_> {
    pub(super) fn operand(&mut self, operand: &mut Operand, value_type: Option<&Type>) {
        match operand {
            Operand::Constant(constant) => {
                if let Some(value_type) = value_type {
                    self.constant(constant, value_type);
                }
            }
            Operand::Variable(name) => self.name(Referent::Variable, name),
            Operand::VariableOf(name, of) => {
                self.name(Referent::Variable, name);
                self.operand(of, Some(&Type::Object));
            }
            Operand::Formula(text) => self.formula(text, value_type),
            Operand::Parameter(name) => self.parameter(name),
            Operand::Property(read) => {
                let key_types = self.catalog.member(&read.property).map_or(&[][..], |it| &it.keys);
                for (index, key) in read.keys.iter_mut().enumerate() {
                    self.operand(key, key_types.get(index));
                }
                if let Some(of) = &mut read.of {
                    self.operand(of, Some(&Type::Object));
                }
                self.property_path(&mut read.property);
            }
            Operand::Role(_) | Operand::Unreadable(_) => {}
        }
    }

    fn parameter(&mut self, name: &mut String) {
        if let Some(referent) = self.place.asset.parameter_referent() {
            self.name(referent, name);
        }
    }

    pub(super) fn formula(&mut self, text: &mut String, value_type: Option<&Type>) {
        let vocabulary = &self.project.formula_names(&self.place.asset).indexed_in(&NO_SUGGESTIONS);
        let formula = Formula { text, catalog: self.catalog, vocabulary };
        let renamed =
            formula.visit_names(value_type.unwrap_or(&Type::Any), &mut |mentioned, name| {
                let referent = match mentioned {
                    Mentioned::Parameter => return self.parameter(name),
                    Mentioned::Variable => Referent::Variable,
                    Mentioned::Object => Referent::Object,
                    Mentioned::Component => Referent::Component,
                    Mentioned::Member(component) => Referent::Member(component),
                    Mentioned::Machine => Referent::Runnable(Sort::Machine),
                    Mentioned::State(machine) => return self.state_path(&machine, name),
                    Mentioned::Sequence => Referent::Runnable(Sort::Sequence),
                    Mentioned::Trigger(sequence) => Referent::Trigger(sequence),
                    Mentioned::Function => Referent::Function,
                    Mentioned::Name(set) => referent_in_set(self.project, &set, name),
                };
                self.name(referent, name);
            });
        if let Some(renamed) = renamed {
            *text = renamed;
        }
    }

    pub(super) fn property_path(&mut self, path: &mut String) {
        let Some((component, member)) = path.rsplit_once('.') else { return };
        let (mut component, mut member) = (component.to_owned(), member.to_owned());
        self.name(Referent::Member(component.clone()), &mut member);
        self.name(Referent::Component, &mut component);
        *path = format!("{component}.{member}");
    }

    /// The states and triggers that a row picks, before the names of their assets may change.
    pub(super) fn parts_of_assets(&mut self, with: &mut Named<Operand>, check: &Check) {
        for (name, field) in &check.fields {
            let whole = check.field_of_whole(&field.value_type).and_then(|it| with.get(it)?.text());
            let Some(whole) = whole.map(str::to_owned) else { continue };
            match with.get_mut(name) {
                Some(Operand::Constant(Literal::Text(path))) if field.value_type == Type::State => {
                    self.state_path(&whole, path)
                }
                Some(Operand::Constant(Literal::Text(name))) => {
                    self.name(Referent::Trigger(whole), name)
                }
                _ => {}
            }
        }
    }

    /// A path that goes on inside a used machine refers to a state of each.
    pub(super) fn state_path(&mut self, machine: &str, path: &mut String) {
        let legs = self.project.legs(machine, path).map(|leg| {
            let mut part = leg.path.to_owned();
            self.name(Referent::State(leg.machine.to_owned()), &mut part);
            part
        });
        *path = legs.collect::<Vec<_>>().join("/");
    }
}
