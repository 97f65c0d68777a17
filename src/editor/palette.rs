//! The command palette, which also finds any asset and what lies inside.

use egui::Ui;
use gatewright_model::{Referent, Subject};

use super::commands::Command;
use super::panels::{LISTED, icon_of, look_of};
use super::session::{Destination, Found, Session};
use super::widgets::capitalised;
use super::widgets::picker::{self, Choice};
use super::{Editor, icons};

enum Picked {
    Command(Command),
    Asset(Subject),
    Found(Destination),
}

impl Editor {
    /// Returns whether something was picked.
    pub(super) fn palette(&mut self, ui: &mut Ui) -> bool {
        let index = self.session.as_mut().and_then(|it| it.search.index(ui.ctx(), &it.doc));
        let choices = Vec::from_iter(self.command_choices(ui.ctx()).chain(self.asset_choices()));
        let menu = |query: &str| {
            let matches = index.map(|it| it.find(query)).unwrap_or_default();
            let found = matches.iter().flat_map(|it| &it.listed);
            choices.into_iter().chain(found.map(|it| found_choice(it))).collect()
        };
        let prompt = "Search commands, assets, states, rows and names";
        let Some(picked) = picker::searching(ui, egui::Id::unique("palette"), prompt, menu) else {
            return false;
        };
        match picked {
            Picked::Command(command) => self.run(ui.ctx(), command),
            Picked::Asset(subject) => self.with_session(|it| jump_to(it, subject)),
            Picked::Found(destination) => self.with_session(|it| it.show(&destination)),
        }
        true
    }

    fn command_choices(&self, ctx: &egui::Context) -> impl Iterator<Item = Choice<Picked>> {
        let session = self.session.as_ref();
        let usable =
            Command::all().filter(move |it| *it != Command::Palette && it.is_enabled(session));
        usable.map(move |command| {
            let label = match command {
                Command::Show(pane) => format!("Show {}", pane.title()),
                _ => command.label_in(session),
            };
            Choice {
                icon: icons::COMMAND,
                detail: command.shortcut_text(ctx),
                ..Choice::new(Picked::Command(command), label)
            }
        })
    }

    fn asset_choices(&self) -> Vec<Choice<Picked>> {
        let Some(project) = self.project() else { return Vec::new() };
        let subjects = LISTED.iter().flat_map(|sort| {
            project.declared(sort).into_iter().map(|name| Subject::new(sort.clone(), name))
        });
        let choice = |subject: Subject| Choice {
            icon: icon_of(&subject.referent),
            detail: capitalised(subject.noun()),
            ..Choice::new(Picked::Asset(subject.clone()), subject.name)
        };
        subjects.map(choice).collect()
    }
}

fn found_choice(found: &Found) -> Choice<Picked> {
    Choice {
        icon: look_of(found.kind).0,
        detail: found.detail.clone(),
        keywords: found.words.clone(),
        search_only: true,
        ..Choice::new(Picked::Found(found.destination.clone()), &found.title)
    }
}

/// Opens something, and for an object a scene that has it.
fn jump_to(session: &mut Session, subject: Subject) {
    if subject.referent == Referent::Object {
        let project = session.doc.project();
        let has_it = |scene: &&String| {
            project.scenes.get(*scene).is_some_and(|it| it.objects.contains_key(&subject.name))
        };
        let scene =
            session.doc.scene().into_iter().chain(project.scenes.keys()).find(has_it).cloned();
        session.doc.open_scene(scene);
    }
    session.open(subject);
}
