//! What the objects of a scenario run, and so what their events can name.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use gatewright_catalog::NameIndex;

use crate::machine::split_path;
use crate::scenario::{EventKind, Scenario};
use crate::{Asset, Memo, MockObject, Project, Referent, SORTS, Sort, Subject};

impl Scenario {
    /// The name of the scene that it plays in, which may be unknown.
    pub fn scene_name<'a>(&'a self, project: &'a Project) -> Option<&'a str> {
        let named = Some(&self.scene).filter(|name| !name.is_empty());
        named.or_else(|| project.scenes.keys().next()).map(String::as_str)
    }

    /// A mock of its scene, or else the template that a copy of this name is spawned from.
    pub fn mock<'a>(&self, name: &str, project: &'a Project) -> Option<&'a MockObject> {
        let scene = self.scene_name(project).and_then(|scene| project.scenes.get(scene));
        let own = scene.and_then(|scene| scene.objects.get(name));
        own.or_else(|| project.templates.get(project.template_of(name)?))
    }

    /// The names of the machines that the object runs, or of all for no object.
    pub fn machines_of<'a>(&self, object: &str, project: &'a Project) -> Vec<&'a String> {
        self.running(Sort::Machine, object, project)
    }

    /// The names of the assets of one sort that the object runs, or of all for no object.
    pub fn running<'a>(&self, sort: Sort, object: &str, project: &'a Project) -> Vec<&'a String> {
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
        let wholes =
            |sort: Sort| names(sort).map(move |it| Subject::new(Referent::Runnable(sort), it));
        let parts = |sort: Sort| {
            names(sort).flat_map(move |it| project.parts_of(&Asset::runnable(sort, it)))
        };
        Some(match kind {
            EventKind::Enabled | EventKind::Disabled => {
                SORTS.into_iter().filter(tells_when_enabled).flat_map(wholes).collect()
            }
            EventKind::Succeeded | EventKind::SequenceFailed => wholes(Sort::Sequence).collect(),
            EventKind::ProfileEnter | EventKind::ProfileExit => parts(Sort::Damageable).collect(),
            EventKind::Satisfied | EventKind::Complete => parts(Sort::Sequence).collect(),
            EventKind::Then | EventKind::Else => {
                wholes(Sort::Watcher).chain(parts(Sort::Checklist)).collect()
            }
            _ => return None,
        })
    }
}

/// What the steps of one project's scenarios can name, gathered once for all steps.
#[derive(Debug, Default)]
pub struct EventNames {
    subjects: Memo<(Runner, EventKind), EventSubjects>,
    /// The machines that have a state at each path.
    machines: OnceLock<HashMap<String, Vec<String>>>,
    /// By the machines, or none for all of them.
    states: Memo<Option<Vec<String>>, StatePaths>,
}

/// The name of a scene and of an object in it, or none for any object.
type Runner = Option<(String, String)>;

impl EventNames {
    /// [`Scenario::event_subjects`], indexed.
    pub fn subjects(
        &self,
        scenario: &Scenario,
        object: &str,
        kind: EventKind,
        project: &Project,
    ) -> Arc<EventSubjects> {
        let runner = (!object.is_empty()).then(|| (scenario.scene.clone(), object.to_owned()));
        self.subjects.get((runner, kind), || {
            EventSubjects::new(scenario.event_subjects(object, kind, project).unwrap_or_default())
        })
    }

    /// The names of the project's machines that have a state at the path.
    pub(crate) fn machines_with(&self, path: &str, project: &Project) -> &[String] {
        let by_path = self.machines.get_or_init(|| {
            let mut by_path = HashMap::<_, Vec<_>>::new();
            for name in project.machines.keys() {
                for (path, _) in project.states_in_run(name) {
                    by_path.entry(path).or_default().push(name.clone());
                }
            }
            by_path
        });
        by_path.get(path).map_or(&[], Vec::as_slice)
    }

    /// The states of the machines that the object runs, or of all for no object.
    pub fn states_of_object(
        &self,
        scenario: &Scenario,
        object: &str,
        project: &Project,
    ) -> Arc<StatePaths> {
        let machines = || scenario.machines_of(object, project);
        let key = (!object.is_empty()).then(|| machines().into_iter().cloned().collect());
        self.states.get(key, || StatePaths::of(&machines(), project))
    }
}

/// All that one kind of event can name.
#[derive(Debug)]
pub struct EventSubjects {
    pub names: NameIndex,
    /// What bears each name, or none if several things do.
    bearers: HashMap<String, Option<Referent>>,
}

impl EventSubjects {
    fn new(subjects: Vec<Subject>) -> Self {
        let (names, mut bearers) =
            (NameIndex::new(subjects.iter().map(|it| &it.name)), HashMap::new());
        for Subject { referent, name } in subjects {
            let bearer = bearers.entry(name).or_insert_with(|| Some(referent.clone()));
            bearer.take_if(|earlier| *earlier != referent);
        }
        Self { names, bearers }
    }

    pub(crate) fn only_bearer(&self, name: &str) -> Option<Referent> {
        self.bearers.get(name)?.clone()
    }
}

/// The paths of the states of some machines.
#[derive(Debug)]
pub struct StatePaths {
    pub all: NameIndex,
    by_name: HashMap<String, Vec<String>>,
}

impl StatePaths {
    pub fn new(paths: impl Iterator<Item = String>) -> Self {
        let (paths, mut by_name) = (Vec::from_iter(paths), HashMap::<_, Vec<_>>::new());
        for path in &paths {
            by_name.entry(split_path(path).1.to_owned()).or_default().push(path.clone());
        }
        Self { all: NameIndex::new(paths), by_name }
    }

    pub fn of(machines: &[&String], project: &Project) -> Self {
        Self::new(machines.iter().flat_map(|it| project.states_in_run(it)).map(|(path, _)| path))
    }

    /// Those that end in the same name as this path.
    pub fn namesakes(&self, path: &str) -> &[String] {
        self.by_name.get(split_path(path).1).map_or(&[], Vec::as_slice)
    }
}

fn tells_when_enabled(sort: &Sort) -> bool {
    match sort {
        Sort::Sequence | Sort::Zone | Sort::Damageable => true,
        Sort::Machine | Sort::Watcher | Sort::Checklist => false,
    }
}

impl Project {
    /// The states, triggers, entries or profiles of an asset.
    pub fn parts_of(&self, asset: &Asset) -> Vec<Subject> {
        let Some(referent) = asset.parts_referent() else { return Vec::new() };
        // The top level of a machine has no name.
        let names = self.declared(&referent).into_iter().filter(|name| !name.is_empty());
        names.map(|name| Subject::new(referent.clone(), name)).collect()
    }
}
