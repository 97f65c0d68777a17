//! How zones and damageables are being looked at and tried.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use gatewright_model::machine::Shelf;
use gatewright_model::scenario::HitStep;
use gatewright_model::{Asset, Inner, ListRef, PartId, Revision};
use gatewright_runtime::export::DamageMethod;
use gatewright_sim::{Play, Preview, Story, TraceEvent};

use super::Session;
use super::view::Selection;

#[derive(Default)]
pub struct ArenaView {
    /// By the id of the asset.
    pub pages: HashMap<PartId, Page>,
    /// The profile on each damageable's page of profiles.
    pub profiles: HashMap<PartId, PartId>,
    /// A profile that has just been added, whose name field has yet to take the keyboard.
    pub unnamed: Option<PartId>,
    /// The hit tester's. An empty part is the watched object.
    pub hit: HitStep,
    /// Whom a zone's methods and rows are tried with. It may be empty.
    pub visitor: String,
    /// The number of the story that is shown in place of the latest.
    pub earlier_story: Option<u64>,
    foresight: Option<(Foreseen, Option<Foresight>)>,
    /// The latest run that was copied for a supposition, and the copy.
    supposed: Option<(Weak<Play>, Supposition, Arc<Play>)>,
}

/// The visitor and the hit that an asset's rows are tried with.
#[derive(Clone, PartialEq)]
pub(super) struct Supposition {
    visitor: String,
    hit: HitStep,
}

impl Supposition {
    pub fn made_in(&self, mut play: Arc<Play>) -> Arc<Play> {
        let visitor = Some(&*self.visitor).filter(|it| play.scene().objects.contains_key(*it));
        Arc::make_mut(&mut play).suppose(visitor, Some(&self.hit));
        play
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    #[default]
    General,
    Profiles,
    Events,
    Reactions,
}

/// Everything that a foresight depends on.
#[derive(PartialEq)]
struct Foreseen {
    revision: Revision,
    run_changes: u64,
    scene: Option<String>,
    asset: Asset,
    hit: HitStep,
    profile: Option<String>,
}

/// What would happen next, found on a copy of the run.
#[derive(Clone)]
pub struct Foresight {
    pub stories: Vec<Arc<Story>>,
    pub preview: Preview,
    /// The run just before them.
    pub before: Arc<Play>,
}

/// The hit tester can strike any part, so a damageable's tab tells of every hit.
pub fn concerns(story: &Story, asset: &Asset) -> bool {
    match asset {
        Asset::Zone(_) => story.assets.contains(asset),
        _ => !story.assets.iter().any(|it| matches!(it, Asset::Zone(_))),
    }
}

pub fn is_in_arena(asset: &Asset) -> bool {
    matches!(asset, Asset::Zone(_) | Asset::Damageable(_) | Asset::Reaction(_))
}

impl Session {
    /// Turns to the page that has a list or setting.
    pub(super) fn turn_to(&mut self, asset: &Asset, inner: &Inner) {
        use Shelf::*;
        let project = self.project();
        let Some(id) = project.id_of(asset) else { return };
        let damageable = project.damageables.get(asset.name()).filter(|it| it.id() == id);
        let profile =
            damageable.and_then(|it| Some((it, it.profile_holding(inner.holder)?.1.id())));
        let page = match (profile, inner.shelf) {
            (Some((damageable, profile)), _) if profile != damageable.default.id() => {
                self.arena.profiles.insert(id, profile);
                Page::Profiles
            }
            (Some(_), Some(OnEnter | OnExit)) => Page::Events,
            (Some(_), _) | (_, None | Some(Conditions)) => Page::General,
            (_, Some(EnterReaction | ExitReaction | ActivationReaction)) => Page::Reactions,
            _ => Page::Events,
        };
        self.arena.pages.insert(id, page);
    }

    /// Lets go of a list whose page is turned away, so that no key reaches rows that do not show.
    pub fn leave_list(&mut self) {
        self.view.list = None;
        self.view.selection = Selection::Rows(Vec::new());
    }

    /// The hit tester's hit, as it strikes for this asset.
    pub fn trial_hit(&self, asset: &Asset) -> HitStep {
        let mut hit = self.arena.hit.clone();
        let is_there =
            |name: &String| self.shown_scene().is_some_and(|it| it.objects.contains_key(name));
        if !is_there(&hit.part) {
            hit.part = self.watched(asset).unwrap_or_default();
        }
        if !is_there(&hit.attacker) {
            hit.attacker.clear();
        }
        hit
    }

    pub(super) fn supposition(&self, asset: &Asset) -> Option<Supposition> {
        let visitor = self.arena.visitor.clone();
        is_in_arena(asset).then(|| Supposition { visitor, hit: self.trial_hit(asset) })
    }

    /// The run with the asset's supposition. All its lists share one copy, until the run changes.
    pub(super) fn supposing(&mut self, play: Arc<Play>, asset: &Asset) -> Arc<Play> {
        let Some(wanted) = self.supposition(asset) else { return play };
        let (source, known) = (Arc::downgrade(&play), &mut self.arena.supposed);
        known.take_if(|(of, made, _)| !of.ptr_eq(&source) || *made != wanted);
        known
            .get_or_insert_with(|| (source, wanted.clone(), wanted.made_in(play.clone())))
            .2
            .clone()
    }

    /// Whom a zone's rows and methods are tried with.
    pub fn visitor_of(&mut self, zone: &Asset) -> Option<String> {
        let conditions = ListRef::inner(zone, self.project().id_of(zone)?, Shelf::Conditions);
        self.look(&conditions)?.target
    }

    /// Does something to the run between two ticks. If nothing plays, a run starts, paused.
    pub fn act(&mut self, act: impl FnOnce(&mut Play) -> Vec<TraceEvent>) {
        if self.playback.play().is_none() {
            self.step();
        }
        self.arena.earlier_story = None;
        self.playback.change(act).iter().flatten().for_each(|event| self.console.trace(event));
    }

    /// What the next tick would bring a zone, or the tester's hit a damageable. It is not worked out
    /// while the run goes on, nor for a hit once there is a run to send it into.
    pub fn foresee(&mut self, asset: &Asset) -> Option<Foresight> {
        let is_zone = matches!(asset, Asset::Zone(_));
        if self.playback.is_running()
            || self.playback.earlier().is_some()
            || (!is_zone && self.playback.play().is_some())
        {
            return None;
        }
        let (revision, run_changes) = (self.document.revision(), self.playback.changes);
        let (scene, hit, profile) =
            (self.view.scene.clone(), self.trial_hit(asset), self.profile_on_show(asset));
        let wanted = Foreseen { revision, run_changes, scene, asset: asset.clone(), hit, profile };
        if self.arena.foresight.as_ref().is_none_or(|(known, _)| *known != wanted) {
            let foresight = self.work_out(&wanted);
            self.arena.foresight = Some((wanted, foresight));
        }
        self.arena.foresight.as_ref()?.1.clone()
    }

    fn work_out(&self, Foreseen { asset, hit, profile, .. }: &Foreseen) -> Option<Foresight> {
        let newest = |play: &Play| play.stories().next_back().map(|story| story.number);
        let (mut play, mut past) =
            (self.started_copy()?, self.playback.play().and_then(|it| newest(it)));
        let mut before = Arc::new(play.clone());
        if let Asset::Zone(_) = asset {
            play.step(&[]);
        } else {
            if let Some((object, profile)) = self.watched(asset).zip(profile.as_ref()) {
                play.call_damageable(&object, DamageMethod::SetProfile, profile);
            }
            (past, before) = (newest(&play), Arc::new(play.clone()));
            play.hit(hit);
        }
        let new = play.stories().filter(|it| Some(it.number) > past && concerns(it, asset));
        Some(Foresight { stories: new.cloned().collect(), preview: play.preview(), before })
    }

    /// The profile whose page is open, unless that is the default one.
    pub fn profile_on_show(&self, asset: &Asset) -> Option<String> {
        let project = self.project();
        let damageable = project
            .damageables
            .get(asset.name())
            .filter(|_| matches!(asset, Asset::Damageable(_)))?;
        self.arena.pages.get(&damageable.id()).filter(|page| **page == Page::Profiles)?;
        let chosen = self.arena.profiles.get(&damageable.id()).copied();
        let mut profiles = damageable.profiles.iter();
        profiles
            .find(|(_, it)| Some(it.id()) == chosen)
            .or(damageable.profiles.first())
            .map(|(name, _)| name.clone())
    }

    /// A copy of the run, or else a run of the open scene that has had its first tick.
    fn started_copy(&self) -> Option<Play> {
        if let Some(play) = self.playback.play() {
            return Some(Play::clone(play));
        }
        let (export, setup) = (self.compiled.play_export(), self.free_setup());
        let mut play = Play::new(&export, &self.project(), &self.catalog(), setup).ok()?;
        play.step(&[]);
        Some(play)
    }
}
