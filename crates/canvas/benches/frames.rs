//! What a frame costs, tessellation included. The contenders take turns, so that a busy machine
//! slows them alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

use egui::{Context, Event, Pos2, RawInput, Rect, Ui, Vec2, pos2, vec2};
use gatewright_canvas::{
    Canvas, Diagram, Edge, EdgeId, Lights, Node, NodeId, Palette, Selection, Shape, Viewport,
};

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: pos2(1280.0, 720.0) };
const SPACING: Vec2 = vec2(220.0, 150.0);
const ROUNDS: usize = 200;

/// States in a square, each with arrows to the next one and to the one below.
fn lattice(states: u64) -> (Vec<Node>, Vec<Edge>) {
    let columns = states.isqrt();
    let node = |index| Node {
        position: Some(
            (vec2((index % columns) as f32, (index / columns) as f32) * SPACING).to_pos2(),
        ),
        ..Node::new(NodeId(index), Shape::State, format!("State {index}"))
    };
    let edge = |index: u64| {
        let from = index / 2;
        let to = match index % 2 {
            0 if (from + 1).is_multiple_of(columns) || from + 1 == states => from - 1,
            0 => from + 1,
            _ if from + columns >= states => from - columns,
            _ => from + columns,
        };
        let (label, priority) = ("Health < 20".to_owned(), Some(index as usize % 2 + 1));
        Edge { label, priority, ..Edge::new(EdgeId(index), NodeId(from), NodeId(to)) }
    };
    ((0..states).map(node).collect(), (0..2 * states).map(edge).collect())
}

fn frame(ctx: &Context, content: impl FnMut(&mut Ui)) -> Duration {
    let events = vec![Event::PointerMoved(SCREEN.center())];
    let input = RawInput { screen_rect: Some(SCREEN), events, ..RawInput::default() };
    let start = Instant::now();
    let mut output = ctx.run_ui(input, content);
    output.textures_delta.clear();
    black_box(ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point));
    start.elapsed()
}

fn build(ctx: &Context, name: &str, (nodes, edges): (Vec<Node>, Vec<Edge>)) -> Diagram {
    let (mut graph, mut diagram) = (Some((nodes, edges)), None);
    let time = frame(ctx, |ui| {
        if let Some((nodes, edges)) = graph.take() {
            diagram = Some(Diagram::new(ui.ctx(), nodes, edges));
        }
    });
    println!("Diagram::new, {name}: {time:.1?}");
    diagram.expect("the frame has run")
}

struct Contender {
    ctx: Context,
    diagram: Diagram,
    viewport: Viewport,
    times: Vec<Duration>,
}

impl Contender {
    fn new(states: u64, is_close: bool) -> Self {
        let (ctx, mut viewport) = (Context::default(), Viewport::default());
        let diagram = build(&ctx, &format!("{states} states"), lattice(states));
        if is_close {
            // Six columns and five rows are in view.
            viewport.look_at((vec2(10.5, 10.0) * SPACING).to_pos2(), 1.0);
        }
        Self { ctx, diagram, viewport, times: Vec::new() }
    }

    fn run(&mut self) {
        let (selection, lights) = (&Selection::default(), &Lights::default());
        self.times.push(frame(&self.ctx, |ui| {
            let palette = &Palette::from_visuals(ui.visuals());
            Canvas { diagram: &self.diagram, selection, lights, palette }
                .show(ui, &mut self.viewport);
        }));
    }

    fn median_ms(mut self) -> f64 {
        self.times.sort();
        self.times[self.times.len() / 2].as_secs_f64() * 1e3
    }
}

fn main() {
    let (mut nodes, edges) = lattice(5000);
    nodes.iter_mut().for_each(|node| node.position = None);
    build(&Context::default(), "5000 states without positions", (nodes, edges));

    let (nodes, mut edges) = lattice(5000);
    let mut rng = fastrand::Rng::with_seed(1);
    edges.iter_mut().for_each(|edge| edge.to = Some(NodeId(rng.u64(..5000))));
    build(&Context::default(), "5000 states joined at random", (nodes, edges));
    let (nodes, mut edges) = lattice(75);
    edges.iter_mut().for_each(|edge| edge.to = Some(NodeId(rng.u64(..75))));
    build(&Context::default(), "75 states joined at random", (nodes, edges));

    let mut contenders =
        [Contender::new(500, true), Contender::new(5000, true), Contender::new(5000, false)];
    for _ in 0..ROUNDS {
        contenders.iter_mut().for_each(Contender::run);
    }
    let [small, large, whole] = contenders.map(Contender::median_ms);
    println!("30 of 500 in view:   {small:.3} ms");
    println!("30 of 5000 in view:  {large:.3} ms, {:.2} times that (at most 1.5)", large / small);
    println!("all 5000 in view:    {whole:.3} ms, {:.1} times that (at most 40)", whole / large);
}
