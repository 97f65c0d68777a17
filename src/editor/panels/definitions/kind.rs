use egui::Ui;
use gatewright_catalog::pack::{Answer, Kind, Variant};
use gatewright_catalog::{Field, Type};
use gatewright_compiler::Problem;
use gatewright_model::{Referent, Subject};

use super::fields::Declarations;
use super::words::expression_row;
use super::{fault_of, free_name, gizmos, heading_with_add, text_row, title};
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::values::{TypeUse, name_field};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    Button, IconButton, Status, checkbox, dropdown, heading, hint, leaving_room, message, property,
    stable,
};

const TITLE_HELP: &str =
    "A row's name. {field} shows a field's value, {target} the target, and {check} the check.";

pub fn kind_editor(ui: &mut Ui, session: &mut Session, id: &str) {
    let project = session.project();
    let Some(((entry, _), declared)) = project.home_of_kind(id).zip(project.own_kind(id)) else {
        return;
    };
    let fault = fault_of(session, &Subject::new(Referent::Kind, id));
    title(
        ui,
        declared.menu.rsplit('/').next().unwrap_or(id),
        "a kind of condition",
        fault.as_ref(),
    );

    let declarations =
        Declarations { referent: Referent::Field(id.to_owned()), type_use: TypeUse::Field(&entry) };
    let mut editor = KindEditor { id, kind: declared.clone(), declarations, fault: fault.as_ref() };
    stable(ui, "head", |ui| editor.head(ui));
    stable(ui, "fields", |ui| editor.fields(ui, session));
    stable(ui, "answer", |ui| editor.answer(ui, session));
    if editor.kind.answer == Answer::Test {
        stable(ui, "gizmos", |ui| gizmos::show(ui, session, &mut editor.kind.gizmos, editor.fault));
    }
    if editor.kind != *declared && session.project().own_kind(id) == Some(declared) {
        session.set("Edit kind", |project| project.own_kind_mut(id), |kind| *kind = editor.kind);
    }
}

struct KindEditor<'a> {
    id: &'a str,
    kind: Kind,
    declarations: Declarations<'a>,
    fault: Option<&'a Problem>,
}

impl KindEditor<'_> {
    fn head(&mut self, ui: &mut Ui) {
        let (kind, owner) = (&mut self.kind, "the kind");
        text_row(ui, "Menu", owner, "Category/Name", "Its place in the type menu.", &mut kind.menu);
        text_row(ui, "Title", owner, "Speed {compare} {speed}", TITLE_HELP, &mut kind.title);
        text_row(
            ui,
            "Description",
            owner,
            "None",
            "The description that a new row starts with, in place of its title.",
            &mut kind.description,
        );
        text_row(ui, "Help", owner, "", "One sentence for the type menu.", &mut kind.help);
        // A fault in an expression shows under that expression instead.
        if let Some(fault) = self.fault.filter(|fault| fault.expression.is_none()) {
            message(ui, Status::Error, &fault.message);
        }
    }

    fn fields(&mut self, ui: &mut Ui, session: &mut Session) {
        if heading_with_add(ui, "Fields", "Add field") {
            self.kind.fields.insert(self.unused_field(), Field::of_type(Type::Float));
        }
        if self.kind.fields.is_empty() {
            hint(
                ui,
                "A field is a value that each row sets, and that the test can use by its name.",
            );
        }
        self.declarations.show(ui, session, &mut self.kind.fields);
    }

    fn unused_field(&self) -> String {
        let kind = &self.kind;
        free_name("value", |name| {
            kind.fields.contains_key(name)
                || kind.variants.values().any(|it| it.fields.contains_key(name))
        })
    }

    fn answer(&mut self, ui: &mut Ui, session: &mut Session) {
        heading(ui, "Answer");
        property(ui, "Given by", "", |ui| self.answer_picker(ui));
        if let Answer::Game { mock } = &mut self.kind.answer {
            let help = "Each mock can be given an answer of its own.";
            *mock = property(ui, "Mock answer", help, |ui| {
                checkbox(ui, "Mock answer of the kind", *mock)
            })
            .unwrap_or(*mock);
            hint(
                ui,
                &format!(
                    "The game binds {}.answer as a bool property of the target, with the fields as its keys.",
                    self.id
                ),
            );
        } else if self.kind.variants.is_empty() {
            let fields = self.kind.fields.keys().cloned().collect();
            expression_row(
                ui,
                session,
                "Test",
                "the kind",
                fields,
                &mut self.kind.test,
                self.fault,
            );
        } else {
            self.variants(ui, session);
        }
    }

    fn answer_picker(&mut self, ui: &mut Ui) {
        const WAYS: [(&str, &str); 3] = [
            ("A test", "An expression over the fields and the target's components."),
            (
                "One of several checks",
                "A row picks a check from a dropdown, and each check has its own test.",
            ),
            (
                "The game's code",
                "The game answers, given the target and the fields. A mock answer stands in here.",
            ),
        ];
        let kind = &mut self.kind;
        let current =
            if kind.answer != Answer::Test { 2 } else { usize::from(!kind.variants.is_empty()) };
        let choice = |(index, (label, help)): (usize, (&str, &str))| Choice {
            help: help.to_owned(),
            ..Choice::new(index, label).current(index == current)
        };
        let button = dropdown(ui, "Answer given by", WAYS[current].0, None);
        let Some(picked) =
            picker::popup(&button, || WAYS.into_iter().enumerate().map(choice).collect())
                .filter(|it| *it != current)
        else {
            return;
        };
        // The first test carries over from one way to the other.
        let test =
            kind.variants.values().next().map_or(kind.test.clone(), |first| first.test.clone());
        kind.variants.clear();
        kind.answer = if picked == 2 { Answer::Game { mock: true } } else { Answer::Test };
        if picked == 1 {
            kind.variants.insert("First check".to_owned(), variant_testing(&test));
        }
        kind.test = if picked == 1 { String::new() } else { test };
    }

    fn variants(&mut self, ui: &mut Ui, session: &mut Session) {
        for (index, name) in self.kind.variants.keys().cloned().enumerate().collect::<Vec<_>>() {
            ui.separator();
            stable(ui, index, |ui| {
                self.variant(ui, session, &name);
            });
        }
        if ui.add(Button::filled("Add check").icon(icons::ADD)).clicked() {
            let name = free_name("Check", |name| self.kind.variants.contains_key(name));
            self.kind.variants.insert(name, variant_testing("true"));
        }
    }

    fn variant(&mut self, ui: &mut Ui, session: &mut Session, name: &str) {
        let (owner, unused_field, is_last) =
            (format!("check {name}"), self.unused_field(), self.kind.variants.len() == 1);
        let subject = Subject::new(Referent::Check(self.id.to_owned()), name);
        property(ui, "Check", "", |ui| {
            leaving_room(ui, ROW_HEIGHT, |ui| {
                name_field(ui, session, &format!("Name of {owner}"), &subject, false)
            });
            if !is_last
                && ui.add(IconButton::new(icons::DELETE, &format!("Delete {owner}"))).clicked()
            {
                session.ask_to_delete(subject.clone());
            }
        });
        let shared: Vec<_> = self.kind.fields.keys().cloned().collect();
        let Some(variant) = self.kind.variants.get_mut(name) else { return };
        text_row(ui, "Title", &owner, "The kind's title", TITLE_HELP, &mut variant.title);
        text_row(ui, "Help", &owner, "", "", &mut variant.help);
        let fields = shared.into_iter().chain(variant.fields.keys().cloned()).collect();
        let fault =
            self.fault.filter(|fault| fault.message.contains(&format!("variant \"{name}\"")));
        expression_row(ui, session, "Test", &owner, fields, &mut variant.test, fault);
        self.declarations.show(ui, session, &mut variant.fields);
        if ui
            .add(Button::flat(icons::ADD, "Add a field for this check"))
            .accessible_name(format!("Add field to {owner}"))
            .clicked()
        {
            variant.fields.insert(unused_field, Field::of_type(Type::Float));
        }
    }
}

fn variant_testing(test: &str) -> Variant {
    let mut variant = Variant::default();
    test.clone_into(&mut variant.test);
    variant
}
