//! Looking into what one object runs, in the run or, while nothing plays, at rest.

use std::sync::Arc;

use gatewright_catalog::Literal;
use gatewright_model::damage::{DEFAULT_PROFILE, Root};
use gatewright_model::scenario::EventKind;
use gatewright_model::{
    Asset, ListRef, MockComponent, Project, Referent, Revision, Runnable, Subject,
};
use gatewright_runtime::export::Method;
use gatewright_runtime::trace::Trace;
use gatewright_sim::{Play, Preview, Watch};

use super::Session;
use super::view::successor;
use crate::editor::widgets::Status;

#[derive(Default)]
pub struct Watching {
    /// The object that was last chosen. It is watched in all that it runs.
    pub chosen: Option<String>,
    resting: Option<(Resting, Option<Arc<Play>>)>,
}

/// Everything that an asset at rest depends on.
#[derive(PartialEq)]
struct Resting {
    revision: Revision,
    scene: Option<String>,
    asset: Asset,
    /// The state, trigger or entry whose lists are looked at.
    part: String,
    object: Option<String>,
}

/// A list inside an asset, as the watched object sees it.
pub struct Look {
    pub preview: Preview,
    pub trace: Trace,
    pub owner: Option<String>,
    pub target: Option<String>,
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
    /// The objects of the open scene that have the asset.
    pub fn runners(&self, asset: &Asset) -> Vec<String> {
        let scene = self.shown_scene();
        let objects = scene.iter().flat_map(|scene| scene.objects.iter());
        objects
            .filter(|(_, it)| it.assets().any(|it| it == *asset))
            .map(|(name, _)| name.clone())
            .collect()
    }

    pub fn watched(&self, asset: &Asset) -> Option<String> {
        let runners = self.runners(asset);
        self.watching
            .chosen
            .clone()
            .filter(|it| runners.contains(it))
            .or(runners.into_iter().next())
    }

    /// The asset as the watched object runs it, while playing.
    pub fn watch(&self, asset: &Asset) -> Option<Watch<'_>> {
        self.playback.play()?.watch_asset(&self.watched(asset)?, asset)
    }

    /// While playing, the innermost state of each of an object's machines, and its profile.
    pub fn active_states(&self, object: &str) -> String {
        let Some(play) = self.playback.play() else { return String::new() };
        let machines = play.scene().objects.get(object).into_iter().flat_map(|mock| &mock.machines);
        let states =
            machines.filter_map(|machine| Some(play.watch(object, machine)?.active().pop()?.0));
        let profile =
            play.damageable_status(object).map(|it| it.profile).filter(|it| it != DEFAULT_PROFILE);
        states
            .chain(profile)
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The list may be one that has been [edited since](Self::edited_since).
    pub fn look(&mut self, list: &ListRef) -> Option<Look> {
        let (site, asset) = (self.site_then(list)?, self.list_then(list).asset());
        let owner = self.watched(&list.asset()).map(|it| self.object_then(&it));
        let is_running = self.watch_as_played(&list.asset()).is_some();
        let running = self.playback.as_played().filter(|_| is_running).cloned();
        let play = running.or_else(|| self.at_rest(&asset, &site.state, owner.clone()))?;
        let play = self.supposing(play, &asset);
        let watch = play.watch_asset(owner.as_deref().unwrap_or_default(), &asset)?;
        let (trace, target) = (watch.trace(&site)?, watch.target().map(|it| it.to_owned()));
        Some(Look { preview: play.preview(), trace, owner, target })
    }

    fn at_rest(&mut self, asset: &Asset, part: &str, object: Option<String>) -> Option<Arc<Play>> {
        let (revision, scene) = (self.document.revision(), self.view.scene.clone());
        // Only a machine is loaded in parts.
        let part = if matches!(asset, Asset::Machine(_)) { part } else { "" };
        let wanted =
            Resting { revision, scene, asset: asset.clone(), part: part.to_owned(), object };
        if self.watching.resting.as_ref().is_none_or(|(known, _)| *known != wanted) {
            let (export, scene) = (self.compiled.part_export(asset, part), wanted.scene.as_deref());
            let play = Play::at_rest_in(
                &export,
                &self.project(),
                &self.catalog(),
                scene,
                asset,
                wanted.object.as_deref(),
            );
            self.watching.resting = Some((wanted, play.ok().map(Arc::new)));
        }
        self.watching.resting.as_ref()?.1.clone()
    }

    /// Gives an object of the open scene an asset to run, and the component that this needs.
    pub fn give(&mut self, object: &str, asset: &Asset) {
        let Some((scene, sort)) = self.view.scene.clone().zip(Runnable::of(asset)) else { return };
        self.edit(&format!("Add {}", asset.noun()), |project, catalog| {
            let needed = match asset {
                Asset::Zone(_) => Some("Area"),
                Asset::Damageable(name) => project
                    .damageables
                    .get(name)
                    .filter(|it| it.root == Root::None)
                    .map(|_| "Stats"),
                _ => None,
            };
            let mock = project.object_mut(&scene, object)?;
            // A part finds its Stats on its parents.
            let needed = needed.filter(|_| sort == Runnable::Zone || mock.parent.is_empty());
            if let Some((name, declared)) =
                needed.and_then(|it| catalog.components().get_key_value(it))
            {
                mock.components.entry(name.clone()).or_insert_with(|| MockComponent::new(declared));
            }
            mock.start_running(sort, asset.name().to_owned());
            Ok(())
        });
    }

    /// Calls a method of the watched object's watcher or checklist, between two ticks.
    pub fn call(
        &mut self,
        asset: &Asset,
        method: Method,
        index: usize,
        target: Option<&str>,
        payload: Option<&Literal>,
    ) {
        let Some(object) = self.watched(asset) else { return };
        let events =
            self.playback.change(|play| play.call(&object, asset, method, index, target, payload));
        for event in events.iter().flatten() {
            self.console.trace(event);
            if event.event == EventKind::Else {
                self.console.note_at(
                    event.tick,
                    Status::Info,
                    &format!("{object}: {} fails", event.name),
                );
            }
        }
    }
}
