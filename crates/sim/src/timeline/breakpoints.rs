//! Where a run is to pause.

use std::collections::{HashMap, HashSet};

use gatewright_catalog::RowSort;
use gatewright_compiler::row_title;
use gatewright_model::machine::Part;
use gatewright_model::{Asset, ListRef, PartId, Project, RowId, Sort};
use gatewright_runtime::export::{Join, Site};
use gatewright_runtime::trace::{RowTrace, Trace};

use crate::{EventKind, Play, Question, TraceEvent, Watch};

/// They go by ids, and so follow renames and moves.
#[derive(Debug, Default)]
pub struct Breakpoints {
    /// States, transitions and triggers.
    parts: HashSet<PartId>,
    rows: Vec<RowBreak>,
}

#[derive(Debug)]
struct RowBreak {
    list: ListRef,
    row: RowId,
    /// The Dynamic Target, for a row of a named list.
    target: Option<String>,
    /// Its latest result for each object.
    results: HashMap<String, Seen>,
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    result: bool,
    /// Whether its hold or timer runs out on the next tick.
    is_due: bool,
}

impl Breakpoints {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.rows.is_empty()
    }

    pub fn parts(&self) -> &HashSet<PartId> {
        &self.parts
    }

    pub fn has_row(&self, row: RowId) -> bool {
        self.rows.iter().any(|it| it.row == row)
    }

    /// Sets or clears the one on a state, transition or trigger.
    pub fn switch_part(&mut self, part: PartId) {
        if !self.parts.remove(&part) {
            self.parts.insert(part);
        }
    }

    /// Sets or clears the one on a condition or action. In a named list it is looked at for `target`.
    pub fn switch_row(&mut self, list: &ListRef, row: RowId, target: Option<String>) {
        if self.has_row(row) {
            self.rows.retain(|it| it.row != row);
        } else {
            self.rows.push(RowBreak { list: list.clone(), row, target, results: HashMap::new() });
        }
    }

    /// The lists of the rows, whose assets may have been renamed.
    pub fn lists_mut(&mut self) -> impl Iterator<Item = &mut ListRef> {
        self.rows.iter_mut().map(|it| &mut it.list)
    }

    /// Takes the rows' present results as those that a change is measured from.
    pub fn start_from(&mut self, play: &Play) {
        for row in &mut self.rows {
            row.results.clear();
            row.look(play, &[]);
        }
    }

    /// Why the run is to pause after the tick that gave these events.
    pub fn check(&mut self, play: &Play, events: &[TraceEvent]) -> Option<String> {
        let changes: Vec<_> =
            self.rows.iter_mut().filter_map(|row| row.look(play, events)).collect();
        let events = if self.parts.is_empty() { &[] } else { events };
        let mut parts = events.iter().filter_map(|event| part_of(event, &play.playable.project));
        let hit = parts.find(|(part, _)| self.parts.contains(part)).map(|(_, cause)| cause);
        hit.or(changes.into_iter().next())
    }
}

/// The part that an event tells of, and what it tells.
fn part_of(event: &TraceEvent, project: &Project) -> Option<(PartId, String)> {
    let TraceEvent { object, asset, name, site, .. } = event;
    Some(match event.event {
        EventKind::Enter => {
            (project.state_in_run(asset, name)?.id(), format!("{object} enters {name}"))
        }
        EventKind::Transition => {
            let (machine, site) = project.origin_of_site(asset, site.as_ref()?)?;
            let transition =
                project.machines.get(machine)?.state(&site.state)?.transition(site.part)?;
            (transition.id(), format!("{object} takes {name}"))
        }
        EventKind::Satisfied => {
            let trigger = project.sequences.get(asset)?.triggers.get(name)?;
            (trigger.id(), format!("{name} starts in {asset} of {object}"))
        }
        _ => return None,
    })
}

impl RowBreak {
    fn look(&mut self, play: &Play, events: &[TraceEvent]) -> Option<String> {
        let (place, list) = play.playable.project.list_with_place(&self.list)?;
        let path = list.path_of(self.row)?;
        if list.sort == RowSort::Condition {
            return self.change(play, &path, events);
        }
        let title = row_title(list.row(self.row)?, &play.now.host.catalog);
        let site = Site { action: path, ..place.inner?.site()? };
        Some(format!("{} starts \"{title}\"", play.starter_of(&place.asset, &site)?))
    }

    /// Tells of a result that is not what it last was.
    fn change(&mut self, play: &Play, path: &[usize], events: &[TraceEvent]) -> Option<String> {
        let before = std::mem::take(&mut self.results);
        let (mut change, tick) = (None, (play.setup.ticks_per_second as f32).recip());
        for (object, trace, matters) in self.traces(play, &before)? {
            let Some(row) = row_at(&trace.rows, path) else { continue };
            let Some(result) = row.outcome.result() else { continue };
            let was = before.get(&object).copied();
            // Firing starts holds and timers afresh, so the row no longer shows that it passed.
            let had_to_pass =
                path.len() == 1 && trace.rows.iter().skip(1).all(|it| it.join == Join::And);
            let has_passed = (had_to_pass || was.is_some_and(|it| it.is_due))
                && self.has_fired(play, &object, events);
            let is_due = row.seconds_to_go.is_some_and(|it| it < tick * 1.01);
            let (seen, result) = (Seen { result, is_due }, result || has_passed);
            if change.is_none() && was.is_some_and(|it| it.result != result) {
                let whose = if object.is_empty() { "" } else { " for " };
                change = Some(format!("\"{}\" turns {result}{whose}{object}", row.title));
            }
            self.results.extend(matters.then_some((object, seen)));
        }
        change
    }

    /// Whether it is a row of a transition that the object has just taken.
    fn has_fired(&self, play: &Play, object: &str, events: &[TraceEvent]) -> bool {
        let site = || play.playable.project.list_with_place(&self.list)?.0.inner?.site();
        let mut taken = events.iter().filter(|it| it.event == EventKind::Transition);
        let origin =
            |it: &TraceEvent| play.playable.project.origin_of_site(&it.asset, it.site.as_ref()?);
        let asset = self.list.asset();
        taken.any(|it| {
            it.object == object
                && origin(it).is_some_and(|it| Some(it) == Some(asset.name()).zip(site()))
        })
    }

    /// Each with its object, and whether the list still matters. One that did until now is looked
    /// at once more, as the row that makes a machine leave its state changes in that very tick.
    fn traces(
        &self,
        play: &Play,
        before: &HashMap<String, Seen>,
    ) -> Option<Vec<(String, Trace, bool)>> {
        if let Some(list) = self.list.name() {
            let (target, seed) = (self.target.as_deref(), play.setup.seed);
            let trace = play.now.trace(Question { list, target, payload: None, seed })?;
            return Some(vec![(self.target.clone().unwrap_or_default(), trace, true)]);
        }
        let site = play.playable.project.list_with_place(&self.list)?.0.inner?.site()?;
        let asset = self.list.asset();
        let trace = |object: String| {
            let watch = play.watch_asset(&object, &asset)?;
            let matters = matters(&watch, &asset, &site);
            let trace = (matters || before.contains_key(&object)).then(|| watch.trace(&site))??;
            Some((object, trace, matters))
        };
        Some(play.runners_of(&asset).into_iter().filter_map(trace).collect())
    }
}

/// The lists of a state only matter while it is active, but for the one that lets a machine in.
fn matters(watch: &Watch, asset: &Asset, site: &Site) -> bool {
    !matches!(asset, Asset::Runnable(Sort::Machine, _))
        || site.state.is_empty()
        || site.part == Part::CanEnter
        || watch.active().iter().any(|(path, _)| *path == site.state)
}

fn row_at<'a>(rows: &'a [RowTrace], path: &[usize]) -> Option<&'a RowTrace> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(rows.get(*first)?, |row, index| row.rows.get(*index))
}
