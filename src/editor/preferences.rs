use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::dock::Dock;

const RECENT_FILES: usize = 8;

/// What the editor remembers from one start to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The latest comes first.
    pub(super) recent: Vec<PathBuf>,
    pub(super) light_theme: bool,
    /// Where it listens for games, once it is asked to. The secret is never stored.
    pub(super) link_address: String,
    #[serde(rename = "panels")]
    pub(super) dock: Dock,
}

impl Preferences {
    pub(super) fn remember(&mut self, path: &Path) {
        // A path that is not Unicode cannot be stored, and would take the rest with it.
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(RECENT_FILES);
        }
    }
}
