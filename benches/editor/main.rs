//! How the editor's costs grow with a project. `files` or `frames` as an argument runs that part alone.

mod files;
mod frames;
mod generated;
mod measure;
#[path = "../rounds/mod.rs"]
mod rounds;
mod window;

use std::path::{Path, PathBuf};

fn write_project(states: usize) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}-rows.ron", states * 10));
    std::fs::write(&path, generated::project(states)).expect("the build folder can be written");
    println!("Wrote {}", path.display());
    path
}

fn main() {
    let asked: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let is_wanted = |part: &str| asked.is_empty() || asked.iter().any(|it| it == part);
    let [usual, tenfold] = [500, 5000].map(write_project);
    if is_wanted("files") {
        files::run([&usual, &tenfold]);
    }
    if is_wanted("frames") {
        frames::run([&usual, &tenfold]);
    }
}
