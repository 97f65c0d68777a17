//! Takes many subjects through the operations together, one operation at a time.
//!
//! Going through the subjects at an operation takes no branch that depends on an answer, and
//! mispredicted branches are most of what one subject alone costs.

use std::hint::{cold_path, select_unpredictable};

use crate::evaluation::code::{FAIL, Label};
use crate::evaluation::probes::{Asker, Objects, Probes};
use crate::{Context, Host};

/// Some of a sweep's subjects, as a bit for each.
type Set = u64;

pub(super) struct Sweep {
    subjects: [Objects; Self::WIDTH],
    /// Those whose objects exist.
    admitted: Set,
}

impl Sweep {
    pub const WIDTH: usize = Set::BITS as usize;
    pub const EMPTY: Self = Self { subjects: [Objects::NOBODY; _], admitted: 0 };

    #[inline]
    pub fn fill(&mut self, subjects: impl Iterator<Item = Option<Objects>>) {
        self.admitted = 0;
        for (place, (slot, subject)) in self.subjects.iter_mut().zip(subjects).enumerate() {
            self.admitted |= Set::from(subject.is_some()) << place;
            *slot = subject.unwrap_or(Objects::NOBODY);
        }
    }

    #[inline(never)]
    pub fn run<H: Host>(
        &self,
        Probes { start, steps }: &Probes<H::Property>,
        context: &Context<H>,
    ) -> Answers {
        let mut agenda = Agenda { stops: [(FAIL, 0); _], count: 0 };
        let mut all = Answers { passed: 0, unanswered: !self.admitted };
        agenda.send(self.admitted, *start);
        while let Some((at, set)) = agenda.take_next() {
            let Some(step) = steps.get(at as usize) else {
                all.passed |= set;
                continue;
            };
            let asker = Many { subjects: &self.subjects, set };
            let Answers { passed, unanswered } =
                step.probe.put_to(asker, context.host, context.variables);
            agenda.send(passed, step.exits.on_true);
            agenda.send(set & !(passed | unanswered), step.exits.on_false);
            all.unanswered |= unanswered;
        }
        all
    }
}

/// Where subjects are waiting, in rising order. A subject waits at one stop, so they all fit.
struct Agenda {
    stops: [(Label, Set); Sweep::WIDTH],
    count: usize,
}

impl Agenda {
    #[inline]
    fn send(&mut self, set: Set, to: Label) {
        if set == 0 || to == FAIL {
            return;
        }
        let earlier = self.stops[..self.count].iter().rposition(|(label, _)| *label <= to);
        match earlier {
            Some(stop) if self.stops[stop].0 == to => self.stops[stop].1 |= set,
            _ => {
                let place = earlier.map_or(0, |stop| stop + 1);
                (place..self.count).rev().for_each(|stop| self.stops[stop + 1] = self.stops[stop]);
                (self.stops[place], self.count) = ((to, set), self.count + 1);
            }
        }
    }

    /// Jumps lead down, so nobody can still come to the highest stop.
    #[inline]
    fn take_next(&mut self) -> Option<(Label, Set)> {
        self.count = self.count.checked_sub(1)?;
        Some(self.stops[self.count])
    }
}

/// Visits the place of each member, and the set of that member alone.
#[inline(always)]
fn for_each(mut set: Set, mut visit: impl FnMut(usize, Set)) {
    while set != 0 {
        let rest = set & (set - 1);
        visit(set.trailing_zeros() as usize, set ^ rest);
        set = rest;
    }
}

struct Many<'a> {
    subjects: &'a [Objects; Sweep::WIDTH],
    set: Set,
}

pub(super) struct Answers {
    passed: Set,
    unanswered: Set,
}

impl Answers {
    #[inline]
    pub fn of(&self, place: usize) -> Option<bool> {
        (self.unanswered >> place & 1 == 0).then_some(self.passed >> place & 1 == 1)
    }
}

impl Asker for Many<'_> {
    type Answer = Answers;

    #[inline(never)]
    fn ask(self, test: impl Fn(&Objects) -> Option<bool>) -> Answers {
        let (mut passed, mut unanswered) = (0, 0);
        for_each(self.set, |place, alone| match test(&self.subjects[place]) {
            Some(passes) => passed |= select_unpredictable(passes, alone, 0),
            None => {
                cold_path();
                unanswered |= alone;
            }
        });
        Answers { passed, unanswered }
    }
}
