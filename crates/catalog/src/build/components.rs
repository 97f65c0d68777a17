use super::{Fault, Origin, Section, check_identifier};
use crate::Requirement;
use crate::language::{self, Checker};
use crate::pack::{Component, Scope, Table};
use crate::{Catalog, Field, Member, Pack, Storage, Type};

impl Catalog {
    pub(super) fn add_components(&mut self, pack: &Pack, origin: Origin) {
        for (name, component) in &pack.components {
            let checked =
                check_identifier(name).and_then(|()| self.check_component(component, origin));
            let added = checked.and_then(|()| self.add_component(name, component));
            self.report(pack, Section::Components, name, added);
        }
    }

    /// This waits for all components, as an inverse may name one that is declared after its own.
    pub(super) fn check_inverses(&mut self, pack: &Pack) {
        for (name, component) in &pack.components {
            let checked =
                component.inverses.iter().try_for_each(|it| self.check_inverse(it.0, it.1));
            self.report(pack, Section::Components, name, checked);
        }
    }

    pub(super) fn add_requirements(&mut self, pack: &Pack) {
        for (name, component) in &pack.components {
            // A component that was left out for a fault has been reported already.
            if self.components.get(name) == Some(component) {
                let added = component
                    .requires
                    .iter()
                    .try_for_each(|it| self.add_requirement(name, it.0, it.1));
                self.report(pack, Section::Components, name, added);
            }
        }
    }

    fn add_requirement(
        &mut self,
        component: &str,
        complaint: &str,
        source: &str,
    ) -> Result<(), Fault> {
        let in_test = |error| Fault::in_expression("requirement", source, error);
        let syntax = language::parse(source).map_err(in_test)?;
        let test =
            Checker::new(self, std::iter::empty()).check(&syntax, &Type::Bool).map_err(in_test)?;
        let (component, complaint) = (component.to_owned(), complaint.to_owned());
        self.requirements.push(Requirement { component, complaint, test });
        Ok(())
    }

    fn check_component(&self, component: &Component, origin: Origin) -> Result<(), Fault> {
        if origin == Origin::Studio
            && (!component.queries.is_empty() || component.scope == Scope::World)
        {
            let instead = "use properties, or a kind that the game answers";
            return Err(Fault::new(
                "",
                format!("only built-in packs have queries and world components; {instead}"),
            ));
        }
        self.check_fields("property", &component.properties)?;
        component.tables.iter().try_for_each(|(name, table)| self.check_table(name, table))
    }

    fn check_table(&self, name: &str, table: &Table) -> Result<(), Fault> {
        let fault = |message| Fault::new(format!("table \"{name}\""), message);
        self.check_type(&table.key).map_err(fault)?;
        if !matches!(table.key, Type::Name(_) | Type::Text | Type::Int | Type::Float | Type::Bool) {
            return Err(fault(format!("{} cannot be a key", table.key.with_article())));
        }
        if let Some(entry) = table.starts_with.iter().find(|entry| table.key_of(entry).is_none()) {
            return Err(fault(format!("\"{entry}\" is not {}", table.key.with_article())));
        }
        self.check_fields("column", &table.columns)
    }

    fn check_inverse(&self, name: &str, path: &str) -> Result<(), Fault> {
        match self.member(path) {
            Some(it) if it.storage == Storage::Property && it.field.value_type == Type::Object => {
                Ok(())
            }
            _ => Err(Fault::new(
                format!("inverse \"{name}\""),
                format!("{path} is not an object property"),
            )),
        }
    }

    pub(super) fn add_component(&mut self, name: &str, component: &Component) -> Result<(), Fault> {
        if self.components.contains_key(name) {
            return Err(Fault::new("", "another pack has a component of this name"));
        }
        let members = members_of(name, component);
        for (index, member) in members.iter().enumerate() {
            let fault = |message| Fault::new(format!("property \"{}\"", member.name), message);
            check_identifier(&member.name).map_err(|it| fault(it.message))?;
            if members[..index].iter().any(|earlier| earlier.name == member.name) {
                return Err(fault("the component uses this name twice".to_owned()));
            }
            if !member.field.value_type.is_value() {
                return Err(fault(format!(
                    "it cannot be {}",
                    member.field.value_type.with_article()
                )));
            }
        }
        self.members.extend(members.into_iter().map(|member| (member.path(), member)));
        self.components.insert(name.to_owned(), component.clone());
        Ok(())
    }
}

fn members_of(component_name: &str, component: &Component) -> Vec<Member> {
    let mut members = Vec::new();
    let mut add = |name: &String, field, keys: &[Type], storage| {
        let (component, scope) = (component_name.to_owned(), component.scope);
        members.push(Member {
            component,
            name: name.clone(),
            scope,
            field,
            keys: keys.to_vec(),
            storage,
        });
    };
    for (name, field) in &component.properties {
        add(name, field.clone(), &[], Storage::Property);
    }
    for (name, table) in &component.tables {
        let key = std::slice::from_ref(&table.key);
        add(name, Field::of_type(Type::list_of(table.key.clone())), &[], Storage::TableKeys);
        add(&table.has, Field::of_type(Type::Bool), key, Storage::HasEntry(name.clone()));
        for (column, field) in &table.columns {
            add(column, field.clone(), key, Storage::Column(name.clone()));
        }
    }
    for (name, path) in &component.inverses {
        add(name, Field::of_type(Type::list_of(Type::Object)), &[], Storage::Inverse(path.clone()));
    }
    for (name, query) in &component.queries {
        let field = Field { help: query.help.clone(), ..Field::of_type(query.value_type.clone()) };
        add(name, field, &query.keys, Storage::Query);
    }
    members
}
