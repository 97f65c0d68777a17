//! Breaks a label into rows, between its conditions where it can.

/// A label wider than this takes two rows, which keeps the graph narrow.
const WRAP: f32 = 84.0;
pub(super) const WIDEST_ROW: f32 = 160.0;
/// What does not fit in these is elided.
const MOST_ROWS: usize = 5;
const MOST_CHARACTERS: usize = 240;

pub(super) fn rows(label: &str, mut width: impl FnMut(&str) -> f32) -> Vec<String> {
    let flat = |glyph: char| if glyph.is_control() { ' ' } else { glyph };
    let text: String = label.trim().chars().take(MOST_CHARACTERS).map(flat).collect();
    if width(&text) <= WRAP {
        return Vec::from_iter((!text.is_empty()).then_some(text));
    }
    let spaces = Vec::from_iter(text.match_indices(' ').map(|(at, _)| at));
    let joints = Vec::from_iter(spaces.iter().copied().filter(|at| parts_clauses(&text, *at)));
    let wider_half = |&at: &usize| (width(&text[..at]).max(width(&text[at + 1..])), at);
    let halves = if joints.is_empty() { &spaces } else { &joints }.iter().map(wider_half);
    match halves.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((..=WIDEST_ROW, at)) => vec![text[..at].to_owned(), text[at + 1..].to_owned()],
        _ => filled(&text, &spaces, &joints, width),
    }
}

fn parts_clauses(text: &str, space: usize) -> bool {
    let joins = |word| text[space..].starts_with(word);
    text[..space].ends_with([':', ',']) || joins(" and ") || joins(" or ")
}

/// Rows with as many whole clauses as fit, or else as many words.
fn filled(
    text: &str,
    spaces: &[usize],
    joints: &[usize],
    mut width: impl FnMut(&str) -> f32,
) -> Vec<String> {
    let (mut rows, mut start) = (Vec::new(), 0);
    while rows.len() + 1 < MOST_ROWS && width(&text[start..]) > WIDEST_ROW {
        let ahead = |breaks| <[usize]>::iter(breaks).copied().filter(move |at| *at > start);
        let mut last_that_fits =
            |breaks| ahead(breaks).take_while(|at| width(&text[start..*at]) <= WIDEST_ROW).last();
        let end = last_that_fits(joints).or_else(|| last_that_fits(spaces));
        let Some(end) = end.or_else(|| ahead(spaces).next()) else { break };
        rows.push(text[start..end].to_owned());
        start = end + 1;
    }
    rows.push(text[start..].to_owned());
    rows
}

#[cfg(test)]
mod tests {
    /// With these widths a row holds 22 letters.
    fn rows(label: &str) -> String {
        super::rows(label, |text| 7.0 * text.chars().count() as f32).join("|")
    }

    #[test]
    fn rows_end_between_conditions_and_lose_no_word() {
        assert_eq!(rows("Speed > 1"), "Speed > 1");
        assert_eq!(rows("Sees the player"), "Sees the|player");
        assert_eq!(rows("From Run: NOT Released"), "From Run:|NOT Released");
        assert_eq!(
            rows("jump and Velocity > -0.1 and NOT dashing and ok"),
            "jump|and Velocity > -0.1|and NOT dashing and ok"
        );
        assert_eq!(
            rows("From Hanging by the finger tips: Go"),
            "From Hanging by the|finger tips: Go"
        );
        assert_eq!(rows(&"é".repeat(30)), "é".repeat(30));
    }
}
