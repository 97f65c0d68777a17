//! The checks that span the project: what nothing uses, and what nobody sends.

use std::collections::HashSet;

use gatewright_compiler::{Code, Problem};
use gatewright_model::{Asset, Place, Project, Referent, Row, RowPlace, SORTS, Subject};
use gatewright_runtime::export::{self, Check, Expr, Step};

use crate::assets::Contents;
use crate::checks::actions::visit_steps;
use crate::checks::{Findings, echoes};

/// The signals of one asset.
#[derive(Default)]
pub(crate) struct Signals {
    awaited: Vec<(String, Place)>,
    sent: HashSet<String>,
    /// It sends one whose name is known only in play.
    sends_any: bool,
}

impl Signals {
    pub fn of(contents: &Contents) -> Self {
        let mut signals = Self::default();
        visit_steps(contents.actions.iter().copied(), &mut |step| {
            if let Step::Signal { name, .. } = step {
                signals.note_sent(name);
            }
        });
        for list in contents.conditions.iter().filter(|it| it.source.active) {
            signals.note_rows(&list.place, &list.source.rows, list.rows, &[]);
        }
        signals
    }

    fn note_sent(&mut self, name: &Expr) {
        match name {
            Expr::Name(name) => drop(self.sent.insert(name.clone())),
            _ => self.sends_any = true,
        }
    }

    fn note_rows(&mut self, list: &Place, sources: &[Row], rows: &[export::Row], group: &[usize]) {
        for (index, (source, row)) in sources.iter().zip(rows).enumerate() {
            let path = [group, &[index]].concat();
            match &row.check {
                _ if !row.active => {}
                Check::Group(rows) => self.note_rows(list, &source.rows, rows, &path),
                Check::Test(test) => self.note_term(test, list, &RowPlace { id: source.id, path }),
                _ => {}
            }
        }
    }

    fn note_term(&mut self, term: &Expr, list: &Place, row: &RowPlace) {
        if let Expr::Heard(name) = term
            && let Expr::Name(name) = &**name
        {
            self.awaited.push((name.clone(), list.at_row(row.clone())));
        }
        term.terms().into_iter().for_each(|it| self.note_term(it, list, row));
    }
}

pub(crate) fn check(project: &Project, all: &[(&Asset, &Findings)]) -> Vec<Problem> {
    let used: HashSet<_> = all.iter().flat_map(|(_, it)| &it.references).collect();
    let is_unused = |referent, name: &String| !used.contains(&Subject::new(referent, name));
    let variables = project.all_variables().map(|(name, _)| name);
    let variables = variables.filter(|name| is_unused(Referent::Variable, name));
    let variables = variables.map(|name| {
        let place = Asset::Variable(name.clone()).into();
        Problem::new(Code::UnusedVariable, place, "nothing in the project uses this variable")
    });
    // The game calls a list that has an owner, and every list of a project in which nothing runs.
    let runs = SORTS.iter().any(|sort| !project.names_of(*sort).is_empty());
    let lists =
        project.lists.iter().filter(|(_, list)| runs && list.active && list.owner.is_empty());
    let lists = lists.filter(|(name, _)| is_unused(Referent::List, name)).map(|(name, _)| {
        let message = "nothing in the project uses this list; if the game does, give it an owner";
        Problem::new(Code::UnusedList, Asset::List(name.clone()).into(), message)
    });
    let loops = echoes::check(all.iter().flat_map(|(_, it)| &it.echoes).collect());
    unsent(project, all).into_iter().chain(loops).chain(lists).chain(variables).collect()
}

fn unsent(project: &Project, all: &[(&Asset, &Findings)]) -> Vec<Problem> {
    if all.iter().any(|(_, it)| it.signals.sends_any) {
        return Vec::new();
    }
    // A scenario stands in for the game.
    let scenarios = all.iter().filter(|(asset, _)| matches!(asset, Asset::Scenario(_)));
    let from_game =
        (scenarios.flat_map(|(_, it)| &it.references)).filter(|it| it.referent == Referent::Signal);
    let from_actions = all.iter().flat_map(|(_, it)| &it.signals.sent);
    let sent: HashSet<_> = from_actions.chain(from_game.map(|it| &it.name)).collect();
    let awaited = all.iter().flat_map(|(_, it)| &it.signals.awaited);
    let warn = |(name, place): &(String, Place)| {
        let message = format!("no action or scenario sends the signal \"{name}\"");
        Problem::new(Code::SignalNeverSent, place.clone(), message)
    };
    awaited
        .filter(|(name, _)| !sent.contains(name) && !project.signal(name).from_game)
        .map(warn)
        .collect()
}
