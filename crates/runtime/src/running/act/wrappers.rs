//! The steps that watch over others on each tick: While, Time Limit, Repeat and Best Choice.

use super::evaluator::At;
use super::pass::Pass;
use super::runner::Status;
use super::script::{ListIndex, Term};
use super::step::{Best, Body, Choice, Op, Pc, Rule, Wrapper};
use super::{Actor, Evaluator, Memory, Observer, Runner, Slot, Timer};
use crate::{Host, Value};

impl Status {
    /// The next tick has to come back to the step that watches, at `at`.
    fn watched_from(self, at: Pc) -> Self {
        if let Self::Running(_) = self { Self::Running(at) } else { self }
    }
}

impl<H: Actor> Runner<'_, H> {
    #[inline(never)]
    pub(super) fn wrap(&mut self, at: Pc, wrapper: &Wrapper, pass: &mut Pass) -> Option<Status> {
        let status = match wrapper.rule {
            Rule::While(gate) => self.while_passing(gate, wrapper, pass),
            Rule::TimeLimit(timer) => self.within_limit(timer, wrapper, pass),
            Rule::Repeat { laps_left, cost } => self.repeat(laps_left, cost, wrapper, pass)?,
        };
        Some(status.watched_from(at))
    }

    fn stop_body(&mut self, body: &Body, pass: &mut Pass) {
        self.stop_steps(&body.slots, pass.run.thread(body.thread), pass.run);
        pass.run.set_thread(body.thread, None);
    }

    fn while_passing(
        &mut self,
        gate: ListIndex,
        &Wrapper { start, ref body, .. }: &Wrapper,
        pass: &mut Pass,
    ) -> Status {
        // On the first tick the gate has just been tried.
        if pass.run.thread(body.thread).is_some() {
            let (evaluator, memory, observe) = self.parts();
            if !evaluator.passes(gate, memory, pass.at(), observe) {
                self.stop_body(body, pass);
                return Status::Refused;
            }
        }
        self.advance_thread(start, body.thread, pass)
    }

    /// The steps get none of the time beyond the limit, so they come as far at any frame rate.
    fn within_limit(
        &mut self,
        slot: Slot,
        &Wrapper { start, ref body, .. }: &Wrapper,
        pass: &mut Pass,
    ) -> Status {
        let Timer { elapsed, span } = pass.run.timer(slot);
        let spent = if pass.is_leftover { span.head_start(pass.time) } else { pass.time };
        let elapsed = elapsed.saturating_add(spent);
        let is_over = span.is_over(elapsed);
        let beyond = if is_over { span.leftover(elapsed, self.tick).min(pass.time) } else { 0 };
        pass.time -= beyond;
        let status = self.advance_thread(start, body.thread, pass);
        let goes_on = status.running_at().is_some();
        pass.run.set_timer(slot, (goes_on && !is_over).then_some(Timer { elapsed, span }));
        if goes_on && is_over {
            self.stop_body(body, pass);
            (pass.time, pass.is_leftover, pass.head_start) = (beyond, true, beyond);
            return Status::Refused;
        }
        pass.time += beyond;
        if pass.is_leftover {
            pass.head_start += beyond;
        }
        status
    }

    pub(super) fn start_laps(
        &mut self,
        slot: Slot,
        count: Term,
        pass: &mut Pass,
    ) -> Option<Status> {
        let Value::Int(count) = self.value(count, pass)? else { return None };
        pass.run.set(slot, count.try_into().unwrap_or(0));
        Some(Status::Done)
    }

    /// Fails once the budget is spent.
    fn repeat(
        &mut self,
        laps_left: Option<Slot>,
        cost: usize,
        &Wrapper { start, ref body, .. }: &Wrapper,
        pass: &mut Pass,
    ) -> Option<Status> {
        let status = loop {
            if laps_left.is_some_and(|slot| pass.run.get(slot) == 0) {
                break Some(Status::Done);
            }
            let (is_new_lap, time) = (pass.run.thread(body.thread).is_none(), pass.time);
            if is_new_lap && !self.budget.spend(cost) {
                break None;
            }
            match (self.advance_thread(start, body.thread, pass), laps_left) {
                (running @ Status::Running(_), _) => return Some(running),
                (Status::Refused, _) => break Some(Status::Refused),
                (Status::Done, Some(slot)) => pass.run.set(slot, pass.run.get(slot) - 1),
                (Status::Done, None) if pass.is_instant => break Some(Status::Done),
                // The next lap starts now only if a span has left it some of this one's time.
                (Status::Done, None) if is_new_lap && !(1..time).contains(&pass.leftover()) => {
                    return Some(Status::Running(start));
                }
                (Status::Done, None) => {}
            }
        };
        laps_left.inspect(|slot| pass.run.set(*slot, 0));
        status
    }

    #[inline(never)]
    pub(super) fn best(&mut self, at: Pc, best: &Best, pass: &mut Pass) -> Status {
        let Best { options, body, .. } = best;
        let step = pass.run.thread(body.thread);
        let running = step.and_then(|step| options.iter().rfind(|it| it.start <= step));
        let winner = self.challenger(best, running, pass);
        if winner.and(running).is_some() {
            self.stop_body(body, pass);
        }
        let start = winner.or(running).map(|it| it.start);
        if winner.is_none() && step.is_some_and(|it| self.idles(it, pass)) {
            return Status::Running(at);
        }
        start
            .map_or(Status::Refused, |it| self.advance_thread(it, body.thread, pass))
            .watched_from(at)
    }

    /// Whether the step is a Repeat Forever without actions, which is how an option is kept running.
    #[inline(always)]
    fn idles(&self, at: Pc, pass: &Pass) -> bool {
        let Op::Wrap(wrapper) = &self.script.steps[at as usize].op else { return false };
        matches!(wrapper.rule, Rule::Repeat { laps_left: None, .. })
            && wrapper.is_empty
            && !pass.is_instant
            && self.script.waves.is_empty()
    }

    /// The option with the highest score that may start, if that beats the running one.
    #[inline(always)]
    fn challenger<'b>(
        &mut self,
        best: &'b Best,
        running: Option<&Choice>,
        pass: &Pass,
    ) -> Option<&'b Choice> {
        let (evaluator, memory, observe) = self.parts();
        let at = pass.at();
        let mut to_beat = running.and_then(|it| evaluator.score(it, memory, at, observe));
        if let Some((score, margin)) = to_beat.as_mut().zip(best.margin) {
            *score += evaluator.float(margin, memory, at, observe).unwrap_or(0.0).max(0.0);
        }
        let mut winner = None;
        for option in &best.options {
            if running.is_none_or(|own| own.start != option.start)
                && let Some(score) = evaluator.score(option, memory, at, observe)
                && to_beat.is_none_or(|best| score > best)
                && evaluator.admits(&option.admission, memory, at, observe)
            {
                (winner, to_beat) = (Some(option), Some(score));
            }
        }
        winner
    }
}

impl<H: Host> Evaluator<'_, H> {
    #[inline(always)]
    fn score(
        &self,
        option: &Choice,
        memory: &mut Memory,
        at: At,
        observe: &mut Observer,
    ) -> Option<f32> {
        let Some(term) = option.weight else { return Some(1.0) };
        self.float(term, memory, at, observe).filter(|it| !it.is_nan())
    }
}
