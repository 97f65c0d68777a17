//! The thread that compresses what is recorded, and hands it to the file, the memory and the editor.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread::JoinHandle;

use super::RecordError;
use super::format::{RecordedProgram, Snapshot};
use super::frame::{Frame, Kind, write_signature};
use super::reel::{Assembler, Reel};
use crate::Export;

/// With more waiting, the game waits for the disk rather than lose ticks or fill its memory.
const MOST_JOBS: usize = 128;

pub(crate) enum Job {
    /// The thread writes the export's text into it.
    Program(u32, Box<(Export, RecordedProgram)>),
    Snapshot(u32, Box<Snapshot>),
    Tick(u32, Vec<u8>),
    /// Something has been left out, so nothing can be played up to the next snapshot.
    Gap,
    Open(Slot, Box<dyn Sink>),
    Close(Slot, Sender<io::Result<()>>),
    /// Asks for a copy of what is kept in memory.
    Recent(Sender<Reel>),
}

/// There is at most one sink of each sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    File,
    Memory,
    #[cfg(feature = "link")]
    Link,
}

/// Where frames go.
pub(crate) trait Sink: Send {
    /// Returns false if it has to leave the frame out. It then gets none until it [joins](Self::join).
    fn take(&mut self, frame: &Frame) -> bool;

    /// Starts or goes on after a gap.
    fn join(&mut self, program: &Frame, snapshot: &Frame) -> bool {
        self.take(program) && self.take(snapshot)
    }

    /// A piece has ended, after so many nanoseconds of play.
    fn end_piece(&mut self, _next_tick: u32, _time: u64) {}

    fn reel(&self) -> Option<&Reel> {
        None
    }

    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Dropping it waits until all has been written.
#[derive(Debug)]
pub(crate) struct Outputs {
    jobs: Option<SyncSender<Job>>,
    thread: Option<JoinHandle<()>>,
}

impl Outputs {
    pub fn start() -> io::Result<Self> {
        let (jobs, inbox) = sync_channel(MOST_JOBS);
        let builder = std::thread::Builder::new().name("gatewright recording".to_owned());
        let thread = builder.spawn(move || Worker::default().run(&inbox))?;
        Ok(Self { jobs: Some(jobs), thread: Some(thread) })
    }

    pub fn send(&self, job: Job) {
        // Only a sink of the game's own can end the thread early, and closing it tells of that.
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(job));
    }

    pub fn ask<T>(&self, job: impl FnOnce(Sender<T>) -> Job) -> io::Result<T> {
        let (reply, answer) = channel();
        self.send(job(reply));
        answer.recv().map_err(|_| io::Error::other("the recording has stopped"))
    }
}

impl Drop for Outputs {
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

#[derive(Default)]
struct Worker {
    outlets: Vec<Outlet>,
    program: Option<Frame>,
    /// Why something had to be left out, until a file is closed.
    fault: Option<RecordError>,
}

struct Outlet {
    slot: Slot,
    sink: Box<dyn Sink>,
    /// Whether it has had every frame since a snapshot.
    is_in_step: bool,
}

impl Worker {
    fn run(mut self, jobs: &Receiver<Job>) {
        jobs.iter().for_each(|job| self.work(job));
        // The game has not asked how it ended.
        self.outlets.iter_mut().for_each(|outlet| _ = outlet.sink.finish());
    }

    fn work(&mut self, job: Job) {
        match job {
            Job::Program(tick, parts) => {
                let (export, program) = *parts;
                let text = export.to_ron().map_err(|cause| RecordError::damaged_at(tick, cause));
                let program = text.map(|export| RecordedProgram { export, ..program });
                self.program =
                    self.pass_on(program.and_then(|it| Frame::encode(Kind::Program, tick, &it)));
            }
            Job::Snapshot(tick, snapshot) => self.start_piece(tick, &snapshot),
            Job::Tick(tick, bytes) => _ = self.pass_on(Frame::new(Kind::Tick, tick, &bytes)),
            Job::Gap => self.outlets.iter_mut().for_each(|it| it.is_in_step = false),
            Job::Open(slot, sink) => {
                self.outlets.retain(|it| it.slot != slot);
                self.outlets.push(Outlet { slot, sink, is_in_step: false });
            }
            Job::Close(slot, reply) => _ = reply.send(self.close(slot)),
            Job::Recent(reply) => {
                let reel = self.outlets.iter().find_map(|it| it.sink.reel());
                _ = reply.send(reel.cloned().unwrap_or_default());
            }
        }
    }

    fn pass_on(&mut self, frame: Result<Frame, RecordError>) -> Option<Frame> {
        let frame = frame.map_err(|fault| self.fault = Some(fault)).ok();
        for Outlet { sink, is_in_step, .. } in &mut self.outlets {
            *is_in_step = *is_in_step && frame.as_ref().is_some_and(|it| sink.take(it));
        }
        frame
    }

    fn start_piece(&mut self, tick: u32, snapshot: &Snapshot) {
        let frame = self.pass_on(Frame::encode(Kind::Snapshot, tick, snapshot));
        for Outlet { sink, is_in_step, .. } in &mut self.outlets {
            if let (false, Some(program), Some(frame)) = (*is_in_step, &self.program, &frame) {
                *is_in_step = sink.join(program, frame);
            }
            sink.end_piece(tick, snapshot.time);
        }
    }

    fn close(&mut self, slot: Slot) -> io::Result<()> {
        let Some(mut outlet) = self.outlets.extract_if(.., |it| it.slot == slot).next() else {
            return Ok(());
        };
        outlet.sink.finish()?;
        let fault = self.fault.take_if(|_| slot == Slot::File);
        fault.map_or(Ok(()), |it| Err(io::Error::other(format!("ticks are missing, as {it}"))))
    }
}

/// After a failed write it takes no more, so that the file plays up to there.
pub(crate) struct FileSink<W: Write> {
    out: BufWriter<W>,
    outcome: io::Result<()>,
}

impl<W: Write> FileSink<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        write_signature(&mut out)?;
        out.flush()?;
        Ok(Self { out, outcome: Ok(()) })
    }
}

impl<W: Write + Send> Sink for FileSink<W> {
    fn take(&mut self, frame: &Frame) -> bool {
        if self.outcome.is_ok() {
            self.outcome = frame.write_to(&mut self.out);
        }
        self.outcome.is_ok()
    }

    fn end_piece(&mut self, _: u32, _: u64) {
        if self.outcome.is_ok() {
            self.outcome = self.out.flush();
        }
    }

    fn finish(&mut self) -> io::Result<()> {
        std::mem::replace(&mut self.outcome, Ok(())).and_then(|()| self.out.flush())
    }
}

/// Keeps the latest pieces.
#[derive(Default)]
pub(crate) struct MemorySink {
    nanos: u64,
    most_bytes: usize,
    assembler: Assembler,
    reel: Reel,
    /// The first tick of each piece, with its time.
    starts: VecDeque<(u32, u64)>,
}

impl MemorySink {
    pub fn new(nanos: u64, most_bytes: usize) -> Self {
        Self { nanos, most_bytes, ..Self::default() }
    }
}

impl Sink for MemorySink {
    fn take(&mut self, frame: &Frame) -> bool {
        let Ok(tick) = self.assembler.push(frame.clone()) else { return false };
        if let Some(tick) = tick {
            self.reel.push(tick);
        }
        while self.reel.byte_count() > self.most_bytes && self.reel.drop_first_piece() {}
        true
    }

    fn end_piece(&mut self, next_tick: u32, time: u64) {
        self.starts.push_back((next_tick, time));
        let first_kept = self.reel.first().map(|it| it.number());
        let is_enough = |(tick, start): &(u32, u64)| {
            time.saturating_sub(*start) >= self.nanos || Some(*tick) <= first_kept
        };
        while self.starts.get(1).is_some_and(is_enough) {
            self.starts.pop_front();
        }
        let first_wanted = self.starts.front().map(|(tick, _)| *tick);
        while self.reel.second_start() <= first_wanted && self.reel.drop_first_piece() {}
    }

    fn reel(&self) -> Option<&Reel> {
        Some(&self.reel)
    }
}
