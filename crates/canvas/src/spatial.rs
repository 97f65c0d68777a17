//! Finds what lies in an area without looking at everything else.

use std::collections::BTreeMap;

use egui::{Pos2, Rect};

const SMALLEST_CELL: f32 = 192.0;

/// Grids of doubling coarseness. An item is filed by its top-left corner in the finest grid whose
/// cells are as large as it is, so a long arrow costs no more than a short one.
#[derive(Clone, Debug)]
pub(crate) struct SpatialIndex<T> {
    grids: Vec<Grid<T>>,
}

/// Only the cells that hold something, by row and column.
type Grid<T> = BTreeMap<i32, BTreeMap<i32, Vec<(Rect, T)>>>;

fn cell_size(level: usize) -> f32 {
    SMALLEST_CELL * (1_u32 << level) as f32
}

fn cell(point: Pos2, size: f32) -> (i32, i32) {
    ((point.y / size).floor() as i32, (point.x / size).floor() as i32)
}

impl<T> Default for SpatialIndex<T> {
    fn default() -> Self {
        Self { grids: Vec::new() }
    }
}

impl<T: Copy> SpatialIndex<T> {
    pub fn insert(&mut self, rect: Rect, item: T) {
        let level = ((rect.size().max_elem() / SMALLEST_CELL).log2().ceil() as usize).min(24);
        if self.grids.len() <= level {
            self.grids.resize_with(level + 1, Grid::new);
        }
        let (row, column) = cell(rect.min, cell_size(level));
        self.grids[level].entry(row).or_default().entry(column).or_default().push((rect, item));
    }

    /// Lazy, so that asking for a few stays cheap where thousands lie in a pile.
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = (Rect, T)> {
        let cells = self.grids.iter().enumerate().flat_map(move |(level, grid)| {
            let size = cell_size(level);
            let ((top, left), (bottom, right)) =
                (cell(area.expand(size).min, size), cell(area.max, size));
            grid.range(top..=bottom.max(top))
                .flat_map(move |(_, row)| row.range(left..=right.max(left)))
        });
        cells.flat_map(|(_, items)| items).filter(move |(rect, _)| rect.intersects(area)).copied()
    }

    pub fn is_clear(&self, area: Rect) -> bool {
        self.touching(area).next().is_none()
    }
}

impl SpatialIndex<usize> {
    /// Files each rectangle under its number.
    pub fn numbering(rects: impl Iterator<Item = Rect>) -> Self {
        let mut index = Self::default();
        rects.enumerate().for_each(|(number, rect)| index.insert(rect, number));
        index
    }

    /// In rising order, which is the order of painting.
    pub fn numbers_in(&self, area: Rect) -> Vec<usize> {
        let mut numbers: Vec<_> = self.touching(area).map(|(_, number)| number).collect();
        numbers.sort_unstable();
        numbers
    }
}
