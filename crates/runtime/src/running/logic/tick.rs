//! The order of things within one tick.

use std::mem::take;
use std::time::Duration;

use super::attachment::{Attachment, Command};
use super::driver::{Driver, Next};
use super::hooks::record;
use super::roster::{Place, Rank};
use super::{InstanceId, Logic, Sort, Source, Turn};
use crate::evaluation::scratch::Scratch;
use crate::values::time;
use crate::{Actor, Event, limits};

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Runs one tick: [`Logic::begin_tick`], and then [`Logic::finish_tick`].
    pub fn tick<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        elapsed: Duration,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        #[cfg(feature = "record")]
        if self.recorder.is_on() {
            let mut observe = observe;
            self.begin_tick(host, elapsed, &mut observe);
            return self.finish_tick(host, observe);
        }
        self.drive(host, observe, |driver| {
            driver.begin_tick(elapsed);
            driver.finish_tick();
        });
    }

    /// Runs as many ticks of `step` as the frame's time allows, and returns how many. What is left
    /// counts towards the next frame, but time beyond [`limits::FIXED_TICKS`] ticks is lost.
    pub fn tick_fixed<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        step: Duration,
        frame: Duration,
        mut observe: impl FnMut(Source<'_>, Event<'_>),
    ) -> u32 {
        let most = step.saturating_mul(limits::FIXED_TICKS);
        self.leftover = self.leftover.saturating_add(frame).min(most);
        let mut ticks = 0;
        while let Some(rest) = self.leftover.checked_sub(step).filter(|_| !step.is_zero()) {
            #[cfg(feature = "record")]
            if self.is_paused() {
                self.leftover = Duration::ZERO;
                break;
            }
            self.leftover = rest;
            self.tick(host, step, &mut observe);
            ticks += 1;
        }
        ticks
    }

    /// Begins a tick: the signals that have been sent are now seen, and time passes for zones and
    /// damageables. The game's own hits, calls and overlaps belong between this and
    /// [`Logic::finish_tick`], where a scenario has its steps.
    pub fn begin_tick<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        elapsed: Duration,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        #[cfg(feature = "record")]
        if self.recorder.is_on() && !self.prepare_tick(host, elapsed) {
            return;
        }
        self.run_beginning(host, elapsed, observe);
    }

    fn run_beginning<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        elapsed: Duration,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        record!(self.run_beginning(host, elapsed,; observe), BeginTick(time::nanos(elapsed)));
        self.drive(host, observe, |driver| driver.begin_tick(elapsed));
    }

    /// Finishes the tick that has begun: stops what runs on objects that are gone or off, and gives
    /// everything else its turn. The very first tick only starts the machines.
    pub fn finish_tick<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        #[cfg(feature = "record")]
        if self.recorder.skips_tick() {
            return;
        }
        self.run_turns(host, observe);
        #[cfg(feature = "record")]
        if self.recorder.is_on() {
            self.end_recorded_tick(host);
        }
    }

    fn run_turns<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        record!(self.run_turns(host,; observe), FinishTick);
        self.drive(host, observe, |driver| driver.finish_tick());
    }

    /// Gives one instance its turn now, after [`Logic::begin_tick`], for a game with an order or a
    /// clock of its own. [`Logic::finish_tick`] then passes it over.
    pub fn tick_instance<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        instance: InstanceId,
        elapsed: Duration,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        #[cfg(feature = "record")]
        if self.recorder.skips_tick() {
            return;
        }
        record!(
            self.tick_instance(host, instance, elapsed,; observe),
            self.instance_name(instance).map(|it| TickInstance(it, time::nanos(elapsed)))
        );
        self.drive(host, observe, |driver| {
            if let Some(place) = driver.runnable(instance) {
                driver.take_turn(place, elapsed);
            }
        });
    }

    /// Whether a tick has begun and not finished.
    pub fn is_in_tick(&self) -> bool {
        self.open_tick.is_some()
    }

    /// An object that spawns another as it starts must not keep the tick going for ever.
    fn end_of_pass(&self) -> Rank {
        self.roster.end() + limits::STARTS
    }

    #[inline]
    fn is_first_tick(&self) -> bool {
        self.signals.tick <= 1
    }

    fn takes_turns(&self, attachment: &Attachment) -> bool {
        attachment.is_wanted()
            && match attachment.sort {
                Sort::Machine => true,
                Sort::Watcher | Sort::Checklist | Sort::Sequence => !self.is_first_tick(),
                Sort::Zone | Sort::Damageable => false,
            }
    }

    /// One start a tick keeps an object that switches itself off and on from going round for ever.
    fn is_due_to_start(&self, attachment: &Attachment) -> bool {
        !attachment.is_running && attachment.started_on != Some(self.signals.tick)
    }

    #[inline]
    fn is_due(&self, attachment: &Attachment) -> bool {
        match attachment.is_running {
            true => attachment.ticked_on != self.signals.tick,
            false => self.is_due_to_start(attachment),
        }
    }
}

/// Picks the attachments that get a turn in one pass over the objects.
type Pick<H> = fn(&Logic<<H as crate::Host>::Property, <H as Actor>::Effect>, &Attachment) -> bool;

impl<H: Actor<Property: Ord>> Driver<'_, H> {
    fn begin_tick(&mut self, elapsed: Duration) {
        // A game that ticks each instance itself may never finish a tick.
        if self.logic.open_tick.replace(elapsed).is_some() {
            self.refresh_all();
            self.logic.drop_leavers(self.host);
        }
        if !self.logic.spawned.is_empty() {
            self.start_latecomers();
        }
        self.logic.signals.advance();
        if !self.logic.arena.is_empty() || self.logic.has_follow_ups() {
            self.tick_arena(if self.logic.is_first_tick() { Duration::ZERO } else { elapsed });
        }
        self.catch_up();
    }

    /// A game may attach to a spawned object only after the tick has returned. That still starts as
    /// part of the tick which spawned it.
    fn start_latecomers(&mut self) {
        let count = self.logic.spawned.len();
        for index in 0..count {
            let object = self.logic.spawned.get(index);
            if let Some(rank) = object.and_then(|it| self.logic.roster.rank(*it)) {
                self.give_turns(Place { rank, index: 0 }, Duration::ZERO, Logic::is_due_to_start);
            }
        }
        self.logic.spawned.drain(..count.min(self.logic.spawned.len()));
    }

    fn tick_arena(&mut self, elapsed: Duration) {
        let mut zones = take(&mut self.logic.zones);
        zones.clear();
        zones.extend(self.logic.arena.zones().map(|(object, _)| object));
        zones.sort_unstable_by_key(|object| self.logic.roster.rank(*object));
        self.run_in_arena(Turn::Arena, |it| {
            it.program.tick_arena_in_order(it.arena, it.stage, elapsed, &zones, it.observe);
        });
        self.logic.zones = zones;
    }

    fn finish_tick(&mut self) {
        let Some(elapsed) = self.logic.open_tick else { return };
        self.refresh_all();
        Scratch::with(|scratch| self.give_all_turns(elapsed, scratch));
        self.start_the_rest(elapsed);
        self.logic.drop_leavers(self.host);
        self.logic.open_tick = None;
    }

    /// Goes through the objects, those that are spawned on the way included.
    #[inline(never)]
    fn give_all_turns(&mut self, elapsed: Duration, scratch: &mut Scratch) {
        let (mut place, end) = (Place { rank: 0, index: 0 }, self.logic.end_of_pass());
        let (nanos, is_first_tick) = (time::nanos(elapsed), self.logic.is_first_tick());
        while place.rank < self.logic.roster.end().min(end) {
            let next = if is_first_tick {
                Next::Unsettled
            } else {
                self.give_steady_turn(place, nanos, scratch)
            };
            if next == Next::Unsettled {
                self.give_turns(place, elapsed, Logic::is_due);
            }
            place = match next {
                Next::Attachment => Place { index: place.index + 1, ..place },
                Next::Object | Next::Unsettled => Place { rank: place.rank + 1, index: 0 },
            };
        }
    }

    /// An object that a later one has switched on starts in this tick too.
    fn start_the_rest(&mut self, elapsed: Duration) {
        let (mut next, end) = (0, self.logic.end_of_pass());
        loop {
            let waiting = self.logic.roster.members_from(next).find(|(_, it)| !it.is_settled);
            let Some((rank, _)) = waiting.filter(|(rank, _)| *rank < end) else { return };
            self.give_turns(Place { rank, index: 0 }, elapsed, Logic::is_due_to_start);
            next = rank + 1;
        }
    }

    #[inline(never)]
    fn give_turns(&mut self, mut place: Place, elapsed: Duration, pick: Pick<H>) {
        while let Some((_, attachment)) = self.logic.roster.get(place) {
            if self.logic.takes_turns(attachment)
                && pick(self.logic, attachment)
                && self.refresh(place.rank)
            {
                self.take_turn(place, elapsed);
            }
            place.index += 1;
        }
    }

    pub fn take_turn(&mut self, place: Place, elapsed: Duration) {
        let tick = self.logic.signals.tick;
        let Some((_, attachment)) = self.logic.roster.get_mut(place) else { return };
        attachment.ticked_on = tick;
        if !attachment.is_running {
            attachment.started_on = Some(tick);
        }
        self.run(place, Command::Tick(elapsed));
        self.catch_up();
    }

    /// The place of an instance that takes turns, is on, and whose object is active.
    pub fn runnable(&mut self, instance: InstanceId) -> Option<Place> {
        let rank = self.logic.roster.place(instance)?.rank;
        let place = self.refresh(rank).then(|| self.logic.roster.place(instance))??;
        let (_, attachment) = self.logic.roster.get(place)?;
        (attachment.is_wanted() && !attachment.sort.is_in_arena()).then_some(place)
    }
}
