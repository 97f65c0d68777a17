//! The operations on clocks, holds and draws.

use super::Executor;
use crate::Host;
use crate::evaluation::code::{Chance, HeldRow};
use crate::evaluation::situation::{Situation, Subject};
use crate::running::act::HoldKey;
use crate::values::time::{self, Nanos, Span};

impl<H: Host> Executor<'_, H> {
    /// For how long the row has held, if it is true now.
    #[inline(always)]
    pub(super) fn time_held(&self, row: &HeldRow, of: &impl Subject) -> Option<Nanos> {
        let situation = of.situation()?;
        Some(if situation.memory.has_holds() { self.look_hold_up(row, situation) } else { 0 })
    }

    #[inline(never)]
    fn look_hold_up(&self, row: &HeldRow, situation: &Situation) -> Nanos {
        situation.memory.time_held(self.hold_key(row, situation), situation.now)
    }

    #[inline(always)]
    pub(super) fn has_ended(&self, span: Span, elapsed: Nanos) -> bool {
        let Some(since) = elapsed.checked_sub(span.end()) else { return false };
        if span.end() > 0 {
            let latest = &self.registers.latest_end;
            latest.set(time::later(latest.get(), Some(since)));
        }
        true
    }

    #[inline]
    pub(super) fn sample(&self, row: &HeldRow, of: &impl Subject) {
        let key = self.hold_key(row, of);
        self.registers.samples.borrow_mut().push(key);
    }

    #[inline(always)]
    fn hold_key(&self, row: &HeldRow, of: &impl Subject) -> HoldKey {
        let passed = row.passed.and_then(|it| self.object(it, of));
        HoldKey::new(row.row, self.row_target(row.target, of), passed)
    }

    #[inline(never)]
    pub(super) fn draw(&self, chance: &Chance, of: &impl Subject) -> f32 {
        let turn = self.turn_at(chance.depth);
        match of.situation().filter(|_| chance.is_per_visit) {
            Some(situation) => of.draws().draw_for_visit(chance.site, situation.scope.visit, turn),
            None => of.draws().draw(chance.site, turn),
        }
    }
}
