//! YAML as Unity means it: scalars stay text, and a map may repeat a key.

use gatewright_catalog::file::{FileError, Position};
use saphyr_parser::{Event, Marker, Parser};

const DEEPEST: usize = 32;

#[derive(Debug, Default)]
pub(crate) enum Yaml {
    /// What a key that is not there gives.
    #[default]
    Absent,
    Text(String),
    List(Vec<Yaml>),
    Map(Vec<(String, Yaml)>),
}

impl Yaml {
    /// Parses a piece of a file that starts at `first_line`.
    pub fn parse(text: &str, first_line: usize) -> Result<Self, FileError> {
        let fault = |at: &Marker, cause: &str| FileError {
            position: Some(Position {
                line: first_line + at.line().saturating_sub(1),
                column: at.col() + 1,
            }),
            cause: cause.to_owned(),
        };
        let text = join_surrogates(text);
        let mut open = vec![Vec::new()];
        for event in Parser::new_from_str(&text) {
            let (event, span) = event.map_err(|error| {
                fault(
                    error.marker(),
                    &format!("the file is cut short or damaged: {}", error.info()),
                )
            })?;
            let done = match event {
                Event::SequenceStart(..) | Event::MappingStart(..) if open.len() > DEEPEST => {
                    return Err(fault(&span.start, "this is nested over the limit of 32 levels"));
                }
                Event::SequenceStart(..) | Event::MappingStart(..) => {
                    open.push(Vec::new());
                    continue;
                }
                Event::Alias(_) => return Err(fault(&span.start, "Unity writes no YAML aliases")),
                Event::Scalar(text, ..) => Self::Text(text.into_owned()),
                Event::SequenceEnd => Self::List(open.pop().unwrap_or_default()),
                Event::MappingEnd => Self::map(open.pop().unwrap_or_default()),
                _ => continue,
            };
            if let Some(siblings) = open.last_mut() {
                siblings.push(done);
            }
        }
        Ok(open.into_iter().flatten().next().unwrap_or_default())
    }

    fn map(keys_and_values: Vec<Self>) -> Self {
        let mut items = keys_and_values.into_iter();
        let pair = || Some((items.next()?.text().to_owned(), items.next()?));
        Self::Map(std::iter::from_fn(pair).collect())
    }

    pub fn entries(&self) -> &[(String, Self)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    /// The value of a map's first entry.
    pub fn into_first(self) -> Self {
        match self {
            Self::Map(entries) => entries.into_iter().next().unwrap_or_default().1,
            _ => Self::Absent,
        }
    }

    pub fn get(&self, key: &str) -> &Self {
        self.entries().iter().find(|(own, _)| own == key).map_or(&Self::Absent, |(_, value)| value)
    }

    /// The value of the first of the keys that is there.
    pub fn any_of(&self, keys: &[&str]) -> &Self {
        keys.iter().map(|key| self.get(key)).find(|it| it.is_there()).unwrap_or(&Self::Absent)
    }

    pub fn is_there(&self) -> bool {
        !matches!(self, Self::Absent)
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The pairs of a dictionary, which older files write under repeated `data` keys.
    pub fn pairs(&self) -> impl Iterator<Item = (&Self, &Self)> {
        let pairs = self.items().iter().chain(self.entries().iter().map(|(_, pair)| pair));
        pairs.map(|pair| (pair.get("first"), pair.get("second")))
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn int(&self) -> Option<i64> {
        self.text().parse().ok()
    }

    /// A finite number. An infinity gives the nearest one.
    pub fn float(&self) -> Option<f32> {
        let number = self.text().parse::<f32>().ok().filter(|it| !it.is_nan())?;
        Some(number.clamp(f32::MIN, f32::MAX))
    }

    pub fn flag(&self) -> Option<bool> {
        self.int().map(|number| number != 0)
    }

    pub fn is_set(&self) -> bool {
        self.flag() == Some(true)
    }
}

/// Unity can escape a letter as two UTF-16 units, which YAML does not allow.
fn join_surrogates(text: &str) -> String {
    let unit = |at: &str| u16::from_str_radix(at.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let pair = |at: &str| {
        let letter = char::decode_utf16([unit(at)?, unit(at.get(6..)?)?]).next()?.ok()?;
        (letter.len_utf16() == 2).then_some(letter)
    };
    let (mut joined, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.find('\\') {
        joined.push_str(&rest[..start]);
        rest = &rest[start..];
        let kept = if rest.starts_with("\\\\") { 2 } else { 1 };
        match pair(rest) {
            Some(letter) => {
                joined.push(letter);
                rest = &rest[12..];
            }
            None => {
                joined.push_str(&rest[..kept]);
                rest = &rest[kept..];
            }
        }
    }
    joined + rest
}
