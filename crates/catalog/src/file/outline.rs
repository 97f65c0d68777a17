use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt;

use ron::value::RawValue;
use serde::Deserializer as _;
use serde::de::{MapAccess, SeqAccess, Visitor};

use super::{Position, options};

/// Finds where a part of a RON file stands. It parses only what is asked for, so that loading a
/// file without faults pays nothing for positions.
pub struct Outline<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    root: Part<'a>,
}

struct Part<'a> {
    text: &'a str,
    /// By field name, map key or list index.
    children: OnceCell<HashMap<String, Part<'a>>>,
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str) -> Self {
        let after_breaks = text.match_indices('\n').map(|(index, _)| index + 1);
        Self {
            text,
            line_starts: std::iter::once(0).chain(after_breaks).collect(),
            root: Part::new(text),
        }
    }

    /// The position of the value at `path`, or of as much of the path as the file has.
    pub fn position(&self, path: &[String]) -> Position {
        self.position_of(self.offset(self.find(path)))
    }

    /// The position of a byte of the string at `path`, or else that of [`Self::position`].
    pub fn position_in_string(&self, path: &[String], string: &str, byte: usize) -> Position {
        let part = self.find(path);
        // A string with escapes does not stand in the file as it reads.
        let inside = part.text.find(&format!("\"{string}\"")).map_or(0, |quote| quote + 1 + byte);
        self.position_of(self.offset(part) + inside)
    }

    fn find(&self, path: &[String]) -> &Part<'a> {
        let mut part = &self.root;
        for step in path {
            let Some(child) = part.children().get(step) else { break };
            part = child;
        }
        part
    }

    fn offset(&self, part: &Part) -> usize {
        part.text.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn position_of(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        let start = self.line_starts[line - 1];
        Position { line, column: Position::at(&self.text[start..], offset - start).column }
    }
}

impl<'a> Part<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, children: OnceCell::new() }
    }

    fn children(&self) -> &HashMap<String, Self> {
        self.children.get_or_init(|| {
            let parser = ron::Deserializer::from_str_with_options(self.text, &options()).ok();
            let children = parser.and_then(|mut parser| parser.deserialize_any(Children).ok());
            let part = |(key, raw): (_, &'a RawValue)| (key, Self::new(raw.trim().get_ron()));
            children.unwrap_or_default().into_iter().map(part).collect()
        })
    }
}

struct Children;

impl<'a> Visitor<'a> for Children {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a struct, map or list")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect()
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.enumerate().map(|(index, item)| Ok((index.to_string(), item?))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_leads_as_far_as_the_file_goes() {
        let outline =
            Outline::new("P(\n lists: {\"é\": (rows: [\n  // first\n  (), (test: \"a + b\")])})");
        let path = |steps: &[&str]| steps.iter().map(|it| it.to_string()).collect::<Vec<_>>();
        let at = |line, column| Position { line, column };
        assert_eq!(outline.position(&path(&["lists", "é"])), at(2, 15));
        assert_eq!(outline.position(&path(&["lists", "é", "rows", "1", "with"])), at(4, 7));
        assert_eq!(outline.position_in_string(&path(&["lists"]), "a + b", 4), at(4, 19));
    }
}
