//! Copying assets, and the entries of checklists.

use super::EditError;
use crate::contents::make_distinct;
use crate::ids::Identified;
use crate::watcher::Checklist;
use crate::{Asset, Identity, Named, Project, Referent, Row, Sort, Subject};

impl Project {
    /// Copies an asset within its folder, and returns the copy's name.
    pub fn duplicate_asset(&mut self, asset: &Asset) -> Result<String, EditError> {
        let (original, name) = (asset.subject().ok_or(EditError::Gone)?, self.add_copy(asset)?);
        let folder = self.folder_of(&original).unwrap_or_default().to_owned();
        self.move_to_folder(&Subject::new(original.referent, &name), &folder);
        Ok(name)
    }

    fn add_copy(&mut self, asset: &Asset) -> Result<String, EditError> {
        match asset {
            Asset::List(name) => self.duplicate_list(name),
            Asset::Template(name) => append_copy(&mut self.templates, name),
            Asset::Scene(name) => append_copy(&mut self.scenes, name),
            Asset::Scenario(name) => append_copy(&mut self.scenarios, name),
            Asset::Variable(name) => {
                let copy = self.variable(name).ok_or(EditError::Gone)?.clone();
                Ok(self.add_variable(name, copy, self.is_object_variable(name)))
            }
            Asset::Packs | Asset::Export | Asset::Pack(_) | Asset::Names(_) => Err(EditError::Gone),
            Asset::Runnable(..) | Asset::Reaction(_) => {
                let collection = self.collection_of(asset)?;
                let name = collection.duplicate(asset.name())?;
                make_distinct(collection.asset_mut(&name)?);
                if let Some(sort @ (Sort::Machine | Sort::Sequence)) = asset.sort() {
                    self.point_at_copy(sort, asset.name(), &name);
                }
                Ok(name)
            }
        }
    }

    /// Where the original asks for its own states or stages, the copy has to ask for its own.
    fn point_at_copy(&mut self, sort: Sort, original: &str, copy: &str) {
        let (before, catalog, asset) = (self.clone(), self.catalog(), Asset::runnable(sort, copy));
        self.change_logic_assets(
            |it| *it == asset,
            |_, contents| {
                before.visit_contents(&asset, contents, &catalog, &mut |_, referent, name| {
                    if referent == Referent::Runnable(sort) && name == original {
                        copy.clone_into(name);
                    }
                });
            },
        );
    }

    /// Copies a list, right after the original, and returns the copy's name.
    pub fn duplicate_list(&mut self, name: &str) -> Result<String, EditError> {
        let name = self.lists.duplicate(name)?;
        let copy = self.lists.unshared(&name)?;
        copy.identity = Identity::default();
        copy.rows.iter_mut().for_each(Row::make_distinct);
        Ok(name)
    }
}

fn append_copy<T: Identified + Clone>(
    items: &mut Named<T>,
    name: &str,
) -> Result<String, EditError> {
    let mut copy = items.get(name).ok_or(EditError::Gone)?.clone();
    *copy.identity_mut() = Identity::default();
    Ok(items.add(name, copy))
}

impl Checklist {
    pub fn duplicate_entry(&mut self, name: &str) -> Result<String, EditError> {
        self.entries.duplicate(name).inspect(|copy| make_distinct(&mut self.entries[copy]))
    }
}
