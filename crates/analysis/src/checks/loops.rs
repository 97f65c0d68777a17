//! Finds the rounds of transitions whose conditions can all hold at once.
//!
//! Unlike the other warnings this one says that something can happen, so it rests only on lists
//! that the circuit knows in full. Rounds without any condition are left to `open_loops`.
//!
//! A round stays within one region. A parallel state, and one that uses a machine, counts as a whole.

use std::collections::{BTreeMap, HashMap};

use gatewright_compiler::{Code, Problem};
use gatewright_model::machine::{Part, Repeat, Timing, is_within};
use gatewright_model::{Inner, Place};
use gatewright_runtime::export::{Row, Transition};

use super::actions::is_calm;
use super::arrivals::Arrivals;
use super::outline::Outline;
use super::{Findings, gave_up, loop_warning};
use crate::assets::Level;
use crate::facts::Facts;
use crate::logic::{Encoder, Footing, Lit, Possibility};

/// Whether a list passes, and what that rests on.
struct Outcome {
    passes: Lit,
    footing: Footing,
}

/// The lists of one level.
struct Lists<'a> {
    can_enter: Outcome,
    can_exit: Outcome,
    transitions: Vec<(Inner, &'a Transition, Outcome)>,
}

/// A transition that fires on the tick after an innermost state was entered.
struct Hop {
    at: Inner,
    to: usize,
    is_taken: Lit,
    has_conditions: bool,
    /// Whether it is known in full that those before it fail.
    is_sure: bool,
}

struct Chart<'a> {
    levels: &'a [Level<'a>],
    outline: &'a Outline<'a>,
    arrivals: &'a Arrivals<'a>,
    /// For each level, whether an action in or inside it sets something.
    sets_inside: &'a [bool],
    /// Whether another region may end a round, by leaving its own or by setting something.
    may_be_cut_short: bool,
    lists: Vec<Lists<'a>>,
    /// Whether the round passes through each level.
    is_visited: Vec<Lit>,
}

/// Whether the round rests on each value of the game.
type Readings = BTreeMap<String, Lit>;

/// Returns whether no action of the machine sets anything.
pub(super) fn check(
    (outline, arrivals): (&Outline, &Arrivals),
    place: &Place,
    facts: &Facts,
    findings: &mut Findings,
) -> bool {
    let sets_inside = outline.any_inside(|index| {
        let level = &outline.levels[index];
        let mut transitions = level.entry.iter().chain(level.transitions);
        !(has_calm_actions(level)
            && transitions.all(|it| is_calm(&it.actions))
            && outline.used[index].is_none_or(|it| it.is_calm))
    });
    find_rounds((outline, arrivals), &sets_inside, place, facts, findings);
    !sets_inside[0]
}

fn find_rounds(
    (outline, arrivals): (&Outline, &Arrivals),
    sets_inside: &[bool],
    place: &Place,
    facts: &Facts,
    findings: &mut Findings,
) {
    let (levels, encoder) = (outline.levels, &mut Encoder::new(facts, &mut findings.premises));
    let chart = Chart {
        levels,
        outline,
        arrivals,
        sets_inside,
        may_be_cut_short: sets_inside[0] || outline.has_ways_between_regions(),
        lists: (0..levels.len()).map(|index| Lists::of(encoder, levels, index)).collect(),
        is_visited: levels.iter().map(|_| encoder.circuit.unknown()).collect(),
    };
    if encoder.is_unfinished {
        return;
    }
    let mut readings = Readings::new();
    let hops: Vec<_> = (0..levels.len()).map(|it| chart.hops(encoder, it, &mut readings)).collect();
    let mut assumed = encoder.all_is_well();
    let circuit = &mut encoder.circuit;
    // Two values of the game may depend on each other, as a stat and its percentage do.
    circuit.at_most_one(readings.into_values());
    assumed.push(circuit.any(chart.is_visited.iter().copied()));
    while circuit.possibility(&assumed) == Possibility::Possible {
        let next = |level: usize| hops[level].iter().find(|it| circuit.is_set(it.is_taken));
        let Some(round) = round((0..levels.len()).find(|it| next(*it).is_some()), next) else {
            break;
        };
        if round.iter().any(|hop| hop.has_conditions || chart.is_whole(hop.to)) {
            let hops = round.iter().map(|hop| &hop.at);
            findings.warnings.push(loop_warning(chart.warning(&round, place), hops));
        }
        // One warning for each state is enough to lead the eye there.
        assumed.extend(round.iter().map(|hop| !chart.is_visited[hop.to]));
    }
    if circuit.has_given_up() {
        findings.warnings.push(gave_up(place.clone(), "the loops of this machine"));
    }
}

/// The hops of the circle that a walk ends in.
fn round<'a>(
    start: Option<usize>,
    next: impl Fn(usize) -> Option<&'a Hop>,
) -> Option<Vec<&'a Hop>> {
    let (mut at, mut seen, mut trail) = (start?, HashMap::new(), Vec::new());
    while !seen.contains_key(&at) {
        seen.insert(at, trail.len());
        at = trail.push_mut(next(at)?).to;
    }
    Some(trail.split_off(seen[&at]))
}

impl<'a> Lists<'a> {
    fn of(encoder: &mut Encoder, levels: &[Level<'a>], index: usize) -> Self {
        let level = &levels[index];
        encoder.clock = index;
        let mut outcome = |rows: &[Row]| {
            let nodes = encoder.list(rows);
            Outcome {
                passes: encoder.result(&nodes),
                footing: std::mem::take(&mut encoder.footing),
            }
        };
        let can_enter = outcome(level.state.map_or(&[], |it| &it.can_enter));
        let can_exit = outcome(level.state.map_or(&[], |it| &it.can_exit));
        let transitions = level.source.all_transitions().filter_map(|(part, source)| {
            let is_tried = |it: &&Transition| it.active && matches!(part, Part::Transition(_));
            let transition = level.transition(part).filter(is_tried)?;
            let at = Inner::transition(&level.path, part, source.id());
            Some((at, transition, outcome(&transition.when)))
        });
        Self { can_enter, can_exit, transitions: transitions.collect() }
    }
}

impl Chart<'_> {
    /// The top level and each state down to this one.
    fn lineage(&self, level: usize) -> Vec<usize> {
        let mut all: Vec<_> = self.outline.outwards(level).collect();
        all.reverse();
        all
    }

    /// Whether the level counts as one state, whatever goes on inside it.
    fn is_whole(&self, level: usize) -> bool {
        self.levels[level].is_parallel() || self.outline.used[level].is_some()
    }

    /// The innermost state that entering a level leads to, unless history or an entry decides that.
    fn landing(&self, index: usize) -> Option<usize> {
        let Level { source, entry, .. } = &self.levels[index];
        if index == 0 || entry.iter().any(|it| it.active) {
            return None;
        } else if source.states.is_empty() || self.is_whole(index) {
            return Some(index);
        }
        self.landing(self.outline.initial(index).filter(|_| !source.history)?)
    }

    /// Whether a round could pass through it and leave the variables alone.
    fn is_passable(&self, leaf: usize) -> bool {
        let arrivals = self.arrivals;
        let is_open = arrivals.is_sure(leaf)
            && arrivals.stays_inside(leaf)
            && arrivals.is_free_to_leave(leaf);
        let is_innermost = if self.is_whole(leaf) {
            leaf > 0 && is_open && !self.sets_inside[leaf]
        } else {
            self.outline.is_leaf(leaf)
        };
        is_innermost
            && !self.outline.is_at_end(leaf)
            && self.outline.outwards(leaf).all(|it| has_calm_actions(&self.levels[it]))
    }

    /// Ties a visit of the level to one of the hops from it.
    fn hops(&self, encoder: &mut Encoder, leaf: usize, readings: &mut Readings) -> Vec<Hop> {
        let (circuit, outline) = (&mut encoder.circuit, self.outline);
        let active = if self.is_passable(leaf) { self.lineage(leaf) } else { Vec::new() };
        let (mut hops, mut is_first) = (Vec::new(), circuit.always);
        let has_region = self.levels[leaf].region.is_some();
        let mut is_sure = !(outline.outside.is_used || (has_region && self.may_be_cut_short));
        let tried = active.iter().flat_map(|level| {
            self.lists[*level].transitions.iter().map(move |transition| (*level, transition))
        });
        for (level, (at, transition, when)) in tried {
            let Some(target) = outline.find(&transition.to) else { continue };
            let may_be_passed_over = level == 0 && target > 0 && !transition.reenter;
            if may_be_passed_over && is_within(&self.levels[leaf].path, &transition.to) {
                continue;
            }
            if !circuit.afford(active.len()) {
                break;
            }
            let is_due = match transition.check {
                Timing::Continuous => true,
                Timing::OnStateFailed => false,
                _ => [0, leaf].contains(&level) && self.finishes_at_once(leaf),
            };
            let is_tried = !(may_be_passed_over
                && outline.can_be_active_together(target, leaf)
                && self.is_whole(leaf));
            let is_in_region = [level, target].iter().all(|it| outline.share_region(*it, leaf));
            let to = self.landing(target);
            let to =
                to.filter(|_| is_due && is_tried && is_in_region && is_calm(&transition.actions));
            let entered = to.map(|to| self.lineage(to)).unwrap_or_default();
            let needed: Vec<_> = (active.iter().map(|it| &self.lists[*it].can_exit))
                .chain(entered.iter().map(|it| &self.lists[*it].can_enter))
                .chain([when])
                .collect();
            if let Some(to) = to.filter(|_| needed.iter().all(|it| !it.footing.has_blind_spot)) {
                let is_taken = circuit.unknown();
                let passes = needed.iter().map(|it| it.passes);
                let has_conditions = passes.clone().any(|it| it != circuit.always)
                    || transition.when.iter().any(|row| row.active);
                for effect in passes.chain([is_first, self.is_visited[to]]) {
                    circuit.imply(is_taken, effect);
                }
                for reading in needed.iter().flat_map(|it| &it.footing.readings) {
                    let rests =
                        *readings.entry(reading.clone()).or_insert_with(|| circuit.unknown());
                    circuit.imply(is_taken, rests);
                }
                hops.push(Hop { at: at.clone(), to, is_taken, has_conditions, is_sure });
            }
            is_first = circuit.and(is_first, !when.passes);
            is_sure &= !when.footing.has_blind_spot && when.footing.readings.is_empty();
        }
        let goes_on = circuit.any(hops.iter().map(|it| it.is_taken));
        circuit.imply(self.is_visited[leaf], goes_on);
        hops
    }

    fn finishes_at_once(&self, leaf: usize) -> bool {
        let Level { source, state, .. } = &self.levels[leaf];
        !self.is_whole(leaf)
            && source.repeat == Repeat::Once
            && state.is_some_and(|it| it.actions.is_empty())
    }

    fn warning(&self, round: &[&Hop], place: &Place) -> Problem {
        const SHOWN: usize = 6;
        let states = round.last().into_iter().chain(round).map(|it| &*self.levels[it.to].path);
        let states: Vec<_> =
            states.take(SHOWN).chain((round.len() >= SHOWN).then_some("…")).collect();
        let proviso = if round.iter().all(|it| it.is_sure) {
            ""
        } else {
            " until another transition cuts in"
        };
        let message = format!(
            "the conditions in the loop {} can all hold at once, and then it hops on every tick{proviso}",
            states.join(" → ")
        );
        Problem::new(Code::InstantLoop, place.inside(round[0].at.clone()), message)
    }
}

/// Actions that set something may be what is meant to end a round.
fn has_calm_actions(level: &Level) -> bool {
    level
        .state
        .is_none_or(|it| [&it.on_enter, &it.actions, &it.on_exit].iter().all(|it| is_calm(it)))
}
