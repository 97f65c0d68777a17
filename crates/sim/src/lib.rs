//! The mock scene as a [`Host`](gatewright_runtime::Host), for trying logic without the game.
//!
//! A [`Preview`] evaluates lists, and a [`Play`] runs machines, sequences, watchers, checklists,
//! zones and damageables tick by tick, both through the very runtime that games embed.
//! A [`ScenarioRun`] feeds a play its inputs and checks its expectations.
//! Nothing here changes the project, and nothing draws.
//!
//! This crate is a part of the editor, and may change in any release. Games and tools use
//! `gatewright-runtime`.

mod areas;
mod changes;
pub mod coverage;
mod effects;
mod explain;
mod first_values;
mod gauges;
mod gizmos;
mod host;
mod indexed_export;
mod indexes;
mod literals;
mod long_lists;
mod mock_errors;
mod play;
mod playable;
mod preview;
mod probes;
mod queries;
mod recorded;
mod requirements;
mod roster;
mod scenario;
mod sight;
mod spatial;
mod story;
pub mod timeline;
mod unrecorded;
mod why;

pub use effects::MockEffect;
pub use explain::format_number;
pub use gatewright_model::scenario::EventKind;
pub use gauges::{Candidate, GaugeValues};
pub use gizmos::{Measure, RowGizmo};
pub use play::{Comparison, Difference, MockMoment};
pub use play::{DamageableView, MAX_COPIES, Marker, Play, Setup, TraceEvent, Watch, ZoneView};
pub use play::{MockCall, MockGame, Overlap};
pub use playable::Playable;
pub use preview::{MockPayload, Preview, Question, SetError};
pub use probes::Lookout;
pub use recorded::GameProgram;
pub use requirements::impossible_mocks;
pub use scenario::{Failure, MAX_SEEDS, Report, ScenarioRun, Seeds, Verdict, comparison};
pub use scenario::{run_scenario, start_scenario};
pub use story::{Story, StoryLine, StoryList, StoryVerdict};
pub use unrecorded::{is_unrecorded, needed_unrecorded};
pub use why::{Attempt, Change, Effort, Fate, Inquiry, Knob, Reason, Settled, Suggestion, Why};
