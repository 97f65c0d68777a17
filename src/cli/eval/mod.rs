//! `gatewright eval`

mod report;
mod values;
mod why;

use std::path::PathBuf;
use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_catalog::file::{FileError, Spellings};
use gatewright_compiler::{Code, Compiled, Problem, compile};
use gatewright_model::store::{StoreError, Stored};
use gatewright_model::{Asset, Project};
use gatewright_runtime::trace::DebugLine;
use gatewright_runtime::{Export, LoadError};
use gatewright_sim::{Inquiry, Preview, Question};
use report::Report;
use values::Mocks;

use super::output::{self, counted};
use super::problems::{Located, locate};
use super::program::{read_export, refused_export};
use super::status::{Failure, Status, require_known};

#[derive(clap::Args)]
pub struct Eval {
    /// The project file
    file: PathBuf,
    /// The name of the list
    list: String,
    /// The mock scene [default: the first]
    #[arg(long)]
    scene: Option<String>,
    /// The mock object that is the Dynamic Target [default: none]
    #[arg(long, value_name = "OBJECT")]
    target: Option<String>,
    /// Give a variable another value; may be repeated. An object variable is the target's, or write OBJECT.VARIABLE
    #[arg(long, value_name = "VARIABLE=VALUE")]
    set: Vec<String>,
    /// The payload: true, 3, 2.5, some text, or text:TEXT, name:NAME or object:OBJECT
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    payload: Option<String>,
    /// The seed for Chance rows
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    seed: u64,
    /// Run this exported file against the project's mocks
    #[arg(long, value_name = "EXPORT")]
    program: Option<PathBuf>,
    /// Tell why, and the smallest changes that would flip the result
    #[arg(long)]
    why: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Eval {
    pub fn run(mut self) -> Result<Status, Failure> {
        let stored = Stored::open(&self.file)?;
        self.respell(stored.project().spellings());
        let (project, catalog) = (stored.project(), &Arc::new(stored.project().catalog()));
        let compiled = compile(project, catalog);
        let export = self.export(project, &compiled)?;
        let mocks = Mocks::new(project, catalog, self.scene.as_deref())?;
        self.target.iter().try_for_each(|target| mocks.require_object(target))?;
        let payload = self.payload.as_deref().map(|typed| mocks.payload(typed)).transpose()?;

        let mut preview = Preview::new(&export, project, catalog, mocks.scene)
            .map_err(|error| self.cannot_run(error))?;
        let set =
            self.set.iter().map(|it| mocks.set(it, self.target.as_deref(), &export, &mut preview));
        let set: Vec<_> = set.collect::<Result<_, _>>()?;

        let (list, target) = (self.list.as_str(), self.target.as_deref());
        let question = Question { list, target, payload: payload.as_ref(), seed: self.seed };
        let source = export.lists.iter().find(|it| it.name == list);
        let (source, trace) = source
            .zip(preview.trace(question))
            .ok_or_else(|| Failure::faults(format!("the list \"{list}\" cannot be evaluated")))?;
        preview.evaluate_logged(question, |line| log(line, &preview));

        let mut errors = self.logic_errors(project, catalog, &compiled, &set);
        errors.extend(preview.mock_errors([&trace], mocks.scene, project, &compiled));
        let errors = &locate(errors, &stored);
        let report =
            Report { preview: &preview, list: source, trace, scene: mocks.scene, target, errors };
        let inquiry = self.why.then(|| Inquiry::List {
            preview: Box::new(preview.clone()),
            project: Arc::new(Project::clone(project)),
            list: self.list.clone(),
            target: self.target.clone(),
            payload: payload.clone(),
            seed: self.seed,
        });
        self.print(&report, inquiry.as_ref())?;
        if errors.is_empty() {
            return Ok(Status::Done);
        }
        errors.iter().map(Located::to_string).for_each(|error| output::tell(&error));
        let count = counted(errors.len(), "error");
        Err(Failure::faults(format!("the result is incomplete, as it depends on {count}")))
    }

    fn respell(&mut self, spellings: &Spellings) {
        let names = self.scene.iter_mut().chain(&mut self.target).chain(&mut self.payload);
        for text in names.chain(&mut self.set).chain([&mut self.list]) {
            *text = spellings.known(text);
        }
    }

    /// An exported list has none, and neither has a variable that was `set` to another value.
    fn logic_errors(
        &self,
        project: &Project,
        catalog: &Catalog,
        compiled: &Compiled,
        set: &[String],
    ) -> Vec<Problem> {
        if self.program.is_some() {
            return Vec::new();
        }
        let mut errors = compiled.errors_behind(&(&self.list).into(), project, catalog);
        errors.retain(|it| !matches!(&it.place.asset, Asset::Variable(name) if set.contains(name)));
        errors
    }

    fn print(&self, report: &Report, inquiry: Option<&Inquiry>) -> Result<(), Failure> {
        if self.json {
            let mut json = report.json();
            if let Some(inquiry) = &inquiry {
                why::add_json(inquiry, &mut json);
            }
            output::print_json(&json)
        } else {
            output::print([report.lines(), inquiry.map(why::lines).unwrap_or_default()].concat())
        }
    }

    /// An export that has the list.
    fn export(&self, project: &Project, compiled: &Compiled) -> Result<Export, Failure> {
        let Some(path) = &self.program else {
            require_known("list", &self.list, project.lists.keys())?;
            // Skipping the rows would give a result that has nothing to do with the list.
            let mut problems = compiled.problems_of(&self.list).iter();
            if let Some(problem) = problems.find(|problem| problem.code == Code::OverLimit) {
                return Err(StoreError::new(&self.file, FileError::whole(problem)).into());
            }
            return Ok(compiled.preview_export(&self.list));
        };
        let export = read_export(path, project)?;
        require_known("exported list", &self.list, export.lists.iter().map(|list| &list.name))?;
        Ok(export)
    }

    fn cannot_run(&self, error: LoadError) -> Failure {
        match &self.program {
            Some(path) => refused_export(path, error).into(),
            None => Failure::faults(format!("{}: {error}", self.file.display())),
        }
    }
}

fn log(line: DebugLine, preview: &Preview) {
    let target = line.target.and_then(|target| preview.object_name(target));
    let target = target.map_or_else(|| "no target".to_owned(), |name| format!("target {name}"));
    output::tell(&format!("debug: {}: {} ({target})", line.title, line.result));
}
