//! The game's threads for the link. They do all the waiting, so the game itself never does.

use std::collections::VecDeque;
use std::io::{self, BufReader, BufWriter, Write};
use std::mem::take;
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use super::protocol::{self, Breakpoint, Command, MOST_WATCHED, PATIENCE, Report};
use super::{LinkAddress, LinkState};
use crate::record::frame::{Frame, FrameReader};
use crate::record::outputs::Sink;
use crate::{Export, Object};

const REDIAL: Duration = Duration::from_millis(500);

/// With more waiting for a slow editor, ticks are left out up to the next snapshot.
const MOST_WAITING_BYTES: usize = 8 << 20;

/// Values and signals beyond this are dropped, if the game does not tick.
const MOST_CHANGES: usize = 1_000;

/// Dropping it hangs up, and waits for the threads, as the library may be unloaded next.
#[derive(Debug)]
pub(crate) struct Dialer {
    pub line: Arc<Line>,
    thread: Option<JoinHandle<()>>,
}

/// What the game and the threads share. Nobody holds the lock while waiting for the network.
#[derive(Debug, Default)]
pub(crate) struct Line {
    shared: Mutex<Shared>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Shared {
    is_closed: bool,
    /// To end a greeting or a connection from another thread.
    socket: Option<TcpStream>,
    connection: Option<Connection>,
}

/// All that an editor has asked for ends with its connection, a pause too.
#[derive(Debug, Default)]
struct Connection {
    news: News,
    pace: Pace,
    export: Option<Export>,
    refusal: Option<String>,
    /// Whether the editor has last been told that the game is paused.
    told_paused: bool,
    /// Whether it has had a snapshot to start from.
    has_joined: bool,
    waiting: VecDeque<Frame>,
    waiting_bytes: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Pace {
    #[default]
    Running,
    OneTick,
    Paused,
}

/// What the editor has asked for since the tick before.
#[derive(Debug, Default)]
pub(crate) struct News {
    /// The number of the connection, if there is one. They count from 1.
    pub connection: Option<u64>,
    pub is_paused: bool,
    pub watched: Option<Vec<Object>>,
    pub breakpoints: Option<Vec<Breakpoint>>,
    pub changes: Vec<Command>,
}

impl Dialer {
    pub fn start(name: &str, address: LinkAddress) -> io::Result<Self> {
        let id = getrandom::u64().map_err(|cause| io::Error::other(cause.to_string()))?;
        let (line, hello) = (Arc::<Line>::default(), Report::Hello { name: name.to_owned(), id });
        let own = line.clone();
        let builder = Builder::new().name("gatewright link".to_owned());
        let thread = builder.spawn(move || own.keep_dialing(&address, &hello))?;
        Ok(Self { line, thread: Some(thread) })
    }
}

impl Drop for Dialer {
    fn drop(&mut self) {
        self.line.lock().is_closed = true;
        self.line.hang_up();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Line {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut Connection) -> T) -> Option<T> {
        let result = self.lock().connection.as_mut().map(change);
        self.changed.notify_all();
        result
    }

    pub fn state(&self) -> LinkState {
        match &self.lock().connection {
            None => LinkState::Dialing,
            Some(it) if it.pace == Pace::Paused => LinkState::Paused,
            Some(_) => LinkState::Connected,
        }
    }

    pub fn begin_tick(&self) -> News {
        let mut shared = self.lock();
        let Some(Connection { news, pace, .. }) = &mut shared.connection else {
            return News::default();
        };
        let fresh = News { connection: news.connection, ..News::default() };
        let news = News { is_paused: *pace == Pace::Paused, ..std::mem::replace(news, fresh) };
        if *pace == Pace::OneTick {
            *pace = Pace::Paused;
        }
        news
    }

    pub fn pause(&self) {
        self.change(|it| it.pace = Pace::Paused);
    }

    pub fn take_export(&self) -> Option<Export> {
        self.lock().connection.as_mut()?.export.take()
    }

    pub fn refuse_export(&self, cause: String) {
        self.change(|it| it.refusal = Some(cause));
    }

    fn hang_up(&self) {
        let mut shared = self.lock();
        shared.connection = None;
        // It fails only if the other side has hung up already.
        let _ = shared.socket.take().map(|it| it.shutdown(Shutdown::Both));
        self.changed.notify_all();
    }

    fn keep_dialing(&self, address: &LinkAddress, hello: &Report) {
        for number in 1.. {
            // Whatever has ended it, the game plays on and dials again. The editor tells the user.
            let _ = self.converse(address, hello, number);
            self.hang_up();
            let waited = self.changed.wait_timeout_while(self.lock(), REDIAL, |it| !it.is_closed);
            if waited.unwrap_or_else(PoisonError::into_inner).0.is_closed {
                return;
            }
        }
    }

    fn converse(&self, address: &LinkAddress, hello: &Report, number: u64) -> io::Result<()> {
        let stream = TcpStream::connect_timeout(&address.socket, 2 * REDIAL)?;
        let socket = stream.try_clone()?;
        self.while_open(|shared| shared.socket = Some(socket))?;
        protocol::greet_editor(&stream, address).map_err(io::Error::other)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        protocol::message(hello).map_err(io::Error::other)?.write_to(&mut &stream)?;
        let news = News { connection: Some(number), ..News::default() };
        self.while_open(|it| it.connection = Some(Connection { news, ..Connection::default() }))?;
        std::thread::scope(|scope| {
            let writer = Builder::new().name("gatewright link writer".to_owned());
            writer.spawn_scoped(scope, || {
                let _ = self.write_frames(&stream);
                self.hang_up();
            })?;
            let end = self.read_commands(&stream);
            self.hang_up();
            end
        })
    }

    fn while_open(&self, change: impl FnOnce(&mut Shared)) -> io::Result<()> {
        let mut shared = self.lock();
        if shared.is_closed {
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
        change(&mut shared);
        Ok(())
    }

    fn read_commands(&self, stream: &TcpStream) -> io::Result<()> {
        let mut frames = FrameReader::new(BufReader::new(stream));
        while let Some(frame) = frames.read().map_err(io::Error::other)? {
            match frame.decode().map_err(io::Error::other)? {
                Command::Export(text) => match Export::from_ron(&text) {
                    Ok(export) => _ = self.change(|it| it.export = Some(export)),
                    Err(cause) => self.refuse_export(cause.to_string()),
                },
                command => _ = self.change(|it| it.obey(command)),
            }
        }
        Ok(())
    }

    fn write_frames(&self, stream: &TcpStream) -> io::Result<()> {
        let mut out = BufWriter::new(stream);
        loop {
            let is_idle = |it: &mut Shared| it.connection.as_ref().is_some_and(Connection::is_idle);
            let waited = self.changed.wait_while(self.lock(), is_idle);
            let mut shared = waited.unwrap_or_else(PoisonError::into_inner);
            let Some(next) = shared.connection.as_mut().map(Connection::next_frame) else {
                return Ok(());
            };
            drop(shared);
            if let Some(frame) = next {
                frame.write_to(&mut out)?;
                out.flush()?;
            }
        }
    }
}

impl Connection {
    fn obey(&mut self, command: Command) {
        match command {
            Command::Heartbeat | Command::Export(_) => {}
            Command::Pause => self.pace = Pace::Paused,
            Command::Resume => self.pace = Pace::Running,
            Command::Step => self.pace = Pace::OneTick,
            Command::Watch(mut objects) => {
                objects.truncate(MOST_WATCHED);
                self.news.watched = Some(objects);
            }
            Command::Breakpoints(breakpoints) => self.news.breakpoints = Some(breakpoints),
            Command::Set(..) | Command::Signal(_) => {
                // A drag sends a value in each frame, and only its last one counts.
                self.news.changes.pop_if(|last| match (last, &command) {
                    (Command::Set(a, b, _), Command::Set(c, d, _)) => (&*a, &*b) == (c, d),
                    _ => false,
                });
                if self.news.changes.len() < MOST_CHANGES {
                    self.news.changes.push(command);
                }
            }
        }
    }

    fn is_paused(&self) -> bool {
        self.pace != Pace::Running
    }

    fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.refusal.is_none() && self.told_paused == self.is_paused()
    }

    fn next_frame(&mut self) -> Option<Frame> {
        if self.told_paused != self.is_paused() {
            self.told_paused = self.is_paused();
            return protocol::message(&Report::Paused(self.told_paused)).ok();
        }
        if let Some(cause) = take(&mut self.refusal) {
            return protocol::message(&Report::Refused(cause)).ok();
        }
        self.waiting.pop_front().inspect(|frame| self.waiting_bytes -= frame.byte_count())
    }

    fn has_room(&self) -> bool {
        self.waiting_bytes < MOST_WAITING_BYTES
    }

    fn queue(&mut self, frame: &Frame) {
        self.waiting_bytes += frame.byte_count();
        self.waiting.push_back(frame.clone());
    }
}

impl Sink for Arc<Line> {
    fn take(&mut self, frame: &Frame) -> bool {
        self.change(|it| (it.has_joined && it.has_room()).then(|| it.queue(frame)))
            .flatten()
            .is_some()
    }

    fn join(&mut self, program: &Frame, snapshot: &Frame) -> bool {
        let joined = self.change(|connection| {
            connection.has_joined = connection.has_room();
            if connection.has_joined {
                connection.queue(program);
                connection.queue(snapshot);
            }
            connection.has_joined
        });
        joined == Some(true)
    }
}
