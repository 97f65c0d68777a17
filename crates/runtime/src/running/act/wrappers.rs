//! The steps that watch over others on each tick: While, Time Limit, Repeat and Best Choice.

use super::pass::Pass;
use super::runner::Status;
use super::script::{ListIndex, Term};
use super::step::{Best, Body, Choice, Pc, Rule, Wrapper};
use super::{Actor, Runner, Slot, Timer};
use crate::Value;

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
        start
            .map_or(Status::Refused, |it| self.advance_thread(it, body.thread, pass))
            .watched_from(at)
    }

    /// The option with the highest score that may start, if that beats the running one.
    fn challenger<'b>(
        &mut self,
        best: &'b Best,
        running: Option<&Choice>,
        pass: &Pass,
    ) -> Option<&'b Choice> {
        let margin = |this: &mut Self| best.margin.and_then(|it| this.float(it, pass));
        let own = running.and_then(|it| self.score(it, pass));
        let mut to_beat = own.map(|score| score + margin(self).unwrap_or(0.0).max(0.0));
        let mut winner = None;
        for option in
            best.options.iter().filter(|it| running.is_none_or(|own| own.start != it.start))
        {
            let score = self.score(option, pass).filter(|it| to_beat.is_none_or(|best| *it > best));
            if score.is_some() && self.admits(&option.admission, pass) {
                (winner, to_beat) = (Some(option), score);
            }
        }
        winner
    }

    fn score(&mut self, option: &Choice, pass: &Pass) -> Option<f32> {
        option.weight.map_or(Some(1.0), |it| self.float(it, pass)).filter(|it| !it.is_nan())
    }
}
