//! Looks at one object's run of a machine. Looking changes nothing.

use std::time::Duration;

use gatewright_runtime::Verdict;
use gatewright_runtime::export::Site;
use gatewright_runtime::trace::Trace;

use super::Play;
use super::runner::Runner;
use crate::Preview;

/// One object's run of one machine, as the latest tick left it.
#[derive(Clone, Copy, Debug)]
pub struct Watch<'a> {
    pub(super) play: &'a Play,
    pub(super) runner: &'a Runner,
}

impl<'a> Watch<'a> {
    /// The path of each active state with its time, outer to inner.
    pub fn active(&self) -> Vec<(String, Duration)> {
        let states = self.play.now.program.active_states(&self.runner.instance);
        states.map(|state| (state.path.to_owned(), state.time)).collect()
    }

    /// The actions that have started and not ended.
    pub fn running_actions(&self) -> Vec<Site> {
        self.play.now.program.running_actions(&self.runner.instance)
    }

    /// What would become of each transition that could fire from here, by priority.
    pub fn verdicts(&self) -> Vec<(Site, Verdict)> {
        let Preview { host, program, variables, .. } = &self.play.now;
        program.verdicts(&self.runner.instance, host, variables, &self.play.signals)
    }

    /// What the list at a site would give now, row by row.
    pub fn trace(&self, site: &Site) -> Option<Trace> {
        let Preview { host, program, variables, .. } = &self.play.now;
        program.trace_at(&self.runner.instance, site, host, variables, &self.play.signals)
    }

    /// The name of the Dynamic Target.
    pub fn target(&self) -> Option<&'a str> {
        self.play.now.object_name(self.runner.instance.target()?)
    }
}
