//! The mocks and variables as panels show them: the run's while there is one, else the document's.
//!
//! While playing, values go to the run alone. What a scene is made of goes to both.

use std::sync::Arc;

use gatewright_catalog::Literal;
use gatewright_model::{
    EditError, MockObject, Project, Referent, Runnable, Scene, Subject, Variable,
};

use super::Session;
use super::view::successor;
use crate::editor::widgets::Status;

impl Session {
    pub fn shown_scene(&self) -> Option<Arc<Scene>> {
        let stored = self.document.project().scenes.get(self.view.scene.as_ref()?)?;
        Some(self.playback.play().map_or(stored, |play| play.scene()).clone())
    }

    /// Whether an object exists in the run alone.
    pub fn is_spawned(&self, object: &str) -> bool {
        let stored =
            self.view.scene.as_ref().and_then(|name| self.document.project().scenes.get(name));
        self.playback.play().is_some()
            && !stored.is_some_and(|scene| scene.objects.contains_key(object))
    }

    /// Changes values of the open scene's mocks.
    pub fn edit_mocks(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Scene) -> Result<(), EditError>,
    ) {
        let Some((name, mut scene)) = self.view.scene.clone().zip(self.shown_scene()) else {
            return;
        };
        if self.playback.play().is_none() {
            self.edit(label, |project, _| change(project.scene_mut(&name)?));
        } else if let Err(error) = change(Arc::make_mut(&mut scene)) {
            self.tell(Status::Error, format!("{label}: {error}"));
        } else {
            self.playback.change(|play| play.set_scene(scene));
        }
    }

    pub fn shown_variable(&self, name: &str) -> Option<Variable> {
        let mut variable = self.document.project().variables.get(name)?.clone();
        if let Some(value) = self.playback.play().and_then(|play| play.variable(name)) {
            variable.value = value;
        }
        Some(variable)
    }

    pub fn set_variable(&mut self, name: &str, value: &Literal) {
        if self.playback.change(|play| play.set_variable(name, value)).is_none() {
            self.set(
                &format!("Set {name}"),
                |it| it.variables.get_mut(name).ok_or(EditError::Gone),
                |it| *it = Variable::holding(it.value_type.clone(), value),
            );
        }
    }

    /// Hands an edit of the document on to the run.
    pub(super) fn update_run(&mut self, before: &Project) {
        let (after, catalog) = (self.project(), self.catalog());
        let Some(run) = &mut self.playback.run else { return };
        let was = run.scene.as_ref().and_then(|name| before.scenes.get(name)).cloned();
        let name = run
            .scene
            .take()
            .and_then(|name| successor(&Subject::new(Referent::Scene, name), before, &after));
        run.scene = name.map(|it| it.name);
        let is = run.scene.as_ref().and_then(|name| after.scenes.get(name)).cloned();
        let export = self.compiled.play_export();
        let swapped = self.playback.change(|play| {
            let swapped = play.swap(&export, &after, &catalog);
            if let Some((was, is)) = was.zip(is).filter(|(was, is)| was != is) {
                play.set_scene(Arc::new(restructured(play.scene(), &was, &is)));
            }
            swapped
        });
        if let Some(Err(error)) = swapped {
            self.tell(Status::Error, format!("the run goes on with the old logic: {error}"));
        }
    }
}

/// The run's scene, with the objects, parents, assets and components that an edit added or removed.
pub(super) fn restructured(running: &Scene, was: &Scene, is: &Scene) -> Scene {
    let mut scene = running.clone();
    was.objects
        .keys()
        .filter(|name| !is.objects.contains_key(*name))
        .for_each(|name| scene.remove_object(name));
    for (name, new) in is.objects.iter() {
        match (was.objects.get(name), scene.objects.get_mut(name)) {
            (Some(old), Some(live)) => restructure(live, old, new),
            (None, None) => drop(scene.objects.insert(name.clone(), new.clone())),
            // It was renamed, which the run has followed, or the run has removed it.
            _ => {}
        }
    }
    scene
}

fn restructure(live: &mut MockObject, old: &MockObject, new: &MockObject) {
    (live.parent, live.target) = (new.parent.clone(), new.target.clone());
    Runnable::ALL.into_iter().for_each(|sort| live.running_mut(sort).clone_from(new.running(sort)));
    live.components
        .retain(|name, _| new.components.contains_key(name) || !old.components.contains_key(name));
    for (name, component) in new.components.iter() {
        live.components.entry(name.clone()).or_insert_with(|| component.clone());
    }
}
