//! Recordings and the live link. A library that is built without their features has the functions
//! too, and they give GW_STATUS_UNSUPPORTED.

#![cfg_attr(not(feature = "link"), allow(unused, reason = "the bodies are left out"))]

use std::time::Duration;

#[cfg(feature = "link")]
use gatewright_runtime::link::{LinkAddress, LinkState};

use super::{GwRuntime, with, with_attacher};
use crate::pointer::put;
use crate::session::{Attacher, Session};
use crate::status::{Error, Result};
use crate::value::required;
use crate::{GwObject, GwStatus, GwText};

/// Where the live link stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct GwLinkState(pub u32);

impl GwLinkState {
    /// The game has not turned it on.
    pub const OFF: GwLinkState = GwLinkState(0);
    /// No editor has answered yet, or the last one has gone.
    pub const DIALING: GwLinkState = GwLinkState(1);
    /// An editor is watching.
    pub const CONNECTED: GwLinkState = GwLinkState(2);
    /// An editor has paused the logic. Ticks do nothing, and a game will usually stop its world too.
    pub const PAUSED: GwLinkState = GwLinkState(3);
}

/// The body, in a library that has the feature.
macro_rules! needs {
    ($feature:literal, $body:expr) => {{
        #[cfg(feature = $feature)]
        let outcome: Result = $body;
        #[cfg(not(feature = $feature))]
        let outcome = Err(GwStatus::UNSUPPORTED
            .because(concat!("the library was built without the feature ", $feature)));
        outcome
    }};
}

fn io_error(cause: std::io::Error) -> Error {
    GwStatus::IO.because(cause)
}

/// Records into a file from the next tick on, until gw_stop_recording or gw_runtime_free. After a
/// crash the file plays up to about a second before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_record_to(runtime: *mut GwRuntime, path: GwText) -> GwStatus {
    let start = |it: &mut Session| {
        needs!("record", it.logic.record_to(unsafe { path.read() }?).map_err(io_error))
    };
    unsafe { with(runtime, start) }
}

/// Keeps the latest `seconds` of play in memory, or as many as fit into `most_bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_keep_recent(
    runtime: *mut GwRuntime,
    seconds: f64,
    most_bytes: usize,
) -> GwStatus {
    let start = |it: &mut Session| {
        let refusal = |_| GwStatus::BAD_ARGUMENT.because(format!("{seconds} s cannot be kept"));
        let time = Duration::try_from_secs_f64(seconds).map_err(refusal)?;
        needs!("record", it.logic.keep_recent(time, most_bytes).map_err(io_error))
    };
    unsafe { with(runtime, start) }
}

/// Writes what gw_keep_recent has kept into a file, and goes on keeping.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_save_recent(runtime: *mut GwRuntime, path: GwText) -> GwStatus {
    let save = |it: &mut Session| {
        needs!("record", it.logic.save_recent(unsafe { path.read() }?).map_err(io_error))
    };
    unsafe { with(runtime, save) }
}

/// Finishes the file, and lets go of what is kept in memory. It tells if a write has failed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_stop_recording(runtime: *mut GwRuntime) -> GwStatus {
    unsafe { with(runtime, |it| needs!("record", it.logic.stop_recording().map_err(io_error))) }
}

/// Has recordings hold all that an object's lists could ask, so that the editor can explain any row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_watch(
    runtime: *mut GwRuntime,
    object: GwObject,
    is_watched: bool,
) -> GwStatus {
    let watch = |it: &mut Attacher| {
        let object = required(object, "object to watch");
        needs!("record", object.map(|object| it.logic.watch(object, is_watched)))
    };
    unsafe { with_attacher(runtime, watch) }
}

/// Dials the editor from another thread, and again whenever the connection is lost.
///
/// An empty `address` is the editor's default, on this computer. One on the network, such as
/// "192.168.1.20:27460", needs the `secret` that the editor has been given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_link(
    runtime: *mut GwRuntime,
    game_name: GwText,
    address: GwText,
    secret: GwText,
) -> GwStatus {
    let link = |it: &mut Session| {
        needs!("link", {
            let address = LinkAddress::new(unsafe { address.read() }?, unsafe { secret.read() }?);
            let address = address.map_err(|cause| GwStatus::BAD_ARGUMENT.because(cause))?;
            it.logic.link(unsafe { game_name.read() }?, address).map_err(io_error)
        })
    };
    unsafe { with(runtime, link) }
}

/// Hangs up, and dials no more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_unlink(runtime: *mut GwRuntime) -> GwStatus {
    let unlink = |it: &mut Session| {
        #[cfg(feature = "link")]
        it.logic.unlink();
        Ok(())
    };
    unsafe { with(runtime, unlink) }
}

/// Tells where the link stands, and reloads if the editor has sent an export. Call it in each frame.
///
/// If that export is refused, as by gw_reload, the editor is told why and the game can play on. `out` is
/// set all the same. Without the feature, the link is off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_link_update(
    runtime: *mut GwRuntime,
    out: *mut GwLinkState,
) -> GwStatus {
    let update = |it: &mut Session| {
        let (state, outcome) = update_link(it);
        unsafe { put(out, state) };
        outcome
    };
    unsafe { with(runtime, update) }
}

#[cfg(feature = "link")]
fn update_link(session: &mut Session) -> (GwLinkState, Result) {
    let outcome = session.logic.take_export().map_or(Ok(()), |export| session.reload(export));
    if let Err(error) = &outcome {
        session.logic.refuse_export(&error.message);
    }
    let state = match session.logic.link_state() {
        LinkState::Dialing => GwLinkState::DIALING,
        LinkState::Connected => GwLinkState::CONNECTED,
        LinkState::Paused => GwLinkState::PAUSED,
        _ => GwLinkState::OFF,
    };
    (state, outcome)
}

#[cfg(not(feature = "link"))]
fn update_link(_: &mut Session) -> (GwLinkState, Result) {
    (GwLinkState::OFF, Ok(()))
}
