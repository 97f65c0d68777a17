//! Plays the recorded world under the project's logic, on another thread, and again after each edit.

use egui::Context;
use gatewright_model::Revision;
use gatewright_runtime::record::reel::Reel;
use gatewright_sim::{Comparison, Difference};

use super::{GameId, Games};
use crate::editor::background::Latest;
use crate::editor::session::document::Doc;

#[derive(Default)]
pub(super) struct Comparing {
    /// The game, and its ticks as they were when the user asked.
    asked: Option<(GameId, Reel)>,
    requests: u64,
    answer: Latest<(u64, Revision), Compared>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Compared {
    Working,
    /// Up to this tick.
    Same(u32),
    Differs(Difference),
    Failed(String),
}

impl Games {
    pub fn compare(&mut self, id: Option<GameId>) {
        self.comparing.asked = id.and_then(|id| Some((id, self.get(id)?.reel.lock().clone())));
        self.comparing.requests += 1;
    }

    /// How the game compares with the project, if the user has asked. Ask in every frame.
    pub fn comparison(&mut self, ctx: &Context, id: GameId, doc: &Doc) -> Option<Compared> {
        let Comparing { asked, requests, answer } = &mut self.comparing;
        let ((_, reel), question) =
            (asked.as_ref().filter(|it| it.0 == id)?, (*requests, doc.revision()));
        let known = answer.ask(ctx, &question, || {
            let (reel, project, catalog, compiled) =
                (reel.clone(), doc.project(), doc.catalog(), doc.compiled());
            move || {
                if compiled.export_text().is_err() {
                    return Compared::Failed("the project has errors".to_owned());
                }
                let comparison = Comparison::new(compiled.play_export(), &project, &catalog);
                let compared =
                    comparison.map_err(|it| it.to_string()).and_then(|it| play(it, &reel));
                compared.unwrap_or_else(Compared::Failed)
            }
        });
        Some(
            known
                .filter(|(it, _)| **it == question)
                .map_or(Compared::Working, |(_, it)| it.clone()),
        )
    }
}

fn play(mut comparison: Comparison, reel: &Reel) -> Result<Compared, String> {
    let mut last = None;
    while let Some(tick) = reel.after(last).filter(|_| !comparison.is_over()) {
        comparison.take(tick).map_err(|cause| cause.to_string())?;
        last = Some(tick.number());
    }
    let last = last.ok_or("no tick has been recorded yet")?;
    Ok(comparison.finish().map_or(Compared::Same(last), Compared::Differs))
}
