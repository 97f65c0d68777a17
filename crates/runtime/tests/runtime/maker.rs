//! Random rows and actions, for what holds of any export.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ROWS: [&str; 8] = [
    "<is a>",
    "<not b>",
    "<after 0.2>",
    "<heard ping>",
    "<held a 0.2>",
    "(join: Or, check: Test(Chance(Float(0.5))))",
    "(key: 1, check: Test(ChancePerVisit(Float(0.7))))",
    r#"(check: List(name: "L"))"#,
];
pub const LIST: &str =
    r#"(name: "L", rows: [<held b 0.1>, (join: Or, check: Test(Chance(Float(0.5))))])"#;
const ACTIONS: [&str; 8] = [
    "<log x>",
    "<wait 0.2>",
    "<work 0.3>",
    "<send ping>",
    r#"(step: Set(Variable("a"), Chance(Float(0.7))))"#,
    r#"(step: Set(Variable("b"), Not(Variable("b"))))"#,
    r#"(cooldown: Some((seconds: Float(0.4))), step: Log(Text("y")))"#,
    r#"(step: Each(item: "it", of: Variable("crowd"), step: Wait(Float(0.1))))"#,
];

/// Makes an export's text from a stream of choices.
#[derive(Debug)]
pub struct Maker(std::vec::IntoIter<u8>);

impl Maker {
    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.0.next().unwrap_or(0)) % count
    }

    pub fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }

    pub fn up_to(&mut self, most: usize, make: impl Fn(&mut Self) -> String) -> String {
        (0..self.below(most + 1)).map(|_| make(self) + ",").collect()
    }

    pub fn rows(&mut self, most: usize) -> String {
        self.up_to(most, |maker| maker.pick(&ROWS).to_owned())
    }

    pub fn actions(&mut self) -> String {
        self.up_to(2, |maker| match maker.pick(&["", "", "", "", "InOrder", "Together", "OneOf"]) {
            "" => maker.pick(&ACTIONS).to_owned(),
            order => {
                format!("(when: [{}], step: Group({order}, [{}]))", maker.rows(1), maker.actions())
            }
        })
    }
}

pub fn makers() -> impl Strategy<Value = Maker> {
    prop::collection::vec(any::<u8>(), 600).prop_map(|choices| Maker(choices.into_iter()))
}

pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
