//! Looks at one object's run of an asset. Looking changes nothing.

use std::time::Duration;

use gatewright_model::Asset;
use gatewright_runtime::export::{Site, Target};
use gatewright_runtime::trace::Trace;
use gatewright_runtime::{Object, SequenceStatus, Value, Verdict, WatcherInstance, WatcherStatus};

use super::Play;
use super::instance::Instance;
use super::runner::Runner;
use crate::Preview;

/// One object's run of one asset, as the latest tick left it.
#[derive(Clone, Copy, Debug)]
pub struct Watch<'a> {
    pub(super) play: &'a Play,
    pub(super) runner: &'a Runner,
    /// The reaction that is looked at in place of the runner's own asset.
    pub(super) reaction: Option<&'a str>,
}

impl<'a> Watch<'a> {
    /// The path of each of a machine's active states with its time, outer to inner.
    pub fn active(&self) -> Vec<(String, Duration)> {
        let Instance::Machine(machine) = &self.runner.instance else { return Vec::new() };
        let states = self.play.now.program.active_states(machine);
        states.map(|state| (state.path.to_owned(), state.time)).collect()
    }

    /// What would become of each of a machine's transitions that could fire from here, by priority.
    pub fn verdicts(&self) -> Vec<(Site, Verdict)> {
        let Instance::Machine(machine) = &self.runner.instance else { return Vec::new() };
        let Preview { host, program, variables, .. } = &self.play.now;
        program.verdicts(machine, host, variables, &self.play.signals)
    }

    /// Where a sequence stands.
    pub fn sequence(&self) -> Option<SequenceStatus> {
        let Instance::Sequence(sequence) = &self.runner.instance else { return None };
        Some(self.play.now.program.sequence_status(sequence))
    }

    /// Where a watcher or checklist stands.
    pub fn watcher(&self) -> Option<WatcherStatus> {
        let Instance::Watcher(watcher) = &self.runner.instance else { return None };
        Some(self.play.now.program.watcher_status(watcher))
    }

    /// The actions or events that have started and not ended.
    pub fn running_actions(&self) -> Vec<Site> {
        match &self.runner.instance {
            Instance::Machine(it) => self.play.now.program.running_actions(it),
            Instance::Sequence(it) => self.play.now.program.running_events(it),
            Instance::Watcher(_) | Instance::InArena(_) => Vec::new(),
        }
    }

    /// What the list at a site would give now, row by row. Those of zones, damageables and reactions
    /// assume what [`Play::suppose`] was given.
    pub fn trace(&self, site: &Site) -> Option<Trace> {
        let Play { now: Preview { host, program, variables, .. }, signals, .. } = self.play;
        match &self.runner.instance {
            Instance::Machine(it) => program.trace_at(it, site, host, variables, signals),
            Instance::Sequence(it) => program.trace_in_sequence(it, site, host, variables, signals),
            Instance::Watcher(it) => program.trace_in_watcher(it, site, host, variables, signals),
            Instance::InArena(_) => self.trace_in_arena(site),
        }
    }

    /// The name of the Dynamic Target.
    pub fn target(&self) -> Option<&'a str> {
        self.play.now.object_name(match &self.runner.instance {
            Instance::Machine(it) => it.target(),
            Instance::Sequence(it) => it.target(),
            Instance::Watcher(it) => self.watcher()?.target.or_else(|| self.usual_target(it)),
            Instance::InArena(_) => self.target_in_arena(),
        }?)
    }

    /// The target of a watcher or checklist that no call has given another.
    fn usual_target(&self, instance: &WatcherInstance) -> Option<Object> {
        let Preview { host, export, program, variables } = &self.play.now;
        let settings = match &self.runner.asset {
            Asset::Watcher(name) => &export.watchers.iter().find(|it| it.name == *name)?.settings,
            asset => &export.checklists.iter().find(|it| it.name == asset.name())?.settings,
        };
        match &settings.target {
            Target::Dynamic => instance.target(),
            Target::Owner => Some(instance.owner()),
            Target::Local(name) => host.find(name),
            Target::Variable(name) => match variables.get(program.variable(name)?)? {
                Value::Object(object) => *object,
                _ => None,
            },
            _ => None,
        }
    }
}
