//! What can be done to any asset, or part of one, by going through its fields.

mod fields;

use std::fmt::Debug;
use std::sync::Arc;

pub(crate) use fields::NameOf;
pub(crate) use fields::mutable::{Content as ContentMut, Visit as VisitMut};
pub(crate) use fields::shared::{Content, Visit};

use crate::damage::{Damageable, Reaction};
use crate::ids::Identified;
use crate::machine::{Machine, State, child_path};
use crate::named::change_shared;
use crate::scenario::Scenario;
use crate::sequence::{Sequence, Trigger};
use crate::watcher::{Checklist, Entry, Watcher};
use crate::zone::Zone;
use crate::{Identity, Inner, List, MockObject, Row, Scene};

/// A runnable asset or a reaction.
pub trait HasLists: Visit + VisitMut + Identified + Debug + Send + Sync {
    /// All its lists, each with its place.
    fn lists(&self) -> Vec<(Inner, &List)>;
}

impl<T: Visit + VisitMut + Identified + Debug + Send + Sync> HasLists for T {
    fn lists(&self) -> Vec<(Inner, &List)> {
        fn gather<'a>(of: &'a impl Visit, path: &str, lists: &mut Vec<(Inner, &'a List)>) {
            of.visit(path, &mut |at, _, content| match content {
                Content::List(slot, list) => lists.push((at.on(slot), list)),
                Content::States(states) => {
                    for (name, state) in states.iter() {
                        gather(&**state, &child_path(path, name), lists);
                    }
                }
                _ => {}
            });
        }
        let mut lists = Vec::new();
        gather(self, "", &mut lists);
        lists
    }
}

impl State {
    /// Its own lists and those of its transitions, each with its place. `path` is its own.
    pub fn lists(&self, path: &str) -> Vec<(Inner, &List)> {
        let mut lists = Vec::new();
        self.visit(path, &mut |at, _, content| {
            if let Content::List(slot, list) = content {
                lists.push((at.on(slot), list));
            }
        });
        lists
    }
}

/// Shows `change` every list but the gates. The states that it leaves alone stay shared.
pub(crate) fn change_lists(of: &mut dyn VisitMut, change: &mut dyn FnMut(&mut List)) {
    of.visit("", &mut |_, _, content| match content {
        ContentMut::List(_, list) => change(list),
        ContentMut::States(states) => {
            for state in states.values_mut() {
                change_shared(state, |state| change_lists(state, change));
            }
        }
        _ => {}
    });
}

/// Gives a copy, and all that is in it, ids and random draws of their own.
pub(crate) fn make_distinct(copy: &mut dyn VisitMut) {
    copy.visit("", &mut |_, _, content| match content {
        ContentMut::Id(identity) => *identity = Identity::default(),
        ContentMut::List(_, list) => list.rows.iter_mut().for_each(Row::make_distinct),
        ContentMut::States(states) => {
            states.values_mut().for_each(|state| make_distinct(Arc::<State>::make_mut(state)))
        }
        _ => {}
    });
}

macro_rules! identified {
    ($($type:ty => $($field:ident).+),* $(,)?) => {$(
        impl Identified for $type {
            fn identity(&self) -> Identity {
                self.$($field).+
            }

            fn identity_mut(&mut self) -> &mut Identity {
                &mut self.$($field).+
            }
        }
    )*};
}

identified! {
    List => identity,
    Machine => top.identity,
    Sequence => identity,
    Trigger => identity,
    Watcher => entry.identity,
    Checklist => identity,
    Entry => identity,
    Zone => identity,
    Damageable => identity,
    Reaction => identity,
    MockObject => identity,
    Scene => identity,
    Scenario => identity,
}
