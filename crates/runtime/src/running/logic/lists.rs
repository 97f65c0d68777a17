//! Evaluates named lists, with random draws that each object counts for itself.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::watched_host::WatchedHost;
use super::{Logic, Source};
use crate::trace::DebugLine;
use crate::values::setters::setters;
use crate::{Context, Event, Host, Instance, ListId, Object, Value};

/// What a list is evaluated for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Question<'a> {
    /// A list or a row of the [present program](Logic::program).
    pub list: ListId,
    /// The Dynamic Target.
    pub target: Option<Object>,
    /// What rows call Self. Without it, that is the target.
    pub owner: Option<Object>,
    /// A bool, number, text, name or object.
    pub payload: Option<&'a Value>,
}

impl<'a> Question<'a> {
    /// A question with no target and no payload.
    pub fn new(list: ListId) -> Self {
        Self { list, target: None, owner: None, payload: None }
    }

    /// Sets the payload.
    #[must_use]
    pub fn payload(self, payload: impl Into<Option<&'a Value>>) -> Self {
        Self { payload: payload.into(), ..self }
    }
}

setters!(Question<'_> { target: impl Into<Option<Object>>, owner: impl Into<Option<Object>> });

/// The list was looked up before a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the list belongs to another program: look it up again after a reload")]
#[non_exhaustive]
pub struct StaleList;

/// The counts of those that have evaluated a list with Chance rows. The lock lets systems that only
/// read evaluate side by side.
#[derive(Debug, Default)]
pub(super) struct ListDraws(Mutex<BTreeMap<Option<Object>, Instance>>);

impl Clone for ListDraws {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

impl ListDraws {
    pub fn lock(&self) -> MutexGuard<'_, BTreeMap<Option<Object>, Instance>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_id(&mut self, object: Object, id: u64) {
        self.lock().entry(Some(object)).and_modify(|draws| draws.id = id);
    }

    pub fn remove(&mut self, object: Object) {
        self.lock().remove(&Some(object));
    }

    #[inline]
    pub fn retain(&mut self, keep: impl Fn(Object) -> bool) {
        let draws = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !draws.is_empty() {
            draws.retain(|agent, _| agent.is_none_or(&keep));
        }
    }
}

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Evaluates a list, leaving out the rows that cannot change its result.
    ///
    /// # Errors
    /// If the list is not the present program's.
    #[inline]
    pub fn evaluate<H: Host<Property = P>>(
        &self,
        host: &H,
        question: Question<'_>,
    ) -> Result<bool, StaleList> {
        #[cfg(feature = "record")]
        if self.recorder.is_taping() {
            let question = Question { ..question };
            return self.evaluate_taped(host, (question, false), move |host| {
                self.run_quietly(host, question)
            });
        }
        self.run_quietly(host, question)
    }

    #[inline(always)]
    fn run_quietly<H: Host<Property = P>>(
        &self,
        host: &H,
        question: Question<'_>,
    ) -> Result<bool, StaleList> {
        let list = self.program.quiet_code(question.list).ok_or(StaleList)?;
        let watched = WatchedHost::new(host, &self.answers, self.debug);
        let context =
            Context::new(&watched, &self.variables).target(question.target).owner(question.owner);
        match list.probe(&context) {
            Some(result) => Ok(result),
            None => self.ask(host, Question { ..question }, |context, draws| {
                self.program.execute(list, Context { ..*context }, draws, &mut |_| {})
            }),
        }
    }

    /// Like [`Logic::evaluate`], and tells of each row with Debug on, and of properties that the
    /// game never answers.
    ///
    /// # Errors
    /// If the list is not the present program's.
    pub fn evaluate_logged<H: Host<Property = P>>(
        &self,
        host: &H,
        question: Question<'_>,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) -> Result<bool, StaleList> {
        #[cfg(feature = "record")]
        if self.recorder.is_taping() {
            return self.evaluate_taped(host, (question, true), |host| {
                self.run_logged(host, question, observe)
            });
        }
        self.run_logged(host, question, observe)
    }

    fn run_logged<H: Host<Property = P>>(
        &self,
        host: &H,
        question: Question<'_>,
        mut observe: impl FnMut(Source<'_>, Event<'_>),
    ) -> Result<bool, StaleList> {
        let source = Source::of(question.owner.or(question.target));
        let result = self.ask(host, question, |context, draws| {
            let log = |line: DebugLine<'_>| observe(source, Event::Debug(line));
            self.program.evaluate_logged(question.list, context, draws, log)
        });
        self.report_unanswered(observe);
        result
    }

    #[inline(never)]
    fn ask<'h, H: Host<Property = P>>(
        &'h self,
        host: &'h H,
        Question { list, target, owner, payload }: Question<'_>,
        evaluate: impl FnOnce(&Context<WatchedHost<'h, &'h H>>, &mut Instance) -> bool,
    ) -> Result<bool, StaleList> {
        let host = WatchedHost::new(host, &self.answers, self.debug);
        let payload = payload.and_then(|value| self.program.payload(value));
        let context =
            Context::new(&host, &self.variables).target(target).owner(owner).payload(payload);
        if self.program.quiet_code(list).ok_or(StaleList)?.counts.is_empty() {
            return Ok(evaluate(&context, &mut Instance::default()));
        }
        let context = Context { ..context };
        Ok(self.with_draws(owner.or(target), move |draws| evaluate(&context, draws)))
    }

    #[inline(never)]
    fn with_draws(
        &self,
        agent: Option<Object>,
        evaluate: impl FnOnce(&mut Instance) -> bool,
    ) -> bool {
        let id = agent.map_or(0, |it| self.draw_id(it).name.bits());
        let fresh = || Instance::new(self.seed, id);
        // The lock is not held meanwhile, as a getter may evaluate a list of its own.
        let mut draws =
            std::mem::replace(self.list_draws.lock().entry(agent).or_insert_with(fresh), fresh());
        let result = evaluate(&mut draws);
        self.list_draws.lock().insert(agent, draws);
        result
    }
}
