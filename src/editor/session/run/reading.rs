//! The mocks, variables and assets as panels show them: the run's if there is one, else the document's.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_compiler::Problem;
use gatewright_model::damage::DEFAULT_PROFILE;
use gatewright_model::machine::split_path;
use gatewright_model::{
    Asset, List, ListRef, MockObject, Referent, Renames, Revision, Scene, Sort, Variable,
};
use gatewright_runtime::export::Site;
use gatewright_runtime::trace::Trace;
use gatewright_sim::{Play, Preview, Settled, Setup, Watch, needed_unrecorded};
use indexmap::IndexSet;

use super::Playback;
use crate::editor::session::document::Doc;
use crate::editor::session::view::Use;
use crate::editor::widgets::{capitalised, counted};

/// The rate of a run that is not a scenario's.
const TICKS_PER_SECOND: u32 = 60;

#[derive(Clone, Copy)]
pub struct RunView<'a> {
    pub doc: &'a Doc,
    pub playback: &'a Playback,
}

/// Differs whenever a [`RunView`] may show something else, so it is a key for caches.
#[derive(Clone, PartialEq)]
pub struct Moment {
    revision: Revision,
    run_changes: u64,
    scene: Option<String>,
    watched: Vec<String>,
    watched_use: Option<Use>,
    seed: u64,
}

impl<'a> RunView<'a> {
    pub fn new(doc: &'a Doc, playback: &'a Playback) -> Self {
        Self { doc, playback }
    }

    pub fn moment(self) -> Moment {
        Moment {
            revision: self.doc.revision(),
            run_changes: self.playback.changes,
            scene: self.doc.scene().cloned(),
            watched: self.playback.watched.clone(),
            watched_use: self.playback.watched_use.clone(),
            seed: self.playback.seed,
        }
    }

    /// The setup of a run that is not a scenario's.
    pub fn free_setup(self) -> Setup {
        let (scene, seed) = (self.doc.scene().cloned(), self.playback.seed);
        Setup { scene, seed, ticks_per_second: TICKS_PER_SECOND }
    }

    fn stored_scene(self) -> Option<&'a Arc<Scene>> {
        self.doc.history().project().scenes.get(self.doc.scene()?)
    }

    pub fn scene(self) -> Option<Arc<Scene>> {
        if let Some(play) = self.playback.play().filter(|it| it.game_program().is_some()) {
            return Some(play.scene().clone());
        }
        let stored = self.stored_scene()?;
        Some(self.playback.play().map_or(stored, |play| play.scene()).clone())
    }

    /// Returns whether an object exists in the run alone.
    pub fn is_spawned(self, object: &str) -> bool {
        let is_stored = self.stored_scene().is_some_and(|scene| scene.objects.contains_key(object));
        self.playback.game_run().is_some() || (self.playback.play().is_some() && !is_stored)
    }

    pub fn variable(self, name: &str) -> Option<Variable> {
        let mut variable = self.doc.project().variable(name)?.clone();
        if let Some(value) = self.playback.play().and_then(|play| play.variable(name)) {
            variable.value = value;
        }
        Some(variable)
    }

    /// An object's present value of an object variable, or else its first.
    pub fn variable_of(self, object: &str, mock: &MockObject, name: &str) -> Option<Variable> {
        let mut variable = self.variable(name)?;
        let present = self.playback.play().and_then(|play| play.variable_of(object, name));
        variable.value =
            present.or_else(|| mock.variables.get(name).cloned()).unwrap_or(variable.value);
        Some(variable)
    }

    /// Tells whether a mock runs the asset, or a machine that uses it.
    fn runner_test(self, asset: &Asset) -> impl FnMut(&MockObject) -> bool {
        let (compiled, mut users) = (self.doc.compiled(), HashMap::<String, bool>::new());
        move |mock| {
            let mut uses_it = |machine: &String| match users.get(machine) {
                Some(known) => *known,
                None => {
                    let used =
                        compiled.with_used_machines(&Asset::runnable(Sort::Machine, machine));
                    *users.entry(machine.clone()).or_insert(used.contains(asset))
                }
            };
            mock.runs(asset)
                || (asset.sort() == Some(Sort::Machine) && mock.machines.iter().any(&mut uses_it))
        }
    }

    /// The objects of the open scene that run or use the asset.
    pub fn runners(self, asset: &Asset) -> Vec<String> {
        let scene = self.scene();
        let objects = scene.iter().flat_map(|scene| scene.objects.iter());
        let mut runs_it = self.runner_test(asset);
        let runners = objects.filter(|(_, mock)| runs_it(mock));
        runners.map(|(name, _)| name.clone()).collect()
    }

    /// The object whose copy of the asset is shown.
    pub fn watched(self, asset: &Asset) -> Option<String> {
        let scene = self.scene()?;
        let objects = &scene.objects;
        let chosen = self.playback.watched.iter().filter_map(|name| objects.get_key_value(name));
        let user = self.chosen_use(asset).map(|it| Asset::runnable(Sort::Machine, &it.machine));
        let mut runs_it = self.runner_test(user.as_ref().unwrap_or(asset));
        chosen.chain(objects).find(|(_, mock)| runs_it(mock)).map(|(name, _)| name.clone())
    }

    fn chosen_use(self, asset: &Asset) -> Option<&'a Use> {
        let is_of_it = |it: &&Use| asset.sort() == Some(Sort::Machine) && it.used == asset.name();
        self.playback.watched_use.as_ref().filter(is_of_it)
    }

    /// An object's run of an asset. For a used machine it is the use that the graph shows.
    pub fn watch_in<'p>(self, play: &'p Play, object: &str, asset: &Asset) -> Option<Watch<'p>> {
        let through = |it: &Use| play.watch(object, &it.machine)?.through(&it.path, &it.used);
        self.chosen_use(asset).and_then(through).or_else(|| play.watch_asset(object, asset))
    }

    /// The asset as the watched object runs it, while playing.
    pub fn watch(self, asset: &Asset) -> Option<Watch<'a>> {
        self.watch_in(self.playback.play()?, &self.watched(asset)?, asset)
    }

    /// While playing, the innermost states of each of an object's machines, and its profile.
    pub fn active_states(self, object: &str) -> String {
        let Some(play) = self.playback.play() else { return String::new() };
        let machines = play.scene().objects.get(object).into_iter().flat_map(|mock| &mock.machines);
        let innermost = |machine: &String| {
            let paths = play.watch(object, machine).map(|it| it.innermost()).unwrap_or_default();
            // The whole paths of several regions would be too long for a label.
            let has_regions = paths.len() > 1;
            paths
                .into_iter()
                .map(move |it| if has_regions { split_path(&it).1.to_owned() } else { it })
        };
        let states = machines.flat_map(innermost);
        let profile =
            play.damageable_status(object).map(|it| it.profile).filter(|it| it != DEFAULT_PROFILE);
        Vec::from_iter(states.chain(profile).collect::<IndexSet<_>>()).join(", ")
    }

    /// A warning if a list's result depends on errors: in the logic, or in the mocks that were read.
    pub fn result_warning<'t>(
        self,
        list: &ListRef,
        preview: &Preview,
        traces: impl IntoIterator<Item = &'t Trace>,
    ) -> Option<String> {
        if self.playback.game_run().is_some() {
            let lack = traces.into_iter().find_map(|it| needed_unrecorded(&it.rows))?;
            let advice = "A game records all values only for the objects that are watched.";
            return Some(format!("This result is incomplete, as {lack}. {advice}"));
        }
        let (project, compiled) = (self.doc.project(), self.doc.compiled());
        let mut errors = compiled.errors_behind(list, &project, &self.doc.catalog());
        let scene = self.doc.scene().map(String::as_str);
        errors.extend(preview.mock_errors(traces, scene, &project, &compiled));
        incomplete_warning(&errors)
    }

    /// Traces a list of the watched object's asset at the tick on show, and warns as
    /// [`Self::result_warning`] does.
    pub fn running_warning(self, list: &ListRef) -> Option<String> {
        // Sound projects are the usual case, and need no trace.
        if self.playback.game_run().is_none() {
            self.doc.compiled().problems().iter().find(|problem| problem.is_error())?;
        }
        let trace = self.watch_as_played(&list.asset())?.trace(&self.site_as_played(list)?);
        self.result_warning(list, &self.playback.as_played()?.preview(), &trace)
    }

    fn renames_as_played(self) -> Option<&'a Renames> {
        Some(&self.playback.run.as_ref()?.earlier.as_ref()?.renames)
    }

    /// [`Self::watched`], by the name that it had at the tick on show.
    pub fn watched_as_played(self, asset: &Asset) -> Option<String> {
        let name = self.watched(asset)?;
        let earlier = self.renames_as_played().and_then(|it| it.name(&Referent::Object, &name));
        Some(earlier.unwrap_or(&name).to_owned())
    }

    pub fn asset_as_played(self, asset: &Asset) -> Asset {
        self.renames_as_played().and_then(|it| it.asset(asset)).unwrap_or_else(|| asset.clone())
    }

    pub fn list_as_played(self, list: &ListRef) -> ListRef {
        self.renames_as_played().and_then(|it| it.list(list)).unwrap_or_else(|| list.clone())
    }

    pub fn site_as_played(self, list: &ListRef) -> Option<Site> {
        let project = self.doc.history().project();
        let project = self.playback.earlier().map_or(project, |play| play.played_project());
        project.list_with_place(&self.list_as_played(list))?.0.inner?.site()
    }

    /// [`Self::watch`] under the rules of the tick on show.
    pub fn watch_as_played(self, asset: &Asset) -> Option<Watch<'a>> {
        let play = self.playback.as_played()?;
        self.watch_in(play, &self.watched_as_played(asset)?, &self.asset_as_played(asset))
    }

    /// Where a list is in the watched run. That of a used machine is in the machine that uses it.
    pub fn place_in_run(self, list: &ListRef) -> Option<(Asset, Site)> {
        let (asset, site) = (list.asset(), self.site_as_played(list)?);
        let outer = self.watch_as_played(&asset).and_then(|watch| watch.in_run(&site));
        Some(outer.unwrap_or_else(|| (self.asset_as_played(&asset), site)))
    }

    /// A list as it was at the tick on show, if that is not as it is now. Of a game's export only its
    /// traces are known, so the project's list stands in.
    pub fn edited_since(self, list: &ListRef) -> Option<&'a List> {
        if self.playback.game_run().is_some_and(|it| it.differences.contains(&list.asset())) {
            return self.doc.history().project().list(list);
        }
        let then = self.playback.earlier()?.played_project().list(self.list_as_played(list));
        then.filter(|_| then != self.doc.project().list(list))
    }

    /// What has become of the arrow or card that has this list, if its turn is over at the tick on show.
    pub fn settled(self, list: &ListRef) -> Option<Settled> {
        let (play, object) = (self.playback.as_played()?, self.watched_as_played(&list.asset())?);
        let (asset, site) = self.place_in_run(list)?;
        Settled::of(play, &object, &asset, &site)
    }
}

pub fn incomplete_warning(errors: &[Problem]) -> Option<String> {
    let (first, count) =
        (capitalised(&errors.first()?.to_string()), counted(errors.len(), "error"));
    Some(format!("This result is incomplete, as it depends on {count}.\n{first}"))
}
