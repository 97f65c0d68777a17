//! Files as each version of the formats wrote them. They are never changed or written anew: a
//! later version has to read them whole, and behave the same.

mod projects;
mod recordings;
mod recovery;
mod saves;

use std::path::{Path, PathBuf};

fn version_1(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/v1").join(file)
}

fn text_of(file: &str) -> String {
    std::fs::read_to_string(version_1(file)).expect("a frozen file")
}
