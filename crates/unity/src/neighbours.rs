//! Finds the files that a controller points at, by the guids in their `.meta` files.

use std::cell::OnceCell;
use std::collections::{HashMap, VecDeque};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// The folders of a Unity project that hold assets.
const ASSET_FOLDERS: [&str; 2] = ["Assets", "Packages"];
/// The files that can hold clips, blend trees or scripts.
const EXTENSIONS: [&str; 8] = ["anim", "asset", "controller", "cs", "fbx", "blend", "dae", "glb"];
const MOST_IN_PROJECT: usize = 1_000_000;
/// A controller outside a project may lie in any folder, however large.
const MOST_ELSEWHERE: usize = 20_000;

#[derive(Default)]
pub(crate) struct Neighbours {
    folders: Vec<PathBuf>,
    most_entries: usize,
    by_guid: OnceCell<HashMap<String, PathBuf>>,
}

impl Neighbours {
    pub fn of(controller: &Path) -> Self {
        let path = controller.canonicalize().unwrap_or_else(|_| controller.to_owned());
        let holds_assets = |folder: &&Path| {
            ASSET_FOLDERS.iter().any(|name| folder.file_name().is_some_and(|it| it == *name))
        };
        // A project may have more folders of these names inside, so the outermost counts too.
        let projects = path.ancestors().filter(holds_assets).filter_map(Path::parent);
        let folders: Vec<_> =
            projects.flat_map(|it| ASSET_FOLDERS.map(|name| it.join(name))).collect();
        let (folders, most_entries) = match path.parent() {
            Some(folder) if folders.is_empty() => (vec![folder.to_owned()], MOST_ELSEWHERE),
            _ => (folders, MOST_IN_PROJECT),
        };
        Self { folders, most_entries, by_guid: OnceCell::new() }
    }

    pub fn find(&self, guid: &str) -> Option<&Path> {
        self.by_guid.get_or_init(|| self.index()).get(guid).map(PathBuf::as_path)
    }

    /// Links are not followed, and what cannot be read is passed over.
    fn index(&self) -> HashMap<String, PathBuf> {
        let (mut pending, mut found) = (VecDeque::from(self.folders.clone()), HashMap::new());
        let mut entries_left = self.most_entries;
        while let Some(folder) = pending.pop_front() {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let mut entries: Vec<_> = entries.take(entries_left).collect();
            entries_left -= entries.len();
            entries.sort_by_cached_key(fs::DirEntry::file_name);
            for entry in
                entries.iter().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."))
            {
                match entry.file_type() {
                    Ok(kind) if kind.is_dir() => pending.push_back(entry.path()),
                    Ok(kind)
                        if kind.is_file()
                            && let Some((guid, asset)) = described_by(&entry.path()) =>
                    {
                        found.entry(guid).or_insert(asset);
                    }
                    _ => {}
                }
            }
        }
        found
    }
}

/// The guid and the path of the asset that a `.meta` file belongs to.
fn described_by(meta: &Path) -> Option<(String, PathBuf)> {
    let asset = meta.extension().filter(|it| *it == "meta").map(|_| meta.with_extension(""))?;
    let extension = asset.extension()?;
    EXTENSIONS.iter().find(|it| extension.eq_ignore_ascii_case(it))?;
    let mut lines = BufReader::new(File::open(meta).ok()?.take(1024)).lines().map_while(Result::ok);
    let guid = lines.find_map(|line| Some(line.strip_prefix("guid:")?.trim().to_owned()))?;
    asset.is_file().then_some((guid, asset))
}
