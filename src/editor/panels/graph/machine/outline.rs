//! A machine's states as a tree beside its graph.

use egui::{
    Align2, Id, Modifiers, Panel, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2,
};
use gatewright_canvas::Lights;
use gatewright_model::PartId;
use gatewright_model::machine::{State, split_path};

use super::{commands, menu, nesting};
use crate::editor::icons;
use crate::editor::panels::state_color;
use crate::editor::session::{OpenGraph, OutlineLine, Piece, Session, View};
use crate::editor::theme::{self, INDENT, RADIUS, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::{IconButton, Item, stable};

const WIDTH: f32 = 156.0;

/// What is dragged out of a line.
struct DraggedState(PartId);

pub(super) fn show(ui: &mut Ui, session: &mut Session, graph: &OpenGraph, lights: &Lights) {
    let frame = egui::Frame::new().inner_margin(SMALL_GAP);
    let widths = WIDTH / 2.0..=(ui.available_width() / 2.0).max(WIDTH / 2.0);
    let panel = Panel::left(Id::unique(("outline", graph.id()))).frame(frame);
    panel.default_size(WIDTH).size_range(widths).show(ui, |ui| {
        let outline = &mut session.view.graphs.of(graph.id()).outline;
        let lines = outline.lines(&graph.machine);
        let selected = graph.selected.last().and_then(|piece| piece.part());
        let is_new = std::mem::replace(&mut outline.scrolled_to, selected) != selected;
        let wanted = is_new.then(|| lines.iter().position(|it| Some(it.id) == selected)).flatten();
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, lines.len() + 1, |ui, range| {
            if let Some(index) = wanted {
                let below_first = (index + 1) as f32 - range.start as f32;
                let corner = ui.cursor().min + vec2(0.0, below_first * ROW_HEIGHT);
                ui.scroll_to_rect(egui::Rect::from_min_size(corner, vec2(1.0, ROW_HEIGHT)), None);
            }
            for index in range {
                match index.checked_sub(1) {
                    None => stable(ui, "machine", |ui| machine_line(ui, session, graph)),
                    Some(index) => stable(ui, lines[index].id, |ui| {
                        state_line(ui, session, graph, lights, &lines, index);
                    }),
                }
            }
        });
    });
}

fn machine_line(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    let item =
        Item { name: Some("Outline of the machine"), ..Item::new(icons::MACHINE, &graph.name) };
    let response = item.show(ui);
    if response.clicked() {
        graph.open_level(&mut session.view, "");
    }
    take_drop(ui, &response, session, graph, "");
}

fn state_line(
    ui: &mut Ui,
    session: &mut Session,
    graph: &OpenGraph,
    lights: &Lights,
    lines: &[OutlineLine],
    index: usize,
) -> Option<()> {
    let line = &lines[index];
    let (state, piece) = (graph.machine.state(&line.path)?, Piece::State(line.id));
    let (is_active, name) = (lights.active.contains_key(&piece.node()), split_path(&line.path).1);
    let response = Item {
        name: Some(&format!("Outline of {}", line.path)),
        depth: line.depth + 1,
        selected: graph.selected.contains(&piece),
        icon_color: state_color::chosen(ui, state),
        text_color: is_active.then_some(colors(ui).passed),
        trailing: if is_active { icons::RUNNING } else { "" },
        trailing_color: Some(colors(ui).passed),
        sense: Sense::CLICK | Sense::DRAG,
        ..Item::new(icon(state), name)
    }
    .show(ui);
    if !state.states.is_empty() && caret(ui, &response, line) {
        session.view.graphs.of(graph.id()).outline.fold_or_unfold(line.id);
        ui.ctx().request_repaint();
    }
    if response.double_clicked() && (!state.states.is_empty() || !state.uses.is_empty()) {
        commands::open(&mut session.doc, &mut session.view, graph, piece);
    } else if response.clicked() {
        select(&mut session.view, graph, lines, index, ui.input(|input| input.modifiers));
    } else if response.secondary_clicked() && !graph.selected.contains(&piece) {
        graph.show_part(&mut session.view, line.id);
    }
    response.context_menu(|ui| menu::show(ui, session, graph));
    response.dnd_set_drag_payload(DraggedState(line.id));
    if response.dragged() {
        let (painter, at) = (ui.painter(), ui.ctx().pointer_latest_pos()? + vec2(INDENT, 0.0));
        painter.text(at, Align2::LEFT_TOP, name, theme::small(), colors(ui).accent);
    }
    take_drop(ui, &response, session, graph, &line.path);
    Some(())
}

fn icon(state: &State) -> &'static str {
    match state {
        _ if state.parallel => icons::PARALLEL,
        _ if state.used_machine().is_some() => icons::MACHINE,
        _ if state.is_final => icons::FINISH,
        _ => icons::STATE,
    }
}

/// Returns whether it was clicked.
fn caret(ui: &Ui, item: &Response, line: &OutlineLine) -> bool {
    let (icon, verb) =
        if line.is_folded { (icons::COLLAPSED, "Show") } else { (icons::EXPANDED, "Hide") };
    let right = item.rect.left() + ((line.depth + 1) as f32 * INDENT).min(item.rect.width() / 2.0);
    let rect = item.rect.with_min_x(right - INDENT + SMALL_GAP).with_max_x(right + SMALL_GAP);
    IconButton::new(icon, &format!("{verb} the states in {}", line.path)).at(ui, rect).clicked()
}

/// Ctrl adds or removes one state, and Shift adds all from the last one that was selected.
fn select(
    view: &mut View,
    graph: &OpenGraph,
    lines: &[OutlineLine],
    index: usize,
    keys: Modifiers,
) {
    let (mut selected, piece) = (graph.selected.clone(), Piece::State(lines[index].id));
    let last = lines.iter().position(|line| selected.last() == Some(&Piece::State(line.id)));
    match last {
        Some(last) if keys.shift => {
            let range = lines[last.min(index)..=last.max(index)].iter();
            let range = range.map(|line| Piece::State(line.id));
            selected.extend(range.filter(|piece| !graph.selected.contains(piece)));
        }
        _ if keys.command && selected.contains(&piece) => selected.retain(|it| *it != piece),
        _ if keys.command => selected.push(piece),
        _ => return graph.show_part(view, lines[index].id),
    }
    graph.select(view, selected);
}

/// A state that is dropped on a line goes inside that line's state.
fn take_drop(ui: &Ui, line: &Response, session: &mut Session, graph: &OpenGraph, parent: &str) {
    let dragged = line.dnd_hover_payload::<DraggedState>();
    let Some(path) = dragged.and_then(|it| graph.machine.path_of(it.0).ok()) else { return };
    if path != parent && split_path(&path).0 != parent {
        let stroke = Stroke::new(1.5, colors(ui).accent);
        ui.painter().rect_stroke(line.rect, RADIUS, stroke, StrokeKind::Inside);
        if line.dnd_release_payload::<DraggedState>().is_some() {
            nesting::move_to(&mut session.doc, &mut session.view, graph, &[path], parent);
        }
    }
}
