//! The whole graph in a corner, shown while some of it is out of view.

use egui::emath::RectTransform;
use egui::{
    Align2, Color32, ColorImage, Context, Id, Pos2, Rect, Role, Sense, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::{Diagram, Palette, Viewport};

const LARGEST: Vec2 = vec2(128.0, 76.0);
const SMALLEST: Vec2 = vec2(56.0, 32.0);
const PADDING: f32 = 5.0;
const TEXELS_PER_POINT: f32 = 2.0;

pub(crate) fn show(ui: &Ui, id: Id, viewport: &mut Viewport, diagram: &Diagram, palette: &Palette) {
    let camera = viewport.camera;
    let has_room =
        camera.screen.width() > 2.0 * LARGEST.x && camera.screen.height() > 2.0 * LARGEST.y;
    // It stays while it is held, even if that has brought everything into view.
    let is_needed =
        !camera.visible().contains_rect(diagram.bounds) || ui.ctx().is_being_dragged(id);
    if diagram.nodes.is_empty() || !has_room || !is_needed {
        return;
    }
    let scale = (LARGEST / diagram.bounds.size()).min_elem();
    let size = (diagram.bounds.size() * scale).max(SMALLEST).round();
    let graph = Rect::from_center_size(diagram.bounds.center(), size / scale);
    let map =
        Align2::RIGHT_BOTTOM.align_size_within_rect(size, camera.screen.shrink(8.0 + PADDING));
    let (frame, to_map) = (map.expand(PADDING), RectTransform::from_to(graph, map));

    let response = ui.interact(frame, id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
    if let Some(pointer) = response.interact_pointer_pos() {
        viewport.look_at(to_map.inverse().transform_pos_clamped(pointer), camera.zoom);
        if viewport.camera.center != camera.center {
            ui.ctx().request_repaint();
        }
    }

    let painter = ui.painter();
    painter.rect(frame, 4.0, palette.card, Stroke::new(1.0, palette.hover), StrokeKind::Inside);
    let texture = diagram.thumbnail.get_or_init(|| thumbnail(ui.ctx(), diagram, graph, size));
    painter.image(texture.id(), map, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), palette.faint);
    let seen = to_map.transform_rect(viewport.camera.visible());
    let inner = frame.shrink(2.0);
    let seen = Rect::from_min_max(inner.clamp(seen.min), inner.clamp(seen.max)).expand(1.0);
    let (wash, stroke) = (palette.accent.gamma_multiply(0.12), Stroke::new(1.0, palette.accent));
    painter.rect(seen, 2.0, wash, stroke, StrokeKind::Inside);
}

/// A mask of the boxes, tinted when it is drawn, so that it costs the same for any graph and theme.
fn thumbnail(ctx: &Context, diagram: &Diagram, graph: Rect, size: Vec2) -> TextureHandle {
    let texels = Rect::from_min_size(Pos2::ZERO, size * TEXELS_PER_POINT);
    let [width, height] = [texels.width() as usize, texels.height() as usize];
    let mut image = ColorImage::filled([width, height], Color32::TRANSPARENT);
    let to_texels = RectTransform::from_to(graph, texels);
    for (node, outline) in diagram.outlines.iter().enumerate() {
        // A frame is fainter than what it holds, which comes after it.
        let depth = diagram.nesting.outwards(node).count().min(3) as u8;
        let alpha = if diagram.nesting.is_frame(node) { 45 * depth } else { u8::MAX };
        let rect = to_texels.transform_rect(outline.rect);
        let columns =
            (rect.left() as usize).min(width - 1)..=(rect.right() as usize).min(width - 1);
        for row in (rect.top() as usize).min(height - 1)..=(rect.bottom() as usize).min(height - 1)
        {
            columns
                .clone()
                .for_each(|column| image[(column, row)] = Color32::from_white_alpha(alpha));
        }
    }
    ctx.load_texture("minimap", image, TextureOptions::LINEAR)
}
