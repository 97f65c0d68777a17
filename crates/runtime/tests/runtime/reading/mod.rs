//! Whole machines and sequences, against the manual's rules in their plainest form.
//!
//! The reading goes straight off the export and shares no code with the runtime. Every span is a
//! whole number of ticks, so it counts in ticks, and no time is handed on.

mod machine;
mod sequence;
mod world;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::maker::Maker;

/// What the game does before a tick.
#[derive(Clone, Copy, Debug)]
struct Input {
    a: Option<bool>,
    sends_ping: bool,
}

fn inputs() -> impl Strategy<Value = Vec<Input>> {
    let input = (proptest::option::weighted(0.3, any::<bool>()), prop::bool::weighted(0.2));
    vec(input.prop_map(|(a, sends_ping)| Input { a, sends_ping }), 40)
}

const ROWS: [&str; 8] = [
    "<is a>",
    "<not a>",
    "<is b>",
    "<after 0.2>",
    "<held a 0.2>",
    "<held b 0.1>",
    r#"(join: Or, invert: true, check: Test(Variable("b")))"#,
    "(join: Or, check: Test(After(Float(0.4))))",
];

impl Maker {
    fn plain_rows(&mut self, most: usize) -> String {
        self.up_to(most, |maker| maker.pick(&ROWS).to_owned())
    }

    fn timeless_rows(&mut self) -> String {
        self.pick(&["", "", "", "", "<is a>", "<not b>"]).to_owned()
    }

    fn instant_actions(&mut self) -> String {
        self.up_to(2, |maker| maker.instant_action())
    }

    fn instant_action(&mut self) -> String {
        let step = match self.below(3) {
            0 => r#"Set(Variable("b"), Not(Variable("b")))"#.to_owned(),
            _ => format!(r#"Log(Text("says{}"))"#, self.below(100)),
        };
        format!("(when: [{}], step: {step})", self.timeless_rows())
    }

    fn lasting_actions(&mut self) -> String {
        self.up_to(3, |maker| {
            match maker.pick(&["", "", "", "Wait", "Wait", "InOrder", "Together"]) {
                "" => maker.instant_action(),
                "Wait" => format!(
                    "(when: [{}], step: Wait(Float(0.{})))",
                    maker.timeless_rows(),
                    1 + maker.below(3)
                ),
                order => format!("(step: Group({order}, [{}]))", maker.lasting_actions()),
            }
        })
    }
}
