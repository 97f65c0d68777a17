use std::collections::HashMap;

use crate::Value;
use crate::binding::lower::Symbols;
use crate::export::Order;
use crate::running::act::block::{Action, Block, Group, Shape};
use crate::running::act::script::Length;
use crate::running::act::step::{Each, Op, Pc, Rule};
use crate::running::act::{Run, RunningEffect, Script, Slot, Timer};
use crate::saved::form::{self, Fate, StepIndex};
use crate::values::time::Span;

/// Fills a run from saved progress. It follows the export's steps, which bounds it whatever the
/// save holds. Its methods return the step to go on at, unless the steps have changed.
pub(crate) struct Reader<'a> {
    /// A step is taken out when it goes on.
    steps: Vec<Option<&'a form::Step>>,
    script: &'a Script,
    symbols: &'a Symbols,
    run: &'a mut Run,
}

impl form::Timer {
    fn live(&self) -> Timer {
        Timer { elapsed: self.elapsed, span: Span(self.length) }
    }
}

impl<'a> Reader<'a> {
    pub fn new(
        progress: &'a form::Progress,
        run: &'a mut Run,
        script: &'a Script,
        symbols: &'a Symbols,
    ) -> Self {
        Self { steps: progress.steps.iter().map(Some).collect(), script, symbols, run }
    }

    /// The effects that do not go on.
    pub fn stray_effects(self) -> impl Iterator<Item = RunningEffect> {
        self.steps.into_iter().filter_map(|step| match step? {
            form::Step::Effect(effect, _) => effect.live(self.symbols),
            _ => None,
        })
    }

    pub fn block(&mut self, block: &Block) -> Option<Pc> {
        self.group(&block.group, (*self.steps.last()?)?)
    }

    /// Lets a running action go on.
    pub fn resume(&mut self, action: &Action, saved: StepIndex) -> Option<Pc> {
        let at = self.step(&action.shape, saved)?;
        if let Some(thread) = action.thread {
            self.run.set_thread(thread, Some(at));
        }
        Some(at)
    }

    /// Slots are set only after those inside, so a step that does not fit leaves none behind.
    fn step(&mut self, shape: &Shape, index: StepIndex) -> Option<Pc> {
        let saved = (*self.steps.get(index as usize)?)?;
        let at = match (shape, saved) {
            (Shape::Lasting(at), _) => self.lasting(*at, saved).map(|()| *at)?,
            (Shape::Steps(shapes), form::Step::Steps { index, count, step })
                if shapes.len() == *count as usize =>
            {
                self.step(shapes.get(*index as usize)?, *step)?
            }
            (Shape::If(shapes), form::Step::If { is_else, step }) => {
                self.step(&shapes[usize::from(*is_else)], *step)?
            }
            (Shape::Each(each, turn), form::Step::Each { items, index, any_done, step }) => {
                let items: Vec<_> = items.iter().map(form::Item::live).collect();
                let fits =
                    |it: &Value| it.borrowed().is_some_and(|it| it.is(each.item_type.as_type()));
                (items.len() > *index as usize && items.iter().all(fits)).then_some(())?;
                let at = self.step(turn, *step)?;
                self.each(each, &items, *index)?;
                self.set_flag(each.any_done, *any_done);
                at
            }
            (Shape::Wrapped(at, thread, inner), _) => {
                self.wrapper(*at, (*thread, inner), saved).map(|()| *at)?
            }
            (Shape::Group(group), _) => return self.group(group, saved),
            _ => return None,
        };
        self.steps[index as usize] = None;
        Some(at)
    }

    fn lasting(&mut self, at: Pc, saved: &form::Step) -> Option<()> {
        match (&self.script.steps.get(at as usize)?.op, saved) {
            (Op::Wait(slot), form::Step::Wait(timer))
            | (Op::During { timer: slot, .. }, form::Step::During(timer)) => {
                self.set_timer(at, *slot, timer);
            }
            (Op::Effect(used), form::Step::Effect(effect, timer))
                if effect.is(&self.symbols.effects[used.effect]) =>
            {
                if let Some(own) = used.timer {
                    self.run.set_timer(own.slot, timer.as_ref().map(form::Timer::live));
                }
                self.run.set_acting(used.slot, Some(effect.acting()));
            }
            _ => return None,
        }
        Some(())
    }

    /// For the timer of the step at `at`, which the step before starts.
    fn set_timer(&mut self, at: Pc, slot: Slot, saved: &form::Timer) {
        let mut timer = saved.live();
        // A constant is read anew, so that an edit takes effect in a wait that is carried over.
        if let Op::StartTimer(_, Length::Fixed(span)) = self.script.steps[at as usize - 1].op {
            timer.span = span;
        }
        self.run.set_timer(slot, Some(timer));
    }

    fn wrapper(
        &mut self,
        at: Pc,
        (thread, inner): (Slot, &Shape),
        saved: &form::Step,
    ) -> Option<()> {
        let Op::Wrap(wrapper) = &self.script.steps.get(at as usize)?.op else { return None };
        let step = match (wrapper.rule, saved) {
            (Rule::While(_), form::Step::While(step)) => Some(self.step(inner, *step)?),
            (Rule::TimeLimit(slot), form::Step::TimeLimit(timer, step)) => {
                let step = self.step(inner, *step)?;
                self.set_timer(at, slot, timer);
                Some(step)
            }
            (Rule::Repeat { laps_left: slot, .. }, form::Step::Repeat { laps_left, step })
                if slot.is_some() == laps_left.is_some() && *laps_left != Some(0) =>
            {
                slot.zip(*laps_left).inspect(|(slot, left)| self.run.set(*slot, (*left).into()));
                step.and_then(|it| self.step(inner, it))
            }
            _ => return None,
        };
        self.run.set_thread(thread, step);
        Some(())
    }

    fn each(&mut self, each: &Each, items: &[Value], index: u32) -> Option<()> {
        self.run.start_loop(each.slot, items, self.script.slots)?;
        (0..index).all(|_| self.run.next_item(each, self.script.slots)).then_some(())
    }

    fn group(&mut self, group: &Group, saved: &form::Step) -> Option<Pc> {
        let form::Step::Group { order, any_done, actions } = saved else { return None };
        (*order == form::Order::of(group.order) && !group.actions.is_empty()).then_some(())?;
        let fates = self.fates(&group.actions, actions);
        let running = group.actions.iter().zip(&fates).find_map(|(action, fate)| match fate {
            Some(Fate::Running(step)) => Some((action, *step)),
            _ => None,
        });
        let at = match (group.order, running) {
            (Order::Together, _) => {
                group.actions.iter().zip(fates).for_each(|(it, fate)| self.beside(it, fate));
                group.code.start
            }
            (Order::OneOf, _) => running.and_then(|(action, step)| self.resume(action, step))?,
            (Order::Best, _) => {
                running.and_then(|(action, step)| self.resume(action, step));
                group.code.start
            }
            (_, Some((action, step))) => self.resume(action, step).unwrap_or(action.code.start),
            (_, None) => {
                let next = fates.iter().rposition(Option::is_some).map_or(0, |it| it + 1);
                group.actions.get(next).map_or(group.code.end - 1, |it| it.code.start)
            }
        };
        self.set_flag(group.any_done, *any_done);
        Some(at)
    }

    fn beside(&mut self, action: &Action, fate: Option<&Fate>) {
        match (fate, action.thread) {
            (Some(Fate::Running(step)), _) => _ = self.resume(action, *step),
            (Some(_), Some(thread)) => self.run.end_thread(thread),
            _ => {}
        }
    }

    fn set_flag(&mut self, slot: Option<Slot>, is_set: bool) {
        if let Some(slot) = slot {
            self.run.set(slot, is_set.into());
        }
    }

    /// The saved fate of each action. An action is known by its key, or else by its title, or else
    /// by its position; the others tell copies apart.
    pub fn fates<'s>(
        &self,
        actions: &[Action],
        saved: &'s [form::Action],
    ) -> Vec<Option<&'s Fate>> {
        type Likeness<'t> = Option<(u32, &'t str, u32)>;
        let likenesses: [fn(u32, &str, u32) -> Likeness; 4] = [
            |key, title, position| Some((key, title, position)),
            |key, title, _| (!title.is_empty()).then_some((key, title, 0)),
            |key, _, _| (key != 0).then_some((key, "", 0)),
            |key, _, position| Some((key, "", position)),
        ];
        let (mut fates, mut unmatched) = (vec![None; actions.len()], Vec::from_iter(saved));
        for likeness in likenesses {
            let mut free = HashMap::<_, Vec<usize>>::new();
            for (index, it) in actions.iter().map(|it| self.script.name_of(it)).enumerate().rev() {
                let like = likeness(it.key, &it.title, it.position());
                if let Some(like) = like.filter(|_| fates[index].is_none()) {
                    free.entry(like).or_default().push(index);
                }
            }
            unmatched.retain(|it| {
                let like = likeness(it.key, &it.title, it.position);
                let index = like.and_then(|like| free.get_mut(&like)?.pop());
                index.map(|index| fates[index] = Some(&it.fate)).is_none()
            });
        }
        fates
    }
}
