//! Which fields and logic each check of a kind has, and which it may have.

use gatewright_runtime::limits;
use indexmap::{IndexMap, IndexSet};

use super::Fault;
use crate::language::{self, Syntax};
use crate::pack::{Gizmo, Kind, Variant};
use crate::{CHECK_FIELD, Check, Field, LIST_FIELD, RowSort, Type};

/// A variant's own fields, those of the kind that it uses or shows, and those that they depend on.
pub(super) fn fields_of(
    kind: &Kind,
    variant: &Variant,
    logic: &Syntax,
    gizmos: &[Gizmo<String>],
) -> IndexMap<String, Field> {
    let mut fields = kind.fields.clone();
    fields.extend(variant.fields.clone());
    let is_used = |name: &&String| {
        logic.mentions(name)
            || variant.fields.contains_key(*name)
            || shows_field(kind, variant, gizmos, name)
    };
    let mut kept: IndexSet<_> = fields.keys().filter(is_used).cloned().collect();
    let mut next = 0;
    while let Some(name) = kept.get_index(next) {
        kept.extend(fields.get(name).and_then(|it| it.when.clone()).map(|(other, _)| other));
        next += 1;
    }
    fields.retain(|name, _| kept.contains(name));
    fields
}

/// Whether a variant's title, brief name or gizmos show a field.
fn shows_field(kind: &Kind, variant: &Variant, gizmos: &[Gizmo<String>], field: &str) -> bool {
    let names = [(&variant.title, &kind.title), (&variant.brief, &kind.brief)];
    let mut names =
        names.into_iter().map(|(own, shared)| if own.is_empty() { shared } else { own });
    let mut drawn = gizmos.iter().flat_map(Gizmo::parts).filter_map(|it| language::parse(&it).ok());
    names.any(|it| it.contains(&format!("{{{field}}}"))) || drawn.any(|it| it.mentions(field))
}

pub(super) fn check_reserved(name: &str, field: &Field) -> Result<(), Fault> {
    let message = if [CHECK_FIELD, "target", "self"].contains(&name) {
        "this name is reserved"
    } else if (name == LIST_FIELD) != (field.value_type == Type::ConditionList) {
        "a field is called \"list\" if, and only if, its type is ConditionList"
    } else {
        return Ok(());
    };
    Err(Fault::new(format!("field \"{name}\""), message))
}

/// The name and the source of the part that a kind of this sort has to have.
pub(super) fn logic_of(variant: &Variant, sort: RowSort) -> Result<(&'static str, &str), Fault> {
    match sort {
        RowSort::Condition if !variant.body.is_empty() => {
            Err(Fault::new("body", "only an action has a body"))
        }
        RowSort::Action if !variant.test.is_empty() => {
            Err(Fault::new("test", "only a condition has a test"))
        }
        RowSort::Condition => Ok(("test", &variant.test)),
        RowSort::Action if variant.body.trim().is_empty() => Ok(("body", "[]")),
        RowSort::Action => Ok(("body", &variant.body)),
    }
}

/// Checks the fields whose types only an action can have.
pub(super) fn check_action_fields(check: &Check, sort: RowSort) -> Result<(), Fault> {
    check.fields.iter().try_for_each(|(name, field)| {
        let message = match &field.value_type {
            Type::Any
            | Type::Variable(_)
            | Type::Template
            | Type::Watcher
            | Type::Checklist
            | Type::Profile
            | Type::Reaction
                if sort == RowSort::Condition =>
            {
                "only an action can have a field of this type"
            }
            part if part.whole().is_some() && check.field_of_whole(part).is_none() => {
                "its type needs a field that picks the machine or sequence"
            }
            Type::Any if check.deciding_field().is_none() => {
                "its type needs a field that picks a variable or property of any type"
            }
            _ => return Ok(()),
        };
        Err(Fault::new(format!("field \"{name}\""), message))
    })
}

/// Checks the fields of a kind that the game answers or carries out.
pub(super) fn check_handed_fields(kind: &Kind) -> Result<(), Fault> {
    let is_single = |it: &Type| *it == Type::Template || (it.is_value() && it.item() == it);
    if let Some((name, field)) = kind.fields.iter().find(|(_, it)| !is_single(&it.value_type)) {
        let message = format!("the game cannot be handed {}", field.value_type.with_article());
        return Err(Fault::new(format!("field \"{name}\""), message));
    }
    if kind.fields.len() > limits::KEYS {
        return Err(Fault::new(
            "fields",
            format!("the game can be handed at most {}", limits::KEYS),
        ));
    }
    Ok(())
}
