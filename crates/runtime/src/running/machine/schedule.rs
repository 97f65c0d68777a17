//! All that is sampled and tried on a tick without signals, worked out for each state beforehand.
//!
//! The rows of all those transitions are then one chain of code, in which a list that fails leads
//! straight on to the next, and from which those that wait for a signal are left out.

use super::chart::{Chart, ROOT, State, StateIndex, Transition};
use crate::Name;
use crate::export::{Repeat, Timing};
use crate::running::act::script::{ListIndex, Listen, Watched, Watches};
use crate::running::act::{Link, Script};
use crate::running::signal_index::NameFilter;

/// Any State's rows are written out for each state, so the size can be their product. The states
/// that are beyond this many terms get no schedule, and try their transitions one by one.
const SPARE_TERMS: usize = 1 << 16;
/// The same, as a multiple of the machine's own terms.
const GROWTH: usize = 2;

/// For an active state without children. It covers the states of which that one is the first such
/// descendant: without regions, all that are active.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    pub parts: Vec<Part>,
    /// It holds only on a tick on which none of these signals reaches the instance.
    pub names: Vec<Name>,
    pub filter: NameFilter,
    /// Whether it also depends on signals whose names are not known beforehand.
    pub hears_any: bool,
    /// How many transitions those states have.
    pub transitions: usize,
}

/// A chain that runs in one scope.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// An index into the script's chains.
    pub chain: usize,
    pub clock: Clock,
    /// Its one transition, if that is not always due.
    pub awaits: Option<Awaiting>,
    /// Its last list, if that draws.
    pub draws: Option<ListIndex>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Awaiting {
    /// The usual case: the end of the actions of the innermost state, which repeat like this.
    Actions(Repeat),
    Transition {
        state: StateIndex,
        /// Among that state's transitions.
        index: usize,
        /// How many levels its source lies above the innermost state.
        height: usize,
    },
}

/// Whose time and visit the rows see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clock {
    Innermost,
    /// That of a state which has not been entered yet.
    Arrival,
    /// That of the state this many levels above the innermost.
    Above(usize),
}

struct Scheduler<'a> {
    chart: &'a Chart,
    script: &'a Script,
    chains: Vec<Vec<Link>>,
    terms_left: usize,
    schedule: Schedule,
    /// Whether the last part can take more links.
    is_open: bool,
}

/// A schedule for each state, and the chains that they run.
pub(crate) fn schedules(chart: &Chart, script: &Script) -> (Vec<Option<Schedule>>, Vec<Vec<Link>>) {
    let terms = script.lists.iter().map(|it| it.cost).sum::<usize>() + chart.states.len();
    let (terms_left, schedule) = (SPARE_TERMS + GROWTH * terms, Schedule::default());
    let mut scheduler =
        Scheduler { chart, script, chains: Vec::new(), terms_left, schedule, is_open: false };
    // The root, and a state with an initial child, are hardly ever the innermost.
    let schedule = |(index, state): (_, &State)| {
        (index != ROOT && state.initial.is_none() && !(state.is_parallel && state.has_children))
            .then(|| scheduler.schedule(index))?
    };
    (chart.states.iter().enumerate().map(schedule).collect(), scheduler.chains)
}

impl Scheduler<'_> {
    fn schedule(&mut self, innermost: StateIndex) -> Option<Schedule> {
        let (states, chains) = (&self.chart.states, self.chains.len());
        (self.schedule, self.is_open) = (Schedule::default(), false);
        let lineage = &states[innermost].lineage[..];
        let is_later_region = |it: &StateIndex| {
            let parent = states[*it].parent;
            states[parent].is_parallel && *it != parent + 1
        };
        let covered = match lineage.iter().rposition(is_later_region) {
            Some(first) => lineage[first..].to_vec(),
            None => [&[ROOT], lineage].concat(),
        };
        let has_ended = is_at_end(self.chart, ROOT, lineage.first());
        let fits = self
            .add_samples(&covered)
            .and_then(|()| if has_ended { Some(()) } else { self.add_transitions(&covered) });
        if fits.is_none() {
            self.chains.truncate(chains);
        }
        fits.map(|()| std::mem::take(&mut self.schedule))
    }

    fn add_samples(&mut self, covered: &[StateIndex]) -> Option<()> {
        let states = &self.chart.states;
        for (state, height) in covered.iter().zip((0..covered.len()).rev()) {
            self.add_watches(&states[*state].stay.watches, clock_at(height))?;
            self.add_watches(&states[*state].stay.any_watches, Clock::Innermost)?;
            let awaited = if *state == ROOT { &self.chart.awaited[..] } else { &[] };
            for state in awaited {
                self.add_watches(&states[*state].arrival.watches, Clock::Arrival)?;
            }
        }
        Some(())
    }

    fn add_watches(&mut self, watches: &Watches, clock: Clock) -> Option<()> {
        for index in watches.clone() {
            let watch = &self.script.watches[index];
            let list = if let Watched::List(list) = watch.of { Some(list) } else { None };
            self.take_terms(watch.cost)?;
            self.listen_to(list);
            self.add(Link::Sample(index), watch.reads_clock.then_some(clock));
        }
        Some(())
    }

    fn add_transitions(&mut self, covered: &[StateIndex]) -> Option<()> {
        for (level, &state) in covered.iter().enumerate() {
            let has_ended = is_at_end(self.chart, state, covered.get(level + 1));
            for (index, transition) in self.chart.states[state].stay.transitions.iter().enumerate()
            {
                self.take_terms(1)?;
                let height = if transition.is_from_any { 0 } else { covered.len() - 1 - level };
                let is_due = match transition.is_from_any && has_ended {
                    true => Some(false),
                    false => is_due(self.chart, transition, &covered[covered.len() - 1 - height..]),
                };
                if is_due != Some(false) {
                    let awaits = is_due.is_none().then(|| self.awaiting(state, index, height));
                    self.add_transition(transition, awaits, height)?;
                }
                self.schedule.transitions += 1;
            }
        }
        Some(())
    }

    fn awaiting(&self, state: StateIndex, index: usize, height: usize) -> Awaiting {
        let source = &self.chart.states[state];
        let transition = &source.stay.transitions[index];
        if transition.check == Timing::OnStateFinished
            && !transition.is_from_any
            && !source.has_children
        {
            return Awaiting::Actions(source.repeat);
        }
        Awaiting::Transition { state, index, height }
    }

    fn add_transition(
        &mut self,
        transition: &Transition,
        awaits: Option<Awaiting>,
        height: usize,
    ) -> Option<()> {
        let list = transition.when.map(|it| &self.script.lists[it]);
        self.take_terms(list.map_or(0, |it| it.cost))?;
        self.listen_to(transition.when);
        let draws = transition.when.filter(|_| list.is_some_and(|it| !it.counts.is_empty()));
        self.is_open &= awaits.is_none();
        let clock = list.is_some_and(|it| it.reads_clock).then(|| clock_at(height));
        let position = self.schedule.transitions;
        let part = self.add(Link::Try { list: transition.when, position }, clock);
        (part.awaits, part.draws) = (awaits, draws);
        self.is_open = awaits.is_none() && draws.is_none();
        Some(())
    }

    /// Adds a link to the last part, or else to a new one.
    fn add(&mut self, link: Link, clock: Option<Clock>) -> &mut Part {
        let parts = &mut self.schedule.parts;
        if !self.is_open || parts.last().is_none_or(|last| clock.is_some_and(|it| it != last.clock))
        {
            let clock = clock.unwrap_or(Clock::Innermost);
            parts.push(Part { chain: self.chains.len(), clock, awaits: None, draws: None });
            self.chains.push(Vec::new());
        }
        self.is_open = true;
        let last = parts.len() - 1;
        self.chains[parts[last].chain].push(link);
        &mut parts[last]
    }

    fn listen_to(&mut self, list: Option<ListIndex>) {
        let Schedule { names, filter, hears_any, .. } = &mut self.schedule;
        for listen in list.iter().flat_map(|it| &self.script.lists[*it].listens) {
            *filter = filter.with(listen.filter());
            match listen {
                Listen::Named(name) => names.push(*name),
                Listen::Varying(_) | Listen::Any => *hears_any = true,
            }
        }
    }

    fn take_terms(&mut self, count: usize) -> Option<()> {
        let left = self.terms_left.checked_sub(count);
        self.terms_left = left.unwrap_or(0);
        left.map(drop)
    }
}

/// Whether a transition is due, if the active states alone tell. `path` leads from its source down
/// to the innermost state.
fn is_due(chart: &Chart, transition: &Transition, path: &[StateIndex]) -> Option<bool> {
    let source = &chart.states[path[0]];
    let is_on_time = match (transition.check, path.get(1)) {
        (Timing::Continuous, _) => Some(true),
        (Timing::OnStateFinished, Some(child)) if !source.is_parallel => {
            Some(chart.states[*child].is_final)
        }
        (Timing::OnStateFinished, None) if finishes_at_once(source) => Some(true),
        _ => None,
    };
    if !transition.may_not_reenter() {
        return is_on_time;
    }
    let (target, innermost) = (transition.to, path[path.len() - 1]);
    let lineage = chart.states[innermost].lineage.iter().copied();
    let common = lineage.rev().find(|it| chart.whole(*it).has(target)).unwrap_or(ROOT);
    match is_on_time {
        _ if common == target => Some(false),
        // The target may be active in another region.
        Some(true) if chart.states[common].is_parallel => None,
        _ => is_on_time,
    }
}

fn clock_at(height: usize) -> Clock {
    if height == 0 { Clock::Innermost } else { Clock::Above(height) }
}

/// Whether the machine with this top is at its end while this child of that is active.
fn is_at_end(chart: &Chart, top: StateIndex, child: Option<&StateIndex>) -> bool {
    !chart.states[top].is_parallel && child.is_some_and(|it| chart.states[*it].is_final)
}

/// Whether the state has finished by the time that its transitions are first tried.
pub(super) fn finishes_at_once(state: &State) -> bool {
    !state.has_children && state.stay.actions.is_empty() && state.repeat == Repeat::Once
}
