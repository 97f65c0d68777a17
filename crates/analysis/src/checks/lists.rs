//! The checks of one list of conditions.

use std::collections::HashSet;

use gatewright_compiler::{Code, Problem};
use gatewright_model::{Join, ListRef, Row, RowId, RowPlace};

use super::{Findings, gave_up};
use crate::assets::{Conditions, Pace};
use crate::causes::{Cause, Shared, Warning};
use crate::facts::{Facts, Premises};
use crate::logic::{Circuit, Encoder, Lit, Node, Possibility, Roll};

/// Returns whether the list is proven never to pass.
pub(super) fn check(list: &Conditions, facts: &Facts, findings: &mut Findings) -> bool {
    let premises = &mut findings.premises;
    let Some((mut checker, passing)) = Checker::run(list, facts, premises, HashSet::new()) else {
        return false;
    };
    let (settled, mut warnings) = (checker.settled_lists(facts), checker.warnings);
    if !settled.is_empty() {
        // What is no longer found once those lists may give anything follows from them.
        let (names, causes): (_, Vec<_>) = settled.into_iter().unzip();
        let own = Checker::run(list, facts, premises, names).map(|(it, _)| it.warnings);
        let own: HashSet<_> = own.iter().flatten().map(key).collect();
        let following =
            warnings.iter_mut().filter(|it| is_of_result(it) && !own.contains(&key(it)));
        following.for_each(|it| blame(it, &causes));
    }
    findings.warnings.extend(warnings);
    passing == Possibility::Impossible
}

/// What tells the warnings of one list apart.
fn key(Warning { problem, .. }: &Warning) -> (Code, Option<RowId>) {
    (problem.code, problem.place.row.as_ref().map(|it| it.id))
}

/// Whether a used list that always gives the same can bring it about.
fn is_of_result(warning: &Warning) -> bool {
    matches!(warning.problem.code, Code::NeverTrue | Code::AlwaysTrue | Code::RowHasNoEffect)
}

fn blame(warning: &mut Warning, causes: &[Cause]) {
    // Such a list has no warning of its own that could name it.
    if let [Cause::Shared(Shared::BlankList(name)), ..] = causes {
        warning.problem.message += &format!("; the list \"{name}\" is empty or off");
    }
    warning.causes = causes.to_vec();
}

struct Checker<'a> {
    list: &'a Conditions<'a>,
    encoder: Encoder<'a>,
    warnings: Vec<Warning>,
}

impl<'a> Checker<'a> {
    /// Checks a list that is finished, and also returns whether it can pass.
    fn run(
        list: &'a Conditions<'a>,
        facts: &'a Facts<'a>,
        premises: &'a mut Premises,
        unknown_lists: HashSet<String>,
    ) -> Option<(Self, Possibility)> {
        let mut encoder = Encoder::new(facts, premises);
        encoder.unknown_lists = unknown_lists;
        let nodes = encoder.list_on(list.rows, &list.target);
        // The compiler adds a row that never passes to a trigger whose `after` has a fault.
        let is_unfinished = encoder.is_unfinished || list.rows.len() > list.source.rows.len();
        if is_unfinished || (nodes.is_empty() && !encoder.circuit.has_given_up()) {
            return None;
        }
        let mut checker = Self { list, encoder, warnings: Vec::new() };
        let passing = checker.whole(&nodes);
        if checker.encoder.circuit.has_given_up() {
            checker.warnings.push(gave_up(list.place.clone(), "this list"));
        }
        Some((checker, passing))
    }

    /// The used lists that always give the same, if a warning may follow from that.
    fn settled_lists(&mut self, facts: &Facts) -> Vec<(String, Cause)> {
        if !self.warnings.iter().any(is_of_result) {
            return Vec::new();
        }
        let used = std::mem::take(&mut self.encoder.used_lists);
        let settled = |(name, result): (String, Lit)| {
            let list = facts.list(&name)?;
            let cause = if !list.active || list.rows.iter().all(|row| !row.active) {
                Cause::Shared(Shared::BlankList(name.clone()))
            } else {
                let claims = [(Code::NeverTrue, result), (Code::AlwaysTrue, !result)];
                let mut is_ruled_out = |it| self.circuit().possibility(&[it]).proviso().is_some();
                let (code, _) = claims.into_iter().find(|(_, it)| is_ruled_out(*it))?;
                Cause::Warning(code, ListRef::from(&name))
            };
            Some((name, cause))
        };
        used.into_iter().filter_map(settled).collect()
    }

    fn circuit(&mut self) -> &mut Circuit {
        &mut self.encoder.circuit
    }

    fn whole(&mut self, nodes: &[Node]) -> Possibility {
        let result = self.encoder.result(nodes);
        let passing = self.circuit().possibility(&[result]);
        if let Some(proviso) = passing.proviso() {
            let cause = self.cause_of_failing(nodes);
            self.warn(Code::NeverTrue, &[], format!("this list is never true{proviso}{cause}"));
        } else if let Some(proviso) = self.circuit().possibility(&[!result]).proviso() {
            self.warn(Code::AlwaysTrue, &[], format!("this list is always true{proviso}"));
        } else {
            let always = self.circuit().always;
            self.idle_rows(nodes, always, &[]);
            self.rolls(nodes, result);
        }
        self.connectors(nodes, &[]);
        passing
    }

    /// Names the rows that clash, if all of the list's rows have to pass.
    fn cause_of_failing(&mut self, nodes: &[Node]) -> String {
        const MOST_ROWS: usize = 32;
        if nodes.len() > MOST_ROWS || nodes.iter().skip(1).any(|it| it.join == Join::Or) {
            return String::new();
        }
        let mut clashing: Vec<_> = nodes.iter().collect();
        for node in nodes.iter().rev() {
            let others = clashing.iter().filter(|it| it.index != node.index);
            let others: Vec<_> = others.map(|it| it.result).collect();
            if self.circuit().possibility(&others).proviso().is_some() {
                clashing.retain(|it| it.index != node.index);
            }
        }
        let numbers: Vec<_> = clashing.iter().map(|it| (it.index + 1).to_string()).collect();
        match numbers.split_last() {
            Some((only, [])) => format!(": row {only} cannot pass"),
            Some((last, rest)) => {
                format!(": rows {} and {last} cannot pass together", rest.join(", "))
            }
            None => String::new(),
        }
    }

    /// Finds the rows that could be deleted. `matters` is whether the result of `nodes` decides
    /// the list's. It works upwards, so that of two equal rows only the second is named.
    fn idle_rows(&mut self, nodes: &[Node], mut matters: Lit, group: &[usize]) {
        let mut kept_below = None;
        for (position, node) in nodes.iter().enumerate().rev() {
            let (above, path) = (nodes[..position].last(), [group, &[node.index]].concat());
            let is_missed = match above {
                Some(above) => {
                    let changes = self.circuit().differ(above.so_far, node.so_far);
                    Some(self.circuit().and(matters, changes))
                }
                None => kept_below.map(|kept| self.seed_is_missed(nodes, kept)),
            };
            if is_missed.is_some_and(|it| self.warn_if_idle(node, it, &path)) {
                continue;
            }
            let lets_through = |it: Lit| if node.join == Join::And { it } else { !it };
            let decides = match above {
                // A hold remembers earlier ticks, on which the other rows were different.
                _ if node.is_held => self.circuit().always,
                Some(above) => self.circuit().and(matters, lets_through(above.so_far)),
                None => matters,
            };
            self.idle_rows(&node.rows, decides, &path);
            kept_below = Some((node, matters));
            matters = self.circuit().and(matters, lets_through(node.result));
        }
    }

    /// Without the first row the next one seeds the fold, be that the second or the next that stays.
    fn seed_is_missed(&mut self, nodes: &[Node], (kept, matters): (&Node, Lit)) -> Lit {
        let circuit = self.circuit();
        let [second, kept] = [&nodes[1], kept].map(|next| {
            let (seed, own) = (nodes[0].result, next.result);
            if next.join == Join::And { circuit.and(!seed, own) } else { circuit.and(seed, !own) }
        });
        let changes = circuit.or(second, kept);
        circuit.and(matters, changes)
    }

    fn warn_if_idle(&mut self, node: &Node, is_missed: Lit, path: &[usize]) -> bool {
        // Listening also picks the signal whose sender and payload the other rows read.
        if node.listens && self.encoder.reads_signal {
            return false;
        }
        let Some(proviso) = self.circuit().possibility(&[is_missed]).proviso() else {
            return false;
        };
        let message = format!("this row has no effect: the result is the same without it{proviso}");
        self.warn(Code::RowHasNoEffect, path, message);
        true
    }

    fn connectors(&mut self, nodes: &[Node], group: &[usize]) {
        let mut after_or = nodes.iter().skip(1).skip_while(|it| it.join == Join::And);
        if let Some(and) = after_or.find(|it| it.join == Join::And) {
            let (folded, circuit) = (self.encoder.result(nodes), self.circuit());
            let with_precedence = nodes.chunk_by(|_, next| next.join == Join::And).fold(
                !circuit.always,
                |any, run| {
                    let all =
                        run.iter().fold(circuit.always, |all, it| circuit.and(all, it.result));
                    circuit.or(any, all)
                },
            );
            let differ = circuit.differ(folded, with_precedence);
            if circuit.possibility(&[differ]) == Possibility::Possible {
                let message = "this AND applies to all the rows above it";
                self.warn(Code::MixedConnectors, &[group, &[and.index]].concat(), message);
            }
        }
        for node in nodes.iter().filter(|it| !it.rows.is_empty()) {
            self.connectors(&node.rows, &[group, &[node.index]].concat());
        }
    }

    /// A roll that counts only on the tick of a signal is made as often as is meant.
    fn rolls(&mut self, nodes: &[Node], result: Lit) {
        let Some(first) =
            nodes.iter().find(|it| it.roll.is_some() && self.list.pace == Pace::Polled)
        else {
            return;
        };
        let unprompted: Vec<_> =
            self.encoder.heard.iter().map(|it| !it.lit).chain([result]).collect();
        if self.circuit().possibility(&unprompted) == Possibility::Possible {
            let inwards = std::iter::successors(Some(first), |it| {
                it.rows.iter().find(|it| it.roll.is_some())
            });
            let path: Vec<_> = inwards.map(|it| it.index).collect();
            let message = match first.roll {
                Some(Roll::Number) => {
                    "this random number is drawn anew on every tick; set a variable to it first"
                }
                _ => "this chance is rolled on every tick; roll it once per visit",
            };
            let cause = self.encoder.rolling_list.take().map(Shared::RollingList);
            let problem = self.problem(Code::ChanceEveryTick, &path, message);
            self.warnings.push(Warning::new(problem, cause.map(Cause::Shared)));
        }
    }

    fn warn(&mut self, code: Code, path: &[usize], message: impl Into<String>) {
        self.warnings.push(self.problem(code, path, message).into());
    }

    /// A problem of the row at `path` or, with none, of the list.
    fn problem(&self, code: Code, path: &[usize], message: impl Into<String>) -> Problem {
        let place = match row_at(&self.list.source.rows, path) {
            Some(row) => self.list.place.at_row(RowPlace { id: row.id, path: path.to_vec() }),
            None => self.list.place.clone(),
        };
        Problem::new(code, place, message)
    }
}

fn row_at<'a>(rows: &'a [Row], path: &[usize]) -> Option<&'a Row> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(rows.get(*first)?, |group, index| group.rows.get(*index))
}
