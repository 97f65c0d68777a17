//! Merges two edited versions of a project or pack by their structure, keeping layout and comments.
//!
//! Lines are never compared: a file has many that look alike, so a merge of lines can be clean and
//! still put a row in the wrong list. Where it is unclear what a side meant, there is a conflict.

mod markers;
mod pairing;
mod plan;
mod tree;

use std::collections::{HashMap, HashSet};

pub use markers::MergedText;
use markers::{Piece, render};
use plan::{Order, Step, Versions, plan};
use tree::{Bracket, Item, Key};

use super::scan;

// The indices of the versions, wherever there are three of something.
const BASE: usize = 0;
const OURS: usize = 1;
const THEIRS: usize = 2;

/// The fields that decide what their siblings mean. A change of one combines with no other change.
const DECIDING_FIELDS: [&str; 8] =
    ["kind", "type", "property", "var", "param", "role", "formula", "uses"];

/// The fields that hold a list whose order does not matter.
const SET_FIELDS: [&str; 15] = [
    "after",
    "allow",
    "allow_unused",
    "checklists",
    "components",
    "holds",
    "layers",
    "machines",
    "needs",
    "notes",
    "packs",
    "sequences",
    "tags",
    "values",
    "watchers",
];

/// Merges the base's text, ours and theirs, whose lines have to end in `\n`. The base may be empty.
/// Returns `None` if one of them is not well-formed RON.
pub fn merge([base, ours, theirs]: [&str; 3], marker_size: usize) -> Option<MergedText> {
    let base = if base.trim().is_empty() { None } else { Some(Item::parse_file(base)?) };
    let (ours, theirs) = (Item::parse_file(ours)?, Item::parse_file(theirs)?);
    let run = |disputed| {
        let mut merger = Merger { disputed, ..Merger::default() };
        merger.item([base.as_ref(), Some(&ours), Some(&theirs)], Place::File);
        (render(&merger.pieces, marker_size), merger.gone)
    };
    let (merged, gone) = run(HashSet::new());
    let disputed = disputed(&gone, [&ours, &theirs], &merged);
    Some(if disputed.is_empty() { merged } else { run(disputed).0 })
}

/// Those of the items that both sides took from their place which are back in the result, because
/// one side moved them to where the other did not.
fn disputed(gone: &HashSet<u64>, sides: [&Item; 2], merged: &MergedText) -> HashSet<u64> {
    if gone.is_empty() {
        return HashSet::new();
    }
    // A text with markers cannot be counted, so anything that a side still has is in doubt.
    let merged = Item::parse_file(&merged.text).filter(|_| merged.first_conflict.is_none());
    let count = |file: &Item| {
        let mut counts: HashMap<_, usize> = gone.iter().map(|hash| (*hash, 0)).collect();
        file.walk(&mut |item| {
            counts.entry(item.hash).and_modify(|count| *count += 1);
        });
        counts
    };
    let ([ours, theirs], merged) = (sides.map(count), merged.as_ref().map(count));
    let is_back =
        |hash: &u64| merged.as_ref().is_none_or(|it| it[hash] > ours[hash].min(theirs[hash]));
    gone.iter().copied().filter(is_back).collect()
}

/// The side whose version stands, unless both have changed it differently.
fn changed_side<T: PartialEq>([base, ours, theirs]: &[T; 3]) -> Option<usize> {
    if theirs == base || theirs == ours { Some(OURS) } else { (ours == base).then_some(THEIRS) }
}

/// Where an item stands, which decides what follows its value.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    File,
    BeforeAnother,
    Last { has_comma: bool },
}

impl Place {
    /// The comma and the rest of the line, for an item that was followed by `trail`.
    fn ending(self, trail: &str) -> [&str; 2] {
        let is_blank = trail.trim_matches(' ').is_empty();
        match self {
            Self::File => ["", trail],
            Self::BeforeAnother => [",", if is_blank { " " } else { trail }],
            Self::Last { has_comma } => {
                [if has_comma { "," } else { "" }, if is_blank { "" } else { trail }]
            }
        }
    }
}

#[derive(Default)]
struct Merger<'a> {
    pieces: Vec<Piece<'a>>,
    /// The hashes of the items that both sides have taken from their place.
    gone: HashSet<u64>,
    /// The hashes of the items that are a conflict wherever only one side has put them.
    disputed: HashSet<u64>,
}

impl<'a> Merger<'a> {
    fn item(&mut self, versions: Versions<'a>, place: Place) {
        let start = self.pieces.len();
        let is_merged = match versions {
            [None, Some(item), None] | [None, None, Some(item)] => {
                self.pieces.extend(written(item, place).map(Piece::Agreed));
                !self.holds_disputed(item)
            }
            [_, Some(_), Some(_)] => self.parts(versions, place),
            // One side has deleted it, and conflicts inside it would not show that.
            _ => {
                self.parts(versions, place)
                    && self.pieces[start..].iter().all(|it| matches!(it, Piece::Agreed(_)))
            }
        };
        if !is_merged {
            self.pieces.truncate(start);
            self.conflict(&versions.map(Vec::from_iter), place);
        }
    }

    /// Returns false if the item is a conflict as a whole.
    fn parts(&mut self, versions: Versions<'a>, place: Place) -> bool {
        // A side that has deleted a field has not changed its label or its comments.
        let filled = versions.map(|it| it.or(versions[BASE]));
        let part = |part: fn(&'a Item<'a>) -> &'a str| filled.map(|it| it.map_or("", part));
        self.text(part(|it| it.lead));
        self.text(part(|it| it.label));
        if !self.value(versions, place) {
            return false;
        }
        self.text(part(|it| it.before_comma));
        self.pieces.push(Piece::Agreed(place.ending("")[0]));
        self.text(part(|it| it.trail).map(|trail| place.ending(trail)[1]));
        true
    }

    fn value(&mut self, versions: Versions<'a>, place: Place) -> bool {
        let texts = versions.map(|it| it.map_or("", |it| it.value.text));
        let is_deleted = versions[OURS].is_none() || versions[THEIRS].is_none();
        let edits = [OURS, THEIRS].map(|side| {
            versions[side].filter(|_| texts[side] != texts[BASE] && texts[OURS] != texts[THEIRS])
        });
        if edits.iter().flatten().any(|it| self.disputed.contains(&it.hash)) {
            return false;
        }
        if let [Some(base), Some(ours), _] = versions
            && texts[OURS] == texts[THEIRS]
            && texts[OURS] != texts[BASE]
        {
            self.gone.extend(movable_in(base).difference(&movable_in(ours)));
        }
        let is_disputed = edits.iter().flatten().any(|it| self.holds_disputed(it));
        if let Some(side) = changed_side(&texts).filter(|_| !is_deleted && !is_disputed) {
            self.pieces.push(Piece::Agreed(texts[side]));
        } else if let Some(order) = order_inside(versions, place) {
            return self.bracket(versions, order);
        } else if let Some(side) = changed_text(texts).filter(|_| !is_deleted && !is_disputed) {
            self.pieces.push(Piece::Agreed(texts[side]));
        } else {
            return false;
        }
        true
    }

    fn bracket(&mut self, versions: Versions<'a>, order: Order) -> bool {
        let items = versions.map(|it| it.map_or(&[][..], Item::children));
        let Some(plan) = plan(items, order) else { return false };
        self.gone.extend(plan.gone.into_iter().flat_map(movable_in));
        let brackets =
            versions.map(|it| it.or(versions[BASE]).and_then(|it| it.value.bracket.as_ref()));
        let bare = brackets[OURS].map_or(["", ""], bare_ends);
        let has_comma = items.iter().any(|it| it.last().is_some_and(|last| last.has_comma));
        self.text(brackets.map(|it| it.map_or(bare[0], |it| it.open)));
        for (index, step) in plan.steps.iter().enumerate() {
            let is_last = index + 1 == plan.steps.len();
            let place = if is_last { Place::Last { has_comma } } else { Place::BeforeAnother };
            match step {
                Step::Merge(versions) => self.item(*versions, place),
                Step::Conflict(items) => self.conflict(items, place),
            }
        }
        self.text(brackets.map(|it| it.map_or(bare[1], |it| it.close)));
        true
    }

    fn text(&mut self, texts: [&'a str; 3]) {
        self.pieces.push(match changed_text(texts) {
            Some(side) => Piece::Agreed(texts[side]),
            None => Piece::Conflict(texts.map(str::to_owned)),
        });
    }

    fn conflict(&mut self, items: &[Vec<&Item>; 3], place: Place) {
        let text = |items: &Vec<&Item>| {
            let place = |index| if index + 1 == items.len() { place } else { Place::BeforeAnother };
            items.iter().enumerate().flat_map(|(index, it)| written(it, place(index))).collect()
        };
        self.pieces.push(Piece::Conflict(items.each_ref().map(text)));
    }

    fn holds_disputed(&self, item: &Item) -> bool {
        !self.disputed.is_empty()
            && (self.disputed.contains(&item.hash)
                || item.children().iter().any(|it| self.holds_disputed(it)))
    }
}

/// The hashes of an item and of those inside it, as far as they can be moved.
fn movable_in(item: &Item) -> HashSet<u64> {
    let mut hashes = HashSet::new();
    item.walk(&mut |it| hashes.extend(it.is_movable().then_some(it.hash)));
    hashes
}

/// Like [`changed_side`], but a change of spacing gives way to any other change.
fn changed_text(texts: [&str; 3]) -> Option<usize> {
    let tokens = |text| Vec::from_iter(scan::tokens(text).map(|(_, range)| &text[range]));
    changed_side(&texts).or_else(|| changed_side(&texts.map(tokens)))
}

fn written<'a>(item: &Item<'a>, place: Place) -> [&'a str; 6] {
    let [comma, trail] = place.ending(item.trail);
    [item.lead, item.label, item.value.text, item.before_comma, comma, trail]
}

/// How a bracket opens and closes without spaces and comments.
fn bare_ends<'a>(bracket: &Bracket<'a>) -> [&'a str; 2] {
    [scan::trimmed(bracket.open), scan::trimmed(bracket.close)]
}

/// The order of the items inside, if the versions can be merged item by item.
fn order_inside(versions: Versions, place: Place) -> Option<Order> {
    let present: Vec<_> = versions.into_iter().flatten().collect();
    let brackets: Vec<_> =
        present.iter().map(|it| it.value.bracket.as_ref()).collect::<Option<_>>()?;
    let (key, first) = (&present.first()?.key, brackets.first()?);
    let deciding = deciding_fields(first);
    let is_alike = |it: &&Bracket| {
        (it.sign, deciding_fields(it)) == (first.sign, deciding.clone())
            && (it.tag == first.tag || place == Place::File)
    };
    // Files leave out a field that is empty, and a set of names that has none.
    let absent_is_empty = match key {
        Key::Field(_) => first.tag.is_empty() && deciding.is_empty(),
        Key::Name(_) => first.sign == '{' && versions[BASE].is_none(),
        Key::None => place == Place::File,
    };
    if !brackets.iter().all(is_alike) || (present.len() < 3 && !absent_is_empty) {
        return None;
    }
    let is_tuple = brackets.iter().flat_map(|it| &it.items).any(|it| it.key == Key::None);
    match first.sign {
        '(' => (!is_tuple).then_some(Order::Fields),
        '[' if !SET_FIELDS.contains(&key.text()) => Some(Order::Strict),
        _ => Some(Order::Loose),
    }
}

fn deciding_fields(bracket: &Bracket) -> Vec<u64> {
    let decides = |item: &&Item| match &item.key {
        Key::Field(field) => DECIDING_FIELDS.contains(&field.as_str()),
        Key::Name(name) => name == crate::CHECK_FIELD && item.value.text.starts_with('"'),
        Key::None => false,
    };
    bracket.items.iter().filter(decides).map(|it| it.hash).collect()
}
