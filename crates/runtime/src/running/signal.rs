use std::mem::take;

use super::signal_index::{NameFilter, SignalIndex};
use crate::arena::queue::RequestQueue;
use crate::evaluation::instance::mix;
use crate::values::setters::setters;
use crate::values::transient::Transient;
use crate::watcher::CallQueue;
use crate::{Name, Object, PendingCall, Value};

/// A message that is seen for one tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Signal {
    /// What rows listen for.
    pub name: Name,
    /// The object that sent it.
    pub sender: Option<Object>,
    /// The one object that it reaches. Without it, it reaches everyone, the sender included.
    pub to: Option<Object>,
    /// A bool, number, text, name or object.
    pub payload: Option<Value>,
    /// The names of the signals that led to it, as a Bloom filter, which needs no allocation.
    pub(crate) causes: Transient<u64>,
}

impl Signal {
    /// A signal from nobody to everyone, with no payload.
    pub fn new(name: Name) -> Self {
        Self { name, sender: None, to: None, payload: None, causes: Transient(0) }
    }

    /// Notes that it is sent in answer to another, and returns whether it follows from its own name.
    pub(crate) fn follow(&mut self, cause: &Self) -> bool {
        let bits = |name: Name| {
            (0..4).fold(0, |bits, part| bits | 1 << (mix(0, name.bits()) >> (6 * part) & 63))
        };
        *self.causes = *cause.causes | bits(cause.name);
        *self.causes & bits(self.name) == bits(self.name)
    }

    #[inline]
    pub(crate) fn reaches(&self, listener: Object) -> bool {
        self.to.is_none_or(|to| to == listener)
    }
}

setters!(Signal {
    sender: impl Into<Option<Object>>,
    to: impl Into<Option<Object>>,
    payload: impl Into<Option<Value>>,
});

/// The signals of this tick and the next, and the calls that wait, shared by all instances.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signals {
    pub(crate) present: Vec<Signal>,
    pub(crate) pending: Vec<Signal>,
    pub(crate) calls: CallQueue,
    pub(crate) requests: RequestQueue,
    /// Tells one tick from the next.
    pub(crate) tick: u64,
    pub(crate) index: Transient<SignalIndex>,
    /// The signals that have been stopped in this tick for multiplying.
    pub(crate) stopped: Transient<Vec<Name>>,
}

impl Signals {
    /// Starts a tick: the last tick's signals are gone, and those sent during it are seen.
    #[inline]
    pub fn advance(&mut self) {
        if !(self.present.is_empty() && self.pending.is_empty()) {
            self.present.clear();
            std::mem::swap(&mut self.present, &mut self.pending);
            self.index.rebuild(&self.present);
        }
        self.stopped.clear();
        self.calls.start_tick();
        self.requests.start_tick();
        self.tick = self.tick.wrapping_add(1);
    }

    /// Sends a signal that is seen throughout the next tick.
    pub fn send(&mut self, signal: Signal) {
        self.pending.push(signal);
    }

    /// Sends a signal that is seen for the rest of this tick.
    pub fn send_now(&mut self, signal: Signal) {
        self.index.add(self.present.len(), &signal);
        self.present.push(signal);
    }

    /// The signals that are seen on this tick, in the order of their sending.
    #[inline]
    pub fn present(&self) -> &[Signal] {
        &self.present
    }

    /// The signals that will be seen on the next tick.
    pub fn pending(&self) -> &[Signal] {
        &self.pending
    }

    /// The oldest call that an action has made, for the game to [answer](crate::Program::answer).
    ///
    /// It gives at most [`CALLS`](crate::limits::CALLS) in one tick, and drops the rest.
    pub fn take_call(&mut self) -> Option<PendingCall> {
        self.calls.take()
    }

    /// How many calls have been dropped on this tick.
    #[inline]
    pub fn dropped_calls(&self) -> usize {
        self.calls.dropped()
    }

    /// Sees what `trunk` sees on this tick, and has sent nothing.
    pub(crate) fn fork_from(&mut self, trunk: &Self) {
        self.pending.clear();
        self.calls.waiting.clear();
        self.requests.waiting.clear();
        self.advance();
        self.present.clone_from(&trunk.present);
        self.index.rebuild(&self.present);
        self.tick = trunk.tick;
    }

    pub(crate) fn take_sent(&mut self, branch: &mut Self) {
        self.pending.append(&mut branch.pending);
        branch.calls.waiting.drain(..).for_each(|call| self.calls.push(call));
        self.calls.dropped = self.calls.dropped.saturating_add(take(&mut branch.calls.dropped));
        branch.requests.waiting.drain(..).for_each(|(request, _)| self.requests.push(request));
        let dropped = branch.requests.first_dropped.take();
        self.requests.first_dropped = self.requests.first_dropped.or(dropped);
    }

    /// The first present signal from `from` on that has this name and reaches the listener.
    pub(crate) fn next_named(&self, name: Name, listener: Object, from: usize) -> Option<usize> {
        self.index.next(name, listener, from).filter(|_| !self.stopped.contains(&name))
    }

    /// The same, whatever its name.
    pub(crate) fn next_for(&self, listener: Object, from: usize) -> Option<usize> {
        let is_heard = |it: &Signal| it.reaches(listener) && !self.stopped.contains(&it.name);
        self.present.get(from..)?.iter().position(is_heard).map(|offset| from + offset)
    }

    /// False if no present signal has one of these names.
    #[inline]
    pub(crate) fn may_have(&self, names: NameFilter) -> bool {
        self.index.names.overlaps(names)
    }

    /// How many signals of this name reach the listener.
    pub(crate) fn count(&self, name: Name, listener: Object) -> usize {
        if self.stopped.contains(&name) { 0 } else { self.index.count(name, listener) }
    }

    /// Ends a signal that multiplies: nobody hears or sends it for the rest of this tick.
    pub(crate) fn stop(&mut self, name: Name) {
        self.stopped.push(name);
        self.pending.retain(|it| it.name != name);
    }

    /// The signal that a list passed with.
    #[inline]
    pub(crate) fn source(&self, index: Option<usize>) -> Option<&Signal> {
        self.present.get(index?)
    }
}
