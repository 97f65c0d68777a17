//! Wording that the commands and the editor share.

/// `1 row`, `3 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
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
