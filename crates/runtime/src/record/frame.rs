//! Files and the live link are both runs of frames: a header with checksums, and an LZ4 block.

use std::io::{self, Read, Write};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::Entry;
use super::{FRAME_BYTES, RecordError, TICK_BYTES, VERSION};

/// The line ends and the high bit show at once if a tool has taken the file for text.
const MAGIC: [u8; 8] = *b"\x89GWREC\r\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Program = 1,
    Snapshot,
    Tick,
    /// Only on the live link, in either direction.
    Message,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Program, Self::Snapshot, Self::Tick, Self::Message];

    fn check_size(self, size: usize) -> Result<(), RecordError> {
        let limit = if self == Self::Tick { TICK_BYTES } else { FRAME_BYTES };
        if size > limit { Err(RecordError::TooLarge { size, limit }) } else { Ok(()) }
    }
}

/// A clone shares the body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub kind: Kind,
    /// The tick that it is, or that it comes before.
    pub tick: u32,
    /// That of the body once it is decompressed.
    size: u32,
    body: Arc<[u8]>,
}

/// Six little-endian words: the kind, the tick, the size, the body's length, its CRC-32, and that of
/// these five.
const HEADER_BYTES: usize = 24;

impl Frame {
    pub fn new(kind: Kind, tick: u32, bytes: &[u8]) -> Result<Self, RecordError> {
        kind.check_size(bytes.len())?;
        let body = lz4_flex::block::compress(bytes).into();
        Ok(Self { kind, tick, size: bytes.len() as u32, body })
    }

    pub fn encode(kind: Kind, tick: u32, value: &impl Serialize) -> Result<Self, RecordError> {
        let bytes = postcard::to_allocvec(value).map_err(|it| RecordError::damaged_at(tick, it))?;
        Self::new(kind, tick, &bytes)
    }

    /// What it takes in a file.
    pub fn byte_count(&self) -> usize {
        HEADER_BYTES + self.body.len()
    }

    pub fn bytes(&self) -> Result<Vec<u8>, RecordError> {
        let bytes = lz4_flex::block::decompress(&self.body, self.size as usize);
        bytes.map_err(|cause| RecordError::damaged_at(self.tick, cause))
    }

    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, RecordError> {
        postcard::from_bytes(&self.bytes()?).map_err(|_| self.unreadable())
    }

    /// Those of a tick.
    pub fn entries(&self) -> Result<Vec<Entry>, RecordError> {
        let (bytes, mut entries) = (self.bytes()?, Vec::new());
        let mut rest = bytes.as_slice();
        while !rest.is_empty() {
            let entry;
            (entry, rest) = postcard::take_from_bytes(rest).map_err(|_| self.unreadable())?;
            entries.push(entry);
        }
        Ok(entries)
    }

    fn unreadable(&self) -> RecordError {
        RecordError::damaged_at(self.tick, "a part holds what no part of its kind can")
    }

    pub fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        let (length, checksum) = (self.body.len() as u32, crc32fast::hash(&self.body));
        let words =
            [self.kind as u32, self.tick, self.size, length, checksum].map(u32::to_le_bytes);
        out.write_all(words.as_flattened())?;
        out.write_all(&crc32fast::hash(words.as_flattened()).to_le_bytes())?;
        out.write_all(&self.body)
    }
}

/// Starts a file.
pub fn write_signature(out: &mut impl Write) -> io::Result<()> {
    out.write_all(&MAGIC)?;
    out.write_all(&VERSION.to_le_bytes())
}

/// Reads frames one by one.
pub struct FrameReader<R> {
    source: R,
    position: u64,
    is_cut_short: bool,
}

impl<R: Read> FrameReader<R> {
    /// For a source that is at a frame.
    pub fn new(source: R) -> Self {
        Self { source, position: 0, is_cut_short: false }
    }

    /// For the start of a file.
    pub fn of_file(source: R) -> Result<Self, RecordError> {
        let mut reader = Self::new(source);
        match reader.take(MAGIC.len() + 2)?.strip_prefix(&MAGIC) {
            Some(&[low, high]) => match u16::from_le_bytes([low, high]) {
                VERSION => Ok(reader),
                other => Err(RecordError::Version(other)),
            },
            _ => Err(RecordError::NotARecording),
        }
    }

    /// Whether the source has ended in the middle of a frame, as after a crash.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// The next frame, or `None` after the last whole one.
    pub fn read(&mut self) -> Result<Option<Frame>, RecordError> {
        let start = self.position;
        let damaged = |cause| RecordError::Damaged(format!("at byte {start}, {cause}"));
        let header = self.take(HEADER_BYTES)?;
        let words = Vec::from_iter(header.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)));
        let &[kind, tick, size, length, checksum, own_checksum] = words.as_slice() else {
            self.is_cut_short = !header.is_empty();
            return Ok(None);
        };
        if crc32fast::hash(&header[..HEADER_BYTES - 4]) != own_checksum {
            return Err(damaged("a header does not match its checksum"));
        }
        let kind = Kind::ALL.into_iter().find(|it| *it as u32 == kind);
        let kind = kind.ok_or_else(|| damaged("a part is of no known kind"))?;
        kind.check_size(size as usize)?;
        if length as usize > lz4_flex::block::get_maximum_output_size(size as usize) {
            return Err(damaged("a part is longer than its content can be"));
        }
        let body = self.take(length as usize)?;
        if body.len() < length as usize {
            self.is_cut_short = true;
            return Ok(None);
        }
        if crc32fast::hash(&body) != checksum {
            return Err(damaged("a part does not match its checksum"));
        }
        Ok(Some(Frame { kind, tick, size, body: body.into() }))
    }

    /// Fewer at the end of the source. Room is made only for what really comes.
    fn take(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.position += self.source.by_ref().take(count as u64).read_to_end(&mut bytes)? as u64;
        Ok(bytes)
    }
}
