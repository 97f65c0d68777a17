//! Calls of methods, and the queue in which those of actions wait for the game.

use std::collections::VecDeque;

use super::WatcherId;
use crate::export::Method;
use crate::values::setters::setters;
use crate::{Object, Value, VariableId, limits};

/// A method of a watcher or checklist, with its arguments.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Call {
    /// What it is told to do.
    pub method: Method,
    /// The object of [`Method::SetTarget`], or another target for this one evaluation or response.
    pub target: Option<Object>,
    /// A bool, number, text, name or object for this one evaluation or response.
    pub payload: Option<Value>,
    /// The entry of [`Method::EvaluateAt`], counted from 0.
    pub index: usize,
}

impl Call {
    /// A call without arguments.
    pub fn new(method: Method) -> Self {
        Self { method, target: None, payload: None, index: 0 }
    }
}

setters!(Call { target: impl Into<Option<Object>>, payload: impl Into<Option<Value>>, index: usize });

/// A call that an action has made. The game finds the instance, and has it
/// [answer](crate::Program::answer).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PendingCall {
    /// The object that runs the callee.
    pub on: Object,
    /// The watcher or checklist that is called.
    pub watcher: WatcherId,
    /// What it is told to do.
    pub call: Call,
    /// The bool variable that takes the result.
    pub result: Option<VariableId>,
    /// The object whose action has called, and whose value an object variable's result is.
    pub caller: Object,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CallQueue {
    pub waiting: VecDeque<PendingCall>,
    /// On this tick.
    pub taken: usize,
    pub dropped: usize,
    /// What answering has taken from the budget that the calls share.
    pub work: usize,
}

impl CallQueue {
    #[inline]
    pub fn start_tick(&mut self) {
        (self.taken, self.dropped, self.work) = (0, 0, 0);
    }

    /// Drops at once a call that this tick could not hand over, so that the queue stays bounded.
    pub fn push(&mut self, call: PendingCall) {
        if self.taken.saturating_add(self.waiting.len()) < limits::CALLS {
            self.waiting.push_back(call);
        } else {
            self.dropped = self.dropped.saturating_add(1);
        }
    }

    pub fn take(&mut self) -> Option<PendingCall> {
        self.waiting.pop_front().inspect(|_| self.taken = self.taken.saturating_add(1))
    }

    #[inline]
    pub fn dropped(&self) -> usize {
        self.dropped
    }
}
