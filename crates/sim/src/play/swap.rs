//! Goes on playing with logic that has been edited.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_model::{Asset, Project, Referent, Runnable, Subject};
use gatewright_runtime::saved::OldName;
use gatewright_runtime::{Export, LoadError, Name, Object, Value};

use super::runner::Runner;
use super::{Play, TraceEvent};
use crate::Preview;
use crate::renames::{self, follow, one_renamed};

/// The name of the one scene in a project that only serves to rename things in.
const SCRATCH: &str = "Run";

/// What was renamed, but for states, triggers, entries and profiles.
struct Renamed<'a> {
    scene: Option<&'a str>,
    variable: Option<(&'a str, &'a str)>,
    assets: HashMap<Asset, Asset>,
    /// Objects, names, components and properties, each with its new name.
    subjects: Vec<(Subject, &'a str)>,
}

impl<'a> Renamed<'a> {
    fn between(old: &'a Project, new: &'a Project, old_scene: Option<&'a str>) -> Self {
        let scene = old_scene.map(|name| follow(name, one_renamed(&old.scenes, &new.scenes)));
        let object = || {
            let (old, new) = (old.scenes.get(old_scene?)?, new.scenes.get(scene?)?);
            let (went, came) = one_renamed(&old.objects, &new.objects)?;
            Some((Subject::new(Referent::Object, went), came))
        };
        let names = old.names.iter().filter_map(|(set, names)| {
            let (went, came) = one_renamed(names, new.names.get(set)?)?;
            Some((Subject::new(Referent::Name(set.clone()), went), came))
        });
        Self {
            scene,
            variable: one_renamed(&old.variables, &new.variables),
            assets: renames::assets(old, new),
            subjects: names.chain(object()).collect(),
        }
    }

    fn asset<'n>(&'n self, old: &'n Asset) -> &'n Asset {
        self.assets.get(old).unwrap_or(old)
    }

    /// A present value of a variable, whose names may come from this set.
    fn value(&self, value: &Value, set: Option<&str>) -> Value {
        let renamed = |name: Name| {
            let is_meant = |it: &Subject| {
                matches!(&it.referent, Referent::Name(own) if Some(own.as_str()) == set)
                    && Name::new(&it.name) == name
            };
            self.subjects
                .iter()
                .find(|(it, _)| is_meant(it))
                .map_or(name, |(_, new)| Name::new(new))
        };
        match value {
            Value::Name(name) => Value::Name(renamed(*name)),
            Value::List(items) => Value::List(items.iter().map(|it| self.value(it, set)).collect()),
            other => other.clone(),
        }
    }
}

impl Play {
    /// Goes on with edited logic, from the same states, stages and entries where they still exist.
    /// It follows what was renamed. A variable keeps its present value unless its declared one was
    /// changed. What was deleted is stopped, and the next step tells the events of that.
    ///
    /// # Errors
    /// If the export cannot be bound. The old logic then keeps running.
    pub fn swap(
        &mut self,
        export: &Export,
        project: &Arc<Project>,
        catalog: &Arc<Catalog>,
    ) -> Result<(), LoadError> {
        let mut renamed = Renamed::between(&self.project, project, self.setup.scene.as_deref());
        renamed.subjects.extend(renames::in_catalog(&self.now.host.catalog, catalog));
        let mut next = self.clone();
        next.stop_deleted(export, project, &renamed);
        next.take_over(export, project, catalog, &renamed)?;
        *self = next;
        Ok(())
    }

    /// Only the old program can still run their last actions. A zone that has changed its type starts
    /// afresh, so that the old type lets go of its visitors.
    fn stop_deleted(&mut self, export: &Export, project: &Project, renamed: &Renamed) {
        let mut events = Vec::new();
        for runner in &mut self.runners {
            runner.is_dismissed |= !has_asset(export, renamed.asset(&runner.asset));
        }
        for zone in self.retyped_zones(project) {
            self.take_out_zone(zone, &mut events);
        }
        self.stop_fallen(&mut events);
        let tick = self.next_tick();
        self.untold.extend(events.into_iter().map(|event| TraceEvent { tick, ..event }));
    }

    fn retyped_zones(&self, new: &Project) -> Vec<Object> {
        let type_in = |project: &Project, name: &str| Some(project.zones.get(name)?.does.label());
        let retyped = self.arena.zones().filter(|(_, zone)| {
            let name = self.now.program.zone_name(*zone).unwrap_or_default();
            type_in(new, name).is_some_and(|it| Some(it) != type_in(&self.project, name))
        });
        retyped.map(|(object, _)| object).collect()
    }

    fn take_over(
        &mut self,
        export: &Export,
        project: &Arc<Project>,
        catalog: &Arc<Catalog>,
        renamed: &Renamed,
    ) -> Result<(), LoadError> {
        let mut before = self.with_renames(renamed);

        let mut host = self.now.host.clone();
        host.catalog = catalog.clone();
        host.learn_names(project);
        before.scenes.swap_remove(SCRATCH).into_iter().for_each(|scene| host.set_scene(scene));
        let mut next = Preview::bind(export, host)?;

        self.carry_variables(&mut next, &before, project, renamed);
        self.runners = self.carried_runners(&next, project, renamed);
        self.carry_arena(&next, project, renamed);
        self.setup.scene = renamed.scene.map(str::to_owned);
        (self.now, self.project) = (next, project.clone());
        self.take_in_scene();
        Ok(())
    }

    /// The run's mocks and the old declarations of its variables, with the renames applied to them.
    fn with_renames(&self, renamed: &Renamed) -> Project {
        let mut scene = self.scene().clone();
        if !renamed.assets.is_empty() {
            for mock in Arc::make_mut(&mut scene).objects.values_mut() {
                for sort in Runnable::ALL {
                    let follow = |name: &mut String| {
                        *name = renamed.asset(&sort.asset(&*name)).name().to_owned()
                    };
                    mock.running_mut(sort).iter_mut().for_each(follow);
                }
            }
        }
        let mut scratch = Project::default();
        scratch.variables.clone_from(&self.project.variables);
        scratch.scenes.insert(SCRATCH.to_owned(), scene);
        for (subject, new) in &renamed.subjects {
            // It is refused if the run has both names, and each then stays what it is.
            scratch.rename(subject, new, &self.now.host.catalog).ok();
        }
        scratch
    }

    fn carry_variables(&self, next: &mut Preview, old: &Project, new: &Project, renamed: &Renamed) {
        for (old_name, declared) in old.variables.iter() {
            let name = follow(old_name, renamed.variable);
            let value =
                self.now.program.variable(old_name).and_then(|id| self.now.variables.get(id));
            if let Some((id, value)) = next.program.variable(name).zip(value)
                && new.variables.get(name) == Some(declared)
            {
                // The type is part of the declaration, so the value fits.
                next.variables.set(id, renamed.value(value, declared.value_type.name_set())).ok();
            }
        }
    }

    fn carry_arena(&mut self, next: &Preview, project: &Project, renamed: &Renamed) {
        let asset = |old: Asset| Some(renamed.assets.get(&old)?.name().to_owned());
        let new_name = |old: OldName<'_>| match old {
            OldName::Zone(name) => asset(Asset::Zone(name.to_owned())),
            OldName::Damageable(name) => asset(Asset::Damageable(name.to_owned())),
            OldName::Profile(damageable, name) => {
                let old = &Asset::Damageable(damageable.to_owned());
                renames::parts((&self.project, old), (project, renamed.asset(old))).remove(name)
            }
            _ => None,
        };
        let saved = self.now.program.save(&self.arena).renamed(new_name);
        self.arena = next.program.restore(&saved).unwrap_or_default();
        self.arena.explains = true;
        if !renamed.assets.is_empty() {
            let assets = self.stories.iter_mut().flat_map(|it| Arc::make_mut(it).assets_mut());
            assets.for_each(|it| *it = renamed.asset(it).clone());
        }
    }

    /// The runners whose assets are still there.
    fn carried_runners(&self, next: &Preview, project: &Project, renamed: &Renamed) -> Vec<Runner> {
        let mut parts_by_asset = HashMap::new();
        let carried = self.runners.iter().filter_map(|runner| {
            let asset = renamed.asset(&runner.asset);
            let parts = parts_by_asset.entry(&runner.asset).or_insert_with(|| {
                renames::parts((&self.project, &runner.asset), (project, asset))
            });
            let new_name = |old: &str| parts.get(old).cloned();
            let instance =
                runner.instance.carried(&self.now.program, &next.program, asset, new_name)?;
            let (object, shows) = (runner.object.clone(), runner.shows.clone());
            Some(Runner {
                object,
                asset: asset.clone(),
                instance,
                shows,
                last_firing: None,
                ..*runner
            })
        });
        carried.collect()
    }
}

fn has_asset(export: &Export, asset: &Asset) -> bool {
    match asset {
        Asset::Machine(name) => export.machines.iter().any(|it| it.name == *name),
        Asset::Sequence(name) => export.sequences.iter().any(|it| it.name == *name),
        Asset::Watcher(name) => export.watchers.iter().any(|it| it.name == *name),
        Asset::Checklist(name) => export.checklists.iter().any(|it| it.name == *name),
        Asset::Zone(name) => export.zones.iter().any(|it| it.name == *name),
        Asset::Damageable(name) => export.damageables.iter().any(|it| it.name == *name),
        _ => false,
    }
}
