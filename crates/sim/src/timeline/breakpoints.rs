//! Where a run is to pause.

use std::collections::{HashMap, HashSet};

use gatewright_catalog::RowSort;
use gatewright_compiler::row_title;
use gatewright_model::machine::{Part, State};
use gatewright_model::{Asset, ListRef, PartId, Project, RowId, Sort};
use gatewright_runtime::export::{Join, Site, Status};
use gatewright_runtime::link::protocol::Breakpoint;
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

    /// Those that a game can find by itself, and so stop at on the very tick.
    pub fn for_game(&self, play: &Play) -> Vec<Breakpoint> {
        let (project, mut found) = (&play.playable.project, Vec::new());
        for (name, machine) in project.machines.iter().filter(|_| !self.parts.is_empty()) {
            for (path, state) in machine.levels() {
                let places =
                    play.now.export.with_uses(&Status::InState(name.clone(), path.clone()));
                for (place, is_used) in
                    places.into_iter().zip(std::iter::once(false).chain(std::iter::repeat(true)))
                {
                    let Status::InState(machine, in_run) = place else { continue };
                    found.extend(self.in_state(
                        state,
                        (&machine, &in_run),
                        is_used && path.is_empty(),
                    ));
                }
            }
        }
        for (name, sequence) in &project.sequences {
            let set = sequence.triggers.iter().filter(|(_, it)| self.parts.contains(&it.id()));
            found.extend(
                set.map(|(trigger, _)| Breakpoint::Satisfied(name.clone(), trigger.clone())),
            );
        }
        found
    }

    /// The transitions at the top of a used machine are those from its Any State.
    fn in_state(
        &self,
        state: &State,
        (machine, path): (&str, &str),
        is_used_top: bool,
    ) -> Vec<Breakpoint> {
        let own: fn(usize) -> Part = if is_used_top { Part::Any } else { Part::Transition };
        let parts = (0..state.transitions.len()).map(|it| (own(it), Part::Transition(it)));
        let parts =
            parts.chain((0..state.entry.len()).map(|it| (Part::Entry(it), Part::Entry(it))));
        let set = parts.filter(|(_, part)| {
            state.transition(*part).is_some_and(|it| self.parts.contains(&it.id()))
        });
        let entry = self
            .parts
            .contains(&state.id())
            .then(|| Breakpoint::Enter(machine.to_owned(), path.to_owned()));
        set.map(|(part, _)| Breakpoint::on_transition(machine, &Site::new(path, part)))
            .chain(entry)
            .collect()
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
        // A recording has the values for the rows of its watched objects alone.
        let runners = play.runners_of(&asset).into_iter().filter(|it| play.is_watched(it));
        Some(runners.filter_map(trace).collect())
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
