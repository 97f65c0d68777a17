//! Declaring the fields of a kind, or the properties of a component.

use egui::Ui;
use gatewright_catalog::{Field, LIST_FIELD, Literal, Source, Type};
use gatewright_model::{Referent, Subject};
use indexmap::IndexMap;

use super::text_row;
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::theme::{self, GAP, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::values::{TypeUse, constant_editor, name_field, type_picker};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    IconButton, Strip, card, checkbox, dropdown, leaving_room, number_field, paint_text, property,
    stable,
};

/// A set of declarations, and what they are.
pub struct Declarations<'a> {
    /// What a rename of one of them renames.
    pub referent: Referent,
    pub type_use: TypeUse<'a>,
}

impl Declarations<'_> {
    pub fn show(&self, ui: &mut Ui, session: &mut Session, fields: &mut IndexMap<String, Field>) {
        let siblings = fields.clone();
        if !fields.is_empty() {
            column_titles(ui);
        }
        for (index, (name, field)) in fields.iter_mut().enumerate() {
            let subject = Subject::new(self.referent.clone(), name);
            stable(ui, ("declaration", index), |ui| {
                card(ui, |ui| {
                    if ui.horizontal_top(|ui| self.line(ui, session, &subject, field)).inner {
                        stable(ui, "details", |ui| {
                            self.details(ui, session, &subject, field, &siblings)
                        });
                    }
                });
            });
        }
    }

    /// The name, type and default. Answers whether the details are showing.
    fn line(
        &self,
        ui: &mut Ui,
        session: &mut Session,
        subject: &Subject,
        field: &mut Field,
    ) -> bool {
        ui.spacing_mut().item_spacing.x = SMALL_GAP;
        let owner = format!("{} {}", subject.noun(), subject.name);
        let buttons = 2.0 * ROW_HEIGHT + SMALL_GAP;
        let third = (ui.available_width() - buttons) / 3.0;
        leaving_room(ui, buttons + 2.0 * third, |ui| {
            name_field(ui, session, &format!("Name of {owner}"), subject, false)
        });
        let picker = |ui: &mut Ui| {
            type_picker(ui, session, &format!("Type of {owner}"), &field.value_type, self.type_use)
        };
        if let Some(value_type) = leaving_room(ui, buttons + third, picker) {
            if value_type == Type::ConditionList {
                session.rename(subject, LIST_FIELD);
            }
            (field.value_type, field.default, field.min, field.max) =
                (value_type, None, None, None);
        }
        let default = field.default.clone();
        leaving_room(ui, buttons, |ui| default_editor(ui, session, &owner, field));
        if field.default != default {
            self.declare_names(session, field);
        }

        let id = ui.scope_id().with("open");
        let is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let name = format!("More about {owner}");
        if ui
            .add(
                IconButton::new(icons::MORE, &name)
                    .tooltip("Label, unit, range and help")
                    .switch(is_open, colors(ui).accent),
            )
            .clicked()
        {
            ui.data_mut(|data| data.insert_temp(id, !is_open));
        }
        if ui.add(IconButton::new(icons::DELETE, &format!("Delete {owner}"))).clicked() {
            session.ask_to_delete(subject.clone());
        }
        is_open
    }

    /// A pack has to stand on its own, so it declares the project's names that its defaults use.
    fn declare_names(&self, session: &mut Session, field: &Field) {
        let Some((set, default)) = field.value_type.name_set().zip(field.default.as_ref()) else {
            return;
        };
        session.edit("Set default", |project, catalog| {
            let known = catalog.name_sets().get(set).map_or(&[][..], |it| &it.values);
            for name in
                default.items().iter().map(Literal::to_string).filter(|it| !known.contains(it))
            {
                project
                    .pack_mut(self.type_use.pack())?
                    .names
                    .entry(set.to_owned())
                    .or_default()
                    .values
                    .push(name);
            }
            Ok(())
        });
    }

    fn details(
        &self,
        ui: &mut Ui,
        session: &mut Session,
        subject: &Subject,
        field: &mut Field,
        siblings: &IndexMap<String, Field>,
    ) {
        let owner = format!("{} {}", subject.noun(), subject.name);
        text_row(
            ui,
            "Label",
            &owner,
            &gatewright_catalog::sentence_case(&subject.name),
            "",
            &mut field.label,
        );
        text_row(ui, "Help", &owner, "", "Shown as a tooltip.", &mut field.help);
        match field.value_type {
            Type::Int | Type::Float => {
                text_row(ui, "Unit", &owner, "", "", &mut field.unit);
                bound(ui, "Minimum", &owner, &mut field.min, field.max.unwrap_or(0.0).min(0.0));
                bound(ui, "Maximum", &owner, &mut field.max, field.min.unwrap_or(0.0) + 1.0);
            }
            Type::Vector => switch(ui, "Only x and y", &owner, &mut field.planar),
            Type::Name(_) | Type::Object | Type::List(_) => {
                text_row(
                    ui,
                    "Empty means",
                    &owner,
                    "It has to be filled in",
                    "Such as \"any\". Lets a row leave it empty.",
                    &mut field.empty,
                );
            }
            _ => {}
        }
        if matches!(self.type_use, TypeUse::Field(_)) && field.value_type.is_value() {
            let mut only_property = field.source == Source::Property;
            switch(ui, "Property only", &owner, &mut only_property);
            field.source = if only_property { Source::Property } else { Source::Any };
        }
        dependency(ui, session, subject, field, siblings);
    }
}

fn column_titles(ui: &mut Ui) {
    let mut strip = Strip(
        ui.allocate_space(egui::vec2(ui.available_width(), 14.0)).1.shrink2(egui::vec2(GAP, 0.0)),
    );
    let third = (strip.0.width() - 2.0 * ROW_HEIGHT - SMALL_GAP) / 3.0;
    strip.left(GAP);
    for title in ["Name", "Type", "Default"] {
        paint_text(ui, strip.left(third), title, theme::small(), colors(ui).faint);
    }
}

fn default_editor(ui: &mut Ui, session: &mut Session, owner: &str, field: &mut Field) {
    // A pack cannot know a project's objects or lists.
    if matches!(field.value_type.item(), Type::Object | Type::ConditionList) {
        return;
    }
    let mut editor = field.clone();
    editor.empty = if field.value_type == Type::Text { "Default" } else { "no default" }.to_owned();
    if let Some(value) = constant_editor(
        ui,
        session,
        &format!("Default of {owner}"),
        &field.default_value(),
        &editor,
    ) {
        field.default = Some(value).filter(|value| *value != Literal::blank(&field.value_type));
    }
}

fn switch(ui: &mut Ui, label: &str, owner: &str, on: &mut bool) {
    *on = property(ui, label, "", |ui| checkbox(ui, &format!("{label} of {owner}"), *on))
        .unwrap_or(*on);
}

fn bound(ui: &mut Ui, label: &str, owner: &str, bound: &mut Option<f32>, first_value: f32) {
    property(ui, label, "", |ui| {
        if let Some(on) =
            checkbox(ui, &format!("Limit {owner} by a {}", label.to_lowercase()), bound.is_some())
        {
            *bound = on.then_some(first_value);
        }
        if let Some(value) = bound {
            *value = number_field(
                ui,
                &format!("{label} of {owner}"),
                *value,
                f32::MIN..=f32::MAX,
                0.1,
                "",
            )
            .unwrap_or(*value);
        }
    });
}

/// Lets a field apply only while another has some value.
fn dependency(
    ui: &mut Ui,
    session: &mut Session,
    subject: &Subject,
    field: &mut Field,
    siblings: &IndexMap<String, Field>,
) {
    property(ui, "Shown when", "It can depend on the value of another.", |ui| {
        let (name, other) = (
            format!("What {} depends on", subject.name),
            field.when.as_ref().map(|(other, _)| other.as_str()),
        );
        let button = leaving_room(
            ui,
            if other.is_some() { ui.available_width() / 2.0 } else { 0.0 },
            |ui| {
                dropdown(
                    ui,
                    &name,
                    other.unwrap_or("Always"),
                    other.is_none().then_some(colors(ui).weak),
                )
            },
        );
        let others = siblings.iter().filter(|(name, it)| {
            **name != subject.name
                && matches!(it.value_type, Type::Bool | Type::Int | Type::Name(_))
        });
        let choices =
            others.map(|(name, it)| Choice::new(Some((name.clone(), it.default_value())), name));
        if let Some(when) = picker::popup(&button, || {
            std::iter::once(Choice::new(None, "Always")).chain(choices).collect()
        }) {
            field.when = when;
        }
        if let Some((other, value)) = &mut field.when
            && let Some(edited) = siblings.get(other).and_then(|it| {
                constant_editor(
                    ui,
                    session,
                    &format!("Value that shows {}", subject.name),
                    value,
                    it,
                )
            })
        {
            *value = edited;
        }
    });
}
