//! What no scenario reaches, for the Tests panel, the graphs and the rows.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_model::{Asset, PartId, Project, Revision, RowId};
use gatewright_sim::coverage::{Coverage, Gap, Never, Reached};

use super::Session;
use crate::editor::widgets::counted;

#[derive(Default)]
pub struct CoverageView {
    is_shown: bool,
    /// It stays while scenarios are rerun, so that the marks do not blink at every edit.
    found: Option<Arc<Gaps>>,
    /// The document and the count of answers that it was worked out from.
    source: Option<(Revision, u64)>,
}

pub struct Gaps {
    pub coverage: Coverage,
    /// What to say of states, transitions and triggers, and of whatever has a gap inside it.
    pub parts: Arc<HashMap<PartId, String>>,
    pub rows: HashMap<RowId, Never>,
}

impl Gaps {
    fn of(coverage: Coverage, project: &Project) -> Self {
        let (mut parts, mut rows) = (HashMap::new(), HashMap::new());
        let mut inside = HashMap::<_, usize>::new();
        for gap in &coverage.gaps {
            parents(gap, project).for_each(|it| *inside.entry(it).or_default() += 1);
            let holder = gap.place.inner.as_ref().map(|it| it.holder);
            if let Some(row) = &gap.place.row {
                rows.insert(row.id, gap.never);
                holder.into_iter().for_each(|it| *inside.entry(it).or_default() += 1);
            } else if let Some(holder) = holder {
                parts.insert(holder, format!("Never {} in any scenario", gap.never.word()));
            }
        }
        for (parent, count) in inside {
            let words = || format!("Scenarios leave {} inside it", counted(count, "gap"));
            parts.entry(parent).or_insert_with(words);
        }
        Self { coverage, parts: Arc::new(parts), rows }
    }
}

/// The states that have to be opened to see a gap.
fn parents<'a>(gap: &'a Gap, project: &'a Project) -> impl Iterator<Item = PartId> + 'a {
    let machine = match &gap.place.asset {
        Asset::Machine(name) => project.machines.get(name),
        _ => None,
    };
    let path = gap.place.inner.as_ref().map_or("", |it| &it.state);
    path.match_indices('/').filter_map(move |(end, _)| Some(machine?.state(&path[..end])?.id()))
}

impl CoverageView {
    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// There are none until it is shown and every scenario has been run.
    pub fn gaps(&self) -> Option<&Arc<Gaps>> {
        self.found.as_ref()
    }
}

impl Session {
    pub fn show_coverage(&mut self, is_shown: bool) {
        self.coverage = CoverageView { is_shown, ..CoverageView::default() };
        self.run_for_coverage();
    }

    /// Coverage is that of all scenarios, so it has those run that lack a result.
    pub(super) fn run_for_coverage(&mut self) {
        if self.coverage.is_shown {
            self.test_runs.complete(self.document.project());
        }
    }

    /// Answers whether it has been worked out anew.
    pub(super) fn refresh_coverage(&mut self) -> bool {
        let source = Some((self.document.revision(), self.test_runs.answers()));
        if !self.coverage.is_shown || self.test_runs.is_busy() {
            return false;
        }
        if std::mem::replace(&mut self.coverage.source, source) == source {
            return false;
        }
        self.coverage.found = self.reached().map(|reached| {
            let (project, problems) = (self.document.project(), self.compiled.problems());
            Arc::new(Gaps::of(
                Coverage::of(project, self.document.catalog(), problems, &reached),
                project,
            ))
        });
        true
    }

    fn reached(&self) -> Option<Reached> {
        let (mut reached, scenarios) = (Reached::default(), &self.document.project().scenarios);
        for name in scenarios.keys() {
            reached.add(&self.test_runs.outcome(name).filter(|it| !it.is_out_of_date)?.reached);
        }
        // Without scenarios the Tests panel has no switch to take the marks away with.
        Some(reached).filter(|_| !scenarios.is_empty())
    }
}
