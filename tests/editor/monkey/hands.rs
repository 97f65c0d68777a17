//! One random click, drag, scroll or key at a time.

use std::collections::HashSet;
use std::path::Path;

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, vec2};
use egui_kittest::kittest::NodeT;

use crate::driver::{CMD, Driver};

const TEXTS: [&str; 8] = ["a", "1", "-3,5", "list", "\"{é}\\", "1e38", "Stats.value[", "x/y.z"];

const KEYS: [(Modifiers, Key); 26] = [
    (Modifiers::NONE, Key::N),
    (Modifiers::NONE, Key::T),
    (Modifiers::NONE, Key::F6),
    (Modifiers::NONE, Key::Backspace),
    (Modifiers::NONE, Key::Enter),
    (Modifiers::NONE, Key::Enter),
    (Modifiers::NONE, Key::Escape),
    (Modifiers::NONE, Key::Delete),
    (Modifiers::NONE, Key::ArrowDown),
    (Modifiers::NONE, Key::ArrowRight),
    (Modifiers::NONE, Key::F2),
    (Modifiers::ALT, Key::ArrowUp),
    (CMD, Key::Enter),
    (CMD, Key::Z),
    (CMD, Key::Y),
    (CMD, Key::D),
    (CMD, Key::G),
    (CMD, Key::A),
    (CMD, Key::K),
    (CMD, Key::S),
    (CMD, Key::E),
    (CMD, Key::I),
    (CMD, Key::T),
    (Modifiers::NONE, Key::Tab),
    (Modifiers::NONE, Key::F5),
    (Modifiers::SHIFT, Key::F6),
];

/// What file dialogs are answered with.
const FILES: [&str; 3] = ["guard.ron", "other", "studio.ron"];

/// The name and the middle of each.
fn controls(editor: &Driver) -> Vec<(String, Pos2)> {
    let nodes = editor.harness.root().children_recursive();
    let placed = nodes.filter(|node| node.accesskit_node().has_bounds());
    let named = placed.filter_map(|it| Some((it.accesskit_node().label()?, it.rect().center())));
    // The editor keeps listening at a free port of its own.
    named.filter(|(name, _)| name != "Address").collect()
}

pub struct Hands<'a> {
    random: fastrand::Rng,
    /// The only folder that the editor is led to.
    folder: &'a Path,
    /// The controls that it has used, or that were there before it came to its place.
    known: HashSet<String>,
    clipboard: String,
}

impl<'a> Hands<'a> {
    pub fn new(seed: u64, folder: &'a Path, known: Vec<String>) -> Self {
        let (random, known) = (fastrand::Rng::with_seed(seed), known.into_iter().collect());
        Self { random, folder, known, clipboard: String::new() }
    }

    /// Mostly one that is new to it, so that it goes on into the menus and dialogs that it opens.
    fn spot(&mut self, controls: &[(String, Pos2)]) -> Pos2 {
        let new: Vec<_> = controls.iter().filter(|(name, _)| !self.known.contains(name)).collect();
        // What is in front comes last.
        let front = &new[new.len().saturating_sub(self.random.usize(4..60))..];
        let chosen = self.random.choice(front.iter().copied()).filter(|_| self.random.u8(..4) > 0);
        let (name, spot) = chosen.unwrap_or_else(|| &controls[self.random.usize(..controls.len())]);
        self.known.insert(name.clone());
        *spot
    }

    pub fn act(&mut self, editor: &mut Driver) {
        editor.answer_next_dialog(&self.folder.join(FILES[self.random.usize(..FILES.len())]));
        let controls = controls(editor);
        // Text could send an export out of the folder, or have the editor listen elsewhere.
        let may_type =
            !controls.iter().any(|(name, _)| name == "Export on every save" || name == "Secret");
        match self.random.u8(..20) {
            0..=11 => self.point(editor, &controls),
            12..=13 if may_type => {
                editor.harness.event(Event::Text(TEXTS[self.random.usize(..TEXTS.len())].into()));
            }
            14 if may_type => {
                let events = [Event::Copy, Event::Cut, Event::Paste(self.clipboard.clone())];
                editor.harness.event(events[self.random.usize(..events.len())].clone());
            }
            _ => {
                let (modifiers, key) = KEYS[self.random.usize(..KEYS.len())];
                editor.harness.key_press_modifiers(modifiers, key);
            }
        }
        self.follow_through(editor);
    }

    fn point(&mut self, editor: &Driver, controls: &[(String, Pos2)]) {
        let (harness, pos) = (&editor.harness, self.spot(controls));
        harness.hover_at(pos);
        let click = |button| {
            for pressed in [true, false] {
                harness.event(Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers: Modifiers::NONE,
                });
            }
        };
        match self.random.u8(..12) {
            0 => click(PointerButton::Secondary),
            1 => (0..2).for_each(|_| click(PointerButton::Primary)),
            2 => {
                let end = pos + vec2(self.random.f32() - 0.5, self.random.f32() - 0.5) * 500.0;
                harness.drag_at(pos);
                harness.hover_at(end);
                harness.drop_at(end);
            }
            3 => harness.event(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: vec2(0.0, f32::from(self.random.i16(-400..200))),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
                modifiers: Modifiers::NONE,
            }),
            _ => click(PointerButton::Primary),
        }
    }

    fn follow_through(&mut self, editor: &mut Driver) {
        editor.harness.step();
        for command in &editor.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        editor.harness.step();
        editor.step_while("Choose the file in the dialog");
    }
}
