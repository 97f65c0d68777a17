//! Which tabs share a tab bar, and how the bars divide the room.

use egui::{Id, Rect, Response, Sense, Stroke, Ui, WidgetText, vec2};
use egui_tiles::{Container, TabState, Tile, TileId, Tiles, Tree, UiResponse};
use gatewright_model::Subject;

use super::{editor, find_bar};
use crate::editor::commands::{TAB_COMMANDS, context_menu};
use crate::editor::dock::{Tab, bars, split_whole_group, tab_bar_look};
use crate::editor::icons;
use crate::editor::panels::icon_of;
use crate::editor::session::{Session, TabId, Tabs};
use crate::editor::theme::colors;
use crate::editor::widgets::{IconButton, stable};

#[derive(Clone)]
struct Splits {
    tree: Tree<TabId>,
    /// The bar of the active tab, where new tabs open.
    current: Option<TileId>,
}

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let id = ui.scope_id().with("splits");
    let kept = ui.data(|data| data.get_temp(id));
    let mut splits = kept.unwrap_or_else(|| Splits { tree: Tree::empty(id), current: None });
    splits.follow(&session.view.tabs);
    if std::mem::take(&mut session.view.tabs.wants_split) {
        splits.split_off(&session.view.tabs);
    }
    let (active, dragged) = (session.view.tabs.active_id(), splits.tree.dragged_id(ui));
    let bars = bars(&splits.tree).len();
    splits.tree.ui(&mut Editors { session, bars, scope: id }, ui);
    // A click, a drop or Ctrl+Tab brings a tab to the front, which makes it the active one.
    let dropped = dragged.filter(|_| ui.input(|input| input.pointer.any_released()));
    if let Some(tile) = dropped {
        split_whole_group(&mut splits.tree, tile);
    }
    let front = dropped.or_else(|| splits.front_tab(splits.current?));
    if let Some(tab) = front.and_then(|tile| splits.tree.tiles.get_pane(&tile))
        && session.view.tabs.active_id() == active
        && Some(*tab) != active
        && let Some(subject) = session.view.tabs.get(*tab).cloned()
    {
        session.view.activate(subject);
        ui.request_repaint();
    }
    ui.data_mut(|data| data.insert_temp(id, splits));
}

impl Splits {
    fn front_tab(&self, bar: TileId) -> Option<TileId> {
        match self.tree.tiles.get_container(bar)? {
            Container::Tabs(tabs) => tabs.active,
            _ => None,
        }
    }

    /// Takes out the tabs that were closed, adds those that were opened, and shows the active one.
    fn follow(&mut self, tabs: &Tabs) {
        let is_closed =
            |tile: &Tile<TabId>| matches!(tile, Tile::Pane(it) if tabs.get(*it).is_none());
        let closed = self.tree.tiles.iter().filter(|(_, tile)| is_closed(tile)).map(|it| *it.0);
        for tile in Vec::from_iter(closed) {
            self.tree.remove_recursively(tile);
        }
        for tab in tabs.ids() {
            if self.tree.tiles.find_pane(&tab).is_none() {
                self.add(tab);
            }
        }
        let active = tabs.active_id().and_then(|tab| self.tree.tiles.find_pane(&tab));
        self.tree.simplify(&Tab::simplification());
        for bar in bars(&self.tree) {
            self.show_latest(bar, tabs);
        }
        self.current = active.and_then(|tile| self.tree.tiles.parent_of(tile));
    }

    /// Brings the tab of a bar that was active last to its front.
    fn show_latest(&mut self, bar: TileId, tabs: &Tabs) {
        let tiles = &mut self.tree.tiles;
        let children = tiles.get_container(bar).map(Container::children_vec).unwrap_or_default();
        let latest = children.into_iter().max_by_key(|it| tabs.recency(*tiles.get_pane(it)?));
        if let Some(Tile::Container(Container::Tabs(bar))) = tiles.get_mut(bar) {
            bar.active = latest;
        }
    }

    fn add(&mut self, tab: TabId) {
        let bars = bars(&self.tree);
        let bar = self.current.filter(|it| bars.contains(it)).or(bars.first().copied());
        let tile = self.tree.tiles.insert_pane(tab);
        match bar {
            Some(bar) => self.tree.move_tile_to_container(tile, bar, usize::MAX, false),
            None => self.tree.root = Some(self.tree.tiles.insert_tab_tile(vec![tile])),
        }
    }

    /// Moves the active tab to a split of its own, right of all the others.
    fn split_off(&mut self, tabs: &Tabs) -> Option<()> {
        let tile = self.tree.tiles.find_pane(&tabs.active_id()?)?;
        let row = self.tree.tiles.insert_horizontal_tile(vec![self.tree.root?]);
        self.tree.root = Some(row);
        self.tree.move_tile_to_container(tile, row, usize::MAX, false);
        self.follow(tabs);
        Some(())
    }
}

struct Editors<'a> {
    session: &'a mut Session,
    /// How many splits there are.
    bars: usize,
    scope: Id,
}

impl Editors<'_> {
    fn close_button(&mut self, ui: &Ui, tab: &Response, subject: &Subject) {
        let corner =
            Rect::from_center_size(tab.rect.right_center() - vec2(14.0, 0.0), vec2(20.0, 20.0));
        let name = format!("Close the {} {}", subject.noun(), subject.name);
        let button = IconButton::new(icons::CLOSE, &name).tooltip("Close the tab").at(ui, corner);
        if button.clicked() || tab.middle_clicked() {
            self.session.view.close_tab(subject);
            ui.request_repaint();
        }
    }
}

impl egui_tiles::Behavior<TabId> for Editors<'_> {
    tab_bar_look!();

    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, tab: &mut TabId) -> UiResponse {
        let session = &mut *self.session;
        let Some(subject) = session.view.tabs.get(*tab).cloned() else { return UiResponse::None };
        let is_pressed = ui.input(|input| input.pointer.any_pressed())
            && ui.rect_contains_pointer(ui.max_rect());
        // The press that picks a split also works on what is under it.
        if is_pressed && session.view.tabs.active_id() != Some(*tab) {
            session.view.activate(subject.clone());
        }
        ui.shrink_clip_rect(ui.max_rect());
        // Its fields keep their ids, and so the keyboard, through a rename or a move.
        ui.scope_builder(egui::UiBuilder::new().scope_id(self.scope.with(*tab)), |ui| {
            if session.view.tabs.active_id() == Some(*tab) {
                session.refresh();
                find_bar::show(ui, session, &subject);
                stable(ui, "editor", |ui| editor(ui, session, &subject));
            } else {
                let show = |it: &mut Session| stable(ui, "editor", |ui| editor(ui, it, &subject));
                session.as_if_active(&subject, show);
            }
        });
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, tab: &TabId) -> WidgetText {
        self.session.view.tabs.get(*tab).map(|it| it.name.as_str().into()).unwrap_or_default()
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<TabId>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        state: &TabState,
    ) -> Response {
        let tabs = &self.session.view.tabs;
        let Some(subject) = tiles.get_pane(&tile).and_then(|tab| tabs.get(*tab)).cloned() else {
            return ui.allocate_response(egui::Vec2::ZERO, Sense::hover());
        };
        let is_active = tabs.active() == Some(&subject);
        let tab = Tab {
            title: &subject.name,
            icon: icon_of(&subject.referent),
            badges: Vec::new(),
            is_active: state.active,
            room: 14.0,
        };
        let response = tab.show(ui, id, Sense::click_and_drag());
        // A tab in front is scrolled to when it gets there, and when a split takes room from its bar.
        let now = (state.active, is_active, self.bars);
        if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), now)) != now
            && state.active
        {
            response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
        }
        if is_active && self.bars > 1 {
            let (rect, stroke) = (response.rect, Stroke::new(2.0, colors(ui).accent));
            ui.painter().hline(rect.x_range(), rect.top() + 1.0, stroke);
        }
        if response.clicked() || response.secondary_clicked() {
            self.session.view.activate(subject.clone());
            ui.request_repaint();
        }
        response.context_menu(|ui| context_menu(ui, self.session, TAB_COMMANDS));
        self.close_button(ui, &response, &subject);
        response
    }
}
