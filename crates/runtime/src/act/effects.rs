//! The steps that the game carries out.

use super::run::Cursor;
use super::runner::{Pass, Status};
use super::script::EffectUse;
use super::{Actor, EffectCall, Event, Progress, Runner};
use crate::situation::Scope;
use crate::{Object, Value, limits, time};

impl<H: Actor> Runner<'_, '_, H> {
    pub(super) fn effect(
        &mut self,
        used: &EffectUse,
        pass: &mut Pass,
        scope: Scope,
    ) -> Option<Status> {
        let (target, is_first) = match pass.run.get(used.slot) {
            Cursor::Acting(target) => (target, false),
            _ => (self.object(&used.target, scope)?, true),
        };
        pass.run.set(used.slot, Cursor::Idle);
        let may_last = self.bound.symbols.effects[used.effect].lasting && !pass.is_instant;
        let seconds = if may_last { time::seconds(pass.time) } else { 0.0 };
        let progress = self.call(used, target, seconds, is_first, scope);

        let never_ran = is_first && matches!(progress, None | Some(Progress::Refused));
        if may_last && !never_ran {
            pass.time = 0;
        }
        match progress {
            Some(Progress::Running) if may_last => {
                return Some(pass.note(used.slot, Status::Running, Cursor::Acting(target)));
            }
            Some(Progress::Running) => self.stop_effect(used.effect, target),
            Some(Progress::Spawned(object)) => self.join(used, object),
            None if !is_first => self.stop_effect(used.effect, target),
            _ => {}
        }
        progress.filter(|it| *it != Progress::Refused).map(|_| Status::Done)
    }

    /// `None` means that the game was not asked, as the target or an argument is missing.
    fn call(
        &mut self,
        used: &EffectUse,
        target: Object,
        seconds: f32,
        is_first: bool,
        scope: Scope,
    ) -> Option<Progress> {
        if target != Object::WORLD && !self.stage.host.exists(target) {
            return None;
        }
        let mut values = [const { Value::Bool(false) }; limits::ARGUMENTS];
        for (value, term) in values.iter_mut().zip(&used.arguments) {
            *value = self.value(term, scope)?;
        }
        let (effect, owner) = (self.effects[used.effect], self.memory.owner);
        let arguments = &values[..used.arguments.len()];
        let call = EffectCall { effect, owner, target, arguments, seconds, is_first };
        let progress = self.stage.host.effect(call);
        if is_first {
            let name = &self.bound.symbols.effects[used.effect].name;
            (self.observe)(Event::Effect { name, target, progress });
        }
        Some(progress)
    }

    fn join(&mut self, used: &EffectUse, spawned: Object) {
        if let Some(list) = used.joins {
            // The object is there, even if the list is too full to take it.
            let _ = self.insert(list, spawned.into());
        }
    }

    pub fn stop_effect(&mut self, effect: usize, target: Object) {
        if let Some(effect) = self.effects.get(effect) {
            self.stage.host.stop_effect(*effect, self.memory.owner, target);
        }
    }
}
