//! Finds the transitions that never fire because one that is tried earlier always does.

use std::collections::HashMap;

use gatewright_compiler::{Code, Problem};
use gatewright_model::machine::{EXIT, Part, Shelf, Timing, is_within};
use gatewright_model::{Inner, Place};
use gatewright_runtime::export::{Row, Transition};

use super::{DeadLists, Findings, gave_up};
use crate::assets::Level;
use crate::facts::Facts;
use crate::logic::{Encoder, Lit, Possibility};

/// A transition that is on, with whether its rows pass.
struct Candidate<'a> {
    at: Inner,
    level: usize,
    transition: &'a Transition,
    passes: Lit,
}

struct Chart<'a> {
    levels: &'a [Level<'a>],
    place: &'a Place,
    /// For each state, whether it or one around or inside it has a can-enter list.
    guards_entering: HashMap<&'a str, bool>,
    /// Likewise for can-exit lists, by level.
    guards_leaving: Vec<bool>,
}

pub(super) fn check(
    levels: &[Level],
    place: &Place,
    facts: &Facts,
    dead: &mut DeadLists,
    findings: &mut Findings,
) {
    let entering = guarded(levels, |level| level.state.map(|it| &*it.can_enter));
    let chart = Chart {
        levels,
        place,
        guards_entering: levels.iter().map(|it| it.path.as_str()).zip(entering).collect(),
        guards_leaving: guarded(levels, |level| level.state.map(|it| &*it.can_exit)),
    };
    for (index, level) in levels.iter().enumerate() {
        for (is_entry, own) in [(true, level.entry), (false, level.transitions)] {
            if !own.is_empty() {
                let mut encoder = Encoder::new(facts, &mut findings.premises);
                findings.warnings.extend(chart.shadowed(&mut encoder, index, is_entry, dead));
            }
        }
    }
}

fn guarded<'a>(levels: &[Level<'a>], guard: impl Fn(&Level<'a>) -> Option<&'a [Row]>) -> Vec<bool> {
    let has_own = |level| guard(level).is_some_and(|rows| rows.iter().any(|row| row.active));
    let mut around: Vec<_> = levels.iter().map(has_own).collect();
    let mut inside = around.clone();
    let parents = levels.iter().enumerate().filter_map(|(index, it)| Some((index, it.parent?)));
    parents.clone().for_each(|(index, parent)| around[index] |= around[parent]);
    parents.rev().for_each(|(index, parent)| inside[parent] |= inside[index]);
    around.into_iter().zip(inside).map(|(around, inside)| around || inside).collect()
}

impl<'a> Chart<'a> {
    fn shadowed(
        &self,
        encoder: &mut Encoder,
        level: usize,
        is_entry: bool,
        dead: &mut DeadLists,
    ) -> Vec<Problem> {
        let (candidates, mut warnings) = (self.candidates(encoder, level, is_entry), Vec::new());
        for (rank, own) in candidates.iter().enumerate().filter(|(_, it)| it.level == level) {
            if encoder.is_unfinished || !encoder.circuit.afford(rank) {
                break;
            }
            let rivals = candidates[..rank].iter().filter(|it| self.wins(it, own, is_entry));
            let Some((possibility, message)) = verdict(encoder, own, rivals.collect()) else {
                continue;
            };
            if possibility == Possibility::Impossible {
                dead.insert((own.at.holder, Shelf::When));
            }
            let place = self.place.inside(own.at.clone());
            warnings.push(Problem::new(Code::ShadowedTransition, place, message));
        }
        if encoder.circuit.has_given_up() {
            let at = Inner::state(&self.levels[level].path, self.levels[level].source.id());
            warnings.push(gave_up(self.place.inside(at), "the order of these transitions"));
        }
        warnings
    }

    /// The transitions that are tried while a level is active or entered, down to its own.
    fn candidates(
        &self,
        encoder: &mut Encoder,
        level: usize,
        is_entry: bool,
    ) -> Vec<Candidate<'a>> {
        let outwards = |it: &usize| self.levels[*it].parent.filter(|_| !is_entry);
        let lineage: Vec<_> = std::iter::successors(Some(level), outwards).collect();
        let mut candidates = Vec::new();
        for index in lineage.into_iter().rev() {
            let level = &self.levels[index];
            encoder.clock = index;
            for (part, source) in level.source.all_transitions() {
                let is_tried =
                    |it: &&Transition| it.active && matches!(part, Part::Entry(_)) == is_entry;
                let Some(transition) = level.transition(part).filter(is_tried) else { continue };
                let nodes = encoder.list(&transition.when);
                let (at, passes) =
                    (Inner::transition(&level.path, part, source.id()), encoder.result(&nodes));
                candidates.push(Candidate { at, level: index, transition, passes });
            }
        }
        candidates
    }

    /// Whether the rival is sure to fire if its rows pass on a tick on which `own` could.
    fn wins(&self, rival: &Candidate, own: &Candidate, is_entry: bool) -> bool {
        let (Transition { to, check, reenter, .. }, source) =
            (rival.transition, &self.levels[own.level].path);
        let entered = if to == EXIT { "" } else { to };
        let may_enter = self.guards_entering.get(entered) == Some(&false);
        if is_entry {
            return may_enter;
        }
        let is_twin = rival.level == own.level && *to == own.transition.to;
        let is_due = *check == Timing::Continuous
            || (rival.level == own.level && *check == own.transition.check);
        // Any State is passed over while its target is active.
        let is_tried = match (rival.level, own.level) {
            (0, 0) => *reenter || (is_twin && !own.transition.reenter),
            (0, _) => *reenter || !(is_within(source, to) || is_within(to, source)),
            _ => true,
        };
        is_due && is_tried && may_enter && !self.guards_leaving[own.level]
    }
}

fn verdict(
    encoder: &mut Encoder,
    own: &Candidate,
    rivals: Vec<&Candidate>,
) -> Option<(Possibility, String)> {
    let circuit = &mut encoder.circuit;
    let alone: Vec<_> = rivals.iter().map(|it| !it.passes).chain([own.passes]).collect();
    let possibility = rivals.first().map(|_| circuit.possibility(&alone))?;
    let proviso = possibility.proviso()?;
    // Rows that never pass have a warning of their own.
    if circuit.possibility(&[own.passes]) != Possibility::Possible {
        return None;
    }
    let winner =
        rivals.iter().find(|it| circuit.possibility(&[own.passes, !it.passes]).proviso().is_some());
    let winner = match winner {
        Some(it) if it.level == 0 && own.level > 0 => {
            format!("the one from Any State to \"{}\"", it.transition.to)
        }
        Some(it) => format!("the one to \"{}\"", it.transition.to),
        None => "one of those before it".to_owned(),
    };
    let to = &own.transition.to;
    Some((
        possibility,
        format!("the transition to \"{to}\" never fires: {winner} always comes first{proviso}"),
    ))
}
