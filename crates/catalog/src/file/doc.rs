use indexmap::IndexMap;
use ron::ser::PrettyConfig;
use serde::Serialize;

use super::{is_default, options, quoted};

pub(super) const INDENT: &str = "    ";

/// RON with a chosen layout: each bracket holds its items on one line, or one to a line.
///
/// ron's own printer can only break by depth, which cannot keep a row on one line inside a group.
#[derive(Clone, Debug)]
pub struct Doc {
    open: String,
    items: Vec<(String, Doc)>,
    close: &'static str,
    layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    /// Text that is written as it is, even if it holds a line break.
    OneLine,
    OnePerLine,
    /// Lines that ron has laid out, which only need indenting.
    Printed,
}

impl Doc {
    fn new(open: impl Into<String>, close: &'static str, layout: Layout) -> Self {
        Self { open: open.into(), items: Vec::new(), close, layout }
    }

    /// Any value, on one line.
    pub fn value<T: Serialize + ?Sized>(value: &T) -> Self {
        Self::expanded(value, 0)
    }

    /// Any value, with its outer `levels` brackets holding one item to a line.
    pub fn expanded<T: Serialize + ?Sized>(value: &T, levels: usize) -> Self {
        let config = PrettyConfig::new().depth_limit(levels).new_line("\n");
        // Our types fail only by nesting too deeply. Saving reads its text back, and so finds that.
        let text = options().to_string_pretty(value, config).map(quoted::without_idle_escapes);
        let layout = if levels == 0 { Layout::OneLine } else { Layout::Printed };
        Self::new(text.unwrap_or_else(|error| format!("<{error}>")), "", layout)
    }

    /// A struct on one line. A field that spans lines starts on it.
    pub fn record() -> Self {
        Self::new("(", ")", Layout::OneLine)
    }

    /// A struct with one field to a line.
    pub fn record_lines() -> Self {
        Self::new("(", ")", Layout::OnePerLine)
    }

    /// A list with one item to a line.
    pub fn list_lines(items: impl IntoIterator<Item = Self>) -> Self {
        let items = items.into_iter().map(|item| (String::new(), item)).collect();
        Self { items, ..Self::new("[", "]", Layout::OnePerLine) }
    }

    /// A map with one entry to a line.
    pub fn map_lines<V>(map: &IndexMap<String, V>, doc: impl Fn(&V) -> Self) -> Self {
        let entry = |(key, value)| (Self::value::<String>(key).open + ": ", doc(value));
        Self { items: map.iter().map(entry).collect(), ..Self::new("{", "}", Layout::OnePerLine) }
    }

    /// Puts a struct's name before its bracket.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.open.insert_str(0, name);
        self
    }

    /// Keeps the items on one line after all.
    #[must_use]
    pub fn on_one_line(self) -> Self {
        Self { layout: Layout::OneLine, ..self }
    }

    #[must_use]
    pub fn field(mut self, name: &str, value: Self) -> Self {
        self.items.push((format!("{name}: "), value));
        self
    }

    /// Adds a field unless it has its type's default.
    #[must_use]
    pub fn optional<T: Serialize + Default + PartialEq>(self, name: &str, value: &T) -> Self {
        if is_default(value) { self } else { self.field(name, Self::value(value)) }
    }

    /// Adds a field unless it has the given default.
    #[must_use]
    pub fn unless<T: Serialize + PartialEq>(self, name: &str, value: &T, default: &T) -> Self {
        if value == default { self } else { self.field(name, Self::value(value)) }
    }

    /// Adds a struct, list or map unless it is empty.
    #[must_use]
    pub fn part(self, name: &str, part: Self) -> Self {
        if part.items.is_empty() { self } else { self.field(name, part) }
    }

    /// Whether an item spans lines.
    pub fn has_lines(&self) -> bool {
        self.items.iter().any(|(_, item)| item.layout != Layout::OneLine || item.has_lines())
    }

    /// The text, ending in a line break.
    pub fn render(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, 0);
        text + "\n"
    }

    fn write(&self, text: &mut String, depth: usize) {
        let one_per_line = self.layout == Layout::OnePerLine;
        if self.layout == Layout::Printed {
            text.push_str(&self.open.replace('\n', &format!("\n{}", INDENT.repeat(depth))));
        } else {
            text.push_str(&self.open);
        }
        for (index, (key, item)) in self.items.iter().enumerate() {
            if one_per_line {
                new_line(text, depth + 1);
            } else if index > 0 {
                text.push_str(", ");
            }
            text.push_str(key);
            item.write(text, depth + usize::from(one_per_line));
            if one_per_line {
                text.push(',');
            }
        }
        if one_per_line && !self.items.is_empty() {
            new_line(text, depth);
        }
        text.push_str(self.close);
    }
}

fn new_line(text: &mut String, depth: usize) {
    text.push('\n');
    text.extend(std::iter::repeat_n(INDENT, depth));
}
