//! Where a replay stands among the entries of a tick.
//!
//! An input, a write or an effect may change the world. An answer holds only between two such changes,
//! but there in any order, as edited logic asks in an order of its own.

use std::cell::{Cell, RefCell};

use foldhash::{HashMap, HashSet};
use gatewright_runtime::Object;
use gatewright_runtime::record::format::{About, Datum, Entry, Input, Question, Remark};

use crate::Overlap;

/// So many entries are searched one by one. More get an index.
const NEAR: usize = 48;

pub(super) struct Cursor {
    entries: Vec<Entry>,
    /// The answers that hold now lie from here up to the next change.
    start: Cell<usize>,
    /// The one that the game was asked next.
    next: Cell<usize>,
    /// The last place of each question that holds now, once one has been far from the next.
    index: RefCell<Option<HashMap<Question, usize>>>,
    aims: HashMap<u32, Option<Object>>,
    /// The numbers of the callbacks from which inputs came.
    busy_callbacks: HashSet<u32>,
    callbacks: Cell<u32>,
    digest: Cell<u64>,
    has_strayed: Cell<bool>,
}

fn is_change(entry: &Entry) -> bool {
    !matches!(entry, Entry::Answer(..) | Entry::Aim(..) | Entry::Label(..) | Entry::Watched(_))
}

impl Cursor {
    pub fn new(mut entries: Vec<Entry>) -> Self {
        let (mut aims, mut busy_callbacks) = (HashMap::default(), HashSet::default());
        for entry in &mut entries {
            let (object, about, answer) = match *entry {
                Entry::Exists(object) => (object, About::Exists, Some(true)),
                Entry::IsActive(object, answer) => (object, About::IsActive, answer),
                Entry::Aim(callback, target) => {
                    aims.insert(callback, target);
                    continue;
                }
                Entry::Callback(number) => {
                    busy_callbacks.insert(number);
                    continue;
                }
                _ => continue,
            };
            *entry = Entry::Answer(Question { object, about }, answer.map(Datum::Bool));
        }
        let (start, next, index, callbacks, digest, has_strayed) = Default::default();
        Self { entries, start, next, index, aims, busy_callbacks, callbacks, digest, has_strayed }
    }

    /// All answers are in their long form.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// None if the game was not asked this since the last change.
    pub fn ask(&self, question: &Question) -> Option<&Option<Datum>> {
        let is_it =
            |at: &usize| matches!(&self.entries[*at], Entry::Answer(it, _) if it == question);
        let (start, next) = (self.start.get(), self.next.get());
        let ahead = self.answers_from(next).take(NEAR).find(is_it);
        let behind = || (start..next).rev().take(NEAR).find(is_it);
        if let Some(place) = ahead {
            self.next.set(place + 1);
        }
        match &self.entries[ahead.or_else(behind).or_else(|| self.look_up(question))?] {
            Entry::Answer(_, answer) => Some(answer),
            _ => None,
        }
    }

    fn answers_from(&self, first: usize) -> impl Iterator<Item = usize> {
        (first..self.entries.len()).take_while(|at| !is_change(&self.entries[*at]))
    }

    fn look_up(&self, question: &Question) -> Option<usize> {
        let question_at = |at: usize| match &self.entries[at] {
            Entry::Answer(question, _) => Some((question.clone(), at)),
            _ => None,
        };
        let all = || self.answers_from(self.start.get()).filter_map(question_at).collect();
        self.index.borrow_mut().get_or_insert_with(all).get(question).copied()
    }

    fn place_of_change(&self) -> Option<usize> {
        (self.next.get()..self.entries.len()).find(|at| is_change(&self.entries[*at]))
    }

    /// Goes past the next change, whatever it is.
    pub fn next_change(&self) -> Option<&Entry> {
        self.take_change(Some)
    }

    /// Goes past the next change, if it is one that `read` knows.
    pub fn take_change<'a, T>(&'a self, read: impl FnOnce(&'a Entry) -> Option<T>) -> Option<T> {
        let place = self.place_of_change()?;
        let found = read(&self.entries[place])?;
        self.start.set(place + 1);
        self.next.set(place + 1);
        self.index.take();
        Some(found)
    }

    /// The remarks of the effect that has just been taken.
    pub fn take_effect_remark(&self) -> Option<&Remark> {
        let Entry::EffectRemark(remark) = self.entries.get(self.next.get())? else { return None };
        self.next_change().map(|_| remark)
    }

    /// Counts a callback, and returns the Dynamic Target that the game set in it.
    pub fn take_aim(&self) -> Option<Option<Object>> {
        self.aims.get(&self.count_callback()).copied()
    }

    /// Counts a callback, and returns whether inputs came from it.
    pub fn enter_callback(&self) -> bool {
        let number = self.count_callback();
        self.busy_callbacks.contains(&number)
            && self.take_change(|it| (*it == Entry::Callback(number)).then_some(())).is_some()
    }

    fn count_callback(&self) -> u32 {
        self.callbacks.set(self.callbacks.get().wrapping_add(1));
        self.callbacks.get()
    }

    /// Grows with each turn.
    pub fn turn(&self) -> u32 {
        self.callbacks.get()
    }

    pub fn overlaps(&self) -> impl Iterator<Item = Overlap> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Input(input) => match **input {
                Input::EnterZone(contact) => Some(Overlap::Started(contact.into())),
                Input::ExitZone(contact) => Some(Overlap::Ended(contact.into())),
                _ => None,
            },
            _ => None,
        })
    }

    pub fn add_to_digest(&self, digest: u64) {
        self.digest.set(self.digest.get().wrapping_add(digest));
    }

    /// Notes that the logic has not done what the game's did.
    pub fn stray(&self) {
        self.has_strayed.set(true);
    }

    pub fn is_exact(&self, digest: u64) -> bool {
        !self.has_strayed.get() && self.digest.get() == digest
    }
}
