use std::borrow::Cow;

use gatewright_catalog::{CHECK_FIELD, Catalog, Check, Field, LIST_FIELD, RowKind, RowSort, Type};
use serde::{Deserialize, Deserializer};

use crate::{Identity, Join, Named, Operand, RowId, Target, Variable};

/// The kind of a row that holds rows.
pub const GROUP_KIND: &str = "group";

/// The kind of a row that uses a named list.
pub const LIST_KIND: &str = "list";

/// The kind of a row that passes once the events of its trigger have ended.
pub const EVENTS_ENDED_KIND: &str = "events_ended";

/// The kind of an action that runs for only as long as its gate passes.
pub const WHILE_KIND: &str = "while";

pub const REPEAT_KIND: &str = "repeat";

/// The switch of a Repeat that takes the place of its count.
pub const FOR_EVER_FIELD: &str = "forever";

/// The kind of an option of a Best Choice.
pub const SCORED_OPTION_KIND: &str = "scored_option";

/// The kinds of action that hold actions.
#[rustfmt::skip]
const HOLDING_ACTIONS: [&str; 12] = [
    GROUP_KIND, "together", "choice", "option", "cooldown", "best_choice", SCORED_OPTION_KIND,
    "first_that_works", "all_must_work", WHILE_KIND, REPEAT_KIND, "time_limit",
];

/// A list of conditions, or of actions.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct List {
    #[serde(skip)]
    pub identity: Identity,
    #[serde(skip)]
    pub sort: RowSort,
    pub active: bool,
    /// The id of what evaluates it in the game, which decides its Dynamic Target.
    pub owner: String,
    pub parameters: Named<Variable>,
    /// The codes of the warnings that are meant.
    pub allow: Vec<String>,
    pub rows: Vec<Row>,
}

// Numbers are finite, so equality is total. Saying so lets an `Arc` compare by address first.
impl Eq for List {}

impl Default for List {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl List {
    pub fn of(rows: Vec<Row>) -> Self {
        Self {
            identity: Identity::default(),
            sort: RowSort::Condition,
            active: true,
            owner: String::new(),
            parameters: Named::default(),
            allow: Vec::new(),
            rows,
        }
    }

    pub fn of_actions(rows: Vec<Row>) -> Self {
        Self { sort: RowSort::Action, ..Self::of(rows) }
    }

    /// Shows `visit` the list, and then the gate of each of its actions.
    pub(crate) fn visit_with_gates(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        fn visit_gates(rows: &mut [Row], visit: &mut dyn FnMut(&mut List)) {
            for row in rows {
                if let Some(gate) = &mut row.when {
                    visit(gate);
                }
                visit_gates(&mut row.rows, visit);
            }
        }
        visit(self);
        visit_gates(&mut self.rows, visit);
    }

    /// Every row, each group before its own rows.
    pub fn all_rows(&self) -> impl Iterator<Item = &Row> {
        all_rows(&self.rows)
    }

    /// How the list reads, with rows by their numbers: `((1 OR 2) AND NOT 3)`.
    /// Skipped rows are left out, among them those for which `is_broken` holds.
    pub fn formula(&self, is_broken: &dyn Fn(&Row) -> bool) -> Option<String> {
        formula(&self.rows, "", is_broken).filter(|_| self.active)
    }
}

pub(crate) fn all_rows(rows: &[Row]) -> impl Iterator<Item = &Row> {
    let mut levels = vec![rows.iter()];
    std::iter::from_fn(move || {
        loop {
            if let Some(row) = levels.last_mut()?.next() {
                levels.push(row.rows.iter());
                return Some(row);
            }
            levels.pop();
        }
    })
}

fn formula(rows: &[Row], prefix: &str, is_broken: &dyn Fn(&Row) -> bool) -> Option<String> {
    let counting =
        rows.iter().zip(1..).filter(|(row, _)| row.active && !row.is_empty() && !is_broken(row));
    let mut terms = counting.filter_map(|(row, number)| {
        let number = format!("{prefix}{number}");
        let term = if row.is_group() {
            formula(&row.rows, &format!("{number}."), is_broken)?
        } else {
            number
        };
        Some((row.join, if row.invert { format!("NOT {term}") } else { term }))
    });
    let (_, mut text) = terms.next()?;
    // A run of one connector needs no brackets of its own.
    let (mut brackets, mut last) = (0, None);
    for (join, term) in terms {
        if last.replace(join) != Some(join) {
            text.push_str(if brackets > 0 { ")" } else { "" });
            brackets += 1;
        }
        text = text + if join == Join::And { " AND " } else { " OR " } + &term;
    }
    Some("(".repeat(brackets) + &text + if brackets > 0 { ")" } else { "" })
}

/// One row of a list or group: a condition, or an action.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Row {
    #[serde(skip, default = "RowId::fresh")]
    pub id: RowId,
    #[serde(skip)]
    pub sort: RowSort,
    /// The id of its kind. An empty row has none.
    pub kind: String,
    pub with: Named<Operand>,
    pub join: Join,
    pub invert: bool,
    pub active: bool,
    pub target: Target,
    pub debug: bool,
    pub description: String,
    /// The codes of the warnings that are meant.
    pub allow: Vec<String>,
    /// Identifies its random draws and its timers. With 0 they go by its position.
    pub key: u32,
    /// The seconds for which a condition has to have been true.
    pub held_for: Option<Operand>,
    /// An action's gate. See [`Self::gate`].
    #[serde(skip)]
    pub when: Option<Box<List>>,
    /// The rows of a group.
    pub rows: Vec<Row>,
}

impl Default for Row {
    fn default() -> Self {
        Self {
            id: RowId::fresh(),
            sort: RowSort::Condition,
            held_for: None,
            when: None,
            kind: String::new(),
            with: Named::default(),
            join: Join::And,
            invert: false,
            active: true,
            target: Target::Dynamic,
            debug: false,
            description: String::new(),
            allow: Vec::new(),
            key: 0,
            rows: Vec::new(),
        }
    }
}

/// Rows are equal when they save alike, whatever their ids.
impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            id: _,
            sort,
            kind,
            with,
            join,
            invert,
            active,
            target,
            debug,
            description,
            allow,
            key,
            held_for,
            when: _,
            rows,
        } = self;
        (kind, with, join, invert, active)
            == (&other.kind, &other.with, &other.join, &other.invert, &other.active)
            && (target, debug, description) == (&other.target, &other.debug, &other.description)
            && (sort, key, held_for, rows)
                == (&other.sort, &other.key, &other.held_for, &other.rows)
            && *allow == other.allow
            && self.gate() == other.gate()
    }
}

impl Row {
    pub fn new<'a>(kind: &str, with: impl IntoIterator<Item = (&'a str, Operand)>) -> Self {
        Self { kind: kind.to_owned(), with: with.into_iter().collect(), ..Self::default() }
    }

    /// A row that has no kind yet.
    pub fn empty(sort: RowSort) -> Self {
        Self { sort, ..Self::default() }
    }

    pub fn action<'a>(kind: &str, with: impl IntoIterator<Item = (&'a str, Operand)>) -> Self {
        Self { sort: RowSort::Action, ..Self::new(kind, with) }
    }

    /// An action's gate, unless that is on and has no rows, which is the same as having none.
    pub fn gate(&self) -> Option<&List> {
        self.when.as_deref().filter(|gate| **gate != List::default())
    }

    pub fn group(rows: Vec<Self>) -> Self {
        Self { rows, ..Self::new(GROUP_KIND, []) }
    }

    pub fn is_empty(&self) -> bool {
        self.kind.is_empty()
    }

    /// Whether it is of a kind that holds rows.
    pub fn is_group(&self) -> bool {
        match self.sort {
            RowSort::Condition => self.kind == GROUP_KIND,
            RowSort::Action => HOLDING_ACTIONS.contains(&self.kind.as_str()),
        }
    }

    pub fn repeats_for_ever(&self) -> bool {
        self.kind == REPEAT_KIND && self.with.get(FOR_EVER_FIELD) == Some(&true.into())
    }

    /// The name of the list that it uses.
    pub fn used_list(&self) -> Option<&str> {
        self.with.get(LIST_FIELD)?.text().filter(|name| !name.is_empty())
    }

    /// Its kind and its variant of it, if the catalog has both.
    pub fn check<'a>(&self, catalog: &'a Catalog) -> Option<(&'a RowKind, &'a Check)> {
        let condition = catalog.kind(self.sort, &self.kind)?;
        let variant = match self.with.get(CHECK_FIELD) {
            Some(variant) if condition.variant_names().next().is_some() => Some(variant.text()?),
            _ => None,
        };
        Some((condition, condition.check(variant)?))
    }

    /// The check with the type of the variable or property that the row has picked, if the type of
    /// its other fields follows that.
    pub fn typed<'a>(
        &self,
        check: &'a Check,
        catalog: &Catalog,
        variable_type: impl Fn(&str) -> Option<Type>,
    ) -> Cow<'a, Check> {
        let found = check.deciding_field().and_then(|field| match self.with.get(field)? {
            Operand::Property(read) => {
                Some(catalog.member(&read.property)?.field.value_type.clone())
            }
            other => variable_type(other.variable_name()?),
        });
        found.map_or(Cow::Borrowed(check), |found| Cow::Owned(check.with_any_as(&found)))
    }

    /// What it has in a field, or else that field's default.
    pub fn operand(&self, name: &str, field: &Field) -> Operand {
        self.with.get(name).cloned().unwrap_or_else(|| Operand::default_for(field))
    }

    /// Whether a field that depends on another applies to this row.
    pub fn applies(&self, field: &Field, check: &Check) -> bool {
        let Some((other, value)) = &field.when else { return true };
        let held = check.fields.get(other).map(|field| self.operand(other, field));
        // A variable may take the value at any time.
        held.as_ref().and_then(Operand::constant).is_none_or(|constant| constant == value)
    }

    /// The fields of the check that apply to this row.
    pub fn fields<'a>(&self, check: &'a Check) -> Vec<(&'a str, &'a Field)> {
        let applying = check.fields.iter().filter(|(_, field)| self.applies(field, check));
        applying.map(|(name, field)| (name.as_str(), field)).collect()
    }

    /// Gives a copied row, and those in it, ids and random draws of their own.
    pub(crate) fn make_distinct(&mut self) {
        #[rustfmt::skip]
        let Self {
            id, key, when: _, rows: _, sort: _, kind: _, with: _, join: _, invert: _, active: _,
            target: _, debug: _, description: _, allow: _, held_for: _,
        } = self;
        *id = RowId::fresh();
        if *key != 0 {
            *key = random_key();
        }
        self.inner_rows().for_each(Self::make_distinct);
    }

    /// The rows that it holds, and those of its gate.
    pub(crate) fn inner_rows(&mut self) -> impl Iterator<Item = &mut Self> {
        self.rows.iter_mut().chain(self.when.iter_mut().flat_map(|gate| &mut gate.rows))
    }

    /// Its levels of groups, itself included.
    pub fn group_depth(&self) -> usize {
        let below = self.rows.iter().map(Self::group_depth).max();
        below.map_or(usize::from(self.is_group()), |depth| depth + 1)
    }
}

pub(crate) fn random_key() -> u32 {
    fastrand::u32(1..)
}

/// An action as files write it, which has no connector, Invert or Debug.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Action {
    #[serde(default)]
    kind: String,
    #[serde(default)]
    with: Named<Operand>,
    active: Option<bool>,
    #[serde(default)]
    target: Target,
    #[serde(default)]
    description: String,
    #[serde(default)]
    allow: Vec<String>,
    #[serde(default)]
    key: u32,
    when: Option<Box<List>>,
    #[serde(default)]
    actions: Vec<Action>,
}

impl From<Action> for Row {
    fn from(
        Action { kind, with, active, target, description, allow, key, when, actions }: Action,
    ) -> Self {
        let (active, rows) =
            (active.unwrap_or(true), actions.into_iter().map(Self::from).collect());
        Self {
            kind,
            with,
            active,
            target,
            description,
            allow,
            key,
            when,
            rows,
            ..Self::empty(RowSort::Action)
        }
    }
}

pub(crate) fn no_actions() -> List {
    List::of_actions(Vec::new())
}

/// For serde's `deserialize_with`.
pub(crate) fn action_list<'de, D: Deserializer<'de>>(from: D) -> Result<List, D::Error> {
    let actions = Vec::<Action>::deserialize(from)?;
    Ok(List::of_actions(actions.into_iter().map(Row::from).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(join: Join, invert: bool) -> Row {
        Row { join, invert, ..Row::new("bool", []) }
    }

    #[test]
    fn the_formula_brackets_the_fold_from_the_left() {
        let list =
            List::of(vec![row(Join::And, false), row(Join::Or, false), row(Join::And, true)]);
        assert_eq!(list.formula(&|_| false).unwrap(), "((1 OR 2) AND NOT 3)");
    }

    #[test]
    fn the_formula_leaves_out_skipped_rows_and_numbers_those_in_groups() {
        let off = Row { active: false, ..row(Join::And, false) };
        let group =
            Row { invert: true, ..Row::group(vec![row(Join::And, false), row(Join::Or, false)]) };
        let rows =
            vec![off, row(Join::Or, false), group, Row::group(vec![]), row(Join::And, false)];
        assert_eq!(List::of(rows).formula(&|_| false).unwrap(), "(2 AND NOT (3.1 OR 3.2) AND 5)");
        assert_eq!(List::of(vec![Row::default()]).formula(&|_| false), None);
    }
}
