//! What is known of entering and leaving each state, whatever the variables hold.

use gatewright_model::machine::EXIT;
use gatewright_runtime::export::{Row, State, Transition};

use super::outline::{Outline, Summary};
use crate::assets::Level;

#[derive(Clone, Copy, Default)]
struct Arrival {
    /// No guard, junction or circle of entry transitions can make a transition to it be passed over.
    is_sure: bool,
    /// No entry transition on the way leads out of its state.
    stays_inside: bool,
}

pub(super) struct Arrivals<'a> {
    outline: &'a Outline<'a>,
    by_level: Vec<Arrival>,
    /// For each level, whether it or one around or inside it has a can-exit list.
    guards_leaving: Vec<bool>,
}

impl<'a> Arrivals<'a> {
    pub fn of(outline: &'a Outline<'a>) -> Self {
        let mut arrivals = Self {
            outline,
            by_level: vec![Arrival::default(); outline.levels.len()],
            guards_leaving: guarded(outline, |it| &it.can_exit, |it| it.is_free_to_leave),
        };
        let guards_entering = guarded(outline, |it| &it.can_enter, |it| it.is_sure_to_enter);
        for index in arrivals.ends_first() {
            let mut arrival = arrivals.work_out(index);
            arrival.is_sure &= !guards_entering[index];
            arrivals.by_level[index] = arrival;
        }
        arrivals
    }

    pub fn are_all_sure(&self) -> bool {
        self.by_level.iter().all(|it| it.is_sure)
    }

    pub fn is_sure(&self, level: usize) -> bool {
        self.by_level[level].is_sure
    }

    pub fn stays_inside(&self, level: usize) -> bool {
        self.by_level[level].stays_inside
    }

    pub fn is_free_to_leave(&self, level: usize) -> bool {
        !self.guards_leaving[level]
    }

    /// Whether a transition of the level `from` is sure to fire once its rows pass, while the level
    /// `active` is.
    pub fn is_sure_transition(&self, from: usize, to: &str, active: usize) -> bool {
        let (outline, is_exit) = (self.outline, to == EXIT);
        let Some(to) = outline.find(to) else { return false };
        if outline.share_region(from, to) && outline.share_region(from, active) {
            return self.is_sure(to) && self.is_free_to_leave(active);
        }
        // One between the regions of a used machine also has to pass the guards of its user.
        let may_leave_use = outline.outside.is_used
            && outline.levels[0].is_parallel()
            && !(from == 0 || is_exit || outline.stays_in_region(from, to));
        let left = outline.parallels_around(active).last().unwrap_or(active);
        !may_leave_use && self.is_sure_with_regions(to) && self.is_free_to_leave(left)
    }

    /// Whether an entry transition of the level `from` is sure to be taken once its rows pass.
    pub fn is_sure_entry(&self, from: usize, to: &str) -> bool {
        let to = self.outline.find(to);
        to.is_some_and(|to| self.leads_on(from, to) && self.is_sure_with_regions(to))
    }

    /// The regions beside a state are entered with it.
    fn is_sure_with_regions(&self, level: usize) -> bool {
        self.is_sure(level) && self.outline.parallels_around(level).all(|it| self.is_sure(it))
    }

    /// [`Self::is_sure_entry`], but for the regions beside the state.
    fn leads_on(&self, from: usize, to: usize) -> bool {
        // One that leads out may have to leave any state of the machine.
        self.is_sure(to)
            && self.outline.share_region(from, to)
            && (self.leads_inside(from, to) || self.is_free_to_leave(0))
    }

    fn leads_inside(&self, from: usize, to: usize) -> bool {
        from != to && self.outline.is_within(to, from)
    }

    fn work_out(&self, index: usize) -> Arrival {
        let level = &self.outline.levels[index];
        let is_open = |entry: &&Transition| entry.when.iter().all(|row| !row.active);
        let is_sure = if level.source.is_junction() {
            let mut open =
                entries(level).filter(is_open).filter_map(|it| self.outline.find(&it.to));
            open.any(|to| self.leads_on(index, to))
        } else {
            self.children_entered(index).all(|child| self.is_sure(child))
        };
        let stays_inside =
            self.onward(index).all(|to| self.leads_inside(index, to) && self.stays_inside(to));
        Arrival { is_sure, stays_inside }
    }

    /// The children to which entering a level can go on without an entry transition.
    fn children_entered(&self, index: usize) -> impl Iterator<Item = usize> {
        let levels = self.outline.levels;
        let is_resumed =
            levels[index].source.history || index == 0 && self.outline.outside.is_resumed;
        let all =
            (levels[index].is_parallel() || is_resumed).then(|| levels[index].children.clone());
        let all = all.into_iter().flatten().filter(|it| !levels[*it].source.is_junction());
        all.chain(self.outline.initial(index))
    }

    /// The levels to which entering a level can go on.
    fn onward(&self, index: usize) -> impl Iterator<Item = usize> {
        let entries = entries(&self.outline.levels[index]);
        entries.filter_map(|it| self.outline.find(&it.to)).chain(self.children_entered(index))
    }

    /// Each level after those that it leads on to. Those that can lead into a circle are left out.
    fn ends_first(&self) -> Vec<usize> {
        let count = self.outline.levels.len();
        let (mut sources, mut waiting) = (vec![Vec::new(); count], vec![0; count]);
        for (index, waits) in waiting.iter_mut().enumerate() {
            for to in self.onward(index) {
                sources[to].push(index);
                *waits += 1_usize;
            }
        }
        let mut order = Vec::from_iter((0..count).filter(|index| waiting[*index] == 0));
        let mut next = 0;
        while let Some(&done) = order.get(next) {
            for &source in &sources[done] {
                waiting[source] -= 1;
                order.extend((waiting[source] == 0).then_some(source));
            }
            next += 1;
        }
        order
    }
}

fn entries<'a>(level: &Level<'a>) -> impl Iterator<Item = &'a Transition> {
    level.entry.iter().filter(|entry| entry.active)
}

/// For each level, whether it or one around or inside it has a guard.
fn guarded(
    outline: &Outline,
    guard: fn(&State) -> &[Row],
    is_open: fn(&Summary) -> bool,
) -> Vec<bool> {
    let has_own = |index: usize| {
        outline.levels[index].state.is_some_and(|it| guard(it).iter().any(|row| row.active))
    };
    let inside =
        outline.any_inside(|it| has_own(it) || outline.used[it].is_some_and(|it| !is_open(it)));
    let around = |index| outline.outwards(index).any(has_own);
    inside.into_iter().enumerate().map(|(index, inside)| inside || around(index)).collect()
}
