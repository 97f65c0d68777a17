//! Compiles a project to an export.
//!
//! Compiling always gives a result together with its problems: a row with an error becomes a
//! broken row that is skipped, so a half-finished project still previews. Only
//! [`Compiled::export_text`] refuses errors.
//!
//! The export's rows mirror the project's one for one, so a row's path is the source map.

mod checks;
mod compiled;
mod lists;
mod machines;
mod naming;
mod operands;
mod problem;
mod rows;
mod scope;

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_model::machine::Machine;
use gatewright_model::{List, ListGraph, Project};
use gatewright_runtime::Export;
use indexmap::IndexMap;

pub use compiled::Compiled;
use lists::{BadUses, CompiledList, Standing};
use machines::CompiledMachine;
pub use naming::{brief_title, row_name, row_title, target_name, transition_label};
pub use problem::{Code, Problem, Severity};
use scope::Scope;

/// Compiles a project once.
pub fn compile(project: &Project, catalog: &Arc<Catalog>) -> Compiled {
    Compiler::default().compile(project, catalog)
}

/// Compiles a project again and again, skipping the lists and machines that an edit left alone.
#[derive(Debug, Default)]
pub struct Compiler {
    scope: Option<Scope>,
    lists: HashMap<String, (Arc<List>, Standing, Arc<CompiledList>)>,
    machines: HashMap<String, (Arc<Machine>, Arc<CompiledMachine>)>,
}

impl Compiler {
    pub fn compile(&mut self, project: &Project, catalog: &Arc<Catalog>) -> Compiled {
        let scope = Scope::new(project, catalog);
        if self.scope.as_ref() != Some(&scope) {
            *self = Self::default();
        }
        let machines = self.machines(project, &scope);
        let lists = self.lists(project, &scope, &machines);

        let (mut problems, mut export) = (checks::packs(project, catalog), Export::default());
        export.name.clone_from(&project.name);
        export.variables = checks::variables(project, &scope, &mut problems);
        export.lists = lists.values().map(|it| it.list.clone()).collect();
        export.machines = machines.values().map(|it| it.machine.clone()).collect();
        let findings =
            lists.values().map(|it| &it.findings).chain(machines.values().map(|it| &it.findings));
        problems.extend(findings.flat_map(|it| it.problems.iter().cloned()));
        checks::not_compiled(project, &mut problems);
        checks::scenes(project, &scope, &mut problems);
        checks::scenarios(project, &scope, &mut problems);
        self.scope = Some(scope);
        Compiled { export, problems, lists, machines }
    }

    fn machines(
        &mut self,
        project: &Project,
        scope: &Scope,
    ) -> IndexMap<String, Arc<CompiledMachine>> {
        let mut earlier = std::mem::take(&mut self.machines);
        let compile = |(name, source): (&String, &Arc<Machine>)| {
            let compiled = match earlier.remove(name) {
                Some((old, compiled)) if Arc::ptr_eq(&old, source) => compiled,
                _ => Arc::new(machines::compile(name, source, scope)),
            };
            self.machines.insert(name.clone(), (source.clone(), compiled.clone()));
            (name.clone(), compiled)
        };
        project.machines.iter().map(compile).collect()
    }

    fn lists(
        &mut self,
        project: &Project,
        scope: &Scope,
        machines: &IndexMap<String, Arc<CompiledMachine>>,
    ) -> IndexMap<String, Arc<CompiledList>> {
        let (mut earlier, graph) = (std::mem::take(&mut self.lists), ListGraph::new(project));
        let ticked = lists::with_used(project, machines.values().flat_map(|it| &it.findings.uses));
        let compile = |(index, (name, source)): (usize, (&String, &Arc<List>))| {
            let bad_uses = BadUses::of(index, project, &graph);
            let standing = Standing { bad_uses, is_ticked: ticked.contains(name.as_str()) };
            let compiled = match earlier.remove(name) {
                Some((old, was, compiled)) if Arc::ptr_eq(&old, source) && was == standing => {
                    compiled
                }
                _ => Arc::new(lists::compile(name, source, scope, &standing)),
            };
            self.lists.insert(name.clone(), (source.clone(), standing, compiled.clone()));
            (name.clone(), compiled)
        };
        project.lists.iter().enumerate().map(compile).collect()
    }
}
