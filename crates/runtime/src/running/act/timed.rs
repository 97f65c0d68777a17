//! The steps that last for a span of time.

use super::pass::Pass;
use super::runner::Status;
use super::script::Length;
use super::step::Pc;
use super::{Actor, Runner, Slot, Timer};
use crate::values::time::Nanos;

/// What one tick has done to a span.
struct Lapse {
    timer: Timer,
    before: Nanos,
    is_over: bool,
}

impl Lapse {
    /// The share of the span that the tick covers. The last tick takes all that is left.
    fn share(&self) -> f32 {
        let Timer { elapsed, span } = self.timer;
        let earlier = if self.before == 0 { 0.0 } else { span.share(self.before) };
        let so_far = if self.is_over { 1.0 } else { span.share(elapsed) };
        (so_far - earlier) as f32
    }

    #[inline(always)]
    fn note(&self, at: Pc, slot: Slot, pass: &mut Pass) -> Status {
        pass.run.set_timer(slot, (!self.is_over).then_some(self.timer));
        if self.is_over { Status::Done } else { Status::Running(at) }
    }
}

impl<H: Actor> Runner<'_, H> {
    pub(super) fn start_timer(
        &mut self,
        slot: Slot,
        length: Length,
        pass: &mut Pass,
    ) -> Option<Status> {
        let (evaluator, memory, observe) = self.parts();
        let span = evaluator.span(length, memory, pass.at(), observe)?;
        pass.run.set_timer(slot, Some(Timer { elapsed: 0, span }));
        Some(Status::Done)
    }

    #[inline(always)]
    pub(super) fn wait(&self, at: Pc, slot: Slot, pass: &mut Pass) -> Status {
        self.spend(slot, pass).note(at, slot, pass)
    }

    #[inline(never)]
    pub(super) fn during(
        &mut self,
        at: Pc,
        (timer, share): (Slot, Slot),
        pass: &mut Pass,
    ) -> Status {
        let lapse = self.spend(timer, pass);
        if lapse.is_over || lapse.timer.elapsed > lapse.before {
            pass.run.set(share, lapse.share().to_bits().into());
            let status = self.run(at + 1, &mut Pass::instant(pass.run, pass.scope, 0));
            pass.run.set(share, 0);
            if status == Status::Refused {
                pass.run.set_timer(timer, None);
                return status;
            }
        }
        lapse.note(at, timer, pass)
    }

    #[inline(always)]
    fn spend(&self, slot: Slot, pass: &mut Pass) -> Lapse {
        let timer @ Timer { elapsed: before, span } = pass.run.timer(slot);
        if span.is_over(0) || pass.is_instant {
            return Lapse { timer, before, is_over: true };
        }
        let spent = if pass.is_leftover { span.head_start(pass.time) } else { pass.time };
        let elapsed = before.saturating_add(spent);
        let is_over = span.is_over(elapsed);
        let leftover = if is_over { span.leftover(elapsed, self.tick) } else { 0 };
        (pass.time, pass.is_leftover, pass.head_start) = (leftover, true, leftover);
        Lapse { timer: Timer { elapsed, span }, before, is_over }
    }
}
