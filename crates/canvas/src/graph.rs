//! A graph, as the caller describes it.

use egui::Pos2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EdgeId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    State,
    Final,
    /// Holds states, and is folded. It opens on a double-click.
    Parent,
    /// An expanded parent: a header over the nodes that it holds.
    Frame,
    /// A frame that is one of the panes of its level. These stand side by side in their order.
    Region,
    /// Stands for another graph, which opens on a double-click.
    Reference,
    Entry,
    AnyState,
    /// Where arrows leave the machine, to come back through Entry.
    Exit,
    /// A ghost of a state beyond this level's border.
    Outside,
    /// Wrapped free text.
    Note,
    /// A title bar over [`Section`]s, with a port on each side.
    Card,
    /// The card that a sequence begins with.
    Start,
    /// The card that a sequence ends with.
    End,
}

impl Shape {
    pub fn accepts_arrows(self) -> bool {
        !matches!(self, Self::Entry | Self::AnyState | Self::Note | Self::Start)
    }

    pub fn sends_arrows(self) -> bool {
        !matches!(self, Self::Exit | Self::Note | Self::End)
    }

    pub fn is_renameable(self) -> bool {
        !matches!(self, Self::Entry | Self::AnyState | Self::Exit | Self::Start | Self::End)
    }

    pub(crate) fn is_frame(self) -> bool {
        matches!(self, Self::Frame | Self::Region)
    }

    pub(crate) fn has_fold_control(self) -> bool {
        matches!(self, Self::Parent | Self::Frame)
    }

    pub(crate) fn is_card(self) -> bool {
        matches!(self, Self::Card | Self::Start | Self::End)
    }
}

/// A group of lines on a card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    /// May be empty.
    pub title: String,
    /// Five are shown, then a count of the rest. A section without any is left out.
    pub lines: Vec<String>,
}

/// A problem or a gap in the tests, shown as a badge with the text as its tooltip.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Error(String),
    Warning(String),
    Unreached(String),
}

impl Mark {
    pub fn text(&self) -> &str {
        let (Self::Error(text) | Self::Warning(text) | Self::Unreached(text)) = self;
        text
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub id: NodeId,
    /// The frame that holds it, which has to come before it.
    pub parent: Option<NodeId>,
    /// The centre, in a space that the nodes with one parent share. Outside all frames that is graph
    /// space. A frame has the centre of its folded box, from which it grows right and down.
    /// Without one the node is placed clear of the others.
    pub position: Option<Pos2>,
    pub shape: Shape,
    pub is_initial: bool,
    /// Whether its box is hardly larger than its title, for a view of a whole graph.
    pub is_compact: bool,
    /// An index into [`Palette::hues`](crate::Palette::hues).
    pub hue: Option<usize>,
    pub title: String,
    /// Small lines under the title. Four are shown, then a count of the rest.
    pub lines: Vec<String>,
    /// What a parent holds, which is its first line while it is folded.
    pub summary: String,
    /// What a card shows instead of `lines`.
    pub sections: Vec<Section>,
    /// A glyph before the title, or nothing.
    pub icon: &'static str,
    /// Words for its tooltip.
    pub note: String,
    pub mark: Option<Mark>,
}

impl Node {
    pub fn new(id: NodeId, shape: Shape, title: impl Into<String>) -> Self {
        Self {
            id,
            parent: None,
            position: None,
            shape,
            is_initial: false,
            is_compact: false,
            hue: None,
            title: title.into(),
            lines: Vec::new(),
            summary: String::new(),
            sections: Vec::new(),
            icon: "",
            note: String::new(),
            mark: None,
        }
    }

    /// Makes it the box that a parent folds to.
    pub(crate) fn fold(&mut self) {
        self.shape = Shape::Parent;
        if !self.summary.is_empty() {
            self.lines.insert(0, self.summary.clone());
        }
    }

    /// The title, which Entry, Any State and Exit need not be given.
    pub(crate) fn shown_title(&self) -> &str {
        match self.shape {
            Shape::Entry if self.title.is_empty() => "Entry",
            Shape::AnyState if self.title.is_empty() => "Any State",
            Shape::Exit if self.title.is_empty() => "Exit",
            _ => &self.title,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub id: EdgeId,
    pub from: NodeId,
    /// Without a target, or with an unknown one, the arrow is a stub that can be dragged to one.
    pub to: Option<NodeId>,
    /// A long label is elided, and shown in full on hover.
    pub label: String,
    /// Words for its tooltip.
    pub note: String,
    pub priority: Option<usize>,
    /// Whether it stands for several arrows.
    pub is_bundle: bool,
    pub is_off: bool,
    /// Follows from the rest of the graph: drawn faint, and cannot be selected or retargeted.
    pub is_implied: bool,
    pub mark: Option<Mark>,
}

impl Edge {
    pub fn new(id: EdgeId, from: NodeId, to: impl Into<Option<NodeId>>) -> Self {
        let (label, note, priority, mark) = Default::default();
        let (to, [is_bundle, is_off, is_implied]) = (to.into(), [false; 3]);
        Self { id, from, to, label, note, priority, is_bundle, is_off, is_implied, mark }
    }
}
