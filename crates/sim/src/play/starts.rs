//! The actions that have started in the latest tick. The trace leaves them out, but breakpoints ask.

use std::cell::RefCell;

use gatewright_model::Asset;
use gatewright_runtime::export::{Part, Site};
use gatewright_runtime::{Event, Object};

use super::Play;
use super::instance::Instance;

#[derive(Clone, Debug)]
pub(super) struct Start {
    object: Object,
    asset: Asset,
    site: Site,
}

/// Gathers them while the runtime is at work.
#[derive(Default)]
pub(super) struct Starts(RefCell<Vec<(Object, Site)>>);

impl Starts {
    pub fn observe(&self, object: Object, event: Event) {
        if let Event::Action(site) = event {
            self.0.borrow_mut().push((object, site.clone()));
        }
    }

    pub fn of(self, asset: &Asset) -> impl Iterator<Item = Start> {
        let start = |(object, site)| Start { object, asset: asset.clone(), site };
        self.0.into_inner().into_iter().map(start)
    }
}

impl Play {
    /// The first object that started this action in the latest tick.
    pub(crate) fn starter_of(&self, asset: &Asset, site: &Site) -> Option<&str> {
        let start = self.starts.iter().find(|it| it.site == *site && it.asset == *asset)?;
        Some(self.now.host.last_name(start.object))
    }

    pub(super) fn last_story(&self) -> u64 {
        self.stories.back().map_or(0, |it| it.number)
    }

    /// A site does not name its asset. Zones and damageables share no part, and a custom reaction is
    /// named by one of the stories after `last_story`.
    pub(super) fn keep_starts_of_arena(&mut self, starts: Starts, last_story: u64) {
        for (object, site) in starts.0.into_inner() {
            let assets: Vec<_> = if site.part == Part::Reaction {
                let told = self.stories.iter().filter(|it| it.number > last_story);
                told.flat_map(|it| &it.assets).collect()
            } else {
                let own = self.runners.iter().filter(|it| it.instance.owner() == object);
                let own = own.filter(|it| matches!(it.instance, Instance::InArena(_)));
                own.map(|it| &it.asset).collect()
            };
            let start = |asset: &Asset| Start { object, asset: asset.clone(), site: site.clone() };
            self.starts.extend(assets.into_iter().map(start));
        }
    }
}
