//! What rows are called.

use gatewright_catalog::{CHECK_FIELD, Catalog, Check, Field, LIST_FIELD, Literal, RowSort, Type};
use gatewright_model::machine::{Timing, Transition};
use gatewright_model::{Join, LIST_KIND, Operand, Row, Target};
use gatewright_runtime::Compare;

/// What a row is called everywhere: its description or else its name, after `[NOT]` if inverted.
pub fn row_title(row: &Row, catalog: &Catalog) -> String {
    let name = if row.description.trim().is_empty() {
        row_name(row, catalog)
    } else {
        row.description.clone()
    };
    let held =
        row.held_for.as_ref().map(|seconds| format!(" [held {seconds} s]")).unwrap_or_default();
    if row.invert { format!("[NOT] {name}{held}") } else { name + &held }
}

/// The [title](row_title) of a held row, less the hold.
pub fn title_without_hold(title: &str) -> &str {
    title.rsplit_once(" [held ").map_or(title, |(name, _)| name)
}

/// What a row is called where room is short, as on an arrow: `NOT Health < 20 for 2 s`.
pub fn brief_title(row: &Row, catalog: &Catalog) -> String {
    let flag = flag_of(row);
    let name = match row.check(catalog) {
        _ if !row.description.trim().is_empty() => row.description.clone(),
        _ if let Some((variable, _)) = flag => variable.to_owned(),
        _ if row.is_group() && row.sort == RowSort::Condition => {
            format!("({})", brief_fold(&row.rows, None, catalog))
        }
        Some((_, check @ Check { brief: Some(brief), .. })) => brief.render(|placeholder| {
            rounded(row.with.get(placeholder))
                .unwrap_or_else(|| placeholder_text(row, check, placeholder))
        }),
        _ if row.kind == "formula" => row_name(row, catalog),
        _ => row_name(row, catalog).replace(['[', ']'], ""),
    };
    let held = row.held_for.as_ref().map(|seconds| format!(" for {seconds} s")).unwrap_or_default();
    let is_negated = row.invert != flag.is_some_and(|(_, wanted)| !wanted);
    format!("{}{name}{held}", if is_negated { "NOT " } else { "" })
}

/// A float with more digits than a label has room for, such as 0.87360394.
fn rounded(operand: Option<&Operand>) -> Option<String> {
    let Literal::Float(number) = operand?.constant()? else { return None };
    let is_long = number.abs() >= 0.1 && number.to_string().split_once('.')?.1.len() > 3;
    is_long.then(|| format!("{number:.2}"))
}

/// The variable that a row only tests for being true or false, and which of the two it wants.
fn flag_of(row: &Row) -> Option<(&str, bool)> {
    let is_plain = row.kind == "bool" && row.description.trim().is_empty();
    match (row.with.get("a")?, row.with.get("b")?.constant()?) {
        (Operand::Variable(name), Literal::Bool(wanted)) if is_plain => Some((name, *wanted)),
        _ => None,
    }
}

/// What a transition waits for, in a few words. It is empty if that is nothing.
pub fn transition_label(transition: &Transition, catalog: &Catalog) -> String {
    let timing = match transition.check {
        Timing::OnStateFinished => "Finished",
        Timing::OnStateFailed => "Failed",
        Timing::OnIterationComplete => "Iteration ends",
        _ => "",
    };
    let rows = if transition.when.active { &transition.when.rows[..] } else { &[] };
    match brief_fold(rows, transition.combine.join(), catalog) {
        rows if rows.is_empty() || timing.is_empty() => rows + timing,
        rows => format!("{timing}, {rows}"),
    }
}

/// Brackets show where the fold differs from how `a or b and c` would be read.
fn brief_fold(rows: &[Row], forced: Option<Join>, catalog: &Catalog) -> String {
    let (mut text, mut last) = (String::new(), None);
    for row in rows.iter().filter(|row| row.active) {
        let join = forced.unwrap_or(row.join);
        if !text.is_empty() {
            if last.replace(join).is_some_and(|last| last != join) {
                text = format!("({text})");
            }
            text += if join == Join::And { " and " } else { " or " };
        }
        text += &brief_title(row, catalog);
    }
    text
}

/// The name that a row's values give it, such as `Stats [Health] [Value < 20]`.
pub fn row_name(row: &Row, catalog: &Catalog) -> String {
    let Some((_, check)) = row.check(catalog) else {
        return match catalog.kind(row.sort, &row.kind) {
            Some(condition) => format!("{} [?]", condition.label()),
            None if row.is_empty() => "[Null]".to_owned(),
            None if catalog.is_faulty(&row.kind) => format!("[Faulty: {}]", row.kind),
            None => format!("[Unknown: {}]", row.kind),
        };
    };
    if row.repeats_for_ever() {
        return "Repeat for ever".to_owned();
    }
    let mut name = check.title.render(|placeholder| placeholder_text(row, check, placeholder));
    if row.kind == LIST_KIND && row.sort == RowSort::Condition {
        let arguments = row.with.iter().filter(|(parameter, _)| *parameter != LIST_FIELD);
        name.extend(arguments.map(|(parameter, value)| format!(" [{parameter} = {value}]")));
    }
    name
}

fn placeholder_text(row: &Row, check: &Check, placeholder: &str) -> String {
    match (check.fields.get(placeholder), &row.target) {
        (Some(field), _)
            if field.value_type == Type::Any && !row.with.contains_key(placeholder) =>
        {
            "?".to_owned()
        }
        (Some(field), _) if row.applies(field, check) => {
            operand_text(&row.operand(placeholder, field), field)
        }
        (Some(_), _) => String::new(),
        _ if placeholder == CHECK_FIELD => check.name.clone().unwrap_or_default(),
        (None, target) => target_name(target),
    }
}

/// What a row's target is called.
pub fn target_name(target: &Target) -> String {
    match target {
        Target::Local(name) | Target::Variable(name) => or_unset(name.clone()),
        Target::Owner => "Self".to_owned(),
        Target::Sender => "Sender".to_owned(),
        Target::Value(operand) => value_text(operand),
        Target::Dynamic => "Dynamic".to_owned(),
    }
}

/// What a row's name shows for the value of a field. It is `?` if that has yet to be picked.
pub fn operand_text(operand: &Operand, field: &Field) -> String {
    match (operand.constant(), &field.value_type) {
        _ if let Some(text) = operand.formula(field) => or_unset(text.trim().replace('`', "")),
        (Some(Literal::Text(name)), Type::Compare) => {
            Compare::from_name(name).map_or("?", Compare::symbol).to_owned()
        }
        (Some(constant), _) if constant.is_empty() && !field.empty.is_empty() => {
            field.empty.clone()
        }
        (Some(constant), Type::Any) if constant.is_empty() => "none".to_owned(),
        (Some(Literal::Text(text)), Type::Text) => format!("\"{text}\""),
        (Some(Literal::Vector(vector)), _) if field.planar => {
            format!("({}, {})", vector.x, vector.y)
        }
        _ => value_text(operand),
    }
}

fn value_text(operand: &Operand) -> String {
    local_variable_text(operand).unwrap_or_else(|| or_unset(operand.to_string()))
}

/// An object's own variable goes by its name alone, as a project's does.
fn local_variable_text(operand: &Operand) -> Option<String> {
    let Operand::Property(read) = operand else { return None };
    let column = read.property.strip_prefix("LocalVariables.")?;
    let name = read.keys.first()?.text().filter(|_| !column.starts_with("has_"))?;
    let whose = read.of.as_ref().map(|of| format!("{of}'s ")).unwrap_or_default();
    Some(whose + &or_unset(name.to_owned()))
}

fn or_unset(text: String) -> String {
    if text.is_empty() { "?".to_owned() } else { text }
}
