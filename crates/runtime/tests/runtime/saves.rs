//! Saving and restoring, for the tests of everything that can be saved.

use gatewright_runtime::{Program, Savable, Saved};
use proptest::prelude::*;
use proptest::sample::Index;

/// Replaces `live` with what comes back from its text, and from a format without field names.
pub fn reload<T: Savable>(program: &Program<impl Copy, impl Copy>, live: &mut T) {
    let saved = program.save(live);
    let bytes = postcard::to_allocvec(&Saved::from_ron(&saved.to_ron()).expect("a save"));
    let read = postcard::from_bytes(&bytes.expect("bytes")).expect("a save");
    *live = program.restore(&read).expect("the same export");
    assert_eq!(program.save(live), saved);
}

/// Each picks a word of a save, and what to put in its place.
pub fn edits() -> impl Strategy<Value = Vec<(Index, Index)>> {
    prop::collection::vec(any::<(Index, Index)>(), 24)
}

/// What can still be restored as the edits pile up. One that spoils the text is taken back.
pub fn edited<T: Savable>(
    program: &Program<impl Copy, impl Copy>,
    text: &str,
    edits: &[(Index, Index)],
) -> Vec<T> {
    let is_word = |it: char| it.is_alphanumeric() || it == '_' || it == '/';
    let mut pieces: Vec<_> = text.split_inclusive(|it| !is_word(it)).map(str::to_owned).collect();
    let is_value = |at: &usize| pieces[*at].starts_with(is_word) && !pieces[*at].ends_with(':');
    let values: Vec<_> = (0..pieces.len()).filter(is_value).collect();
    let restore = |(place, choice): &(Index, Index)| {
        let at = *place.get(&values);
        let (word, end) = pieces[at].split_at(pieces[at].len() - 1);
        let others: &[&str] = match word {
            "true" | "false" => &["true", "false"],
            _ if end == "\"" => &["A", "B", "A/B", "B/A", "Gone"],
            _ if word.parse::<u64>().is_ok() => {
                &["0", "1", "2", "4294967295", "18446744073709551615"]
            }
            _ => &[
                "None",
                "Done",
                "Running",
                "Spent",
                "Satisfied",
                "Complete",
                "Together",
                "OneOf",
                "Best",
                "Failed",
            ],
        };
        let new = format!("{}{end}", choice.get(others));
        let old = std::mem::replace(&mut pieces[at], new);
        let live = Saved::from_ron(&pieces.concat()).and_then(|it| program.restore(&it));
        live.inspect_err(|_| pieces[at] = old).ok()
    };
    edits.iter().filter_map(restore).collect()
}
