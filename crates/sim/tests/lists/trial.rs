//! A project, compiled and ready to be asked.

use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_compiler::{Compiled, compile};
use gatewright_model::Project;
use gatewright_runtime::Export;
use gatewright_runtime::trace::{Outcome, Trace};
use gatewright_sim::{Preview, Question};

pub const TRUE: &str = r#"kind: "bool", with: {"a": true, "b": true}"#;
pub const FALSE: &str = r#"kind: "bool", with: {"a": false, "b": true}"#;
pub const HURT: &str =
    r#"kind: "stats", with: {"check": "Value", "stat": "Health", "compare": "Less", "value": 20}"#;

const SURROUNDINGS: &str = r#"
    variables: {
        "Alarm": true,
        "Ammo": 4,
        "Range": 2.5,
        "Foe": (type: Object, value: "Player"),
        "Watched": (type: Name("Stat"), value: "Mana"),
        "Squad": (type: List(Object), value: ["Guard", "Player"]),
    },
    scenes: {
        "Yard": (objects: {
            "Guard": (components: {
                "Stats": (tables: {"stats": {"Health": {"value": 10}, "Mana": {"value": 50}}}),
                "Tags": (tables: {"tags": {"Enemy": {}}}),
            }),
            "Sword": (parent: "Guard"),
            "Player": (position: (0, 0, 3), components: {"Stats": (tables: {"stats": {"Health": {"value": 90}}})}),
            "Crate": (position: (0, 0, 10)),
        }),
        "Later": (objects: {"Guard": ()}),
    },
"#;

pub struct Trial {
    pub project: Project,
    pub catalog: Arc<Catalog>,
    pub compiled: Compiled,
}

/// The main list on the named target.
pub fn on(target: &str) -> Question<'_> {
    Question { list: "Main", target: Some(target), ..Question::default() }
}

impl Trial {
    pub fn of_text(text: &str) -> Self {
        let project = Project::from_ron(text).expect("a readable project");
        let catalog = Arc::new(project.catalog());
        Self { compiled: compile(&project, &catalog), project, catalog }
    }

    pub fn of_lists(lists: &str) -> Self {
        Self::of_text(&format!("Project(version: 1, lists: {{{lists}}}, {SURROUNDINGS})"))
    }

    pub fn of_rows(rows: &str) -> Self {
        Self::of_lists(&format!(r#""Main": (rows: [{rows}])"#))
    }

    pub fn preview_of(&self, export: &Export, scene: &str) -> Preview {
        Preview::new(export, &self.project, &self.catalog, Some(scene)).expect("a sound export")
    }

    pub fn preview(&self, list: &str) -> Preview {
        self.preview_of(&self.compiled.preview_export(list), "Yard")
    }

    /// Traces a list, and holds the executor to the same result.
    pub fn trace(&self, question: Question) -> Trace {
        let preview = self.preview(question.list);
        let trace = preview.trace(question).expect("the list");
        assert_eq!(preview.evaluate(question), Some(trace.result), "the paths disagree");
        trace
    }

    /// The main list's result, in a project that has to be free of problems.
    #[track_caller]
    pub fn passes(&self, target: &str) -> bool {
        assert_eq!(self.compiled.all_problems(), []);
        self.trace(on(target)).result
    }

    pub fn outcomes(&self, question: Question) -> Vec<Outcome> {
        self.trace(question).rows.into_iter().map(|row| row.outcome).collect()
    }

    pub fn first_explanation(&self, question: Question) -> String {
        self.preview(question.list).explain(&self.trace(question).rows[0])
    }
}
