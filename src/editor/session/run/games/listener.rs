//! Listens for games, on threads of its own. What arrives is only ever kept in memory.

use std::collections::HashMap;
use std::io::{self, BufReader, ErrorKind};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use egui::Context;
use gatewright_runtime::link::LinkAddress;
use gatewright_runtime::link::protocol::{self, Command, HEARTBEAT, PATIENCE, Report};
use gatewright_runtime::record::RecordError;
use gatewright_runtime::record::frame::{Frame, FrameReader, Kind};
use gatewright_runtime::record::reel::Assembler;
use gatewright_sim::timeline::SharedReel;

use crate::editor::background::spawn;

/// Those that are still greeting count too.
const MOST_CONNECTIONS: usize = 16;
const LONGEST_NAME: usize = 80;
const LOOK_AGAIN: Duration = Duration::from_millis(50);

pub enum Arrival {
    /// With the id of its process.
    Game { name: String, process: u64, reel: SharedReel, peer: Peer },
    /// Why a connection was dropped.
    Dropped(String),
}

/// Dropping it frees the port.
pub struct Listener {
    pub socket: SocketAddr,
    pub arrivals: Receiver<Arrival>,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

struct Shared {
    address: LinkAddress,
    ctx: Context,
    arrivals: SyncSender<Arrival>,
    is_closed: AtomicBool,
    connections: AtomicUsize,
    /// What each game may keep.
    most_bytes: Arc<AtomicUsize>,
    /// By process, so that a game which dials again goes on where it was.
    reels: Mutex<HashMap<u64, SharedReel>>,
}

/// One connection to a game. Dropping it hangs up.
pub struct Peer {
    commands: Sender<Command>,
    state: Arc<Mutex<PeerState>>,
    stream: TcpStream,
}

#[derive(Clone, Default)]
pub struct PeerState {
    pub has_ended: bool,
    pub is_paused: bool,
    /// How often the game has said that it has paused.
    pub pauses: u64,
    /// The latest, which may not have had a tick yet.
    pub program: Option<Frame>,
    /// Why it has not taken the export that was sent since then.
    pub refusal: Option<String>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Peer {
    pub fn send(&self, command: Command) {
        if matches!(command, Command::Export(_)) {
            lock(&self.state).refusal = None;
        }
        // If the game has gone, its state says so.
        self.commands.send(command).ok();
    }

    pub fn state(&self) -> PeerState {
        lock(&self.state).clone()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.stream.shutdown(Shutdown::Both).ok();
    }
}

impl Listener {
    pub fn start(
        address: LinkAddress,
        most_bytes: Arc<AtomicUsize>,
        ctx: &Context,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind(address.socket())?;
        listener.set_nonblocking(true)?;
        let (socket, (sender, arrivals)) = (listener.local_addr()?, mpsc::sync_channel(64));
        let (is_closed, connections, reels) = Default::default();
        let ctx = ctx.clone();
        let shared =
            Shared { address, ctx, arrivals: sender, is_closed, connections, most_bytes, reels };
        let shared = Arc::new(shared);
        let own = shared.clone();
        let thread = spawn(move || own.accept_all(&listener));
        let thread = thread.ok_or_else(|| io::Error::other("no thread can be started"))?;
        Ok(Self { socket, arrivals, shared, thread: Some(thread) })
    }

    /// Lets go of the ticks of a game that the editor no longer lists.
    pub fn forget(&self, process: u64) {
        lock(&self.shared.reels).remove(&process);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.shared.is_closed.store(true, Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn accept_all(self: &Arc<Self>, listener: &TcpListener) {
        while !self.is_closed.load(Relaxed) {
            match listener.accept() {
                Ok(_) if self.connections.load(Relaxed) >= MOST_CONNECTIONS => {}
                Ok((stream, from)) => {
                    self.connections.fetch_add(1, Relaxed);
                    let own = self.clone();
                    if spawn(move || own.serve(&stream, from)).is_none() {
                        self.connections.fetch_sub(1, Relaxed);
                    }
                }
                Err(_) => std::thread::sleep(LOOK_AGAIN),
            }
        }
    }

    fn serve(&self, stream: &TcpStream, from: SocketAddr) {
        let state = Arc::default();
        let outcome = self.converse(stream, &state);
        lock(&state).has_ended = true;
        stream.shutdown(Shutdown::Both).ok();
        self.connections.fetch_sub(1, Relaxed);
        if let Err(cause) = outcome {
            let text = format!("dropped a connection from {}, as {cause}", from.ip());
            self.arrivals.try_send(Arrival::Dropped(text)).ok();
        }
        self.ctx.request_repaint();
    }

    fn converse(
        &self,
        stream: &TcpStream,
        state: &Arc<Mutex<PeerState>>,
    ) -> Result<(), Box<dyn std::error::Error>> {
        // Some systems hand the listener's setting on.
        stream.set_nonblocking(false)?;
        protocol::greet_game(stream, &self.address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let mut frames = FrameReader::new(BufReader::new(stream));
        let hello = frames.read()?.map(|frame| frame.decode()).transpose()?;
        let Some(Report::Hello { name, id }) = hello else {
            return Err("it did not say who it is".into());
        };
        // A game that stands in a debugger stays connected.
        stream.set_read_timeout(None)?;

        let (commands, waiting) = mpsc::channel();
        let out = stream.try_clone()?;
        spawn(move || write_commands(&out, &waiting)).ok_or("no thread can be started")?;
        let reel = lock(&self.reels).entry(id).or_default().clone();
        let name = name.chars().filter(|it| !it.is_control()).take(LONGEST_NAME).collect();
        let peer = Peer { commands, state: state.clone(), stream: stream.try_clone()? };
        let arrival = Arrival::Game { name, process: id, reel: reel.clone(), peer };
        if self.arrivals.try_send(arrival).is_err() {
            lock(&self.reels).remove(&id);
            return Ok(());
        }
        self.ctx.request_repaint();
        match self.read_frames(&mut frames, &reel, state) {
            // That is how a game that was killed hangs up.
            Err(RecordError::Io(cause)) if cause.kind() != ErrorKind::InvalidData => Ok(()),
            outcome => Ok(outcome?),
        }
    }

    fn read_frames(
        &self,
        frames: &mut FrameReader<BufReader<&TcpStream>>,
        reel: &SharedReel,
        state: &Mutex<PeerState>,
    ) -> Result<(), RecordError> {
        let mut assembler = Assembler::default();
        while let Some(frame) = frames.read()? {
            match frame.kind {
                Kind::Message => {
                    let report = frame.decode()?;
                    lock(state).take_in(report);
                }
                _ => {
                    if frame.kind == Kind::Program {
                        lock(state).program = Some(frame.clone());
                    }
                    if let Some(tick) = assembler.push(frame)? {
                        reel.lock().push(tick);
                        reel.trim(self.most_bytes.load(Relaxed))?;
                    }
                }
            }
            self.ctx.request_repaint();
        }
        Ok(())
    }
}

impl PeerState {
    fn take_in(&mut self, report: Report) {
        match report {
            Report::Paused(is_paused) => {
                self.is_paused = is_paused;
                self.pauses += u64::from(is_paused);
            }
            Report::Refused(cause) => self.refusal = Some(cause.chars().take(1_000).collect()),
            Report::Hello { .. } => {}
        }
    }
}

fn write_commands(mut stream: &TcpStream, commands: &Receiver<Command>) {
    loop {
        let command = match commands.recv_timeout(HEARTBEAT) {
            Err(RecvTimeoutError::Timeout) => Command::Heartbeat,
            Err(RecvTimeoutError::Disconnected) => return,
            Ok(command) => command,
        };
        // An export is never over the limit of a frame.
        let Ok(frame) = protocol::message(&command) else { continue };
        if frame.write_to(&mut stream).is_err() {
            stream.shutdown(Shutdown::Both).ok();
            return;
        }
    }
}
