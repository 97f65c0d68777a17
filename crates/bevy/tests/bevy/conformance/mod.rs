//! The plugin gives the editor's traces. Each mock has an entity, which Bevy's own means switch and
//! despawn, while the values of properties and the work of effects stay with the mocks.

mod bindings;
mod events;
mod mirror;

use std::path::Path;
use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use gatewright_bevy::runtime::{self, Value};
use gatewright_bevy::*;
use gatewright_conformance::{
    Binding, Frame, Input, Inputs, Interrupted, Job, Line, Recorded, Scene, conform,
};
use gatewright_sim::{EventKind, MockGame};
use mirror::Mirror;

use crate::rig::{Rig, waiting};

#[test]
fn the_examples_give_the_editors_traces_across_saves_and_reloads() {
    Job::examples().for_each(|job| conform(&job, |_, _: Interrupted<BevyGame>| {}));
}

#[test]
fn random_projects_give_the_editors_traces() {
    Job::random().for_each(|job| conform(&job, |_, _: BevyGame| {}));
}

#[test]
fn random_projects_give_the_same_across_saves_and_reloads() {
    Job::random().for_each(|job| conform(&job, |_, _: Interrupted<BevyGame>| {}));
}

#[test]
fn a_recording_replays_what_the_game_was_told() {
    let check = |_: &str, game: Recorded<Interrupted<BevyGame>>| game.check();
    Job::small_examples().chain(Job::random().take(10)).for_each(|job| conform(&job, check));
}

struct BevyGame(App, Mirror);

#[derive(Resource)]
struct ThisFrame(Frame);

impl Binding for BevyGame {
    const UNTOLD: &[EventKind] = &[EventKind::Transition, EventKind::Signal];

    fn new(game: MockGame, seed: u64) -> Self {
        let mut app = waiting(GatewrightPlugin::default().with_seed(seed));
        let (export, mirror) = (game.export(), Mirror::new(game));
        bindings::bind(&mut app, &export, &mirror);
        mirror.change(app.world_mut(), |_| {});
        let shared = mirror.clone();
        let act = move |world: &mut World| {
            let ThisFrame(frame) = world.remove_resource().expect("a frame");
            frame.act(&mut MidTickGame(world, &shared));
        };
        app.add_systems(Update, act.in_set(MidTick));
        let mut game = Self(app, mirror);
        game.reload();
        game
    }

    fn tick(&mut self, frame: Frame) -> Vec<Line> {
        let Self(app, mirror) = self;
        mirror.lock().is_timing_an_effect = false;
        mirror.change(app.world_mut(), |game| frame.move_on(game));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(frame.length));
        app.world_mut()
            .resource_mut::<bevy_time::Time<bevy_time::Virtual>>()
            .set_max_delta(frame.length);
        app.insert_resource(ThisFrame(frame)).update();
        assert!(app.logic().is_ready(), "{:?}", app.problems());
        app.take::<LogicEvent>().into_iter().filter_map(|it| events::line(it, mirror)).collect()
    }

    fn scene(&self) -> Arc<Scene> {
        self.1.lock().game.scene().clone()
    }

    fn reload(&mut self) {
        let export = ExportAsset::new(self.1.lock().game.export());
        let handle = self.0.world_mut().resource_mut::<Assets<ExportAsset>>().add(export);
        self.0.insert_resource(ActiveExport(handle));
    }

    fn save_and_restore(&mut self) {
        // A restored effect starts again, so the mocks would count its time from 0.
        if !self.1.lock().is_timing_an_effect {
            let text = ron::to_string(&self.0.logic().save().expect("a run")).expect("a text");
            self.0.logic().restore(ron::from_str(&text).expect("a save"));
        }
    }

    fn record_to(&mut self, path: &Path) {
        self.0.logic().record_to(path).expect("the file is made");
    }
}

struct MidTickGame<'a>(&'a mut World, &'a Mirror);

impl MidTickGame<'_> {
    fn set(&mut self, name: &str, value: Value) {
        let (value, mut logic) = (self.1.lock().to_bevy(&value), self.0.resource_mut::<Logic>());
        logic.set_variable(name, bindings::Any(value)).expect("a variable");
    }

    fn hit(&self, hit: runtime::Hit) -> Hit {
        let mirror = self.1.lock();
        let mut made = Hit::new(mirror.entity(hit.part), "", hit.amount);
        (made.stat, made.attacker) = (hit.stat, hit.attacker.map(|it| mirror.entity(it)));
        (made.element, made.reaction) = (Some(hit.element), Some(hit.reaction));
        (made.is_critical, made.is_pure, made.miss_chance) =
            (hit.is_critical, hit.is_pure, hit.miss_chance);
        made
    }
}

impl Inputs for MidTickGame<'_> {
    fn with_game<T>(&mut self, act: impl FnOnce(&mut MockGame) -> T) -> T {
        self.1.change(self.0, act)
    }

    fn give(&mut self, input: Input) {
        let mirror = self.1;
        let entity = |object| mirror.lock().entity(object);
        match input {
            Input::Refresh => Logic::refresh(self.0),
            Input::Set(name, value) => self.set(&name, value),
            Input::SetFor(on, name, value) => {
                let (on, value) = (entity(on), bindings::Any(mirror.lock().to_bevy(&value)));
                self.0
                    .resource_mut::<Logic>()
                    .set_variable_of(on, &name, value)
                    .expect("a variable");
            }
            Input::GoTo(on, machine, path) => {
                self.0.write_message(GoToState::new(entity(on), machine, path));
            }
            Input::Send(sent) => {
                let mut signal = Signal::new("");
                (signal.name, signal.payload) = (sent.name, sent.payload);
                (signal.to, signal.sender) = (sent.to.map(entity), sent.sender.map(entity));
                self.0.write_message(signal);
            }
            Input::Call(on, _, name, call) => {
                let mut made = CallWatcher::new(entity(on), name, call.method);
                (made.target, made.payload, made.index) =
                    (call.target.map(entity), call.payload, call.index);
                self.0.write_message(made);
            }
            Input::Hit(hit) => _ = self.0.write_message(self.hit(hit)),
            Input::CallZone(zone, method, visitor) => {
                let mut call = CallZone::new(entity(zone), method);
                call.visitor = visitor.map(entity);
                self.0.write_message(call);
            }
            Input::CallDamageable(on, method, profile) => {
                let mut call = CallDamageable::new(entity(on), method);
                call.profile = profile;
                self.0.write_message(call);
            }
            Input::Overlap(overlap) => {
                use gatewright_sim::Overlap::{Ended, Started};
                let (Started(contact) | Ended(contact)) = overlap;
                let mut made = Overlap::started(entity(contact.zone), entity(contact.visitor));
                (made.collider, made.has_started) =
                    (entity(contact.collider), overlap == Started(contact));
                self.0.write_message(made);
            }
        }
        Logic::deliver(self.0);
    }
}
