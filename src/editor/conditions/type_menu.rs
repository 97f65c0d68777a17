//! The menu that gives an empty row its kind.

use egui::Response;
use gatewright_catalog::{Catalog, Check, LIST_FIELD, RowKind, RowSort, Type};
use gatewright_model::{LIST_KIND, ListRef, Operand, Project, Row};

use crate::editor::icons;
use crate::editor::session::{Doc, View};
use crate::editor::widgets::picker::{self, Choice};

/// The folder for the kinds of built-in packs that the project does not use.
const OTHER_PACKS: &str = "From other packs";
/// The folder for the actions that take time, in a list that has none to give.
const NOT_HERE: &str = "Not for this list";
const NOT_HERE_HELP: &str =
    "It takes time, so it belongs among a state's running actions or a trigger's events.";
/// The field of the core pack's comparisons that holds what is compared.
const COMPARED_FIELD: &str = "a";

struct Picked<'a> {
    condition: &'a RowKind,
    check: &'a Check,
    /// A field that the choice fills in.
    field: Option<(&'static str, Operand)>,
}

/// Returns `None` until the row has got a kind.
pub(super) fn show(
    button: &Response,
    doc: &mut Doc,
    view: &mut View,
    list: &ListRef,
    row: &Row,
) -> Option<()> {
    let (project, catalog) = (doc.project(), doc.catalog());
    let menu = || {
        let own = (row.sort == RowSort::Condition).then(|| own_choices(&project, &catalog, list));
        let allows_time = project.allows_time(list);
        let all = choices(&catalog, row.sort).chain(own.into_iter().flatten());
        all.map(|choice| if allows_time { choice } else { aside_if_lasting(choice) }).collect()
    };
    let Picked { condition, check, field } = picker::popup(button, menu)?;
    let is_in_use = catalog.kind(row.sort, &condition.id).is_some();
    let row = doc.edit(&format!("Pick {}", row.sort.noun()), |project, catalog| {
        if !is_in_use {
            project.use_builtin_pack(&condition.pack);
        }
        let row = project.row_mut(list, row.id)?;
        row.set_kind(condition, check);
        if let Some((name, operand)) = field {
            row.set_field(name, operand, catalog);
        }
        Ok(row.clone())
    })?;
    view.rows.set_unfolded(&row, true);
    view.list = Some(list.clone());
    view.show_rows(&doc.project(), vec![row.id]);
    Some(())
}

/// A designer who searches for such an action still finds it, and learns where it belongs.
fn aside_if_lasting(choice: Choice<Picked>) -> Choice<Picked> {
    if !choice.value.condition.always_lasts(choice.value.check) {
        return choice;
    }
    let (folder, help) = (NOT_HERE.to_owned(), NOT_HERE_HELP.to_owned());
    Choice { folder, help, detail: String::new(), ..choice }
}

/// The project's lists and variables, each as the row that tests it.
fn own_choices<'a>(
    project: &Project,
    catalog: &'a Catalog,
    at: &ListRef,
) -> Vec<Choice<Picked<'a>>> {
    let choice = |kind, name: &str, field, folder: &str, icon| {
        let condition = catalog.kind(RowSort::Condition, kind)?;
        let picked = Picked { condition, check: condition.check(None)?, field: Some(field) };
        let (folder, help) = (folder.to_owned(), condition.help.clone());
        Some(Choice { folder, icon, help, ..Choice::new(picked, name) })
    };
    let lists = project.lists.keys().filter(|name| at.name() != Some(name)).filter_map(|name| {
        choice(LIST_KIND, name, (LIST_FIELD, name.as_str().into()), "Project's lists", icons::LIST)
    });
    let variables = project.all_variables().filter_map(|(name, variable)| {
        let kind = match variable.value_type {
            Type::Bool => "bool",
            Type::Int => "int",
            Type::Float => "float",
            _ => return None,
        };
        let field = (COMPARED_FIELD, Operand::Variable(name.clone()));
        choice(kind, name, field, "Project's variables", icons::VARIABLE)
    });
    lists.chain(variables).collect()
}

/// Each kind by its category, and each of its variants for those who search.
fn choices(catalog: &Catalog, sort: RowSort) -> impl Iterator<Item = Choice<Picked<'_>>> {
    let unused = Catalog::builtin()
        .kinds(sort)
        .filter(|condition| !catalog.packs().contains(&condition.pack));
    let in_use = catalog.kinds(sort).map(|it| (it, true));
    in_use.chain(unused.map(|it| (it, false))).flat_map(|(condition, is_in_use)| {
        let (folder, label, note) = if is_in_use {
            (condition.category(), condition.label().to_owned(), String::new())
        } else {
            (
                OTHER_PACKS,
                condition.label().to_owned(),
                format!(" Adds the pack \"{}\" to the project.", condition.pack),
            )
        };
        let choice = move |check, label: String, help: &str| Choice {
            folder: folder.to_owned(),
            detail: if is_in_use { "" } else { condition.category() }.replace('/', " / "),
            help: format!("{help}{note}"),
            keywords: condition.id.clone(),
            ..Choice::new(Picked { condition, check, field: None }, label)
        };
        let kind = condition.check(None).map(|first| choice(first, label.clone(), &condition.help));
        let variants = condition.checks().iter().filter_map(move |check| {
            let label = format!("{label}: {}", check.name.as_ref()?);
            let help = if check.help.is_empty() { &condition.help } else { &check.help };
            Some(Choice { search_only: true, ..choice(check, label, help) })
        });
        kind.into_iter().chain(variants)
    })
}
