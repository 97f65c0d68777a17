//! Moving kinds and components into pack files, which have to work in other projects too.

use std::sync::Arc;

use gatewright_catalog::{Catalog, PackProblem, builtin_packs};

use super::EditError;
use crate::{OWN_PACK, Project, Referent, Subject};

impl Project {
    /// Moves a kind, component, function or owner to the pack with this entry, with the names that it uses.
    pub fn move_to_pack(
        &mut self,
        subject: &Subject,
        to: &str,
        catalog: &Catalog,
    ) -> Result<(), EditError> {
        if matches!(subject.referent, Referent::Kind | Referent::Owner) {
            let (_, name) = subject.name.split_once('/').ok_or(EditError::Gone)?;
            let (_, pack, _) = self.own_packs().find(|it| it.0 == to).ok_or(EditError::Gone)?;
            self.rename(subject, &format!("{pack}/{name}"), catalog)?;
        } else if subject.referent == Referent::Function {
            self.move_function(&subject.name, to)?;
        } else {
            let from = self.home_of_component(&subject.name).ok_or(EditError::Gone)?;
            let moved = self.pack_mut(&from)?.components.shift_remove_entry(&subject.name);
            self.pack_mut(to)?.components.extend(moved);
        }
        if to == OWN_PACK { Ok(()) } else { self.bring_names_and_needs(to) }
    }

    /// Moves the project's functions, components and sets of names that a pack file uses into it.
    pub fn make_self_contained(&mut self, entry: &str) -> Result<(), EditError> {
        // One that moves may itself call or read another.
        while let Some(name) =
            self.own.functions.keys().rfind(|it| self.pack_uses(entry, Referent::Function, it))
        {
            self.move_function(&name.clone(), entry)?;
        }
        while let Some(index) =
            self.own.components.keys().position(|it| self.pack_uses(entry, Referent::Component, it))
        {
            let moved = self.pack_mut(OWN_PACK)?.components.shift_remove_index(index);
            self.pack_mut(entry)?.components.extend(moved);
        }
        self.bring_names_and_needs(entry)
    }

    /// A function sees only those before it, so it goes in front of the first that calls it.
    fn move_function(&mut self, name: &str, to: &str) -> Result<(), EditError> {
        let from = self.home_of_function(name).ok_or(EditError::Gone)?;
        let usages = self.usages_in_packs(&Subject::new(Referent::Function, name));
        let mut there = usages.iter().filter(|place| place.asset.name() == to);
        let caller = there.find_map(|place| place.key_after("functions"));
        let moved = self.pack_mut(&from)?.functions.shift_remove(name).ok_or(EditError::Gone)?;
        let functions = &mut self.pack_mut(to)?.functions;
        let index = caller.and_then(|it| functions.get_index_of(it)).unwrap_or(functions.len());
        functions.insert_before(index, name.to_owned(), moved);
        Ok(())
    }

    fn pack_uses(&self, entry: &str, referent: Referent, name: &str) -> bool {
        let usages = self.usages_in_packs(&Subject::new(referent, name));
        entry != OWN_PACK && usages.iter().any(|place| place.asset.name() == entry)
    }

    /// Gives a pack file the project's sets of names that it uses, and the built-in packs that it needs.
    fn bring_names_and_needs(&mut self, entry: &str) -> Result<(), EditError> {
        for set in self.own.names.keys().cloned().collect::<Vec<_>>() {
            if self.pack_uses(entry, Referent::NameSet, &set) {
                self.hand_set_over(&set, entry)?;
            }
        }
        let needs = self.undeclared_needs(entry);
        self.pack_mut(entry).map(|pack| pack.needs.extend(needs))
    }

    fn hand_set_over(&mut self, set: &str, entry: &str) -> Result<(), EditError> {
        let mut moved = self.pack_mut(OWN_PACK)?.names.shift_remove(set).ok_or(EditError::Gone)?;
        // The names that the project adds to a built-in set, such as its tags, are its own affair.
        if !moved.closed && !Catalog::builtin().name_sets().contains_key(set) {
            moved.values.extend(self.names.get(set).into_iter().flat_map(|it| it.keys().cloned()));
        }
        let declared = self.pack_mut(entry)?.names.entry(set.to_owned()).or_default();
        declared.closed |= moved.closed;
        declared.free |= moved.free;
        declared.numbers.extend(moved.numbers);
        for name in moved.values {
            if !declared.values.contains(&name) {
                declared.values.push(name);
            }
        }
        Ok(())
    }

    /// The built-in packs without which a pack file has more faults.
    fn undeclared_needs(&self, entry: &str) -> Vec<String> {
        let Some(Ok(pack)) = self.pack_files.get(entry) else { return Vec::new() };
        let faults_with = |builtins: &[&str]| {
            let catalog = Catalog::new(builtins.iter().copied(), [&**pack]);
            catalog.problems().len()
        };
        let mut needs: Vec<_> = builtin_packs().iter().map(|it| it.name.as_str()).collect();
        let fewest = faults_with(&needs);
        for name in needs.clone().into_iter().rev() {
            let others: Vec<_> = needs.iter().copied().filter(|it| *it != name).collect();
            if faults_with(&others) <= fewest {
                needs = others;
            }
        }
        needs.into_iter().map(str::to_owned).collect()
    }

    /// The faults that the pack files have only in other projects, as they rely on this one.
    pub fn faults_elsewhere(&self, catalog: &Catalog) -> Vec<PackProblem> {
        if self.pack_files.is_empty() {
            return Vec::new();
        }
        let alone = Catalog::new([], self.pack_files.values().flatten().map(Arc::as_ref));
        alone.problems().iter().filter(|it| !catalog.problems().contains(it)).cloned().collect()
    }
}
