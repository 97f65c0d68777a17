//! The present values of the formulas in view, and the scores of options and candidates.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Context, Id};
use gatewright_catalog::{Formula, Type};
use gatewright_model::{Asset, ListRef, Operand, Place, Revision, RowId};
use gatewright_sim::{Candidate, Lookout, Question};

use super::cache::Cache;
use crate::editor::session::Session;
use crate::editor::session::run::Moment;

/// A formula whose field is being drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShownFormula {
    pub list: ListRef,
    pub row: Option<RowId>,
    pub text: String,
    pub wanted: Type,
}

/// Fields know nothing of the run, so they ask here and are answered as the frame ends.
#[derive(Clone, Default)]
struct Mailbox {
    asked: Vec<ShownFormula>,
    answers: Answers,
}

type Answers = Arc<HashMap<ShownFormula, String>>;

fn with_mailbox<T>(ctx: &Context, change: impl FnOnce(&mut Mailbox) -> T) -> T {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::unique("formulas in view"))))
}

impl ShownFormula {
    /// In words, from the frame after the first in which it is asked for.
    pub fn value(self, ctx: &Context) -> Option<String> {
        with_mailbox(ctx, |mailbox| {
            let answer = mailbox.answers.get(&self).cloned();
            mailbox.asked.push(self);
            answer
        })
    }
}

/// The Pick actions of an asset.
type Picks = Arc<[(ListRef, RowId)]>;

#[derive(Default)]
pub(super) struct GaugeCaches {
    formulas: Cache<(Moment, Option<String>, Vec<ShownFormula>), Answers>,
    scores: Cache<(Moment, ListRef), Arc<HashMap<RowId, f32>>>,
    picks: Cache<(Revision, Asset), Picks>,
    candidates: Cache<(Moment, RowId), Arc<[Candidate]>>,
}

impl Session {
    /// Works out the values that the fields of this frame have asked for.
    pub fn answer_formulas(&self, ctx: &Context) {
        let asked = with_mailbox(ctx, |it| std::mem::take(&mut it.asked));
        let answer = |it: &ShownFormula| Some((it.clone(), self.value_of(it)?));
        let target = self.live.evaluation().and_then(|it| it.target.clone());
        let key = (self.run().moment(), target, asked.clone());
        let answers = self
            .live
            .gauges
            .formulas
            .get(key, || Arc::new(asked.iter().filter_map(answer).collect()));
        if with_mailbox(ctx, |it| std::mem::replace(&mut it.answers, answers.clone())) != answers {
            ctx.request_repaint();
        }
    }

    fn value_of(&self, ShownFormula { list, row, text, wanted }: &ShownFormula) -> Option<String> {
        let (project, catalog, compiled) =
            (self.doc.project(), &self.doc.catalog(), self.doc.compiled());
        let vocabulary = &project.formula_names(&list.asset());
        let term = Formula { text, catalog, vocabulary }.expression(wanted, 0, |_, _| None).ok()?;
        let source = row.and_then(|row| project.list(list)?.row(row));
        if let Some((row, (_, check))) = source.and_then(|it| Some((it, it.check(catalog)?)))
            && row.with.iter().any(|(name, it)| {
                matches!(it, Operand::Formula(own) if own == text) && check.is_per_candidate(name)
            })
        {
            return Some("See each candidate in the scene".to_owned());
        }
        if term.draws() {
            return Some("It is drawn anew each time".to_owned());
        }
        let gauges = row.and_then(|row| compiled.gauges(&list.asset(), row));
        let targets = gauges.map_or(&[][..], |it| &it.targets);
        let value = self.look_from(list, |it| it.in_words(term, targets))?;
        Some(match value {
            Some(value) => format!("= {value}"),
            None if list.name().is_none() && self.run().watched(&list.asset()).is_none() => {
                "No object runs it yet".to_owned()
            }
            None => "Something that it needs is missing".to_owned(),
        })
    }

    fn look_from<T>(&self, list: &ListRef, look: impl FnOnce(&Lookout) -> T) -> Option<T> {
        let Some(name) = list.name() else {
            return self.trials.look(self.run(), list, |_, watch, _| Some(look(&watch.lookout())));
        };
        let (live, payload) =
            (self.live.evaluation().filter(|it| it.list == *list)?, self.live.setup(name).payload);
        let question = Question {
            list: name,
            target: live.target.as_deref(),
            payload: payload.as_ref(),
            seed: 0,
        };
        Some(look(&live.preview.lookout(question)))
    }

    /// The score of each option of a Best Choice in a list of actions.
    pub fn scores(&self, list: &ListRef) -> Arc<HashMap<RowId, f32>> {
        let (project, compiled, asset) = (self.doc.project(), self.doc.compiled(), list.asset());
        if compiled.all_gauges(&asset).all(|it| it.score.is_none()) {
            return Arc::default();
        }
        let rows = project.list(list).into_iter().flat_map(|it| it.all_rows());
        let options = rows.filter_map(|row| {
            Some((row.id, compiled.gauges(&asset, row.id).filter(|it| it.score.is_some())?))
        });
        let options = Vec::from_iter(options);
        let read = |lookout: &Lookout| {
            options.iter().filter_map(|(row, it)| Some((*row, lookout.read(it).score?))).collect()
        };
        if options.is_empty() {
            return Arc::default();
        }
        self.live.gauges.scores.get((self.run().moment(), list.clone()), || {
            Arc::new(self.look_from(list, read).unwrap_or_default())
        })
    }

    /// The watched object, and what the selected Pick of the open asset has to choose from. With
    /// none selected, it is the first.
    pub fn candidates(&self) -> Option<(String, Arc<[Candidate]>)> {
        let (asset, caches) = (self.view.active_runnable()?, &self.live.gauges);
        let picks =
            caches.picks.get((self.doc.revision(), asset.clone()), || self.picks_in(&asset));
        let selected = picks.iter().find(|(_, row)| self.view.selection.rows().contains(row));
        let (list, row) = selected.or(picks.first())?;
        let compiled = self.doc.compiled();
        let read = || {
            self.look_from(list, |it| Some(it.read(compiled.gauges(&asset, *row)?).candidates))
                .flatten()
        };
        let candidates = caches
            .candidates
            .get((self.run().moment(), *row), || read().unwrap_or_default().into());
        Some((self.run().watched(&asset)?, candidates))
    }

    fn picks_in(&self, asset: &Asset) -> Arc<[(ListRef, RowId)]> {
        let (project, compiled, mut picks) = (self.doc.project(), self.doc.compiled(), Vec::new());
        if compiled.all_gauges(asset).all(|it| it.choice.is_none()) {
            return Arc::default();
        }
        for (at, list) in project.lists_in(asset) {
            let rows = list
                .all_rows()
                .filter(|row| compiled.gauges(asset, row.id).is_some_and(|it| it.choice.is_some()));
            picks.extend(rows.filter_map(|row| {
                Some((Place::from(asset.clone()).inside(at.clone()).list()?, row.id))
            }));
        }
        picks.into()
    }
}
