//! Plays the ticks of a recording through the same logic and trace as the mock scene's.

mod commands;
mod cursor;
mod difference;
mod mocks;
mod scene;
mod world;

use std::collections::VecDeque;
use std::sync::Arc;

use cursor::Cursor;
pub use difference::{Comparison, Difference};
use gatewright_catalog::Catalog;
use gatewright_model::Project;
use gatewright_model::scenario::MAX_TICKS_PER_SECOND;
use gatewright_runtime::record::RecordError;
use gatewright_runtime::record::format::{Entry, Input, Snapshot};
use gatewright_runtime::record::frame::Frame;
use gatewright_runtime::record::reel::{RecordedTick, Start};
use gatewright_runtime::{Export, LoadError, Object};
pub use mocks::MockMoment;
use scene::Cast;
use world::Act;

use super::trace::Happening;
use super::{Play, Setup, TraceEvent};
use crate::effects::{MockLogic, MockProgram};
use crate::host::MockHost;
use crate::indexed_export::IndexedExport;
use crate::recorded::{GameProgram, Recorded, TickAnswers, faulty_export};
use crate::{EventKind, Playable};

/// What a run of a recording knows besides its logic and its scene.
#[derive(Clone, Debug, Default)]
pub(super) struct Replay {
    purpose: Purpose,
    /// The nanoseconds that the game has played.
    time: u64,
    /// The first tick, and the time before it.
    start: Option<(u32, u64)>,
    /// Whether it has not gone as the game did, and so starts again from the next snapshot.
    has_strayed: bool,
    cast: Arc<Cast>,
}

#[derive(Clone, Debug, Default)]
enum Purpose {
    #[default]
    Trace,
    /// To be compared, under this logic or else the game's own.
    Compare(Option<Arc<Export>>),
}

impl Replay {
    pub fn seconds(&self) -> f32 {
        std::time::Duration::from_nanos(self.time).as_secs_f32()
    }

    fn edited(&self) -> Option<&Arc<Export>> {
        match &self.purpose {
            Purpose::Compare(export) => export.as_ref(),
            Purpose::Trace => None,
        }
    }
}

/// What a recorded tick gave.
#[derive(Default)]
struct Replayed {
    events: Vec<TraceEvent>,
    acts: Vec<Act>,
}

impl Play {
    /// A run that takes its logic and its world from a recording. The project and the catalog only
    /// lend it their names.
    ///
    /// # Errors
    /// Never for want of the project's logic, which it does not load.
    pub fn for_recording(
        project: &Arc<Project>,
        catalog: &Arc<Catalog>,
    ) -> Result<Self, LoadError> {
        let playable = Playable::new(&Export::default(), project, catalog)?;
        let mut play = Self::start(&playable, Setup::default())?;
        (play.now.host.recorded, play.replay) =
            (Some(Recorded::default()), Some(Replay::default()));
        Ok(play)
    }

    /// If it plays a recording, the export that the game had on its latest tick.
    pub fn game_program(&self) -> Option<&Arc<GameProgram>> {
        self.now.host.recorded.as_ref().map(|it| &it.game)
    }

    /// Whether a recording has all that an object's lists could ask on the latest tick.
    pub fn is_watched(&self, object: &str) -> bool {
        let host = &self.now.host;
        host.recorded.as_ref().zip(host.find(object)).is_none_or(|(all, it)| all.is_watched(it))
    }

    /// The handle of an object, which in a recording is the game's.
    pub fn handle(&self, object: &str) -> Option<Object> {
        self.now.host.find(object)
    }

    /// Has a recording's run know the states, rows and names of another state of the project.
    pub fn name_by(&mut self, project: &Arc<Project>, catalog: &Arc<Catalog>) {
        self.playable.project = project.clone();
        self.now.host.catalog = catalog.clone();
    }

    /// Plays a recording's next tick, or one that has a snapshot.
    ///
    /// # Errors
    /// If the tick is damaged. The run is then of no further use.
    pub fn replay(&mut self, tick: &RecordedTick) -> Result<Vec<TraceEvent>, RecordError> {
        Ok(self.replay_tick(tick)?.events)
    }

    fn replay_tick(&mut self, tick: &RecordedTick) -> Result<Replayed, RecordError> {
        let (cursor, number) = (Cursor::new(tick.entries.entries()?), tick.number());
        let is_next = self.tick.is_some_and(|it| it.checked_add(1) == Some(number));
        match &tick.start {
            Some(start) => self.pass_snapshot(start, is_next)?,
            None if is_next => {}
            None => return Err(RecordError::damaged_at(number, "the tick before is missing")),
        }
        self.tick = Some(number);
        self.history.starts.clear();
        self.now.host.age_departed();
        self.take_in_answers(&tick.entries, cursor.entries());

        let (mut replayed, mut reloads) = (Replayed::default(), VecDeque::from_iter(&tick.reloads));
        let is_exact = self.play_entries(&cursor, &mut reloads, &mut replayed)?;
        if let Some(replay) = self.replay.as_mut().filter(|it| !is_exact && !it.has_strayed) {
            replay.has_strayed = true;
            let cause = "the replay does not go as the game did, up to the next snapshot";
            replayed.events.push(Happening::new(EventKind::Error, cause).by_nobody(self.tick));
        }
        self.follow_cast(cursor.entries());
        self.end_tick();
        Ok(replayed)
    }

    /// A run that has come here by itself needs no snapshot, and edited logic must not go back to one.
    fn pass_snapshot(&mut self, start: &Start, is_next: bool) -> Result<(), RecordError> {
        let Snapshot { time, logic, labels } = start.snapshot.decode()?;
        let (tick, replay) = (start.snapshot.tick, self.replay.get_or_insert_default());
        let (first_tick, first_time) = *replay.start.get_or_insert((tick, time));
        replay.time = time;
        let has_strayed = std::mem::take(&mut replay.has_strayed) && replay.edited().is_none();
        self.set_rate(tick.saturating_sub(first_tick), time.saturating_sub(first_time));
        if has_strayed || !(is_next && start.is_seamless) {
            let program = self.load(&start.program, &labels)?;
            self.now.logic = MockLogic::new(program, 0);
            self.now.logic.restore(&logic).map_err(|it| RecordError::damaged_at(tick, it))?;
            self.follow_restore();
            self.history.follow_swap(&Default::default());
        }
        self.take_in_snapshot(tick, &labels);
        Ok(())
    }

    /// A game's ticks may differ in length, so this is their average.
    fn set_rate(&mut self, ticks: u32, nanos: u64) {
        if nanos > 0 {
            let rate = (f64::from(ticks) * 1e9 / nanos as f64).round() as u32;
            self.setup.ticks_per_second = rate.clamp(1, MAX_TICKS_PER_SECOND);
        }
    }

    /// Binds the game's export, or the edited one to the game's properties.
    fn load(
        &mut self,
        frame: &Frame,
        labels: &[(Object, String)],
    ) -> Result<MockProgram, RecordError> {
        let game = Arc::new(GameProgram::read(frame)?);
        let edited = self.replay.as_ref().and_then(Replay::edited).cloned();
        let export = edited.as_deref().unwrap_or(&game.export);
        let host = &mut self.now.host;
        game.mock_names.iter().flatten().for_each(|text| host.learn_name(text));
        let (recorded, mut unknown) = (host.recorded.get_or_insert_default(), Vec::new());
        recorded.game = game.clone();
        let program = recorded.bind(export, |name| {
            let mut called = labels.iter().filter(|(_, label)| label == name);
            Some(match (called.next(), called.next()) {
                (Some((object, _)), None) => *object,
                // Nothing has been recorded of this handle, so asking about it is noticed.
                _ => {
                    unknown.push(name.to_owned());
                    MockHost::unknown_handle(unknown.len() - 1)
                }
            })
        });
        self.now.export = Arc::new(IndexedExport::new(export));
        if let Some(replay) = &mut self.replay {
            Arc::make_mut(&mut replay.cast).unknown = unknown;
        }
        program.map_err(|cause| faulty_export(frame, &cause))
    }

    /// A save brings its own values and settings.
    fn follow_restore(&mut self) {
        let Some(replay) = &self.replay else { return };
        self.now.logic.keep_reports(matches!(replay.purpose, Purpose::Trace));
        let (Some(edited), Some(recorded)) = (replay.edited(), &self.now.host.recorded) else {
            return;
        };
        difference::take_first_values(&mut self.now.logic, edited, &recorded.game);
    }

    /// Returns whether the tick went as it did in the game.
    fn play_entries(
        &mut self,
        cursor: &Cursor,
        reloads: &mut VecDeque<&Frame>,
        replayed: &mut Replayed,
    ) -> Result<bool, RecordError> {
        let mut has_sensed = false;
        while let Some(entry) = cursor.next_change() {
            match entry {
                Entry::Input(input) => {
                    self.prepare_for(input, cursor, &mut has_sensed);
                    match &**input {
                        Input::Reload(names) => self.reload(names, reloads, cursor, replayed)?,
                        input => self.play_input(input, cursor, replayed)?,
                    }
                }
                Entry::Remark(remark) => {
                    let happening = world::follow_remark(remark, &mut self.now.host);
                    replayed.events.push(happening.by_nobody(self.tick));
                }
                Entry::End(digest) => return Ok(cursor.is_exact(*digest)),
                _ => cursor.stray(),
            }
        }
        Err(RecordError::damaged_at(self.tick.unwrap_or(0), "the tick has no end"))
    }

    fn prepare_for(&mut self, input: &Input, cursor: &Cursor, has_sensed: &mut bool) {
        match input {
            Input::BeginTick(nanos) => {
                let replay = self.replay.get_or_insert_default();
                replay.time = replay.time.saturating_add(*nanos);
                if replay.start.is_some_and(|(first, _)| Some(first) == self.tick) {
                    self.set_rate(1, *nanos);
                }
            }
            // As the mock scene does, it looks at all colliders before it reports any.
            Input::EnterZone(_) | Input::ExitZone(_) if !std::mem::replace(has_sensed, true) => {
                self.surroundings.contacts.follow(cursor.overlaps());
            }
            _ => {}
        }
    }

    fn play_input(
        &mut self,
        input: &Input,
        cursor: &Cursor,
        replayed: &mut Replayed,
    ) -> Result<(), RecordError> {
        let played =
            self.with_recorded_world(cursor, replayed, |logic, world| world.play(input, logic));
        if matches!(input, Input::Restore(_) | Input::Variables(_)) {
            self.follow_restore();
        }
        played.map_err(|cause| RecordError::damaged_at(self.tick.unwrap_or(0), cause))
    }

    fn reload(
        &mut self,
        new_names: &[(String, String)],
        reloads: &mut VecDeque<&Frame>,
        cursor: &Cursor,
        replayed: &mut Replayed,
    ) -> Result<(), RecordError> {
        let missing = || RecordError::damaged_at(self.tick.unwrap_or(0), "a reload has no export");
        let frame = reloads.pop_front().ok_or_else(missing)?;
        if self.replay.as_ref().is_some_and(|it| it.edited().is_some()) {
            let game = Arc::new(GameProgram::read(frame)?);
            self.now.host.recorded.get_or_insert_default().follow(game);
            return Ok(());
        }
        // What the new program lacks is stopped by the old one, with the old one's ids.
        let old = (self.now.host.recorded.clone(), self.now.export.clone());
        let program = self.load(frame, &[])?;
        let new = (self.now.host.recorded.take(), self.now.export.clone());
        (self.now.host.recorded, self.now.export) = old;
        self.with_recorded_world(cursor, replayed, |logic, world| {
            world.reload(program, new_names, logic)
        });
        (self.now.host.recorded, self.now.export) = new;
        self.history.follow_swap(&Default::default());
        self.follow_restore();
        Ok(())
    }

    fn take_in_answers(&mut self, frame: &Frame, entries: &[Entry]) {
        let watched = entries.iter().filter_map(|entry| match entry {
            Entry::Watched(object) => Some(*object),
            _ => None,
        });
        let answers = Arc::new(TickAnswers::new(frame.clone(), watched.collect()));
        self.now.host.recorded.get_or_insert_default().tick = Some(answers);
        self.add_new_objects(entries);
        if self.replay.as_ref().is_some_and(|it| matches!(it.purpose, Purpose::Trace)) {
            self.show_values(entries);
        }
    }
}
