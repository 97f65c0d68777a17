//! Strings as they stand in a file, with their quotes and escapes.

use super::scan::{self, Token};

/// What a string reads as.
pub(super) fn read(quoted: &str) -> Option<String> {
    ron::from_str(quoted).ok()
}

/// Where in a string the given byte of its reading stands.
pub(super) fn offset_of(quoted: &str, byte: usize) -> usize {
    let mut offset = quoted.find('"').map_or(0, |quote| quote + 1);
    if quoted.starts_with('r') {
        return offset + byte;
    }
    let mut bytes_read = 0;
    while let Some((letter, length)) = first_letter(&quoted[offset..]).filter(|_| bytes_read < byte)
    {
        bytes_read += letter.len_utf8();
        offset += length;
    }
    offset
}

/// ron escapes apostrophes, and the accents and vowel signs of many scripts. Nobody types that.
pub(super) fn without_idle_escapes(ron: String) -> String {
    if !ron.contains('\\') {
        return ron;
    }
    let (mut plain, mut copied) = (String::new(), 0);
    for (token, range) in scan::code(&ron) {
        if token == Token::Quoted && ron[range.clone()].starts_with('"') {
            plain.push_str(&ron[copied..range.start]);
            copied = range.end;
            push_plainly(&ron[range], &mut plain);
        }
    }
    plain + &ron[copied..]
}

fn push_plainly(mut quoted: &str, plain: &mut String) {
    // After another letter, Rust leaves whatever can be printed as it is.
    let is_printable = |letter: char| format!("a{letter}").escape_debug().count() == 2;
    while let Some((letter, length)) = first_letter(quoted) {
        if letter == '\'' || (quoted.starts_with("\\u") && is_printable(letter)) {
            plain.push(letter);
        } else {
            plain.push_str(&quoted[..length]);
        }
        quoted = &quoted[length..];
    }
    plain.push_str(quoted);
}

/// The letter that the inside of a string starts with, and the bytes that it takes there.
fn first_letter(inside: &str) -> Option<(char, usize)> {
    let length = match inside.as_bytes() {
        [b'\\', b'u', ..] => inside.find('}')? + 1,
        [b'\\', b'x', ..] => 4,
        [b'\\', ..] => 2,
        _ => return inside.chars().next().map(|letter| (letter, letter.len_utf8())),
    };
    Some((read(&format!("\"{}\"", inside.get(..length)?))?.chars().next()?, length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_escapes_that_are_needed_stay() {
        let written = r#"("Guard\'s e\u{301}", "\\\'\"\n\u{7}", '\'')"#;
        let plain = "(\"Guard's e\u{301}\", ".to_owned() + r#""\\'\"\n\u{7}", '\'')"#;
        assert_eq!(without_idle_escapes(written.to_owned()), plain);
    }

    #[test]
    fn offsets_count_past_escapes() {
        assert_eq!(offset_of(r#""\'a\u{e9} b""#, 5), 11);
        assert_eq!(offset_of(r##"r#"a b"#"##, 2), 5);
    }
}
