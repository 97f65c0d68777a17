//! Checks the steps that are about a zone or a damageable.

use gatewright_catalog::{Literal, Type};
use gatewright_model::Sort;
use gatewright_model::scenario::{
    DamageMethod, EventKind, HitStep, ZoneMethod, profile_fault, visitor_fault,
};

use super::running::among;
use super::{Checked, ScenarioChecker, faulty, filled_in};
use crate::Code;

fn without(fault: Option<String>) -> Checked {
    fault.map(faulty).map_or(Ok(()), Err)
}

impl ScenarioChecker<'_> {
    /// Requires the object to have a zone, or a damageable.
    pub(super) fn has(&self, object: &str, sort: Sort) -> Checked {
        self.object(object)?;
        let mock = self.scenario.mock(object, self.project);
        let lacks_it = mock.is_some_and(|mock| mock.running(sort).is_empty());
        without(lacks_it.then(|| format!("{object} has no {}", sort.noun())))
    }

    pub(super) fn visitor(&self, name: &str) -> Checked {
        filled_in(name, "a visitor").and(self.object_if_any(name))
    }

    pub(super) fn hit(&self, hit: &HitStep) -> Checked {
        self.has(&hit.part, Sort::Damageable)?;
        self.object_if_any(&hit.attacker)?;
        filled_in(&hit.stat, "a stat")?;
        self.name_of("Stat", &hit.stat)?;
        self.name_of("Element", &hit.element)?;
        if !hit.reaction.is_empty() {
            self.scope.reaction(&hit.reaction)?;
        }
        without(hit.number_fault())
    }

    /// Requires a name of the set, or nothing.
    pub(super) fn name_of(&self, set: &str, name: &str) -> Checked {
        if name.is_empty() {
            return Ok(());
        }
        self.value(&Literal::from(name), &Type::Name(set.to_owned()))
    }

    pub(super) fn zone_call(&self, on: &str, method: ZoneMethod, visitor: &str) -> Checked {
        self.has(on, Sort::Zone)?;
        without(visitor_fault(method, visitor)).and(self.object_if_any(visitor))
    }

    pub(super) fn damage_call(&self, on: &str, method: DamageMethod, profile: &str) -> Checked {
        without(profile_fault(method, profile)).and(self.profile(on, profile))
    }

    /// Requires a profile of the object's damageable, or nothing.
    pub(super) fn profile(&self, object: &str, name: &str) -> Checked {
        self.has(object, Sort::Damageable)?;
        let known =
            self.names.subjects(self.scenario, object, EventKind::ProfileEnter, self.project);
        // Without any, the scene or the damageable is unknown, which is reported where it is named.
        if known.names.is_empty() {
            Ok(())
        } else {
            among(&known.names, name, Code::UnknownProfile, "profile")
        }
    }
}
