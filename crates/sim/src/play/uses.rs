//! Looks at a machine through a state that uses it.

use gatewright_catalog::Type;
use gatewright_model::Asset;
use gatewright_model::machine::{child_path, is_inside};
use gatewright_runtime::export::{Binding, Part, Site};
use gatewright_runtime::logic::Attached;
use gatewright_runtime::{Object, Sort, Value};

use super::{Play, Watch};
use crate::Question;
use crate::probes::{Lookout, Probe};

impl Play {
    /// The paths of the states by which an instance uses a machine.
    pub(super) fn uses_in(&self, attached: &Attached, used: &Asset) -> &[String] {
        let are_machines = attached.sort == Sort::Machine && used.sort() == Some(Sort::Machine);
        if are_machines { self.now.export.uses_of(used.name(), attached.name) } else { &[] }
    }

    /// One of the object's uses of a machine: an active one, if there is any.
    pub(super) fn watch_use(&self, object: Object, used: &Asset) -> Option<Watch<'_>> {
        let uses = self
            .now
            .logic
            .instances_of(object)
            .flat_map(|it| self.uses_in(&it, used).iter().map(move |path| (it, path)));
        let (attached, user) =
            uses.min_by_key(|(it, path)| !self.now.logic.is_in_state(it.id, path))?;
        let (sort, instance) = (Some(Sort::Machine), Some(attached.id));
        Some(Watch { play: self, object, sort, name: attached.name, instance, user })
    }

    /// For a site of a machine that the object only uses, the machine that it runs and the site there.
    pub(crate) fn in_run(&self, object: &str, asset: &Asset, site: &Site) -> (Asset, Site) {
        let outer = self.watch_asset(object, asset).and_then(|watch| watch.in_run(site));
        outer.unwrap_or_else(|| (asset.clone(), site.clone()))
    }
}

impl<'a> Watch<'a> {
    /// Looks at the machine `used` as the state at `path` runs it, if that state uses it.
    pub fn through(self, path: &str, used: &str) -> Option<Self> {
        let user = self.play.now.export.uses_of(used, self.name).iter().find(|it| *it == path)?;
        Some(Self { user, ..self })
    }

    /// If it looks at a used machine: the machine that the object runs, and the site there.
    pub fn in_run(&self, site: &Site) -> Option<(Asset, Site)> {
        self.user().map(|(machine, _)| (Asset::runnable(Sort::Machine, machine), self.outer(site)))
    }

    /// If it looks at a used machine: the machine that the object runs, and the state that uses it.
    pub fn user(&self) -> Option<(&'a str, &'a str)> {
        (!self.user.is_empty()).then_some((self.name, self.user))
    }

    /// A site of the watched asset, as the run knows it.
    pub(super) fn outer(&self, site: &Site) -> Site {
        let (state, part) = match (site.state.as_str(), site.part) {
            _ if self.user.is_empty() => return site.clone(),
            ("", Part::Transition(index)) => (self.user.to_owned(), Part::Any(index)),
            ("", part) => (self.user.to_owned(), part),
            (path, part) => (child_path(self.user, path), part),
        };
        Site { state, part, action: site.action.clone() }
    }

    pub(super) fn inner(&self, site: Site) -> Option<Site> {
        if self.user.is_empty() { Some(site) } else { site.inside_use(self.user) }
    }

    pub(super) fn inner_path<'p>(&self, path: &'p str) -> Option<&'p str> {
        let start = if self.user.is_empty() { 0 } else { self.user.len() + 1 };
        is_inside(path, self.user).then(|| &path[start..])
    }

    /// Where formulas and shapes are worked out, as this asset's rows would.
    pub fn lookout(&self) -> Lookout<'a> {
        let now = &self.play.now;
        let mut lookout = self.lookout_for(self.target());
        let machine = now.export.machine(self.name).filter(|_| self.sort == Some(Sort::Machine));
        for declared in machine.iter().flat_map(|it| &it.parameters) {
            let id = now.program().parameter(self.name, &declared.name);
            let value = id.and_then(|id| now.variables().get_for(self.object, id));
            lookout.parameters.push(self.with_value(declared, value));
        }
        // The arguments of each use are worked out with the parameters of the machine around it.
        for (_, state) in now.export.uses_on(self.name, self.user) {
            let declared = now.export.used_by(state).map_or(&[][..], |it| &it.parameters);
            let argument = |it: &'a Binding| {
                let given = state.arguments.iter().find(|given| given.name == it.name);
                Probe::of(given.unwrap_or(it).value.clone())
            };
            let values = declared.iter().zip(lookout.values(declared.iter().map(argument)));
            lookout.parameters =
                values.map(|(it, value)| self.with_value(it, value.as_ref())).collect();
        }
        lookout
    }

    /// With no parameters.
    pub(super) fn lookout_for(&self, target: Option<&'a str>) -> Lookout<'a> {
        let question = Question { target, ..Question::default() };
        Lookout {
            preview: &self.play.now,
            question,
            owner: Some(self.object),
            parameters: Vec::new(),
        }
    }

    /// A parameter with a present value as its default.
    fn with_value(&self, declared: &Binding, value: Option<&Value>) -> Binding {
        let now = &self.play.now;
        let literal = value.and_then(|it| now.host.literal(it, now.program()));
        let constant = literal.and_then(|it| it.expression(&Type::of_constant(&declared.value)));
        Binding {
            name: declared.name.clone(),
            value: constant.unwrap_or_else(|| declared.value.clone()),
        }
    }
}
