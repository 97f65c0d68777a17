//! Going to an asset, a problem or a usage.

use gatewright_model::{Asset, Place, Project, Referent, Subject};

use super::view::Selection;
use super::{Request, Session};
use crate::editor::dock::Pane;
use crate::editor::modals::Modal;

impl Session {
    /// Selects something, and brings the panel that shows it to the front.
    pub fn open(&mut self, subject: Subject) {
        let pane = match subject.referent {
            Referent::List | Referent::Kind | Referent::Component => Pane::Assets,
            Referent::Scene => Pane::Scene,
            _ => Pane::Inspector,
        };
        self.view.select(subject);
        self.requests.push(Request::Show(pane));
    }

    /// [`Self::open`] for something that may be in another scene.
    pub fn jump_to(&mut self, subject: Subject) {
        let project = self.project();
        let has_it = |scene: &&String| {
            project.scenes.get(*scene).is_some_and(|it| it.objects.contains_key(&subject.name))
        };
        if subject.referent == Referent::Object {
            self.view.scene =
                self.view.scene.iter().chain(project.scenes.keys()).find(has_it).cloned();
        }
        self.open(subject);
    }

    pub fn show_usages(&mut self, subject: Subject) {
        let usages = self.project().usages(&subject, &self.catalog());
        self.requests.push(Request::Modal(Modal::Usages { subject, usages, deleting: false }));
    }

    /// Goes to a problem or a usage.
    pub fn go_to(&mut self, place: &Place) {
        let project = self.project();
        if let Asset::Scene(scene) = &place.asset {
            self.view.scene = Some(scene.clone());
        }
        match (subject_at(place, &project), &place.asset) {
            (Some(subject), _) => self.open(subject),
            (None, Asset::Names(set)) => self.view.selection = Selection::NameSet(set.clone()),
            (None, _) => self.view.selection = Selection::Project,
        }
        if let Some(row) =
            place.row.as_ref().and_then(|row| project.lists.get(place.asset.name())?.row(row.id))
        {
            self.view.set_unfolded(row, true);
            self.show_rows(vec![row.id]);
        }
    }
}

/// The thing in the project tree that a place lies in.
pub fn subject_at(place: &Place, project: &Project) -> Option<Subject> {
    Some(match &place.asset {
        Asset::List(name) => Subject::new(Referent::List, name),
        Asset::Variable(name) => Subject::new(Referent::Variable, name),
        Asset::Scene(name) => match place.key_after("objects") {
            Some(object) => Subject::new(Referent::Object, object),
            None => Subject::new(Referent::Scene, name),
        },
        Asset::Pack(entry) => match place.key_after("conditions") {
            Some(kind) => {
                let (_, pack, _) = project.own_packs().find(|(it, ..)| it == entry)?;
                Subject::new(Referent::Kind, format!("{pack}/{kind}"))
            }
            None => Subject::new(Referent::Component, place.key_after("components")?),
        },
        _ => return None,
    })
}
