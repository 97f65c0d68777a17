//! Looks at one object's run of an asset. Looking changes nothing.

use std::time::Duration;

use gatewright_model::Asset;
use gatewright_model::machine::is_inside;
use gatewright_runtime::export::{Site, Target};
use gatewright_runtime::logic::Attached;
use gatewright_runtime::trace::Trace;
use gatewright_runtime::{
    InstanceId, MachineInstance, Object, SequenceInstance, SequenceStatus, Sort, Value, Verdict,
    WatcherInstance, WatcherStatus,
};

use super::Play;
use crate::host::ABSENT;
use crate::probes::Probe;

/// One object's run of one asset, as the latest tick left it.
#[derive(Clone, Copy, Debug)]
pub struct Watch<'a> {
    pub(super) play: &'a Play,
    pub(super) object: Object,
    /// None for a reaction.
    pub(super) sort: Option<Sort>,
    pub(super) name: &'a str,
    /// For a reaction, the damageable that plays it. None where the object only stands in for one
    /// that has a zone or damageable.
    pub(super) instance: Option<InstanceId>,
    /// Empty, unless it looks at a machine that the state with this path uses. Its public methods then
    /// go by the paths of that machine.
    pub(super) user: &'a str,
}

/// An object that is looked at as if it ran an asset.
#[derive(Clone, Debug)]
pub(super) struct StandIn {
    name: String,
    object: Object,
    asset: Asset,
    instance: Option<InstanceId>,
}

/// Whether it runs the asset. Any damageable may be brought any reaction.
fn stands_for(attached: &Attached, asset: &Asset) -> bool {
    match asset {
        Asset::Reaction(_) => attached.sort == Sort::Damageable,
        _ => asset.sort() == Some(attached.sort) && attached.name == asset.name(),
    }
}

impl Play {
    /// [`Play::runners_of`] a machine.
    pub fn runners(&self, machine: &str) -> Vec<String> {
        self.runners_of(&Asset::runnable(Sort::Machine, machine))
    }

    /// The names of the objects that run or use an asset, in scene order. For a reaction, they are those
    /// that have a damageable.
    pub fn runners_of(&self, asset: &Asset) -> Vec<String> {
        let stand_in = self.stand_in.as_ref().and_then(|it| it.instance);
        let all =
            self.now.logic.instances().filter(|it| !it.is_detached && Some(it.id) != stand_in);
        let runners = all.filter(|it| stands_for(it, asset) || !self.uses_in(it, asset).is_empty());
        let mut runners: Vec<_> = runners.map(|it| it.object).collect();
        runners.dedup();
        runners.into_iter().map(|it| self.now.host.last_name(it).to_owned()).collect()
    }

    /// [`Play::watch_asset`] for a machine.
    pub fn watch(&self, object: &str, machine: &str) -> Option<Watch<'_>> {
        self.watch_asset(object, &Asset::runnable(Sort::Machine, machine))
    }

    /// One object's run of one asset.
    pub fn watch_asset(&self, object: &str, asset: &Asset) -> Option<Watch<'_>> {
        let stand_in = self.stand_in.as_ref().filter(|it| it.name == object && it.asset == *asset);
        let (object, instance, mut name) = match stand_in {
            Some(it) => (it.object, it.instance, it.asset.name()),
            None => {
                let object = self.now.host.find(object)?;
                let own = self.now.logic.instances_of(object).find(|it| stands_for(it, asset));
                let Some(own) = own else { return self.watch_use(object, asset) };
                (object, Some(own.id), own.name)
            }
        };
        if let Asset::Reaction(wanted) = asset {
            name = &self.now.export.reactions.iter().find(|it| it.name == *wanted)?.name;
        }
        Some(Watch { play: self, object, sort: asset.sort(), name, instance, user: "" })
    }

    pub(super) fn instance_of(&self, object: Object, asset: &Asset) -> Option<InstanceId> {
        self.now.logic.find(object, asset.sort()?, asset.name())
    }

    /// Lets the named object be watched as if it ran the asset, unless the export lacks that.
    pub(super) fn add_stand_in(&mut self, name: &str, asset: &Asset) {
        let (host, logic) = (&self.now.host, &mut self.now.logic);
        let object = host.find(name).unwrap_or(ABSENT);
        let mut instance = None;
        if let Some(sort) = asset.sort() {
            host.give_draw_id(object, name, logic);
            let Ok(id) = logic.attach(host, object, sort, asset.name()) else { return };
            logic.set_target(id, host.target_of(object));
            // The arena is left as the scene has it, for the other objects to see.
            match sort.is_in_arena() {
                true => logic.forget(id),
                false => instance = Some(id),
            }
        }
        self.stand_in =
            Some(StandIn { name: name.to_owned(), object, asset: asset.clone(), instance });
    }
}

/// What a watch looks at.
enum Watched<'a> {
    Machine(&'a MachineInstance),
    Sequence(&'a SequenceInstance),
    Watcher(&'a WatcherInstance),
    /// A zone, damageable or reaction.
    Arena,
}

impl<'a> Watch<'a> {
    fn watched(&self) -> Watched<'a> {
        let logic = &self.play.now.logic;
        let found = self.instance.zip(self.sort).and_then(|(id, sort)| match sort {
            Sort::Machine => logic.machine(id).map(Watched::Machine),
            Sort::Sequence => logic.sequence(id).map(Watched::Sequence),
            Sort::Watcher | Sort::Checklist => logic.watcher(id).map(Watched::Watcher),
            Sort::Zone | Sort::Damageable => None,
        });
        found.unwrap_or(Watched::Arena)
    }

    /// The path of each of a machine's active states with its time, depth first.
    pub fn active(&self) -> Vec<(String, Duration)> {
        let Watched::Machine(machine) = self.watched() else { return Vec::new() };
        let states = self.play.now.program().active_states(machine);
        states.filter_map(|it| Some((self.inner_path(it.path)?.to_owned(), it.time))).collect()
    }

    /// The paths of the active states that have no active child: one for each region.
    pub fn innermost(&self) -> Vec<String> {
        let mut paths = Vec::<String>::new();
        for (path, _) in self.active() {
            paths.pop_if(|outer| is_inside(&path, outer));
            paths.push(path);
        }
        paths
    }

    /// What would become of each of a machine's transitions that could fire from here, by priority.
    pub fn verdicts(&self) -> Vec<(Site, Verdict)> {
        let Watched::Machine(machine) = self.watched() else { return Vec::new() };
        let now = &self.play.now;
        let verdicts =
            now.program().verdicts(machine, &now.host, now.variables(), now.logic.signals());
        verdicts
            .into_iter()
            .filter_map(|(site, verdict)| Some((self.inner(site)?, verdict)))
            .collect()
    }

    /// The transitions that pass, but would be kept from firing by an earlier one.
    pub fn outranked(&self) -> Vec<Site> {
        let whole = Self { user: "", ..*self };
        let mut passing = whole.verdicts();
        passing.retain(|(_, verdict)| *verdict == Verdict::Passes);
        let sites = passing.iter().enumerate().filter(|(place, (site, _))| {
            passing[..*place].iter().any(|(earlier, _)| !whole.fires_besides(site, earlier))
        });
        sites.filter_map(|(_, (site, _))| self.inner(site.clone())).collect()
    }

    /// Where a sequence stands.
    pub fn sequence(&self) -> Option<SequenceStatus> {
        let Watched::Sequence(sequence) = self.watched() else { return None };
        Some(self.play.now.program().sequence_status(sequence))
    }

    /// Where a watcher or checklist stands.
    pub fn watcher(&self) -> Option<WatcherStatus> {
        let Watched::Watcher(watcher) = self.watched() else { return None };
        Some(self.play.now.program().watcher_status(watcher))
    }

    /// The actions or events that have started and not ended.
    pub fn running_actions(&self) -> Vec<Site> {
        match self.watched() {
            Watched::Machine(it) => self
                .play
                .now
                .program()
                .running_actions(it)
                .into_iter()
                .filter_map(|it| self.inner(it))
                .collect(),
            Watched::Sequence(it) => self.play.now.program().running_events(it),
            Watched::Watcher(_) | Watched::Arena => Vec::new(),
        }
    }

    /// What the list at a site would give now, row by row. Those of zones, damageables and reactions
    /// assume what [`Play::suppose`] was given.
    pub fn trace(&self, site: &Site) -> Option<Trace> {
        let (now, program) = (&self.play.now, self.play.now.program());
        let (host, variables, signals) = (&now.host, now.variables(), now.logic.signals());
        let mut trace = match self.watched() {
            Watched::Machine(it) => {
                program.trace_at(it, &self.outer(site), host, variables, signals)
            }
            Watched::Sequence(it) => program.trace_in_sequence(it, site, host, variables, signals),
            Watched::Watcher(it) => program.trace_in_watcher(it, site, host, variables, signals),
            Watched::Arena => self.trace_in_arena(site),
        }?;
        now.mark_unrecorded(&mut trace.rows);
        Some(trace)
    }

    /// The name of the Dynamic Target.
    pub fn target(&self) -> Option<&'a str> {
        self.play.now.object_name(match self.watched() {
            Watched::Machine(it) => it.target(),
            Watched::Sequence(it) => it.target(),
            Watched::Watcher(it) => self.watcher()?.target.or_else(|| self.usual_target(it)),
            Watched::Arena => self.target_in_arena(),
        }?)
    }

    /// The target of a watcher or checklist that no call has given another.
    fn usual_target(&self, instance: &WatcherInstance) -> Option<Object> {
        let now = &self.play.now;
        let (host, export) = (&now.host, &now.export);
        let settings = match self.sort {
            Some(Sort::Watcher) => {
                &export.watchers.iter().find(|it| it.name == self.name)?.settings
            }
            Some(Sort::Checklist) => &export.checklist(self.name)?.settings,
            Some(Sort::Machine | Sort::Sequence | Sort::Zone | Sort::Damageable) | None => {
                return None;
            }
        };
        match &settings.target {
            Target::Dynamic => instance.target(),
            Target::Owner => Some(instance.owner()),
            Target::Local(name) => host.find(name),
            other => {
                let lookout =
                    self.lookout_for(instance.target().and_then(|it| now.object_name(it)));
                match lookout.values([Probe::of(other.term())]).pop()?? {
                    Value::Object(object) => object,
                    _ => None,
                }
            }
        }
    }
}
