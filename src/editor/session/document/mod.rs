//! The project with its history, its files and what is compiled from it.

mod drafts;
mod edits;
mod gesture;
mod new_row;
mod places;
mod watch;

use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_compiler::{Compiled, Compiler, Problem};
use gatewright_model::store::Stored;
use gatewright_model::{
    Document, EditError, Named, Project, Referent, Renames, Revision, RowId, Scene,
};
use gatewright_sim::impossible_mocks;

use crate::editor::background::discard;
use crate::editor::widgets::Status;
use drafts::Drafts;
pub use edits::scene_or_new;
use gesture::Gesture;
pub use places::{row_at, step_at, subject_at};
pub use watch::{DiskChange, Files};

/// Panels keep no copy of the project. They read it here, and change it through [`Self::edit`].
pub struct Doc {
    /// Keeps what egui remembers of one project, such as its cameras, apart from the next.
    id: Revision,
    document: Document,
    builder: Builder,
    compiled: Arc<Compiled>,
    /// Stands in for the document's revision once the problems have changed without an edit.
    recompiled: Option<Revision>,
    /// The scene that is shown and played, and that new mocks go to.
    scene: Option<String>,
    pub files: Files,
    gesture: Gesture,
    drafts: Drafts,
    /// The project from before the edits that the rest of the session has yet to follow.
    previous: Option<Arc<Project>>,
    messages: Vec<(Status, String)>,
}

impl Doc {
    /// Compiles the project, which takes long and can be done on any thread.
    pub fn new(project: Project, stored: Option<Stored>) -> Self {
        let scene = project.scenes.keys().next().cloned();
        let (document, mut builder) = (Document::new(project), Builder::default());
        Self {
            id: document.revision(),
            compiled: builder.build(&document),
            recompiled: None,
            document,
            builder,
            scene,
            files: Files::new(stored),
            gesture: Gesture::default(),
            drafts: Drafts::default(),
            previous: None,
            messages: Vec::new(),
        }
    }

    pub fn id(&self) -> Revision {
        self.id
    }

    /// For what can be undone, and whether it is saved.
    pub fn history(&self) -> &Document {
        &self.document
    }

    /// Changes whenever the project or its problems do.
    pub fn revision(&self) -> Revision {
        self.recompiled.unwrap_or(self.document.revision())
    }

    pub fn project(&self) -> Arc<Project> {
        self.document.project().clone()
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.document.catalog().clone()
    }

    pub fn compiled(&self) -> Arc<Compiled> {
        self.compiled.clone()
    }

    /// The name of the open scene.
    pub fn scene(&self) -> Option<&String> {
        self.scene.as_ref()
    }

    pub fn open_scene(&mut self, name: Option<String>) {
        self.scene = name;
    }

    /// The project's file name, or what stands in for it.
    pub fn title(&self) -> String {
        let file_name = self.files.stored().and_then(|stored| stored.path().file_name());
        let name = Some(self.document.project().name.clone()).filter(|name| !name.is_empty());
        file_name
            .map(|name| name.to_string_lossy().into_owned())
            .or(name)
            .unwrap_or_else(|| "Untitled".to_owned())
    }

    /// Changes the project. If the change is refused, the user is told why and `None` comes back.
    pub fn edit<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Project, &Catalog) -> Result<T, EditError>,
    ) -> Option<T> {
        self.try_edit(label, change).map_err(|refusal| self.tell(Status::Error, refusal)).ok()
    }

    /// [`Self::edit`] for a caller that shows the refusal itself.
    pub fn try_edit<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Project, &Catalog) -> Result<T, EditError>,
    ) -> Result<T, String> {
        let outcome = self.change(|document| document.edit(label, change));
        outcome.map_err(|error| format!("{label}: {error}"))
    }

    /// [`Self::edit`] for a change that only sets something. `find` picks what `set` changes.
    pub fn set<T>(
        &mut self,
        label: &str,
        find: impl FnOnce(&mut Project) -> Result<&mut T, EditError>,
        set: impl FnOnce(&mut T),
    ) {
        self.edit(label, |project, _| find(project).map(set));
    }

    /// [`Self::edit`] for a change that cannot fail.
    pub fn update(&mut self, label: &str, change: impl FnOnce(&mut Project)) {
        self.set(label, |project| Ok(project), change);
    }

    /// Changes the document or its history, and compiles the project if that has changed.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let (before, revision) = (self.project(), self.document.revision());
        let result = change(&mut self.document);
        if self.document.revision() != revision {
            self.recompiled = None;
            self.compile();
            self.follow_scene(&before);
            self.previous.get_or_insert(before);
        }
        result
    }

    fn compile(&mut self) {
        discard(std::mem::replace(&mut self.compiled, self.builder.build(&self.document)));
    }

    fn follow_scene(&mut self, before: &Project) {
        let after = self.document.project();
        if !self.scene.as_ref().is_some_and(|name| after.scenes.contains_key(name)) {
            let renamed = self.scene.as_ref().and_then(|name| {
                Renames::between(before, after).name(&Referent::Scene, name).map(str::to_owned)
            });
            self.scene = renamed.or_else(|| after.scenes.keys().next().cloned());
        }
    }

    pub fn mark_saved(&mut self, stored: Stored) {
        self.change(Document::mark_saved);
        self.files = Files::new(Some(stored));
    }

    /// Has a message shown in the menu bar and kept in the Console.
    pub fn tell(&mut self, status: Status, message: impl Into<String>) {
        self.messages.push((status, message.into()));
    }

    pub(super) fn take_messages(&mut self) -> Vec<(Status, String)> {
        std::mem::take(&mut self.messages)
    }

    /// The project as it was at the last call, if it has been edited since.
    pub(super) fn take_previous(&mut self) -> Option<Arc<Project>> {
        self.previous.take()
    }
}

/// Compiles only what an edit has touched.
#[derive(Default)]
struct Builder {
    compiler: Compiler,
    mocks: Option<CheckedMocks>,
    /// An empty row whose kind is being picked.
    new_row: Option<RowId>,
}

struct CheckedMocks {
    scenes: Named<Arc<Scene>>,
    catalog: Arc<Catalog>,
    problems: Vec<Problem>,
}

impl Builder {
    fn build(&mut self, document: &Document) -> Arc<Compiled> {
        let (project, catalog) = (document.project(), document.catalog());
        self.mocks.take_if(|it| it.scenes != project.scenes || !Arc::ptr_eq(&it.catalog, catalog));
        let mocks = self.mocks.get_or_insert_with(|| CheckedMocks {
            scenes: project.scenes.clone(),
            catalog: catalog.clone(),
            problems: impossible_mocks(project, catalog),
        });
        let compiled =
            self.compiler.compile(project, catalog).with_problems(mocks.problems.clone());
        Arc::new(match self.new_row {
            Some(row) => compiled.excusing(row),
            None => compiled,
        })
    }
}
