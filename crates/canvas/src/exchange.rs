//! What the caller hands to the canvas each frame, and what it gets back.

use std::collections::{HashMap, HashSet};

use egui::{Color32, FontFamily, Pos2, Visuals};

use crate::{EdgeId, NodeId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub nodes: Vec<NodeId>,
    pub edges: Vec<EdgeId>,
}

impl Selection {
    pub fn node(id: NodeId) -> Self {
        Self { nodes: vec![id], edges: Vec::new() }
    }

    pub fn edge(id: EdgeId) -> Self {
        Self { nodes: Vec::new(), edges: vec![id] }
    }
}

/// What a running graph is doing. The caller asks for repaints while a glow fades.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lights {
    /// The active nodes, each with a caption such as `1.2 s`.
    pub active: HashMap<NodeId, String>,
    /// Whether an arrow would pass.
    pub verdicts: HashMap<EdgeId, bool>,
    /// From 1 for an arrow that has just fired, to 0.
    pub glows: HashMap<EdgeId, f32>,
    pub cards: HashMap<NodeId, CardLight>,
    /// The numbers of the nodes and arrows at which the run is to pause.
    pub breakpoints: HashSet<u64>,
}

impl Lights {
    pub(crate) fn is_active(&self, node: NodeId) -> bool {
        self.active.contains_key(&node)
            || self.cards.get(&node).is_some_and(|light| light.tone == Tone::Active)
    }
}

/// What a card is doing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardLight {
    pub tone: Tone,
    /// The stage, such as `Satisfied 1.2 s`.
    pub caption: String,
    /// What the card waits for. It hangs under the card and takes no room in the layout.
    pub footer: String,
    /// By section and line. May be shorter than they are.
    pub lines: Vec<Vec<LineLight>>,
}

impl CardLight {
    pub(crate) fn line(&self, section: usize, line: usize) -> LineLight {
        self.lines.get(section).and_then(|lines| lines.get(line)).copied().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Waiting,
    Active,
    Done,
    Failed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LineLight {
    #[default]
    None,
    Passes,
    Fails,
    /// With its progress from 0 to 1, if that is known.
    Running(Option<f32>),
    Done,
    Stopped,
}

/// Why a wire from one node to another may not be made, if it may not.
pub(crate) type Refusal<'a> = &'a dyn Fn(NodeId, NodeId) -> Option<String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    pub canvas: Color32,
    pub grid: Color32,
    pub card: Color32,
    pub field: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub selected: Color32,
    pub passed: Color32,
    pub failed: Color32,
    pub error: Color32,
    pub warning: Color32,
    /// The colours that nodes can be given.
    pub hues: &'static [Color32],
    pub strong_font: FontFamily,
}

impl Palette {
    /// For a caller without a theme of its own.
    pub fn from_visuals(visuals: &Visuals) -> Self {
        Self {
            canvas: visuals.extreme_bg_color,
            grid: visuals.faint_bg_color,
            card: visuals.panel_fill,
            field: visuals.widgets.inactive.bg_fill,
            hover: visuals.widgets.hovered.bg_fill,
            line: visuals.window_stroke.color,
            text: visuals.strong_text_color(),
            weak: visuals.text_color(),
            faint: visuals.weak_text_color(),
            accent: visuals.selection.stroke.color,
            selected: visuals.selection.bg_fill,
            passed: visuals.hyperlink_color,
            failed: visuals.warn_fg_color,
            error: visuals.error_fg_color,
            warning: visuals.warn_fg_color,
            hues: &[],
            strong_font: FontFamily::Proportional,
        }
    }
}

/// What the user asks for. Positions are in graph space.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Select(Selection),
    /// The new centres, sent once when a drag ends.
    Move(Vec<(NodeId, Pos2)>),
    /// Nodes were dropped on a frame that they were not in, with these centres.
    MoveInto {
        frame: NodeId,
        nodes: Vec<(NodeId, Pos2)>,
    },
    /// A region was dropped on another of its level, whose place in their order it is to take.
    Reorder {
        region: NodeId,
        onto: NodeId,
    },
    Connect {
        from: NodeId,
        to: NodeId,
    },
    CreateAndConnect {
        from: NodeId,
        at: Pos2,
    },
    Create {
        at: Pos2,
    },
    Retarget {
        edge: EdgeId,
        to: NodeId,
    },
    /// A wire was dropped on a node that refuses it, for this reason.
    Refused(String),
    Open(NodeId),
    /// Expands a parent, or folds a frame.
    Fold(NodeId),
    Rename {
        node: NodeId,
        name: String,
    },
    /// A context menu opens here.
    Menu {
        at: Pos2,
    },
}
