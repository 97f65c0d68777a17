use std::sync::{Arc, LazyLock};

use crate::machine::Shelf;
use crate::{Asset, EditError, List, PartId, Place, Project, RowId, RowPlace, Runnable};

/// Any list of a project. It stays true while rows, states and transitions are moved and renamed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ListRef {
    Named(String),
    Inner {
        /// A runnable asset or a reaction.
        asset: Asset,
        /// That asset itself, or one of its parts.
        holder: PartId,
        shelf: Shelf,
        /// An action of that list, whose gate is meant.
        gate: Option<RowId>,
    },
}

impl ListRef {
    pub fn in_machine(machine: &str, holder: PartId, shelf: Shelf) -> Self {
        Self::inner(&Asset::Machine(machine.to_owned()), holder, shelf)
    }

    pub fn inner(asset: &Asset, holder: PartId, shelf: Shelf) -> Self {
        Self::Inner { asset: asset.clone(), holder, shelf, gate: None }
    }

    /// The same list, once its asset has another name.
    #[must_use]
    pub fn renamed(mut self, name: String) -> Self {
        match &mut self {
            Self::Named(own) | Self::Inner { asset: Asset::Reaction(own), .. } => *own = name,
            Self::Inner { asset, .. } => {
                *asset = Runnable::of(asset).map_or(asset.clone(), |sort| sort.asset(name))
            }
        }
        self
    }

    /// The gate of one of this list's actions.
    #[must_use]
    pub fn gate_of(&self, action: RowId) -> Self {
        self.with_gate(Some(action))
    }

    /// The list of actions that this is a gate in, or else this list.
    #[must_use]
    pub fn without_gate(&self) -> Self {
        self.with_gate(None)
    }

    fn with_gate(&self, action: Option<RowId>) -> Self {
        let mut list = self.clone();
        if let Self::Inner { gate, .. } = &mut list {
            *gate = action;
        }
        list
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }

    pub fn asset(&self) -> Asset {
        match self {
            Self::Named(name) => Asset::List(name.clone()),
            Self::Inner { asset, .. } => asset.clone(),
        }
    }
}

impl From<&str> for ListRef {
    fn from(name: &str) -> Self {
        Self::Named(name.to_owned())
    }
}

impl From<&String> for ListRef {
    fn from(name: &String) -> Self {
        Self::Named(name.clone())
    }
}

impl From<&Self> for ListRef {
    fn from(list: &Self) -> Self {
        list.clone()
    }
}

impl Project {
    pub fn list(&self, list: impl Into<ListRef>) -> Option<&List> {
        self.list_with_place(&list.into()).map(|(_, list)| list)
    }

    /// Whether the actions of a list may take time, as a state's running ones and a trigger's events do.
    pub fn allows_time(&self, list: &ListRef) -> bool {
        let ListRef::Inner { asset, holder, shelf, gate: None } = list else { return false };
        let is_of_state =
            || self.inner_list(asset, *holder, *shelf).is_some_and(|it| it.0.transition.is_none());
        *shelf == Shelf::Events || (*shelf == Shelf::Actions && is_of_state())
    }

    pub fn list_with_place(&self, list: &ListRef) -> Option<(Place, &List)> {
        static NO_GATE: LazyLock<List> = LazyLock::new(List::default);
        let place = Place::from(list.asset());
        let ListRef::Inner { asset, holder, shelf, gate } = list else {
            return Some((place, self.lists.get(list.name()?)?));
        };
        let (inner, list) = self.inner_list(asset, *holder, *shelf)?;
        let place = place.inside(inner);
        let Some(action) = gate else { return Some((place, list)) };
        let gate = list.row(*action)?.when.as_deref().unwrap_or(&NO_GATE);
        Some((place.gate(RowPlace { id: *action, path: list.path_of(*action)? }), gate))
    }

    pub fn list_mut(&mut self, list: impl Into<ListRef>) -> Result<&mut List, EditError> {
        match list.into() {
            ListRef::Named(name) => {
                self.lists.get_mut(&name).map(Arc::make_mut).ok_or(EditError::Gone)
            }
            ListRef::Inner { asset, holder, shelf, gate } => {
                let list = self.inner_list_mut(&asset, holder, shelf)?;
                match gate {
                    Some(action) => Ok(list.row_mut(action)?.when.get_or_insert_default()),
                    None => Ok(list),
                }
            }
        }
    }
}
