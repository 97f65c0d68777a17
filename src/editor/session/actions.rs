//! Edits that also move the selection, shared by menus, keys and panels.

use std::sync::Arc;

use gatewright_catalog::pack::{Component, Kind};
use gatewright_catalog::{Catalog, Field, Type};
use gatewright_model::edit::{Clipping, Slot};
use gatewright_model::{
    Asset, EditError, List, MockComponent, Named, OWN_PACK, Place, Project, Referent, Row, RowId,
    Scene, Subject, Variable,
};

use super::view::{Cue, Renaming, Selection, names_of};
use super::{Request, Session};
use crate::editor::dock::Pane;
use crate::editor::modals::Modal;
use crate::editor::widgets::Status;

impl Session {
    /// Adds something with a stand-in name, and starts renaming it.
    pub fn create(&mut self, referent: Referent) {
        let scene = self.view.scene.clone();
        let label = format!("Add {}", Subject::new(referent.clone(), "").noun());
        let name = self.edit(&label, |project, _| match referent {
            Referent::List => Ok(project.lists.add("New list", Arc::default())),
            Referent::Variable => {
                Ok(project.variables.add("New variable", Variable::blank(Type::Float)))
            }
            Referent::Scene => Ok(project.scenes.add("Scene", Arc::default())),
            Referent::Object => {
                let name = unused_name(project, &referent, "Object", " ");
                Ok(scene_or_new(project, scene.as_deref())?.add_object(&name))
            }
            Referent::Kind => add_kind(project),
            Referent::Component => add_component(project),
            _ => Err(EditError::Gone),
        });
        if let Some(name) = name {
            self.open(Subject::new(referent, name));
            self.start_renaming();
        }
    }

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

    pub fn start_renaming(&mut self) {
        if let Some(subject) = self.view.selected_subject().cloned() {
            self.view.search.clear();
            self.view.renaming = Some(Renaming { subject, fresh: true });
            self.requests.push(Request::Show(Pane::Project));
        } else if let Some(row) = self.view.selected_rows().last() {
            self.view.cue = Some((*row, Cue::Describe));
        }
    }

    pub fn rename(&mut self, subject: &Subject, new: &str) {
        if new.trim() != subject.name {
            self.edit(&format!("Rename {}", subject.noun()), |project, catalog| {
                project.rename(subject, new, catalog)
            });
        }
    }

    /// Adds a mock of this name to the open scene, with the given components.
    pub fn add_mock(&mut self, name: &str, components: &[String]) -> Option<String> {
        let scene = self.view.scene.clone();
        self.edit("Add object", |project, catalog| {
            let scene = scene_or_new(project, scene.as_deref())?;
            let name = scene.add_object(name);
            scene.objects[&name].components = new_components(components, catalog);
            Ok(name)
        })
    }

    /// Deletes something, after a question if it has usages or contents.
    pub fn ask_to_delete(&mut self, subject: Subject) {
        let project = self.project();
        let has_it = |scene: &&Arc<Scene>| scene.objects.contains_key(&subject.name);
        let stays_elsewhere = subject.referent == Referent::Object
            && project.scenes.values().filter(has_it).count() > 1;
        let usages = project.usages(&subject, &self.catalog());
        let has_contents = match subject.referent {
            Referent::List => {
                project.lists.get(&subject.name).is_some_and(|it| !it.rows.is_empty())
            }
            Referent::Scene => {
                project.scenes.get(&subject.name).is_some_and(|it| !it.objects.is_empty())
            }
            _ => matches!(subject.referent, Referent::Kind | Referent::Component),
        };
        if (usages.is_empty() && !has_contents) || stays_elsewhere {
            self.delete(&subject);
        } else {
            self.requests.push(Request::Modal(Modal::Usages { subject, usages, deleting: true }));
        }
    }

    pub fn show_usages(&mut self, subject: Subject) {
        let usages = self.project().usages(&subject, &self.catalog());
        self.requests.push(Request::Modal(Modal::Usages { subject, usages, deleting: false }));
    }

    /// Deletes something at once. An object goes from the open scene only.
    pub fn delete(&mut self, subject: &Subject) {
        let scene = self.view.scene.clone().filter(|_| subject.referent == Referent::Object);
        self.edit(&format!("Delete {}", subject.noun()), |project, _| match scene {
            Some(scene) => {
                project.scene_mut(&scene).map(|scene| scene.remove_object(&subject.name))
            }
            None => project.delete(subject),
        });
    }

    pub fn duplicate(&mut self, subject: &Subject) {
        let (scene, name) = (self.view.scene.clone().unwrap_or_default(), subject.name.as_str());
        let copy = self.edit(&format!("Duplicate {}", subject.noun()), |project, catalog| {
            match subject.referent {
                Referent::List => project.duplicate_list(name),
                Referent::Variable => copy_within(&mut project.variables, name),
                Referent::Scene => copy_within(&mut project.scenes, name),
                Referent::Object => project.scene_mut(&scene)?.duplicate_object(name, catalog),
                Referent::Kind => duplicate_kind(project, name),
                _ => Err(EditError::Refused(format!("a {} cannot be duplicated", subject.noun()))),
            }
        });
        copy.into_iter().for_each(|name| self.open(Subject::new(subject.referent.clone(), name)));
    }

    /// Changes the rows of the active list, and selects those that `change` answers.
    pub fn edit_rows(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut List, &[RowId]) -> Result<Vec<RowId>, EditError>,
    ) {
        let Some(list) = self.view.active_list().map(str::to_owned) else { return };
        let chosen = self.view.selected_rows().to_vec();
        if let Some(rows) = self.edit(label, |project, _| change(project.list_mut(&list)?, &chosen))
        {
            self.show_rows(rows);
        }
    }

    /// Selects rows of the active list, and brings the last into view.
    pub fn show_rows(&mut self, rows: Vec<RowId>) {
        let project = self.project();
        if let Some((list, last)) =
            self.view.active_list().and_then(|it| project.lists.get(it)).zip(rows.last())
        {
            let groups = list.groups_around(*last).into_iter().filter_map(|id| list.row(id));
            groups.for_each(|group| self.view.set_unfolded(group, true));
            self.view.cue = Some((*last, Cue::ScrollTo));
        }
        self.view.select_rows(rows);
    }

    /// Where new rows go: after the selection, or else at the end.
    pub fn insertion_slot(&self) -> Slot {
        self.view.selected_rows().last().map_or(Slot::End(None), |row| Slot::After(*row))
    }

    /// Adds an empty row, and opens its type menu.
    pub fn add_row(&mut self, slot: Slot) {
        // The row that was being filled in makes room for the next.
        for finished in self.view.selected_rows().to_vec() {
            self.view.toggled_rows.remove(&finished);
        }
        let row = Row::default();
        let id = row.id;
        self.edit_rows("Add row", |list, _| list.insert(slot, vec![row]));
        self.view.cue = Some((id, Cue::OpenTypeMenu));
    }

    pub fn copied_rows(&self) -> Option<String> {
        let clipping = self.project().copy_rows(
            self.view.active_list()?,
            self.view.selected_rows(),
            &self.catalog(),
        );
        clipping.map(|clipping| clipping.to_ron())
    }

    pub fn paste(&mut self, text: &str) {
        let Some(list) = self.view.active_list().map(str::to_owned) else { return };
        let clipping = match Clipping::from_ron(text) {
            Ok(clipping) => clipping,
            Err(error) => {
                return self
                    .tell(Status::Error, format!("the clipboard does not hold rows: {error}"));
            }
        };
        let slot = self.insertion_slot();
        if let Some(rows) =
            self.edit("Paste rows", |project, _| project.paste_rows(&list, slot, clipping))
        {
            self.show_rows(rows);
        }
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

fn scene_or_new<'a>(
    project: &'a mut Project,
    open: Option<&str>,
) -> Result<&'a mut Scene, EditError> {
    let name = open.map_or_else(|| project.scenes.add("Scene", Arc::default()), str::to_owned);
    project.scene_mut(&name)
}

fn new_components(names: &[String], catalog: &Catalog) -> Named<MockComponent> {
    names
        .iter()
        .filter_map(|name| Some((name, MockComponent::new(catalog.components().get(name)?))))
        .collect()
}

fn unused_name(project: &Project, referent: &Referent, stem: &str, separator: &str) -> String {
    let taken = names_of(referent, project);
    let numbered = (2..).map(|number| format!("{stem}{separator}{number}"));
    std::iter::once(stem.to_owned())
        .chain(numbered)
        .find(|name| !taken.contains(name))
        .unwrap_or_default()
}

fn copy_within<T: Clone>(items: &mut Named<T>, name: &str) -> Result<String, EditError> {
    let copy = items.get(name).ok_or(EditError::Gone)?.clone();
    Ok(items.add(name, copy))
}

fn add_kind(project: &mut Project) -> Result<String, EditError> {
    let mut kind = Kind::default();
    (kind.menu, kind.test) = ("Custom/New kind".to_owned(), "true".to_owned());
    insert_kind(project, OWN_PACK, &format!("{OWN_PACK}/new_kind"), kind)
}

fn duplicate_kind(project: &mut Project, id: &str) -> Result<String, EditError> {
    let ((entry, _), kind) =
        project.home_of_kind(id).zip(project.own_kind(id).cloned()).ok_or(EditError::Gone)?;
    insert_kind(project, &entry, id, kind)
}

fn insert_kind(
    project: &mut Project,
    entry: &str,
    wanted_id: &str,
    kind: Kind,
) -> Result<String, EditError> {
    let id = unused_name(project, &Referent::Kind, wanted_id, "_");
    let (_, name) = id.split_once('/').ok_or(EditError::Gone)?;
    project.pack_mut(entry)?.conditions.insert(name.to_owned(), kind);
    Ok(id)
}

fn add_component(project: &mut Project) -> Result<String, EditError> {
    let name = unused_name(project, &Referent::Component, "NewComponent", "");
    let mut component = Component::default();
    component.properties.insert("value".to_owned(), Field::of_type(Type::Float));
    project.pack_mut(OWN_PACK)?.components.insert(name.clone(), component);
    Ok(name)
}
