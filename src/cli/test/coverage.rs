//! What the scenarios of a project leave out, as text and as JSON.

use gatewright_catalog::file::Outline;
use gatewright_model::store::Stored;
use gatewright_sim::coverage::{Coverage, Gap};
use serde_json::{Value, json};

pub fn lines(stored: &Stored, coverage: &Coverage) -> Vec<String> {
    let file = stored.path().display();
    let head = format!("covered {file}: {}", coverage.summary());
    let gaps = located(stored, coverage).into_iter().map(|(line, gap)| {
        format!("  {file}:{line}: never {}: {}: {}", gap.never.word(), gap.place, gap.title)
    });
    std::iter::once(head).chain(gaps).collect()
}

pub fn json(stored: &Stored, coverage: &Coverage) -> Value {
    let mut report = json!({"file": stored.path().display().to_string()});
    for (noun, share) in coverage.shares() {
        report[noun.replace(' ', "_")] = json!({"reached": share.reached, "total": share.total});
    }
    let gap = |(line, gap): (usize, &Gap)| {
        let (place, never) = (gap.place.to_string(), gap.never.word());
        json!({"line": line, "place": place, "title": gap.title, "never": never})
    };
    report["gaps"] = located(stored, coverage).into_iter().map(gap).collect();
    report
}

/// The gaps in the order of their lines.
fn located<'a>(stored: &Stored, coverage: &'a Coverage) -> Vec<(usize, &'a Gap)> {
    let outline = Outline::new(stored.text());
    let line = |gap: &Gap| outline.position(&gap.place.file_path()).line;
    let mut gaps: Vec<_> = coverage.gaps.iter().map(|gap| (line(gap), gap)).collect();
    gaps.sort_by_key(|(line, _)| *line);
    gaps
}
