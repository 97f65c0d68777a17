//! Wording that the commands and the editor share.

/// `1 row`, `3 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `3, 7, 12`. A long list is told by its start.
pub fn seed_list(seeds: &[u64]) -> String {
    const SHOWN: usize = 10;
    let shown = seeds.iter().take(SHOWN).map(u64::to_string).collect::<Vec<_>>().join(", ");
    match seeds.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

pub fn import_summary(counts: &gatewright_unity::Counts) -> String {
    format!(
        "Read {}, {}, {} and {}.",
        counted(counts.layers, "layer"),
        counted(counts.states, "state"),
        counted(counts.transitions, "transition"),
        counted(counts.conditions, "condition"),
    )
}
