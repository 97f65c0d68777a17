//! Finding what lies inside assets: states, triggers, rows, properties, signals and names.

use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_catalog::file::composed;
use gatewright_compiler::{row_name, row_title};
use gatewright_model::machine::split_path;
use gatewright_model::{
    Asset, Inner, List, Memo, Place, Project, Referent, Revision, Row, RowPlace, Sort, Subject,
};

use crate::editor::background::Latest;
use crate::editor::session::document::Doc;
use crate::editor::widgets::{capitalised, counted};

/// How many matches of one kind are listed. More words narrow the rest down.
const LISTED_MATCHES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FoundKind {
    State,
    Trigger,
    Entry,
    Signal,
    Property,
    Name,
    Row,
    Note,
    Step,
}

/// What a click on a match shows.
#[derive(Clone)]
pub enum Destination {
    Place(Place),
    Asset(Subject),
    /// For what has no home of its own to show.
    Usages(Subject),
}

pub struct Found {
    pub kind: FoundKind,
    pub title: String,
    /// Where it is, in words.
    pub detail: String,
    pub destination: Destination,
    /// What a search looks through, in [`search_form`].
    pub words: String,
}

/// The matches of one kind, the closest first.
pub struct Matches {
    pub kind: FoundKind,
    pub listed: Vec<Arc<Found>>,
    pub left_out: usize,
}

/// The index is made only once something is searched for, and on a thread.
#[derive(Default)]
pub struct Search(Latest<Revision, Arc<Index>>);

impl Search {
    /// The newest index, which may be an edit behind.
    pub fn index(&mut self, ctx: &egui::Context, doc: &Doc) -> Option<Arc<Index>> {
        let (project, catalog) = (doc.project(), doc.catalog());
        let work = move || Arc::new(Index::new(&project, &catalog));
        self.0.ask(ctx, &doc.revision(), || work).map(|(_, index)| index.clone())
    }
}

#[derive(Default)]
pub struct Index {
    all: Vec<Arc<Found>>,
    in_project: Memo<String, Vec<Matches>>,
    in_asset: Memo<(Asset, String), Vec<Arc<Found>>>,
}

/// A text as searches compare it, whatever its case and however its accents are spelled.
pub fn search_form(text: &str) -> String {
    composed(text.trim()).to_lowercase()
}

/// Whether a text has every word of a query. Both are in [`search_form`].
pub fn has_words(text: &str, query: &str) -> bool {
    query.split_whitespace().all(|word| text.contains(word))
}

impl Index {
    pub fn find(&self, query: &str) -> Arc<Vec<Matches>> {
        let query = search_form(query);
        self.in_project.get(query.clone(), || {
            let mut found = Vec::from_iter(self.matching(&query));
            found.sort_by_key(|it| (it.kind, it.words != query, !it.words.starts_with(&query)));
            let matches = |same: &[Arc<Found>]| Matches {
                kind: same[0].kind,
                listed: same.iter().take(LISTED_MATCHES).cloned().collect(),
                left_out: same.len().saturating_sub(LISTED_MATCHES),
            };
            found.chunk_by(|a, b| a.kind == b.kind).map(matches).collect()
        })
    }

    /// The matches in one asset: its states or cards, and then its rows in order.
    pub fn find_in(&self, asset: &Asset, query: &str) -> Arc<Vec<Arc<Found>>> {
        let query = search_form(query);
        let is_inside = |found: &Arc<Found>| match &found.destination {
            Destination::Place(place) => place.asset == *asset,
            Destination::Asset(_) | Destination::Usages(_) => false,
        };
        let key = (asset.clone(), query.clone());
        self.in_asset.get(key, || self.matching(&query).filter(is_inside).collect())
    }

    fn matching(&self, query: &str) -> impl Iterator<Item = Arc<Found>> {
        self.all.iter().filter(move |it| !query.is_empty() && has_words(&it.words, query)).cloned()
    }

    fn new(project: &Project, catalog: &Catalog) -> Self {
        let mut index = Self::default();
        index.add_states(project);
        index.add_cards(project);
        for (name, list) in &project.lists {
            index.add_list(&Asset::List(name.clone()).into(), list, catalog);
        }
        for (asset, contents) in project.logic_assets() {
            for (inner, list) in contents.lists() {
                index.add_list(&Place::from(asset.clone()).inside(inner), list, catalog);
            }
        }
        index.add_steps(project);
        index.add_names(project, catalog);
        index
    }

    fn add(&mut self, kind: FoundKind, title: &str, detail: String, destination: Destination) {
        let (title, words) = (title.to_owned(), search_form(title));
        self.all.push(Arc::new(Found { kind, title, detail, destination, words }));
    }

    fn add_part(&mut self, kind: FoundKind, title: &str, asset: &Asset, part: Inner) {
        let detail = match (kind, split_path(&part.state).0) {
            (FoundKind::State, parent) if !parent.is_empty() => {
                format!("{}, in {parent}", asset.name())
            }
            _ => asset.name().to_owned(),
        };
        self.add(kind, title, detail, Destination::Place(Place::from(asset.clone()).inside(part)));
    }

    fn add_states(&mut self, project: &Project) {
        for (name, machine) in &project.machines {
            let asset = &Asset::runnable(Sort::Machine, name);
            for (path, state) in machine.levels() {
                if !path.is_empty() {
                    let part = Inner::state(&path, state.id());
                    self.add_part(FoundKind::State, split_path(&path).1, asset, part);
                }
                for note in &state.notes {
                    self.add_part(FoundKind::Note, &note.text, asset, Inner::state("", note.id()));
                }
            }
        }
    }

    fn add_cards(&mut self, project: &Project) {
        for (name, sequence) in &project.sequences {
            let asset = &Asset::runnable(Sort::Sequence, name);
            for (name, trigger) in &sequence.triggers {
                self.add_part(FoundKind::Trigger, name, asset, Inner::state(name, trigger.id()));
            }
        }
        for (name, checklist) in &project.checklists {
            let asset = &Asset::runnable(Sort::Checklist, name);
            for (name, entry) in &checklist.entries {
                self.add_part(FoundKind::Entry, name, asset, Inner::state(name, entry.id()));
            }
        }
    }

    fn add_list(&mut self, place: &Place, list: &List, catalog: &Catalog) {
        self.add_rows(place, &list.rows, &[], catalog);
    }

    fn add_rows(&mut self, list: &Place, rows: &[Row], group: &[usize], catalog: &Catalog) {
        for (index, row) in rows.iter().enumerate() {
            let at = RowPlace { id: row.id, path: [group, &[index]].concat() };
            let (place, title) = (list.at_row(at.clone()), row_title(row, catalog));
            // A description hides the row's own words, which still have to be found.
            let words = search_form(&format!("{title} {}", row_name(row, catalog)));
            let (detail, destination) =
                (capitalised(&place.to_string()), Destination::Place(place));
            self.all.push(Arc::new(Found {
                kind: FoundKind::Row,
                title,
                detail,
                destination,
                words,
            }));
            if let Some(gate) = row.gate() {
                self.add_list(&list.gate(at.clone()), gate, catalog);
            }
            self.add_rows(list, &row.rows, &at.path, catalog);
        }
    }

    fn add_steps(&mut self, project: &Project) {
        for (name, scenario) in &project.scenarios {
            let whole = Place::from(Asset::Scenario(name.clone()));
            for (index, (tick, step)) in scenario.steps.iter().enumerate() {
                let place = Destination::Place(whole.then(&["steps", &index.to_string()]));
                self.add(FoundKind::Step, &step.to_string(), format!("{name}, tick {tick}"), place);
            }
        }
    }

    /// The properties, parameters and names that the project declares or uses.
    fn add_names(&mut self, project: &Project, catalog: &Catalog) {
        let mut uses = project.count_all_references(catalog);
        let components = project.declared(&Referent::Component);
        let holders = (components.iter().map(|it| Referent::Member(it.to_string())))
            .chain(project.names.keys().map(|set| Referent::in_set(set)))
            .chain(project.lists.keys().cloned().map(Referent::Parameter))
            .chain(project.machines.keys().cloned().map(Referent::MachineParameter));
        for referent in holders {
            for name in project.declared(&referent) {
                uses.entry(Subject::new(referent.clone(), name)).or_default();
            }
        }
        for (subject, count) in uses {
            let (name, usages) = (&subject.name, Destination::Usages(subject.clone()));
            let open = |referent, holder| Destination::Asset(Subject::new(referent, holder));
            match &subject.referent {
                // One that is only declared is found among the assets.
                Referent::Signal if count > 0 => self.add(
                    FoundKind::Signal,
                    name,
                    format!("Signal, {}", counted(count, "use")),
                    usages,
                ),
                Referent::Name(set) => self.add(
                    FoundKind::Name,
                    name,
                    format!("{set}, {}", counted(count, "use")),
                    usages,
                ),
                Referent::Member(component) => {
                    let is_own = components.iter().any(|it| it == component);
                    let home = if is_own { open(Referent::Component, component) } else { usages };
                    self.add(FoundKind::Property, name, format!("Property of {component}"), home)
                }
                Referent::Parameter(of) | Referent::MachineParameter(of) => {
                    self.add(FoundKind::Name, name, format!("Parameter of {of}"), usages)
                }
                _ => {}
            }
        }
    }
}
