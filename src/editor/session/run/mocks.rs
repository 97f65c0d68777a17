//! Changing mocks and variables.
//!
//! While playing, values go to the run alone. What a scene is made of goes to the document too.

use std::sync::Arc;

use gatewright_catalog::Literal;
use gatewright_model::scenario::EventKind;
use gatewright_model::{Asset, EditError, MockObject, Referent, Renames, Scene, Sort, Variable};
use gatewright_runtime::LoadError;
use gatewright_runtime::export::{Method, Part, Site};
use gatewright_sim::Play;

use super::RunControl;
use super::loader::Loaded;
use crate::editor::widgets::Status;

impl RunControl<'_> {
    /// Changes the run between two ticks, if there is one.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Play) -> T) -> Option<T> {
        if self.playback.game_run().is_some() {
            self.refuse_change_of_game();
        }
        self.follow_edits();
        self.playback.change(change)
    }

    /// Sends a signal, with its receiver and its sender, into the run or the running game.
    pub fn send_signal(
        &mut self,
        name: &str,
        [to, from]: [Option<&str>; 2],
        payload: Option<&Literal>,
    ) {
        match self.playback.game_run() {
            Some(_) => {
                _ = self.command_game(|play| Some(play.command_to_send(name, [to, from], payload)))
            }
            None => _ = self.change(|play| play.send(name, to, from, payload)),
        }
    }

    /// Changes values of the open scene's mocks.
    pub fn edit_mocks(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Scene) -> Result<(), EditError>,
    ) {
        if self.playback.game_run().is_some() {
            return self.refuse_change_of_game();
        }
        self.follow_edits();
        let Some((name, mut scene)) = self.doc.scene().cloned().zip(self.run().scene()) else {
            return;
        };
        if self.playback.play().is_none() {
            self.doc.edit(label, |project, _| change(project.scene_mut(&name)?));
        } else if let Err(error) = change(Arc::make_mut(&mut scene)) {
            self.doc.tell(Status::Error, format!("{label}: {error}"));
        } else {
            self.change(|play| play.set_scene(scene));
        }
    }

    pub fn set_variable(&mut self, name: &str, value: &Literal) {
        let is_shared = !self.doc.project().is_object_variable(name);
        if is_shared && self.playback.game_run().is_some() {
            self.set_in_game(None, name, value);
        } else if !is_shared || self.change(|play| play.set_variable(name, value)).is_none() {
            self.doc.set(
                &format!("Set {name}"),
                |it| it.variable_mut(name).ok_or(EditError::Gone),
                |it| *it = Variable::holding(it.value_type.clone(), value),
            );
        }
    }

    /// Changes an object's value of an object variable in the run, or else its first value.
    pub fn set_variable_for(&mut self, object: &str, name: &str, value: &Literal) {
        if self.playback.game_run().is_some() {
            self.set_in_game(Some(object), name, value);
        } else if self.change(|play| play.set_variable_for(object, name, value)).is_none() {
            self.edit_mocks(&format!("Set {name}"), |scene| {
                let mock = scene.objects.get_mut(object).ok_or(EditError::Gone)?;
                mock.variables.insert(name.to_owned(), value.clone());
                Ok(())
            });
        }
    }

    /// Sends the watched object's machine to a state.
    pub fn go_to(&mut self, machine: &Asset, path: &str) {
        let Some(object) = self.run().watched(machine) else { return };
        let site = Site::new(path, Part::OnEnter);
        let outer = self.run().watch(machine).and_then(|watch| watch.in_run(&site));
        let (machine, site) = outer.unwrap_or((machine.clone(), site));
        let events = self.change(|play| play.go_to(&object, machine.name(), &site.state));
        events.iter().flatten().for_each(|event| self.console.trace(event));
    }

    /// Calls a method of the watched object's watcher or checklist.
    pub fn call(
        &mut self,
        asset: &Asset,
        method: Method,
        index: usize,
        target: Option<&str>,
        payload: Option<&Literal>,
    ) {
        let Some(object) = self.run().watched(asset) else { return };
        let events = self.change(|play| play.call(&object, asset, method, index, target, payload));
        for event in events.iter().flatten() {
            self.console.trace(event);
            if event.event == EventKind::Else {
                let text = format!("{object}: {} fails", event.name);
                self.console.note_at(event.tick, Status::Info, &text);
            }
        }
    }

    fn lacks_edits(&self) -> bool {
        let run = self.playback.run.as_ref().filter(|it| it.game.is_none());
        run.is_some_and(|it| !Arc::ptr_eq(&it.project, &self.doc.project()))
    }

    /// Hands the run the edits of the document that it does not have yet.
    pub(super) fn follow_edits(&mut self) {
        if self.lacks_edits() {
            let loaded = self.playback.loader.now(self.doc);
            self.hand_over(&loaded);
        }
    }

    /// [`Self::follow_edits`], unless loading them would take long. Returns whether the run has them all.
    pub(in crate::editor::session) fn follow_edits_if_quick(&mut self) -> bool {
        if !self.lacks_edits() && self.playback.orders.is_empty() {
            // An edit that is being loaded may have been undone.
            self.playback.loader.call_off();
        } else if self.lacks_edits()
            && let Some(loaded) = self.playback.loader.if_quick(self.doc)
        {
            self.hand_over(&loaded);
        }
        !self.lacks_edits()
    }

    /// Hands the run the edits that the background has loaded, and returns whether there were any.
    pub(super) fn follow_finished_load(&mut self) -> bool {
        let finished = self.playback.loader.take_finished(self.doc);
        finished.filter(|_| self.lacks_edits()).inspect(|loaded| self.hand_over(loaded)).is_some()
    }

    fn hand_over(&mut self, loaded: &Loaded) {
        let (Some(run), after) = (&mut self.playback.run, &loaded.project) else { return };
        let before = std::mem::replace(&mut run.project, after.clone());
        let was = run.scene.as_ref().and_then(|name| before.scenes.get(name));
        if let Some(name) = run.scene.take_if(|name| !after.scenes.contains_key(name)) {
            let renames = Renames::between(&before, after);
            run.scene = renames.name(&Referent::Scene, &name).map(str::to_owned);
        }
        let scene = run.scene.clone();
        let carried = self.playback.change(|play| carry_over(play, loaded, was, scene.as_ref()));
        if let Some(Err(error)) = carried {
            self.doc.tell(Status::Error, format!("the run goes on with the old logic: {error}"));
        }
    }
}

/// Gives a run the loaded logic, and the changes that lead from `was` to the named scene.
pub(super) fn carry_over(
    play: &mut Play,
    loaded: &Loaded,
    was: Option<&Arc<Scene>>,
    scene: Option<&String>,
) -> Result<(), LoadError> {
    let swapped = loaded.playable.as_ref().map(|it| play.take_over(it)).map_err(Clone::clone);
    let is = scene.and_then(|name| loaded.project.scenes.get(name));
    if let Some((was, is)) = was.zip(is).filter(|(was, is)| was != is) {
        play.set_scene(Arc::new(restructured(play.scene(), was, is)));
    }
    swapped
}

/// The run's scene, with the objects, parents, assets and components that an edit added or removed.
fn restructured(running: &Scene, was: &Scene, is: &Scene) -> Scene {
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
    (live.variables, live.arguments) = (new.variables.clone(), new.arguments.clone());
    Sort::ALL.into_iter().for_each(|sort| live.running_mut(sort).clone_from(new.running(sort)));
    live.components
        .retain(|name, _| new.components.contains_key(name) || !old.components.contains_key(name));
    for (name, component) in new.components.iter() {
        live.components.entry(name.clone()).or_insert_with(|| component.clone());
    }
}
