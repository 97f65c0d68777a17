//! A small game. The player walks away from the gate at 1 m a tick, past guards that stand still.

use std::sync::Arc;
use std::time::Duration;

use gatewright_model::Project;
use gatewright_runtime::logic::Source;
use gatewright_runtime::*;
use tempfile::TempDir;

use super::export_of;

const PROJECT: &str = r#"Project(
    version: 1,
    variables: {"Range": 5.5},
    object_variables: {"Asleep": false},
    machines: {"Guard": (
        initial: "Patrol",
        states: {
            "Patrol": (transitions: [
                (to: "Chase", combine: All, when: (rows: [
                    (kind: "bool", with: {"a": (var: "Asleep"), "b": false}),
                    (kind: "distance", with: {"to": "Player", "compare": "Less", "distance": (var: "Range")}),
                    (kind: "line_of_sight", with: {"to": "Player"}),
                ])),
                (to: "Rest", when: (rows: [(kind: "signal", with: {"name": "Bell"})])),
            ]),
            "Chase": (
                on_enter: [
                    (kind: "add_property", with: {"property": (property: "Transform.rotation"), "amount": (0.0, 90.0, 0.0)}),
                ],
                transitions: [(to: "Rest", when: (rows: [
                    (kind: "distance", with: {"to": "Player", "compare": "Greater", "distance": 8.5}),
                ]))],
            ),
            "Rest": (),
        },
    )},
    scenes: {"Yard": (objects: {"Player": ()})},
)"#;

pub const PLAYER: Object = Object(0);
pub const TICK: Duration = Duration::from_millis(100);

/// Guard 1 stands at 20 m, so it chases from tick 15 and rests from tick 29. Each next one is 20 m on.
const SPACING: f32 = 20.0;

/// The project, with some of its text replaced.
pub fn project(edits: &[(&str, &str)]) -> Arc<Project> {
    let text = edits.iter().fold(PROJECT.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "there is no {old}");
        text.replacen(old, new, 1)
    });
    Arc::new(Project::from_ron(&text).expect("a project"))
}

pub fn bind(export: &Export) -> Program<usize, ()> {
    const PROPERTIES: [&str; 3] = ["Transform.position", "Transform.rotation", "Sight.is_clear"];
    let id = |it: &Property| PROPERTIES.iter().position(|path| *path == it.path);
    Program::bind_with_effects(export, id, |_| Some(PLAYER), |_| None).expect("it binds")
}

pub struct Yard {
    /// The position and the rotation of each object.
    bodies: Vec<[Vector; 2]>,
    pub is_foggy: bool,
}

impl Host for Yard {
    type Property = usize;

    fn vector(&self, object: Object, property: usize) -> Option<Vector> {
        self.bodies.get(object.0 as usize)?.get(property).copied()
    }

    fn lookup(&self, _: Object, _: usize, _: &[ValueRef]) -> Option<ValueRef<'_>> {
        Some(ValueRef::Bool(!self.is_foggy))
    }

    fn label(&self, object: Object) -> Option<String> {
        Some(format!("Guard {}", object.0))
    }
}

impl Actor for Yard {
    type Effect = ();

    fn write(&mut self, object: Object, property: usize, _: &[ValueRef], value: &Value) -> bool {
        let Value::Vector(vector) = value else { return false };
        self.bodies[object.0 as usize][property] = *vector;
        true
    }

    fn effect(&mut self, _: EffectCall<()>) -> Progress {
        Progress::Refused
    }
}

pub struct Game {
    pub logic: Logic<usize, ()>,
    pub yard: Yard,
    /// The ticks that the logic has run.
    pub ticks: u32,
    /// As [`super::entries`] has them.
    pub entries: Vec<String>,
    folder: TempDir,
}

impl Game {
    pub fn new(guards: u64) -> Self {
        let body = |number| [Vector::new(number as f32 * SPACING, 0.0, 0.0), Vector::ZERO];
        let yard = Yard { bodies: (0..=guards).map(body).collect(), is_foggy: false };
        let mut logic = Logic::new(bind(&export_of(&project(&[]))), 1);
        for guard in (1..=guards).map(Object) {
            logic.attach(&yard, guard, Sort::Machine, "Guard").expect("it has the machine");
        }
        let folder = tempfile::tempdir().expect("a temporary folder");
        Self { logic, yard, ticks: 0, entries: Vec::new(), folder }
    }

    pub fn recording(guards: u64) -> Self {
        let mut game = Self::new(guards);
        game.start_recording();
        game
    }

    pub fn start_recording(&mut self) {
        self.logic.record_to(self.folder.path().join("all")).expect("the file is made");
    }

    pub fn play(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.yard.bodies[0][0].x = self.ticks as f32;
            let mut observe = |source: Source<'_>, event: Event<'_>| {
                if let (Event::Enter(state), Some(Object(guard))) = (event, source.object) {
                    self.entries.push(format!("{} Guard {guard} {state}", self.ticks));
                }
            };
            self.logic.begin_tick(&mut self.yard, TICK, &mut observe);
            // A tick does not begin while an editor has paused the logic.
            let has_begun = self.logic.is_in_tick();
            self.logic.finish_tick(&mut self.yard, &mut observe);
            self.ticks += u32::from(has_begun);
        }
        self
    }

    /// What is on the disk by now.
    pub fn file(&self) -> Vec<u8> {
        std::fs::read(self.folder.path().join("all")).expect("the file is there")
    }

    pub fn finish(&mut self) -> Vec<u8> {
        self.logic.stop_recording().expect("all is written");
        self.file()
    }

    pub fn recent(&self) -> Vec<u8> {
        let path = self.folder.path().join("recent");
        self.logic.save_recent(&path).expect("it is written");
        std::fs::read(path).expect("the file is there")
    }
}

/// Waits for another thread. The limit only keeps a failing test from hanging.
#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn bell(to: u64) -> Signal {
    let mut signal = Signal::new(Name::new("Bell"));
    signal.to = Some(Object(to));
    signal
}
