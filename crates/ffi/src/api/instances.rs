//! Machines, sequences, watchers and checklists.

use gatewright_runtime::Call;

use super::{GwRuntime, duration, with};
use crate::pointer::put;
use crate::session::{Live, Session};
use crate::status::{Error, not_found};
use crate::value::{object_in, required};
use crate::{
    GwAnswer, GwObject, GwPhase, GwSort, GwStatus, GwText, GwTriggerStage, GwValue, GwWatcherMethod,
};

/// The handle of one object's run of a machine, sequence, watcher or checklist. It is never 0.
pub type GwInstance = u64;

fn is_no(noun: &str) -> Error {
    GwStatus::BAD_HANDLE.because(format!("the instance is no {noun}"))
}

/// Has an object run an asset, from the next tick on. It can run each asset once.
///
/// `draw_id` sets its random draws apart from other instances'. With 0, the owner and name do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_new(
    runtime: *mut GwRuntime,
    sort: GwSort,
    name: GwText,
    owner: GwObject,
    draw_id: u64,
    out: *mut GwInstance,
) -> GwStatus {
    let make = |it: &mut Session| unsafe {
        let (sort, name, owner) = (sort.read()?, name.read()?, required(owner, "owner")?);
        it.new_instance(sort, name, owner, draw_id).map(|instance| put(out, instance))
    };
    unsafe { with(runtime, make) }
}

/// Stops an instance, and frees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_free(
    runtime: *mut GwRuntime,
    instance: GwInstance,
) -> GwStatus {
    unsafe { with(runtime, |it| it.free_instance(instance)) }
}

/// Lets a stopped instance run again. A machine that is in no state enters its first at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_start(
    runtime: *mut GwRuntime,
    instance: GwInstance,
) -> GwStatus {
    unsafe { with(runtime, |it| it.start(instance)) }
}

/// Leaves a machine's states, or disables anything else. It then ignores ticks and calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_stop(
    runtime: *mut GwRuntime,
    instance: GwInstance,
) -> GwStatus {
    unsafe { with(runtime, |it| it.stop(instance)) }
}

/// Ticks one instance, after gw_begin_tick. A machine that has not started only enters its first states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_tick(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    seconds: f64,
) -> GwStatus {
    unsafe { with(runtime, |it| it.tick_instance(instance, duration(seconds)?)) }
}

/// Sets an instance's Dynamic Target, which at first is its owner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_instance_set_target(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    target: GwObject,
) -> GwStatus {
    unsafe { with(runtime, |it| it.set_target(instance, object_in(target))) }
}

/// The path of a machine's innermost active state, as in "Chase/Run", and its time. With no active
/// state, they are empty and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_machine_state(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    out_path: *mut GwText,
    out_seconds: *mut f64,
) -> GwStatus {
    let look = |it: &mut Session| unsafe {
        let Live::Machine(machine) = it.live(instance)? else { return Err(is_no("machine")) };
        let state = it.program.active_states(machine).last();
        put(out_path, it.game.lend_text(state.as_ref().map_or("", |it| it.path)));
        put(out_seconds, state.map_or(0.0, |it| it.time.as_secs_f64()));
        Ok(())
    };
    unsafe { with(runtime, look) }
}

/// Where a sequence stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_sequence_phase(
    runtime: *mut GwRuntime,
    instance: GwInstance,
    out: *mut GwPhase,
) -> GwStatus {
    let look = |it: &mut Session| {
        let Live::Sequence(sequence) = it.live(instance)? else { return Err(is_no("sequence")) };
        unsafe { put(out, GwPhase::of(it.program.sequence_status(sequence).phase)) };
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
        let Live::Sequence(sequence) = it.live(instance)? else { return Err(is_no("sequence")) };
        let (name, triggers) = (trigger.read()?, it.program.sequence_status(sequence).triggers);
        let found = triggers.iter().find(|it| it.name == name);
        put(out, GwTriggerStage::of(found.ok_or_else(|| not_found("trigger", name))?.stage));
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
        it.call(instance, &call).map(|result| put(out, GwAnswer::of(result)))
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
        let Live::Watcher(watcher) = it.live(instance)? else {
            return Err(is_no("watcher or checklist"));
        };
        let status = it.program.watcher_status(watcher);
        put(out_is_enabled, status.is_enabled);
        put(out_entry, status.current.map_or(-1, |index| index as i32));
        Ok(())
    };
    unsafe { with(runtime, look) }
}
