//! Undo is exact, whatever the edits: each state comes back byte for byte, and reopens equal.

mod arena;
mod assets;
mod dice;
mod graphs;
mod mocks;
mod packs;
mod rows;
mod subjects;

use std::collections::BTreeSet;
use std::sync::Arc;

use dice::Dice;
use gatewright_catalog::{Catalog, Pack};
use gatewright_model::store::{Save, Stored};
use gatewright_model::{Document, EditError, Project};

use crate::support::{Folder, TOWER, project};

/// It gives nothing if the project has no place for it, or refuses it.
type Change = dyn Fn(&mut Project, &Catalog, &Dice) -> Option<()>;

struct Edit {
    label: String,
    change: Box<Change>,
}

fn edit(
    label: impl Into<String>,
    change: impl Fn(&mut Project, &Catalog, &Dice) -> Option<()> + 'static,
) -> Edit {
    Edit { label: label.into(), change: Box::new(change) }
}

fn every_edit() -> Vec<Edit> {
    let groups = [
        arena::edits(),
        assets::edits(),
        graphs::edits(),
        mocks::edits(),
        packs::edits(),
        rows::edits(),
        subjects::edits(),
    ];
    groups.into_iter().flatten().collect()
}

/// The text of the project file, and of each pack file.
fn texts(project: &Project, catalog: &Catalog) -> Vec<String> {
    let packs = project.pack_files.values().flatten().map(|pack| pack.to_ron());
    std::iter::once(project.to_ron(catalog)).chain(packs).collect()
}

fn texts_of(document: &Document) -> Vec<String> {
    texts(document.project(), document.catalog())
}

/// Saving writes down the defaults that rows rely on, and may add nothing else.
#[track_caller]
fn assert_reopens_equal(document: &Document, texts: &[String], at: &str) {
    let written = document.project();
    let mut read = Project::from_ron(&texts[0]).unwrap_or_else(|it| panic!("{at}: {it}"));
    for (entry, text) in written.pack_files.keys().zip(&texts[1..]) {
        read.pack_files.insert(entry.clone(), Pack::from_ron(text).map(Arc::new));
    }
    assert_eq!(self::texts(&read, document.catalog()), texts, "{at}");
    if read != **written {
        rows::drop_defaults(&mut read, written, document.catalog());
    }
    assert!(read == **written, "{at}: {}", first_difference(&read, written));
}

fn first_difference(read: &Project, written: &Project) -> String {
    let lines = |project: &Project| {
        let text = format!("{project:#?}");
        let (before, rest) = text.split_once("\n    packs_as_read:").expect("it has that field");
        let after = &rest[rest.find("\n    names:").expect("and this one")..];
        // Ids are bare numbers, and differ.
        let is_shown = |line: &&str| line.trim().trim_end_matches(',').parse::<u64>().is_err();
        before.lines().chain(after.lines()).filter(is_shown).map(str::to_owned).collect::<Vec<_>>()
    };
    let (read, written) = (lines(read), lines(written));
    let at = read.iter().zip(&written).take_while(|(a, b)| a == b).count().saturating_sub(12);
    let around = |lines: &[String]| lines[at..lines.len().min(at + 20)].join("\n");
    format!("read\n{}\nwritten\n{}", around(&read), around(&written))
}

#[track_caller]
fn assert_reopens_from_disk(document: &Document, at: &str) {
    let folder = Folder::with(&[]);
    let path = folder.path("game.ron");
    let save = Save::prepare(document.project(), document.catalog(), &path, None);
    save.and_then(Save::write).unwrap_or_else(|error| panic!("{at}: {error}"));
    let stored = Stored::open(&path).unwrap_or_else(|error| panic!("{at}: {error}"));
    assert_eq!(texts(stored.project(), &stored.project().catalog()), texts_of(document), "{at}");
}

/// Tries a few times, as a random pick may be of no use.
fn insist(
    change: &Change,
    project: &mut Project,
    catalog: &Catalog,
    dice: &Dice,
) -> Result<(), EditError> {
    let attempt = |_| {
        let mut copy = project.clone();
        (change(&mut copy, catalog, dice).is_some() && copy != *project).then_some(copy)
    };
    *project = (0..12).find_map(attempt).ok_or(EditError::Gone)?;
    Ok(())
}

/// A document, with the texts of each state that undo has to pass through.
struct Trial {
    document: Document,
    states: Vec<Vec<String>>,
    dice: Dice,
}

impl Trial {
    fn new(seed: u64) -> Self {
        // The keys of rows are drawn from the thread's generator.
        fastrand::seed(seed);
        let starts = [TOWER, include_str!("../arena.ron"), "Project(version: 1)"];
        let document = Document::new(project(starts[seed as usize % starts.len()]));
        Self { states: vec![texts_of(&document)], document, dice: Dice::new(seed) }
    }

    /// Answers whether it changed the bytes. One in five is a gesture that makes the edit twice.
    fn make(&mut self, Edit { label, change }: &Edit, at: &str) -> bool {
        let Self { document, states, dice } = self;
        let before = document.revision();
        document.begin();
        for _ in 0..if dice.below(5) == 0 { 2 } else { 1 } {
            document.edit(label, |it, catalog| insist(&**change, it, catalog, dice)).ok();
        }
        if dice.below(20) == 0 {
            document.cancel()
        } else {
            document.commit()
        }
        if document.revision() == before {
            return false;
        }
        assert_eq!(document.undo_label(), Some(label.as_str()), "{at}");
        let texts = texts_of(document);
        assert_reopens_equal(document, &texts, at);
        let has_changed = states.last() != Some(&texts);
        states.push(texts);
        has_changed
    }

    /// The next edit then takes the place of those that were undone.
    fn take_back(&mut self, steps: usize, at: &str) {
        for _ in 0..steps.min(self.states.len() - 1) {
            self.document.undo();
            self.states.pop();
            assert_eq!(Some(&texts_of(&self.document)), self.states.last(), "{at}");
        }
    }

    fn undo_and_redo_all(&mut self, at: &str) {
        let Self { document, states, .. } = self;
        for state in states.iter().rev().skip(1) {
            document.undo();
            assert_eq!(texts_of(document), *state, "{at}");
        }
        assert_eq!((document.undo_label(), document.has_unsaved_changes()), (None, false), "{at}");
        for state in &states[1..] {
            document.redo();
            assert_eq!(texts_of(document), *state, "{at}");
        }
    }
}

const SEEDS: u64 = 3;

/// They run only while some kind of edit has not had its chance.
const SPARE_SEEDS: u64 = 6;

/// How often each seed tries every edit.
const ROUNDS: usize = 2;

/// Answers the labels of the edits that changed the project.
fn try_all(edits: &[Edit], seed: u64) -> BTreeSet<&str> {
    let (mut trial, mut made) = (Trial::new(seed), BTreeSet::new());
    for round in 0..ROUNDS {
        let mut order: Vec<_> = edits.iter().collect();
        trial.dice.shuffle(&mut order);
        // What finds nothing to work on gets a second try, once the others have added more.
        for _ in 0..2 {
            order.retain(|edit| {
                let at = &format!("seed {seed}, round {round}, {}", edit.label);
                let is_made = trial.make(edit, at);
                made.extend(is_made.then_some(edit.label.as_str()));
                if trial.dice.below(40) == 0 {
                    trial.take_back(1 + trial.dice.below(3), at);
                }
                !is_made
            });
        }
        assert_reopens_from_disk(&trial.document, &format!("seed {seed}, round {round}"));
    }
    trial.undo_and_redo_all(&format!("seed {seed}"));
    made
}

#[test]
fn edits_of_every_kind_undo_and_redo_to_the_byte_and_reopen_equal() {
    let seeds = std::env::var("GATEWRIGHT_UNDO_SEEDS").map_or(SEEDS, |it| it.parse().unwrap());
    let edits = every_edit();
    let mut unmade: BTreeSet<_> = edits.iter().map(|it| it.label.as_str()).collect();
    for seed in 0..seeds + SPARE_SEEDS {
        if seed < seeds || !unmade.is_empty() {
            unmade = &unmade - &try_all(&edits, seed);
        }
    }
    assert!(unmade.is_empty(), "these edits never changed a project: {unmade:#?}");
}
