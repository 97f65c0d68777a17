//! Takes one row from a project's text to its result.

use std::sync::{Arc, LazyLock};

use gatewright_catalog::Catalog;
use gatewright_compiler::{Code, Compiled, Problem, compile};
use gatewright_model::Project;
use gatewright_runtime::Export;
use gatewright_runtime::export::{Check, Expr};
use gatewright_runtime::trace::Trace;
use gatewright_sim::{Preview, Question, RowGizmo};

use crate::setting::Setting;

const LIST: &str = "Trial";
const SCENE: &str = "Here";

/// An object that only the scene `Earlier` has counts as removed.
const PROJECT: &str = r#"Project(
    version: 1,
    packs: ["creatures", "interaction", "engine", "items", "weapons"],
    variables: {
        "Wave": (type: List(Object), value: ["First", "Second"]),
        "Unfilled": (type: List(Object), value: []),
        "No tags": (type: List(Name("Tag")), value: []),
        "No items": (type: List(Name("Item type")), value: []),
    },
    lists: {
        "Trial": (rows: [ROW]),
        "Is dead": (rows: [(kind: "stats", with: {"check": "Empty", "stat": "Health"})]),
    },
    scenes: {"Earlier": (objects: {"First": (), "Second": (), "Removed": ()})},
)"#;

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(project_with("").catalog()));

fn project_with(row: &str) -> Project {
    Project::from_ron(&PROJECT.replace("ROW", row)).unwrap_or_else(|it| panic!("{row}: {it}"))
}

/// The problems of a row in a project that has no others.
pub fn problems_of(row: &str) -> Vec<Problem> {
    compile(&project_with(row), &CATALOG).problems().to_vec()
}

/// A faultless project, previewed through its exported text.
pub struct Trial<'a> {
    project: Project,
    compiled: Compiled,
    preview: Preview,
    setting: &'a Setting,
}

impl<'a> Trial<'a> {
    pub fn new(row: &str, setting: &'a Setting) -> Self {
        let mut project = project_with(row);
        project.scenes.insert(SCENE.to_owned(), Arc::new(setting.scene.clone()));
        let saved = Project::from_ron(&project.to_ron(&CATALOG)).expect("a saved project opens");
        Self::of_project(saved, &CATALOG, setting)
    }

    /// Tries the list `Trial` in the project's own scene `Here`.
    pub fn of_project(project: Project, catalog: &Arc<Catalog>, setting: &'a Setting) -> Self {
        let compiled = compile(&project, catalog);
        // Some cases are about a local variable that is missing.
        let mut problems = compiled.problems().iter();
        let problem = problems.find(|it| it.code != Code::UnknownLocalVariable);
        assert_eq!(problem, None, "in {:?}", project.lists[LIST]);
        let text = compiled.export_text().expect("a faultless project exports");
        let export = Export::from_ron(&text).expect("an export reads back");
        let preview = Preview::new(&export, &project, catalog, Some(SCENE)).expect("it binds");
        Self { project, compiled, preview, setting }
    }

    /// The list's result, on which the trace and the executor have to agree.
    pub fn result(&self) -> bool {
        let result = self.trace().result;
        let fast = self.preview.evaluate(self.question());
        assert_eq!(fast, Some(result), "the paths differ on {:?}", self.project.lists[LIST]);
        result
    }

    pub fn explanation(&self) -> String {
        self.preview.explain(&self.trace().rows[0])
    }

    pub fn gizmos(&self) -> Vec<RowGizmo> {
        let list = &self.project.lists[LIST];
        let shapes = |row| self.compiled.gizmos(self.question().list, row);
        self.preview.lookout(self.question()).gizmos(list, shapes, &self.trace())
    }

    /// The row's test, as a game gets it.
    pub fn test(&self) -> Expr {
        match &self.compiled.preview_export(LIST).lists[0].rows[0].check {
            Check::Test(test) => test.clone(),
            other => panic!("{other:?} is not a test"),
        }
    }

    fn trace(&self) -> Trace {
        self.preview.trace(self.question()).expect("the export has the list")
    }

    fn question(&self) -> Question<'a> {
        let Setting { target, payload, .. } = self.setting;
        let target = Some(target.as_str()).filter(|name| !name.is_empty());
        Question { list: LIST, target, payload: payload.as_ref(), ..Question::default() }
    }
}
