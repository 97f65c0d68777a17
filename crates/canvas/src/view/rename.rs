//! The text field over a node that is being renamed.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align2, FontId, Frame, Id, Key, KeyboardShortcut, Margin, Modifiers, Rect, Response, Stroke,
    TextEdit, Ui, UiBuilder, Vec2, vec2,
};

use super::{Camera, Mode, Viewport};
use crate::diagram::cards::BAR_HEIGHT;
use crate::diagram::measure::{SMALL_FONT, TITLE_FONT, TITLE_HEIGHT};
use crate::{Diagram, Intent, Node, Palette, Shape};

const LEAST_SIZE: Vec2 = vec2(120.0, 26.0);
const MARGIN: Margin = Margin::symmetric(6, 4);

pub(crate) fn show(
    ui: &mut Ui,
    id: Id,
    viewport: &mut Viewport,
    diagram: &Diagram,
    palette: &Palette,
) -> Option<Intent> {
    let Mode::Renaming { node, draft } = &mut viewport.mode else { return None };
    let index = diagram.node_index(*node)?;
    let (node, is_fresh) = (&diagram.nodes[index], draft.is_none());
    let draft = draft.get_or_insert_with(|| node.title.clone());
    let rect = field_rect(viewport.camera, node, diagram.title_rect(index));
    let response = field(ui, id, rect, node.shape, draft, palette);
    if is_fresh {
        response.request_focus();
        select_all(ui, id, draft);
        ui.ctx().request_repaint();
        return None;
    }
    let is_entered =
        ui.input_mut(|it| !it.modifiers.shift && it.consume_key(Modifiers::NONE, Key::Enter));
    if is_entered || !ui.memory(|memory| memory.has_focus(id)) {
        response.surrender_focus();
        ui.ctx().request_repaint();
        return finish(viewport, diagram);
    }
    None
}

/// Ends a renaming, if one is under way. A name that is unchanged or empty asks for nothing.
pub(super) fn finish(viewport: &mut Viewport, diagram: &Diagram) -> Option<Intent> {
    let Mode::Renaming { node, draft } = &mut viewport.mode else { return None };
    let (node, draft) = (*node, draft.take());
    viewport.mode = Mode::Idle;
    let name = draft?.trim().to_owned();
    let is_new = name != diagram.nodes[diagram.node_index(node)?].title;
    (is_new && !name.is_empty()).then_some(Intent::Rename { node, name })
}

fn field_rect(camera: Camera, node: &Node, graph: Rect) -> Rect {
    let title = match node.shape {
        Shape::Note => graph,
        shape if shape.is_card() => graph.with_max_y(graph.top() + BAR_HEIGHT),
        _ if node.lines.is_empty() => graph,
        _ => graph.with_max_y(graph.top() + TITLE_HEIGHT),
    };
    let screen = camera.rect_to_screen(title).expand(2.0);
    Rect::from_center_size(screen.center(), screen.size().max(LEAST_SIZE))
}

fn field(
    ui: &mut Ui,
    id: Id,
    rect: Rect,
    shape: Shape,
    draft: &mut String,
    palette: &Palette,
) -> Response {
    let edit = if shape == Shape::Note {
        TextEdit::multiline(draft)
            .font(FontId::proportional(SMALL_FONT))
            .desired_rows(2)
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
    } else {
        TextEdit::singleline(draft)
            .font(FontId::new(TITLE_FONT, palette.strong_font.clone()))
            .align(Align2::CENTER_CENTER)
    };
    let frame = Frame::new().fill(palette.field).stroke(Stroke::new(1.5, palette.accent));
    let edit = edit
        .id(id)
        .frame(frame.corner_radius(4).inner_margin(MARGIN))
        .text_color(palette.text)
        .desired_width(rect.width())
        .min_size(rect.size());
    // Hides the node's own border.
    ui.painter().rect_filled(rect, 0.0, palette.canvas);
    ui.new_child(UiBuilder::new().max_rect(rect)).add(edit).accessible_name("Name on the canvas")
}

fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = egui::text_edit::TextEditState::default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    TextEdit::store_state(ui.ctx(), id, state);
}
