//! Exit times. A state that one depends on gets a Clip action, which holds the clip's length and
//! counts in a variable of its layer how many lengths have played.

use gatewright_catalog::file::FileError;
use gatewright_catalog::{CHECK_FIELD, Pack};
use gatewright_model::{Operand, Row};

use super::variables::Variables;
use crate::Topic;
use crate::controller::{Destination, Layer, Motion, Node, Playback, Remark, Transition};

/// The seconds of a clip whose length is not known.
const GUESSED_LENGTH: f32 = 1.0;

/// The kinds that the rows made here are of.
pub(super) fn pack() -> Result<Pack, FileError> {
    Pack::from_ron(include_str!("clips.ron"))
}

/// The variables that a layer's clips count in.
pub(super) struct Clock {
    time: String,
    /// Empty unless a looping clip needs it.
    before: String,
    /// An exit time from Any State counts the clip of whichever state is active.
    times_every_state: bool,
}

fn is_timed(transition: &Transition) -> bool {
    transition.exit_time.is_some() && transition.to != Destination::Lost
}

fn loops(node: &Node) -> bool {
    matches!(node.playback(), Some(Playback { motion: Motion::Clip { loops: true, .. }, .. }))
}

/// On a looping clip an exit time passes for one tick. That matters only where conditions can fail
/// on that tick.
fn can_miss_its_moment(source: &Node) -> bool {
    loops(source) && source.transitions.iter().any(|it| is_timed(it) && !it.conditions.is_empty())
}

impl Clock {
    pub fn of(layer: &Layer, name: &str, variables: &mut Variables) -> Option<Self> {
        let mut from_any = layer.nodes.iter().filter_map(Node::machine).flat_map(|it| &it.any);
        let times_every_state = from_any.any(is_timed);
        let mut states = layer.nodes.iter().filter(|it| it.playback().is_some());
        states.find(|it| times_every_state || it.transitions.iter().any(is_timed))?;
        let time = variables.add(&format!("{name} clip time"), 0.0.into());
        let needs_before = layer.nodes.iter().any(can_miss_its_moment);
        let before =
            needs_before.then(|| variables.add(&format!("{name} clip time before"), 0.0.into()));
        Some(Self { time, before: before.unwrap_or_default(), times_every_state })
    }

    /// The state's Clip action, if an exit time depends on it.
    pub fn action(
        &self,
        state: &Node,
        variables: &Variables,
        remarks: &mut Vec<Remark>,
    ) -> Option<Row> {
        let Playback { motion, speed, multiplier, .. } = state.playback()?;
        if !self.times_every_state && !state.transitions.iter().any(is_timed) {
            return None;
        }
        let length = match motion {
            Motion::Clip { seconds, .. } => *seconds,
            Motion::None => guess("it plays no clip", remarks),
            Motion::Unknown(why) => guess(why, remarks),
        };
        let multiplier = multiplier.as_ref().and_then(|parameter| {
            let variable = variables.named(parameter).filter(|it| variables.is_float(it));
            let text =
                format!("Its speed goes without \"{parameter}\", which is no float parameter.");
            remarks.extend(variable.is_none().then_some((Topic::Parameter, text)));
            variable.cloned().map(Operand::Variable)
        });
        let keeps_before = can_miss_its_moment(state);
        let fields = [
            (CHECK_FIELD, if keeps_before { "Looping" } else { "Plain" }.into()),
            ("length", length.into()),
            ("speed", (*speed).into()),
            ("multiplier", multiplier.unwrap_or(1.0.into())),
            ("time", self.time.as_str().into()),
        ];
        let before = keeps_before.then(|| ("before", self.before.as_str().into()));
        Some(Row::action("project/clip", fields.into_iter().chain(before)))
    }

    /// The row for an exit time of `source`, which is a machine for Any State.
    pub fn exit_row(&self, at: f32, source: &Node, has_conditions: bool) -> Row {
        let is_a_moment = has_conditions && can_miss_its_moment(source);
        let variant = match (is_a_moment, at <= 1.0) {
            (false, _) => "From then on",
            (true, true) => "Each loop",
            (true, false) => "Once",
        };
        let fields = [
            (CHECK_FIELD, variant.into()),
            ("at", at.into()),
            ("time", Operand::Variable(self.time.clone())),
        ];
        let before = is_a_moment.then(|| ("before", Operand::Variable(self.before.clone())));
        Row::new("project/exit_time", fields.into_iter().chain(before))
    }
}

fn guess(why: &str, remarks: &mut Vec<Remark>) -> f32 {
    let text = format!("{GUESSED_LENGTH} s is a guess, as {why}. Set Length in its Clip action.");
    remarks.push((Topic::GuessedLength, text));
    GUESSED_LENGTH
}
