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
        use Referent::{Function, NameSet, Object, Owner, Scene, Signal, Template, Variable};
        Some(match referent {
            Referent::List => Self::List,
            Referent::Runnable(sort) => Self::Runnable(*sort),
            Referent::Reaction => Self::Reaction,
            Referent::Scenario => Self::Scenario,
            Referent::Kind => Self::Kind,
            Referent::Component => Self::Component,
            Variable | Signal | Template | Scene | Object | NameSet | Function | Owner => {
                return None;
            }
            part_referent!() => return None,
        })
    }
}

/// The tab that shows a list.
pub fn tab_of(list: &ListRef) -> Option<Subject> {
    list.asset().subject()
}

/// It stays the same while the tab's asset is renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TabId(u64);

#[derive(Default)]
pub struct Tabs {
    /// The one that was active last comes last.
    open: Vec<(TabId, Subject)>,
    pub(super) active: Option<Subject>,
    opened: u64,
    /// The active tab is to move to a split of its own.
    pub wants_split: bool,
}

impl Tabs {
    /// The open tabs, in the order in which they were opened.
    pub fn ids(&self) -> Vec<TabId> {
        let mut ids = Vec::from_iter(self.open.iter().map(|(id, _)| *id));
        ids.sort_unstable();
        ids
    }

    pub fn get(&self, id: TabId) -> Option<&Subject> {
        self.open.iter().find(|(own, _)| *own == id).map(|(_, tab)| tab)
    }

    /// It is higher for a tab that was active more lately.
    pub fn recency(&self, id: TabId) -> Option<usize> {
        self.open.iter().position(|(own, _)| *own == id)
    }

    pub fn active_id(&self) -> Option<TabId> {
        self.open.iter().find(|(_, tab)| Some(tab) == self.active()).map(|(id, _)| *id)
    }

    /// The tabs other than the active one.
    pub fn others(&self) -> impl Iterator<Item = &Subject> {
        self.open.iter().map(|(_, tab)| tab).filter(|tab| Some(*tab) != self.active())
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
        self.opened += 1;
        let known = self.open.iter().position(|(_, open)| open == tab);
        let entry = known.map_or((TabId(self.opened), tab.clone()), |it| self.open.remove(it));
        self.open.push(entry);
        self.active = Some(tab.clone());
    }

    /// Returns the tab that was active before it.
    pub(super) fn close(&mut self, tab: &Subject) -> Option<Subject> {
        self.open.retain(|(_, open)| open != tab);
        self.active.take_if(|active| active == tab);
        self.open.last().map(|(_, tab)| tab.clone())
    }

    /// Renames the tabs, and returns those whose assets are gone.
    pub(super) fn follow(&mut self, renames: &Renames) -> Vec<Subject> {
        let tabs = self.open.iter().map(|(_, tab)| tab);
        let gone = tabs.filter(|tab| renames.subject(tab).is_none()).cloned().collect();
        for tab in self.open.iter_mut().map(|(_, tab)| tab).chain(&mut self.active) {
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
    Usages,
}

impl Pane {
    pub const ALL: [Self; 10] = [
        Self::Project,
        Self::Assets,
        Self::Scene,
        Self::Inspector,
        Self::Live,
        Self::Console,
        Self::Problems,
        Self::Tests,
        Self::Timeline,
        Self::Usages,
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
            Self::Usages => "Usages",
        }
    }
}
