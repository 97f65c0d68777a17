//! Gates and cooldowns, and the groups that choose an action or run them side by side.

use super::pass::Pass;
use super::runner::{Flow, Status};
use super::script::{Length, Term};
use super::step::{Admission, Choice, Pc, Thread};
use super::{Actor, Event, Runner, Slot};
use crate::Value;
use crate::evaluation::instance::Mark;

impl<H: Actor> Runner<'_, H> {
    #[inline]
    pub(super) fn begin(&mut self, at: Pc) -> Status {
        if self.bound.reports_actions {
            let action = self.script.steps[at as usize].action as usize;
            (self.observe)(Event::Action(&self.script.actions[action].site));
        }
        Status::Done
    }

    pub(super) fn begin_if(
        &mut self,
        at: Pc,
        (admission, cooldown): &(Admission, Option<(Mark, Length)>),
        pass: &Pass,
    ) -> Option<Status> {
        if !self.admits(admission, pass) {
            return Some(Status::Refused);
        }
        if let Some((mark, length)) = cooldown {
            let (tick, (evaluator, memory, observe)) = (self.tick, self.parts());
            let span = evaluator.span(*length, memory, pass.at(), observe)?;
            memory.start_cooldown(*mark, span, pass.head_start, tick);
        }
        Some(self.begin(at))
    }

    #[inline]
    pub(super) fn admits(&mut self, admission: &Admission, pass: &Pass) -> bool {
        let (evaluator, memory, observe) = self.parts();
        evaluator.admits(admission, memory, pass.at(), observe)
    }

    /// Each candidate in turn takes the choice over with its share of the weight so far. That
    /// gives each its due in one pass, so no gate is evaluated twice.
    #[inline(never)]
    pub(super) fn choose(&mut self, choices: &[Choice], pass: &Pass) -> Flow {
        let (mut chosen, mut total) = (Flow::Status(Status::Refused), 0.0);
        for choice in choices {
            let draw = f64::from(self.memory.draw_once(choice.draw));
            if self.admits(&choice.admission, pass)
                && let Some(weight) = self.weight(choice.weight, pass)
            {
                total += weight;
                chosen = if draw * total < weight { Flow::Jump(choice.start) } else { chosen };
            }
        }
        chosen
    }

    fn weight(&mut self, term: Option<Term>, pass: &Pass) -> Option<f64> {
        let Some(term) = term else { return Some(1.0) };
        match self.value(term, pass)? {
            Value::Float(weight) if weight > 0.0 => Some(weight.min(f32::MAX).into()),
            _ => None,
        }
    }

    /// Starts a thread, or lets it go on.
    pub(super) fn advance_thread(&mut self, start: Pc, slot: Slot, pass: &mut Pass) -> Status {
        let status = self.run(pass.run.thread(slot).unwrap_or(start), pass);
        pass.run.set_thread(slot, status.running_at());
        status
    }

    #[inline(never)]
    pub(super) fn together(
        &mut self,
        at: Pc,
        threads: &[Thread],
        any_done: Option<Slot>,
        pass: &mut Pass,
    ) -> Status {
        let start = (pass.time, pass.is_leftover, pass.head_start);
        let (mut last_to_end, mut any_running) = (start, false);
        for thread in threads {
            if pass.run.has_thread_ended(thread.slot) {
                continue;
            }
            (pass.time, pass.is_leftover, pass.head_start) = start;
            let status = self.advance_thread(thread.start, thread.slot, pass);
            if (pass.time, !pass.is_leftover) < (last_to_end.0, !last_to_end.1) {
                last_to_end = (pass.time, pass.is_leftover, pass.head_start);
            }
            match status {
                Status::Running(_) => any_running = true,
                Status::Done | Status::Refused => pass.run.end_thread(thread.slot),
            }
            if let Some(slot) = any_done.filter(|_| status == Status::Done && thread.counts) {
                pass.run.set(slot, 1);
            }
        }
        (pass.time, pass.is_leftover, pass.head_start) = last_to_end;
        if any_running {
            return Status::Running(at);
        }
        threads.iter().for_each(|thread| pass.run.set_thread(thread.slot, None));
        Status::ended(any_done.is_none_or(|slot| pass.run.take(slot) != 0))
    }
}
