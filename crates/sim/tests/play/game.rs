//! A project that is being played at ten ticks a second.

use std::sync::Arc;

use gatewright_catalog::{Catalog, Literal, file};
use gatewright_compiler::{Compiled, compile};
use gatewright_model::scenario::Step;
use gatewright_model::{Project, Referent, Subject};
use gatewright_runtime::Vector;
use gatewright_sim::{EventKind, Play, Report, Setup, TraceEvent, run_scenario};

/// `Hero` runs the machine `Main`, and `Other` stands 3 m in front of it.
const PROJECT: &str = r#"Project(
    version: 1,
    packs: ["engine"],
    variables: {
        "Flag": false,
        "Count": 0,
        "Speed": 1.5,
        "Foe": (type: Object, value: ""),
        "Pack": (type: List(Object), value: []),
        "Posts": (type: List(Object), value: ["Other", "Post"]),
    },
    lists: {"Near": (rows: [(kind: "distance", with: {"to": "Other", "distance": 5})])},
    machines: {"Main": (MAIN), MACHINES},
    ASSETS
    templates: {"Wolf": (WOLF)},
    scenes: {"Yard": (objects: {
        "Hero": (machines: ["Main"], HERO components: {
            "Stats": (tables: {"stats": {"Health": {"value": 50}}}),
            "LocalVariables": (),
        }),
        "Sword": (parent: "Hero", position: (0, 0, 1)),
        "Other": (position: (0, 0, 3), components: {"LocalVariables": ()}, OTHER),
        "Post": (position: (4, 0, 3)),
    })},
    scenarios: {"Trial": (ticks_per_second: 10, SCENARIO)},
)"#;

/// The parts of that project that a test fills in.
#[derive(Clone, Copy, Default)]
pub struct Parts<'a> {
    pub main: &'a str,
    /// More machines.
    pub machines: &'a str,
    /// Sequences, watchers and checklists, each map with a comma after it.
    pub assets: &'a str,
    /// More fields of the object `Hero`, each with a comma after it.
    pub hero: &'a str,
    /// More fields of the object `Other`.
    pub other: &'a str,
    pub wolf: &'a str,
    pub scenario: &'a str,
}

impl Parts<'_> {
    pub fn game(self) -> Game {
        let Self { main, machines, assets, hero, other, wolf, scenario } = self;
        let text = PROJECT.replace("MAIN", main).replace("MACHINES", machines);
        let text = text.replace("ASSETS", assets).replace("HERO", hero);
        Game::of_text(
            &text.replace("OTHER", other).replace("WOLF", wolf).replace("SCENARIO", scenario),
        )
    }
}

/// A machine with one state, `Only`, that has these fields.
pub fn only(fields: &str) -> String {
    format!(r#"initial: "Only", states: {{"Only": ({fields})}}"#)
}

pub fn log(text: &str) -> String {
    format!(r#"(kind: "log", with: {{"text": {text:?}}})"#)
}

pub fn steps(text: &str) -> Vec<Step> {
    file::parse(&format!("[{text}]")).expect("readable steps")
}

pub fn rename(referent: Referent, old: &str, new: &str) -> impl FnOnce(&mut Project, &Catalog) {
    move |project, catalog| {
        project.rename(&Subject::new(referent, old), new, catalog).expect("a free name");
    }
}

pub struct Game {
    pub project: Arc<Project>,
    pub catalog: Arc<Catalog>,
    pub compiled: Compiled,
    pub play: Play,
    pub events: Vec<TraceEvent>,
}

impl Game {
    pub fn of_text(text: &str) -> Self {
        let project = Project::from_ron(text).unwrap_or_else(|error| panic!("{error} in {text}"));
        let (catalog, project) = (Arc::new(project.catalog()), Arc::new(project));
        let compiled = compile(&project, &catalog);
        let scene = project.scenes.keys().next().cloned();
        let setup = Setup { scene, seed: 1, ticks_per_second: 10 };
        let play = Play::new(&compiled.play_export(), &project, &catalog, setup).expect("it binds");
        Self { project, catalog, compiled, play, events: Vec::new() }
    }

    #[track_caller]
    pub fn of_machine(main: &str) -> Self {
        Parts { main, ..Parts::default() }.game().without_errors()
    }

    /// `Other` runs a sequence `Show` with these fields.
    pub fn of_sequence(fields: &str) -> Self {
        let assets = &format!(r#"sequences: {{"Show": ({fields})}},"#);
        Parts { main: &only(""), assets, other: r#"sequences: ["Show"]"#, ..Parts::default() }
            .game()
    }

    #[track_caller]
    pub fn without_errors(self) -> Self {
        let errors: Vec<_> = self.compiled.problems().iter().filter(|it| it.is_error()).collect();
        assert!(errors.is_empty(), "{errors:#?}");
        self
    }

    pub fn restart_at(&mut self, ticks_per_second: u32) -> &mut Self {
        let setup = Setup { ticks_per_second, ..self.play.setup().clone() };
        let export = self.compiled.play_export();
        self.play = Play::new(&export, &self.project, &self.catalog, setup).expect("it binds");
        self
    }

    pub fn codes(&self) -> Vec<&str> {
        self.compiled.problems().iter().map(|problem| problem.code.name()).collect()
    }

    /// Plays up to and including a tick, which gets the inputs.
    pub fn at(&mut self, tick: u32, inputs: &str) -> &mut Self {
        while self.play.tick() < Some(tick) {
            let is_last = self.play.tick() == tick.checked_sub(1);
            self.events.extend(self.play.step(&steps(if is_last { inputs } else { "" })));
        }
        self
    }

    pub fn until(&mut self, tick: u32) -> &mut Self {
        self.at(tick, "")
    }

    /// Edits the project, and goes on playing.
    pub fn edit(&mut self, change: impl FnOnce(&mut Project, &Catalog)) -> &mut Self {
        change(Arc::make_mut(&mut self.project), &self.catalog);
        self.compiled = compile(&self.project, &self.catalog);
        self.play
            .swap(&self.compiled.play_export(), &self.project, &self.catalog)
            .expect("it binds");
        self
    }

    /// The events of a kind so far, each as `tick name`.
    pub fn seen(&self, kind: EventKind) -> Vec<String> {
        let events = self.events.iter().filter(|it| it.event == kind);
        events.map(|it| format!("{} {}", it.tick, it.name)).collect()
    }

    /// The events of one tick but for the chatty ones, each as `object event name`.
    pub fn story_of(&self, tick: u32) -> Vec<String> {
        let events = self.events.iter().filter(|it| it.tick == tick && !it.event.is_chatty());
        events
            .map(|it| format!("{} {} {}", it.object, it.event, it.name).trim().to_owned())
            .collect()
    }

    /// The innermost active state of an object's machine, or nothing.
    pub fn state(&self, object: &str, machine: &str) -> String {
        let active = self.play.watch(object, machine).and_then(|watch| watch.active().pop());
        active.map(|(path, _)| path).unwrap_or_default()
    }

    pub fn position(&self, object: &str) -> Vector {
        self.play.scene().objects[object].position
    }

    pub fn variable(&self, name: &str) -> Literal {
        self.play.variable(name).expect("the variable")
    }

    pub fn report(&self) -> Report {
        run_scenario(&self.compiled.play_export(), &self.project, &self.catalog, "Trial")
            .expect("it plays")
    }
}
