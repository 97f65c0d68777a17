//! The checks of signals, which span the project: who sends them, and what they carry.

use std::collections::{HashMap, HashSet};

use gatewright_catalog::with_article;
use gatewright_compiler::{Code, Problem};
use gatewright_model::{
    Asset, ListRef, ListSlot, PayloadType, Place, Project, Referent, Row, RowPlace, Subject,
};
use gatewright_runtime::Type;
use gatewright_runtime::export::{self, Action, Check, Expr, Step};

use crate::assets::Contents;
use crate::causes::{Cause, Shared, Warning};
use crate::checks::actions::visit_steps;
use crate::checks::{Findings, echoes};

/// The signals of one asset.
#[derive(Default)]
pub(crate) struct Signals {
    awaited: Vec<(String, Place)>,
    sent: HashSet<String>,
    /// It sends one whose name is known only in play.
    sends_any: bool,
    /// The rows and actions that read a payload, and as what.
    reads: Vec<(Type, Place)>,
    /// The lists that may listen for more than their own rows tell.
    open_lists: HashSet<ListRef>,
}

impl Signals {
    pub fn of(contents: &Contents) -> Self {
        let mut signals = Self::default();
        visit_steps(contents.actions(), &mut |step| {
            if let Step::Signal { name, .. } = step {
                signals.note_sent(name);
            }
        });
        for list in contents.conditions.iter().filter(|it| it.source.active) {
            signals.note_rows(&list.place, &list.source.rows, list.rows, &[]);
        }
        for list in &contents.action_lists {
            signals.note_actions(&list.place, &list.source.rows, list.actions, &[]);
        }
        signals.reads.dedup();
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
            let at = RowPlace { id: source.id, path: [group, &[index]].concat() };
            match &row.check {
                _ if !row.active => continue,
                Check::Group(rows) => self.note_rows(list, &source.rows, rows, &at.path),
                Check::Test(test) => self.note_term(test, list, &at),
                _ => self.open_lists.extend(list.list()),
            }
            self.note_target(&row.target, list, &at);
        }
    }

    fn note_actions(&mut self, list: &Place, sources: &[Row], actions: &[Action], group: &[usize]) {
        for (index, (source, action)) in sources.iter().zip(actions).enumerate() {
            let at = RowPlace { id: source.id, path: [group, &[index]].concat() };
            match &action.step {
                _ if !action.active => continue,
                Step::Group(_, inner) => self.note_actions(list, &source.rows, inner, &at.path),
                _ => visit_steps([action], &mut |step| {
                    step.terms().into_iter().for_each(|it| self.note_reads(it, list, &at));
                }),
            }
            self.note_target(&action.target, list, &at);
        }
    }

    fn note_target(&mut self, target: &export::Target, list: &Place, row: &RowPlace) {
        if let export::Target::Value(object) = target {
            self.note_reads(object, list, row);
        }
    }

    fn note_term(&mut self, term: &Expr, list: &Place, row: &RowPlace) {
        match term {
            Expr::Heard(name) if let Expr::Name(name) = &**name => {
                self.awaited.push((name.clone(), list.at_row(row.clone())));
            }
            Expr::Heard(_) => self.open_lists.extend(list.list()),
            Expr::Payload(_) => self.note_reads(term, list, row),
            _ => term.terms().into_iter().for_each(|it| self.note_term(it, list, row)),
        }
    }

    fn note_reads(&mut self, term: &Expr, list: &Place, row: &RowPlace) {
        if let Expr::Payload(wanted) = term {
            self.reads.push((wanted.clone(), list.at_row(row.clone())));
        }
        term.terms().into_iter().for_each(|it| self.note_reads(it, list, row));
    }

    /// The payloads that none of the signals which prompt their readers can give.
    fn unreadable(&self, project: &Project) -> Vec<Warning> {
        if self.reads.is_empty() || project.signals.is_empty() {
            return Vec::new();
        }
        let mut by_list = HashMap::<_, Vec<_>>::new();
        for (name, place) in &self.awaited {
            by_list.entry(place.list()).or_default().push((name, project.signal(name).payload));
        }
        let warn = |(wanted, place): &(Type, Place)| {
            let prompt = prompting_list(place).filter(|it| !self.open_lists.contains(it))?;
            let signals = by_list.get(&Some(prompt))?;
            let is_readable = signals.iter().any(|(_, payload)| reads_as(*payload, wanted));
            let (name, payload) = signals.first().filter(|_| !is_readable)?;
            let carried = payload.value_type().map_or("no payload".to_owned(), |it| {
                let wanted = with_article(&wanted.to_string());
                format!("{}, which cannot be read as {wanted}", it.with_article())
            });
            let message = format!("the signal \"{name}\" carries {carried}");
            Some(Problem::new(Code::UnreadablePayload, place.clone(), message).into())
        };
        self.reads.iter().filter_map(warn).collect()
    }
}

/// The list whose signal gives the payload that is read at a place.
fn prompting_list(place: &Place) -> Option<ListRef> {
    let mut list = place.list()?;
    if let ListRef::Inner { slot, gate: None, .. } = &mut list {
        *slot = match *slot {
            ListSlot::Actions | ListSlot::Then => ListSlot::When,
            ListSlot::Events => ListSlot::Start,
            own => own,
        };
    }
    Some(list)
}

fn reads_as(payload: PayloadType, wanted: &Type) -> bool {
    match payload {
        PayloadType::Any => true,
        PayloadType::Nothing => false,
        PayloadType::Bool | PayloadType::Int | PayloadType::Float => {
            matches!(wanted, Type::Bool | Type::Int | Type::Float)
        }
        PayloadType::Text => *wanted == Type::Text,
        PayloadType::Object => matches!(wanted, Type::Bool | Type::Object),
    }
}

pub(crate) fn check(project: &Project, all: &[(&Asset, &Findings)]) -> Vec<Warning> {
    let unreadable = all.iter().flat_map(|(_, it)| it.signals.unreadable(project));
    let loops = echoes::check(all.iter().flat_map(|(_, it)| &it.echoes).collect());
    unsent(project, all).into_iter().chain(unreadable).chain(loops).collect()
}

fn unsent(project: &Project, all: &[(&Asset, &Findings)]) -> Vec<Warning> {
    if all.iter().any(|(_, it)| it.signals.sends_any) {
        return Vec::new();
    }
    // A scenario stands in for the game.
    let scenarios = all.iter().filter(|(asset, _)| matches!(asset, Asset::Scenario(_)));
    let named = scenarios.flat_map(|(_, it)| &it.references);
    let named = named.filter(|it| it.referent == Referent::Signal).map(|it| &it.name);
    let sent: HashSet<_> = all.iter().flat_map(|(_, it)| &it.signals.sent).chain(named).collect();
    let is_sent = |name: &String| sent.contains(name) || project.signal(name).from_game;
    let warn = |(name, place): &(String, Place)| {
        let message = format!("no action or scenario sends the signal \"{name}\"");
        let problem = Problem {
            subject: Some(Subject::new(Referent::Signal, name)),
            ..Problem::new(Code::SignalNeverSent, place.clone(), message)
        };
        Warning::new(problem, [Cause::Shared(Shared::UnsentSignal(name.clone()))])
    };
    let awaited = all.iter().flat_map(|(_, it)| &it.signals.awaited);
    awaited.filter(|(name, _)| !is_sent(name)).map(warn).collect()
}
