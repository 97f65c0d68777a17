use std::io::Read;
use std::path::Path;

use serde::Deserialize;

use super::explain::explain;
use super::{FileError, options, scan};

/// The largest file that is read.
pub const MAX_BYTES: u64 = 128 * 1024 * 1024;

/// Reads a text file within the size limit.
pub fn read(path: &Path) -> Result<String, FileError> {
    decode(&read_bytes(path)?)
}

/// Reads a file within the size limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let unreadable = |error| FileError::whole(format!("cannot read the file: {error}"));
    let too_large = || FileError::whole("the file is over the limit of 128 MiB");
    let file = std::fs::File::open(path).map_err(unreadable)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
        return Err(too_large());
    }
    // A pipe or device states no length.
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Decodes UTF-8, with or without a byte order mark, or UTF-16 with one.
pub fn decode(bytes: &[u8]) -> Result<String, FileError> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, ..] | [_, 0, ..] => {
            let cause =
                "this is not UTF-8, or UTF-16 with a byte order mark; save the file as UTF-8";
            Err(FileError::at("", 0, cause))
        }
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => Ok(text.to_owned()),
            Err(error) => {
                let valid = String::from_utf8_lossy(&rest[..error.valid_up_to()]);
                Err(FileError::at(
                    &valid,
                    valid.len(),
                    "this is not UTF-8 text; save the file as UTF-8",
                ))
            }
        },
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, FileError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    let broken = |text: &str| FileError::at(text, text.len(), "the UTF-16 text is broken here");
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(letter.map_err(|_| broken(&text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(broken(&text)) }
}

/// Parses RON, and refuses what ron lets through: NaN, infinities and merge conflicts.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, FileError> {
    scan::check(text)?;
    options().from_str(text).map_err(|error| explain(text, error))
}

/// Parses a file that starts `Name(version: …`, and refuses any version but `current`.
pub fn parse_versioned<'a, T: Deserialize<'a>>(
    text: &'a str,
    name: &str,
    current: u32,
    version_of: impl Fn(&T) -> u32,
) -> Result<T, FileError> {
    if text.trim().is_empty() {
        return Err(FileError::at(text, 0, format!("the file is empty; expected `{name}(`")));
    }
    let parsed = parse::<T>(text);
    // A newer file may well fail to parse, and its version is then the better explanation.
    let stated = scan::stated_version(text);
    let version = parsed.as_ref().ok().map(|it| version_of(it).into()).or(stated.map(|it| it.1));
    let cause = match version {
        Some(version) if version > u64::from(current) => format!(
            "the file has version {version}, and this Gatewright reads up to version {current}; \
             open it with a newer one"
        ),
        Some(0) => format!("there is no version 0; this Gatewright writes version {current}"),
        _ => return parsed,
    };
    Err(FileError::at(text, stated.map_or(0, |(offset, _)| offset), cause))
}
