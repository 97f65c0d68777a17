//! Carries out the hits and calls that actions have queued.

use super::queue::Request;
use super::trail::Arrival;
use super::{Arena, Driver, Fault};
use crate::{Actor, Event, Object, Program, Stage};

impl<P: Copy, E: Copy> Program<P, E> {
    /// Carries out the hits and calls that actions have queued, oldest first. All that one sets off
    /// is carried out before the next. Returns whether there were any.
    #[inline]
    pub fn settle<H: Actor<Property = P, Effect = E>>(
        &self,
        arena: &mut Arena,
        stage: &mut Stage<'_, H>,
        mut observe: impl FnMut(Object, Event<'_>),
    ) -> bool {
        // A game calls this after every instance's tick, and usually nothing waits.
        stage.signals.requests.needs_settling()
            && self.arena_driver(arena, stage, &mut observe).settle(|_, _| false, |_, _| false)
    }

    /// Like [`Program::settle`], but returns early if `has_to_wait` says so of the next request's
    /// object. The caller then does its own part, and calls this again to go on with the same chain.
    pub(crate) fn settle_until<H: Actor<Property = P, Effect = E>>(
        &self,
        arena: &mut Arena,
        stage: &mut Stage<'_, H>,
        has_to_wait: impl Fn(&Stage<'_, H>, Option<Object>) -> bool,
        was_switched_off: impl Fn(&H, Object) -> bool,
        mut observe: impl FnMut(Object, Event<'_>),
    ) {
        self.arena_driver(arena, stage, &mut observe).settle(has_to_wait, was_switched_off);
    }
}

impl<H: Actor> Driver<'_, '_, H> {
    fn settle(
        &mut self,
        has_to_wait: impl Fn(&Stage<'_, H>, Option<Object>) -> bool,
        was_switched_off: impl Fn(&H, Object) -> bool,
    ) -> bool {
        let mut any = false;
        loop {
            let stage = &mut *self.performer.stage;
            let is_under_way = stage.signals.requests.is_under_way();
            if is_under_way && has_to_wait(stage, stage.signals.requests.next_object()) {
                return any;
            }
            let Some((request, arrival)) = stage.signals.requests.take() else { break };
            any = true;
            // An earlier hit may have done away with this one's object, which is nobody's mistake.
            let is_too_late = is_under_way
                && matches!(request, Request::Hit(hit) if self.damageables.contains_key(&hit.part)
                    && (!stage.host.exists(hit.part) || was_switched_off(stage.host, hit.part)));
            if !is_too_late {
                self.follow(request, arrival);
            }
        }
        if let Some(object) = self.performer.stage.signals.requests.first_dropped.take() {
            self.performer.fault(object, Fault::TooManyCalls);
        }
        any
    }

    fn follow(&mut self, request: Request, arrival: Arrival) {
        match arrival {
            Arrival::First => {
                self.performer.renew_budget();
                self.carry_out(request);
            }
            Arrival::Again => self.carry_out(request),
            Arrival::Circling => self.performer.fault(request.object(), Fault::ChainTooDeep),
            Arrival::Spent => {}
        }
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            Request::Hit(hit) => _ = self.hit(&hit),
            Request::Damageable { on, method, profile } => {
                self.call_damageable(on, method, profile);
            }
            Request::Zone { on, method, visitor } => _ = self.call_zone(on, method, visitor),
        }
    }
}
