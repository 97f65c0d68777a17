use crate::binding::lower::Symbols;
use crate::running::act::block::{Action, Block, Group, Shape};
use crate::running::act::step::{Op, Pc, Rule};
use crate::running::act::{Run, RunningEffect, Script, Slot, Timer};
use crate::saved::form::{self, Fate, StepIndex};
use crate::saved::values::small;

/// Writes down the steps of a run that are under way.
pub(crate) struct Writer<'a> {
    run: &'a Run,
    script: &'a Script,
    symbols: &'a Symbols,
    pub progress: form::Progress,
}

impl form::Timer {
    fn of(Timer { elapsed, span }: Timer) -> Self {
        Self { elapsed, length: span.0 }
    }
}

impl<'a> Writer<'a> {
    pub fn new(run: &'a Run, script: &'a Script, symbols: &'a Symbols) -> Self {
        Self { run, script, symbols, progress: form::Progress::default() }
    }

    /// The block's own group is the last step.
    pub fn block(mut self, block: &Block, at: Pc) -> form::Progress {
        let group = self.group(&block.group, at);
        self.progress.steps.extend(group);
        self.progress
    }

    pub fn action(&self, action: &Action, fate: Fate) -> form::Action {
        let name = self.script.name_of(action);
        form::Action { key: name.key, title: name.title.clone(), position: name.position(), fate }
    }

    /// `None` if it has not started. `at` is the step that its group has come to.
    pub fn fate(&mut self, action: &Action, at: Pc) -> Option<Fate> {
        if action.thread.is_some_and(|slot| self.run.has_thread_ended(slot)) {
            return Some(Fate::Done);
        }
        self.add(&action.shape, action.running_at(at, self.run)?).map(Fate::Running)
    }

    /// `None` if the step is not in that shape.
    fn add(&mut self, shape: &Shape, at: Pc) -> Option<StepIndex> {
        let saved = self.step(shape, at)?;
        self.progress.steps.push(saved);
        Some(small(self.progress.steps.len() - 1))
    }

    fn step(&mut self, shape: &Shape, at: Pc) -> Option<form::Step> {
        let mut running = |shapes: &[Shape]| {
            shapes.iter().enumerate().find_map(|(index, it)| Some((index, self.add(it, at)?)))
        };
        Some(match shape {
            Shape::Steps(shapes) => {
                let (index, step) = running(shapes)?;
                form::Step::Steps { index: small(index), count: small(shapes.len()), step }
            }
            Shape::If(shapes) => {
                let (index, step) = running(&**shapes)?;
                form::Step::If { is_else: index == 1, step }
            }
            Shape::Each(each, turn) => {
                let (step, (items, index)) =
                    (self.add(turn, at)?, self.run.items(each, self.script.slots)?);
                let (items, any_done) = (
                    items.iter().filter_map(form::Item::of).collect(),
                    self.any_done(each.any_done, index),
                );
                form::Step::Each { items, index: small(index), any_done, step }
            }
            Shape::Group(group) => self.group(group, at)?,
            Shape::Lasting(own) if *own == at => {
                self.lasting(&self.script.steps[at as usize].op)?
            }
            Shape::Wrapped(own, thread, inner) if *own == at => {
                let step = self.run.thread(*thread).and_then(|at| self.add(inner, at));
                self.wrapper(&self.script.steps[at as usize].op, step)?
            }
            Shape::Lasting(_) | Shape::Wrapped(..) | Shape::Instant => return None,
        })
    }

    fn wrapper(&self, op: &Op, step: Option<StepIndex>) -> Option<form::Step> {
        let Op::Wrap(wrapper) = op else { return None };
        Some(match wrapper.rule {
            Rule::While(_) => form::Step::While(step?),
            Rule::TimeLimit(timer) => {
                form::Step::TimeLimit(form::Timer::of(self.run.timer(timer)), step?)
            }
            Rule::Repeat { laps_left, .. } => {
                form::Step::Repeat { laps_left: laps_left.map(|it| self.run.get(it) as u32), step }
            }
        })
    }

    fn lasting(&self, op: &Op) -> Option<form::Step> {
        Some(match op {
            Op::Wait(timer) => form::Step::Wait(form::Timer::of(self.run.timer(*timer))),
            Op::During { timer, .. } => form::Step::During(form::Timer::of(self.run.timer(*timer))),
            Op::Effect(used) => {
                let running =
                    RunningEffect { effect: used.effect, acting: self.run.acting(used.slot) };
                let timer = used.timer.and_then(|it| self.run.timer_if_set(it.slot));
                form::Step::Effect(
                    form::Effect::of(&running, self.symbols)?,
                    timer.map(form::Timer::of),
                )
            }
            _ => return None,
        })
    }

    fn group(&mut self, group: &Group, at: Pc) -> Option<form::Step> {
        group.code.contains(&at).then_some(())?;
        let order = form::Order::of(group.order);
        let actions = group.actions.iter().filter_map(|action| {
            // The actions before the present one tell where to go on if that is deleted.
            let is_past = group.order.is_one_after_another() && action.code.end <= at;
            let fate = if is_past { Fate::Done } else { self.fate(action, at)? };
            Some(self.action(action, fate))
        });
        let actions: Vec<_> = actions.collect();
        let ended = actions.iter().filter(|it| matches!(it.fate, Fate::Done)).count();
        Some(form::Step::Group { order, any_done: self.any_done(group.any_done, ended), actions })
    }

    /// Where nothing depends on it, it is not kept, and any part that has ended counts as done.
    fn any_done(&self, slot: Option<Slot>, parts_ended: usize) -> bool {
        slot.map_or(parts_ended > 0, |slot| self.run.get(slot) != 0)
    }
}
