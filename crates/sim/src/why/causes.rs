//! What stands in the way besides rows, and so what is worth aiming for.

use gatewright_model::machine::is_within;
use gatewright_runtime::export::{Part, Site, Timing};
use gatewright_runtime::{Phase, TriggerStage, Verdict};

use super::subject::{Goal, Inquiry, failing_guard};
use crate::{Play, Watch};

/// What to aim for, unless no change to rows would help, and the causes.
type Framing = (Option<Goal>, Vec<String>);

impl Inquiry {
    /// The inquiry as it is best asked, with its goal and causes.
    pub(super) fn framed(&self) -> Option<(Self, Option<Goal>, Vec<String>)> {
        let mut inquiry = self.clone();
        let (goal, causes) = match &mut inquiry {
            Self::List { .. } => {
                (Some(Goal::Rows(!self.read(&[], Goal::Rows(true))?.is_met)), Vec::new())
            }
            Self::Site { play, object, asset, site } => {
                of_site(play, play.watch_asset(object, asset)?, site)?
            }
            Self::Attempt { got_through, .. } => {
                match (*got_through, self.read(&[], Goal::Succeeds)?.is_met) {
                    (false, false) => (Some(Goal::Succeeds), Vec::new()),
                    (false, true) => (None, vec!["it would get through now".to_owned()]),
                    (true, true) => (Some(Goal::IsStopped), Vec::new()),
                    (true, false) => (None, Vec::new()),
                }
            }
        };
        Some((inquiry, goal, causes))
    }
}

fn of_site(play: &Play, watch: Watch, site: &mut Site) -> Option<Framing> {
    let result = watch.trace(site)?.result;
    match site.part {
        _ if !site.action.is_empty() => {}
        Part::Transition(_) if play.tick().is_none() => {
            return Some((Some(Goal::Rows(!result)), hindrances(watch, site)));
        }
        _ if play.tick().is_none() => {}
        Part::Transition(_) => return Some(of_transition(play, watch, site, result)),
        Part::Start | Part::End => return of_trigger(watch, site),
        _ => {}
    }
    Some((Some(Goal::Rows(!result)), Vec::new()))
}

/// Something else is in the way, so rows are of interest only if they fail too.
fn blocked(cause: String, result: bool) -> Framing {
    ((!result).then_some(Goal::Rows(true)), vec![cause])
}

fn of_transition(play: &Play, watch: Watch, site: &Site, result: bool) -> Framing {
    if watch.last_firing().is_some_and(|it| it.site == *site && Some(it.tick) == play.tick()) {
        let afresh = (!result).then_some(
            "its rows show how things stand after that, with holds and timers started afresh",
        );
        return (
            None,
            ["it fired on this tick"].into_iter().chain(afresh).map(str::to_owned).collect(),
        );
    }
    let verdicts = watch.verdicts();
    let Some(place) = verdicts.iter().position(|(it, _)| it == site) else {
        return blocked(not_tried(watch, site), result);
    };
    let source = if site.state.is_empty() { "the active state" } else { &site.state };
    let cause = match &verdicts[place].1 {
        Verdict::NotFinished => format!("{source} has not finished"),
        Verdict::NoIterationEnded => format!("{source} ends no iteration on this tick"),
        Verdict::TargetIsActive => "its target is active already".to_owned(),
        Verdict::MachineEnded => "the machine has stopped, or is in a final state".to_owned(),
        verdict => {
            let rival = verdicts[..place].iter().find(|(_, it)| *it == Verdict::Passes);
            return contested(verdict, rival.map(|(it, _)| watch.transition_name(it)));
        }
    };
    blocked(cause, result)
}

/// What else would keep a transition from firing, were its source active. It is for a run at rest.
fn hindrances(watch: Watch, site: &Site) -> Vec<String> {
    let (source, target) = (&*site.state, watch.transition_at(site).map_or("", |it| &it.to));
    let passes = |site: &Site| watch.trace(site).is_none_or(|it| it.result);
    let left = lineage(source).filter(|it| !is_within(target, it) || *it == target);
    let entered = lineage(target).filter(|it| !is_within(source, it) || *it == target);
    let guards = (left.map(|it| Verdict::CannotExit(it.to_owned())))
        .chain(entered.map(|it| Verdict::CannotEnter(it.to_owned())));
    let guard = guards.filter_map(|it| failing_guard(&it)).find(|(_, guard)| !passes(guard));
    let tried = std::iter::once("").chain(lineage(source)).flat_map(|state| {
        let sites = (0..).map(move |index| Site::new(state, Part::Transition(index)));
        sites.map_while(move |site| Some((watch.transition_at(&site)?, site)))
    });
    let rival = tried.take_while(|(_, it)| it != site).find(|(rival, at)| {
        let is_passed_over = at.state.is_empty() && !rival.reenter && is_within(source, &rival.to);
        rival.active && rival.check == Timing::Continuous && !is_passed_over && passes(at)
    });
    let timing = watch.transition_at(site).and_then(|it| match it.check {
        _ if !it.active => Some("it is switched off"),
        Timing::Continuous => None,
        Timing::OnStateFinished => Some("it is only tried once its source has finished"),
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
        return (Some(Goal::Rows(false)), vec!["it passes, and is the next to fire".to_owned()]);
    }
    let guard = failing_guard(verdict).map(|(name, _)| format!("the guard {name} fails"));
    let rival = rival.map(|name| format!("{name} has higher priority, and wins"));
    (Some(Goal::Fires), guard.into_iter().chain(rival).collect())
}

fn not_tried(watch: Watch, site: &Site) -> String {
    let source = &site.state;
    if source.is_empty() || watch.active().iter().any(|(path, _)| path == source) {
        return "it is switched off".to_owned();
    }
    let Some(firing) = watch.last_firing().filter(|it| it.left.contains(source)) else {
        return format!("its source {source} is not active");
    };
    let (name, tick) = (watch.transition_name(&firing.site), firing.tick);
    if firing.site == *site {
        format!("it fired on tick {tick}, and {source} is no longer active")
    } else if priority(&firing.site) < priority(site) {
        format!("{name} has higher priority and won on tick {tick}, so {source} is not active")
    } else {
        format!("its source {source} is not active: {name} fired on tick {tick}")
    }
}

/// Lower goes first. Among states that are active together, an outer one has the shorter path.
fn priority(site: &Site) -> (usize, usize) {
    (site.state.len(), if let Part::Transition(index) = site.part { index } else { 0 })
}

/// A trigger that has started is asked about its end list.
fn of_trigger(watch: Watch, site: &mut Site) -> Option<Framing> {
    let status = watch.sequence()?;
    let trigger = status.triggers.iter().find(|it| it.name == site.state)?;
    let cause = match (status.phase, trigger.stage) {
        (_, TriggerStage::Complete) => return Some((None, vec!["it is complete".to_owned()])),
        (Phase::Waiting, _) => "the sequence is not enabled".to_owned(),
        (Phase::Ended, _) => "the sequence has ended".to_owned(),
        _ if !trigger.waits_for.is_empty() => {
            format!("it waits for {} to complete", trigger.waits_for.join(" and "))
        }
        (_, TriggerStage::Satisfied) if site.part == Part::Start => {
            site.part = Part::End;
            "it has started, and waits for its end list".to_owned()
        }
        (_, TriggerStage::Unsatisfied) if site.part == Part::End => "it has not started".to_owned(),
        _ => return Some((Some(Goal::Rows(!watch.trace(site)?.result)), Vec::new())),
    };
    Some(blocked(cause, watch.trace(site)?.result))
}
