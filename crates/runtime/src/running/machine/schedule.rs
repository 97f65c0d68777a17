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

/// For an instance whose innermost state is this one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    pub parts: Vec<Part>,
    /// It holds only on a tick on which none of these signals reaches the instance.
    pub names: Vec<Name>,
    pub filter: NameFilter,
    /// Whether it also depends on signals whose names are not known beforehand.
    pub hears_any: bool,
}

/// A chain that runs in one scope.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// An index into the script's chains.
    pub chain: usize,
    pub clock: Clock,
    /// What its one transition waits for, and the level of that transition's source.
    pub awaits: Option<(Timing, usize)>,
    /// Its last list, if that draws.
    pub draws: Option<ListIndex>,
}

/// Whose time and visit the rows see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clock {
    Innermost,
    /// That of a state which has not been entered yet.
    Arrival,
    Level(usize),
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
        (index != ROOT && state.initial.is_none()).then(|| scheduler.schedule(index))?
    };
    (chart.states.iter().enumerate().map(schedule).collect(), scheduler.chains)
}

impl Scheduler<'_> {
    fn schedule(&mut self, innermost: StateIndex) -> Option<Schedule> {
        let (states, chains) = (&self.chart.states, self.chains.len());
        (self.schedule, self.is_open) = (Schedule::default(), false);
        let lineage = &states[innermost].lineage[..];
        let has_ended = lineage.first().is_some_and(|top| states[*top].is_final);
        let fits = self
            .add_samples(lineage)
            .and_then(|()| if has_ended { Some(()) } else { self.add_transitions(lineage) });
        if fits.is_none() {
            self.chains.truncate(chains);
        }
        fits.map(|()| std::mem::take(&mut self.schedule))
    }

    fn add_samples(&mut self, lineage: &[StateIndex]) -> Option<()> {
        let states = &self.chart.states;
        self.add_watches(&states[ROOT].stay.watches, Clock::Innermost)?;
        for state in &self.chart.awaited {
            self.add_watches(&states[*state].arrival.watches, Clock::Arrival)?;
        }
        let mut levels = lineage.iter().enumerate();
        levels.try_for_each(|(level, state)| {
            self.add_watches(&states[*state].stay.watches, clock_at(level, lineage))
        })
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

    fn add_transitions(&mut self, lineage: &[StateIndex]) -> Option<()> {
        let states = &self.chart.states;
        let own = lineage.iter().enumerate().flat_map(|(level, state)| {
            states[*state].stay.transitions.iter().map(move |it| (it, level))
        });
        let any =
            states[ROOT].stay.transitions.iter().map(|it| (it, lineage.len().saturating_sub(1)));
        for (position, (transition, level)) in any.chain(own).enumerate() {
            self.take_terms(1)?;
            if transition.from != ROOT || transition.reenter || !lineage.contains(&transition.to) {
                self.add_transition(transition, position, level, lineage)?;
            }
        }
        Some(())
    }

    fn add_transition(
        &mut self,
        transition: &Transition,
        position: usize,
        level: usize,
        lineage: &[StateIndex],
    ) -> Option<()> {
        let list = transition.when.map(|it| &self.script.lists[it]);
        self.take_terms(list.map_or(0, |it| it.cost))?;
        self.listen_to(transition.when);
        let is_finished =
            lineage.get(level).is_some_and(|it| finishes_at_once(&self.chart.states[*it]));
        let awaits = match transition.check {
            Timing::Continuous => None,
            Timing::OnStateFinished if is_finished => None,
            check => Some((check, level)),
        };
        let draws = transition.when.filter(|_| list.is_some_and(|it| !it.counts.is_empty()));
        self.is_open &= awaits.is_none();
        let clock = list.is_some_and(|it| it.reads_clock).then(|| clock_at(level, lineage));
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

fn clock_at(level: usize, lineage: &[StateIndex]) -> Clock {
    if level + 1 >= lineage.len() { Clock::Innermost } else { Clock::Level(level) }
}

/// Whether the state has finished by the time that its transitions are first tried.
pub(super) fn finishes_at_once(state: &State) -> bool {
    !state.has_children && state.stay.actions.is_empty() && state.repeat == Repeat::Once
}
