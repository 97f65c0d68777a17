//! What the objects of a scenario run, and so what their events can name.

use super::{EventKind, Scenario};
use crate::{Asset, Project, Referent, Runnable, Subject};

impl Scenario {
    /// The names of the assets of one sort that the object runs, or of all for no object.
    pub fn running<'a>(
        &self,
        sort: Runnable,
        object: &str,
        project: &'a Project,
    ) -> Vec<&'a String> {
        match self.mock(object, project) {
            _ if object.is_empty() => project.names_of(sort),
            mock => mock.iter().flat_map(|mock| mock.running(sort)).collect(),
        }
    }

    /// All that such an event of the object could name, if that is an asset or a part of one
    /// other than a state. An empty object means any.
    pub fn event_subjects(
        &self,
        object: &str,
        kind: EventKind,
        project: &Project,
    ) -> Option<Vec<Subject>> {
        let names = |sort| self.running(sort, object, project).into_iter();
        let wholes = |sort: Runnable| names(sort).map(move |it| Subject::new(sort.referent(), it));
        let parts =
            |sort: Runnable| names(sort).flat_map(move |it| project.parts_of(&sort.asset(it)));
        Some(match kind {
            EventKind::Enabled | EventKind::Disabled => {
                let sorts = [Runnable::Sequence, Runnable::Zone, Runnable::Damageable];
                sorts.into_iter().flat_map(wholes).collect()
            }
            EventKind::ProfileEnter | EventKind::ProfileExit => {
                parts(Runnable::Damageable).collect()
            }
            EventKind::Satisfied | EventKind::Complete => parts(Runnable::Sequence).collect(),
            EventKind::Then | EventKind::Else => {
                wholes(Runnable::Watcher).chain(parts(Runnable::Checklist)).collect()
            }
            _ => return None,
        })
    }
}

impl Project {
    /// The triggers of a sequence, the entries of a checklist, or the profiles of a damageable.
    pub fn parts_of(&self, asset: &Asset) -> Vec<Subject> {
        match asset {
            Asset::Sequence(name) => {
                let triggers =
                    self.sequences.get(name).into_iter().flat_map(|it| it.triggers.keys());
                triggers.map(|it| Subject::new(Referent::Trigger(name.clone()), it)).collect()
            }
            Asset::Checklist(name) => {
                let entries =
                    self.checklists.get(name).into_iter().flat_map(|it| it.entries.keys());
                entries.map(|it| Subject::new(Referent::Entry(name.clone()), it)).collect()
            }
            Asset::Damageable(name) => {
                let profiles =
                    self.damageables.get(name).into_iter().flat_map(|it| it.all_profiles());
                profiles.map(|(it, _)| Subject::new(Referent::Profile(name.clone()), it)).collect()
            }
            _ => Vec::new(),
        }
    }
}
