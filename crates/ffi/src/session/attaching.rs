//! Gives objects their assets and values. It runs no action, so the `populate` callback may do it too.

use std::cell::Cell;
use std::ptr::NonNull;

use gatewright_runtime::{InstanceId, Object, Sort};

use crate::GwStatus;
use crate::game::{Game, GameLogic};
use crate::status::Result;

pub(crate) struct Attacher<'a> {
    pub logic: &'a mut GameLogic,
    pub game: &'a mut Game,
}

impl Attacher<'_> {
    pub fn attach(&mut self, owner: Object, sort: Sort, name: &str) -> Result<InstanceId> {
        let mut own = self.logic.instances_of(owner).filter(|it| it.sort == sort);
        // A zone that a reload has taken away leaves room for another.
        if sort.is_in_arena() && own.any(|it| it.is_in_export) {
            return Err(GwStatus::DUPLICATE.because(format!("the object has a {sort} already")));
        }
        drop(own);
        if !sort.is_in_arena() && self.logic.find(owner, sort, name).is_some() {
            let cause = format!("the object runs the {sort} \"{name}\" already");
            return Err(GwStatus::DUPLICATE.because(cause));
        }
        let attached = self.logic.attach(self.game, owner, sort, name);
        let instance = attached.map_err(|error| GwStatus::NOT_FOUND.because(error))?;
        if !sort.is_in_arena() {
            self.game.instances.insert(instance, owner);
        }
        Ok(instance)
    }
}

thread_local! {
    /// What the `populate` callback that runs on this thread may attach to, and its runtime's id.
    static LENT: Cell<Option<(u64, NonNull<()>)>> = const { Cell::new(None) };
}

/// Puts back what was lent before, even after a panic.
struct Restore(Option<(u64, NonNull<()>)>);

impl Drop for Restore {
    fn drop(&mut self) {
        LENT.set(self.0);
    }
}

/// Lets [`with_lent`] reach the attacher for as long as `populate` runs.
pub(crate) fn lend_to_populate(mut attacher: Attacher, populate: impl FnOnce()) {
    let _restore =
        Restore(LENT.replace(Some((attacher.game.id, NonNull::from(&mut attacher).cast()))));
    populate();
}

/// Runs `body`, if this call comes from that runtime's `populate`. Otherwise gives it back.
pub(crate) fn with_lent<F: FnOnce(&mut Attacher) -> Result>(
    runtime: u64,
    body: F,
) -> std::result::Result<Result, F> {
    let Some((_, attacher)) = LENT.get().filter(|(id, _)| *id == runtime) else { return Err(body) };
    // It is taken away meanwhile, so that a callback of the body's cannot have it twice.
    let _restore = Restore(LENT.take());
    // It lives in `lend_to_populate`, further up this thread's stack.
    Ok(body(unsafe { attacher.cast().as_mut() }))
}
