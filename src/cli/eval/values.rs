//! The objects, variables and payload that the command line names.

use gatewright_catalog::{Catalog, Literal, Type};
use gatewright_model::Project;
use gatewright_runtime::Export;
use gatewright_runtime::export::Binding;
use gatewright_sim::{MockPayload, Preview};

use crate::cli::status::{Failure, require_known};

/// A project's names, and one of its scenes.
pub struct Mocks<'a> {
    project: &'a Project,
    catalog: &'a Catalog,
    pub scene: Option<&'a str>,
}

impl<'a> Mocks<'a> {
    /// Takes the named scene, or else the first.
    pub fn new(
        project: &'a Project,
        catalog: &'a Catalog,
        scene: Option<&'a str>,
    ) -> Result<Self, Failure> {
        scene.iter().try_for_each(|name| require_known("scene", name, project.scenes.keys()))?;
        let first = project.scenes.keys().next().map(String::as_str);
        Ok(Self { project, catalog, scene: scene.or(first) })
    }

    pub fn require_object(&self, name: &str) -> Result<(), Failure> {
        let Some(scene) = self.scene else {
            let message = format!("there is no object \"{name}\", as the project has no scene");
            return Err(Failure::refused(message));
        };
        require_known("object", name, self.project.scenes[scene].objects.keys())
            .map_err(|it| Failure::refused(format!("scene \"{scene}\": {}", it.message)))
    }

    /// A payload has no declared type, so it is the first that its text reads as.
    pub fn payload(&self, typed: &str) -> Result<MockPayload, Failure> {
        let plain = [Type::Bool, Type::Int, Type::Float];
        let value = plain.iter().find_map(|wanted| Literal::from_typed(typed, wanted));
        Ok(match (value, typed.split_once(':')) {
            (Some(Literal::Bool(value)), _) => MockPayload::Bool(value),
            (Some(Literal::Int(value)), _) => MockPayload::Int(value),
            (Some(Literal::Float(value)), _) => MockPayload::Float(value),
            (_, Some(("text", text))) => MockPayload::Text(text.to_owned()),
            (_, Some(("name", name))) => self.name_payload(name)?,
            (_, Some(("object", name))) => {
                self.require_names_in(&name.into(), &Type::Object)?;
                MockPayload::Object(name.to_owned())
            }
            _ if Literal::from_typed(&typed.replace(',', "."), &Type::Float).is_some() => {
                let cure = "write a number as 1500 or 1.5, or put text: before a text";
                return Err(Failure::refused(format!("the payload {typed} is ambiguous; {cure}")));
            }
            _ => MockPayload::Text(typed.to_owned()),
        })
    }

    fn name_payload(&self, name: &str) -> Result<MockPayload, Failure> {
        let Self { project, catalog, .. } = self;
        let sets = || catalog.name_sets().keys().chain(project.names.keys());
        require_known("name", name, sets().flat_map(|set| project.names_in(set, catalog)))?;
        let number = sets().find_map(|set| project.number_of(set, name, catalog));
        Ok(MockPayload::Name(name.to_owned(), number))
    }

    /// Carries out one `--set VARIABLE=VALUE`, and returns the variable's name. An object variable is
    /// the target's, unless it is written as `OBJECT.VARIABLE`.
    pub fn set(
        &self,
        assignment: &str,
        target: Option<&str>,
        export: &Export,
        preview: &mut Preview,
    ) -> Result<String, Failure> {
        let Assignment { object, variable, typed } = Assignment::read(assignment, export)?;
        let (name, wanted) = (&variable.name, self.type_of(variable));
        let misfit = || {
            let (holds, example) = (wanted.with_article(), example_of(&wanted));
            Failure::refused(format!("\"{name}\" holds {holds}{example}, not \"{typed}\""))
        };
        let value = Literal::from_typed(typed, &wanted).ok_or_else(misfit)?;
        self.require_names_in(&value, &wanted)?;
        let set = if export.object_variables.contains(variable) {
            let object = object.or(target).ok_or_else(|| {
                let cure = format!("pass --target, or write OBJECT.{name}");
                Failure::refused(format!("each object has its own \"{name}\", so {cure}"))
            })?;
            self.require_object(object)?;
            preview.set_variable_for(object, name, &value)
        } else {
            preview.set_variable(name, &value, &wanted)
        };
        set.map(|()| name.clone()).map_err(|_| misfit())
    }

    /// The export decides, as it may be older than the project. Only the project knows name sets.
    fn type_of(&self, variable: &Binding) -> Type {
        let exported = Type::of_constant(&variable.value);
        let declared = self.project.variable_type(&variable.name);
        declared.filter(|it| it.runtime() == exported.runtime()).unwrap_or(exported)
    }

    fn require_names_in(&self, value: &Literal, value_type: &Type) -> Result<(), Failure> {
        let mut names =
            value.items().iter().filter_map(Literal::as_text).filter(|it| !it.is_empty());
        names.try_for_each(|name| match value_type.item() {
            Type::Object => self.require_object(name),
            Type::Name(set) if !set.is_empty() => {
                require_known(set, name, self.project.names_in(set, self.catalog))
            }
            _ => Ok(()),
        })
    }
}

struct Assignment<'a> {
    object: Option<&'a str>,
    variable: &'a Binding,
    typed: &'a str,
}

impl<'a> Assignment<'a> {
    /// Both sides may hold `=` and `.`, so it splits at the first that leave a variable's name.
    fn read(text: &'a str, export: &'a Export) -> Result<Self, Failure> {
        let variables = || export.variables.iter().chain(&export.object_variables);
        let own = |name: &str| export.object_variables.iter().find(|it| it.name == name);
        let named = |name: &'a str| match variables().find(|it| it.name == name) {
            Some(variable) => Some((None, variable)),
            None => name
                .match_indices('.')
                .find_map(|(dot, _)| Some((Some(&name[..dot]), own(&name[dot + 1..])?))),
        };
        let found = text.match_indices('=').find_map(|(at, _)| {
            let (object, variable) = named(&text[..at]).or_else(|| named(text[..at].trim()))?;
            Some(Self { object, variable, typed: &text[at + 1..] })
        });
        if let (None, Some((name, _))) = (&found, text.split_once('=')) {
            require_known("variable", name.trim(), variables().map(|it| &it.name))?;
        }
        found.ok_or_else(|| Failure::refused(format!("--set takes VARIABLE=VALUE, not \"{text}\"")))
    }
}

fn example_of(value_type: &Type) -> &'static str {
    match value_type {
        Type::Bool => " (true or false)",
        Type::Int => " such as 3",
        Type::Float => " such as 2.5 or 1500",
        Type::Vector => " such as 1,0,2.5",
        _ => "",
    }
}
