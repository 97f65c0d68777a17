//! Names and tooltips for what is in view. These widgets take no clicks: the ground does.

use egui::accesskit::Action;
use egui::{
    Id, Label, PopupAnchor, Rect, Response, RichText, Role, Sense, Tooltip, Ui, WidgetInfo,
};

use crate::diagram::cards::shown_sections;
use crate::diagram::{Arrow, Link};
use crate::paint::{Picture, label_rect};
use crate::view::{
    Detail, FOLD_RADIUS, GRIP_RADIUS, Target, fold_center, handle_center, head_center,
};
use crate::{Diagram, Intent, Lights, Mark, Node, Palette, Selection, Shape};

/// A tooltip shows no more characters than this.
const LONGEST_TIP: usize = 1200;

/// Returns what a screen reader has asked for.
pub(crate) fn describe(ui: &Ui, id: Id, picture: &Picture) -> Option<Intent> {
    if picture.brush.camera.detail() == Detail::Blocks {
        return None;
    }
    let describer = Describer { ui, id, picture };
    let nodes = picture.nodes.iter().filter_map(|&node| describer.node(node));
    let arrows = picture.arrows.iter().filter_map(|arrow| describer.arrow(arrow));
    nodes.chain(arrows.map(Intent::Select)).last()
}

/// Says beside the pointer why a wire may not end there.
pub(crate) fn tell_refusal(ui: &Ui, id: Id, reason: &str, palette: &Palette) {
    let text = RichText::new(String::from_iter(reason.chars().take(LONGEST_TIP)));
    Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), id, PopupAnchor::Pointer)
        .gap(16.0)
        .show(|ui| ui.add(Label::new(text.color(palette.error)).selectable(false)));
}

struct Describer<'a> {
    ui: &'a Ui,
    id: Id,
    picture: &'a Picture<'a>,
}

impl Describer<'_> {
    fn widget(&self, rect: Rect, id: Id, info: impl Fn() -> WidgetInfo) -> Option<Response> {
        self.ui.is_rect_visible(rect).then(|| {
            let response = self.ui.interact(rect, id, Sense::hover());
            response.widget_info(info);
            response
        })
    }

    fn grip(&self, center: egui::Pos2, id: Id, name: impl Fn() -> String) {
        self.widget(Rect::from_pos(center).expand(GRIP_RADIUS), id, || info(name(), None));
    }

    fn node(&self, index: usize) -> Option<Intent> {
        let Picture { brush, diagram, lights, outlines, .. } = self.picture;
        let (node, graph) = (&diagram.nodes[index], outlines[index].rect);
        let id = self.id.with(("node", node.id));
        let head = brush.camera.rect_to_screen(diagram.nesting.head(index, graph));
        let body = self.widget(head, id, || {
            info(node_name(node, &diagram.path(index)), node_value(node, lights))
        })?;
        if node.shape.sends_arrows() {
            let name = || format!("Connect from {}", diagram.path(index));
            self.grip(handle_center(brush.camera, node.shape, graph), id.with("handle"), name);
        }
        let fold = self.fold_control(index, id.with("fold"));
        if self.picture.hovered.node() == Some(node.id)
            && self.picture.hovered != Target::Fold(node.id)
        {
            let is_cut_short = self.picture.hides_text_of_hovered.get();
            let text = whole_text(node, lights).filter(|_| is_cut_short);
            tooltip(
                &body,
                text.chain([node.note.as_str()]).chain(node.mark.as_ref().map(Mark::text)),
            );
        }
        self.is_activated(id).then(|| Intent::Select(Selection::node(node.id))).or(fold)
    }

    fn fold_control(&self, index: usize, id: Id) -> Option<Intent> {
        let Picture { brush, diagram, outlines, .. } = self.picture;
        let node = Some(&diagram.nodes[index]).filter(|it| it.shape.has_fold_control())?;
        let verb = if node.shape == Shape::Frame { "Fold" } else { "Expand" };
        let rect =
            Rect::from_pos(fold_center(brush.camera, outlines[index].rect)).expand(FOLD_RADIUS);
        let control =
            self.widget(rect, id, || info(format!("{verb} {}", diagram.path(index)), None))?;
        if self.picture.hovered == Target::Fold(node.id) {
            tooltip(&control, [verb].into_iter());
        }
        self.is_activated(id).then_some(Intent::Fold(node.id))
    }

    fn arrow(&self, arrow: &Arrow) -> Option<Selection> {
        let Picture { brush, diagram, lights, .. } = self.picture;
        let link = &diagram.links[arrow.link];
        let (edge, id) = (&link.edge, self.id.with(("edge", link.edge.id)));
        let head_name = || format!("End of arrow {}", ends(diagram, link));
        if !edge.is_implied {
            self.grip(head_center(brush.camera, arrow), id.with("head"), head_name);
        }
        let label = self.widget(label_rect(brush.camera, diagram, arrow), id, || WidgetInfo {
            selected: lights.verdicts.get(&edge.id).copied(),
            ..info(format!("Arrow {}", ends(diagram, link)), Some(edge.label.clone()))
        })?;
        if self.picture.hovered.edge() == Some(edge.id) {
            let mark = edge.mark.as_ref().map(Mark::text);
            tooltip(&label, [edge.label.as_str(), &edge.note].into_iter().chain(mark));
        }
        (!edge.is_implied && self.is_activated(id)).then(|| Selection::edge(edge.id))
    }

    fn is_activated(&self, id: Id) -> bool {
        self.ui.ctx().accesskit_node_builder(id, |node| node.add_action(Action::Click)).is_some()
            && self.ui.input(|input| input.has_accesskit_action_request(id, Action::Click))
    }
}

fn info(name: String, value: Option<String>) -> WidgetInfo {
    WidgetInfo { current_text_value: value, ..WidgetInfo::labeled(Role::Button, true, name) }
}

fn tooltip<'a>(response: &Response, lines: impl Iterator<Item = &'a str>) {
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    if !lines.is_empty() {
        response
            .clone()
            .on_hover_text(String::from_iter(lines.join("\n").chars().take(LONGEST_TIP)));
    }
}

/// A card's caption and footer, where it has them.
fn light_texts<'a>(node: &Node, lights: &'a Lights) -> impl Iterator<Item = &'a str> + use<'a> {
    let texts = lights.cards.get(&node.id).into_iter().flat_map(|it| [&it.caption, &it.footer]);
    texts.map(String::as_str).filter(|text| !text.is_empty())
}

fn whole_text<'a>(node: &'a Node, lights: &'a Lights) -> impl Iterator<Item = &'a str> {
    let sections =
        shown_sections(node).flat_map(|(_, it)| [&it.title].into_iter().chain(&it.lines));
    let lines = node.lines.iter().chain(sections).map(String::as_str);
    [node.shown_title()].into_iter().chain(lines).chain(light_texts(node, lights))
}

fn node_value(node: &Node, lights: &Lights) -> Option<String> {
    if lights.cards.contains_key(&node.id) {
        Some(Vec::from_iter(light_texts(node, lights)).join(". "))
    } else {
        lights.active.get(&node.id).cloned()
    }
}

fn node_name(node: &Node, path: &str) -> String {
    match node.shape {
        Shape::State | Shape::Final | Shape::Parent | Shape::Frame | Shape::Reference => {
            format!("State {path}")
        }
        Shape::Region => format!("Region {path}"),
        Shape::Card | Shape::Start | Shape::End => format!("Card {}", node.title),
        Shape::Entry => "Entry".to_owned(),
        Shape::AnyState => "Any State".to_owned(),
        Shape::Exit => "Exit".to_owned(),
        Shape::Outside => format!("Outside {}", node.title),
        Shape::Note => format!("Note {}", node.title.lines().next().unwrap_or_default()),
    }
}

fn ends(diagram: &Diagram, link: &Link) -> String {
    let title = |node: usize| diagram.path(node);
    let ends = format!("{} to {}", title(link.from), link.to.map_or("nothing".to_owned(), title));
    if link.twins_before == 0 { ends } else { format!("{ends} {}", link.twins_before + 1) }
}
