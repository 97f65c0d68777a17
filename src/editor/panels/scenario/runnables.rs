//! The steps that are about a sequence, a watcher or a checklist.

use gatewright_model::scenario::{
    Callee, Ending, Method, Step, TriggerStage, method_label, stage_label,
};
use gatewright_model::{Asset, Sort};
use gatewright_runtime::Phase;

use super::chip::Alternative;
use super::names::Names;
use super::sentence::{Part, object, optional, required};
use super::stage::Stage;

const RUNNING: [Alternative<bool>; 2] = [(true, "is running", ""), (false, "is not running", "")];

pub const ENDINGS: [Alternative<Ending>; 2] =
    [(Ending::Succeeded, "succeeded", ""), (Ending::Failed, "failed", "")];

pub fn stages() -> [Alternative<TriggerStage>; 3] {
    let stages = [
        (TriggerStage::Unsatisfied, "It has not started."),
        (TriggerStage::Satisfied, "Its events have started."),
        (TriggerStage::Complete, "It has ended."),
    ];
    stages.map(|(stage, help)| (stage, stage_label(stage), help))
}

/// The methods of a watcher or of a checklist.
pub fn methods(sort: Sort) -> Vec<Alternative<Method>> {
    let own: &[_] = match sort {
        Sort::Watcher => &[
            (Method::Evaluate, "Evaluates its list, and runs Then or Else."),
            (Method::InvokeThen, "Runs Then without evaluating."),
            (Method::InvokeElse, "Runs Else without evaluating."),
        ],
        Sort::Zone | Sort::Damageable | Sort::Machine | Sort::Sequence => &[],
        Sort::Checklist => &[
            (Method::Evaluate, "Evaluates the current entry, and moves on if it passes."),
            (Method::EvaluateAll, "Evaluates each entry, and does not move on."),
            (Method::EvaluateAt, "Evaluates one entry, and does not move on."),
            (Method::MoveNext, "Moves on without evaluating."),
            (Method::Restart, "Goes back to the first entry."),
            (Method::ResetAll, "Marks every entry as not completed."),
        ],
    };
    let shared = [
        (Method::SetTarget, "Gives it another target from now on."),
        (Method::ClearTarget, "Makes the object that runs it its target."),
        (Method::Enable, "Switches it on."),
        (Method::Disable, "Switches it off."),
    ];
    own.iter().chain(&shared).map(|&(method, help)| (method, method_label(method), help)).collect()
}

/// Whether the method runs rows or actions, which can see a target and a payload.
fn responds(method: Method) -> bool {
    use Method::{Evaluate, EvaluateAll, EvaluateAt, InvokeElse, InvokeThen};
    matches!(method, Evaluate | EvaluateAll | EvaluateAt | InvokeThen | InvokeElse)
}

fn takes_target(method: Method) -> bool {
    responds(method) || method == Method::SetTarget
}

fn sort_and_name(callee: &mut Callee) -> (Sort, &mut String) {
    match callee {
        Callee::Watcher(name) => (Sort::Watcher, name),
        Callee::Checklist(name) => (Sort::Checklist, name),
    }
}

/// The object that such a step is about, and the name of what that runs.
pub fn owners(step: &Step) -> Option<(&str, &str)> {
    match step {
        Step::ExpectStage(object, asset, ..)
        | Step::ExpectRunning(object, asset, _)
        | Step::ExpectEnding(object, asset, _)
        | Step::ExpectEntry(object, asset, _) => Some((object, asset)),
        Step::Call { on, callee, .. } => Some((on, callee.name())),
        _ => None,
    }
}

/// What follows the verb, but for the value of a payload. `shown` is what `step` is a copy of.
pub fn parts<'a>(step: &'a mut Step, shown: &'a Step) -> Vec<Part<'a>> {
    use Part::Word;
    use Sort::{Checklist, Sequence};
    let (runner, asset) = owners(shown).unwrap_or_default();
    let run_by = |sort, name, on| {
        let label = match sort {
            Sequence => "Sequence",
            Checklist => "Checklist",
            Sort::Watcher => "Watcher",
            Sort::Machine => "Machine",
            Sort::Zone => "Zone",
            Sort::Damageable => "Damageable",
        };
        [required(label, name, Names::RunBy(sort, runner)), Word("on"), object(on)]
    };
    let (entries, mut parts) = (Names::PartsOf(Checklist, asset), Vec::new());
    match step {
        Step::ExpectStage(on, name, trigger, stage) => {
            parts.extend([
                required("Trigger", trigger, Names::PartsOf(Sequence, asset)),
                Word("of"),
            ]);
            parts.extend(run_by(Sequence, name, on));
            parts.extend([Word("is"), Part::Stage(stage)]);
        }
        Step::ExpectRunning(on, name, is_running) => {
            parts.extend(run_by(Sequence, name, on));
            parts.push(Part::Whether(is_running, &RUNNING));
        }
        Step::ExpectEnding(on, name, ending) => {
            parts.extend(run_by(Sequence, name, on));
            parts.extend([Word("has"), Part::Ending(ending)]);
        }
        Step::ExpectEntry(on, name, entry) => {
            parts.extend(run_by(Checklist, name, on));
            parts.push(Word(if entry.is_empty() { "is" } else { "is at" }));
            parts.push(optional("Entry", entry, entries, "done"));
        }
        Step::Call { on, callee, method, entry, target, payload } => {
            let ((sort, name), called) = (sort_and_name(callee), *method);
            parts.push(Part::Method(method, sort));
            if (sort, called) == (Checklist, Method::EvaluateAt) {
                parts.push(required("Entry", entry, entries));
            }
            parts.push(Word("of"));
            parts.extend(run_by(sort, name, on));
            if takes_target(called) {
                let usual = if responds(called) { "its target" } else { "itself" };
                parts.extend([Word("for"), optional("Target", target, Names::Objects, usual)]);
            }
            if responds(called) {
                parts.extend([Word("with"), Part::PayloadType(payload)]);
            }
        }
        _ => {}
    }
    parts
}

/// Makes the step name something that its object runs, and expect what holds for that at present.
pub fn fill_in(step: &mut Step, stage: &Stage) {
    let watch = |object: &str, asset: Asset| stage.play.as_ref()?.watch_asset(object, &asset);
    match step {
        Step::ExpectStage(on, name, trigger, wanted) => {
            keep_among(name, Names::RunBy(Sort::Sequence, on), stage);
            keep_among(trigger, Names::PartsOf(Sort::Sequence, name), stage);
            let status = watch(on, Asset::Runnable(Sort::Sequence, name.clone()))
                .and_then(|it| it.sequence());
            let present = status.iter().flat_map(|it| &it.triggers).find(|it| it.name == *trigger);
            *wanted = present.map_or(*wanted, |it| it.stage);
        }
        Step::ExpectRunning(on, name, wanted) => {
            keep_among(name, Names::RunBy(Sort::Sequence, on), stage);
            let status = watch(on, Asset::Runnable(Sort::Sequence, name.clone()))
                .and_then(|it| it.sequence());
            *wanted = status.map_or(*wanted, |it| it.phase == Phase::Running);
        }
        Step::ExpectEnding(on, name, wanted) => {
            keep_among(name, Names::RunBy(Sort::Sequence, on), stage);
            let status =
                watch(on, Asset::runnable(Sort::Sequence, &*name)).and_then(|it| it.sequence());
            *wanted = status.and_then(|it| it.ending).unwrap_or(*wanted);
        }
        Step::ExpectEntry(on, name, entry) => {
            keep_among(name, Names::RunBy(Sort::Checklist, on), stage);
            let entries = Names::PartsOf(Sort::Checklist, name);
            match watch(on, Asset::Runnable(Sort::Checklist, name.clone()))
                .and_then(|it| it.watcher())
            {
                Some(status) => {
                    let current =
                        status.current.and_then(|it| entries.offered(stage).swap_remove_index(it));
                    *entry = current.unwrap_or_default();
                }
                None => keep_among(entry, entries, stage),
            }
        }
        Step::Call { on, callee, .. } => {
            let (sort, name) = sort_and_name(callee);
            keep_among(name, Names::RunBy(sort, on), stage);
        }
        _ => {}
    }
}

/// Gives a call the arguments that its method takes, and no others.
pub fn fit_arguments(step: &mut Step, stage: &Stage) {
    let Step::Call { callee, method, entry, target, payload, .. } = step else { return };
    match (callee, *method) {
        (Callee::Checklist(name), Method::EvaluateAt) => {
            keep_among(entry, Names::PartsOf(Sort::Checklist, name), stage);
        }
        _ => entry.clear(),
    }
    if !takes_target(*method) {
        target.clear();
    }
    payload.take_if(|_| !responds(*method));
}

/// Replaces a name that is not on offer by the first that is.
pub fn keep_among(name: &mut String, names: Names, stage: &Stage) {
    let offered = names.offered(stage);
    if let Some(first) = offered.first().filter(|_| !offered.contains(name)) {
        name.clone_from(first);
    }
}
