//! A canvas in a test window, with a caller that follows its selections.

use egui::{Event, Modifiers, PointerButton, Pos2, Vec2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use gatewright_canvas::*;

pub const IDLE: NodeId = NodeId(1);
pub const CHASE: NodeId = NodeId(2);
pub const COMBAT: NodeId = NodeId(3);
pub const ANY: NodeId = NodeId(4);
pub const NOTE: NodeId = NodeId(5);
pub const SEES: EdgeId = EdgeId(1);
/// A place in graph space with nothing near it.
pub const EMPTY: Pos2 = pos2(150.0, 100.0);

pub const REASON: &str = "That would close a cycle";

pub fn section(title: &str, lines: &[&str]) -> Section {
    Section { title: title.into(), lines: lines.iter().map(|&line| line.into()).collect() }
}

/// Edges numbered from 0.
pub fn wires(ends: &[(u64, u64)]) -> Vec<Edge> {
    let wire = |(id, &(from, to))| Edge::new(EdgeId(id), NodeId(from), NodeId(to));
    (0..).zip(ends).map(wire).collect()
}

pub fn node(id: NodeId, shape: Shape, title: &str, x: f32, y: f32) -> Node {
    Node { position: Some(pos2(x, y)), ..Node::new(id, shape, title) }
}

#[derive(Default)]
pub struct Caller {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Clear it after changing the graph.
    pub diagram: Option<Diagram>,
    pub selection: Selection,
    pub lights: Lights,
    pub viewport: Viewport,
    pub intents: Vec<Intent>,
    /// The one wire that is refused.
    pub refused: Option<(NodeId, NodeId)>,
    pub saw_delete: bool,
}

impl Caller {
    fn show(&mut self, ui: &mut egui::Ui) {
        let build = || Diagram::new(ui.ctx(), self.nodes.clone(), self.edges.clone());
        let diagram = self.diagram.get_or_insert_with(build);
        let palette = &Palette::from_visuals(ui.visuals());
        let canvas = Canvas { diagram, selection: &self.selection, lights: &self.lights, palette };
        let refusal = |from, to| (self.refused == Some((from, to))).then(|| REASON.to_owned());
        let shown = canvas.show_with(ui, &mut self.viewport, &refusal);
        shown.response.context_menu(|ui| _ = ui.button("Menu item"));
        self.saw_delete |= ui.input(|input| input.key_pressed(egui::Key::Delete));
        for intent in shown.intents {
            if let Intent::Select(selection) = &intent {
                self.selection = selection.clone();
            }
            self.intents.push(intent);
        }
    }
}

pub struct Rig(pub Harness<'static, Caller>);

impl Rig {
    pub fn new(nodes: Vec<Node>, edges: Vec<Edge>) -> Self {
        let builder = Harness::builder().with_size(vec2(900.0, 600.0)).with_step_dt(1.0 / 60.0);
        let builder = builder.with_max_steps(120).allow_missing_glyphs();
        let caller = Caller { nodes, edges, ..Caller::default() };
        Self(builder.build_ui_state(|ui, caller: &mut Caller| caller.show(ui), caller))
    }

    /// Small enough to be shown at 100%.
    pub fn guard() -> Self {
        let nodes = vec![
            node(IDLE, Shape::State, "Idle", 0.0, 0.0),
            node(CHASE, Shape::State, "Chase", 300.0, 0.0),
            node(COMBAT, Shape::Parent, "Combat", 300.0, 200.0),
            node(ANY, Shape::AnyState, "", 0.0, 200.0),
            node(NOTE, Shape::Note, "Remember\nthe dog", 150.0, 300.0),
        ];
        Self::new(nodes, vec![Edge { label: "Sees".into(), ..Edge::new(SEES, IDLE, CHASE) }])
    }

    pub fn caller(&mut self) -> &mut Caller {
        self.0.state_mut()
    }

    pub fn diagram(&self) -> &Diagram {
        self.0.state().diagram.as_ref().expect("a frame has run")
    }

    pub fn with_viewport(&mut self, act: impl FnOnce(&mut Viewport)) {
        act(&mut self.caller().viewport);
        self.0.run();
    }

    /// The intents since the last call.
    pub fn intents(&mut self) -> Vec<Intent> {
        self.0.run();
        std::mem::take(&mut self.caller().intents)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.query_by_label(name).is_some()
    }

    pub fn at(&self, name: &str) -> Pos2 {
        self.0.get_by_label(name).rect().center()
    }

    pub fn screen(&self, graph: Pos2) -> Pos2 {
        self.0.state().viewport.to_screen(graph)
    }

    pub fn send(&mut self, event: Event) {
        self.0.input_mut().events.push(event);
        self.0.step();
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.send(Event::ModifiersChanged(modifiers));
    }

    pub fn move_to(&mut self, screen: Pos2) {
        self.send(Event::PointerMoved(screen));
    }

    pub fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.move_to(pos);
        let modifiers = self.0.ctx.input(|input| input.modifiers);
        self.send(Event::PointerButton { pos, button, pressed, modifiers });
    }

    pub fn press(&mut self, screen: Pos2) {
        self.button(PointerButton::Primary, screen, true);
    }

    pub fn release(&mut self, screen: Pos2) {
        self.button(PointerButton::Primary, screen, false);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.press(from);
        self.release(to);
    }

    pub fn drag_by(&mut self, name: &str, offset: Vec2) {
        self.drag(self.at(name), self.at(name) + offset);
    }

    pub fn click(&mut self, screen: Pos2) {
        self.drag(screen, screen);
    }

    pub fn double_click(&mut self, screen: Pos2) {
        self.click(screen);
        self.click(screen);
        self.0.run();
    }

    pub fn key(&mut self, key: egui::Key) {
        self.0.key_press(key);
        self.0.step();
    }
}
