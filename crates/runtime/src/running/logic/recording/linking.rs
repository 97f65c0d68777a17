//! The logic's end of the live link.

use std::io;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::link::dialer::{Dialer, Line};
use crate::link::protocol::{Breakpoint, Command};
use crate::link::{LinkAddress, LinkState};
use crate::logic::Source;
use crate::record::outputs::Slot;
use crate::{Event, Export, Logic, Object};

#[derive(Debug)]
pub(super) struct Linked {
    dialer: Dialer,
    /// The number of the connection that the rest belongs to.
    connection: u64,
    /// As of the latest tick.
    pub is_connected: bool,
    watched: Vec<Object>,
    breakpoints: Arc<FxHashSet<Breakpoint>>,
}

/// Pauses the logic once the tick in which it meets one has ended.
pub(super) struct Breakpoints {
    set: Arc<FxHashSet<Breakpoint>>,
    line: Arc<Line>,
}

impl Breakpoints {
    #[inline]
    pub fn check(&self, source: Source<'_>, event: Event<'_>) {
        let is_set =
            || Breakpoint::at(source.asset, event).is_some_and(|it| self.set.contains(&it));
        if matches!(event, Event::Pause) || (!self.set.is_empty() && is_set()) {
            self.line.pause();
        }
    }
}

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Dials the editor from another thread, and again whenever the connection is lost. While it is
    /// connected, the editor sees the game under this name, and can pause and change its logic.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn link(&mut self, game_name: &str, address: LinkAddress) -> io::Result<()> {
        let dialer = Dialer::start(game_name, address)?;
        self.open(Slot::Link, dialer.line.clone())?;
        if let Some(session) = &mut self.recorder.session {
            let (watched, breakpoints) = Default::default();
            session.link =
                Some(Linked { dialer, connection: 0, is_connected: false, watched, breakpoints });
        }
        Ok(())
    }

    /// Hangs up, and dials no more.
    pub fn unlink(&mut self) {
        if let Some(session) = &mut self.recorder.session {
            (session.link, session.skips_tick) = (None, false);
        }
        // A link has nothing to finish, so this cannot fail.
        let _ = self.close(Slot::Link);
    }

    /// Where the live link stands.
    pub fn link_state(&self) -> LinkState {
        self.linked().map_or(LinkState::Off, |it| it.dialer.line.state())
    }

    /// The export that the editor has sent since the last call. Bind it and [reload](Logic::reload),
    /// or else [say why not](Logic::refuse_export).
    pub fn take_export(&mut self) -> Option<Export> {
        self.linked()?.dialer.line.take_export()
    }

    /// Tells the editor why the game goes on with the export that it has.
    pub fn refuse_export(&self, cause: impl std::fmt::Display) {
        if let Some(link) = self.linked() {
            link.dialer.line.refuse_export(cause.to_string());
        }
    }

    fn linked(&self) -> Option<&Linked> {
        self.recorder.session.as_ref()?.link.as_ref()
    }

    pub(super) fn watched_by_editor(&self) -> impl Iterator<Item = Object> {
        self.linked().into_iter().flat_map(|it| it.watched.iter().copied())
    }

    pub(super) fn breakpoints(&self) -> Option<Breakpoints> {
        let link = self.linked().filter(|it| it.is_connected)?;
        Some(Breakpoints { set: link.breakpoints.clone(), line: link.dialer.line.clone() })
    }

    /// Carries out what the editor has asked for, before a tick begins.
    pub(super) fn obey_editor(&mut self) {
        let Some(session) = &mut self.recorder.session else { return };
        let Some(link) = &mut session.link else { return };
        let news = link.dialer.line.begin_tick();
        let connection = news.connection.unwrap_or(0);
        if std::mem::replace(&mut link.connection, connection) != connection {
            (link.watched, link.breakpoints) = Default::default();
            session.wants_snapshot = true;
        }
        (link.is_connected, session.skips_tick) = (news.connection.is_some(), news.is_paused);
        link.watched = news.watched.unwrap_or(std::mem::take(&mut link.watched));
        if let Some(breakpoints) = news.breakpoints {
            link.breakpoints = Arc::new(breakpoints.into_iter().collect());
        }
        for command in news.changes {
            match command {
                Command::Set(name, holder, value) => self.set_by_name(&name, holder, &value),
                Command::Signal(signal) => self.signals_mut().send((&signal).into()),
                _ => {}
            }
        }
    }
}
