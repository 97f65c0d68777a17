//! Compiles a project to an export.
//!
//! Compiling always gives a result together with its problems: a row with an error becomes a
//! broken row that is skipped, so a half-finished project still previews. Only
//! [`Compiled::export_text`] refuses errors, and so does a [`Delivery`], which writes the export
//! and the constants for its names.
//!
//! The export's rows mirror the project's one for one, so a row's path is the source map.
//!
//! This crate is a part of the editor, and may change in any release. Games and tools use
//! `gatewright-runtime`.

mod asset_compiler;
mod assets;
mod checks;
mod compiled;
mod constants;
mod context;
mod damage;
mod delivery;
mod dependencies;
mod findings;
mod gauges;
mod graphs;
mod lists;
mod locals;
mod machines;
mod naming;
mod operands;
mod problem;
mod rows;
mod scope;
mod sequences;
mod settings;
mod watchers;
mod zones;

use std::sync::Arc;

pub use assets::CompiledAsset;
use assets::CompiledAssets;
pub use compiled::Compiled;
pub use delivery::{Delivery, DeliveryError, Parcel};
use findings::Findings;
use gatewright_catalog::Catalog;
use gatewright_model::{Allowances, Project};
use gatewright_runtime::Export;
pub use gauges::Gauges;
use lists::ListCache;
pub use naming::{
    brief_title, operand_text, row_name, row_title, target_name, title_without_hold,
    transition_label,
};
pub use problem::{Code, Problem, Severity};
use scope::Scope;

/// Compiles a project once.
pub fn compile(project: &Project, catalog: &Arc<Catalog>) -> Compiled {
    Compiler::default().compile(project, catalog)
}

/// Compiles a project again and again, skipping the assets that an edit left alone.
#[derive(Debug, Default)]
pub struct Compiler {
    scope: Option<Scope>,
    lists: ListCache,
    assets: CompiledAssets,
}

impl Compiler {
    pub fn compile(&mut self, project: &Project, catalog: &Arc<Catalog>) -> Compiled {
        let scope = Scope::new(project, catalog, self.scope.as_ref());
        match &self.scope {
            Some(earlier) if *earlier == scope => {}
            Some(earlier) if scope.extends(earlier) => {
                // A new name may mend a problem, or be a better suggestion.
                self.forget(|it| !it.problems.is_empty());
            }
            _ => *self = Self::default(),
        }
        if self.scope.as_ref().is_some_and(|earlier| !earlier.graphs.answers_like(&scope.graphs)) {
            self.forget(|it| it.asks_graphs || !it.problems.is_empty());
        }
        self.assets = assets::compile(project, &scope, &self.assets);
        let assets = self.assets.clone();
        let lists = self.lists.update(project, &scope, &assets);

        let (mut problems, mut head) = (checks::packs(project, catalog), Export::default());
        problems.extend(checks::export_paths(&project.export));
        head.name.clone_from(&project.name);
        checks::variables(project, &scope, &mut head, &mut problems);
        let findings =
            || lists.iter().map(|it| &it.findings).chain(assets.values().map(|it| &it.findings));
        problems.extend(findings().flat_map(|it| it.problems.iter().cloned()));
        let locals: Vec<_> = findings().map(|it| &it.locals).collect();
        problems.extend(locals::unknown_locals(project, catalog, &locals));

        checks::arena(project, &scope, findings().flat_map(|it| &it.demands), &mut problems);
        checks::scenes(project, &scope, &mut problems);
        checks::scenarios(project, &scope, &mut problems);
        let list_names = scope.declared.lists.clone();
        self.scope = Some(scope);
        let mut allowances = Allowances::of(project);
        let is_meant = |it: &Problem| !it.is_error() && allowances.allow(&it.place, it.code.name());
        let (silenced, problems): (_, Vec<_>) = problems.into_iter().partition(is_meant);
        let errors = problems.iter().filter(|it| it.is_error()).count();
        Compiled { head, problems, errors, silenced, excused: None, list_names, lists, assets }
    }

    fn forget(&mut self, is_stale: fn(&Findings) -> bool) {
        self.lists.forget(is_stale);
        self.assets.retain(|_, compiled| !is_stale(&compiled.findings));
    }
}
