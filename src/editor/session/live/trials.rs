//! Trying an asset's lists, a visit or a hit on a copy of the run, or at rest if nothing plays.

use std::sync::{Arc, Weak};

use gatewright_model::scenario::HitStep;
use gatewright_model::{Asset, ListRef, ListSlot, Revision, Sort};
use gatewright_runtime::export::{DamageMethod, Site};
use gatewright_runtime::trace::Trace;
use gatewright_sim::{Play, Preview, Story, Watch};

use super::cache::Cache;
use crate::editor::session::run::{Moment, RunView};

#[derive(Default)]
pub struct Trials {
    /// As the user has entered them. An empty part is the watched object.
    pub inputs: TestInputs,
    at_rest: Cache<AtRestKey, Option<Arc<Play>>>,
    /// All lists of an asset share one copy of the run, until that changes.
    with_inputs: Cache<(PlayKey, TestInputs), Arc<Play>>,
    dry_run: Cache<(Moment, Asset, HitStep, Option<String>), Option<DryRun>>,
}

/// The visitor and the hit that the rows of zones and damageables are tried with.
#[derive(Clone, Default, PartialEq)]
pub struct TestInputs {
    /// It may be empty.
    pub visitor: String,
    pub hit: HitStep,
}

impl TestInputs {
    pub fn applied_to(&self, mut play: Arc<Play>) -> Arc<Play> {
        let visitor = Some(&*self.visitor).filter(|it| play.scene().objects.contains_key(*it));
        Arc::make_mut(&mut play).suppose(visitor, Some(&self.hit));
        play
    }
}

#[derive(PartialEq)]
struct AtRestKey {
    revision: Revision,
    scene: Option<String>,
    asset: Asset,
    /// The state whose lists are looked at.
    part: String,
    object: Option<String>,
}

/// Compares runs by address.
struct PlayKey(Weak<Play>);

impl PartialEq for PlayKey {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// A list inside an asset, as the watched object sees it.
pub struct ListTrace {
    pub preview: Preview,
    pub trace: Trace,
    pub target: Option<String>,
}

/// What would happen next, found on a copy of the run.
#[derive(Clone)]
pub struct DryRun {
    pub stories: Vec<Arc<Story>>,
    pub preview: Preview,
    /// The run just before them.
    pub before: Arc<Play>,
}

/// The hit tester can strike any part, so a damageable's tab tells of every hit.
pub fn concerns(story: &Story, asset: &Asset) -> bool {
    if let Asset::Runnable(Sort::Zone, _) = asset {
        story.assets.contains(asset)
    } else {
        !story.assets.iter().any(|it| matches!(it, Asset::Runnable(Sort::Zone, _)))
    }
}

pub fn is_in_arena(asset: &Asset) -> bool {
    asset.sort().is_some_and(Sort::is_in_arena) || matches!(asset, Asset::Reaction(_))
}

impl Trials {
    /// The hit tester's hit, as it strikes for this asset.
    pub fn hit(&self, run: RunView, asset: &Asset) -> HitStep {
        let mut hit = self.inputs.hit.clone();
        let is_there = |name: &String| run.scene().is_some_and(|it| it.objects.contains_key(name));
        if !is_there(&hit.part) {
            hit.part = run.watched(asset).unwrap_or_default();
        }
        if !is_there(&hit.attacker) {
            hit.attacker.clear();
        }
        hit
    }

    pub fn inputs_for(&self, run: RunView, asset: &Asset) -> Option<TestInputs> {
        let visitor = self.inputs.visitor.clone();
        is_in_arena(asset).then(|| TestInputs { visitor, hit: self.hit(run, asset) })
    }

    /// The list may be one that has been [edited since](RunView::edited_since).
    pub fn trace(&self, run: RunView, list: &ListRef) -> Option<ListTrace> {
        self.look(run, list, |play, watch, site| {
            let (trace, target) = (watch.trace(site)?, watch.target().map(|it| it.to_owned()));
            Some(ListTrace { preview: play.preview(), trace, target })
        })
    }

    /// Shows `look` the watched object's run of the list's asset, and where in that the list is.
    pub fn look<T>(
        &self,
        run: RunView,
        list: &ListRef,
        look: impl FnOnce(&Play, Watch, &Site) -> Option<T>,
    ) -> Option<T> {
        let (site, asset) = (run.site_as_played(list)?, run.asset_as_played(&list.asset()));
        let owner = run.watched_as_played(&list.asset());
        let running = run.watch_as_played(&list.asset()).and(run.playback.as_played()).cloned();
        let mut play = running.or_else(|| self.at_rest(run, &asset, &site.state, &owner))?;
        if let Some(inputs) = self.inputs_for(run, &asset) {
            let key = (PlayKey(Arc::downgrade(&play)), inputs.clone());
            play = self.with_inputs.get(key, || inputs.applied_to(play.clone()));
        }
        look(&play, run.watch_in(&play, owner.as_deref().unwrap_or_default(), &asset)?, &site)
    }

    fn at_rest(
        &self,
        RunView { doc, .. }: RunView,
        asset: &Asset,
        part: &str,
        object: &Option<String>,
    ) -> Option<Arc<Play>> {
        // Only a machine is loaded in parts.
        let part = if matches!(asset, Asset::Runnable(Sort::Machine, _)) { part } else { "" };
        let key = AtRestKey {
            revision: doc.revision(),
            scene: doc.scene().cloned(),
            asset: asset.clone(),
            part: part.to_owned(),
            object: object.clone(),
        };
        self.at_rest.get(key, || {
            let (project, catalog) = (doc.project(), doc.catalog());
            let (export, scene) = (doc.compiled().part_export(asset, part), doc.scene());
            let (scene, object) = (scene.map(String::as_str), object.as_deref());
            Play::at_rest_in(&export, &project, &catalog, scene, asset, object).ok().map(Arc::new)
        })
    }

    /// The object that a zone's rows and methods are tried with.
    pub fn visitor_of(&self, run: RunView, zone: &Asset) -> Option<String> {
        let conditions = ListRef::inner(zone, run.doc.project().id_of(zone)?, ListSlot::Conditions);
        self.trace(run, &conditions)?.target
    }

    /// What the next tick would bring a zone, or the tester's hit a damageable in a profile. There
    /// is none while the run goes on, nor for a hit once there is a run to send it into.
    pub fn dry_run(&self, run: RunView, asset: &Asset, profile: Option<String>) -> Option<DryRun> {
        let (playback, is_zone) = (run.playback, matches!(asset, Asset::Runnable(Sort::Zone, _)));
        if playback.is_running()
            || playback.earlier().is_some()
            || playback.game().is_some()
            || (!is_zone && playback.play().is_some())
        {
            return None;
        }
        let hit = self.hit(run, asset);
        let key = (run.moment(), asset.clone(), hit.clone(), profile.clone());
        self.dry_run.get(key, || DryRun::of(run, asset, &hit, profile))
    }
}

impl DryRun {
    fn of(run: RunView, asset: &Asset, hit: &HitStep, profile: Option<String>) -> Option<Self> {
        let newest = |play: &Play| play.stories().next_back().map(|story| story.number);
        let (mut play, mut past) =
            (started_copy(run)?, run.playback.play().and_then(|it| newest(it)));
        let mut before = Arc::new(play.clone());
        if let Asset::Runnable(Sort::Zone, _) = asset {
            play.step(&[]);
        } else {
            if let Some((object, profile)) = run.watched(asset).zip(profile) {
                play.call_damageable(&object, DamageMethod::SetProfile, &profile);
            }
            (past, before) = (newest(&play), Arc::new(play.clone()));
            play.hit(hit);
        }
        let new = play.stories().filter(|it| Some(it.number) > past && concerns(it, asset));
        Some(Self { stories: new.cloned().collect(), preview: play.preview(), before })
    }
}

/// A copy of the run, or else a run of the open scene that has had its first tick.
fn started_copy(run @ RunView { doc, playback }: RunView) -> Option<Play> {
    if let Some(play) = playback.play() {
        return Some(Play::clone(play));
    }
    let export = doc.compiled().play_export();
    let mut play = Play::new(&export, &doc.project(), &doc.catalog(), run.free_setup()).ok()?;
    play.step(&[]);
    Some(play)
}
