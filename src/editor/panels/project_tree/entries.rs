//! What the project tree lists.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use egui::Ui;
use gatewright_catalog::{Catalog, Literal};
use gatewright_compiler::Severity;
use gatewright_model::{Asset, MockObject, Project, Referent, Revision, Subject};

use crate::editor::session::view::listed;
use crate::editor::session::{Session, subject_at};
use crate::editor::widgets::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Lists,
    Machines,
    Sequences,
    Watchers,
    Checklists,
    Zones,
    Damageables,
    Reactions,
    Variables,
    Scenes,
    Objects,
    Templates,
    Scenarios,
    Kinds,
    Components,
    Functions,
    Owners,
    Names,
}

impl Section {
    const ALL: [Self; 18] = [
        Self::Lists,
        Self::Machines,
        Self::Sequences,
        Self::Watchers,
        Self::Checklists,
        Self::Zones,
        Self::Damageables,
        Self::Reactions,
        Self::Variables,
        Self::Scenes,
        Self::Objects,
        Self::Templates,
        Self::Scenarios,
        Self::Kinds,
        Self::Components,
        Self::Functions,
        Self::Owners,
        Self::Names,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Lists => "Lists",
            Self::Variables => "Variables",
            Self::Scenes => "Scenes",
            Self::Objects => "Mock objects",
            Self::Machines => "Machines",
            Self::Sequences => "Sequences",
            Self::Watchers => "Watchers",
            Self::Checklists => "Checklists",
            Self::Zones => "Zones",
            Self::Damageables => "Damageables",
            Self::Reactions => "Custom reactions",
            Self::Templates => "Templates",
            Self::Scenarios => "Scenarios",
            Self::Kinds => "Own kinds",
            Self::Components => "Own components",
            Self::Functions => "Own functions",
            Self::Owners => "Owners of lists",
            Self::Names => "Names",
        }
    }

    /// What its + button makes.
    pub fn referent(self) -> Option<Referent> {
        Some(match self {
            Self::Lists => Referent::List,
            Self::Variables => Referent::Variable,
            Self::Scenes => Referent::Scene,
            Self::Objects => Referent::Object,
            Self::Machines => Referent::Machine,
            Self::Sequences => Referent::Sequence,
            Self::Watchers => Referent::Watcher,
            Self::Checklists => Referent::Checklist,
            Self::Zones => Referent::Zone,
            Self::Damageables => Referent::Damageable,
            Self::Reactions => Referent::Reaction,
            Self::Templates => Referent::Template,
            Self::Scenarios => Referent::Scenario,
            Self::Kinds => Referent::Kind,
            Self::Components => Referent::Component,
            Self::Functions => Referent::Function,
            Self::Owners => Referent::Owner,
            Self::Names => return None,
        })
    }
}

/// The sections that are folded.
#[derive(Clone)]
pub struct Folded(pub HashSet<Section>);

impl Default for Folded {
    fn default() -> Self {
        Self([Section::Names].into())
    }
}

/// A line of the tree. There may be thousands in each frame, so it borrows its name.
pub enum Entry<'a> {
    Project,
    Heading { section: Section, is_open: bool },
    Asset { section: Section, name: Cow<'a, str>, depth: usize },
    NameSet(Cow<'a, str>),
}

impl Entry<'_> {
    pub fn subject(&self) -> Option<Subject> {
        let Self::Asset { section, name, .. } = self else { return None };
        Some(Subject::new(section.referent()?, name.as_ref()))
    }
}

pub fn entries<'a>(session: &Session, project: &'a Project, folded: &Folded) -> Vec<Entry<'a>> {
    let search = session.view.search.trim().to_lowercase();
    let mut entries = vec![Entry::Project];
    for section in Section::ALL {
        let is_renaming = session
            .view
            .renaming
            .as_ref()
            .is_some_and(|it| Some(&it.subject.referent) == section.referent().as_ref());
        let is_open = !folded.0.contains(&section) || !search.is_empty() || is_renaming;
        let heading = entries.len();
        entries.push(Entry::Heading { section, is_open });
        if is_open {
            let is_sought = |name: &str| search.is_empty() || name.to_lowercase().contains(&search);
            add_lines(&mut entries, section, session, project, is_sought);
        }
        // The Add menu has the rarer sorts, whose headings would only push the rest out of view.
        let is_rare = matches!(
            section,
            Section::Watchers
                | Section::Checklists
                | Section::Zones
                | Section::Damageables
                | Section::Reactions
                | Section::Functions
                | Section::Owners
        );
        if is_open && entries.len() == heading + 1 && (is_rare || !search.is_empty()) {
            entries.pop();
        }
    }
    entries
}

fn add_lines<'a>(
    entries: &mut Vec<Entry<'a>>,
    section: Section,
    session: &Session,
    project: &'a Project,
    is_sought: impl Fn(&str) -> bool,
) {
    let asset = |name, depth| Entry::Asset { section, name, depth };
    match (section, section.referent()) {
        (Section::Objects, _) => {
            let scene = session.shown_scene();
            let objects = scene.iter().flat_map(|it| it.outline()).filter(|it| is_sought(it.0));
            entries.extend(objects.map(|(name, depth)| asset(name.to_owned().into(), depth)));
        }
        (_, Some(referent)) => {
            let names = listed(&referent, project).into_iter().filter(|name| is_sought(name));
            entries.extend(names.map(|name| asset(name, 0)));
        }
        (_, None) => {
            let catalog = session.catalog();
            let sets = catalog.name_sets().iter();
            let editable = sets.filter(|(name, set)| !set.closed || project.owns_set(name));
            let sets: indexmap::IndexSet<_> =
                editable.map(|(name, _)| name).chain(project.names.keys()).collect();
            let sets = sets.into_iter().filter(|name| is_sought(name));
            entries.extend(sets.map(|name| Entry::NameSet(name.clone().into())));
        }
    }
}

/// The worst problem of each subject that has any.
pub type Marks = HashMap<Subject, Severity>;

/// It is kept until the problems change, or the scene that some of them belong to.
#[derive(Clone)]
struct KeptMarks {
    source: (Revision, Option<String>),
    marks: Arc<Marks>,
}

pub fn marks_of_compiler(ui: &Ui, session: &Session) -> Arc<Marks> {
    let id = ui.scope_id().with("marks");
    let source = (session.document().revision(), session.view.scene.clone());
    let kept = ui.data(|data| data.get_temp::<KeptMarks>(id)).filter(|it| it.source == source);
    let kept = kept.unwrap_or_else(|| KeptMarks { source, marks: worst_problems(session).into() });
    ui.data_mut(|data| data.insert_temp(id, kept.clone()));
    kept.marks
}

fn worst_problems(session: &Session) -> Marks {
    let mut worst = HashMap::new();
    for problem in session.compiled().problems() {
        // An object's problem in another scene shows on that scene.
        let subject = match &problem.place.asset {
            Asset::Scene(scene) if session.view.scene.as_ref() != Some(scene) => {
                Some(Subject::new(Referent::Scene, scene))
            }
            _ => subject_at(&problem.place, session.document().project()),
        };
        if let Some(subject) = subject {
            let known = worst.entry(subject).or_insert(Severity::Warning);
            *known = problem.severity().min(*known);
        }
    }
    worst
}

/// The quiet words after an asset's name.
pub fn detail(subject: &Subject, session: &Session) -> Option<String> {
    let (project, name) = (session.project(), &subject.name);
    Some(match subject.referent {
        Referent::Variable => session.shown_variable(name)?.value.to_string(),
        Referent::Scene if session.view.scene.as_ref() == Some(name) => "open".to_owned(),
        Referent::Scene => counted(project.scenes.get(name)?.objects.len(), "object"),
        Referent::Object => match session.active_states(name) {
            states if !states.is_empty() => states,
            _ => mock_summary(session.shown_scene()?.objects.get(name)?, &session.catalog()),
        },
        Referent::Template => mock_summary(project.templates.get(name)?, &session.catalog()),
        _ => return None,
    })
}

/// What it runs, its tags, its layer unless that is the default, and its components: `#Boss · Character · Stats`.
fn mock_summary(mock: &MockObject, catalog: &Catalog) -> String {
    let tags = mock
        .components
        .get("Tags")
        .into_iter()
        .flat_map(|tags| tags.tables.values())
        .flat_map(|table| table.keys());
    let layer = mock
        .components
        .get("Object")
        .and_then(|it| it.values.get("layer"))
        .and_then(Literal::as_text);
    let components =
        mock.components.keys().filter(|name| !["Tags", "Object"].contains(&name.as_str()));
    let parts = [
        mock.assets().map(|it| it.name().to_owned()).collect::<Vec<_>>().join(", "),
        tags.map(|tag| format!("#{tag}")).collect::<Vec<_>>().join(" "),
        layer
            .filter(|layer| *layer != "Default")
            .map(|layer| format!("{layer} layer"))
            .unwrap_or_default(),
        components.map(|name| catalog.component_label(name)).collect::<Vec<_>>().join(", "),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
