//! Machines, sequences, watchers and checklists.

use gatewright_runtime::{ActiveState, Call, InstanceId, Phase, Sort, TriggerStage};

use super::{GwRuntime, duration, with, with_attacher};
use crate::pointer::put;
use crate::session::{Attacher, Session};
use crate::status::{Result, not_found};
use crate::value::{object_in, required};
use crate::{
    GwAnswer, GwEnding, GwObject, GwPhase, GwSort, GwStatus, GwText, GwTriggerStage, GwValue,
    GwWatcherMethod,
};

/// The handle of one object's run of a machine, sequence, watcher or checklist. It is never 0.
pub type GwInstance = u64;

/// A state that is active.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct GwActiveState {
    /// Its whole path, as in "Chase/Run".
    pub path: GwText,
    /// The time since it was entered.
    pub seconds: f64,
    /// The iterations that it has completed.
    pub iterations: u32,
    /// Whether its last iteration has ended, its active child is final, or all its regions are finished.
    pub is_finished: bool,
    /// Whether the last action of its last iteration was refused.
    pub has_failed: bool,
}

const WATCHERS: [Sort; 2] = [Sort::Watcher, Sort::Checklist];

impl Session {
    /// The instance of a handle, which has to be of one of these sorts.
    fn instance_among(&self, handle: GwInstance, sorts: &[Sort]) -> Result<InstanceId> {
        if self.instance(handle)?.is_some_and(|it| !sorts.contains(&it.sort)) {
            let nouns: Vec<_> = sorts.iter().map(|it| it.noun()).collect();
            let cause = format!("the instance is no {}", nouns.join(" or "));
            return Err(GwStatus::BAD_HANDLE.because(cause));
        }
        Ok(InstanceId::from_bits(handle))
    }
}

/// Has an object run an asset, from the next tick on. It can run each asset once.
///
/// `draw_id` sets its random draws apart from other instances'. With 0, the owner's
/// draw id and the name do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_new(
    runtime: *mut GwRuntime,
    sort: GwSort,
    name: GwText,
    owner: GwObject,
    draw_id: u64,
    out: *mut GwInstance,
) -> GwStatus {
    let make = |it: &mut Attacher| unsafe {
        let (sort, name, owner) = (sort.read()?, name.read()?, required(owner, "owner")?);
        let instance = it.attach(owner, sort, name)?;
        if draw_id != 0 {
            it.logic.set_instance_draw_id(instance, draw_id);
        }
        put(out, instance.bits());
        Ok(())
    };
    unsafe { with_attacher(runtime, make) }
}

/// Stops an instance, and frees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_free(
    runtime: *mut GwRuntime,
    instance: GwInstance,
) -> GwStatus {
    unsafe { with(runtime, |it| it.game.instances.get(instance).map(|id| it.end(id))) }
}

/// Lets a stopped instance run again. A machine that is in no state enters its first at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_start(
    runtime: *mut GwRuntime,
    instance: GwInstance,
) -> GwStatus {
    let start = |it: &mut Session| {
        let instance = it.game.instances.get(instance)?;
        let gone = || GwStatus::BAD_HANDLE.because("the instance's owner has left the game");
        it.logic.instance(instance).ok_or_else(gone)?;
        it.run(|logic, game, observe| logic.start(game, instance, observe));
        Ok(())
    };
    unsafe { with(runtime, start) }
}

/// Leaves a machine's states, or disables anything else. It then ignores ticks and calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_stop(
    runtime: *mut GwRuntime,
    instance: GwInstance,
) -> GwStatus {
    let stop = |it: &mut Session| {
        let instance = it.game.instances.get(instance)?;
        it.run(|logic, game, observe| logic.stop(game, instance, observe));
        Ok(())
    };
    unsafe { with(runtime, stop) }
}

/// Ticks one instance, after gw_begin_tick. A machine that has not started only enters its first states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_tick(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    seconds: f64,
) -> GwStatus {
    let tick = |it: &mut Session| {
        let (time, instance) = (duration(seconds)?, it.game.instances.get(instance)?);
        it.run(|logic, game, observe| logic.tick_instance(game, instance, time, observe));
        Ok(())
    };
    unsafe { with(runtime, tick) }
}

/// Sets an instance's Dynamic Target, which at first is its owner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_set_target(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    target: GwObject,
) -> GwStatus {
    let set = |it: &mut Attacher| {
        it.game.instances.get(instance).map(|id| it.logic.set_target(id, object_in(target)))
    };
    unsafe { with_attacher(runtime, set) }
}

/// The path of a machine's innermost active state, as in "Chase/Run", and its time. With no active
/// state, they are empty and 0. With regions, it is the last region's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_machine_state(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    out_path: *mut GwText,
    out_seconds: *mut f64,
) -> GwStatus {
    let look = |it: &mut Session| unsafe {
        let machine = it.logic.machine(it.instance_among(instance, &[Sort::Machine])?);
        let state = machine.and_then(|machine| it.logic.program().active_states(machine).last());
        put(out_path, it.game.lend_text(state.as_ref().map_or("", |it| it.path)));
        put(out_seconds, state.map_or(0.0, |it| it.time.as_secs_f64()));
        Ok(())
    };
    unsafe { with(runtime, look) }
}

/// All of a machine's active states: each before those inside it, and regions in their order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_machine_active_states(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    out_states: *mut *const GwActiveState,
    out_count: *mut usize,
) -> GwStatus {
    let look = |it: &mut Session| unsafe {
        let machine = it.logic.machine(it.instance_among(instance, &[Sort::Machine])?);
        let states = machine.into_iter().flat_map(|own| it.logic.program().active_states(own));
        let lend = |state: ActiveState| GwActiveState {
            path: it.game.lend_text(state.path),
            seconds: state.time.as_secs_f64(),
            iterations: state.iterations,
            is_finished: state.is_finished,
            has_failed: state.has_failed,
        };
        let states = it.game.lend_array(&states.map(lend).collect::<Vec<_>>());
        put(out_states, states.as_ptr());
        put(out_count, states.len());
        Ok(())
    };
    unsafe { with(runtime, look) }
}

/// Whether the state with this path is among a machine's active states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_machine_is_in(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    path: GwText,
    out: *mut bool,
) -> GwStatus {
    let look = |it: &mut Session| unsafe {
        let machine = it.instance_among(instance, &[Sort::Machine])?;
        put(out, it.logic.is_in_state(machine, path.read()?));
        Ok(())
    };
    unsafe { with(runtime, look) }
}

/// Sends a machine to the state with this path at once, whatever its guards say. One that has not
/// started starts there. One that is stopped, or whose owner is off or gone, does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_machine_go_to(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    path: GwText,
) -> GwStatus {
    let go = |it: &mut Session| {
        let (machine, path) =
            (it.instance_among(instance, &[Sort::Machine])?, unsafe { path.read() }?);
        if it.logic.instance(machine).is_none() {
            return Ok(());
        }
        it.run(|logic, game, observe| logic.go_to(game, machine, path, observe))
            .map_err(|error| GwStatus::NOT_FOUND.because(error))
    };
    unsafe { with(runtime, go) }
}

/// Where a sequence stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_sequence_phase(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    out: *mut GwPhase,
) -> GwStatus {
    let look = |it: &mut Session| {
        let sequence = it.logic.sequence(it.instance_among(instance, &[Sort::Sequence])?);
        let phase =
            sequence.map_or(Phase::Ended, |own| it.logic.program().sequence_status(own).phase);
        unsafe { put(out, GwPhase::of(phase)) };
        Ok(())
    };
    unsafe { with(runtime, look) }
}

/// How a sequence has ended, until it is enabled again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_sequence_ending(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    out: *mut GwEnding,
) -> GwStatus {
    let look = |it: &mut Session| {
        let ending = it.logic.ending(it.instance_among(instance, &[Sort::Sequence])?);
        unsafe { put(out, GwEnding::of(ending)) };
        Ok(())
    };
    unsafe { with(runtime, look) }
}

/// Where a sequence's trigger of this name stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_sequence_stage(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    trigger: GwText,
    out: *mut GwTriggerStage,
) -> GwStatus {
    let look = |it: &mut Session| unsafe {
        let (id, name) = (it.instance_among(instance, &[Sort::Sequence])?, trigger.read()?);
        let mut stage = TriggerStage::Unsatisfied;
        if let Some(sequence) = it.logic.sequence(id) {
            let triggers = it.logic.program().sequence_status(sequence).triggers;
            let found = triggers.iter().find(|it| it.name == name);
            stage = found.ok_or_else(|| not_found("trigger", name))?.stage;
        }
        put(out, GwTriggerStage::of(stage));
        Ok(())
    };
    unsafe { with(runtime, look) }
}

/// Carries out a method of a watcher or checklist.
///
/// `index` is the entry of GW_WATCHER_METHOD_EVALUATE_AT. `target` is that of SET_TARGET, or another
/// for this one evaluation. `payload` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_watcher_call(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    method: GwWatcherMethod,
    index: usize,
    target: GwObject,
    payload: *const GwValue,
    out: *mut GwAnswer,
) -> GwStatus {
    let call = |it: &mut Session| unsafe {
        let mut call = Call::new(method.read()?);
        (call.index, call.target) = (index, object_in(target));
        call.payload = GwValue::read_payload(payload)?;
        let callee = it.instance_among(instance, &WATCHERS)?;
        put(
            out,
            GwAnswer::of(it.run(|logic, game, observe| logic.call(game, callee, &call, observe))),
        );
        Ok(())
    };
    unsafe { with(runtime, call) }
}

/// Whether a watcher or checklist is enabled, and its current entry, which is -1 once it is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_watcher_status(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    out_is_enabled: *mut bool,
    out_entry: *mut i32,
) -> GwStatus {
    let look = |it: &mut Session| unsafe {
        let watcher = it.logic.watcher(it.instance_among(instance, &WATCHERS)?);
        let status = watcher.map(|watcher| it.logic.program().watcher_status(watcher));
        put(out_is_enabled, status.as_ref().is_some_and(|it| it.is_enabled));
        put(out_entry, status.and_then(|it| it.current).map_or(-1, |index| index as i32));
        Ok(())
    };
    unsafe { with(runtime, look) }
}
