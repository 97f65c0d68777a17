//! The room in which a tick or an evaluation works. Each thread keeps its own, so that neither
//! instances nor a steady tick pay for it.

use std::cell::{OnceCell, RefCell, RefMut};

use super::execute::Registers;
use crate::Value;
use crate::running::act::Run;

#[derive(Default)]
pub(crate) struct Scratch {
    pub registers: Registers,
    pub room: Room,
}

/// What actions work in.
#[derive(Default)]
pub(crate) struct Room {
    /// Those of the latest effects, each with the id of the use whose constants it has. A crowd in
    /// several states then finds most of them in place.
    pub arguments: [(u64, Vec<Value>); 16],
    /// Those of a property that is written.
    pub keys: Vec<Value>,
    /// For the blocks that end as they start.
    pub run: Run,
}

/// A getter or an effect may evaluate a list of its own, which then takes the next scratch.
#[derive(Default)]
struct Pool {
    scratch: RefCell<Scratch>,
    next: OnceCell<Box<Pool>>,
}

impl Pool {
    #[inline]
    fn borrow(&self) -> RefMut<'_, Scratch> {
        self.scratch.try_borrow_mut().unwrap_or_else(|_| self.borrow_next())
    }

    #[cold]
    fn borrow_next(&self) -> RefMut<'_, Scratch> {
        self.next.get_or_init(Box::default).borrow()
    }
}

impl Scratch {
    #[inline(always)]
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            static POOL: Pool = Pool::default();
        }
        // A thread that is ending has dropped its own, and may still drop a game's logic.
        if POOL.try_with(|_| ()).is_err() {
            return with_new(work);
        }
        POOL.with(
            #[inline(always)]
            |pool| work(&mut pool.borrow()),
        )
    }
}

#[cold]
fn with_new<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    work(&mut Scratch::default())
}
