//! Printing. `println!` would panic once a reader such as `head` has closed the pipe.

use std::io::{self, Write};

use super::status::Failure;

pub use crate::words::counted;

/// Prints lines of a result. A reader that has left wants no more, which is no failure.
pub fn print(lines: impl IntoIterator<Item = String>) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let written = lines.into_iter().try_for_each(|line| writeln!(out, "{}", one_line(&line)));
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::refused(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &serde_json::Value) -> Result<(), Failure> {
    print([value.to_string()])
}

/// Prints a message. If that fails, there is nowhere left to say so.
pub fn tell(message: &str) {
    writeln!(io::stderr(), "{}", one_line(message)).ok();
}

/// Names and descriptions may hold line breaks and terminal codes.
fn one_line(text: &str) -> String {
    text.replace(|letter: char| letter < ' ', " ")
}

/// Lines with their cells in columns. A column that is empty throughout takes no room.
pub fn table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> Vec<String> {
    // A longer cell pushes its own line out, rather than every line.
    const WIDEST: usize = 64;
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count().min(WIDEST)).max().unwrap_or(0)
    });
    let line = |row: &[String; COLUMNS]| {
        let cells = row.iter().zip(widths).filter(|(_, width)| *width > 0);
        let padded: String = cells.map(|(cell, width)| format!("{cell:width$}  ")).collect();
        padded.trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
