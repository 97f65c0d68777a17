//! The sets that waves are still spawning into.

use crate::Object;

/// An `Each` step whose spawns join a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wave {
    /// The index of the set's variable.
    pub set: usize,
    /// Tells it from the program's other waves.
    pub number: usize,
}

/// A wave that an object runs. They sort by set and then owner, which is how rows ask for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Filling {
    set: usize,
    owner: Object,
    number: usize,
}

impl Filling {
    /// The number that stands for whatever was filling a set when the variables were saved. A game
    /// may not restore the instance of that wave, so this only bridges the time until it has ticked.
    const RESTORED: usize = usize::MAX;

    /// A project variable has no holder.
    fn restored(set: usize, holder: Option<Object>) -> Self {
        Self { set, owner: holder.unwrap_or(Object::WORLD), number: Self::RESTORED }
    }
}

/// They are kept with the variables, since a row of any object may ask.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Waves {
    /// In sorted order.
    running: Vec<Filling>,
    may_have_restored: bool,
    first_tick_since_restore: Option<u64>,
}

impl Waves {
    /// Takes each set that was being filled, with its holder if it is an object variable.
    pub fn restored(sets: impl Iterator<Item = (usize, Option<Object>)>) -> Self {
        let mut running: Vec<_> = sets.map(|(set, of)| Filling::restored(set, of)).collect();
        running.sort_unstable();
        running.dedup();
        Self { may_have_restored: !running.is_empty(), running, first_tick_since_restore: None }
    }

    /// A wave whose owner is gone spawns no more, even if nobody has stopped it.
    pub fn fill_shared(&self, set: usize, exists: impl Fn(Object) -> bool) -> bool {
        let from_set = &self.running[self.running.partition_point(|it| it.set < set)..];
        let mut into_set = from_set.iter().take_while(|it| it.set == set);
        into_set.any(|it| it.number == Filling::RESTORED || exists(it.owner))
    }

    /// An object's own set is filled only by its own waves.
    pub fn fill_own(&self, set: usize, holder: Object) -> bool {
        let first = self.running.partition_point(|it| (it.set, it.owner) < (set, holder));
        self.running.get(first).is_some_and(|it| (it.set, it.owner) == (set, holder))
    }

    /// The set and the owner of each wave, in sorted order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Object)> {
        self.running.iter().map(|it| (it.set, it.owner))
    }

    pub fn note(&mut self, Wave { set, number }: Wave, owner: Object, is_running: bool) {
        if self.may_have_restored {
            self.put(Filling::restored(set, None), false);
            self.put(Filling::restored(set, Some(owner)), false);
        }
        self.put(Filling { set, owner, number }, is_running);
    }

    fn put(&mut self, filling: Filling, is_running: bool) {
        match (self.running.binary_search(&filling), is_running) {
            (Err(index), true) => self.running.insert(index, filling),
            (Ok(index), false) => _ = self.running.remove(index),
            _ => {}
        }
    }

    /// Forgets the restored sets once a whole tick has passed.
    #[inline]
    pub fn note_tick(&mut self, tick: u64) {
        if self.may_have_restored
            && tick.wrapping_sub(*self.first_tick_since_restore.get_or_insert(tick)) > 1
        {
            self.running.retain(|it| it.number != Filling::RESTORED);
            self.may_have_restored = false;
        }
    }

    /// Becomes equal to `other`, in the room that it has.
    pub fn copy(&mut self, other: &Self) {
        self.running.clone_from(&other.running);
        self.may_have_restored = other.may_have_restored;
        self.first_tick_since_restore = other.first_tick_since_restore;
    }

    /// Takes over what has started and ended between `before` and `after`.
    pub fn take_changes(&mut self, before: &Self, after: &Self) {
        for (these, others, is_running) in [(before, after, false), (after, before, true)] {
            let changed =
                these.running.iter().filter(|it| others.running.binary_search(it).is_err());
            changed.for_each(|it| self.put(*it, is_running));
        }
        self.first_tick_since_restore =
            self.first_tick_since_restore.or(after.first_tick_since_restore);
    }
}
