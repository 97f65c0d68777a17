//! Giving a row its kind, variant and fields.

use gatewright_catalog::{
    CHECK_FIELD, Catalog, Check, Field, LIST_FIELD, Literal, RowKind, Source, Type,
};

use crate::row::random_key;
use crate::{EditError, LIST_KIND, ListRef, Named, Operand, Project, Row, RowId};

impl Project {
    /// [`Row::set_field`], which also resets the fields whose type changes with this one.
    pub fn set_field(
        &mut self,
        list: &ListRef,
        id: RowId,
        name: &str,
        operand: Operand,
        catalog: &Catalog,
    ) -> Result<(), EditError> {
        let old = self.list(list).and_then(|list| list.row(id)).ok_or(EditError::Gone)?;
        let mut new = old.clone();
        new.set_field(name, operand, catalog);
        if let Some((_, check)) = new.check(catalog) {
            let [was, is] =
                [old, &new].map(|row| row.typed(check, catalog, |it| self.variable_type(it)));
            let retyped =
                is.fields.iter().filter(|(field, it)| *field != name && was.fields[*field] != **it);
            retyped.for_each(|(field, _)| drop(new.with.shift_remove(field)));
            new.fill_in(&is);
        }
        self.row_mut(list, id).map(|row| *row = new)
    }
}

/// Whether its type, and so its default, waits for a variable or property to be picked.
fn is_untyped(field: &Field) -> bool {
    field.value_type == Type::Any && field.source == Source::Any
}

impl Row {
    /// Makes the row one of this kind and variant, with default fields.
    pub fn set_kind(&mut self, condition: &RowKind, check: &Check) {
        self.clear();
        self.kind.clone_from(&condition.id);
        self.description.clone_from(&condition.description);
        self.set_check(None, check);
    }

    /// Makes it an empty row again. Its connector and Active switch stay.
    pub fn clear(&mut self) {
        *self =
            Self { id: self.id, join: self.join, active: self.active, ..Self::empty(self.sort) };
    }

    /// Switches the variant. A field keeps its value if the new variant has it too, and it fits.
    pub fn set_check(&mut self, old: Option<&Check>, new: &Check) {
        let carries_over = |name: &str, field: &Field, operand: &Operand| {
            let old_field = old.and_then(|old| old.fields.get(name));
            let number = operand.constant().and_then(Literal::as_number);
            old_field.is_none_or(|old| old.value_type == field.value_type)
                && number.is_none_or(|number| field.range().contains(&number))
        };
        let mut with: Named<Operand> =
            new.name.iter().map(|name| (CHECK_FIELD, name.as_str().into())).collect();
        for (name, field) in new.fields.iter().filter(|(_, field)| !is_untyped(field)) {
            let kept = self.with.get(name).filter(|operand| carries_over(name, field, operand));
            with.insert(name.clone(), kept.cloned().unwrap_or_else(|| Operand::default_for(field)));
        }
        self.with = with;
        self.drop_idle_fields(new);
        if new.draws && self.key == 0 {
            self.key = random_key();
        }
    }

    /// Makes a condition wait until it has been true for so many seconds, or not.
    pub fn set_held_for(&mut self, seconds: Option<Operand>) {
        if seconds.is_some() && self.key == 0 {
            self.key = random_key();
        }
        self.held_for = seconds;
    }

    /// Sets a field, and adds or drops those that depend on it.
    pub fn set_field(&mut self, name: &str, operand: Operand, catalog: &Catalog) {
        if self.kind == LIST_KIND && name == LIST_FIELD && self.with.get(name) != Some(&operand) {
            // The other entries were arguments for the list that it used before.
            self.with.clear();
        }
        // With a key, its draws stay the same when the row is moved.
        if self.key == 0 && matches!(&operand, Operand::Formula(text) if text.contains("random")) {
            self.key = random_key();
        }
        self.with.insert(name.to_owned(), operand);
        if let Some((_, check)) = self.check(catalog) {
            self.drop_idle_fields(check);
            self.fill_in(check);
        }
    }

    fn drop_idle_fields(&mut self, check: &Check) {
        for (name, field) in &check.fields {
            if !self.applies(field, check) {
                self.with.shift_remove(name);
            }
        }
    }

    /// Writes down every default that the row, and those in it, rely on.
    pub(crate) fn complete(&mut self, catalog: &Catalog) {
        if let Some((_, check)) = self.check(catalog) {
            self.fill_in(check);
        }
        self.inner_rows().for_each(|row| row.complete(catalog));
    }

    fn fill_in(&mut self, check: &Check) {
        if let Some(variant) =
            check.name.as_deref().filter(|_| !self.with.contains_key(CHECK_FIELD))
        {
            self.with.shift_insert(0, CHECK_FIELD.to_owned(), variant.into());
        }
        for (name, field) in self.fields(check).into_iter().filter(|(_, field)| !is_untyped(field))
        {
            self.with.entry(name.to_owned()).or_insert_with(|| Operand::default_for(field));
        }
    }
}
