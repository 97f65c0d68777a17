//! A list that belongs to a part of an asset, such as a state or an action, under a heading of its own.

use egui::{Sense, Ui};
use gatewright_catalog::RowSort;
use gatewright_model::edit::Slot;
use gatewright_model::{Join, List, ListRef, Place, RowId};

use super::{ListView, selecting};
use crate::editor::session::{RunView, Session};
use crate::editor::theme::{self, GAP, ROW_HEIGHT, colors};
use crate::editor::widgets::{IconButton, Status, Strip, checkbox_at, paint_text, stable};
use crate::editor::{actions, icons};

pub struct ListSection<'a> {
    pub list: ListRef,
    pub title: &'a str,
    pub help: &'a str,
    /// What having no rows means.
    pub while_empty: &'a str,
    pub forced_join: Option<Join>,
}

impl<'a> ListSection<'a> {
    pub fn new(list: ListRef, title: &'a str, help: &'a str) -> Self {
        Self { list, title, help, while_empty: "", forced_join: None }
    }

    pub fn show(&self, ui: &mut Ui, session: &mut Session) {
        self.show_as(ui, session, self.title);
    }

    /// `name` is what a screen reader calls the list.
    pub fn show_as(&self, ui: &mut Ui, session: &mut Session, name: &str) {
        let (project, catalog, compiled) =
            (session.doc.project(), session.doc.catalog(), session.doc.compiled());
        let Some((place, list)) = project.list_with_place(&self.list) else { return };
        let has_conditions = list.sort == RowSort::Condition && !list.rows.is_empty();
        let has_results = has_conditions
            && session.run().edited_since(&self.list).is_none()
            && session.run().settled(&self.list).is_none();
        let look = has_results.then(|| session.trials.trace(session.run(), &self.list)).flatten();
        let running = running_actions(session.run(), &place, list);
        let view = ListView {
            suffix: format!(" of {name}"),
            live: look.as_ref().map(|look| (&look.trace, &look.preview)),
            running: &running,
            scores: session.scores(&self.list),
            forced_join: self.forced_join,
            ..ListView::new(&self.list, list, &catalog, &compiled)
        };
        stable(ui, name, |ui| {
            self.heading(ui, session, &view, name);
            if list.rows.is_empty() {
                view.warnings(ui, &mut session.doc, &session.analysis);
            } else {
                view.body(ui, session);
            }
        });
    }

    fn heading(&self, ui: &mut Ui, session: &mut Session, view: &ListView, name: &str) {
        let (colors, mut strip, list) = (colors(ui), Strip::allocate(ui), view.list);
        let line = ui.interact(strip.0, ui.scope_id().with("heading"), Sense::CLICK);
        line.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Heading, true, format!("The list {name}"))
        });
        if line.on_hover_text(self.help).clicked() {
            session.view.select_rows_of(&self.list, Vec::new());
        }
        let top = list.rows.first().map_or(Slot::End(None), |first| Slot::Before(first.id));
        selecting::drop_zone(ui, &mut session.doc, &mut session.view, view, strip.0, |_| top);
        let (label, add) = (format!("Add {}", list.sort.noun()), strip.right(ROW_HEIGHT));
        let accessible = format!("{label} to {name}");
        if IconButton::new(icons::ADD, &accessible).tooltip(&label).at(ui, add).clicked() {
            actions::add_row(&mut session.doc, &mut session.view, &self.list, Slot::End(None));
        }
        if let Some((trace, preview)) = view.live {
            Status::from(trace.result).at(ui, strip.right(56.0), name);
            if let Some(warning) = session.run().result_warning(&self.list, preview, [trace]) {
                let subject = format!("The result of {name}");
                Status::Warning.at(ui, strip.right(24.0), &subject).on_hover_text(warning);
            }
        }
        if list.sort == RowSort::Condition && (!list.rows.is_empty() || !list.active) {
            let id = ui.scope_id().with("active");
            let active =
                checkbox_at(ui, strip.left(22.0), id, &format!("{name} active"), list.active);
            if active.on_hover_text("A list that is off counts as one without rows").clicked() {
                session.doc.set(
                    "Switch list",
                    |it| it.list_mut(&self.list),
                    |it| it.active = !it.active,
                );
            }
        }
        let ink = if list.active { colors.text } else { colors.faint };
        let (width, _) = paint_text(ui, strip.0, self.title, theme::strong(12.0), ink);
        strip.left(width + GAP);
        if list.rows.is_empty() {
            paint_text(ui, strip.0, self.while_empty, theme::small(), colors.faint);
        }
    }
}

/// The list's actions that are under way for the watched object.
pub fn running_actions(run: RunView, place: &Place, list: &List) -> Vec<RowId> {
    let running = || {
        let (site, sites) =
            (place.inner.as_ref()?.site()?, run.watch(&place.asset)?.running_actions());
        let own = sites.into_iter().filter(|it| (&it.state, it.part) == (&site.state, site.part));
        let row = |path: Vec<usize>| {
            let (first, rest) = path.split_first()?;
            rest.iter()
                .try_fold(list.rows.get(*first)?, |row, index| row.rows.get(*index))
                .map(|row| row.id)
        };
        Some(own.filter_map(|it| row(it.action)).collect())
    };
    if list.sort == RowSort::Action { running().unwrap_or_default() } else { Vec::new() }
}
