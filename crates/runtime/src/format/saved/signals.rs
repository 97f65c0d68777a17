//! Signals, and the calls and hits that wait, to and from their saved form.

use super::values::{coordinates, handle, mirror, small, vector};
use super::{RestoreError, form};
use crate::arena::queue::{Request, RequestQueue};
use crate::export::{DamageMethod, Method, ZoneMethod};
use crate::watcher::CallQueue;
use crate::{Call, Hit, Name, Object, PendingCall, Program, Signal, Signals, limits};

mirror!(Method: Evaluate, EvaluateAll, EvaluateAt, InvokeThen, InvokeElse, SetTarget, ClearTarget,
    MoveNext, Restart, ResetAll, Enable, Disable);
mirror!(DamageMethod: SetProfile, RestoreProfile, Enable, Disable);
mirror!(ZoneMethod: ActivateAll, Activate, ForceActivate, Remove, ResetStored, ResetAll, Enable,
    Disable);

impl<P: Copy, E: Copy> Program<P, E> {
    pub(super) fn save_signals(&self, signals: &Signals) -> form::Signals {
        let Signals { present, pending, calls, requests, tick, index: _, stopped: _ } = signals;
        let request = |(it, depth): &(Request, usize)| (form::Request::of(it), small(*depth));
        form::Signals {
            tick: *tick,
            present: present.iter().map(form::Signal::of).collect(),
            pending: pending.iter().map(form::Signal::of).collect(),
            calls: calls.waiting.iter().filter_map(|it| self.save_call(it)).collect(),
            calls_taken: small(calls.taken),
            calls_dropped: small(calls.dropped),
            requests: requests.waiting.iter().map(request).collect(),
            requests_queued: small(requests.queued),
            chain_depth: small(requests.depth),
            first_dropped: handle(requests.first_dropped),
        }
    }

    pub(super) fn restore_signals(&self, saved: &form::Signals) -> Result<Signals, RestoreError> {
        let calls = saved.calls.iter().filter_map(|it| self.restore_call(it));
        let requests = saved.requests.iter().map(|(it, depth)| (it.live(), *depth as usize));
        let mut signals = Signals {
            pending: saved.pending.iter().map(form::Signal::live).collect(),
            calls: CallQueue {
                waiting: calls.take(limits::CALLS).collect(),
                taken: saved.calls_taken as usize,
                dropped: saved.calls_dropped as usize,
                work: 0,
            },
            requests: RequestQueue {
                waiting: requests.take(limits::HITS).collect(),
                queued: saved.requests_queued as usize,
                depth: saved.chain_depth as usize,
                first_dropped: saved.first_dropped.map(Object),
                ..RequestQueue::default()
            },
            tick: saved.tick,
            ..Signals::default()
        };
        saved.present.iter().for_each(|it| signals.send_now(it.live()));
        Ok(signals)
    }

    /// The callers, unless each has called itself.
    pub(super) fn save_callers(&self, signals: &Signals) -> Option<Vec<form::Handle>> {
        let calls = || signals.calls.waiting.iter().filter(|it| self.callee(it.watcher).is_some());
        calls().any(|it| it.caller != it.on).then(|| calls().map(|it| it.caller.0).collect())
    }

    pub(super) fn restore_callers(
        &self,
        mut signals: Signals,
        saved: &form::Signals,
        callers: &[form::Handle],
    ) -> Signals {
        let kept = saved.calls.iter().zip(callers).filter(|it| self.restore_call(it.0).is_some());
        for (call, (_, caller)) in signals.calls.waiting.iter_mut().zip(kept) {
            call.caller = Object(*caller);
        }
        signals
    }

    fn save_call(&self, pending: &PendingCall) -> Option<form::Call> {
        let PendingCall { on, watcher, call, result, caller: _ } = pending;
        Some(form::Call {
            on: on.0,
            callee: self.callee(*watcher)?,
            method: call.method.into(),
            target: handle(call.target),
            payload: call.payload.as_ref().map(form::Value::of),
            index: small(call.index),
            result: result
                .filter(|id| id.0.index_in(self.id()).is_some())
                .map(|id| self.bound.symbols.key(id).to_owned()),
        })
    }

    fn restore_call(&self, saved: &form::Call) -> Option<PendingCall> {
        Some(PendingCall {
            on: Object(saved.on),
            watcher: self.find_callee(&saved.callee).ok()?,
            call: Call {
                method: saved.method.live(),
                target: saved.target.map(Object),
                payload: saved.payload.as_ref().map(form::Value::live),
                index: saved.index as usize,
            },
            result: saved.result.as_ref().and_then(|name| self.bound.symbols.variable(name)),
            caller: Object(saved.on),
        })
    }
}

impl form::Signal {
    pub fn of(Signal { name, sender, to, payload, causes: _ }: &Signal) -> Self {
        let payload = payload.as_ref().map(form::Value::of);
        Self { name: name.bits(), sender: handle(*sender), to: handle(*to), payload }
    }

    pub fn live(&self) -> Signal {
        Signal {
            sender: self.sender.map(Object),
            to: self.to.map(Object),
            payload: self.payload.as_ref().map(form::Value::live),
            ..Signal::new(Name::from_bits(self.name))
        }
    }
}

impl form::Request {
    fn of(request: &Request) -> Self {
        match *request {
            Request::Hit(hit) => Self::Hit(form::Hit::of(&hit)),
            Request::Damageable { on, method, profile } => {
                Self::Damageable { on: on.0, method: method.into(), profile: profile.bits() }
            }
            Request::Zone { on, method, visitor } => {
                Self::Zone { on: on.0, method: method.into(), visitor: handle(visitor) }
            }
        }
    }

    fn live(&self) -> Request {
        match self {
            Self::Hit(hit) => Request::Hit(hit.live()),
            Self::Damageable { on, method, profile } => {
                let profile = Name::from_bits(*profile);
                Request::Damageable { on: Object(*on), method: method.live(), profile }
            }
            Self::Zone { on, method, visitor } => Request::Zone {
                on: Object(*on),
                method: method.live(),
                visitor: visitor.map(Object),
            },
        }
    }
}

impl form::Hit {
    pub fn of(hit: &Hit) -> Self {
        Self {
            part: hit.part.0,
            attacker: handle(hit.attacker),
            stat: hit.stat.bits(),
            amount: hit.amount,
            element: hit.element.bits(),
            is_critical: hit.is_critical,
            is_pure: hit.is_pure,
            miss_chance: hit.miss_chance,
            reaction: hit.reaction.bits(),
            direction: hit.direction.map(coordinates),
        }
    }

    pub fn live(&self) -> Hit {
        Hit {
            part: Object(self.part),
            attacker: self.attacker.map(Object),
            stat: Name::from_bits(self.stat),
            amount: self.amount,
            element: Name::from_bits(self.element),
            is_critical: self.is_critical,
            is_pure: self.is_pure,
            miss_chance: self.miss_chance,
            reaction: Name::from_bits(self.reaction),
            direction: self.direction.map(vector),
        }
    }
}
