//! Setting breakpoints on what is selected. They last as long as the project is open.

use gatewright_model::{Asset, PartId, Project};

use super::Session;
use super::graph::Piece;
use super::view::{Selection, successor, tab_of};

impl Session {
    pub fn can_break(&self) -> bool {
        !self.view.selected_rows().is_empty() || !self.breakable_parts().is_empty()
    }

    /// The selected states, transitions and triggers.
    fn breakable_parts(&self) -> Vec<PartId> {
        let board = self.open_board().filter(|it| matches!(it.asset, Asset::Sequence(_)));
        let selected = board.map(|it| it.selected).or_else(|| Some(self.open_graph()?.selected));
        let pieces = selected.filter(|_| self.view.selection == Selection::Graph);
        let parts = pieces.into_iter().flatten().filter(|it| !matches!(it, Piece::Note(_)));
        parts.filter_map(Piece::part).collect()
    }

    pub fn switch_breakpoints(&mut self) {
        let parts = self.breakable_parts();
        let breakpoints = &mut self.playback.breakpoints;
        parts.into_iter().for_each(|part| breakpoints.switch_part(part));
        if let Some(list) = self.view.active_list() {
            let target = self.live.evaluation().and_then(|it| it.target.clone());
            for row in self.view.selected_rows() {
                breakpoints.switch_row(list, *row, target.clone());
            }
        }
        self.playback.run.iter().for_each(|run| breakpoints.start_from(&run.play));
    }

    pub(super) fn follow_breakpoints(&mut self, before: &Project, after: &Project) {
        for list in self.playback.breakpoints.lists_mut() {
            if let Some(renamed) = successor(&tab_of(list), before, after) {
                *list = list.clone().renamed(renamed.name);
            }
        }
    }
}
