//! Work that no frame may wait for.
//!
//! A [`Task`] is one piece of work on a thread of its own. [`Latest`] keeps the answer to a question
//! that changes as the user works.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::task::Poll;
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use egui::{Context, Id};

/// Deeply nested logic gets as much stack as it has on the main thread.
const STACK_BYTES: usize = 8 << 20;

/// Starts a thread for work that lasts, if the system has one to give.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Option<JoinHandle<()>> {
    Builder::new().stack_size(STACK_BYTES).spawn(work).ok()
}

/// Whether a frame waits for the work that it sets off unasked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    #[default]
    Free,
    /// What is shown does not depend on the speed of a thread, which suits tests.
    InStep,
}

impl Pace {
    pub(super) fn set(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
    }

    pub(super) fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }
}

/// Work that gives any number of answers. Dropping it cancels the work.
pub struct Task<T> {
    answers: mpsc::Receiver<T>,
    is_cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// The work's end of a [`Task`].
pub struct Outbox<T> {
    answers: mpsc::Sender<T>,
    is_cancelled: Arc<AtomicBool>,
    /// The window to wake.
    ctx: Option<Context>,
}

impl<T> Outbox<T> {
    /// Hands over an answer, and has a frame drawn for it.
    pub fn send(&self, answer: T) {
        if self.answers.send(answer).is_ok()
            && let Some(ctx) = &self.ctx
        {
            ctx.request_repaint();
        }
    }

    /// Long work should look now and then, and stop.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn start(ctx: &Context, work: impl FnOnce(&Outbox<T>) + Send + 'static) -> Self {
        Self::start_for(Some(ctx.clone()), work)
    }

    /// [`Self::start`] for an owner that keeps looking, so that an answer need wake no window.
    pub fn start_unseen(work: impl FnOnce(&Outbox<T>) + Send + 'static) -> Self {
        Self::start_for(None, work)
    }

    fn start_for(ctx: Option<Context>, work: impl FnOnce(&Outbox<T>) + Send + 'static) -> Self {
        let ((sender, answers), is_cancelled) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let outbox = Outbox { answers: sender, is_cancelled: is_cancelled.clone(), ctx };
        let job = Arc::new(Mutex::new(Some(move || work(&outbox))));
        let run = move || job.lock().ok().and_then(|mut it| it.take()).map_or((), |job| job());
        let thread = spawn(run.clone());
        // Where the system has no thread to give, a slow frame is better than no answer.
        if thread.is_none() {
            run();
        }
        Self { answers, is_cancelled, thread }
    }

    /// Waits for the work to end, if the pace is [`Pace::InStep`].
    pub fn keep_pace(&mut self, ctx: &Context) {
        if let Some(thread) = self.thread.take_if(|_| Pace::of(ctx) == Pace::InStep) {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }

    /// [`Self::poll`] that waits for a while.
    pub fn wait(&self, patience: Duration) -> Poll<Option<T>> {
        match self.answers.recv_timeout(patience) {
            Err(mpsc::RecvTimeoutError::Timeout) => Poll::Pending,
            answer => Poll::Ready(answer.ok()),
        }
    }

    /// The next answer, or none once the work has ended.
    pub fn poll(&self) -> Poll<Option<T>> {
        match self.answers.try_recv() {
            Err(mpsc::TryRecvError::Empty) => Poll::Pending,
            answer => Poll::Ready(answer.ok()),
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

/// Drops a value on another thread, as freeing what belongs to a large project takes a frame's time.
pub fn discard(value: impl Send + 'static) {
    static BIN: LazyLock<mpsc::Sender<Box<dyn Send>>> = LazyLock::new(|| {
        let (bin, contents) = mpsc::channel();
        // Without the thread, sending fails and drops the value here.
        spawn(move || contents.into_iter().for_each(drop));
        bin
    });
    BIN.send(Box::new(value)).ok();
}

/// The answer to the latest question. One is worked on at a time, so of those that come up
/// meanwhile only the last costs anything.
pub struct Latest<Q, A> {
    /// It has no answer if its work came to grief.
    known: Option<(Q, Option<A>)>,
    open: Option<(Q, Task<A>)>,
}

impl<Q, A> Default for Latest<Q, A> {
    fn default() -> Self {
        Self { known: None, open: None }
    }
}

impl<Q: PartialEq + Clone + Send + 'static, A: Send + 'static> Latest<Q, A> {
    /// The newest answer with its question, which may be an earlier one. Ask in every frame.
    /// `prepare` gives the work, and is only called when that is due.
    pub fn ask<W>(
        &mut self,
        ctx: &Context,
        question: &Q,
        prepare: impl FnOnce() -> W,
    ) -> Option<(&Q, &A)>
    where
        W: FnOnce() -> A + Send + 'static,
    {
        self.collect();
        if self.open.is_none() && self.known.as_ref().is_none_or(|(known, _)| known != question) {
            let work = prepare();
            let mut task = Task::start(ctx, |outbox| outbox.send(work()));
            task.keep_pace(ctx);
            self.open = Some((question.clone(), task));
            self.collect();
        }
        let (question, answer) = self.known.as_ref()?;
        Some((question, answer.as_ref()?))
    }

    fn collect(&mut self) {
        if let Some(Poll::Ready(answer)) = self.open.as_ref().map(|(_, task)| task.poll()) {
            let known = self.open.take().map(|(question, _)| (question, answer));
            discard(std::mem::replace(&mut self.known, known));
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// It only keeps a failing test from hanging.
    pub const TIME_LIMIT: Duration = Duration::from_secs(120);

    #[track_caller]
    pub fn wait_until(mut is_so: impl FnMut() -> bool) {
        let start = std::time::Instant::now();
        while !is_so() {
            assert!(start.elapsed() < TIME_LIMIT, "waited in vain");
            std::thread::yield_now();
        }
    }

    #[test]
    fn questions_that_come_up_during_the_work_are_skipped_but_for_the_last() {
        let (ctx, mut latest) = (Context::default(), Latest::default());
        let (release, held) = mpsc::channel::<()>();
        assert_eq!(latest.ask(&ctx, &1, || move || held.recv().map_or(10, |()| 0)), None);
        assert_eq!(latest.ask(&ctx, &2, || -> fn() -> i32 { panic!("one is open") }), None);
        drop(release);
        wait_until(|| latest.ask(&ctx, &3, || || 30) == Some((&3, &30)));
        let again = latest.ask(&ctx, &3, || -> fn() -> i32 { panic!("it is known") });
        assert_eq!(again, Some((&3, &30)));
    }
}
