//! Who runs what.

use std::sync::Arc;

use gatewright_model::Asset;
use gatewright_runtime::{Host, Name, Object};
use indexmap::{IndexMap, IndexSet};

use super::instance::Instance;
use super::markers::Shows;
use super::retry::Firing;
use crate::Preview;
use crate::host::{ABSENT, MockHost};

/// One object's run of one asset.
#[derive(Clone, Debug)]
pub(super) struct Runner {
    /// The object's name, which outlives the object until it has been stopped.
    pub object: String,
    pub asset: Asset,
    pub instance: Instance,
    /// What sets its random draws apart.
    pub draw_id: u64,
    pub shows: Shows,
    /// Whether it has been started or called, and not stopped since.
    pub is_awake: bool,
    /// The tick on which it last started.
    pub started_on: Option<u32>,
    /// Whether the scene no longer gives it to the object, so that it only waits to be stopped.
    pub is_dismissed: bool,
    pub last_firing: Option<Arc<Firing>>,
}

impl Runner {
    /// A runner that has not started, unless the program has no such asset.
    pub fn new(object: &str, asset: Asset, now: &Preview, seed: u64) -> Option<Self> {
        let owner = now.host.find(object).unwrap_or(ABSENT);
        // Assets of different sorts may share a name, and must not share their draws.
        let sort = if matches!(asset, Asset::Machine(_)) { "" } else { asset.noun() };
        let id = Name::new(&format!("{object}{sort}\0{}", asset.name())).bits();
        let mut instance = Instance::new(&asset, &now.program, owner, seed, id)?;
        instance.set_target(None);
        let (shows, is_awake, started_on, is_dismissed, last_firing) = Default::default();
        let object = object.to_owned();
        let mut runner = Self {
            object,
            asset,
            instance,
            draw_id: id,
            shows,
            is_awake,
            started_on,
            is_dismissed,
            last_firing,
        };
        runner.aim(&now.host);
        Some(runner)
    }

    pub fn dismissed(self) -> Self {
        Self { is_dismissed: true, ..self }
    }

    /// Gives it the Dynamic Target that its mock names, which may have come or gone.
    pub fn aim(&mut self, host: &MockHost) {
        if host.exists(self.instance.owner()) {
            self.instance.set_target(self.wanted_target(host));
        }
    }

    pub fn wanted_target(&self, host: &MockHost) -> Option<Object> {
        let owner = self.instance.owner();
        let (_, mock) = host.mock(owner)?;
        if mock.target.is_empty() { Some(owner) } else { host.find(&mock.target) }
    }

    /// Whether it runs the asset. Any damageable may be brought any reaction.
    pub fn stands_for(&self, asset: &Asset) -> bool {
        self.asset == *asset
            || matches!((&self.asset, asset), (Asset::Damageable(_), Asset::Reaction(_)))
    }

    pub fn should_run(&self, host: &MockHost) -> bool {
        !self.is_dismissed && host.is_live(self.instance.owner())
    }
}

/// A mock's name with each of its assets, once and in the order of a tick.
fn posts_of(object: Object, host: &MockHost) -> impl Iterator<Item = (&str, Asset)> {
    host.mock(object).into_iter().flat_map(|(name, mock)| {
        mock.assets().collect::<IndexSet<_>>().into_iter().map(move |asset| (name, asset))
    })
}

/// A runner for each asset of a new mock.
pub(super) fn recruit(object: Object, now: &Preview, seed: u64) -> impl Iterator<Item = Runner> {
    posts_of(object, &now.host).filter_map(move |(name, asset)| Runner::new(name, asset, now, seed))
}

/// The runners that the scene calls for, taken from `earlier` where it has them, and then the rest
/// of those, dismissed.
pub(super) fn muster(earlier: Vec<Runner>, now: &Preview, seed: u64) -> Vec<Runner> {
    let by_post = |runner: Runner| ((runner.instance.owner(), runner.asset.clone()), Some(runner));
    let mut earlier: IndexMap<_, _> = earlier.into_iter().map(by_post).collect();
    let mut runners = Vec::new();
    for object in now.host.objects() {
        for (name, asset) in posts_of(object, &now.host) {
            let kept = earlier.get_mut(&(object, asset.clone())).and_then(Option::take);
            let kept = kept.map(|it| Runner { object: name.to_owned(), is_dismissed: false, ..it });
            runners.extend(kept.or_else(|| Runner::new(name, asset, now, seed)));
        }
    }
    runners.extend(earlier.into_values().flatten().map(Runner::dismissed));
    runners.iter_mut().for_each(|runner| runner.aim(&now.host));
    runners
}
