//! What a zone can be told to do.

use super::ZoneDriver;
use super::instance::Visit;
use crate::arena::{Fault, ZoneCheck, ZoneEvent, ZoneOutcome};
use crate::export::ZoneMethod;
use crate::{Actor, Object};

impl<H: Actor> ZoneDriver<'_, '_, '_, H> {
    pub fn call(&mut self, method: ZoneMethod, visitor: Option<Object>) -> Result<bool, Fault> {
        self.dismiss_removed();
        let visitor = visitor.filter(|it| self.performer.exists(*it)).ok_or(Fault::NoVisitor);
        Ok(match method {
            ZoneMethod::ActivateAll => self.activate_all(),
            ZoneMethod::Activate => self.activate_for(visitor?, false),
            ZoneMethod::ForceActivate => self.activate_for(visitor?, true),
            ZoneMethod::Remove => self.dismiss(visitor?),
            ZoneMethod::ResetStored => self.forget(visitor?),
            ZoneMethod::ResetAll => self.forget_all(),
            ZoneMethod::Enable => self.enable(),
            ZoneMethod::Disable => self.disable(),
        })
    }

    fn activate_all(&mut self) -> bool {
        let (mut any, mut from) = (false, 0);
        while let Some((slot, visit)) = self.instance.visits.find_from(from, |it| it.is_inside) {
            any |= self.activate_for(visit.visitor, false);
            from = slot + 1;
        }
        any
    }

    /// One who has not come through the filters still needs the tags.
    fn activate_for(&mut self, visitor: Object, is_forced: bool) -> bool {
        let is_filtered = !is_forced && !self.instance.is_touched_by(visitor);
        let outcome = if !self.instance.is_enabled {
            ZoneOutcome::Disabled
        } else if is_filtered
            && let Err(check) = self.check(ZoneCheck::Tags, &self.rules.tags, visitor, visitor)
        {
            ZoneOutcome::Filtered(check)
        } else {
            self.activate(visitor, is_forced)
        };
        self.finish(visitor, None, outcome) == ZoneOutcome::Activated
    }

    /// The visit stays until the visitor leaves, as releasing now would undo an activation.
    pub fn forget(&mut self, visitor: Object) -> bool {
        let stored = self.instance.visit_mut(visitor).filter(|it| it.is_inside || it.is_using);
        let Some(visit) = stored else { return false };
        let was_inside = std::mem::take(&mut visit.is_inside);
        self.instance.set_using(visitor, false);
        if was_inside {
            self.unmark(visitor);
        }
        if !self.instance.is_touched_by(visitor) {
            self.close_visit(visitor);
        }
        self.tell(ZoneEvent::Forgot(visitor));
        true
    }

    fn forget_all(&mut self) -> bool {
        let (mut any, mut from) = (false, 0);
        let is_stored = |visit: &Visit| visit.is_inside || visit.is_using;
        while let Some((slot, visit)) = self.instance.visits.find_from(from, is_stored) {
            any |= self.forget(visit.visitor);
            from = slot + 1;
        }
        any
    }

    /// It also calls off a disabling that is still to come.
    fn enable(&mut self) -> bool {
        if self.instance.is_enabled {
            return self.instance.disables_at.take().is_some();
        }
        self.instance.is_enabled = true;
        self.tell(ZoneEvent::Enabled);
        self.sample();
        let mut from = 0;
        while let Some((slot, touch)) = self.instance.touches.all().find_from(from, |_| true) {
            self.admit(touch);
            from = slot + 1;
        }
        true
    }

    pub fn disable(&mut self) -> bool {
        if !self.instance.is_enabled {
            return false;
        }
        (self.instance.is_enabled, self.instance.disables_at) = (false, None);
        self.tell(ZoneEvent::Disabled);
        self.dismiss_all();
        self.instance.touches.let_none_count();
        self.instance.memory.clear_holds();
        true
    }
}
