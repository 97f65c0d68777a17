//! A contender in a process of its own. It reads lines of a word and a number, and answers each
//! with a number.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::Outcome;
use crate::race::{Contender, Plot};

pub struct InProcess {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl InProcess {
    /// The command gets the export's path as its last argument.
    pub fn start(command: &str, export: &str) -> Outcome<Self> {
        let mut words = command.split_whitespace();
        let mut child = Command::new(words.next().ok_or("a command is empty")?)
            .args(words)
            .arg(export)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot start {command}: {error}"))?;
        let answers = BufReader::new(child.stdout.take().ok_or("the contender has no output")?);
        Ok(Self { child, answers })
    }

    fn ask(&mut self, word: &str, number: usize) -> Outcome<u64> {
        let requests = self.child.stdin.as_mut().ok_or("the contender has no input")?;
        requests.write_all(format!("{word} {number}\n").as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        Ok(answer.trim().parse().map_err(|_| format!("a contender has not answered {word}"))?)
    }
}

impl Drop for InProcess {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.child.wait();
    }
}

impl Contender for InProcess {
    fn start(&mut self, plot: Plot, guards: usize) -> Outcome {
        self.ask(if plot == Plot::Raid { "raid" } else { "calm" }, guards).map(drop)
    }

    fn tick(&mut self, count: usize) -> Outcome<Duration> {
        self.ask("tick", count).map(Duration::from_nanos)
    }

    fn replace_guards(&mut self, count: usize) -> Outcome<Duration> {
        self.ask("replace", count).map(Duration::from_nanos)
    }

    fn checksum(&mut self) -> Outcome<u64> {
        self.ask("checksum", 0)
    }
}
