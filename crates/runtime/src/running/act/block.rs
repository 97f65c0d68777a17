//! How a block's steps were nested, which saves and debuggers go by.

use std::ops::Range;
use std::sync::Arc;

use super::step::{Each, Op, Pc, Thread};
use super::{Run, RunningEffect, Script, Slot};
use crate::export::{Order, Site};
use crate::values::waves::Wave;

/// The actions of one part of a state, trigger or entry.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub group: Group,
    pub slots: Range<Slot>,
}

impl Block {
    /// Whether it has no action that is on.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.group.actions.is_empty()
    }

    #[inline]
    pub fn start(&self) -> Pc {
        self.group.code.start
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub code: Range<Pc>,
    pub order: Order,
    /// Tells whether any action was done, if anything depends on that.
    pub any_done: Option<Slot>,
    /// Those that are on.
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    /// An index into the script's actions.
    pub name: u32,
    pub code: Range<Pc>,
    /// The slot of its thread, if it runs beside others or may be stopped for one.
    pub thread: Option<Slot>,
    pub shape: Shape,
}

impl Action {
    #[inline]
    pub fn thread(&self) -> Option<Thread> {
        Some(Thread { start: self.code.start, slot: self.thread?, counts: true })
    }

    /// The step that it is running, given the one that its group has come to.
    pub fn running_at(&self, group_at: Pc, run: &Run) -> Option<Pc> {
        let at = self.thread.map_or(Some(group_at), |slot| run.thread(slot))?;
        (self.code.start < at && at < self.code.end).then_some(at)
    }
}

/// What an action is known by.
#[derive(Clone, Debug)]
pub(crate) struct ActionName {
    pub site: Site,
    pub key: u32,
    pub title: String,
}

impl ActionName {
    /// In its group, counting the actions that are off.
    pub fn position(&self) -> u32 {
        self.site.action.last().map_or(0, |index| *index as u32)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Instant,
    /// A wait, a `During` or an effect, and the step at which it goes on.
    Lasting(Pc),
    Steps(Vec<Shape>),
    If(Box<[Shape; 2]>),
    Each(Arc<Each>, Box<Shape>),
    Group(Group),
    /// With the step that watches over it, and the slot of its thread.
    Wrapped(Pc, Slot, Box<Shape>),
}

impl Shape {
    /// The outermost group in it that has this step, and the step that the group has come to.
    fn group_at(&self, at: Pc, run: &Run) -> Option<(&Group, Pc)> {
        match self {
            Self::Instant | Self::Lasting(_) => None,
            Self::Steps(shapes) => shapes.iter().find_map(|it| it.group_at(at, run)),
            Self::If(shapes) => shapes.iter().find_map(|it| it.group_at(at, run)),
            Self::Each(_, turn) => turn.group_at(at, run),
            Self::Group(group) => group.code.contains(&at).then_some((group, at)),
            Self::Wrapped(own, thread, inner) if *own == at => {
                inner.group_at(run.thread(*thread)?, run)
            }
            Self::Wrapped(..) => None,
        }
    }
}

/// Each method takes the step that a block or an action has come to.
impl Script {
    pub fn name_of(&self, action: &Action) -> &ActionName {
        &self.actions[action.name as usize]
    }

    /// Adds the actions that have started and not ended, each group before those that it holds.
    pub fn running_actions(&self, group: &Group, at: Pc, run: &Run, sites: &mut Vec<Site>) {
        for action in &group.actions {
            let Some(at) = action.running_at(at, run) else { continue };
            sites.push(self.name_of(action).site.clone());
            if let Some((inner, at)) = action.shape.group_at(at, run) {
                self.running_actions(inner, at, run, sites);
            }
        }
    }

    /// Visits that step, and those of the threads that run inside it.
    fn visit_running(&self, at: Pc, run: &Run, visit: &mut dyn FnMut(Pc, &Op)) {
        let Some(step) = self.steps.get(at as usize) else { return };
        visit(at, &step.op);
        let (threads, body) = match &step.op {
            Op::Together(threads, _) => (&threads[..], None),
            Op::Best(best) => (&[][..], Some(best.body.thread)),
            Op::Wrap(wrapper) => (&[][..], Some(wrapper.body.thread)),
            _ => return,
        };
        for at in threads.iter().map(|it| it.slot).chain(body).filter_map(|it| run.thread(it)) {
            self.visit_running(at, run, visit);
        }
    }

    pub fn visit_effects(&self, at: Pc, run: &Run, mut visit: impl FnMut(RunningEffect)) {
        self.visit_running(at, run, &mut |_, op| {
            if let Op::Effect(used) = op {
                visit(RunningEffect { effect: used.effect, acting: run.acting(used.slot) });
            }
        });
    }

    /// A wave may come more than once.
    pub fn visit_waves(&self, at: Pc, run: &Run, mut visit: impl FnMut(Wave)) {
        if !self.waves.is_empty() {
            self.visit_running(at, run, &mut |at, _| self.waves_around(at).for_each(&mut visit));
        }
    }

    pub fn waves_around(&self, at: Pc) -> impl Iterator<Item = Wave> {
        self.waves
            .iter()
            .filter(move |(steps, _)| steps.start < at && at <= steps.end)
            .map(|it| it.1)
    }

    /// How far the slowest of the running spans has come.
    pub fn share_done(&self, at: Pc, run: &Run) -> Option<f32> {
        let mut least = None::<f32>;
        self.visit_running(at, run, &mut |_, op| {
            let timer = match op {
                Op::Wait(timer) | Op::During { timer, .. } => Some(run.timer(*timer)),
                Op::Effect(used) => used.timer.and_then(|it| run.timer_if_set(it.slot)),
                _ => None,
            };
            let share = timer.map(|it| it.span.share(it.elapsed) as f32);
            least = least.into_iter().chain(share).reduce(f32::min);
        });
        least
    }
}
