//! Goes through a project, and counts what was reached.

use std::collections::HashSet;

use gatewright_catalog::{Catalog, RowSort};
use gatewright_compiler::{Problem, row_title};
use gatewright_model::machine::State;
use gatewright_model::scenario::{ANY_STATE, ARROW, ENTRY};
use gatewright_model::sequence::Sequence;
use gatewright_model::{Asset, Inner, List, Place, Project, Row, RowId, RowPlace, Sort};
use gatewright_runtime::RowKey;
use gatewright_runtime::export::{Part, Site};

use super::{Coverage, Gap, Never, Reached};
use crate::EventKind;

impl Coverage {
    /// `problems` are the project's, which tell the broken rows.
    pub fn of(
        project: &Project,
        catalog: &Catalog,
        problems: &[Problem],
        reached: &Reached,
    ) -> Self {
        let errors = problems.iter().filter(|it| it.is_error());
        let broken = errors.filter_map(|it| Some(it.place.row.as_ref()?.id)).collect();
        let reached = &reached.with_uses_counted(project);
        let mut survey = Survey { catalog, reached, broken, found: Self::default() };
        for (asset, contents) in project.logic_assets() {
            let place = &Place::from(asset.clone());
            if let Asset::Runnable(Sort::Sequence, name) = &asset {
                survey.triggers(place, &project.sequences[name]);
            }
            if let Asset::Runnable(Sort::Machine, name) = &asset {
                project.machines[name]
                    .levels()
                    .for_each(|(path, state)| survey.state(place, &path, state));
            } else {
                for (inner, list) in contents.lists() {
                    survey.list(&place.inside(inner), list);
                }
            }
        }
        for (name, list) in project.lists.iter() {
            survey.list(&Asset::List(name.clone()).into(), list);
        }
        survey.found.gaps.sort_by_key(|gap| gap.place.row.is_some());
        survey.found
    }
}

struct Survey<'a> {
    catalog: &'a Catalog,
    reached: &'a Reached,
    broken: HashSet<RowId>,
    found: Coverage,
}

impl Survey<'_> {
    fn has_seen(&self, asset: &Place, event: EventKind, part: &str) -> bool {
        self.reached.parts.contains(&(asset.asset.name().to_owned(), event, part.to_owned()))
    }

    fn miss(&mut self, place: Place, title: impl Into<String>, never: Never) {
        self.found.gaps.push(Gap { place, title: title.into(), never });
    }

    fn state(&mut self, machine: &Place, path: &str, state: &State) {
        let was_entered = self.has_seen(machine, EventKind::Enter, path);
        if !path.is_empty() && !state.is_junction() && !self.found.states.count(was_entered) {
            self.miss(machine.inside(Inner::state(path, state.id())), path, Never::Entered);
        }
        for (part, transition) in state.all_transitions().filter(|(_, it)| it.active) {
            let key = (machine.asset.name().to_owned(), Site::new(path, part));
            if !self.found.transitions.count(self.reached.transitions.contains(&key)) {
                let place = machine.inside(Inner::transition(path, part, transition.id()));
                let title = format!("{}{ARROW}{}", source(path, part), transition.to);
                self.miss(place, title, Never::Fired);
            }
        }
        for (inner, list) in state.lists(path) {
            if inner.transition.and_then(|part| state.transition(part)).is_none_or(|it| it.active) {
                self.list(&machine.inside(inner), list);
            }
        }
    }

    fn triggers(&mut self, place: &Place, sequence: &Sequence) {
        for (name, trigger) in sequence.triggers.iter() {
            let has_completed = self.has_seen(place, EventKind::Complete, name);
            if !self.found.triggers.count(has_completed) {
                let has_begun = self.has_seen(place, EventKind::Satisfied, name);
                let never = if has_begun { Never::Completed } else { Never::Satisfied };
                self.miss(place.inside(Inner::state(name, trigger.id())), name, never);
            }
        }
    }

    fn list(&mut self, place: &Place, list: &List) {
        if list.active {
            self.rows(place, &list.rows, &[]);
        }
    }

    fn rows(&mut self, list: &Place, rows: &[Row], group: &[usize]) {
        for (index, row) in rows.iter().enumerate() {
            if !self.counts(row) {
                continue;
            }
            let at = RowPlace { id: row.id, path: [group, &[index]].concat() };
            match (row.sort, row.gate()) {
                (RowSort::Condition, _) => self.outcomes(list, at.clone(), row),
                (_, Some(gate)) => self.list(&list.gate(at.clone()), gate),
                (_, None) => {}
            }
            if row.is_group() {
                self.rows(list, &row.rows, &at.path);
            }
        }
    }

    /// Whether a run could come to it.
    fn counts(&self, row: &Row) -> bool {
        let may_be_hollow = row.sort == RowSort::Condition && row.is_group();
        row.active
            && !row.is_empty()
            && !self.broken.contains(&row.id)
            && (!may_be_hollow || row.rows.iter().any(|it| self.counts(it)))
    }

    fn outcomes(&mut self, list: &Place, at: RowPlace, row: &Row) {
        let key = match list.inner.as_ref().and_then(Inner::site) {
            Some(site) => RowKey::at_site(list.asset.noun(), list.asset.name(), &site, &at.path),
            None => RowKey::in_list(list.asset.name(), &at.path),
        };
        let mut was =
            |result| self.found.row_outcomes.count(self.reached.rows.contains(&(key, result)));
        let never = match (was(true), was(false)) {
            (true, true) => return,
            (true, false) => Never::False,
            (false, true) => Never::True,
            (false, false) => Never::Evaluated,
        };
        self.miss(list.at_row(at), row_title(row, self.catalog), never);
    }
}

fn source(path: &str, part: Part) -> &str {
    match part {
        Part::Entry(_) => ENTRY,
        _ if path.is_empty() => ANY_STATE,
        _ => path,
    }
}
