//! How the editor's costs grow with a project. `files`, `frames`, `crowd` or `game` as an argument runs
//! that part alone.

#[path = "../common/crowd.rs"]
mod crowd;
mod files;
mod frames;
mod game;
mod generated;
mod measure;
#[path = "../common/rounds.rs"]
mod rounds;
mod window;
#[path = "../../tests/editor/games/yard.rs"]
mod yard;

use std::path::{Path, PathBuf};

fn write(name: String, project: String) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, project).expect("the build folder can be written");
    println!("Wrote {}", path.display());
    path
}

fn main() {
    let asked: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let is_wanted = |part: &str| asked.is_empty() || asked.iter().any(|it| it == part);
    let [usual, tenfold] = [500, 5000]
        .map(|states| write(format!("{}-rows.ron", states * 10), generated::project(states)));
    if is_wanted("files") {
        files::run([&usual, &tenfold]);
    }
    if is_wanted("frames") {
        frames::run([&usual, &tenfold]);
    }
    if is_wanted("crowd") {
        let [few, many] =
            [50, 500].map(|it| write(format!("{it}-guards.ron"), crowd::guards(it, it / 10)));
        frames::crowd([&few, &many]);
    }
    if is_wanted("game") {
        game::run(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/projects/stealth-guard.ron")));
    }
}
