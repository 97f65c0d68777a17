//! Puts frames together into ticks, and keeps the latest of those.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::mem::take;

use super::RecordError;
use super::frame::{Frame, FrameReader, Kind, write_signature};

/// A tick, with the frames that came before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedTick {
    /// About once a second, a replay can start with a tick.
    pub start: Option<Start>,
    /// The programs that the game reloads in it.
    pub reloads: Vec<Frame>,
    pub entries: Frame,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    pub program: Frame,
    pub snapshot: Frame,
    /// Whether nothing is missing between the tick before and this.
    pub is_seamless: bool,
}

/// Roughly what a tick takes in memory besides its frames.
const TICK_OVERHEAD: usize = 160;

impl RecordedTick {
    pub fn number(&self) -> u32 {
        self.entries.tick
    }

    /// A seamless start shares its program with the ticks before.
    fn frames(&self, is_first: bool) -> impl Iterator<Item = &Frame> {
        let start = self.start.iter().flat_map(move |start| {
            let program = (is_first || !start.is_seamless).then_some(&start.program);
            program.into_iter().chain([&start.snapshot])
        });
        start.chain(&self.reloads).chain([&self.entries])
    }

    pub fn byte_count(&self) -> usize {
        TICK_OVERHEAD + self.frames(false).map(Frame::byte_count).sum::<usize>()
    }
}

/// Takes frames in their order.
#[derive(Debug, Default)]
pub struct Assembler {
    program: Option<Frame>,
    start: Option<Start>,
    /// The programs since the last snapshot or tick.
    programs: Vec<Frame>,
    last_tick: Option<u32>,
}

/// The programs of one tick are held together, so they cannot be endless.
const MOST_RELOADS: usize = 1_000;

impl Assembler {
    /// Returns the tick that the frame completes.
    pub fn push(&mut self, frame: Frame) -> Result<Option<RecordedTick>, RecordError> {
        let tick = frame.tick;
        let damaged = |cause| Err(RecordError::damaged_at(tick, cause));
        let is_next = self.last_tick.is_some_and(|last| last.checked_add(1) == Some(tick));
        match frame.kind {
            Kind::Message => return damaged("a message of the live link is out of place"),
            Kind::Program if self.programs.len() == MOST_RELOADS => {
                return damaged("too many exports follow each other");
            }
            Kind::Program => {
                self.programs.push(frame.clone());
                self.program = Some(frame);
            }
            Kind::Snapshot => {
                let Some(program) = self.program.clone() else {
                    return damaged("a snapshot has no export");
                };
                let is_seamless = take(&mut self.programs).is_empty() && self.start.is_none();
                self.start =
                    Some(Start { program, snapshot: frame, is_seamless: is_seamless && is_next });
            }
            Kind::Tick => {
                let starts_here = self.start.as_ref().map(|it| it.snapshot.tick == tick);
                if self.last_tick >= Some(tick) || !starts_here.unwrap_or(is_next) {
                    return damaged("the ticks are out of order");
                }
                self.last_tick = Some(tick);
                let (start, reloads) = (self.start.take(), take(&mut self.programs));
                return Ok(Some(RecordedTick { start, reloads, entries: frame }));
            }
        }
        Ok(None)
    }
}

/// Reads a recording tick by tick, so that one of any length takes little memory.
pub struct TickReader<R> {
    frames: FrameReader<R>,
    assembler: Assembler,
}

impl<R: Read> TickReader<R> {
    pub fn new(file: R) -> Result<Self, RecordError> {
        Ok(Self { frames: FrameReader::of_file(file)?, assembler: Assembler::default() })
    }

    pub fn is_cut_short(&self) -> bool {
        self.frames.is_cut_short()
    }

    /// The next tick, or `None` after the last whole one.
    pub fn read(&mut self) -> Result<Option<RecordedTick>, RecordError> {
        while let Some(frame) = self.frames.read()? {
            if let Some(tick) = self.assembler.push(frame)? {
                return Ok(Some(tick));
            }
        }
        Ok(None)
    }
}

/// Ticks in memory, still compressed. The first has a [`Start`].
#[derive(Clone, Debug, Default)]
pub struct Reel {
    ticks: VecDeque<RecordedTick>,
    byte_count: usize,
}

impl Reel {
    /// It passes over a tick that could not be played after its last.
    pub fn push(&mut self, tick: RecordedTick) {
        let (last, number) = (self.last().map(RecordedTick::number), tick.number());
        if last < Some(number) && (tick.start.is_some() || last.is_some_and(|it| it + 1 == number))
        {
            self.byte_count += tick.byte_count();
            self.ticks.push_back(tick);
        }
    }

    pub fn byte_count(&self) -> usize {
        self.byte_count
    }

    pub fn first(&self) -> Option<&RecordedTick> {
        self.ticks.front()
    }

    pub fn last(&self) -> Option<&RecordedTick> {
        self.ticks.back()
    }

    /// The first tick after this one, or else the first of all.
    pub fn after(&self, tick: Option<u32>) -> Option<&RecordedTick> {
        self.ticks.get(self.ticks.partition_point(|it| Some(it.number()) <= tick))
    }

    /// The last tick that is not after this one.
    pub fn up_to(&self, tick: u32) -> Option<&RecordedTick> {
        self.back_from(tick).next()
    }

    /// The same, among those that have a [`Start`].
    pub fn start_before(&self, tick: u32) -> Option<&RecordedTick> {
        self.back_from(tick).find(|it| it.start.is_some())
    }

    fn back_from(&self, tick: u32) -> impl Iterator<Item = &RecordedTick> {
        self.ticks.range(..self.ticks.partition_point(|it| it.number() <= tick)).rev()
    }

    /// The number of the tick that would be the first after [`Self::drop_first_piece`].
    pub fn second_start(&self) -> Option<u32> {
        self.ticks.iter().skip(1).find(|it| it.start.is_some()).map(RecordedTick::number)
    }

    /// Drops the ticks before the second snapshot, and returns whether there is one.
    pub fn drop_first_piece(&mut self) -> bool {
        let Some(start) = self.second_start() else { return false };
        while let Some(tick) = self.ticks.pop_front_if(|it| it.number() < start) {
            self.byte_count -= tick.byte_count();
        }
        true
    }

    /// Writes it as a file.
    pub fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        write_signature(out)?;
        for (index, tick) in self.ticks.iter().enumerate() {
            tick.frames(index == 0).try_for_each(|frame| frame.write_to(out))?;
        }
        out.flush()
    }
}
