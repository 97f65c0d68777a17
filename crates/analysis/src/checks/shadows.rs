//! Finds the transitions that never fire because one that is tried earlier always does.

use std::collections::{HashMap, HashSet};

use gatewright_compiler::{Code, Problem};
use gatewright_model::machine::{Part, Timing};
use gatewright_model::{Inner, ListSlot, PartId, Place};
use gatewright_runtime::export::{Expr, Step, Transition};

use super::actions::visit_steps;
use super::arrivals::Arrivals;
use super::outline::Outline;
use super::{DeadLists, Findings, gave_up};
use crate::assets::{Contents, Level};
use crate::causes::{Cause, Warning};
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

/// Why a transition never fires.
struct Verdict {
    possibility: Possibility,
    message: String,
    /// The transition that is enough to keep it from firing.
    winner: Option<PartId>,
}

/// How many others each transition keeps from firing.
type Wins = HashMap<PartId, usize>;

struct Chart<'a> {
    levels: &'a [Level<'a>],
    place: &'a Place,
    outline: &'a Outline<'a>,
    arrivals: &'a Arrivals<'a>,
}

pub(super) fn check(
    (outline, arrivals): (&Outline, &Arrivals),
    contents: &Contents,
    place: &Place,
    facts: &Facts,
    dead: &mut DeadLists,
    findings: &mut Findings,
) {
    let (levels, written) = (outline.levels, written(outline, contents));
    let (mut wins, mut shadowed) = (Wins::new(), Vec::new());
    let chart = Chart { levels, place, outline, arrivals };
    for (index, level) in levels.iter().enumerate() {
        for (is_entry, own) in [(true, level.entry), (false, level.transitions)] {
            if !own.is_empty() {
                let mut encoder = Encoder::new(facts, &mut findings.premises);
                encoder.written = written.as_ref();
                shadowed.extend(chart.shadowed(&mut encoder, (index, is_entry), dead, &mut wins));
            }
        }
    }
    findings.warnings.extend((0..levels.len()).flat_map(|it| chart.winners(it, &wins)));
    findings.warnings.extend(shadowed);
}

/// The project variables that the machine's actions set, if that is known.
fn written<'a>(outline: &Outline, contents: &Contents<'a>) -> Option<HashSet<&'a str>> {
    let mut names = HashSet::new();
    visit_steps(contents.actions(), &mut |step| {
        if let Step::Set(Expr::Variable(name), _) = step {
            names.insert(name.as_str());
        }
    });
    outline.used.iter().flatten().all(|it| it.is_calm).then_some(names)
}

impl<'a> Chart<'a> {
    /// The transitions of a level that are to blame for others.
    fn winners(&self, index: usize, wins: &Wins) -> Vec<Warning> {
        let level = &self.levels[index];
        let warn = |(part, id): (Part, PartId)| {
            let transition = level.transition(part).filter(|it| it.active)?;
            let (to, is_open) = (&transition.to, transition.when.iter().all(|row| !row.active));
            let is_any = index == 0 && matches!(part, Part::Transition(_));
            let wins_often = wins.get(&id).is_some_and(|count| *count > 1);
            let (code, fault) = match is_open {
                true if wins_often || (is_any && self.waits_for_nothing(transition)) => {
                    (Code::UnconditionalTransition, "has no conditions")
                }
                false if wins_often => (Code::ShadowingTransition, "always comes first"),
                _ => return None,
            };
            let from = if is_any { " from Any State" } else { "" };
            let place = self.place.inside(Inner::transition(&level.path, part, id));
            let message = format!("the transition{from} to \"{to}\" {fault}");
            Some(Warning::new(
                Problem::new(code, place, message),
                [self.cause(Code::AlwaysTrue, id)],
            ))
        };
        level.source.all_transitions().map(|(part, it)| (part, it.id())).filter_map(warn).collect()
    }

    /// Whether neither its timing nor guards take the place of an Any State arrow's conditions.
    fn waits_for_nothing(&self, transition: &Transition) -> bool {
        transition.check == Timing::Continuous
            && self.outline.find(&transition.to).is_some_and(|to| {
                let mut others = (1..self.levels.len()).filter(|it| *it != to);
                self.arrivals.is_sure(to)
                    && (self.arrivals.is_free_to_leave(0)
                        || others.any(|it| self.arrivals.is_free_to_leave(it)))
            })
    }

    fn cause(&self, code: Code, transition: PartId) -> Cause {
        Cause::transition(code, &self.place.asset, transition)
    }

    fn shadowed(
        &self,
        encoder: &mut Encoder,
        (level, is_entry): (usize, bool),
        dead: &mut DeadLists,
        wins: &mut Wins,
    ) -> Vec<Warning> {
        let (candidates, mut warnings) = (self.candidates(encoder, level, is_entry), Vec::new());
        for (rank, own) in candidates.iter().enumerate().filter(|(_, it)| it.level == level) {
            if encoder.is_unfinished || !encoder.circuit.afford(rank) {
                break;
            }
            let rivals = candidates[..rank].iter().filter(|it| self.wins(it, own, is_entry));
            let rivals = in_the_same_round(&mut encoder.circuit, own, rivals);
            let Some(verdict) = verdict(&mut encoder.circuit, own, rivals) else { continue };
            if verdict.possibility == Possibility::Impossible {
                let id = own.at.holder;
                dead.insert((id, ListSlot::When), self.cause(Code::ShadowedTransition, id));
            }
            let mut causes = Vec::new();
            if let Some(winner) = verdict.winner {
                *wins.entry(winner).or_default() += 1;
                let codes =
                    [Code::UnconditionalTransition, Code::ShadowingTransition, Code::AlwaysTrue];
                causes.extend(codes.map(|code| self.cause(code, winner)));
            }
            let place = self.place.inside(own.at.clone());
            let problem = Problem::new(Code::ShadowedTransition, place, verdict.message);
            warnings.push(Warning { problem, causes });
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

fn verdict(circuit: &mut Circuit, own: &Candidate, rivals: Vec<Rival>) -> Option<Verdict> {
    let alone: Vec<_> = rivals.iter().map(|it| !it.passes).chain([own.passes]).collect();
    let possibility = rivals.first().map(|_| circuit.possibility(&alone))?;
    let proviso = possibility.proviso()?;
    // Rows that never pass have a warning of their own.
    if circuit.possibility(&[own.passes]) != Possibility::Possible {
        return None;
    }
    let winner = rivals.iter().find_map(|rival| {
        let escape = circuit.possibility(&[own.passes, !rival.passes]);
        escape.proviso().map(|_| (rival.candidate, escape))
    });
    let first = match winner {
        Some((candidate, _)) => {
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
    let message =
        format!("the transition to \"{to}\" never fires: {first} always comes first{proviso}");
    let winner = winner.filter(|(_, escape)| *escape == Possibility::Impossible);
    Some(Verdict { possibility, message, winner: winner.map(|(it, _)| it.at.holder) })
}
