use serde::{Deserialize, Serialize};

use super::{Ending, text_size};
use crate::TriggerStage;

/// Something that is so of the machine or sequence that an object runs. Each first names the asset.
///
/// An object that does not run the asset is in no state, and its triggers are Unsatisfied.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// The state with this path is active, in the machine itself or in any use of it.
    InState(String, String),
    /// The trigger with this name is in this stage.
    AtStage(String, String, TriggerStage),
    /// The sequence is enabled.
    Running(String),
    /// The sequence has ended in this way, and has not been enabled since.
    Ended(String, Ending),
}

impl Status {
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::InState(asset, part) | Self::AtStage(asset, part, _) => {
                text_size(asset) + text_size(part)
            }
            Self::Running(asset) | Self::Ended(asset, _) => text_size(asset),
        }
    }
}
