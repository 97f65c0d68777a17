//! A project's logic, loaded once for any number of runs.

use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_model::{EventNames, Project};
use gatewright_runtime::export::Expr;
use gatewright_runtime::{Export, LoadError, Object, Value, VariableId, Variables};

use crate::Preview;
use crate::effects::{MockLogic, MockProgram};
use crate::host::{ABSENT, MockHost};
use crate::indexed_export::IndexedExport;

/// An export that is bound to the mocks, but to no scene. Making one takes as long as the logic is
/// large, and can be done on any thread. Starting a [`Play`](crate::Play) from it is quick, and a
/// clone shares all of it.
#[derive(Clone, Debug)]
pub struct Playable {
    pub(crate) project: Arc<Project>,
    pub(crate) export: Arc<IndexedExport>,
    pub(crate) program: Arc<MockProgram>,
    /// It has no mocks, but knows the program's properties and the project's names.
    pub(crate) empty_host: MockHost,
    /// The variables and parameters that start out holding objects, each with that value.
    holding_objects: Arc<[(VariableId, Expr)]>,
    pub(crate) event_names: Arc<EventNames>,
    pub(crate) reports_rows: bool,
}

impl Playable {
    /// # Errors
    /// If the export cannot be bound.
    pub fn new(
        export: &Export,
        project: &Arc<Project>,
        catalog: &Arc<Catalog>,
    ) -> Result<Self, LoadError> {
        let mut empty_host = MockHost::of_scene(project, catalog, None);
        let program = Arc::new(empty_host.bind_export(export)?);
        let shared = export.variables.iter().map(|it| (program.variable(&it.name), it));
        let own = export.object_variables.iter().map(|it| (program.object_variable(&it.name), it));
        let parameters = export.machines.iter().flat_map(|machine| {
            machine.parameters.iter().map(|it| (program.parameter(&machine.name, &it.name), it))
        });
        let holding_objects = (shared.chain(own).chain(parameters))
            .filter(|(_, it)| it.value.mentions(&|term| matches!(term, Expr::Object(_))))
            .filter_map(|(id, it)| Some((id?, it.value.clone())))
            .collect();
        Ok(Self {
            project: project.clone(),
            export: Arc::new(IndexedExport::new(export)),
            program,
            empty_host,
            holding_objects,
            event_names: Arc::default(),
            reports_rows: false,
        })
    }

    pub fn project(&self) -> &Arc<Project> {
        &self.project
    }

    /// For another state of the project, which compiles to the same export.
    #[must_use]
    pub fn with_project(&self, project: &Arc<Project>) -> Self {
        let mut next =
            Self { project: project.clone(), event_names: Arc::default(), ..self.clone() };
        next.empty_host.learn_names(project);
        next
    }

    /// Prepares it for [`Play::cover`](crate::Play::cover), which otherwise copies the program for
    /// each run.
    #[must_use]
    pub fn for_coverage(mut self) -> Self {
        Arc::make_mut(&mut self.program).report_rows();
        Self { reports_rows: true, ..self }
    }

    /// The named scene or an empty one, with a logic in which nothing runs yet.
    pub(crate) fn in_scene(&self, scene: Option<&str>, seed: u64) -> Preview {
        let mut host = self.empty_host.clone();
        if let Some(scene) = scene.and_then(|name| self.project.scenes.get(name)) {
            host.set_scene(scene.clone());
        }
        let mut logic = MockLogic::new(self.program.clone(), seed);
        self.point_at_mocks(logic.variables_mut(), &host);
        Preview { host, export: self.export.clone(), logic }
    }

    /// Gives the variables that start out holding objects their first values in a scene.
    pub(crate) fn point_at_mocks(&self, variables: &mut Variables, host: &MockHost) {
        for (id, first) in self.holding_objects.iter() {
            // It has the type that it was bound with.
            variables.set(*id, mocks_in(first, host)).ok();
        }
    }
}

pub(crate) fn mock_called(name: &str, host: &MockHost) -> Object {
    host.find(name).unwrap_or(ABSENT)
}

fn mocks_in(constant: &Expr, host: &MockHost) -> Value {
    match constant {
        Expr::List(_, items) => Value::List(items.iter().map(|it| mocks_in(it, host)).collect()),
        Expr::Object(name) => Value::Object(Some(mock_called(name, host))),
        _ => Value::Object(None),
    }
}
