//! Adding, duplicating and deleting what the project tree shows.

use std::sync::Arc;

use egui::Context;
use gatewright_catalog::pack::{Component, Function, Owner};
use gatewright_catalog::{Field, RowSort, Type, sentence_case};
use gatewright_model::damage::{Damageable, Root};
use gatewright_model::machine::Machine;
use gatewright_model::scenario::Scenario;
use gatewright_model::sequence::Sequence;
use gatewright_model::watcher::{Checklist, Entry, Settings, Watcher};
use gatewright_model::{
    Asset, Document, EditError, MockComponent, MockObject, OWN_PACK, Project, Referent, Row, SORTS,
    Scene, Sort, Subject, Variable,
};

use crate::editor::modals::Modal;
use crate::editor::requests::request;
use crate::editor::session::{
    Doc, Renamed, RunControl, Session, TabKind, part_referent, scene_or_new,
};

/// Zones and reactions act on creatures, so they bring this pack.
const CREATURES_PACK: &str = "creatures";

/// Adds something with a stand-in name, and starts renaming it.
pub fn create(session: &mut Session, referent: Referent) {
    let scene = session.doc.scene().cloned();
    let label = format!("Add {}", Subject::new(referent.clone(), "").noun());
    if let Some(name) = session.doc.edit(&label, |project, _| add(project, &referent, scene)) {
        session.open(Subject::new(referent, name));
        session.view.start_renaming();
    }
}

/// Adds a folder inside another, or at the top for an empty path, and starts renaming it.
pub fn create_folder(session: &mut Session, parent: &str) {
    if let Some(path) = session.doc.edit("Add folder", |project, _| Ok(project.add_folder(parent)))
    {
        session.view.rename_in_tree(Renamed::Folder(path));
    }
}

pub fn create_action_kind(session: &mut Session) {
    if let Some(id) = session.doc.edit("Add kind", |project, _| project.add_kind(RowSort::Action)) {
        session.open(Subject::new(Referent::Kind, id));
        session.view.start_renaming();
    }
}

pub fn duplicate(session: &mut Session, subject: &Subject) {
    let (scene, name) = (session.doc.scene().cloned().unwrap_or_default(), subject.name.as_str());
    let copy =
        session.doc.edit(&format!("Duplicate {}", subject.noun()), |project, catalog| {
            match (subject.asset(), &subject.referent) {
                (Some(asset), _) => project.duplicate_asset(&asset),
                (_, Referent::Object) => project.scene_mut(&scene)?.duplicate_object(name, catalog),
                (_, Referent::Kind) => project.duplicate_kind(name),
                (_, Referent::Signal) => Ok(project.add_signal(name, project.signal(name))),
                (None, _) => {
                    Err(EditError::Refused(format!("a {} cannot be duplicated", subject.noun())))
                }
            }
        });
    if let Some(name) = copy {
        session.open(Subject::new(subject.referent.clone(), name));
    }
}

/// Takes a step through the history, and opens an asset that this brings back.
pub fn undo_or_redo(session: &mut Session, step: fn(&mut Document)) {
    let before = session.doc.project();
    session.doc.change(step);
    session.catch_up();
    let (after, others) =
        (session.doc.project(), [Referent::List, Referent::Reaction, Referent::Scenario]);
    for referent in SORTS.map(Referent::Runnable).into_iter().chain(others) {
        let (was, is) = (before.declared(&referent), after.declared(&referent));
        let mut added = is.iter().enumerate().filter(|(index, name)| was.get(*index) != Some(name));
        if let Some((_, name)) = added.next().filter(|_| is.len() > was.len()) {
            session.view.activate(Subject::new(referent, name.as_ref()));
        }
    }
}

/// Deletes something, after a question if it has usages or contents.
pub fn ask_to_delete(ctx: &Context, control: &mut RunControl, subject: Subject) {
    let project = control.doc.project();
    let has_it = |scene: &&Arc<Scene>| scene.objects.contains_key(&subject.name);
    let stays_elsewhere =
        subject.referent == Referent::Object && project.scenes.values().filter(has_it).count() > 1;
    let usages = project.usages(&subject, &control.doc.catalog());
    let has_contents = match subject.referent {
        Referent::List => project.lists.get(&subject.name).is_some_and(|it| !it.rows.is_empty()),
        Referent::Scene => {
            project.scenes.get(&subject.name).is_some_and(|it| !it.objects.is_empty())
        }
        ref other => TabKind::of(other).is_some(),
    };
    if (usages.is_empty() && !has_contents) || stays_elsewhere {
        delete(control, &subject);
    } else {
        request(ctx, Modal::Delete { subject, usages });
    }
}

/// Deletes something at once. An object goes from the open scene only.
pub fn delete(control: &mut RunControl, subject: &Subject) {
    if subject.referent == Referent::Object && control.run().is_spawned(&subject.name) {
        return control.edit_mocks("Delete object", |scene| {
            scene.remove_object(&subject.name);
            Ok(())
        });
    }
    let scene = control.doc.scene().cloned().filter(|_| subject.referent == Referent::Object);
    control.doc.edit(&format!("Delete {}", subject.noun()), |project, _| match scene {
        Some(scene) => project.scene_mut(&scene).map(|scene| scene.remove_object(&subject.name)),
        None => project.delete(subject),
    });
}

/// Gives an object of the open scene an asset to run, and the component that this needs.
pub fn give(doc: &mut Doc, object: &str, asset: &Asset) {
    use Sort::*;
    let Some((scene, sort)) = doc.scene().cloned().zip(asset.sort()) else { return };
    doc.edit(&format!("Add {}", asset.noun()), |project, catalog| {
        let is_root = project.damageables.get(asset.name()).is_some_and(|it| it.root == Root::None);
        let mock = project.object_mut(&scene, object)?;
        let needed = match sort {
            Zone => Some("Area"),
            // A part finds its Stats on its parents.
            Damageable => (is_root && mock.parent.is_empty()).then_some("Stats"),
            Watcher | Checklist | Machine | Sequence => None,
        };
        if let Some((name, declared)) = needed.and_then(|it| catalog.components().get_key_value(it))
        {
            mock.components.entry(name.clone()).or_insert_with(|| MockComponent::new(declared));
        }
        mock.start_running(sort, asset.name().to_owned());
        Ok(())
    });
}

/// Returns the name of what it has added. A new asset has one part to start from.
fn add(project: &mut Project, sort: &Referent, scene: Option<String>) -> Result<String, EditError> {
    let every_tick = Settings { on_enable: true, repeat: Some(0.0.into()), ..Settings::default() };
    if let Referent::Runnable(Sort::Zone) | Referent::Reaction = sort {
        project.use_builtin_pack(CREATURES_PACK);
    }
    Ok(match sort {
        Referent::List => project.lists.add("New list", Arc::default()),
        Referent::Variable => {
            project.add_variable("New variable", Variable::blank(Type::Float), false)
        }
        Referent::Signal => project.add_signal("New signal", Default::default()),
        Referent::Runnable(Sort::Machine) => {
            let mut machine = Machine::default();
            machine.add_state("", "Idle", None)?;
            project.machines.add("New machine", Arc::new(machine))
        }
        Referent::Runnable(Sort::Sequence) => {
            let mut sequence = Sequence::default();
            sequence.add_trigger("Trigger", None);
            project.sequences.add("New sequence", Arc::new(sequence))
        }
        Referent::Runnable(Sort::Watcher) => {
            let watcher = Watcher { settings: every_tick, ..Watcher::default() };
            project.watchers.add("New watcher", Arc::new(watcher))
        }
        Referent::Runnable(Sort::Checklist) => {
            let mut checklist = Checklist { settings: every_tick, ..Checklist::default() };
            checklist.entries.add("Entry", Entry::default());
            project.checklists.add("New checklist", Arc::new(checklist))
        }
        Referent::Runnable(Sort::Zone) => project.zones.add("New zone", Arc::default()),
        Referent::Runnable(Sort::Damageable) => {
            let mut damageable = Damageable::default();
            if project.packs.iter().any(|it| it == CREATURES_PACK) {
                let flinch = Row::action("play_mode", [("mode", "Damage".into())]);
                damageable.default.damage_reaction.rows.push(flinch);
            }
            project.damageables.add("New damageable", Arc::new(damageable))
        }
        Referent::Reaction => project.reactions.add("New reaction", Arc::default()),
        Referent::Template => project.templates.add("New template", MockObject::default()),
        Referent::Scenario => add_scenario(project, scene),
        Referent::Scene => project.scenes.add("Scene", Arc::default()),
        Referent::Object => {
            let name = unused_name(project, sort, "Object", " ");
            scene_or_new(project, scene.as_deref())?.add_object(&name)
        }
        Referent::Kind => project.add_kind(RowSort::Condition)?,
        Referent::Component => add_component(project)?,
        Referent::Function => add_function(project)?,
        Referent::Owner => add_owner(project)?,
        Referent::NameSet | part_referent!() => return Err(EditError::Gone),
    })
}

fn unused_name(project: &Project, referent: &Referent, stem: &str, separator: &str) -> String {
    let taken: std::collections::HashSet<_> = project.declared(referent).into_iter().collect();
    let numbered = (2..).map(|number| format!("{stem}{separator}{number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

fn add_scenario(project: &mut Project, scene: Option<String>) -> String {
    let scene = scene.unwrap_or_default();
    let scenario = Scenario { scene, ticks_per_second: 10, ticks: 50, ..Scenario::default() };
    project.scenarios.add("New scenario", Arc::new(scenario))
}

fn add_component(project: &mut Project) -> Result<String, EditError> {
    let name = unused_name(project, &Referent::Component, "NewComponent", "");
    let mut component = Component::default();
    component.properties.insert("value".to_owned(), Field::of_type(Type::Float));
    project.pack_mut(OWN_PACK)?.components.insert(name.clone(), component);
    Ok(name)
}

fn add_function(project: &mut Project) -> Result<String, EditError> {
    let name = unused_name(project, &Referent::Function, "new_function", "_");
    let mut function = Function::default();
    function.parameters.insert("value".to_owned(), Type::Float);
    function.body = "value".to_owned();
    project.pack_mut(OWN_PACK)?.functions.insert(name.clone(), function);
    Ok(name)
}

fn add_owner(project: &mut Project) -> Result<String, EditError> {
    let id = unused_name(project, &Referent::Owner, &format!("{OWN_PACK}/new_owner"), "_");
    let (_, name) = id.split_once('/').ok_or(EditError::Gone)?;
    let owner = Owner {
        menu: format!("Custom/{}", sentence_case(name)),
        target: "the object that it is given".to_owned(),
        mock: "Target".to_owned(),
        ..Owner::default()
    };
    project.pack_mut(OWN_PACK)?.owners.insert(name.to_owned(), owner);
    Ok(id)
}
