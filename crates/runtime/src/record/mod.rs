//! Recordings of a running game, which the editor and `gatewright replay` play again.
//!
//! A recording holds the export, snapshots, all that the game told its [`Logic`](crate::Logic), and
//! all that its [`Host`](crate::Host) answered. It needs the feature `record`.
//!
//! ```no_run
//! # fn play(logic: &mut gatewright_runtime::Logic<()>) -> std::io::Result<()> {
//! # let boss = gatewright_runtime::Object(1);
//! use std::time::Duration;
//!
//! logic.keep_recent(Duration::from_secs(120), 64 << 20)?;
//! logic.watch(boss, true);
//! // Later, when a tester presses a key:
//! logic.save_recent("bug.gwrec")?;
//! # Ok(())
//! # }
//! ```

#[doc(hidden)]
pub mod format;
#[doc(hidden)]
pub mod frame;
pub(crate) mod outputs;
#[doc(hidden)]
pub mod reel;
mod short;
pub(crate) mod tape;

/// The format version that this runtime writes.
pub const VERSION: u16 = 1;

/// The most bytes that one tick may take before it is compressed. A larger one is left out.
pub const TICK_BYTES: usize = 16 << 20;

/// The same for an export or a snapshot.
pub const FRAME_BYTES: usize = 64 << 20;

/// Why a recording, or a message of the live link, was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It does not start as a recording does.
    #[error("this is not a Gatewright recording")]
    NotARecording,
    /// Another release wrote it.
    #[error("it has version {0}, and this release reads version {VERSION}")]
    Version(u16),
    /// A part of it has so many bytes, which is over a limit.
    #[error("it has a part of {size} bytes, and the limit is {limit}")]
    TooLarge {
        /// What the part claims to have.
        size: usize,
        /// [`TICK_BYTES`] or [`FRAME_BYTES`].
        limit: usize,
    },
    /// It is damaged, in this way.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl RecordError {
    #[doc(hidden)]
    pub fn damaged_at(tick: u32, cause: impl std::fmt::Display) -> Self {
        Self::Damaged(format!("at tick {tick}, {cause}"))
    }
}
