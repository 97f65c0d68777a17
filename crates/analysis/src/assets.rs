//! Pairs each asset, and each of its lists, with what it was compiled to.

use std::sync::Arc;

use gatewright_model::damage::{Damageable, Reaction};
use gatewright_model::machine::{Machine, Part, Shelf, State, child_path};
use gatewright_model::scenario::Scenario;
use gatewright_model::sequence::Sequence;
use gatewright_model::watcher::{Checklist, Watcher};
use gatewright_model::zone::Zone;
use gatewright_model::{Asset, HasLists, Inner, List, Named, Place, Project};
use gatewright_runtime::Export;
use gatewright_runtime::export::{self, Expr, Timing};

/// What is analysed, and remembered, as a whole.
pub(crate) enum Unit {
    List(Pair<List, export::List>),
    Machine(Pair<Machine, export::Machine>),
    Sequence(Pair<Sequence, export::Sequence>),
    Watcher(Pair<Watcher, export::Watcher>),
    Checklist(Pair<Checklist, export::Checklist>),
    Zone(Pair<Zone, export::Zone>),
    Damageable(Pair<Damageable, export::Damageable>),
    Reaction(Pair<Reaction, export::Reaction>),
    /// It has no logic, but it sends signals and names things.
    Scenario(Arc<Scenario>),
}

pub(crate) struct Pair<S, L> {
    pub source: Arc<S>,
    pub logic: Arc<L>,
}

impl<S, L: PartialEq> Pair<S, L> {
    /// Equal sources may differ in their ids, so those go by address.
    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
            && (Arc::ptr_eq(&self.logic, &other.logic) || self.logic == other.logic)
    }
}

pub(crate) fn units(project: &Project, export: &Export) -> Vec<(Asset, Unit)> {
    fn pair<S, L>(
        sources: &Named<Arc<S>>,
        logic: &[Arc<L>],
        asset: fn(String) -> Asset,
        unit: fn(Pair<S, L>) -> Unit,
    ) -> impl Iterator<Item = (Asset, Unit)> {
        sources.iter().zip(logic).map(move |((name, source), logic)| {
            (asset(name.clone()), unit(Pair { source: source.clone(), logic: logic.clone() }))
        })
    }
    let scenarios = project.scenarios.iter();
    pair(&project.lists, &export.lists, Asset::List, Unit::List)
        .chain(pair(&project.machines, &export.machines, Asset::Machine, Unit::Machine))
        .chain(pair(&project.sequences, &export.sequences, Asset::Sequence, Unit::Sequence))
        .chain(pair(&project.watchers, &export.watchers, Asset::Watcher, Unit::Watcher))
        .chain(pair(&project.checklists, &export.checklists, Asset::Checklist, Unit::Checklist))
        .chain(pair(&project.zones, &export.zones, Asset::Zone, Unit::Zone))
        .chain(pair(&project.damageables, &export.damageables, Asset::Damageable, Unit::Damageable))
        .chain(pair(&project.reactions, &export.reactions, Asset::Reaction, Unit::Reaction))
        .chain(
            scenarios.map(|(name, it)| (Asset::Scenario(name.clone()), Unit::Scenario(it.clone()))),
        )
        .collect()
}

#[derive(Clone, Copy)]
enum Logic<'a> {
    Rows(&'a [export::Row]),
    /// Rows that are tried on every tick until they pass.
    Polled(&'a [export::Row]),
    /// Rows that are tried at an interval, and on none of the ticks between.
    Sampled(&'a [export::Row]),
    Actions(&'a [export::Action]),
}

/// A list of conditions.
pub(crate) struct Conditions<'a> {
    pub place: Place,
    pub source: &'a List,
    pub rows: &'a [export::Row],
    pub is_polled: bool,
    pub is_sampled: bool,
}

/// All the lists of an asset.
#[derive(Default)]
pub(crate) struct Contents<'a> {
    /// The gates of actions are among them.
    pub conditions: Vec<Conditions<'a>>,
    pub actions: Vec<&'a export::Action>,
}

impl<'a> Contents<'a> {
    fn add(&mut self, place: Place, source: &'a List, logic: Logic<'a>) {
        match logic {
            Logic::Rows(rows) | Logic::Polled(rows) | Logic::Sampled(rows) => {
                let is_polled = matches!(logic, Logic::Polled(_));
                let is_sampled = matches!(logic, Logic::Sampled(_));
                if !rows.is_empty() {
                    self.conditions.push(Conditions { place, source, rows, is_polled, is_sampled });
                }
            }
            Logic::Actions(actions) => {
                self.actions.extend(actions);
                self.add_gates(&place, &source.rows, actions, &[]);
            }
        }
    }

    fn add_gates(
        &mut self,
        list: &Place,
        sources: &'a [gatewright_model::Row],
        actions: &'a [export::Action],
        above: &[usize],
    ) {
        let pairs = sources.iter().zip(actions).enumerate();
        for (index, (source, action)) in pairs.filter(|(_, (_, action))| action.active) {
            let path = [above, &[index]].concat();
            if let export::Step::Group(_, inner) = &action.step {
                self.add_gates(list, &source.rows, inner, &path);
            }
            if let Some(gate) = source.gate() {
                let place = list.gate(gatewright_model::RowPlace { id: source.id, path });
                self.add(place, gate, Logic::Rows(&action.when));
            }
        }
    }

    fn add_all(
        &mut self,
        place: &Place,
        lists: Vec<(Inner, &'a List)>,
        logic: impl Fn(&Inner, Shelf) -> Option<Logic<'a>>,
    ) {
        for (at, source) in lists {
            if let Some(logic) = at.shelf.and_then(|shelf| logic(&at, shelf)) {
                self.add(place.inside(at), source, logic);
            }
        }
    }
}

impl Unit {
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) => a.is_same(b),
            (Self::Machine(a), Self::Machine(b)) => a.is_same(b),
            (Self::Sequence(a), Self::Sequence(b)) => a.is_same(b),
            (Self::Watcher(a), Self::Watcher(b)) => a.is_same(b),
            (Self::Checklist(a), Self::Checklist(b)) => a.is_same(b),
            (Self::Zone(a), Self::Zone(b)) => a.is_same(b),
            (Self::Damageable(a), Self::Damageable(b)) => a.is_same(b),
            (Self::Reaction(a), Self::Reaction(b)) => a.is_same(b),
            (Self::Scenario(a), Self::Scenario(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    pub fn contents(&self, asset: &Asset) -> Contents<'_> {
        let (mut all, place) = (Contents::default(), &Place::from(asset.clone()));
        match self {
            Self::List(Pair { source, logic }) => {
                all.add(place.clone(), source, Logic::Rows(&logic.rows));
            }
            Self::Machine(machine) => {
                for level in levels(machine) {
                    let lists = level.source.lists(&level.path);
                    all.add_all(place, lists, |at, shelf| of_level(&level, at, shelf));
                }
            }
            Self::Sequence(it) => {
                all.add_all(place, it.source.lists(), |at, shelf| of_sequence(it, at, shelf));
            }
            Self::Watcher(Pair { source, logic }) => {
                all.add_all(place, source.lists(), |_, shelf| {
                    of_entry(&logic.entry, &logic.settings, shelf)
                })
            }
            Self::Checklist(Pair { source, logic }) => {
                all.add_all(place, source.lists(), |at, shelf| {
                    let entry = logic.entries.get(source.entries.get_index_of(&at.state)?)?;
                    of_entry(entry, &logic.settings, shelf)
                });
            }
            Self::Zone(Pair { source, logic }) => {
                all.add_all(place, source.lists(), |_, shelf| of_zone(logic, shelf));
            }
            Self::Damageable(Pair { source, logic }) => {
                all.add_all(place, source.lists(), |at, shelf| of_damageable(logic, at, shelf));
            }
            Self::Reaction(Pair { source, logic }) => {
                all.add_all(place, source.lists(), |_, _| Some(Logic::Actions(&logic.actions)));
            }
            Self::Scenario(_) => {}
        }
        all
    }
}

/// A state, or the top of a machine, whose transitions are Any State's.
pub(crate) struct Level<'a> {
    pub path: String,
    pub parent: Option<usize>,
    pub source: &'a State,
    pub state: Option<&'a export::State>,
    pub initial: &'a str,
    pub entry: &'a [export::Transition],
    pub transitions: &'a [export::Transition],
}

/// The top level, and then each state after its parent.
pub(crate) fn levels(Pair { source, logic }: &Pair<Machine, export::Machine>) -> Vec<Level<'_>> {
    let mut levels = vec![Level {
        path: String::new(),
        parent: None,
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
        let pairs = level.source.states.values().zip(children);
        levels.extend(pairs.map(|(source, state)| Level {
            path: child_path(&path, &state.name),
            parent: Some(next),
            source,
            state: Some(state),
            initial: &state.initial,
            entry: &state.entry,
            transitions: &state.transitions,
        }));
        next += 1;
    }
    levels
}

impl<'a> Level<'a> {
    pub fn transition(&self, part: Part) -> Option<&'a export::Transition> {
        match part {
            Part::Entry(index) => self.entry.get(index),
            Part::Transition(index) => self.transitions.get(index),
            _ => None,
        }
    }
}

fn of_level<'a>(level: &Level<'a>, at: &Inner, shelf: Shelf) -> Option<Logic<'a>> {
    if let Some(part) = at.transition {
        let transition = level.transition(part).filter(|it| it.active)?;
        let is_once =
            matches!(part, Part::Entry(_)) || transition.check == Timing::OnIterationComplete;
        return Some(match shelf {
            Shelf::When if is_once => Logic::Rows(&transition.when),
            Shelf::When => Logic::Polled(&transition.when),
            _ => Logic::Actions(&transition.actions),
        });
    }
    let state = level.state?;
    Some(match shelf {
        Shelf::CanEnter => Logic::Rows(&state.can_enter),
        Shelf::CanExit => Logic::Rows(&state.can_exit),
        Shelf::OnEnter => Logic::Actions(&state.on_enter),
        Shelf::OnExit => Logic::Actions(&state.on_exit),
        _ => Logic::Actions(&state.actions),
    })
}

fn of_sequence<'a>(
    Pair { source, logic }: &'a Pair<Sequence, export::Sequence>,
    at: &Inner,
    shelf: Shelf,
) -> Option<Logic<'a>> {
    let trigger = || logic.triggers.get(source.triggers.get_index_of(&at.state)?);
    Some(match shelf {
        Shelf::Enable => Logic::Polled(&logic.enable),
        Shelf::Disable => Logic::Polled(&logic.disable),
        Shelf::CleanUp => Logic::Actions(&logic.clean_up),
        Shelf::Start => Logic::Polled(&trigger()?.start),
        Shelf::End => Logic::Polled(&trigger()?.end),
        _ => Logic::Actions(&trigger()?.events),
    })
}

fn of_entry<'a>(
    entry: &'a export::Entry,
    settings: &export::Settings,
    shelf: Shelf,
) -> Option<Logic<'a>> {
    Some(match shelf {
        Shelf::When if entry.is_off => return None,
        Shelf::When if settings.repeat == Some(Expr::Float(0.0)) => Logic::Polled(&entry.when),
        Shelf::When if matches!(settings.repeat, Some(Expr::Float(_))) => {
            Logic::Sampled(&entry.when)
        }
        Shelf::When => Logic::Rows(&entry.when),
        Shelf::Then => Logic::Actions(&entry.then),
        _ => Logic::Actions(&entry.otherwise),
    })
}

fn of_zone(zone: &export::Zone, shelf: Shelf) -> Option<Logic<'_>> {
    Some(Logic::Actions(match shelf {
        Shelf::Conditions => return Some(Logic::Rows(&zone.conditions)),
        Shelf::OnEnter => &zone.on_enter,
        Shelf::OnExit => &zone.on_exit,
        Shelf::OnActive => &zone.on_active,
        Shelf::OnFailed => &zone.on_failed,
        Shelf::EnterReaction => &zone.enter_reaction,
        Shelf::ExitReaction => &zone.exit_reaction,
        Shelf::ActivationReaction => &zone.activation_reaction,
        _ => return None,
    }))
}

fn of_damageable<'a>(of: &'a export::Damageable, at: &Inner, shelf: Shelf) -> Option<Logic<'a>> {
    let profile = || of.profiles.iter().find(|it| it.name == at.state);
    Some(Logic::Actions(match shelf {
        Shelf::CanReceive => return Some(Logic::Rows(&profile()?.can_receive)),
        Shelf::When => {
            let multiplier = profile()?.multipliers.iter().find(|it| it.name == at.multiplier)?;
            return Some(Logic::Rows(&multiplier.when));
        }
        Shelf::DamageReaction => &profile()?.damage_reaction,
        Shelf::CriticalReaction => &profile()?.critical_reaction,
        Shelf::DamagerReaction => &profile()?.damager_reaction,
        Shelf::OnEnter => &profile()?.on_enter,
        Shelf::OnExit => &profile()?.on_exit,
        Shelf::OnReceived => &of.on_received,
        Shelf::OnDamager => &of.on_damager,
        Shelf::OnCritical => &of.on_critical,
        Shelf::OnElement => &of.on_element,
        Shelf::OnStatEmpty => &of.on_stat_empty,
        Shelf::OnIgnored => &of.on_ignored,
        Shelf::OnMissed => &of.on_missed,
        _ => return None,
    }))
}
