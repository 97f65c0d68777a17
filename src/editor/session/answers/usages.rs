//! What the Usages panel lists. It is found again after each edit.

use std::sync::Arc;

use gatewright_compiler::row_title;
use gatewright_model::{Asset, Place, Project, Referent, Renames, Revision, Sort, Subject};

use crate::editor::background::Latest;
use crate::editor::session::document::{Doc, row_at};

#[derive(Default)]
pub struct Usages {
    pub subject: Option<Subject>,
    found: Latest<(Revision, Subject), Arc<[Usage]>>,
}

pub struct Usage {
    pub place: Place,
    /// Such as the title of the row that it is in.
    pub detail: String,
}

impl Usage {
    pub fn at(place: Place, project: &Project, catalog: &gatewright_catalog::Catalog) -> Self {
        let row = row_at(&place, project).map(|row| row_title(row, catalog)).unwrap_or_default();
        Self { place, detail: row }
    }
}

impl Usages {
    /// The usages of the subject, once they are known. They may be an edit behind.
    pub fn found(&mut self, ctx: &egui::Context, doc: &Doc) -> Option<Arc<[Usage]>> {
        let (subject, project, catalog) = (self.subject.clone()?, doc.project(), doc.catalog());
        let question = (doc.revision(), subject.clone());
        let work = move || {
            let places = project.usages(&subject, &catalog).into_iter();
            places.map(|place| Usage::at(place, &project, &catalog)).collect()
        };
        let ((_, answered), found) = self.found.ask(ctx, &question, || work)?;
        (*answered == question.1).then(|| found.clone())
    }

    /// Follows a rename. What is deleted stays the subject, as its usages are then there to mend.
    pub fn follow(&mut self, before: &Project, after: &Project, renames: &Renames) {
        let renamed = self.subject.as_ref().and_then(|subject| match holder_of(subject) {
            Some(holder) => {
                let name = renames.parts(&holder, before, after).remove(&subject.name)?;
                Some(Subject::new(renames.asset(&holder)?.parts_referent()?, name))
            }
            None => renames.subject(subject),
        });
        self.subject = renamed.or(self.subject.take());
    }
}

/// The asset that a state, trigger, entry or profile is a part of.
fn holder_of(subject: &Subject) -> Option<Asset> {
    let (sort, name) = match &subject.referent {
        Referent::State(name) => (Sort::Machine, name),
        Referent::Trigger(name) => (Sort::Sequence, name),
        Referent::Entry(name) => (Sort::Checklist, name),
        Referent::Profile(name) => (Sort::Damageable, name),
        _ => return None,
    };
    Some(Asset::runnable(sort, name))
}
