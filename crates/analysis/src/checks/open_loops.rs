//! Finds the rounds of transitions in which nothing ever waits, so that one fires on every tick.

use std::collections::{HashMap, HashSet};

use gatewright_compiler::{Code, Problem};
use gatewright_model::machine::{
    EXIT, Machine, Part, Repeat, State, Timing, Transition, child_path, is_inside, is_within,
};
use gatewright_model::{Inner, List, PartId, Place};
use gatewright_runtime::export::Action;

use crate::assets::Level;
use crate::causes::Warning;

/// The transition that is sure to fire on the tick after a state was entered, unless another does.
struct Hop {
    transition: Inner,
    /// The innermost state that it enters.
    to: String,
}

fn is_open_way(transition: &Transition) -> bool {
    transition.active && is_open(&transition.when)
}

/// The innermost states that a transition without conditions leaves, their own or a parent's.
fn suspects<'a>(levels: &'a [Level]) -> Vec<&'a String> {
    let mut is_left: Vec<bool> = Vec::new();
    for level in levels {
        let with_parent = level.parent.is_some_and(|it| is_left[it]);
        is_left.push(with_parent || level.source.transitions.iter().any(is_open_way));
    }
    let left = levels.iter().zip(is_left).skip(1).filter(|(_, is_left)| *is_left);
    left.filter(|(level, _)| level.children.is_empty()).map(|(level, _)| &level.path).collect()
}

pub(super) fn check(machine: &Machine, levels: &[Level], place: &Place) -> Vec<Warning> {
    let is_lasting =
        |level: &&Level| level.state.is_some_and(|it| it.actions.iter().any(Action::is_lasting));
    let lasting = &levels.iter().filter(is_lasting).map(|it| it.source.id()).collect();
    let leaves = suspects(levels);
    let hop = |leaf| Some((String::as_str(leaf), hop_from(machine, leaf, lasting)?));
    let mut hops: HashMap<_, _> = leaves.iter().copied().filter_map(hop).collect();
    let mut warnings = Vec::new();
    for start in leaves {
        // Each hop is walked once. A walk that meets its own trail has found a loop.
        let (mut trail, mut at) = (Vec::new(), start.clone());
        while let Some((from, hop)) = hops.remove_entry(at.as_str()) {
            at = hop.to;
            trail.push((from, hop.transition));
        }
        if let Some(first) = trail.iter().position(|(from, _)| *from == at) {
            let round: Vec<_> =
                trail[first..].iter().map(|(from, _)| *from).chain([at.as_str()]).collect();
            let at = place.inside(trail[first].1.clone());
            let problem = Problem::new(Code::InstantLoop, at, message(&round));
            warnings.push(super::loop_warning(problem, trail[first..].iter().map(|(_, at)| at)));
        }
    }
    warnings
}

fn message(round: &[&str]) -> String {
    const SHOWN: usize = 6;
    let more = if round.len() > SHOWN { " → …" } else { "" };
    let round = round[..round.len().min(SHOWN)].join(" → ");
    format!(
        "nothing waits in the loop {round}{more}, so it hops on every tick; add a condition or a wait"
    )
}

/// The top level and each state down to the one at `path`.
fn chain<'a>(machine: &'a Machine, path: &'a str) -> impl Iterator<Item = (&'a str, &'a State)> {
    let ends =
        [0].into_iter().chain(path.match_indices('/').map(|(end, _)| end)).chain([path.len()]);
    ends.filter_map(|end| Some((&path[..end], machine.state(&path[..end])?)))
}

fn hop_from(machine: &Machine, leaf: &str, lasting: &HashSet<PartId>) -> Option<Hop> {
    let active: Vec<_> = chain(machine, leaf).collect();
    if active.get(1)?.1.is_final || !active.last()?.1.uses.is_empty() {
        return None;
    }
    // What the other regions do is not known here, so only a hop within the leaf's own counts.
    let region = active.iter().rposition(|(_, it)| it.parallel).map_or(0, |it| it + 1);
    let around = active.get(region)?.0;
    active.iter().enumerate().skip(region).find_map(|(depth, (path, state))| {
        let source = if depth == 0 { active.len() - 1 } else { depth };
        let is_due =
            |timing| is_due_at_once(timing, active[source].1, active.get(source + 1), lasting);
        state.transitions.iter().enumerate().find_map(|(index, transition)| {
            let Transition { to, reenter, .. } = transition;
            let is_passed_over = depth == 0 && !reenter && is_within(leaf, to);
            let fires = is_open_way(transition) && is_due(transition.check);
            let to = landing(machine, to).filter(|_| fires && !is_passed_over)?;
            (region == 0 || is_within(&to, around)).then_some(())?;
            let is_unguarded = active.iter().all(|(_, it)| is_open(&it.can_exit))
                && chain(machine, &to).all(|(_, it)| is_open(&it.can_enter));
            let transition = Inner::transition(path, Part::Transition(index), transition.id());
            is_unguarded.then_some(Hop { transition, to })
        })
    })
}

fn is_due_at_once(
    timing: Timing,
    source: &State,
    child: Option<&(&str, &State)>,
    lasting: &HashSet<PartId>,
) -> bool {
    let iterates_at_once = !lasting.contains(&source.id());
    match (timing, child) {
        (Timing::Continuous, _) => true,
        (Timing::OnIterationComplete, _) => iterates_at_once,
        (Timing::OnStateFinished, Some((_, child))) => child.is_final && !source.parallel,
        (Timing::OnStateFinished, None) => {
            iterates_at_once && matches!(source.repeat, Repeat::Once | Repeat::Times(0 | 1))
        }
        _ => false,
    }
}

/// Whether a list has nothing to check, and so always passes.
fn is_open(list: &List) -> bool {
    !list.active || list.rows.iter().all(|row| !row.active)
}

/// The innermost state that entering `path` leads to, unless an entry's conditions decide that.
fn landing(machine: &Machine, path: &str) -> Option<String> {
    let mut path = Some(path.to_owned()).filter(|path| !path.is_empty())?;
    if path == EXIT {
        path.clear();
    }
    loop {
        let state = machine.state(&path)?;
        path = match state.entry.iter().find(|entry| entry.active) {
            None if state.states.is_empty() => return Some(path),
            Some(entry) if is_open(&entry.when) && is_inside(&entry.to, &path) => entry.to.clone(),
            Some(_) => return None,
            None => child_path(&path, Some(&state.initial).filter(|it| !it.is_empty())?),
        };
    }
}
