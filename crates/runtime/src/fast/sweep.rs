//! Takes many subjects through the operations together, one operation at a time.
//!
//! Each operation has a set of the subjects that have reached it. Going through a set takes no
//! branch that depends on an answer, and mispredicted branches are most of what one subject costs.

use std::hint::select_unpredictable;
use std::mem::take;

use super::{Asker, FAIL, Label, Operations, Sight, Subject, Test};
use crate::Host;

const WORD: usize = u64::BITS as usize;
const WORDS: usize = 4;

/// Some of a sweep's subjects, as a bit for each.
type Set = [u64; WORDS];

/// Every set is looked at in each sweep, so beyond this many a sweep does not pay.
const MOST_OPERATIONS: usize = 512;

pub(crate) struct Sweep {
    subjects: [[Subject; WORD]; WORDS],
    outcomes: [Label; Self::WIDTH],
    /// By operation. Between sweeps all are empty.
    waiting: [Set; MOST_OPERATIONS],
}

impl Sweep {
    /// How many subjects one sweep takes.
    pub const WIDTH: usize = WORD * WORDS;
    /// Fewer are quicker one by one.
    pub const FEWEST_SUBJECTS: usize = 24;

    pub fn pays<P: Copy>(operations: &Operations<P>, subjects: usize) -> bool {
        operations.len() <= MOST_OPERATIONS && subjects >= Self::FEWEST_SUBJECTS
    }

    pub fn new() -> Self {
        Self { subjects: [[Subject::NOBODY; _]; _], outcomes: [FAIL; _], waiting: [[0; _]; _] }
    }

    /// Puts the subject with this index, which is under [`Self::WIDTH`], at its first operation.
    #[inline]
    pub fn admit<P: Copy>(
        &mut self,
        operations: &Operations<P>,
        index: usize,
        entry: Label,
        subject: Option<Subject>,
        in_full: impl Fn(&Test<P>) -> Option<bool>,
    ) {
        let Some(subject) = subject else {
            return self.send(index, operations.run_in_full(entry, &in_full));
        };
        (self.subjects[index / WORD][index % WORD], self.outcomes[index]) = (subject, FAIL);
        self.send(index, entry);
    }

    /// Takes all who were admitted to their outcomes, which it answers by index.
    pub fn run<H: Host>(
        &mut self,
        operations: &Operations<H::Property>,
        sight: Sight<'_, H>,
        in_full: impl Fn(usize, &Test<H::Property>) -> Option<bool>,
    ) -> &[Label] {
        for (at, operation) in operations.hot.iter().enumerate().rev() {
            let set = take(&mut self.waiting[at]);
            if set == Set::default() {
                continue;
            }
            let asker = Many { subjects: &self.subjects, set };
            let Answers { passed, failed, unanswered } = operation.shortcut.put_to(asker, sight);
            self.send_all(passed, operation.on_true);
            self.send_all(failed, operation.on_false);
            for_each(unanswered, |index| {
                self.send(index, operations.step_in_full(at as Label, &|it| in_full(index, it)));
            });
        }
        &self.outcomes
    }

    #[inline]
    fn send(&mut self, index: usize, to: Label) {
        match self.waiting.get_mut(to as usize) {
            Some(set) => set[index / WORD] |= 1 << (index % WORD),
            None => self.outcomes[index] = to,
        }
    }

    #[inline]
    fn send_all(&mut self, set: Set, to: Label) {
        match self.waiting.get_mut(to as usize) {
            Some(waiting) => waiting.iter_mut().zip(set).for_each(|(word, more)| *word |= more),
            // That is how their outcomes start.
            None if to == FAIL => {}
            None => for_each(set, |index| self.outcomes[index] = to),
        }
    }
}

#[inline(always)]
fn for_each(set: Set, mut visit: impl FnMut(usize)) {
    for (word, bits) in set.into_iter().enumerate() {
        for_each_bit(bits, |place, _| visit(word * WORD + place));
    }
}

/// Visits the place of each bit that is set, and that bit alone.
#[inline(always)]
fn for_each_bit(mut bits: u64, mut visit: impl FnMut(usize, u64)) {
    while bits != 0 {
        let rest = bits & (bits - 1);
        visit(bits.trailing_zeros() as usize, bits ^ rest);
        bits = rest;
    }
}

struct Many<'a> {
    subjects: &'a [[Subject; WORD]; WORDS],
    set: Set,
}

#[derive(Default)]
struct Answers {
    passed: Set,
    failed: Set,
    unanswered: Set,
}

impl Asker for Many<'_> {
    type Answer = Answers;

    #[inline(never)]
    fn ask(self, test: impl Fn(&Subject) -> Option<bool>) -> Answers {
        let mut answers = Answers::default();
        for (word, (bits, subjects)) in self.set.into_iter().zip(self.subjects).enumerate() {
            let (mut passed, mut unanswered) = (0, 0);
            for_each_bit(bits, |place, bit| match test(&subjects[place]) {
                Some(passes) => passed |= select_unpredictable(passes, bit, 0),
                None => unanswered |= bit,
            });
            (answers.passed[word], answers.unanswered[word]) = (passed, unanswered);
            answers.failed[word] = bits & !(passed | unanswered);
        }
        answers
    }
}
