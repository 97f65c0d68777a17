//! The open list, evaluated against the mock scene whenever either changes.

mod cache;
mod gauges;
mod gizmos;
mod trials;

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::{Catalog, RowSort};
use gatewright_model::{Asset, ListRef, MockObject, Project, Referent, Renames, Scene};
use gatewright_runtime::export::{self, Check, Expr, Needs, Target};
use gatewright_runtime::trace::{RowTrace, Trace};
use gatewright_runtime::{Export, LoadError};
use gatewright_sim::{MockPayload, Preview, Question, RowGizmo};

use super::run::{Console, Moment, RunView};
use crate::editor::widgets::Status;
use cache::Cache;
use gauges::GaugeCaches;
pub use gauges::ShownFormula;
pub use trials::{ListTrace, TestInputs, Trials, concerns, is_in_arena};

#[derive(Default)]
pub struct Live {
    /// What each list is tried with, by its name.
    setups: HashMap<String, Setup>,
    pub all_objects: bool,
    asked: Option<Asked>,
    outcome: Option<Result<Arc<Evaluation>, LoadError>>,
    /// The gizmos of the named lists that the open asset uses.
    used_gizmos: Cache<(Moment, Asset), Arc<[RowGizmo]>>,
    gauges: GaugeCaches,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub target: TargetChoice,
    pub payload: Option<MockPayload>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum TargetChoice {
    /// Whichever mock fits the list best.
    #[default]
    BestFit,
    None,
    Object(String),
}

/// Everything that an evaluation depends on.
#[derive(PartialEq)]
struct Asked {
    moment: Moment,
    list: ListRef,
    setup: Setup,
    all_objects: bool,
}

pub struct Evaluation {
    pub list: ListRef,
    pub target: Option<String>,
    pub preview: Preview,
    pub trace: Trace,
    pub gizmos: Vec<RowGizmo>,
    /// The list against each mock in turn, if that was asked for.
    pub each_object: Vec<(String, Trace)>,
    /// Why the results are incomplete, if they are.
    pub warning: Option<String>,
}

impl Live {
    pub fn evaluation(&self) -> Option<Arc<Evaluation>> {
        self.outcome.as_ref()?.as_ref().ok().cloned()
    }

    /// Why the list cannot be evaluated at all.
    pub fn failure(&self) -> Option<&LoadError> {
        self.outcome.as_ref()?.as_ref().err()
    }

    pub fn setup(&self, list: &str) -> Setup {
        self.setups.get(list).cloned().unwrap_or_default()
    }

    pub fn setup_mut(&mut self, list: &str) -> &mut Setup {
        self.setups.entry(list.to_owned()).or_default()
    }

    /// Evaluates the list again if anything that it depends on has changed.
    pub(super) fn refresh(
        &mut self,
        run: RunView,
        list: Option<&ListRef>,
        trials: &Trials,
        console: &mut Console,
    ) {
        let asked = list.map(|list| Asked {
            moment: run.moment(),
            list: list.clone(),
            setup: list.name().map(|name| self.setup(name)).unwrap_or_default(),
            all_objects: self.all_objects,
        });
        if asked != self.asked {
            self.outcome = asked.as_ref().and_then(|asked| match asked.list.name() {
                Some(name) => evaluate_named(run, name, asked, console).transpose(),
                None => evaluate_inner(run, trials, &asked.list).map(Ok),
            });
            self.asked = asked;
        }
    }

    pub(super) fn follow(&mut self, renames: &Renames) {
        let renamed = |referent, name: &str| renames.name(&referent, name).map(str::to_owned);
        let follow = |(list, mut setup): (String, Setup)| {
            if let TargetChoice::Object(name) = &setup.target {
                setup.target = renamed(Referent::Object, name)
                    .map_or(TargetChoice::BestFit, TargetChoice::Object);
            }
            if let Some(MockPayload::Object(name)) = &mut setup.payload {
                *name = renamed(Referent::Object, name).unwrap_or_default();
            }
            Some((renamed(Referent::List, &list)?, setup))
        };
        self.setups = std::mem::take(&mut self.setups).into_iter().filter_map(follow).collect();
    }
}

impl Evaluation {
    /// How to show one of its results: as a warning if that is incomplete.
    pub fn status_of(&self, trace: &Trace) -> Status {
        if self.warning.is_some() { Status::Warning } else { trace.result.into() }
    }

    /// The outcome of every row, for telling whether any has flipped.
    pub fn outcomes(&self) -> Vec<Status> {
        fn gather(rows: &[RowTrace], into: &mut Vec<Status>) {
            for row in rows {
                into.push((&row.outcome).into());
                gather(&row.rows, into);
            }
        }
        let mut outcomes = vec![self.trace.result.into()];
        gather(&self.trace.rows, &mut outcomes);
        outcomes
    }
}

fn evaluate_inner(run: RunView, trials: &Trials, list: &ListRef) -> Option<Arc<Evaluation>> {
    let project = run.doc.project();
    let rows = project.list(list).filter(|it| it.sort == RowSort::Condition)?;
    let ListTrace { preview, trace, target } = trials.trace(run, list)?;
    let compiled = run.doc.compiled();
    let shapes = |row| compiled.gizmos(list, row);
    let gizmos = match run.edited_since(list) {
        Some(_) => Vec::new(),
        None => trials
            .look(run, list, |_, watch, _| Some(watch.lookout().gizmos(rows, shapes, &trace)))?,
    };
    Some(Arc::new(Evaluation {
        warning: run.result_warning(list, &preview, [&trace]),
        list: list.clone(),
        target,
        preview,
        trace,
        gizmos,
        each_object: Vec::new(),
    }))
}

fn evaluate_named(
    run: RunView,
    name: &str,
    asked: &Asked,
    console: &mut Console,
) -> Result<Option<Arc<Evaluation>>, LoadError> {
    let (project, catalog) = (run.doc.project(), run.doc.catalog());
    let compiled = run.doc.compiled();
    let export = compiled.preview_export(name);
    let preview = match run.playback.as_played() {
        Some(play) => play.preview(),
        None => Preview::new(&export, &project, &catalog, run.doc.scene().map(String::as_str))?,
    };
    let target = choose_target(asked, preview.scene(), &export, &project, &catalog)?;
    let then = run.list_as_played(&asked.list);
    let question = Question {
        list: then.name().unwrap_or(name),
        target: target.as_deref(),
        payload: asked.setup.payload.as_ref(),
        seed: run.playback.seed,
    };
    let Some((list, trace)) = project.lists.get(name).zip(preview.trace(question)) else {
        return Ok(None);
    };

    // A run logs its own evaluations, and merely looking at it is none.
    if run.playback.play().is_none() {
        preview.evaluate_logged(question, |line| {
            let object = line.target.and_then(|object| preview.object_name(object));
            console.log(line.result.into(), line.title, object.unwrap_or("no target"));
        });
    }
    let objects = preview.scene().objects.keys().filter(|_| asked.all_objects);
    let traced = |name: &String| {
        Some((name.clone(), preview.trace(Question { target: Some(name), ..question })?))
    };
    let each_object: Vec<_> = objects.filter_map(traced).collect();
    let traces = each_object.iter().map(|(_, trace)| trace).chain([&trace]);
    let warning = run.result_warning(&asked.list, &preview, traces);
    let gizmos = match run.edited_since(&asked.list) {
        Some(_) => Vec::new(),
        None => preview.lookout(question).gizmos(list, |row| compiled.gizmos(name, row), &trace),
    };
    Ok(Some(Arc::new(Evaluation {
        list: asked.list.clone(),
        target,
        preview,
        trace,
        gizmos,
        each_object,
        warning,
    })))
}

fn choose_target(
    asked: &Asked,
    scene: &Scene,
    export: &Export,
    project: &Project,
    catalog: &Catalog,
) -> Result<Option<String>, LoadError> {
    Ok(match &asked.setup.target {
        TargetChoice::None => None,
        TargetChoice::Object(name) if scene.objects.contains_key(name) => Some(name.clone()),
        _ => {
            let owner =
                project.list(&asked.list).and_then(|list| catalog.owners().get(&list.owner));
            // Being in a variable, such as a set of guards, does not speak against a mock.
            let mut needs = export.find_needs()?;
            needs.objects.retain(|name| export.lists.iter().any(|list| names(&list.rows, name)));
            best_fit(scene, &needs, owner.map_or(&[], |owner| &owner.components))
        }
    })
}

/// The first mock that suits the list's owner, is not one that its rows name, and has the most of
/// the components that they read, in that order.
fn best_fit(scene: &Scene, needs: &Needs, owner_components: &[String]) -> Option<String> {
    let misfit = |(name, mock): &(&String, &MockObject)| {
        let lacks = |component: &str| !mock.components.contains_key(component);
        let unread = needs.properties.iter().filter(|property| lacks(property.component())).count();
        (owner_components.iter().any(|it| lacks(it)), needs.objects.contains(name), unread)
    };
    scene.objects.iter().min_by_key(misfit).map(|(name, _)| name.clone())
}

/// Whether one of the rows names the object itself.
fn names(rows: &[export::Row], object: &str) -> bool {
    let is_it = |term: &Expr| matches!(term, Expr::Object(name) if name == object);
    rows.iter().any(|row| {
        matches!(&row.target, Target::Local(name) if name == object)
            || match &row.check {
                Check::Test(test) => test.mentions(&is_it),
                Check::Group(rows) => names(rows, object),
                Check::List { arguments, .. } => {
                    arguments.iter().any(|it| it.value.mentions(&is_it))
                }
                _ => false,
            }
    })
}
