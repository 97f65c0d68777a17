//! What a game tells its logic. Each call runs at once, with all that follows from it.

use std::time::Duration;

use super::attachment::Command;
use super::driver::{ArenaCall, Driver};
use super::hooks::record;
use super::{InstanceId, Logic, Sort, Source, Turn};
use crate::arena::{Contact, HitOutcome, ZoneOutcome};
use crate::export::{DamageMethod, ZoneMethod};
use crate::machine::NoSuchState;
use crate::{Actor, Call, Event, Hit, Object, Signal};

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Sends a signal that is seen in the next turns: those of the tick that has begun, or else of
    /// the next.
    pub fn send(&mut self, signal: Signal) {
        match self.open_tick {
            Some(_) => self.signals_mut().send_now(signal),
            None => self.signals_mut().send(signal),
        }
    }

    /// Stops what runs on the objects that are gone or off now, rather than in the next tick.
    pub fn refresh<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        record!(self.refresh(host,; observe), Refresh);
        self.drive(host, observe, |driver| driver.refresh_all());
    }

    /// Stops an instance with its last actions. It then ignores ticks and calls.
    pub fn stop<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        instance: InstanceId,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        record!(self.stop(host, instance,; observe), self.instance_name(instance).map(Stop));
        let Some((object, attachment)) = self.roster.by_id_mut(instance) else { return };
        attachment.is_on = false;
        self.drive(host, observe, |driver| driver.refresh_object(object));
    }

    /// Lets a stopped instance run again. A machine that is in no state enters its first at once.
    pub fn start<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        instance: InstanceId,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        record!(self.start(host, instance,; observe), self.instance_name(instance).map(Start));
        let Some((_, attachment)) = self.roster.by_id_mut(instance) else { return };
        attachment.is_on = true;
        let enters = attachment.sort == Sort::Machine && !attachment.is_running;
        self.drive(host, observe, |driver| {
            if let Some(place) = driver.runnable(instance).filter(|_| enters) {
                driver.take_turn(place, Duration::ZERO);
            }
        });
    }

    /// Sends a machine to a state, as [`Program::go_to`](crate::Program::go_to) does. One that is
    /// stopped, or whose object is off, does nothing.
    ///
    /// # Errors
    /// If the instance is no machine that has a state with this path.
    pub fn go_to<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        instance: InstanceId,
        path: &str,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) -> Result<(), NoSuchState> {
        record!(
            self.go_to(host, instance, path,; observe),
            self.instance_name(instance).map(|it| GoTo(it, path.to_owned()))
        );
        self.program
            .find_state(self.machine(instance).ok_or_else(|| NoSuchState::new(path))?, path)?;
        self.drive(host, observe, |driver| {
            let place = driver.runnable(instance)?;
            let tick = driver.logic.signals.tick;
            // As after a transition, the new states' actions start on the next tick.
            driver.logic.roster.get_mut(place)?.1.ticked_on = tick;
            driver.run(place, Command::GoTo(path));
            driver.catch_up();
            Some(())
        });
        Ok(())
    }

    /// Stops and forgets all that an object runs, and its object variables. A tick does so by itself for one that no longer
    /// [exists](crate::Host::exists).
    pub fn remove_object<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        object: Object,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        record!(self.remove_object(host, object,; observe), RemoveObject(object));
        let member = self.roster.rank(object).and_then(|rank| self.roster.member_mut(rank));
        for attachment in member.into_iter().flat_map(|it| &mut it.attachments) {
            attachment.is_detached = true;
        }
        self.drive(host, observe, |driver| driver.refresh_object(object));
        self.roster.remove(object);
        self.list_draws.remove(object);
        self.variables.forget(object);
    }

    /// Carries out a method of a watcher or checklist, and returns the result if something was
    /// evaluated. One that is stopped, or whose object is off, does nothing.
    pub fn call<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        instance: InstanceId,
        call: &Call,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) -> Option<bool> {
        record!(self.call(host, instance, call,; observe), self.call_input(instance, call));
        self.watcher(instance)?;
        self.drive(host, observe, |driver| {
            let place = driver.runnable(instance)?;
            let result = driver.run(place, Command::Call(call));
            // Within a tick, what it has removed stops together with what the game has.
            if !driver.logic.is_in_tick() {
                driver.catch_up();
            }
            result
        })
    }

    /// Deals a hit.
    pub fn hit<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        hit: &Hit,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) -> HitOutcome {
        record!(self.hit(host, hit,; observe), Hit(hit.into()));
        self.drive(host, observe, |driver| {
            driver.act_on(hit.part, |it| it.program.hit(it.arena, it.stage, hit, it.observe))
        })
    }

    /// Reports that a collider has come into a zone's region, whether or not the zone is enabled.
    pub fn enter_zone<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        contact: Contact,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) -> ZoneOutcome {
        record!(self.enter_zone(host, contact,; observe), EnterZone(contact.into()));
        self.drive(host, observe, |driver| {
            driver.act_on(contact.zone, |it| {
                it.program.enter_zone(it.arena, it.stage, contact, it.observe)
            })
        })
    }

    /// Reports that a collider has left a zone's region. Returns whether its visitor exited.
    pub fn exit_zone<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        contact: Contact,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) -> bool {
        record!(self.exit_zone(host, contact,; observe), ExitZone(contact.into()));
        self.drive(host, observe, |driver| {
            driver.act_on(contact.zone, |it| {
                it.program.exit_zone(it.arena, it.stage, contact, it.observe)
            })
        })
    }

    /// Carries out a method of an object's zone. Returns whether it activated or changed anything.
    pub fn call_zone<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        zone: Object,
        method: ZoneMethod,
        visitor: Option<Object>,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) -> bool {
        record!(
            self.call_zone(host, zone, method, visitor,; observe),
            CallZone(zone, method, visitor)
        );
        self.drive(host, observe, |driver| {
            driver.act_on(zone, |it| {
                it.program.call_zone(it.arena, it.stage, zone, method, visitor, it.observe)
            })
        })
    }

    /// Carries out a method of an object's damageable. Only `SetProfile` reads `profile`. Returns
    /// false after an [`Event::Fault`].
    pub fn call_damageable<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        object: Object,
        method: DamageMethod,
        profile: &str,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) -> bool {
        record!(
            self.call_damageable(host, object, method, profile,; observe),
            CallDamageable(object, method, profile.to_owned())
        );
        self.drive(host, observe, |driver| {
            driver.act_on(object, |it| {
                it.program.call_damageable(it.arena, it.stage, object, method, profile, it.observe)
            })
        })
    }
}

impl<H: Actor<Property: Ord>> Driver<'_, H> {
    /// The game may have switched the object since the last tick, so that is looked at first.
    fn act_on<T>(&mut self, object: Object, act: impl FnOnce(ArenaCall<H>) -> T) -> T {
        self.refresh_object(object);
        let result = self.run_in_arena(Turn::Arena, act);
        self.catch_up();
        result
    }
}
