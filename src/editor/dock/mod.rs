//! Where the docked panels are. Only the user moves them.

mod dropping;
mod panels;
mod tab;

pub use dropping::{bars, split_whole_group};
use egui::{Id, Ui};
use egui_tiles::{Container, Linear, LinearDir, Tile, TileId, Tiles, Tree};
use panels::Panels;
use serde::{Deserialize, Serialize};
pub use tab::Tab;
pub(super) use tab::tab_bar_look;

use super::session::{Pane, Session};

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Dock {
    tree: Tree<Pane>,
    /// The groups of tabs that show only their bar.
    folded: Vec<TileId>,
}

impl Default for Dock {
    fn default() -> Self {
        use Pane::*;
        let mut tiles = Tiles::default();
        let mut tabs = |panes: &[Pane]| {
            let panes = panes.iter().map(|pane| tiles.insert_pane(*pane)).collect();
            tiles.insert_tab_tile(panes)
        };
        let [project, assets, scene, inspector, live] =
            [Project, Assets, Scene, Inspector, Live].map(|pane| tabs(&[pane]));
        let messages = tabs(&[Problems, Console, Tests, Timeline, Usages]);
        let mut split = |direction, parts: &[(TileId, f32)]| {
            let mut linear = Linear::new(direction, parts.iter().map(|(tile, _)| *tile).collect());
            parts.iter().for_each(|(tile, share)| linear.shares.set_share(*tile, *share));
            tiles.insert_container(linear)
        };
        let left = split(LinearDir::Vertical, &[(project, 1.16), (scene, 0.84)]);
        let middle = split(LinearDir::Vertical, &[(assets, 1.4), (messages, 0.6)]);
        let right = split(LinearDir::Vertical, &[(inspector, 1.25), (live, 0.75)]);
        let root = split(LinearDir::Horizontal, &[(left, 0.55), (middle, 1.66), (right, 0.79)]);
        Self { tree: Tree::new(Id::unique("dock"), root, tiles), folded: vec![messages] }
    }
}

impl Dock {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        // A remembered layout may come from a build with other panels.
        if Pane::ALL.iter().any(|pane| self.tree.tiles.find_pane(pane).is_none()) {
            *self = Self::default();
        }
        let groups = Pane::ALL.into_iter().filter_map(|pane| self.group_of(pane));
        let foldable = Vec::from_iter(groups.filter(|group| self.open_share_beside(*group) > 0.0));
        let folded = self.folded.iter().filter(|group| foldable.contains(group));
        let folded =
            Vec::from_iter(folded.filter_map(|it| Some((*it, self.tree.tiles.parent_of(*it)?))));
        let shrink = |(group, column): &(TileId, TileId)| self.shrink(*group, *column, ui);
        let shares = Vec::from_iter(folded.iter().filter_map(shrink));
        let lone_assets = self.group_of(Pane::Assets).filter(|group| {
            self.tree.tiles.get_container(*group).is_some_and(|it| it.num_children() == 1)
        });
        let mut panels =
            Panels { session, lone_assets, folded, foldable, group: None, toggled: None };
        let dropped = self.tree.dragged_id(ui).filter(|_| ui.input(|it| it.pointer.any_released()));
        self.tree.ui(&mut panels, ui);
        for (group, share) in shares {
            self.set_share(group, share);
        }
        if let Some(tile) = dropped {
            split_whole_group(&mut self.tree, tile);
        }
        if let Some(group) = panels.toggled {
            let was_folded = self.folded.contains(&group);
            self.folded.retain(|it| *it != group);
            self.folded.extend((!was_folded).then_some(group));
            ui.request_repaint();
        }
    }

    fn group_of(&self, pane: Pane) -> Option<TileId> {
        self.tree.tiles.parent_of(self.tree.tiles.find_pane(&pane)?)
    }

    /// The share of the height that the open groups above and below this one have.
    fn open_share_beside(&self, group: TileId) -> f32 {
        let tiles = &self.tree.tiles;
        match tiles.parent_of(group).and_then(|column| tiles.get_container(column)) {
            Some(Container::Linear(column)) if column.dir == LinearDir::Vertical => {
                let is_open = |it: &&TileId| tiles.is_visible(**it) && !self.folded.contains(it);
                let others = column.children.iter().filter(|it| **it != group).filter(is_open);
                others.map(|it| column.shares[*it]).sum()
            }
            _ => 0.0,
        }
    }

    /// Leaves a group room for its bar alone. Returns the share that it had.
    fn shrink(&mut self, group: TileId, column: TileId, ui: &Ui) -> Option<(TileId, f32)> {
        let tiles = &self.tree.tiles;
        let last_height = |tile| Some(tiles.rect(tile)?.height());
        let part =
            last_height(column).zip(last_height(self.tree.root?)).map(|(own, all)| own / all);
        let height = ui.available_height() * part.filter(|it| it.is_finite()).unwrap_or(1.0);
        let bars = self.folded.iter().filter(|it| tiles.parent_of(**it) == Some(column)).count();
        let rest = (height - bars as f32 * (Tab::HEIGHT + 1.0)).max(1.0);
        Some((group, self.set_share(group, self.open_share_beside(group) * Tab::HEIGHT / rest)?))
    }

    /// Returns the share that it had.
    fn set_share(&mut self, group: TileId, share: f32) -> Option<f32> {
        let column = self.tree.tiles.parent_of(group)?;
        let Tile::Container(Container::Linear(column)) = self.tree.tiles.get_mut(column)? else {
            return None;
        };
        Some(std::mem::replace(&mut column.shares[group], share))
    }

    /// Brings a panel to the front of its tabs, and unfolds those.
    pub fn reveal(&mut self, pane: Pane) {
        self.tree.make_active(|_, tile| *tile == Tile::Pane(pane));
        let group = self.group_of(pane);
        self.folded.retain(|it| Some(*it) != group);
        self.unhide(pane);
    }

    /// A panel's tile, and all those around it.
    fn outwards(&self, pane: Pane) -> Vec<TileId> {
        let tiles = &self.tree.tiles;
        std::iter::successors(tiles.find_pane(&pane), |it| tiles.parent_of(*it)).collect()
    }

    fn unhide(&mut self, pane: Pane) {
        self.outwards(pane).into_iter().for_each(|tile| self.tree.set_visible(tile, true));
    }

    /// Gives a panel the room of all but the Inspector's column, or hands it back.
    pub fn enlarge(&mut self, pane: Pane) {
        self.reveal(pane);
        let (own, inspector) = (self.outwards(pane), self.outwards(Pane::Inspector));
        let around = own.iter().skip(2).filter_map(|it| self.tree.tiles.get_container(*it));
        let others = around.flat_map(Container::children_vec);
        let others =
            Vec::from_iter(others.filter(|it| !own.contains(it) && !inspector.contains(it)));
        if others.iter().all(|tile| self.tree.is_visible(*tile)) {
            others.into_iter().for_each(|tile| self.tree.set_visible(tile, false));
        } else {
            self.show_all();
        }
    }

    /// Brings back the panels that enlarging hid.
    pub fn show_all(&mut self) {
        Pane::ALL.into_iter().for_each(|pane| self.unhide(pane));
    }
}
