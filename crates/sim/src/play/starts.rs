//! The actions that have started in the latest tick. The trace leaves them out, but breakpoints ask.

use gatewright_model::Asset;
use gatewright_runtime::export::Site;
use gatewright_runtime::{Object, Sort};

use super::Play;

#[derive(Clone, Debug)]
pub(super) struct Start {
    pub object: Object,
    pub asset: Asset,
    pub site: Site,
}

impl Play {
    /// The first object that started this action in the latest tick.
    pub(crate) fn starter_of(&self, asset: &Asset, site: &Site) -> Option<&str> {
        let is_it = |start: &&Start| match (start.asset.sort(), asset.sort()) {
            (Some(Sort::Machine), Some(Sort::Machine)) => {
                let origin = self.playable.project.origin_of_site(start.asset.name(), &start.site);
                origin.is_some_and(|it| (it.0, &it.1) == (asset.name(), site))
            }
            _ => start.site == *site && start.asset == *asset,
        };
        let start = self.history.starts.iter().find(is_it)?;
        Some(self.now.host.last_name(start.object))
    }
}
