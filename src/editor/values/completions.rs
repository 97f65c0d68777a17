//! The names that complete what is being typed in a formula.

use gatewright_catalog::{Catalog, Formula, Member, Vocabulary, Word, function_usages};
use gatewright_model::{Asset, Project};

use crate::editor::icons;
use crate::editor::widgets::Completion;

/// A name as it is typed, with its icon and a word about it.
type Suggestion = (String, &'static str, String);

pub(super) struct Completer<'a> {
    pub project: &'a Project,
    pub catalog: &'a Catalog,
    pub asset: &'a Asset,
}

/// Where the quote or backtick is that `typed` has left open.
fn open_quote(typed: &str) -> Option<(usize, char)> {
    typed.char_indices().fold(None, |open, (at, letter)| match open {
        None => matches!(letter, '\'' | '"' | '`').then_some((at, letter)),
        Some((_, quote)) => open.filter(|_| letter != quote),
    })
}

fn start_of_word(typed: &str) -> usize {
    typed.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_').len()
}

impl Completer<'_> {
    /// For the text before the cursor, the best first. A name that is complete gets none.
    pub fn complete(&self, typed: &str) -> Vec<Completion> {
        let (start, suggestions) = self.suggestions(typed);
        let part = typed[start..].trim_start_matches(['\'', '"', '`']).to_lowercase();
        let is_whole = suggestions.iter().any(|it| it.0 == typed[start..]);
        let is_number = typed[start..].starts_with(|it: char| it.is_ascii_digit());
        if is_whole || is_number || (start == typed.len() && !typed.ends_with('.')) {
            return Vec::new();
        }
        let ranked = suggestions.into_iter().filter_map(|(text, icon, detail)| {
            let name = text.split('(').next()?.trim_start_matches(['\'', '`']).to_lowercase();
            let is_later = name.find(&part).filter(|at| *at == 0 || part.len() > 2)? > 0;
            Some((is_later, Completion { icon, text, detail, replaces: start..typed.len() }))
        });
        let mut ranked = Vec::from_iter(ranked);
        ranked.sort_by_key(|it| it.0);
        ranked.into_iter().map(|it| it.1).collect()
    }

    /// Where the name that is being typed starts, and all that could stand there.
    fn suggestions(&self, typed: &str) -> (usize, Vec<Suggestion>) {
        let (quote, word) = (open_quote(typed), start_of_word(typed));
        let start = quote.map_or(word, |it| it.0);
        let owner = typed[..start]
            .strip_suffix('.')
            .map(|it| (start_of_word(it), &it[start_of_word(it)..]));
        match (quote, owner) {
            (Some((_, '\'' | '"')), _) => (start, self.names_of_sets()),
            (None, Some((at, owner))) if self.catalog.components().contains_key(owner) => {
                (at, self.properties().collect())
            }
            (_, Some((_, owner))) if owner.starts_with(|it: char| it.is_ascii_digit()) => {
                (start, Vec::new())
            }
            (_, Some(_)) => (start, self.own_names(|it| matches!(it, Word::ObjectVariable(_)))),
            (Some(_), None) => (start, self.own_names(|_| true)),
            (None, None) => {
                // Enter must not turn a new name, such as `Count`, into `count(…)`.
                let part = &typed[start..];
                let fits =
                    |it: &Suggestion| !part.starts_with(char::is_uppercase) || it.0.contains(part);
                let others = self.language().chain(self.properties()).filter(fits);
                (start, self.own_names(|_| true).into_iter().chain(others).collect())
            }
        }
    }

    fn own_names(&self, is_wanted: fn(&Word) -> bool) -> Vec<Suggestion> {
        let vocabulary = &self.project.formula_names(self.asset);
        let formula = Formula { text: "", catalog: self.catalog, vocabulary };
        let suggestion = |name: &str| {
            let (icon, detail) = match vocabulary.word(name).filter(is_wanted)? {
                Word::Parameter(it) => (icons::PARAMETER, it.to_string()),
                Word::Variable(it) => (icons::VARIABLE, it.to_string()),
                Word::ObjectVariable(it) => (icons::VARIABLE, format!("{it}, each object's")),
                Word::Object => (icons::OBJECT, "object".to_owned()),
            };
            Some((formula.spelled(name), icon, detail))
        };
        vocabulary.all().filter_map(suggestion).collect()
    }

    fn language(&self) -> impl Iterator<Item = Suggestion> {
        let words = Formula::own_words()
            .chain(["and", "or", "not", "if", "then", "else", "in", "true", "false"]);
        let functions = function_usages().chain(self.catalog.function_usages());
        let words = words.map(|it| (it.to_owned(), icons::ROLE, String::new()));
        words.chain(functions.map(|it| (it, icons::KIND, String::new())))
    }

    /// Each property, once for each name that its only key may be.
    fn properties(&self) -> impl Iterator<Item = Suggestion> {
        // The answers of kinds have paths that cannot be typed.
        let members = self.catalog.members().values().filter(|it| !it.component.contains('/'));
        members.flat_map(|member| {
            let detail = member.field.value_type.to_string();
            self.spellings(member)
                .into_iter()
                .map(move |text| (text, icons::PROPERTY, detail.clone()))
        })
    }

    fn spellings(&self, member: &Member) -> Vec<String> {
        let set = if let [only] = &member.keys[..] { only.name_set() } else { None };
        let names = set.map(|set| self.project.names_in(set, self.catalog)).unwrap_or_default();
        let mut texts: Vec<_> =
            names.iter().map(|name| format!("{}['{name}']", member.path())).collect();
        texts.extend(texts.is_empty().then(|| usage_of(member)));
        texts
    }

    fn names_of_sets(&self) -> Vec<Suggestion> {
        let of_set = |set: &String| {
            let (names, set) = (self.project.names_in(set, self.catalog), set.clone());
            names.into_iter().map(move |name| (format!("'{name}'"), icons::NAMES, set.clone()))
        };
        self.catalog.name_sets().keys().flat_map(of_set).collect()
    }
}

/// How an expression reads a property, with a word in place of each key.
pub fn usage_of(member: &Member) -> String {
    let keys = member
        .keys
        .iter()
        .map(|key| key.name_set().map_or_else(|| key.to_string(), str::to_lowercase));
    let (path, keys) = (member.path(), keys.collect::<Vec<_>>().join(", "));
    if keys.is_empty() { path } else { format!("{path}[{keys}]") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn completed(typed: &str) -> Vec<String> {
        let text = r#"Project(version: 1, variables: {"Gold": 0, "Attack speed": 1.0},
            object_variables: {"Ammo": 6, "Foe": (type: Object, value: "")})"#;
        let project = &Project::from_ron(text).unwrap();
        let completer = Completer { project, catalog: &project.catalog(), asset: &Asset::Packs };
        let whole = |it: Completion| format!("{}{}", &typed[..it.replaces.start], it.text);
        completer.complete(typed).into_iter().map(whole).collect()
    }

    #[test]
    fn the_name_before_the_cursor_is_completed() {
        for (typed, first) in [
            ("1 + go", "1 + Gold"),
            ("1 / att", "1 / `Attack speed`"),
            ("1 / `Attack s", "1 / `Attack speed`"),
            ("Foe.", "Foe.Ammo"),
            ("Stats.val", "Stats.value['Health']"),
            ("Stats.max['Hea", "Stats.max['Health'"),
            ("é + amm", "é + Ammo"),
        ] {
            assert_eq!(completed(typed).first().map(String::as_str), Some(first), "{typed}");
        }
        assert_eq!(completed("Foe."), ["Foe.Ammo", "Foe.Foe"]);
    }

    #[test]
    fn what_is_complete_is_left_alone() {
        for typed in [
            "",
            "Gold",
            "Gold >= ",
            "1.",
            "1.5",
            "20",
            "`Attack speed`",
            "'Health'",
            "Ammo > 0 and",
        ] {
            assert_eq!(completed(typed), [""; 0], "{typed}");
        }
    }
}
