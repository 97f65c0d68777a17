//! Looks at a machine through a state that uses it.

use gatewright_catalog::Type;
use gatewright_model::Asset;
use gatewright_model::machine::{child_path, is_inside};
use gatewright_runtime::export::{Binding, Expr, Part, Site};
use gatewright_runtime::logic::Attached;
use gatewright_runtime::{Object, Sort};

use super::{Play, Watch};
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
    pub fn in_run(&self, object: &str, asset: &Asset, site: &Site) -> (Asset, Site) {
        match self.watch_asset(object, asset).filter(|it| !it.user.is_empty()) {
            Some(watch) => (Asset::runnable(Sort::Machine, watch.name), watch.outer(site)),
            None => (asset.clone(), site.clone()),
        }
    }
}

impl<'a> Watch<'a> {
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

    /// The watched machine's parameters, with their present values as constants.
    pub(super) fn parameters(&self, mut lookout: Lookout<'a>) -> Vec<Binding> {
        let now = &self.play.now;
        let Some(machine) =
            now.export.machine(self.name).filter(|_| self.sort == Some(Sort::Machine))
        else {
            return Vec::new();
        };
        let constant = |declared: &Binding, value: Option<&_>| -> Binding {
            let literal = value.and_then(|it| now.host.literal(it, now.program()));
            let value: Option<Expr> =
                literal.and_then(|it| it.expression(&Type::of_constant(&declared.value)));
            Binding {
                name: declared.name.clone(),
                value: value.unwrap_or_else(|| declared.value.clone()),
            }
        };
        let own =
            |name| now.variables().get_for(self.object, now.program().parameter(self.name, name)?);
        lookout.parameters =
            machine.parameters.iter().map(|it| constant(it, own(&it.name))).collect();
        for (_, state) in now.export.uses_on(self.name, self.user) {
            let declared = now.export.used_by(state).map_or(&[][..], |it| &it.parameters);
            let argument = |it: &'a Binding| {
                state.arguments.iter().find(|given| given.name == it.name).unwrap_or(it)
            };
            let values =
                lookout.values(declared.iter().map(|it| Probe::of(argument(it).value.clone())));
            lookout.parameters = declared
                .iter()
                .zip(values)
                .map(|(it, value)| constant(it, value.as_ref()))
                .collect();
        }
        lookout.parameters
    }
}
