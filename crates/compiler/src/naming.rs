//! What rows are called.

use gatewright_catalog::{CHECK_FIELD, Catalog, Check, Field, LIST_FIELD, Literal, Type};
use gatewright_model::{LIST_KIND, Operand, Row, Target};
use gatewright_runtime::Compare;

/// What a row is called everywhere: its description or else its name, after `[NOT]` if inverted.
pub fn row_title(row: &Row, catalog: &Catalog) -> String {
    let name = if row.description.trim().is_empty() {
        row_name(row, catalog)
    } else {
        row.description.clone()
    };
    if row.invert { format!("[NOT] {name}") } else { name }
}

/// The name that a row's values give it, such as `Stats [Health] [Value < 20]`.
pub fn row_name(row: &Row, catalog: &Catalog) -> String {
    let Some((_, check)) = row.check(catalog) else {
        return match catalog.condition(&row.kind) {
            Some(condition) => format!("{} [?]", condition.label()),
            None if row.is_empty() => "[Null]".to_owned(),
            None => format!("[Unknown: {}]", row.kind),
        };
    };
    let mut name = check.title.render(|placeholder| placeholder_text(row, check, placeholder));
    if row.kind == LIST_KIND {
        let arguments = row.with.iter().filter(|(parameter, _)| *parameter != LIST_FIELD);
        name.extend(arguments.map(|(parameter, value)| format!(" [{parameter} = {value}]")));
    }
    name
}

fn placeholder_text(row: &Row, check: &Check, placeholder: &str) -> String {
    match (check.fields.get(placeholder), &row.target) {
        (Some(field), _) if row.applies(field, check) => {
            operand_text(&row.operand(placeholder, field), field)
        }
        (Some(_), _) => String::new(),
        _ if placeholder == CHECK_FIELD => check.name.clone().unwrap_or_default(),
        (None, Target::Dynamic) => "Dynamic".to_owned(),
        (None, Target::Local(object)) => or_unset(object.clone()),
    }
}

fn operand_text(operand: &Operand, field: &Field) -> String {
    match (operand.constant(), &field.value_type) {
        (Some(Literal::Text(name)), Type::Compare) => {
            Compare::from_name(name).map_or("?", Compare::symbol).to_owned()
        }
        (Some(constant), _) if constant.is_empty() && !field.empty.is_empty() => {
            field.empty.clone()
        }
        (Some(Literal::Text(text)), Type::Text) => format!("\"{text}\""),
        (Some(Literal::Vector(vector)), _) if field.planar => {
            format!("({}, {})", vector.x, vector.y)
        }
        _ => or_unset(operand.to_string()),
    }
}

fn or_unset(text: String) -> String {
    if text.is_empty() { "?".to_owned() } else { text }
}
