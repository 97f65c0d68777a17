//! The order of things within one tick.

use std::sync::PoisonError;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::Time;

use super::roster::is_active;
use super::{Driver, Runner, State};
use crate::bind::RunningEffects;
use crate::requests::Inbox;
use crate::values::{entity, object};
use crate::{CallWatcher, DynamicTarget, HitResolved, Logic};

pub(crate) fn tick(world: &mut World) {
    let elapsed = world.resource::<Time>().delta();
    world.resource_scope(|world, mut logic: Mut<Logic>| {
        let Some(run) = logic.prepare(world) else { return };
        world.resource_scope(|world, mut inbox: Mut<Inbox>| {
            let mut effects = world.resource_mut::<RunningEffects>();
            inbox.answers.waiting.drain(..).for_each(|answer| effects.answer(answer));
            run.drive(world, |driver| driver.tick(&mut inbox, elapsed));
        });
        let draws = run.draws.get_mut().unwrap_or_else(PoisonError::into_inner);
        draws.retain(|owner, _| world.entities().contains_spawned(*owner));
    });
}

impl Driver<'_> {
    fn tick(&mut self, inbox: &mut Inbox, elapsed: Duration) {
        self.stage.signals.advance();
        for signal in inbox.signals.waiting.drain(..) {
            self.stage.signals.send_now(signal.into_runtime());
        }
        self.program.tick_arena(self.arena, &mut self.stage, elapsed, self.outbox.of_arena());
        self.follow_up();
        self.muster();
        self.take_overlaps(inbox);
        self.take_calls(inbox);
        self.take_hits(inbox);
        self.each_runner(|driver, entity, index| driver.take_turn(entity, index, elapsed));
        // What this tick has removed stops in it, and what it has spawned starts in it.
        self.muster();
        self.each_runner(Self::start);
    }

    fn take_overlaps(&mut self, inbox: &mut Inbox) {
        for overlap in inbox.overlaps.waiting.drain(..) {
            let Self { program, stage, arena, outbox, .. } = self;
            if overlap.has_started {
                program.enter_zone(arena, stage, overlap.contact(), outbox.of_arena());
            } else {
                program.exit_zone(arena, stage, overlap.contact(), outbox.of_arena());
            }
            self.follow_up();
        }
    }

    fn take_calls(&mut self, inbox: &mut Inbox) {
        for call in inbox.watcher_calls.waiting.drain(..) {
            self.call_watcher(&call);
            self.follow_up();
        }
        for call in inbox.zone_calls.waiting.drain(..) {
            let Self { program, stage, arena, outbox, .. } = self;
            let (zone, visitor) = (object(call.zone), call.visitor.map(object));
            program.call_zone(arena, stage, zone, call.method, visitor, outbox.of_arena());
            self.follow_up();
        }
        for call in inbox.damageable_calls.waiting.drain(..) {
            let Self { program, stage, arena, outbox, .. } = self;
            let on = object(call.entity);
            program.call_damageable(
                arena,
                stage,
                on,
                call.method,
                &call.profile,
                outbox.of_arena(),
            );
            self.follow_up();
        }
    }

    fn take_hits(&mut self, inbox: &mut Inbox) {
        for hit in inbox.hits.waiting.drain(..) {
            let Self { program, stage, arena, outbox, .. } = self;
            let outcome = program.hit(arena, stage, &hit.to_runtime(), outbox.of_arena());
            stage.host.world.write_message(HitResolved { hit, outcome });
            self.follow_up();
        }
    }

    fn call_watcher(&mut self, call: &CallWatcher) {
        let Self { program, stage, roster, outbox, .. } = self;
        for runner in roster.runners.get_mut(&call.entity).into_iter().flatten() {
            runner.aim(stage.host.world, call.entity);
            if let Runner { name, state: State::Watcher(callee), .. } = runner
                && **name == *call.name
            {
                program.call(
                    callee,
                    stage,
                    &call.to_runtime(),
                    outbox.of_runner(call.entity, name),
                );
                return;
            }
        }
        log::warn!("{} runs no watcher or checklist \"{}\"", call.entity, call.name);
    }

    fn take_turn(&mut self, entity: Entity, index: usize, elapsed: Duration) {
        let Self { program, stage, roster, outbox, .. } = self;
        if !is_active(stage.host.world, entity) {
            return;
        }
        let runner = &mut roster.runners[&entity][index];
        runner.aim(stage.host.world, entity);
        let observe = outbox.of_runner(entity, &runner.name);
        match &mut runner.state {
            State::Machine(it) if it.is_running() => program.tick(it, stage, elapsed, observe),
            State::Machine(it) => program.start(it, stage, observe),
            State::Sequence(it) => program.tick_sequence(it, stage, elapsed, observe),
            State::Watcher(it) => program.tick_watcher(it, stage, elapsed, observe),
            _ => drop(observe),
        }
        runner.show_state(program, stage.host.world, entity);
        self.follow_up();
    }

    fn start(&mut self, entity: Entity, index: usize) {
        if matches!(&self.roster.runners[&entity][index].state, State::Machine(it) if !it.is_running())
        {
            self.take_turn(entity, index, Duration::ZERO);
        }
    }

    /// Carries out the calls and hits that actions have queued. The runtime bounds both.
    pub fn follow_up(&mut self) {
        let Self { program, stage, arena, roster, outbox, .. } = self;
        loop {
            while let Some(pending) = stage.signals.take_call() {
                let Some(on) = entity(pending.on) else { continue };
                for runner in roster.runners.get_mut(&on).into_iter().flatten() {
                    runner.aim(stage.host.world, on);
                    if let Runner { name, state: State::Watcher(callee), .. } = runner
                        && callee.watcher() == pending.watcher
                    {
                        program.answer(callee, stage, &pending, outbox.of_runner(on, name));
                    }
                }
            }
            if !program.settle(arena, stage, outbox.of_arena()) {
                return;
            }
        }
    }
}

impl Runner {
    fn aim(&mut self, world: &World, entity: Entity) {
        let target = Some(object(world.get::<DynamicTarget>(entity).map_or(entity, |it| it.0)));
        match &mut self.state {
            State::Machine(instance) => instance.set_target(target),
            State::Sequence(instance) => instance.set_target(target),
            State::Watcher(instance) => instance.set_target(target),
            _ => {}
        }
    }
}
