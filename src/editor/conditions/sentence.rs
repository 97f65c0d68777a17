//! A row's title as a sentence: its words, and the values between them.

use gatewright_catalog::{
    CHECK_FIELD, Catalog, Check, Field, LIST_FIELD, Literal, RowKind, RowSort, TitlePart, Type,
};
use gatewright_compiler::{operand_text, row_name, target_name};
use gatewright_model::{FOR_EVER_FIELD, LIST_KIND, Operand, Project, Row, Target};

use super::extras::hold_field;
use crate::editor::values::argument_field;
use crate::editor::widgets::number_text;

/// A few words, or one value.
pub(super) struct Phrase {
    pub text: String,
    pub meaning: Meaning,
    /// No space comes before it, as in `Joins`.
    pub is_joined: bool,
}

pub(super) enum Meaning {
    Words,
    /// The `NOT` of an inverted row.
    Not,
    /// The variant of the kind.
    Check,
    Target,
    Value(Box<Value>),
}

pub(super) struct Value {
    pub home: Home,
    pub label: String,
    pub field: Field,
    pub operand: Operand,
}

/// Where a row keeps a value.
pub(super) enum Home {
    Field(String),
    Hold,
}

/// The row's title, and its Local Target if the title leaves that out.
pub(super) fn sentence(row: &Row, project: &Project, catalog: &Catalog) -> Vec<Phrase> {
    let mut writer = Writer { row, phrases: Vec::new(), has_space: true };
    if row.invert {
        writer.add("NOT", Meaning::Not);
    }
    match row.check(catalog) {
        _ if !row.description.trim().is_empty() => writer.add(&row.description, Meaning::Words),
        Some((kind, declared)) => {
            let typed = row.typed(declared, catalog, |name| project.variable_type(name));
            writer.title(kind, declared, &typed);
            writer.arguments(project);
        }
        None => writer.add(&row_name(row, catalog), Meaning::Words),
    }
    if row.target != Target::Dynamic && !writer.has(|it| matches!(it, Meaning::Target)) {
        writer.words(" on ");
        writer.add(&target_name(&row.target), Meaning::Target);
    }
    if let Some(seconds) = &row.held_for {
        writer.words(" held ");
        writer.value(Home::Hold, "Held for".to_owned(), hold_field(), seconds.clone());
        writer.words(" s");
    }
    if !row.active {
        writer.words(" (Disabled)");
    }
    writer.phrases
}

struct Writer<'a> {
    row: &'a Row,
    phrases: Vec<Phrase>,
    /// Whether a space comes before the next phrase.
    has_space: bool,
}

impl Writer<'_> {
    fn add(&mut self, text: &str, meaning: Meaning) {
        // Only words are joined to what is before them: two chips would run into one.
        let is_joined = !self.has_space && matches!(meaning, Meaning::Words);
        self.has_space = matches!(meaning, Meaning::Not);
        self.phrases.push(Phrase { text: text.to_owned(), meaning, is_joined });
    }

    fn has(&self, wanted: fn(&Meaning) -> bool) -> bool {
        self.phrases.iter().any(|it| wanted(&it.meaning))
    }

    /// Adds text of the title, without the brackets that chips stand for.
    fn words(&mut self, text: &str) {
        let text = text.replace(['[', ']'], "");
        let text = self.after_unit(&text);
        self.has_space |= text.starts_with(' ');
        if !text.trim().is_empty() {
            self.add(text.trim(), Meaning::Words);
        }
        self.has_space |= text.ends_with(' ');
    }

    /// The chip of a number shows its unit, so the words after it need not.
    fn after_unit<'t>(&self, text: &'t str) -> &'t str {
        let Some(Meaning::Value(value)) = self.phrases.last().map(|it| &it.meaning) else {
            return text;
        };
        let is_number = value.operand.constant().is_some_and(|it| it.as_number().is_some());
        let rest = text.trim_start().strip_prefix(&value.field.unit);
        let is_whole_word = |rest: &&str| rest.is_empty() || rest.starts_with(' ');
        rest.filter(|_| is_number).filter(is_whole_word).unwrap_or(text)
    }

    fn value(&mut self, home: Home, label: String, field: Field, operand: Operand) {
        // A number is written as its field will write it.
        let text = match (operand.constant(), &field.value_type) {
            (Some(Literal::Int(number)), Type::Int) => number_text(*number, &field.unit),
            (Some(constant), Type::Float) if let Some(number) = constant.as_number() => {
                number_text(number, &field.unit)
            }
            _ => operand_text(&operand, &field),
        };
        self.add(&text, Meaning::Value(Box::new(Value { home, label, field, operand })));
    }

    fn field(&mut self, name: &str, field: &Field) {
        let (home, operand) = (Home::Field(name.to_owned()), self.row.operand(name, field));
        self.value(home, field.label_for(name), field.clone(), operand);
    }

    fn title(&mut self, kind: &RowKind, declared: &Check, typed: &Check) {
        if let Some(field) =
            typed.fields.get(FOR_EVER_FIELD).filter(|_| self.row.repeats_for_ever())
        {
            return self.for_ever(kind, field);
        }
        let parts = declared.title.parts();
        let is_check = |it: &_| matches!(it, TitlePart::Placeholder(name) if name == CHECK_FIELD);
        let mut lacks_check = declared.name.is_some() && !parts.iter().any(is_check);
        for part in parts {
            match part {
                TitlePart::Text(text) if lacks_check && let Some(parts) = check_in(text) => {
                    self.words(parts.0);
                    self.add(parts.1, Meaning::Check);
                    self.words(parts.2);
                    lacks_check = false;
                }
                TitlePart::Text(text) => self.words(text),
                TitlePart::Placeholder(name) => self.placeholder(name, declared, typed),
            }
        }
    }

    fn for_ever(&mut self, kind: &RowKind, field: &Field) {
        self.add(kind.label(), Meaning::Words);
        self.field(FOR_EVER_FIELD, field);
        if let Some(switch) = self.phrases.last_mut() {
            switch.text = field.label.to_lowercase();
        }
    }

    fn placeholder(&mut self, name: &str, declared: &Check, typed: &Check) {
        // The field that decides the type goes on offering every type.
        let decides = declared.deciding_field() == Some(name);
        match if decides { declared } else { typed }.fields.get(name) {
            Some(field) if field.value_type == Type::Any && !decides => self.words("?"),
            Some(field) if self.row.applies(field, typed) => self.field(name, field),
            Some(_) => {}
            None if name != CHECK_FIELD => {
                self.add(&target_name(&self.row.target), Meaning::Target)
            }
            None => {
                if let Some(variant) = &declared.name {
                    self.add(variant, Meaning::Check);
                }
            }
        }
    }

    /// The parameters that the row sets, if it uses a named list.
    fn arguments(&mut self, project: &Project) {
        let row = self.row;
        if row.kind != LIST_KIND || row.sort != RowSort::Condition {
            return;
        }
        let used = row.used_list().and_then(|name| project.lists.get(name));
        for (name, operand) in row.with.iter().filter(|(name, _)| *name != LIST_FIELD) {
            self.has_space = true;
            self.add(&format!("{name} ="), Meaning::Words);
            self.has_space = true;
            match used.and_then(|list| list.parameters.get(name)).map(argument_field) {
                Some(field) => {
                    self.value(Home::Field(name.clone()), name.clone(), field, operand.clone());
                }
                None => self.add(&operand.to_string(), Meaning::Words),
            }
        }
    }
}

/// A title can name its variant in words of its own, as `Stats [{stat}] [Max {compare} {value}]`
/// does. Returns the first words that open a bracket, with the text before and after them.
fn check_in(text: &str) -> Option<(&str, &str, &str)> {
    let (before, inside) = text.split_once('[')?;
    let end = inside.find([']', '=']).unwrap_or(inside.len());
    let words = inside[..end].trim_end();
    (!words.is_empty()).then(|| (before, words, &inside[words.len()..]))
}
