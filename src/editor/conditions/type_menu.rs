//! The menu that gives an empty row its kind.

use egui::Response;
use gatewright_catalog::{Catalog, Check, RowKind, Sort};
use gatewright_model::{ListRef, Row};

use crate::editor::session::Session;
use crate::editor::widgets::picker::{self, Choice};

/// The folder for the kinds of built-in packs that the project does not use.
const OTHER_PACKS: &str = "From other packs";

pub(super) fn show(button: &Response, session: &mut Session, list: &ListRef, row: &Row) {
    let catalog = session.catalog();
    let Some((condition, check)) = picker::popup(button, || choices(&catalog, row.sort).collect())
    else {
        return;
    };
    let is_in_use = catalog.kind(row.sort, &condition.id).is_some();
    let typed = session.edit(&format!("Pick {}", row.sort.noun()), |project, _| {
        if !is_in_use {
            project.use_builtin_pack(&condition.pack);
        }
        let row = project.row_mut(list, row.id)?;
        row.set_kind(condition, check);
        Ok(row.clone())
    });
    if let Some(row) = typed {
        session.view.set_unfolded(&row, true);
        session.view.list = Some(list.clone());
        session.show_rows(vec![row.id]);
    }
}

/// Each kind by its category, and each of its variants for those who search.
fn choices(catalog: &Catalog, sort: Sort) -> impl Iterator<Item = Choice<(&RowKind, &Check)>> {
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
            ..Choice::new((condition, check), label)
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
