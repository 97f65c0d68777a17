use std::sync::LazyLock;

use crate::{Catalog, Pack};

/// The pack that every project has.
pub const CORE_PACK: &str = "core";

/// A pack comes after those that it needs.
const SOURCES: &[&str] = &[
    include_str!("../packs/core.ron"),
    include_str!("../packs/creatures.ron"),
    include_str!("../packs/interaction.ron"),
    include_str!("../packs/engine.ron"),
    include_str!("../packs/items.ron"),
    include_str!("../packs/weapons.ron"),
];

/// The packs that ship inside the program.
pub fn builtin_packs() -> &'static [Pack] {
    static PACKS: LazyLock<Vec<Pack>> = LazyLock::new(|| {
        let read = |text| Pack::from_ron(text).expect("a test reads every built-in pack");
        SOURCES.iter().copied().map(read).collect()
    });
    &PACKS
}

impl Catalog {
    /// The catalog of all built-in packs.
    pub fn builtin() -> &'static Self {
        static ALL: LazyLock<Catalog> = LazyLock::new(|| {
            Catalog::new(builtin_packs().iter().map(|pack| pack.name.as_str()), [])
        });
        &ALL
    }
}

/// The named built-in packs with all that they need, and `core`.
pub(crate) fn with_needs<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'static Pack> {
    let mut wanted: Vec<&str> = names.into_iter().chain([CORE_PACK]).collect();
    for pack in builtin_packs().iter().rev() {
        if wanted.contains(&pack.name.as_str()) {
            wanted.extend(pack.needs.iter().map(String::as_str));
        }
    }
    builtin_packs().iter().filter(|pack| wanted.contains(&pack.name.as_str())).collect()
}
