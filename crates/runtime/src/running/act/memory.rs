use super::RunningEffect;
use super::holds::Hold;
use super::script::Counts;
use super::used_signals::{FirstUsed, MoreUsed};
use crate::evaluation::instance::{DrawCounts, DrawSite, Draws, Mark, mix};
use crate::values::packed::PackedObject;
use crate::values::time::{self, Nanos, Span};
use crate::values::transient::Transient;
use crate::{Instance, Object, Signal, Value};

/// What one owner's rows and actions remember.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Memory {
    pub owner: Object,
    target: PackedObject,
    pub(super) sender: PackedObject,
    /// The time since the owner started.
    pub now: Nanos,
    pub seed: u64,
    pub draw_id: u64,
    pub(super) effects_started: u32,
    /// The hold with the least key.
    pub(super) first_hold: Option<Hold>,
    pub(super) first_used: Transient<FirstUsed>,
    pub(super) extras: Extras,
}

/// What many owners never need, and so costs them only a pointer.
#[derive(Clone, Debug, Default)]
pub(super) struct Extras(Option<Box<ExtraMemory>>);

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ExtraMemory {
    pub counts: DrawCounts,
    /// Those after the first, sorted by key.
    pub holds: Vec<Hold>,
    /// When each cooldown ends.
    pub cooldowns: Vec<(Mark, Nanos)>,
    pub payload: Option<Value>,
    pub used: Transient<MoreUsed>,
    /// The effects whose actions did not survive being restored. The next tick stops them.
    pub stray_effects: Vec<RunningEffect>,
}

static NO_EXTRAS: ExtraMemory = ExtraMemory {
    counts: DrawCounts(Vec::new()),
    holds: Vec::new(),
    cooldowns: Vec::new(),
    payload: None,
    used: Transient(MoreUsed::NONE),
    stray_effects: Vec::new(),
};

impl Extras {
    #[inline]
    pub fn get(&self) -> &ExtraMemory {
        self.0.as_deref().unwrap_or(&NO_EXTRAS)
    }

    /// For adding something.
    pub fn grow(&mut self) -> &mut ExtraMemory {
        self.0.get_or_insert_default()
    }

    /// For changing or removing what is there.
    #[inline]
    pub fn existing(&mut self) -> Option<&mut ExtraMemory> {
        self.0.as_deref_mut()
    }
}

impl PartialEq for Extras {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl Memory {
    pub fn new(owner: Object, Instance { seed, id, counts }: Instance) -> Self {
        let (sender, now, effects_started, first_hold, first_used, extras) = Default::default();
        let (target, draw_id) = (PackedObject::new(Some(owner)), id);
        let mut memory = Self {
            owner,
            target,
            sender,
            now,
            seed,
            draw_id,
            effects_started,
            first_hold,
            first_used,
            extras,
        };
        memory.count(&counts.0);
        memory
    }

    /// Draws go on, so that a second run does not repeat the first.
    pub fn restart(&mut self) {
        self.now = 0;
        self.remember_parts(None, None);
        self.clear_holds();
        if let Some(extras) = self.extras.existing() {
            extras.cooldowns.clear();
        }
    }

    #[inline]
    pub fn target(&self) -> Option<Object> {
        self.target.get()
    }

    #[inline]
    pub fn set_target(&mut self, target: Option<Object>) {
        self.target = PackedObject::new(target);
    }

    pub fn sender(&self) -> Option<Object> {
        self.sender.get()
    }

    pub fn payload(&self) -> Option<&Value> {
        self.extras.get().payload.as_ref()
    }

    pub fn remember(&mut self, signal: &Signal) {
        self.remember_parts(signal.sender, signal.payload.as_ref());
    }

    pub(super) fn remember_parts(&mut self, sender: Option<Object>, payload: Option<&Value>) {
        self.sender = PackedObject::new(sender);
        if payload.or(self.payload()).is_some() {
            self.extras.grow().payload = payload.cloned();
        }
    }

    #[inline]
    pub fn draws(&self) -> Draws<'_> {
        Draws { seed: self.seed, id: self.draw_id, counts: &self.extras.get().counts.0 }
    }

    /// A draw that counts as one evaluation of its site.
    pub fn draw_once(&mut self, site: DrawSite) -> f32 {
        let draw = self.draws().draw(site, 0);
        self.extras.grow().counts.add(site.list, 1);
        draw
    }

    #[inline]
    pub fn count(&mut self, counts: &Counts) {
        for (mark, times) in counts {
            self.extras.grow().counts.add(*mark, *times);
        }
    }

    /// Takes back the counts of an evaluation, so that the next one draws as it did.
    pub fn uncount(&mut self, counts: &Counts) {
        for (mark, times) in counts {
            self.extras.grow().counts.add(*mark, times.wrapping_neg());
        }
    }

    /// A number for an effect that starts. `asset` keeps those of one owner's assets apart.
    pub(super) fn new_ticket(&mut self, asset: u64) -> u64 {
        self.effects_started = self.effects_started.wrapping_add(1);
        mix(mix(asset ^ self.owner.0.rotate_left(32), self.draw_id), self.effects_started.into())
    }

    #[inline]
    pub fn stray_effects(&self) -> &[RunningEffect] {
        &self.extras.get().stray_effects
    }

    pub fn add_stray_effects(&mut self, effects: impl IntoIterator<Item = RunningEffect>) {
        for effect in effects {
            self.extras.grow().stray_effects.push(effect);
        }
    }

    pub(super) fn is_cooling(&self, cooldown: Mark) -> bool {
        self.extras.get().cooldowns.iter().any(|(mark, end)| *mark == cooldown && self.now < *end)
    }

    /// One whose last use has run out in this `tick` goes on from that moment. Any other starts with
    /// its action, `head_start` ago.
    pub(super) fn start_cooldown(
        &mut self,
        cooldown: Mark,
        span: Span,
        head_start: Nanos,
        tick: Nanos,
    ) {
        let cooldowns = &mut self.extras.grow().cooldowns;
        let last = cooldowns.iter().find(|(mark, _)| *mark == cooldown);
        let since = last.map(|(_, end)| self.now.saturating_sub(*end)).filter(|it| *it < tick);
        let left = span.end() - span.head_start(since.map_or(head_start, time::past_the_end));
        cooldowns.retain(|(mark, _)| *mark != cooldown);
        cooldowns.push((cooldown, self.now.saturating_add(left)));
    }
}
