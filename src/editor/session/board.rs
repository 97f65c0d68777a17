//! What is selected in a graph of cards: a sequence or a checklist.

use std::sync::Arc;

use gatewright_model::machine::Shelf;
use gatewright_model::sequence::Sequence;
use gatewright_model::watcher::Checklist;
use gatewright_model::{Asset, Inner, ListRef, PartId, Referent, Subject};

use super::graph::{GraphCue, Piece};
use super::{Request, Session};
use crate::editor::dock::Pane;

/// The sequence or checklist that is the active tab, as it is now.
#[derive(Clone)]
pub struct Board {
    pub asset: Asset,
    pub id: PartId,
    pub cards: Cards,
    pub selected: Vec<Piece>,
}

#[derive(Clone)]
pub enum Cards {
    Sequence(Arc<Sequence>),
    Checklist(Arc<Checklist>),
}

impl Board {
    pub fn name(&self) -> &str {
        self.asset.name()
    }

    /// What one of its cards is called.
    pub fn noun(&self) -> &'static str {
        if let Cards::Sequence(_) = self.cards { "trigger" } else { "entry" }
    }

    /// The trigger or entry that a piece is.
    pub fn subject(&self, piece: Piece) -> Option<Subject> {
        let (id, asset) = (piece.part()?, self.name().to_owned());
        Some(match &self.cards {
            Cards::Sequence(sequence) => {
                Subject::new(Referent::Trigger(asset), sequence.trigger(id)?.0)
            }
            Cards::Checklist(checklist) => {
                Subject::new(Referent::Entry(asset), checklist.entry(id)?.1)
            }
        })
    }

    /// The card that a place in the asset is drawn on.
    pub fn card_holding(&self, inner: &Inner) -> Piece {
        match inner.shelf {
            Some(Shelf::Disable | Shelf::CleanUp) => Piece::End,
            _ if inner.holder == self.id => Piece::Entry,
            _ => Piece::Card(inner.holder),
        }
    }

    /// The selected cards and notes.
    pub fn selected_parts(&self) -> Vec<PartId> {
        self.selected.iter().filter_map(|piece| piece.part()).collect()
    }

    pub fn selected_cards(&self) -> Vec<Subject> {
        self.selected.iter().filter_map(|piece| self.subject(*piece)).collect()
    }

    pub fn list(&self, holder: PartId, shelf: Shelf) -> ListRef {
        ListRef::inner(&self.asset, holder, shelf)
    }
}

impl Session {
    pub fn open_board(&self) -> Option<Board> {
        let (asset, project) = (self.view.active_runnable()?, self.document.project());
        let cards = match &asset {
            Asset::Sequence(name) => Cards::Sequence(project.sequences.get(name)?.clone()),
            Asset::Checklist(name) => Cards::Checklist(project.checklists.get(name)?.clone()),
            _ => return None,
        };
        let id = project.id_of(&asset)?;
        let selected =
            self.view.graphs.get(&id).map(|graph| graph.selected.clone()).unwrap_or_default();
        Some(Board { asset, id, cards, selected })
    }

    /// Selects pieces of the board. What a lone card first waits for becomes the live list.
    pub fn select_cards(&mut self, board: &Board, pieces: Vec<Piece>) {
        let list = match (&board.cards, &pieces[..]) {
            (Cards::Sequence(_), [Piece::Entry]) => Some(board.list(board.id, Shelf::Enable)),
            (Cards::Sequence(_), [Piece::End]) => Some(board.list(board.id, Shelf::Disable)),
            (Cards::Sequence(sequence), [Piece::Card(id)]) => {
                let starts_at_once =
                    sequence.trigger(*id).is_some_and(|(_, it)| it.start.rows.is_empty());
                Some(board.list(*id, if starts_at_once { Shelf::End } else { Shelf::Start }))
            }
            (Cards::Checklist(_), [Piece::Card(id)]) => Some(board.list(*id, Shelf::When)),
            _ => None,
        };
        self.select_in(board.id, pieces, list);
    }

    /// Selects a piece, and brings it into view.
    pub fn show_card(&mut self, board: &Board, piece: Piece) {
        self.select_cards(board, vec![piece]);
        self.view_of(board.id).cue = Some(GraphCue::Reveal(piece));
        self.requests.push(Request::Show(Pane::Inspector));
    }

    /// Goes to a place in the asset that is the active tab.
    pub(super) fn show_inner(&mut self, inner: &Inner) {
        let Some(board) = self.open_board() else { return self.show_part(inner.holder) };
        self.show_card(&board, board.card_holding(inner));
    }
}
