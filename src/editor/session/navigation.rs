//! Going to an asset, a problem or a usage.

use gatewright_model::{Asset, Place, Project, Referent, Row, Subject};

use super::view::{Selection, has_tab};
use super::{Request, Session};
use crate::editor::dock::Pane;
use crate::editor::modals::Modal;

impl Session {
    /// Selects something, and brings the panel that shows it to the front.
    pub fn open(&mut self, subject: Subject) {
        let pane = match subject.referent {
            _ if has_tab(&subject.referent) => Pane::Assets,
            Referent::Scene => Pane::Scene,
            _ => Pane::Inspector,
        };
        if subject.referent == Referent::Object && self.runs_anything(&subject.name) {
            self.watching.chosen = Some(subject.name.clone());
        }
        self.view.select(subject);

        self.requests.push(Request::Show(pane));
    }

    fn runs_anything(&self, object: &str) -> bool {
        self.shown_scene()
            .is_some_and(|it| it.objects.get(object).is_some_and(|it| it.assets().next().is_some()))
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

    /// Shows the project's settings, at one of its packs.
    pub fn show_pack(&mut self, entry: Option<&String>) {
        (self.view.selection, self.view.sought_pack) = (Selection::Project, entry.cloned());
        self.requests.push(Request::Show(Pane::Inspector));
    }

    pub fn show_export(&mut self) {
        self.show_pack(None);
        self.view.seeks_export = true;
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
            (None, Asset::Pack(entry)) => self.show_pack(Some(entry)),
            (None, _) => {
                let index = place.steps.first().and_then(|index| index.parse::<usize>().ok());
                self.show_pack(index.and_then(|index| project.packs.get(index)));
            }
        }
        self.test_runs.show_step_at(place);
        match (&place.asset, &place.inner) {
            (Asset::Zone(_) | Asset::Damageable(_), Some(inner)) => {
                self.turn_to(&place.asset, inner)
            }
            (_, Some(inner)) => self.show_inner(inner),
            (_, None) => {}
        }
        if let Some((list, row)) = place.list().zip(row_at(place, &project)) {
            // A gate shows inside its action.
            if let Some(action) = place.inner.as_ref().and_then(|inner| inner.gate.as_ref()) {
                self.unfold_to(&list.without_gate(), action.id);
            }
            self.view.set_unfolded(row, true);
            self.view.list = Some(list);
            self.show_rows(vec![row.id]);
        }
    }
}

pub fn row_at<'a>(place: &Place, project: &'a Project) -> Option<&'a Row> {
    project.list(place.list()?)?.row(place.row.as_ref()?.id)
}

/// The thing in the project tree that a place lies in.
pub fn subject_at(place: &Place, project: &Project) -> Option<Subject> {
    Some(match &place.asset {
        Asset::List(name) => Subject::new(Referent::List, name),
        Asset::Machine(name) => Subject::new(Referent::Machine, name),
        Asset::Sequence(name) => Subject::new(Referent::Sequence, name),
        Asset::Watcher(name) => Subject::new(Referent::Watcher, name),
        Asset::Checklist(name) => Subject::new(Referent::Checklist, name),
        Asset::Zone(name) => Subject::new(Referent::Zone, name),
        Asset::Damageable(name) => Subject::new(Referent::Damageable, name),
        Asset::Reaction(name) => Subject::new(Referent::Reaction, name),
        Asset::Template(name) => Subject::new(Referent::Template, name),
        Asset::Scenario(name) => Subject::new(Referent::Scenario, name),
        Asset::Variable(name) => Subject::new(Referent::Variable, name),
        Asset::Scene(name) => match place.key_after("objects") {
            Some(object) => Subject::new(Referent::Object, object),
            None => Subject::new(Referent::Scene, name),
        },
        Asset::Pack(entry) => {
            let (_, pack, _) = project.own_packs().find(|(it, ..)| it == entry)?;
            let [section, name, ..] = place.steps.as_slice() else { return None };
            match section.as_str() {
                "conditions" | "actions" => Subject::new(Referent::Kind, format!("{pack}/{name}")),
                "owners" => Subject::new(Referent::Owner, format!("{pack}/{name}")),
                "components" => Subject::new(Referent::Component, name),
                "functions" => Subject::new(Referent::Function, name),
                _ => return None,
            }
        }
        _ => return None,
    })
}
