//! Loads the document's logic for playing. A large project is loaded on another thread.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use egui::Context;
use gatewright_catalog::Catalog;
use gatewright_compiler::Compiled;
use gatewright_model::Project;
use gatewright_runtime::LoadError;
use gatewright_sim::Playable;

use crate::editor::background::{Pace, Task, discard};
use crate::editor::session::document::Doc;

/// With more rows and states than this, loading takes more than a frame should.
const LARGE: usize = 500;

/// One state of the document, ready to be played.
#[derive(Clone)]
pub(super) struct Loaded {
    pub project: Arc<Project>,
    pub playable: Result<Playable, LoadError>,
    source: Source,
}

#[derive(Clone)]
struct Source {
    compiled: Arc<Compiled>,
    catalog: Arc<Catalog>,
}

impl Source {
    fn of(doc: &Doc) -> Self {
        Self { compiled: doc.compiled(), catalog: doc.catalog() }
    }

    fn has_logic_of(&self, doc: &Doc) -> bool {
        Arc::ptr_eq(&self.catalog, &doc.catalog())
            && self.compiled.shares_logic_with(&doc.compiled())
    }

    fn load(self, project: Arc<Project>) -> Loaded {
        let playable = Playable::new(&self.compiled.play_export(), &project, &self.catalog);
        Loaded { project, playable, source: self }
    }
}

#[derive(Default)]
pub(super) struct Loader {
    latest: Option<Loaded>,
    /// Panels let go of it only once the run has the latest. As the last owner, one of them would
    /// spend a frame's time on freeing it.
    previous: Option<Loaded>,
    /// There is one at a time, so of the edits that are made meanwhile only the last costs anything.
    open: Option<(Source, Task<Loaded>)>,
    /// The window to wake, once it has drawn a frame.
    pub ctx: Option<Context>,
}

impl Loader {
    /// The document as it is now, unless that would take long. It is then loaded in the background.
    pub fn if_quick(&mut self, doc: &Doc) -> Option<Loaded> {
        if let Some(ctx) = self.ctx.as_ref().filter(|ctx| Pace::of(ctx) == Pace::Free)
            && !self.latest.as_ref().is_some_and(|it| it.source.has_logic_of(doc))
            && doc.compiled().size() > LARGE
        {
            if self.open.is_none() {
                let (source, project) = (Source::of(doc), doc.project());
                let task = Task::start(ctx, |outbox| outbox.send(source.load(project)));
                self.open = Some((Source::of(doc), task));
            }
            return None;
        }
        Some(self.now(doc))
    }

    /// The document as it is now, however long that takes.
    pub fn now(&mut self, doc: &Doc) -> Loaded {
        // What an earlier state of the document gives must not arrive after this.
        if let Some((source, task)) = self.open.take()
            && source.has_logic_of(doc)
            && let Poll::Ready(Some(loaded)) = task.wait(Duration::MAX)
        {
            self.keep(loaded);
        }
        let project = doc.project();
        match self.latest.as_ref().filter(|it| it.source.has_logic_of(doc)) {
            Some(Loaded { playable, source, .. }) => {
                let playable = playable.as_ref().map(|it| it.with_project(&project));
                Loaded { playable: playable.map_err(Clone::clone), project, source: source.clone() }
            }
            None => self.keep(Source::of(doc).load(project)),
        }
    }

    /// What the background has finished since the last call. The document may have moved on.
    pub fn take_finished(&mut self, doc: &Doc) -> Option<Loaded> {
        let Poll::Ready(loaded) = self.open.as_ref()?.1.poll() else { return None };
        self.open = None;
        // A thread that has come to grief would do so again and again.
        Some(loaded.map(|it| self.keep(it)).unwrap_or_else(|| self.now(doc)))
    }

    pub fn call_off(&mut self) {
        self.open = None;
    }

    fn keep(&mut self, loaded: Loaded) -> Loaded {
        discard(std::mem::replace(&mut self.previous, self.latest.replace(loaded.clone())));
        loaded
    }
}
