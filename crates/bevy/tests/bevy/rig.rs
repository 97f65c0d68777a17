//! An app that runs an export written in the test. A tick is a tenth of a second.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::{AssetPlugin, Assets};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use gatewright_bevy::runtime::Export;
use gatewright_bevy::*;

#[derive(Component, Debug, PartialEq)]
pub struct Health(pub f32);

/// The term that reads [`Health`].
pub const HEALTH: &str = r#"Read(property: "Stats.value", type: Float, keys: [Name("Health")])"#;

pub fn bind_health(app: &mut App) {
    app.bind_property(
        Property::new("Stats.value[Health]", |health: &Health| health.0)
            .writes(|health: &mut Health, value| health.0 = value),
    );
}

pub fn export(fields: &str) -> String {
    format!("Export(version: 1, {fields})")
}

/// A machine "Main" that runs these steps once, in its only state.
pub fn doing(steps: &[&str]) -> String {
    let actions: Vec<_> = steps.iter().map(|step| format!("(step: {step})")).collect();
    let state = format!(r#"(name: "Busy", actions: [{}])"#, actions.join(", "));
    format!(r#"machines: [(name: "Main", initial: "Busy", states: [{state}])]"#)
}

/// A machine "Door" that goes from Open to `next` after a second.
pub fn door(next: &str) -> String {
    format!(
        r#"machines: [(name: "Door", initial: "Open", states: [
            (name: "{next}"),
            (name: "Open", transitions: [(to: "{next}", when: [(check: Test(After(Float(1.0))))])]),
        ])]"#
    )
}

pub fn app(assets: AssetPlugin, plugin: GatewrightPlugin) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, plugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    app
}

/// An app that has no export yet, and reads no files.
pub fn waiting(plugin: GatewrightPlugin) -> App {
    app(AssetPlugin { watch_for_changes_override: Some(false), ..AssetPlugin::default() }, plugin)
}

/// An app whose first tick will bind an export with these fields.
pub fn running(fields: &str) -> App {
    let mut app = waiting(GatewrightPlugin::default());
    app.load(fields);
    app
}

pub trait Rig {
    fn load_text(&mut self, export: &str);
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn send(&mut self, message: impl Message);
    fn get<C: Component>(&self, entity: Entity) -> &C;
    fn logic(&mut self) -> Mut<'_, Logic>;
    /// The messages that have not been taken. They expire after a few ticks.
    fn take<M: Message>(&mut self) -> Vec<M>;
    /// Runs some ticks, and answers what has happened since this was last called.
    fn ticks(&mut self, count: usize) -> Vec<Happening>;

    fn load(&mut self, fields: &str) {
        self.load_text(&export(fields));
    }

    fn state(&self, entity: Entity, machine: &str) -> Option<&str> {
        self.get::<ActiveStates>(entity).of(machine)
    }

    fn problems(&mut self) -> Vec<String> {
        self.take::<Problem>().iter().map(Problem::to_string).collect()
    }
}

impl Rig for App {
    fn load_text(&mut self, export: &str) {
        let asset = ExportAsset::new(Export::from_ron(export).expect("an export"));
        let handle = self.world_mut().resource_mut::<Assets<ExportAsset>>().add(asset);
        self.insert_resource(ActiveExport(handle));
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn send(&mut self, message: impl Message) {
        self.world_mut().write_message(message);
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).expect("the component")
    }

    fn logic(&mut self) -> Mut<'_, Logic> {
        self.world_mut().resource_mut()
    }

    fn take<M: Message>(&mut self) -> Vec<M> {
        self.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    fn ticks(&mut self, count: usize) -> Vec<Happening> {
        let tick = |_| {
            self.update();
            self.take::<LogicEvent>()
        };
        (0..count).flat_map(tick).map(|event| event.what).collect()
    }
}

pub fn entered(path: &str) -> Happening {
    Happening::Entered(path.to_owned())
}

pub fn exited(path: &str) -> Happening {
    Happening::Exited(path.to_owned())
}

pub fn logged(text: &str) -> Happening {
    Happening::Log(text.to_owned())
}
