//! Plays a recorded world under edited logic, beside the logic that was recorded.
//!
//! The recording knows how the world answered only for as long as the logic does the same to it. So
//! the first difference is all that can be told.

use std::fmt;
use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_model::Project;
use gatewright_runtime::record::RecordError;
use gatewright_runtime::record::format::{About, Question};
use gatewright_runtime::record::reel::RecordedTick;
use gatewright_runtime::{Export, LoadError, Object, Property, Value};

use super::world::{Act, Doing};
use super::{Purpose, Replay};
use crate::effects::{self, MockLogic};
use crate::host::MockHost;
use crate::play::Play;
use crate::recorded::GameProgram;
use crate::{EventKind, format_number};

/// The first point at which edited logic does not go as the recording does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub tick: u32,
    /// The name of the object whose logic it is, or nothing.
    pub object: String,
    /// `Gate guard enters Chase; it did at tick 430`
    pub text: String,
    /// Whether the logic needs a value that the recording lacks, so that it may or may not differ.
    pub is_unrecorded: bool,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}: {}", self.tick, self.text)
    }
}

/// Takes a recording's ticks one by one, until it [is over](Self::is_over).
pub struct Comparison {
    export: Export,
    recorded: Play,
    /// It is made once the recording has told whether its game is the mock scene.
    edited: Option<Play>,
    difference: Option<Difference>,
    /// An event that only the edited logic has had so far, and that the recording may have later.
    awaited: Option<Act>,
}

impl Comparison {
    /// # Errors
    /// If the export does not make sense.
    pub fn new(
        export: Export,
        project: &Arc<Project>,
        catalog: &Arc<Catalog>,
    ) -> Result<Self, LoadError> {
        export.find_needs()?;
        let mut recorded = Play::for_recording(project, catalog)?;
        recorded.replay = Some(Replay { purpose: Purpose::Compare(None), ..Replay::default() });
        Ok(Self { export, recorded, edited: None, difference: None, awaited: None })
    }

    /// Whether no later tick can add anything.
    pub fn is_over(&self) -> bool {
        self.difference.is_some() && self.awaited.is_none()
    }

    pub fn finish(self) -> Option<Difference> {
        let mut difference = self.difference?;
        if self.awaited.is_some() {
            difference.text += "; in the recording it does not, from there on";
        }
        Some(difference)
    }

    /// # Errors
    /// If the tick is damaged.
    pub fn take(&mut self, tick: &RecordedTick) -> Result<(), RecordError> {
        let unstarted = self.edited.is_none().then(|| self.recorded.clone());
        let (old, number) = (self.recorded.replay_tick(tick)?, tick.number());
        if self.difference.is_some() {
            self.look_for_awaited(&old.acts, number);
            return Ok(());
        }
        if let Some(mut edited) = unstarted {
            let export = match self.recorded.game_program().is_some_and(|it| it.is_mock()) {
                true => effects::with_mock_bodies(&self.export, &edited.now.host.catalog),
                false => self.export.clone(),
            };
            edited.replay = Some(Replay {
                purpose: Purpose::Compare(Some(export.into())),
                ..Replay::default()
            });
            self.edited = Some(edited);
        }
        let Some(edited) = &mut self.edited else { return Ok(()) };
        let new = edited.replay_tick(tick)?;
        let sides = [
            Side { play: &self.recorded, acts: &old.acts },
            Side { play: edited, acts: &new.acts },
        ];
        let Some((place, found)) = first_difference(&sides) else { return Ok(()) };
        let object = found.object.map(|it| edited.now.host.last_name(it).to_owned());
        let (text, is_unrecorded) = (found.text, found.is_unrecorded);
        self.difference = Some(Difference {
            tick: number,
            object: object.unwrap_or_default(),
            text,
            is_unrecorded,
        });
        self.awaited = found.awaited;
        self.look_for_awaited(old.acts.get(place..).unwrap_or_default(), number);
        Ok(())
    }

    fn look_for_awaited(&mut self, acts: &[Act], tick: u32) {
        let has_come = |it: &mut Act| acts.iter().any(|act| act.is_same(it));
        if let Some((_, difference)) = self.awaited.take_if(has_come).zip(self.difference.as_mut())
        {
            difference.text += &match tick == difference.tick {
                true => "; it did so later in that tick".to_owned(),
                false => format!("; it did at tick {tick}"),
            };
        }
    }
}

/// Gives each project variable whose first value was edited that value, unless the game had changed it.
pub(super) fn take_first_values(logic: &mut MockLogic, edited: &Export, game: &GameProgram) {
    for (name, old, new) in game.edited_values(edited) {
        if let Some(id) =
            logic.program().variable(&name).filter(|id| logic.variables().get(*id) == Some(&old))
        {
            // It is the variable's own first value, so it fits.
            logic.variables_mut().set(id, new).ok();
        }
    }
}

/// One logic's acts in one tick.
struct Side<'a> {
    play: &'a Play,
    acts: &'a [Act],
}

struct Found {
    object: Option<Object>,
    text: String,
    is_unrecorded: bool,
    awaited: Option<Act>,
}

impl Found {
    fn new(act: &Act, text: String) -> Self {
        Self { object: act.object, text, is_unrecorded: false, awaited: None }
    }
}

/// With the place among the acts at which it lies.
fn first_difference([old, new]: &[Side; 2]) -> Option<(usize, Found)> {
    let count = old.acts.len().max(new.acts.len());
    let place = (0..count).find(|at| match (old.acts.get(*at), new.acts.get(*at)) {
        (Some(one), Some(other)) => !one.is_same(other),
        _ => true,
    })?;
    let is_event = |act: &Act| matches!(act.what, Doing::Event(..));
    let (was, is) = (old.acts.get(place), new.acts.get(place));
    let found = match (was, is) {
        (Some(was), is) if is.is_none_or(|is| was.turn < is.turn) => old.missing(place),
        (_, Some(is)) if matches!(is.what, Doing::Unrecorded(..)) => new.unrecorded(is),
        (Some(was), _) if matches!(was.what, Doing::Unrecorded(..)) => old.unrecorded(was),
        (_, Some(is)) if is_event(is) => {
            let act = new.telling(place);
            Found { awaited: Some(act.clone()), ..Found::new(act, new.sentence(act)) }
        }
        (Some(was), Some(is)) if was.turn == is.turn && !is_event(was) => {
            let text = format!("{}; in the recording it {}", new.sentence(is), old.verb(was));
            Found::new(is, text)
        }
        (Some(was), Some(is)) if was.turn == is.turn => old.missing(place),
        (_, is) => Found::new(is?, format!("{}; in the recording it does not", new.sentence(is?))),
    };
    Some((place, found))
}

impl Side<'_> {
    /// A transition is told by the state that it enters, which follows from it whatever the game does.
    fn telling(&self, place: usize) -> &Act {
        let own = &self.acts[place];
        let is_kind = |act: &Act, kind| matches!(act.what, Doing::Event(it, ..) if it == kind);
        let mut same_turn = self.acts[place..].iter().take_while(|it| it.turn == own.turn);
        let entry = same_turn.find(|it| is_kind(it, EventKind::Enter));
        entry.filter(|_| is_kind(own, EventKind::Transition)).unwrap_or(own)
    }

    fn missing(&self, place: usize) -> Found {
        let act = self.telling(place);
        if matches!(act.what, Doing::Unrecorded(..)) {
            return self.unrecorded(act);
        }
        Found::new(act, format!("{} in the recording, but not with this logic", self.sentence(act)))
    }

    fn unrecorded(&self, act: &Act) -> Found {
        Found { is_unrecorded: true, ..Found::new(act, self.sentence(act)) }
    }

    fn sentence(&self, act: &Act) -> String {
        let subject = act.object.map_or("the logic", |it| self.name(it));
        format!("{subject} {}", self.verb(act))
    }

    fn name(&self, object: Object) -> &str {
        let unknown = self.play.replay.iter().flat_map(|it| it.cast.unknown.iter().enumerate());
        let mut unknown = unknown.filter(|(index, _)| MockHost::unknown_handle(*index) == object);
        unknown.next().map_or_else(|| self.play.now.host.last_name(object), |(_, name)| name)
    }

    fn values<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> Vec<String> {
        values.into_iter().map(|it| self.play.now.value_text(it)).collect()
    }

    /// `Stats.value[Health]` for `Stats.value[*]`.
    fn with_keys(&self, property: &Property, keys: &[Value]) -> String {
        let keys = self.values(keys).into_iter();
        keys.fold(property.signature(), |all, key| all.replacen('*', &key, 1))
    }

    fn verb(&self, act: &Act) -> String {
        let on = |target: Object| match act.object == Some(target) || target == Object::WORLD {
            true => String::new(),
            false => format!(" on {}", self.name(target)),
        };
        match &act.what {
            Doing::Event(kind, name, other) => {
                event_verb(*kind, other.map_or(name.as_str(), |it| self.name(it)))
            }
            Doing::Write(target, property, keys, value) => {
                let what = self.with_keys(property, keys);
                format!("sets {what}{} to {}", on(*target), self.play.now.value_text(value))
            }
            Doing::Effect { effect, target, arguments, seconds } => {
                let named = effect.parameters.iter().zip(self.values(arguments));
                let arguments = Vec::from_iter(named.map(|((name, _), it)| format!("{name} {it}")));
                let time =
                    (*seconds > 0.0).then(|| format!(" for {} s", format_number(*seconds, 9)));
                let (name, time) = (effects::stem(&effect.name), time.unwrap_or_default());
                format!("calls {name}({}){}{time}", arguments.join(", "), on(*target))
            }
            Doing::StopEffect(effect) => format!("stops {}", effects::stem(&effect.name)),
            Doing::List(list, result) => format!("gets {result} from the list \"{list}\""),
            Doing::Unrecorded(question, property) => {
                format!(
                    "needs {}, which was not recorded",
                    self.need(question, property.as_deref())
                )
            }
        }
    }

    fn need(&self, Question { object, about }: &Question, property: Option<&Property>) -> String {
        let keys = Vec::from_iter(about.keys().iter().map(|it| Value::from(it.value())));
        match (about, property) {
            (_, Some(property)) => {
                self.play.now.host.value_name(*object, &self.with_keys(property, &keys))
            }
            (About::Parent, _) => format!("the parent of {}", self.name(*object)),
            (About::Child(_), _) => format!("the children of {}", self.name(*object)),
            _ => format!("the object {}", self.name(*object)),
        }
    }
}

fn event_verb(kind: EventKind, name: &str) -> String {
    match kind {
        EventKind::Enter => format!("enters {name}"),
        EventKind::Exit => format!("leaves {name}"),
        EventKind::Transition => format!("takes {name}"),
        EventKind::Log => format!("logs \"{name}\""),
        EventKind::Signal => format!("sends {name}"),
        EventKind::Satisfied => format!("starts {name}"),
        EventKind::Complete => format!("completes {name}"),
        EventKind::Damaged => format!("takes {name} damage"),
        EventKind::Refused => "has an action refused".to_owned(),
        _ if name.is_empty() => format!("has the event {kind}"),
        _ => format!("has the event {kind} ({name})"),
    }
}
