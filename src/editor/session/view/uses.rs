//! Which use of a machine is watched, when other machines use it.

use gatewright_model::machine::child_path;
use gatewright_model::{PartId, Project};

use super::View;

/// A use as a run has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    /// The machine that is used.
    pub used: String,
    /// The machine that an object runs.
    pub machine: String,
    /// The path, in a run of that, of the state that uses the watched machine.
    pub path: String,
    /// Each state on the way that uses a machine, outermost first: its machine and its path there.
    pub users: Vec<(String, String)>,
}

/// A [`Use`] by ids, which last through renames.
pub(super) struct UseIds {
    machine: PartId,
    users: Vec<PartId>,
}

impl UseIds {
    /// Also returns the id of the machine that is used.
    fn of(project: &Project, machine: &str, mut path: &str) -> Option<(Self, PartId)> {
        let mut machine = project.machines.get(machine)?;
        let mut ids = Self { machine: machine.top.id(), users: Vec::new() };
        loop {
            let length = machine.use_on(path).map_or(path.len(), |(length, _)| length);
            let user = machine.state(&path[..length])?;
            ids.users.push(user.id());
            machine = project.machines.get(user.used_machine()?)?;
            let Some(rest) = path.get(length + 1..) else { return Some((ids, machine.top.id())) };
            path = rest;
        }
    }

    /// There is none once an edit has made these states lead elsewhere than to `used`.
    fn resolve(&self, project: &Project, used: &str) -> Option<Use> {
        let (outermost, _) = project.machines.iter().find(|(_, it)| it.top.id() == self.machine)?;
        let (machine, path) = (outermost.clone(), String::new());
        let mut found = Use { used: used.to_owned(), machine, path, users: Vec::new() };
        let mut name = outermost.as_str();
        for &user in &self.users {
            let machine = project.machines.get(name)?;
            let path = machine.path_of(user).ok()?;
            found.path = child_path(&found.path, &path);
            let next = machine.state(&path)?.used_machine()?;
            found.users.push((std::mem::replace(&mut name, next).to_owned(), path));
        }
        (name == used).then_some(found)
    }
}

impl View {
    /// The use through which a machine is watched. Without one, an object's own run of it is.
    pub fn watched_use(&self, project: &Project, machine: &str) -> Option<Use> {
        let graph = self.graphs.get(project.machines.get(machine)?.top.id())?;
        graph.watched_use.as_ref()?.resolve(project, machine)
    }

    /// Watches the machine that a state uses through that state, given by its path in a run.
    pub fn watch_use(&mut self, project: &Project, machine: &str, path: &str) {
        if let Some((ids, used)) = UseIds::of(project, machine, path) {
            self.graphs.of(used).watched_use = Some(ids);
        }
    }

    /// Watches the machine with this id as objects run it themselves.
    pub fn leave_use(&mut self, machine: PartId) {
        self.graphs.of(machine).watched_use = None;
    }
}
