use serde::{Deserialize, Serialize};

use crate::{Name, Object, Value};

/// A message that is seen for one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signal {
    /// What rows listen for.
    pub name: Name,
    /// The object that sent it.
    pub sender: Option<Object>,
    /// The one object that it reaches. Without it, it reaches everyone, the sender included.
    pub to: Option<Object>,
    /// A bool, number, text, name or object.
    pub payload: Option<Value>,
}

impl Signal {
    /// A signal from nobody to everyone, with no payload.
    pub fn new(name: Name) -> Self {
        Self { name, sender: None, to: None, payload: None }
    }

    #[inline]
    pub(crate) fn reaches(&self, listener: Object) -> bool {
        self.to.is_none_or(|to| to == listener)
    }
}

/// The signals of this tick and the next, shared by all instances.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signals {
    present: Vec<Signal>,
    pending: Vec<Signal>,
}

impl Signals {
    /// Starts a tick: the last tick's signals are gone, and those sent during it are seen.
    pub fn advance(&mut self) {
        self.present.clear();
        std::mem::swap(&mut self.present, &mut self.pending);
    }

    /// Sends a signal that is seen throughout the next tick.
    pub fn send(&mut self, signal: Signal) {
        self.pending.push(signal);
    }

    /// Sends a signal that is seen for the rest of this tick.
    pub fn send_now(&mut self, signal: Signal) {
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
}
