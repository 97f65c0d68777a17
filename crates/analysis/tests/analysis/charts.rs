//! Random machines with regions, uses, parameters and behaviour trees.

use fastrand::Rng;

use crate::brute_runs::{random_list, rarely};
use crate::support::*;

struct Shape {
    path: String,
    is_parallel: bool,
    is_use: bool,
    children: Vec<Shape>,
}

impl Shape {
    fn random(rng: &mut Rng, path: &str, depth: usize, may_use: bool) -> Self {
        let count =
            if path.is_empty() || (depth > 0 && rng.u8(..3) == 0) { rng.usize(2..=3) } else { 0 };
        let is_parallel = count > 0 && rng.u8(..5) < 2;
        let child = |name| {
            let path = gatewright_model::machine::child_path(path, name);
            Self::random(rng, &path, depth - 1, may_use)
        };
        let children = ["P", "Q", "R"].into_iter().take(count).map(child).collect();
        Self {
            path: path.to_owned(),
            is_parallel,
            is_use: may_use && count == 0 && rng.u8(..4) == 0,
            children,
        }
    }

    /// The paths below it in a run. `used` has those of the used machine.
    fn paths(&self, used: &[String]) -> Vec<String> {
        let inside = used.iter().filter(|_| self.is_use).map(|it| format!("{}/{it}", self.path));
        let below =
            self.children.iter().flat_map(|it| [vec![it.path.clone()], it.paths(used)].concat());
        inside.chain(below).collect()
    }
}

struct Writer<'a> {
    rng: &'a mut Rng,
    paths: Vec<String>,
    is_used: bool,
}

impl Writer<'_> {
    fn pick(&mut self, among: &[&str]) -> String {
        among[self.rng.usize(..among.len())].to_owned()
    }

    fn rarely(&mut self, odds: u8, text: impl FnOnce(&mut Self) -> String) -> String {
        if self.rng.u8(..odds) == 0 { text(self) + "," } else { String::new() }
    }

    fn list(&mut self) -> String {
        let own = if self.is_used { "Given" } else { "Ammo > 0" };
        match self.rng.u8(..12) {
            0..=2 => random_list(self.rng),
            3 if self.rng.bool() => {
                list(&[r#"(kind: "in_state", target: Self, with: {"machine": "M", "state": "Q"})"#
                    .into()])
            }
            3 => when(&self.pick(&["heard('p')", "heard('p') and A"])),
            4 | 5 => when(&format!("{} ({own})", self.pick(&["", "not"]))),
            _ => when(&self.pick(&["A", "A", "not A", "B", "A and B"])),
        }
    }

    /// Most lead to a neighbour, as they do in real machines.
    fn target(&mut self, from: &str) -> String {
        let parent = |path| gatewright_model::machine::split_path(path).0;
        let is_near = self.rng.u8(..3) > 0;
        let all = self.paths.iter().filter(|it| !is_near || parent(it) == parent(from));
        let all: Vec<_> = all.collect();
        if self.rng.u8(..20) == 0 {
            "/Exit".to_owned()
        } else {
            all[self.rng.usize(..all.len())].clone()
        }
    }

    fn set(&mut self) -> String {
        format!(r#"[(kind: "set", with: {{"variable": "A", "value": {}}})]"#, self.rng.bool())
    }

    fn transitions(&mut self, from: &str, most: usize) -> String {
        let count = self.rng.usize(0..=most);
        let one = |_| {
            let checks =
                ["OnStateFinished", "OnStateFinished", "OnStateFailed", "OnIterationComplete"];
            let check = self.rarely(3, |it| format!("check: {}", it.pick(&checks)));
            let reenter = self.rarely(3, |_| format!("reenter: {}", from.is_empty()));
            let actions = self.rarely(12, |it| format!("actions: {}", it.set()));
            format!(
                r#"(to: "{}", {check} {reenter} {actions} when: {}),"#,
                self.target(from),
                self.list()
            )
        };
        (0..count).map(one).collect()
    }

    fn actions(&mut self, depth: usize) -> String {
        let count = self.rng.usize(1..=2);
        let one = |_| {
            let groups = [
                r#""repeat", with: {"forever": true}"#,
                r#""repeat", with: {"forever": true}"#,
                r#""repeat", with: {"times": 2}"#,
                r#""time_limit", with: {"seconds": 0.05}"#,
                r#""first_that_works""#,
                r#""all_must_work""#,
                r#""while""#,
                r#""together""#,
                r#""best_choice""#,
            ];
            let leaves = [r#""wait", with: {"seconds": 0.1}"#, r#""log", with: {"text": "Hi"}"#];
            let kind = match depth > 0 && self.rng.bool() {
                true => format!("{}, actions: {}", self.pick(&groups), self.actions(depth - 1)),
                false => self.pick(&leaves),
            };
            let gate = self.rarely(5, |it| format!("when: {}", it.list()));
            format!("(kind: {kind}, {gate} {}),", self.rarely(12, |_| "active: false".into()))
        };
        format!("[{}]", (0..count).map(one).collect::<String>())
    }

    fn entry(&mut self, from: &str, odds: u8) -> String {
        self.rarely(odds, |it| {
            let mut ways = String::new();
            for to in [it.target(from), it.target(from)] {
                if gatewright_model::machine::entry_may_lead(from, &to) {
                    ways += &format!(r#"(to: "{to}", when: {}),"#, it.list());
                }
            }
            format!("entry: [{ways}]")
        })
    }

    fn children(&mut self, shape: &Shape) -> String {
        let named = ["P", "Q", "R"].into_iter().zip(&shape.children);
        let states: String = named
            .map(|(name, it)| format!(r#""{name}": ({}),"#, self.state(it, shape.is_parallel)))
            .collect();
        let start = if shape.is_parallel { "parallel: true" } else { r#"initial: "P""# };
        format!("{start}, {} states: {{{states}}}", self.entry(&shape.path, 8))
    }

    fn state(&mut self, shape: &Shape, is_region: bool) -> String {
        let has_history = shape.is_use || !(shape.children.is_empty() || shape.is_parallel);
        let arguments =
            ["true", r#"(var: "A")"#, r#"(formula: "Ammo > 0")"#, r#"(formula: "random() < 0.5")"#];
        let inside = match shape.children.len() {
            _ if shape.is_use => {
                format!(r#"uses: "Used", with: {{"Given": {}}}"#, self.pick(&arguments))
            }
            0 if is_region => String::new(),
            0 => self.entry(&shape.path, 15),
            _ => self.children(shape),
        };
        [
            self.rarely(20, |it| format!("can_enter: {}", it.list())),
            self.rarely(20, |it| format!("can_exit: {}", it.list())),
            self.rarely(15, |it| format!("on_enter: {}", it.set())),
            self.rarely(3, |it| format!("actions: {}", it.actions(2))),
            self.rarely(10, |it| {
                it.pick(&["repeat: Forever", "repeat: Times(0)", "together: true"])
            }),
            self.rarely(3, |_| format!("is_final: {}", !shape.path.ends_with('P'))),
            self.rarely(4, |_| format!("history: {has_history}")),
            format!("transitions: [{}], {inside}", self.transitions(&shape.path, 2)),
        ]
        .concat()
    }

    fn machine(&mut self, shape: &Shape) -> String {
        format!("any: [{}], {}", self.transitions("", 1), self.children(shape))
    }
}

/// The sections of a project with a machine "M", which may use "Used" and be sent to a state.
pub fn random_chart(rng: &mut Rng) -> String {
    let [used, main] =
        [false, true].map(|may_use| Shape::random(rng, "", 2 + usize::from(may_use), may_use));
    let (inner_paths, paths) = (used.paths(&[]), main.paths(&used.paths(&[])));
    let step = rarely(rng, 4, |rng| {
        format!(r#"(1, GoTo("Hero", "M", "{}"))"#, paths[rng.usize(..paths.len())])
    });
    let used = Writer { rng, paths: inner_paths, is_used: true }.machine(&used);
    let main = Writer { rng, paths, is_used: false }.machine(&main);
    format!(
        r#"{OBJECT_VARIABLES}
        machines: {{"M": ({main}), "Used": (parameters: {{"Given": false}}, {used})}},
        scenes: {{"Main": (objects: {{"Hero": (machines: ["M"])}})}},
        scenarios: {{"Trial": (ticks: 2, steps: [{step}])}}"#
    )
}
