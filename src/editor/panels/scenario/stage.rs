//! A scenario with all that its steps can refer to, and the values that things have at present.

use std::sync::Arc;

use gatewright_catalog::{Catalog, Field, Literal, Member, Storage, Type};
use gatewright_compiler::{Compiled, Problem};
use gatewright_model::scenario::{MAX_TICKS, Scenario, Step};
use gatewright_model::{Asset, MockObject, MockTable, Project};
use gatewright_sim::{Play, Question, format_number};

use super::edits::tick_order;
use crate::editor::panels::mock_values::TRANSFORM;
use crate::editor::session::{Outcome, RunView, TestRuns};

pub struct Stage<'a> {
    pub name: &'a str,
    pub scenario: Arc<Scenario>,
    pub project: Arc<Project>,
    pub catalog: Arc<Catalog>,
    compiled: Arc<Compiled>,
    /// The run that is on, if it is of the scenario's scene.
    pub play: Option<Arc<Play>>,
    pub outcome: Option<Arc<Outcome>>,
}

impl<'a> Stage<'a> {
    pub fn of(run: RunView, tests: &TestRuns, name: &'a str) -> Option<Self> {
        let project = run.doc.project();
        let scenario = project.scenarios.get(name)?.clone();
        let scene = scenario.scene_name(&project);
        let play = run.playback.play().filter(|it| it.setup().scene.as_deref() == scene).cloned();
        let (catalog, compiled) = (run.doc.catalog(), run.doc.compiled());
        let outcome = tests.outcome(name).cloned();
        Some(Self { name, scenario, project, catalog, compiled, play, outcome })
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let asset = Asset::Scenario(self.name.to_owned());
        self.compiled.problems().iter().filter(move |it| it.place.asset == asset)
    }

    pub fn seconds_text(&self, tick: u32) -> String {
        let seconds = tick as f32 / self.scenario.ticks_per_second.max(1) as f32;
        format!("{} s", format_number(seconds, if seconds < 100.0 { 2 } else { 0 }))
    }

    /// The last tick that any of its steps is about.
    pub fn last_tick(&self) -> u32 {
        self.scenario.steps.iter().map(|(tick, step)| step.last_tick(*tick)).max().unwrap_or(0)
    }

    /// The moment that the run has reached, in the scenario's ticks, which may be longer or shorter.
    pub fn present_tick(&self) -> Option<u32> {
        let play = self.play.as_ref()?;
        let scaled = u64::from(play.tick()?) * u64::from(self.scenario.ticks_per_second);
        let tick = scaled.div_ceil(play.setup().ticks_per_second.max(1).into());
        Some(tick.min(MAX_TICKS.into()) as u32)
    }

    /// The tick that a new step starts with: the run's, or else one that comes after the step at
    /// a position, or after all.
    pub fn tick_for(&self, step: &Step, after: Option<usize>) -> u32 {
        let (order, steps) = (tick_order(&self.scenario), &self.scenario.steps);
        let before = after.and_then(|it| order.get(it)).or(order.last()).map(|it| &steps[*it]);
        let following = before.map_or(0, |(tick, before)| {
            tick.saturating_add((before.is_expectation() && !step.is_expectation()).into())
        });
        self.present_tick().unwrap_or(following.clamp(1, MAX_TICKS))
    }

    /// The objects of its scene, and the copies that the run has spawned.
    pub fn objects(&self) -> impl Iterator<Item = &String> {
        let scene = self.scenario.scene_name(&self.project);
        let stored = scene.and_then(|name| self.project.scenes.get(name));
        let running = self.play.as_ref().map(|play| play.scene());
        stored.into_iter().chain(running).flat_map(|scene| scene.objects.keys())
    }

    pub fn mock(&self, name: &str) -> Option<&MockObject> {
        let running = self.play.as_ref().and_then(|play| play.scene().objects.get(name));
        running.or_else(|| self.scenario.mock(name, &self.project))
    }

    pub fn variable_field(&self, name: &str) -> Option<Field> {
        self.project.variable_type(name).map(Field::of_type)
    }

    pub fn variable(&self, name: &str) -> Literal {
        let running = self.play.as_ref().and_then(|play| play.variable(name));
        let stored = || Some(self.project.variable(name)?.value.clone());
        running.or_else(stored).unwrap_or(Literal::Int(0))
    }

    pub fn variable_of(&self, object: &str, name: &str) -> Literal {
        let running = self.play.as_ref().and_then(|play| play.variable_of(object, name));
        let first = || self.mock(object)?.variables.get(name).cloned();
        running.or_else(first).unwrap_or_else(|| self.variable(name))
    }

    /// The innermost state that the object is in, or else the one that the machine starts in.
    pub fn state(&self, object: &str, machine: &str) -> String {
        let running = self.play.as_ref().and_then(|it| it.watch(object, machine)?.active().pop());
        let top = self.project.machines.get(machine).map(|it| &it.top);
        let initial = || {
            top.and_then(|it| if it.parallel { it.states.keys().next() } else { Some(&it.initial) })
                .cloned()
        };
        running.map(|(path, _)| path).or_else(initial).unwrap_or_default()
    }

    pub fn list_result(&self, list: &str, target: &str) -> bool {
        let target = Some(target).filter(|it| !it.is_empty());
        let question = Question { list, target, payload: None, seed: self.scenario.seed };
        self.play.as_ref().and_then(|play| play.preview().evaluate(question)).unwrap_or(true)
    }

    fn table(&self, object: &str, member: &Member) -> Option<&MockTable> {
        let (Storage::Column(table) | Storage::HasEntry(table)) = &member.storage else {
            return None;
        };
        self.mock(object)?.components.get(&member.component)?.tables.get(table)
    }

    /// Keys for a property: the first that the object has, or else the first that there are.
    pub fn first_keys(&self, object: &str, member: &Member) -> Vec<Literal> {
        let entry = self.table(object, member).and_then(|table| table.keys().next());
        let key = |wanted: &Type| {
            let named = wanted.name_set().map(|set| self.project.names_in(set, &self.catalog));
            let text = entry.map(String::as_str).or_else(|| named?.first().copied());
            text.and_then(|it| Literal::from_typed(it, wanted)).unwrap_or(Literal::blank(wanted))
        };
        member.keys.iter().map(key).collect()
    }

    /// What the object holds, or else the property's default.
    pub fn property(&self, object: &str, member: &Member, keys: &[Literal]) -> Literal {
        let entry = || self.table(object, member)?.get(&keys.first()?.to_string());
        let held = self.mock(object).and_then(|mock| match (&member.storage, &*member.name) {
            (Storage::Column(_), name) => entry()?.get(name).cloned(),
            (Storage::HasEntry(_), _) => Some(entry().is_some().into()),
            (_, name) if member.component == TRANSFORM => Some(Literal::Vector(match name {
                "position" => mock.position,
                "rotation" => mock.rotation,
                _ => mock.scale,
            })),
            (_, name) => mock.components.get(&member.component)?.values.get(name).cloned(),
        });
        held.unwrap_or_else(|| member.field.default_value())
    }
}
