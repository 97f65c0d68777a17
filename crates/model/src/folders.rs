//! The folders of the Project panel. They sort assets for the designer, and mean nothing to the game.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::machine::{child_path, is_within, split_path};
use crate::{EditError, Named, Project, Referent, Sort, Subject};

/// A folder goes by its path, such as `Enemies/Bosses`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Folder {
    pub holds: Vec<(FolderSort, String)>,
}

/// The sorts of asset that a folder can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FolderSort {
    List,
    Machine,
    Sequence,
    Watcher,
    Checklist,
    Zone,
    Damageable,
    Reaction,
    Variable,
    Signal,
    Template,
    Scene,
    Scenario,
}

impl FolderSort {
    pub fn of(referent: &Referent) -> Option<Self> {
        Some(match referent {
            Referent::List => Self::List,
            Referent::Runnable(Sort::Machine) => Self::Machine,
            Referent::Runnable(Sort::Sequence) => Self::Sequence,
            Referent::Runnable(Sort::Watcher) => Self::Watcher,
            Referent::Runnable(Sort::Checklist) => Self::Checklist,
            Referent::Runnable(Sort::Zone) => Self::Zone,
            Referent::Runnable(Sort::Damageable) => Self::Damageable,
            Referent::Reaction => Self::Reaction,
            Referent::Variable => Self::Variable,
            Referent::Signal => Self::Signal,
            Referent::Template => Self::Template,
            Referent::Scene => Self::Scene,
            Referent::Scenario => Self::Scenario,
            _ => return None,
        })
    }
}

fn item_for(subject: &Subject) -> Option<(FolderSort, String)> {
    Some((FolderSort::of(&subject.referent)?, subject.name.clone()))
}

impl Project {
    /// The paths of all folders, each followed by those inside it. A file need not list a folder
    /// that holds only folders.
    pub fn folder_paths(&self) -> Vec<&str> {
        let outwards = self.folders.keys().flat_map(|path| {
            std::iter::successors(Some(path.as_str()), |it| Some(it.rsplit_once('/')?.0))
        });
        let mut paths = Vec::from_iter(outwards.collect::<BTreeSet<_>>());
        paths.sort_by_cached_key(|path| {
            Vec::from_iter(path.split('/').map(|name| (name.to_lowercase(), name)))
        });
        paths
    }

    /// The path of the folder that holds an asset. Should a merge put it in two, the first counts.
    pub fn folder_of(&self, subject: &Subject) -> Option<&str> {
        let item = item_for(subject)?;
        self.folders.iter().find(|(_, it)| it.holds.contains(&item)).map(|(path, _)| path.as_str())
    }

    /// Adds a folder inside another, or at the top for an empty path. Returns its path.
    pub fn add_folder(&mut self, parent: &str) -> String {
        let taken = Named::from_iter(self.folder_paths().into_iter().map(|path| (path, ())));
        let path = taken.free_name(&child_path(parent, "New folder"));
        self.folders.insert(path.clone(), Folder::default());
        path
    }

    /// Puts an asset in a folder, which is made if need be, or in none for an empty path.
    pub fn move_to_folder(&mut self, subject: &Subject, path: &str) {
        let Some(item) = item_for(subject).filter(|_| self.folder_of(subject) != Some(path)) else {
            return;
        };
        self.folders.values_mut().for_each(|folder| folder.holds.retain(|it| *it != item));
        if !path.is_empty() {
            self.folders.entry(path.to_owned()).or_default().holds.push(item);
        }
    }

    /// Renames a folder or moves it into another, with all that it holds.
    pub fn move_folder(&mut self, old: &str, new: &str) -> Result<(), EditError> {
        if new == old {
            return Ok(());
        } else if is_within(new, old) {
            return Err(EditError::Refused("a folder cannot go inside itself".to_owned()));
        } else if new.split('/').any(|name| name.trim().is_empty()) {
            return Err(EditError::EmptyName);
        } else if self.folder_paths().contains(&new) {
            return Err(EditError::NameTaken(split_path(new).1.to_owned()));
        }
        self.move_contents(old, new);
        Ok(())
    }

    /// Deletes a folder, but no asset: what it holds moves to the folder around it.
    pub fn delete_folder(&mut self, path: &str) {
        self.move_contents(path, split_path(path).0);
    }

    fn move_contents(&mut self, from: &str, to: &str) {
        for (path, folder) in std::mem::take(&mut *self.folders) {
            let path = match path.strip_prefix(from).filter(|_| is_within(&path, from)) {
                Some(rest) => format!("{to}{rest}").trim_start_matches('/').to_owned(),
                None => path,
            };
            if !path.is_empty() {
                self.folders.entry(path).or_default().holds.extend(folder.holds);
            }
        }
    }

    /// Keeps an asset in its folder as it is renamed.
    pub(crate) fn rename_in_folders(&mut self, subject: &Subject, new: &str) {
        let Some(item) = item_for(subject) else { return };
        let items = self.folders.values_mut().flat_map(|folder| &mut folder.holds);
        items.filter(|it| **it == item).for_each(|(_, name)| new.clone_into(name));
    }
}
