//! A sequence or a checklist, described for the canvas.

use gatewright_canvas::{Edge, EdgeId, Section, Shape};
use gatewright_catalog::{Catalog, RowSort};
use gatewright_compiler::{Problem, brief_title, target_name};

use gatewright_model::sequence::{Awaited, Sequence, Trigger};
use gatewright_model::watcher::{Checklist, Settings};
use gatewright_model::{Join, List, Row, Target};

use crate::editor::icons;
use crate::editor::session::{Board, Cards, Description, Piece};

/// What a sequence's `markers` call its first and its last card.
pub(super) const ENDS: [(Piece, &str); 2] = [(Piece::Entry, "Enable"), (Piece::End, "Disable")];

pub(super) fn describe(board: &Board, catalog: &Catalog, problems: &[Problem]) -> Description {
    let mut sketch = Sketch { catalog, drawn: Description::default() };
    match &board.cards {
        Cards::Sequence(sequence) => sketch.sequence(sequence),
        Cards::Checklist(checklist) => sketch.checklist(checklist),
    }
    let bearer = |problem: &Problem| Some(board.card_holding(problem.place.inner.as_ref()?));
    sketch.drawn.marked(problems.iter().filter_map(|problem| Some((bearer(problem)?, problem))))
}

/// The rows that a card has a line for, each with its index in the list.
pub(super) fn shown_rows(list: &List) -> impl Iterator<Item = (usize, &Row)> {
    list.rows.iter().enumerate().filter(|(_, row)| list.active && row.active)
}

struct Sketch<'a> {
    catalog: &'a Catalog,
    drawn: Description,
}

impl Sketch<'_> {
    fn section(&self, title: &str, list: &List, while_empty: &str) -> Section {
        let line = |(place, (_, row)): (usize, (usize, &Row))| {
            let is_alternative =
                place > 0 && list.sort == RowSort::Condition && row.join == Join::Or;
            format!("{}{}", if is_alternative { "or " } else { "" }, brief_title(row, self.catalog))
        };
        let mut lines: Vec<_> = shown_rows(list).enumerate().map(line).collect();
        if lines.is_empty() && !while_empty.is_empty() {
            lines.push(while_empty.to_owned());
        }
        Section { title: title.to_owned(), lines }
    }

    /// Adds an arrow that follows from the rest.
    fn implied(&mut self, from: Piece, to: Piece) {
        // No piece has such a number, as none of these can be selected.
        let id = EdgeId((1 << 61) + self.drawn.edges.len() as u64);
        self.drawn.edges.push(Edge { is_implied: true, ..Edge::new(id, from.node(), to.node()) });
    }

    fn sequence(&mut self, sequence: &Sequence) {
        let [(first, enable), (last, disable)] = ENDS;
        let sections = vec![self.section("", &sequence.enable, "On start")];
        let card =
            self.drawn.node(first, Shape::Start, enable, sequence.markers.get(enable).copied());
        (card.sections, card.icon) = (sections, if sequence.repeat { icons::REPEAT } else { "" });
        for (name, trigger) in sequence.triggers.iter() {
            let lists =
                [("Start", &trigger.start), ("Events", &trigger.events), ("End", &trigger.end)];
            let lists = lists.map(|(title, list)| self.section(title, list, ""));
            let sections = std::iter::once(terms(trigger)).chain(lists).collect();
            let card =
                self.drawn.node(Piece::Card(trigger.id()), Shape::Card, name, trigger.position);
            (card.sections, card.icon) =
                (sections, if trigger.repeat { icons::REPEAT } else { "" });
        }
        let sections = vec![
            self.section("Early if", &sequence.disable, ""),
            self.section("Clean-up", &sequence.clean_up, ""),
        ];
        self.drawn
            .node(last, Shape::End, disable, sequence.markers.get(disable).copied())
            .sections = sections;
        for note in &sequence.notes {
            self.drawn.node(Piece::Note(note.id()), Shape::Note, &note.text, Some(note.position));
        }
        self.wires(sequence);
    }

    fn wires(&mut self, sequence: &Sequence) {
        let awaited: std::collections::HashSet<_> =
            sequence.triggers.values().filter(|it| !it.optional).flat_map(|it| &it.after).collect();
        for (name, trigger) in sequence.triggers.iter() {
            let card = Piece::Card(trigger.id());
            for earlier in trigger.after.iter().filter_map(|earlier| sequence.triggers.get(earlier))
            {
                let wire = Piece::Wire(earlier.id(), trigger.id());
                self.drawn.edge(wire, Piece::Card(earlier.id()).node(), Some(card.node()));
            }
            if trigger.after.is_empty() {
                self.implied(Piece::Entry, card);
            }
            if !awaited.contains(name) && !trigger.repeat && !trigger.optional {
                self.implied(card, Piece::End);
            }
        }
    }

    fn checklist(&mut self, checklist: &Checklist) {
        let lines = schedule(&checklist.settings);
        self.drawn.node(Piece::Entry, Shape::Start, "Evaluate", None).sections =
            vec![Section { title: String::new(), lines }];
        let cards: Vec<_> =
            checklist.entries.values().map(|entry| Piece::Card(entry.id())).collect();
        for ((name, entry), card) in checklist.entries.iter().zip(&cards) {
            let sections = vec![
                self.section("If", &entry.when, "Always"),
                self.section("Then", &entry.then, ""),
                self.section("Else", &entry.otherwise, ""),
            ];
            self.drawn.node(*card, Shape::Card, name, None).sections = sections;
        }
        if checklist.once {
            self.drawn.node(Piece::End, Shape::End, "Done", None);
        }
        let last = if checklist.once { Some(Piece::End) } else { cards.first().copied() };
        let chain: Vec<_> = std::iter::once(Piece::Entry).chain(cards).chain(last).collect();
        chain.windows(2).for_each(|pair| self.implied(pair[0], pair[1]));
    }
}

/// Whether a trigger is optional, and how many of those before it it waits for, unless that is all.
fn terms(trigger: &Trigger) -> Section {
    let count = trigger.after.len();
    let awaits = match trigger.awaits {
        Awaited::Any if count > 1 => Some(format!("After any of {count}")),
        Awaited::AtLeast(least) => Some(format!("After {least} of {count}")),
        _ => None,
    };
    let optional = trigger.optional.then(|| "Optional".to_owned());
    Section { title: String::new(), lines: optional.into_iter().chain(awaits).collect() }
}

fn schedule(settings: &Settings) -> Vec<String> {
    let repeat = settings.repeat.as_ref().map(|seconds| {
        match seconds.constant().and_then(|it| it.as_number()) {
            Some(0.0) => "Every tick".to_owned(),
            _ => format!("Every {seconds} s"),
        }
    });
    let times = [
        settings.on_enable.then(|| "On enable".to_owned()),
        repeat,
        settings.on_disable.then(|| "On disable".to_owned()),
    ];
    let mut lines: Vec<_> = times.into_iter().flatten().collect();
    if lines.is_empty() {
        lines.push("Only when called".to_owned());
    }
    lines.extend(
        (settings.target != Target::Dynamic)
            .then(|| format!("On {}", target_name(&settings.target))),
    );
    lines
}
