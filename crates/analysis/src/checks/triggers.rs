//! Finds the triggers that can never complete.

use std::collections::{HashMap, HashSet};

use gatewright_compiler::{Code, Problem};
use gatewright_model::sequence::Sequence;
use gatewright_model::{Inner, ListRef, ListSlot, PartId, Place};
use gatewright_runtime::export::Trigger;

use super::{DeadLists, Findings, actions};
use crate::causes::{Cause, Warning};
use crate::facts::Facts;
use crate::logic::{Encoder, Possibility};

/// Why a trigger never completes.
struct Stuck {
    reason: String,
    /// The warning at the start of the chain that it is in, which may be its own.
    cause: Cause,
}

pub(super) fn check(
    (source, triggers): (&Sequence, &[Trigger]),
    place: &Place,
    facts: &Facts,
    dead: &DeadLists,
    findings: &mut Findings,
) {
    let pairs = || source.triggers.values().map(|it| it.id()).zip(triggers);
    let itself = |id| {
        Cause::Warning(
            Code::TriggerNeverCompletes,
            ListRef::inner(&place.asset, id, ListSlot::Start),
        )
    };
    let (last, mut stuck) = (last_needed(triggers), HashMap::new());
    for (id, trigger) in pairs() {
        let found = dead_list(id, dead).or_else(|| {
            let reason = endless_events(trigger, Encoder::new(facts, &mut findings.premises));
            Some(Stuck { reason: reason.or_else(|| too_late(trigger, &last))?, cause: itself(id) })
        });
        stuck.extend(found.map(|it| (trigger.name.as_str(), it)));
    }
    add_those_that_wait(triggers, &mut stuck, |index| itself(source.triggers[index].id()));
    findings.warnings.extend(pairs().filter_map(|(id, Trigger { name, .. })| {
        let Stuck { reason, cause } = stuck.remove(name.as_str())?;
        let message = format!("\"{name}\" can never complete: {reason}");
        let place = place.inside(Inner::state(name, id));
        Some(Warning::new(Problem::new(Code::TriggerNeverCompletes, place, message), [cause]))
    }));
}

fn awaited(trigger: &Trigger) -> usize {
    trigger.awaits.of(trigger.after.len())
}

fn waits_for_all(trigger: &Trigger) -> bool {
    awaited(trigger) == trigger.after.len()
}

fn dead_list(id: PartId, dead: &DeadLists) -> Option<Stuck> {
    [ListSlot::Start, ListSlot::End].into_iter().find_map(|slot| {
        let cause = dead.get(&(id, slot))?.clone();
        Some(Stuck { reason: format!("its {} list is never true", slot.field()), cause })
    })
}

fn endless_events(trigger: &Trigger, mut encoder: Encoder) -> Option<String> {
    if actions::may_all_end(&trigger.events) {
        return None;
    }
    let nodes = encoder.list(&trigger.end);
    let early = [encoder.result(&nodes), !encoder.events_ended()];
    let is_stuck =
        !encoder.is_unfinished && encoder.circuit.possibility(&early) == Possibility::Impossible;
    is_stuck.then(|| "it waits for its events to end, and one repeats for ever".to_owned())
}

/// Once these are complete, so are all that keep the sequence running.
fn last_needed(triggers: &[Trigger]) -> HashSet<&String> {
    let needed = || triggers.iter().filter(|it| !it.repeat && !it.optional);
    let earlier: HashSet<_> =
        needed().filter(|it| waits_for_all(it)).flat_map(|it| &it.after).collect();
    needed().map(|it| &it.name).filter(|name| !earlier.contains(name)).collect()
}

fn too_late(trigger: &Trigger, last: &HashSet<&String>) -> Option<String> {
    let waits_for_last = trigger.after.iter().filter(|it| last.contains(it)).count() == last.len();
    (!last.is_empty() && waits_for_last && waits_for_all(trigger))
        .then(|| "the sequence succeeds as soon as those that it waits for are complete".to_owned())
}

/// Adds the triggers for which too few of those before them can complete.
fn add_those_that_wait<'a>(
    triggers: &'a [Trigger],
    stuck: &mut HashMap<&'a str, Stuck>,
    itself: impl Fn(usize) -> Cause,
) {
    let (mut waiting, mut pending) = (HashMap::<&str, Vec<usize>>::new(), Vec::new());
    for (index, trigger) in triggers.iter().enumerate() {
        trigger.after.iter().for_each(|it| waiting.entry(it).or_default().push(index));
        if stuck.contains_key(&*trigger.name) {
            pending.push((&trigger.name, "never does"));
        } else if actions::end_sequence(&trigger.events) {
            pending.push((&trigger.name, "ends the sequence"));
        }
    }
    let mut hopeful: Vec<_> = triggers.iter().map(|it| it.after.len()).collect();
    while let Some((name, fate)) = pending.pop() {
        for index in waiting.remove(name.as_str()).into_iter().flatten() {
            let (later, needed) = (&triggers[index], awaited(&triggers[index]));
            hopeful[index] -= 1;
            if hopeful[index] + 1 == needed {
                let reason = match waits_for_all(later) {
                    true => format!("it waits for \"{name}\", which {fate}"),
                    false => format!(
                        "it waits for {needed} of the triggers before it, and too few are left without \"{name}\", which {fate}"
                    ),
                };
                let earlier = stuck.get(name.as_str()).map(|it| it.cause.clone());
                let cause = earlier.unwrap_or_else(|| itself(index));
                stuck.entry(&later.name).or_insert(Stuck { reason, cause });
                pending.push((&later.name, "never does"));
            }
        }
    }
}
