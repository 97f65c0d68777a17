//! Goes on with another export.

use std::sync::Arc;

use super::attachment::{Attachment, State};
use super::hooks::record;
use super::roster::Member;
use super::{InstanceId, Logic, Source, activity};
use crate::binding::lower::Role;
use crate::saved::OldName;
use crate::values::waves::Waves;
use crate::{Actor, Event, Object, Program, Savable};

type NewName<'a> = &'a dyn Fn(OldName<'_>) -> Option<String>;

impl Attachment {
    fn later_name(&self, new_name: NewName) -> Arc<str> {
        new_name(self.sort.old_name(&self.name)).map_or_else(|| self.name.clone(), Arc::from)
    }
}

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Hot reload: goes on with another program, from the same states, timers and values by name.
    ///
    /// What the new program lacks is first stopped by the old one, so `host` still has to answer
    /// for the old one's ids. An [`InstanceId`] stays valid; look lists and variables up again.
    pub fn reload<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        program: impl Into<Arc<Program<P, E>>>,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        self.reload_renamed(host, program, |_| None, observe);
    }

    /// Like [`Logic::reload`], and follows what the new export has renamed. `None` keeps a name.
    pub fn reload_renamed<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        program: impl Into<Arc<Program<P, E>>>,
        new_name: impl Fn(OldName<'_>) -> Option<String>,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        self.switch_program(host, program.into(), &new_name, observe);
        #[cfg(feature = "record")]
        self.send_program();
    }

    fn switch_program<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        program: Arc<Program<P, E>>,
        new_name: NewName,
        observe: impl FnMut(Source<'_>, Event<'_>),
    ) {
        record!(
            self.switch_program(host, program, new_name,; observe),
            self.reload_input(&program, new_name)
        );
        let lost = self.lost_in(&program, new_name);
        if !lost.is_empty() {
            self.switch(&lost, false);
            self.refresh(host, observe);
            self.switch(&lost, true);
        }
        self.carry_over(program, new_name);
    }

    /// The instances that are on, and whose assets the program lacks.
    fn lost_in(&self, program: &Program<P, E>, new_name: NewName) -> Vec<InstanceId> {
        let is_lost = |it: &&Attachment| {
            let name = it.later_name(new_name);
            it.is_on && State::new(program, (it.sort, &name), Object::WORLD, (0, 0)).is_none()
        };
        let attachments = self.roster.members().flat_map(|(_, it)| &it.attachments);
        attachments.filter(is_lost).map(|it| it.id).collect()
    }

    fn switch(&mut self, instances: &[InstanceId], is_on: bool) {
        for instance in instances {
            if let Some((_, attachment)) = self.roster.by_id_mut(*instance) {
                attachment.is_on = is_on;
            }
        }
    }

    pub(super) fn carry_over(&mut self, program: Arc<Program<P, E>>, new_name: NewName) {
        let old = std::mem::replace(&mut self.program, program);
        let new = &*self.program;
        carry(&mut self.variables, (&old, new), new_name);
        carry(&mut self.signals, (&old, new), new_name);
        carry(&mut self.arena, (&old, new), new_name);
        for Member { object, draw_id, attachments, .. } in self.roster.members_mut() {
            for attachment in attachments {
                let saved = attachment.state.as_ref().and_then(|it| it.save(&old));
                attachment.name = attachment.later_name(new_name);
                attachment.start_afresh(new, *object, self.seed, *draw_id);
                if let Some((state, saved)) = attachment.state.as_mut().zip(saved) {
                    // It fails only for an asset that is gone, and this one has just been found.
                    state.restore(new, &saved.renamed(new_name)).ok();
                }
                attachment.is_running &= attachment.state.is_some();
            }
        }
        self.answers = Arc::new(self.answers.carried_over(&old.bound.symbols, &new.bound.symbols));
        self.active_property = activity::active_property(&new.bound);
        self.ask_instances();
    }

    /// Takes waves and statuses from the instances, which know best what has survived a restore.
    pub(super) fn ask_instances(&mut self) {
        let symbols = &self.program.bound.symbols;
        self.variables.waves = Waves::default();
        self.variables.own.retain_variables(|it| symbols.role(symbols.id_at(it)) != Role::Status);
        for (_, Member { object, attachments, .. }) in self.roster.members() {
            let waves = attachments.iter().flat_map(|it| it.waves(&self.program));
            waves.for_each(|wave| self.variables.waves.note(wave, *object, true));
            for (status, is_so) in attachments.iter().flat_map(|it| it.statuses(&self.program)) {
                self.variables.exchange(status, Some(*object), &mut is_so.into());
            }
        }
    }
}

/// Variables, signals and an arena fit any program.
fn carry<T: Savable, P: Copy, E: Copy>(
    live: &mut T,
    (old, new): (&Program<P, E>, &Program<P, E>),
    new_name: NewName,
) {
    if let Ok(carried) = new.restore(&old.save(live).renamed(new_name)) {
        *live = carried;
    }
}
