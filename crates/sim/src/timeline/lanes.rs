//! What each object's run of each asset did, as bars and marks.

use std::sync::Arc;

use gatewright_model::scenario::TriggerStage;
use gatewright_model::{Asset, Project, Referent, Sort};
use gatewright_runtime::Phase;
use indexmap::{IndexMap, IndexSet};

use super::cut_after;
use crate::{EventKind, Play, TraceEvent};

#[derive(Debug, Default)]
pub struct Lanes {
    /// By object and asset.
    lanes: IndexMap<(String, Asset), Lane>,
    /// Bars and marks hold an index into these, as a long run has millions.
    texts: IndexSet<Box<str>>,
    /// The project by whose names the lanes go.
    project: Option<Arc<Project>>,
}

#[derive(Debug, Default)]
pub struct Lane {
    since: u32,
    pub bars: Vec<Bar>,
    /// The most states that a machine's bars have had side by side.
    pub regions: usize,
    pub marks: Vec<Mark>,
    /// Kept apart, so that the many marks of a busy tick do not hide them.
    pub errors: Vec<Mark>,
}

/// A state, the triggers under way, an entry, the visitors or a profile. It lasts until the next bar
/// starts, and one with an empty text is a gap.
#[derive(Clone, Copy, Debug)]
pub struct Bar {
    pub tick: u32,
    pub text: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub tick: u32,
    pub kind: EventKind,
    pub text: u32,
}

impl Bar {
    /// Between the states of a machine's regions.
    pub const SEPARATOR: &str = ", ";
}

impl Lane {
    /// The index of the bar that covers a tick.
    pub fn bar_at(&self, tick: u32) -> Option<usize> {
        self.bars.partition_point(|bar| bar.tick <= tick).checked_sub(1)
    }

    /// A list that goes on failing would otherwise bury every other mark.
    fn add_mark(&mut self, mark: Mark) {
        let repeats = |last: &Mark| (last.kind, last.text) == (mark.kind, mark.text);
        if mark.kind == EventKind::Error {
            self.errors.push(mark);
        } else if mark.kind != EventKind::Else || !self.marks.last().is_some_and(repeats) {
            self.marks.push(mark);
        }
    }
}

impl Lanes {
    pub fn count(&self) -> usize {
        self.lanes.len()
    }

    /// A lane with its object and asset.
    pub fn get(&self, index: usize) -> Option<(&str, &Asset, &Lane)> {
        self.lanes.get_index(index).map(|((object, asset), lane)| (object.as_str(), asset, lane))
    }

    pub fn text(&self, text: u32) -> &str {
        self.texts.get_index(text as usize).map_or("", |it| it)
    }

    /// Takes in events. Only the lanes that have one are looked at, unless `in_full`.
    pub(super) fn follow(&mut self, play: &Play, events: &[TraceEvent], in_full: bool) {
        self.follow_renames(play);
        let (tick, mut touched) = (play.tick().unwrap_or(0), IndexSet::new());
        if in_full {
            for (object, mock) in play.scene().objects.iter() {
                mock.assets().for_each(|asset| _ = self.lane(object, asset, tick));
            }
            touched.extend(0..self.lanes.len());
        }
        for event in events.iter().filter(|it| it.event != EventKind::Debug) {
            let Some(asset) = event.sort.map(|sort| Asset::runnable(sort, &event.asset)) else {
                continue;
            };
            let index = self.lane(&event.object, asset, tick);
            touched.insert(index);
            // The bars tell of these.
            if !matches!(event.event, EventKind::Enter | EventKind::Exit) {
                let text = self.intern(&event.name);
                self.lanes[index].add_mark(Mark { tick, kind: event.event, text });
            }
        }
        touched.into_iter().for_each(|index| self.look(index, play, tick));
    }

    fn follow_renames(&mut self, play: &Play) {
        // A game goes by the names of its own export.
        if play.game_program().is_some() {
            return;
        }
        let project = play.played_project();
        let before = self.project.replace(project.clone());
        let Some(before) = before.filter(|it| !Arc::ptr_eq(it, project)) else { return };
        let renames = play.renames_since(&before);
        let renamed = |((object, asset), lane): ((String, Asset), Lane)| {
            let object = renames.follow(&Referent::Object, &object).to_owned();
            ((object, renames.asset(&asset).unwrap_or(asset)), lane)
        };
        self.lanes = self.lanes.drain(..).map(renamed).collect();
    }

    fn lane(&mut self, object: &str, asset: Asset, since: u32) -> usize {
        let entry = self.lanes.entry((object.to_owned(), asset));
        let index = entry.index();
        entry.or_insert_with(|| Lane { since, ..Lane::default() });
        index
    }

    fn intern(&mut self, text: &str) -> u32 {
        let known = self.texts.get_index_of(text);
        known.unwrap_or_else(|| self.texts.insert_full(text.into()).0) as u32
    }

    fn look(&mut self, index: usize, play: &Play, tick: u32) {
        let bar_text = self.get(index).and_then(|(object, asset, _)| bar_text(play, object, asset));
        let bar_text = bar_text.unwrap_or_default();
        let text = self.intern(&bar_text);
        let Some(((_, asset), Lane { bars, regions, .. })) = self.lanes.get_index_mut(index) else {
            return;
        };
        if asset.sort() == Some(Sort::Machine) {
            *regions = (*regions).max(bar_text.split(Bar::SEPARATOR).count());
        }
        bars.pop_if(|bar| bar.tick == tick);
        if bars.last().is_none_or(|bar| bar.text != text) {
            bars.push(Bar { tick, text });
        }
    }

    /// Ends every bar, where a recording lacks ticks.
    pub(super) fn leave_gap(&mut self, tick: u32) {
        let text = self.intern("");
        self.lanes.values_mut().for_each(|lane| lane.bars.push(Bar { tick, text }));
    }

    pub(super) fn forget_before(&mut self, tick: u32) {
        let gap = self.intern("");
        self.lanes.retain(|_, lane| {
            lane.bars.drain(..lane.bar_at(tick).unwrap_or(0));
            for marks in [&mut lane.marks, &mut lane.errors] {
                marks.drain(..marks.partition_point(|mark| mark.tick < tick));
            }
            lane.bars.iter().any(|bar| bar.text != gap) || lane.marks.len() + lane.errors.len() > 0
        });
    }

    pub(super) fn forget_after(&mut self, tick: u32) {
        self.lanes.retain(|_, lane| {
            cut_after(&mut lane.bars, tick, |bar| bar.tick);
            cut_after(&mut lane.marks, tick, |mark| mark.tick);
            cut_after(&mut lane.errors, tick, |mark| mark.tick);
            lane.since <= tick
        });
    }
}

/// The text of a lane's bar.
fn bar_text(play: &Play, object: &str, asset: &Asset) -> Option<String> {
    match asset.sort()? {
        Sort::Machine => Some(play.watch_asset(object, asset)?.innermost().join(Bar::SEPARATOR))
            .filter(|it| !it.is_empty()),
        Sort::Sequence => {
            let status = play.watch_asset(object, asset)?.sequence()?;
            let started = status.triggers.iter().filter(|it| it.stage == TriggerStage::Satisfied);
            let names: Vec<_> = started.map(|it| it.name.as_str()).collect();
            let text = if names.is_empty() { "Running".to_owned() } else { names.join(", ") };
            (status.phase == Phase::Running).then_some(text)
        }
        Sort::Checklist => {
            let status = play.watch_asset(object, asset)?.watcher().filter(|it| it.is_enabled)?;
            let entries = &play.played_project().checklists.get(asset.name())?.entries;
            Some(entries.get_index(status.current?)?.0.clone())
        }
        Sort::Zone => Some(play.zone_status(object)?.inside.join(", ")),
        Sort::Damageable => {
            play.damageable_status(object).filter(|it| it.is_enabled).map(|it| it.profile)
        }
        Sort::Watcher => None,
    }
}
