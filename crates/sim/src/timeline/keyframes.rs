//! The moments that are kept whole, and the replay from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use gatewright_catalog::Literal;
use gatewright_model::MockObject;

use super::SharedReel;
use crate::play::RecordedOp;
use crate::{Failure, Play, ScenarioRun, TraceEvent};

/// A seek plays fewer ticks than this.
pub const KEYFRAME_SPACING: u32 = 240;
/// Round where the run was last played or looked at, it plays fewer than this.
pub const NEAR_SPACING: u32 = 12;
/// About 50 seconds at 60 ticks a second.
const MOST_NEAR: usize = 256;
/// Each holds a copy of the scene, so fewer are kept of a large one.
const MOST_NEAR_MOCKS: usize = 50_000;
const FEWEST_NEAR: usize = (KEYFRAME_SPACING / NEAR_SPACING) as usize;

#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub play: Play,
    pub script: Option<ScenarioRun>,
}

#[derive(Debug, Default)]
pub(super) struct Keyframes {
    whole: BTreeMap<u32, Moment>,
    /// Moments that only save time, as they can be played again from the others.
    near: BTreeMap<u32, Moment>,
    /// What was changed after a tick that is not kept whole.
    patches: BTreeMap<u32, Vec<Patch>>,
}

/// A drag changes something in every tick, for which whole moments would take too much room.
#[derive(Debug)]
enum Patch {
    /// Each with its index in the scene.
    Mocks(Vec<(usize, MockObject)>),
    Variable(String, Literal),
}

impl Patch {
    fn of(op: &RecordedOp) -> Option<Self> {
        match op {
            RecordedOp::Set(name, value) => Some(Self::Variable(name.clone(), value.clone())),
            RecordedOp::Scene(was, is) if was.scene.objects.keys().eq(is.objects.keys()) => {
                let pairs = was.scene.objects.values().zip(is.objects.values()).enumerate();
                let changed = pairs.filter(|(_, (was, is))| was != is);
                Some(Self::Mocks(changed.map(|(index, (_, is))| (index, is.clone())).collect()))
            }
            RecordedOp::Scene(..) | RecordedOp::Act(..) => None,
        }
    }

    fn apply(&self, play: &mut Play) {
        match self {
            Self::Variable(name, value) => _ = play.set_variable(name, value),
            Self::Mocks(changed) => {
                let mut scene = play.scene().clone();
                for (index, mock) in changed {
                    if let Some((_, own)) = Arc::make_mut(&mut scene).objects.get_index_mut(*index)
                    {
                        own.clone_from(mock);
                    }
                }
                play.set_scene(scene);
            }
        }
    }
}

/// Runs the next tick, with the steps of the script while that lasts.
pub(super) fn advance(
    play: &mut Play,
    script: &mut Option<ScenarioRun>,
) -> (Vec<TraceEvent>, Vec<Failure>) {
    let outcome = match script {
        Some(script) => script.step(play),
        None => (play.step(&[]), Vec::new()),
    };
    script.take_if(|script| script.is_over(play));
    outcome
}

impl Keyframes {
    pub fn keep(&mut self, play: &Play, script: &Option<ScenarioRun>) {
        let tick = play.tick().unwrap_or(0);
        self.patches.remove(&tick);
        self.near.remove(&tick);
        self.whole.insert(tick, Moment { play: play.clone(), script: script.clone() });
    }

    /// Keeps a tick that has just been played, if it is one of those that are kept.
    pub fn offer(&mut self, play: &Play, script: &Option<ScenarioRun>) {
        match play.tick().unwrap_or(0) {
            tick if tick.is_multiple_of(KEYFRAME_SPACING) => self.keep(play, script),
            _ => self.keep_near(play, script),
        }
    }

    fn keep_near(&mut self, play: &Play, script: &Option<ScenarioRun>) {
        let tick = play.tick().unwrap_or(0);
        if !tick.is_multiple_of(NEAR_SPACING) || self.whole.contains_key(&tick) {
            return;
        }
        self.near.insert(tick, Moment { play: play.clone(), script: script.clone() });
        let ends = [self.near.keys().next(), self.near.keys().next_back()];
        let farthest = ends.into_iter().flatten().copied().max_by_key(|it| it.abs_diff(tick));
        let most =
            (MOST_NEAR_MOCKS / play.scene().objects.len().max(1)).clamp(FEWEST_NEAR, MOST_NEAR);
        if let Some(farthest) = farthest.filter(|_| self.near.len() > most) {
            self.near.remove(&farthest);
        }
    }

    /// Keeps what the deeds have made of the latest tick.
    pub fn amend(&mut self, play: &Play, script: &Option<ScenarioRun>, deeds: &[RecordedOp]) {
        let tick = play.tick().unwrap_or(0);
        match deeds.iter().map(Patch::of).collect::<Option<Vec<_>>>() {
            Some(patches) if !patches.is_empty() && !self.whole.contains_key(&tick) => {
                self.patches.entry(tick).or_default().extend(patches);
                self.keep_near(play, script);
            }
            _ => self.keep(play, script),
        }
    }

    /// Whether the latest keyframe runs the same program, for the same state of the project.
    pub fn has_logic_of(&self, play: &Play) -> bool {
        let latest = self.whole.values().next_back();
        latest.is_some_and(|it| {
            Arc::ptr_eq(it.play.now.program(), play.now.program())
                && Arc::ptr_eq(it.play.played_project(), play.played_project())
        })
    }

    pub fn forget_after(&mut self, tick: u32) {
        self.whole.split_off(&(tick + 1));
        self.near.split_off(&(tick + 1));
        self.patches.split_off(&(tick + 1));
    }

    /// The last one before it stays, as a replay needs one to start from.
    pub fn forget_before(&mut self, tick: u32) {
        let first = self.whole.range(..=tick).next_back().map_or(tick, |(first, _)| *first);
        self.whole = self.whole.split_off(&first);
        self.near = self.near.split_off(&tick);
    }

    /// The last moment that is kept and not after the tick.
    fn before(&self, tick: u32) -> Option<(u32, &Moment)> {
        let kept = [&self.whole, &self.near].map(|it| it.range(..=tick).next_back());
        kept.into_iter().flatten().map(|(tick, it)| (*tick, it)).max_by_key(|(tick, _)| *tick)
    }

    /// Plays a short stretch towards a tick, and keeps its end for the next to start from.
    pub fn approach(&mut self, tick: u32, reel: Option<&SharedReel>) -> Option<Moment> {
        let kept = self.before(tick)?.0;
        let next = match reel.filter(|_| kept < tick) {
            Some(reel) => reel.next_towards(Some(kept), tick)?.number(),
            None => kept + 1,
        };
        let next_kept = next.checked_next_multiple_of(NEAR_SPACING).unwrap_or(tick);
        let moment = self.replay((tick, tick.min(next_kept)), reel, |_| {})?;
        self.keep_near(&moment.play, &moment.script);
        // A recording may end or have a gap before the next tick that would be kept.
        if moment.play.tick().is_some_and(|it| it < tick.min(next_kept)) {
            self.keep(&moment.play, &moment.script);
        }
        Some(moment)
    }

    /// Plays up to `to` from the last keyframe that is not after `from`, and shows each tick.
    pub fn replay(
        &self,
        (from, to): (u32, u32),
        reel: Option<&SharedReel>,
        mut see: impl FnMut(&Play),
    ) -> Option<Moment> {
        let (mut tick, moment) = self.before(from)?;
        let mut moment = moment.clone();
        see(&moment.play);
        while tick < to {
            let next = reel.map(|it| it.next_towards(Some(tick), from));
            match (next, self.whole.get(&(tick + 1))) {
                (_, Some(kept)) => moment = kept.clone(),
                (Some(Some(next)), _) if next.number() <= to => {
                    _ = moment.play.replay(&next).ok()?
                }
                (Some(_), _) => break,
                (None, _) => {
                    advance(&mut moment.play, &mut moment.script);
                    let patches = self.patches.get(&(tick + 1)).into_iter().flatten();
                    patches.for_each(|patch| patch.apply(&mut moment.play));
                }
            }
            tick = moment.play.tick()?;
            see(&moment.play);
        }
        Some(moment)
    }
}
