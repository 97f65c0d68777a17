//! Placing lines in a scrolling list, and cells in a line.

use egui::{Align, Layout, Rect, ScrollArea, Ui, UiBuilder, vec2};

use crate::editor::theme::{GAP, PADDING, ROW_HEIGHT, SMALL_GAP};

const LINE_PITCH: f32 = ROW_HEIGHT + SMALL_GAP;
/// A narrower tab scrolls sideways rather than squeezing its sentences.
const MIN_WIDTH: f32 = 620.0;

/// Shows only the lines in view, all in one scope of ids. `wanted` is scrolled to, with the line
/// under it.
pub fn lines_in_view(
    ui: &mut Ui,
    salt: &str,
    count: usize,
    wanted: Option<usize>,
    mut line: impl FnMut(&mut Ui, usize, Rect),
) {
    ui.add_space(GAP);
    let width = ui.available_width().max(MIN_WIDTH);
    let area = ScrollArea::new([width > ui.available_width(), true]).id_salt(salt);
    area.auto_shrink(false).animated(false).show_viewport(ui, |ui, view| {
        let whole = ui.allocate_space(vec2(width, count as f32 * LINE_PITCH + SMALL_GAP)).1;
        let rect = |index: usize| {
            let corner = whole.min + vec2(PADDING, SMALL_GAP / 2.0 + index as f32 * LINE_PITCH);
            Rect::from_min_size(corner, vec2(width - 2.0 * PADDING, ROW_HEIGHT))
        };
        if let Some(index) = wanted {
            ui.scroll_to_rect(
                rect(index).union(rect(index + 1)).with_max_x(whole.left() + PADDING),
                None,
            );
        }
        let first = (view.top() / LINE_PITCH) as usize;
        let end = count.min((view.bottom() / LINE_PITCH) as usize + 1);
        (first..end).for_each(|index| line(ui, index, rect(index)));
    });
}

/// A row of its own at `rect`, whose ids depend on `salt` alone.
pub fn cell(ui: &mut Ui, salt: impl std::hash::Hash + std::fmt::Debug, rect: Rect) -> Ui {
    let builder = UiBuilder::new().scope_id(ui.scope_id().with(salt)).max_rect(rect);
    let mut cell = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    cell.spacing_mut().item_spacing.x = SMALL_GAP;
    cell.spacing_mut().button_padding.x = SMALL_GAP;
    cell
}

/// Takes from the widest parts until all fit, so that short words stay whole.
pub fn squeezed(mut widths: Vec<f32>, mut room: f32) -> Vec<f32> {
    let mut order: Vec<_> = (0..widths.len()).collect();
    order.sort_by(|one, other| widths[*one].total_cmp(&widths[*other]));
    for (placed, index) in order.into_iter().enumerate() {
        widths[index] = widths[index].min(room.max(0.0) / (widths.len() - placed) as f32).floor();
        room -= widths[index];
    }
    widths
}
