//! Fits the expectations of states, values and lists to a run.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use gatewright_model::scenario::{Ending, Scenario, Step, TriggerStage};
use gatewright_model::{Asset, Sort};

use super::{TimedStep, reach};
use crate::scenario::expectations::Examiner;

/// Tries a failed expectation on the ticks around its own.
pub(super) struct Probe {
    index: usize,
    ticks: RangeInclusive<u32>,
    /// The first and last tick of each stretch in which it is met.
    met: Vec<(u32, u32)>,
    /// What is met in its place, on its own tick.
    instead: Option<Step>,
}

impl Probe {
    pub fn all(scenario: &Scenario, failed: &BTreeSet<usize>) -> Vec<Self> {
        let inputs = scenario.steps.iter().filter(|(_, step)| !step.is_expectation());
        let inputs: BTreeSet<_> = inputs.map(|(tick, _)| *tick).collect();
        let probe = |index: usize| {
            let (tick, step) = &scenario.steps[index];
            let reach = reach(scenario, *tick);
            // Across an input, a step would be about something else.
            let after = inputs.range(..=tick).next_back().copied().unwrap_or(0);
            let before = inputs.range(tick + 1..).next().map_or(u32::MAX, |it| it - 1);
            let around = tick.saturating_sub(reach).max(after)..=(tick + reach).min(before);
            let ticks = step.deadline().map_or(around, |last| *tick..=last);
            step.events().next().is_none().then(|| Self {
                index,
                ticks,
                met: Vec::new(),
                instead: None,
            })
        };
        failed.iter().copied().filter_map(probe).collect()
    }

    pub fn look(&mut self, examiner: &Examiner) {
        let ((tick, step), now) = (&examiner.scenario.steps[self.index], examiner.tick);
        if !self.ticks.contains(&now) {
            return;
        }
        if examiner.check(step).is_ok() {
            match self.met.last_mut() {
                Some((_, last)) if *last + 1 == now => *last = now,
                _ => self.met.push((now, now)),
            }
        } else if now == *tick {
            let mut others = alternatives(step, examiner).into_iter();
            self.instead = others.find(|it| it.is_finite() && examiner.check(it).is_ok());
        }
    }

    /// Moving a step keeps what it says, so that comes before changing it.
    pub fn mend(self, scenario: &Scenario) -> Option<(usize, TimedStep)> {
        let (tick, step) = &scenario.steps[self.index];
        let mended = if step.deadline().is_some() {
            self.shortened(step, scenario)
        } else {
            let nearest = self.met.iter().map(|(first, last)| *tick.clamp(first, last));
            let moved = nearest.min_by_key(|it| it.abs_diff(*tick)).map(|it| (it, step.clone()));
            moved.or(self.instead.map(|it| (*tick, it)))
        };
        Some((self.index, mended?))
    }

    /// "Always" and "never" give way at their ends. A breach in the middle is for the user to judge.
    fn shortened(&self, step: &Step, scenario: &Scenario) -> Option<TimedStep> {
        let (start, end) = (*self.ticks.start(), *self.ticks.end());
        let is_most = |(first, last): &&(u32, u32)| {
            first - start <= reach(scenario, start)
                && end - last <= reach(scenario, end)
                && last - first >= (end - start) / 2
        };
        let (&(first, last), mut step) = (self.met.iter().find(is_most)?, step.clone());
        *step.deadline_mut()? = last;
        Some((first, step))
    }
}

/// What else a step could say of the same thing.
fn alternatives(step: &Step, examiner: &Examiner) -> Vec<Step> {
    use TriggerStage::{Complete, Satisfied, Unsatisfied};
    let play = examiner.play;
    let each =
        |names: Vec<String>, step: &dyn Fn(String) -> Step| names.into_iter().map(step).collect();
    match step.clone() {
        Step::ExpectState(object, machine, path) | Step::ExpectNotState(object, machine, path) => {
            let watch = examiner.watch(&object, &Asset::runnable(Sort::Machine, &*machine));
            let mut active = watch.map(|it| it.innermost()).unwrap_or_default();
            // Of several regions, it is about the one that has most of its path.
            let shared = |other: &str| {
                other.split('/').zip(path.split('/')).take_while(|(a, b)| a == b).count()
            };
            active.sort_by_key(|it| std::cmp::Reverse(shared(it)));
            each(active, &|it| Step::ExpectState(object.clone(), machine.clone(), it))
        }
        Step::ExpectStage(object, sequence, trigger, _) => [Unsatisfied, Satisfied, Complete]
            .map(|it| Step::ExpectStage(object.clone(), sequence.clone(), trigger.clone(), it))
            .into(),
        Step::ExpectEnding(object, sequence, _) => [Ending::Succeeded, Ending::Failed]
            .map(|it| Step::ExpectEnding(object.clone(), sequence.clone(), it))
            .into(),
        Step::ExpectEntry(object, checklist, _) => {
            let entries = play.entries(&checklist).into_iter().chain([""]).map(str::to_owned);
            each(entries.collect(), &|it| Step::ExpectEntry(object.clone(), checklist.clone(), it))
        }
        Step::ExpectProfile(object, _) => {
            let active = play.damageable_status(&object).map(|it| it.profile);
            Vec::from_iter(active.map(|it| Step::ExpectProfile(object, it)))
        }
        Step::ExpectRunning(object, sequence, is) => {
            vec![Step::ExpectRunning(object, sequence, !is)]
        }
        Step::ExpectInside(zone, visitor, is) => vec![Step::ExpectInside(zone, visitor, !is)],
        Step::ExpectUsing(zone, visitor, is) => vec![Step::ExpectUsing(zone, visitor, !is)],
        Step::ExpectList(list, target, is) => vec![Step::ExpectList(list, target, !is)],
        _ => Vec::from_iter(with_present_value(step, examiner)),
    }
}

fn with_present_value(step: &Step, examiner: &Examiner) -> Option<Step> {
    let value = examiner.value(step).ok()?;
    let exact = match step.clone().with_tolerance(None) {
        Step::ExpectVariable(name, _) => Step::ExpectVariable(name, value),
        Step::ExpectVariableOf(object, name, _) => Step::ExpectVariableOf(object, name, value),
        Step::ExpectProperty(object, path, keys, _) => {
            Step::ExpectProperty(object, path, keys, value)
        }
        _ => return None,
    };
    Some(exact.with_tolerance(step.tolerance()))
}
