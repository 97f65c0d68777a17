//! Keeps the compiled project and its problems up to date, redoing only what an edit touched.

use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_compiler::{Compiled, Compiler, Problem};
use gatewright_model::{Document, Named, Project, Scene};
use gatewright_sim::impossible_mocks;

/// A compiled project, which is the long part of starting a session and can be made on any thread.
pub struct Built {
    pub(super) document: Document,
    pub(super) builder: Builder,
    pub(super) compiled: Arc<Compiled>,
}

impl Built {
    pub fn new(project: Project) -> Self {
        let (document, mut builder) = (Document::new(project), Builder::default());
        Self { compiled: builder.build(&document), document, builder }
    }
}

#[derive(Default)]
pub(super) struct Builder {
    compiler: Compiler,
    mocks: Option<CheckedMocks>,
}

struct CheckedMocks {
    scenes: Named<Arc<Scene>>,
    catalog: Arc<Catalog>,
    problems: Vec<Problem>,
}

impl Builder {
    pub fn build(&mut self, document: &Document) -> Arc<Compiled> {
        let (project, catalog) = (document.project(), document.catalog());
        self.mocks.take_if(|it| it.scenes != project.scenes || !Arc::ptr_eq(&it.catalog, catalog));
        let mocks = self.mocks.get_or_insert_with(|| CheckedMocks {
            scenes: project.scenes.clone(),
            catalog: catalog.clone(),
            problems: impossible_mocks(project, catalog),
        });
        Arc::new(self.compiler.compile(project, catalog).with_problems(mocks.problems.clone()))
    }
}
