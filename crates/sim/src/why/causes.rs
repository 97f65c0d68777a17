//! What stands in the way besides rows, and so what is worth aiming for.

use gatewright_model::Asset;
use gatewright_model::machine::is_within;
use gatewright_runtime::export::{Part, Site, Timing};
use gatewright_runtime::{Phase, TriggerStage, Verdict};

use super::settled::{Fate, Settled, entry_index};
use super::subject::{Goal, Inquiry, failing_guard, rivals};
use crate::{Play, Watch};

pub(super) struct Framing {
    /// What to aim for, unless no change to rows would help.
    pub goal: Option<Goal>,
    pub causes: Vec<String>,
    /// Whether time runs for the list's holds and timers.
    pub is_counting: bool,
}

impl Framing {
    fn new(goal: Option<Goal>, causes: Vec<String>) -> Self {
        Self { goal, causes, is_counting: true }
    }

    /// Nothing but the rows decides, so the aim is the other result.
    fn flipping(result: bool) -> Self {
        Self::new(Some(Goal::Rows(!result)), Vec::new())
    }

    /// Something else is in the way, so rows are of interest only if they fail too.
    fn blocked(cause: impl Into<String>, result: bool) -> Self {
        Self::new((!result).then_some(Goal::Rows(true)), vec![cause.into()])
    }

    /// [`Self::blocked`] for a list whose time stands still.
    fn idle(cause: impl Into<String>, result: bool) -> Self {
        Self { is_counting: false, ..Self::blocked(cause, result) }
    }
}

impl Inquiry {
    /// The inquiry as it is best asked, with its goal and causes.
    pub(super) fn framed(&self) -> Option<(Self, Framing)> {
        let mut inquiry = self.clone();
        let framing = match &mut inquiry {
            Self::List { .. } => Framing::flipping(self.read(&[], Goal::Rows(true))?.is_met),
            Self::Site { play, object, asset, site } => {
                (*asset, *site) = play.in_run(object, asset, site);
                of_site(play, object, asset, site)?
            }
            Self::Attempt { got_through, .. } => {
                let (goal, causes) = match (*got_through, self.read(&[], Goal::Succeeds)?.is_met) {
                    (false, false) => (Some(Goal::Succeeds), Vec::new()),
                    (false, true) => (None, vec!["it would get through now".to_owned()]),
                    (true, true) => (Some(Goal::IsStopped), Vec::new()),
                    (true, false) => (None, Vec::new()),
                };
                Framing::new(goal, causes)
            }
        };
        Some((inquiry, framing))
    }
}

/// A trigger that has started is asked about its end list.
fn of_site(play: &Play, object: &str, asset: &Asset, site: &mut Site) -> Option<Framing> {
    let watch = play.watch_asset(object, asset)?;
    if let Some(Settled { fate, text, .. }) = Settled::of(play, object, asset, site) {
        if fate != Fate::Started {
            return Some(Framing::new(None, vec![text]));
        }
        site.part = Part::End;
        return Some(Framing::blocked(text, watch.trace(site)?.result));
    }
    let result = watch.trace(site)?.result;
    Some(match site.part {
        _ if !site.action.is_empty() => Framing::flipping(result),
        Part::Transition(_) | Part::Any(_) if play.tick().is_none() => {
            Framing { causes: hindrances(watch, site), ..Framing::flipping(result) }
        }
        _ if play.tick().is_none() => Framing::flipping(result),
        Part::Transition(_) | Part::Any(_) => of_transition(watch, site, result),
        Part::Start | Part::End => of_trigger(watch, site, result)?,
        Part::When => of_entry(watch, entry_index(play, asset, site), result),
        _ => Framing::flipping(result),
    })
}

fn of_transition(watch: Watch, site: &Site, result: bool) -> Framing {
    let verdicts = watch.verdicts();
    let Some(place) = verdicts.iter().position(|(it, _)| it == site) else {
        return Framing::idle(not_tried(watch, site), result);
    };
    let source = if site.state.is_empty() { "the active state" } else { &site.state };
    let cause = match &verdicts[place].1 {
        Verdict::NotFinished => format!("{source} has not finished"),
        Verdict::NotFailed => format!("{source} has not failed"),
        Verdict::NoIterationEnded => format!("{source} ends no iteration on this tick"),
        Verdict::TargetIsActive => "its target is active already".to_owned(),
        Verdict::MachineEnded => {
            return Framing::idle("the machine has stopped, or is in a final state", result);
        }
        verdict => {
            let rival = rivals(watch, &verdicts, place).next();
            return contested(verdict, rival.map(|it| watch.transition_name(it)));
        }
    };
    Framing::blocked(cause, result)
}

/// What else would keep a transition from firing, were its source active. It is for a run at rest.
fn hindrances(watch: Watch, site: &Site) -> Vec<String> {
    let target = watch.transition_at(site).map(|(_, to)| to).unwrap_or_default();
    let (source, target) = (&*site.state, target.as_str());
    let passes = |site: &Site| watch.trace(site).is_none_or(|it| it.result);
    let left = lineage(source).filter(|it| !is_within(target, it) || *it == target);
    let entered = lineage(target).filter(|it| !is_within(source, it) || *it == target);
    let guards = (left.map(|it| Verdict::CannotExit(it.to_owned())))
        .chain(entered.map(|it| Verdict::CannotEnter(it.to_owned())));
    let guard = guards.filter_map(|it| failing_guard(&it)).find(|(_, guard)| !passes(guard));
    let tried = std::iter::once("").chain(lineage(source)).flat_map(|state| {
        let all = move |part: fn(usize) -> Part| {
            let sites = (0..).map(move |index| Site::new(state, part(index)));
            sites.map_while(move |site| Some((watch.transition_at(&site)?, site)))
        };
        // After a state's own come those from Any State of the machine that it uses.
        all(Part::Transition).chain(all(Part::Any).filter(move |_| !state.is_empty()))
    });
    let rival = tried.take_while(|(_, it)| it != site).find(|((rival, to), at)| {
        let is_from_any = at.state.is_empty() || matches!(at.part, Part::Any(_));
        let is_passed_over = is_from_any && !rival.reenter && is_within(source, to);
        rival.active
            && rival.check == Timing::Continuous
            && !is_passed_over
            && passes(at)
            && !watch.fires_besides(site, at)
    });
    let timing = watch.transition_at(site).and_then(|(it, _)| match it.check {
        _ if !it.active => Some("it is switched off"),
        Timing::Continuous => None,
        Timing::OnStateFinished => Some("it is only tried once its source has finished"),
        Timing::OnStateFailed => Some("it is only tried once its source has failed"),
        _ => Some("it is only tried as its source ends an iteration"),
    });
    let guard = guard.map(|(name, _)| format!("the guard {name} fails"));
    let rival = rival.map(|(_, it)| watch.transition_name(&it));
    let rival = rival.map(|name| format!("{name} has higher priority, and its rows pass"));
    timing.map(str::to_owned).into_iter().chain(guard).chain(rival).collect()
}

/// The path of each state down to this one.
fn lineage(path: &str) -> impl Iterator<Item = &str> {
    let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
    ends.filter(|end| *end > 0).map(|end| &path[..end])
}

/// For a transition that is tried, with the first before it that passes.
fn contested(verdict: &Verdict, rival: Option<String>) -> Framing {
    if *verdict == Verdict::Passes && rival.is_none() {
        let cause = "it passes, and is the next to fire".to_owned();
        return Framing::new(Some(Goal::Rows(false)), vec![cause]);
    }
    let guard = failing_guard(verdict).map(|(name, _)| format!("the guard {name} fails"));
    let rival = rival.map(|name| format!("{name} has higher priority, and wins"));
    Framing::new(Some(Goal::Fires), guard.into_iter().chain(rival).collect())
}

fn not_tried(watch: Watch, site: &Site) -> String {
    let source = &site.state;
    if source.is_empty() || watch.active().iter().any(|(path, _)| path == source) {
        return "it is switched off".to_owned();
    }
    format!("its source {source} is not active")
}

fn of_trigger(watch: Watch, site: &Site, result: bool) -> Option<Framing> {
    let status = watch.sequence()?;
    let trigger = status.triggers.iter().find(|it| it.name == site.state)?;
    let cause = match (status.phase, trigger.stage) {
        (Phase::Waiting, _) => "the sequence is not enabled".to_owned(),
        (Phase::Ended, _) => "the sequence has ended".to_owned(),
        _ if !trigger.waits_for.is_empty() => {
            format!("it waits for {} to complete", watch.awaited(trigger))
        }
        (_, TriggerStage::Unsatisfied) if site.part == Part::End => "it has not started".to_owned(),
        _ => return Some(Framing::flipping(result)),
    };
    Some(Framing::idle(cause, result))
}

/// For the list of a watcher, or of the checklist's entry at `index`.
fn of_entry(watch: Watch, index: Option<usize>, result: bool) -> Framing {
    match watch.watcher() {
        Some(status) if !status.is_enabled => Framing::idle("it is not enabled", result),
        Some(status) if index.is_some() && status.current != index => {
            Framing::blocked("it is not the current entry", result)
        }
        _ => Framing::flipping(result),
    }
}
