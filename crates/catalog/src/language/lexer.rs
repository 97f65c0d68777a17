use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::{Checked, error};
use crate::Literal;

const KEYWORDS: [&str; 9] = ["and", "or", "not", "in", "if", "then", "else", "true", "false"];

/// Longer signs come before those that they start with.
const SIGNS: [&str; 18] =
    ["==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "(", ")", "[", "]", ",", ".", ":"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Constant(Literal),
    Word(&'a str),
    /// A name in backticks, in which two stand for one.
    Quoted(String),
    /// A sign or a keyword.
    Fixed(&'a str),
    End,
}

/// Whether tests can refer to something of this name.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(starts_word) && name.chars().all(is_in_word) && !KEYWORDS.contains(&name)
}

fn starts_word(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

pub(crate) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || is_combining_mark(letter)
}

/// The tokens with their byte ranges. The last is always [`Token::End`].
pub(super) fn tokens(source: &str) -> Checked<Vec<(Token<'_>, Range<usize>)>> {
    let mut tokens = Vec::new();
    let mut end = 0;
    loop {
        let rest = source[end..].trim_start();
        let start = source.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            tokens.push((Token::End, end..end));
            return Ok(tokens);
        };
        let (token, length) = first_token(rest, first);
        end = start + length;
        tokens.push((token.or_else(|message| error(&(start..end), message))?, start..end));
    }
}

fn first_token(text: &str, first: char) -> (Result<Token<'_>, String>, usize) {
    let run = |fits: fn(char) -> bool| &text[..text.find(|it| !fits(it)).unwrap_or(text.len())];
    if first.is_ascii_digit() {
        let digits = run(|letter| is_in_word(letter) || letter == '.');
        (number(digits).map(Token::Constant), digits.len())
    } else if starts_word(first) {
        let word = run(is_in_word);
        (Ok(word_token(word)), word.len())
    } else if first == '`' {
        quoted_name(text)
    } else if first == '\'' || first == '"' {
        match text[1..].split_once(first) {
            Some((inside, _)) => (Ok(Token::Constant(inside.into())), inside.len() + 2),
            None => (Err("this text has no closing quote".to_owned()), text.len()),
        }
    } else {
        match SIGNS.into_iter().find(|sign| text.starts_with(sign)) {
            Some(sign) => (Ok(Token::Fixed(sign)), sign.len()),
            None => (Err(stray(first)), first.len_utf8()),
        }
    }
}

fn quoted_name(text: &str) -> (Result<Token<'_>, String>, usize) {
    let mut end = 1;
    while let Some(backtick) = text[end..].find('`') {
        end += backtick + 1;
        if !text[end..].starts_with('`') {
            return (Ok(Token::Quoted(text[1..end - 1].replace("``", "`"))), end);
        }
        end += 1;
    }
    (Err("this name has no closing backtick".to_owned()), text.len())
}

fn word_token(word: &str) -> Token<'_> {
    match word.parse::<bool>() {
        Ok(value) => Token::Constant(value.into()),
        Err(_) if KEYWORDS.contains(&word) => Token::Fixed(word),
        Err(_) => Token::Word(word),
    }
}

fn number(digits: &str) -> Result<Literal, String> {
    let float =
        || digits.parse().ok().filter(|number: &f32| number.is_finite()).map(Literal::Float);
    let number = digits.parse().ok().map(Literal::Int).or_else(float);
    number.ok_or_else(|| format!("{digits} is not a number that fits in 32 bits"))
}

fn stray(letter: char) -> String {
    let instead = match letter {
        '=' => "==",
        '&' => "and",
        '|' => "or",
        '!' => "not",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        _ => return format!("\"{letter}\" has no meaning here"),
    };
    format!("write \"{instead}\" instead of \"{letter}\"")
}
