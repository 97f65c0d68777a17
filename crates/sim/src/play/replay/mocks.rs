//! Makes a mock scene of a recorded moment, and plays on from there.

use std::collections::{BTreeSet, HashMap};

use gatewright_catalog::Literal;
use gatewright_model::{Asset, MockComponent, MockObject, Project, Scene, Sort};
use gatewright_runtime::export::Keys;
use gatewright_runtime::record::format::{About, Datum};
use gatewright_runtime::{LoadError, Object, SavedLogic, Value, ValueRef, Vector};
use indexmap::IndexSet;

use crate::Playable;
use crate::host::ABSENT;
use crate::play::{Play, Setup};

/// Of a larger game, a scene gets so many objects round the chosen one, and those that they refer to.
const NEAREST: usize = 100;

/// A wall that stands in for whatever the game had in the way. It is small, so as to hide little else.
const WALL_SIZE: Vector = Vector { x: 0.5, y: 0.5, z: 0.5 };

/// A moment of a game, as mocks.
#[derive(Clone, Debug)]
pub struct MockMoment {
    pub scene: Scene,
    /// The states, timers and values, with the game's handles.
    logic: SavedLogic,
    names: HashMap<Object, String>,
    ticks_per_second: u32,
}

impl Play {
    /// A recording's latest tick, with what the project knows of it.
    pub fn as_mocks(&self, project: &Project, center: Option<&str>) -> MockMoment {
        let mut whole = Scene::clone(self.scene());
        for (name, mock) in whole.objects.iter_mut() {
            self.add_own_values(name, mock, project);
        }
        self.add_tags(&mut whole);
        let kept = self.kept_names(&whole, center);
        let mut scene = whole.clone();
        scene.objects.retain(|name, _| kept.contains(name.as_str()));
        self.add_walls(&mut scene);
        let names = kept.iter().filter_map(|name| Some((self.handle(name)?, (*name).to_owned())));
        let (logic, ticks_per_second) = (self.now.logic.save(), self.setup.ticks_per_second);
        MockMoment { scene, logic, names: names.collect(), ticks_per_second }
    }

    /// A run of the moment's scene, which the project has under this name. Its tick 0 is the moment.
    ///
    /// # Errors
    /// If the project has no such scene.
    pub fn resume(
        playable: &Playable,
        scene: &str,
        moment: &MockMoment,
    ) -> Result<Self, LoadError> {
        let (scene, ticks_per_second) = (Some(scene.to_owned()), moment.ticks_per_second);
        let mut play = Self::start(playable, Setup { scene, seed: 0, ticks_per_second })?;
        let mock =
            |old| moment.names.get(&old).and_then(|it| play.now.host.find(it)).unwrap_or(ABSENT);
        let saved = moment.logic.clone().map_objects(mock);
        let refusal = |cause: String| LoadError::Invalid { place: "the moment".to_owned(), cause };
        play.now.logic.restore(&saved).map_err(|cause| refusal(cause.to_string()))?;
        let left_out = Vec::from_iter(play.now.logic.instances_of(ABSENT).map(|it| it.id));
        left_out.into_iter().for_each(|instance| play.now.logic.forget(instance));
        play.now.logic.keep_reports(true);
        play.tick = Some(0);
        play.take_in_scene();
        Ok(play)
    }

    /// Gives a mock its variables, arguments and target, and takes the assets that the project lacks.
    fn add_own_values(&self, name: &str, mock: &mut MockObject, project: &Project) {
        let Some(object) = self.handle(name) else { return };
        let (host, logic, program) = (&self.now.host, &self.now.logic, self.now.program());
        for sort in Sort::ALL {
            mock.running_mut(sort).retain(|it| project.id_of(&Asset::runnable(sort, it)).is_some());
        }
        let own = |id| {
            let value = logic.variables().get_for(object, id);
            let value = value.filter(|_| logic.variables().is_set_for(object, id))?;
            host.literal(value, program).filter(Literal::is_finite)
        };
        for (name, declared) in &project.object_variables {
            let value = program.object_variable(name).and_then(own);
            mock.variables.extend(
                value.filter(|it| it.fits(&declared.value_type)).map(|it| (name.clone(), it)),
            );
        }
        for (machine, declared) in
            mock.machines.iter().filter_map(|it| project.machines.get_key_value(it))
        {
            for name in declared.parameters.keys() {
                if let Some(value) = program.parameter(machine, name).and_then(own) {
                    mock.arguments.entry(machine.clone()).or_default().insert(name.clone(), value);
                }
            }
        }
        let target = logic.instances_of(object).find_map(|it| {
            let of_others = || {
                logic
                    .sequence(it.id)
                    .map(|it| it.target())
                    .or_else(|| logic.watcher(it.id).map(|it| it.target()))
            };
            logic
                .machine(it.id)
                .map(|it| it.target())
                .or_else(of_others)?
                .filter(|it| *it != object)
        });
        mock.target = target.and_then(|it| self.now.object_name(it)).unwrap_or_default().to_owned();
    }

    /// The mock scene finds nearby objects by their tags.
    fn add_tags(&self, scene: &mut Scene) {
        let mut tags = BTreeSet::new();
        let answers =
            self.now.host.recorded.iter().flat_map(|it| it.answers_about("Object.nearby"));
        for (property, question, answer) in answers {
            let tag = match (&property.keys, question.about.keys()) {
                (Keys::Fixed(keys), _) => keys.first().map(|it| it.value()),
                (Keys::Open(_), keys) => keys.first().map(Datum::value),
            };
            if let (About::Item(..), Some(ValueRef::Name(tag)), ValueRef::Object(found)) =
                (&question.about, tag, answer)
            {
                tags.extend(self.now.object_name(found).zip(self.now.name_text(tag)));
            }
        }
        for (name, tag) in tags {
            let Some(mock) = scene.objects.get_mut(name) else { continue };
            let values = &mut mock.components.entry("Tags".to_owned()).or_default().values;
            if let Literal::List(own) =
                values.entry("tags".to_owned()).or_insert(Literal::List(Vec::new()))
                && !own.contains(&tag.into())
            {
                own.push(tag.into());
            }
        }
    }

    /// The mock scene's rays are stopped only by walls.
    fn add_walls(&self, scene: &mut Scene) {
        let answers =
            self.now.host.recorded.iter().flat_map(|it| it.answers_about("Sight.is_clear"));
        let blocked = answers.filter(|(.., answer)| *answer == ValueRef::Bool(false));
        let name = |key: &Datum| self.now.object_name(key.object()?);
        let pairs = blocked.filter_map(|(_, question, _)| match question.about.keys() {
            [from, to] => name(from).zip(name(to)),
            _ => None,
        });
        for (from, to) in pairs.collect::<BTreeSet<_>>() {
            let Some((one, other)) = scene.objects.get(from).zip(scene.objects.get(to)) else {
                continue;
            };
            let mut wall = MockObject::at((one.position + other.position) * 0.5);
            let values = [("size", Literal::Vector(WALL_SIZE))].into_iter().collect();
            wall.components
                .insert("Wall".to_owned(), MockComponent { values, ..MockComponent::default() });
            scene.objects.entry(format!("Wall between {from} and {to}")).or_insert(wall);
        }
    }

    fn kept_names<'s>(&self, scene: &'s Scene, center: Option<&str>) -> IndexSet<&'s str> {
        let middle =
            center.and_then(|it| scene.objects.get(it)).map_or(Vector::ZERO, |it| it.position);
        let mut nearest = Vec::from_iter(scene.objects.iter());
        let rank = |(name, mock): &(&String, &MockObject)| {
            if Some(name.as_str()) == center { -1.0 } else { mock.position.distance(middle) }
        };
        nearest.sort_by(|one, other| rank(one).total_cmp(&rank(other)));
        let known = |name: &str| scene.objects.get_key_value(name).map(|(name, _)| name.as_str());
        let (program, variables) = (self.now.program(), self.now.variables());
        let shared = program.variable_names().filter_map(|it| variables.get(program.variable(it)?));
        let held = shared.filter_map(|it| {
            if let Value::Object(it) = it { self.now.object_name((*it)?) } else { None }
        });
        let named = program.object_names().chain(held).filter_map(known);
        let mut kept: IndexSet<_> =
            nearest.iter().take(NEAREST).map(|(name, _)| name.as_str()).chain(named).collect();
        let mut next = 0;
        while let Some(mock) = kept.get_index(next).and_then(|name| scene.objects.get(*name)) {
            kept.extend(texts_in(mock).filter_map(known));
            next += 1;
        }
        kept
    }
}

/// All that could be the name of another object.
fn texts_in(mock: &MockObject) -> impl Iterator<Item = &str> {
    let columns =
        mock.components.values().flat_map(|it| it.tables.values()).flat_map(|it| it.values());
    let groups = mock.components.values().map(|it| &it.values).chain(columns);
    let groups = groups.chain(mock.arguments.values()).chain([&mock.variables]);
    let items = groups.flat_map(|it| it.values()).flat_map(Literal::items);
    items.filter_map(Literal::as_text).chain([&*mock.parent, &*mock.target])
}
