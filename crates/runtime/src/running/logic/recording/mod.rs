//! Starting and stopping recordings. `taping` writes them, and `replaying` plays their inputs.

#[cfg(feature = "link")]
mod linking;
mod replaying;
mod survey;
mod taping;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use super::Logic;
use crate::Object;
use crate::record::outputs::{FileSink, Job, MemorySink, Outputs, Sink, Slot};
use crate::record::tape::Tape;
use crate::values::time;

/// A clone of a logic records nothing.
#[derive(Debug)]
pub(crate) struct Recorder<P> {
    /// It is here while ticks are being recorded, but for the length of a call that has taken it.
    pub tape: Option<Box<Tape<P>>>,
    session: Option<Box<Session>>,
    watched: BTreeSet<Object>,
}

impl<P> Default for Recorder<P> {
    fn default() -> Self {
        Self { tape: None, session: None, watched: BTreeSet::new() }
    }
}

impl<P> Clone for Recorder<P> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<P> Recorder<P> {
    #[inline(always)]
    pub(super) fn is_taping(&self) -> bool {
        self.tape.is_some()
    }

    /// Whether there is a file, a memory or a link, connected or not.
    #[inline(always)]
    pub(super) fn is_on(&self) -> bool {
        self.session.is_some()
    }

    /// Whether the editor has kept the latest tick from beginning.
    #[inline(always)]
    pub(super) fn skips_tick(&self) -> bool {
        self.session.as_ref().is_some_and(|it| it.skips_tick)
    }
}

#[derive(Debug)]
struct Session {
    #[cfg(feature = "link")]
    link: Option<linking::Linked>,
    outputs: Outputs,
    /// The sinks that are open.
    slots: Vec<Slot>,
    /// The ticks that have begun, and their nanoseconds.
    ticks: u32,
    time: u64,
    is_in_tick: bool,
    piece: taping::Piece,
    /// Whether a sink waits for a piece to start with.
    wants_snapshot: bool,
    skips_tick: bool,
    /// If the game is the mock scene, the names that it knows.
    mock_names: Option<Vec<String>>,
}

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Records into a file from the next tick on, until [`Logic::stop_recording`] or until the logic
    /// is dropped. After a crash the file plays up to about a second before.
    ///
    /// # Errors
    /// If the file cannot be made, or an earlier one could not be written.
    pub fn record_to(&mut self, path: impl AsRef<Path>) -> io::Result<()> {
        self.close(Slot::File)?;
        self.record_into(File::create(path)?)
    }

    /// Like [`Logic::record_to`], for anything that can be written to. Another thread does that.
    ///
    /// # Errors
    /// If the first bytes cannot be written, or an earlier recording could not.
    pub fn record_into(&mut self, out: impl Write + Send + 'static) -> io::Result<()> {
        self.close(Slot::File)?;
        self.open(Slot::File, FileSink::new(out)?)
    }

    /// Keeps the latest `time` of play in memory, for [`Logic::save_recent`]. It keeps less where that
    /// would take over `most_bytes`, but always the second that is being played.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn keep_recent(&mut self, time: Duration, most_bytes: usize) -> io::Result<()> {
        self.open(Slot::Memory, MemorySink::new(time::nanos(time), most_bytes))
    }

    /// Writes what [`Logic::keep_recent`] has kept, up to the last finished tick, and goes on keeping.
    ///
    /// # Errors
    /// If no tick has been kept, or the file cannot be written.
    pub fn save_recent(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let session = self.recorder.session.as_ref();
        let reel = session.map(|it| it.outputs.ask(Job::Recent)).transpose()?;
        let reel = reel.filter(|it| it.first().is_some());
        let reel = reel.ok_or_else(|| io::Error::other("no ticks have been kept"))?;
        reel.write_to(&mut BufWriter::new(File::create(path)?))
    }

    /// Finishes the file, and lets go of what is kept in memory.
    ///
    /// # Errors
    /// If the file could not be written in full. It plays up to there.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        self.close(Slot::Memory).and(self.close(Slot::File))
    }

    /// Has recordings hold all that the object's lists could ask, and not only what they did. The
    /// editor can then explain any row of it, and try edited logic on it. That costs more questions to
    /// the game, so watch a few objects and not all.
    pub fn watch(&mut self, object: Object, is_watched: bool) {
        match is_watched {
            true => self.recorder.watched.insert(object),
            false => self.recorder.watched.remove(&object),
        };
    }

    /// Tells a recording that has been opened that its game is the mock scene. All objects are watched.
    #[doc(hidden)]
    pub fn record_as_mock(&mut self, names: Vec<String>) {
        if let Some(session) = &mut self.recorder.session {
            session.mock_names = Some(names);
        }
    }

    /// Whether an editor has paused the logic over the live link. Ticks then do nothing, and a game
    /// will usually stop its own world too.
    pub fn is_paused(&self) -> bool {
        #[cfg(feature = "link")]
        return self.link_state() == crate::link::LinkState::Paused;
        #[cfg(not(feature = "link"))]
        false
    }

    fn open(&mut self, slot: Slot, sink: impl Sink + 'static) -> io::Result<()> {
        let session = match &mut self.recorder.session {
            Some(session) => session,
            none => none.insert(Box::new(Session {
                #[cfg(feature = "link")]
                link: None,
                outputs: Outputs::start()?,
                slots: Vec::new(),
                ticks: self.signals.tick as u32,
                time: 0,
                is_in_tick: false,
                piece: taping::Piece::default(),
                wants_snapshot: false,
                skips_tick: false,
                mock_names: None,
            })),
        };
        session.outputs.send(Job::Open(slot, Box::new(sink)));
        session.slots.retain(|it| *it != slot);
        session.slots.push(slot);
        session.wants_snapshot = true;
        Ok(())
    }

    fn close(&mut self, slot: Slot) -> io::Result<()> {
        let Some(session) = &mut self.recorder.session else { return Ok(()) };
        let outcome = session.outputs.ask(|reply| Job::Close(slot, reply));
        session.slots.retain(|it| *it != slot);
        if session.slots.is_empty() {
            self.drop_tape();
            self.recorder.session = None;
        }
        outcome?
    }
}
