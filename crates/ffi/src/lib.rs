//! The C interface of the Gatewright runtime. `include/gatewright.h` is generated from this crate,
//! and opens with the rules for pointers, ownership and threads that every function here shares.
//!
//! `api` checks and converts what crosses the boundary, `session` is the safe object behind a
//! [`GwRuntime`], `game` asks the game through its columns and callbacks, and `listener` tells it
//! of events.

#![warn(missing_docs)]
#![allow(unsafe_code, reason = "this crate is the boundary with C")]
#![allow(clippy::missing_safety_doc, reason = "the header states one contract for all functions")]

mod api;
mod codes;
mod column;
mod event;
mod game;
mod host;
mod listener;
mod need;
mod pointer;
mod session;
mod status;
mod value;

pub use api::*;
pub use codes::*;
pub use column::GwColumn;
pub use event::{GwEvent, GwEventKind};
pub use host::{GwEffectCall, GwHost};
pub use need::{GwNeed, GwNeedKind, GwParameter};
pub use status::{GwStatus, gw_last_error};
pub use value::{GW_NO_OBJECT, GW_WORLD};
pub use value::{GwContent, GwItems, GwName, GwObject, GwText, GwType, GwValue, GwVector};

/// The version of this interface.
pub const GW_ABI_VERSION: u32 = 1;

/// The library's GW_ABI_VERSION. A game that loads it at run time checks that it is the header's.
#[unsafe(no_mangle)]
pub extern "C" fn gw_abi_version() -> u32 {
    GW_ABI_VERSION
}
