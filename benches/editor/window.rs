//! The editor in a window that is tessellated, but never shown.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::accesskit::Node;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2};
use gatewright::editor::{Editor, FileDialogs, FileRequest, Preferences, install_theme};
use gatewright_model::Project;

use crate::measure::{milliseconds, others_work};

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: pos2(1920.0, 1080.0) };

struct NoDialogs;

impl FileDialogs for NoDialogs {
    fn choose(&self, _: &FileRequest) -> Option<PathBuf> {
        None
    }
}

pub struct Window {
    ctx: Context,
    editor: Editor,
    _recovery: tempfile::TempDir,
    frames: u32,
    /// What a screen reader was told of in the latest frame, if one was listening.
    nodes: Vec<Node>,
}

impl Window {
    pub fn opening(path: &Path) -> Self {
        let ctx = Context::default();
        install_theme(&ctx);
        // With port 0 the system picks a free one, which no real game dials.
        let preferences: Preferences = ron::from_str(r#"(link_address: "0")"#).expect("they are");
        let mut editor = Editor::new(preferences, Arc::new(NoDialogs));
        let recovery = tempfile::tempdir().expect("a temporary folder");
        editor.start_autosave(&ctx, recovery.path().to_owned());
        let mut window = Self { ctx, editor, _recovery: recovery, frames: 0, nodes: Vec::new() };
        window.frame([]);
        window.editor.open_file(path);
        while window.editor.project().is_none() {
            window.frame([]);
            others_work();
        }
        window.settle();
        window
    }

    pub fn project(&self) -> Option<Arc<Project>> {
        self.editor.project()
    }

    /// Draws a frame, and returns its time.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        self.frames += 1;
        let (time, events) = (Some(f64::from(self.frames) / 60.0), Vec::from_iter(events));
        let input = RawInput { screen_rect: Some(SCREEN), time, events, ..RawInput::default() };
        milliseconds(|| {
            let mut output = self.ctx.run_ui(input, |ui| self.editor.ui(ui));
            output.textures_delta.clear();
            if let Some(update) = output.platform_output.accesskit_update.take() {
                self.nodes = update.nodes.into_iter().map(|(_, node)| node).collect();
            }
            self.ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point)
        })
    }

    /// Draws until the background has nothing left to do, and returns the longest frame.
    pub fn settle(&mut self) -> f64 {
        let (mut longest, mut calm) = (0.0_f64, 0);
        while calm < 3 {
            longest = longest.max(self.frame([]));
            calm = if others_work() { 0 } else { calm + 1 };
        }
        longest
    }

    /// Draws a frame for a screen reader, and returns the controls whose names start so.
    pub fn controls(&mut self, start: &str, events: impl IntoIterator<Item = Event>) -> Vec<Node> {
        self.ctx.enable_accesskit();
        self.frame(events);
        self.ctx.disable_accesskit();
        let is_meant = |node: &&Node| name(node).starts_with(start);
        self.nodes.iter().filter(is_meant).cloned().collect()
    }

    pub fn place_of(&mut self, start: &str) -> Pos2 {
        let controls = self.controls(start, []);
        middle(controls.first().unwrap_or_else(|| panic!("nothing is called \"{start}\"")))
    }

    /// Runs a command, or opens an asset, through the palette.
    pub fn go(&mut self, search: &str) {
        let search = Event::Text(search.to_owned());
        for event in [key(Modifiers::COMMAND, Key::K), search, key(Modifiers::NONE, Key::Enter)] {
            self.frame([event]);
            self.settle();
        }
    }
}

pub fn name(node: &Node) -> &str {
    node.label().or(node.value()).unwrap_or_default()
}

pub fn middle(node: &Node) -> Pos2 {
    let bounds = node.bounds().expect("a control has a place");
    pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0)
}

pub fn key(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

pub fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}
