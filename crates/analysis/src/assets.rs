//! Pairs each asset, and each of its lists, with what it was compiled to.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use gatewright_compiler::{Compiled, CompiledAsset};
use gatewright_model::machine::{Machine, Part, State, child_path};
use gatewright_model::scenario::Scenario;
use gatewright_model::{
    Asset, Inner, List, ListSlot, ListUse, MockObject, Place, Project, Row, RowPlace, Scene, Sort,
};
use gatewright_runtime::Export;
use gatewright_runtime::export::{self, Expr, Listed, Site, Target, Timing};

/// What is analysed, and remembered, as a whole.
#[derive(Clone)]
pub(crate) enum Unit {
    List(Arc<List>, Arc<export::List>),
    /// A runnable asset or a reaction, and an export of it alone.
    Asset(Arc<CompiledAsset>, Box<Export>),
    /// It has no logic, but it sends signals and names things.
    Scenario(Arc<Scenario>),
    /// These only name things.
    Scene(Arc<Scene>),
    Template(Box<MockObject>),
}

pub(crate) fn units(project: &Project, compiled: &Compiled, export: &Export) -> Vec<(Asset, Unit)> {
    let lists = project.lists.iter().zip(&export.lists).map(|((name, source), logic)| {
        (Asset::List(name.clone()), Unit::List(source.clone(), logic.clone()))
    });
    let assets = compiled.assets().map(|(asset, compiled)| {
        let mut alone = Box::default();
        compiled.add_to(&mut alone);
        (asset.clone(), Unit::Asset(compiled.clone(), alone))
    });
    let scenarios = project
        .scenarios
        .iter()
        .map(|(name, scenario)| (Asset::Scenario(name.clone()), Unit::Scenario(scenario.clone())));
    let scenes = project
        .scenes
        .iter()
        .map(|(name, it)| (Asset::Scene(name.clone()), Unit::Scene(it.clone())));
    let templates = project
        .templates
        .iter()
        .map(|(name, it)| (Asset::Template(name.clone()), Unit::Template(it.clone().into())));
    lists.chain(assets).chain(scenarios).chain(scenes).chain(templates).collect()
}

/// The units in an order in which each machine comes after those that it uses.
pub(crate) fn used_first<'u>(
    units: &'u [(Asset, Unit)],
    compiled: &Compiled,
) -> Vec<&'u (Asset, Unit)> {
    let mut units = Vec::from_iter(units);
    units.sort_by_cached_key(|(asset, _)| match asset.sort() {
        Some(Sort::Machine) => compiled.with_used_machines(asset).len(),
        _ => 1,
    });
    units
}

impl Unit {
    /// Equal sources may differ in their ids, so those go by address.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a, of_a), Self::List(b, of_b)) => {
                Arc::ptr_eq(a, b) && (Arc::ptr_eq(of_a, of_b) || of_a == of_b)
            }
            (Self::Asset(a, of_a), Self::Asset(b, of_b)) => {
                Arc::ptr_eq(a, b) || (Arc::ptr_eq(&a.source, &b.source) && of_a == of_b)
            }
            (Self::Scenario(a), Self::Scenario(b)) => Arc::ptr_eq(a, b),
            (Self::Scene(a), Self::Scene(b)) => Arc::ptr_eq(a, b),
            (Self::Template(a), Self::Template(b)) => a == b,
            _ => false,
        }
    }

    pub fn contents<'a>(&'a self, asset: &Asset, project: &'a Project) -> Contents<'a> {
        let (mut all, place) = (Contents::default(), Place::from(asset.clone()));
        match self {
            Self::List(source, logic) => {
                all.add(place, source, Listed::Rows(&logic.rows), Pace::OnDemand)
            }
            Self::Asset(compiled, export) => {
                let machine = project.machines.get(asset.name()).zip(export.machines.first());
                all.levels =
                    machine.map(|(source, logic)| levels(source, logic)).unwrap_or_default();
                all.add_asset(&place, compiled, export);
            }
            Self::Scenario(_) | Self::Scene(_) | Self::Template(_) => {}
        }
        all
    }
}

/// When the rows of a list are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    OnDemand,
    /// On every tick.
    Polled,
}

/// A list of conditions.
pub(crate) struct Conditions<'a> {
    pub place: Place,
    pub source: &'a List,
    pub rows: &'a [export::Row],
    pub pace: Pace,
    /// What its rows look at: the Dynamic Target, or [`Expr::Target`] for any other.
    pub target: Expr,
}

/// A list of actions.
pub(crate) struct Actions<'a> {
    pub place: Place,
    pub source: &'a List,
    pub actions: &'a [export::Action],
}

/// All the lists of an asset.
#[derive(Default)]
pub(crate) struct Contents<'a> {
    /// The gates of actions are among them.
    pub conditions: Vec<Conditions<'a>>,
    pub action_lists: Vec<Actions<'a>>,
    /// Only a machine has any.
    pub levels: Vec<Level<'a>>,
}

impl<'a> Contents<'a> {
    pub fn actions(&self) -> impl Iterator<Item = &'a export::Action> {
        self.action_lists.iter().flat_map(|it| it.actions)
    }

    fn add_asset(&mut self, place: &Place, asset: &'a CompiledAsset, export: &'a Export) {
        // The rows and the actions of a transition share a site.
        let mut compiled = HashMap::new();
        export.visit_lists(&mut |state, part, list| {
            compiled.insert((Site::new(state, part), matches!(list, Listed::Actions(_))), list);
        });
        let sources: Vec<_> = if self.levels.is_empty() {
            let paced = |(at, source)| (pace_in(export, &at), at, source);
            asset.source.lists().into_iter().map(paced).collect()
        } else {
            self.levels.iter().flat_map(Level::lists).collect()
        };
        for (pace, at, source) in sources {
            let key = at.site().zip(at.slot.map(ListSlot::holds_actions));
            if let Some(logic) = key.and_then(|key| compiled.remove(&key)) {
                self.add(place.inside(at), source, logic, pace);
            }
        }
    }

    fn add(&mut self, place: Place, source: &'a List, logic: Listed<'a>, pace: Pace) {
        match logic {
            Listed::Rows(rows) => self.add_conditions(Conditions {
                place,
                source,
                rows,
                pace,
                target: Expr::DynamicTarget,
            }),
            Listed::Actions([]) => {}
            Listed::Actions(actions) => {
                self.add_gates(&place, (&source.rows, actions), &[], &Expr::DynamicTarget);
                self.action_lists.push(Actions { place, source, actions });
            }
        }
    }

    fn add_conditions(&mut self, list: Conditions<'a>) {
        self.conditions.extend((!list.rows.is_empty()).then_some(list));
    }

    fn add_gates(
        &mut self,
        list: &Place,
        (sources, actions): (&'a [Row], &'a [export::Action]),
        above: &[usize],
        target: &Expr,
    ) {
        let pairs = sources.iter().zip(actions).enumerate();
        for (index, (source, action)) in pairs.filter(|(_, (_, action))| action.active) {
            let path = [above, &[index]].concat();
            let target =
                if action.target == Target::Dynamic { target.clone() } else { Expr::Target };
            if let export::Step::Group(_, inner) = &action.step {
                self.add_gates(list, (&source.rows, inner), &path, &target);
            }
            if let Some(gate) = source.gate() {
                let place = list.gate(RowPlace { id: source.id, path });
                let is_polled = action.keeps_gate && action.is_lasting();
                let pace = if is_polled { Pace::Polled } else { Pace::OnDemand };
                self.add_conditions(Conditions {
                    place,
                    source: gate,
                    rows: &action.when,
                    pace,
                    target,
                });
            }
        }
    }
}

fn usual_pace(at: &Inner) -> Pace {
    if at.slot.map(ListSlot::usage) == Some(ListUse::Polled) {
        Pace::Polled
    } else {
        Pace::OnDemand
    }
}

/// The pace of a list of the one asset in an export. Watchers and checklists have a setting for it.
fn pace_in(export: &Export, at: &Inner) -> Pace {
    let watcher = export.watchers.first().map(|watcher| &watcher.settings);
    let settings = watcher.or(export.checklists.first().map(|checklist| &checklist.settings));
    match settings.and_then(|settings| settings.repeat.as_ref()) {
        Some(Expr::Float(0.0)) => Pace::Polled,
        Some(Expr::Float(_)) => Pace::OnDemand,
        _ => usual_pace(at),
    }
}

/// A state, or the top of a machine, whose transitions are Any State's.
pub(crate) struct Level<'a> {
    pub path: String,
    pub parent: Option<usize>,
    pub children: Range<usize>,
    /// The innermost region that it is, or lies in.
    pub region: Option<usize>,
    pub source: &'a State,
    pub state: Option<&'a export::State>,
    pub initial: &'a str,
    pub entry: &'a [export::Transition],
    pub transitions: &'a [export::Transition],
}

/// The top level, and then each state after its parent.
fn levels<'a>(source: &'a Machine, logic: &'a export::Machine) -> Vec<Level<'a>> {
    let mut levels = vec![Level {
        path: String::new(),
        parent: None,
        children: 0..0,
        region: None,
        source: &source.top,
        state: None,
        initial: &logic.initial,
        entry: &logic.entry,
        transitions: &logic.any,
    }];
    let mut next = 0;
    while let Some(level) = levels.get(next) {
        let (path, children) =
            (level.path.clone(), level.state.map_or(&logic.states, |it| &it.states));
        let (first, is_parallel, region) = (levels.len(), level.is_parallel(), level.region);
        let pairs = level.source.states.values().zip(children).zip(first..);
        levels.extend(pairs.map(|((source, state), index)| Level {
            path: child_path(&path, &state.name),
            parent: Some(next),
            children: 0..0,
            region: if is_parallel { Some(index) } else { region },
            source,
            state: Some(state),
            initial: &state.initial,
            entry: &state.entry,
            transitions: &state.transitions,
        }));
        levels[next].children = first..levels.len();
        next += 1;
    }
    levels
}

impl<'a> Level<'a> {
    pub fn is_parallel(&self) -> bool {
        self.state.map_or(self.source.parallel, |it| it.parallel)
    }

    pub fn transition(&self, part: Part) -> Option<&'a export::Transition> {
        match part {
            Part::Entry(index) => self.entry.get(index),
            Part::Transition(index) => self.transitions.get(index),
            _ => None,
        }
    }

    /// Its own lists, and those of its transitions that are on.
    fn lists(&self) -> impl Iterator<Item = (Pace, Inner, &'a List)> {
        self.source.lists(&self.path).into_iter().filter_map(|(at, list)| {
            let Some(part) = at.transition else { return Some((usual_pace(&at), at, list)) };
            let transition = self.transition(part).filter(|transition| transition.active)?;
            let is_once =
                matches!(part, Part::Entry(_)) || transition.check == Timing::OnIterationComplete;
            Some((if is_once { Pace::OnDemand } else { Pace::Polled }, at, list))
        })
    }
}
