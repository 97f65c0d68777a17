//! Records what a run asks of the runtime and what the mocks answer, so that a test can play the
//! part of the game through each binding.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gatewright_catalog::Sort;
use gatewright_model::Asset;
use gatewright_runtime::arena::Contact;
use gatewright_runtime::export::{DamageMethod, ZoneMethod};
use gatewright_runtime::{
    Call, EffectCall, EffectStop, Event, Hit, Host, LoadError, Object, Progress, Property, Signal,
    Value,
};

use super::Play;
use super::instance::Command;
use crate::Preview;
use crate::effects::{Bodies, MockEffect};
use crate::host::MockHost;

#[derive(Debug)]
pub enum Entry {
    /// Something that a game would do, and how things stand just before.
    Act(Act, Moment),
    /// What the runtime has had the game do during that act, and the mocks afterwards.
    Deed(Deed, Mocks),
    /// The act is over, with all that followed from it.
    Done(Moment),
}

/// A number is the index of one of the moment's [posts](Moment::posts).
#[derive(Clone, Debug)]
pub enum Act {
    BeginTick(Duration),
    /// Enters a machine's first states, or gives anything else its first tick.
    Start(usize, Duration),
    Tick(usize, Duration),
    Stop(usize),
    Call(usize, Call),
    Enter(Contact),
    Exit(Contact),
    RemoveZone(Object),
    CallZone(Object, ZoneMethod, Option<Object>),
    CallDamageable(Object, DamageMethod, String),
    Hit(Hit),
}

#[derive(Debug)]
pub enum Deed {
    /// `keys` are the fixed ones too.
    Write {
        on: Object,
        path: String,
        keys: Vec<Value>,
        value: Value,
        is_done: bool,
    },
    Effect(Effect, Progress),
    StopEffect {
        name: String,
        owner: Object,
        target: Object,
    },
}

/// One call of an effect, as the export has it.
#[derive(Debug)]
pub struct Effect {
    pub name: String,
    pub owner: Object,
    pub target: Object,
    /// Unknown while a mock body goes on.
    pub arguments: Option<Vec<Value>>,
    pub seconds: f32,
    /// What its mock body has logged, as a game might for itself.
    pub logs: Vec<String>,
}

/// An asset that an object runs.
#[derive(Clone, Debug)]
pub struct Post {
    pub owner: Object,
    pub asset: Asset,
    pub draw_id: u64,
    pub target: Option<Object>,
}

/// All that a game may change between two acts.
#[derive(Clone, Debug)]
pub struct Moment {
    pub mocks: Mocks,
    pub variables: Vec<(String, Value)>,
    pub named_objects: Vec<(String, Value)>,
    pub signals: Vec<Signal>,
    pub posts: Vec<Post>,
    /// The zones and damageables.
    pub arena: Vec<(Object, Asset)>,
}

/// The mocks as they once were.
#[derive(Clone, Debug)]
pub struct Mocks(MockHost);

impl Mocks {
    /// The id by which [`Mocks::host`] knows a property.
    pub fn bind(&mut self, property: &Property) -> Option<usize> {
        self.0.bind(property)
    }

    /// Goes on to later mocks, and keeps what is bound.
    pub fn follow(&mut self, later: &Self) {
        self.0 = MockHost { properties: self.0.properties.clone(), ..later.0.clone() };
    }

    pub fn host(&self) -> &impl Host<Property = usize> {
        &self.0
    }

    pub fn objects(&self) -> impl Iterator<Item = (Object, &str)> {
        self.0.objects().map(|object| (object, self.0.last_name(object)))
    }
}

/// A clone writes on the same tape.
#[derive(Clone, Debug, Default)]
pub struct Tape(Arc<Mutex<Reel>>);

#[derive(Debug, Default)]
struct Reel {
    entries: Vec<Entry>,
    /// The game's effect whose mock body is running. All that the body does is one deed.
    acted_out: Option<(Effect, Mocks)>,
}

impl Reel {
    fn push(&mut self, deed: Deed, after: &MockHost) {
        match &mut self.acted_out {
            Some((_, mocks)) => *mocks = Mocks(after.clone()),
            None => self.entries.push(Entry::Deed(deed, Mocks(after.clone()))),
        }
    }

    fn end_body(&mut self, progress: Progress) {
        if let Some((effect, mocks)) = self.acted_out.take() {
            self.entries.push(Entry::Deed(Deed::Effect(effect, progress), mocks));
        }
    }
}

impl Tape {
    /// The entries since they were last taken.
    pub fn take(&self) -> Vec<Entry> {
        std::mem::take(&mut self.reel().entries)
    }

    fn reel(&self) -> MutexGuard<'_, Reel> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn push(&self, deed: Deed, after: &MockHost) {
        self.reel().push(deed, after);
    }

    pub(super) fn observe(&self, event: Event) {
        let reel = &mut *self.reel();
        match (event, &mut reel.acted_out) {
            (Event::Refused { .. }, _) => reel.end_body(Progress::Refused),
            (Event::Log(text), Some((effect, _))) => effect.logs.push(text.to_owned()),
            _ => {}
        }
    }

    /// A mock body is followed beyond its first tick only if it lasts by `show` or `wait`.
    pub(super) fn effect(&self, call: EffectCall<MockEffect>, answer: Progress, after: &MockHost) {
        let mut reel = self.reel();
        let EffectCall { owner, target, seconds, .. } = call;
        let Some(name) = exported_name(call.effect, after) else {
            if call.effect == MockEffect::Conclude {
                reel.end_body(Progress::Done);
            }
            return;
        };
        let arguments = Some(call.arguments.to_vec());
        let mut effect = Effect { name, owner, target, arguments, seconds, logs: Vec::new() };
        match call.effect {
            MockEffect::Announce { .. } => reel.acted_out = Some((effect, Mocks(after.clone()))),
            MockEffect::Show { .. } => {
                effect = match reel.acted_out.take() {
                    Some((begun, _)) => Effect { seconds: seconds.max(begun.seconds), ..begun },
                    None => Effect { arguments: None, ..effect },
                };
                reel.acted_out = Some((effect, Mocks(after.clone())));
                if answer == Progress::Running {
                    reel.end_body(answer);
                }
            }
            _ => reel.push(Deed::Effect(effect, answer), after),
        }
    }

    pub(super) fn stop_effect(&self, stop: EffectStop<MockEffect>, after: &MockHost) {
        if let Some(name) = exported_name(stop.effect, after) {
            self.push(Deed::StopEffect { name, owner: stop.owner, target: stop.target }, after);
        }
    }
}

fn exported_name(effect: MockEffect, host: &MockHost) -> Option<String> {
    let name = match effect {
        MockEffect::Move => "move",
        MockEffect::Turn => "turn",
        MockEffect::Align => "align",
        MockEffect::Spawn => "spawn",
        MockEffect::Remove => "remove",
        MockEffect::Announce { kind } | MockEffect::Show { kind: Some(kind), .. } => {
            &host.catalog.kinds(Sort::Action).nth(kind)?.id
        }
        MockEffect::Show { .. } | MockEffect::Flash { .. } | MockEffect::Conclude => return None,
    };
    Some(name.to_owned())
}

impl Play {
    /// Has a run that is yet to start written on a tape.
    ///
    /// # Errors
    /// If the export cannot be bound anew.
    pub fn record(&mut self) -> Result<Tape, LoadError> {
        self.now = Preview::bind_with(&self.now.export, self.now.host.clone(), Bodies::Visible)?;
        Ok(self.tape.insert(Tape::default()).clone())
    }

    pub fn moment(&self) -> Moment {
        let program = &self.now.program;
        let value = |name: &str, id| Some((name.to_owned(), self.now.variables.get(id?)?.clone()));
        let zones = self.arena.zones().filter_map(|(object, id)| {
            Some((object, Asset::Zone(program.zone_name(id)?.to_owned())))
        });
        let damageables = self.arena.damageables().filter_map(|(object, id)| {
            Some((object, Asset::Damageable(program.damageable_name(id)?.to_owned())))
        });
        let variables = program.variable_names().filter_map(|it| value(it, program.variable(it)));
        let objects = program.object_names();
        let posts = self.runners.iter().map(|it| Post {
            owner: it.instance.owner(),
            asset: it.asset.clone(),
            draw_id: it.draw_id,
            target: it.wanted_target(&self.now.host),
        });
        Moment {
            mocks: Mocks(self.now.host.clone()),
            variables: variables.collect(),
            named_objects: objects.filter_map(|it| value(it, program.named_object(it))).collect(),
            signals: self.signals.present().to_vec(),
            posts: posts.collect(),
            arena: zones.chain(damageables).collect(),
        }
    }

    pub(super) fn tape_act(&self, act: impl FnOnce() -> Act) {
        if let Some(tape) = &self.tape {
            tape.reel().entries.push(Entry::Act(act(), self.moment()));
        }
    }

    pub(super) fn tape_command(&self, index: usize, command: Command) {
        self.tape_act(|| match command {
            Command::Start => Act::Start(index, self.setup.tick_length()),
            Command::Tick => Act::Tick(index, self.setup.tick_length()),
            Command::Stop => Act::Stop(index),
            Command::Call(call) => Act::Call(index, call.clone()),
            Command::Answer(pending) => Act::Call(index, pending.call.clone()),
        });
    }

    pub(super) fn tape_done(&self) {
        if let Some(tape) = &self.tape {
            tape.reel().entries.push(Entry::Done(self.moment()));
        }
    }
}
