use std::sync::Arc;

use gatewright_catalog::{Catalog, Literal, Type};
use gatewright_model::{Project, Scene};
use gatewright_runtime::trace::{DebugLine, Trace};
use gatewright_runtime::{
    Context, Export, Instance, LoadError, Name, Object, Payload, Value, Variables,
};

use crate::coverage::Tracker;
use crate::effects::{MockLogic, MockProgram};
use crate::host::MockHost;
use crate::indexed_export::IndexedExport;

/// An export, bound to one mock scene.
#[derive(Clone, Debug)]
pub struct Preview {
    pub(crate) host: MockHost,
    pub(crate) export: Arc<IndexedExport>,
    /// In a run it holds all that runs, and otherwise only the variables.
    pub(crate) logic: MockLogic,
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
        let mut preview = Self::bind(export, MockHost::of_scene(project, catalog, scene), 0)?;
        let Self { host, export, logic } = &mut preview;
        host.objects().for_each(|it| host.give_first_values(it, export, logic));
        Ok(preview)
    }

    pub(crate) fn bind(export: &Export, mut host: MockHost, seed: u64) -> Result<Self, LoadError> {
        let logic = MockLogic::new(host.bind_export(export)?, seed);
        Ok(Self { host, export: Arc::new(IndexedExport::new(export)), logic })
    }

    /// The mocks and variables as a logic has them, without all that it runs.
    pub(crate) fn of(host: &MockHost, export: &Arc<IndexedExport>, running: &MockLogic) -> Self {
        let mut logic = MockLogic::new(running.program().clone(), 0);
        logic.variables_mut().clone_from(running.variables());
        Self { host: host.clone(), export: export.clone(), logic }
    }

    pub(crate) fn program(&self) -> &Arc<MockProgram> {
        self.logic.program()
    }

    pub(crate) fn variables(&self) -> &Variables {
        self.logic.variables()
    }

    pub fn scene(&self) -> &Scene {
        &self.host.scene
    }

    /// The name of a mock, by its handle.
    pub fn object_name(&self, object: Object) -> Option<&str> {
        self.host.mock(object).map(|(name, _)| name)
    }

    /// Gives a variable another value for this preview.
    pub fn set_variable(
        &mut self,
        name: &str,
        value: &Literal,
        value_type: &Type,
    ) -> Result<(), SetError> {
        let id = self.program().variable(name).ok_or(SetError::UnknownVariable)?;
        let value = self.value_to_set(value, value_type)?;
        self.logic.variables_mut().set(id, value).map_err(|_| SetError::WrongType)
    }

    /// Gives an object another value of an object variable, for this preview.
    pub fn set_variable_for(
        &mut self,
        object: &str,
        name: &str,
        value: &Literal,
    ) -> Result<(), SetError> {
        let found =
            self.program().object_variable(name).zip(self.export.object_variable(name).cloned());
        let ((id, value_type), object) =
            found.zip(self.host.find(object)).ok_or(SetError::UnknownVariable)?;
        let value = self.value_to_set(value, &value_type)?;
        self.logic.variables_mut().set_for(object, id, value).map_err(|_| SetError::WrongType)
    }

    fn value_to_set(&mut self, value: &Literal, value_type: &Type) -> Result<Value, SetError> {
        if value_type.name_set().is_some() {
            value
                .items()
                .iter()
                .filter_map(Literal::as_text)
                .for_each(|it| self.host.learn_name(it));
        }
        self.host.owned_value(value, value_type).ok_or(SetError::WrongType)
    }

    /// An object's value of an object variable.
    pub fn variable_of(&self, object: &str, name: &str) -> Option<Literal> {
        let value = self
            .variables()
            .get_for(self.host.find(object)?, self.program().object_variable(name)?)?;
        self.host.literal(value, self.program())
    }

    /// Evaluates a list row by row, unless the export has no such list.
    pub fn trace(&self, question: Question) -> Option<Trace> {
        let list = self.program().list(question.list)?;
        let mut trace =
            self.program().trace(list, &self.context(question), &self.instance(question));
        self.mark_unrecorded(&mut trace.rows);
        Some(trace)
    }

    /// Evaluates a list as a game does, by the executor.
    pub fn evaluate(&self, question: Question) -> Option<bool> {
        let list = self.program().list(question.list)?;
        Some(self.program().evaluate(list, &self.context(question), &mut self.instance(question)))
    }

    /// Evaluates a list, and reports each row that has Debug on.
    pub fn evaluate_logged(&self, question: Question, log: impl FnMut(DebugLine)) -> Option<bool> {
        let list = self.program().list(question.list)?;
        Some(self.program().evaluate_logged(
            list,
            &self.context(question),
            &mut self.instance(question),
            log,
        ))
    }

    /// Tells the tracker of the rows that an evaluation comes to.
    pub(crate) fn cover(&self, question: Question, tracker: &Tracker) {
        if let Some(list) = self.program().list(question.list) {
            let (context, instance) = (self.context(question), self.instance(question));
            let note = |key, result| tracker.note_row(key, result);
            self.program().rows_reached(list, &context, &instance, note);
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
        Context::new(&self.host, self.variables())
            .target(question.target.and_then(object))
            .payload(payload)
    }
}
