//! Looking into one object's machine, in the run or, while nothing plays, at rest.

use std::sync::Arc;

use gatewright_model::{ListRef, Project, Referent, Revision, Subject};
use gatewright_runtime::trace::Trace;
use gatewright_sim::{Play, Preview};

use super::Session;
use super::view::successor;

#[derive(Default)]
pub struct Watching {
    /// The object that was last chosen. It is watched in the machines that it runs.
    pub chosen: Option<String>,
    resting: Option<(Resting, Option<Arc<Play>>)>,
}

/// Everything that a machine at rest depends on.
#[derive(PartialEq)]
struct Resting {
    revision: Revision,
    scene: Option<String>,
    machine: String,
    object: Option<String>,
}

/// A list of a machine, as the watched object sees it.
pub struct Look {
    pub preview: Preview,
    pub trace: Trace,
    pub owner: Option<String>,
}

impl Watching {
    pub(super) fn follow(&mut self, before: &Project, after: &Project) {
        if let Some(name) = &mut self.chosen
            && let Some(renamed) = successor(&Subject::new(Referent::Object, &*name), before, after)
        {
            *name = renamed.name;
        }
    }
}

impl Session {
    /// The objects of the open scene that have the machine.
    pub fn runners(&self, machine: &str) -> Vec<String> {
        let scene = self.shown_scene();
        let objects = scene.iter().flat_map(|scene| scene.objects.iter());
        objects
            .filter(|(_, it)| it.machines.iter().any(|it| it == machine))
            .map(|(name, _)| name.clone())
            .collect()
    }

    pub fn watched(&self, machine: &str) -> Option<String> {
        let runners = self.runners(machine);
        self.watching
            .chosen
            .clone()
            .filter(|it| runners.contains(it))
            .or(runners.into_iter().next())
    }

    /// The innermost state of each of an object's machines, while playing.
    pub fn active_states(&self, object: &str) -> String {
        let Some(play) = self.playback.play() else { return String::new() };
        let machines = play.scene().objects.get(object).into_iter().flat_map(|mock| &mock.machines);
        let states =
            machines.filter_map(|machine| Some(play.watch(object, machine)?.active().pop()?.0));
        states.collect::<Vec<_>>().join(", ")
    }

    pub fn look(&mut self, list: &ListRef) -> Option<Look> {
        let site = self.project().list_with_place(list)?.0.inner?.site()?;
        let machine = list.asset().name().to_owned();
        let owner = self.watched(&machine);
        let object = owner.as_deref().unwrap_or_default();
        let running =
            self.playback.play().filter(|play| play.watch(object, &machine).is_some()).cloned();
        let play = running.or_else(|| self.at_rest(&machine, owner.clone()))?;
        let trace = play.watch(object, &machine)?.trace(&site)?;
        Some(Look { preview: play.preview(), trace, owner })
    }

    fn at_rest(&mut self, machine: &str, object: Option<String>) -> Option<Arc<Play>> {
        let (revision, scene) = (self.document.revision(), self.view.scene.clone());
        let wanted = Resting { revision, scene, machine: machine.to_owned(), object };
        if self.watching.resting.as_ref().is_none_or(|(known, _)| *known != wanted) {
            let (export, scene) = (self.compiled.machine_export(machine), wanted.scene.as_deref());
            let play = Play::at_rest(
                &export,
                &self.project(),
                &self.catalog(),
                scene,
                machine,
                wanted.object.as_deref(),
            );
            self.watching.resting = Some((wanted, play.ok().map(Arc::new)));
        }
        self.watching.resting.as_ref()?.1.clone()
    }
}
