//! An import that has been saved, opened and exported, and plays at ten ticks a second.

use std::sync::Arc;

use gatewright_catalog::Literal;
use gatewright_compiler::compile;
use gatewright_model::{MockObject, Project};
use gatewright_runtime::Export;
use gatewright_sim::{EventKind, Play, Setup, TraceEvent};
use gatewright_unity::{Import, Report, Topic, import_bytes};

use crate::draft::Draft;

pub struct Stage {
    pub project: Arc<Project>,
    pub report: Report,
    play: Play,
    /// The object that is set and looked at.
    object: &'static str,
    last_events: Vec<TraceEvent>,
}

impl Draft {
    #[track_caller]
    pub fn play(&self) -> Stage {
        Stage::of_text(&self.text())
    }

    /// Plays it with a second object, Twin, that runs the same machines.
    pub fn play_with_twin(&self) -> Stage {
        let mut import = import_bytes(self.text().as_bytes()).expect("the controller imports");
        let scene = Arc::make_mut(import.project.scenes.get_mut("Preview").expect("the scene"));
        let machines = scene.objects["Animator"].machines.clone();
        scene.objects.insert("Twin".to_owned(), MockObject { machines, ..MockObject::default() });
        Stage::of(import)
    }
}

impl Stage {
    #[track_caller]
    pub fn of_text(text: &str) -> Self {
        Self::of(import_bytes(text.as_bytes()).expect("the controller imports"))
    }

    /// Nothing has run yet, so what is set now is seen by the first Entry.
    #[track_caller]
    pub fn of(Import { project, report, .. }: Import) -> Self {
        let catalog = Arc::new(project.catalog());
        let project = Arc::new(Project::from_ron(&project.to_ron(&catalog)).expect("it opens"));
        let export = compile(&project, &catalog).export_text().expect("it has no errors");
        let export = Export::from_ron(&export).expect("its export loads");
        let scene = project.scenes.keys().next().cloned();
        let setup = Setup { scene, seed: 0, ticks_per_second: 10 };
        let play = Play::new(&export, &project, &catalog, setup).expect("it plays");
        Self { project, report, play, object: "Animator", last_events: Vec::new() }
    }

    #[track_caller]
    pub fn set(&mut self, variable: &str, value: impl Into<Literal>) -> &mut Self {
        let set = self.play.set_variable_for(self.object, variable, &value.into());
        set.expect("the variable takes the value");
        self
    }

    /// Sets and looks at another object from now on.
    pub fn on(&mut self, object: &'static str) -> &mut Self {
        self.object = object;
        self
    }

    /// Runs ticks, after starting the machines if they have not been.
    pub fn tick(&mut self, ticks: usize) -> &mut Self {
        for _ in 0..ticks + usize::from(self.play.tick().is_none()) {
            self.last_events = self.play.step(&[]);
        }
        self
    }

    pub fn state_of(&self, machine: &str) -> String {
        let watch = self.play.watch(self.object, machine).expect("the mock runs the machine");
        watch.active().pop().map(|(path, _)| path).unwrap_or_default()
    }

    /// Checks the state of the layer `Base` after so many ticks.
    #[track_caller]
    pub fn after(&mut self, ticks: usize, state: &str) -> &mut Self {
        assert_eq!(self.tick(ticks).state_of("Base"), state);
        self
    }

    /// Checks that it gets to the state on the last of so many ticks.
    #[track_caller]
    pub fn enters_after(&mut self, ticks: usize, state: &str) -> &mut Self {
        assert_ne!(self.tick(ticks - 1).state_of("Base"), state, "it is early");
        self.after(1, state)
    }

    #[track_caller]
    pub fn has(&mut self, variable: &str, value: impl Into<Literal>) -> &mut Self {
        assert_eq!(self.play.variable_of(self.object, variable), Some(value.into()));
        self
    }

    /// The states that were entered on the last tick.
    pub fn entered(&self) -> Vec<&str> {
        let entries = self.last_events.iter().filter(|it| it.event == EventKind::Enter);
        entries.map(|it| it.name.as_str()).collect()
    }

    /// How many transitions the project has.
    pub fn transitions(&self) -> usize {
        let levels = self.project.machines.values().flat_map(|machine| machine.levels());
        levels.map(|(_, state)| state.all_transitions().count()).sum()
    }

    /// The code, place and message of each warning.
    pub fn warnings(&self) -> Vec<String> {
        let catalog = Arc::new(self.project.catalog());
        let compiled = compile(&self.project, &catalog);
        let found = gatewright_analysis::analyse(&self.project, &catalog, &compiled).warnings;
        let all = compiled.problems().iter().chain(&found);
        all.map(|it| format!("{}: {it}", it.code.name())).collect()
    }

    /// Checks that the report says this, and that the state of the layer `Base` does too.
    #[track_caller]
    pub fn notes(&self, topic: Topic, state: &str, words: &str) -> &Self {
        let mut notes = self.report.notes.iter().filter(|it| it.topic == topic);
        let is_told = notes.any(|it| it.state == state && it.text.contains(words));
        assert!(is_told, "{words:?} is not in {:#?}", self.report.notes);
        if !state.is_empty() {
            let note = &self.project.machines["Base"].state(state).expect("the state").note;
            assert!(note.contains(words), "{words:?} is not in {note:?}");
        }
        self
    }
}
