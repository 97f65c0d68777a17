//! The graph canvas: boxes joined by arrows, for state machines, and cards joined by wires, for
//! event sequences and checklists.
//!
//! The caller describes a graph as a [`Diagram`] and keeps it until the graph changes.
//! Each frame a [`Canvas`] draws it through a [`Viewport`] and answers with [`Intent`]s.
//!
//! - The canvas knows egui only, and never changes the graph or the selection.
//! - Public points are in graph space, but the positions of nodes are in the space of the frame that
//!   holds them. Painting is in screen space, so that text stays crisp.
//! - A frame costs what is in view, and asks for no repaint while nothing happens.
//! - Any description can be drawn: a repeated id counts once, an arrow from an unknown node is left
//!   out, one to an unknown node dangles, and a position that is no number counts as none, as does a
//!   parent that is no earlier frame.
//!
//! This crate is a part of the editor, and may change in any release. Games and tools use
//! `gatewright-runtime`.

mod access;
mod canvas;
mod diagram;
mod exchange;
mod geometry;
mod graph;
mod minimap;
mod paint;
mod spatial;
mod view;

pub use canvas::{Canvas, Shown};
pub use diagram::{Align, Diagram};
pub use exchange::{CardLight, Intent, Lights, LineLight, Palette, Selection, Tone};
pub use geometry::GRID;
pub use graph::{Edge, EdgeId, Mark, Node, NodeId, Section, Shape};
pub use view::Viewport;
