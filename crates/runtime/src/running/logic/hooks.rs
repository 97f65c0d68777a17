//! How a method of [`Logic`](super::Logic) gets into a recording. Without the feature `record` these
//! are empty, and while nothing is recorded each costs one branch.

/// Notes an input, which is an `Input` or an `Option` of one.
macro_rules! note {
    ($logic:ident, $input:expr) => {
        #[cfg(feature = "record")]
        if $logic.recorder.is_taping() {
            #[allow(unused_imports, reason = "some inputs are made by a method")]
            use crate::record::format::Input::*;
            if let Some(input) = Option::from($input) {
                $logic.note_input(input);
            }
        }
    };
}

/// Notes an input, and returns from the method by calling it again with the game's answers taped.
macro_rules! record {
    ($logic:ident.$method:ident($host:ident, $($argument:expr,)* ; $observe:ident), $input:expr) => {
        #[cfg(feature = "record")]
        if $logic.recorder.is_taping() {
            #[allow(unused_imports, reason = "some inputs are made by a method")]
            use crate::record::format::Input::*;
            if let Some(input) = Option::from($input) {
                return $logic.call_taped(($host, input), &mut { $observe }, |logic, host, observe| {
                    logic.$method(host, $($argument,)* observe)
                });
            }
        }
    };
}

pub(super) use {note, record};
