//! Why each transition of the watched object's active states would fire now, or would not.

use gatewright_model::machine::EXIT;
use gatewright_model::{ListRef, ListSlot, PartId};
use gatewright_runtime::Verdict;

use crate::editor::session::{OpenGraph, RunView};
use crate::editor::widgets::Status;

pub struct VerdictLine {
    pub id: PartId,
    pub to: String,
    pub status: Status,
    pub words: String,
}

/// A transition of the watched object's active states.
pub struct Judged {
    pub id: PartId,
    to: String,
    pub verdict: Verdict,
    is_outranked: bool,
}

/// In the order of priority. There are none while nothing plays.
pub fn raw(run: RunView, graph: &OpenGraph) -> Vec<Judged> {
    let verdicts = || {
        let (project, asset) = (run.playback.as_played()?.played_project(), graph.asset());
        let machine = project.machines.get(run.asset_as_played(&asset).name())?;
        let watch = run.watch_as_played(&asset)?;
        let outranked = watch.outranked();
        let verdicts = watch.verdicts().into_iter().filter_map(|(site, verdict)| {
            let transition = machine.state(&site.state)?.transition(site.part)?;
            let (id, to) = (transition.id(), transition.to.clone());
            Some(Judged { id, to, verdict, is_outranked: outranked.contains(&site) })
        });
        Some(verdicts.collect())
    };
    verdicts().unwrap_or_default()
}

/// [`raw`], in words.
pub fn of(run: RunView, graph: &OpenGraph) -> Vec<VerdictLine> {
    let verdicts = raw(run, graph).into_iter().map(|Judged { id, to, verdict, is_outranked }| {
        let passes = verdict == Verdict::Passes;
        let mut words = words(verdict, is_outranked);
        if run.running_warning(&ListRef::inner(&graph.asset(), id, ListSlot::When)).is_some() {
            words += match run.playback.game() {
                Some(_) => " (incomplete, as values were not recorded)",
                None => " (incomplete, as its conditions depend on errors)",
            };
        }
        let to = if to == EXIT { "Exit".to_owned() } else { to };
        VerdictLine { id, to, status: passes.into(), words }
    });
    verdicts.collect()
}

fn words(verdict: Verdict, is_outranked: bool) -> String {
    match verdict {
        Verdict::Passes if is_outranked => {
            "it passes, but an earlier transition does too".to_owned()
        }
        Verdict::Passes => "it passes".to_owned(),
        Verdict::NotFinished => "the state has not finished".to_owned(),
        Verdict::NotFailed => "the state has not failed".to_owned(),
        Verdict::NoIterationEnded => "no iteration ends on this tick".to_owned(),
        Verdict::TargetIsActive => "its target is active already".to_owned(),
        Verdict::CannotExit(path) => format!("Can exit of {path} fails"),
        Verdict::CannotEnter(path) => format!("Can enter of {path} fails"),
        Verdict::MachineEnded => "the machine is in a final state".to_owned(),
        _ => "its conditions fail".to_owned(),
    }
}
