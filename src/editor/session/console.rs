use std::collections::VecDeque;

use gatewright_model::scenario::EventKind;
use gatewright_sim::TraceEvent;

use crate::editor::widgets::Status;

/// The oldest lines are dropped beyond this.
const CAPACITY: usize = 1000;

/// What Debug rows, the run and the editor itself have said.
#[derive(Default)]
pub struct Console {
    lines: VecDeque<Line>,
    pub filter: String,
    pub hidden: Vec<Status>,
}

pub struct Line {
    pub status: Status,
    pub text: String,
    /// The object that a Debug row looked at.
    pub object: String,
    pub repeats: usize,
}

impl Console {
    pub fn note(&mut self, status: Status, text: &str) {
        self.log(status, text, "");
    }

    /// Keeps what is worth telling of an event of the run.
    pub fn trace(&mut self, event: &TraceEvent) {
        let TraceEvent { object, asset, name, .. } = event;
        let (status, text) = match (event.event, event.result) {
            (EventKind::Debug, Some(result)) => return self.log(result.into(), name, object),
            (EventKind::Enter, _) => (Status::Info, format!("{object} enters {name}")),
            (EventKind::Enabled, _) => (Status::Info, format!("{name} of {object} is enabled")),
            (EventKind::Disabled, _) => (Status::Info, format!("{name} of {object} is disabled")),
            (EventKind::Satisfied, _) => (Status::Info, format!("{name} starts in {asset}")),
            (EventKind::Complete, _) => (Status::Info, format!("{name} is complete in {asset}")),
            (EventKind::Then, _) => (Status::Info, format!("{object}: {name} passes")),
            (EventKind::ZoneEnter, _) => (Status::Info, format!("{name} enters {object}")),
            (EventKind::ZoneExit, _) => (Status::Info, format!("{name} exits {object}")),
            (EventKind::Activated, _) => (Status::Info, format!("{name} activates {object}")),
            (EventKind::Failed | EventKind::Blocked, _) => {
                (Status::Info, format!("{object} turns away {name}"))
            }
            (EventKind::Damaged, _) => (Status::Info, format!("{object} takes {name} damage")),
            (EventKind::StatEmpty, _) => (Status::Info, format!("{name} of {object} is empty")),
            (EventKind::Ignored, _) => (Status::Info, format!("{object} ignores a hit")),
            (EventKind::Missed, _) => (Status::Info, format!("A hit misses {object}")),
            (EventKind::ProfileEnter, _) => {
                (Status::Info, format!("{object} takes the profile {name}"))
            }
            (EventKind::Pause, _) => {
                (Status::Warning, format!("{asset} of {object} pauses the run"))
            }
            (EventKind::Warning, _) => (Status::Warning, format!("{object}: {name}")),
            (EventKind::Log, _) => (Status::Info, format!("{object}: {name}")),
            (EventKind::Signal, _) => (Status::Info, format!("{object} sends {name}")),
            (EventKind::Effect, _) => (Status::Info, format!("{object} asks the game for {name}")),
            (EventKind::Spawn, _) => (Status::Info, format!("{object} spawns {name}")),
            (EventKind::Remove, _) => (Status::Info, format!("{object} removes {name}")),
            (EventKind::Refused, _) => (
                Status::Warning,
                format!(
                    "{object}: \"{name}\" in {asset} lacks a value, or could not be carried out"
                ),
            ),
            (EventKind::Error, _) => (Status::Error, format!("{object}: {name}")),
            _ => return,
        };
        self.note(status, &text);
    }

    /// A line that is there already is counted, and moves to the end.
    pub fn log(&mut self, status: Status, text: &str, object: &str) {
        let same =
            |line: &Line| line.status == status && line.text == text && line.object == object;
        let earlier = self.lines.iter().rposition(same).and_then(|index| self.lines.remove(index));
        let repeats = earlier.map_or(1, |line| line.repeats + 1);
        if self.lines.len() == CAPACITY {
            self.lines.pop_front();
        }
        self.lines.push_back(Line {
            status,
            text: text.to_owned(),
            object: object.to_owned(),
            repeats,
        });
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The lines that pass the filters, oldest first.
    pub fn shown(&self) -> Vec<&Line> {
        let filter = self.filter.trim().to_lowercase();
        let matches = |line: &Line| {
            [&line.text, &line.object].iter().any(|it| it.to_lowercase().contains(&filter))
        };
        self.lines
            .iter()
            .filter(|line| !self.hidden.contains(&line.status) && matches(line))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_collapse_and_old_lines_go() {
        let mut console = Console::default();
        ["a", "b", "a"].iter().for_each(|text| console.log(Status::True, text, "Guard"));
        let lines: Vec<_> =
            console.shown().iter().map(|line| (line.text.clone(), line.repeats)).collect();
        assert_eq!(lines, [("b".to_owned(), 1), ("a".to_owned(), 2)]);

        (0..CAPACITY).for_each(|number| console.note(Status::Info, &number.to_string()));
        assert_eq!(console.shown().len(), CAPACITY);
        assert_eq!(console.shown()[0].text, "0");
    }
}
