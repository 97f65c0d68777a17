//! Finds the transitions that never fire because one that is tried earlier always does.

use std::collections::HashSet;

use gatewright_compiler::{Code, Problem};
use gatewright_model::machine::{Part, Timing};
use gatewright_model::{Inner, ListSlot, Place};
use gatewright_runtime::export::{Action, Expr, Step, Transition};

use super::actions::visit_steps;
use super::arrivals::Arrivals;
use super::outline::Outline;
use super::{DeadLists, Findings, gave_up};
use crate::assets::Level;
use crate::facts::Facts;
use crate::logic::{Circuit, Encoder, Lit, Possibility};

/// A transition that is on, with whether its rows pass.
struct Candidate<'a> {
    at: Inner,
    /// Its priority in its state, from 1.
    number: usize,
    level: usize,
    transition: &'a Transition,
    passes: Lit,
    /// Whether each signal that it names is heard.
    heard: Vec<Lit>,
}

impl Candidate<'_> {
    /// Its number as the arrow shows it, and its source if that is not the one of `other`.
    fn name_beside(&self, other: &Self) -> String {
        let number = self.number;
        match self.level {
            level if level == other.level => format!("transition {number}"),
            0 => format!("transition {number} from Any State"),
            _ => format!("transition {number} from \"{}\"", self.at.state),
        }
    }
}

struct Rival<'c, 'a> {
    candidate: &'c Candidate<'a>,
    passes: Lit,
}

struct Chart<'a> {
    levels: &'a [Level<'a>],
    place: &'a Place,
    outline: &'a Outline<'a>,
    arrivals: &'a Arrivals<'a>,
}

pub(super) fn check(
    (outline, arrivals): (&Outline, &Arrivals),
    actions: &[&Action],
    place: &Place,
    facts: &Facts,
    dead: &mut DeadLists,
    findings: &mut Findings,
) {
    let (levels, written) = (outline.levels, written(outline, actions));
    let chart = Chart { levels, place, outline, arrivals };
    for (index, level) in levels.iter().enumerate() {
        for (is_entry, own) in [(true, level.entry), (false, level.transitions)] {
            if !own.is_empty() {
                let mut encoder = Encoder::new(facts, &mut findings.premises);
                encoder.written = written.as_ref();
                findings.warnings.extend(chart.shadowed(&mut encoder, index, is_entry, dead));
            }
        }
    }
}

/// The project variables that the machine's actions set, if that is known.
fn written<'a>(outline: &Outline, actions: &[&'a Action]) -> Option<HashSet<&'a str>> {
    let mut names = HashSet::new();
    visit_steps(actions.iter().copied(), &mut |step| {
        if let Step::Set(Expr::Variable(name), _) = step {
            names.insert(name.as_str());
        }
    });
    outline.used.iter().flatten().all(|it| it.is_calm).then_some(names)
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
            let rivals = in_the_same_round(&mut encoder.circuit, own, rivals);
            let Some((possibility, message)) = verdict(&mut encoder.circuit, own, rivals) else {
                continue;
            };
            if possibility == Possibility::Impossible {
                dead.insert((own.at.holder, ListSlot::When));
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
            // The regions before this one may have fired since the outer transitions were tried.
            let is_later = level.parent.is_some_and(|it| self.levels[it].children.start < index);
            encoder.moment += usize::from(level.region == Some(index) && is_later);
            for (part, source) in level.source.all_transitions() {
                let is_tried =
                    |it: &&Transition| it.active && matches!(part, Part::Entry(_)) == is_entry;
                let Some(transition) = level.transition(part).filter(is_tried) else { continue };
                let (Part::Entry(position) | Part::Transition(position)) = part else { continue };
                let named_before = encoder.heard.len();
                let nodes = encoder.list(&transition.when);
                let (at, passes) =
                    (Inner::transition(&level.path, part, source.id()), encoder.result(&nodes));
                candidates.push(Candidate {
                    at,
                    number: position + 1,
                    level: index,
                    transition,
                    passes,
                    heard: encoder.heard[named_before..].iter().map(|it| it.lit).collect(),
                });
            }
        }
        candidates
    }

    /// Whether the rival is sure to fire if its rows pass on a tick on which `own` could.
    fn wins(&self, rival: &Candidate, own: &Candidate, is_entry: bool) -> bool {
        let Transition { to, check, reenter, .. } = rival.transition;
        if is_entry {
            return self.arrivals.is_sure_entry(own.level, to);
        }
        let is_due = *check == Timing::Continuous
            || (rival.level == own.level && self.comes_with(*check, own));
        let is_twin = rival.level == own.level && *to == own.transition.to;
        // Any State is passed over while its target is active, and in the machine's final state.
        let is_tried = match (rival.level, own.level) {
            (0, 0) => *reenter || (is_twin && !own.transition.reenter),
            (0, level) => {
                !self.outline.is_at_end(level) && (*reenter || self.leads_away(to, level))
            }
            _ => true,
        };
        is_due && is_tried && self.arrivals.is_sure_transition(rival.level, to, own.level)
    }

    /// Whether a transition of the same state with this `check` is due whenever `own` is.
    fn comes_with(&self, check: Timing, own: &Candidate) -> bool {
        match (check, own.transition.check) {
            // A state without children that has failed is finished too.
            (Timing::OnStateFinished, Timing::OnStateFailed) => {
                own.level == 0 || self.outline.is_leaf(own.level)
            }
            (rival, own) => rival == own,
        }
    }

    /// Whether a way to the path ends in a state that is never active together with the level.
    fn leads_away(&self, path: &str, level: usize) -> bool {
        self.outline.find(path).is_some_and(|to| {
            self.arrivals.stays_inside(to)
                && (to == 0 || !self.outline.can_be_active_together(to, level))
        })
    }
}

/// A signal's round tries only the transitions that name it. Each rival comes back with whether it
/// passes and is tried, in whichever round `own` is.
fn in_the_same_round<'c, 'a: 'c>(
    circuit: &mut Circuit,
    own: &Candidate,
    rivals: impl Iterator<Item = &'c Candidate<'a>>,
) -> Vec<Rival<'c, 'a>> {
    let round_of = |heard: &Lit| {
        let is_its_turn = circuit.unknown();
        (*heard, circuit.and(is_its_turn, *heard))
    };
    let rounds: Vec<_> = own.heard.iter().map(round_of).collect();
    if rounds.len() > 1 {
        circuit.at_most_one(rounds.iter().map(|it| it.1));
    }
    let restrict = |candidate: &'c Candidate<'a>| {
        let missed = rounds.iter().filter(|it| !candidate.heard.contains(&it.0));
        let passes = missed.fold(candidate.passes, |passes, it| circuit.and(passes, !it.1));
        Rival { candidate, passes }
    };
    rivals.map(restrict).collect()
}

fn verdict(
    circuit: &mut Circuit,
    own: &Candidate,
    rivals: Vec<Rival>,
) -> Option<(Possibility, String)> {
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
        Some(Rival { candidate, .. }) => {
            format!("{} to \"{}\"", candidate.name_beside(own), candidate.transition.to)
        }
        None => {
            const SHOWN: usize = 6;
            let overlapping = rivals.iter().filter(|rival| {
                circuit.possibility(&[own.passes, rival.passes]) != Possibility::Impossible
            });
            let mut names: Vec<_> =
                overlapping.take(SHOWN + 1).map(|rival| rival.candidate.name_beside(own)).collect();
            if let Some(rest) = names.get_mut(SHOWN) {
                "another".clone_into(rest);
            }
            names.join(" or ")
        }
    };
    let to = &own.transition.to;
    Some((
        possibility,
        format!("the transition to \"{to}\" never fires: {winner} always comes first{proviso}"),
    ))
}
