use std::sync::Arc;

use gatewright_catalog::{Catalog, Literal, Type};
use gatewright_model::{Project, Scene};
use gatewright_runtime::trace::{DebugLine, Trace};
use gatewright_runtime::{
    Context, Export, Instance, LoadError, Name, Object, Payload, Value, Variables,
};

use crate::coverage::Tracker;
use crate::effects::{self, Bodies, MockProgram};
use crate::host::{ABSENT, MockHost};

/// An export, bound to one mock scene.
#[derive(Clone, Debug)]
pub struct Preview {
    pub(crate) host: MockHost,
    pub(crate) export: Arc<Export>,
    pub(crate) program: Arc<MockProgram>,
    pub(crate) variables: Variables,
}

/// One evaluation to try.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question<'a> {
    pub list: &'a str,
    /// The name of the Dynamic Target.
    pub target: Option<&'a str>,
    pub payload: Option<&'a MockPayload>,
    /// Chance rows roll differently for each seed, and the same for one.
    pub seed: u64,
}

/// A payload as a designer gives it.
#[derive(Clone, Debug, PartialEq)]
pub enum MockPayload {
    Bool(bool),
    Int(i32),
    Float(f32),
    Text(String),
    /// A mock object by its name, or none for an empty one.
    Object(String),
    /// A name, with its fixed number.
    Name(String, Option<i32>),
}

/// Why a variable could not be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetError {
    UnknownVariable,
    WrongType,
}

impl Preview {
    /// Binds an export to the named scene, or to an empty one. Named objects that the scene lacks
    /// count as removed.
    pub fn new(
        export: &Export,
        project: &Project,
        catalog: &Arc<Catalog>,
        scene: Option<&str>,
    ) -> Result<Self, LoadError> {
        let scene = scene.and_then(|name| project.scenes.get(name)).cloned().unwrap_or_default();
        let mut host = MockHost::new(scene, catalog.clone());
        host.learn_names(project);
        Self::bind(export, host)
    }

    pub(crate) fn bind(export: &Export, unbound: MockHost) -> Result<Self, LoadError> {
        Self::bind_with(export, unbound, Bodies::Plain)
    }

    pub(crate) fn bind_with(
        export: &Export,
        unbound: MockHost,
        bodies: Bodies,
    ) -> Result<Self, LoadError> {
        let mut host = MockHost { properties: Arc::default(), ..unbound.clone() };
        let mut program = MockProgram::bind_with_effects(
            &effects::with_mock_bodies(export, &unbound.catalog, bodies),
            |property| host.bind(property),
            |name| Some(unbound.find(name).unwrap_or(ABSENT)),
            |effect| effects::bind(&effect.name, &unbound.catalog),
        )?;
        program.report_actions();
        let (export, variables) = (Arc::new(export.clone()), program.variables());
        Ok(Self { host, export, program: Arc::new(program), variables })
    }

    pub fn scene(&self) -> &Scene {
        &self.host.scene
    }

    /// The name of a mock, by its handle.
    pub fn object_name(&self, object: Object) -> Option<&str> {
        self.host.mock(object).map(|(name, _)| name)
    }

    /// Makes the rows that name a mock mean this one, which may have come since binding.
    pub(crate) fn point_name_at(&mut self, object: Object) {
        if let Some(id) = self.object_name(object).and_then(|it| self.program.named_object(it)) {
            // A named object takes any object.
            self.variables.set(id, object).ok();
        }
    }

    /// Gives a variable another value for this preview.
    pub fn set_variable(
        &mut self,
        name: &str,
        value: &Literal,
        value_type: &Type,
    ) -> Result<(), SetError> {
        let id = self.program.variable(name).ok_or(SetError::UnknownVariable)?;
        if value_type.name_set().is_some() {
            value
                .items()
                .iter()
                .filter_map(Literal::as_text)
                .for_each(|it| self.host.learn_name(it));
        }
        let items =
            value.items().iter().filter_map(|item| self.host.value(item, value_type.item()));
        let mut items: Vec<Value> = items.map(Value::from).collect();
        let value = match value_type {
            _ if !value.fits(value_type) => return Err(SetError::WrongType),
            Type::List(_) => Value::List(items),
            _ => items.pop().unwrap_or(Value::Object(None)),
        };
        self.variables.set(id, value).map_err(|_| SetError::WrongType)
    }

    /// Evaluates a list row by row, unless the export has no such list.
    pub fn trace(&self, question: Question) -> Option<Trace> {
        let list = self.program.list(question.list)?;
        Some(self.program.trace(list, &self.context(question), &self.instance(question)))
    }

    /// Evaluates a list as a game does, by the fast path.
    pub fn evaluate(&self, question: Question) -> Option<bool> {
        let list = self.program.list(question.list)?;
        Some(self.program.evaluate(list, &self.context(question), &mut self.instance(question)))
    }

    /// Evaluates a list, and reports each row that has Debug on.
    pub fn evaluate_logged(&self, question: Question, log: impl FnMut(DebugLine)) -> Option<bool> {
        let list = self.program.list(question.list)?;
        Some(self.program.evaluate_logged(
            list,
            &self.context(question),
            &mut self.instance(question),
            log,
        ))
    }

    /// Tells the tracker of the rows that an evaluation comes to.
    pub(crate) fn cover(&self, question: Question, tracker: &Tracker) {
        if let Some(list) = self.program.list(question.list) {
            let (context, instance) = (self.context(question), self.instance(question));
            let note = |key, result| tracker.note_row(key, result);
            self.program.rows_reached(list, &context, &instance, note);
        }
    }

    /// Each target rolls for itself, as each of a game's agents would.
    fn instance(&self, question: Question) -> Instance {
        Instance::new(question.seed, question.target.map_or(0, |name| Name::new(name).bits()))
    }

    pub(crate) fn context<'a>(&'a self, question: Question<'a>) -> Context<'a, MockHost> {
        let object = |name: &str| self.host.find(name);
        let payload = question.payload.map(|payload| match payload {
            MockPayload::Bool(value) => Payload::Bool(*value),
            MockPayload::Int(value) => Payload::Int(*value),
            MockPayload::Float(value) => Payload::Float(*value),
            MockPayload::Text(text) => Payload::Text(text),
            MockPayload::Object(name) => Payload::Object(object(name)),
            MockPayload::Name(text, number) => Payload::Id { text, number: *number },
        });
        Context::new(&self.host, &self.variables)
            .target(question.target.and_then(object))
            .payload(payload)
    }
}
