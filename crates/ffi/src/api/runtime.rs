//! Loading, ticking, reloading and saving.

use std::ffi::c_void;
use std::sync::Mutex;

use gatewright_runtime::{DrawId, Export, Name, Object, Signal};

use super::{GwRuntime, duration, with, with_attacher};
use crate::game::Game;
use crate::pointer::{self, put};
use crate::session::{Attacher, Session};
use crate::status::guard;
use crate::value::{name_in, name_out, object_in, required};
use crate::{GwHost, GwName, GwNeed, GwObject, GwStatus, GwText, GwValue, need};

/// The number of a name: the 64-bit FNV-1a hash of its text. It is 0 for an empty or bad text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_name(text: GwText) -> GwName {
    unsafe { text.read() }.map_or(0, |text| name_out(Name::new(text)))
}

/// Checks an export, and tells `visit` of each thing that a game has to bind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_needs(
    export_text: GwText,
    visit: Option<unsafe extern "C" fn(user: *mut c_void, need: *const GwNeed)>,
    user: *mut c_void,
) -> GwStatus {
    guard(|| unsafe {
        let visit = visit.ok_or_else(|| pointer::null("the callback"))?;
        need::list(&Export::from_ron(export_text.read()?)?, visit, user)
    })
}

/// Loads an export, and has the host bind each of its needs. `seed` fixes every random draw.
///
/// `out` cannot be null here, and is set to null after an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_runtime_new(
    export_text: GwText,
    host: *const GwHost,
    seed: u64,
    out: *mut *mut GwRuntime,
) -> GwStatus {
    guard(|| unsafe {
        if out.is_null() {
            return Err(pointer::null("the place for the runtime"));
        }
        out.write(std::ptr::null_mut());
        let game = Game::new(pointer::sized(host, "the host")?)?;
        let session = Session::new(export_text.read()?, game, seed)?;
        let runtime = GwRuntime { id: session.game.id, session: Mutex::new(session) };
        out.write(Box::into_raw(Box::new(runtime)));
        Ok(())
    })
}

/// Frees a runtime with all that it holds, and calls no callback. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_runtime_free(runtime: *mut GwRuntime) -> GwStatus {
    guard(|| match unsafe { runtime.as_ref() }.map(|it| it.enter().map(drop)) {
        None => Ok(()),
        Some(Err(error)) if error.status == GwStatus::BUSY => Err(error),
        Some(_) => {
            drop(unsafe { Box::from_raw(runtime) });
            Ok(())
        }
    })
}

/// Swaps in another export, and keeps states, timers and variables by name. After
/// GW_STATUS_BAD_EXPORT or GW_STATUS_UNBOUND, the old one runs on untouched.
///
/// Handles stay valid. One whose name is gone gives GW_STATUS_NOT_FOUND until an export has it again;
/// such an instance is stopped first, and ignores ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_reload(runtime: *mut GwRuntime, export_text: GwText) -> GwStatus {
    unsafe { with(runtime, |it| it.reload(Export::from_ron(export_text.read()?)?)) }
}

/// Writes down all that the runtime holds, by names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_save(runtime: *mut GwRuntime, out: *mut GwText) -> GwStatus {
    unsafe { with(runtime, |it| it.save().map(|text| put(out, it.game.lend_text(&text)))) }
}

/// Goes on from a save, which may be of an earlier export. No action runs, and an error changes nothing.
///
/// Make the instances first: each takes the saved state of its owner and name, or else starts afresh.
/// `remap`, unless it is null, gives the present number of each saved object, or GW_NO_OBJECT.
/// If the save has other lists or rows switched, the export is bound anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_restore(
    runtime: *mut GwRuntime,
    saved: GwText,
    remap: Option<unsafe extern "C" fn(user: *mut c_void, saved: GwObject) -> GwObject>,
    user: *mut c_void,
) -> GwStatus {
    let remap = |old: Object| remap.map_or(old, |remap| Object(unsafe { remap(user, old.0) }));
    unsafe { with(runtime, |it| it.restore(saved.read()?, &remap)) }
}

/// Runs a whole tick: gw_begin_tick, and then gw_finish_tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_tick(runtime: *mut GwRuntime, seconds: f64) -> GwStatus {
    let tick = |it: &mut Session| {
        let (logic, game, observe) = it.parts();
        duration(seconds).map(|time| logic.tick(game, time, observe))
    };
    unsafe { with(runtime, tick) }
}

/// Runs as many ticks of `step` seconds as a frame's `seconds` allow, 16 at most, and tells how
/// many. What is left over counts towards the next frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_tick_fixed(
    runtime: *mut GwRuntime,
    step: f64,
    seconds: f64,
    out: *mut u32,
) -> GwStatus {
    let tick = |it: &mut Session| {
        let (step, frame) = (duration(step)?, duration(seconds)?);
        if step.is_zero() {
            return Err(GwStatus::BAD_ARGUMENT.because("a fixed step cannot be 0"));
        }
        let (logic, game, observe) = it.parts();
        let ticks = logic.tick_fixed(game, step, frame, observe);
        unsafe { put(out, ticks) };
        Ok(())
    };
    unsafe { with(runtime, tick) }
}

/// Begins a tick: the signals that have been sent are now seen, and time passes for zones and
/// damageables. Hits, calls and overlaps that follow come where a scenario has its steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_begin_tick(runtime: *mut GwRuntime, seconds: f64) -> GwStatus {
    let begin = |it: &mut Session| {
        let time = duration(seconds)?;
        it.run(|logic, game, observe| logic.begin_tick(game, time, observe));
        Ok(())
    };
    unsafe { with(runtime, begin) }
}

/// Finishes the tick that has begun: stops what runs on objects that are gone or off, and gives a
/// turn to each instance that has not had one. The very first tick only starts the machines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finish_tick(runtime: *mut GwRuntime) -> GwStatus {
    let finish = |it: &mut Session| {
        let (logic, game, observe) = it.parts();
        logic.finish_tick(game, observe);
        Ok(())
    };
    unsafe { with(runtime, finish) }
}

/// Stops what runs on the objects that are gone or off now, rather than in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_refresh(runtime: *mut GwRuntime) -> GwStatus {
    let refresh = |it: &mut Session| {
        it.run(|logic, game, observe| logic.refresh(game, observe));
        Ok(())
    };
    unsafe { with(runtime, refresh) }
}

/// Switches the events of rows, watchers and zones with Debug on. Off, they cost nothing. They are on
/// at first, and the setting outlasts reloads and restores.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_set_debug(runtime: *mut GwRuntime, is_on: bool) -> GwStatus {
    let set = |it: &mut Session| {
        it.logic.set_debug(is_on);
        Ok(())
    };
    unsafe { with(runtime, set) }
}

/// Sends a signal that is seen throughout the next tick or, with `now`, for the rest of this one.
///
/// With no object as `to`, it reaches everyone. `payload` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_send(
    runtime: *mut GwRuntime,
    name: GwName,
    to: GwObject,
    sender: GwObject,
    payload: *const GwValue,
    now: bool,
) -> GwStatus {
    let send = |it: &mut Session| {
        let mut signal = Signal::new(name_in(name));
        (signal.to, signal.sender) = (object_in(to), object_in(sender));
        signal.payload = unsafe { GwValue::read_payload(payload) }?;
        if now {
            it.logic.signals_mut().send_now(signal)
        } else {
            it.logic.signals_mut().send(signal)
        }
        Ok(())
    };
    unsafe { with(runtime, send) }
}

/// For an object that leaves the game: frees its instances, removes its zone and damageable, and
/// forgets its object variables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_remove_object(runtime: *mut GwRuntime, object: GwObject) -> GwStatus {
    let remove =
        |it: &mut Session| required(object, "object to remove").map(|gone| it.remove_object(gone));
    unsafe { with(runtime, remove) }
}

/// Has an object's random draws go by an id of the game's, and not by its GwObject.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_object_draw_id(
    runtime: *mut GwRuntime,
    object: GwObject,
    id: u64,
) -> GwStatus {
    let set = |it: &mut Attacher| {
        required(object, "object").map(|object| it.logic.set_draw_id(object, DrawId::new(id)))
    };
    unsafe { with_attacher(runtime, set) }
}

/// Gives an object the random draws of a mock in the editor, by its name and its number: the objects
/// of a scene count from 1, and spawned ones count on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_object_draw_as_mock(
    runtime: *mut GwRuntime,
    object: GwObject,
    name: GwText,
    number: u64,
) -> GwStatus {
    let set = |it: &mut Attacher| {
        let id = DrawId::of_mock(unsafe { name.read() }?, number);
        required(object, "object").map(|object| it.logic.set_draw_id(object, id))
    };
    unsafe { with_attacher(runtime, set) }
}

/// The text of a name, or an empty one if the export does not mention it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_name_text(
    runtime: *mut GwRuntime,
    name: GwName,
    out: *mut GwText,
) -> GwStatus {
    let look = |it: &mut Session| {
        let text = it.logic.program().name_text(name_in(name)).unwrap_or_default();
        unsafe { put(out, it.game.lend_text(text)) };
        Ok(())
    };
    unsafe { with(runtime, look) }
}
