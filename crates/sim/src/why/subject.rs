//! What is asked about, and running it on a copy with some changes.

use std::sync::Arc;

use gatewright_catalog::Type;
use gatewright_model::scenario::HitStep;
use gatewright_model::{Asset, Project};
use gatewright_runtime::Verdict;
use gatewright_runtime::arena::ZoneCheck;
use gatewright_runtime::export::{Part, Site};
use gatewright_runtime::trace::Trace;

use super::change::signals;
use super::{Change, Knob, rows};
use crate::{MockPayload, Play, Preview, Question, Watch};

/// Something to ask "why?" of, at one moment.
#[derive(Clone, Debug)]
pub enum Inquiry {
    List {
        preview: Box<Preview>,
        project: Arc<Project>,
        list: String,
        target: Option<String>,
        payload: Option<MockPayload>,
        seed: u64,
    },
    /// A transition, a trigger or any other list inside what an object runs.
    Site { play: Arc<Play>, object: String, asset: Asset, site: Site },
    /// A visit or a hit, if it were made now. Of one that got through, it asks what would stop it.
    Attempt { play: Arc<Play>, attempt: Attempt, got_through: bool },
}

/// What a story is about, so that it can be tried again.
#[derive(Clone, Debug, PartialEq)]
pub enum Attempt {
    Entry { zone: String, visitor: String },
    Activation { zone: String, visitor: String },
    Hit(HitStep),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The list itself has this result.
    Rows(bool),
    /// The transition passes its rows and guards, and is the first to.
    Fires,
    /// The visit or hit gets through.
    Succeeds,
    IsStopped,
}

impl Goal {
    pub fn aim(self) -> &'static str {
        match self {
            Self::Rows(true) => "make it true",
            Self::Rows(false) => "make it false",
            Self::Fires => "make it fire",
            Self::Succeeds => "let it through",
            Self::IsStopped => "stop it",
        }
    }
}

/// A list that has to have a certain result.
pub(super) struct Gate {
    /// Empty for the list that is asked about.
    pub name: String,
    pub trace: Trace,
    pub want: bool,
}

impl Gate {
    fn own(trace: Trace, want: bool) -> Self {
        Self { name: String::new(), trace, want }
    }

    pub fn cost(&self) -> usize {
        rows::cost(&self.trace.rows, self.want)
    }
}

/// What came of one run.
pub(super) struct Reading {
    pub is_met: bool,
    pub gates: Vec<Gate>,
    /// Whether it is a visit that a zone's limit has refused.
    pub lacks_room: bool,
    /// The mocks and variables that it ran with.
    pub now: Preview,
}

impl Reading {
    /// The fewest rows that still have to flip.
    pub fn cost(&self) -> usize {
        self.gates.iter().map(Gate::cost).sum()
    }

    /// Whether the goal is met, or no row needs more than time.
    pub fn is_ripe(&self) -> bool {
        self.is_met || (self.cost() == 0 && self.seconds_to_go() > 0.0)
    }

    /// At most this long, as holds may count one after another.
    pub fn seconds_to_go(&self) -> f32 {
        let waiting = self.gates.iter().flat_map(|it| rows::waiting(&it.trace.rows, it.want));
        waiting.map(|(_, seconds)| seconds).sum()
    }

    pub fn work(&self) -> usize {
        let rows = self.gates.iter().map(|it| rows::count(&it.trace.rows));
        1 + self.now.scene().objects.len() + rows.sum::<usize>()
    }
}

impl Inquiry {
    pub(super) fn now(&self) -> &Preview {
        match self {
            Self::List { preview, .. } => preview,
            Self::Site { play, .. } | Self::Attempt { play, .. } => &play.now,
        }
    }

    pub(super) fn project(&self) -> &Project {
        match self {
            Self::List { project, .. } => project,
            Self::Site { play, .. } | Self::Attempt { play, .. } => &play.playable.project,
        }
    }

    /// An exported file may have variables that the project lacks. Their values tell their types.
    pub(super) fn variable_type(&self, name: &str) -> Option<Type> {
        let now = self.now();
        let (host, program, variables) = (&now.host, now.program(), now.variables());
        let present = || host.literal(variables.get(program.variable(name)?)?, program);
        self.project().variable_type(name).or_else(|| present()?.plain_type())
    }

    pub(super) fn change(&self, now: &mut Preview, changes: &[Change]) -> Option<()> {
        changes.iter().try_for_each(|change| match &change.knob {
            Knob::Variable(name) => {
                now.set_variable(name, &change.to, &self.variable_type(name)?).ok()
            }
            Knob::VariableOf(object, name) => now.set_variable_for(object, name, &change.to).ok(),
            _ => change.change_mocks(&mut now.host),
        })
    }

    /// Runs a copy with the changes, in which signals have arrived already.
    pub(super) fn read(&self, changes: &[Change], goal: Goal) -> Option<Reading> {
        let changed = |play: &Play| {
            let mut copy = play.clone();
            self.change(&mut copy.now, changes).map(|()| copy)
        };
        match self {
            Self::List { preview, list, target, payload, seed, .. } => {
                let (mut now, given) =
                    (Preview::clone(preview), changes.iter().find_map(Change::payload));
                self.change(&mut now, changes)?;
                let (target, payload) = (target.as_deref(), given.as_ref().or(payload.as_ref()));
                let trace = now.trace(Question { list, target, payload, seed: *seed })?;
                let want = goal != Goal::Rows(false);
                let is_met = trace.result == want;
                Some(Reading {
                    is_met,
                    gates: vec![Gate::own(trace, want)],
                    lacks_room: false,
                    now,
                })
            }
            Self::Site { play, object, asset, site } => {
                let mut copy = changed(play)?;
                signals(changes).for_each(|(name, payload)| copy.hear(name, object, payload));
                read_site(&copy, copy.watch_asset(object, asset)?, site, goal)
            }
            Self::Attempt { play, attempt, .. } => {
                let mut copy = changed(play)?;
                let now = copy.preview();
                let story = copy.try_again(attempt)?;
                let want = goal != Goal::IsStopped;
                let lists = story.lines.iter().filter_map(|line| line.list.as_ref());
                let mut gates =
                    lists.filter(|it| matches!(it.site.part, Part::Conditions | Part::CanReceive));
                let passed =
                    gates.find(|it| !want && !it.trace.rows.is_empty()).map(|it| &it.trace);
                let gate = story.stopped_by.as_ref().or(passed);
                let gates = gate.iter().map(|it| Gate::own(Trace::clone(it), want)).collect();
                let lacks_room = story.failed_check == Some(ZoneCheck::Limit);
                Some(Reading { is_met: story.succeeded == want, gates, lacks_room, now })
            }
        }
    }
}

pub(super) fn read_site(play: &Play, watch: Watch, site: &Site, goal: Goal) -> Option<Reading> {
    let (trace, want) = (watch.trace(site)?, goal != Goal::Rows(false));
    let mut is_met = trace.result == want;
    let mut gates = vec![Gate::own(trace, want)];
    if goal == Goal::Fires {
        let verdicts = watch.verdicts();
        let place = verdicts.iter().position(|(it, _)| it == site)?;
        let rivals = rivals(watch, &verdicts, place)
            .map(|it| (watch.transition_name(it), it.clone(), false));
        let guard = failing_guard(&verdicts[place].1).map(|(name, site)| (name, site, true));
        for (name, site, want) in guard.into_iter().chain(rivals) {
            gates.push(Gate { name, trace: watch.trace(&site)?, want });
        }
        is_met = gates.len() == 1 && verdicts[place].1 == Verdict::Passes;
    }
    Some(Reading { is_met, gates, lacks_room: false, now: play.preview() })
}

/// The transitions that pass, and keep the one at `place` from firing.
pub(super) fn rivals<'a>(
    watch: Watch<'a>,
    verdicts: &'a [(Site, Verdict)],
    place: usize,
) -> impl Iterator<Item = &'a Site> {
    let passing = verdicts[..place].iter().filter(|(_, it)| *it == Verdict::Passes);
    passing.map(|(it, _)| it).filter(move |it| !watch.fires_besides(&verdicts[place].0, it))
}

/// The name and site of the guard that a verdict blames.
pub(super) fn failing_guard(verdict: &Verdict) -> Option<(String, Site)> {
    let (name, state, part) = match verdict {
        Verdict::CannotExit(state) => ("Can exit", state, Part::CanExit),
        Verdict::CannotEnter(state) => ("Can enter", state, Part::CanEnter),
        _ => return None,
    };
    Some((format!("{name} of {state}"), Site { state: state.clone(), part, action: Vec::new() }))
}
