//! What the rest of the project does to a machine or a named list.

use std::collections::{BTreeSet, HashMap, HashSet};

use gatewright_catalog::Catalog;
use gatewright_model::scenario::Step as ScenarioStep;
use gatewright_model::{Asset, Project, Sort};
use gatewright_runtime::export::{
    Action, Binding, Check, Expr, Listed, Row, State, Step, Transition,
};

use crate::assets::Unit;
use crate::logic::{is_volatile, reads_signal};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outside {
    pub arguments: Arguments,
    /// A state uses the machine.
    pub is_used: bool,
    /// Such a state has history.
    pub is_resumed: bool,
    /// Two regions use it, so that one signal can reach it twice.
    pub is_used_side_by_side: bool,
    /// The states to which scenarios, and the transitions of its users, lead.
    pub entrances: BTreeSet<String>,
}

/// How often a parameter can change. An argument is worked out at each reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Arguments {
    #[default]
    Steady,
    /// From list to list, as each may see another signal's sender and payload.
    OfSignal,
    /// From reading to reading.
    Volatile,
}

/// `units` has each used machine before its users. An asset that nothing affects may be left out.
pub(crate) fn of_all(
    project: &Project,
    catalog: &Catalog,
    units: &[&(Asset, Unit)],
) -> HashMap<Asset, Outside> {
    let mut survey = Survey { project, catalog, found: HashMap::new(), handed_on: HashMap::new() };
    for (asset, unit) in units.iter().rev() {
        survey.unit(asset, unit);
    }
    survey.hand_arguments_on();
    survey.found
}

struct Survey<'a> {
    project: &'a Project,
    catalog: &'a Catalog,
    found: HashMap<Asset, Outside>,
    /// For each asset, those whose arguments it makes from its own parameters.
    handed_on: HashMap<&'a Asset, Vec<Asset>>,
}

fn machine(name: &str) -> Asset {
    Asset::runnable(Sort::Machine, name)
}

impl<'a> Survey<'a> {
    fn of(&mut self, asset: Asset) -> &mut Outside {
        self.found.entry(asset).or_default()
    }

    fn unit(&mut self, asset: &'a Asset, unit: &Unit) {
        match unit {
            Unit::List(_, list) => self.rows(asset, &list.rows),
            Unit::Asset(_, export) => {
                export.visit_lists(&mut |_, _, list| match list {
                    Listed::Rows(rows) => self.rows(asset, rows),
                    Listed::Actions(actions) => self.gates(asset, actions),
                });
                for machine in &export.machines {
                    self.transitions(asset, machine.entry.iter().chain(&machine.any));
                    self.states(asset, &machine.states, machine.parallel);
                }
            }
            Unit::Scenario(scenario) => {
                for (_, step) in &scenario.steps {
                    if let ScenarioStep::GoTo(_, name, path) = step {
                        self.of(machine(name)).entrances.insert(path.clone());
                        self.enter_uses(name, path);
                    }
                }
            }
            Unit::Scene(_) | Unit::Template(_) => {}
        }
    }

    fn rows(&mut self, caller: &'a Asset, rows: &[Row]) {
        for row in rows.iter().filter(|row| row.active) {
            match &row.check {
                Check::Group(rows) => self.rows(caller, rows),
                Check::List { name, arguments } if !arguments.is_empty() => {
                    self.arguments(caller, Asset::List(name.clone()), arguments);
                }
                _ => {}
            }
        }
    }

    fn gates(&mut self, caller: &'a Asset, actions: &[Action]) {
        for action in actions.iter().filter(|it| it.active) {
            self.rows(caller, &action.when);
            if let Step::Group(_, inner) = &action.step {
                self.gates(caller, inner);
            }
        }
    }

    fn arguments(&mut self, caller: &'a Asset, callee: Asset, arguments: &[Binding]) {
        let has =
            |found: &dyn Fn(&Expr) -> bool| arguments.iter().any(|it| it.value.mentions(&found));
        let is_volatile = arguments.iter().any(|it| is_volatile(&it.value, self.catalog));
        let own = if is_volatile || has(&|it| matches!(it, Expr::After(_) | Expr::Heard(_))) {
            Arguments::Volatile
        } else if has(&reads_signal) {
            Arguments::OfSignal
        } else {
            Arguments::Steady
        };
        if has(&|it| matches!(it, Expr::Parameter(_))) {
            self.handed_on.entry(caller).or_default().push(callee.clone());
        }
        self.raise(callee, own);
    }

    /// Returns whether that is news.
    fn raise(&mut self, callee: Asset, arguments: Arguments) -> bool {
        let known = &mut self.of(callee).arguments;
        std::mem::replace(known, arguments.max(*known)) < arguments
    }

    fn hand_arguments_on(&mut self) {
        let handed_on = std::mem::take(&mut self.handed_on);
        let mut pending: Vec<&Asset> = handed_on.keys().copied().collect();
        while let Some(caller) = pending.pop() {
            let arguments = self.found.get(caller).map(|it| it.arguments).unwrap_or_default();
            let callees = handed_on.get(caller).into_iter().flatten();
            pending.extend(callees.filter(|it| self.raise(Asset::clone(it), arguments)));
        }
    }

    /// Returns the machines that the states use.
    fn states<'s>(
        &mut self,
        user: &'a Asset,
        states: &'s [State],
        are_regions: bool,
    ) -> HashSet<&'s str> {
        let mut all = HashSet::new();
        for state in states {
            self.transitions(user, state.entry.iter().chain(&state.transitions));
            let mut used = self.states(user, &state.states, state.parallel);
            if !state.uses.is_empty() {
                self.note_use(user, state);
                used.insert(&state.uses);
            }
            for name in used {
                if !all.insert(name) && are_regions {
                    self.of(machine(name)).is_used_side_by_side = true;
                }
            }
        }
        all
    }

    fn note_use(&mut self, user: &'a Asset, state: &State) {
        let is_side_by_side = self.found.get(user).is_some_and(|it| it.is_used_side_by_side);
        let used = self.of(machine(&state.uses));
        used.is_used = true;
        used.is_resumed |= state.history;
        used.is_used_side_by_side |= is_side_by_side;
        self.arguments(user, machine(&state.uses), &state.arguments);
    }

    fn transitions<'t>(&mut self, user: &Asset, all: impl Iterator<Item = &'t Transition>) {
        for transition in all.filter(|it| it.active && it.to.contains('/')) {
            self.enter_uses(user.name(), &transition.to);
        }
    }

    /// Notes the rest of a path in each used machine that it goes through.
    fn enter_uses(&mut self, name: &str, mut path: &str) {
        let machines = &self.project.machines;
        let mut around = machines.get(name);
        while let Some((length, used)) = around.and_then(|it| it.use_on(path)) {
            (around, path) = (machines.get(used), &path[length + 1..]);
            self.of(machine(used)).entrances.insert(path.to_owned());
        }
    }
}
