//! Going back and forth in the run, and what the Timeline shows of it.

use std::sync::Arc;

use gatewright_sim::Play;
use gatewright_sim::timeline::{Probe, Timeline};

use super::playback::Playback;
use super::{Session, mocks};

/// How the Timeline is looked at.
#[derive(Default)]
pub struct TimelineView {
    /// The first tick in view and how many are, unless the whole run is.
    pub span: Option<(f64, f64)>,
    /// They stay from one run to the next.
    pub probes: Vec<Probe>,
}

impl Playback {
    pub fn timeline(&self) -> Option<&Timeline> {
        Some(&self.run.as_ref()?.timeline)
    }

    /// The tick that the panels show.
    pub fn tick(&self) -> Option<u32> {
        self.play()?.tick()
    }

    /// Brings the plots a little nearer to the chosen values. Answers whether there is more to do.
    pub fn fill_plots(&mut self) -> bool {
        let Some(run) = &mut self.run else { return false };
        run.timeline.plot(&self.view.probes);
        run.timeline.fill_plots()
    }
}

impl Session {
    /// Pauses, and shows the run as it was at a tick. What came after stays until the run changes.
    pub fn seek(&mut self, tick: u32) {
        self.go_back(tick, Timeline::seek);
    }

    /// [`Self::seek`] for a drag. It takes little time, and may need some frames to get there.
    pub fn approach(&mut self, tick: u32) {
        self.go_back(tick, Timeline::approach);
    }

    fn go_back(&mut self, tick: u32, seek: fn(&mut Timeline, u32) -> Option<Play>) {
        let (project, catalog) = (self.project(), self.catalog());
        let Some(run) = &mut self.playback.run else { return };
        run.pause();
        let is_there = run.play.tick() == Some(tick.min(run.timeline.end()));
        let Some(mut play) = (!is_there).then(|| seek(&mut run.timeline, tick)).flatten() else {
            return;
        };
        let played = play.played_project().clone();
        run.earlier = None;
        if !Arc::ptr_eq(&played, &project) {
            run.earlier = (!played.plays_like(&project)).then(|| Arc::new(play.clone()));
            let was = play.setup().scene.as_ref().and_then(|name| played.scenes.get(name));
            let is = run.scene.as_ref().and_then(|name| project.scenes.get(name));
            let swapped = play.swap(&self.compiled.play_export(), &project, &catalog);
            if let Some((was, is)) = was.zip(is).filter(|(was, is)| swapped.is_ok() && was != is) {
                play.set_scene(Arc::new(mocks::restructured(play.scene(), was, is)));
            }
        }
        self.playback.breakpoints.start_from(&play);
        run.play = Arc::new(play);
        run.fired.clear();
        self.playback.changes += 1;
        (self.notice, self.arena.earlier_story) = (None, None);
    }

    pub fn step_back(&mut self) {
        self.seek(self.playback.tick().unwrap_or(0).saturating_sub(1));
    }
}
