//! Lays the parts of a sentence out in one line, and works their controls.

use egui::Ui;
use gatewright_catalog::{Field, Literal, Type};
use gatewright_model::scenario::{
    EventKind, EventPattern, MAX_TICKS, damage_method_label, method_label, stage_label,
    zone_method_label,
};

use super::arena::{BLOWS, damage_methods, zone_methods};
use super::chip::{ARROW_WIDTH, Alternative, chip, chip_width, label_of, one_of};
use super::layout::{cell, squeezed};
use super::names::{Names, event_help};
use super::order;
use super::runnables::{ENDINGS, methods, stages};
use super::sentence::Part;
use super::sorts::StepSort;
use super::stage::Stage;
use crate::editor::icons;
use crate::editor::session::Doc;
use crate::editor::theme::{self, GAP, SMALL_GAP, colors};
use crate::editor::values::constant_editor;
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{
    Button, Strip, assign, blank_menu, draft_field, number_field, paint_text, text_width,
};

const NUMBER_WIDTH: f32 = 52.0;
const COUNT_WIDTH: f32 = 36.0;
const TICK_WIDTH: f32 = 48.0;
const ADD_WIDTH: f32 = 96.0;
const VECTOR_WIDTH: f32 = 128.0;
/// The least room for typing text.
const TEXT_WIDTH: f32 = 72.0;

const NO_OBJECT: &str = "none";
const TRUTHS: [Alternative<bool>; 2] = [(true, "true", ""), (false, "false", "")];
const PAYLOAD_TYPES: [Alternative<Option<&Type>>; 5] = [
    (None, "nothing", ""),
    (Some(&Type::Bool), "bool", ""),
    (Some(&Type::Int), "int", ""),
    (Some(&Type::Float), "float", ""),
    (Some(&Type::Text), "text", ""),
];

pub struct Controls<'a> {
    pub doc: &'a mut Doc,
    pub stage: &'a Stage<'a>,
    /// The tick of the step.
    pub tick: u32,
    /// Ends the accessible name of each control: `step 3`.
    pub subject: &'a str,
}

impl Controls<'_> {
    /// Returns the sort that the step is to become, if another was picked.
    pub fn show(&mut self, ui: &mut Ui, mut strip: Strip, parts: Vec<Part>) -> Option<StepSort> {
        let widths = widths(ui, &parts, strip.0.width() - SMALL_GAP * parts.len() as f32);
        let mut sort = None;
        for (index, (part, width)) in parts.into_iter().zip(widths).enumerate() {
            sort = self.part(&mut cell(ui, index, strip.left(width)), part).or(sort);
            strip.left(SMALL_GAP);
        }
        sort
    }

    fn part(&mut self, ui: &mut Ui, part: Part) -> Option<StepSort> {
        let subject = self.subject;
        let named = |label: &str| format!("{label} of {subject}");
        match part {
            Part::Word(word) => {
                let rect = ui.max_rect().with_min_x(ui.max_rect().left() + SMALL_GAP / 2.0);
                paint_text(ui, rect, word, theme::body(), colors(ui).weak);
            }
            Part::Name { label, name, among, while_empty } => {
                let picked = self.name(ui, &named(label), name, among, while_empty);
                assign(name, picked);
            }
            Part::Value(label, value, field) => {
                let edited = self.value(ui, &named(&label), value, &field);
                assign(value, edited);
            }
            Part::Position(position) => {
                let (value, field) = (Literal::Vector(*position), Field::of_type(Type::Vector));
                if let Some(Literal::Vector(to)) =
                    self.value(ui, &named("Position"), &value, &field)
                {
                    *position = to;
                }
            }
            Part::Yaw(yaw) => {
                assign(yaw, number_field(ui, &named("Yaw"), *yaw, f32::MIN..=f32::MAX, 1.0, "°"));
            }
            Part::Count(count) => {
                assign(count, number_field(ui, &named("Count"), *count, 0..=u32::MAX, 0.1, ""));
            }
            Part::Deadline(last) => {
                let range = self.tick.min(MAX_TICKS)..=MAX_TICKS;
                assign(last, number_field(ui, &named("Deadline"), *last, range, 0.2, ""));
            }
            Part::Tolerance(most) => {
                assign(
                    most,
                    number_field(ui, &named("Tolerance"), *most, 0.0..=f32::MAX, 0.01, ""),
                );
            }
            Part::AddEvent(events) => {
                let button = ui.add(Button::flat(icons::ADD, "Add event"));
                if button.accessible_name(format!("Add an event to {subject}")).clicked() {
                    order::add_event(
                        events,
                        EventPattern::new("", EventKind::Enter, ""),
                        self.stage,
                    );
                }
            }
            Part::Result(result) => assign(result, one_of(ui, &named("Result"), *result, &TRUTHS)),
            Part::Stage(stage) => assign(stage, one_of(ui, &named("Stage"), *stage, &stages())),
            Part::Ending(ending) => {
                assign(ending, one_of(ui, &named("Outcome"), *ending, &ENDINGS))
            }
            Part::Whether(is, claims) => assign(is, one_of(ui, &named("Claim"), *is, claims)),
            Part::Number { label, number, max, step } => {
                assign(number, number_field(ui, &named(label), *number, 0.0..=max, step, ""));
            }
            Part::Blow(critical, pure) => {
                let blow = [*critical, *pure];
                [*critical, *pure] = one_of(ui, &named("Blow"), blow, &BLOWS).unwrap_or(blow);
            }
            Part::ZoneMethod(it) => assign(it, one_of(ui, &named("Method"), *it, &zone_methods())),
            Part::DamageMethod(it) => {
                assign(it, one_of(ui, &named("Method"), *it, &damage_methods()))
            }
            Part::Method(method, sort) => {
                assign(method, one_of(ui, &named("Method"), *method, &methods(sort)));
            }
            Part::Kind(kind) => {
                let kinds = EventKind::ALL.map(|it| (it, it.name(), event_help(it)));
                assign(kind, one_of(ui, &named("Event"), *kind, &kinds));
            }
            Part::PayloadType(payload) => {
                let held = payload.as_ref().and_then(Literal::plain_type);
                let picked = one_of(ui, &named("Payload type"), held.as_ref(), &PAYLOAD_TYPES);
                assign(payload, picked.map(|it| it.map(Literal::blank)));
            }
            Part::Claim(sort, claims) => return one_of(ui, &named("Claim"), sort, claims),
        }
        None
    }

    fn name(
        &self,
        ui: &mut Ui,
        label: &str,
        current: &str,
        among: Names,
        while_empty: Option<&str>,
    ) -> Option<String> {
        let color = if while_empty.is_some() { colors(ui).weak } else { colors(ui).error };
        let color = current.is_empty().then_some(color);
        let chip = |ui: &mut Ui| chip(ui, label, name_text(current, while_empty), color);
        let is_blank = current.is_empty() && while_empty.is_none();
        let button = if is_blank { blank_menu(ui, label, chip) } else { chip(ui) };
        picker::popup(&button, || among.menu(current, while_empty, self.stage))
    }

    fn value(
        &mut self,
        ui: &mut Ui,
        label: &str,
        value: &Literal,
        field: &Field,
    ) -> Option<Literal> {
        match (value, &field.value_type) {
            _ if !value.fits(&field.value_type) => {}
            (Literal::Bool(on), _) => return one_of(ui, label, *on, &TRUTHS).map(Literal::Bool),
            // Unlike in a row, naming a spawned copy must not make a mock of it.
            (Literal::Text(name), Type::Object) => {
                return self
                    .name(ui, label, name, Names::Objects, Some(NO_OBJECT))
                    .map(Literal::Text);
            }
            (Literal::List(_), list_type) => return self.list(ui, label, value, list_type),
            _ => {}
        }
        constant_editor(ui, self.doc, label, value, field)
    }

    /// A list in one line: names are ticked in a menu, and other values typed with commas between.
    fn list(&self, ui: &mut Ui, label: &str, list: &Literal, list_type: &Type) -> Option<Literal> {
        let among = match list_type.item() {
            Type::Object => Names::Objects,
            Type::Name(set) => Names::Set(set),
            _ => {
                let shown = list.to_string();
                let entered = draft_field(ui, label, &shown, "empty", false).entered;
                return Literal::from_typed(&entered.filter(|it| *it != shown)?, list_type);
            }
        };
        let mut items = list.items().to_vec();
        let menu = || {
            let mut names = among.offered(self.stage);
            names.extend(items.iter().map(Literal::to_string));
            let is_in = |name: &str| items.iter().any(|it| it.as_text() == Some(name));
            let choices = names.iter().map(|it| Choice::new(it.clone(), it).current(is_in(it)));
            choices.collect::<Menu<_>>().adding("it", |name| name)
        };
        let button = chip(ui, label, &value_text(list), None);
        let picked = Literal::Text(picker::popup(&button, menu)?);
        match items.iter().position(|it| *it == picked) {
            Some(index) => drop(items.remove(index)),
            None => items.push(picked),
        }
        Some(Literal::List(items))
    }
}

fn name_text<'a>(name: &'a str, while_empty: Option<&'a str>) -> &'a str {
    if name.is_empty() { while_empty.unwrap_or("Pick one") } else { name }
}

fn value_text(value: &Literal) -> String {
    if value.is_empty() { "empty".to_owned() } else { value.to_string() }
}

/// Chips have arrows if the whole sentence fits with them.
fn widths(ui: &Ui, parts: &[Part], room: f32) -> Vec<f32> {
    let with = |arrow| parts.iter().map(|part| width(ui, part, arrow)).collect::<Vec<_>>();
    let roomy = with(ARROW_WIDTH);
    if roomy.iter().sum::<f32>() <= room { roomy } else { squeezed(with(0.0), room) }
}

fn width(ui: &Ui, part: &Part, arrow: f32) -> f32 {
    let chip = |text: &str| chip_width(ui, text) + arrow;
    match part {
        Part::Word(word) => text_width(ui, word, theme::body()).ceil() + SMALL_GAP,
        Part::Name { name, while_empty, .. } => chip(name_text(name, *while_empty)),
        Part::Value(_, value, field) => match (&field.value_type, &**value) {
            (Type::Object, Literal::Text(name)) => chip(name_text(name, Some(NO_OBJECT))),
            (Type::Name(_), _) => {
                chip_width(ui, &value_text(value)).max(TEXT_WIDTH - ARROW_WIDTH) + ARROW_WIDTH
            }
            (_, Literal::Bool(_)) => chip(&value_text(value)),
            (_, Literal::Vector(_)) => VECTOR_WIDTH + 2.0 * arrow,
            (_, Literal::Int(_) | Literal::Float(_)) => {
                NUMBER_WIDTH + arrow + text_width(ui, &field.unit, theme::body()).ceil()
            }
            _ => (chip(&value.to_string()) + GAP).max(TEXT_WIDTH),
        },
        Part::Position(_) => VECTOR_WIDTH + 2.0 * arrow,
        Part::Yaw(_) => NUMBER_WIDTH + arrow,
        Part::Count(_) | Part::Number { .. } => COUNT_WIDTH + arrow,
        Part::Deadline(_) => TICK_WIDTH,
        Part::Tolerance(_) => NUMBER_WIDTH,
        Part::AddEvent(_) => ADD_WIDTH,
        Part::Result(result) => chip(label_of(**result, &TRUTHS)),
        Part::Stage(stage) => chip(stage_label(**stage)),
        Part::Ending(ending) => chip(label_of(**ending, &ENDINGS)),
        Part::Whether(is, claims) => chip(label_of(**is, claims)),
        Part::Blow(critical, pure) => chip(label_of([**critical, **pure], &BLOWS)),
        Part::ZoneMethod(method) => chip(zone_method_label(**method)),
        Part::DamageMethod(method) => chip(damage_method_label(**method)),
        Part::Method(method, _) => chip(method_label(**method)),
        Part::Kind(kind) => chip(kind.name()),
        Part::PayloadType(payload) => {
            chip(label_of(payload.as_ref().and_then(Literal::plain_type).as_ref(), &PAYLOAD_TYPES))
        }
        Part::Claim(sort, claims) => chip(label_of(*sort, claims)),
    }
}
