//! Notes what is done to a run between two ticks, for its timeline.

use std::sync::Arc;

use gatewright_catalog::Literal;
use gatewright_model::scenario::{Callee, Method, Step};
use gatewright_model::{Asset, Project, Scene, Sort};

use super::{Play, TraceEvent};
use crate::host::MockHost;

#[derive(Clone, Debug)]
pub(crate) enum RecordedOp {
    /// The mocks as they were, and the scene that took their place.
    Scene(MockHost, Arc<Scene>),
    Set(String, Literal),
    /// A signal, call or hit, with the events that it caused.
    Act(Step, Vec<TraceEvent>),
}

impl Play {
    /// The project whose logic it runs.
    pub fn played_project(&self) -> &Arc<Project> {
        &self.playable.project
    }

    pub(super) fn note(&mut self, op: impl FnOnce(&Self) -> Option<RecordedOp>) {
        let op = self.journal.as_ref().and_then(|_| op(self));
        self.journal.iter_mut().zip(op).for_each(|(journal, op)| journal.push(op));
    }

    pub(super) fn note_signal(
        &mut self,
        name: &str,
        ends: [Option<&str>; 2],
        payload: Option<&Literal>,
    ) {
        self.note(|_| {
            let [to, from] = ends.map(|it| it.unwrap_or_default().to_owned());
            let step = match (ends, payload) {
                ([None, None], None) => Step::Signal(name.to_owned()),
                _ => Step::Send { name: name.to_owned(), to, from, payload: payload.cloned() },
            };
            Some(RecordedOp::Act(step, Vec::new()))
        });
    }

    pub(super) fn call_step(
        &self,
        (object, asset): (&str, &Asset),
        (method, index): (Method, usize),
        target: Option<&str>,
        payload: Option<&Literal>,
    ) -> Option<Step> {
        let (callee, entry) = match asset {
            Asset::Runnable(Sort::Watcher, name) => (Callee::Watcher(name.clone()), ""),
            Asset::Runnable(Sort::Checklist, name) if method == Method::EvaluateAt => {
                (Callee::Checklist(name.clone()), *self.entries(name).get(index)?)
            }
            Asset::Runnable(Sort::Checklist, name) => (Callee::Checklist(name.clone()), ""),
            _ => return None,
        };
        let [on, entry, target] = [object, entry, target.unwrap_or_default()].map(str::to_owned);
        Some(Step::Call { on, callee, method, entry, target, payload: payload.cloned() })
    }
}
