//! Finds every handle in a save.

use super::form::*;

type Change<'a> = dyn FnMut(&mut Handle) + 'a;

pub(super) fn visit(content: &mut Content, change: &mut Change) {
    content.handles(change);
}

trait Handles {
    fn handles(&mut self, visit: &mut Change);
}

impl Handles for Handle {
    fn handles(&mut self, visit: &mut Change) {
        visit(self);
    }
}

impl<T: Handles> Handles for Option<T> {
    fn handles(&mut self, visit: &mut Change) {
        self.iter_mut().for_each(|it| it.handles(visit));
    }
}

impl<T: Handles> Handles for Vec<T> {
    fn handles(&mut self, visit: &mut Change) {
        self.iter_mut().for_each(|it| it.handles(visit));
    }
}

/// Each type with the fields that hold handles.
macro_rules! in_fields {
    ($($type:ty: $($field:tt),*;)*) => {$(
        impl Handles for $type {
            fn handles(&mut self, visit: &mut Change) {
                $(self.$field.handles(visit);)*
            }
        }
    )*};
}

in_fields! {
    Variables: values, objects;
    (String, Value): 1;
    (String, Option<Handle>): 1;
    OwnValues: object, values;
    Hold: target, passed;
    Memory: owner, target, holds, sender, payload;
    Progress: steps;
    Effect: target;
    Machine: memory, active, stray_effects;
    Visit: progress;
    Sequence: memory, triggers, stray_effects;
    Trigger: cause, progress;
    Watcher: memory, given_target, called_target;
    Arena: zones, damageables;
    ArenaDetails: remainders, stays;
    Remainder: holder;
    Stay: visitor, zone;
    Zone: memory, touches, visitors;
    Touch: visitor, collider;
    Visitor: object;
    Damageable: memory, last_damager, reactions;
    (NameBits, Memory): 1;
    Signals: present, pending, calls, requests, first_dropped;
    (Request, u32): 0;
    Signal: sender, to, payload;
    Call: on, target, payload;
    Hit: part, attacker;
}

impl Handles for Content {
    fn handles(&mut self, visit: &mut Change) {
        match self {
            Self::Instance(_) => {}
            Self::Variables(it) | Self::VariablesWithWaves(it, _) => it.handles(visit),
            Self::VariablesWithObjects(it, _, objects) => {
                it.handles(visit);
                objects.handles(visit);
            }
            Self::Signals(it) => it.handles(visit),
            Self::SignalsWithCallers(it, callers) => {
                it.handles(visit);
                callers.handles(visit);
            }
            Self::Machine(it) => it.handles(visit),
            Self::Sequence(it) | Self::SequenceWithEnding(it, _) => it.handles(visit),
            Self::Watcher(it) => it.handles(visit),
            Self::Arena(it) => it.handles(visit),
            Self::ArenaWithDetails(it, details) => {
                it.handles(visit);
                details.handles(visit);
            }
        }
    }
}

impl Handles for Item {
    fn handles(&mut self, visit: &mut Change) {
        if let Self::Object(object) = self {
            object.handles(visit);
        }
    }
}

impl Handles for Value {
    fn handles(&mut self, visit: &mut Change) {
        match self {
            Self::One(item) => item.handles(visit),
            Self::List(items) => items.handles(visit),
        }
    }
}

impl Handles for Step {
    fn handles(&mut self, visit: &mut Change) {
        match self {
            Self::Effect(effect, _) => effect.handles(visit),
            Self::Each { items, .. } => items.handles(visit),
            _ => {}
        }
    }
}

impl Handles for Request {
    fn handles(&mut self, visit: &mut Change) {
        match self {
            Self::Hit(hit) => hit.handles(visit),
            Self::Damageable { on, .. } => visit(on),
            Self::Zone { on, visitor, .. } => {
                visit(on);
                visitor.handles(visit);
            }
        }
    }
}
