//! What the editor has told a running game, and whether that runs the project's logic.

use std::sync::Arc;

use gatewright_compiler::Compiled;
use gatewright_runtime::Object;
use gatewright_runtime::link::protocol::{Breakpoint, Command};
use gatewright_runtime::record::format::VariableName;
use gatewright_sim::GameProgram;

use super::listener::{Peer, PeerState};
use crate::editor::session::document::Doc;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum LogicState {
    /// The game has not said yet.
    #[default]
    Unknown,
    Same,
    Other,
    /// The project's is on its way.
    Sent,
    /// The project cannot be exported as it is.
    HasErrors,
    Refused(String),
}

pub(super) struct Connection {
    peer: Peer,
    /// As of this frame.
    pub state: PeerState,
    pub logic: LogicState,
    program: Option<Arc<GameProgram>>,
    /// The state of the project that [`Self::logic`] is about.
    compared: Option<Arc<Compiled>>,
    /// A game that has once run the project's logic gets each edit. Any other is left alone.
    follows_edits: bool,
    is_held: bool,
    /// The pauses of the game's that have been noticed.
    pauses: u64,
    watched: Vec<Object>,
    breakpoints: Vec<Breakpoint>,
}

impl Connection {
    pub fn new(peer: Peer) -> Self {
        let (state, logic, program, compared, watched, breakpoints) = Default::default();
        let (follows_edits, is_held, pauses) = Default::default();
        Self {
            peer,
            state,
            logic,
            program,
            compared,
            follows_edits,
            is_held,
            pauses,
            watched,
            breakpoints,
        }
    }

    pub fn poll(&mut self) {
        let state = self.peer.state();
        if state.program != self.state.program {
            self.program =
                state.program.as_ref().and_then(|it| GameProgram::read(it).ok()).map(Arc::new);
            self.compared = None;
        }
        if let Some(cause) = state.refusal.as_ref().filter(|_| self.logic == LogicState::Sent) {
            self.logic = LogicState::Refused(cause.clone());
        }
        self.state = state;
    }

    pub fn send(&self, command: Command) {
        self.peer.send(command);
    }

    /// Pauses the game, or lets it go on.
    pub fn hold(&mut self, is_held: bool) {
        if std::mem::replace(&mut self.is_held, is_held) != is_held {
            self.send(if is_held { Command::Pause } else { Command::Resume });
        }
    }

    pub fn step(&mut self) {
        self.is_held = true;
        self.send(Command::Step);
    }

    /// Whether the game has paused by itself since the last call, as at a breakpoint.
    pub fn take_own_pause(&mut self) -> bool {
        let is_new = std::mem::replace(&mut self.pauses, self.state.pauses) != self.state.pauses;
        let is_own = is_new && self.state.is_paused && !self.is_held;
        self.is_held |= is_own;
        is_own
    }

    pub fn watch(&mut self, objects: Vec<Object>) {
        if objects != self.watched {
            self.watched.clone_from(&objects);
            self.send(Command::Watch(objects));
        }
    }

    pub fn stop_at(&mut self, breakpoints: Vec<Breakpoint>) {
        if breakpoints != self.breakpoints {
            self.breakpoints.clone_from(&breakpoints);
            self.send(Command::Breakpoints(breakpoints));
        }
    }

    /// For a game that is no longer on show.
    pub fn let_go(&mut self) {
        self.stop_at(Vec::new());
        self.watch(Vec::new());
        self.is_held = true;
        self.hold(false);
    }

    /// Compares the game's logic with the project's after either has changed, and sends an edit on.
    pub fn follow_edits(&mut self, doc: &Doc) {
        let (Some(program), compiled) = (&self.program, doc.compiled()) else { return };
        let before = self.compared.replace(compiled.clone());
        if before.as_ref().is_some_and(|it| it.shares_logic_with(&compiled)) {
            return;
        }
        let is_same = program.differences(&compiled.play_export(), &doc.catalog()).is_empty();
        let is_on_its_way = self.logic == LogicState::Sent;
        self.follows_edits |= is_same;
        self.logic = if is_same { LogicState::Same } else { LogicState::Other };
        // An edit that is undone at once has to overtake the one that was sent.
        if before.is_some() && self.follows_edits && (!is_same || is_on_its_way) {
            self.send_logic(doc);
        }
    }

    pub fn send_logic(&mut self, doc: &Doc) {
        let compiled = doc.compiled();
        self.follows_edits = true;
        let Ok(text) = compiled.export_text() else { return self.logic = LogicState::HasErrors };
        self.send(Command::Export(text));
        self.logic = LogicState::Sent;
        // A reload keeps the values of variables, but whoever edits a first value means to see it.
        for (name, _, value) in
            self.program.iter().flat_map(|it| it.edited_values(&compiled.play_export()))
        {
            self.send(Command::Set(VariableName::Variable(name), None, (&value).into()));
        }
    }
}
