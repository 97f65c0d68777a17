//! What a game and the editor say to each other.
//!
//! Each greets with a signature, a version and a random number, and proves that it has the secret.
//! The game then sends a recording's frames and [`Report`]s, and the editor sends [`Command`]s.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use super::LinkAddress;
use crate::export::Site;
use crate::record::format::{RecordedSignal, RecordedValue, VariableName};
use crate::record::frame::{Frame, Kind};
use crate::record::{RecordError, VERSION};
use crate::{Event, Object};

const MAGIC: [u8; 8] = *b"\x89GWLNK\r\n";

/// How often the editor says that it is still there.
pub const HEARTBEAT: Duration = Duration::from_millis(400);

/// A game that has heard nothing for so long hangs up, and plays on. A greeting may take no longer.
pub const PATIENCE: Duration = Duration::from_secs(3);

/// The most objects that an editor can have a game watch.
pub const MOST_WATCHED: usize = 16;

/// From the editor to the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Heartbeat,
    Pause,
    Resume,
    /// Runs one tick, and pauses.
    Step,
    /// In place of those so far.
    Watch(Vec<Object>),
    Breakpoints(Vec<Breakpoint>),
    /// As RON.
    Export(String),
    Set(VariableName, Option<Object>, RecordedValue),
    Signal(RecordedSignal),
}

/// From the game to the editor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Report {
    /// The first. The id stays the same when the game dials again, but not when it restarts.
    Hello {
        name: String,
        id: u64,
    },
    Paused(bool),
    /// Why the game has not taken the latest export.
    Refused(String),
}

/// An event to pause at, after the name of the asset that an object runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Breakpoint {
    Enter(String, String),
    /// With the text of the transition's site.
    Fired(String, String),
    Satisfied(String, String),
}

impl Breakpoint {
    pub fn on_transition(machine: &str, site: &Site) -> Self {
        Self::Fired(machine.to_owned(), site.to_string())
    }

    pub(crate) fn at(asset: &str, event: Event<'_>) -> Option<Self> {
        match event {
            Event::Enter(path) => Some(Self::Enter(asset.to_owned(), path.to_owned())),
            Event::Fired(site) => Some(Self::on_transition(asset, site)),
            Event::Satisfied(name) => Some(Self::Satisfied(asset.to_owned(), name.to_owned())),
            _ => None,
        }
    }
}

/// A command or report as a frame.
pub fn message(message: &impl Serialize) -> Result<Frame, RecordError> {
    Frame::encode(Kind::Message, 0, message)
}

#[derive(Debug, thiserror::Error)]
pub enum GreetingError {
    #[error("it is not a Gatewright game or editor")]
    Stranger,
    #[error("it speaks version {0} of the link, and this release speaks version {VERSION}")]
    Version(u16),
    #[error("it has another secret")]
    Secret,
    #[error("it did not finish its greeting")]
    Silent(#[from] io::Error),
}

#[derive(Clone, Copy)]
enum Side {
    Game,
    Editor,
}

type Nonce = [u8; 32];

/// A peer that sends a byte now and then must not keep its place for ever.
struct Greeting<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl<'a> Greeting<'a> {
    fn new(stream: &'a TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        Ok(Self { stream, deadline: Instant::now() + PATIENCE })
    }

    fn read<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        for byte in &mut bytes {
            let left = self.deadline.checked_duration_since(Instant::now());
            self.stream.set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
            self.stream.read_exact(std::slice::from_mut(byte))?;
        }
        Ok(bytes)
    }

    fn greet(&mut self) -> io::Result<Nonce> {
        let mut nonce = Nonce::default();
        getrandom::fill(&mut nonce).map_err(|cause| io::Error::other(cause.to_string()))?;
        self.stream.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &nonce].concat())?;
        Ok(nonce)
    }

    fn hear_greeting(&mut self) -> Result<Nonce, GreetingError> {
        for expected in MAGIC {
            if self.read()? != [expected] {
                return Err(GreetingError::Stranger);
            }
        }
        match u16::from_le_bytes(self.read()?) {
            VERSION => Ok(self.read()?),
            other => Err(GreetingError::Version(other)),
        }
    }

    fn prove(&mut self, proof: Hmac<Sha256>) -> io::Result<()> {
        self.stream.write_all(&proof.finalize().into_bytes())
    }

    fn check(&mut self, proof: Hmac<Sha256>) -> Result<(), GreetingError> {
        proof.verify_slice(&self.read::<32>()?).map_err(|_| GreetingError::Secret)
    }
}

fn proof(side: Side, address: &LinkAddress, nonces: [Nonce; 2]) -> io::Result<Hmac<Sha256>> {
    let mac = Hmac::<Sha256>::new_from_slice(address.secret.as_bytes());
    let mac = mac.map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(mac.chain_update([side as u8]).chain_update(nonces.as_flattened()))
}

/// The game's part of the greeting.
pub fn greet_editor(stream: &TcpStream, address: &LinkAddress) -> Result<(), GreetingError> {
    let mut greeting = Greeting::new(stream)?;
    let nonces = [greeting.greet()?, greeting.hear_greeting()?];
    greeting.prove(proof(Side::Game, address, nonces)?)?;
    greeting.check(proof(Side::Editor, address, nonces)?)
}

/// The editor's part. It says nothing to a stranger, and proves nothing to one that lacks the secret.
pub fn greet_game(stream: &TcpStream, address: &LinkAddress) -> Result<(), GreetingError> {
    let mut greeting = Greeting::new(stream)?;
    let nonces = [greeting.hear_greeting()?, greeting.greet()?];
    greeting.check(proof(Side::Game, address, nonces)?)?;
    Ok(greeting.prove(proof(Side::Editor, address, nonces)?)?)
}
