//! Turns a frame's input into changes of mode, and into intents.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Response};

use super::mode::Press;
use super::{Mode, Target, Viewport, rename, target_at};
use crate::exchange::Refusal;
use crate::{Diagram, Intent, Selection};

pub(crate) struct Gestures<'a> {
    pub diagram: &'a Diagram,
    pub selection: &'a Selection,
    pub viewport: &'a mut Viewport,
    pub refusal: Refusal<'a>,
    /// The only widget that takes the pointer, so that one context menu serves everything on it.
    pub ground: &'a Response,
    pub intents: &'a mut Vec<Intent>,
}

impl Gestures<'_> {
    pub fn follow(&mut self) {
        let ctx = &self.ground.ctx;
        self.viewport.pointer = ctx.pointer_latest_pos().filter(|it| it.is_finite());
        self.viewport.is_hovered = self.ground.contains_pointer();
        self.abandon_on_keys();
        self.viewport.steer(self.ground);
        // One by one, since a quick click or drag can begin and end within a frame.
        for (screen, is_down, modifiers) in primary_button_events(self.ground) {
            if is_down {
                self.press(screen, modifiers);
            } else {
                self.drag_to(screen, modifiers);
                self.release(screen);
            }
        }
        let (is_down, modifiers) = ctx.input(|it| (it.pointer.primary_down(), it.modifiers));
        if self.viewport.mode.is_held() && !is_down {
            self.viewport.cancel_gesture();
        }
        if let Some(screen) = self.viewport.pointer {
            self.drag_to(screen, modifiers);
        }
        if self.ground.secondary_clicked() {
            self.open_menu();
        }
    }

    fn abandon_on_keys(&mut self) {
        let keys: &[Key] = match self.viewport.mode {
            Mode::Idle => return,
            Mode::Renaming { .. } => &[Key::Escape],
            _ => &[Key::Escape, Key::Delete, Key::Backspace],
        };
        // With whatever modifiers the gesture is holding.
        let is_pressed = self.ground.ctx.input_mut(|input| {
            let count = input.events.len();
            input.events.retain(
                |event| !matches!(event, Event::Key { key, pressed: true, .. } if keys.contains(key)),
            );
            input.events.len() < count
        });
        if is_pressed {
            self.viewport.cancel_gesture();
        }
    }

    pub(super) fn target_at(&self, screen: Pos2) -> Target {
        target_at(self.diagram, self.selection, self.viewport.camera, screen)
    }

    fn press(&mut self, screen: Pos2, modifiers: Modifiers) {
        let is_ours = self.ground.hovered() || self.ground.is_pointer_button_down_on();
        if let Mode::Wiring(wiring) = &mut self.viewport.mode {
            wiring.is_held = true;
            if !is_ours {
                self.viewport.cancel_gesture();
            }
        } else if is_ours && self.ground.enabled() {
            self.intents.extend(rename::finish(self.viewport, self.diagram));
            let (target, graph) = (self.target_at(screen), self.viewport.camera.to_graph(screen));
            let holds_space = self.ground.ctx.input(|input| input.key_down(Key::Space));
            self.viewport.mode = if holds_space || (modifiers.alt && target.is_ground()) {
                Mode::Panning { grabbed: graph }
            } else {
                Mode::Pressed(Press { target, screen, graph, modifiers })
            };
        }
    }

    fn release(&mut self, screen: Pos2) {
        if !self.viewport.mode.is_held() {
            return;
        }
        match std::mem::take(&mut self.viewport.mode) {
            Mode::Pressed(press) => self.click(press),
            Mode::Moving(moving) => self.drop_nodes(&moving, screen),
            Mode::Reordering { region } => self.drop_region(region, screen),
            Mode::Boxing { corner, adds } => self.select_box(corner, screen, adds),
            Mode::Wiring(wiring) => self.drop_wire(wiring, screen),
            Mode::Idle | Mode::Panning { .. } | Mode::Renaming { .. } => {}
        }
    }

    fn open_menu(&mut self) {
        let Some(screen) = self.ground.interact_pointer_pos() else { return };
        self.intents.extend(rename::finish(self.viewport, self.diagram));
        self.viewport.cancel_gesture();
        let target = self.target_at(screen);
        if !target.is_in(self.selection) {
            self.intents.push(Intent::Select(target.alone()));
        }
        self.intents.push(Intent::Menu { at: self.spot_at(screen) });
    }

    /// The place on the grid for something new.
    pub(super) fn spot_at(&self, screen: Pos2) -> Pos2 {
        crate::geometry::snapped(self.viewport.camera.to_graph(screen))
    }
}

fn primary_button_events(ground: &Response) -> Vec<(Pos2, bool, Modifiers)> {
    let primary = |event: &Event| match *event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } => {
            pos.is_finite().then_some((pos, pressed, modifiers))
        }
        _ => None,
    };
    ground.ctx.input(|input| input.events.iter().filter_map(primary).collect())
}
