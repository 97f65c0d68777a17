//! Compiles a project to an export.
//!
//! Compiling always gives a result together with its problems: a row with an error becomes a
//! broken row that is skipped, so a half-finished project still previews. Only
//! [`Compiled::export_text`] refuses errors.
//!
//! The export's rows mirror the project's one for one, so a row's path is the source map.

mod checks;
mod compiled;
mod naming;
mod operands;
mod problem;
mod rows;
mod scope;

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_model::{List, ListGraph, Project};
use gatewright_runtime::Export;

pub use compiled::Compiled;
pub use naming::{row_name, row_title};
pub use problem::{Code, Problem, Severity};
use rows::{BadUses, CompiledList};
use scope::Scope;

/// Compiles a project once.
pub fn compile(project: &Project, catalog: &Arc<Catalog>) -> Compiled {
    Compiler::default().compile(project, catalog)
}

/// Compiles a project again and again, skipping the lists that an edit left alone.
#[derive(Debug, Default)]
pub struct Compiler {
    scope: Option<Scope>,
    lists: HashMap<String, Cached>,
}

#[derive(Debug)]
struct Cached {
    source: Arc<List>,
    bad_uses: BadUses,
    compiled: Arc<CompiledList>,
}

impl Compiler {
    pub fn compile(&mut self, project: &Project, catalog: &Arc<Catalog>) -> Compiled {
        let scope = Scope::new(project, catalog);
        let mut earlier = std::mem::take(&mut self.lists);
        if self.scope.as_ref() != Some(&scope) {
            earlier.clear();
        }

        let mut problems = checks::packs(project, catalog);
        let mut export = Export::default();
        export.name.clone_from(&project.name);
        export.variables = checks::variables(project, &scope, &mut problems);

        let graph = ListGraph::new(project);
        let mut lists = indexmap::IndexMap::new();
        for (index, (name, source)) in project.lists.iter().enumerate() {
            let bad_uses = BadUses::of(index, project, &graph);
            let unchanged =
                |it: &Cached| Arc::ptr_eq(&it.source, source) && it.bad_uses == bad_uses;
            let compiled = earlier.remove(name).filter(unchanged).map(|cached| cached.compiled);
            let compiled =
                compiled.unwrap_or_else(|| Arc::new(rows::list(name, source, &scope, &bad_uses)));
            problems.extend(compiled.problems.iter().cloned());
            export.lists.push(compiled.list.clone());
            lists.insert(name.clone(), compiled.clone());
            self.lists.insert(name.clone(), Cached { source: source.clone(), bad_uses, compiled });
        }

        checks::not_compiled(project, &mut problems);
        checks::scenes(project, &scope, &mut problems);
        self.scope = Some(scope);
        Compiled { export, problems, lists }
    }
}
