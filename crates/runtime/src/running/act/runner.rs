//! Carries out steps, one after another.

use std::mem::take;
use std::ops::Range;

use super::compiled::ScriptCode;
use super::pass::Pass;
use super::script::Term;
use super::step::{DONE, EffectUse, Op, Pc, Step};
use super::{
    Actor, Block, CompiledScript, Evaluator, Event, Memory, Observer, Refusal, Run, Script, Slot,
    Stage,
};
use crate::binding::program::Bound;
use crate::evaluation::budget::Budget;
use crate::evaluation::code::Life;
use crate::evaluation::execute::Executor;
use crate::evaluation::scratch::{Room, Scratch};
use crate::evaluation::situation::Scope;
use crate::export::Ending;
use crate::values::spare_text;
use crate::values::time::Nanos;
use crate::values::waves::Wave;
use crate::{Program, Progress, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Done,
    Refused,
    /// It goes on at this step.
    Running(Pc),
}

impl Status {
    pub(super) fn ended(is_done: bool) -> Self {
        if is_done { Self::Done } else { Self::Refused }
    }

    pub fn running_at(self) -> Option<Pc> {
        if let Self::Running(at) = self { Some(at) } else { None }
    }
}

/// What a tick has done to a step that lasts.
pub(crate) enum Resumed {
    StillRunning,
    /// With what the steps hand on.
    Moved(Status, Nanos),
}

/// What follows a step.
#[derive(Clone, Copy)]
pub(super) enum Flow {
    Status(Status),
    Jump(Pc),
}

pub(crate) struct Runner<'a, H: Actor> {
    pub bound: &'a Bound<H::Property>,
    pub effects: &'a [H::Effect],
    pub script: &'a Script,
    code: &'a ScriptCode<H::Property>,
    pub stage: Stage<'a, H>,
    pub memory: &'a mut Memory,
    pub observe: &'a mut Observer<'a>,
    pub(super) scratch: &'a mut Scratch,
    pub budget: Budget,
    /// The length of the tick, or 0 outside one.
    pub tick: Nanos,
    /// How long ago what now runs at once should have started, as a span ended before the tick did.
    pub head_start: Nanos,
    /// The present signal that actions now answer.
    pub answering: Option<usize>,
    /// How many signals it has answered with one that they follow from, and the last of those.
    pub(super) echoes: (usize, Option<usize>),
    /// How an action has told its sequence to end.
    pub ending: Option<Ending>,
}

impl<P: Copy, E: Copy> Program<P, E> {
    #[inline(always)]
    pub(crate) fn runner<'a, H: Actor<Property = P, Effect = E>>(
        &'a self,
        (compiled, memory): (&'a CompiledScript<P>, &'a mut Memory),
        stage: &'a mut Stage<'_, H>,
        scratch: &'a mut Scratch,
        observe: &'a mut Observer<'a>,
    ) -> Runner<'a, H> {
        stage.variables.waves.note_tick(stage.signals.tick);
        let (script, code) = (&compiled.script, compiled.code_for(stage.host));
        scratch.registers.prepare(&code.code);
        let (bound, effects, stage) =
            (&self.bound, &self.effects, Stage::new(stage.host, stage.variables, stage.signals));
        let (budget, tick, head_start, answering, echoes, ending) = Default::default();
        Runner {
            bound,
            effects,
            script,
            code,
            stage,
            memory,
            observe,
            scratch,
            budget,
            tick,
            head_start,
            answering,
            echoes,
            ending,
        }
    }
}

impl<H: Actor> Runner<'_, H> {
    /// Gives a whole tick to the step at which actions have stopped. Usually that is a wait or an
    /// effect which goes on, and then nothing else is set up or touched.
    #[inline(always)]
    pub fn resume<'s>(
        &mut self,
        at: Pc,
        run: &mut Run,
        elapsed: Nanos,
        scope: impl Fn() -> Scope<'s>,
    ) -> Resumed {
        let called = match self.script.steps.get(at as usize).map(|step| &step.op) {
            Some(Op::Wait(timer)) if run.add_time_short_of_end(*timer, elapsed) => {
                return self.still_running(at);
            }
            Some(Op::Effect(used)) => match self.call_again(used, run, elapsed, &scope) {
                Some(Progress::Running) => return self.still_running(at),
                progress => Some((&**used, progress)),
            },
            _ => None,
        };
        self.move_on(at, called, &mut Pass::of_tick(run, &scope(), elapsed, 0))
    }

    #[inline(always)]
    fn still_running(&mut self, at: Pc) -> Resumed {
        self.suspend(at);
        Resumed::StillRunning
    }

    /// Goes on at a step or, if that is an effect which has been called and has ended, after it.
    #[inline(never)]
    fn move_on(
        &mut self,
        mut at: Pc,
        called: Option<(&EffectUse, Option<Progress>)>,
        pass: &mut Pass,
    ) -> Resumed {
        if let Some((used, progress)) = called {
            let step = &self.script.steps[at as usize];
            let status = self.after_call(at, used, progress, pass);
            at = if status == Status::Done { step.on_done } else { step.on_refused };
        }
        Resumed::Moved(self.run(at, pass), pass.leftover())
    }

    /// Runs from a step on, until one lasts or the code ends.
    #[inline(never)]
    pub fn run(&mut self, mut at: Pc, pass: &mut Pass) -> Status {
        while let Some(step) = self.script.steps.get(at as usize) {
            let flow = self.step(at, step, pass);
            at = match flow.unwrap_or_else(|| Flow::Status(self.refuse(at, Refusal::Missing))) {
                Flow::Status(Status::Done) => step.on_done,
                Flow::Status(Status::Refused) => step.on_refused,
                Flow::Status(Status::Running(at)) => return self.suspend(at),
                Flow::Jump(to) => to,
            };
        }
        Status::ended(at == DONE)
    }

    /// `None` means that the step misses a value.
    #[inline(always)]
    fn step(&mut self, at: Pc, step: &Step, pass: &mut Pass) -> Option<Flow> {
        Some(Flow::Status(match &step.op {
            Op::Begin => self.begin(at),
            Op::BeginIf(rules) => self.begin_if(at, rules, pass)?,
            Op::Jump | Op::EndGroup(None) => Status::Done,
            Op::If(test) => match self.value(*test, pass)? {
                Value::Bool(true) => return Some(Flow::Jump(at + 1)),
                _ => Status::Done,
            },
            Op::NoteDone(any_done) => {
                pass.run.set(*any_done, 1);
                Status::Done
            }
            Op::EndGroup(Some(any_done)) => Status::ended(pass.run.take(*any_done) != 0),
            Op::Choose(choices) => return Some(self.choose(choices, pass)),
            Op::Together(threads, any_done) => self.together(at, threads, *any_done, pass),
            Op::Best(best) => self.best(at, best, pass),
            Op::Wrap(wrapper) => self.wrap(at, wrapper, pass)?,
            Op::StartLaps(slot, count) => self.start_laps(*slot, *count, pass)?,
            Op::StartEach(each) => return self.start_each(each, pass),
            Op::NextTurn(each) => return self.next_turn(each, pass),
            Op::StartTimer(timer, length) => self.start_timer(*timer, *length, pass)?,
            Op::Wait(timer) => self.wait(at, *timer, pass),
            Op::During { timer, share } => self.during(at, (*timer, *share), pass),
            Op::StartEffect(used, target) => self.start_effect(at, used, *target, pass)?,
            Op::Effect(used) => {
                let progress = self.call_again(used, pass.run, pass.time, || *pass.scope);
                self.after_call(at, used, progress, pass)
            }
            Op::Log(text) => self.log(*text, pass)?,
            Op::Write(write) => self.write(write, pass).map(|()| Status::Done)?,
            Op::Pick(pick) => self.pick(pick, pass)?,
            Op::End(ending) => {
                self.ending.get_or_insert(*ending);
                Status::Done
            }
            Op::Pause => {
                (self.observe)(Event::Pause);
                Status::Done
            }
            Op::Broken => self.refuse(at, Refusal::Declined),
        }))
    }

    #[inline(always)]
    fn suspend(&mut self, at: Pc) -> Status {
        if !self.script.waves.is_empty() {
            self.note_waves_around(at);
        }
        Status::Running(at)
    }

    #[inline(never)]
    fn note_waves_around(&mut self, at: Pc) {
        self.script.waves_around(at).for_each(|wave| self.note_wave(wave, true));
    }

    pub(super) fn note_wave(&mut self, wave: Wave, is_running: bool) {
        self.stage.variables.waves.note(wave, self.memory.owner, is_running);
        self.note_change();
    }

    /// Forgets what rows have found out, as the game, the variables or the target may have changed.
    #[inline(always)]
    pub fn note_change(&self) {
        self.scratch.registers.forget(Life::World);
    }

    /// Runs a block from start to end. Returns whether it was done.
    #[inline]
    pub fn run_at_once(&mut self, block: &Block, scope: &Scope) -> bool {
        block.is_empty() || self.run_all(block, scope)
    }

    fn run_all(&mut self, block: &Block, scope: &Scope) -> bool {
        let mut run = take(&mut self.scratch.room.run);
        run.reserve(self.script.slots as usize);
        let status = self.run(block.start(), &mut Pass::instant(&mut run, scope, self.head_start));
        self.scratch.room.run = run;
        status == Status::Done
    }

    /// Hides the signal that has just been answered from this instance's rows.
    pub fn use_signal(&mut self) {
        if let Some(position) = self.answering.take() {
            self.memory.use_signal(position, self.stage.signals);
        }
    }

    /// Stops a block, given the step that it has come to if it is under way.
    pub fn stop(&mut self, block: &Block, at: Option<Pc>, run: &mut Run) {
        self.stop_steps(&block.slots, at, run);
    }

    pub(super) fn stop_steps(&mut self, slots: &Range<Slot>, at: Option<Pc>, run: &mut Run) {
        let script = self.script;
        if let Some(at) = at {
            script.visit_effects(at, run, |effect| self.stop_effect(effect));
            script.visit_waves(at, run, |wave| self.note_wave(wave, false));
        }
        if !slots.is_empty() {
            run.clear(slots.clone(), script.slots);
        }
    }

    /// The evaluator, and what its methods take.
    #[inline(always)]
    pub fn parts(&mut self) -> (Evaluator<'_, H>, &mut Memory, &mut Observer<'_>) {
        let (evaluator, memory, observe, _) = self.parts_with_room();
        (evaluator, memory, observe)
    }

    #[inline(always)]
    pub(super) fn parts_with_room(
        &mut self,
    ) -> (Evaluator<'_, H>, &mut Memory, &mut Observer<'_>, &mut Room) {
        let (Stage { host, variables, signals }, Scratch { registers, room }) =
            (&self.stage, &mut *self.scratch);
        let Self { script, code, bound, .. } = *self;
        let executor =
            Executor::new((&code.code, registers), bound, (&**host, variables), &self.budget);
        (Evaluator { executor, script, code, signals }, self.memory, self.observe, room)
    }

    #[inline(never)]
    pub(super) fn value(&mut self, term: Term, pass: &Pass) -> Option<Value> {
        let (evaluator, memory, observe) = self.parts();
        evaluator.value(term, memory, pass.at(), observe)
    }

    /// Keeps the room of a value that is no longer needed.
    #[inline]
    pub(super) fn recycle(&mut self, value: Value) {
        match value {
            Value::List(room) => *self.scratch.registers.collected.get_mut() = room,
            _ => spare_text::discard(value),
        }
    }

    #[cold]
    pub(super) fn refuse(&mut self, at: Pc, cause: Refusal) -> Status {
        let action = &self.script.actions[self.script.steps[at as usize].action as usize];
        (self.observe)(Event::Refused { site: &action.site, title: &action.title, cause });
        Status::Refused
    }

    fn log(&mut self, text: Term, pass: &Pass) -> Option<Status> {
        let value = self.value(text, pass)?;
        let Value::Text(text) = &value else { return None };
        (self.observe)(Event::Log(text));
        self.recycle(value);
        Some(Status::Done)
    }
}
