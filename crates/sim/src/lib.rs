//! The mock scene as a [`Host`](gatewright_runtime::Host), for trying logic without the game.
//!
//! A [`Preview`] runs an export through the very runtime that games embed. Nothing here changes
//! the project, and nothing draws.

mod explain;
mod gizmos;
mod host;
mod preview;
mod queries;
mod requirements;
mod sight;

pub use explain::format_number;
pub use gizmos::{Measure, RowGizmo};
pub use preview::{MockPayload, Preview, Question, SetError};
pub use requirements::impossible_mocks;
