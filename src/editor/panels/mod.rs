//! The contents of the docked panels.

mod arena;
mod assets;
mod coverage;
mod definitions;
pub mod graph;
mod inspector;
mod live;
mod messages;
mod mock_values;
mod part_problems;
mod problems;
mod project_tree;
pub mod remedies;
mod scenario;
mod scene;
mod signal_values;
mod state_color;
mod tests;
mod timeline;
mod usages;
mod verdicts;
mod watcher;

use egui::Ui;
use gatewright_model::{Referent, Sort};

pub use messages::console_controls;
use part_problems::part_problems;
pub use project_tree::LISTED;
pub use scenario::steps;
pub use timeline::timeline_controls;
pub use usages::{usage_count, usage_line};

use super::icons;
use crate::editor::session::{FoundKind, Pane, Session};

pub fn show(ui: &mut Ui, session: &mut Session, pane: Pane) {
    // An earlier panel may have changed what is to be evaluated.
    session.refresh();
    match pane {
        Pane::Project => project_tree::show(ui, session),
        Pane::Assets => assets::show(ui, session),
        Pane::Scene => scene::show(ui, session),
        Pane::Inspector => inspector::show(ui, session),
        Pane::Live => live::show(ui, session),
        Pane::Tests => tests::show(ui, session),
        Pane::Timeline => timeline::show(ui, session),
        Pane::Usages => usages::show(ui, &session.doc, &mut session.usages),
        Pane::Console => messages::console(ui, &session.playback, &session.console),
        Pane::Problems => problems::show(ui, &mut session.doc, &session.analysis),
    }
}

/// The icon of a kind of match, and the heading for it.
pub fn look_of(kind: FoundKind) -> (&'static str, &'static str) {
    match kind {
        FoundKind::State => (icons::STATE, "States"),
        FoundKind::Trigger => (icons::TRIGGER, "Triggers"),
        FoundKind::Entry => (icons::CHECKLIST, "Entries"),
        FoundKind::Signal => (icons::SIGNAL, "Signals in use"),
        FoundKind::Property => (icons::PROPERTY, "Properties"),
        FoundKind::Name => (icons::NAMES, "Names in use"),
        FoundKind::Row => (icons::LIST, "Rows"),
        FoundKind::Note => (icons::NOTE, "Notes"),
        FoundKind::Step => (icons::SCENARIO, "Steps of scenarios"),
    }
}

pub fn icon_of(referent: &Referent) -> &'static str {
    match referent {
        Referent::List => icons::LIST,
        Referent::Variable => icons::VARIABLE,
        Referent::Signal => icons::SIGNAL,
        Referent::Runnable(Sort::Machine) => icons::MACHINE,
        Referent::State(_) => icons::STATE,
        Referent::Runnable(Sort::Sequence) => icons::SEQUENCE,
        Referent::Trigger(_) => icons::TRIGGER,
        Referent::Runnable(Sort::Watcher) => icons::WATCHER,
        Referent::Runnable(Sort::Zone) => icons::ZONE,
        Referent::Runnable(Sort::Damageable) | Referent::Profile(_) => icons::DAMAGEABLE,
        Referent::Reaction => icons::REACTION,
        Referent::Runnable(Sort::Checklist) | Referent::Entry(_) => icons::CHECKLIST,
        Referent::Template => icons::TEMPLATE,
        Referent::Scenario => icons::SCENARIO,
        Referent::Scene => icons::SCENE,
        Referent::Object => icons::OBJECT,
        Referent::Kind => icons::KIND,
        Referent::Component => icons::COMPONENT,
        Referent::Function => icons::FUNCTION,
        Referent::Owner => icons::ROLE,
        Referent::NameSet
        | Referent::Name(_)
        | Referent::Parameter(_)
        | Referent::MachineParameter(_)
        | Referent::Field(_)
        | Referent::Check(_)
        | Referent::Member(_) => icons::NAMES,
    }
}
