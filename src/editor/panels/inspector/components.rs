//! A mock's component, with fields that come from its declaration alone.

use egui::{Frame, Margin, Rect, Response, Ui, Vec2};
use gatewright_catalog::pack::{Component, Scope, Table};
use gatewright_catalog::{Field, Literal, Type, sentence_case};
use gatewright_model::Named;
use indexmap::IndexMap;

use crate::editor::icons;
use crate::editor::panels::mock_values::{LOCAL_VARIABLES, Labels, Mock};
use crate::editor::session::RunControl;
use crate::editor::theme::{ROW_HEIGHT, colors};
use crate::editor::values::reference_menu;
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{Button, Fold, IconButton, Status, follow_up, leaving_room, stable};

/// Shows a component as a section that folds. The first of those that every object has also shows
/// the mock's parent and scale.
pub(super) fn section(
    ui: &mut Ui,
    control: &mut RunControl,
    mock: Mock,
    name: &str,
    shows_transform: bool,
) {
    let catalog = control.doc.catalog();
    let (declared, label) = (catalog.components().get(name), catalog.component_label(name));
    ui.separator();
    let (is_open, mut strip) =
        Fold { title: label, help: declared.map_or("", |it| &it.help), open_at_first: true }
            .show(ui);
    if declared.is_none_or(|it| it.scope == Scope::Attached)
        && IconButton::new(icons::CLOSE, &format!("Remove {label}"))
            .at(ui, strip.right(ROW_HEIGHT))
            .clicked()
    {
        mock.remove_component(control, name);
    }
    if let Some(declared) = declared.filter(|_| is_open) {
        if shows_transform {
            super::object::parent_and_scale(ui, control, mock);
        }
        ComponentView { mock, name, declared }.show(ui, control);
    }
}

/// The values of a component, one to a line, with no way to add or remove any. Of a table's entry
/// it shows the first column, such as a stat's value.
pub(super) fn values(ui: &mut Ui, control: &mut RunControl, mock: Mock, name: &str) {
    let (catalog, stored) = (control.doc.catalog(), mock.object.components.get(name));
    let Some((declared, stored)) = catalog.components().get(name).zip(stored) else { return };
    let properties =
        declared.properties.iter().map(|(member, it)| (member, "", it.label_for(member)));
    let entries = declared.tables.iter().flat_map(|(table, it)| {
        let keys = stored.tables.get(table).into_iter().flat_map(|entries| entries.keys());
        keys.filter_map(|key| Some((it.columns.first()?.0, key.as_str(), key.clone())))
    });
    for (member, key, shown) in entries.chain(properties) {
        let Some(member) = catalog.member(&format!("{name}.{member}")) else { continue };
        let labels =
            Labels { shown: &shown, accessible: &format!("Running {shown} of {}", mock.name) };
        stable(ui, (&member.name, key), |ui| mock.member_field(ui, control, member, key, labels));
    }
}

/// One switch for each of the kinds that the game answers.
pub(super) fn mock_answers(ui: &mut Ui, control: &mut RunControl, mock: Mock, kinds: &[&String]) {
    if kinds.is_empty() {
        return;
    }
    ui.separator();
    let help = "What this mock answers for the kinds that are left to the game's code.";
    let (is_open, _) = Fold { title: "Mock answers", help, open_at_first: true }.show(ui);
    let catalog = control.doc.catalog();
    for answer in catalog.members().values().filter(|it| is_open && kinds.contains(&&it.component))
    {
        let shown = catalog.component_label(&answer.component);
        let labels = Labels { shown, accessible: &format!("Mock answer of {shown}") };
        stable(ui, &answer.component, |ui| mock.member_field(ui, control, answer, "", labels));
    }
}

fn adder_name(table: &str) -> String {
    format!("Add to {}", sentence_case(table).to_lowercase())
}

#[derive(Clone, Copy)]
struct ComponentView<'a> {
    mock: Mock<'a>,
    name: &'a str,
    declared: &'a Component,
}

impl ComponentView<'_> {
    fn show(self, ui: &mut Ui, control: &mut RunControl) {
        let stored = self.mock.object.components.get(self.name);
        self.fields(ui, control, &self.declared.properties, stored.map(|it| &it.values), "");
        let shares_adders = self.name == LOCAL_VARIABLES;
        for (table, declared) in &self.declared.tables {
            stable(ui, table, |ui| {
                for (key, values) in stored
                    .and_then(|it| it.tables.get(table))
                    .iter()
                    .flat_map(|entries| entries.iter())
                {
                    stable(ui, key, |ui| match declared.columns.first() {
                        Some((column, _)) if declared.columns.len() == 1 => {
                            self.lone_value(ui, control, table, column, key)
                        }
                        _ => self.entry(ui, control, table, declared, key, values),
                    });
                }
                if !shares_adders {
                    let adder = |ui: &mut Ui| ui.add(Button::flat(icons::ADD, &adder_name(table)));
                    self.key_menu(&stable(ui, "add", adder), control, table, declared);
                }
            });
        }
        if shares_adders {
            stable(ui, "adders", |ui| ui.horizontal_wrapped(|ui| self.entry_adders(ui, control)));
        }
        self.stray_values(ui, control);
    }

    fn fields(
        self,
        ui: &mut Ui,
        control: &mut RunControl,
        fields: &IndexMap<String, Field>,
        values: Option<&Named<Literal>>,
        key: &str,
    ) {
        let catalog = control.doc.catalog();
        let value_of = |name: &String| {
            values
                .and_then(|it| it.get(name))
                .cloned()
                .or_else(|| Some(fields.get(name)?.default_value()))
        };
        for (name, field) in fields {
            let applies = field
                .when
                .as_ref()
                .is_none_or(|(other, wanted)| value_of(other).as_ref() == Some(wanted));
            if let Some(member) =
                catalog.member(&format!("{}.{name}", self.name)).filter(|_| applies)
            {
                let label = field.label_for(name);
                let accessible = format!(
                    "{label} of {}",
                    if key.is_empty() { self.declared.label_for(self.name) } else { key }
                );
                stable(ui, name, |ui| {
                    let labels = Labels { shown: &label, accessible: &accessible };
                    self.mock.member_field(ui, control, member, key, labels)
                });
            }
        }
    }

    fn entry(
        self,
        ui: &mut Ui,
        control: &mut RunControl,
        table: &str,
        declared: &Table,
        key: &str,
        values: &Named<Literal>,
    ) {
        Frame::new()
            .fill(colors(ui).card)
            .corner_radius(4.0)
            .inner_margin(Margin { left: 6, right: 4, top: 0, bottom: 0 })
            .show(ui, |ui| {
                let title = match declared.key.name_set() {
                    Some(set) if self.declared.tables.len() > 1 => {
                        format!("{key} ({})", set.to_lowercase())
                    }
                    _ => key.to_owned(),
                };
                // A component with one table is that table, so its entries start open.
                let is_main =
                    self.declared.tables.len() == 1 && self.declared.properties.is_empty();
                let (is_open, mut strip) = if declared.columns.is_empty() {
                    (false, Fold::leaf(ui, &title))
                } else {
                    Fold { title: &title, help: "", open_at_first: is_main }.show(ui)
                };
                self.entry_remover(ui, control, strip.right(ROW_HEIGHT), table, key);
                if is_open {
                    self.fields(ui, control, &declared.columns, Some(values), key);
                    ui.add_space(0.0);
                }
            });
    }

    /// An entry of a table with one column, on one line.
    fn lone_value(
        self,
        ui: &mut Ui,
        control: &mut RunControl,
        table: &str,
        column: &str,
        key: &str,
    ) {
        let catalog = control.doc.catalog();
        let Some(member) = catalog.member(&format!("{}.{column}", self.name)) else { return };
        let accessible = &format!("{} of {key}", member.field.label_for(column));
        ui.horizontal(|ui| {
            let labels = Labels { shown: key, accessible };
            leaving_room(ui, ROW_HEIGHT, |ui| {
                self.mock.member_field(ui, control, member, key, labels)
            });
            let (_, rect) = ui.allocate_space(Vec2::splat(ROW_HEIGHT));
            self.entry_remover(ui, control, rect, table, key);
        });
    }

    fn entry_remover(self, ui: &Ui, control: &mut RunControl, rect: Rect, table: &str, key: &str) {
        let name = format!("Remove {key} from {table}");
        if IconButton::new(icons::CLOSE, &name).tooltip("Remove").at(ui, rect).clicked() {
            self.mock.set_entry(control, self.name, table, key, false);
        }
    }

    /// A short button for each table, where those differ only in the type of their one column.
    fn entry_adders(self, ui: &mut Ui, control: &mut RunControl) {
        for (table, declared) in &self.declared.tables {
            let Some((column, field)) = declared.columns.first() else { continue };
            let button = ui.add(Button::flat(icons::ADD, &field.label_for(column)));
            self.key_menu(&button.accessible_name(adder_name(table)), control, table, declared);
        }
    }

    fn key_menu(self, button: &Response, control: &mut RunControl, table: &str, declared: &Table) {
        let key = match &declared.key {
            Type::Name(_) => {
                reference_menu(button, control.doc, "", &Field::of_type(declared.key.clone()))
            }
            Type::Bool => picker::popup(button, || {
                ["true", "false"].map(|it| Choice::new(it.to_owned(), it)).into_iter().collect()
            }),
            other => picker::popup(button, || {
                Menu::from_iter([]).adding(format!("{} key", other.with_article()), |typed| typed)
            }),
        };
        match key.map(|typed| (declared.key_of(&typed), typed)) {
            Some((Some(key), _)) => {
                self.mock.set_entry(control, self.name, table, &key.to_string(), true);
                follow_up(&button.ctx, &format!("of {key}"));
            }
            Some((None, typed)) => control
                .doc
                .tell(Status::Error, format!("\"{typed}\" is not {}", declared.key.with_article())),
            None => {}
        }
    }

    /// Offers to drop the values for which the component has no field, which nothing else can reach.
    fn stray_values(self, ui: &mut Ui, control: &mut RunControl) {
        let Some(stored) = self.mock.object.components.get(self.name) else { return };
        let mut tidy = stored.clone();
        tidy.values.retain(|name, _| self.declared.properties.contains_key(name));
        tidy.tables.retain(|table, entries| {
            let Some(declared) = self.declared.tables.get(table) else { return false };
            entries
                .values_mut()
                .for_each(|values| values.retain(|name, _| declared.columns.contains_key(name)));
            true
        });
        if tidy != *stored
            && ui.add(Button::filled("Remove unknown values").icon(icons::DELETE)).clicked()
        {
            self.mock.set_component(control, "Remove unknown values", self.name, |component| {
                *component = tidy
            });
        }
    }
}
