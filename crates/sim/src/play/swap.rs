//! Goes on playing with logic that has been edited.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::mem::take;
use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_model::machine::Machine;
use gatewright_model::{Asset, MockObject, Named, Project, Referent, Renames};
use gatewright_runtime::saved::OldName;
use gatewright_runtime::{Export, InstanceId, LoadError, Name, Sort, Value};

use super::{Play, TraceEvent};
use crate::Playable;
use crate::playable::mock_called;

/// The name of the one scene in a project that only serves to rename things in.
const SCRATCH: &str = "Run";

/// A present value of a variable, with the names that it holds from this set renamed.
fn renamed_value(value: &Value, set: Option<&str>, renames: &Renames) -> Value {
    match (value, set) {
        (Value::Name(name), Some(set)) => {
            let set = Referent::in_set(set);
            let renamed = renames
                .iter()
                .find(|(old, _)| old.referent == set && Name::new(&old.name) == *name);
            Value::Name(renamed.map_or(*name, |(_, new)| Name::new(new)))
        }
        (Value::List(items), _) => {
            Value::List(items.iter().map(|it| renamed_value(it, set, renames)).collect())
        }
        _ => value.clone(),
    }
}

/// Renames what a mock runs, and the variables and parameters that it has values for.
fn follow_assets(mock: &mut MockObject, renames: &Renames) {
    fn followed<T>(mut values: Named<T>, referent: &Referent, renames: &Renames) -> Named<T> {
        values
            .drain(..)
            .map(|(name, it)| (renames.follow(referent, &name).to_owned(), it))
            .collect()
    }
    for sort in Sort::ALL {
        for name in mock.running_mut(sort) {
            *name = renames.follow(&Referent::Runnable(sort), name).to_owned();
        }
    }
    mock.variables = followed(take(&mut mock.variables), &Referent::Variable, renames);
    for (machine, given) in &mut mock.arguments {
        *given = followed(take(given), &Referent::MachineParameter(machine.clone()), renames);
    }
    mock.arguments =
        followed(take(&mut mock.arguments), &Referent::Runnable(Sort::Machine), renames);
}

impl Play {
    /// Loads an export, and [takes it over](Self::take_over).
    ///
    /// # Errors
    /// If the export cannot be bound. The old logic then keeps running.
    pub fn swap(
        &mut self,
        export: &Export,
        project: &Arc<Project>,
        catalog: &Arc<Catalog>,
    ) -> Result<(), LoadError> {
        Playable::new(export, project, catalog).map(|next| self.take_over(&next))
    }

    /// Goes on with edited logic, from the same states, stages and entries where they still exist.
    /// It follows what was renamed. A variable keeps its present value unless its declared one was
    /// changed. What was deleted is stopped, and the next step tells the events of that.
    pub fn take_over(&mut self, next: &Playable) {
        let renames = Arc::new(Renames::between(&self.playable.project, &next.project));
        let mut events = Vec::new();
        self.restart_retyped_zones(&next.project, &mut events);
        self.refresh(&mut events);
        self.carry_logic(next, &renames, &mut events);
        let tick = self.next_tick();
        self.untold.extend(events.into_iter().map(|event| TraceEvent { tick, ..event }));

        self.now.host.sweep();
        let mut before = self.with_renames(&renames);
        let host = &mut self.now.host;
        host.catalog = next.empty_host.catalog.clone();
        host.properties = next.empty_host.properties.clone();
        next.empty_host.names.values().for_each(|text| host.learn_name(text));
        host.set_scene(before.scenes.swap_remove(SCRATCH).unwrap_or_default());
        self.carry_variables(next, &before, &renames);

        self.history.follow_swap(&renames);
        self.setup.scene =
            self.setup.scene.as_ref().map(|it| renames.follow(&Referent::Scene, it).to_owned());
        self.now.export = next.export.clone();
        let earlier = std::mem::replace(&mut self.playable, next.clone());
        self.last_edit = Some((earlier.project, renames));
        self.take_in_scene();
    }

    /// What has been renamed between an earlier state of the project and the one that it plays.
    pub(crate) fn renames_since(&self, earlier: &Arc<Project>) -> Arc<Renames> {
        match &self.last_edit {
            Some((before, renames)) if Arc::ptr_eq(before, earlier) => renames.clone(),
            _ => Arc::new(Renames::between(earlier, &self.playable.project)),
        }
    }

    /// A zone that has changed its type starts afresh, so that the old type lets go of its visitors.
    fn restart_retyped_zones(&mut self, new: &Project, events: &mut Vec<TraceEvent>) {
        for zone in self.retyped_zones(new) {
            self.perform(events, |logic, world, observe| {
                logic.stop(world, zone, observe);
                logic.start(world, zone, observe);
            });
        }
    }

    fn retyped_zones(&self, new: &Project) -> Vec<InstanceId> {
        let type_in = |project: &Project, name: &str| Some(project.zones.get(name)?.does.label());
        let zones = self.now.logic.instances().filter(|it| it.sort == Sort::Zone);
        let retyped = zones.filter(|zone| {
            type_in(new, zone.name)
                .is_some_and(|it| Some(it) != type_in(&self.playable.project, zone.name))
        });
        retyped.map(|zone| zone.id).collect()
    }

    /// The run's mocks and the old declarations of its variables, with the renames applied to them.
    fn with_renames(&self, renames: &Renames) -> Project {
        let (old, mut scratch) = (&self.playable.project, Project::default());
        scratch.variables.clone_from(&old.variables);
        // They tell which of a mock's first values are objects or names.
        scratch.object_variables.clone_from(&old.object_variables);
        for (name, machine) in old.machines.iter().filter(|(_, it)| !it.parameters.is_empty()) {
            let bare = Machine { parameters: machine.parameters.clone(), ..Machine::default() };
            scratch.machines.insert(name.clone(), Arc::new(bare));
        }
        scratch.scenes.insert(SCRATCH.to_owned(), self.scene().clone());
        use Referent::{Component, Member, Name, Object, Signal};
        let is_in_mocks =
            |it: &Referent| matches!(it, Object | Signal | Name(_) | Component | Member(_));
        for (subject, new) in renames.iter().filter(|(it, _)| is_in_mocks(&it.referent)) {
            // It is refused if the run has both names, and each then stays what it is.
            scratch.rename(&subject, new, &self.now.host.catalog).ok();
        }
        if renames.iter().next().is_some() {
            let mocks = Arc::make_mut(&mut scratch.scenes[SCRATCH]).objects.values_mut();
            mocks.for_each(|mock| follow_assets(mock, renames));
        }
        scratch
    }

    /// The logic has carried all values over. This starts those afresh whose declarations are no
    /// longer as in `old`, and follows the renames inside the others.
    fn carry_variables(&mut self, next: &Playable, old: &Project, renames: &Renames) {
        let (host, variables) = (&self.now.host, self.now.logic.variables_mut());
        let (program, declared) = (&next.program, &next.project.variables);
        let followed =
            old.variables.iter().map(|(name, it)| (renames.follow(&Referent::Variable, name), it));
        let unchanged = followed.filter(|(name, it)| declared.get(*name) == Some(it));
        let unchanged: HashSet<_> = unchanged.map(|(name, _)| name).collect();
        let mut first = program.variables();
        next.point_at_mocks(&mut first, host);
        for name in program.variable_names() {
            let Some(id) = program.variable(name) else { continue };
            let value = if unchanged.contains(name) {
                let set = declared[name].value_type.name_set();
                variables.get(id).map(|value| renamed_value(value, set, renames))
            } else {
                first.get(id).cloned()
            };
            // The type is part of the declaration, so the value fits.
            if let Some(value) = value {
                variables.set(id, value).ok();
            }
        }
        for (name, declared) in &next.project.object_variables {
            let Some((id, first)) =
                program.object_variable(name).and_then(|it| Some((it, first.get(it)?)))
            else {
                continue;
            };
            variables.set(id, first.clone()).ok();
            let set = declared.value_type.name_set();
            for object in host.objects().filter(|_| set.is_some()) {
                if let Some(own) =
                    variables.get_for(object, id).filter(|_| variables.is_set_for(object, id))
                {
                    let own = renamed_value(own, set, renames);
                    variables.set_for(object, id, own).ok();
                }
            }
        }
        for name in program.object_names() {
            if let Some(id) = program.named_object(name) {
                variables.set(id, mock_called(name, host)).ok();
            }
        }
    }

    /// The logic stops what was deleted, which is why the mocks still answer for the old program.
    fn carry_logic(&mut self, next: &Playable, renames: &Renames, events: &mut Vec<TraceEvent>) {
        let (old, new) = (self.playable.project.clone(), &*next.project);
        let parts = RefCell::new(HashMap::new());
        let asset = |sort: Sort, name: &str| {
            renames.name(&Referent::Runnable(sort), name).map(str::to_owned)
        };
        let part = |sort: Sort, asset: &str, name: &str| {
            let find = |it: &Asset| renames.parts(it, &old, new);
            parts
                .borrow_mut()
                .entry(Asset::runnable(sort, asset))
                .or_insert_with_key(find)
                .get(name)
                .cloned()
        };
        // A path that goes on inside a used machine follows the renames of each.
        let state = |machine: &str, path: &str| {
            let legs = old.legs(machine, path).map(|it| part(Sort::Machine, it.machine, it.path));
            Some(legs.collect::<Option<Vec<_>>>()?.join("/"))
        };
        let new_name = |old: OldName<'_>| match old {
            OldName::Variable(name) => renames.name(&Referent::Variable, name).map(str::to_owned),
            OldName::Machine(name) => asset(Sort::Machine, name),
            OldName::Sequence(name) => asset(Sort::Sequence, name),
            OldName::Watcher(name) => asset(Sort::Watcher, name),
            OldName::Checklist(name) => asset(Sort::Checklist, name),
            OldName::Zone(name) => asset(Sort::Zone, name),
            OldName::Damageable(name) => asset(Sort::Damageable, name),
            OldName::State(machine, path) => state(machine, path),
            OldName::Trigger(sequence, name) => part(Sort::Sequence, sequence, name),
            OldName::Entry(checklist, name) => part(Sort::Checklist, checklist, name),
            OldName::Profile(damageable, name) => part(Sort::Damageable, damageable, name),
            _ => None,
        };
        self.perform(events, |logic, world, observe| {
            logic.reload_renamed(world, next.program.clone(), new_name, observe);
        });
    }
}
