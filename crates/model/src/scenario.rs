//! Scenarios, as the project file holds them.

use gatewright_catalog::Literal;
use gatewright_runtime::Vector;
use serde::{Deserialize, Serialize};

/// Timed inputs and expectations for one scene.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    pub scene: String,
    pub seed: u64,
    pub ticks_per_second: u32,
    pub ticks: u32,
    /// Each step with its tick.
    pub steps: Vec<(u32, Step)>,
}

// Numbers are finite, so equality is total. Saying so lets an `Arc` compare by address first.
impl Eq for Scenario {}

impl Default for Scenario {
    fn default() -> Self {
        Self { scene: String::new(), seed: 0, ticks_per_second: 60, ticks: 0, steps: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Step {
    /// A variable and its new value.
    Set(String, Literal),
    /// An object and its new position.
    Move(String, Vector),
    Signal(String),
    /// An object, its machine, and the path of a state that has to be active.
    ExpectState(String, String, String),
    /// A variable and the value that it has to have.
    ExpectVariable(String, Literal),
}
