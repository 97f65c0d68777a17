//! The warnings that a project says are meant. Each is noted on its row or list, and so follows
//! it through moves, renames and copies.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use crate::{Asset, EditError, List, ListRef, ListSlot, PartId, Place, Project, Row, RowId, Sort};

impl Place {
    /// The list that keeps what is allowed here. A state, transition or trigger has one stand in.
    pub fn keeper(&self) -> Option<ListRef> {
        if let Some(list) = self.list() {
            let is_bare = self.row.is_none() && self.holds_actions();
            return Some(list).filter(|_| !is_bare);
        }
        let inner = self.inner.as_ref()?;
        let slot = match self.asset.sort()? {
            Sort::Machine if inner.transition.is_some() => ListSlot::When,
            Sort::Machine if !inner.state.is_empty() => ListSlot::CanEnter,
            Sort::Sequence if inner.state.is_empty() => ListSlot::Enable,
            Sort::Sequence => ListSlot::Start,
            // Their warnings are all about lists and rows.
            Sort::Machine | Sort::Watcher | Sort::Checklist | Sort::Zone | Sort::Damageable => {
                return None;
            }
        };
        Some(ListRef::inner(&self.asset, inner.holder, slot))
    }

    /// Whether a warning at this place can be silenced.
    pub fn can_allow(&self) -> bool {
        matches!(self.asset, Asset::Variable(_)) || self.keeper().is_some()
    }
}

/// Tells which warnings a project says are meant. It goes through each asset and list once, however
/// many warnings they have.
pub struct Allowances<'a> {
    project: &'a Project,
    unused: OnceCell<HashSet<&'a String>>,
    /// The lists of an asset. A machine is taken a state at a time, by the path.
    lists: HashMap<(Asset, String), ListsBySlot<'a>>,
    /// The rows of the lists that have been looked into, which go by their address.
    rows: HashMap<*const List, HashMap<RowId, &'a Row>>,
}

type ListsBySlot<'a> = HashMap<(PartId, Option<ListSlot>), &'a List>;

impl<'a> Allowances<'a> {
    pub fn of(project: &'a Project) -> Self {
        Self { project, unused: OnceCell::new(), lists: HashMap::new(), rows: HashMap::new() }
    }

    /// Whether the warning with this code is meant at a place of this very project.
    pub fn allow(&mut self, place: &Place, code: &str) -> bool {
        if let Asset::Variable(name) = &place.asset {
            let unused = self.unused.get_or_init(|| self.project.allow_unused.iter().collect());
            return code == "unused-variable" && unused.contains(name);
        }
        let codes = self.keeping(place).and_then(|list| match &place.row {
            Some(row) => Some(&self.row(list, row.id)?.allow),
            None => Some(&list.allow),
        });
        codes.is_some_and(|codes| codes.iter().any(|it| it == code))
    }

    fn keeping(&mut self, place: &Place) -> Option<&'a List> {
        let (project, keeper) = (self.project, place.keeper()?);
        let ListRef::Inner { asset, holder, slot, gate } = keeper else {
            return project.list(keeper);
        };
        let is_machine = asset.sort() == Some(Sort::Machine);
        let path = if is_machine { place.inner.as_ref()?.state.clone() } else { String::new() };
        let lists = self.lists.entry((asset, path)).or_insert_with_key(|(asset, path)| {
            let of_state = || Some(project.machines.get(asset.name())?.state(path)?.lists(""));
            let lists =
                if is_machine { of_state().unwrap_or_default() } else { project.lists_in(asset) };
            lists.into_iter().map(|(at, list)| ((at.holder, at.slot), list)).collect()
        });
        let list = *lists.get(&(holder, Some(slot)))?;
        gate.map_or(Some(list), |action| self.row(list, action)?.gate())
    }

    fn row(&mut self, list: &'a List, id: RowId) -> Option<&'a Row> {
        let index = || list.all_rows().map(|row| (row.id, row)).collect();
        self.rows.entry(list).or_insert_with(index).get(&id).copied()
    }
}

impl Project {
    /// [`Allowances::allow`] for one warning.
    pub fn allows(&self, place: &Place, code: &str) -> bool {
        Allowances::of(self).allow(place, code)
    }

    /// Silences a warning, or lets it be heard again.
    pub fn set_allowed(
        &mut self,
        place: &Place,
        code: &str,
        is_allowed: bool,
    ) -> Result<(), EditError> {
        let (entries, entry) = match (&place.asset, &place.row) {
            (Asset::Variable(name), _) => (&mut self.allow_unused, name.as_str()),
            (_, row) => {
                let list = self.list_mut(place.keeper().ok_or(EditError::Gone)?)?;
                match row {
                    Some(row) => (&mut list.row_mut(row.id)?.allow, code),
                    None => (&mut list.allow, code),
                }
            }
        };
        entries.retain(|it| it != entry);
        entries.extend(is_allowed.then(|| entry.to_owned()));
        Ok(())
    }
}
