//! The project's own lists, values and names, each as the finished row that tests or changes it.

use gatewright_catalog::{
    Catalog, Formula, LIST_FIELD, Literal, Member, RowKind, RowSort, Storage, Type,
};
use gatewright_model::{LIST_KIND, ListRef, Operand, Project, PropertyRead};
use indexmap::IndexSet;

use super::type_menu::NewRow;
use crate::editor::icons;
use crate::editor::values::type_label;
use crate::editor::widgets::picker::Choice;

const LISTS: &str = "Project's lists";
const VARIABLES: &str = "Project's variables";
const PROPERTIES: &str = "Project's properties";
/// The component whose entries are object variables that need no declaration.
const LOCAL_VARIABLES: &str = "LocalVariables";

/// The kinds that count a variable and a property up or down.
const SUMS: [(&str, [&str; 2]); 2] =
    [("Add to", ["add", "add_property"]), ("Subtract from", ["subtract", "subtract_property"])];

/// A variable, a parameter or a property.
pub(super) struct OwnValue {
    pub name: String,
    /// What it is, or what it belongs to.
    pub about: String,
    pub operand: Operand,
    pub value_type: Type,
    pub is_writable: bool,
}

impl OwnValue {
    pub fn variable(name: &str, value_type: &Type, about: &str) -> Self {
        let (name, about, value_type) = (name.to_owned(), about.to_owned(), value_type.clone());
        Self {
            operand: Operand::Variable(name.clone()),
            name,
            about,
            value_type,
            is_writable: true,
        }
    }

    fn is_set(&self) -> bool {
        self.value_type == Type::list_of(Type::Object)
    }

    /// `key` is that of a table's entry.
    fn property(member: &Member, key: Option<&str>, name: String, about: String) -> Self {
        let keys = match key {
            Some(key) => vec![key.into()],
            None => member.keys.iter().map(|it| Literal::blank(it).into()).collect(),
        };
        let read = PropertyRead { property: member.path(), keys, of: None };
        let (operand, value_type) =
            (Operand::Property(read.into()), member.field.value_type.clone());
        Self { name, about, operand, value_type, is_writable: member.is_writable() }
    }
}

/// What the type menu of one list can offer of the project.
pub(super) struct OwnRows<'a> {
    pub project: &'a Project,
    pub catalog: &'a Catalog,
    pub list: &'a ListRef,
    pub sort: RowSort,
}

impl<'a> OwnRows<'a> {
    pub fn choices(&self) -> Vec<Choice<NewRow<'a>>> {
        let values = self.variables().chain(self.properties()).chain(self.local_variables());
        let values = values.flat_map(|value| self.choices_for(&value));
        self.lists().chain(values).chain(self.names()).collect()
    }

    /// The row that tests the value or sets it.
    pub fn row_for(&self, value: &OwnValue) -> Option<NewRow<'a>> {
        match self.sort {
            RowSort::Condition => self.test(value),
            RowSort::Action => self.setter(value),
        }
    }

    pub fn row<const N: usize>(
        &self,
        kind: &str,
        fields: [(&'a str, Operand); N],
    ) -> Option<NewRow<'a>> {
        let kind = self.catalog.kind(self.sort, kind)?;
        Some(NewRow { kind, check: kind.check(None)?, fields: fields.into() })
    }

    fn lists(&self) -> impl Iterator<Item = Choice<NewRow<'a>>> {
        let is_usable = |name: &&String| self.list.name() != Some(name);
        self.project.lists.keys().filter(is_usable).filter_map(|name| {
            let row = self.row(LIST_KIND, [(LIST_FIELD, name.as_str().into())])?;
            let (folder, help) = (LISTS.to_owned(), row.kind.help.clone());
            Some(Choice { folder, icon: icons::LIST, help, ..Choice::new(row, name) })
        })
    }

    fn variables(&self) -> impl Iterator<Item = OwnValue> {
        let variables = self.project.all_variables().map(|(name, it)| {
            let is_per_object = self.project.is_object_variable(name);
            let about = if is_per_object { "Object variable" } else { "Variable" };
            OwnValue::variable(name, &it.value_type, about)
        });
        let parameters = self.project.parameters_of(&self.list.asset()).into_iter().flatten();
        variables.chain(parameters.map(|(name, it)| OwnValue {
            operand: Operand::Parameter(name.clone()),
            is_writable: false,
            ..OwnValue::variable(name, &it.value_type, "Parameter")
        }))
    }

    /// Those of the components that no built-in pack has. A table has them for each name of its keys.
    fn properties(&self) -> Vec<OwnValue> {
        let is_own = |it: &&Member| {
            // The answer of a kind that the game answers is no property to a designer.
            !Catalog::builtin().components().contains_key(&it.component)
                && !it.component.contains('/')
        };
        let mut values = Vec::new();
        for member in self.catalog.members().values().filter(is_own) {
            let label = member.field.label_for(&member.name);
            let component = self.catalog.component_label(&member.component);
            if let (Storage::Column(_), [Type::Name(set)]) = (&member.storage, &member.keys[..]) {
                let entry = |key: &str| {
                    let about = format!("{component}: {label}");
                    OwnValue::property(member, Some(key), key.to_owned(), about)
                };
                values.extend(self.project.names_in(set, self.catalog).into_iter().map(entry));
            }
            values.push(OwnValue::property(member, None, label, component.to_owned()));
        }
        values
    }

    /// Those that a mock or a template has.
    fn local_variables(&self) -> Vec<OwnValue> {
        let mocks = self.project.scenes.values().flat_map(|scene| scene.objects.values());
        let components = mocks.chain(self.project.templates.values());
        let tables = components.filter_map(|it| it.components.get(LOCAL_VARIABLES));
        let entries: IndexSet<_> = tables
            .flat_map(|it| it.tables.iter())
            .flat_map(|(table, entries)| entries.keys().map(move |name| (table, name)))
            .filter(|(_, name)| self.project.variable(name).is_none())
            .collect();
        let value = |(table, name): (&String, &String)| {
            let member = self.catalog.members().values().find(|it| {
                it.component == LOCAL_VARIABLES
                    && matches!(&it.storage, Storage::Column(own) if own == table)
            })?;
            Some(OwnValue::property(member, Some(name), name.clone(), "Local variable".to_owned()))
        };
        entries.into_iter().filter_map(value).collect()
    }

    /// Each stat, tag, input and so on, in the first kind that asks for one.
    fn names(&self) -> impl Iterator<Item = Choice<NewRow<'a>>> {
        let open_sets = self.catalog.name_sets().iter().filter(|(_, set)| !set.closed);
        let users = open_sets.filter_map(|(set, _)| {
            Some((set, self.catalog.kinds(self.sort).find_map(|kind| leading_name(kind, set))?))
        });
        users.flat_map(move |(set, (kind, field, is_list))| {
            self.project.names_in(set, self.catalog).into_iter().filter_map(move |name| {
                let value = if is_list { Literal::List(vec![name.into()]) } else { name.into() };
                let row = self.row(&kind.id, [(field, value.into())])?;
                let (detail, help) = (kind.label().to_owned(), kind.help.clone());
                let choice = Choice::new(row, name);
                let keywords = Vec::from_iter(kind.variant_names()).join(" ");
                Some(Choice {
                    detail,
                    help,
                    keywords,
                    icon: icons::NAMES,
                    search_only: true,
                    ..choice
                })
            })
        })
    }

    fn choices_for(&self, value: &OwnValue) -> Vec<Choice<NewRow<'a>>> {
        let (folder, icon) = match value.operand {
            Operand::Property(_) => (PROPERTIES, icons::PROPERTY),
            Operand::Parameter(_) => (VARIABLES, icons::PARAMETER),
            _ => (VARIABLES, icons::VARIABLE),
        };
        let OwnValue { name, about, value_type, .. } = value;
        let choice = |row: NewRow<'a>, label: String| Choice {
            folder: folder.to_owned(),
            icon,
            detail: about.clone(),
            help: format!("{}. {}", type_label(value_type), row.kind.help),
            ..Choice::new(row, label)
        };
        let plain = self.row_for(value).map(|row| match self.sort {
            RowSort::Condition => choice(row, name.clone()),
            RowSort::Action => {
                let verb = if value.is_set() { "Join" } else { "Set" };
                Choice { synonyms: vec![name.clone()], ..choice(row, format!("{verb} {name}")) }
            }
        });
        let sums = SUMS.into_iter().filter_map(|(verb, kinds)| {
            Some(choice(self.sum(value, kinds)?, format!("{verb} {name}")))
        });
        plain.into_iter().chain(sums).collect()
    }

    fn test(&self, value: &OwnValue) -> Option<NewRow<'a>> {
        let (operand, greater) = (value.operand.clone(), Operand::from("Greater"));
        match &value.value_type {
            Type::Bool => self.row("bool", [("a", operand)]),
            Type::Int => self.row("int", [("a", operand), ("compare", greater)]),
            Type::Float => self.row("float", [("a", operand), ("compare", greater)]),
            Type::Text => self.row("string", [("a", operand)]),
            Type::Vector => self.row("vector3", [("a", operand)]),
            _ if value.is_set() => self.row("object_set", [("set", operand)]),
            _ => self.row("formula", [("test", self.formula(value)?.as_str().into())]),
        }
    }

    /// No kind compares an object, a name or a list, so a formula does.
    fn formula(&self, value: &OwnValue) -> Option<String> {
        let word = match &value.operand {
            Operand::Property(read) if read.keys.is_empty() => read.property.clone(),
            Operand::Property(read) => {
                format!("{}[{}]", read.property, quoted(read.keys.first()?.text()?)?)
            }
            _ => {
                let vocabulary = &self.project.formula_names(&self.list.asset());
                Formula { text: "", catalog: self.catalog, vocabulary }.spelled(&value.name)
            }
        };
        Some(match &value.value_type {
            Type::Object => format!("exists({word})"),
            Type::Name(set) => {
                let names = self.project.names_in(set, self.catalog);
                format!("{word} == {}", names.into_iter().chain([""]).find_map(quoted)?)
            }
            _ => format!("not empty({word})"),
        })
    }

    fn setter(&self, value: &OwnValue) -> Option<NewRow<'a>> {
        let mut row = match &value.operand {
            _ if !value.is_writable => None,
            Operand::Variable(name) if value.is_set() => {
                self.row("set_membership", [("set", name.as_str().into())])
            }
            Operand::Variable(name) => self.row("set", [("variable", name.as_str().into())]),
            property => self.row("set_property", [("property", property.clone())]),
        }?;
        if value.value_type == Type::Bool {
            row.fields.push(("value", true.into()));
        }
        Some(row)
    }

    fn sum(&self, value: &OwnValue, [of_variable, of_property]: [&str; 2]) -> Option<NewRow<'a>> {
        let amount = match value.value_type {
            _ if !value.is_writable || self.sort != RowSort::Action => return None,
            Type::Int => ("amount", 1.into()),
            Type::Float => ("amount", 1.0.into()),
            _ => return None,
        };
        match &value.operand {
            Operand::Variable(name) => {
                self.row(of_variable, [("variable", name.as_str().into()), amount])
            }
            property => self.row(of_property, [("property", property.clone()), amount]),
        }
    }
}

/// The kind with its first field, if that takes a name of the set, and whether it takes several.
fn leading_name<'a>(kind: &'a RowKind, set: &str) -> Option<(&'a RowKind, &'a str, bool)> {
    let (name, field) = kind.check(None)?.fields.first()?;
    let is_list = matches!(field.value_type, Type::List(_));
    (field.value_type.name_set() == Some(set)).then_some((kind, name, is_list))
}

/// A name as a formula writes it, if it can.
fn quoted(name: &str) -> Option<String> {
    (!name.contains('\'')).then(|| format!("'{name}'"))
}
