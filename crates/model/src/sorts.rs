//! The table of the sorts of asset that objects run, and what works on an asset of any sort.

use std::sync::Arc;

use crate::contents::VisitMut;
use crate::damage::Damageable;
use crate::machine::Machine;
use crate::named::change_shared;
use crate::sequence::Sequence;
use crate::watcher::{Checklist, Watcher};
use crate::zone::Zone;
use crate::{Asset, EditError, HasLists, MockObject, Named, PartId, Project, Referent, Sort};

/// The field that holds the named parts of an asset, and what refers to one.
struct Parts(&'static str, fn(String) -> Referent);

macro_rules! sorts {
    ($($sort:ident in $field:ident, $get_mut:ident, $parts:expr;)+) => {
        /// Every sort, in the order of the project file.
        pub const SORTS: [Sort; Sort::ALL.len()] = [$(Sort::$sort),+];

        /// The field that holds the assets of a sort, in a project and in a mock.
        pub fn field_of(sort: Sort) -> &'static str {
            match sort { $(Sort::$sort => stringify!($field),)+ }
        }

        fn parts_of(sort: Sort) -> Option<Parts> {
            match sort { $(Sort::$sort => $parts,)+ }
        }

        impl Project {
            pub(crate) fn runnables(&self, sort: Sort) -> &dyn Collection {
                match sort { $(Sort::$sort => &self.$field,)+ }
            }

            pub(crate) fn runnables_mut(&mut self, sort: Sort) -> &mut dyn Collection {
                match sort { $(Sort::$sort => &mut self.$field,)+ }
            }

            $(pub fn $get_mut(&mut self, name: &str) -> Result<&mut $sort, EditError> {
                self.$field.unshared(name)
            })+
        }

        impl MockObject {
            /// The names of the assets of one sort that it runs.
            pub fn running(&self, sort: Sort) -> &Vec<String> {
                match sort { $(Sort::$sort => &self.$field,)+ }
            }

            pub fn running_mut(&mut self, sort: Sort) -> &mut Vec<String> {
                match sort { $(Sort::$sort => &mut self.$field,)+ }
            }
        }
    };
}

// The sort and its field, the method that edits one, and its named parts.
sorts! {
    Machine in machines, machine_mut, Some(Parts("states", Referent::State));
    Sequence in sequences, sequence_mut, Some(Parts("triggers", Referent::Trigger));
    Watcher in watchers, watcher_mut, None;
    Checklist in checklists, checklist_mut, Some(Parts("entries", Referent::Entry));
    Zone in zones, zone_mut, None;
    Damageable in damageables, damageable_mut, Some(Parts("profiles", Referent::Profile));
}

/// The field that holds the states, triggers, entries or profiles of an asset of this sort.
pub fn parts_field_of(sort: Sort) -> Option<&'static str> {
    parts_of(sort).map(|Parts(field, _)| field)
}

impl Asset {
    /// What refers to one of its states, triggers, entries or profiles.
    pub fn parts_referent(&self) -> Option<Referent> {
        parts_of(self.sort()?).map(|Parts(_, referent)| referent(self.name().to_owned()))
    }
}

impl MockObject {
    /// The sorts as a mock lists them: those of the arena, then the others in their turns.
    pub fn sorts() -> impl Iterator<Item = Sort> {
        let mut sorts = SORTS;
        sorts.sort_by_key(|sort| (!sort.is_in_arena(), *sort));
        sorts.into_iter()
    }

    /// Adds an asset, in place of the one it has if it can have only one of that sort.
    pub fn start_running(&mut self, sort: Sort, name: String) {
        let running = self.running_mut(sort);
        if sort.is_in_arena() {
            running.clear();
        }
        running.push(name);
    }

    /// All that it runs.
    pub fn assets(&self) -> impl Iterator<Item = Asset> {
        Self::sorts()
            .flat_map(|sort| self.running(sort).iter().map(move |name| Asset::runnable(sort, name)))
    }

    pub fn runs(&self, asset: &Asset) -> bool {
        asset.sort().is_some_and(|sort| self.running(sort).iter().any(|it| it == asset.name()))
    }
}

/// A project's assets of one sort, whichever that is.
pub(crate) trait Collection {
    fn all(&self) -> Vec<(&String, Arc<dyn HasLists>)>;
    fn names(&self) -> Vec<&String>;
    fn asset(&self, name: &str) -> Option<&dyn HasLists>;
    fn asset_mut(&mut self, name: &str) -> Result<&mut dyn VisitMut, EditError>;
    /// The asset stays shared unless it changes.
    fn change(&mut self, name: &str, change: &mut dyn FnMut(&mut dyn VisitMut));
    fn duplicate(&mut self, name: &str) -> Result<String, EditError>;
    fn rename(&mut self, old: &str, new: &str);
    fn remove(&mut self, name: &str);
}

impl<T: HasLists + Clone + PartialEq + 'static> Collection for Named<Arc<T>> {
    fn all(&self) -> Vec<(&String, Arc<dyn HasLists>)> {
        self.iter().map(|(name, asset)| (name, asset.clone() as _)).collect()
    }

    fn names(&self) -> Vec<&String> {
        self.keys().collect()
    }

    fn asset(&self, name: &str) -> Option<&dyn HasLists> {
        Some(&**self.get(name)?)
    }

    fn asset_mut(&mut self, name: &str) -> Result<&mut dyn VisitMut, EditError> {
        Ok(self.unshared(name)?)
    }

    fn change(&mut self, name: &str, change: &mut dyn FnMut(&mut dyn VisitMut)) {
        if let Some(shared) = self.get_mut(name) {
            change_shared(shared, |asset| change(asset));
        }
    }

    fn duplicate(&mut self, name: &str) -> Result<String, EditError> {
        Named::duplicate(self, name)
    }

    fn rename(&mut self, old: &str, new: &str) {
        Named::rename(self, old, new);
    }

    fn remove(&mut self, name: &str) {
        self.shift_remove(name);
    }
}

impl Project {
    pub fn names_of(&self, sort: Sort) -> Vec<&String> {
        self.runnables(sort).names()
    }

    /// The assets that have lists inside: the runnable ones and the reactions, in the file's order.
    pub fn logic_assets(&self) -> impl Iterator<Item = (Asset, Arc<dyn HasLists>)> {
        let runnables = SORTS.iter().flat_map(|&sort| {
            self.runnables(sort)
                .all()
                .into_iter()
                .map(move |(name, it)| (Asset::runnable(sort, name), it))
        });
        let reactions = self.reactions.all().into_iter();
        runnables.chain(reactions.map(|(name, it)| (Asset::Reaction(name.clone()), it)))
    }

    pub(crate) fn logic_asset(&self, asset: &Asset) -> Option<&dyn HasLists> {
        match asset {
            Asset::Reaction(name) => self.reactions.asset(name),
            Asset::Runnable(sort, name) => self.runnables(*sort).asset(name),
            _ => None,
        }
    }

    pub(crate) fn collection_of(
        &mut self,
        asset: &Asset,
    ) -> Result<&mut dyn Collection, EditError> {
        match asset {
            Asset::Reaction(_) => Ok(&mut self.reactions),
            Asset::Runnable(sort, _) => Ok(self.runnables_mut(*sort)),
            _ => Err(EditError::Gone),
        }
    }

    /// Shows `change` the wanted ones of [`Self::logic_assets`]. What it leaves alone stays shared.
    pub(crate) fn change_logic_assets(
        &mut self,
        is_wanted: impl Fn(&Asset) -> bool,
        mut change: impl FnMut(&Asset, &mut dyn VisitMut),
    ) {
        let wanted: Vec<_> =
            self.logic_assets().map(|(asset, _)| asset).filter(is_wanted).collect();
        for asset in wanted {
            if let Ok(collection) = self.collection_of(&asset) {
                collection.change(asset.name(), &mut |contents| change(&asset, contents));
            }
        }
    }

    /// The id of an asset, which survives its renaming.
    pub fn id_of(&self, asset: &Asset) -> Option<PartId> {
        let identity = match asset {
            Asset::List(name) => self.lists.get(name)?.identity,
            Asset::Template(name) => self.templates.get(name)?.identity,
            Asset::Scene(name) => self.scenes.get(name)?.identity,
            Asset::Scenario(name) => self.scenarios.get(name)?.identity,
            Asset::Runnable(..) | Asset::Reaction(_) => self.logic_asset(asset)?.identity(),
            Asset::Packs
            | Asset::Export
            | Asset::Pack(_)
            | Asset::Names(_)
            | Asset::Variable(_) => return None,
        };
        Some(identity.0)
    }
}
