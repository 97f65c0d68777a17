//! The references in what a field holds.

use gatewright_catalog::{Check, Formula, Literal, Mentioned, Type};

use super::{Walk, referent_in_set};
use crate::{Named, Operand, Referent};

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
        let vocabulary = &self.project.formula_names(&self.place.asset);
        let formula = Formula { text, catalog: self.catalog, vocabulary };
        let renamed =
            formula.visit_names(value_type.unwrap_or(&Type::Any), &mut |mentioned, name| {
                let referent = match mentioned {
                    Mentioned::Parameter => return self.parameter(name),
                    Mentioned::Variable => Referent::Variable,
                    Mentioned::Object => Referent::Object,
                    Mentioned::Component => Referent::Component,
                    Mentioned::Member(component) => Referent::Member(component),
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
        let project = self.project;
        let (mut machine, mut rest, mut parts) = (machine, path.as_str(), Vec::new());
        while let Some((length, used)) =
            project.machines.get(machine).and_then(|it| it.use_on(rest))
        {
            parts.push((machine, rest[..length].to_owned()));
            (machine, rest) = (used, &rest[length + 1..]);
        }
        parts.push((machine, rest.to_owned()));
        parts.iter_mut().for_each(|(of, part)| self.name(Referent::State((*of).to_owned()), part));
        *path = parts.into_iter().map(|(_, part)| part).collect::<Vec<_>>().join("/");
    }
}
