//! A large project, the same on every run.

use std::sync::Arc;

use fastrand::Rng;
use gatewright_model::Project;

const STATES_PER_VARIABLE: usize = 25;

const SCENE: &str = r#""Yard": (objects: {
    "Guard": (machines: ["Brain"], components: {
        "Stats": (tables: {"stats": {"Health": {"value": 100.0}}}),
    }),
    "Player": (position: (0.0, 0.0, 3.0)),
})"#;

const SCENARIO: &str =
    r#""Starts": (ticks: 60, steps: [(1, ExpectList("List 1", "Guard", true))])"#;

/// The text of a project with one machine, as the editor saves it. For each state it has ten rows:
/// an action, one condition in each of two transitions, and seven in a list that one of them uses.
pub fn project(states: usize) -> String {
    let variables = states.div_ceil(STATES_PER_VARIABLE).max(5);
    let mut maker = Maker { rng: Rng::with_seed(7), states, variables };
    let variables: String = (0..variables).map(|it| format!(r#""V{it}": 50.0,"#)).collect();
    let lists: String = (1..=states).map(|it| maker.list(it)).collect();
    let states: String = (1..=states).map(|it| maker.state(it)).collect();
    let text = format!(
        r#"Project(version: 1, packs: ["creatures"], variables: {{{variables}}}, lists: {{{lists}}},
            machines: {{"Brain": (initial: "S1", states: {{{states}}})}},
            scenes: {{{SCENE}}}, scenarios: {{{SCENARIO}}})"#
    );
    let project = Project::from_ron(&text).expect("the generated project is sound");
    project.to_ron(&Arc::new(project.catalog()))
}

struct Maker {
    rng: Rng,
    states: usize,
    variables: usize,
}

impl Maker {
    /// Every row of it is true. Each tenth list mixes its connectors, which earns it a warning.
    fn list(&mut self, number: usize) -> String {
        let (health, distance) = (self.rng.u32(1..90), self.rng.u32(4..40));
        let join = if number.is_multiple_of(10) { "Or" } else { "And" };
        let first = self.rng.usize(..self.variables);
        let comparisons: String = (first..first + 5).map(|it| self.above(it, 0..50)).collect();
        format!(
            r#""List {number}": (rows: [
                (kind: "stats", with: {{"check": "Value", "stat": "Health", "compare": "Greater", "value": {health}.0}}),
                (kind: "distance", with: {{"to": "Player", "compare": "Less", "distance": {distance}.0}}, join: {join}),
                {comparisons}
            ]),"#
        )
    }

    fn above(&mut self, variable: usize, bounds: std::ops::Range<u32>) -> String {
        let (variable, bound) = (variable % self.variables, self.rng.u32(bounds));
        let with = format!(r#""a": (var: "V{variable}"), "compare": "Greater", "b": {bound}.0"#);
        format!(r#"(kind: "float", with: {{{with}}}),"#)
    }

    /// The states stand in a square. Each leads to the next, and to the one below or above it.
    fn state(&mut self, number: usize) -> String {
        let columns = self.states.isqrt();
        let (x, y) = ((number - 1) % columns * 260, (number - 1) / columns * 170);
        let next = if number.is_multiple_of(columns) || number == self.states {
            number - 1
        } else {
            number + 1
        };
        let other =
            if number + columns > self.states { number - columns } else { number + columns };
        let variable = self.rng.usize(..self.variables);
        let alarm = self.above(variable, 60..100);
        format!(
            r#""S{number}": (
                position: ({x}, {y}),
                on_enter: [(kind: "log", with: {{"text": "In {number}"}})],
                transitions: [
                    (to: "S{other}", when: (rows: [{alarm}])),
                    (to: "S{next}", when: (rows: [(kind: "list", with: {{"list": "List {number}"}})])),
                ],
            ),"#
        )
    }
}
