//! Moves an instance of a watcher or checklist from one program to a later one.

use std::collections::HashMap;

use super::instance::{EntryRun, Standing};
use super::sheet::{Course, Sheet};
use super::{WatcherId, WatcherInstance};
use crate::Program;
use crate::act::new_places;

impl<P: Copy, E: Copy> Program<P, E> {
    /// Makes an instance of `watcher` that goes on from where one of an earlier program stands.
    ///
    /// `renamed` gives the new name of each old entry; with `None` it is looked for by its old one.
    pub fn carry_watcher<OldP: Copy, OldE: Copy>(
        &self,
        old_program: &Program<OldP, OldE>,
        old_instance: &WatcherInstance,
        watcher: WatcherId,
        renamed: impl Fn(&str) -> Option<String>,
    ) -> WatcherInstance {
        let mut memory = old_instance.memory.clone();
        let Some((old, new)) =
            old_program.watcher_of(old_instance).zip(self.watchers.get(watcher.0))
        else {
            memory.restart();
            let standing = Standing::new(self.entry_count(watcher), old_instance.target());
            return WatcherInstance { watcher, memory, standing };
        };
        let new_name = new_places(renamed);
        memory.carry_over(&old.logic.script, &new.logic.script, &new_name);
        let standing = carry(&old_instance.standing, &old.sheet, &new.sheet, new_name);
        WatcherInstance { watcher, memory, standing }
    }
}

fn carry(
    before: &Standing,
    old: &Sheet,
    new: &Sheet,
    new_name: impl Fn(&str) -> String,
) -> Standing {
    let entries = vec![EntryRun::default(); new.entries.len()];
    let (mut after, mut current) = (Standing { entries, ..before.clone() }, None);
    let mut unclaimed: HashMap<_, _> = new.entries.iter().map(|it| &it.name).zip(0..).collect();
    for (old_index, entry) in old.entries.iter().enumerate() {
        if let Some(index) = unclaimed.remove(&new_name(&entry.name)) {
            after.entries[index] = before.entries[old_index];
            current = current.or((old_index == before.current).then_some(index));
        }
    }
    let was_done = before.current > 0 && before.current().is_none();
    match current {
        Some(index) => after.current = index,
        None if was_done && new.course == Course::Ends => after.current = new.entries.len(),
        None => move_to_first_open(&mut after, new),
    }
    after
}

fn move_to_first_open(standing: &mut Standing, sheet: &Sheet) {
    standing.current = match standing.entries.iter().position(|it| !it.status.is_completed) {
        Some(open) => open,
        None if sheet.course == Course::Ends => sheet.entries.len(),
        None => {
            standing.reset_entries();
            0
        }
    };
    if let Some(index) = standing.current() {
        standing.restart_clock(index);
    }
}
