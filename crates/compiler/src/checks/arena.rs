//! What zones and damageables need of the mocks that have them, and what hits and calls need.

use std::cell::OnceCell;

use gatewright_model::damage::{Damageable, Root};
use gatewright_model::{Asset, Hierarchy, MeantObjects, MockObject, Place, Project, Scene, Target};

use crate::findings::{Demand, Need};
use crate::problem::Fault;
use crate::scope::Scope;
use crate::{Code, Problem};

pub(crate) fn arena<'a>(
    project: &Project,
    scope: &Scope,
    demands: impl Iterator<Item = &'a Demand>,
    problems: &mut Vec<Problem>,
) {
    let layout = |scene| Layout { project, scope, scene, hierarchy: OnceCell::new() };
    let layouts: Vec<_> = project.scenes.values().map(|scene| layout(scene)).collect();
    let meant = MeantObjects::new(project);
    for demand in demands {
        let mut objects = meant.objects(&demand.place.asset, &demand.target).into_iter();
        let fault = objects.find_map(|(scene, object)| layouts[scene].unmet(&demand.need, object));
        problems.extend(fault.map(|fault| fault.at(demand.place.clone())));
    }
    for (name, template) in project.templates.iter() {
        let place = Place::from(Asset::Template(name.clone()));
        problems.extend(lacks_area(template).map(|it| it.at(place.then(&["zones", "0"]))));
        let fault = template_fault(template, project);
        problems.extend(fault.map(|it| it.at(place.then(&["damageables", "0"]))));
    }
    for (scene, layout) in project.scenes.keys().zip(&layouts) {
        for (name, object) in layout.scene.objects.iter() {
            let place = |field| {
                Place::from(Asset::Scene(scene.clone())).then(&["objects", name, field, "0"])
            };
            problems.extend(lacks_area(object).map(|it| it.at(place("zones"))));
            problems.extend(layout.fault(name).map(|it| it.at(place("damageables"))));
        }
    }
}

fn lacks_area(object: &MockObject) -> Option<Fault> {
    let zone = object.zones.first().filter(|_| !object.components.contains_key("Area"))?;
    Some(Fault::new(
        Code::MissingComponent,
        format!("the zone \"{zone}\" needs an Area component on its object"),
    ))
}

fn lacks_stats(place: &str) -> Fault {
    Fault::new(Code::MissingComponent, format!("its damageable finds no Stats component {place}"))
}

fn no_root_above() -> Fault {
    Fault::new(Code::MissingRoot, "its damageable has no root, as no parent has a damageable")
}

/// A copy of a template has no parent, and no children.
fn template_fault(template: &MockObject, project: &Project) -> Option<Fault> {
    let damageable = project.damageables.get(template.damageables.first()?)?;
    match (&damageable.root, &damageable.stats) {
        (Root::Above, _) => Some(no_root_above()),
        (Root::None, Target::Dynamic) | (_, Target::Owner) => {
            (!template.components.contains_key("Stats")).then(|| lacks_stats("on the template"))
        }
        _ => None,
    }
}

/// The damageables of one scene.
struct Layout<'a> {
    project: &'a Project,
    scope: &'a Scope,
    scene: &'a Scene,
    hierarchy: OnceCell<Hierarchy<'a>>,
}

impl<'a> Layout<'a> {
    fn damageable(&self, object: &str) -> Option<&'a Damageable> {
        let name = self.scene.objects.get(object)?.damageables.first()?;
        self.project.damageables.get(name).map(AsRef::as_ref)
    }

    fn root(&self, object: &str) -> Option<&'a str> {
        let has_one = |object: &&str| self.damageable(object).is_some();
        match &self.damageable(object)?.root {
            Root::None => None,
            Root::Above => self.scene.ancestors(object).find(has_one),
            Root::Object(name) => Some(name.as_str()).filter(has_one),
        }
    }

    /// Its roots, nearest first. A cycle ends once every object is passed.
    fn roots(&self, object: &str) -> impl Iterator<Item = &'a str> {
        std::iter::successors(self.root(object), |it| self.root(it)).take(self.scene.objects.len())
    }

    fn fault(&self, object: &'a str) -> Option<Fault> {
        let damageable = self.damageable(object)?;
        match (&damageable.root, self.root(object)) {
            (Root::Above, None) => Some(no_root_above()),
            // An object that no scene has is the fault of the setting.
            (Root::Object(name), None) => self.is_known(name).then(|| {
                Fault::new(
                    Code::MissingRoot,
                    format!("its root \"{name}\" has no damageable in this scene"),
                )
            }),
            _ if self.roots(object).any(|root| root == object) => {
                Some(Fault::new(Code::Cycle, "its damageable is among its own roots"))
            }
            _ if self.stats(object).next().is_some() => None,
            _ => match &damageable.stats {
                Target::Dynamic | Target::Owner => Some(lacks_stats("in the hierarchy")),
                Target::Local(name) => {
                    self.is_known(name).then(|| lacks_stats(&format!("on \"{name}\"")))
                }
                _ => None,
            },
        }
    }

    fn is_known(&self, object: &str) -> bool {
        !object.is_empty() && self.scope.object(object).is_ok()
    }

    /// The objects whose Stats a hit on this one may change.
    fn stats(&self, object: &'a str) -> impl Iterator<Item = &'a MockObject> {
        let starts = match self.damageable(object).map(|it| &it.stats) {
            Some(Target::Dynamic) => [Some(object), self.roots(object).last()],
            Some(Target::Owner) => [Some(object), None],
            Some(Target::Local(name)) => [Some(name.as_str()), None],
            _ => [None, None],
        };
        let hierarchy = self.hierarchy.get_or_init(|| Hierarchy::of(self.scene));
        let holders =
            starts.into_iter().flatten().filter_map(|it| hierarchy.holder_of("Stats", it));
        holders.filter_map(|name| self.scene.objects.get(name))
    }

    fn unmet(&self, need: &Need, object: &'a str) -> Option<Fault> {
        match need {
            Need::Profile(profile) => {
                self.damageable(object)?.profile(profile).is_none().then(|| {
                    Fault::new(
                        Code::UnknownProfile,
                        format!("the damageable of \"{object}\" has no profile \"{profile}\""),
                    )
                })
            }
            Need::Stat(stat) => {
                let has_it = |holder: &MockObject| {
                    holder.components["Stats"]
                        .tables
                        .get("stats")
                        .is_some_and(|it| it.contains_key(stat))
                };
                let lacks_it =
                    self.stats(object).next().is_some() && !self.stats(object).any(has_it);
                lacks_it.then(|| {
                    Fault::new(Code::MissingStat, format!("\"{object}\" has no stat \"{stat}\""))
                })
            }
        }
    }
}
