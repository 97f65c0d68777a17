//! Showing a tick that ran before an edit under the rules that it ran with.
//!
//! Such a tick is there twice: as it ran, which is asked for all results, and carried over to the
//! document, which is what the run goes on from.

use std::sync::Arc;

use gatewright_model::{Asset, List, ListRef, PartId, Referent, Runnable, Subject};
use gatewright_runtime::Verdict;
use gatewright_runtime::export::Site;
use gatewright_sim::{Play, Watch};

use super::Session;
use super::graph::OpenGraph;
use super::playback::Playback;
use super::view::{successor, tab_of};

impl Playback {
    /// The tick on show as it ran, if the project has been edited since.
    pub fn earlier(&self) -> Option<&Arc<Play>> {
        self.run.as_ref()?.earlier.as_ref()
    }

    /// The run that gives the results of the tick on show.
    pub(super) fn as_played(&self) -> Option<&Arc<Play>> {
        self.earlier().or(self.play())
    }
}

impl Session {
    fn name_then(&self, subject: Subject) -> String {
        let then =
            |it: &Arc<Play>| successor(&subject, self.document.project(), it.played_project());
        self.playback.earlier().and_then(then).unwrap_or(subject).name
    }

    pub(super) fn object_then(&self, name: &str) -> String {
        self.name_then(Subject::new(Referent::Object, name))
    }

    pub(super) fn list_then(&self, list: &ListRef) -> ListRef {
        list.clone().renamed(self.name_then(tab_of(list)))
    }

    pub(super) fn site_then(&self, list: &ListRef) -> Option<Site> {
        let project =
            self.playback.earlier().map_or(self.document.project(), |it| it.played_project());
        project.list_with_place(&self.list_then(list))?.0.inner?.site()
    }

    /// A list as it was at the tick on show, if that is not as it is now.
    pub fn edited_since(&self, list: &ListRef) -> Option<&List> {
        let then = self.playback.earlier()?.played_project().list(self.list_then(list));
        then.filter(|_| then != self.document.project().list(list))
    }

    /// [`Self::watch`] under the rules of the tick on show, with the asset's name in those.
    pub fn watch_as_played(&self, asset: &Asset) -> Option<(Watch<'_>, String)> {
        let object = self.object_then(&self.watched(asset)?);
        let then = |sort: Runnable| {
            sort.asset(self.name_then(Subject::new(sort.referent(), asset.name())))
        };
        let asset = Runnable::of(asset).map_or_else(|| asset.clone(), then);
        Some((self.playback.as_played()?.watch_asset(&object, &asset)?, asset.name().to_owned()))
    }

    /// What becomes of each transition of the watched object's active states, by priority.
    pub fn verdicts(&self, graph: &OpenGraph) -> Vec<(PartId, String, Verdict)> {
        let judged = || {
            let (watch, name) = self.watch_as_played(&graph.asset())?;
            let machine = self.playback.as_played()?.played_project().machines.get(&name)?;
            let judged = watch.verdicts().into_iter().filter_map(|(site, verdict)| {
                let transition = machine.state(&site.state)?.transition(site.part)?;
                Some((transition.id(), transition.to.clone(), verdict))
            });
            Some(judged.collect())
        };
        judged().unwrap_or_default()
    }

    /// Gives the tick on show the rules of the document, which drops what came after it.
    pub fn adopt_edits(&mut self) {
        self.playback.change(|_| {});
    }
}
