use std::sync::Arc;

use gatewright_catalog::Type;
use gatewright_catalog::pack::Gizmo;
use gatewright_model::{Asset, ListRef, Named, RowId, Sort};
use gatewright_runtime::export::{Expr, Flaw, Flawed};
use gatewright_runtime::{Export, LoadError};
use indexmap::IndexSet;

use crate::assets::{CompiledAsset, CompiledAssets};
use crate::findings::Findings;
use crate::lists::CompiledList;
use crate::{Code, Gauges, Problem};

/// A project's logic and its problems.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The name and the variables. An export is put together only when it is asked for.
    pub(crate) head: Export,
    pub(crate) problems: Vec<Problem>,
    /// How many of those are errors.
    pub(crate) errors: usize,
    pub(crate) silenced: Vec<Problem>,
    pub(crate) excused: Option<Excused>,
    /// The index of a name is that of its list.
    pub(crate) list_names: Arc<Named<Named<Type>>>,
    pub(crate) lists: Vec<Arc<CompiledList>>,
    pub(crate) assets: CompiledAssets,
}

/// The error of an empty row that is about to get its kind.
#[derive(Clone, Debug)]
pub(crate) struct Excused {
    problem: Problem,
    /// The other problems of its asset.
    others: Vec<Problem>,
}

impl Compiled {
    /// The problems, in the order of the project file.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// The warnings that the project says are meant.
    pub fn silenced(&self) -> &[Problem] {
        &self.silenced
    }

    /// Adds problems that were found by other means, such as running the mocks.
    #[must_use]
    pub fn with_problems(mut self, more: impl IntoIterator<Item = Problem>) -> Self {
        self.problems
            .extend(more.into_iter().inspect(|it| self.errors += usize::from(it.is_error())));
        self
    }

    /// Leaves out the error that this row is empty. The export still refuses it.
    #[must_use]
    pub fn excusing(mut self, row: RowId) -> Self {
        let is_excused = |it: &Problem| {
            it.code == Code::EmptyRow && it.place.row.as_ref().is_some_and(|it| it.id == row)
        };
        if let Some(index) = self.problems.iter().position(is_excused) {
            let problem = self.problems.remove(index);
            self.errors -= 1;
            let of_asset = self.problems_in(&problem.place.asset).iter();
            let others = of_asset.filter(|it| !is_excused(it)).cloned().collect();
            self.excused = Some(Excused { problem, others });
        }
        self
    }

    /// Whether [`Self::excusing`] has left out an error.
    pub fn has_excused_row(&self) -> bool {
        self.excused.is_some()
    }

    /// The problems of one list.
    pub fn problems_of(&self, list: &str) -> &[Problem] {
        self.problems_in(&Asset::List(list.to_owned()))
    }

    /// The problems of one list, reaction or asset that objects run.
    pub fn problems_in(&self, asset: &Asset) -> &[Problem] {
        match &self.excused {
            Some(excused) if excused.problem.place.asset == *asset => &excused.others,
            _ => self.findings(asset).map_or(&[], |findings| &findings.problems),
        }
    }

    /// The runnable assets and the reactions, in the order of the project file.
    pub fn assets(&self) -> impl Iterator<Item = (&Asset, &Arc<CompiledAsset>)> {
        self.assets.iter()
    }

    fn list(&self, name: &str) -> Option<&CompiledList> {
        Some(self.lists.get(self.list_names.get_index_of(name)?)?)
    }

    fn findings(&self, asset: &Asset) -> Option<&Findings> {
        match asset {
            Asset::List(name) => Some(&self.list(name)?.findings),
            _ => Some(&self.assets.get(asset)?.findings),
        }
    }

    /// The problems, with those that only loading the whole export shows. That takes longer.
    pub fn all_problems(&self) -> Vec<Problem> {
        let mut problems = self.problems.clone();
        problems.extend(self.play_export().check().err().map(load_problem));
        problems
    }

    /// An export for previewing one list: that list and those it uses, broken rows included.
    pub fn preview_export(&self, list: &str) -> Export {
        self.export_of_lists(IndexSet::from([list]))
    }

    /// An export for looking at one asset that objects run. Beside it and the lists and machines that it uses, it has
    /// the watchers, checklists, damageables and reactions, which its actions may name.
    pub fn asset_export(&self, asset: &Asset) -> Export {
        self.export_around(Some(asset), &[])
    }

    /// [`Self::asset_export`] for trying the lists of one part of the asset. Of a machine it has only
    /// the state at that path, so it is small however large the machine is, but cannot be played.
    pub fn part_export(&self, asset: &Asset, part: &str) -> Export {
        let machine = self.assets.get(asset).and_then(|compiled| compiled.machine());
        let Some((excerpt, findings)) = machine.and_then(|machine| machine.excerpt(part)) else {
            return self.asset_export(asset);
        };
        let mut export = self.export_around(None, &findings.uses);
        export.machines = vec![Arc::new(excerpt)];
        export
    }

    fn export_around(&self, asset: Option<&Asset>, lists: &[Arc<str>]) -> Export {
        let own = asset.map(|it| self.with_used_machines(it)).unwrap_or_default();
        let wanted =
            self.assets.iter().filter(|(other, it)| own.contains(*other) || it.can_be_named());
        let uses = wanted.clone().flat_map(|(_, compiled)| &compiled.findings.uses);
        let mut export = self.export_of_lists(uses.chain(lists).map(Arc::as_ref).collect());
        wanted.for_each(|(_, compiled)| compiled.add_to(&mut export));
        export
    }

    /// The asset, and the machines that it uses, directly or not.
    pub fn with_used_machines(&self, asset: &Asset) -> IndexSet<Asset> {
        let (mut assets, mut next) = (IndexSet::from([asset.clone()]), 0);
        while let Some(asset) = assets.get_index(next) {
            let used = self.findings(asset).map_or(&[][..], |it| &it.machines);
            assets.extend(used.iter().map(|name| Asset::runnable(Sort::Machine, &**name)));
            next += 1;
        }
        assets
    }

    /// The named lists with shapes to draw that an asset's rows use, directly or not, and those that
    /// they use in turn.
    pub fn drawn_lists_used_by(&self, asset: &Asset) -> Export {
        let is_drawn = |list: &CompiledList| !list.findings.gizmos.is_empty();
        let own = self.findings(asset).filter(|_| self.lists.iter().any(|it| is_drawn(it)));
        let used = self.with_used(own.iter().flat_map(|it| &it.uses).map(Arc::as_ref).collect());
        let drawn = used.into_iter().filter(|it| is_drawn(it));
        self.export_of_lists(drawn.map(|it| it.list.name.as_str()).collect())
    }

    /// How many rows and states the logic has, which tells how long it takes to load.
    pub fn size(&self) -> usize {
        let lists = self.lists.iter().map(|it| it.findings.size);
        lists.chain(self.assets.values().map(|it| it.findings.size)).sum()
    }

    /// Whether the edits between the two have left all of the logic alone.
    pub fn shares_logic_with(&self, other: &Self) -> bool {
        self.head == other.head
            && self.lists.iter().map(Arc::as_ptr).eq(other.lists.iter().map(Arc::as_ptr))
            && self.assets.values().map(Arc::as_ptr).eq(other.assets.values().map(Arc::as_ptr))
    }

    /// All of the logic, in which whatever is broken is passed over.
    pub fn play_export(&self) -> Export {
        let mut export = self.head.clone();
        export.lists = self.lists.iter().map(|it| it.list.clone()).collect();
        self.assets.values().for_each(|compiled| compiled.add_to(&mut export));
        export
    }

    fn export_of_lists<'a>(&'a self, names: IndexSet<&'a str>) -> Export {
        let mut export = Export::default();
        export.variables.clone_from(&self.head.variables);
        export.object_variables.clone_from(&self.head.object_variables);
        export.lists = self.with_used(names).iter().map(|it| it.list.clone()).collect();
        export
    }

    /// The lists of these names, and then all that they use.
    fn with_used<'a>(&'a self, mut names: IndexSet<&'a str>) -> Vec<&'a CompiledList> {
        let (mut lists, mut next) = (Vec::new(), 0);
        while let Some(name) = names.get_index(next) {
            if let Some(compiled) = self.list(name) {
                names.extend(compiled.findings.uses.iter().map(Arc::as_ref));
                lists.push(compiled);
            }
            next += 1;
        }
        lists
    }

    /// The shapes of a row that has Debug on.
    pub fn gizmos(&self, list: impl Into<ListRef>, row: RowId) -> &[Gizmo<Expr>] {
        self.findings(&list.into().asset())
            .and_then(|it| it.gizmos.get(&row))
            .map_or(&[], Vec::as_slice)
    }

    /// The terms of a row whose present values are worth showing.
    pub fn gauges(&self, asset: &Asset, row: RowId) -> Option<&Gauges> {
        self.findings(asset)?.gauges.get(&row)
    }

    /// Those of all the asset's rows, which is far quicker than a walk through a large machine.
    pub fn all_gauges(&self, asset: &Asset) -> impl Iterator<Item = &Gauges> {
        self.findings(asset).into_iter().flat_map(|it| it.gauges.values())
    }

    /// The text that games load, or the errors that stand in the way.
    pub fn export_text(&self) -> Result<String, Vec<Problem>> {
        self.finished_export().map(|(_, text)| text)
    }

    /// The export with its needs, and its text.
    pub(crate) fn finished_export(&self) -> Result<(Export, String), Vec<Problem>> {
        let problems = self.problems.iter().chain(self.excused.iter().map(|it| &it.problem));
        let errors: Vec<_> = problems.filter(|it| it.breaks_logic()).cloned().collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let mut export = self.play_export();
        export.needs = export.check().map_err(|flaw| vec![load_problem(flaw)])?;
        let text = export.to_ron().map_err(|error| vec![over_limit(Asset::Packs, error)])?;
        Ok((export, text))
    }
}

/// Puts a refusal of the runtime's on the asset that it is about.
fn load_problem(flaw: Flaw) -> Problem {
    let asset = match flaw.what {
        Flawed::List => Asset::List(flaw.name.clone()),
        Flawed::Runnable(sort) => Asset::runnable(sort, &flaw.name),
        Flawed::Reaction => Asset::Reaction(flaw.name.clone()),
        Flawed::Variable => return over_limit(Asset::Packs, LoadError::from(flaw)),
    };
    match flaw.within.as_str() {
        "" => over_limit(asset, flaw.cause),
        within => over_limit(asset, format!("{within}: {}", flaw.cause)),
    }
}

fn over_limit(asset: Asset, cause: impl ToString) -> Problem {
    Problem::new(Code::OverLimit, asset.into(), cause.to_string())
}
