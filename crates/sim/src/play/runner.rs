//! Who runs which machine.

use gatewright_runtime::{MachineInstance, Name, Object};
use indexmap::IndexMap;

use crate::Preview;
use crate::host::{ABSENT, MockHost};

/// One object's run of one machine.
#[derive(Clone, Debug)]
pub(super) struct Runner {
    /// The object's name, which outlives the object until its exit actions have run.
    pub object: String,
    pub machine: String,
    pub instance: MachineInstance,
    /// The tick on which it last started.
    pub started_on: Option<u32>,
    /// Whether the scene no longer gives it to the object, so that it only waits to be stopped.
    pub is_dismissed: bool,
}

impl Runner {
    /// A runner that has not started, unless the program has no such machine.
    pub fn new(object: &str, machine: &str, now: &Preview, seed: u64) -> Option<Self> {
        let owner = now.host.find(object).unwrap_or(ABSENT);
        let id = Name::new(&format!("{object}\0{machine}")).bits();
        let mut instance = now.program.instance(now.program.machine(machine)?, owner, seed, id);
        instance.set_target(None);
        let (object, machine) = (object.to_owned(), machine.to_owned());
        let mut runner = Self { object, machine, instance, started_on: None, is_dismissed: false };
        runner.aim(&now.host);
        Some(runner)
    }

    pub fn dismissed(self) -> Self {
        Self { is_dismissed: true, ..self }
    }

    /// Gives it the Dynamic Target that its mock names, which may have come or gone.
    pub fn aim(&mut self, host: &MockHost) {
        let owner = self.instance.owner();
        if let Some((_, mock)) = host.mock(owner) {
            let target = if mock.target.is_empty() { Some(owner) } else { host.find(&mock.target) };
            self.instance.set_target(target);
        }
    }

    pub fn should_run(&self, host: &MockHost) -> bool {
        !self.is_dismissed && host.is_live(self.instance.owner())
    }
}

/// The names of a mock's machines, each once.
fn machines_of(object: Object, host: &MockHost) -> impl Iterator<Item = (&str, &String)> {
    host.mock(object).into_iter().flat_map(|(name, mock)| {
        let is_first =
            |(index, machine): &(usize, &String)| !mock.machines[..*index].contains(machine);
        mock.machines.iter().enumerate().filter(is_first).map(move |(_, machine)| (name, machine))
    })
}

/// A runner for each machine of a new mock.
pub(super) fn recruit(object: Object, now: &Preview, seed: u64) -> impl Iterator<Item = Runner> {
    machines_of(object, &now.host)
        .filter_map(move |(name, machine)| Runner::new(name, machine, now, seed))
}

/// The runners that the scene calls for, taken from `earlier` where it has them, and then the rest
/// of those, dismissed.
pub(super) fn muster(earlier: Vec<Runner>, now: &Preview, seed: u64) -> Vec<Runner> {
    let by_post =
        |runner: Runner| ((runner.instance.owner(), runner.machine.clone()), Some(runner));
    let mut earlier: IndexMap<_, _> = earlier.into_iter().map(by_post).collect();
    let mut runners = Vec::new();
    for object in now.host.objects() {
        for (name, machine) in machines_of(object, &now.host) {
            let kept = earlier.get_mut(&(object, machine.clone())).and_then(Option::take);
            let kept = kept.map(|it| Runner { object: name.to_owned(), is_dismissed: false, ..it });
            runners.extend(kept.or_else(|| Runner::new(name, machine, now, seed)));
        }
    }
    runners.extend(earlier.into_values().flatten().map(Runner::dismissed));
    runners.iter_mut().for_each(|runner| runner.aim(&now.host));
    runners
}
