//! Visitors coming, staying and going.

use super::ZoneDriver;
use super::touches::Touch;
use crate::arena::{ZoneCheck, ZoneEvent, ZoneOutcome};
use crate::values::time::Nanos;
use crate::{Actor, Object};

impl<H: Actor> ZoneDriver<'_, '_, '_, H> {
    pub fn tick(&mut self, elapsed: Nanos) {
        let now = self.instance.memory.now.saturating_add(elapsed);
        self.instance.memory.now = now;
        self.instance.touches.tidy();
        self.instance.visits.tidy();
        self.dismiss_removed();
        if self.instance.disables_at.is_some_and(|at| now >= at) {
            self.disable();
        }
        self.sample();
        let mut from = 0;
        while let Some((slot, visit)) = self.instance.visits.find_from(from, |it| it.is_inside) {
            self.run_quietly(&self.rules.while_inside, visit.visitor);
            from = slot + 1;
        }
    }

    pub fn touch(&mut self, visitor: Object, collider: Object) -> ZoneOutcome {
        self.dismiss_removed();
        if !self.performer.exists(visitor) || !self.performer.exists(collider) {
            return ZoneOutcome::NoVisitor;
        }
        let touch = self.instance.touches.add(visitor, collider);
        self.admit(touch)
    }

    /// Lets a touch try to enter.
    pub fn admit(&mut self, touch: Touch) -> ZoneOutcome {
        let Touch { visitor, collider, counts } = touch;
        let has_entered = self.instance.is_touched_by(visitor);
        let outcome = if counts {
            ZoneOutcome::AlreadyInside
        } else if !self.instance.is_enabled {
            ZoneOutcome::Disabled
        } else if let Err(check) = self.filter(visitor, collider) {
            ZoneOutcome::Filtered(check)
        } else {
            self.instance.touches.let_count(touch);
            if has_entered { ZoneOutcome::AlreadyInside } else { self.enter(visitor) }
        };
        self.finish(visitor, Some(collider), outcome)
    }

    fn filter(&mut self, visitor: Object, collider: Object) -> Result<(), ZoneCheck> {
        self.check(ZoneCheck::Layer, &self.rules.layer, visitor, collider)?;
        self.check(ZoneCheck::Tags, &self.rules.tags, visitor, visitor)?;
        self.check(ZoneCheck::Bone, &self.rules.bone, visitor, collider)
    }

    fn enter(&mut self, visitor: Object) -> ZoneOutcome {
        self.instance.open_visit(visitor, true);
        self.stays.put_last(self.stay(visitor));
        self.run_quietly(&self.rules.mark, visitor);
        self.run(&self.rules.prepare, visitor);
        self.tell(ZoneEvent::Entered(visitor));
        self.run(&self.rules.on_enter, visitor);
        self.run(&self.rules.enter_reaction, visitor);
        self.renew_holds(Some(visitor));
        self.renew_holds(None);
        if self.rules.automatic { self.activate(visitor, false) } else { ZoneOutcome::Entered }
    }

    /// Returns whether the visitor exited.
    pub fn leave(&mut self, visitor: Object, collider: Object) -> bool {
        let had_entered = self.instance.is_touched_by(visitor);
        self.instance.touches.remove(visitor, collider);
        let was_inside = self.instance.visit(visitor).is_some_and(|visit| visit.is_inside);
        had_entered && !self.instance.is_touched_by(visitor) && self.dismiss(visitor) && was_inside
    }

    /// Ends a visit, and returns whether there was one. Nothing is done to a removed visitor.
    pub fn dismiss(&mut self, visitor: Object) -> bool {
        let Some(&visit) = self.instance.visit(visitor) else { return false };
        let exists = self.performer.exists(visitor);
        if exists {
            self.release(visit);
        }
        if visit.is_inside {
            self.unmark(visitor);
            self.tell(ZoneEvent::Exited(visitor));
            self.run(&self.rules.on_exit, visitor);
        }
        if visit.is_inside && exists {
            self.run(&self.rules.exit_reaction, visitor);
        }
        self.close_visit(visitor);
        // A row that names the visitor, rather than looking at whoever is inside, counts on.
        self.instance.memory.open_holds_of(visitor);
        self.renew_holds(None);
        self.instance.memory.close_holds();
        true
    }

    pub fn dismiss_all(&mut self) {
        let mut from = 0;
        while let Some((slot, visit)) = self.instance.visits.find_from(from, |_| true) {
            self.dismiss(visit.visitor);
            from = slot + 1;
        }
    }

    /// A game's physics may report no exit for an object that is removed.
    pub fn dismiss_removed(&mut self) {
        let removals = self.removals();
        if removals.is_some() && removals == *self.instance.removals_seen {
            return;
        }
        *self.instance.removals_seen = removals;
        let owner = self.instance.memory.owner;
        let is_gone = |this: &Self, it| !this.performer.exists(it) || !this.performer.exists(owner);
        let mut from = 0;
        while let Some((slot, touch)) = (self.instance.touches.all())
            .find_from(from, |it| is_gone(self, it.collider) || is_gone(self, it.visitor))
        {
            from = self.resume_after(slot, |this| this.leave(touch.visitor, touch.collider));
        }
        from = 0;
        while let Some((slot, visit)) =
            self.instance.visits.find_from(from, |it| is_gone(self, it.visitor))
        {
            from = self.resume_after(slot, |this| this.dismiss(visit.visitor));
        }
    }

    fn removals(&self) -> Option<u64> {
        self.performer.stage.host.removals()
    }

    /// Runs the exit of the one in a slot, and returns where the search for removed ones goes on.
    /// That is the start if the exit's actions may have removed more.
    fn resume_after(&mut self, slot: usize, exit: impl FnOnce(&mut Self) -> bool) -> usize {
        let before = self.removals();
        exit(self);
        if before.is_some() && before == self.removals() { slot + 1 } else { 0 }
    }

    /// Held rows count for each visitor inside. Those about other objects count without any.
    pub fn sample(&mut self) {
        if self.compiled.script.watches.is_empty() {
            return;
        }
        self.instance.memory.open_holds();
        let mut from = 0;
        while let Some((slot, visit)) = self.instance.visits.find_from(from, |it| it.is_inside) {
            self.renew_holds(Some(visit.visitor));
            from = slot + 1;
        }
        self.renew_holds(None);
        self.instance.memory.close_holds();
    }

    fn renew_holds(&mut self, visitor: Option<Object>) {
        let watches = 0..self.compiled.script.watches.len();
        if watches.is_empty() || !self.instance.is_enabled {
            return;
        }
        let at = self.instance.encounter(visitor);
        self.performer.evaluating(
            (self.compiled, &mut self.instance.memory),
            |evaluator, memory, _| {
                evaluator.sample(&watches, memory, &at.scope());
            },
        );
    }
}
