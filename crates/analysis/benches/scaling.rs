//! How the cost of analysis grows with the project, and what an edit saves. The two sizes take turns.

use std::sync::Arc;
use std::time::Instant;

use gatewright_analysis::{Analyser, analyse};
use gatewright_compiler::Compiler;
use gatewright_model::Project;

const ROUNDS: usize = 5;

fn row(rng: &mut fastrand::Rng) -> String {
    let (variable, value) = (rng.usize(..20), rng.u32(..100));
    let (join, compare) =
        (["And", "And", "Or"][rng.usize(..3)], ["Less", "Greater"][rng.usize(..2)]);
    let with = format!(r#"{{"a": (var: "V{variable}"), "compare": "{compare}", "b": {value}.0}}"#);
    format!(r#"(kind: "float", with: {with}, join: {join})"#)
}

/// Ten rows for each state: eight in a list, and one in each of two transitions.
fn project(states: usize) -> Project {
    let rng = &mut fastrand::Rng::with_seed(7);
    let variables: String = (0..20).map(|it| format!(r#""V{it}": 0.0,"#)).collect();
    let (mut lists, mut machine) = (String::new(), String::new());
    for index in 0..states {
        let rows: Vec<_> = (0..8).map(|_| row(rng)).collect();
        lists += &format!(r#""L{index}": (rows: [{}]),"#, rows.join(","));
        let [next, far] = [(index + 1) % states, rng.usize(..states)]
            .map(|to| format!(r#"(to: "S{to}", when: (rows: [{}]))"#, row(rng)));
        machine += &format!(r#""S{index}": (transitions: [{next}, {far}]),"#);
    }
    let machines = format!(r#"{{"M": (initial: "S0", states: {{{machine}}})}}"#);
    let text = format!(
        "Project(version: 1, variables: {{{variables}}}, lists: {{{lists}}}, machines: {machines})"
    );
    Project::from_ron(&text).expect("the generated project is sound")
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64()
}

/// The time of a whole analysis, and of one after an edit of a row.
fn measure(project: &mut Project) -> [f64; 2] {
    let catalog = Arc::new(project.catalog());
    let (mut compiler, mut analyser) = (Compiler::default(), Analyser::default());
    let compiled = compiler.compile(project, &catalog);
    let whole = seconds(|| analyse(project, &catalog, &compiled));
    analyser.analyse(project, &catalog, &compiled);
    project.list_mut("L0").expect("it was generated").rows[0].invert ^= true;
    let compiled = compiler.compile(project, &catalog);
    [whole, seconds(|| analyser.analyse(project, &catalog, &compiled))]
}

fn main() {
    let mut projects = [project(500), project(5000)];
    let mut best = [[f64::MAX; 2]; 2];
    for _ in 0..ROUNDS {
        for (project, best) in projects.iter_mut().zip(&mut best) {
            let [whole, edit] = measure(project);
            *best = [best[0].min(whole), best[1].min(edit)];
        }
    }
    let [[whole, edit], [tenfold, _]] = best;
    println!("5,000 rows: {:.0} ms", whole * 1000.0);
    println!("Ten times the project: {:.1} times (target: at most 12)", tenfold / whole);
    println!("After an edit of one row: {:.3} times the whole", edit / whole);
}
