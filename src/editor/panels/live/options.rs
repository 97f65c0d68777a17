//! What a Best Choice weighs while the watched object is in its state.

use egui::Ui;
use gatewright_catalog::Catalog;
use gatewright_compiler::brief_title;
use gatewright_model::{ListRef, Row, RowPlace};
use gatewright_sim::format_number;

use crate::editor::conditions::running_actions;
use crate::editor::icons;
use crate::editor::requests::{Request, request};
use crate::editor::session::Session;
use crate::editor::theme::colors;
use crate::editor::widgets::Item;

/// A line for each option of a list of actions, with its score.
pub(super) fn show(ui: &mut Ui, session: &Session, at: &ListRef) {
    let (project, scores) = (session.doc.project(), session.scores(at));
    let Some((place, list)) = project.list_with_place(at).filter(|_| !scores.is_empty()) else {
        return;
    };
    let running = running_actions(session.run(), &place, list);
    for (option, score) in list.all_rows().filter_map(|row| Some((row, scores.get(&row.id)?))) {
        let (title, score) = (title(option, &session.doc.catalog()), format_number(*score, 2));
        let (icon, color, word) = match running.contains(&option.id) {
            true => (icons::CHECK, colors(ui).passed, "Chosen"),
            false => (icons::SKIPPED, colors(ui).faint, "Not chosen"),
        };
        let item = Item {
            name: Some(&format!("{word}: {title}, scoring {score}")),
            trailing: &score,
            depth: 1,
            icon_color: Some(color),
            ..Item::new(icon, &title)
        };
        if let Some(path) = list.path_of(option.id).filter(|_| item.show(ui).clicked()) {
            request(ui, Request::GoTo(place.at_row(RowPlace { id: option.id, path })));
        }
    }
}

/// Its description, or else what it does first, since all options have the same name.
fn title(option: &Row, catalog: &Catalog) -> String {
    let first = option.rows.first().filter(|_| option.description.trim().is_empty());
    brief_title(first.unwrap_or(option), catalog)
}
