use gatewright_model::scenario::EventKind;
use gatewright_runtime::Refusal;
use gatewright_sim::TraceEvent;
use indexmap::IndexMap;

use crate::editor::widgets::{Status, capitalised};

/// Only the latest lines are shown.
const MOST_SHOWN: usize = 1000;
/// Beyond either of these, the older half is forgotten.
const MOST_LINES: usize = 20_000;
const MOST_OCCURRENCES: u64 = 1_000_000;

/// What Debug rows, the run and the editor itself have said. It can be read as it was at any tick.
#[derive(Default)]
pub struct Console {
    /// Each time that a line was said, in the order of ticks.
    lines: IndexMap<Message, Vec<Occurrence>>,
    /// The numbers of the occurrences that may still be there.
    numbers: std::ops::Range<u64>,
    last_tick: u32,
    /// The latest word to the user, shown in the menu bar until the next edit.
    notice: Option<(Status, String)>,
    pub filter: String,
    pub hidden: Vec<Status>,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Message {
    pub status: Status,
    pub text: String,
    /// The object that a Debug row looked at.
    pub object: String,
    /// The others count as said at tick 0, and so always show.
    is_of_run: bool,
}

struct Occurrence {
    tick: u32,
    number: u64,
}

impl Console {
    pub fn notice(&self) -> Option<&(Status, String)> {
        self.notice.as_ref()
    }

    pub fn dismiss_notice(&mut self) {
        self.notice = None;
    }

    /// Keeps a message, and makes it the notice.
    pub fn tell(&mut self, status: Status, message: &str) {
        let message = capitalised(message);
        self.note(status, &message);
        self.notice = Some((status, message));
    }

    /// Makes a message the notice, without keeping it.
    pub(super) fn announce(&mut self, status: Status, message: &str) {
        self.notice = Some((status, capitalised(message)));
    }

    /// [`Self::tell`] for what belongs to a tick of the run.
    pub(super) fn tell_at(&mut self, tick: u32, status: Status, message: &str) {
        let message = capitalised(message);
        self.note_at(tick, status, &message);
        self.notice = Some((status, message));
    }

    pub fn note(&mut self, status: Status, text: &str) {
        self.log(status, text, "");
    }

    /// [`Self::note`] for what belongs to a tick of the run.
    pub fn note_at(&mut self, tick: u32, status: Status, text: &str) {
        self.say(Some(tick), status, text, "");
    }

    pub fn log(&mut self, status: Status, text: &str, object: &str) {
        self.say(None, status, text, object);
    }

    /// Keeps what is worth telling of an event of the run.
    pub fn trace(&mut self, event: &TraceEvent) {
        let TraceEvent { object, asset, name, .. } = event;
        let text = match (event.event, event.result) {
            (EventKind::Debug, Some(result)) => {
                return self.say(Some(event.tick), result.into(), name, object);
            }
            (EventKind::Enter, _) => format!("{object} enters {name}"),
            (EventKind::Enabled, _) => format!("{name} of {object} is enabled"),
            (EventKind::Disabled, _) => format!("{name} of {object} is disabled"),
            (EventKind::Succeeded, _) => format!("{name} of {object} has succeeded"),
            (EventKind::SequenceFailed, _) => format!("{name} of {object} has failed"),
            (EventKind::Satisfied, _) => format!("{name} starts in {asset}"),
            (EventKind::Complete, _) => format!("{name} is complete in {asset}"),
            (EventKind::Then, _) => format!("{object}: {name} passes"),
            (EventKind::ZoneEnter, _) => format!("{name} enters {object}"),
            (EventKind::ZoneExit, _) => format!("{name} exits {object}"),
            (EventKind::Activated, _) => format!("{name} activates {object}"),
            (EventKind::Failed | EventKind::Blocked, _) => format!("{object} turns away {name}"),
            (EventKind::Damaged, _) => format!("{object} takes {name} damage"),
            (EventKind::StatEmpty, _) => format!("{name} of {object} is empty"),
            (EventKind::Ignored, _) => format!("{object} ignores a hit"),
            (EventKind::Missed, _) => format!("A hit misses {object}"),
            (EventKind::ProfileEnter, _) => format!("{object} takes the profile {name}"),
            (EventKind::Pause, _) => format!("{asset} of {object} pauses the run"),
            (EventKind::Warning, _) => format!("{object}: {name}"),
            (EventKind::Log, _) => format!("{object}: {name}"),
            (EventKind::Signal, _) => format!("{object} sends {name}"),
            (EventKind::Effect, _) => format!("{object} asks the game for {name}"),
            (EventKind::Spawn, _) => format!("{object} spawns {name}"),
            (EventKind::Remove, _) => format!("{object} removes {name}"),
            (EventKind::Refused, _) => refusal_in_words(event),
            (EventKind::Error, _) => format!("{object}: {name}"),
            _ => return,
        };
        let status = match event.event {
            EventKind::Pause | EventKind::Warning | EventKind::Refused => Status::Warning,
            EventKind::Error => Status::Error,
            EventKind::Succeeded => Status::True,
            EventKind::SequenceFailed => Status::False,
            _ => Status::Info,
        };
        self.note_at(event.tick, status, &text);
    }

    fn say(&mut self, tick: Option<u32>, status: Status, text: &str, object: &str) {
        if let Some(tick) = tick {
            self.forget_after(tick);
            self.last_tick = tick;
        }
        let (text, object) = (text.to_owned(), object.to_owned());
        let line = Message { status, text, object, is_of_run: tick.is_some() };
        let occurrence = Occurrence { tick: tick.unwrap_or(0), number: self.numbers.end };
        self.lines.entry(line).or_default().push(occurrence);
        self.numbers.end += 1;
        let count = self.numbers.end - self.numbers.start;
        if self.lines.len() > MOST_LINES || count > MOST_OCCURRENCES {
            self.numbers.start += count / 2;
            let oldest = self.numbers.start;
            self.prune(|all| drop(all.drain(..all.partition_point(|it| it.number < oldest))));
        }
    }

    /// Drops what the run said after a tick, as it goes another way from there.
    pub fn forget_after(&mut self, tick: u32) {
        if tick < self.last_tick {
            self.last_tick = tick;
            self.prune(|all| all.truncate(all.partition_point(|it| it.tick <= tick)));
        }
    }

    fn prune(&mut self, cut: impl Fn(&mut Vec<Occurrence>)) {
        self.lines.values_mut().for_each(cut);
        self.lines.retain(|_, occurrences| !occurrences.is_empty());
    }

    pub fn clear(&mut self) {
        self.lines.clear();
        self.numbers = 0..0;
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The lines that pass the filters, each with how often it had been said by a tick. The one
    /// that was said last comes last.
    pub fn shown(&self, tick: Option<u32>) -> Vec<(&Message, usize)> {
        let filter = self.filter.trim().to_lowercase();
        let has_it = |text: &String| filter.is_empty() || text.to_lowercase().contains(&filter);
        let passes = |line: &Message| {
            !self.hidden.contains(&line.status) && (has_it(&line.text) || has_it(&line.object))
        };
        let said = self.lines.iter().filter(|(line, _)| passes(line)).filter_map(|(line, all)| {
            let repeats = all.partition_point(|it| tick.is_none_or(|tick| it.tick <= tick));
            Some((all[..repeats].last()?.number, line, repeats))
        });
        let mut said: Vec<_> = said.collect();
        said.sort_unstable_by_key(|(number, ..)| *number);
        let latest = said.drain(said.len().saturating_sub(MOST_SHOWN)..);
        latest.map(|(_, line, repeats)| (line, repeats)).collect()
    }
}

fn refusal_in_words(TraceEvent { object, asset, name, refusal, .. }: &TraceEvent) -> String {
    let action = format!("{object}: \"{name}\" in {asset}");
    match refusal {
        Some(Refusal::Missing) => format!("{action} lacks its target, a component or a value"),
        Some(_) => format!("{action} is refused"),
        None => format!("{object}: {name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(console: &Console, tick: Option<u32>) -> Vec<(&str, usize)> {
        console.shown(tick).into_iter().map(|(line, repeats)| (&*line.text, repeats)).collect()
    }

    #[test]
    fn repeats_collapse_and_old_lines_go() {
        let mut console = Console::default();
        ["a", "b", "a"].iter().for_each(|text| console.log(Status::True, text, "Guard"));
        assert_eq!(read(&console, None), [("b", 1), ("a", 2)]);

        (0..=MOST_LINES).for_each(|number| console.note(Status::Info, &number.to_string()));
        assert!(console.lines.len() <= MOST_LINES);
        assert_eq!(read(&console, None)[0].0, (MOST_LINES + 1 - MOST_SHOWN).to_string());
    }

    #[test]
    fn it_reads_as_it_did_at_a_tick_and_forgets_a_future_that_was_dropped() {
        let mut console = Console::default();
        for (tick, text) in [(1, "a"), (2, "b"), (3, "a"), (4, "c")] {
            console.note_at(tick, Status::Info, text);
        }
        console.note(Status::Info, "saved");
        assert_eq!(read(&console, Some(2)), [("a", 1), ("b", 1), ("saved", 1)]);
        console.note_at(2, Status::Info, "a");
        assert_eq!(read(&console, Some(9)), [("b", 1), ("saved", 1), ("a", 2)]);
    }
}
