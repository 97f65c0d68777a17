//! Opening, checking and exporting, by the calls that the commands make.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use gatewright_analysis::analyse;
use gatewright_catalog::Catalog;
use gatewright_compiler::{Code, Compiled, compile};
use gatewright_model::Project;
use gatewright_model::store::Stored;
use ron::extensions::Extensions;

use crate::measure::{megabytes, milliseconds};
use crate::rounds::{in_turns, report};

const ROUNDS: usize = 5;

type Job = fn(&Path);

fn opened(path: &Path) -> (Stored, Arc<Catalog>, Compiled) {
    let stored = Stored::open(path).expect("it was just written");
    let catalog = Arc::new(stored.project().catalog());
    let compiled = compile(stored.project(), &catalog);
    (stored, catalog, compiled)
}

fn open(path: &Path) {
    assert_eq!(opened(path).2.problems(), []);
}

fn check(path: &Path) {
    let (stored, catalog, compiled) = opened(path);
    let warnings = analyse(stored.project(), &catalog, &compiled).warnings;
    let problems = compiled.with_problems(warnings).all_problems();
    let mixed = problems.iter().filter(|it| it.code == Code::MixedConnectors);
    assert_eq!(mixed.count(), stored.project().lists.len() / 10);
}

fn export(path: &Path) {
    black_box(opened(path).2.export_text().expect("it has no errors"));
}

/// The `ron` crate alone fills the project's types: nothing is checked, and nothing compiled.
fn parse(path: &Path) {
    let text = std::fs::read_to_string(path).expect("it was just written");
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    black_box(options.from_str::<Project>(&text).expect("it is a project"));
}

pub fn run(mut paths: [&Path; 2]) {
    println!("Files: 5,000 rows, then 50,000");
    for (what, job) in [("Open", open as Job), ("Check", check), ("Export", export)] {
        let times = in_turns(&mut paths, ROUNDS, |path| milliseconds(|| job(path)));
        report(&format!("{what}, time"), times, "ms", Some(12.0));
        let memory = paths.map(|path| megabytes(|| job(path)));
        report(&format!("{what}, memory"), memory, "MB", Some(12.0));
    }
    println!("The bare RON parse, then open and compile");
    for (what, path) in ["5,000 rows", "50,000 rows"].into_iter().zip(paths) {
        let times = in_turns(&mut [parse as Job, open], ROUNDS, |job| milliseconds(|| job(path)));
        report(what, times, "ms", Some(2.0));
    }
}
