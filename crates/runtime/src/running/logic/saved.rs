//! A whole saved game.
//!
//! Players keep saves for ever, so no field or variant here may be renamed, moved or removed: a change
//! is a new version beside this one.

use std::collections::HashSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::attachment::{Attachment, State};
use super::hooks::note;
use super::roster::Member;
use super::{DrawId, InstanceId, Logic, Sort};
use crate::saved::form::Content;
use crate::saved::read_ron;
use crate::values::time;
use crate::{Name, Object, RestoreError, Saved};

/// Where a whole [`Logic`] stood, by names, so that it also restores under a later export.
///
/// Store it as [text](SavedLogic::to_ron), or with serde in any format. Every later runtime reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedLogic(Versioned);

/// The version is a variant, so that even a format without field names can tell it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Versioned {
    V1(Box<SavedGame>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedGame {
    seed: u64,
    leftover: u64,
    variables: Saved,
    signals: Saved,
    arena: Saved,
    objects: Vec<SavedObject>,
    /// In the order of the turns.
    instances: Vec<SavedInstance>,
    list_draws: Vec<(Option<u64>, Saved)>,
    spawned: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedObject {
    object: u64,
    draw_name: u64,
    draw_number: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedInstance {
    object: u64,
    sort: Sort,
    name: String,
    is_on: bool,
    is_detached: bool,
    is_running: bool,
    own_draw_id: Option<u64>,
    state: Option<Saved>,
}

impl SavedLogic {
    /// Writes it as one line of RON.
    pub fn to_ron(&self) -> String {
        // Only nesting can make ron fail, and the form is a few levels deep.
        ron::to_string(self).unwrap_or_default()
    }

    /// Reads what [`SavedLogic::to_ron`] wrote.
    ///
    /// # Errors
    /// If the text is not such a save, or is from a later runtime.
    pub fn from_ron(text: &str) -> Result<Self, RestoreError> {
        read_ron(text)
    }

    /// Begins a save from parts that [`Program::save`](crate::Program::save) wrote, for a game that
    /// used to keep them itself. The arena's zones and damageables count as attached.
    pub fn from_parts(variables: Saved, signals: Saved, arena: Saved) -> Self {
        let (mut seed, mut instances) = (0, Vec::new());
        if let Content::Arena(arena) | Content::ArenaWithDetails(arena, _) = arena.content() {
            let zones = arena.zones.iter().map(|it| (it.memory.owner, Sort::Zone, &it.name));
            let damageables =
                arena.damageables.iter().map(|it| (it.memory.owner, Sort::Damageable, &it.name));
            let new =
                |(object, sort, name): (_, _, &String)| SavedInstance::new(object, sort, name);
            (seed, instances) = (arena.seed, zones.chain(damageables).map(new).collect());
        }
        let (leftover, objects, list_draws, spawned) = Default::default();
        Self(Versioned::V1(Box::new(SavedGame {
            seed,
            leftover,
            variables,
            signals,
            arena,
            objects,
            instances,
            list_draws,
            spawned,
        })))
    }

    /// Adds an instance to [those parts](SavedLogic::from_parts), in the order of the turns. Without
    /// a state it starts afresh, and one that is not on stays [stopped](Logic::stop).
    pub fn add_instance(
        &mut self,
        object: Object,
        (sort, name): (Sort, &str),
        state: Option<Saved>,
        is_on: bool,
    ) {
        let (game, is_running) = (self.game_mut(), is_on && state.is_some());
        game.objects.push(SavedObject::new(object, DrawId::new(object.0)));
        let fresh = SavedInstance::new(object.0, sort, name);
        game.instances.push(SavedInstance { is_on, is_running, state, ..fresh });
    }

    /// Adds the saved [`Instance`](crate::Instance) with which an object evaluated lists.
    pub fn add_list_draws(&mut self, object: Option<Object>, draws: Saved) {
        self.game_mut().list_draws.push((object.map(|it| it.0), draws));
    }

    /// What was attached: each object with the sort and name of an asset.
    pub fn instances(&self) -> impl Iterator<Item = (Object, Sort, &str)> {
        self.game().instances.iter().map(|it| (Object(it.object), it.sort, it.name.as_str()))
    }

    /// Replaces every handle, as [`Saved::map_objects`] does.
    #[must_use]
    pub fn map_objects(mut self, mut new_handle: impl FnMut(Object) -> Object) -> Self {
        let SavedGame {
            variables, signals, arena, objects, instances, list_draws, spawned, ..
        } = self.game_mut();
        let mut parts = vec![variables, signals, arena];
        let mut handles: Vec<_> = objects.iter_mut().map(|it| &mut it.object).collect();
        for SavedInstance { object, state, .. } in instances {
            handles.push(object);
            parts.extend(state);
        }
        handles.extend(list_draws.iter_mut().filter_map(|it| it.0.as_mut()).chain(spawned));
        for handle in handles.into_iter().filter(|it| **it != Object::WORLD.0) {
            *handle = new_handle(Object(*handle)).0;
        }
        for part in parts {
            *part = part.clone().map_objects(&mut new_handle);
        }
        self
    }

    fn game(&self) -> &SavedGame {
        let Versioned::V1(game) = &self.0;
        game
    }

    fn game_mut(&mut self) -> &mut SavedGame {
        let Versioned::V1(game) = &mut self.0;
        game
    }
}

impl SavedObject {
    fn new(object: Object, DrawId { name, number }: DrawId) -> Self {
        Self { object: object.0, draw_name: name.bits(), draw_number: number }
    }
}

impl SavedInstance {
    fn new(object: u64, sort: Sort, name: &str) -> Self {
        let (is_detached, is_running, own_draw_id, state) = Default::default();
        let name = name.to_owned();
        Self { object, sort, name, is_on: true, is_detached, is_running, own_draw_id, state }
    }
}

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Writes down where everything stands.
    pub fn save(&self) -> SavedLogic {
        let (program, members) = (&*self.program, || self.roster.members().map(|(_, it)| it));
        let save_instance = |object: Object, it: &Attachment| SavedInstance {
            object: object.0,
            sort: it.sort,
            name: it.name.to_string(),
            is_on: it.is_on,
            is_detached: it.is_detached,
            is_running: it.is_running,
            own_draw_id: it.own_draw_id,
            state: it.state.as_ref().and_then(|state| state.save(program)),
        };
        let instances = members().flat_map(|member| {
            member.attachments.iter().map(|it| save_instance(member.object, it))
        });
        let draws = self.list_draws.lock();
        SavedLogic(Versioned::V1(Box::new(SavedGame {
            seed: self.seed,
            leftover: time::nanos(self.leftover),
            variables: program.save(&self.variables),
            signals: program.save(&self.signals),
            arena: program.save(&self.arena),
            objects: members().map(|it| SavedObject::new(it.object, it.draw_id)).collect(),
            instances: instances.collect(),
            list_draws: draws
                .iter()
                .map(|(on, it)| (on.map(|it| it.0), program.save(it)))
                .collect(),
            spawned: self.spawned.iter().map(|it| it.0).collect(),
        })))
    }

    /// Goes on from a save, which may be of an earlier export. No action runs.
    ///
    /// All that the save has is attached. What is attached now keeps its [`InstanceId`], and starts
    /// afresh if the save lacks it.
    ///
    /// # Errors
    /// If the save is damaged. Nothing has changed then.
    pub fn restore(&mut self, saved: &SavedLogic) -> Result<(), RestoreError> {
        let (whole, saved, program) = (saved, saved.game(), &*self.program);
        let mut next = Self {
            variables: program.restore(&saved.variables)?,
            signals: program.restore(&saved.signals)?,
            arena: program.restore(&saved.arena)?,
            answers: self.answers.clone(),
            debug: self.debug,
            leftover: Duration::from_nanos(saved.leftover),
            spawned: saved.spawned.iter().copied().map(Object).collect(),
            ..Self::new(self.program.clone(), saved.seed)
        };
        for (agent, draws) in &saved.list_draws {
            next.list_draws.lock().insert(agent.map(Object), program.restore(draws)?);
        }
        for SavedObject { object, draw_name, draw_number } in &saved.objects {
            next.roster.enrol(Object(*object)).draw_id =
                DrawId { name: Name::from_bits(*draw_name), number: *draw_number };
        }
        // Several objects that are gone may have been mapped to one handle.
        let mut seen = HashSet::new();
        for it in saved.instances.iter().filter(|it| seen.insert((it.object, it.sort, &it.name))) {
            next.restore_instance(it, self.find(Object(it.object), it.sort, &it.name))?;
        }
        self.roster.members().for_each(|(_, member)| next.attach_unsaved(member));
        next.ask_instances();
        self.become_restored(next, whole);
        Ok(())
    }

    #[cfg_attr(not(feature = "record"), expect(unused, reason = "only a recording needs more"))]
    fn become_restored(&mut self, mut next: Self, saved: &SavedLogic) {
        note!(self, Restore(saved.clone()));
        #[cfg(feature = "record")]
        std::mem::swap(&mut next.recorder, &mut self.recorder);
        *self = next;
    }

    fn restore_instance(
        &mut self,
        saved: &SavedInstance,
        id: Option<InstanceId>,
    ) -> Result<(), RestoreError> {
        let SavedInstance { sort, is_on, is_detached, own_draw_id, .. } = *saved;
        let fresh = Attachment::new(id.unwrap_or_else(InstanceId::new), sort, &saved.name);
        let (object, mut attachment) =
            (Object(saved.object), Attachment { is_on, is_detached, own_draw_id, ..fresh });
        attachment.start_afresh(&self.program, object, self.seed, self.draw_id(object));
        if let Some((state, saved)) = attachment.state.as_mut().zip(saved.state.as_ref()) {
            state.restore(&self.program, saved)?;
        }
        attachment.is_running = match &attachment.state {
            Some(State::Machine(machine)) => machine.is_running(),
            Some(State::Sequence(_) | State::Watcher(_)) => saved.is_running,
            Some(State::Zone(_) | State::Damageable(_)) => attachment.is_in(&self.arena, object),
            None => false,
        };
        if attachment.is_running || !is_detached {
            self.roster.insert(object, attachment);
        }
        Ok(())
    }

    /// Gives an object what it ran before the restore, and the save lacks.
    fn attach_unsaved(&mut self, Member { object, draw_id, attachments, .. }: &Member) {
        if self.roster.rank(*object).is_none() {
            self.roster.enrol(*object).draw_id = *draw_id;
        }
        for old in attachments.iter().filter(|it| !it.is_detached) {
            let mut saved = self.roster.enrol(*object).attachments.iter_mut();
            if let Some(saved) = saved.find(|it| it.id == old.id) {
                saved.is_detached = false;
                continue;
            }
            let mut attachment = Attachment::new(old.id, old.sort, &old.name);
            (attachment.is_on, attachment.own_draw_id) = (old.is_on, old.own_draw_id);
            attachment.start_afresh(&self.program, *object, self.seed, self.draw_id(*object));
            self.roster.insert(*object, attachment);
        }
    }
}
