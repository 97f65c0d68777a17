//! The checks of one asset.

pub(crate) mod actions;
mod arrivals;
pub(crate) mod echoes;
mod lists;
mod loops;
mod open_loops;
mod outline;
mod reach;
mod shadows;
mod triggers;

use std::collections::{HashMap, HashSet};

use gatewright_compiler::{Code, Problem};
use gatewright_model::{Asset, Inner, ListSlot, PartId, Place, Project, Subject};

use arrivals::Arrivals;
use outline::Outline;
pub(crate) use outline::Summary;

use crate::assets::{Contents, Unit};
use crate::causes::{Cause, Warning};
use crate::facts::{Facts, Premises};
use crate::signals::Signals;

/// What is remembered of an asset.
#[derive(Default)]
pub(crate) struct Findings {
    pub warnings: Vec<Warning>,
    pub premises: Premises,
    pub signals: Signals,
    pub echoes: Vec<echoes::Echo>,
    /// Only a machine has one.
    pub summary: Option<Summary>,
    pub references: HashSet<Subject>,
}

/// The lists inside an asset that are proven never to pass, each with the warning that says so.
type DeadLists = HashMap<(PartId, ListSlot), Cause>;

pub(crate) fn check(asset: &Asset, unit: &Unit, project: &Project, facts: &Facts) -> Findings {
    let (contents, place) = (unit.contents(asset, project), Place::from(asset.clone()));
    let (signals, premises) = (Signals::of(&contents), Premises::new(facts, asset));
    let mut findings = Findings { signals, premises, ..Findings::default() };
    let mut dead = DeadLists::new();
    for list in contents.conditions.iter().filter(|it| it.source.active) {
        let never_passes = lists::check(list, facts, &mut findings);
        let inner = list.place.inner.as_ref().filter(|it| never_passes && it.gate.is_none());
        let cause = inner.and(list.place.list()).map(|it| Cause::Warning(Code::NeverTrue, it));
        dead.extend(inner.and_then(|it| Some((it.holder, it.slot?))).zip(cause));
    }
    let Unit::Asset(_, export) = unit else { return findings };
    if let Some(source) = project.machines.get(asset.name()).filter(|_| !contents.levels.is_empty())
    {
        findings.warnings.extend(open_loops::check(source, &contents.levels, &place));
        findings.summary = Some(machine(&contents, &place, facts, dead, &mut findings));
        return findings;
    }
    findings.echoes = echoes::of_asset(&contents, export, facts, &mut findings.premises);
    if let Some((source, sequence)) =
        project.sequences.get(asset.name()).zip(export.sequences.first())
    {
        triggers::check((source, &sequence.triggers), &place, facts, &dead, &mut findings);
    }
    findings
}

fn machine(
    contents: &Contents,
    place: &Place,
    facts: &Facts,
    mut dead: DeadLists,
    findings: &mut Findings,
) -> Summary {
    let outline = &Outline::new(&contents.levels, facts, &mut findings.premises);
    let arrivals = &Arrivals::of(outline);
    shadows::check((outline, arrivals), contents, place, facts, &mut dead, findings);
    let is_calm = loops::check((outline, arrivals), place, facts, findings);
    Summary {
        finishing: reach::check(outline, place, &dead, &mut findings.warnings),
        is_sure_to_enter: arrivals.are_all_sure(),
        is_free_to_leave: arrivals.is_free_to_leave(0),
        is_calm,
        stays_inside: !outline.levels[0].is_parallel() || !outline.has_ways_between_regions(),
        sent_on_entering: echoes::of_machine(contents, outline, facts, findings),
    }
}

/// A loop through Any State may follow from that arrow's having no conditions.
fn loop_warning<'a>(problem: Problem, hops: impl Iterator<Item = &'a Inner>) -> Warning {
    let machine = problem.place.asset.clone();
    let cause = |at: &Inner| Cause::transition(Code::UnconditionalTransition, &machine, at.holder);
    Warning::new(problem, hops.filter(|at| at.state.is_empty()).map(cause))
}

fn gave_up(place: Place, what: &str) -> Warning {
    let message =
        format!("the analysis gave up on {what} at its work limit, so mistakes may remain");
    Problem::new(Code::AnalysisGaveUp, place, message).into()
}
