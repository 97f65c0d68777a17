//! What was done to a run by hand, as the inputs of a scenario.

use gatewright_model::scenario::Step;

use super::{cut_after, difference};
use crate::host::MockHost;
use crate::play::RecordedOp;

const EDITED: &str =
    "The project was edited during the run, and a test has the new one throughout.";
const RESUMED: &str = "The run began in the middle of a game, and a test starts afresh.";
const UNSAID: &str = "No step of a scenario can say one of the changes to the scene.";

#[derive(Debug, Default)]
pub(super) struct ByHand {
    /// Each with the tick after which it was done.
    pub steps: Vec<(u32, Step)>,
    /// Why the steps may not repeat the run, each with the first tick that it holds for.
    pub caveats: Vec<(u32, &'static str)>,
    /// The mocks before the latest changes of the scene, and the index of their first step. A drag
    /// in a paused run thus makes one step.
    open: Option<(MockHost, usize)>,
}

impl ByHand {
    /// For a run that goes on from a moment of a game.
    pub fn resumed() -> Self {
        Self { caveats: vec![(0, RESUMED)], ..Self::default() }
    }

    pub fn take(&mut self, tick: u32, op: &RecordedOp) {
        match op {
            RecordedOp::Scene(was, is) => {
                let (was, first) = self.open.get_or_insert_with(|| (was.clone(), self.steps.len()));
                let (steps, is_complete) = difference::steps_between(was, is);
                self.steps.truncate(*first);
                self.steps.extend(steps.into_iter().map(|step| (tick, step)));
                if !is_complete {
                    self.warn(tick, UNSAID);
                }
            }
            RecordedOp::Set(name, value) => {
                self.steps.pop_if(
                    |it| matches!(it, (at, Step::Set(own, _)) if *at == tick && own == name),
                );
                self.push(tick, Step::Set(name.clone(), value.clone()));
            }
            RecordedOp::Act(step, _) => {
                // Dragging a value makes one step.
                self.steps.pop_if(|(at, last)| match (&*last, step) {
                    (Step::SetFor(a, b, _), Step::SetFor(c, d, _)) => {
                        *at == tick && (a, b) == (c, d)
                    }
                    _ => false,
                });
                self.push(tick, step.clone());
            }
        }
    }

    pub fn take_edit(&mut self, tick: u32) {
        self.close();
        self.warn(tick, EDITED);
    }

    fn push(&mut self, tick: u32, step: Step) {
        self.close();
        self.steps.push((tick, step));
    }

    fn warn(&mut self, tick: u32, caveat: &'static str) {
        if self.caveats.iter().all(|(_, known)| *known != caveat) {
            self.caveats.push((tick, caveat));
        }
    }

    /// The next change of the scene makes steps of its own.
    pub fn close(&mut self) {
        self.open = None;
    }

    pub fn forget_after(&mut self, tick: u32) {
        cut_after(&mut self.steps, tick, |it| it.0);
        cut_after(&mut self.caveats, tick, |it| it.0);
    }
}
