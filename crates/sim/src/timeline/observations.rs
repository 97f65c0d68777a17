//! What a recording saw happen, and the expectations that can be made of it.

use std::collections::HashSet;

use gatewright_catalog::Literal;
use gatewright_model::scenario::{EventPattern, MAX_TICKS, Step};
use gatewright_model::{Asset, LIST_KIND, Memo, Project};
use indexmap::{IndexMap, IndexSet};

use crate::{EventKind, Play, Question, TraceEvent};

/// The most events of one topic that are offered.
const MOST_CANDIDATES: usize = 2_000;
/// The most lists that are followed, counting each once for each target.
const MOST_LISTS: usize = 100;
/// A tolerant test allows for a time or number to be off by one part in so many.
const PARTS: u32 = 10;
/// It allows at least this for a number, and one part in so many of a second for a time.
const LEAST_TOLERANCE: f32 = 0.1;
const PARTS_OF_A_SECOND: u32 = 5;

/// What an expectation is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    States,
    Stages,
    Arena,
    Lists,
    Variables,
    Other,
    /// The scenario fails unless it expects these.
    Errors,
}

impl Topic {
    pub const ALL: [Self; 7] = [
        Self::States,
        Self::Stages,
        Self::Arena,
        Self::Lists,
        Self::Variables,
        Self::Other,
        Self::Errors,
    ];

    fn of(kind: EventKind) -> Option<Self> {
        use EventKind::*;
        Some(match kind {
            Enter => Self::States,
            Satisfied | Complete | Enabled | Disabled | Succeeded | SequenceFailed | Then => {
                Self::Stages
            }
            Log | Signal | Effect | Spawn | Remove | Transition => Self::Other,
            Exit | Else | Pause | Error | Refused | Debug | Warning | ProfileExit => return None,
            ZoneEnter | ZoneExit | Activated | Failed | Blocked | ProfileEnter => Self::Arena,
            Damaged | Damager | Critical | Element | StatEmpty | Ignored | Missed => Self::Arena,
        })
    }
}

/// Something that happened, as an expectation that may go into the scenario.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub tick: u32,
    pub step: Step,
    pub topic: Topic,
    pub is_chosen: bool,
}

/// How closely a test holds later runs to the recorded one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    /// Events may come a little sooner or later but in the same order, and numbers may be a little off.
    #[default]
    Tolerant,
    Exact,
}

/// The ticks on which something may come, that came on a certain one.
#[derive(Clone, Copy)]
struct Windows {
    strictness: Strictness,
    ticks_per_second: u32,
}

impl Windows {
    /// A change of speed adds up, so a window grows with the time. Nothing can move the start.
    fn around(self, tick: u32) -> (u32, u32) {
        if self.strictness == Strictness::Exact || tick == 0 {
            return (tick, tick);
        }
        let slack = tick.div_ceil(PARTS).max(self.ticks_per_second.div_ceil(PARTS_OF_A_SECOND));
        (tick.saturating_sub(slack), (tick + slack).min(MAX_TICKS))
    }
}

/// An object, its machine, and a region of that. States of different regions race with each other.
type Region = (String, String, String);

#[derive(Debug, Default)]
pub(super) struct Observations {
    /// The last tick of the run. What comes after it only tells where a count is safe.
    end: u32,
    ticks_per_second: u32,
    events: Vec<(u32, Topic, EventPattern)>,
    /// How many events there were of each topic.
    counts: [usize; Topic::ALL.len()],
    /// By object, the ticks on which it entered each state, also after the end. No state means any.
    entries: IndexMap<String, IndexMap<String, Vec<u32>>>,
    /// The innermost states that were entered, each with its tick.
    paths: IndexMap<Region, Vec<(u32, String)>>,
    /// The ticks of each error, also after the end.
    errors: IndexMap<String, Vec<u32>>,
    /// The lists and targets whose result has not changed.
    steady_lists: Vec<(String, String, bool)>,
    /// As exact expectations.
    last_values: Vec<Step>,
}

impl Observations {
    pub fn new(end: u32, ticks_per_second: u32) -> Self {
        Self { end, ticks_per_second, ..Self::default() }
    }

    fn windows(&self, strictness: Strictness) -> Windows {
        Windows { strictness, ticks_per_second: self.ticks_per_second }
    }

    /// The last tick whose events could move into the test.
    pub fn horizon(&self) -> u32 {
        let latest = |tick| self.windows(Strictness::Tolerant).around(tick).1;
        latest(latest(latest(self.end)))
    }

    pub fn is_cut_short(&self) -> bool {
        self.counts.iter().any(|count| *count > MOST_CANDIDATES)
    }

    pub fn take_error(&mut self, error: &TraceEvent) {
        self.errors.entry(error.name.clone()).or_default().push(error.tick);
    }

    /// Takes in the tick that has just been played.
    pub fn take(&mut self, play: &Play, events: &[TraceEvent]) {
        let (tick, mut seen) = (play.tick().unwrap_or(0), HashSet::new());
        for event @ TraceEvent { object, event: kind, name, .. } in events {
            let Some(topic) = Topic::of(*kind).filter(|_| !object.is_empty()) else { continue };
            if topic == Topic::States {
                self.take_entry(event, play);
            }
            if tick <= self.end && seen.insert((object, kind, name)) {
                self.counts[topic as usize] += 1;
                if self.counts[topic as usize] <= MOST_CANDIDATES {
                    self.events.push((tick, topic, EventPattern::new(object, *kind, name)));
                }
            }
        }
        if tick <= self.end {
            self.follow_lists(play);
        }
        if tick == self.end {
            self.last_values = values(play);
        }
    }

    fn take_entry(
        &mut self,
        TraceEvent { tick, object, asset, name, .. }: &TraceEvent,
        play: &Play,
    ) {
        let entries = self.entries.entry(object.clone()).or_default();
        for state in [String::new(), name.clone()] {
            entries.entry(state).or_default().push(*tick);
        }
        if *tick <= self.end && self.counts[Topic::States as usize] < MOST_CANDIDATES {
            let region = play.now.export.region(asset, name).to_owned();
            let paths = self.paths.entry((object.clone(), asset.clone(), region)).or_default();
            let is_parent =
                |path: &str| name.strip_prefix(path).is_some_and(|it| it.starts_with('/'));
            paths.pop_if(|(at, path)| at == tick && is_parent(path));
            paths.push((*tick, name.clone()));
        }
    }

    fn follow_lists(&mut self, play: &Play) {
        let result = |list: &str, target: &str| {
            play.now.host.find(target)?;
            play.now.evaluate(Question {
                list,
                target: Some(target),
                payload: None,
                seed: play.setup.seed,
            })
        };
        if play.tick() == Some(0) {
            let with_result = |(list, target): (String, String)| {
                result(&list, &target).map(|it| (list, target, it))
            };
            self.steady_lists = used_lists(play).into_iter().filter_map(with_result).collect();
        }
        self.steady_lists.retain(|(list, target, first)| result(list, target) == Some(*first));
    }

    /// The last tick of the test, and what it could expect.
    pub fn candidates(&self, strictness: Strictness) -> (u32, Vec<Candidate>) {
        let (windows, mut all) = (self.windows(strictness), Vec::new());
        let mut offer = |tick, topic, step| {
            let is_chosen =
                matches!(topic, Topic::States | Topic::Stages | Topic::Lists | Topic::Errors);
            all.push(Candidate { tick, step, topic, is_chosen });
        };
        for (tick, topic, EventPattern { object, kind, name }) in self.events.iter().cloned() {
            match windows.around(tick) {
                (first, last) if first < last => {
                    offer(first, topic, Step::ExpectEventBy(last, object, kind, name))
                }
                _ => offer(tick, topic, Step::ExpectEvent(object, kind, name)),
            }
        }
        let end = self.events.last().map_or(0, |it| windows.around(it.0).1).max(self.end);
        for (list, target, result) in self.steady_lists.iter().cloned() {
            let sort = if result { Step::ExpectAlways } else { Step::ExpectNever };
            offer(0, Topic::Lists, sort(self.end, list, target));
        }
        for step in self.last_values.iter().cloned() {
            let tolerance = step.expected_value().and_then(tolerance);
            let tolerance = tolerance.filter(|_| strictness == Strictness::Tolerant);
            offer(self.end, Topic::Variables, step.with_tolerance(tolerance));
        }
        for step in self.orders().filter(|_| strictness == Strictness::Tolerant) {
            offer(end, Topic::States, step);
        }
        for (tick, step) in self.counts(end, windows) {
            offer(tick, Topic::States, step);
        }
        for (name, ticks) in &self.errors {
            if let count @ 1.. = ticks.partition_point(|tick| *tick <= end) as u32 {
                offer(
                    end,
                    Topic::Errors,
                    Step::ExpectCount(String::new(), EventKind::Error, name.clone(), count),
                );
            }
        }
        (end, all)
    }

    /// These catch a transition that fires where none did. If an object changes state too often for
    /// one count to cover the run, each of its states gets a count too.
    fn counts(&self, end: u32, windows: Windows) -> Vec<(u32, Step)> {
        let mut counts = Vec::new();
        for (object, entries) in &self.entries {
            let mut covered = None;
            for (state, ticks) in entries {
                let Some((tick, count)) = settled_count(ticks, end, windows) else { continue };
                if covered.is_none_or(|it| it < self.end && it < tick) {
                    counts.push((
                        tick,
                        Step::ExpectCount(object.clone(), EventKind::Enter, state.clone(), count),
                    ));
                }
                covered.get_or_insert(tick);
            }
        }
        counts
    }

    fn orders(&self) -> impl Iterator<Item = Step> {
        self.paths.iter().filter(|(_, paths)| paths.len() > 1).map(|((object, ..), paths)| {
            let entry =
                |(_, path): &(u32, String)| EventPattern::new(object, EventKind::Enter, path);
            Step::ExpectOrder(paths.iter().map(entry).collect())
        })
    }
}

/// The latest tick up to `end` that lies in no event's window, and how many come before it.
fn settled_count(ticks: &[u32], end: u32, windows: Windows) -> Option<(u32, u32)> {
    let mut tick = end;
    for (index, (first, last)) in ticks.iter().map(|it| windows.around(*it)).enumerate().rev() {
        if last <= tick {
            return Some((tick, index as u32 + 1));
        }
        tick = tick.min(first.checked_sub(1)?);
    }
    None
}

/// Whole numbers count things, so they stay exact.
fn tolerance(value: &Literal) -> Option<f32> {
    let size = match value {
        Literal::Float(number) => number.abs(),
        Literal::Vector(vector) => vector.length(),
        _ => return None,
    };
    let rounded = (f64::from(size) / f64::from(PARTS) * 100.0).round() / 100.0;
    Some((rounded as f32).clamp(LEAST_TOLERANCE, f32::MAX))
}

fn values(play: &Play) -> Vec<Step> {
    let shared = play.playable.project.variables.keys();
    let shared =
        shared.filter_map(|name| Some(Step::ExpectVariable(name.clone(), play.variable(name)?)));
    let own = play.own_values().map(|it| Step::ExpectVariableOf(it.object, it.variable, it.value));
    shared.chain(own.take(MOST_CANDIDATES)).filter(Step::is_finite).collect()
}

/// The named lists that the objects' logic uses, each with the target that it is used for.
fn used_lists(play: &Play) -> IndexSet<(String, String)> {
    let (by_asset, mut used) = (Memo::default(), IndexSet::new());
    for (name, mock) in play.scene().objects.iter() {
        let target = if mock.target.is_empty() { name } else { &mock.target };
        for asset in mock.assets() {
            let lists = by_asset.get(asset.clone(), || lists_of(&asset, &play.playable.project));
            let room = MOST_LISTS - used.len();
            used.extend(lists.iter().take(room).map(|list| (list.clone(), target.clone())));
        }
    }
    used
}

/// A step cannot give arguments, so lists with parameters are left out.
fn lists_of(asset: &Asset, project: &Project) -> IndexSet<String> {
    let rows = project.lists_in(asset).into_iter().flat_map(|(_, list)| list.all_rows());
    let names =
        rows.filter(|row| row.kind == LIST_KIND).filter_map(|row| row.with.get("list")?.text());
    let is_plain =
        |name: &&str| project.lists.get(*name).is_some_and(|it| it.parameters.is_empty());
    names.filter(is_plain).map(str::to_owned).collect()
}
