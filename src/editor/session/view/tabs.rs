//! The panels, and the assets that are open as tabs in one of them.

use gatewright_model::{ListRef, Referent, Renames, Sort, Subject};
use serde::{Deserialize, Serialize};

/// A pattern for the referents that are part of something else. With it a `match` needs no
/// wildcard arm, so that a new sort of asset is a compile error.
macro_rules! part_referent {
    () => {
        Referent::State(_)
            | Referent::Trigger(_)
            | Referent::Entry(_)
            | Referent::Profile(_)
            | Referent::Name(_)
            | Referent::Parameter(_)
            | Referent::MachineParameter(_)
            | Referent::Field(_)
            | Referent::Check(_)
            | Referent::Member(_)
    };
}
pub(in crate::editor) use part_referent;

/// The editors that a tab can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TabKind {
    List,
    Runnable(Sort),
    Reaction,
    Scenario,
    Kind,
    Component,
}

impl TabKind {
    /// Returns `None` for what the inspector edits.
    pub fn of(referent: &Referent) -> Option<Self> {
        use Referent::{Function, NameSet, Object, Owner, Scene, Template, Variable};
        Some(match referent {
            Referent::List => Self::List,
            Referent::Runnable(sort) => Self::Runnable(*sort),
            Referent::Reaction => Self::Reaction,
            Referent::Scenario => Self::Scenario,
            Referent::Kind => Self::Kind,
            Referent::Component => Self::Component,
            Variable | Template | Scene | Object | NameSet | Function | Owner => return None,
            part_referent!() => return None,
        })
    }
}

/// The tab that shows a list.
pub fn tab_of(list: &ListRef) -> Option<Subject> {
    list.asset().subject()
}

#[derive(Default)]
pub struct Tabs {
    open: Vec<Subject>,
    active: Option<Subject>,
}

impl Tabs {
    pub fn all(&self) -> &[Subject] {
        &self.open
    }

    pub fn active(&self) -> Option<&Subject> {
        self.active.as_ref()
    }

    /// The name of the active tab's asset, if that is of this sort.
    pub fn active_name(&self, referent: &Referent) -> Option<&str> {
        self.active().filter(|tab| tab.referent == *referent).map(|tab| tab.name.as_str())
    }

    pub fn shows_graph(&self) -> bool {
        use Sort::*;
        match self.active().and_then(|tab| tab.asset()?.sort()) {
            Some(Machine | Sequence | Checklist) => true,
            Some(Watcher | Zone | Damageable) | None => false,
        }
    }

    pub(super) fn open(&mut self, tab: &Subject) {
        if !self.open.contains(tab) {
            self.open.push(tab.clone());
        }
        self.active = Some(tab.clone());
    }

    /// Returns the tab that takes its place.
    pub(super) fn close(&mut self, tab: &Subject) -> Option<Subject> {
        let index = self.open.iter().position(|open| open == tab)?;
        self.open.remove(index);
        self.active.take_if(|active| active == tab);
        self.open.get(index).or(self.open.last()).cloned()
    }

    /// Renames the tabs, and returns those whose assets are gone.
    pub(super) fn follow(&mut self, renames: &Renames) -> Vec<Subject> {
        let gone = self.open.iter().filter(|tab| renames.subject(tab).is_none()).cloned().collect();
        for tab in self.open.iter_mut().chain(&mut self.active) {
            if let Some(renamed) = renames.subject(tab) {
                *tab = renamed;
            }
        }
        gone
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pane {
    Project,
    Assets,
    Scene,
    Inspector,
    Live,
    Console,
    Problems,
    Tests,
    Timeline,
}
impl Pane {
    pub const ALL: [Self; 9] = [
        Self::Project,
        Self::Assets,
        Self::Scene,
        Self::Inspector,
        Self::Live,
        Self::Console,
        Self::Problems,
        Self::Tests,
        Self::Timeline,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Project => "Project",
            Self::Assets => "Logic",
            Self::Scene => "Scene",
            Self::Inspector => "Inspector",
            Self::Live => "Live evaluation",
            Self::Console => "Console",
            Self::Problems => "Problems",
            Self::Tests => "Tests",
            Self::Timeline => "Timeline",
        }
    }
}
