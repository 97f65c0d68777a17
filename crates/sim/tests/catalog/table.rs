//! Reads the tables of cases in `cases/`. Each line starts with a word:
//!
//! | Line | Means |
//! |---|---|
//! | `check KIND / VARIANT` | Starts the cases of a check |
//! | `with ENTRIES` | The row's fields, from here on |
//! | `row FIELDS` | The row's other parts, from here on |
//! | `given FACTS` | What the cases share, from here on |
//! | `true FACTS`, `false FACTS` | A case with its result |
//!
//! [`Setting`] describes facts.

use crate::setting::Setting;
use crate::trial::Trial;

const TABLES: [(&str, &str); 6] = [
    ("core", include_str!("cases/core.txt")),
    ("creatures", include_str!("cases/creatures.txt")),
    ("interaction", include_str!("cases/interaction.txt")),
    ("engine", include_str!("cases/engine.txt")),
    ("items", include_str!("cases/items.txt")),
    ("weapons", include_str!("cases/weapons.txt")),
];

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub pack: &'static str,
    pub line: usize,
    pub kind: &'static str,
    pub variant: Option<&'static str>,
    pub expected: bool,
    with: &'static str,
    row: &'static str,
    given: &'static str,
    facts: &'static str,
}

impl Case {
    pub fn setting(&self) -> Setting {
        Setting::of(self.given).and(self.facts)
    }

    /// The row as a project file has it, with `extra` among its parts.
    pub fn row(&self, extra: &str) -> String {
        let variant = self.variant.map(|name| format!("\"check\": {name:?}, ")).unwrap_or_default();
        format!("(kind: {:?}, with: {{{variant}{}}}, {extra} {})", self.kind, self.with, self.row)
    }

    pub fn result_in(&self, setting: &Setting) -> bool {
        Trial::new(&self.row(""), setting).result()
    }
}

pub fn cases() -> impl Iterator<Item = Case> {
    TABLES.into_iter().flat_map(|(pack, text)| read(pack, text))
}

/// Fails with the place of every case for which `is_right` does not hold.
pub fn assert_all(cases: impl Iterator<Item = Case>, is_right: impl Fn(&Case) -> bool) {
    let cases: Vec<_> = cases.collect();
    assert!(!cases.is_empty(), "no case was tried");
    let wrong = cases.iter().filter(|case| !is_right(case));
    let places: Vec<_> = wrong.map(|it| format!("cases/{}.txt:{}", it.pack, it.line)).collect();
    assert!(places.is_empty(), "wrong results at {places:#?}");
}

fn read(pack: &'static str, text: &'static str) -> Vec<Case> {
    let mut cases = Vec::new();
    let mut next = Case::default();
    for (content, line) in text.lines().map(str::trim).zip(1..) {
        let (word, rest) = content.split_once(' ').unwrap_or((content, ""));
        match word {
            "" | "#" => {}
            "check" => {
                let parts = rest.split_once(" / ");
                let (kind, variant) = parts.map_or((rest, None), |it| (it.0, Some(it.1)));
                next = Case { pack, kind, variant, ..Case::default() };
            }
            "with" => next.with = rest,
            "row" => next.row = rest,
            "given" => next.given = rest,
            "true" | "false" => {
                cases.push(Case { line, expected: word == "true", facts: rest, ..next.clone() });
            }
            _ => panic!("cases/{pack}.txt:{line}: no line starts with {word}"),
        }
    }
    cases
}
