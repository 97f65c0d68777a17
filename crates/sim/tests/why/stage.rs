//! A project to ask questions of.

use std::sync::Arc;

use gatewright_compiler::compile;
use gatewright_model::scenario::Step;
use gatewright_model::{Asset, Project};
use gatewright_runtime::export::{Part, Site};
use gatewright_sim::{Effort, Inquiry, Knob, Play, Setup, Suggestion, Why};

pub const GUARDS: &str = include_str!("../../../../projects/stealth-guard.ron");

pub fn project(text: &str) -> Arc<Project> {
    Arc::new(Project::from_ron(text).expect("a readable project"))
}

/// A run of the first scene at ten ticks a second, after so many steps.
pub fn played(text: &str, steps: usize) -> Play {
    let project = project(text);
    let catalog = Arc::new(project.catalog());
    let setup =
        Setup { scene: project.scenes.keys().next().cloned(), seed: 0, ticks_per_second: 10 };
    let compiled = compile(&project, &catalog);
    let mut problems = compiled.all_problems().into_iter();
    assert_eq!(problems.find(|it| it.is_error()), None);
    let mut play = Play::new(&compiled.play_export(), &project, &catalog, setup).expect("a run");
    (0..steps).for_each(|_| drop(play.step(&[])));
    play
}

pub fn of_list(text: &str, list: &str, target: &str) -> Inquiry {
    let (preview, target) = (played(text, 0).preview(), Some(target.to_owned()));
    Inquiry::List {
        preview: preview.into(),
        project: project(text),
        list: list.into(),
        target,
        payload: None,
        seed: 0,
    }
}

pub fn at(play: &Play, object: &str, asset: Asset, state: &str, part: Part) -> Why {
    let site = Site { state: state.into(), part, action: Vec::new() };
    let inquiry =
        Inquiry::Site { play: Arc::new(play.clone()), object: object.into(), asset, site };
    inquiry.why(Effort::QUICK).expect("an answer")
}

pub fn reasons(why: &Why) -> Vec<String> {
    why.reasons.iter().map(|it| format!("{}: {}", it.row, it.text)).collect()
}

pub fn offers(why: &Why) -> Vec<&str> {
    why.suggestions.iter().map(|it| it.text.as_str()).collect()
}

/// A suggestion as a scenario would carry it out, which owes nothing to the search.
pub fn steps(suggestion: &Suggestion) -> Vec<Step> {
    use gatewright_catalog::Literal::{Float, Vector};
    let step = |change: gatewright_sim::Change| match (change.knob, change.to) {
        (Knob::Variable(name), to) => Step::Set(name, to),
        (Knob::VariableOf(object, name), to) => Step::SetFor(object, name, to),
        (Knob::Property { object, path, keys }, to) => Step::SetProperty(object, path, keys, to),
        (Knob::Position(name), Vector(to)) => Step::Move(name, to),
        (Knob::Yaw(name), Float(to)) => Step::Turn(name, to),
        other => panic!("{other:?} is no step"),
    };
    suggestion.changes.iter().cloned().map(step).collect()
}
