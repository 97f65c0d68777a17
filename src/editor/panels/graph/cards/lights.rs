//! What the watched object's sequence or checklist is doing, card by card.

use gatewright_canvas::{CardLight, LineLight, Tone};
use gatewright_catalog::Catalog;
use gatewright_compiler::brief_title;
use gatewright_model::sequence::{Ending, Sequence, Trigger};
use gatewright_model::watcher::Checklist;
use gatewright_model::{Join, List, ListSlot, PartId};
use gatewright_runtime::export::{Part, Site};
use gatewright_runtime::{EventStatus, Phase, TriggerStage, TriggerStatus};
use gatewright_sim::Watch;

use super::sketch::shown_rows;
use crate::editor::session::{Board, Cards, Piece, RunView};

type Lit = (Piece, String, CardLight);

/// Each card with its name and its light. There are none while nothing plays.
pub fn card_lights(run: RunView, board: &Board) -> Vec<Lit> {
    let (Some(watch), catalog) = (run.watch(&board.asset), run.doc.catalog()) else {
        return Vec::new();
    };
    let (name, now) = (board.asset.name(), run.doc.project());
    let is_edited = run.playback.earlier().map(|it| it.played_project()).is_some_and(|then| {
        then.sequences.get(name) != now.sequences.get(name)
            || then.checklists.get(name) != now.checklists.get(name)
    });
    let traced = run.watch_as_played(&board.asset).filter(|_| !is_edited);
    let lighter = Lighter { run, board, watch: &watch, traced, catalog: &catalog };
    match &board.cards {
        Cards::Sequence(sequence) => lighter.sequence(sequence),
        Cards::Checklist(checklist) => lighter.checklist(checklist),
    }
    .unwrap_or_default()
}

struct Lighter<'a> {
    run: RunView<'a>,
    board: &'a Board,
    watch: &'a Watch<'a>,
    /// It gives the results of rows, unless the cards show other rows than those that ran.
    traced: Option<Watch<'a>>,
    catalog: &'a Catalog,
}

fn light(tone: Tone, caption: impl Into<String>) -> CardLight {
    CardLight { tone, caption: caption.into(), ..CardLight::default() }
}

/// `open` has the triggers before it that have not completed.
fn waiting_for(trigger: &Trigger, open: &[String]) -> String {
    let completed = trigger.after.len().saturating_sub(open.len());
    let names = open.join(", ");
    match trigger.awaits.of(trigger.after.len()).saturating_sub(completed) {
        missing if missing >= open.len() => format!("Waits for {names}"),
        missing => format!("Waits for {missing} of {names}"),
    }
}

impl Lighter<'_> {
    /// The results of a list's lines, and what it waits for: the rows that keep it false.
    fn results(&self, holder: &str, part: Part, list: &List) -> (Vec<LineLight>, String) {
        let Some(trace) = self.traced.and_then(|it| it.trace(&Site::new(holder, part))) else {
            return Default::default();
        };
        let line = |(index, _)| match trace
            .rows
            .get::<usize>(index)
            .and_then(|row| row.outcome.result())
        {
            Some(true) => LineLight::Passes,
            Some(false) => LineLight::Fails,
            None => LineLight::None,
        };
        let lines: Vec<_> = shown_rows(list).map(line).collect();
        let failing = shown_rows(list)
            .zip(&lines)
            .filter(|(_, light)| !trace.result && **light == LineLight::Fails);
        let mut footer = String::new();
        for ((_, row), _) in failing {
            let word = match row.join {
                _ if footer.is_empty() => "Waits for:",
                Join::And => " and",
                Join::Or => " or",
            };
            footer += &format!("{word} {}", brief_title(row, self.catalog));
        }
        (lines, footer)
    }

    /// Says in the footer if the results of one of the card's lists depend on errors.
    fn checked(&self, mut card: CardLight, holder: PartId, slot: ListSlot) -> CardLight {
        if self.traced.is_some()
            && self.run.running_warning(&self.board.list(holder, slot)).is_some()
        {
            // It comes first, as a long footer loses its end.
            card.footer = format!("Result incomplete. {}", card.footer).trim_end().to_owned();
        }
        card
    }

    fn sequence(&self, sequence: &Sequence) -> Option<Vec<Lit>> {
        let status = self.watch.sequence()?;
        let (mut enable, mut disable) =
            (light(Tone::Done, "Enabled"), light(Tone::Waiting, "Not yet"));
        match status.phase {
            Phase::Waiting => {
                let (lines, footer) = self.results("", Part::Enable, &sequence.enable);
                enable = CardLight { lines: vec![lines], footer, ..light(Tone::Active, "Waiting") };
                enable = self.checked(enable, sequence.id(), ListSlot::Enable);
            }
            Phase::Running => {
                disable.lines = vec![self.results("", Part::Disable, &sequence.disable).0];
                disable = self.checked(disable, sequence.id(), ListSlot::Disable);
            }
            _ => {
                disable = match status.ending {
                    Some(Ending::Succeeded) => light(Tone::Done, "Succeeded"),
                    Some(Ending::Failed) => light(Tone::Failed, "Failed"),
                    None => light(Tone::Done, "Disabled"),
                }
            }
        }
        let is_running = status.phase == Phase::Running;
        let triggers = sequence
            .triggers
            .iter()
            .zip(&status.triggers)
            .filter(|_| status.phase != Phase::Waiting);
        let triggers = triggers.map(|((name, it), status)| {
            (Piece::Card(it.id()), name.clone(), self.trigger(name, it, status, is_running))
        });
        let [enable, disable] =
            [(Piece::Entry, "Enable", enable), (Piece::End, "Disable", disable)]
                .map(|(piece, name, light)| (piece, name.to_owned(), light));
        Some(std::iter::once(enable).chain(triggers).chain([disable]).collect())
    }

    fn trigger(
        &self,
        name: &str,
        trigger: &Trigger,
        status: &TriggerStatus,
        is_running: bool,
    ) -> CardLight {
        let events = shown_rows(&trigger.events).map(|(index, _)| match status.events.get(index) {
            Some(EventStatus::Running(share)) => LineLight::Running(*share),
            Some(EventStatus::Done) => LineLight::Done,
            Some(EventStatus::Refused) => LineLight::Fails,
            Some(EventStatus::Stopped) => LineLight::Stopped,
            _ => LineLight::None,
        });
        let (mut start, mut end) = (Vec::new(), Vec::new());
        let mut card = light(Tone::Waiting, "Unsatisfied");
        match status.stage {
            TriggerStage::Complete => card = light(Tone::Done, "Complete"),
            TriggerStage::Satisfied if !is_running => card = light(Tone::Done, "Stopped"),
            _ if !is_running => {}
            TriggerStage::Satisfied => {
                card = light(Tone::Active, format!("Satisfied {:.1} s", status.time.as_secs_f32()));
                (end, card.footer) = self.results(name, Part::End, &trigger.end);
                card = self.checked(card, trigger.id(), ListSlot::End);
            }
            _ if !status.waits_for.is_empty() => {
                card.footer = waiting_for(trigger, &status.waits_for)
            }
            _ => {
                (start, card.footer) = self.results(name, Part::Start, &trigger.start);
                card = self.checked(card, trigger.id(), ListSlot::Start);
            }
        }
        // The first section has the trigger's terms, which are no rows.
        CardLight { lines: vec![Vec::new(), start, events.collect(), end], ..card }
    }

    fn checklist(&self, checklist: &Checklist) -> Option<Vec<Lit>> {
        let status = self.watch.watcher()?;
        let entries = checklist.entries.iter().zip(&status.entries).enumerate().map(
            |(index, ((name, entry), own))| {
                let mut card = match (status.current == Some(index), own.is_completed) {
                    (true, _) => CardLight {
                        lines: vec![self.results(name, Part::When, &entry.when).0],
                        ..light(Tone::Active, "Current")
                    },
                    (_, true) => light(Tone::Done, "Completed"),
                    _ => light(Tone::Waiting, "Not completed"),
                };
                card.footer = own
                    .last_result
                    .map(|result| format!("Last result {result}"))
                    .unwrap_or_default();
                if status.current == Some(index) || own.last_result.is_some() {
                    card = self.checked(card, entry.id(), ListSlot::When);
                }
                (Piece::Card(entry.id()), name.clone(), card)
            },
        );
        let first = if status.is_enabled {
            light(Tone::Done, "Enabled")
        } else {
            light(Tone::Waiting, "Disabled")
        };
        let last = (checklist.once && status.current.is_none())
            .then(|| (Piece::End, "Done".to_owned(), light(Tone::Done, "Reached")));
        Some(
            std::iter::once((Piece::Entry, "Evaluate".to_owned(), first))
                .chain(entries)
                .chain(last)
                .collect(),
        )
    }
}
