//! The scrolling list of a scenario's steps, and the edits that move them about.

use std::sync::Arc;

use egui::{Id, Ui};
use gatewright_model::Revision;
use gatewright_model::scenario::Scenario;

use super::edits::{self, change};
use super::findings::{Findings, Note};
use super::layout::{cell, lines_in_view};
use super::line::{StepChange, StepLine, detail_lines};
use super::stage::Stage;
use super::steps;
use crate::editor::session::{Doc, Session, View};

/// How the steps are being looked at. They are counted by position, which is in tick order.
#[derive(Clone, Default)]
pub struct Sheet {
    /// What egui knows each step by, so that the keyboard and open menus stay with one that moves.
    keys: Vec<usize>,
    retiming: Option<Retiming>,
}

/// A tick that is being dragged or stepped. The document is kept in order all along, which makes it
/// one undo step, but the line stays where it was until the field is left.
#[derive(Clone)]
struct Retiming {
    field: Option<Id>,
    /// The scenario from before, so that a tick that is only passed through leaves no trace.
    original: Arc<Scenario>,
    revision: Revision,
    from: usize,
    to: usize,
}

/// The steps, with the index of the one at each position.
struct List<'a> {
    stage: &'a Stage<'a>,
    order: &'a [usize],
}

enum SheetLine {
    Step {
        position: usize,
        has_failed: bool,
    },
    /// One of the further lines of a step, counting from 0.
    Details {
        position: usize,
        index: usize,
    },
    Note(Note),
}

/// The control that is being dragged or typed in.
fn busy_field(ui: &Ui) -> Option<Id> {
    let focused = ui.memory(egui::Memory::focused);
    ui.ctx().dragged_id().or(focused.filter(|_| ui.ctx().text_edit_focused()))
}

fn shift<T>(items: &mut Vec<T>, from: usize, to: usize) {
    if from.max(to) < items.len() {
        let item = items.remove(from);
        items.insert(to, item);
    }
}

fn line_to_scroll_to(view: &mut View, lines: &[SheetLine]) -> Option<usize> {
    let is_sought = std::mem::take(&mut view.scroll_to.last_selected_step);
    let last = view.selection.steps().last().filter(|_| is_sought)?;
    lines.iter().position(|it| matches!(it, SheetLine::Step { position, .. } if position == last))
}

impl Sheet {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, stage: &Stage) {
        let list = List { stage, order: &edits::tick_order(&stage.scenario) };
        self.catch_up(ui, &session.doc, &mut session.view, &list);
        let lines = self.lines(&list, Findings::of(ui, stage));
        let (wanted, mut changes) = (line_to_scroll_to(&mut session.view, &lines), Vec::new());
        lines_in_view(ui, stage.name, lines.len(), wanted, |ui, index, rect| match lines[index] {
            SheetLine::Note(ref note) => note.show(ui, rect),
            SheetLine::Step { position, has_failed } => {
                let line = self.step_line(&list, &session.view, position, has_failed);
                let key = self.keys.get(self.place_of(position));
                let edit = line.show(&mut cell(ui, key, rect), session, rect);
                changes.extend(edit.map(|edit| (position, edit)));
            }
            SheetLine::Details { position, index } => {
                let line = self.step_line(&list, &session.view, position, false);
                let key = (self.keys.get(self.place_of(position)), "details", index);
                let edit = line.show_details(&mut cell(ui, key, rect), session, rect, index);
                changes.extend(edit.map(|edit| (position, edit)));
            }
        });
        // A field that is left reports in the frame of the click that leaves it. Only the first
        // change that moves steps can be carried out, as it makes the other positions wrong.
        let (edits, moves): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|(_, edit)| matches!(edit, StepChange::Replace(_)));
        for (position, edit) in edits.into_iter().chain(moves.into_iter().take(1)) {
            self.carry_out(ui, session, &list, position, edit);
            ui.ctx().request_repaint();
        }
    }

    /// Keeps up with what has happened outside the list since the last frame.
    fn catch_up(&mut self, ui: &Ui, doc: &Doc, view: &mut View, list: &List) {
        let List { stage, order } = *list;
        if self.keys.len() != order.len() {
            self.keys = (0..order.len()).collect();
        }
        let (field, revision) = (busy_field(ui), doc.revision());
        let is_over =
            |it: &mut Retiming| field.is_none() || (it.field, it.revision) != (field, revision);
        if let Some(Retiming { from, to, original, .. }) = self.retiming.take_if(is_over)
            && original != stage.scenario
        {
            shift(&mut self.keys, from, to);
            view.show_steps(vec![to]);
        }
        if let Some((_, index)) = view.scroll_to.step.take_if(|it| it.0 == stage.name) {
            view.show_steps(order.iter().position(|it| *it == index).into_iter().collect());
        }
    }

    /// Where the step at a position shows, which differs while a tick is being changed.
    fn place_of(&self, position: usize) -> usize {
        let Some(Retiming { from, to, .. }) = self.retiming else { return position };
        let among_others = position - usize::from(position > to);
        if position == to { from } else { among_others + usize::from(among_others >= from) }
    }

    fn lines(&self, list: &List, mut findings: Findings) -> Vec<SheetLine> {
        let List { stage, order } = *list;
        let mut positions: Vec<_> = (0..order.len()).collect();
        if let Some(Retiming { from, to, .. }) = self.retiming {
            shift(&mut positions, to, from);
        }
        let mut lines = Vec::new();
        for position in positions {
            let index = order[position];
            lines.push(SheetLine::Step { position, has_failed: findings.failed.contains(&index) });
            let details = 0..detail_lines(&stage.scenario.steps[index].1);
            lines.extend(details.map(|index| SheetLine::Details { position, index }));
            lines.extend(findings.notes.remove(&index).into_iter().flatten().map(SheetLine::Note));
        }
        lines
    }

    fn step_line<'a>(
        &self,
        list: &List<'a>,
        view: &View,
        position: usize,
        has_failed: bool,
    ) -> StepLine<'a> {
        let List { stage, order } = *list;
        let (steps, index) = (&stage.scenario.steps, order[position]);
        let outcome = stage.outcome.as_ref().filter(|it| it.covers(index, &steps[index]));
        StepLine {
            stage,
            step: &steps[index],
            number: index + 1,
            has_passed: outcome.map(|_| !has_failed),
            is_out_of_date: outcome.is_some_and(|it| it.is_out_of_date),
            is_selected: view.selection.steps().contains(&self.place_of(position)),
            position,
        }
    }

    fn carry_out(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        list: &List,
        position: usize,
        edit: StepChange,
    ) {
        let (stage, index) = (list.stage, list.order[position]);
        let (name, (tick, _)) = (stage.name, &stage.scenario.steps[index]);
        match edit {
            StepChange::Replace(new) => {
                change(&mut session.doc, name, "Edit step", |it| edits::replace(it, index, new));
            }
            StepChange::Retime(tick) => {
                self.retime(busy_field(ui), &mut session.doc, stage, position, tick)
            }
            StepChange::Drop(side) => steps::move_beside(session, position, side),
            StepChange::GoToTick => {
                let seed = stage.outcome.as_ref().and_then(|it| it.other_seed());
                session.control().play_scenario(name, seed, Some(*tick));
            }
        }
    }

    fn retime(
        &mut self,
        field: Option<Id>,
        doc: &mut Doc,
        stage: &Stage,
        position: usize,
        tick: u32,
    ) {
        let begun = self.retiming.take().filter(|it| it.to == position);
        let (original, from) =
            begun.map_or((stage.scenario.clone(), position), |it| (it.original, it.from));
        let to = change(doc, stage.name, "Set tick", |scenario| {
            scenario.clone_from(&original);
            edits::retime(scenario, from, tick)
        });
        let revision = doc.revision();
        self.retiming = to.map(|to| Retiming { field, original, revision, from, to });
    }
}
