//! Random rows and actions, for what holds of any export.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ROWS: [&str; 11] = [
    "<is a>",
    "<not b>",
    "<after 0.2>",
    "<heard ping>",
    "<held a 0.2>",
    "(join: Or, check: Test(Chance(Float(0.5))))",
    "(key: 1, check: Test(ChancePerVisit(Float(0.7))))",
    r#"(check: List(name: "L"))"#,
    "<in M A/B>",
    "(check: Test(Compare(Random(0), Less, Float(0.6))))",
    r#"(target: Value(Variable("mark")), held_for: Some(Float(0.1)), check: Test(Exists(Target)))"#,
];
pub const LIST: &str =
    r#"(name: "L", rows: [<held b 0.1>, (join: Or, check: Test(Chance(Float(0.5))))])"#;
const ACTIONS: [&str; 11] = [
    "<log x>",
    "<wait 0.2>",
    "<work 0.3>",
    "<send ping>",
    r#"(step: Set(Variable("a"), Chance(Float(0.7))))"#,
    r#"(step: Set(Variable("b"), Not(Variable("b"))))"#,
    r#"(cooldown: Some((seconds: Float(0.4))), step: Log(Text("y")))"#,
    r#"(step: Each(item: "it", of: Variable("crowd"), step: Wait(Float(0.1))))"#,
    "<refuse>",
    r#"(step: Let(item: "t", value: Random(0), step: Steps([Wait(Float(0.1)), Wait(Item("t"))])))"#,
    r#"(step: Pick(Variable("mark"), Each(quantifier: Lowest, item: "it", of: Variable("crowd"), test: Random(0))))"#,
];
const ORDERS: [&str; 6] = ["InOrder", "Together", "OneOf", "FirstThatWorks", "AllMustWork", "Best"];
const SETTINGS: [&str; 6] = [
    "keeps_gate: true,",
    "weight: Some(Call(Add, [Random(0), Float(0.5)])),",
    "margin: Some(Float(0.2)),",
    "time_limit: Some(Float(0.35)),",
    "repeat: Some(Times(Int(2))),",
    "repeat: Some(Forever),",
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
        self.up_to(2, |maker| match maker.below(7) {
            0..4 => maker.pick(&ACTIONS).to_owned(),
            _ => maker.group(),
        })
    }

    fn group(&mut self) -> String {
        // The last two exclude each other.
        let usable = [SETTINGS[self.below(2) + 4]];
        let settings: String =
            SETTINGS[..4].iter().chain(&usable).copied().filter(|_| self.below(4) == 1).collect();
        let (order, rows) = (self.pick(&ORDERS), self.rows(1));
        format!("(when: [{rows}], {settings} step: Group({order}, [{}]))", self.actions())
    }
}

pub fn makers() -> impl Strategy<Value = Maker> {
    prop::collection::vec(any::<u8>(), 1200).prop_map(|choices| Maker(choices.into_iter()))
}

pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
