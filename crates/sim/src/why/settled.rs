//! Lists whose turn is over. What their rows give now says nothing of what became of them.

use gatewright_model::{Asset, Sort};
use gatewright_runtime::TriggerStage;
use gatewright_runtime::export::{Part, Site};

use crate::{Play, Watch};

/// What has become of a transition, trigger or entry whose rows are no longer tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    pub fate: Fate,
    /// `it fired on tick 146, and Idle is no longer active`
    pub text: String,
    /// The tick that settled it, if the run remembers that.
    pub tick: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Fired,
    /// Another transition has left its source.
    PassedOver,
    /// A trigger has passed its start list.
    Started,
    Complete,
}

impl Settled {
    /// None while the list, in what the object runs, may still decide something.
    pub fn of(play: &Play, object: &str, asset: &Asset, site: &Site) -> Option<Self> {
        let (asset, site) = &play.in_run(object, asset, site);
        let watch = play.watch_asset(object, asset)?;
        let now = play.tick().filter(|_| site.action.is_empty())?;
        match site.part {
            Part::Transition(_) | Part::Any(_) => of_transition(watch, site, now),
            Part::Start | Part::End => of_trigger(watch, site),
            Part::When => of_entry(watch, entry_index(play, asset, site)?),
            _ => None,
        }
    }

    fn undated(fate: Fate, text: &str) -> Self {
        Self { fate, text: text.to_owned(), tick: None }
    }
}

fn of_transition(watch: Watch, site: &Site, now: u32) -> Option<Settled> {
    let (mut latest, source) = (watch.last_firings().iter().rev(), &site.state);
    let own = latest.clone().find(|it| it.site == *site);
    let firing = own.or_else(|| latest.find(|it| it.left.contains(source)))?;
    let (name, tick) = (watch.transition_name(&firing.site), firing.tick);
    let is_left = !source.is_empty() && watch.active().iter().all(|(path, _)| path != source);
    let (fate, text) = if firing.site == *site && tick == now {
        (Fate::Fired, "it fired on this tick".to_owned())
    } else if !is_left {
        return None;
    } else if firing.site == *site {
        (Fate::Fired, format!("it fired on tick {tick}, and {source} is no longer active"))
    } else if priority(&firing.site) < priority(site) {
        let won = format!("{name} has higher priority and won on tick {tick}");
        (Fate::PassedOver, format!("{won}, so {source} is not active"))
    } else {
        let fired = format!("{name} fired on tick {tick}");
        (Fate::PassedOver, format!("its source {source} is not active: {fired}"))
    };
    Some(Settled { fate, text, tick: Some(tick) })
}

/// Lower goes first. Among states that are active together, an outer one has the shorter path.
fn priority(site: &Site) -> (usize, usize) {
    match site.part {
        Part::Transition(index) => (site.state.len(), index),
        Part::Any(index) => (site.state.len() + 1, index),
        _ => (site.state.len(), 0),
    }
}

fn of_trigger(watch: Watch, site: &Site) -> Option<Settled> {
    let trigger = watch.sequence()?.triggers.into_iter().find(|it| it.name == site.state)?;
    match (trigger.stage, site.part) {
        (TriggerStage::Complete, _) => Some(Settled::undated(Fate::Complete, "it is complete")),
        (TriggerStage::Satisfied, Part::Start) => {
            Some(Settled::undated(Fate::Started, "it has started, and waits for its end list"))
        }
        _ => None,
    }
}

/// The place of an entry in its checklist. None for any other asset.
pub(super) fn entry_index(play: &Play, asset: &Asset, site: &Site) -> Option<usize> {
    let Asset::Runnable(Sort::Checklist, name) = asset else { return None };
    let checklist = play.now.export.checklist(name)?;
    checklist.entries.iter().position(|entry| entry.name == site.state)
}

fn of_entry(watch: Watch, index: usize) -> Option<Settled> {
    let status = watch.watcher()?;
    (status.entries.get(index)?.is_completed && status.current != Some(index))
        .then(|| Settled::undated(Fate::Complete, "it has passed, and the checklist has moved on"))
}
