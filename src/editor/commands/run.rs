//! What each command does, and how keys reach it.

use egui::{Event, Key, Modifiers};
use gatewright_model::edit::Shift;
use gatewright_model::{EditError, Join, List, Referent, Row, RowId};

use super::Command;
use super::shortcuts::SHORTCUTS;
use crate::editor::dock::Pane;
use crate::editor::files::{Intent, Purpose};
use crate::editor::modals::{Extraction, Modal, SaveAsTest};
use crate::editor::panels::{graph, steps};
use crate::editor::session::Session;
use crate::editor::session::view::{Cue, Selection};
use crate::editor::{Editor, conditions};

impl Editor {
    pub(in crate::editor) fn run_shortcuts(&mut self, ctx: &egui::Context) {
        let graph = self.session.as_ref().and_then(|it| it.view.graphs.get(&it.shown_graph()?));
        if self.modal.is_some()
            || ctx.dragged_id().is_some()
            || graph.is_some_and(|it| it.is_busy())
        {
            return;
        }
        let is_typing = ctx.text_edit_focused() || egui::Popup::is_any_open(ctx);
        let control_has_keyboard = ctx.memory(|memory| memory.focused().is_some());
        let applies = |command: &Command| {
            let is_free = if command.yields_to_controls() {
                !control_has_keyboard && !is_typing
            } else {
                !is_typing
            };
            (is_free || command.works_while_typing()) && command.is_enabled(self.session.as_ref())
        };
        let mut pressed = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let command = command_for(event).filter(applies);
                pressed.extend(command.map(|command| (command, event.clone())));
                command.is_none()
            });
        });
        for (command, event) in pressed {
            match (&mut self.session, event) {
                (Some(session), Event::Paste(text)) => session.paste(&text),
                // Leaving the field enters what was typed, and the command waits for that.
                (Some(session), _) if is_typing => {
                    ctx.memory_mut(egui::Memory::stop_text_input);
                    egui::Popup::close_all(ctx);
                    session.request(command);
                }
                _ => self.run(ctx, command),
            }
        }
        if let Some(session) = self.session.as_mut().filter(|_| !control_has_keyboard && !is_typing)
        {
            if matches!(session.view.selection, Selection::Rows(_)) {
                walk_rows(ctx, session);
            } else if matches!(session.view.selection, Selection::Steps(_)) {
                walk_steps(ctx, session);
            } else if session.view.selection == Selection::Graph {
                walk_graph(ctx, session);
            } else {
                session.view.tree_step = arrow(ctx, Modifiers::NONE);
            }
        }
    }

    pub(in crate::editor) fn run(&mut self, ctx: &egui::Context, command: Command) {
        ctx.request_repaint();
        match command {
            Command::New => self.leave_project(Intent::New),
            Command::Open => self.leave_project(Intent::ChooseFile),
            Command::CloseProject => self.leave_project(Intent::Close),
            Command::Quit => self.leave_project(Intent::Quit),
            Command::Reload => self.reload(),
            Command::Recover => self.leave_project(Intent::Recover),
            Command::Save => self.save(None),
            Command::SaveAs => self.ask_for_path(Purpose::SaveAs(None)),
            Command::Import => self.leave_project(Intent::ChooseImport),
            Command::ImportReport => self.modal = Some(Modal::ImportReport),
            Command::Export => self.export(),
            Command::ExportCopy => self.ask_where_to_export(Purpose::ExportCopy),
            Command::ExportSettings => self.session.iter_mut().for_each(Session::show_export),
            Command::ChooseOutput(output) => self.ask_for_entry(Purpose::Output(output)),
            Command::NewPackFile => self.ask_for_entry(Purpose::NewPack),
            Command::AddPackFile => self.ask_for_entry(Purpose::AddPack),
            Command::AutoLayout => self.auto_layout(),
            Command::Palette => self.modal = Some(Modal::Palette),
            Command::Shortcuts => self.modal = Some(Modal::Shortcuts),
            Command::About => self.modal = Some(Modal::About),
            Command::Show(pane) => self.preferences.dock.reveal(pane),
            Command::Enlarge => self.preferences.dock.enlarge(Pane::Assets),
            Command::EnlargeScene => self.preferences.dock.enlarge(Pane::Scene),
            Command::ResetLayout => self.preferences.dock = Default::default(),
            Command::SwitchTheme => self.preferences.light_theme ^= true,
            Command::ExtractList => {
                self.modal = self.session.as_ref().and_then(Extraction::new).map(Modal::Extract)
            }
            _ => self.session.iter_mut().for_each(|session| run_in_session(ctx, session, command)),
        }
    }
}

fn command_for(event: &Event) -> Option<Command> {
    match event {
        Event::Cut => Some(Command::Cut),
        Event::Copy => Some(Command::Copy),
        Event::Paste(_) => Some(Command::Paste),
        Event::Key { key, pressed: true, modifiers, .. } => {
            let mut shortcuts = SHORTCUTS.iter();
            shortcuts
                .find(|(_, it)| it.logical_key == *key && modifiers.matches_exact(it.modifiers))
                .map(|it| it.0)
        }
        _ => None,
    }
}

fn arrow(ctx: &egui::Context, modifiers: Modifiers) -> Option<Shift> {
    let mut arrows = [(Key::ArrowUp, Shift::Up), (Key::ArrowDown, Shift::Down)].into_iter();
    arrows.find(|(key, _)| ctx.input_mut(|input| input.consume_key(modifiers, *key))).map(|it| it.1)
}

fn walk_graph(ctx: &egui::Context, session: &mut Session) {
    use egui::Vec2;
    let arrows = [
        (Key::ArrowLeft, Vec2::LEFT),
        (Key::ArrowRight, Vec2::RIGHT),
        (Key::ArrowUp, Vec2::UP),
        (Key::ArrowDown, Vec2::DOWN),
    ];
    for (key, direction) in arrows {
        if ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            // egui would give the keyboard to the nearest control.
            ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            graph::step_selection(session, direction);
        }
    }
}

fn walk_steps(ctx: &egui::Context, session: &mut Session) {
    for (modifiers, stretch) in [(Modifiers::SHIFT, true), (Modifiers::NONE, false)] {
        if let Some(direction) = arrow(ctx, modifiers) {
            steps::step_selection(session, direction, stretch);
        }
    }
}

/// The arrow keys move through the rows and fold them, and Tab goes into the selected one.
fn walk_rows(ctx: &egui::Context, session: &mut Session) {
    let take = |modifiers, key| ctx.input_mut(|input| input.consume_key(modifiers, key));
    for (modifiers, stretch) in [(Modifiers::SHIFT, true), (Modifiers::NONE, false)] {
        arrow(ctx, modifiers)
            .into_iter()
            .for_each(|it| conditions::step_selection(session, it, stretch));
    }
    if let Some(row) = session.view.selected_rows().last().copied()
        && take(Modifiers::NONE, Key::Tab)
    {
        // egui would give the keyboard to the first control of the window.
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        session.view.cue = Some((row, Cue::EnterFields));
    }
    for (key, unfolded) in [(Key::ArrowRight, true), (Key::ArrowLeft, false)] {
        let (project, chosen) = (session.project(), session.view.selected_rows().to_vec());
        if let Some(list) = session.view.active_list().and_then(|list| project.list(list))
            && take(Modifiers::NONE, key)
        {
            list.outermost(&chosen)
                .into_iter()
                .for_each(|row| session.view.set_unfolded(row, unfolded));
        }
    }
}

fn run_in_session(ctx: &egui::Context, session: &mut Session, command: Command) {
    if graph::is_enabled(session, command) == Some(true) && command != Command::Paste {
        graph::run(ctx, session, command);
        return;
    }
    if steps::is_enabled(&session.view, command) == Some(true) && command != Command::Paste {
        steps::run(ctx, session, command);
        return;
    }
    match (command, session.view.selected_subject().cloned()) {
        (Command::PlayPause, _) => session.play_or_pause(),
        (Command::Step, _) => session.step(),
        (Command::Reset, _) => session.playback.reset(),
        (Command::RunTests, _) => session.run_all_scenarios(),
        (Command::SwitchCoverage, _) => session.show_coverage(!session.coverage.is_shown()),
        (Command::StepBack, _) => session.step_back(),
        (Command::Breakpoint, _) => session.switch_breakpoints(),
        (Command::ClearBreakpoints, _) => session.playback.breakpoints = Default::default(),
        (Command::SaveAsTest, _) => SaveAsTest::ask(session),
        (Command::NewMachine, _) => session.create(Referent::Machine),
        (Command::NewSequence, _) => session.create(Referent::Sequence),
        (Command::NewWatcher, _) => session.create(Referent::Watcher),
        (Command::NewChecklist, _) => session.create(Referent::Checklist),
        (Command::NewZone, _) => session.create(Referent::Zone),
        (Command::NewDamageable, _) => session.create(Referent::Damageable),
        (Command::NewReaction, _) => session.create(Referent::Reaction),
        (Command::NewTemplate, _) => session.create(Referent::Template),
        (Command::NewScenario, _) => session.create(Referent::Scenario),
        (Command::Undo, _) => session.undo(),
        (Command::Redo, _) => session.redo(),
        (Command::Rename, _) => session.start_renaming(),
        (Command::Duplicate, Some(subject)) => session.duplicate(&subject),
        (Command::Delete, Some(subject)) => session.ask_to_delete(subject),
        (Command::FindUsages, Some(subject)) => session.show_usages(subject),
        (Command::NewList, _) => session.create(Referent::List),
        (Command::NewVariable, _) => session.create(Referent::Variable),
        (Command::NewScene, _) => session.create(Referent::Scene),
        (Command::NewObject, _) => session.create(Referent::Object),
        (Command::NewKind, _) => session.create(Referent::Kind),
        (Command::NewActionKind, _) => session.create_action_kind(),
        (Command::NewComponent, _) => session.create(Referent::Component),
        (Command::NewFunction, _) => session.create(Referent::Function),
        (Command::NewOwner, _) => session.create(Referent::Owner),
        (Command::RollAgain, _) => session.live.seed += 1,
        _ => run_on_rows(ctx, session, command),
    }
}

fn run_on_rows(ctx: &egui::Context, session: &mut Session, command: Command) {
    if let (Command::Cut | Command::Copy, Some(text)) = (command, session.copied_rows()) {
        ctx.copy_text(text);
    }
    match command {
        Command::Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
        Command::SelectAll => conditions::select_all(session),
        Command::AddRow => session
            .view
            .active_list()
            .cloned()
            .iter()
            .for_each(|list| session.add_row(list, session.insertion_slot())),
        Command::TruthTable => {
            session.view.active_list().cloned().iter().for_each(|it| session.show_truth_table(it))
        }
        Command::Cut => session.edit_rows("Cut rows", remove),
        Command::Delete => session.edit_rows("Delete rows", remove),
        Command::Duplicate => session.edit_rows("Duplicate rows", List::duplicate),
        Command::Group => {
            session.edit_rows("Group rows", |list, rows| list.group(rows).map(|group| vec![group]))
        }
        Command::Ungroup => session.edit_rows("Ungroup rows", ungroup),
        Command::MoveUp => shift(session, Shift::Up),
        Command::MoveDown => shift(session, Shift::Down),
        Command::ToggleActive => {
            change_each(session, "Switch rows", |row| row.active = !row.active)
        }
        Command::ToggleInvert => {
            change_each(session, "Invert rows", |row| row.invert = !row.invert)
        }
        Command::ToggleJoin => change_each(session, "Switch connectors", |row| {
            row.join = if row.join == Join::And { Join::Or } else { Join::And };
        }),
        _ => {}
    }
}

/// Removes rows, and answers a neighbour, so that pressing Delete again stays among the rows.
fn remove(list: &mut List, chosen: &[RowId]) -> Result<Vec<RowId>, EditError> {
    let position = list.all_rows().position(|row| chosen.contains(&row.id)).unwrap_or(0);
    list.remove(chosen);
    Ok(list.all_rows().take(position + 1).last().map(|row| row.id).into_iter().collect())
}

fn ungroup(list: &mut List, chosen: &[RowId]) -> Result<Vec<RowId>, EditError> {
    let outermost: Vec<_> = list.outermost(chosen).iter().map(|row| row.id).collect();
    let freed: Result<Vec<_>, _> = outermost.into_iter().map(|id| list.ungroup(id)).collect();
    Ok(freed?.concat())
}

fn shift(session: &mut Session, shift: Shift) {
    session.edit_rows("Move rows", |list, chosen| {
        list.shift(chosen, shift);
        Ok(chosen.to_vec())
    });
}

fn change_each(session: &mut Session, label: &str, change: impl Fn(&mut Row)) {
    session.edit_rows(label, |list, chosen| {
        chosen.iter().try_for_each(|id| list.row_mut(*id).map(&change))?;
        Ok(chosen.to_vec())
    });
}
