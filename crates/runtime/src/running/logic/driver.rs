//! Runs one turn, and the calls and hits that follow from it.

use std::collections::VecDeque;
use std::mem::take;

use super::activity::Presence;
use super::attachment::{Attachment, Command, State};
use super::roster::Place;
use super::watched_host::{Acting, WatchedHost};
use super::{InstanceId, Logic, Observer, Source, Turn};
use crate::arena::Fault;
use crate::evaluation::scratch::Scratch;
use crate::values::time::Nanos;
use crate::{Actor, Arena, Event, Object, PendingCall, Program, Stage};

/// A logic that has a game to act on.
pub(super) struct Driver<'a, H: Actor> {
    pub logic: &'a mut Logic<H::Property, H::Effect>,
    pub host: &'a mut H,
    observe: &'a mut Observer<'a>,
}

type Watched<'a, H> = WatchedHost<'a, Acting<'a, H>>;

/// What the program's methods for an arena take.
pub(super) struct ArenaCall<'a, 's, 'h, H: Actor> {
    pub program: &'a Program<H::Property, H::Effect>,
    pub arena: &'a mut Arena,
    pub stage: &'a mut Stage<'s, Watched<'h, H>>,
    pub observe: &'a mut dyn FnMut(Object, Event<'_>),
}

/// Where a tick goes on after it has come to an attachment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Attachment,
    Object,
    /// At the same one, as its object may have something to start or stop.
    Unsettled,
}

/// The calls that wait, each with the instance that made it. The arena's have none.
pub(super) type Calls = VecDeque<(Option<InstanceId>, PendingCall)>;

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Whether a turn has left anything to follow up.
    #[inline(always)]
    fn has_news(&self) -> bool {
        let has_spawned = !self.changes.touched.spawned.is_empty();
        self.has_follow_ups()
            || has_spawned
            || self.signals.dropped_calls() > 0
            || self.changes.need_catching_up()
    }

    /// Whether calls or hits wait.
    #[inline(always)]
    pub(super) fn has_follow_ups(&self) -> bool {
        !self.signals.calls.waiting.is_empty() || self.signals.requests.needs_settling()
    }

    pub(super) fn drive<H: Actor<Property = P, Effect = E>, T>(
        &mut self,
        host: &mut H,
        mut observe: impl FnMut(Source<'_>, Event<'_>),
        work: impl FnOnce(&mut Driver<'_, H>) -> T,
    ) -> T {
        let result = work(&mut Driver { logic: self, host, observe: &mut observe });
        self.report_unanswered(observe);
        result
    }
}

impl<H: Actor<Property: Ord>> Driver<'_, H> {
    #[inline(always)]
    pub fn presence(&self, object: Object) -> Presence {
        self.logic.presence(self.host, object)
    }

    /// Gives an instance a command, with all that follows from it.
    pub fn run(&mut self, place: Place, command: Command) -> Option<bool> {
        let had_dropped_calls = self.logic.signals.dropped_calls() > 0;
        let caller = self.logic.roster.get(place).map(|(_, it)| it.id);
        let result = self.command(place, command);
        self.follow_up(caller, had_dropped_calls);
        result
    }

    /// Gives an instance its turn, with all that follows from it, if its object has nothing to start
    /// or stop.
    #[inline(always)]
    pub fn give_steady_turn(
        &mut self,
        place: Place,
        elapsed: Nanos,
        scratch: &mut Scratch,
    ) -> Next {
        let Logic { program, variables, signals, roster, answers, changes, .. } = self.logic;
        let Some(member) = roster.member_keeping_settled(place.rank) else { return Next::Object };
        // Zones and damageables come last, and take no turns.
        let is_last =
            member.attachments.get(place.index + 1).is_none_or(|it| it.sort.is_in_arena());
        let object = member.object;
        let Some(attachment) = member.attachments.get_mut(place.index) else { return Next::Object };
        // Any effect of the game's may have removed the object, so each turn asks again.
        if !member.is_settled
            || Presence::of(self.host, self.logic.active_property, object) != Presence::Active
        {
            return Next::Unsettled;
        }
        let Attachment { id, name, state, is_running, sort, ticked_on, .. } = attachment;
        let Some(state) = state else { return Next::Attachment };
        if !*is_running || sort.is_in_arena() || *ticked_on == signals.tick {
            return Next::Attachment;
        }
        *ticked_on = signals.tick;
        let (id, had_dropped_calls) = (*id, signals.dropped_calls() > 0);
        state.aim(|target| self.host.aim(object, target));

        let game = Acting {
            host: &mut *self.host,
            touched: &mut changes.touched,
            active_property: self.logic.active_property,
        };
        let stage = &mut Stage {
            host: &mut WatchedHost::new(game, answers, self.logic.debug),
            variables,
            signals,
        };
        let (name, tell) = (&*name, &mut self.observe);
        let observe = &mut move |event: Event<'_>| {
            tell(Source { object: Some(object), instance: Some(id), asset: name }, event)
        };
        state.tick(program, stage, scratch, elapsed, observe);
        self.host.after_turn(Turn::Instance(id), self.logic);
        if self.logic.has_news() {
            self.follow_turn_up(id, had_dropped_calls);
            return Next::Attachment;
        }
        if is_last { Next::Object } else { Next::Attachment }
    }

    #[inline(never)]
    fn follow_turn_up(&mut self, id: InstanceId, had_dropped_calls: bool) {
        self.populate();
        self.follow_up(Some(id), had_dropped_calls);
        self.catch_up();
    }

    /// Does something in the arena, with all that follows from it.
    pub fn run_in_arena<T>(&mut self, turn: Turn, act: impl FnOnce(ArenaCall<H>) -> T) -> T {
        let had_dropped_calls = self.logic.signals.dropped_calls() > 0;
        let result = self.lend_arena(turn, act);
        self.follow_up(None, had_dropped_calls);
        result
    }

    fn command(&mut self, place: Place, command: Command) -> Option<bool> {
        let Logic { program, variables, signals, roster, answers, changes, .. } = self.logic;
        let (object, Attachment { id, name, state, is_running, .. }) = roster.get_mut(place)?;
        let (id, state) = (*id, state.as_mut()?);
        *is_running = !matches!(command, Command::Stop);
        state.aim(|target| self.host.aim(object, target));

        let (touched, active_property) = (&mut changes.touched, self.logic.active_property);
        let game = Acting { host: &mut *self.host, touched, active_property };
        let host = &mut WatchedHost::new(game, answers, self.logic.debug);
        let source = Source { object: Some(object), instance: Some(id), asset: name };
        let observe = &mut |event: Event<'_>| (self.observe)(source, event);
        let result =
            state.obey(command, program, &mut Stage::new(host, variables, signals), observe);
        self.end_turn(Turn::Instance(id));
        result
    }

    fn lend_arena<T>(&mut self, turn: Turn, act: impl FnOnce(ArenaCall<H>) -> T) -> T {
        let Logic { program, variables, signals, arena, answers, changes, .. } = self.logic;
        let (touched, active_property) = (&mut changes.touched, self.logic.active_property);
        let game = Acting { host: &mut *self.host, touched, active_property };
        let host = &mut WatchedHost::new(game, answers, self.logic.debug);
        let stage = &mut Stage::new(host, variables, signals);
        let observe = &mut |on: Object, event: Event<'_>| (self.observe)(Source::of(on), event);
        let result = act(ArenaCall { program, arena, stage, observe });
        self.end_turn(turn);
        result
    }

    fn end_turn(&mut self, turn: Turn) {
        self.host.after_turn(turn, self.logic);
        self.populate();
    }

    fn populate(&mut self) {
        if self.logic.changes.touched.spawned.is_empty() {
            return;
        }
        let mut spawned = take(&mut self.logic.changes.touched.spawned);
        for object in spawned.drain(..) {
            self.logic.spawned.extend(self.logic.open_tick.map(|_| object));
            self.host.populate(object, self.logic);
        }
        self.logic.changes.touched.spawned = spawned;
    }

    /// Returns the calls to watchers and settles the arena, until neither has anything left.
    #[inline(never)]
    fn follow_up(&mut self, caller: Option<InstanceId>, had_dropped_calls: bool) {
        self.answer_calls(caller);
        let switched_before = self.logic.changes.touched.switched.len();
        while self.logic.signals.requests.needs_settling() {
            self.settle(switched_before);
            self.answer_calls(None);
        }
        if !had_dropped_calls && self.logic.signals.dropped_calls() > 0 {
            self.tell(caller, Event::Fault(Fault::TooManyWatcherCalls));
        }
    }

    /// Settles the arena until a watcher has been called, or the next hit is for an object that
    /// still has to get its assets. The caller's own switching off does not call off its hits.
    fn settle(&mut self, switched_before: usize) {
        let has_to_wait = |stage: &Stage<'_, Watched<H>>, next: Option<Object>| {
            !stage.signals.calls.waiting.is_empty()
                || next.is_some_and(|it| stage.host.game.touched.spawned.contains(&it))
        };
        let was_switched_off = |host: &Watched<H>, object| {
            let Acting { host, touched, active_property } = &host.game;
            Presence::of(&**host, *active_property, object) == Presence::Inactive
                && !touched.switched.iter().take(switched_before).any(|it| *it == object)
        };
        self.lend_arena(Turn::Arena, |it| {
            it.program.settle_until(it.arena, it.stage, has_to_wait, was_switched_off, it.observe);
        });
    }

    /// Returns the waiting calls and those that follow from them, oldest first.
    fn answer_calls(&mut self, caller: Option<InstanceId>) {
        self.take_calls(caller);
        while let Some((caller, pending)) = self.logic.changes.calls.pop_front() {
            if let Some((place, callee)) = self.callee(&pending) {
                self.command(place, Command::Answer(&pending));
                self.take_calls(Some(callee));
            } else {
                let program = self.logic.program.clone();
                let callee =
                    program.watchers.get(pending.watcher.0).map_or("", |it| &it.sheet.name);
                self.tell(caller, Event::CallUnanswered { on: pending.on, callee });
            }
        }
    }

    fn take_calls(&mut self, caller: Option<InstanceId>) {
        while let Some(pending) = self.logic.signals.take_call() {
            self.logic.changes.calls.push_back((caller, pending));
        }
    }

    fn callee(&self, pending: &PendingCall) -> Option<(Place, InstanceId)> {
        let rank = self.logic.roster.rank(pending.on)?;
        let mut attachments = self.logic.roster.member(rank)?.attachments.iter().enumerate();
        let (index, callee) = attachments.find(|(_, it)| {
            it.is_wanted()
                && matches!(&it.state, Some(State::Watcher(it)) if it.watcher() == pending.watcher)
        })?;
        (self.presence(pending.on) == Presence::Active)
            .then_some((Place { rank, index }, callee.id))
    }

    /// Raises an event for an instance, or for nobody.
    fn tell(&mut self, instance: Option<InstanceId>, event: Event<'_>) {
        let found = instance.and_then(|id| self.logic.roster.by_id(id));
        (self.observe)(found.map_or_else(Source::default, |(on, it)| it.source(on)), event);
        self.host.after_turn(instance.map_or(Turn::Arena, Turn::Instance), self.logic);
    }
}
