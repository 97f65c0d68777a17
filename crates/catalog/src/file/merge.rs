//! Merges two edited versions of a file by the names of its entries, where merging by lines fails:
//! when both have added an asset at the same place, or changed neighbouring lines.

use indexmap::{IndexMap, IndexSet};

use super::outline::split_key;
use super::scan::{self, Token};

/// Merging by name recurses, and no file that opens is deeper.
const MAX_DEPTH: usize = 256;

/// The merged text, which is an `Err` if it has conflict markers. Lines have to end in `\n`.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Result<String, String> {
    let texts = [base, ours, theirs];
    let is_too_deep = texts.iter().any(|text| scan::bracket_depth(text) > MAX_DEPTH);
    if is_too_deep { by_lines(texts) } else { by_lines_or_name(texts) }
}

fn by_lines([base, ours, theirs]: [&str; 3]) -> Result<String, String> {
    diffy::merge(base, ours, theirs)
}

fn by_lines_or_name(texts: [&str; 3]) -> Result<String, String> {
    by_lines(texts).or_else(|marked| by_name(texts).unwrap_or(Err(marked)))
}

/// A bracket with one named entry to a line, or to several whole lines.
#[derive(Clone)]
struct Block<'a> {
    /// The lines up to its opening bracket.
    head: &'a str,
    entries: IndexMap<String, &'a str>,
    tail: &'a str,
}

/// An empty text is an entry that this version does not have.
fn by_name(texts: [&str; 3]) -> Option<Result<String, String>> {
    let blocks = texts.map(Block::parse);
    // A map that is empty is left out of its file.
    let empty = blocks.iter().flatten().find(|it| it.is_section()).map(Block::emptied);
    let block =
        |side: usize| blocks[side].as_ref().or(empty.as_ref().filter(|_| texts[side].is_empty()));
    let sides = [block(0)?, block(1)?, block(2)?];
    let entries = merged_order(sides)
        .into_iter()
        .map(|name| sides.map(|it| it.entries.get(name).copied().unwrap_or_default()));
    let (head, tail) = (by_lines(sides.map(|it| it.head)), by_lines(sides.map(|it| it.tail)));
    let (mut text, mut is_clean) = (String::new(), true);
    for merged in [head].into_iter().chain(entries.map(by_lines_or_name)).chain([tail]) {
        is_clean &= merged.is_ok();
        text += &merged.unwrap_or_else(|marked| marked);
    }
    Some(if is_clean { Ok(text) } else { Err(text) })
}

/// The order of the side that has moved entries, with the other's after the ones that they follow.
fn merged_order<'a>([base, ours, theirs]: [&'a Block; 3]) -> IndexSet<&'a String> {
    let has_moved =
        !theirs.entries.keys().filter_map(|it| base.entries.get_index_of(it)).is_sorted();
    let (leader, other) = if has_moved { (theirs, ours) } else { (ours, theirs) };
    let (mut order, mut next): (IndexSet<_>, _) = (leader.entries.keys().collect(), 0);
    for name in other.entries.keys() {
        if !order.contains(name) {
            while order.get_index(next).is_some_and(|it| !other.entries.contains_key(*it)) {
                next += 1;
            }
            order.shift_insert(next, name);
        }
        next = order.get_index_of(name).map_or(next, |index| index + 1);
    }
    order
}

impl<'a> Block<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let mut ends = line_ends(text).into_iter();
        let (head_end, inside) = ends.next().filter(|(_, depth)| *depth > 0)?;
        let (mut entries, mut start) = (IndexMap::new(), head_end);
        for (end, _) in ends.take_while(|(_, depth)| *depth >= inside).filter(|it| it.1 == inside) {
            let entry = &text[start..end];
            let (name, _) = split_key(entry).filter(|_| scan::trimmed(entry).ends_with(','))?;
            if entries.insert(name, entry).is_some() {
                return None;
            }
            start = end;
        }
        Some(Self { head: &text[..head_end], entries, tail: &text[start..] })
    }

    /// Whether it only gathers things, as `lists: {` does, rather than being an asset.
    fn is_section(&self) -> bool {
        let tokens: Vec<_> = scan::code(self.head).map(|(token, _)| token).collect();
        matches!(tokens[..], [_, _, Token::Mark('{')] | [Token::Word, _, Token::Mark('(')])
    }

    fn emptied(&self) -> Self {
        Self { entries: IndexMap::new(), ..*self }
    }
}

/// The offset after each line of code, and how many brackets are open there.
fn line_ends(text: &str) -> Vec<(usize, isize)> {
    let (mut ends, mut depth) = (Vec::new(), 0);
    let mut tokens = scan::code(text).peekable();
    while let Some((token, range)) = tokens.next() {
        depth += token.nesting();
        let gap = &text[range.end..tokens.peek().map_or(text.len(), |(_, next)| next.start)];
        let mut breaks = gap.match_indices('\n').map(|(index, _)| index);
        let end = breaks.find(|index| !scan::comments(gap).any(|it| it.contains(index)));
        ends.extend(end.map(|index| (range.end + index + 1, depth)));
    }
    ends
}
