//! Recordings of the mock scene.

use std::sync::Arc;

use gatewright_conformance::{Job, replay};
use gatewright_sim::{Play, ScenarioRun, Setup, TraceEvent};

use super::{difference, export_of};

/// What `gatewright run --json --all` prints of an event.
fn printed(event: &TraceEvent) -> String {
    let TraceEvent { tick, object, asset, event, name, site, result, .. } = event;
    format!("{tick} {object} {asset} {event} {name} {site:?} {result:?}")
}

fn replays_exactly(job: Job) {
    let (project, export) = (&job.project, export_of(&job.project));
    // Longer runs have nothing new, and would take a minute.
    for (name, scenario) in job.runs().into_iter().filter(|(_, it)| it.ticks <= 250) {
        let setup = Setup::of(&scenario, project);
        let play = Play::new(&export, project, &Arc::new(project.catalog()), setup);
        let (mut play, mut run) = (play.expect("it starts"), ScenarioRun::new(scenario));
        let file = tempfile::NamedTempFile::new().expect("a temporary file");
        play.record_into(file.reopen().expect("it opens")).expect("it is writable");
        let mut trace = Vec::new();
        while !run.is_over(&play) {
            trace.push(run.step(&mut play).0);
        }
        play.stop_recording().expect("all is written");

        let recording = std::fs::read(file.path()).expect("it is there");
        let replayed = replay(&recording).expect("it plays");
        assert_eq!(replayed.len(), trace.len(), "{}, {name}", job.name);
        for ticks in replayed.iter().zip(&trace) {
            let [replayed, played] =
                <[_; 2]>::from(ticks).map(|it| Vec::from_iter(it.iter().map(printed)));
            assert_eq!(replayed, played, "{}, {name}", job.name);
        }
        assert_eq!(difference(&recording, project), None, "{}, {name}", job.name);
    }
}

#[test]
fn the_examples_replay_to_their_traces_and_differ_in_nothing_from_themselves() {
    Job::examples().for_each(replays_exactly);
}

#[test]
fn so_do_random_projects() {
    Job::random().for_each(replays_exactly);
}
