//! What becomes of a tab that is dropped on the edge of another.

use egui_tiles::{Container, Tile, TileId, Tree};

use super::Tab;

/// The groups of tabs, each of which has a bar.
pub fn bars<P>(tree: &Tree<P>) -> Vec<TileId> {
    let is_bar = |tile: &Tile<P>| matches!(tile, Tile::Container(Container::Tabs(_)));
    tree.tiles.iter().filter(|(_, tile)| is_bar(tile)).map(|(id, _)| *id).collect()
}

/// `egui_tiles` splits the one tab that was under the drop, inside its bar. People expect the
/// whole group to be split, so the other tabs of that bar move in with that tab.
pub fn split_whole_group<P>(tree: &mut Tree<P>, dropped: TileId) -> Option<()> {
    tree.simplify(&Tab::simplification());
    let tiles = &tree.tiles;
    let outwards = Vec::from_iter(std::iter::successors(Some(dropped), |it| tiles.parent_of(*it)));
    let all_bars = bars(tree);
    let is_split = |tile: TileId| tiles.get_container(tile).is_some() && !all_bars.contains(&tile);
    let nested = outwards.windows(2).find(|it| is_split(it[0]) && all_bars.contains(&it[1]))?;
    let (split, bar) = (nested[0], nested[1]);
    let halves = tiles.get_container(split)?.children_vec();
    let home = halves.into_iter().find(|it| !outwards.contains(it))?;
    let tabs = tiles.get_container(bar)?.children_vec();
    let front = tiles.get_container(home)?.only_child();
    for (index, tab) in tabs.into_iter().enumerate().filter(|(_, tab)| *tab != split) {
        tree.move_tile_to_container(tab, home, index, false);
    }
    tree.make_active(|tile, _| Some(tile) == front);
    tree.simplify(&Tab::simplification());
    Some(())
}
