use std::sync::Arc;

use gatewright_catalog::pack::Gizmo;
use gatewright_model::{Asset, RowId};
use gatewright_runtime::export::Expr;
use gatewright_runtime::{Export, LoadError};
use indexmap::{IndexMap, IndexSet};

use crate::rows::CompiledList;
use crate::{Code, Problem};

/// A project's logic and its problems.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub(crate) export: Export,
    pub(crate) problems: Vec<Problem>,
    pub(crate) lists: IndexMap<String, Arc<CompiledList>>,
}

impl Compiled {
    /// The problems, in the order of the project file.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Adds problems that were found by other means, such as running the mocks.
    #[must_use]
    pub fn with_problems(mut self, more: impl IntoIterator<Item = Problem>) -> Self {
        self.problems.extend(more);
        self
    }

    /// The problems of one list.
    pub fn problems_of(&self, list: &str) -> &[Problem] {
        self.lists.get(list).map_or(&[], |list| &list.problems)
    }

    /// The problems, with those that only loading the whole export shows. That takes longer.
    pub fn all_problems(&self) -> Vec<Problem> {
        let mut problems = self.problems.clone();
        problems.extend(self.export.find_needs().err().map(|error| self.load_problem(&error)));
        problems
    }

    /// An export for previewing one list: that list and those it uses, broken rows included.
    pub fn preview_export(&self, list: &str) -> Export {
        let mut names = IndexSet::from([list]);
        let mut export = Export::default();
        export.variables.clone_from(&self.export.variables);
        let mut next = 0;
        while let Some(name) = names.get_index(next) {
            if let Some(compiled) = self.lists.get(*name) {
                names.extend(compiled.uses.iter().map(String::as_str));
                export.lists.push(compiled.list.clone());
            }
            next += 1;
        }
        export
    }

    /// The shapes of a row that has Debug on.
    pub fn gizmos(&self, list: &str, row: RowId) -> &[Gizmo<Expr>] {
        self.lists.get(list).and_then(|list| list.gizmos.get(&row)).map_or(&[], Vec::as_slice)
    }

    /// The text that games load, or the errors that stand in the way.
    pub fn export_text(&self) -> Result<String, Vec<Problem>> {
        let errors: Vec<_> = self.problems.iter().filter(|it| it.is_error()).cloned().collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let mut export = self.export.clone();
        let text = self.export.find_needs().and_then(|needs| {
            export.needs = needs;
            export.to_ron()
        });
        text.map_err(|error| vec![self.load_problem(&error)])
    }

    /// Puts a refusal of the runtime's on the list that it names.
    fn load_problem(&self, error: &LoadError) -> Problem {
        let message = error.to_string();
        let on_list = self.lists.keys().find_map(|name| {
            let rest = message.strip_prefix(&format!("list \"{name}\""))?;
            let rest = rest.strip_prefix(", ").or_else(|| rest.strip_prefix(": "))?;
            Some((Asset::List(name.clone()), rest))
        });
        let (asset, message) = on_list.unwrap_or((Asset::Packs, &message));
        Problem::new(Code::OverLimit, asset.into(), message)
    }
}
